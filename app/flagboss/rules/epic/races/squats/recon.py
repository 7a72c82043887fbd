"""The Colossus's gyrocopter spots for its barrages."""

from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, confirm
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Formation, Game, Machine, Piece
from flagboss.rules.epic.registry import lands_true
from flagboss.rules.epic.shooting.attack import Shot

PAD = "pad"
SPOTTED = Key[int]("spotted")
"""With a gun's key: whether the gyrocopter sees its target. A salvo of missiles asks once."""


def _own_gyrocopter(battle: Battle, colossus: Piece) -> Piece | None:
    """Each card musters a Colossus and a gyrocopter, so they pair off in the roster's order."""
    card = colossus.side, colossus.spec.card
    alike = [each for each in battle.pieces.values() if (each.side, each.spec.card) == card]
    colossi = (each.id for each in alike if isinstance(each, Machine))
    scouts = (each for each in alike if isinstance(each, Formation) and "recon" in each.units[0].rules)
    return dict(zip(colossi, scouts, strict=False)).get(colossus.id)


def _pad_is_out(colossus: Piece) -> bool:
    """Only a card with a template has a pad to hit."""
    wrecked = isinstance(colossus, Machine) and PAD in colossus.wrecked
    return wrecked or bool(colossus.mark(marks.DISABLED.of(PAD)))


@lands_true("recon")
def _spot(game: Game, shot: Shot) -> Procedure[bool]:
    colossus, key = game.now.pieces[shot.firer], SPOTTED.of(shot.gun)
    scout = _own_gyrocopter(game.now, colossus)
    if scout is None or not able(scout) or _pad_is_out(colossus):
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
