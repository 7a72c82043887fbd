"""An Epic battle for a television: each side's war machines with their damage, or else its formations."""

from functools import partial

from flagboss.rules.core.words import many
from flagboss.rules.epic.battle import score
from flagboss.rules.epic.battle.state import Battle, Machine, Piece
from flagboss.views.battle.scoreboard import Exhibit, Scoreboard, Standing
from flagboss.views.epic.hulls import small_hulls
from flagboss.views.epic.picture import front_view, templates_of
from flagboss.views.epic.roster import plain_tiles
from flagboss.views.epic.score import turn_and_phase, what_wins
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.nodes import Tile

LONG_TRAIN = 3


def scoreboard(seat: EpicView) -> Scoreboard:
    battle, tiles, sides = seat.battle, plain_tiles(seat), []
    for side, vp in enumerate(score.scores(battle)):
        pieces = [piece for piece in battle.pieces.values() if piece.side == side]
        machines = [_exhibit(seat, each, tiles[each.id]) for each in pieces if isinstance(each, Machine)]
        troops = [each for each in pieces if not isinstance(each, Machine)]
        sides.append(
            Standing(
                vp, machines or [Exhibit(tiles[each.id]) for each in troops], _note(battle, side, troops)
            )
        )
    return Scoreboard(*turn_and_phase(battle), what_wins(battle), sides)


def _exhibit(seat: EpicView, machine: Machine, tile: Tile) -> Exhibit:
    picture = partial(front_view if templates_of(machine.card) else small_hulls, seat, machine)
    return Exhibit(tile, picture, span=2 if len(machine.units) >= LONG_TRAIN else 1)


def _note(battle: Battle, side: int, troops: list[Piece]) -> str:
    left, whole = sum(len(each.standing) for each in troops), sum(len(each.units) for each in troops)
    broken = [card.name for card in score.broken_by(battle, 1 - side) if card.tests_morale]
    held = battle.objectives.count(side)
    parts = (
        f"Troops {left} of {whole}" if whole else "",
        many(held, "objective") if held else "",
        f"Broken: {', '.join(broken)}" if broken else "",
    )
    return " · ".join(filter(None, parts))
