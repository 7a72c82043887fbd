"""The dice tray of a fight: the pad for white and red dice, and lining up an attack."""

from dataclasses import replace
from functools import partial

from flagboss.content.model.figures import signed
from flagboss.rules.clan_wars import attacks, upkeep
from flagboss.rules.clan_wars.afta_maf import afta_maf
from flagboss.rules.clan_wars.toss import Toss
from flagboss.rules.core.requests import Request
from flagboss.ui.clan_wars.desk import Attack, FightDesk
from flagboss.ui.clan_wars.parts import cubes
from flagboss.ui.kit import TOUCH, Button, Column, Flow, Grow, Node, Row, Stepper, Text, choices
from flagboss.ui.table.desk import AnyDesk
from flagboss.ui.table.pads import pad
from flagboss.views.nodes import Die

MOST_DRAWN = 8
BANDS = 4


@pad.register
def _toss(request: Toss, desk: AnyDesk) -> Node:
    if request.dice.count > MOST_DRAWN and not request.mishap:
        return pad.dispatch(Request)(request, desk)
    answers = request.answers()
    plain = (
        Die(word=str(n), size=TOUCH, name=f"Answer {n}", on_tap=desk.answers(n)) for n in answers if n >= 0
    )
    wrong = [
        Button(f"{-n}", icon="warning", tone="danger", name=f"Answer {-n}, a mishap", on_tap=desk.answers(n))
        for n in answers
        if n < 0
    ]
    about = f"Total, before the {signed(request.dice.plus)}" if request.dice.plus else "Total"
    return Column(
        Flow(
            Column(cubes(replace(request.dice, plus=0), 22), Text(about, "tiny", "quiet"), gap=2),
            plain,
            gap=4,
        ),
        wrong and Flow(Text(f"With {request.mishap}+ dice at maximum", "small", "danger"), wrong, gap=4),
        gap=4,
    )


def idle(desk: FightDesk) -> Node:
    fight = desk.battle
    if desk.armed:
        return _aiming(desk, desk.armed)
    if fight.finished:
        return Column(
            Text("The fight is settled", "heading"), Text("The takings are in the ledgers.", tone="quiet")
        )
    if fight.over:
        return Flow(Button("Go on with the afta-maf", icon="next", solid=True, on_tap=desk.does(afta_maf)))
    return Column(
        Text("Pick a fighter, a weapon, then a target.", tone="quiet"), _again(desk), _loose_dice(desk)
    )


def _again(desk: FightDesk) -> Node | None:
    """The last attack once more, as for Rapid Fire."""
    last, fighters = desk.play.last, desk.battle.fighters
    first = last and desk.play.steps[last.run]
    if not first or first.action not in (attacks.shoot.__name__, attacks.melee.__name__):
        return None
    who, target = fighters[first.args["who"]], fighters[first.args["at"]]
    if who.out or target.out:
        return None
    again = partial(desk.begin, first.action, first.args)
    return Flow(Button(f"Again: {who.name} at {target.name}", icon="redo", lines=1, on_tap=again))


def _loose_dice(desk: FightDesk) -> Node:
    dice, fighter = desk.loose, desk.fighter

    def add(colour: str, change: int) -> None:
        desk.loose = replace(dice, **{colour: min(max(getattr(dice, colour) + change, 0), MOST_DRAWN)})

    roll = desk.does(upkeep.roll_any, side=desk.battle.player(fighter) if fighter else 0, dice=dice)
    return Flow(
        Stepper("Red", dice.red, partial(add, "red"), grow=False),
        Stepper("White", dice.white, partial(add, "white"), grow=False),
        Button("Any roll", icon="dice", enabled=bool(dice.count), on_tap=roll),
    )


def _aiming(desk: FightDesk, armed: Attack) -> Node:
    fighter, shot = desk.battle.fighters[armed.who], desk.shot
    step = attacks.range_step(fighter, shot.moved)
    bands = {n * step: f'{n * step}"+' if n else f'Under {step}"' for n in range(BANDS)}
    moved = Button(
        "Moved", on=shot.moved, on_tap=desk.set(shot=replace(shot, moved=not shot.moved, inches=0))
    )
    ranged = (
        choices(bands, shot.inches, desk.aim, "Range"),
        Button(
            "Cover", icon="shield", on=shot.cover, on_tap=desk.set(shot=replace(shot, cover=not shot.cover))
        ),
        (fighter.aboard or fighter.has("skope")) and moved,
    )
    return Column(
        Row(
            Grow(Text(f"{armed.name}: tap its target", "heading", "accent", 2)),
            Stepper("Modifier", signed(shot.plus), partial(desk.aim, None), grow=False),
            Button(icon="close", name="Cancel", flat=True, on_tap=desk.set(armed=None)),
        ),
        armed.ranged and Flow(ranged, gap=4),
        Text("Targets are on the roster. The modifier is for +P and the like.", "small", "quiet"),
        gap=4,
    )
