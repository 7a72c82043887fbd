"""What the attack page and the fight page share: a unit's card with its tally, and a pad for its dead."""

from collections.abc import Callable, Iterator
from math import ceil

from flagboss.rules.epic.battle.state import Machine, Piece
from flagboss.rules.epic.transports.aboard import seats
from flagboss.sheets.art.portraits import portrait_of
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.taps import look
from flagboss.views.epic.combat.state import Clash
from flagboss.views.epic.counters import chips
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.nodes import (
    GAP,
    PAD,
    TOUCH,
    Board,
    Button,
    Column,
    Drawing,
    Flow,
    Grow,
    Node,
    Panel,
    Row,
    Stand,
    Tap,
    Text,
)
from flagboss.views.viewport import Viewport

STAND_SIZES, STAND_GAP = (38, 33), 2
MOST_STAND_ROWS = 2
PORTRAIT = 96
ROOM_FOR_STANDS = 420
"""In a lower pane, or on a phone, the cards have no pictures, so that the pads stay in sight."""


def is_roomy(seat: EpicView, room: Viewport) -> bool:
    return room.height >= room.scaled(ROOM_FOR_STANDS) and not Frame(seat.viewport).handheld


def card(seat: EpicView, clash: Clash, piece: Piece, room: Viewport, *notes: Node | None) -> Node:
    """A unit at half the page's width, with what it has lost since the page opened."""
    tone, fallen, roomy = seat.tone_of(piece), len(clash.fallen(piece)), is_roomy(seat, room)
    left = "Wiped out" if piece.destroyed else f"{len(piece.standing)} of {len(piece.units)} left"
    title = Column(
        Text(piece.name, "heading" if roomy else "strong", tone, lines=1),
        Text(piece.card.name if isinstance(piece, Machine) else left, "small", "quiet", lines=1),
        gap=0,
    )
    tally = Text(f"{fallen} lost" if fallen else "", "title" if roomy else "strong", "danger")
    return Panel(
        Row(Grow(title), tally),
        roomy and _picture(clash, piece, tone, (room.width - GAP) // 2 - 2 * PAD),
        notes,
        chips(piece.marks),
        edge=tone,
        pad=PAD if roomy else 6,
        gap=4,
    )


def _picture(clash: Clash, piece: Piece, tone: str, width: int) -> Node:
    """A machine's portrait, or the stands that began the clash, with its dead crossed out."""
    if isinstance(piece, Machine):
        cars = [piece.units[place].id for place in piece.standing if place]
        return Drawing(*portrait_of(piece.card, piece.spec.fit.weapons, cars), PORTRAIT, tone)
    places, aboard = (
        [n for n in range(len(piece.units)) if (piece.id, n) not in clash.lost_before],
        seats(piece),
    )
    fitting = (size for size in STAND_SIZES if width // (size + STAND_GAP) * MOST_STAND_ROWS >= len(places))
    size = next(fitting, STAND_SIZES[-1])
    step = size + STAND_GAP
    across = max(width // step, 1)
    stands = (
        (
            Stand(piece.units[place], tone, place in piece.lost, faded=place in aboard),
            (n % across * step, n // across * step, size, size),
        )
        for n, place in enumerate(places)
    )
    return Board(width, ceil(len(places) / across) * step, stands)


def kind_buttons(clash: Clash, piece: Piece, model: int, verb: str) -> Iterator[Button]:
    """For a formation of several kinds of model, a button for each."""
    counted = piece.units[model]
    for places in piece.kinds.values() if len(piece.kinds) > 1 else ():
        unit, standing = piece.units[places[0]], piece.standing_like(places[0])
        yield Button(
            unit.name.partition(" (")[0],
            on=unit.id == counted.id,
            struck=not standing,
            enabled=bool(standing),
            lines=1,
            name=f"{verb} {unit.name}: {piece.name}",
            on_tap=look(clash=clash.with_kind(piece.id, (standing or places)[0])),
        )


def numbers(span: range, tap: Callable[[int], Tap | None], name: str, on: int | None = None) -> Node:
    """A key for each number. One with no tap keeps its place, so that nothing moves under a finger."""
    taps = {number: tap(number) for number in span}
    keys = (
        Board(TOUCH, TOUCH, [(_key(number, each, name, number == on), (0, 0, TOUCH, TOUCH))])
        for number, each in taps.items()
    )
    return Flow(keys, gap=4)


def _key(number: int, tap: Tap | None, name: str, on: bool) -> Node:
    return Button(
        str(number),
        solid=on,
        tone="danger" if on else "",
        enabled=on or bool(tap),
        lines=1,
        name=f"{name} {number}",
        on_tap=tap or look(),
    )


def at_the_start(clash: Clash, piece: Piece, model: int) -> int:
    """How many models of that kind stood when the page opened."""
    return sum((piece.id, place) not in clash.lost_before for place in piece.kinds[piece.units[model].id])
