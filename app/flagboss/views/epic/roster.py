"""Both armies at a glance: a tile for each unit, the war machines first."""

from collections.abc import Container

from flagboss.memo import memoised, memoised_per_unit
from flagboss.rules.core.frozen import replace
from flagboss.rules.epic.battle import marks, score
from flagboss.rules.epic.battle.requests import PickUnit
from flagboss.rules.epic.battle.state import Battle, Machine, Piece
from flagboss.rules.epic.turn.orders import ORDERS, has_fired_all, known_order
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.sight import Sides
from flagboss.views.epic.roster_layout import Army, Listed, arranged, own_ends
from flagboss.views.epic.seat_view import EpicView, turning_to
from flagboss.views.nodes import Badge, Node, Tap, Tile


def roster(seat: EpicView) -> tuple[Node, Node]:
    battle, request = seat.battle, seat.request
    options = request.options if isinstance(request, PickUnit) else None
    taps = {who: seat.show(who) for who in battle.pieces} if seat.targeting else {}
    return _roster(seat.sight.sides, Frame(seat.viewport), seat.showing, options, taps, battle)


def plain_tiles(seat: EpicView) -> dict[str, Tile]:
    """Each unit's tile, with no tap."""
    return _plain_tiles(seat.sight.sides, seat.battle)


@memoised
def _roster(
    sides: Sides,
    frame: Frame,
    showing: str,
    options: Container[str] | None,
    taps: dict[str, Tap],
    battle: Battle,
) -> tuple[Node, Node]:
    """A unit that is not among a question's `options` is dimmed. One that has none of `taps` is turned to."""
    machines: list[Listed] = []
    formations: list[Listed] = []
    for (who, tile), piece in zip(_plain_tiles(sides, battle).items(), battle.pieces.values(), strict=True):
        on, dim = who == showing, options is not None and who not in options
        listed = _listed(who, piece.side, tile, on, dim, taps.get(who) or turning_to(who, on))
        (machines if isinstance(piece, Machine) else formations).append(listed)
    armies = tuple(
        Army(battle.side_name(side), battle.colours[side], battle.app_dice[side]) for side in (0, 1)
    )
    return arranged(frame, armies, machines, formations)


@memoised
def _listed(who: str, side: int, tile: Tile, on: bool, dim: bool, tap: Tap) -> Listed:
    return side, tap, replace(tile, on=on, dim=dim or tile.dim, on_tap=tap)


@memoised
def _plain_tiles(sides: Sides, battle: Battle) -> dict[str, Tile]:
    broken, ends = _broken(battle), own_ends(tuple(each.name for each in battle.pieces.values()))
    return {
        who: _plain_tile(battle, each, ends[each.name], who in broken) for who, each in battle.pieces.items()
    }


@memoised_per_unit
def _plain_tile(battle: Battle, piece: Piece, end: str, card_broken: bool) -> Tile:
    share = len(piece.standing) / len(piece.units)
    if isinstance(piece, Machine) and piece.most_shields:
        share = piece.shields / piece.most_shields
    order = known_order(battle, piece) if piece.mark(marks.ORDER) or piece.mark(marks.FALLING_BACK) else ""
    broken = card_broken and not isinstance(piece, Machine)
    badges, tone = _badges(piece, broken, order, has_fired_all(battle, piece)), battle.colour_of(piece)
    return Tile(piece.name, badges, tone, share, struck=piece.destroyed, dim=piece.in_reserve, own_end=end)


def _broken(battle: Battle) -> set[str]:
    cards = (card for side in (0, 1) for card in score.broken_by(battle, side) if card.tests_morale)
    return {who for card in cards for who, _ in card.members}


def _badges(piece: Piece, broken: bool, order: str, fired: bool) -> tuple[Badge, ...]:
    if piece.destroyed:
        return (("skull", "Destroyed", "danger", "destroyed"),)
    if piece.in_reserve:
        return (("", "In reserve", "quiet", "in reserve"),)
    left = f"{len(piece.standing)}/{len(piece.units)}"
    badges = _machine_badges(piece) if isinstance(piece, Machine) else [("", left, "quiet", f"{left} left")]
    if broken:
        badges.append(("", "Broken", "danger", "broken"))
    if piece.mark(marks.ORDER) or piece.mark(marks.FALLING_BACK):
        said = ORDERS[order].name if order in ORDERS else "order face down"
        badges.append((order if order in ORDERS else "face-down", "", "accent", said))
    if piece.mark(marks.MOVED):
        badges.append(("boot", "", "quiet", "moved"))
    if fired:
        badges.append(("tick", "", "quiet", "fired"))
    if notes := [mark.text for mark in piece.marks if mark.text]:
        badges.append(("info", "", "quiet", ", ".join(notes)))
    return tuple(badges)


def _machine_badges(machine: Machine) -> list[Badge]:
    badges: list[Badge] = []
    if machine.card.shields:
        up = "?" if machine.fitted_shields is None else f"{machine.shields}/{machine.most_shields}"
        if machine.card.shields.kind == "kustom":
            up = "Up" if machine.shields else "Down"
        badges.append(("shield", up, "shield" if machine.shields else "quiet", f"shields {up}"))
    if most := machine.card.wounds:
        left = max(most - machine.wounds, 0)
        badges.append(("heart", f"{left}/{most}", "danger" if left else "quiet", f"{left} wounds left"))
    if machine.fires:
        badges.append(("fire", str(machine.fires), "fire", f"{machine.fires} burning"))
    if wrecked := len(machine.wrecked) + len(machine.lost):
        badges.append(("wrench", str(wrecked), "danger", f"{wrecked} wrecked"))
    return badges
