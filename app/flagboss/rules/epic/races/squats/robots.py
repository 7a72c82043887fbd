"""Robots: a program written before the battle, and followed each turn."""

from collections.abc import Iterable
from dataclasses import dataclass

from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.state import SET_UP, Battle, Game, Piece
from flagboss.rules.epic.registry import Job, Orders, Urgency, action, due, job, offer, order_rule

PROGRAM = Key[str]("program")
"""With a line's number: the label of its command."""
OBEYING = Key[int]("obeying")
SITUATIONS = ("Enemy in charge reach", "Enemy in weapon range", "Enemy in sight", "Otherwise")
IGNORE = "Ignore"


@dataclass(frozen=True)
class Command:
    order: str
    does: str


COMMANDS = {
    "Charge": Command("charge", "charges the nearest enemy"),
    "Capture": Command("advance", "advances on the nearest objective"),
    "Advance": Command("advance", "advances on the nearest enemy, and may shoot it"),
    "First fire": Command("first-fire", "shoots the nearest enemy in first fire"),
    "Fall back": Command("fall-back", "falls back towards its own table edge"),
    IGNORE: Command("", "does nothing"),
}
READY_MADE = {
    "Take an objective": ("First fire", IGNORE, IGNORE, "Capture"),
    "Attack": ("Charge", "Advance", "Advance", "Capture"),
}
"""The rulebook's two examples."""


def program_of(piece: Piece) -> tuple[str, ...]:
    """A command for each situation; empty until all four are written."""
    lines = tuple(piece.word(PROGRAM.of(line)) for line in range(len(SITUATIONS)))
    return lines if all(line in COMMANDS for line in lines) else ()


@action("write_program", "who")
def write_program(game: Game, who: str) -> Procedure[None]:
    piece = game.now.pieces[who]
    options = {name: name for name in READY_MADE} | {"own": "Write my own"}
    hint = " ".join(f"{name}: {', '.join(lines).lower()}." for name, lines in READY_MADE.items())
    chosen = yield from choose(f"{piece.name}: program", options, piece.side, who, hint)
    lines = list(READY_MADE.get(chosen, ()))
    for situation in SITUATIONS[len(lines) :]:
        lines.append((yield from choose(f"{situation}:", {each: each for each in COMMANDS}, piece.side, who)))
    texts = [f"{situation}: {command.lower()}" for situation, command in zip(SITUATIONS, lines, strict=True)]
    for number, command in enumerate(lines):
        yield MarkPlaced(who, PROGRAM.of(number), command, texts[number])
    yield Said(f"{piece.name} is programmed. {'. '.join(texts)}", (who,))


@action("follow_program", "who")
def follow_program(game: Game, who: str) -> Procedure[None]:
    if not program_of(game.now.pieces[who]):
        yield from write_program(game, who)
    piece = game.now.pieces[who]
    program = program_of(piece)
    # An ignored line passes on to the next, and there is always a last line to end on.
    lines = [line for line, command in enumerate(program) if command != IGNORE or line == len(program) - 1]
    if len({program[line] for line in lines}) < 2:
        lines = lines[-1:]
    options = {str(line): f"{SITUATIONS[line]}: {program[line].lower()}" for line in lines}
    if not options:
        return
    line = yield from choose(f"{piece.name}: which is the first that applies?", options, piece.side, who)
    command = COMMANDS[program[int(line)]]
    if command.order:
        yield MarkPlaced(who, marks.ORDER, command.order, until=game.now.turn)
    yield MarkPlaced(who, OBEYING, text=f"This turn it {command.does}", until=game.now.turn)
    yield Said(f"{piece.name} follows its program and {command.does}", (who,))


@order_rule("robots")
def _programmed(battle: Battle, piece: Piece) -> Orders:
    return Orders((), "Follows its program.")


@due[SET_UP]("robots")
def _program_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if not program_of(piece):
        title = f"{piece.name}: write its program"
        yield job(title, write_program, piece.id, Urgency.ASK, lapses=True, who=piece.id)


@due["orders"]("robots")
def _following_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if not piece.mark(OBEYING):
        yield job(f"{piece.name}: follow its program", follow_program, piece.id, who=piece.id)


@offer("robots")
def _program_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    if battle.turn:
        yield from _following_due(battle, piece)
    else:
        yield job("Write its program", write_program, piece.id, who=piece.id)
