"""A unit's damage, honours and scars, wherever it is listed."""

from collections.abc import Iterable, Iterator

from flagboss.rules.campaign.condition import Condition
from flagboss.views.nodes import Column, Node, Text, section


def condition_lines(unit: Condition) -> Iterator[Node]:
    if unit.faults:
        yield Text(" · ".join(unit.faults), "small", "danger", icon="wrench")
    yield from (Text(each.title, "small", "accent", icon="star") for each in unit.honours)
    yield from (Text(each.title, "small", icon="skull") for each in unit.scars)


def carried_in(units: Iterable[Condition]) -> Node:
    """Those of an army's units that do not come fresh."""
    marked = (unit for unit in units if unit.faults or unit.traits)
    return section(
        "Carried over", (Column(Text(u.fighter.name, "compact"), condition_lines(u), gap=0) for u in marked)
    )
