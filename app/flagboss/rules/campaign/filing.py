"""How a battle played in the app becomes a result, whatever the game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from flagboss import limits
from flagboss.content.model.figures import Model
from flagboss.rules.campaign.records import Campaign, Detail, Entry, Result, Side, SideNumber
from flagboss.rules.core.events import Json
from flagboss.rules.core.play import Rules
from flagboss.rules.core.procedures import State

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Filer(Generic[State]):
    """A game's kills and forces. A game without one still files its sides, VP and winner."""

    rules: Rules[State]
    detail: Callable[[State], Detail]


Filers = Mapping[str, Filer[Any]]


class Account(Model):
    """What a log says of its battle."""

    sides: tuple[Side, Side] = (Side(), Side())
    winner: SideNumber | None = None
    detail: Detail = Detail()
    scenario: str = ""


def account_of(summary: Json, detail: Detail) -> Account:
    """From the "sides", "vp" and "winner" of a game's summary. `ValueError` unless it has two sides."""
    pairs = zip(summary.get("sides", ()), summary.get("vp") or (0, 0), strict=True)
    first, second = (Side(army=name[: limits.NAME_LENGTH], vp=vp) for name, vp in pairs)
    scenario = str(summary.get("scenario", ""))[: limits.NAME_LENGTH]
    return Account(sides=(first, second), winner=summary.get("winner"), detail=detail, scenario=scenario)


def refiled(entry: Entry, before: Account, now: Account) -> Entry:
    """The last word stands: a correction lasts until the log itself changes that part of the result."""
    result, detail = entry
    sides = tuple(map(_following, result.sides, before.sides, now.sides))
    winner = result.winner if before.winner == now.winner else now.winner
    result = result.model_copy(
        update={"sides": sides, "winner": winner, "finished": True, "scenario": now.scenario}
    )
    return result, _following(detail, before.detail, now.detail)


def _following(kept: M, before: M, now: M) -> M:
    return kept.model_copy(update={name: value for name, value in now if value != getattr(before, name)})


def with_usual_players(result: Result, campaign: Campaign) -> Result:
    """Fill in the result's missing players. A side that names nobody gets its army's player."""
    sides = tuple(
        side.model_copy(update={"players": side.players or campaign.players_of(side.army)})
        for side in result.sides
    )
    filled = result.model_copy(update={"sides": sides})
    return result if filled.on_both_sides() else filled
