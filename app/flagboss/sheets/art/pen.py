"""What the figures are drawn with: outlines in SVG's notation, and the details they all share."""

import math
import re
from collections.abc import Iterable, Iterator

from flagboss.sheets.drawing import NONE, Box, Ellipse, Path, Point, Shape, Step, placed

Drawing = tuple[Shape, ...]


def steps(outline: str) -> tuple[Step, ...]:
    """Reads SVG's absolute M, L, C and Z. Further points after an M or an L are joined by lines."""
    found: list[Step] = []
    for letter, numbers in re.findall(r"([MLCZ])([^MLCZ]*)", outline):
        values = [float(each) for each in numbers.split()]
        points = list(zip(values[::2], values[1::2], strict=True))
        if letter == "Z":
            found.append(("close", ()))
        elif letter == "C":
            found += [("curve", tuple(points[at : at + 3])) for at in range(0, len(points), 3)]
        else:
            found.append(("move" if letter == "M" else "line", (points[0],)))
            found += [("line", (point,)) for point in points[1:]]
    return tuple(found)


def between(start: Point, end: Point, count: int) -> Iterator[Point]:
    """`count` points evenly spaced, both ends included."""
    for index in range(count):
        part = index / max(count - 1, 1)
        yield start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def outermost(shapes: Drawing) -> tuple[float, float, float, float]:
    """A left, top, right and bottom that no ink passes."""
    corners: list[Point] = []
    for shape in shapes:
        if isinstance(shape, Path):
            corners += [point for _, points in shape.steps for point in points]
        elif isinstance(shape, Ellipse):
            corners += [(shape.x - shape.rx, shape.y - shape.ry), (shape.x + shape.rx, shape.y + shape.ry)]
        elif isinstance(shape, Box):
            corners += [(shape.x, shape.y), (shape.x + shape.width, shape.y + shape.height)]
    xs, ys = zip(*corners, strict=True)
    edge = max(getattr(shape, "weight", 0) for shape in shapes) / 2
    return min(xs) - edge, min(ys) - edge, max(xs) + edge, max(ys) + edge


class Pen:
    """Collects shapes from back to front, all with one weight of outline."""

    def __init__(self, weight: float) -> None:
        self.weight = weight
        self._shapes: list[Shape] = []

    @property
    def drawing(self) -> Drawing:
        return tuple(self._shapes)

    def add(
        self, shapes: Iterable[Shape], x: float = 0, y: float = 0, scale: float = 1, flip: bool = False
    ) -> None:
        self._shapes += placed(shapes, x, y, scale, flip) if x or y or flip or scale != 1 else shapes

    def pair(self, shapes: Drawing, x: float = 0, y: float = 0, scale: float = 1) -> None:
        """Adds shapes at `x`, and mirrored at `-x`."""
        self.add(shapes, x, y, scale)
        self.add(shapes, -x, y, scale, flip=True)

    def shape(self, outline: str, fill: str = "body") -> None:
        self._shapes.append(Path(steps(outline), fill, "ink", self.weight))

    def line(self, outline: str, weight: float = 0.6) -> None:
        self._shapes.append(Path(steps(outline), NONE, "ink", self.weight * weight))

    def box(
        self, x: float, y: float, width: float, height: float, fill: str = "plate", radius: float = 0
    ) -> None:
        self._shapes.append(Box(x, y, width, height, radius, fill, "ink", self.weight))

    def disc(self, x: float, y: float, radius: float, fill: str = "plate") -> None:
        self._shapes.append(Ellipse(x, y, radius, radius, fill, "ink", self.weight))

    def pipe(self, outline: str, bore: float, fill: str = "dark") -> None:
        self._shapes.append(Path(steps(outline), NONE, "ink", bore + 2 * self.weight))
        self._shapes.append(Path(steps(outline), NONE, fill, bore))

    def rivet(self, x: float, y: float) -> None:
        self._shapes.append(Ellipse(x, y, self.weight * 0.8, self.weight * 0.8, "ink", NONE))

    def rivets(self, start: Point, end: Point, count: int) -> None:
        for x, y in between(start, end, count):
            self.rivet(x, y)

    def ring(self, x: float, y: float, radius: float, count: int) -> list[Point]:
        turns = (math.tau * index / count for index in range(count))
        return [(x + radius * math.sin(turn), y - radius * math.cos(turn)) for turn in turns]

    def teeth(self, start: Point, end: Point, count: int, length: float, fill: str = "accent") -> None:
        """A row of points that stand to the left of the way from `start` to `end`."""
        reach = length / math.dist(start, end)
        out_x, out_y = (end[1] - start[1]) * reach, (start[0] - end[0]) * reach
        corners = between(start, end, 2 * count + 1)
        points = [(x + out_x * (at % 2), y + out_y * (at % 2)) for at, (x, y) in enumerate(corners)]
        self._polygon(points, fill)

    def cog(self, x: float, y: float, radius: float, count: int, fill: str = "plate") -> None:
        tips, roots = self.ring(x, y, radius, 2 * count), self.ring(x, y, radius * 0.74, 2 * count)
        self._polygon([(roots if at % 2 else tips)[at] for at in range(2 * count)], fill)

    def checks(self, x: float, y: float, side: float, count: int) -> None:
        """Two rows of a chequered band."""
        for column in range(count):
            for row in range(2):
                fill = "accent" if (row + column) % 2 else "dark"
                square = Box(x + column * side, y + row * side, side, side, 0, fill, "ink", self.weight / 2)
                self._shapes.append(square)

    def _polygon(self, points: list[Point], fill: str) -> None:
        self.shape("M" + " ".join(f"{x:.2f} {y:.2f}" for x, y in points) + "Z", fill)
