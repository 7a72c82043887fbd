"""Screens that are asked for by value, with `Shell.go`, since they lead back to the screens that ask."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from flagboss.rules.epic.army import Army

if TYPE_CHECKING:
    from flagboss.rules.campaign.records import Campaign, Side


@dataclass(frozen=True)
class NewBattle:
    army: Army | None = None


@dataclass(frozen=True)
class NextBattle:
    """A new battle with its campaign, players and armies filled in."""

    campaign: "Campaign"
    sides: "tuple[Side, Side]"


@dataclass(frozen=True)
class ChooseFile:
    """Asks for a file to open or, given a name to suggest, for one to save."""

    title: str
    kinds: str
    folder: Path
    save_as: str
    then: Callable[[Path | None], object]


class Tour:
    pass


class RecentlyDeleted:
    pass


Place = NewBattle | NextBattle | ChooseFile | Tour | RecentlyDeleted
