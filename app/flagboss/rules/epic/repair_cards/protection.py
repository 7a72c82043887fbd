"""The saves that repair cards add, and the cards that make a model harder to hit."""

from collections.abc import Iterable
from dataclasses import replace

from flagboss.rules.core.procedures import Procedure
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.state import Battle, Game
from flagboss.rules.epic.registry import harder_to_hit, instead_of_saves
from flagboss.rules.epic.repair_cards.refit import KUSTOM_SAVE, KUSTOMISED, Refitted, gains
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import facing_modifier, failed_saves


@instead_of_saves(KUSTOM_SAVE)
def _kustom_saves(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[int]:
    """A field saves first, the same from every side. What gets through meets the model's own save."""
    if hit.bypass_saves:
        return hits
    piece = game.now.pieces[target.who]
    for card, effect in gains(piece.units[target.model], "extra-save"):
        if hits:
            hits = yield from failed_saves(piece, card.title, effect.on, hit.save_mod, hits)
            hit = replace(hit, save_mod=hit.save_mod + effect.n)
    return (yield from _own_save(game, hit, target, hits)) if hits else 0


def _own_save(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[int]:
    """Its armour or its fixed save, whichever is the better against this hit."""
    piece = game.now.pieces[target.who]
    unit = piece.units[target.model]
    for special in instead_of_saves.of(unit.rules):
        if special is not _kustom_saves:
            # A save that is rolled for, as a Speedsta's is, has no figure for plating to change.
            plating = sum(effect.n for _, effect in gains(unit, "save"))
            return (yield from special(game, replace(hit, save_mod=hit.save_mod + plating), target, hits))
    armour = piece.number(marks.SAVE) or (unit.armour if isinstance(unit, Refitted) else unit.saves_on)
    modifier = hit.save_mod + facing_modifier(game.now, hit, target)
    fixed = min(gains(unit, "fixed-save"), key=lambda each: each.effect.on, default=None)
    if fixed and (armour is None or fixed.effect.on < armour - modifier):
        return (yield from failed_saves(piece, f"{fixed.card.title} fixed", fixed.effect.on, 0, hits))
    return (yield from failed_saves(piece, unit.name, armour, modifier, hits))


@harder_to_hit(KUSTOMISED)
def _too_fast(battle: Battle, target: Target) -> Iterable[tuple[int, str]]:
    unit = battle.pieces[target.who].units[target.model]
    return [(effect.n, card.title) for card, effect in gains(unit, "hard-to-hit")]
