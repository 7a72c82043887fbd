"""All that a battle report or a chronicle tells, whatever it is written on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from flagboss.rules.campaign.narrative import Narrative, scores_by_turn, summary, told_by_kills
from flagboss.rules.campaign.records import Campaign, Detail, Entry, Fighter, Photo, Result, day
from flagboss.rules.campaign.service import Service


class Picture(NamedTuple):
    photo: Photo
    jpeg: bytes


@dataclass(frozen=True)
class Report:
    result: Result
    detail: Detail
    campaign: str = ""
    """Its name."""
    pictures: Sequence[Picture] = ()
    narrative: Narrative | None = None
    """As its log tells it. Without one, the story is told from the kills."""
    ending: object = None
    """The game's own state at the end, if the battle has a log."""
    records: Mapping[str, Service] = field(default_factory=dict)
    """As they stood after this battle."""

    @property
    def dateline(self) -> str:
        return " · ".join(
            filter(None, (day(self.result.date), self.result.scenario, self.result.place, self.campaign))
        )

    @property
    def summary(self) -> str:
        """The battle in one paragraph, which may be empty."""
        return summary(self.result, self.detail, self.narrative or told_by_kills(self.detail))

    def turns(self) -> Iterator[tuple[str, Sequence[str]]]:
        """Each turn's heading and paragraphs."""
        told = (self.narrative or told_by_kills(self.detail)).turns
        scores = scores_by_turn(self.result, self.detail)
        for turn in sorted({*told, *range(1, len(scores) + 1)}):
            title = f"Turn {turn}" if turn else "Before the first turn" if self.narrative else "In the battle"
            if 0 < turn <= len(scores):
                title += " · {}–{} VP".format(*scores[turn - 1])
            if paragraphs := told.get(turn):
                yield title, paragraphs
            elif self.narrative:
                yield title, ("A quiet turn, with no losses on either side.",)

    def forces(self, side: int) -> list[tuple[str, list[tuple[Fighter, str]]]]:
        """A side's `force` army by army, each under its name and, among allies, its player's."""
        who, armies = self.result.sides[side], defaultdict(list)
        for fighter, fate in self.force(side):
            armies[fighter.army].append((fighter, fate))
        titles = {each.army: f"{each.army} ({each.player})" for each in who.allies if each.player}
        return [(titles.get(army) or army or who.army or who.title, force) for army, force in armies.items()]

    def force(self, side: int) -> list[tuple[Fighter, str]]:
        """One side's units, each with its fate in words."""
        unscathed = "No losses" if self.result.logged else "No losses noted"
        own = (each for each in self.detail.fighters if each.side == side)
        return [(each, _fate(self.detail, each) or unscathed) for each in own]


@dataclass(frozen=True)
class Chronicle:
    campaign: Campaign
    entries: Sequence[Entry]
    pictures: Iterable[Picture]
    """The first of each battle. They may be read as they are wanted, and so only once."""
    narratives: Mapping[str, Narrative] = field(default_factory=dict)
    """By result, for the battles whose logs tell their story."""


def _fate(detail: Detail, fighter: Fighter) -> str:
    suffered = [kill for kill in detail.kills if kill.victim == fighter.id]
    if end := next((kill for kill in suffered if kill.fatal), None):
        verb = "Destroyed" if fighter.machine or fighter.models == 1 else "Wiped out"
        by = f" by {name}" if (name := detail.tagged_name_of(end.by)) else ""
        return verb + by + (f" in turn {end.turn}" if end.turn else "")
    lost = sum(kill.count for kill in suffered)
    return fighter.state or (f"Lost {lost} of {max(fighter.models, lost)}" if lost else "")
