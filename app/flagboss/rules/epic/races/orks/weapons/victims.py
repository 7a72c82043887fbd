"""Small steps that several of the Orks' odder weapons share."""

from collections.abc import Iterable
from dataclasses import replace

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.casualties import lose, lose_like
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.parts import one_of
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.registry import before_hits, instead_of_saves
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.blast_templates import Strike
from flagboss.rules.epic.shooting.hits_and_saves import has_template, save_of, unsaved
from flagboss.rules.epic.turn.orders import known_order


def is_titan(piece: Piece) -> bool:
    return has_template(piece) or piece.units[0].type == "titan"


def has_no_save(piece: Piece, model: int) -> bool:
    """Whether the model has no save at all. A template, or a special way of saving, counts as one."""
    special = has_template(piece) or instead_of_saves.of(piece.units[model].rules)
    return save_of(piece, model) is None and not special


def on_table(battle: Battle, side: int, rule: str = "") -> list[Piece]:
    """A side's units that still stand; with a rule, those that have it."""
    pieces = (each for each in battle.pieces.values() if each.side == side and not each.destroyed)
    return [each for each in pieces if not each.in_reserve and (not rule or rule in each.rules)]


def undeflected(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[int]:
    """Return how many hits reach the target, for a weapon that does something of its own with them."""
    for hook in before_hits.of(game.now.pieces[target.who].rules):
        if hits:
            hits = yield from hook(game, hit, target, hits)
    return hits


def hit_one_model(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[None]:
    """Land all the hits on this very model of a formation, so that no more than one is lost."""
    if hits and (yield from unsaved(game, hit, replace(target, only=True), hits)):
        yield from lose(game, target.who, [target.model], hit.by)


def destroy_all_but_titans(game: Game, by: str) -> Strike:
    def strike(target: Target, models: int) -> Procedure[None]:
        piece = game.now.pieces[target.who]
        if is_titan(piece):
            yield Said(f"{piece.name} is too big to be harmed", (piece.id,))
        else:
            yield from lose_like(game, target.who, target.model, models, by)

    return strike


def spoil_aim(game: Game, who: str, models: Iterable[int], why: str) -> Procedure[None]:
    """Stop these models from firing for the rest of the turn."""
    piece = game.now.pieces[who]
    for model in models:
        text = f"{one_of(piece, model)}{why}, cannot fire"
        yield MarkPlaced(who, marks.CANNOT_FIRE.of(model), text=text, until=game.now.turn)


def insist_on_first_fire(game: Game, who: str) -> Procedure[None]:
    """Note in the log that the weapon needs first fire orders, if it is advancing."""
    piece = game.now.pieces[who]
    if known_order(game.now, piece) == "advance":
        yield Said(f"Against the rules: {piece.name} can fire only on first fire orders", (who,))
