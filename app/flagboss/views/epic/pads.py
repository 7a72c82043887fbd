"""The tray's pads for the dice and questions of Epic."""

from flagboss.rules.core.requests import Choice
from flagboss.rules.epic.battle.requests import AIM, NOTHING, Aim, PickSquare, PickUnit
from flagboss.rules.epic.combat.rounds import DOUBLE, FatalCombatRoll
from flagboss.views.battle.pads import pad
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.nodes import TOUCH, Board, Button, Column, Die, Flow, Node, Text

AIM_TURNS = (-45, 0, 45, -90, 0, 90, -135, 180, 135)
STEP = TOUCH + 4


@pad.register
def _aim(request: Aim, seat: AnySeat) -> Node:
    dice = (
        (
            Die(
                icon="target" if n == 4 else "arrow",
                turn=AIM_TURNS[n],
                size=TOUCH,
                name=f"Aim {shift}",
                on_tap=seat.answers(shift),
            ),
            (n % 3 * STEP, n // 3 * STEP, TOUCH, TOUCH),
        )
        for n, shift in enumerate(AIM)
    )
    return Board(3 * STEP - 4, 3 * STEP - 4, dice)


@pad.register
def _fatal(request: FatalCombatRoll, seat: AnySeat) -> Node:
    totals = (each for each in request.answers() if each != DOUBLE)
    return Flow(
        Button("A double", icon="skull", tone="danger", on_tap=seat.answers(DOUBLE)),
        (Die(word=str(n), size=TOUCH, name=f"Answer {n}", on_tap=seat.answers(n)) for n in totals),
        gap=4,
    )


@pad.register
def _unit(request: PickUnit, seat: AnySeat) -> Node:
    """A short list is quicker here than on the roster."""
    few = len(request.options) <= 7
    options = {key: label for key, label in request.options.items() if few or key == NOTHING}
    return Column(
        not few and Text("Tap it on the roster.", tone="accent", icon="army"),
        pad(Choice(request.title, options, side=request.side), seat),
    )


@pad.register
def _square(request: PickSquare, seat: AnySeat) -> Node:
    return Text("Tap it on a template above.", tone="accent", icon="target")
