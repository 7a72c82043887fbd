"""Buzzer squigs from a katapult, and the last charge of a Squiggoth."""

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, passes
from flagboss.rules.epic.battle.casualties import lose_like
from flagboss.rules.epic.battle.requests import scatter, stray
from flagboss.rules.epic.battle.state import Game
from flagboss.rules.epic.races.orks.weapons.victims import has_no_save
from flagboss.rules.epic.registry import fire_mode, on_loss
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.blast_templates import Strike, each_caught, hit_on
from flagboss.rules.epic.shooting.firing import firers, weapon_of
from flagboss.rules.epic.shooting.hits_and_saves import failed_saves, land_hits

FRENZY_ON, TRAMPLES_ON = 6, 4


@fire_mode("buzzer-squigs")
def lob_squigs(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    battery, number = game.now.pieces[shot.firer], firers(game.now, shot)
    side, who = battery.side, battery.id
    # A swarm is all round its prey, so facing does not count, and there is no shot to deflect.
    bites = _bites(game, Hit(side, who, weapon_of(game.now, shot).save_modifier, shot=False))
    for nth in range(1, number + 1):
        pot = f"Pot {nth} of {number}" if number > 1 else "The pot"
        drift = yield from scatter(f"{pot}: where it lands", side, who)
        yield Said(f"{pot} bursts {drift or 'on target'}", (who,))
        kills, first = len(game.now.kills), target if nth == 1 and not drift else None
        yield from each_caught(game, bites, side, "under the swarm", first, last=False)
        fed = len(game.now.kills) > kills
        if fed and (yield from passes(f"Feeding frenzy on a {FRENZY_ON}", FRENZY_ON, side, who)):
            drift = yield from stray("Which way the swarm goes", side, who)
            yield Said(f"Still hungry, the swarm moves {drift}", (who,))
            yield from each_caught(game, bites, side, "in the swarm’s path", last=nth == number)


def _bites(game: Game, hit: Hit) -> Strike:
    def strike(target: Target, models: int) -> Procedure[None]:
        piece = game.now.pieces[target.who]
        if piece.spec.race == "ork":
            yield Said(f"The squigs do not care for the taste of {piece.name}", (piece.id,))
        elif has_no_save(piece, target.model):
            # The one case where a modifier makes a save out of none.
            eaten = yield from failed_saves(piece, piece.units[target.model].name, 7, hit.save_mod, models)
            yield from lose_like(game, piece.id, target.model, eaten, hit.by)
        else:
            yield from land_hits(game, hit, target, models)

    return strike


@on_loss("rampage")
def _rampage(game: Game, who: str, model: int, by: str) -> Procedure[None]:
    herd = game.now.pieces[who]
    name = herd.units[model].name
    drift = yield from scatter(f"The dying {name}: an arrow is a rampage", herd.side, who)
    yield Said(f"The {name} {f'rampages {drift}' if drift else 'folds up where it stands'}", (who,))
    if drift:
        trample = hit_on(game, Hit(herd.side, who, shot=False), TRAMPLES_ON)
        yield from each_caught(game, trample, herd.side, "in its path", last=False)
