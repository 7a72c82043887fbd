"""Buildings are not on the roster: the app rolls their saves, and asks who was inside."""

from flagboss.content.model.figures import Dice, signed
from flagboss.content.model.units import Figure
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, choose, passes, roll
from flagboss.rules.epic.battle.casualties import lose_like
from flagboss.rules.epic.battle.state import Game
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.blast_templates import BuildingStrike, each_caught

KINDS = {
    "light-building-save": "Light",
    "standard-building-save": "Standard",
    "fortification-save": "Fortification",
}
"""The core figure of each kind's save, and the kind's name."""


def building_falls(game: Game, by: str, modifier: int = 0, hits: int = 1) -> Procedure[bool]:
    """Roll one building's save for each hit, and say whether it collapses. A sure thing is not rolled."""
    side = game.now.pieces[by].side
    save, dice = yield from _building_save(game, by)
    needs, after = save.value - modifier, f" after {signed(modifier)}" if modifier else ""
    stands, source = needs <= dice.highest, save.mark("value")
    for nth in range(1, hits + 1):
        if stands and needs > dice.lowest:
            which = f", hit {nth} of {hits}" if hits > 1 else ""
            title = f"Building save{which}: {needs}+{source} on {dice}{after}"
            stands = (yield from roll(title, dice, side, by, needs=needs)) >= needs
    why = f": its {save.value}+{source} save is no use{after}" if needs > dice.highest else ""
    yield Said("The building stands" if stands else f"The building collapses{why}", (by,))
    return not stands


def building_hit_on(game: Game, hit: Hit, needs: int = 1, hits: int = 1) -> BuildingStrike:
    """What a template does to a building: a D6 to hit, unless it needs 1, then its saves."""

    def strike() -> Procedure[None]:
        if not (yield from passes(f"To hit the building: {needs}+", needs, hit.side, hit.by)):
            yield Said("The building is not hit", (hit.by,))
        elif (yield from building_falls(game, hit.by, hit.save_mod, hits)):
            yield from bury_occupants(game, hit.by, last=False)

    return strike


def _building_save(game: Game, by: str) -> Procedure[tuple[Figure, Dice]]:
    """Ask the building's kind, unless the battle's cards give every building one save on a D6."""
    core = game.now.content.core
    if core["building-save"].value:
        return core["building-save"], Dice()
    kinds = {key: f"{name}: {core[key].value}+{core[key].mark('value')}" for key, name in KINDS.items()}
    kind = yield from choose(
        "What kind of building?", kinds, game.now.pieces[by].side, by, "It saves on 2D6."
    )
    return core[kind], Dice(2)


def bury_occupants(game: Game, by: str, last: bool = True) -> Procedure[None]:
    def bury(victim: Target, models: int) -> Procedure[None]:
        yield from lose_like(game, victim.who, victim.model, models, by)

    yield from each_caught(game, bury, game.now.pieces[by].side, "inside the building", last=last)
