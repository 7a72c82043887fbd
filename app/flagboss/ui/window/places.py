"""Screens that are asked for by value, with `Shell.go`, since they lead back to the screens that ask."""

from dataclasses import dataclass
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


class Tour:
    pass


class RecentlyDeleted:
    pass


Place = NewBattle | NextBattle | Tour | RecentlyDeleted
