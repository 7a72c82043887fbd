"""The rolls that repair cards bring to the movement phase."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from flagboss.content.model.figures import modifier
from flagboss.content.model.repair_cards import Does, Repair
from flagboss.rules.core.actions import Action
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, count, roll, successes
from flagboss.rules.core.requests import Roll
from flagboss.rules.core.scatter import HIT, Scatter, bearing
from flagboss.rules.core.words import doing
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import mobile
from flagboss.rules.epic.battle.casualties import lose
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.registry import Job, Urgency, action, due, job, offer
from flagboss.rules.epic.repair_cards.holders import Holders, holders
from flagboss.rules.epic.repair_cards.refit import KUSTOMISED
from flagboss.rules.epic.turn.orders import known_order

USED = Key[int]("repair-used")
"""With a card's id: its roll has been made this turn."""


def _holding(piece: Piece, kind: Does, card: str) -> Iterator[Holders]:
    """Empty once every model with the card is lost."""
    return (each for each in holders(piece, kind) if each.card.id == card)


def _note_used(game: Game, who: str, card: str, text: str = "") -> MarkPlaced[Any]:
    return MarkPlaced(who, USED.of(card), text=text, until=game.now.turn)


@action("roll_extra_move", "who", "card")
def roll_extra_move(game: Game, who: str, card: str) -> Procedure[None]:
    """Roll the extra move: once for the whole formation, and added once whatever its order."""
    piece = game.now.pieces[who]
    for repair, effect, _ in _holding(piece, "move", card):
        far = yield from roll(
            f"{piece.name}: {repair.title} (+{effect.roll}cm)", effect.roll, piece.side, who
        )
        yield _note_used(game, who, card, f"{repair.name}: +{far}cm")
        yield Said(doing(piece.name, f"moves {far}cm further for {repair.title}"), (who,))


@action("boost", "who", "card")
def boost(game: Game, who: str, card: str) -> Procedure[None]:
    """Roll each model's boosted move. Too high a roll destroys it."""
    piece = game.now.pieces[who]
    for repair, effect, models in _holding(piece, "boost", card):
        distances = []
        for nth, model in enumerate(models[::-1], 1):
            title = f"{repair.title}, model {nth} of {len(models)} ({effect.roll}cm)"
            hint = f"{effect.on} or more destroys it."
            rolled = yield Roll(title, effect.roll, side=piece.side, about=who, hint=hint, series=card)
            if (far := rolled + effect.roll.plus) < effect.on:
                distances.append(f"{far}cm")
            else:
                yield Said(f"{piece.name}: model {nth} shakes itself apart on a {far}", (who,))
                yield from lose(game, who, [model])
        went = ", ".join(distances)
        yield _note_used(game, who, card, went and f"Boosted {went}")
        if went:
            yield Said(doing(piece.name, f"roars straight ahead: {went}"), (who,))


@action("charge_flat_out", "who", "card")
def charge_flat_out(game: Game, who: str, card: str) -> Procedure[None]:
    piece = game.now.pieces[who]
    for repair, effect, models in _holding(piece, "charge-rate", card):
        safe = effect.on + 1
        title = f"{piece.name}: {repair.title}. Each stays on its wheels on {safe}+"
        upright = yield from successes(title, len(models), safe, piece.side, who)
        rates = sorted({modifier(piece.units[model].move) * effect.n for model in models})
        far = " or ".join(f"{each}cm" for each in rates)
        yield _note_used(game, who, card, f"{repair.name}: charges {far}")
        yield Said(doing(piece.name, f"charges {far} on {repair.title}"), (who,))
        yield from lose(game, who, models[upright:])


@action("land_from_jump", "who", "card")
def land_from_jump(game: Game, who: str, card: str) -> Procedure[None]:
    """Scatter each stand as it lands. A hit with a high roll kills it, and so does bad ground."""
    piece = game.now.pieces[who]
    for repair, effect, models in _holding(piece, "jump", card):
        landed = []
        for nth, model in enumerate(models, 1):
            stand = f"stand {nth} of {len(models)}"
            pointing = yield Scatter(f"{repair.title}, {stand}", side=piece.side, about=who, series=card)
            title = f"A hit: {effect.on}+ kills it" if pointing == HIT else f"How far: {effect.roll}cm"
            far = yield Roll(title, effect.roll, side=piece.side, about=who, series=card)
            far += effect.roll.plus
            if pointing == HIT and far >= effect.on:
                yield Said(f"{piece.name}: {stand} blows up in mid-air", (who,))
                yield from lose(game, who, [model])
                continue
            where = "on the spot" if pointing == HIT else f"{far}cm {bearing(pointing)}"
            yield Said(f"{piece.name}: {stand} lands {where}", (who,))
            landed.append(model)
        yield _note_used(game, who, card)
        title = "How many came down in difficult or impassable terrain?"
        wrecked = yield from count(title, len(landed), piece.side, who)
        yield from lose(game, who, landed[::-1][:wrecked])


def _may_move(battle: Battle, piece: Piece) -> bool:
    """A unit that needs no order counts as on first fire, and still moves."""
    stands_still = piece.mark(marks.ORDER) and known_order(battle, piece) == "first-fire"
    return bool(battle.turn) and not stands_still and bool(mobile(piece))


@offer(KUSTOMISED)
def _rolls_to_make(battle: Battle, piece: Piece) -> Iterable[Job]:
    """Those that the player may leave are notes, so that they are not listed as skipped."""
    if not _may_move(battle, piece):
        return
    unmoved, may_charge = not piece.mark(marks.MOVED), known_order(battle, piece) in ("", "charge")
    for card, effect, _ in holders(piece, "move", "jump", "boost", "charge-rate"):
        if piece.mark(USED.of(card.id)):
            continue
        if effect.do == "move" and effect.dice and unmoved:
            yield _job("Roll for", roll_extra_move, piece, card, Urgency.TASK)
        elif effect.do == "jump":
            yield _job("Land with", land_from_jump, piece, card, Urgency.TASK)
        elif effect.do == "boost":
            yield _job("Use", boost, piece, card, Urgency.NOTE)
        elif effect.do == "charge-rate" and may_charge and unmoved:
            yield _job("Charge on", charge_flat_out, piece, card, Urgency.NOTE)


def _job(verb: str, does: Action, piece: Piece, card: Repair, urgency: Urgency) -> Job:
    return job(f"{verb} {card.name}", does, piece.id, urgency, card.text, who=piece.id, card=card.id)


@due["movement"](KUSTOMISED)
def _rolls_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    for each in _rolls_to_make(battle, piece):
        yield replace(each, title=f"{piece.name}: {each.title[0].lower()}{each.title[1:]}")
