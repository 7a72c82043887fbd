"""The dice tray's question: what it is for, who answers, and the things to tap."""

from flagboss.content.model.figures import signed
from flagboss.rules.core.requests import Pool, Request, Roll, TableRoll, Throw
from flagboss.views.battle.pads import FACE, own_card_pad, pad
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.taps import RollDice, look
from flagboss.views.nodes import Board, Button, Column, Flow, Grow, Node, Row, Sized, Text


def prompt(seat: AnySeat, request: Request, decline: Button | None = None) -> Node:
    """The words at the top, and the pad and Roll at the very foot, where they stay from roll to roll.

    `decline` is the way out of a question that is only an offer.
    """
    who = seat.side_name(request.side)
    words = Column(
        Text(request.title, "strong" if seat.low else "heading"),
        Text(f"{who} · {_instruction(request)}".strip(" ·"), "small", seat.tone(request.side)),
        Text(seat.chances(request), "tiny", "quiet", 3),
        gap=0,
    )
    if isinstance(request, TableRoll) and seat.own_card is not None:
        answers = own_card_pad(request, seat, seat.own_card)
    else:
        answers = pad(request, seat)
    roll = isinstance(request, Throw) and Column(Grow(), _roll_button(seat))
    others = [*_other_answers(seat, request), decline]
    if isinstance(answers, Board):
        # A square pad would not fit below the words.
        beside = Column(words, Grow(), Row(Grow(), others, roll, gap=4), gap=2)
        return Column(Grow(), Row(Column(Grow(), answers), Grow(beside), gap=20, stretch=True))
    foot = Row(Grow(Column(Grow(), answers)), roll, gap=4, stretch=True)
    return Column(Row(Grow(words), others, gap=4, top=True), Grow(), foot, gap=2)


def _roll_button(seat: AnySeat) -> Node:
    roll = Button(icon="dice", under="Roll", solid=True, tall=FACE, on_tap=seat.rolls())
    return Sized(roll, FACE + 6)


def _other_answers(seat: AnySeat, request: Request) -> list[Button]:
    buttons, picking = [], seat.own_card is not None
    if isinstance(request, TableRoll) and request.own_effects:
        toggle = look(own_card=None if picking else ())
        buttons.append(Button("My card", on=picking, name="Use my own card", on_tap=toggle))
    if isinstance(request, Throw) and request.series:
        the_rest = RollDice(seat.sight.prompt, the_rest=True)
        buttons.append(Button(icon="dice", under="The rest", name="Roll the rest", on_tap=the_rest))
    if not request.optional:
        buttons.append(Button("Skip", flat=True, on_tap=seat.answers(None)))
    return buttons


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
            Button("Earlier", icon="back", repeats=True, enabled=moment > 0, on_tap=look(moment=moment - 1)),
            Button("Later", icon="next", repeats=True, enabled=moment < last, on_tap=look(moment=moment + 1)),
            Button("Back to now", solid=True, on_tap=look(moment=None)),
        ),
    )
