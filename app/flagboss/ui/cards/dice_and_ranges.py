"""The controls that a damage table and a location table share."""

from collections.abc import Callable, Sequence
from functools import partial

from flagboss.content.editing import ranges
from flagboss.content.model.figures import find_dice
from flagboss.content.model.tables import range_faults
from flagboss.ui.cards.form import Put, text_box
from flagboss.views.nodes import Button, Column, Flow, Grow, Node, Row, Sized, Text, choices

USUAL_DICE = {each: each for each in ("D6", "2D6", "D10", "2D10")}
Rearrange = Callable[[list[str], str], None]


def dice_controls(dice: str, printed: Sequence[str], put: Put, rearrange: Rearrange) -> Node:
    rolled, advice = find_dice(dice), None
    sound = rolled and rolled.count and rolled.sides > 1 and not any(range_faults(printed))
    if rolled and sound and (words := ranges.out_of_reach(rolled, printed)):
        fitted = ranges.spread(rolled, len(printed), printed[-1].endswith("+"))
        fit = Button(f"Spread over {rolled}", on_tap=partial(rearrange, fitted, ""))
        advice = Row(Grow(Text(words, "small", "fire", icon="info")), fit)
    usual = choices(USUAL_DICE, dice.upper(), lambda each: put(each, ""), "Dice")
    return Column(Flow(usual, Sized(text_box("Dice", dice, put, "3D6+1"), 100), gap=4), advice)


def range_controls(printed: Sequence[str], place: int, rearrange: Rearrange) -> Node:
    """Minus and plus move the row's end and its neighbour's start; the box takes anything."""
    name, open_ended = f"Range {place + 1}", printed[place].endswith("+")

    def typed(text: str, box: str) -> None:
        rearrange([text if n == place else each for n, each in enumerate(printed)], box)

    def button(icon: str, word: str, by: int) -> Node:
        return Button(
            icon=icon,
            name=f"{name}: end {word}",
            enabled=not open_ended,
            on_tap=lambda: rearrange(ranges.move_end(printed, place, by), ""),
        )

    box = Sized(text_box(name, printed[place], typed), 84)
    return Row(button("minus", "sooner", -1), box, button("plus", "later", 1), gap=4)


def faults(printed: Sequence[str]) -> dict[int, Node]:
    """A warning for each fault in the ranges, by the place of the row to show it above."""
    return {
        place: Text(f"{fault[:1].upper()}{fault[1:]}.", "strong", "danger", icon="warning")
        for place, fault in range_faults(printed)
    }
