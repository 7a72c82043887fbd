"""Tallies that go on from where they last stopped, so that a long campaign is counted only once."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Generic, Protocol, Self, TypeVar

from flagboss.rules.campaign.records import Entry
from flagboss.startup.tuning import gc_paused
from flagboss.store.campaigns.results import Stamp, each_entry, result_stamps
from flagboss.store.database import Store


class Tally(Protocol):
    def play(self, entries: Iterable[Entry]) -> None: ...
    def copy(self) -> Self: ...


T = TypeVar("T", bound=Tally)


class Running(Generic[T]):
    """Keeps a tally for each campaign. It leaves out the last battle, whose aftermath may be to come."""

    def __init__(self) -> None:
        self._kept: dict[str | None, tuple[T, object, list[Stamp]]] = {}

    @gc_paused()
    def total(
        self, store: Store, campaign: str | None, blank: T, terms: object = None, before: str = ""
    ) -> T:
        """`blank` after all the battles, or those `before` one. New `terms` start the count again."""
        stamps = list(takewhile(lambda stamp: stamp[0] != before, result_stamps(store, campaign)))
        tally, old_terms, counted = self._kept.pop(campaign, (blank, terms, []))
        if old_terms != terms or counted != stamps[: len(counted)]:
            tally, counted = blank, []
        settled = max(len(counted), len(stamps) - 1)
        tally.play(each_entry(store, campaign, part=range(len(counted), settled)))
        self._kept[campaign] = tally.copy(), terms, stamps[:settled]
        tally.play(each_entry(store, campaign, part=range(settled, len(stamps))))
        return tally
