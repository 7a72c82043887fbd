"""A close combat between two formations as a whole: rolled in one go, or entered as its dead."""

from collections import Counter
from contextlib import suppress

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.requests import Skipped
from flagboss.rules.core.words import doing, many
from flagboss.rules.epic.abilities.tough_models import counts_wounds, next_hit
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.casualties import lose, lose_like
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.combat.fights import Pair, amiss, brace, can_go_on, commonest, roll_round, truces
from flagboss.rules.epic.combat.rounds import defeat, fights_so_far
from flagboss.rules.epic.registry import action
from flagboss.rules.epic.shooting.attack import Target
from flagboss.rules.epic.transports.aboard import exposed_like, outside

SERIES = "mob fight"
CHANGED_BY_LOSSES = "madboyz"
"""Each casualty can change how the rest fight, so these are taken off one at a time."""


def fighters(piece: Piece) -> list[Target]:
    """Its models in the order that they join a fight: the fresh first, and leaders after rank and file."""
    out, active = outside(piece) or piece.standing, able(piece)
    numbers = Counter(piece.units[place].id for place in out)

    def turn(place: int) -> tuple[int, bool, int, int]:
        return fights_so_far(piece, place), place not in active, -numbers[piece.units[place].id], -place

    return [Target(piece.id, place) for place in sorted(out, key=turn)]


def line_up(battle: Battle, who: str, foe: str, mine: int = 0, theirs: int = 0) -> list[list[Pair]]:
    """Who meets whom when so many of each are in contact; 0 for all.

    There is a list for each model of the smaller side, among which the larger side is shared out evenly.
    """
    ours, others = (
        fighters(battle.pieces[who])[: mine or None],
        fighters(battle.pieces[foe])[: theirs or None],
    )
    if len(ours) >= len(others):
        return [[(each, lone) for each in ours[n :: len(others)]] for n, lone in enumerate(others)]
    return [[(lone, each) for each in others[n :: len(ours)]] for n, lone in enumerate(ours)]


def is_engaged(battle: Battle, who: str, foe: str) -> bool:
    return bool(battle.pieces[who].mark(marks.ENGAGED.of(foe)))


def is_fought_out(battle: Battle, who: str, foe: str) -> bool:
    """Whether the app has rolled their fight this turn."""
    return battle.pieces[who].number(marks.ENGAGED.of(foe)) == marks.FOUGHT_OUT


def _mark_both(game: Game, who: str, foe: str, stage: int) -> Procedure[None]:
    for one, other in ((who, foe), (foe, who)):
        yield MarkPlaced(one, marks.ENGAGED.of(other), stage, until=game.now.turn)


@action("engage", "who", "foe")
def engage(game: Game, who: str, foe: str) -> Procedure[None]:
    """Bring two formations into contact, and ask for what comes before their dice. It happens once a turn."""
    if is_engaged(game.now, who, foe):
        return
    piece, enemy = game.now.pieces[who], game.now.pieces[foe]
    doubt = amiss(game.now, [(commonest(piece), commonest(enemy))])
    yield Said(doing(piece.name, f"meets {enemy.name} in close combat{doubt}"), (who, foe))
    yield from _mark_both(game, who, foe, 1)
    yield from brace(game, who, foe)


@action("fall_in_combat", "fallen", "dead", "by")
def fall_in_combat(game: Game, fallen: Target, dead: int, by: str) -> Procedure[None]:
    """Take off so many models of one kind, which lost a fight that was rolled on the table."""
    if not counts_wounds(game.now.pieces[fallen.who], fallen.model):
        yield from lose_like(game, fallen.who, fallen.model, dead, by)
        return
    for _ in range(dead):
        if exposed_like(piece := game.now.pieces[fallen.who], fallen.model):
            yield from defeat(game, Target(piece.id, next_hit(piece, fallen.model)), piece.enemy, by)


@action("fight_it_out", "who", "foe", "mine", "theirs")
def fight_it_out(game: Game, who: str, foe: str, mine: int = 0, theirs: int = 0) -> Procedure[None]:
    """Roll every round of the `line_up` as one series. A model whose foe is dead already does not fight."""
    yield from engage(game, who, foe)
    pairs = [pair for bout in line_up(game.now, who, foe, mine, theirs) for pair in bout]
    if not pairs:
        return
    piece, enemy = game.now.pieces[who], game.now.pieces[foe]
    numbers = " against ".join(str(len(set(side))) for side in zip(*pairs, strict=True))
    yield Said(doing(piece.name, f"fights {enemy.name}, {numbers}{amiss(game.now, pairs)}"), (who, foe))
    yield from _mark_both(game, who, foe, marks.FOUGHT_OUT)
    excused, beaten, rounds = truces(game.now, who, foe), list[Target](), 0
    with suppress(Skipped):
        for pair in pairs:
            if not can_go_on(game.now, who, foe, excused):
                break
            if any(each in beaten or each.model in game.now.pieces[each.who].lost for each in pair):
                continue
            result = yield from roll_round(game, pair, spare_rolls=True, series=SERIES)
            rounds += 1
            if not result or not result.kills(game.now):
                continue
            if counts_wounds(losers := game.now.pieces[result.loser.who], result.loser.model):
                yield from defeat(game, result.loser, losers.enemy, result.winner.who, margin=result.margin)
            else:
                beaten.append(result.loser)
                if CHANGED_BY_LOSSES in piece.rules | enemy.rules:
                    yield from lose(game, result.loser.who, [result.loser.model], result.winner.who)
    for loser, winner in ((foe, who), (who, foe)):
        yield from lose(game, loser, [each.model for each in beaten if each.who == loser], winner)
    tolls = (
        doing(each.name, f"loses {len(game.now.pieces[each.id].lost - each.lost) or 'none'}")
        for each in (piece, enemy)
    )
    yield Said(f"After {many(rounds, 'round')} of close combat, {' and '.join(tolls)}", (who, foe), "key")
