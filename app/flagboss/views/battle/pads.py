"""The things to tap for each kind of request. A game registers the pads of its own dice."""

from functools import singledispatch

from flagboss.rules.core.requests import Choice, Request, Roll, TableRoll
from flagboss.rules.core.scatter import HIT, MISFIRE, Artillery, Scatter
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.taps import look
from flagboss.views.nodes import TOUCH, Button, Column, Die, Flow, Grid, Node, Sized, Text

MOST_BUTTONS = 33


@singledispatch
def pad(request: Request, seat: AnySeat) -> Node:
    """Any request for a number."""
    answers = request.answers()
    many = len(answers) > MOST_BUTTONS
    # A count is usually small; the total of many dice never is.
    if many and (seat.keypad or isinstance(request, Roll)):
        return _keypad(request, seat)
    size = 60 if len(answers) <= 8 else TOUCH
    shown = answers[: MOST_BUTTONS - 2] if many else answers
    dice = (Die(word=str(n), size=size, name=f"Answer {n}", on_tap=seat.answers(n)) for n in shown)
    return Flow(dice, many and Button("More", name="A larger number", on_tap=look(keypad=True)), gap=4)


def _keypad(request: Request, seat: AnySeat) -> Node:
    answers, typed = request.answers(), seat.typed
    valid = bool(typed) and request.accepts(int(typed))
    digits = (Button(d, name=f"Digit {d}", on_tap=look(typed=(typed + d)[-3:])) for d in "1234567890")
    return Column(
        Flow(digits, gap=4),
        Flow(
            Sized(Text(typed or f"{answers[0]} to {answers[-1]}", "title", "ink" if typed else "quiet"), 130),
            Button("Clear", on_tap=look(typed="")),
            Button("Enter", solid=True, enabled=valid, on_tap=seat.answers(int(typed or 0))),
        ),
    )


@pad.register
def _roll(request: Roll, seat: AnySeat) -> Node:
    answers = request.answers()
    table = request.table if isinstance(request, TableRoll) else None
    single = (request.dice.count, request.dice.sides) == (1, 6)
    if not single and not (table and len(answers) <= MOST_BUTTONS):
        return pad.dispatch(Request)(request, seat)
    dice = []
    for face in answers:
        fails = request.needs is not None and face < request.needs
        caption = table.row(face + request.dice.plus).title if table else ""
        die = Die(face, size=60) if single else Die(word=str(face), size=TOUCH)
        die.caption, die.dull = caption, fails
        die.name, die.on_tap = f"Answer {face}", seat.answers(face)
        dice.append(die)
    if table:
        return Grid(dice, least=60 if single else 76, most=6, gap=4)
    return Flow(dice)


@pad.register
def _choice(request: Choice, seat: AnySeat) -> Node:
    return Flow(
        Button(label, lines=0, name=f"Choose {label}", on_tap=seat.answers(key))
        for key, label in request.options.items()
    )


@pad.register
def _scatter(request: Scatter, seat: AnySeat) -> Node:
    return Flow(
        Die(icon="target" if face == HIT else "arrow", caption=face.title(), name=f"Answer {face}",
            on_tap=seat.answers(face))
        for face in request.answers()
    )  # fmt: skip


@pad.register
def _artillery(request: Artillery, seat: AnySeat) -> Node:
    words = {face: "Misfire" if face == MISFIRE else str(face) for face in request.answers()}
    return Flow(
        Die(word=word, name=f"Answer {word}", on_tap=seat.answers(face)) for face, word in words.items()
    )


def own_card_pad(request: TableRoll, seat: AnySeat, picked: tuple[str, ...]) -> Node:
    effects = (
        Button(
            label,
            on=key in picked,
            on_tap=look(own_card=_toggled(picked, key, list(request.own_effects))),
        )
        for key, (label, _) in request.own_effects.items()
    )
    done = Button("Apply" if picked else "No effect", solid=True, icon="tick", on_tap=seat.answers(picked))
    return Flow(done, effects, gap=4)


def _toggled(picked: tuple[str, ...], key: str, order: list[str]) -> tuple[str, ...]:
    return tuple(each for each in order if (each in picked) != (each == key))
