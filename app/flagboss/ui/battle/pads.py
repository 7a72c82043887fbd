"""The things to tap for each kind of request."""

from functools import singledispatch

from flagboss.rules.epic.requests import (
    AIM,
    HIT,
    MISFIRE,
    NOTHING,
    Aim,
    Artillery,
    PickSquare,
    PickUnit,
    Scatter,
)
from flagboss.rules.requests import Choice, Request, Roll, TableRoll
from flagboss.ui.battle.desk import Desk
from flagboss.ui.faces import Die
from flagboss.ui.kit import TOUCH, Board, Button, Column, Flow, Grid, Node, Sized, Text

MOST_BUTTONS = 33
AIM_TURNS = (-45, 0, 45, -90, 0, 90, -135, 180, 135)
STEP = TOUCH + 4


@singledispatch
def pad(request: Request, desk: Desk) -> Node:
    """Any request for a number."""
    answers = request.answers()
    if len(answers) > MOST_BUTTONS:
        return _keypad(request, desk)
    size = 60 if len(answers) <= 8 else TOUCH
    return Flow(
        (Die(word=str(n), size=size, name=f"Answer {n}", on_tap=desk.answers(n)) for n in answers), gap=4
    )


def _keypad(request: Request, desk: Desk) -> Node:
    answers, typed = request.answers(), desk.typed
    valid = bool(typed) and request.accepts(int(typed))
    digits = (Button(d, name=f"Digit {d}", on_tap=desk.set(typed=(typed + d)[-3:])) for d in "1234567890")
    return Column(
        Flow(digits, gap=4),
        Flow(
            Sized(Text(typed or f"{answers[0]} to {answers[-1]}", "title", "ink" if typed else "quiet"), 130),
            Button("Clear", on_tap=desk.set(typed="")),
            Button("Enter", solid=True, enabled=valid, on_tap=desk.answers(int(typed or 0))),
        ),
    )


@pad.register
def _roll(request: Roll, desk: Desk) -> Node:
    answers = request.answers()
    table = request.table if isinstance(request, TableRoll) else None
    single = (request.dice.count, request.dice.sides) == (1, 6)
    if not single and not (table and len(answers) <= MOST_BUTTONS):
        return pad.dispatch(Request)(request, desk)
    dice = []
    for face in answers:
        fails = request.needs is not None and face < request.needs
        caption = table.row(face + request.dice.plus).title if table else ""
        die = Die(face, size=60) if single else Die(word=str(face), size=TOUCH)
        die.caption, die.dull = caption, fails
        die.name, die.on_tap = f"Answer {face}", desk.answers(face)
        dice.append(die)
    if table:
        return Grid(dice, least=60 if single else 76, most=6, gap=4)
    return Flow(dice)


@pad.register
def _aim(request: Aim, desk: Desk) -> Node:
    dice = (
        (
            Die(icon="target" if n == 4 else "arrow", turn=AIM_TURNS[n], size=TOUCH, name=f"Aim {shift}",
                on_tap=desk.answers(shift)),
            (n % 3 * STEP, n // 3 * STEP, TOUCH, TOUCH),
        )
        for n, shift in enumerate(AIM)
    )  # fmt: skip
    return Board(3 * STEP - 4, 3 * STEP - 4, dice)


@pad.register
def _scatter(request: Scatter, desk: Desk) -> Node:
    return Flow(
        Die(icon="target" if face == HIT else "arrow", caption=face.title(), name=f"Answer {face}",
            on_tap=desk.answers(face))
        for face in request.answers()
    )  # fmt: skip


@pad.register
def _artillery(request: Artillery, desk: Desk) -> Node:
    words = {face: "Misfire" if face == MISFIRE else str(face) for face in request.answers()}
    return Flow(
        Die(word=word, name=f"Answer {word}", on_tap=desk.answers(face)) for face, word in words.items()
    )


@pad.register
def _choice(request: Choice, desk: Desk) -> Node:
    return Flow(
        Button(label, lines=0, name=f"Choose {label}", on_tap=desk.answers(key))
        for key, label in request.options.items()
    )


@pad.register
def _unit(request: PickUnit, desk: Desk) -> Node:
    """A short list is quicker here than on the roster."""
    few = len(request.options) <= 7
    options = {key: label for key, label in request.options.items() if few or key == NOTHING}
    return Column(
        not few and Text("Tap it on the roster.", tone="accent", icon="army"),
        _choice(Choice(request.title, options, by=request.by), desk),
    )


@pad.register
def _square(request: PickSquare, desk: Desk) -> Node:
    return Text("Tap it on a template above.", tone="accent", icon="target")


def own_card_pad(request: TableRoll, desk: Desk, picked: list[str]) -> Node:
    effects = (
        Button(
            label,
            on=key in picked,
            on_tap=desk.set(own_card=_toggled(picked, key, list(request.own_effects))),
        )
        for key, (label, _) in request.own_effects.items()
    )
    done = Button("Apply" if picked else "No effect", solid=True, icon="tick", on_tap=desk.answers(picked))
    return Flow(done, effects, gap=4)


def _toggled(picked: list[str], key: str, order: list[str]) -> list[str]:
    return [each for each in order if (each in picked) != (each == key)]
