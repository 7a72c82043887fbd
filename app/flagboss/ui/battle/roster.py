"""Both armies at a glance: war machines pinned, formations as tiles."""

from functools import partial

from flagboss.rules.epic.battle import by_hand, marks, score
from flagboss.rules.epic.battle.requests import PickUnit
from flagboss.rules.epic.battle.state import Battle, Machine, Piece
from flagboss.rules.epic.turn.orders import ORDERS, has_fired, known_order
from flagboss.ui.battle.desk import Desk
from flagboss.ui.kit import Button, Column, Grid, Grow, Node, Row
from flagboss.views.nodes import Badge, Tile

GAP = 6


class Roster:
    """Keeps each tile until its unit changes, since most taps change one unit or none."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._tiles: dict[str, tuple[Piece, object, Tile]] = {}
        self._broken: tuple[object, set[str]] = (None, set())
        self._halves: dict[bool, tuple[object, Node]] = {}

    def part(self, pinned: bool, dice: bool) -> Node:
        """The war machines or else the formations, with or without each side's name and dice above."""
        battle = self.desk.battle
        pieces = [piece for piece in battle.pieces.values() if isinstance(piece, Machine) == pinned]
        if self._broken[0] is not battle.kills:
            self._broken = battle.kills, _broken(battle)
        broken = set() if pinned else self._broken[1]
        tiles = [(piece.side, self._tile(piece, piece.id in broken)) for piece in pieces]
        key = (tiles, dice, battle.app_dice)
        if pinned not in self._halves or self._halves[pinned][0] != key:
            halves = (
                Column(
                    dice and self._dice(side, icon=pinned),
                    Grid((tile for of, tile in tiles if of == side), least=118, gap=GAP),
                    gap=GAP,
                )
                for side in (0, 1)
            )
            self._halves[pinned] = key, Row(map(Grow, halves), gap=GAP + 2, top=True)
        return self._halves[pinned][1]

    def _dice(self, side: int, icon: bool) -> Node:
        desk, app = self.desk, self.desk.battle.app_dice[side]
        name = desk.battle.side_name(side)
        return Button(
            name,
            sub="App dice" if app else "Own dice",
            icon=("dice" if app else "flag") * icon,
            tone=desk.tone(side),
            flat=True,
            left=True,
            lines=1,
            name=f"Switch dice: {name}",
            on_tap=desk.does(by_hand.choose_dice, side=side, app=not app),
        )

    def _tile(self, piece: Piece, broken: bool) -> Tile:
        desk, request = self.desk, self.desk.request
        dim = isinstance(request, PickUnit) and piece.id not in request.options
        key = (desk.showing == piece.id, broken, dim)
        kept = self._tiles.get(piece.id)
        if not kept or kept[0] is not piece or kept[1] != key:
            shielded = isinstance(piece, Machine) and piece.most_shields
            share = len(piece.standing) / len(piece.units)
            tile = Tile(
                piece.name,
                _badges(piece, broken, known_order(desk.battle, piece)),
                desk.tone(piece.side),
                piece.shields / shielded if shielded and isinstance(piece, Machine) else share,
                on=key[0],
                struck=piece.destroyed,
                dim=dim or piece.in_reserve,
                on_tap=partial(desk.show, piece.id),
            )
            kept = self._tiles[piece.id] = piece, key, tile
        return kept[2]


def _broken(battle: Battle) -> set[str]:
    cards = (card for side in (0, 1) for card in score.broken_by(battle, side) if card.tests_morale)
    return {who for card in cards for who, _ in card.members}


def _badges(piece: Piece, broken: bool, order: str) -> tuple[Badge, ...]:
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
    if has_fired(piece):
        badges.append(("tick", "", "quiet", "fired"))
    if notes := [mark.text for mark in piece.marks if mark.text and mark.seen_by is None]:
        badges.append(("info", "", "quiet", ", ".join(notes)))
    return tuple(badges)


def _machine_badges(machine: Machine) -> list[Badge]:
    badges: list[Badge] = []
    if machine.card.shields:
        up = "?" if machine.fitted_shields is None else f"{machine.shields}/{machine.most_shields}"
        if machine.card.shields.kind == "kustom":
            up = "Up" if machine.shields else "Down"
        badges.append(("shield", up, "shield" if machine.shields else "quiet", f"shields {up}"))
    if machine.fires:
        badges.append(("fire", str(machine.fires), "fire", f"{machine.fires} burning"))
    if wrecked := len(machine.wrecked) + len(machine.lost):
        badges.append(("wrench", str(wrecked), "danger", f"{wrecked} wrecked"))
    return badges
