"""Weapons as buttons. A tap readies one, and it stays ready from target to target."""

from collections.abc import Iterable
from functools import partial

from flagboss.content.model.units import Weapon
from flagboss.rules.epic.battle.state import Machine, Piece
from flagboss.rules.epic.shooting.armament import WRECKED, Gun
from flagboss.rules.epic.shooting.attack import Shot
from flagboss.ui.battle.desk import Desk
from flagboss.ui.kit import Button, Grid, Node
from flagboss.ui.reference import weapon_figures

ARC_ICONS = {"left": "arc-left", "right": "arc-right", "forward": "arc-forward", "360": "arc-all"}


def weapons(desk: Desk, piece: Piece, guns: Iterable[Gun], more: Iterable[Node] = ()) -> Node:
    """A turret that only watches is part of the head that carries it."""
    shown = (gun for gun in guns if gun.shoots or gun.key == gun.mount or not gun.mount)
    return Grid((_button(desk, piece, gun) for gun in shown), more, least=220, gap=4)


def _button(desk: Desk, piece: Piece, gun: Gun) -> Button:
    armed = isinstance(desk.armed, Shot) and (desk.armed.firer, desk.armed.gun) == (piece.id, gun.key)
    place = _place(piece, gun)
    figures = weapon_figures(gun.fires_as) if gun.fires_as.fire_mode != "none" else _purpose(desk, piece, gun)
    status = gun.status if gun.shoots or gun.status == WRECKED else ""
    shot = Shot(piece.id, gun.key)
    explain = partial(desk.shell.tell, f"{gun.weapon.name}: {_explained(desk, gun.weapon)}")
    return Button(
        gun.fires_as.name,
        sub=" · ".join(filter(None, (status.capitalize(), figures * (status != WRECKED)))),
        under=place,
        icon=next(
            (icon for word, icon in ARC_ICONS.items() if word in gun.arc),
            "target" if gun.shoots else "swords",
        ),
        tone="accent" if armed else "quiet" if status or not gun.shoots else desk.tone(piece.side),
        on=armed,
        struck=gun.status == WRECKED,
        left=True,
        name=", ".join(filter(None, (gun.weapon.name, gun.place, gun.arc))),
        on_tap=partial(desk.arm, None if armed else shot) if gun.shoots else explain,
    )


def _purpose(desk: Desk, piece: Piece, gun: Gun) -> str:
    option = piece.fitted(gun.mount) if isinstance(piece, Machine) else None
    return (
        f"With {desk.battle.content.weapons[option.carries].name}"
        if option and option.carries
        else gun.weapon.note
    )


def _place(piece: Piece, gun: Gun) -> str:
    if not isinstance(piece, Machine):
        return f"×{gun.firers}"
    if gun.mount:
        return next((each.short for each in piece.card.locations if each.id == gun.mount), gun.place)
    return "" if len(piece.units) == 1 else f"Car {gun.model}" if gun.model else "Engine"


def _explained(desk: Desk, weapon: Weapon) -> str:
    rules = desk.battle.content.rules
    return " ".join(rules[rule].text for rule in weapon.rules) or weapon.note or "close combat only."
