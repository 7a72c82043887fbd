"""Death rollers flatten the troop stands that they drive over."""

from collections.abc import Iterable

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, count, passes, successes
from flagboss.rules.core.requests import Choice
from flagboss.rules.epic.battle.acting import mobile
from flagboss.rules.epic.battle.casualties import lose_like, model_name
from flagboss.rules.epic.battle.requests import pick_target
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.races.orks.weapons.victims import on_table
from flagboss.rules.epic.registry import Job, action, job, offer
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import unsaved
from flagboss.rules.epic.transports.aboard import exposed_like, outside
from flagboss.rules.epic.turn.orders import known_order

HITS_ON = 4


def _in_the_way(battle: Battle, roller: Piece) -> list[Piece]:
    return [p for p in on_table(battle, roller.enemy) if any(p.units[n].is_troops for n in outside(p))]


@action("roll_over", "who")
def roll_over(game: Game, who: str) -> Procedure[None]:
    roller = game.now.pieces[who]
    title = f"Tap the troops that {roller.name} drives over"
    target = yield from pick_target(game, title, roller.side, _in_the_way(game.now, roller))
    if target is None:
        return
    troops = game.now.pieces[target.who]
    if not troops.units[target.model].is_troops:
        yield Said(
            f"A death roller crushes only troop stands, not {model_name(troops, target.model)}", (who,)
        )
    elif "battle-fortress" in roller.rules:
        yield from _flatten(game, roller, target)
    else:
        yield from _grind_through(game, roller, target)


def _flatten(game: Game, fortress: Piece, target: Target) -> Procedure[None]:
    """Roll a fortress over its victims. It allows no save, and is never bogged down."""
    troops = game.now.pieces[target.who]
    most = len(exposed_like(troops, target.model))
    stands = yield from count("How many stands does it drive over?", most, fortress.side, troops.id, least=1)
    flat = yield from successes(
        f"Death roller: squashes on {HITS_ON}+", stands, HITS_ON, fortress.side, troops.id
    )
    yield Said(
        f"{fortress.name} rolls over {troops.name}, squashing {flat or 'none'}", (fortress.id, troops.id)
    )
    yield from lose_like(game, troops.id, target.model, flat, fortress.id)


def _grind_through(game: Game, tanks: Piece, target: Target) -> Procedure[None]:
    """Roll one tank over a stand at a time, until one survives."""
    hit, about = Hit(tanks.side, tanks.id, shot=False), (tanks.id, target.who)
    name = game.now.pieces[target.who].name
    while (yield from passes(f"Death roller: hits on {HITS_ON}+", HITS_ON, tanks.side, target.who)):
        if not (yield from unsaved(game, hit, target, 1)):
            break
        yield from lose_like(game, target.who, target.model, 1, tanks.id)
        if not exposed_like(game.now.pieces[target.who], target.model):
            return
        options = {"done": "No", "more": "Yes"}
        if (yield Choice("Drive over another stand?", options, side=tanks.side, optional=True)) == "done":
            return
    yield Said(f"A tank of {tanks.name} bogs down in close combat with {name}", about)


@offer("death-roller")
def _roller_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    moving = battle.phase == "movement" or (battle.turn and not battle.phases_on)
    if moving and mobile(piece) and known_order(battle, piece) != "first-fire" and _in_the_way(battle, piece):
        yield job("Death roller: drive over troops", roll_over, piece.id, who=piece.id)
