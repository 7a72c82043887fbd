"""What flies off a war machine and hits others: a weapon that is blown off, and the blast of its end."""

from contextlib import suppress

from flagboss.content.model.figures import read_dice
from flagboss.content.model.tables import Effect
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, roll
from flagboss.rules.core.requests import Skipped
from flagboss.rules.epic.battle.requests import stray
from flagboss.rules.epic.battle.state import Game, Machine
from flagboss.rules.epic.registry import on_debris, on_loss
from flagboss.rules.epic.shooting.attack import Hit
from flagboss.rules.epic.shooting.blast_templates import each_caught, hit_on
from flagboss.rules.epic.shooting.buildings import building_hit_on


@on_debris()
def _debris(game: Game, who: str, location: str, effect: Effect) -> Procedure[None]:
    machine = game.now.machine(who)
    # Skipping this must not drop the rolls that follow it.
    with suppress(Skipped):
        if effect.do == "explode":
            yield from blast(game, machine, f"{machine.name} blows up", effect.dice, last=False)
        else:
            yield from _fly_off(game, machine, location, effect.dice)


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
