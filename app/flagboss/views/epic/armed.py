"""The weapon in hand, with what the table says about its next shot."""

from collections.abc import Iterator, Mapping

from flagboss import limits
from flagboss.content.model.figures import signed
from flagboss.rules.epic.battle.casualties import model_name
from flagboss.rules.epic.battle.state import Piece
from flagboss.rules.epic.registry import UNAIMED
from flagboss.rules.epic.shooting.armament import Gun
from flagboss.rules.epic.shooting.attack import FACING, INDIRECT_MODES, Shot, Target, kinds_of_cover
from flagboss.rules.epic.shooting.firing import gun_of, spotters
from flagboss.rules.epic.turn.orders import is_fire_phase
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.taps import look
from flagboss.views.epic.combat.state import next_guns, with_gun
from flagboss.views.epic.seat_view import EpicView, HitsByHand, arm
from flagboss.views.figures import weapon_figures
from flagboss.views.nodes import Button, Column, Flow, Grow, Node, Row, TapStepper, Text

AT_A_SPOT = (*INDIRECT_MODES, "ball", "super-lifta-droppa")
"""Ways whose template may be laid on a building, or on open ground."""
LEAST_WEAPON = 150
"""The width of a button that holds a weapon's name."""


def armed_panel(seat: EpicView) -> Node:
    armed, launch = seat.armed, None
    if isinstance(armed, Shot) and seat.offered and seat.last_shot:
        return _next_weapons(seat, armed, seat.last_shot.target)
    if isinstance(armed, Shot):
        gun, firer = gun_of(seat.battle, armed), seat.battle.pieces[armed.firer]
        title = f"{gun.fires_as.name} · {firer.name}"
        hint = " · ".join(
            filter(None, (gun.status.capitalize(), weapon_figures(gun.fires_as), gun.fires_as.note))
        )
        options = [*shot_options(seat, armed), *_shared_options(seat)]
        if gun.fires_as.fire_mode in UNAIMED:
            launch = Button("Fire", solid=True, icon="missile", on_tap=seat.attack(Target()))
        else:
            options.append(
                Button("At a friend", on=seat.at_friend, on_tap=look(at_friend=not seat.at_friend))
            )
        if gun.fires_as.fire_mode in AT_A_SPOT:
            options.append(Button("At no unit", icon="target", on_tap=seat.attack(Target())))
    else:
        title, hint = "Hits from the table", ""
        options = [*_hand_options(seat, armed or HitsByHand()), *_shared_options(seat)]
    aiming = seat.piece and seat.can_attack(seat.piece)
    step = "" if launch else "Tap where it strikes" if aiming else "Now tap the target on the roster"
    words = Column(
        Text(title, "heading", "accent", 1),
        Text(" · ".join(filter(None, (step, hint))), "small", "quiet", 2),
        gap=0,
    )
    return Column(Row(Grow(words), launch, put_down()), Flow(options, gap=4), gap=4)


def put_down() -> Button:
    return Button(icon="close", flat=True, name="Put the weapon down", on_tap=arm(None))


def _next_weapons(seat: EpicView, offered: Shot, target: Target) -> Node:
    """One tap fires any gun that the firer has left at the same target, and the same square."""
    firer, foe = seat.battle.pieces[offered.firer], seat.battle.pieces[target.who]
    buttons = (
        Button(
            gun.fires_as.name,
            sub=f"{len(more) + 1} to fire" if more else gun.place if gun.mount else "",
            on=gun.key == offered.gun,
            tone="accent",
            lines=1,
            name=f"Fire next: {_spoken(gun)}",
            on_tap=seat.attack(target, with_gun(offered, gun)),
        )
        for gun, *more in _alike(seat, firer)
    )
    where = f"the same square of {foe.name}" if target.view else model_name(foe, target.model)
    title = Text(f"{firer.name}: next weapon at {where}", "strong", "accent", 2, icon="target")
    return Column(Row(Grow(title), put_down()), Flow(buttons, gap=4), gap=4)


def ready_weapons(seat: EpicView) -> Node | None:
    """The first few that the unit on show could fire now. In a shallow window its page hides them."""
    battle, firer, frame = seat.battle, seat.piece, Frame(seat.viewport)
    if not (firer and frame.shallow and seat.sight.holds(firer.side) and battle.turn):
        return None
    if firer.destroyed or (battle.phases_on and not is_fire_phase(battle)):
        return None
    most = (frame.window.width - frame.roster_width) // frame.window.scaled(LEAST_WEAPON)
    buttons = [
        Button(
            gun.fires_as.name,
            icon="target",
            tone=seat.tone_of(firer),
            left=True,
            name=f"Take up {_spoken(gun)}",
            on_tap=arm(Shot(firer.id, gun.key)),
        )
        for gun, *_ in _alike(seat, firer)[:most]
    ]
    return Row(map(Grow, buttons), gap=4, stretch=True) if buttons else None


def _spoken(gun: Gun) -> str:
    return ", ".join(filter(None, (gun.weapon.name, gun.place)))


def _alike(seat: EpicView, firer: Piece) -> list[list[Gun]]:
    """Its next guns, in groups: a train's cars each have bolters, which would fill the tray."""
    alike: dict[tuple[str, str], list[Gun]] = {}
    for gun in next_guns(seat.battle, firer):
        alike.setdefault((gun.fires_as.name, gun.mount), []).append(gun)
    return list(alike.values())


def _toggle(seat: EpicView, label: str, option: str) -> Button:
    on = getattr(seat.armed, option)
    return Button(label, on=on, on_tap=seat.adjust(**{option: not on}))


def _one_of(seat: EpicView, option: str, labels: Mapping[str, str]) -> Iterator[Button]:
    """The first label is the usual case, which needs no button."""
    for key, label in list(labels.items())[1:]:
        on = getattr(seat.armed, option) == key
        mark = seat.battle.content.core[key].mark("value")
        yield Button(label + mark, name=label, on=on, on_tap=seat.adjust(**{option: "" if on else key}))


def shot_options(seat: EpicView, shot: Shot) -> Iterator[Node]:
    gun, firer = gun_of(seat.battle, shot), seat.battle.pieces[shot.firer]
    if gun.firers > 1:
        firing = min(shot.firers or gun.firers, gun.firers)
        yield TapStepper(
            "Firing",
            f"{firing} of {gun.firers}",
            lambda by: seat.adjust(firers=min(max(firing + by, 1), gun.firers)),
            False,
        )
    if not gun.fires_as.ignores_cover:
        yield from _one_of(seat, "cover", kinds_of_cover(seat.battle.content))
    if "" in spotters(seat.battle, firer).values():
        yield _toggle(seat, "Observe: +1", "observed")
    if gun.fires_as.fire_mode in INDIRECT_MODES:
        yield _toggle(seat, "Indirect", "indirect")


def _hand_options(seat: EpicView, hand: HitsByHand) -> Iterator[Node]:
    def stepper(label: str, option: str, shown: str, least: int, most: int) -> TapStepper:
        value = getattr(hand, option)
        return TapStepper(
            label, shown, lambda by: seat.adjust(**{option: min(max(value + by, least), most)}), False
        )

    yield stepper("Hits", "hits", str(hand.hits), 1, limits.DICE)
    yield stepper("Save", "save_mod", signed(hand.save_mod), -9, 9)
    yield stepper("Damage", "damage_bonus", signed(hand.damage_bonus), -9, 9)
    yield _toggle(seat, "Psychic", "psychic")


def armour_options(seat: EpicView) -> Iterator[Node]:
    yield from _one_of(seat, "facing", FACING)
    yield _toggle(seat, "No saves", "bypass_saves")


def _shared_options(seat: EpicView) -> Iterator[Node]:
    yield from armour_options(seat)
    yield _toggle(seat, "Past shields", "bypass_shields")
