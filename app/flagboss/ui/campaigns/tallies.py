"""A campaign's tallies, kept while its screen is open and no result changes."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from flagboss.rules.campaign.fame import Honour, hall_of_fame
from flagboss.rules.campaign.records import Campaign, Entry, Result
from flagboss.rules.campaign.season import Season
from flagboss.rules.campaign.service import Service, service_records
from flagboss.rules.campaign.standings import Standing, army_standings, standings
from flagboss.store.campaigns import results
from flagboss.store.database import Store

AT_ONCE = 16
"""Battles whose kills are counted between two looks at the player's taps."""


class Tallies:
    """A campaign's totals, each worked out when a tab first shows it, so that a long one opens quickly."""

    def __init__(self, store: Store, campaign: Campaign) -> None:
        self.store, self.campaign = store, campaign
        self.unread = results.unread_results(store, campaign.id or None)
        self.records: dict[str, Service] = {}
        self.season = Season(campaign.options)
        self.tallied = 0
        self.damage: list[str] = []
        """What was found unreadable so far, perhaps more than once."""

    @cached_property
    def results(self) -> list[Result]:
        return results.readable(Result, self.unread, self.damage)

    @cached_property
    def players(self) -> list[Standing]:
        return standings(self.campaign, self.results)

    @cached_property
    def armies(self) -> list[Standing]:
        return army_standings(self.campaign, self.results)

    @cached_property
    def _entries(self) -> Iterator[Entry]:
        return results.each_entry(self.store, self.campaign.id or None, damage=self.damage)

    def tally_more(self) -> bool:
        """Counts a few more battles. True once `records`, `season` and `hall` are whole."""
        if self.tallied < len(self.unread):
            entries = list(islice(self._entries, AT_ONCE))
            self.records = service_records(entries, self.records)
            self.season.play(entries)
            self.tallied += AT_ONCE
        return self.tallied >= len(self.unread)

    @cached_property
    def hall(self) -> list[Honour]:
        return [
            *hall_of_fame(self.results, self.players, list(self.records.values())),
            *self.season.memorials,
        ]
