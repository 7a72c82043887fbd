"""Barrages, blasts and anything else that catches whatever lies under it. The table says what that is."""

from collections.abc import Callable

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, count, successes
from flagboss.rules.core.requests import AnythingElse, Choice
from flagboss.rules.core.words import doing
from flagboss.rules.epic.battle.requests import pick_target
from flagboss.rules.epic.battle.state import Battle, Game
from flagboss.rules.epic.registry import before_template
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import land_hits
from flagboss.rules.epic.transports.aboard import exposed_like, in_sight, target_doubt

Strike = Callable[[Target, int], Procedure[None]]
"""Deals with so many models of one kind."""
BuildingStrike = Callable[[], Procedure[None]]
"""Deals with one building."""


def barrage_needs(battle: Battle, points: int) -> int:
    return int(battle.content.tables["barrage"].row(points).key.rstrip("+"))


def is_deflected(game: Game, side: int, target: Target | None) -> Procedure[bool]:
    """Whether a template fired by that side is knocked off its mark. It moves as a whole, or not at all."""
    for hook in before_template.of():
        if (yield from hook(game, side, target)):
            return True
    return False


def each_caught(
    game: Game,
    strike: Strike,
    side: int,
    where: str = "under the template",
    first: Target | None = None,
    last: bool = True,
    building: BuildingStrike | None = None,
) -> Procedure[None]:
    """Ask what is caught, unit by unit, and strike each. If this is `last`, the asking can be ignored.

    Give `building` if it can harm one.
    """
    if first and first.who:
        yield from _strike_all(game, strike, first, side, where)
    more = " else" if first and first.who else ""
    ask = AnythingElse if last else Choice
    while True:
        options = {"done": f"Nothing{more}", "more": "Pick a unit"}
        if building:
            options["building"] = "A building"
        chosen = yield ask(f"Anything{more} {where}?", options, side=side, optional=last)
        if chosen == "done":
            return
        more = " else"
        if building and chosen == "building":
            yield from building()
            continue
        target = yield from pick_target(game, f"Tap a unit {where}", side)
        if target is None:
            return
        piece = game.now.pieces[target.who]
        if doubt := target_doubt(piece, target.model):
            yield Said(doing(piece.name, f"is caught {where} (against the rules: {doubt})"), (piece.id,))
        yield from _strike_all(game, strike, target, side, where)


def _strike_all(game: Game, strike: Strike, target: Target, side: int, where: str) -> Procedure[None]:
    piece = game.now.pieces[target.who]
    title = f"{piece.units[target.model].name}: how many are {where}?"
    most = len(exposed_like(piece, target.model))
    if caught := (yield from count(title, most, side, piece.id, least=1)):
        yield from strike(in_sight(piece, target), caught)


def hit_on(game: Game, hit: Hit, needs: int) -> Strike:
    """The usual strike: a D6 for each model, or an automatic hit if it needs 1."""

    def strike(target: Target, models: int) -> Procedure[None]:
        hits = yield from successes(f"To hit: {needs}+", models, needs, hit.side, target.who)
        if not hits:
            yield Said(doing(game.now.pieces[target.who].name, "is not hit"), (target.who,))
        yield from land_hits(game, hit, target, hits)

    return strike
