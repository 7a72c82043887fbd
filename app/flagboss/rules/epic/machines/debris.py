"""How a war machine's damage reaches others: a flying weapon, a blast, a fall, and harm to passengers."""

from contextlib import suppress

from flagboss.content.model.figures import Dice, read_dice
from flagboss.content.model.tables import Effect
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, confirm, roll
from flagboss.rules.core.requests import Skipped
from flagboss.rules.core.scatter import Direction, bearing
from flagboss.rules.epic.battle.casualties import lose, lose_like
from flagboss.rules.epic.battle.requests import stray
from flagboss.rules.epic.battle.state import Carrier, Game, Machine
from flagboss.rules.epic.registry import on_debris, on_loss
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.blast_templates import each_caught, hit_on
from flagboss.rules.epic.shooting.buildings import building_hit_on
from flagboss.rules.epic.shooting.hits_and_saves import land_hits, unsaved
from flagboss.rules.epic.transports.embarking import loads_in, put_out

TRAMPLES_ON = 4


@on_debris()
def _debris(game: Game, who: str, location: str, effect: Effect) -> Procedure[None]:
    machine = game.now.machine(who)
    # Skipping this must not drop the rolls that follow it.
    with suppress(Skipped):
        match effect.do:
            case "explode":
                yield from blast(game, machine, f"{machine.name} blows up", effect.dice, last=False)
            case "fly-off":
                yield from _fly_off(game, machine, location, effect.dice)
            case "fall":
                yield from _fall(game, machine)
            case "stagger":
                yield from _stagger(game, machine, effect.dice)
            case "hit-passengers":
                yield from _hit_passengers(game, machine, effect.n)
            case "unload":
                yield from put_out(game, Carrier(who, 0))


def _fall(game: Game, titan: Machine) -> Procedure[None]:
    pointing = yield Direction(f"Which way does {titan.name} fall?", side=titan.side, about=titan.id)
    yield Said(f"{titan.name} falls {bearing(pointing)}", (titan.id,), "key")
    hit = Hit(titan.side, titan.id, game.now.content.figure("falling-titan"), shot=False)

    def crush(victim: Target, models: int) -> Procedure[None]:
        if game.now.pieces[victim.who].units[victim.model].is_huge:
            yield from land_hits(game, hit, victim, models)
        else:
            yield from lose_like(game, victim.who, victim.model, models, titan.id)

    yield from each_caught(game, crush, titan.side, f"under {titan.name}", last=False)


def _stagger(game: Game, creature: Machine, distance: str) -> Procedure[None]:
    side, who = creature.side, creature.id
    path = yield from stray(f"Which way does {creature.name} stagger?", side, who, read_dice(distance))
    yield Said(f"{creature.name} staggers {path}", (who,))
    strike = hit_on(game, Hit(side, who, shot=False), TRAMPLES_ON)
    yield from each_caught(game, strike, side, "in its way", last=False)
    if (yield from confirm("Does it stagger into difficult or impassable terrain?", side, who)):
        hits = yield from roll("How many hits? (D6)", Dice(), side, who)
        yield from land_hits(game, Hit(creature.enemy, shot=False), Target(who), hits)


def _hit_passengers(game: Game, machine: Machine, most: int) -> Procedure[None]:
    """The last aboard are hit first, so that leaders go last."""
    for load in reversed(loads_in(game.now, Carrier(machine.id, 0))):
        for model in load.last(most).models:
            most -= 1
            if (yield from unsaved(game, Hit(machine.enemy, shot=False), Target(load.who, model), 1)):
                yield from lose(game, load.who, [model])


def _fly_off(game: Game, machine: Machine, location: str, distance: str) -> Procedure[None]:
    fitted = machine.fitted(location)
    what = game.now.content.weapons[fitted.weapon].name if fitted else "wreckage"
    title = f"Which way does the {what} fly?"
    landing = yield from stray(title, machine.side, machine.id, read_dice(distance))
    yield Said(f"{machine.name}’s {what} lands {landing}", (machine.id,))
    strike = hit_on(game, Hit(machine.side, machine.id, shot=False), 1)
    yield from each_caught(game, strike, machine.side, f"under the {what}", last=False)


def blast(game: Game, machine: Machine, title: str, radius: str, last: bool = True) -> Procedure[None]:
    """Roll a radius, and hit every model within it once, with no save modifier."""
    dice = read_dice(radius)
    reach = yield from roll(f"{title} ({dice}cm)", dice, machine.side, machine.id)
    yield Said(f"Everything within {reach}cm of {machine.name} takes a hit", (machine.id,), "key")
    hit = Hit(machine.side, machine.id, shot=False)
    strike, building = hit_on(game, hit, 1), building_hit_on(game, hit)
    yield from each_caught(game, strike, machine.side, f"within {reach}cm", last=last, building=building)


@on_loss("reactor")
def reactor_blast(game: Game, who: str, model: int, by: str) -> Procedure[None]:
    machine = game.now.pieces[who]
    if isinstance(machine, Machine) and machine.card.blast:
        yield from blast(game, machine, f"{machine.name}’s reactor explodes", machine.card.blast)
