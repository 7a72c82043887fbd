"""All that a battle report or a chronicle tells, whatever it is written on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from flagboss.rules.campaign.records import Campaign, Detail, Entry, Fighter, Kill, Photo, Result, day
from flagboss.rules.campaign.service import Service
from flagboss.rules.core.events import Said
from flagboss.rules.core.play import Play
from flagboss.rules.core.secrets import masked

AWARD = re.compile(r"\d+\S? VP ")
"""Such a line belongs to the loss before it."""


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
    moments: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """By turn."""
    ending: object = None
    """The game's own state at the end, if the battle has a log."""
    records: Mapping[str, Service] = field(default_factory=dict)
    """As they stood after this battle."""

    @property
    def dateline(self) -> str:
        return " · ".join(
            filter(None, (day(self.result.date), self.result.scenario, self.result.place, self.campaign))
        )

    def turns(self) -> Iterator[tuple[str, Sequence[str]]]:
        """A heading and its key moments. A battle on paper tells its kills."""
        moments, scores = self.moments or _told_by_kills(self.detail), self.detail.vp_by_turn
        for turn in sorted({*moments, *range(1, len(scores) + 1)}):
            title = f"Turn {turn}" if turn else "Before the first turn" if self.moments else "In the battle"
            if 0 < turn <= len(scores):
                title += " · {}–{} VP".format(*scores[turn - 1])
            yield title, moments.get(turn) or ("Nothing of note.",)

    def forces(self, side: int) -> list[tuple[str, list[tuple[Fighter, str]]]]:
        """A side's `force` army by army, each under its name and, among allies, its player's."""
        who, armies = self.result.sides[side], defaultdict(list)
        for fighter, fate in self.force(side):
            armies[fighter.army].append((fighter, fate))
        titles = {each.army: f"{each.army} ({each.player})" for each in who.allies if each.player}
        return [(titles.get(army) or army or who.army or who.title, force) for army, force in armies.items()]

    def force(self, side: int) -> list[tuple[Fighter, str]]:
        """Each with its fate."""
        unscathed = "No losses" if self.result.logged else "No losses noted"
        own = (each for each in self.detail.fighters if each.side == side)
        return [(each, _fate(self.detail, each) or unscathed) for each in own]


@dataclass(frozen=True)
class Chronicle:
    campaign: Campaign
    entries: Sequence[Entry]
    pictures: Iterable[Picture]
    """The first of each battle. They may be read as they are wanted, and so only once."""


def key_moments(play: Play[Any]) -> dict[int, list[str]]:
    """The lines of the story worth retelling. Never one that a side was not allowed to see."""
    moments: dict[int, list[str]] = {}
    for step, state in zip(play.done, play.states[1:], strict=False):
        said = (event for event in masked(step).events if isinstance(event, Said))
        if lines := [each.text for each in said if each.weight == "key"]:
            told = moments.setdefault(play.rules.summary(state).get("turn", 0), [])
            for line in lines:
                if told and AWARD.match(line):
                    told[-1] += f" ({line})"
                else:
                    told.append(line)
    return moments


def _fate(detail: Detail, fighter: Fighter) -> str:
    suffered = [kill for kill in detail.kills if kill.victim == fighter.id]
    if end := next((kill for kill in suffered if kill.fatal), None):
        verb = "Destroyed" if fighter.machine or fighter.models == 1 else "Wiped out"
        by = f" by {name}" if (name := detail.tagged_name_of(end.by)) else ""
        return verb + by + (f" in turn {end.turn}" if end.turn else "")
    lost = sum(kill.count for kill in suffered)
    return fighter.state or (f"Lost {lost} of {max(fighter.models, lost)}" if lost else "")


def kill_in_words(detail: Detail, kill: Kill) -> str:
    killer = detail.tagged_name_of(kill.by)
    return f"{killer} destroyed {kill.title}" if killer else f"Destroyed: {kill.title}"


def _told_by_kills(detail: Detail) -> dict[int, list[str]]:
    told: dict[int, list[str]] = {}
    for kill in detail.kills:
        told.setdefault(kill.turn, []).append(kill_in_words(detail, kill))
    return told
