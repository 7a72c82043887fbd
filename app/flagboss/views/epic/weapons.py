"""Weapons as buttons. A tap readies one, and it stays ready from target to target."""

from collections.abc import Iterable

from flagboss.content.model.library import Content
from flagboss.content.model.source_marks import common_mark
from flagboss.content.model.units import Weapon
from flagboss.memo import memoised
from flagboss.rules.epic.battle.state import Machine, Piece
from flagboss.rules.epic.registry import Job
from flagboss.rules.epic.shooting.armament import WRECKED, Gun
from flagboss.rules.epic.shooting.attack import Shot
from flagboss.views.battle.taps import Tell
from flagboss.views.epic.seat_view import EpicView, arm, without_tracks
from flagboss.views.figures import weapon_figures
from flagboss.views.nodes import Button, Column, Grid, Node, Tap, Text

ARC_ICONS = {"left": "arc-left", "right": "arc-right", "forward": "arc-forward", "360": "arc-all"}


def weapons(seat: EpicView, piece: Piece, guns: list[Gun], jobs: Iterable[Job] = ()) -> Node:
    """A button for each gun, then one for each job."""
    held = seat.armed.gun if isinstance(seat.armed, Shot) and seat.armed.firer == piece.id else None
    bare = without_tracks(piece) if isinstance(piece, Machine) else piece
    offers = seat.job_taps(jobs)
    return _weapons(piece.id, bare, guns, held, seat.tone_of(piece), offers, seat.battle.content)


@memoised
def _weapons(
    who: str,
    piece: Piece,
    guns: list[Gun],
    held: str | None,
    tone: str,
    offers: list[tuple[str, Tap]],
    content: Content,
) -> Node:
    # A turret that only watches is part of the head that carries it.
    shown = [gun for gun in guns if gun.shoots or gun.key == gun.mount or not gun.mount]
    # A machine whose weapons all have one source says so once.
    lines = (weapon_figures(gun.fires_as).removesuffix(")") for gun in shown if gun.shoots)
    mark = common_mark(lines) if isinstance(piece, Machine) else ""
    buttons = (_button(content, piece, gun, tone, gun.key == held, mark) for gun in shown)
    grid = Grid(buttons, (job_button(piece, *offer) for offer in offers), least=196, gap=4)
    return Column(grid, Text(f"Weapons’ figures ({mark})", "tiny", "quiet"), gap=2) if mark else grid


def job_button(piece: Piece, title: str, tap: Tap) -> Node:
    title = title.removeprefix(f"{piece.name}: ")
    return Button(title[:1].upper() + title[1:], icon="next", tone="accent", left=True, on_tap=tap)


def _button(content: Content, piece: Piece, gun: Gun, tone: str, armed: bool, mark_below: str) -> Button:
    place = _place(piece, gun)
    figures = (
        weapon_figures(gun.fires_as) if gun.fires_as.fire_mode != "none" else _purpose(content, piece, gun)
    ).removesuffix(f" ({mark_below})")
    status = gun.status if gun.shoots or gun.status == WRECKED else ""
    if status == WRECKED and not isinstance(piece, Machine):
        status = "lost"
    shot = Shot(piece.id, gun.key)
    explain = Tell(f"{gun.weapon.name}: {_explained(content, gun.weapon)}")
    return Button(
        gun.fires_as.name,
        # Both would take another line, and move what is below.
        sub=status.capitalize() or figures,
        under=place,
        icon=next(
            (icon for word, icon in ARC_ICONS.items() if word in gun.arc),
            "target" if gun.shoots else "swords",
        ),
        tone="accent" if armed else "quiet" if status or not gun.shoots else tone,
        on=armed,
        struck=gun.status == WRECKED,
        left=True,
        name=", ".join(filter(None, (gun.weapon.name, gun.place, gun.arc))),
        on_tap=arm(None if armed else shot) if gun.shoots else explain,
    )


def _purpose(content: Content, piece: Piece, gun: Gun) -> str:
    option = piece.fitted(gun.mount) if isinstance(piece, Machine) else None
    return f"With {content.weapons[option.carries].name}" if option and option.carries else gun.weapon.note


def _place(piece: Piece, gun: Gun) -> str:
    if not isinstance(piece, Machine):
        return f"×{gun.firers}"
    if gun.mount:
        return next((each.short for each in piece.card.locations if each.id == gun.mount), gun.place)
    return "" if len(piece.units) == 1 else f"Car {gun.model}" if gun.model else "Engine"


def _explained(content: Content, weapon: Weapon) -> str:
    rules = content.rules
    return " ".join(rules[rule].text for rule in weapon.rules) or weapon.note or "close combat only."
