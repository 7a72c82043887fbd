"""The repair card that can send a stand to another mob before the battle."""

from collections.abc import Iterable

from flagboss.content.model.units import Unit
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, successes
from flagboss.rules.core.words import doing, many
from flagboss.rules.epic.battle.events import MarkPlaced, ModelTransferred
from flagboss.rules.epic.battle.state import SET_UP, Battle, Formation, Game, Piece
from flagboss.rules.epic.registry import Job, Urgency, action, due, job
from flagboss.rules.epic.repair_cards.holders import Holders, holders
from flagboss.rules.epic.repair_cards.refit import KUSTOMISED

TRIED = Key[int]("transformation-tried")
"""With a card's id: its dice have been rolled."""


def _untried(piece: Piece) -> list[Holders]:
    found = holders(piece, "transform") if isinstance(piece, Formation) else []
    return [each for each in found if not piece.mark(TRIED.of(each.card.id))]


def _mob_for(battle: Battle, piece: Piece, unit: Unit) -> str:
    """The id of the side's mob of such models, or one for a new mob."""
    mobs = (each for each in battle.formations if each.side == piece.side and each.kinds.keys() == {unit.id})
    return next((each.id for each in mobs), f"{piece.id}-{unit.id}")


@action("try_transformation", "who")
def try_transformation(game: Game, who: str) -> Procedure[None]:
    piece = game.now.pieces[who]
    for card, effect, models in _untried(piece):
        unit = game.now.content.units[effect.unit]
        title = f"{piece.name}: {card.title}. Each {effect.on}+ joins the {unit.name}"
        changed = yield from successes(title, len(models), effect.on, piece.side, who)
        yield MarkPlaced(who, TRIED.of(card.id))
        for model in models[::-1][:changed]:
            yield ModelTransferred(who, model, unit.id, _mob_for(game.now, piece, unit))
        yield Said(doing(piece.name, f"sends {many(changed, 'stand')} to the {unit.name}"), (who,))


@due[SET_UP](KUSTOMISED)
def _transformation_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    for each in _untried(piece)[:1]:
        title = f"{piece.name}: roll for {each.card.name}"
        yield job(title, try_transformation, piece.id, Urgency.CARD, who=piece.id)
