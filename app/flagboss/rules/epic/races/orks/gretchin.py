"""Gretchin copy the order of the Orks that they tag along with."""

from collections.abc import Iterable

from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.requests import pick_target
from flagboss.rules.epic.battle.state import SET_UP, Battle, Formation, Game, Piece
from flagboss.rules.epic.races.orks.weapons.victims import on_table
from flagboss.rules.epic.registry import Job, Orders, action, due, job, offer, order_rule
from flagboss.rules.epic.turn.orders import known_order

FOLLOWS = Key[str]("follows")


def _worth_following(battle: Battle, gretchin: Piece) -> list[Piece]:
    orks = (each for each in on_table(battle, gretchin.side) if each.spec.race == "ork")
    return [each for each in orks if isinstance(each, Formation) and "gretchin" not in each.rules]


def followed(battle: Battle, gretchin: Piece) -> Piece | None:
    """The Orks that they follow. Never other Gretchin, so no two mobs can wait on each other's order."""
    orks = battle.pieces.get(gretchin.word(FOLLOWS))
    return orks if orks and not orks.destroyed and "gretchin" not in orks.rules else None


@action("tag_along", "who")
def tag_along(game: Game, who: str) -> Procedure[None]:
    mob = game.now.pieces[who]
    title, among = f"Tap the Orks that {mob.name} follows", _worth_following(game.now, mob)
    if orks := (yield from pick_target(game, title, mob.side, among, "Not yet", any_model=True)):
        name = game.now.pieces[orks.who].name
        yield MarkPlaced(who, FOLLOWS, orks.who, f"Follows {name}")
        yield Said(f"{mob.name} tags along with {name}", (who, orks.who))


@order_rule("gretchin")
def _copied_order(battle: Battle, piece: Piece) -> Orders | None:
    orks = followed(battle, piece)
    if orks is None:
        return None
    return Orders((), f"Copies {orks.name}, and stays within 10cm.", fixed=known_order(battle, orks))


@due[SET_UP]("gretchin")
@due["orders"]("gretchin")
@offer("gretchin")
def _following_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if not followed(battle, piece) and _worth_following(battle, piece):
        hint = "Its Orks are dead: the next nearest." if piece.mark(FOLLOWS) else "Within 10cm."
        yield job(f"{piece.name}: pick Orks to follow", tag_along, piece.id, hint=hint, who=piece.id)
