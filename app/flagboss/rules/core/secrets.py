"""Hides what a side may not know. Every page, sheet, report and count of odds reads through `masked`."""

from functools import singledispatch
from typing import TypeVar

from flagboss.rules.core.frozen import replace
from flagboss.rules.core.steps import Step

T = TypeVar("T")


def hidden_from(side: int | None, fact: object) -> bool:
    """Whether a mark or an event is a secret that `side` may not see."""
    return getattr(fact, "seen_by", None) not in (None, side)


def masked(thing: T, side: int | None = None) -> T:
    """A battle's state or a step of its log as `side` sees it; with no side, as the whole table does."""
    result: T = mask(thing, side)  # type: ignore[assignment]
    return result


@singledispatch
def mask(thing: object, side: int | None) -> object:
    """A game whose state holds secrets registers its state here."""
    return thing


@mask.register
def _step(step: Step, side: int | None) -> Step:
    if step.other:
        return replace(step, other=None)
    events = tuple(event for event in step.events if not hidden_from(side, event))
    if len(events) == len(step.events):
        return step
    # The secret was chosen in its arguments or its answers.
    return replace(step, events=events, args={}, answers=(None,) * len(step.answers))
