"""The tray's pad for a handful of dice, and its line on the initiative."""

from flagboss.rules.square_grid.dice import Handful
from flagboss.rules.square_grid.game import roll_initiative
from flagboss.ui.kit import TOUCH, Button, Flow, Grow, Node, Row, Sized, Text
from flagboss.ui.skirmish.desk import Desk
from flagboss.ui.table.desk import AnyDesk, Tap
from flagboss.ui.table.pads import pad
from flagboss.views.nodes import Die


@pad.register
def _handful(request: Handful, desk: AnyDesk) -> Node:
    """The hits, and then how many show the face, unless the hits settle that."""

    def after(hits: int) -> Tap:
        first, *others = request.could_show(hits)
        return desk.set(typed=str(hits)) if others else desk.answers(f"{hits} {first}")

    if desk.typed:
        question = f"{desk.typed} hit. How many {request.face}s?"
        taps = {n: desk.answers(f"{desk.typed} {n}") for n in request.could_show(int(desk.typed))}
    else:
        question, taps = f"How many are {request.needs}+?", {n: after(n) for n in range(request.count + 1)}
    dice = (Die(word=str(n), size=TOUCH, name=f"Answer {n}", on_tap=tap) for n, tap in taps.items())
    back = bool(desk.typed) and Button(
        icon="back", name="Change the hits", flat=True, on_tap=desk.set(typed="")
    )
    return Row(Sized(Text(question, "strong", "accent"), 110), Grow(Flow(dice, back, gap=4)))


def initiative(desk: Desk) -> Node:
    side = desk.battle.initiative
    if side is None:
        return Button(
            "Roll for the initiative", icon="dice", tone="accent", on_tap=desk.does(roll_initiative)
        )
    return Text(f"Initiative: {desk.side_name(side)}", "strong", desk.tone(side), 1, icon="flag")
