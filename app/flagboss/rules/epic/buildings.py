"""Buildings are not on the roster: the app rolls their saves, and asks who was inside."""

from flagboss.content.figures import signed
from flagboss.rules.epic.casualties import lose_like
from flagboss.rules.epic.shots import Target
from flagboss.rules.epic.state import Game
from flagboss.rules.epic.templates import each_caught
from flagboss.rules.events import Said
from flagboss.rules.procedures import Procedure, passes


def building_falls(game: Game, by: str, modifier: int = 0) -> Procedure[bool]:
    save = game.now.content.core["building-save"]
    needs, after = save.value - modifier, f" after {signed(modifier)}" if modifier else ""
    stands = yield from passes(
        f"Building save: {needs}+{save.mark()}{after}", needs, game.now.pieces[by].side, by
    )
    why = f": its {save.value}+{save.mark()} save is no use{after}" if needs > 6 else ""
    yield Said("The building stands" if stands else f"The building collapses{why}", (by,))
    return not stands


def bury_occupants(game: Game, by: str) -> Procedure[None]:
    def bury(victim: Target, models: int) -> Procedure[None]:
        yield from lose_like(game, victim.who, victim.model, models, by)

    yield from each_caught(game, bury, game.now.pieces[by].side, "inside the building")
