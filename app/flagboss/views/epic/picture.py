"""One large view of a Gargant or Titan: its hit template over its drawing, with its damage and fires."""

from collections import Counter
from itertools import cycle, islice, product
from typing import NamedTuple

from flagboss.content.model.datacards import MISS, Datacard, View
from flagboss.memo import memoised
from flagboss.rules.epic.battle.state import Machine
from flagboss.rules.epic.shooting.attack import Target
from flagboss.sheets.art import as_fitted
from flagboss.sheets.art.silhouettes import HEADROOM, OVERHANG
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.taps import Point, look
from flagboss.views.epic.seat_view import EpicView, without_tracks
from flagboss.views.nodes import (
    TOUCH,
    Board,
    Box,
    Button,
    Column,
    Drawing,
    Grid,
    Grow,
    HitSquare,
    Node,
    Row,
    Sized,
    Stage,
    Text,
)
from flagboss.views.viewport import Viewport

Place = tuple[int, int]
"""A square's row and column."""
LARGEST = 150
MOST_RINGS, MOST_IN_A_SQUARE = 3, 2
TAB_GAP, TAB_WIDTH = 2, 68
NEIGHBOURS = {"t": (-1, 0), "r": (0, 1), "b": (1, 0), "l": (0, -1)}


class _Sizes(NamedTuple):
    square: int
    width: int
    height: int
    """The width and height are the same for every view, so that turning the machine moves nothing else."""


class _Marking(NamedTuple):
    """What the seat and the tracks add to a template."""

    tone: str
    aimed: Target | None
    location: tuple[str, str] | None
    shades: dict[Place, tuple[str, float]]
    rings: int
    fires: int


def templates_of(card: Datacard) -> list[View]:
    return [view for view in card.views if not view.dice]


def _columns(views: list[View]) -> int:
    return max(len(view.grid[0]) for view in views)


def least_width(card: Datacard, room: Viewport) -> int:
    """Of the picture with its tabs beside it, when each square is just a fingertip."""
    return _columns(templates_of(card)) * TOUCH + room.scaled(TAB_WIDTH)


class Picture(NamedTuple):
    node: Node
    width: int
    height: int


def picture(seat: EpicView, machine: Machine, room: Viewport, tabs_beside: bool) -> Picture:
    """The view on show, as large as the room allows, with a tab for each view."""
    views = templates_of(machine.card)
    view = next((each for each in views if seat.facing == (machine.id, each.id)), views[0])
    tab_width = room.scaled(TAB_WIDTH) if tabs_beside else 0
    # The widest creatures would otherwise run off a phone.
    least = min(TOUCH, room.width // _columns(views)) if Frame(seat.viewport).handheld else TOUCH
    height = room.height - (0 if tabs_beside else TOUCH + TAB_GAP)
    sizes = _sizes(views, room.width - tab_width, height, least)
    shades = {place: seat.odds.shade(view, *place) for place in _places(view)} if seat.odds else {}
    aimed = seat.aimed if seat.aimed and seat.aimed.view == view.id else None
    marking = _marking(seat, machine)._replace(aimed=aimed, location=seat.location, shades=shades)
    board: Node = _board((machine.id, view.id), without_tracks(machine), view, sizes, marking)
    if view.save is not None:
        # Its squares then hold critical rolls.
        board = Column(board, Text(view.caption, "label", "quiet", align="centre"), gap=0)
    tabs = [_tab(machine, each, each is view) for each in views]
    if tabs_beside:
        node = Row(Sized(Column(tabs, gap=TAB_GAP), TAB_WIDTH), Grow(board), gap=0)
        return Picture(node, sizes.width + tab_width, sizes.height)
    width = max(sizes.width, min(len(tabs) * room.scaled(TAB_WIDTH), room.width))
    under = Grid(tabs, least=TOUCH, most=len(tabs), gap=TAB_GAP)
    return Picture(Column(board, under, gap=TAB_GAP), width, sizes.height + TAB_GAP + TOUCH)


def front_view(seat: EpicView, machine: Machine, width: int, height: int) -> Node:
    """The first view with its damage, however small."""
    view = templates_of(machine.card)[0]
    sizes = _sizes([view], width, height, least=1)
    board = _board((machine.id, "small"), without_tracks(machine), view, sizes, _marking(seat, machine))
    box = ((width - sizes.width) // 2, height - sizes.height, sizes.width, sizes.height)
    return Board(width, height, [(board, box)])


def _marking(seat: EpicView, machine: Machine) -> _Marking:
    if machine.destroyed:
        return _Marking("quiet", None, None, {}, 0, machine.fires)
    return _Marking(seat.tone_of(machine), None, None, {}, min(machine.shields, MOST_RINGS), machine.fires)


def _tab(machine: Machine, view: View, on: bool) -> Button:
    turn = look(facing=(machine.id, view.id))
    return Button(view.name.removesuffix(" side"), on=on, lines=1, name=f"View: {view.name}", on_tap=turn)


def templates_key(card: Datacard) -> Node:
    """Gives the source marks of the squares once, so that no save bears one."""
    marks = {card.mark("locations"), *map(card.view_mark, templates_of(card))} - {""}
    return Text(f"Hit squares and saves ({''.join(sorted(marks))})" if marks else "", "tiny", "quiet")


def _sizes(views: list[View], width: int, height: int, least: int) -> _Sizes:
    """Where room is short, the banner and the elbows are cropped before the squares go below a fingertip."""
    columns, rows = _columns(views), max(len(view.grid) for view in views)
    across, down = columns + 2 * OVERHANG, rows + HEADROOM
    square = max(min(int(width / across), int(height / down), LARGEST), least)
    return _Sizes(
        square,
        max(min(int(across * square), width), columns * square),
        max(min(int(down * square), height), rows * square),
    )


def _places(view: View) -> list[Place]:
    every = product(range(len(view.grid)), range(len(view.grid[0])))
    return [place for place in every if view.at(*place) != MISS]


@memoised
def _board(key: tuple[str, str], machine: Machine, view: View, sizes: _Sizes, marking: _Marking) -> Board:
    size, width, height = sizes
    left, top = (width - len(view.grid[0]) * size) // 2, height - len(view.grid) * size
    bounds = (-left / size, -top / size, width / size, height / size)
    drawing = Drawing(as_fitted(machine.card, view, machine.spec.fit.weapons), bounds, tone=marking.tone)
    whole = (0, 0, width, height)
    parts: list[tuple[Node, Box]] = [(Stage(marking.tone, marking.rings), whole), (drawing, whole)]
    for (row, column), square in _squares(machine, view, marking).items():
        parts.append((square, (left + column * size, top + row * size, size, size)))
    return Board(width, height, parts)


def _squares(machine: Machine, view: View, marking: _Marking) -> dict[Place, HitSquare]:
    printed = {place: view.at(*place) for place in _places(view)}
    armours = {place: machine.armour_at(view.id, *place) for place in printed}
    solid = [place for place, armour in armours.items() if armour]
    flames, holes = _flames(view, solid, marking.fires), Counter[Place]()
    for location_id, bonus in machine.bonuses:
        holes += _spread([place for place in reversed(solid) if printed[place] == location_id], bonus)
    named, scored, squares = _first_of_each_patch(printed), set(), {}
    for (row, column), armour in armours.items():
        location = machine.card.location(printed[row, column])
        struck, target = armour.location if armour else location, Target(machine.id, 0, view.id, row, column)
        joined = (
            side
            for side, (down, across) in NEIGHBOURS.items()
            if printed.get((row + down, column + across)) == location.id
        )
        squares[row, column] = HitSquare(
            struck.short,
            f"{armour.printed}+" if armour else "",
            machine.bonus(struck.id),
            location.id in machine.wrecked,
            marking.aimed == target or marking.location == (machine.id, location.id),
            *marking.shades.get((row, column), ("", 0)),
            named=(row, column) in named,
            scored=struck.id not in scored,
            joined="".join(joined),
            flames=flames[row, column],
            holes=holes[row, column],
            name=f"{view.name}, {location.name}, row {row + 1} column {column + 1}",
            on_tap=Point(target),
        )
        scored.add(struck.id)
    return squares


def _first_of_each_patch(printed: dict[Place, str]) -> set[Place]:
    """The first square, in reading order, of each group of adjoining squares of one location."""
    firsts, unseen = set(), dict(printed)
    while unseen:
        first = next(iter(unseen))
        firsts.add(first)
        location, patch = unseen.pop(first), [first]
        for row, column in patch:
            for down, across in NEIGHBOURS.values():
                if unseen.get(near := (row + down, column + across)) == location:
                    del unseen[near]
                    patch.append(near)
    return firsts


def _flames(view: View, solid: list[Place], fires: int) -> Counter[Place]:
    """Where to draw each fire. The rules give a fire no place, so they spread over the largest location."""
    sizes = Counter(view.at(*place) for place in solid)
    # Alternate squares first, so that flames stand apart.
    order = sorted(solid, key=lambda place: (-sizes[view.at(*place)], sum(place) % 2 == 0))
    return _spread(order, fires)


def _spread(places: list[Place], count: int) -> Counter[Place]:
    """Deals out flames or holes among the squares, in order."""
    return Counter(islice(cycle(places), max(min(count, MOST_IN_A_SQUARE * len(places)), 0)))
