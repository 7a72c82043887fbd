"""The armies of a battle: the side, player and colour of each, and names that tell their units apart."""

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten
from typing import TypeVar

from pydantic import Field

from flagboss.content.model.figures import Model, Name
from flagboss.content.model.library import Content
from flagboss.content.model.races import Colour
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.army.muster import Force, MachineSpec, ScoreCard, Spec, muster

LONGEST_TAG = 24
MOST_ARMIES = 8
"""In one battle, so that each can have a colour of its own."""
ARMY_COLOURS: tuple[Colour, ...] = ("green", "blue", "purple", "yellow", "teal", "orange", "pink", "red")
"""In the order that they are handed out. Red is last, as it also stands for danger."""
S = TypeVar("S", bound=Spec)


class Entrant(Model):
    """An army that is entered for a battle."""

    army: Army
    side: int = 0
    player: Name = ""
    colour: Colour | None = None
    """None: its race's, or else any that is free."""


class Carried(Model):
    """How a unit's campaign has left it."""

    who: str
    lost: tuple[int, ...] = ()
    wrecked: tuple[str, ...] = ()
    marks: tuple[tuple[str, int, str], ...] = ()
    """The key, value and text of each."""


class Contingent(Entrant, Force):
    """An army as it took the field."""

    arrived: int | None = None
    """The turn in which it came as reinforcements. None if it was there from the start."""
    carried: tuple[Carried, ...] = Field(default=(), exclude_if=lambda carried: not carried)

    def carried_by(self, who: str) -> Carried:
        return next((each for each in self.carried if each.who == who), None) or Carried(who=who)


def muster_armies(
    content: Content, entrants: Sequence[Entrant], beside: Sequence[Contingent] = ()
) -> list[Contingent]:
    """A name that two armies use gets its army's after it: "Great Gargant [Green Tide]".

    Those `beside` are in the battle already, and keep their names.
    """
    forces = [muster(content, each.army, number) for number, each in enumerate(entrants, len(beside))]
    uses = Counter(name for force in (*beside, *forces) for name in _names(force))
    shared = {name for name, count in uses.items() if count > 1}
    tags = _tags([each.army for each in (*beside, *entrants)])[len(beside) :]
    return [_fielded(*each, shared) for each in zip(entrants, forces, tags, strict=True)]


def colours_for(wanted: Sequence[tuple[Colour | None, Colour]]) -> list[Colour]:
    """A different colour for each army, given the one that its player chose and its race's."""
    given = {number: chosen for number, (chosen, _) in enumerate(wanted) if chosen}
    for number, (_, of_race) in enumerate(wanted):
        if number not in given and of_race in ARMY_COLOURS and of_race not in given.values():
            given[number] = of_race
    for number in range(len(wanted)):
        free = (each for each in ARMY_COLOURS if each not in given.values())
        given.setdefault(number, next(free, "grey"))
    return [given[number] for number in range(len(wanted))]


def _names(force: Force) -> set[str]:
    """As its own army has them."""
    specs = (*force.formations, *force.machines)
    tag = next((spec.tag for spec in specs if spec.tag), "")
    return {spec.own_name for spec in specs} | {card.name.removesuffix(tag) for card in force.cards}


def _tags(armies: Sequence[Army]) -> list[str]:
    """The armies' names, or their numbers if those would not tell them apart."""
    names = [shorten(army.name, LONGEST_TAG, placeholder="") for army in armies]
    if all(names) and len(set(names)) == len(names):
        return [f" [{name}]" for name in names]
    noun = "side" if len(armies) == 2 else "army"
    return [f" [{noun} {number}]" for number, _ in enumerate(armies, 1)]


def _fielded(entrant: Entrant, force: Force, tag: str, shared: set[str]) -> Contingent:
    def on_its_side(spec: S) -> S:
        changes: dict[str, object] = {"side": entrant.side}
        if spec.name in shared:
            changes |= {"name": spec.name + tag, "tag": tag}
        if isinstance(spec, MachineSpec) and spec.mob:
            # One army list may be fielded twice, and each copy's Big Mob follows its own Boss.
            changes["mob"] = f"{spec.group}/{spec.mob}"
        return spec.model_copy(update=changes)

    def scored(card: ScoreCard) -> ScoreCard:
        name = card.name + tag if card.name in shared else card.name
        return card.model_copy(update={"name": name, "side": entrant.side})

    return Contingent(
        army=entrant.army,
        side=entrant.side,
        player=entrant.player,
        colour=entrant.colour,
        points=force.points,
        formations=tuple(map(on_its_side, force.formations)),
        machines=tuple(map(on_its_side, force.machines)),
        cards=tuple(map(scored, force.cards)),
    )
