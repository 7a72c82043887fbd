"""The dice tray of a fight: the pad for white and red dice, and lining up an attack."""

from dataclasses import replace
from functools import partial

from flagboss.content.model.figures import signed
from flagboss.rules.clan_wars import attacks, upkeep
from flagboss.rules.clan_wars.afta_maf import afta_maf
from flagboss.rules.clan_wars.toss import Toss
from flagboss.rules.core.actions import stored_name
from flagboss.rules.core.requests import Request
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.pads import pad
from flagboss.views.battle.seat_view import AnySeat
from flagboss.views.battle.taps import Do, does, look
from flagboss.views.clan_wars.parts import cubes
from flagboss.views.clan_wars.seat_view import Attack, FightView
from flagboss.views.nodes import (
    TOUCH,
    Button,
    Column,
    Die,
    Flow,
    Grid,
    Grow,
    Node,
    Row,
    Tap,
    TapStepper,
    Text,
    tap_choices,
)

MOST_DRAWN = 8
BANDS = 4


@pad.register
def _toss(request: Toss, seat: AnySeat) -> Node:
    if request.dice.count > MOST_DRAWN and not request.mishap:
        return pad.dispatch(Request)(request, seat)
    answers = request.answers()
    plain = (
        Die(word=str(n), size=TOUCH, name=f"Answer {n}", on_tap=seat.answers(n)) for n in answers if n >= 0
    )
    wrong = [
        Button(f"{-n}", icon="warning", tone="danger", name=f"Answer {-n}, a mishap", on_tap=seat.answers(n))
        for n in answers
        if n < 0
    ]
    about = f"Total, before the {signed(request.dice.plus)}" if request.dice.plus else "Total"
    caption = cubes(replace(request.dice, plus=0), 22), Text(about, "tiny", "quiet")
    mishap = Text(f"With {request.mishap}+ dice at maximum", "small", "danger")
    if Frame(seat.viewport).handheld:
        totals = Grid(plain, least=44, gap=2)
        return Column(Flow(caption), totals, wrong and (mishap, Grid(wrong, least=64, gap=2)), gap=2)
    return Column(Flow(Column(caption, gap=2), plain, gap=4), wrong and Flow(mishap, wrong, gap=4), gap=4)


def idle(seat: FightView) -> Node:
    fight = seat.battle
    if seat.armed:
        return _aiming(seat, seat.armed)
    if fight.finished:
        return Column(
            Text("The fight is settled", "heading"), Text("The takings are in the ledgers.", tone="quiet")
        )
    if fight.over:
        return Flow(Button("Go on with the afta-maf", icon="next", solid=True, on_tap=does(afta_maf)))
    return Column(
        Text("Pick a fighter, a weapon, then a target.", tone="quiet"), _again(seat), _loose_dice(seat)
    )


def _again(seat: FightView) -> Node | None:
    """The last attack once more, as for Rapid Fire."""
    last, fighters = seat.sight.last, seat.battle.fighters
    first = last and seat.sight.step(last.run)
    if not first or first.action not in (stored_name(attacks.shoot), stored_name(attacks.melee)):
        return None
    who, target = fighters[first.args["who"]], fighters[first.args["at"]]
    if who.out or target.out:
        return None
    again = Do(first.action, first.args)
    return Flow(Button(f"Again: {who.name} at {target.name}", icon="redo", lines=1, on_tap=again))


def _loose_dice(seat: FightView) -> Node:
    dice, fighter = seat.loose, seat.fighter

    def add(colour: str, change: int) -> Tap:
        return look(loose=replace(dice, **{colour: min(max(getattr(dice, colour) + change, 0), MOST_DRAWN)}))

    roll = does(upkeep.roll_any, side=seat.battle.player(fighter) if fighter else 0, dice=dice)
    steppers = [
        TapStepper("Red", dice.red, partial(add, "red"), grow=False),
        TapStepper("White", dice.white, partial(add, "white"), grow=False),
    ]
    button = Button(icon="dice", under="Any roll", enabled=bool(dice.count), on_tap=roll)
    if Frame(seat.viewport).handheld:
        return Row((Grow(each.stacked()) for each in steppers), button, gap=4, stretch=True)
    return Flow(steppers, button)


def _aiming(seat: FightView, armed: Attack) -> Node:
    fighter, shot = seat.battle.fighters[armed.who], seat.shot
    step = attacks.range_step(fighter, shot.moved)
    bands = {n * step: f'{n * step}"+' if n else f'Under {step}"' for n in range(BANDS)}
    moved = Button("Moved", on=shot.moved, on_tap=seat.adjust(moved=not shot.moved, inches=0))
    ranged = (
        tap_choices(bands, shot.inches, lambda inches: seat.adjust(inches=inches), "Range"),
        Button("Cover", icon="shield", on=shot.cover, on_tap=seat.adjust(cover=not shot.cover)),
        (fighter.aboard or fighter.has("skope")) and moved,
    )
    return Column(
        Row(
            Grow(Text(f"{armed.name}: tap its target", "heading", "accent", 2)),
            TapStepper(
                "Modifier", signed(shot.plus), lambda by: seat.adjust(plus=shot.plus + by), grow=False
            ),
            Button(icon="close", name="Cancel", flat=True, on_tap=look(armed=None)),
        ),
        armed.ranged and Flow(ranged, gap=4),
        Text("Targets are on the roster. The modifier is for +P and the like.", "small", "quiet"),
        gap=4,
    )
