"""The things to tap for each kind of request. A game registers the pads of its own dice."""

from collections.abc import Sequence
from functools import singledispatch
from itertools import groupby

from flagboss.rules.core.requests import Choice, Request, Roll, TableRoll
from flagboss.rules.core.scatter import HIT, MISFIRE, Artillery, Scatter
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.taps import look
from flagboss.views.nodes import TOUCH, Bracket, Button, Column, Die, Flow, Grow, Node, Row, Sized, Text

MOST_BUTTONS = 33
FACES, FACE = 6, 58


@singledispatch
def pad(request: Request, seat: AnySeat) -> Node:
    """Any request for a number."""
    answers = request.answers()
    many = len(answers) > MOST_BUTTONS
    # A count is usually small; the total of many dice never is.
    if many and (seat.keypad or isinstance(request, Roll)):
        return _keypad(request, seat)
    size = FACE if len(answers) <= 8 else TOUCH
    shown = answers[: MOST_BUTTONS - 2] if many else answers
    dice = (Die(word=str(n), size=size, name=f"Answer {n}", on_tap=seat.answers(n)) for n in shown)
    return Flow(dice, many and Button("More", name="A larger number", on_tap=look(keypad=True)), gap=4)


def _keypad(request: Request, seat: AnySeat) -> Node:
    answers, typed = request.answers(), seat.typed
    valid = bool(typed) and request.accepts(int(typed))
    digits = (
        Button(d, name=f"Digit {d}", repeats=True, on_tap=look(typed=(typed + d)[-3:])) for d in "1234567890"
    )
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
    if request.dice.count == 1 and request.dice.sides <= FACES:
        dice = [
            Die(
                face,
                size=FACE,
                dull=request.needs is not None and face < request.needs,
                result=_result(request, face),
                name=f"Answer {face}",
                on_tap=seat.answers(face),
            )
            for face in answers
        ]
        return _faces(dice)
    if not isinstance(request, TableRoll) or len(answers) > MOST_BUTTONS:
        return pad.dispatch(Request)(request, seat)
    totals = [
        Die(word=str(n), size=TOUCH, result=_result(request, n), name=f"Answer {n}", on_tap=seat.answers(n))
        for n in answers
    ]
    return Column((_faces(totals[first : first + FACES]) for first in range(0, len(totals), FACES)), gap=2)


def _result(request: Roll, total: int) -> str:
    if isinstance(request, TableRoll):
        return request.table.row(total + request.dice.plus).title
    if request.needs is None or not 1 < request.needs <= FACES:
        return ""
    return f"Under {request.needs}" if total < request.needs else f"Makes {request.needs}"


def _faces(dice: Sequence[Die]) -> Node:
    """One die's faces, in six places that are the same for every roll.

    Their results go above them, where a longer one moves nothing and no finger hides it.
    """
    spare = [Grow() for _ in range(FACES - len(dice))]
    runs = [(result, list(alike)) for result, alike in groupby(dice, lambda die: die.result)]
    results = [
        Grow(Column(Grow(), Bracket(result, "quiet" if alike[0].dull else "ink")), len(alike))
        for result, alike in runs
        if result
    ]
    return Column(
        results and Row(results, spare, gap=0, stretch=True), Row(map(Grow, dice), spare, gap=0), gap=1
    )


@pad.register
def _choice(request: Choice, seat: AnySeat) -> Node:
    return Flow(
        Button(label, lines=0, name=f"Choose {label}", on_tap=seat.answers(key))
        for key, label in request.options.items()
    )


@pad.register
def _scatter(request: Scatter, seat: AnySeat) -> Node:
    return Flow(
        Die(icon="target" if face == HIT else "arrow", size=FACE, caption=face.title(), name=f"Answer {face}",
            on_tap=seat.answers(face))
        for face in request.answers()
    )  # fmt: skip


@pad.register
def _artillery(request: Artillery, seat: AnySeat) -> Node:
    words = {face: "Misfire" if face == MISFIRE else str(face) for face in request.answers()}
    return _faces(
        [
            Die(word=word, size=FACE, name=f"Answer {word}", on_tap=seat.answers(face))
            for face, word in words.items()
        ]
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
