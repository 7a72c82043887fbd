"""An attack on a formation: firer and target on one page, and the weapon's first roll ready in the tray."""

from collections.abc import Iterator
from dataclasses import replace

from flagboss.rules.core.procedures import dry_run
from flagboss.rules.core.requests import Request, Throw
from flagboss.rules.epic.battle.state import Formation, Piece
from flagboss.rules.epic.combat.fights import commonest
from flagboss.rules.epic.registry import instead_of_saves
from flagboss.rules.epic.shooting.armament import guns
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.shooting.body_count import guns_beside, only_kills, shoot_dead, simply_dies
from flagboss.rules.epic.shooting.firing import fire, gun_of
from flagboss.rules.epic.shooting.hits_and_saves import save_of
from flagboss.rules.epic.transports.aboard import exposed_like, in_sight, target_doubt
from flagboss.views.battle.frame import Frame
from flagboss.views.battle.prompt import prompt
from flagboss.views.battle.taps import does, look
from flagboss.views.epic.armed import armour_options, put_down, shot_options
from flagboss.views.epic.combat.parts import at_the_start, card, kind_buttons, numbers
from flagboss.views.epic.combat.state import ATTACK, Clash
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.epic.weapons import weapons
from flagboss.views.figures import unit_figures
from flagboss.views.nodes import TOUCH, Board, Button, Column, Flow, Grid, Grow, Node, Row, Tap, Text, section
from flagboss.views.viewport import Viewport


def attack_page(seat: EpicView, clash: Clash, room: Viewport) -> Node:
    battle = seat.battle
    firer, foe = battle.pieces[clash.who], battle.pieces[clash.foe]
    model, shot = _target(clash, foe).model, _in_hand(seat, clash)
    # A weapon that is only offered can still be picked up, for another target.
    holding = replace(seat, armed=None) if seat.offered else seat
    armoury = weapons(holding, firer, [gun for gun in guns(battle.content, firer) if gun.shoots])
    armoured = save_of(foe, model) or instead_of_saves.of(foe.units[model].rules)
    doubt = target_doubt(foe, model)
    phone = Frame(seat.viewport).handheld
    figures = Text(unit_figures(foe.units[model]), "small", "quiet", lines=2 if phone else 1)
    warning = Text(f"Against the rules: {doubt}", "small", "fire", icon="warning") if doubt else None
    # A few weapons fill the firer's card. A machine's many go below the pad.
    few = isinstance(firer, Formation) and room.height >= room.scaled(300) and not phone
    options = [*shot_options(seat, shot), *(armour_options(seat) if armoured else ())] if shot else []
    odds = seat.odds.stands(foe, model) if shot and seat.odds else None
    return Column(
        Row(
            Grow(card(seat, clash, firer, room, armoury if few else None, *_shots_left(seat, firer))),
            Grow(card(seat, clash, foe, room, figures, warning)),
            stretch=True,
        ),
        _dead(seat, clash, shot, model),
        not few and armoury,
        Grid(section("The shot", Flow(options, gap=4)), odds, least=380, most=2) if shot else None,
        gap=4 if seat.low else 8,
    )


def _shots_left(seat: EpicView, firer: Piece) -> Iterator[Node]:
    for gun in guns(seat.battle.content, firer):
        if gun.shots:
            yield Text(
                f"{gun.weapon.name}: {gun.shots - gun.spent} of {gun.shots} left", "small", icon="missile"
            )


def _in_hand(seat: EpicView, clash: Clash) -> Shot | None:
    return seat.armed if isinstance(seat.armed, Shot) and seat.armed.firer == clash.who else None


def _target(clash: Clash, foe: Piece) -> Target:
    """The kind of model that was chosen, or once those are all dead the commonest."""
    model = clash.counted(foe)
    return commonest(foe) if model in foe.lost else in_sight(foe, Target(foe.id, model))


def _dead(seat: EpicView, clash: Clash, shot: Shot | None, model: int) -> Node:
    """The pad for an attack that was rolled on the table."""
    battle, foe = seat.battle, seat.battle.pieces[clash.foe]
    gun = gun_of(battle, shot) if shot else None
    counts = bool(gun and only_kills(gun) and simply_dies(foe, model) and seat.can_attack(foe))
    beside = guns_beside(battle, shot) if shot and gun and counts and not (shot.firers or gun.shots) else []
    together = isinstance(battle.pieces[clash.who], Formation) != seat.other_way
    others = [each.key for each in beside] if together else []

    def kills(dead: int) -> Tap | None:
        if not (shot and counts) or dead > len(exposed_like(foe, model)):
            return None
        target = _target(clash, foe)
        return seat.fires(does(shoot_dead, shot=shot, target=target, dead=dead, others=others), shot, target)

    if not (gun and seat.can_attack(foe)):
        title = "Answer the tray first" if seat.mid_roll else "Nothing more to fire"
    elif not counts:
        title = "Its dice decide more than the dead: use the tray"
    else:
        every = "both weapons" if len(others) == 1 else f"all {len(others) + 1} weapons"
        fired = every if others else f"the {gun.fires_as.name}"
        title = f"Already rolled? Tap the dead from {fired}"
    all_guns = bool(beside) and Button(
        "All weapons", on=together, lines=1, on_tap=look(other_way=not seat.other_way)
    )
    # Its heading keeps a button's height, so that the keys do not move between weapons.
    steady = len(guns(battle.content, battle.pieces[clash.who])) > 1 and Board(0, TOUCH, ())
    heading = Grow(Text(title, "compact", "ink" if counts else "quiet", 2, icon="skull"))
    choices = (kind_buttons(clash, foe, model, "Aim at"), all_guns, steady)
    phone = Frame(seat.viewport).handheld
    return Column(
        (Flow(choices, gap=4), heading.child) if phone else Row(heading, choices, gap=4),
        numbers(range(at_the_start(clash, foe, model) + 1), kills, "Dead"),
        gap=4,
    )


def first_roll(seat: EpicView) -> Node | None:
    """The tray on the attack page. Nothing is fired until the question that it shows is answered."""
    clash = seat.clash if seat.showing == ATTACK else None
    shot = _in_hand(seat, clash) if clash else None
    if not (clash and shot) or (seat.request and (seat.offered or not seat.request.optional)):
        return None
    battle, foe = seat.battle, seat.battle.pieces[clash.foe]
    if not seat.can_attack(foe):
        return None
    target, name = _target(clash, foe), gun_of(battle, shot).fires_as.name
    _, request = dry_run(battle, lambda game: fire(game, shot, target, spare_rolls=True))
    if request is None or not _is_ours_to_answer(seat, request):
        fire_at = f"Fire at {foe.units[target.model].name}"
        go = Button(
            f"Fire {name}", icon="target", solid=True, tall=60, name=fire_at, on_tap=seat.attack(target)
        )
        return Row(Grow(go), put_down())
    title = f"{'Next, ' if seat.offered else ''}{name} · {request.title}"
    # As an offer, it cannot be skipped.
    shown = replace(request, title=title, optional=True)
    return prompt(replace(seat, about_to=(target, request.title)), shown, put_down())


def _is_ours_to_answer(seat: EpicView, request: Request) -> bool:
    rolled_by_app = isinstance(request, Throw) and (request.secret or seat.battle.app_dice[request.side])
    return seat.sight.holds(request.side) and not rolled_by_app
