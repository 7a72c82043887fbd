"""Plain shapes that any painter can draw. Y runs down, and a colour is a role, never an RGB value."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

ROLES = {
    "ink": "outlines, rivets and text",
    "body": "the main fill",
    "plate": "a second fill, for armour laid over the body",
    "dark": "holes, tracks and barrels",
    "accent": "teeth, eyes and flags",
    "paper": "whatever the drawing lies on",
}
NONE = ""
"""The role of a fill or an outline that is not drawn."""
PAPER_GREYS = dict.fromkeys(ROLES, 1.0) | {"ink": 0.0}
"""Paper has only black (0) and white (1), which a photocopier cannot turn to mud."""

Face = Literal["regular", "bold", "stencil"]
FONT_FILES: dict[Face, str] = {
    "regular": "RobotoCondensed-Regular.ttf",
    "bold": "RobotoCondensed-Bold.ttf",
    "stencil": "BlackOpsOne-Regular.ttf",
}

Point = tuple[float, float]
Step = tuple[Literal["move", "line", "curve", "close"], tuple[Point, ...]]
"""A curve is cubic: two control points, then its end."""


# Shapes are shared, so never change one. Frozen, they would take four times as long to make.
@dataclass(slots=True, unsafe_hash=True)
class Path:
    steps: tuple[Step, ...]
    fill: str = NONE
    stroke: str = "ink"
    weight: float = 1


@dataclass(slots=True, unsafe_hash=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    radius: float = 0
    fill: str = NONE
    stroke: str = "ink"
    weight: float = 1


@dataclass(slots=True, unsafe_hash=True)
class Image(Box):
    """A photo, stretched to fill its box."""

    jpeg: bytes = b""


@dataclass(slots=True, unsafe_hash=True)
class Ellipse:
    """About its centre."""

    x: float
    y: float
    rx: float
    ry: float
    fill: str = NONE
    stroke: str = "ink"
    weight: float = 1


@dataclass(slots=True, unsafe_hash=True)
class Text:
    """One line of plain text from `x` on the baseline `y`, which painters fit to exactly `width`."""

    x: float
    y: float
    text: str
    size: float
    width: float
    face: Face = "regular"
    fill: str = "ink"


Shape = Path | Box | Ellipse | Text


def line(*points: Point, weight: float = 1, stroke: str = "ink") -> Path:
    first, *rest = points
    onward: list[Step] = [("line", (point,)) for point in rest]
    return Path((("move", (first,)), *onward), NONE, stroke, weight)


def place(shape: Shape, x: float = 0, y: float = 0, scale: float = 1, flip: bool = False) -> Shape:
    """Scaled about the origin, mirrored left to right if `flip`, then moved by (x, y)."""
    across = -scale if flip else scale
    if isinstance(shape, Path):
        steps = [
            (verb, tuple([(x + px * across, y + py * scale) for px, py in points]))
            for verb, points in shape.steps
        ]
        return Path(tuple(steps), shape.fill, shape.stroke, shape.weight * scale)
    at, down = x + shape.x * across, y + shape.y * scale
    if isinstance(shape, Ellipse):
        rx, ry = shape.rx * scale, shape.ry * scale
        return Ellipse(at, down, rx, ry, shape.fill, shape.stroke, shape.weight * scale)
    width = shape.width * scale
    left = at - width if flip else at
    if isinstance(shape, Text):
        return Text(left, down, shape.text, shape.size * scale, width, shape.face, shape.fill)
    height, radius = shape.height * scale, shape.radius * scale
    if isinstance(shape, Image):
        return Image(left, down, width, height, jpeg=shape.jpeg)
    return Box(left, down, width, height, radius, shape.fill, shape.stroke, shape.weight * scale)


def placed(
    shapes: Iterable[Shape], x: float = 0, y: float = 0, scale: float = 1, flip: bool = False
) -> tuple[Shape, ...]:
    return tuple([place(shape, x, y, scale, flip) for shape in shapes])


def stretched(shapes: Iterable[Shape], x: float, y: float, across: float, down: float) -> tuple[Shape, ...]:
    """As `placed`, with a scale for each way. Outlines, corners and letters take the smaller."""
    least = min(across, down)

    def stretch(shape: Shape) -> Shape:
        if isinstance(shape, Path):
            steps = tuple(
                (verb, tuple((x + px * across, y + py * down) for px, py in points))
                for verb, points in shape.steps
            )
            return replace(shape, steps=steps, weight=shape.weight * least)
        at, top = x + shape.x * across, y + shape.y * down
        if isinstance(shape, Text):
            return replace(shape, x=at, y=top, size=shape.size * least, width=shape.width * across)
        moved = replace(shape, x=at, y=top, weight=shape.weight * least)
        if isinstance(moved, Ellipse):
            return replace(moved, rx=moved.rx * across, ry=moved.ry * down)
        return replace(
            moved, width=moved.width * across, height=moved.height * down, radius=moved.radius * least
        )

    return tuple(map(stretch, shapes))


def reweighted(shapes: Iterable[Shape], factor: float) -> tuple[Shape, ...]:
    """The shapes with finer or heavier outlines. A pipe keeps its bore: only the ink around it changes."""
    drawing = list(shapes)
    for at, (shape, above) in enumerate(zip_longest(drawing, drawing[1:])):
        if not isinstance(shape, Text) and shape.stroke == "ink":
            bore = 0.0
            if isinstance(shape, Path) and isinstance(above, Path) and above.steps == shape.steps:
                bore = above.weight
            drawing[at] = replace(shape, weight=bore + (shape.weight - bore) * factor)
    return tuple(drawing)
