"""The deployment map, to scale. Screen and paper draw the same shapes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import hypot

from flagboss.content.scenarios.model import Deployment, Scenario
from flagboss.sheets.drawing import NONE, Box, Path, Point, Shape, Step, Text, line

ZONE_FILLS = ("body", "plate")
HATCH = 0.9
"""Between the lines that shade an area, in sizes of type."""


@dataclass(frozen=True)
class Lettering:
    size: float
    width: Callable[[str], float]
    """Of words in bold type of that size."""


def map_height(table: Deployment, width: float) -> float:
    return width * table.depth / table.width


def map_key(scenario: Scenario) -> str:
    table = scenario.deployment
    size = f"{table.width}{table.mark('width')} by {table.depth}{table.mark('depth')} {table.unit}"
    box = " Objectives go inside the dotted box." if scenario.objectives else ""
    return f"A table of {size}, with the centre line dashed.{box}"


def deployment_map(scenario: Scenario, width: float, type_: Lettering) -> tuple[Shape, ...]:
    table, size = scenario.deployment, type_.size
    height, scale = map_height(table, width), width / table.width
    corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
    centre, gap, thin = (width / 2, height / 2), table.gap * scale, size / 14
    nx, ny = _across(table)
    shapes: list[Shape] = [Box(0, 0, width, height, fill="paper", stroke=NONE)]
    labels: list[Shape] = []
    for fill, way in zip(ZONE_FILLS, (-1, 1), strict=True):
        normal = (nx * way, ny * way)
        zone = _beyond(corners, centre, normal, gap)
        shapes += [_polygon(zone, fill, NONE), *_hatching(zone, way, size), _polygon(zone, NONE, "ink", thin)]
        labels += _label(
            "Area B" if way > 0 else "Area A", _label_spot(table, zone, way, height), type_, labels
        )
        if table.gap:
            words = _length(table, table.gap) + table.mark("gap")
            labels += _dimension(
                centre, (centre[0] + normal[0] * gap, centre[1] + normal[1] * gap), words, type_, labels
            )
    shapes += _dashes(*_centre_line(table, width, height), size, size * 0.6, thin * 1.6)
    if objectives := scenario.objectives:
        inset = objectives.from_edge * scale
        box = [(x + (inset if x == 0 else -inset), y + (inset if y == 0 else -inset)) for x, y in corners]
        for start, end in _edges(box):
            shapes += _dashes(start, end, 0.01, size * 0.45, thin * 2.6)
        if inset:
            y = height / 2 - min(size * 1.2, height / 2 - inset)
            words = _length(table, objectives.from_edge) + objectives.mark("from_edge")
            labels += _dimension((0, y), (inset, y), words, type_, labels)
    return (*shapes, Box(0, 0, width, height, weight=thin * 2), *labels)


def _length(table: Deployment, length: int) -> str:
    return f"{length}{'cm' if table.unit == 'cm' else '″'}"


def _across(table: Deployment) -> Point:
    """A unit step away from the centre line, towards area B."""
    diagonal = hypot(table.width, table.depth)
    corner = (table.depth / diagonal, table.width / diagonal)
    return {"long-edges": (0.0, 1.0), "short-edges": (1.0, 0.0), "corners": corner}[table.layout]


def _centre_line(table: Deployment, width: float, height: float) -> tuple[Point, Point]:
    return {
        "long-edges": ((0, height / 2), (width, height / 2)),
        "short-edges": ((width / 2, 0), (width / 2, height)),
        "corners": ((0, height), (width, 0)),
    }[table.layout]


def _label_spot(table: Deployment, zone: Sequence[Point], way: int, height: float) -> Point:
    """Near a long edge, clear of the arrows and of the objectives' box."""
    x, y = (sum(each) / len(zone) for each in zip(*zone, strict=True))
    if table.layout == "short-edges":
        return x, height * 0.875
    return x, min(y, height * 0.125) if way < 0 else max(y, height * 0.875)


def _edges(polygon: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(polygon, (*polygon[1:], polygon[0]), strict=True)


def _between(start: Point, end: Point, part: float) -> Point:
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def _beyond(polygon: Sequence[Point], origin: Point, normal: Point, gap: float) -> list[Point]:
    """The part of it that lies at least `gap` from `origin` along `normal`."""
    kept = []
    for start, end in _edges(polygon):
        here, there = (
            (x - origin[0]) * normal[0] + (y - origin[1]) * normal[1] - gap for x, y in (start, end)
        )
        if here >= 0:
            kept.append(start)
        if here * there < 0:
            kept.append(_between(start, end, here / (here - there)))
    return kept


def _polygon(points: Sequence[Point], fill: str, stroke: str, weight: float = 1) -> Path:
    onward: list[Step] = [("line", (point,)) for point in points[1:]]
    return Path((("move", (points[0],)), *onward, ("close", ())), fill, stroke, weight)


def _hatching(zone: Sequence[Point], slope: int, size: float) -> Iterator[Path]:
    """Lines, where a grey would turn to mud. The two areas lean opposite ways."""
    levels, step = [x + slope * y for x, y in zone], size * HATCH * 2**0.5
    for n in range(int((max(levels) - min(levels)) / step)):
        level, ends = min(levels) + (n + 0.5) * step, []
        for start, end in _edges(zone):
            here, there = (x + slope * y - level for x, y in (start, end))
            if here * there < 0:
                ends.append(_between(start, end, here / (here - there)))
        if len(ends) == 2:
            yield line(*ends, weight=size / 40)


def _dashes(start: Point, end: Point, dash: float, space: float, weight: float) -> Iterator[Path]:
    length = hypot(end[0] - start[0], end[1] - start[1])
    for n in range(int(length / (dash + space)) + 1):
        first = n * (dash + space) / length
        yield line(
            _between(start, end, first), _between(start, end, min(first + dash / length, 1)), weight=weight
        )


def _label(words: str, middle: Point, type_: Lettering, others: Sequence[Shape]) -> list[Shape]:
    """A label, stepped up or down until it is clear of those among `others`."""
    wide, size, (x, y) = type_.width(words), type_.size, middle
    across = [
        each.y - size * 0.35
        for each in others
        if isinstance(each, Text) and abs(each.x + each.width / 2 - x) < (each.width + wide) / 2 + size * 0.4
    ]
    tries = (y + step * size * 0.7 for step in (0, 1, -1, 2, -2, 3, -3, 4, -4))
    y = next((at for at in tries if at > size and all(abs(at - each) > size * 1.3 for each in across)), y)
    plate = Box(
        x - wide / 2 - size * 0.4, y - size * 0.7, wide + size * 0.8, size * 1.4, size / 4, "paper", NONE
    )
    return [plate, Text(x - wide / 2, y + size * 0.35, words, size, wide, "bold")]


def _dimension(
    start: Point, end: Point, words: str, type_: Lettering, others: Sequence[Shape]
) -> list[Shape]:
    """An arrow with two heads, and its length beside it."""
    length, size = hypot(end[0] - start[0], end[1] - start[1]), type_.size
    dx, dy, head = (end[0] - start[0]) / length, (end[1] - start[1]) / length, min(size * 0.6, length / 3)
    shapes: list[Shape] = [line(start, end, weight=size / 14)]
    for (x, y), back in ((start, head), (end, -head)):
        barbs = [
            (x + dx * back + way * dy * head / 2.5, y + dy * back - way * dx * head / 2.5) for way in (-1, 1)
        ]
        shapes.append(_polygon([(x, y), *barbs], "ink", NONE))
    (x, y), half = _between(start, end, 0.5), type_.width(words) / 2 + size * 0.6
    # To the right of an upright arrow, and above a level one.
    aside_x, aside_y = (dy, -dx) if dy > 0 or (dy == 0 and dx > 0) else (-dy, dx)
    clear = abs(dy) * (half + size * 0.3) + abs(dx) * size
    return shapes + _label(words, (max(x + aside_x * clear, half), y + aside_y * clear), type_, others)
