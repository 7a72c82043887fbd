"""Elite rerolls. Each Elite unit gives its army one a battle, which any of them may spend."""

from collections.abc import Iterable

from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.requests import Choice
from flagboss.rules.core.words import doing, many
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.registry import Job, action, job, offer

ELITE = "elite"
REROLLED = Key[int]("elite-rerolls")
"""How many of its army's rerolls it has spent."""


def rerolls_left(battle: Battle, piece: Piece, model: int | None = None) -> int:
    """How many it may spend: none unless it is Elite, or that model of it is."""
    if ELITE not in (piece.rules if model is None else piece.units[model].rules):
        return 0
    army = battle.pieces_of(battle.setup.number_of(piece.spec))
    given = sum(any(ELITE in unit.rules for unit in each.units) for each in army)
    return max(given - sum(each.number(REROLLED) for each in army), 0)


def takes_reroll(
    game: Game, who: str, model: int | None, what: str, optional: bool = False
) -> Procedure[bool]:
    """Offer a reroll of `what`, if one is left, and spend it if it is taken."""
    piece = game.now.pieces[who]
    if not (left := rerolls_left(game.now, piece, model)):
        return False
    title, hint = f"{piece.name}: reroll {what}?", f"Its army has {many(left, 'Elite reroll')} left."
    options = {"yes": "Spend a reroll", "no": "Keep the roll"}
    if (yield Choice(title, options, side=piece.side, about=who, hint=hint, optional=optional)) != "yes":
        return False
    yield from spend_reroll(game, who)
    return True


@action("spend_elite_reroll", "who")
def spend_reroll(game: Game, who: str) -> Procedure[None]:
    piece = game.now.pieces[who]
    if left := rerolls_left(game.now, piece):
        yield MarkPlaced(who, REROLLED, piece.number(REROLLED) + 1)
        yield Said(doing(piece.name, f"spends an Elite reroll†: {left - 1} left"), (who,))


@offer(ELITE)
def _reroll_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    if left := rerolls_left(battle, piece):
        hint = "For a roll that you took again on the table."
        yield job(f"Spend an Elite reroll ({left} left)", spend_reroll, piece.id, hint=hint, who=piece.id)
