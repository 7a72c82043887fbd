"""The mishaps and surprises that a report retells, found by a phrase of their line in the log."""

from collections.abc import Iterable
from typing import NamedTuple

from flagboss.rules.core.events import Said
from flagboss.rules.core.words import listed
from flagboss.rules.epic.battle.state import Battle

RETOLD = {
    "generator overheats": "{0}’s generator overheated.",
    "kannon misfires": "{0}’s kannon misfired.",
    "A shell bursts in": "A shell burst in {0}’s own breech.",
    "his head explodes": "{0} soaked up too much energy, and the Weirdboy’s head exploded.",
    "explodes in a psychic shockwave": "{0} went up in a psychic shockwave.",
    "idol is beheaded": "{0}’s idol lost its head, in full view of the Boyz.",
    "hoists the flags of Boss": "{0} ran up the flags and took over as Boss Gargant.",
    "a new Kaptin": "{0} settled on a new Kaptin.",
    "fires inside a bubble": "{0} opened fire from inside a bubble, and regretted it.",
    "Snotlings appear inside": "{0} sent Snotlings through the warp and into {1}.",
    "The ground gives way": "The ground gave way under {0}.",
    "The Overlord crashes": "{0} fell out of the sky.",
    "breaks the surface": "{0} burst out of the ground.",
    "and routed": "{0} fled the field.",
    "back in disorder": "{0} fell back in disorder.",
}
"""The places are for the units that the line is about. Old logs keep these phrases: drop none."""
SHARED = (RETOLD["and routed"], RETOLD["back in disorder"])


class Incident(NamedTuple):
    order: int
    """Its place in the log."""
    wording: str
    names: tuple[str, ...]


def incident(battle: Battle, said: Said, order: int) -> Incident | None:
    """A line of the log, retold for the report; None if it is secret or not worth retelling."""
    if said.weight != "key" or said.seen_by is not None:
        return None
    names = tuple(battle.pieces[who].name for who in said.about if who in battle.pieces)
    for phrase, wording in RETOLD.items():
        named_so = any(phrase in name for name in names)
        if phrase in said.text and not named_so and len(names) >= wording.count("{"):
            return Incident(order, wording, names)
    return None


def retold(incidents: Iterable[Incident]) -> dict[str, int]:
    """Each sentence once, with its place in the log. Units that lost their nerve share a sentence."""
    happened = list(incidents)
    sentences: dict[str, int] = {}
    for order, wording, names in happened:
        if wording in SHARED:
            alike = dict.fromkeys(each.names[0] for each in happened if each.wording == wording)
            names = (listed(list(alike)),)
        sentences.setdefault(wording.format(*names), order)
    return sentences
