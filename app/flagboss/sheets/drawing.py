"""Plain shapes that any painter can draw. Y runs down, and a colour is a role, never an RGB value."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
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


@dataclass(frozen=True, slots=True)
class Path:
    steps: tuple[Step, ...]
    fill: str = NONE
    stroke: str = "ink"
    weight: float = 1


@dataclass(frozen=True, slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    radius: float = 0
    fill: str = NONE
    stroke: str = "ink"
    weight: float = 1


@dataclass(frozen=True, slots=True)
class Ellipse:
    """About its centre."""

    x: float
    y: float
    rx: float
    ry: float
    fill: str = NONE
    stroke: str = "ink"
    weight: float = 1


@dataclass(frozen=True, slots=True)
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


def placed(
    shapes: Iterable[Shape], x: float = 0, y: float = 0, scale: float = 1, flip: bool = False
) -> tuple[Shape, ...]:
    """Scaled about the origin, mirrored left to right if `flip`, then moved by (x, y)."""
    across = -scale if flip else scale

    def place(shape: Shape) -> Shape:
        if isinstance(shape, Path):
            steps = tuple(
                (verb, tuple([(x + px * across, y + py * scale) for px, py in points]))
                for verb, points in shape.steps
            )
            return Path(steps, shape.fill, shape.stroke, shape.weight * scale)
        at, down = x + shape.x * across, y + shape.y * scale
        if isinstance(shape, Ellipse):
            rx, ry = shape.rx * scale, shape.ry * scale
            return Ellipse(at, down, rx, ry, shape.fill, shape.stroke, shape.weight * scale)
        width = shape.width * scale
        left = at - width if flip else at
        if isinstance(shape, Text):
            return replace(shape, x=left, y=down, size=shape.size * scale, width=width)
        height, radius = shape.height * scale, shape.radius * scale
        return Box(left, down, width, height, radius, shape.fill, shape.stroke, shape.weight * scale)

    return tuple(map(place, shapes))


def reweighted(shapes: Iterable[Shape], factor: float) -> tuple[Shape, ...]:
    """With finer or heavier outlines. A pipe keeps its bore: only the ink around it changes."""
    drawing = list(shapes)
    result: list[Shape] = []
    for shape, above in zip(drawing, [*drawing[1:], None], strict=False):
        if isinstance(shape, Text) or shape.stroke != "ink":
            result.append(shape)
            continue
        piped = isinstance(shape, Path) and isinstance(above, Path) and above.steps == shape.steps
        bore = above.weight if piped and isinstance(above, Path) else 0
        result.append(replace(shape, weight=bore + (shape.weight - bore) * factor))
    return tuple(result)
