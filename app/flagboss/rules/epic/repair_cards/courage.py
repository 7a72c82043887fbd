"""The repair card that steadies those of its own race around it."""

from flagboss.content.model.figures import signed
from flagboss.rules.core.procedures import Procedure, confirm
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.state import Game, Piece
from flagboss.rules.epic.repair_cards.holders import holders
from flagboss.rules.epic.turn.morale import encouragement


@encouragement()
def _within_earshot(game: Game, piece: Piece, short_by: int) -> Procedure[str]:
    """The table is asked only when the bonus would turn the check. A formation's own is in its morale."""
    friends = (each for each in game.now.pieces.values() if each.side == piece.side)
    for friend in (each for each in friends if each.spec.race == piece.spec.race):
        for card, effect, models in holders(friend, "morale-nearby") if friend.spec.repairs else ():
            if effect.n >= short_by and card.id not in piece.spec.repairs and set(models) & set(able(friend)):
                title = f"Is {friend.name} within {effect.cm}cm? ({card.title}: {signed(effect.n)})"
                if (yield from confirm(title, piece.side, piece.id)):
                    return f"the {card.name} of {friend.name}"
    return ""
