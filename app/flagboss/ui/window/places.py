"""Screens that are asked for by value, with `Shell.go`, since they lead back to the screens that ask."""

from dataclasses import dataclass

from flagboss.rules.epic.army import Army


@dataclass(frozen=True)
class NewBattle:
    army: Army | None = None


class Tour:
    pass


class RecentlyDeleted:
    pass


Place = NewBattle | Tour | RecentlyDeleted
