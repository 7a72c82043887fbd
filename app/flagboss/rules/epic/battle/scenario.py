"""A scenario in an Epic battle."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from flagboss.content.scenarios.model import MOST_OBJECTIVES, Moment, Scenario
from flagboss.rules.core.actions import stored_name
from flagboss.rules.core.events import Event, Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Live, Procedure
from flagboss.rules.core.words import doing, many
from flagboss.rules.epic.battle import marks, score
from flagboss.rules.epic.battle.events import BattleEnded, MarkCleared, MarkPlaced, ObjectivesPlaced
from flagboss.rules.epic.battle.state import SET_UP, TABLE, Battle, Formation, Game, Piece
from flagboss.rules.epic.registry import Job, Urgency, action, battle_due, battle_offer, job, offer
from flagboss.rules.epic.transports.embarking import afoot, rides
from flagboss.rules.epic.turn.orders import has_fired
from flagboss.rules.scenarios import agenda
from flagboss.rules.scenarios.battlefield import Role, Task, Unit

MOMENTS: dict[str, Moment] = {
    SET_UP: "set-up",
    "orders": "turn-start",
    "first-fire": "shooting",
    "advance-fire": "shooting",
    "end": "turn-end",
}


@dataclass(frozen=True)
class EpicField:
    """The scenario's `Battlefield`. What it remembers is kept as marks on the table."""

    game: Game
    scenario: Scenario

    @property
    def turn(self) -> int:
        return self.game.now.turn

    def could_be(self, moment: Moment) -> bool:
        battle = self.game.now
        if battle.phases_on:
            return MOMENTS.get(battle.phase) == moment
        return moment != "turn-start" or not any(map(has_fired, battle.pieces.values()))

    def side_name(self, side: int) -> str:
        return self.game.now.side_name(side)

    def is_orks(self, side: int) -> bool:
        return self.game.now.setup.forces[side].race == "ork"

    def units(self, side: int) -> list[Unit]:
        battle = self.game.now
        return [
            Unit(piece.id, piece.name, _roles(piece), piece.in_reserve)
            for piece in battle.pieces.values()
            if piece.side == side and not piece.destroyed and not _carried(battle, piece)
        ]

    def score(self, side: int) -> int:
        return score.victory_points(self.game.now, side)

    def recall(self, key: Key[int]) -> int | None:
        mark = self.game.now.mark(key)
        return int(mark.value) if mark else None

    def remember(self, key: Key[int], value: int, shown: str = "", this_turn: bool = False) -> Event:
        return MarkPlaced(TABLE, key, value, shown, self.turn if this_turn else None)

    def forget(self, key: Key[int]) -> Event:
        return MarkCleared(TABLE, key)

    def place_objectives(self, number: int) -> Event:
        return ObjectivesPlaced(number)

    def hold_back(self, who: str, in_reserve: bool) -> Procedure[None]:
        passengers = (each.id for each in self.game.now.formations if _carrier(each) == who)
        for each in (who, *passengers):
            if in_reserve:
                yield MarkPlaced(each, marks.RESERVE, text="In reserve")
            else:
                yield MarkCleared(each, marks.RESERVE)

    def give_first_turn(self, side: int) -> Procedure[None]:
        """Give a side the first turn's initiative, since both sides act in an Epic turn."""
        yield MarkPlaced(TABLE, marks.INITIATIVE, side, f"First turn: {self.side_name(side)}", until=1)

    def finish(self, winner: int | None) -> Event:
        return BattleEnded(winner)


def with_scenario(battle: Battle) -> Battle:
    """Load the battle's scenario. One with objectives of its own has none until they are rolled."""
    scenario = Scenario.model_validate_json(battle.setup.scenario)
    return replace(battle, scenario=scenario, objectives=() if scenario.objectives else battle.objectives)


def field_of(battle: Battle) -> EpicField | None:
    return EpicField(Live(battle), battle.scenario) if battle.scenario else None


def _roles(piece: Piece) -> set[Role]:
    troops = [unit for unit in piece.units if unit.is_troops] if isinstance(piece, Formation) else []
    return {"hq" if "command-unit" in unit.rules else "troops" for unit in troops if unit.type != "artillery"}


def _carrier(piece: Piece) -> str:
    """The one other unit that all of it rides in, if there is one."""
    carriers = {load.carrier.who for load in rides(piece)} - {piece.id}
    return carriers.pop() if len(carriers) == 1 and not afoot(piece) else ""


def _carried(battle: Battle, piece: Piece) -> bool:
    carrier = battle.pieces.get(_carrier(piece))
    return bool(carrier and not carrier.destroyed and carrier.in_reserve == piece.in_reserve)


@action("scenario_step", "step", "args")
def scenario_step(game: Game, step: str, args: list[int]) -> Procedure[None]:
    if game.now.scenario:
        yield from agenda.perform(EpicField(game, game.now.scenario), step, args)


def job_of(task: Task, lapses: bool = True) -> Job:
    if not task.does:
        return Job(task.title, hint=task.hint, urgency=Urgency.NOTE)
    # As a datacard's rolls are, a scenario's are asked for even with the phases off.
    urgency = Urgency.CARD if task.asked else Urgency.NOTE
    step, args = stored_name(task.does), list(task.args)
    return job(task.title, scenario_step, "", urgency, task.hint, lapses, step=step, args=args)


def _due(phase: str, battle: Battle) -> Iterator[Job]:
    if field := field_of(battle):
        yield from (job_of(task, lapses=phase != SET_UP) for task in agenda.tasks(field, MOMENTS[phase]))


for _phase in MOMENTS:
    battle_due[_phase]()(partial(_due, _phase))


@battle_offer()
def scenario_offers(battle: Battle) -> Iterable[Job]:
    field = field_of(battle)
    return map(job_of, agenda.offers(field)) if field and not battle.finished else ()


@action("set_reserve", "who", "in_reserve")
def set_reserve(game: Game, who: str, in_reserve: bool) -> Procedure[None]:
    if game.now.scenario:
        yield from EpicField(game, game.now.scenario).hold_back(who, in_reserve)
        deed = "goes into reserve" if in_reserve else "arrives from reserve"
        yield Said(f"{doing(game.now.pieces[who].name, deed)} (by hand)", (who,))


@action("change_objectives", "by")
def change_objectives(game: Game, amount: int) -> Procedure[None]:
    if 0 <= (number := len(game.now.objectives) + amount) <= MOST_OBJECTIVES:
        yield ObjectivesPlaced(number)
        yield Said(f"{many(number, 'objective').capitalize()} on the table (by hand)")


@offer()
def _reserve_offer(battle: Battle, piece: Piece) -> Iterator[Job]:
    if piece.in_reserve:
        yield job("Bring on from reserve", set_reserve, piece.id, who=piece.id, in_reserve=False)
    elif battle.scenario and battle.scenario.reserves and not battle.turn:
        yield job("Put in reserve", set_reserve, piece.id, who=piece.id, in_reserve=True)
