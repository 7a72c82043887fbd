"""The blocks that a report and a chronicle share."""

from collections.abc import Sequence
from math import ceil, hypot, log10

from flagboss.rules.campaign.story import Picture
from flagboss.sheets.drawing import Box, Ellipse, Image, Path, Point, Shape, Step, line
from flagboss.sheets.layout.blocks import (
    HAIRLINE,
    HEAVY,
    RULE,
    Block,
    Room,
    Share,
    Strip,
    beside,
    bold,
    drawn,
    flattened,
    grid,
    joined,
    rule,
    space,
    stack,
    text,
)

BODY = 9.5
DASHES = ((0, 0), (6, 4), (0.3, 3.2), (14, 4), (3, 3))
"""On and off, in points. Paper has no colour to tell lines apart by."""
AXIS = 24
MOST_DOTS = 14

Series = tuple[str, Sequence[int]]


def masthead(kind: str, title: str, under: str) -> Block:
    return stack(
        text(kind.upper(), 11, "stencil"), bold(title, 26, lines=2), text(under, 10.5), space(4), rule(2.4)
    )


def prose(words: str) -> Block:
    """Keeps the player's own line breaks."""
    return stack(*(text(each, BODY) if each.strip() else space(4) for each in words.splitlines()))


def bullet(words: str) -> Block:
    return beside((6, drawn([Ellipse(2, 5.8, 1.1, 1.1, "ink")], 0)), (Share(), text(words, BODY)), gap=3)


def photo(picture: Picture, tallest: float = 300) -> Block:
    def block(room: Room) -> list[Strip]:
        scale = min(room.width / picture.photo.width, tallest / picture.photo.height)
        wide, tall = picture.photo.width * scale, picture.photo.height * scale
        x = (room.width - wide) / 2
        shapes = (Image(x, 0, wide, tall, jpeg=picture.jpeg), Box(x, 0, wide, tall, weight=RULE))
        return [Strip(shapes, tall + 3, keep=True), *text(picture.photo.caption, 8.5, align="centre")(room)]

    return block


def axis_marks(values: Sequence[int]) -> range:
    """Round numbers that take in all the values, and zero."""
    low, high = min([0, *values]), max([1, *values])
    rough = max((high - low) / 5, 1)
    step: int = next(
        n * 10 ** int(log10(rough)) for n in (1, 2, 5, 10) if n * 10 ** int(log10(rough)) >= rough
    )
    return range(low // step * step, ceil(high / step) * step + 1, step)


def chart(series: Sequence[Series], across: str, tall: float = 130) -> Block:
    """Lines from step 0, over a key. `across` names the steps."""
    marks = axis_marks([value for _, values in series for value in values])
    steps = max(max(len(values) for _, values in series) - 1, 1)

    def plot(room: Room) -> list[Strip]:
        def at(step: int, value: int) -> Point:
            return AXIS + (room.width - AXIS - 10) * step / steps, 6 + tall * (marks[-1] - value) / (
                marks[-1] - marks[0]
            )

        shapes: list[Shape] = []
        for mark in marks:
            shapes.append(line(at(0, mark), at(steps, mark), weight=HAIRLINE if mark else RULE))
            label = text(str(mark), align="right", lines=1)(room.of(AXIS - 4))
            shapes += flattened(joined(label, 0, at(0, mark)[1] - 4))
        for step in axis_marks([steps]) if steps > MOST_DOTS else range(steps + 1):
            if step <= steps:
                x, y = at(step, marks[0])
                shapes += flattened(joined(text(str(step), align="centre")(room.of(20)), x - 10, y + 4))
        for number, (_, values) in enumerate(series):
            shapes += _trace([at(*pair) for pair in enumerate(values)], number)
        return [Strip(tuple(shapes), tall + 19, keep=True)]

    keys = [
        beside((30, drawn(_trace([(2, 5), (28, 5)], number), 10)), (Share(), text(name, 8.5)), gap=4)
        for number, (name, _) in enumerate(series)
    ]
    return stack(plot, text(across, align="centre"), space(2), grid(keys, max(len(keys), 2)))


def _trace(points: Sequence[Point], number: int) -> list[Shape]:
    on, off = DASHES[number % len(DASHES)]
    stroke = _dashed(points, on, off) if off else line(*points, weight=HEAVY * 1.3)
    dots = points if len(points) <= MOST_DOTS + 1 else points[-1:]
    return [stroke, *(Ellipse(x, y, 2.2, 2.2, "paper" if number % 2 else "ink") for x, y in dots)]


def _dashed(points: Sequence[Point], on: float, off: float) -> Path:
    steps: list[Step] = [("move", (points[0],))]
    inked, left = True, on
    x, y = points[0]
    for goal in points[1:]:
        while (distance := hypot(goal[0] - x, goal[1] - y)) > left:
            x, y = x + (goal[0] - x) * left / distance, y + (goal[1] - y) * left / distance
            steps.append(("line" if inked else "move", ((x, y),)))
            inked, left = not inked, off if inked else on
        (x, y), left = goal, left - distance
        steps.append(("line" if inked else "move", (goal,)))
    return Path(tuple(steps), weight=HEAVY * 1.3)
