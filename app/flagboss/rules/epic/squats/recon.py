"""The Colossus's gyrocopter spots for its barrages."""

from flagboss.rules.epic import marks
from flagboss.rules.epic.events import MarkPlaced
from flagboss.rules.epic.registry import lands_true
from flagboss.rules.epic.shots import Shot
from flagboss.rules.epic.state import Game
from flagboss.rules.events import Said
from flagboss.rules.procedures import Procedure, confirm

SPOTTED = "spotted"
"""With a gun's key: whether the gyrocopter sees its target. A salvo of missiles asks once."""


@lands_true("recon")
def _spot(game: Game, shot: Shot) -> Procedure[bool]:
    colossus, key = game.now.pieces[shot.firer], marks.of(SPOTTED, shot.gun)
    own = (each for each in game.now.formations if each.spec.group == colossus.spec.group)
    scout = next((each for each in own if "recon" in each.rules), None)
    if scout is None:
        return False
    if colossus.mark(key):
        return bool(colossus.number(key))
    sees = yield from confirm(
        f"Can {scout.name} see the target?", colossus.side, scout.id, "Then no scatter."
    )
    yield MarkPlaced(colossus.id, key, int(sees), until=game.now.turn)
    if sees:
        yield Said(f"{scout.name} spots for {colossus.name}: no scatter", (scout.id, colossus.id))
    return sees
