"""Taking models off the table, and everything that follows from it."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.requests import Skipped
from flagboss.rules.core.words import doing, listed, many
from flagboss.rules.epic.battle import score
from flagboss.rules.epic.battle.events import ModelLost
from flagboss.rules.epic.battle.state import Game, Machine, Piece
from flagboss.rules.epic.registry import on_loss, on_losses
from flagboss.rules.epic.transports.aboard import exposed_like


def model_name(piece: Piece, model: int) -> str:
    if len(piece.units) == 1:
        return piece.name
    if isinstance(piece, Machine):
        return f"{piece.name}’s {piece.units[model].name if model else 'engine'}"
    return piece.name if _rank_and_file(piece, model) else f"{piece.name} ({_kind(piece, model)})"


def _rank_and_file(piece: Piece, model: int) -> bool:
    """Of the kind that most of the formation is, which its name already tells."""
    return model in max(piece.kinds.values(), key=len)


def _kind(piece: Piece, model: int) -> str:
    return piece.units[model].name.partition(" (")[0]


def lose(game: Game, who: str, models: Iterable[int], by: str = "", by_hand: bool = False) -> Procedure[None]:
    """Remove models. Every loss comes through here, so that cards break and special rules apply."""
    piece = game.now.pieces[who]
    fallen = [model for model in models if model not in piece.lost]
    if not fallen:
        return
    unbroken = [card for card in score.cards_of(game.now, who) if not score.is_broken(game.now, card)]
    for model in fallen:
        yield ModelLost(who, model, by)
    credit = f" to {game.now.pieces[by].name}" if by and by != who else ""
    story = _story(game.now.pieces[who], fallen, credit) + (" (by hand)" if by_hand else "")
    momentous = isinstance(piece, Machine) or game.now.pieces[who].destroyed
    yield Said(story, (who, by) if by else (who,), "key" if momentous else "")
    for card in unbroken:
        vp = score.card_vp(game.now, card)
        if score.is_broken(game.now, card) and (vp or card.tests_morale):
            broken = doing(card.name, "is broken") if card.tests_morale else ""
            gain = f"{vp} VP to {game.now.side_name(piece.enemy)}" if vp else ""
            yield Said(": ".join(filter(None, (broken, gain))), (who,), "key")
    for all_at_once in on_losses.of():
        with suppress(Skipped):
            yield from all_at_once(game, who, fallen, by)
    for model in fallen:
        for hook in on_loss.of(piece.units[model].rules):
            with suppress(Skipped):
                yield from hook(game, who, model, by)


def lose_like(game: Game, who: str, model: int, number: int, by: str = "") -> Procedure[None]:
    """Remove that many models of one kind, from the back of those that are exposed."""
    yield from lose(game, who, exposed_like(game.now.pieces[who], model)[::-1][:number], by)


def _story(piece: Piece, fallen: list[int], credit: str) -> str:
    if isinstance(piece, Machine) or len(piece.units) == 1:
        names = listed([model_name(piece, model) for model in fallen])
        return f"{names} {'is' if len(fallen) == 1 else 'are'} lost{credit}"
    what = listed([f"{n} × {name}" for name, n in Counter(_kind(piece, model) for model in fallen).items()])
    if all(_rank_and_file(piece, model) for model in fallen):
        what = many(len(fallen), "stand" if piece.units[fallen[0]].is_troops else "model")
    left = f"{len(piece.standing)} left" if piece.standing else "wiped out"
    return doing(piece.name, f"loses {what}{credit}: {left}")
