"""How a battle played in the app becomes a result, whatever the game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from flagboss import limits
from flagboss.content.model.figures import Model
from flagboss.rules.campaign.narrative import Narrative
from flagboss.rules.campaign.records import Ally, Campaign, Detail, Entry, Result, Side, SideNumber
from flagboss.rules.core.events import Json
from flagboss.rules.core.play import Play, Rules
from flagboss.rules.core.procedures import State
from flagboss.rules.core.words import same_name

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Filer(Generic[State]):
    """A game's kills and forces. A game without one still files its sides, VP and winner."""

    rules: Rules[State]
    detail: Callable[[State], Detail]
    narrate: Callable[[Play[State]], Narrative] | None = None
    """Without it, a report tells the story from the kills."""


Filers = Mapping[str, Filer[Any]]


class Account(Model):
    """What a log says of its battle."""

    sides: tuple[Side, Side] = (Side(), Side())
    winner: SideNumber | None = None
    detail: Detail = Detail()
    scenario: str = ""


def account_of(summary: Json, detail: Detail) -> Account:
    """From the "sides", "vp" and "winner" of a game's summary. `ValueError` unless it has two sides.

    A summary may also have "armies": for each side, the name and player of each.
    """
    pairs = zip(summary.get("sides", ()), summary.get("vp") or (0, 0), strict=True)
    armies = summary.get("armies") or ((), ())
    first, second = (_side(name, vp, each) for (name, vp), each in zip(pairs, armies, strict=True))
    scenario = str(summary.get("scenario", ""))[: limits.NAME_LENGTH]
    return Account(sides=(first, second), winner=summary.get("winner"), detail=detail, scenario=scenario)


def _side(name: str, vp: int, armies: Iterable[Sequence[str]]) -> Side:
    allies = tuple(Ally(army=army[: limits.NAME_LENGTH], player=player) for army, player in armies)
    players = _each_once(each.player for each in allies)
    return Side(army=name[: limits.NAME_LENGTH], vp=vp, players=players, allies=allies if allies[1:] else ())


def _each_once(names: Iterable[str]) -> tuple[str, ...]:
    return tuple({same_name(name): name for name in names if name}.values())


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
    """Fill in missing players. A side that names nobody gets the player of each of its armies."""

    def usual(side: Side) -> tuple[str, ...]:
        return _each_once(player for army in side.armies for player in campaign.players_of(army))

    sides = tuple(side.model_copy(update={"players": side.players or usual(side)}) for side in result.sides)
    filled = result.model_copy(update={"sides": sides})
    return result if filled.on_both_sides() else filled
