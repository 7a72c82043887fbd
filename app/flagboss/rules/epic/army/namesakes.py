"""Tells apart the units that both armies of a battle call by one name."""

from textwrap import shorten
from typing import TypeVar

from flagboss.content.model.library import Content
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.army.muster import Force, Spec, muster

LONGEST_TAG = 24
S = TypeVar("S", bound=Spec)


def muster_both(content: Content, first: Army, second: Army) -> tuple[Force, Force]:
    """Muster two armies. A name that both use gets its army's after it: "Great Gargant [Green Tide]"."""
    forces = muster(content, first, 0), muster(content, second, 1)
    shared = _names(forces[0]) & _names(forces[1])
    tags = _tags(first, second)
    return _tagged(forces[0], shared, tags[0]), _tagged(forces[1], shared, tags[1])


def _names(force: Force) -> set[str]:
    specs = (*force.formations, *force.machines)
    return {spec.name for spec in specs} | {card.name for card in force.cards}


def _tags(first: Army, second: Army) -> tuple[str, str]:
    """The armies' names, or the sides' numbers if those would not tell them apart."""
    one, other = (shorten(army.name, LONGEST_TAG, placeholder="") for army in (first, second))
    if one and other and one != other:
        return f" [{one}]", f" [{other}]"
    return " [side 1]", " [side 2]"


def _tagged(force: Force, shared: set[str], tag: str) -> Force:
    def tagged(spec: S) -> S:
        return spec.model_copy(update={"name": spec.name + tag, "tag": tag}) if spec.name in shared else spec

    cards = (
        card.model_copy(update={"name": card.name + tag}) if card.name in shared else card
        for card in force.cards
    )
    return Force(
        army=force.army,
        points=force.points,
        formations=tuple(map(tagged, force.formations)),
        machines=tuple(map(tagged, force.machines)),
        cards=tuple(cards),
    )
