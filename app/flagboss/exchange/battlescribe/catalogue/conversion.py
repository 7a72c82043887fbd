"""What has been made of a catalogue so far: its entries, their ids and the report."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any, TypeVar

from flagboss.content.model.catalogues import Remark
from flagboss.content.model.datacards import Option
from flagboss.content.model.figures import Sourced
from flagboss.content.model.library import Content
from flagboss.content.model.races import Race, id_within
from flagboss.exchange.names import key

E = TypeVar("E", bound=Sourced)
LONGEST_PROSE = 2000
LONGEST_ID = 60


@dataclass
class Conversion:
    shipped: Content
    race: Race
    ids: dict[str, str]
    """Begins as those of the revision before."""
    sections: dict[str, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))
    more_options: dict[str, dict[str, dict[str, Option]]] = field(default_factory=dict)
    """By datacard, mount and weapon."""
    remarks: dict[Remark, None] = field(default_factory=dict)
    fired: dict[str, bool] = field(default_factory=dict)
    """Whether each weapon that gives a range can be fired."""
    usual_abilities: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """Of each unit profile, the ids of the abilities that most of its models have."""

    def __post_init__(self) -> None:
        self._taken = {(theirs.partition("/")[0], each) for theirs, each in self.ids.items()}

    @cached_property
    def our_units(self) -> dict[str, str]:
        """The race's shipped data sheets, by the `key` of each name that a catalogue may give them."""
        ours = {each.id: each.name for each in self.shipped.units.values() if each.race == self.race.id}
        names = {name.partition(" (")[0]: unit for unit, name in ours.items()}
        for card in self.shipped.cards.values():
            models = [(unit, count) for each in card.formations for unit, count in each.models.items()]
            if len(models) == 1 and models[0][1] == 1 and models[0][0] in ours:
                names |= dict.fromkeys((card.name, *card.aliases), models[0][0])
        return {
            key(f"{title} {name}"): unit
            for name, unit in names.items()
            for title in ("", self.race.specialist)
        }

    def id_of(self, section: str, theirs: str, name: str) -> str:
        """Our id for something that the catalogue knows as `theirs`, made from its name the first time."""
        theirs = f"{section}/{theirs}"
        if theirs not in self.ids:
            plain = id_within(self.race.id, name[:LONGEST_ID])
            numbered = (f"{plain}-{number}" if number > 1 else plain for number in count(1))
            self.ids[theirs] = next(each for each in numbered if (section, each) not in self._taken)
            self._taken.add((section, self.ids[theirs]))
        return self.ids[theirs]

    def make(self, section: str, model: type[E], **figures: Any) -> E:
        """Adds an entry, marked as NetEpic's. Raises `ValidationError`."""
        entry = model.model_validate({"source": "netepic"} | figures)
        self.sections[section][figures["id"]] = entry
        return entry

    def remark(self, about: str, text: str, written: str = "", place: tuple[str, str] = ("", "")) -> None:
        """Notes something for the player to check. `place` is the section and id of the entry to correct."""
        written = " ".join(written.split())[:300]
        self.remarks[Remark(about=about, text=text, written=written, section=place[0], entry=place[1])] = None


def prose(*parts: str) -> str:
    """The parts as one note, cut to the length that a note may have."""
    text = " ".join(" ".join(parts).split())
    return text if len(text) <= LONGEST_PROSE else f"{text[: LONGEST_PROSE - 1]}…"
