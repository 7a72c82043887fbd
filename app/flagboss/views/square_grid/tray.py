"""The tray's pad for a handful of dice, and its line on the initiative."""

from flagboss.rules.square_grid.dice import Handful
from flagboss.rules.square_grid.game import roll_initiative
from flagboss.views.battle.pads import pad
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.taps import does, look
from flagboss.views.nodes import TOUCH, Button, Die, Flow, Grow, Node, Row, Sized, Tap, Text
from flagboss.views.skirmish.seat_view import CardView


@pad.register
def _handful(request: Handful, seat: AnySeat) -> Node:
    """The hits, and then how many show the face, unless the hits settle that."""

    def after(hits: int) -> Tap:
        first, *others = request.could_show(hits)
        return look(typed=str(hits)) if others else seat.answers(f"{hits} {first}")

    if seat.typed:
        question = f"{seat.typed} hit. How many {request.face}s?"
        taps = {n: seat.answers(f"{seat.typed} {n}") for n in request.could_show(int(seat.typed))}
    else:
        question, taps = f"How many are {request.needs}+?", {n: after(n) for n in range(request.count + 1)}
    dice = (Die(word=str(n), size=TOUCH, name=f"Answer {n}", on_tap=tap) for n, tap in taps.items())
    back = bool(seat.typed) and Button(icon="back", name="Change the hits", flat=True, on_tap=look(typed=""))
    return Row(Sized(Text(question, "strong", "accent"), 110), Grow(Flow(dice, back, gap=4)))


def initiative(seat: CardView) -> Node:
    side = seat.battle.initiative
    if side is None:
        return Button("Roll for the initiative", icon="dice", tone="accent", on_tap=does(roll_initiative))
    return Text(f"Initiative: {seat.side_name(side)}", "strong", seat.tone(side), 1, icon="flag")
