"""The Dragster's deflektor field bounces enemy shots away from whatever is in or behind it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose, confirm
from flagboss.rules.core.requests import Skipped
from flagboss.rules.core.scatter import HIT, Scatter, bearing
from flagboss.rules.epic.battle.acting import conferring
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.requests import pick_target, scatter
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.races.orks.weapons.victims import is_titan
from flagboss.rules.epic.registry import Job, action, before_hits, before_template, job, offer
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import land_hits

INSIDE = Key[int]("inside-field")
ALONE = Key[int]("shelters-nobody")
REACH = "It reaches 6cm."
ANSWERS = {"no": "No", "nobody": "No, nothing is this turn", "behind": "Behind it", "inside": "Inside it"}


@before_hits()
def _deflect(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[int]:
    """Roll to bounce each hit off the field. After a skip, those that are not yet deflected land."""
    piece = game.now.pieces[target.who]
    if not hit.shot or hit.psychic or hit.barrage or hit.side == piece.side or is_titan(piece):
        return hits
    deflected = 0
    with suppress(Skipped):
        if not (yield from _is_sheltered(game, piece.side, piece)):
            return hits
        for nth in range(1, hits + 1):
            which = f", hit {nth} of {hits}" if hits > 1 else ""
            pointing = yield Scatter(
                f"Deflektor{which}: an arrow bounces it", side=piece.side, about=piece.id
            )
            if pointing != HIT:
                deflected += 1
                yield Said(f"A shot bounces {bearing(pointing)}, for the rest of its range", (piece.id,))
                yield from _ricochet(game, hit, piece.side)
    return hits - deflected


def _is_sheltered(game: Game, side: int, piece: Piece | None) -> Procedure[bool]:
    """Ask whether a Dragster's field covers the unit or, with none, a template."""
    dragsters = conferring(game.now, side, "deflektor")
    if not dragsters:
        return False
    if piece and (piece.mark(INSIDE) or any(each.id == piece.id for each in dragsters)):
        return True
    if piece is None:
        return (
            yield from confirm("Does the template fall in or behind a Dragster’s field?", side, hint=REACH)
        )
    if all(each.mark(ALONE) for each in dragsters):
        return False
    answer = yield from choose(
        f"Is {piece.name} covered by a Dragster’s field?", ANSWERS, side, piece.id, REACH
    )
    if answer == "inside":
        yield MarkPlaced(piece.id, INSIDE, text="Inside a deflektor field", until=game.now.turn)
    if answer == "nobody":
        for each in dragsters:
            yield MarkPlaced(each.id, ALONE, text="Shelters only itself", until=game.now.turn)
    return answer in ("inside", "behind")


def _ricochet(game: Game, hit: Hit, side: int) -> Procedure[None]:
    with suppress(Skipped):
        if victim := (
            yield from pick_target(game, "Tap the first thing in its path, outside the field", side)
        ):
            yield from land_hits(game, replace(hit, facing="", shot=False), victim, 1)


@before_template()
def _bounce_template(game: Game, firing: int, target: Target | None) -> Procedure[bool]:
    """One roll, before any to hit, moves the whole template."""
    piece, side = game.now.pieces.get(target.who) if target else None, 1 - firing
    if piece and (piece.side == firing or is_titan(piece)):
        return False
    with suppress(Skipped):
        if (yield from _is_sheltered(game, side, piece)):
            about = piece.id if piece else ""
            if drift := (yield from scatter("Deflektor: an arrow bounces the barrage", side, about, Dice(4))):
                yield Said(f"The barrage bounces {drift}", (about,) if about else ())
                return True
    return False


@action("shelter_others", "who")
def shelter_others(game: Game, who: str) -> Procedure[None]:
    yield MarkCleared(who, ALONE)
    yield Said(f"{game.now.pieces[who].name} may be sheltering others after all", (who,))


@offer("deflektor")
def _shelter_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    if piece.mark(ALONE):
        yield job("Ask about its field again", shelter_others, piece.id, who=piece.id)
