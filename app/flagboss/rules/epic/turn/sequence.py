"""The turn: its phases, the rolls that each asks for, initiative and victory."""

import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass

from flagboss.content.model.figures import Dice
from flagboss.rules.core.actions import from_json
from flagboss.rules.core.events import Said
from flagboss.rules.core.frozen import replace
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose, roll
from flagboss.rules.core.requests import Answer, Choice, Skipped
from flagboss.rules.core.words import doing
from flagboss.rules.epic.battle import marks, score
from flagboss.rules.epic.battle.by_hand import hold_objective
from flagboss.rules.epic.battle.events import (
    BattleEnded,
    DueCarried,
    DueDone,
    MarkPlaced,
    PhasesSwitched,
    PhaseStarted,
    TurnStarted,
)
from flagboss.rules.epic.battle.state import PHASES, SET_UP, TABLE, Battle, Game
from flagboss.rules.epic.registry import ACTIONS, Job, Urgency, action, battle_due, job, on_phase, on_start
from flagboss.rules.epic.turn.checklist import (
    PASSED_OVER,
    Due,
    checklist,
    dues_of,
    dues_of_units,
    left_behind,
)
from flagboss.rules.epic.turn.orders import hidden_orders, reveal_orders

ASKED = (Urgency.CARD, Urgency.ASK)
FIRST, LAST = "orders", "end"
INITIATIVE_TIES = "initiative-ties"
TAKES_TIES = Key[int]("takes-ties")
"""On the table, with that option: the side that lost last turn's initiative."""


@action("begin_battle")
def begin_battle(game: Game) -> Procedure[None]:
    yield Said(f"{game.now.side_name(0)} against {game.now.side_name(1)}", weight="heading")
    yield from _start(game, game.now.pieces)
    yield from _ask_dues(game)


@action("next_phase")
def next_phase(game: Game) -> Procedure[None]:
    """Move on to the next phase or turn. With the phases off, the whole turn is one."""
    battle, phases = game.now, list(PHASES)
    if battle.phase in (SET_UP, LAST):
        yield from _start_turn(game)
    elif battle.phases_on:
        yield from go_to_phase(game, phases[phases.index(battle.phase) + 1])
    else:
        yield from go_to_phase(game, LAST)
        if not game.now.finished:
            yield from _start_turn(game)


@action("go_to_phase", "phase")
def go_to_phase(game: Game, phase: str) -> Procedure[None]:
    if phase != FIRST:
        yield from reveal_orders(game)
    if skipped := [due.key for due in left_behind(game.now, game.now.phase, phase)]:
        keys = dict.fromkeys((*game.now.word(PASSED_OVER).splitlines(), *skipped))
        yield MarkPlaced(TABLE, PASSED_OVER, "\n".join(keys), until=game.now.turn)
    yield PhaseStarted(phase)
    yield Said(f"Turn {game.now.turn}: {PHASES[phase].lower()}", weight="heading")
    yield from _open_phase(game)


def _start_turn(game: Game) -> Procedure[None]:
    battle = game.now
    carried = {owed.key for owed in battle.owed}
    once = {owed.job_name for owed in battle.owed}
    for due in checklist(battle):
        # Each turn's fire roll is owed; a morale check or a count is owed only once.
        repeated = due.job.urgency is Urgency.ASK and due.job.name in once
        if due.job.urgency in ASKED and not (due.job.lapses or repeated) and due.key not in carried:
            yield DueCarried(due.key, due.job.title, due.job.who, due.job.action, json.dumps(due.job.args))
    if battle.content.plays(INITIATIVE_TIES) and battle.turn and battle.mark(marks.INITIATIVE):
        yield MarkPlaced(TABLE, TAKES_TIES, 1 - battle.number(marks.INITIATIVE), until=battle.turn + 1)
    yield TurnStarted(battle.turn + 1, FIRST, score.scores(battle) if battle.turn else ())
    yield Said(f"Turn {game.now.turn}", weight="heading")
    if not battle.phases_on and hidden_orders(game.now):
        yield from reveal_orders(game)
    yield from _open_phase(game)


def _open_phase(game: Game) -> Procedure[None]:
    for piece in game.now.pieces.values():
        for hook in on_phase.of(piece.rules):
            yield from hook(game, piece.id)
    yield from _ask_dues(game)


def make_ready(game: Game, units: Collection[str]) -> Procedure[None]:
    """Set up units that arrive late, as the others were at the start."""
    yield from _start(game, units)
    yield from _ask_dues(game, SET_UP, units)


def _start(game: Game, units: Collection[str]) -> Procedure[None]:
    for who in units:
        for hook in on_start.of(game.now.pieces[who].rules):
            yield from hook(game, who)


def _ask_dues(game: Game, phase: str = "", units: Collection[str] | None = None) -> Procedure[None]:
    """Ask for the rolls of a phase, by default this one, one after another; perhaps only for some units.

    The list is read again whenever a roll may have changed it, since a fire can break a card.
    """
    tried: set[str] = set()

    def to_ask(dues: Iterable[Due]) -> dict[str, Due]:
        asked = (due for due in dues if due.job.urgency in ASKED and due.key not in tried)
        return {due.key: due for due in asked if units is None or due.job.who in units}

    def still_holds(waiting: dict[str, Due], before: Battle, rolled: str) -> bool:
        """Looks only at the unit that rolled and at the next, so that a large army's rolls stay quick."""
        if not (waiting and _only_changed(rolled, before, game.now)):
            return False
        following = next(iter(waiting.values()))
        theirs = to_ask(dues_of_units(game.now, phase or game.now.phase, {rolled, following.job.who}))
        return following.key in theirs and theirs.items() <= waiting.items()

    waiting: dict[str, Due] = {}
    while not game.now.finished and (
        waiting := waiting or to_ask(dues_of(game.now, phase or game.now.phase))
    ):
        due, before = waiting.pop(next(iter(waiting))), game.now
        tried.add(due.key)
        with suppress(Skipped):
            yield from _do(game, due)
        if not still_holds(waiting, before, due.job.who):
            waiting = {}


def _only_changed(who: str, before: Battle, after: Battle) -> bool:
    """Whether nothing differs but that unit, which has lost no model, and the jobs that are dealt with."""
    unit = after.pieces.get(who)
    if unit is None or unit.lost != before.pieces[who].lost:
        return False
    return replace(before.with_piece(unit), done=after.done, owed=after.owed) == after


def _do(game: Game, due: Due) -> Procedure[None]:
    procedure = ACTIONS[due.job.action]
    yield from procedure(game, **from_json(procedure, due.job.args))
    yield DueDone(due.key)
    if due.job.urgency is Urgency.ASK and (key := owed_for(game.now, due.job)):
        yield DueDone(key)


def owed_for(battle: Battle, job: Job) -> str:
    """The key under which the same job is owed from an earlier turn, if it is."""
    return next((owed.key for owed in battle.owed if owed.job_name == job.name), "")


@action("do_due", "key")
def do_due(game: Game, key: str) -> Procedure[None]:
    for due in checklist(game.now):
        if due.key == key and due.job.action:
            yield from _do(game, due)


@action("tick_off", "key")
def tick_off(game: Game, key: str) -> Procedure[None]:
    for due in checklist(game.now):
        if due.key == key:
            yield DueDone(key)
            yield Said(f"Ticked off: {due.job.title}", (due.job.who,) if due.job.who else ())


@action("switch_phases", "on")
def switch_phases(game: Game, on: bool) -> Procedure[None]:
    yield PhasesSwitched(on)
    yield Said(f"Phases are {'on' if on else 'off'}")
    if not on and game.now.turn:
        yield from reveal_orders(game)


@action("roll_initiative")
def roll_initiative(game: Game) -> Procedure[None]:
    names = [game.now.side_name(side) for side in (0, 1)]
    winner, again, how = None, "", ""
    while winner is None:
        first = yield from roll(f"Initiative{again}: {names[0]}", Dice(), 0)
        second = yield from roll(f"Initiative{again}: {names[1]}", Dice(), 1)
        if first != second:
            winner = int(second > first)
        elif game.now.mark(TAKES_TIES):
            winner, how = game.now.number(TAKES_TIES), " on a tie, having lost it last turn"
        again = ", again"
    yield MarkPlaced(TABLE, marks.INITIATIVE, winner, f"Initiative: {names[winner]}", game.now.turn)
    yield Said(doing(names[winner], f"wins the initiative†{how}, and the choice of who moves first"))


@battle_due["initiative"]()
def _initiative_due(battle: Battle) -> Iterable[Job]:
    if battle.phase == "initiative" and not battle.mark(marks.INITIATIVE):
        yield job("Roll for initiative", roll_initiative, urgency=Urgency.ASK, lapses=True)


@action("end_battle")
def end_battle(game: Game) -> Procedure[None]:
    """Ask who has won. The higher score is offered first, but a player may concede."""
    scores, ahead = score.scores(game.now), score.leader(game.now)
    sides = (ahead or 0, 1 - (ahead or 0))
    options = {str(side): doing(game.now.side_name(side), "wins") for side in sides}
    options |= {"draw": "A draw", "on": "Play on"}
    goal = "That was the last turn: most VP" if score.is_last_turn(game.now) else score.goal(game.now)
    hint = f"{scores[0]} VP to {scores[1]}. {goal} wins."
    result = yield from choose("End the battle?", options, ahead or 0, hint=hint)
    if result != "on":
        yield BattleEnded(None if result == "draw" else int(result))
        yield Said(f"{options[result]}, {max(scores)} VP to {min(scores)}", weight="heading")


@action("reopen_battle")
def reopen_battle(game: Game) -> Procedure[None]:
    yield BattleEnded(None, finished=False)
    yield Said("The battle goes on")


@dataclass(frozen=True)
class WhoHolds(Choice):
    """Asks which objective has changed hands. [objective, side or None] also says to whom."""

    objectives: int

    def accepts(self, answer: Answer) -> bool:
        handed_over = ([number, side] for number in range(self.objectives) for side in (0, 1, None))
        return answer in handed_over or super().accepts(answer)

    def show(self, answer: Answer) -> str:
        if isinstance(answer, list) and isinstance(number := answer[0], int):
            return f"Objective {number + 1} changes hands"
        return super().show(answer)


@action("check_objectives")
def check_objectives(game: Game) -> Procedure[None]:
    """Ask which objectives have changed hands, until the players say that all are right."""
    holders = {0: game.now.side_name(0), 1: game.now.side_name(1), None: "Nobody"}
    hint = "Tap the side that has taken one, above. The nearest model within 15cm takes it†."
    while game.now.objectives:
        held = {str(n): f"{n + 1}: {holders[side]}" for n, side in enumerate(game.now.objectives)}
        options = {"done": "All correct", **held}
        picked = yield WhoHolds(
            "Who holds each objective?", options, len(held), side=0, hint=hint, optional=True
        )
        if picked == "done":
            return
        if isinstance(picked, str):
            names = {str(side): name for side, name in holders.items()}
            taker = yield from choose(f"Who holds objective {int(picked) + 1}?", names, 0)
            picked = [int(picked), int(taker) if taker.isdigit() else None]
        if picked[0] < len(game.now.objectives):
            yield from hold_objective(game, *picked)


@battle_due[LAST]()
def _victory_due(battle: Battle) -> Iterable[Job]:
    """The objectives are asked about unbidden only when the battle hangs on them."""
    won = score.is_a_race(battle) and max(score.scores(battle)) >= score.vp_to_win(battle)
    over = score.is_last_turn(battle)
    urgency = Urgency.ASK if won else Urgency.NOTE
    if over:
        # As a datacard's rolls are, the turn limit is kept even with the phases off.
        urgency = Urgency.CARD
    if battle.objectives:
        yield job("Check who holds each objective", check_objectives, urgency=urgency, lapses=True)
    if won or over:
        title = "The last turn is over" if over else "Enough VP to win"
        yield job(title, end_battle, urgency=urgency, lapses=True)
