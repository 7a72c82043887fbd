"""The war machines' weapons that have fire modes of their own."""

from collections.abc import Iterable
from dataclasses import replace

from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose, confirm, count, roll
from flagboss.rules.core.scatter import MISFIRE
from flagboss.rules.core.words import many
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able, mobile
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.requests import scatter
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.machines.damage import Harm, roll_damage
from flagboss.rules.epic.machines.lasting_damage import after_damage
from flagboss.rules.epic.machines.shields import drop_shields, roll_fields, shield_kind
from flagboss.rules.epic.registry import Job, action, due, fire_mode, job, offer
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.barrages import lay_barrage, lay_template, shelling
from flagboss.rules.epic.shooting.blast_templates import each_caught, is_deflected
from flagboss.rules.epic.shooting.buildings import building_hit_on
from flagboss.rules.epic.shooting.firing import gun_of, hit_of, spend, weapon_of
from flagboss.rules.epic.shooting.hits_and_saves import has_template, hit_armour, land_hits
from flagboss.rules.epic.shooting.volleys import artillery, attack_dice, direct_fire, roll_to_hit, volley
from flagboss.rules.epic.turn.orders import known_order

BALL_SLOWED = "ball-slowed-by-shields"
EXTRA_MOVE = Key[int]("extra-move")
ON_TOP = "on-top"
ENGINE = 0
"""Its place in a Land Train."""


@fire_mode("ball")
def ball(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    hit = replace(hit_of(game.now, shot), barrage=True)
    drift = yield from scatter("Where the ball lands", hit.side, shot.firer)
    if (yield from is_deflected(game, hit.side, None if drift else target)):
        drift = "where it is bounced to"
    far = yield from roll("The ball rolls on (4D6cm)", Dice(4), hit.side, shot.firer)

    def bowl_over(victim: Target, models: int) -> Procedure[None]:
        nonlocal far
        piece = game.now.pieces[victim.who]
        if isinstance(piece, Machine) and shield_kind(piece) != "kustom" and victim.model in piece.linked:
            yield from roll_fields(game, piece.id)
            shields, slowed = game.now.machine(piece.id).shields, game.now.content.plays(BALL_SLOWED)
            if flattened := min(shields, far) if slowed else shields:
                yield from drop_shields(game, piece.id, flattened)
            if slowed and shields:
                far -= flattened
                yield Said(f"The shields cut the ball’s roll to {far}cm", (shot.firer, piece.id))
            if flattened < shields:
                return
        if isinstance(piece, Machine) and _legs(piece) and (drift or victim.who != target.who):
            yield from _take_its_legs(game, hit, piece)
        else:
            yield from land_hits(game, hit, victim, models)

    yield Said(f"The ball lands {drift or 'on target'} and rolls {far}cm on", (shot.firer,))
    yield from each_caught(
        game,
        bowl_over,
        hit.side,
        "in the ball’s path",
        None if drift else target,
        building=building_hit_on(game, hit),
    )


def _legs(piece: Piece) -> dict[str, str]:
    """The id and name of each leg that it still has."""
    if not isinstance(piece, Machine):
        return {}
    return {each.id: each.name for each in piece.card.locations if each.leg and piece.has(each.id)}


def _take_its_legs(game: Game, hit: Hit, titan: Machine) -> Procedure[None]:
    """A ball that rolls into a Titan strikes the foot of a leg, with no aim dice."""
    options = _legs(titan) | {ON_TOP: "It landed on the Titan"}
    leg = yield from choose("Which leg does the ball strike?", options, hit.side, titan.id)
    view = titan.card.views[0]
    squares = [(r, c) for r, row in enumerate(view.grid) for c, each in enumerate(row) if each == leg]
    if squares and (armour := titan.armour_at(view.id, *squares[-1])):
        yield from hit_armour(game, hit, titan.id, armour)
    else:
        yield from land_hits(game, hit, Target(titan.id), 1)


@fire_mode("chain")
def chain(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    titan, weapon = game.now.pieces[target.who], weapon_of(game.now, shot)
    legs = _legs(titan)
    if not isinstance(titan, Machine) or not legs:
        yield Said(f"Chainshot harms only a Titan with legs, not {titan.name}", (titan.id,))
    elif titan.shields and not shot.bypass_shields:
        yield Said(f"{titan.name}’s shields turn the chainshot aside", (titan.id,))
    elif (yield from roll_to_hit(game, shot, target, 1, weapon.needs or 1)):
        side = game.now.pieces[shot.firer].side
        leg = yield from choose("Which leg is tangled?", legs, side, titan.id)
        yield from roll_damage(game, Harm(titan.id, leg, side, shot.firer), weapon.damage_bonus)


@fire_mode("cluster-buster")
def cluster_buster(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    yield from direct_fire(game, shot, target)
    cluster, piece = game.now.content.weapons["cluster-guns"], game.now.pieces[target.who]
    if not piece.destroyed and cluster.attack_dice and (yield from _fills_template(piece)):
        yield Said(f"{piece.name} fills the cluster guns’ template", (shot.firer, piece.id))
        yield from volley(game, shot, target, cluster.attack_dice.plus, cluster)
    else:
        strike = shelling(game, shot, cluster.needs or 1, cluster, barrage=False)
        yield from each_caught(game, strike, game.now.pieces[shot.firer].side, "under the cluster template")


def _fills_template(piece: Piece) -> Procedure[bool]:
    """Whether it fills the template. A Titan does; for a Colossus or Leviathan the players are asked."""
    if has_template(piece) or not isinstance(piece, Machine) or len(piece.units) > 1:
        return has_template(piece)
    title, hint = f"Does {piece.name} fill the barrage template?", "Then the cluster guns all fire at it."
    return (yield from confirm(title, piece.enemy, piece.id, hint))


@fire_mode("deluxe-kannon")
def deluxe_kannon(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    dice = yield from artillery(game, shot, "attack dice")
    if dice != MISFIRE:
        dice = yield from after_damage(game, shot.firer, gun_of(game.now, shot).mount, dice)
        yield from volley(game, shot, target, dice)
        return
    gargant = game.now.pieces[shot.firer]
    yield Said(f"{gargant.name}’s kannon misfires", (gargant.id,), "key")
    if mount := gun_of(game.now, shot).mount:
        yield from roll_damage(game, Harm(gargant.id, mount, gargant.side))


@fire_mode("missiles")
def missiles(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    racks, firer = gun_of(game.now, shot), game.now.pieces[shot.firer]
    left = racks.shots - racks.spent
    number = yield from count(f"How many missiles? {left} left", left, firer.side, firer.id, least=1)
    yield from spend(game, shot, number)
    yield Said(f"{firer.name} launches {many(number, 'missile')}: {left - number} left", (firer.id,))
    if number == left and isinstance(firer, Machine) and firer.card.housing(racks.weapon.id):
        yield MarkPlaced(firer.id, marks.EMPTY_RACKS.of(racks.mount), text="Empty racks count as hull")
    points = yield from attack_dice(game, shot, "Barrage points", 1)
    for nth in range(1, number + 1):
        yield from lay_barrage(game, shot, target if nth == 1 else None, points, last=nth == number)


@fire_mode("rad-bomb")
def rad_bomb(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    """Launch a rad bomb. If the engine that guides it is destroyed or held, it scatters."""
    yield from spend(game, shot)
    if ENGINE not in able(game.now.pieces[shot.firer]):
        shot = replace(shot, indirect=True)
    yield from lay_template(game, shot, target, weapon_of(game.now, shot).needs or 1)


@action("snapper_steam", "who")
def snapper_steam(game: Game, who: str) -> Procedure[None]:
    gargant = game.now.pieces[who]
    paces = {"advance": "Advance: +D6cm", "charge": "Charge: +3D6cm"}
    order = known_order(game.now, gargant)
    if order not in paces:
        order = yield from choose(f"{gargant.name}: how is it moving?", paces, gargant.side, who)
    dice = Dice(3 if order == "charge" else 1)
    extra = yield from roll(f"Snapper’s boiler: {dice}cm more", dice, gargant.side, who)
    yield MarkPlaced(who, EXTRA_MOVE, extra, f"Move +{extra}cm", game.now.turn)
    yield Said(f"{gargant.name}’s Snapper boiler adds {extra}cm to its move", (who,))


@due["movement"]("snapper")
@offer("snapper")
def _steam_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    stopped = known_order(battle, piece) == "first-fire" or not mobile(piece)
    if battle.turn and not (stopped or piece.mark(EXTRA_MOVE) or piece.mark(marks.MOVED)):
        yield job(f"{piece.name}: Snapper’s extra move", snapper_steam, piece.id, who=piece.id)
