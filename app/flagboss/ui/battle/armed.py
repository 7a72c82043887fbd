"""The weapon in hand, with what the table says about its next shot."""

from collections.abc import Iterator, Mapping
from functools import partial

from flagboss import limits
from flagboss.content.model.figures import signed
from flagboss.rules.epic.registry import UNAIMED
from flagboss.rules.epic.shooting.attack import FACING, INDIRECT_MODES, Shot, Target, kinds_of_cover
from flagboss.rules.epic.shooting.firing import gun_of, spotters
from flagboss.ui.battle.desk import Desk, HitsByHand
from flagboss.ui.kit import Button, Column, Flow, Grow, Node, Row, Stepper, Text
from flagboss.ui.reference import weapon_figures

AT_A_SPOT = (*INDIRECT_MODES, "ball", "super-lifta-droppa")
"""Ways whose template may be laid on a building, or on open ground."""


def armed_panel(desk: Desk) -> Node:
    armed, launch = desk.armed, None
    if isinstance(armed, Shot):
        gun, firer = gun_of(desk.battle, armed), desk.battle.pieces[armed.firer]
        title = f"{gun.fires_as.name} · {firer.name}"
        hint = " · ".join(
            filter(None, (gun.status.capitalize(), weapon_figures(gun.fires_as), gun.fires_as.note))
        )
        options = list(_shot_options(desk, armed))
        if gun.fires_as.fire_mode in UNAIMED:
            launch = Button("Fire", solid=True, icon="missile", on_tap=partial(desk.attack, Target()))
        elif gun.fires_as.fire_mode in AT_A_SPOT:
            options.append(Button("At no unit", icon="target", on_tap=partial(desk.attack, Target())))
    else:
        title, hint, options = "Hits from the table", "", list(_hand_options(desk, armed or HitsByHand()))
    aiming = desk.piece and desk.can_attack(desk.piece)
    step = "" if launch else "Tap where it strikes" if aiming else "Now tap the target on the roster"
    words = Column(
        Text(title, "heading", "accent", 1),
        Text(" · ".join(filter(None, (step, hint))), "small", "quiet", 2),
        gap=0,
    )
    away = Button(icon="close", flat=True, name="Put the weapon down", on_tap=partial(desk.arm, None))
    return Column(Row(Grow(words), launch, away), Flow(options, _shared_options(desk), gap=4), gap=4)


def _toggle(desk: Desk, label: str, option: str) -> Button:
    on = getattr(desk.armed, option)
    return Button(label, on=on, on_tap=lambda: desk.adjust(**{option: not on}))


def _one_of(desk: Desk, option: str, labels: Mapping[str, str]) -> Iterator[Button]:
    """The first label is the usual case, which needs no button."""
    for key, label in list(labels.items())[1:]:
        on = getattr(desk.armed, option) == key
        mark = desk.battle.content.core[key].mark("value")
        yield Button(
            label + mark, name=label, on=on, on_tap=partial(desk.adjust, **{option: "" if on else key})
        )


def _shot_options(desk: Desk, shot: Shot) -> Iterator[Node]:
    gun, firer = gun_of(desk.battle, shot), desk.battle.pieces[shot.firer]
    if gun.firers > 1:
        firing = min(shot.firers or gun.firers, gun.firers)
        yield Stepper(
            "Firing",
            f"{firing} of {gun.firers}",
            lambda by: desk.adjust(firers=min(max(firing + by, 1), gun.firers)),
            False,
        )
    if not gun.fires_as.ignores_cover:
        yield from _one_of(desk, "cover", kinds_of_cover(desk.battle.content))
    if "" in spotters(desk.battle, firer).values():
        yield _toggle(desk, "Observe: +1", "observed")
    if gun.fires_as.fire_mode in INDIRECT_MODES:
        yield _toggle(desk, "Indirect", "indirect")


def _hand_options(desk: Desk, hand: HitsByHand) -> Iterator[Node]:
    def stepper(label: str, option: str, shown: str, least: int, most: int) -> Stepper:
        value = getattr(hand, option)
        return Stepper(
            label, shown, lambda by: desk.adjust(**{option: min(max(value + by, least), most)}), False
        )

    yield stepper("Hits", "hits", str(hand.hits), 1, limits.DICE)
    yield stepper("Save", "save_mod", signed(hand.save_mod), -9, 9)
    yield stepper("Damage", "damage_bonus", signed(hand.damage_bonus), -9, 9)
    yield _toggle(desk, "Psychic", "psychic")


def _shared_options(desk: Desk) -> Iterator[Node]:
    yield from _one_of(desk, "facing", FACING)
    yield _toggle(desk, "Past shields", "bypass_shields")
    yield _toggle(desk, "No saves", "bypass_saves")
