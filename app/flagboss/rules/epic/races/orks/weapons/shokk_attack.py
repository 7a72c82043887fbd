"""Shokk Attack Guns send Snotlings through the warp, to fight the target or to appear inside it."""

from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, choose, roll
from flagboss.rules.core.scatter import HIT, Scatter, bearing
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.casualties import lose, model_name
from flagboss.rules.epic.battle.requests import TWO_D6, pick_target
from flagboss.rules.epic.battle.state import Game, Machine, Piece
from flagboss.rules.epic.combat import rounds
from flagboss.rules.epic.machines.damage import Harm, roll_damage
from flagboss.rules.epic.races.orks.weapons.victims import insist_on_first_fire, spoil_aim
from flagboss.rules.epic.registry import fire_mode
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.shooting.firing import firers
from flagboss.rules.epic.shooting.hits_and_saves import has_template
from flagboss.rules.epic.transports.aboard import exposed_like


@fire_mode("shokk-attack")
def shokk_attack(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    battery, number = game.now.pieces[shot.firer], firers(game.now, shot)
    yield from insist_on_first_fire(game, battery.id)
    aimed: Target | None = _freshest(game, target)
    for nth in range(1, number + 1):
        if nth > 1:
            aimed = yield from _next_target(game, battery, aimed or target, f"Gun {nth} of {number}")
        if aimed is None:
            return
        yield from _send_snotlings(game, battery, aimed)


def _freshest(game: Game, target: Target) -> Target | None:
    """The model of that kind which has been attacked least."""
    piece = game.now.pieces[target.who]
    models = sorted(exposed_like(piece, target.model), key=lambda n: rounds.fights_so_far(piece, n))
    return Target(piece.id, models[0]) if models else None


def _next_target(game: Game, battery: Piece, last: Target, which: str) -> Procedure[Target | None]:
    piece, fresh = game.now.pieces[last.who], _freshest(game, last)
    options = {"same": "The same model"} if last.model not in piece.lost else {}
    if fresh and fresh.model != last.model:
        options["next"] = f"Another of {piece.name}"
    options["other"] = "Another unit"
    picked = yield from choose(f"{which}: at what?", options, battery.side, battery.id)
    if picked != "other":
        return last if picked == "same" else fresh
    target = yield from pick_target(game, f"{which}: tap its target", battery.side, none="Hold fire")
    return target and _freshest(game, target)


def _send_snotlings(game: Game, battery: Piece, target: Target) -> Procedure[None]:
    side, who = battery.side, battery.id
    pointing = yield Scatter("Where the warp tunnel opens", side=side, about=who)
    if pointing != HIT:
        far = yield from roll("How far: 2D6cm, also the Snotlings’ score", TWO_D6, side, who)
        yield Said(f"The Snotlings appear {far}cm {bearing(pointing)}", (who,))
        near = yield from pick_target(game, "Tap the nearest model within 5cm, friend or foe", side)
        if near and (victim := _freshest(game, near)):
            yield from _swarm(game, battery, victim, far)
        return
    # One at a time, because a total cannot show a double.
    first = yield from roll("Snotlings: first of 2D6", Dice(), side, target.who)
    second = yield from roll(
        f"Snotlings: second of 2D6; a {first} puts them inside", Dice(), side, target.who
    )
    if first == second:
        yield from _invade(game, battery, target)
    else:
        yield from _swarm(game, battery, target, first + second)


def _invade(game: Game, battery: Piece, target: Target) -> Procedure[None]:
    piece = game.now.pieces[target.who]
    yield Said(f"Snotlings appear inside {model_name(piece, target.model)}", (battery.id, piece.id), "key")
    if not isinstance(piece, Machine) or not has_template(piece):
        yield from lose(game, piece.id, [target.model], battery.id)
    elif places := [each for each in piece.card.locations if piece.has(each.id)]:
        dice = Dice(1, len(places)) if len(places) > 1 else Dice(0, plus=1)
        hint = ", ".join(f"{n} {each.short}" for n, each in enumerate(places, 1))
        where = yield from roll(f"A random location ({dice})", dice, battery.side, piece.id, hint)
        yield from roll_damage(game, Harm(piece.id, places[where - 1].id, battery.side, battery.id))


def _swarm(game: Game, battery: Piece, target: Target, score: int) -> Procedure[None]:
    piece = game.now.pieces[target.who]
    name = model_name(piece, target.model)
    if shielded := piece.mark(marks.UNTOUCHABLE):
        yield Said(f"The Snotlings leave {name} alone: {shielded.text.lower()}", (piece.id,))
        return
    further = Dice(rounds.fights_so_far(piece, target.model))
    score += yield from roll(
        f"Snotlings add {further}: it has fought already", further, battery.side, piece.id
    )
    defends = rounds.combat_roll(game.now, piece.id, target.model, foe_race=battery.spec.race)
    defence = yield from rounds.combat_score(game, target.model, defends)
    yield from rounds.count_fight(game, piece.id, target.model)
    if defence == rounds.BLOWN_UP:
        return
    result = "overrun" if score > defence else "are shaken off by"
    yield Said(f"The Snotlings {result} {name}, {score} against {defence}", (battery.id, piece.id))
    if score > defence:
        yield from rounds.defeat(game, target, battery.side, battery.id)
    if target.model not in game.now.pieces[piece.id].lost:
        yield from spoil_aim(game, piece.id, [target.model], "Snotlings")
