"""Both armies at a glance: a tile for each unit, the war machines first."""

from dataclasses import replace
from typing import NamedTuple

from flagboss.memo import memoised
from flagboss.rules.epic.battle import marks, score
from flagboss.rules.epic.battle.requests import PickUnit
from flagboss.rules.epic.battle.state import Battle, Machine, Piece
from flagboss.rules.epic.turn.orders import ORDERS, has_fired_all, known_order
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.sight import Sides
from flagboss.views.epic.roster_layout import Army, Listed, arranged, own_ends
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.nodes import Badge, Node, Tap, Tile


class _Status(NamedTuple):
    """What a unit's tile shows of the battle."""

    piece: Piece
    own_end: str
    tone: str
    order: str
    broken: bool
    fired: bool


def roster(seat: EpicView) -> tuple[Node, Node]:
    battle, request = seat.battle, seat.request
    options = request.options if isinstance(request, PickUnit) else battle.pieces
    machines: list[Listed] = []
    formations: list[Listed] = []
    for who, status in _statuses(seat.sight.sides, battle).items():
        listed = _tile(who, status, seat.showing == who, who not in options, seat.show(who))
        (machines if isinstance(status.piece, Machine) else formations).append(listed)
    armies = tuple(Army(battle.side_name(side), seat.tone(side), battle.app_dice[side]) for side in (0, 1))
    return arranged(Frame(seat.viewport), armies, machines, formations)


def plain_tiles(seat: EpicView) -> dict[str, Tile]:
    """Each unit's tile, with no tap."""
    statuses = _statuses(seat.sight.sides, seat.battle)
    return {who: _plain_tile(status) for who, status in statuses.items()}


@memoised
def _statuses(sides: Sides, battle: Battle) -> dict[str, _Status]:
    broken, ends = _broken(battle), own_ends(tuple(each.name for each in battle.pieces.values()))
    statuses = {}
    for who, piece in battle.pieces.items():
        ordered = piece.mark(marks.ORDER) or piece.mark(marks.FALLING_BACK)
        statuses[who] = _Status(
            piece,
            ends[piece.name],
            battle.colour_of(piece),
            known_order(battle, piece) if ordered else "",
            who in broken and not isinstance(piece, Machine),
            has_fired_all(battle, piece),
        )
    return statuses


@memoised
def _tile(who: str, status: _Status, on: bool, dim: bool, tap: Tap) -> Listed:
    tile = _plain_tile(status)
    return status.piece.side, tap, replace(tile, on=on, dim=dim or tile.dim, on_tap=tap)


def _plain_tile(status: _Status) -> Tile:
    piece, end, tone, order, broken, fired = status
    share = len(piece.standing) / len(piece.units)
    if isinstance(piece, Machine) and piece.most_shields:
        share = piece.shields / piece.most_shields
    badges = _badges(piece, broken, order, fired)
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
