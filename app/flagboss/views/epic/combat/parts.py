"""What the attack page and the fight page share: a unit's card with its tally, and a pad for its dead."""

from collections.abc import Callable, Iterator

from flagboss.rules.epic.battle.state import Machine, Piece
from flagboss.rules.epic.combat.fights import commonest
from flagboss.rules.epic.transports.aboard import exposed_like, seats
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

STAND, STAND_GAP = 36, 2
MOST_STAND_ROWS = 3
ROOM_FOR_STANDS = 420
"""In a lower pane the cards have no pictures, so that the pads stay in sight."""


def is_roomy(room: Viewport) -> bool:
    return room.height >= room.scaled(ROOM_FOR_STANDS)


def card(seat: EpicView, clash: Clash, piece: Piece, room: Viewport, *notes: Node | None) -> Node:
    """A unit at half the page's width, with what it has lost since the page opened."""
    tone, fallen, roomy = seat.tone_of(piece), len(clash.fallen(piece)), is_roomy(room)
    left = "Wiped out" if piece.destroyed else f"{len(piece.standing)} of {len(piece.units)} left"
    title = Column(
        Text(piece.name, "heading" if roomy else "strong", tone, lines=1),
        Text(piece.card.name if isinstance(piece, Machine) else left, "small", "quiet", lines=1),
        gap=0,
    )
    tally = Text(f"{fallen} lost" if fallen else "", "title" if roomy else "strong", "danger")
    pictured = roomy and not isinstance(piece, Machine)
    return Panel(
        Row(Grow(title), tally),
        pictured and _stands(piece, tone, (room.width - GAP) // 2 - 2 * PAD),
        notes,
        chips(piece.marks),
        edge=tone,
        pad=PAD if roomy else 6,
        gap=4,
    )


def _stands(piece: Piece, tone: str, width: int) -> Node | None:
    step, aboard = STAND + STAND_GAP, seats(piece)
    across = max(width // step, 1)
    rows = -(-len(piece.units) // across)
    if rows > MOST_STAND_ROWS:
        return None
    stands = (
        (
            Stand(unit, tone, n in piece.lost, faded=n in aboard),
            (n % across * step, n // across * step, STAND, STAND),
        )
        for n, unit in enumerate(piece.units)
    )
    return Board(across * step - STAND_GAP, rows * step - STAND_GAP, stands)


def counted_model(clash: Clash, piece: Piece) -> int:
    """A model of the kind that the dead are counted from: a standing one, while there is any."""
    chosen = clash.kinds[0 if piece.id == clash.who else 1]
    if chosen is not None and (alike := exposed_like(piece, chosen) or piece.standing_like(chosen)):
        return alike[0]
    return commonest(piece).model


def kind_buttons(clash: Clash, piece: Piece, verb: str) -> Iterator[Button]:
    """For a formation of several kinds of model, a button for each."""
    counted = piece.units[counted_model(clash, piece)]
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
