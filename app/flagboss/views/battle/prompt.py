"""The dice tray's question: what it is for, who answers, and the things to tap."""

from flagboss.content.model.figures import signed
from flagboss.rules.core.requests import Pool, Request, Roll, TableRoll, Throw
from flagboss.views.battle.pads import own_card_pad, pad
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.taps import RollDice, look
from flagboss.views.nodes import Board, Button, Column, Flow, Grow, Node, Row, Text


def prompt(seat: AnySeat, request: Request) -> Node:
    who = seat.side_name(request.by)
    words = Column(
        Text(request.title, "heading"),
        Text(f"{who} · {_instruction(request)}".strip(" ·"), "small", seat.tone(request.by)),
        Text(seat.chances(request), "tiny", "quiet", 3),
        gap=0,
    )
    own_card = isinstance(request, TableRoll) and request.own_effects
    picking = seat.own_card is not None
    buttons = [
        own_card
        and Button(
            "My card", on=picking, name="Use my own card", on_tap=look(own_card=None if picking else ())
        ),
        isinstance(request, Throw)
        and Button("Roll", icon="dice", solid=True, on_tap=RollDice(seat.sight.prompt)),
        isinstance(request, Throw)
        and request.series
        and Button(
            icon="dice",
            under="The rest",
            name="Roll the rest",
            on_tap=RollDice(seat.sight.prompt, the_rest=True),
        ),
        not request.optional and Button("Skip", flat=True, on_tap=seat.answers(None)),
    ]
    answers = pad(request, seat)
    if isinstance(answers, Board):
        # A square pad would not fit below the words.
        return Row(answers, Grow(Column(words, Flow(buttons))), gap=20)
    if isinstance(request, TableRoll) and seat.own_card is not None:
        return Column(Row(Grow(words), buttons, gap=4), own_card_pad(request, seat, seat.own_card))
    return Column(Row(Grow(words), buttons, gap=4), answers)


def _instruction(request: Request) -> str:
    if isinstance(request, Pool):
        wanted = "6s" if request.needs == 6 else f"are {request.needs}+"
        return f"Roll {request.count} dice. How many {wanted}? {request.hint}".strip()
    if request.hint:
        return request.hint
    if isinstance(request, Roll):
        added = f"; the app adds the {signed(request.dice.plus)}" if request.dice.plus else ""
        return ("Tap the die that you rolled" if request.dice.count == 1 else "Tap the total") + added
    return ""


def looking_back(seat: AnySeat, moment: int) -> Node:
    last = seat.sight.cursor
    return Column(
        Text(f"Looking back at step {moment} of {last}", "heading", "accent", icon="eye"),
        Text("The battle is not changed.", tone="quiet"),
        Flow(
            Button("Earlier", icon="back", enabled=moment > 0, on_tap=look(moment=moment - 1)),
            Button("Later", icon="next", enabled=moment < last, on_tap=look(moment=moment + 1)),
            Button("Back to now", solid=True, on_tap=look(moment=None)),
        ),
    )
