"""Pulsa Rokkits, and the force fields that they leave on the table."""

from collections.abc import Iterable
from functools import partial

from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, count, roll, roll_row, successes
from flagboss.rules.epic.battle.casualties import lose_like
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.marks import Mark
from flagboss.rules.epic.battle.requests import scatter
from flagboss.rules.epic.battle.state import TABLE, Battle, Game, Machine
from flagboss.rules.epic.races.orks.weapons.victims import (
    hit_one_model,
    insist_on_first_fire,
    is_titan,
    spoil_aim,
)
from flagboss.rules.epic.registry import (
    Job,
    Urgency,
    action,
    battle_due,
    battle_offer,
    fire_mode,
    job,
    on_loss,
)
from flagboss.rules.epic.shooting import armament
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.blast_templates import Strike, each_caught, hit_on
from flagboss.rules.epic.shooting.buildings import building_hit_on, bury_occupants
from flagboss.rules.epic.shooting.firing import gun_of, spend, weapon_of
from flagboss.rules.epic.shooting.hits_and_saves import land_hits
from flagboss.rules.epic.transports.aboard import exposed_like

FIELD = Key[int]("pulsa-field")
"""On the table, with the battery's id and the rokkit's number. The value is the turn it landed."""
PULSED = Key[int]("pulsed")
LAUNCHED = Key[int]("launched")
"""With a crawler's place: its rokkit is gone."""
LEAST_RANGE, MOST_FUEL = 50, 20
SAVE_MOD, TROOPS_DIE_ON, TITAN_HITS, FRINGE_HIT_ON = -2, 4, 6, 3


@fire_mode("pulsa", aimed=False)
def launch_pulsa(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    battery = game.now.pieces[shot.firer]
    side, who = battery.side, battery.id
    yield from insist_on_first_fire(game, who)
    hint = f"It flies straight ahead, {LEAST_RANGE}cm and a D6 for each."
    fuel = yield from count("How much fuel?", MOST_FUEL, side, who, least=1, hint=hint)
    gun, battery = gun_of(game.now, shot), game.now.pieces[who]
    loaded = [n for n in battery.standing_like(gun.model) if not battery.mark(LAUNCHED.of(n))]
    if loaded := [n for n in loaded if n in gun.able] or loaded:
        yield MarkPlaced(who, LAUNCHED.of(loaded[0]))
    yield from spend(game, shot)
    field = FIELD.of(who, gun.spent + 1)
    yield MarkPlaced(TABLE, field, game.now.turn, f"Pulsa field {gun.spent + 1} of {battery.name}")
    dice = Dice(fuel, plus=LEAST_RANGE)
    far = yield from roll(f"The rokkit’s flight ({dice}cm)", dice, side, who)
    drift = yield from scatter("Where the rokkit lands", side, who)
    veer = f", then veers {drift}" if drift else ""
    yield Said(f"The {weapon_of(game.now, shot).name} flies {far}cm{veer}", (who,))
    yield from pulse(game, field)


@on_loss()
def _crawler_lost(game: Game, who: str, model: int, by: str) -> Procedure[None]:
    """A rokkit that is still on its crawler is lost with it."""
    battery, content = game.now.pieces[who], game.now.content
    rokkits = [each for each in battery.units[model].weapons if content.weapons[each].fire_mode == "pulsa"]
    if not rokkits or battery.mark(LAUNCHED.of(model)):
        return
    yield MarkPlaced(who, LAUNCHED.of(model))
    for gun in armament.guns(content, battery):
        if gun.weapon.id in rokkits and gun.spent < gun.shots:
            yield from spend(game, Shot(who, gun.key))


@action("pulse", "field")
def pulse(game: Game, field: str) -> Procedure[None]:
    mark = game.now.mark(Key(field))
    if mark is None:
        return
    battery = game.now.pieces[mark.key.details()[0]]
    hit = Hit(battery.side, battery.id, SAVE_MOD, shot=False)
    table = game.now.content.tables["pulsa-rokkit"].model_copy(update={"name": mark.text})
    row, rolled = yield from roll_row(table, hit.side, hit.by)
    yield MarkPlaced(TABLE, PULSED.of(field), until=game.now.turn)
    if row.key != "hum":
        yield MarkCleared(TABLE, mark.key)
    yield Said(f"{mark.text}: {row.title}. {row.text}", (hit.by,), "key" if row.key == "ka-boom" else "")
    where = f"under the {'barrage' if mark.value == game.now.turn else '12cm'} template"
    if row.key == "ka-boom":
        level = partial(_level_building, game, hit.by)
        yield from each_caught(game, _blast(game, hit), hit.side, where, last=False, building=level)
        strike, building = hit_on(game, hit, FRINGE_HIT_ON), building_hit_on(game, hit, FRINGE_HIT_ON)
        yield from each_caught(game, strike, hit.side, "within 6cm of its edge", building=building)
    else:
        building = building_hit_on(game, hit, hits=rolled)
        yield from each_caught(game, _ripples(game, hit, rolled), hit.side, where, building=building)


def _level_building(game: Game, by: str) -> Procedure[None]:
    yield Said("The building collapses, with no save", (by,))
    yield from bury_occupants(game, by, last=False)


def _blast(game: Game, hit: Hit) -> Strike:
    def strike(target: Target, models: int) -> Procedure[None]:
        if is_titan(game.now.pieces[target.who]):
            yield from land_hits(game, hit, target, TITAN_HITS)
        else:
            yield from lose_like(game, target.who, target.model, models, hit.by)

    return strike


def _ripples(game: Game, hit: Hit, hits: int) -> Strike:
    def strike(target: Target, models: int) -> Procedure[None]:
        piece = game.now.pieces[target.who]
        caught = exposed_like(piece, target.model)[-models:]
        if piece.units[target.model].is_troops:
            title = f"Troop stands die on {TROOPS_DIE_ON}+"
            killed = yield from successes(title, models, TROOPS_DIE_ON, hit.side, piece.id)
            yield from lose_like(game, piece.id, target.model, killed, hit.by)
        elif isinstance(piece, Machine):
            yield from land_hits(game, hit, target, hits)
        else:
            for model in caught:
                yield from hit_one_model(game, hit, Target(piece.id, model), hits)
        survivors = [model for model in caught if model not in game.now.pieces[piece.id].lost]
        if survivors and not is_titan(piece):
            yield Said(f"What is left of {piece.name} is pushed to the template’s edge", (piece.id,))
            yield from spoil_aim(game, piece.id, survivors, "Pulsed")

    return strike


def _humming(battle: Battle) -> list[Mark]:
    return [field for field in battle.marks_of(FIELD) if not battle.mark(PULSED.of(field.key))]


def _pulsing(field: Mark) -> Job:
    return job(f"{field.text}: roll", pulse, urgency=Urgency.ASK, lapses=True, field=field.key)


@battle_due["first-fire"]()
def _pulses_due(battle: Battle) -> Iterable[Job]:
    return (_pulsing(field) for field in _humming(battle) if field.value != battle.turn)


@battle_offer()
def _pulse_offers(battle: Battle) -> Iterable[Job]:
    """For a landing roll that was skipped, and for play with the phases off."""
    return (
        _pulsing(field) for field in _humming(battle) if field.value == battle.turn or not battle.phases_on
    )
