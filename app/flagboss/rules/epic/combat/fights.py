"""Fighting it out pair by pair: who meets whom, who wins, and who is next."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from flagboss.content.model.figures import Dice
from flagboss.memo import memoised
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.requests import Choice
from flagboss.rules.core.words import doing
from flagboss.rules.epic.abilities.elite import rerolls_left, takes_reroll
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.casualties import model_name
from flagboss.rules.epic.battle.requests import NOTHING, PickUnit
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.combat.fighting_arms import after_winning, extra_dice, press_home, ready_saws
from flagboss.rules.epic.combat.rounds import (
    BLOWN_UP,
    CombatRoll,
    combat_roll,
    combat_score,
    count_fight,
    fights_so_far,
    swats,
)
from flagboss.rules.epic.registry import Hooks, Job, Urgency, action, before_fighting, due, job, offer
from flagboss.rules.epic.shooting.armament import working_rules
from flagboss.rules.epic.shooting.attack import Target
from flagboss.rules.epic.transports.aboard import exposed_like, outside, seats
from flagboss.rules.epic.turn.morale import check_when_engaged
from flagboss.rules.epic.turn.orders import known_order

Pair = tuple[Target, Target]

out_of_reach = Hooks[Callable[[Battle, Target, Target], str]]()
"""(battle, model, foe), by the model's rules: why that foe may not fight it, if it may not."""

before_round = Hooks[Callable[[Game, Target, Target], Procedure[None]]]()
"""(game, model, foe), by the model's rules: what it does to its foe before either rolls."""


@dataclass(frozen=True)
class PickPair(Choice):
    """A choice of who fights, which says what each option would pit against what."""

    pairs: Mapping[str, Pair]


@dataclass(frozen=True)
class PickFoe(PickUnit, PickPair):
    """Each unit stands for its commonest model."""


@dataclass(frozen=True)
class Round:
    """How one model fared against another. In a draw the `winner` is whichever rolled first."""

    winner: Target
    loser: Target
    scores: str
    """In words: "9 to 7"."""
    drawn: bool = False
    margin: int = 0
    """By how much it was won, if both rolled."""

    def kills(self, battle: Battle) -> bool:
        """A winner that is held cannot strike."""
        return not self.drawn and self.winner.model in able(battle.pieces[self.winner.who])


@action("fight", "who", "foe", "spare_rolls")
def fight(game: Game, who: str, foe: str = "", spare_rolls: bool = False) -> Procedure[None]:
    """Fight pair by pair. With `spare_rolls`, a roll that cannot change a result is not asked for.

    It is never refused for breaking a rule, since the table decides; the log says what was amiss.
    """
    piece = game.now.pieces[who]
    if not (foe := foe or (yield from _pick_foe(game.now, piece))):
        return
    excused = truces(game.now, who, foe)
    yield from brace(game, who, foe)
    pair: Pair | None = None
    while can_go_on(game.now, who, foe, excused):
        if pair is None:
            mine = yield from _pick_fighter(game, who, commonest(game.now.pieces[foe]))
            pair = mine, (yield from _pick_fighter(game, foe, mine))
        yield from _fight_pair(game, pair, spare_rolls)
        if not can_go_on(game.now, who, foe, excused) or not (pairs := _next_pairs(game.now, *pair)):
            break
        options = {key: label for key, (label, _) in pairs.items()} | {"done": "Done"}
        known = {key: each for key, (_, each) in pairs.items() if each}
        chosen = yield PickPair("Who fights next?", options, known, side=piece.side, about=who, optional=True)
        if chosen == "done":
            return
        pair = pairs[chosen][1]
    if truces(game.now, who, foe) - excused:
        yield Said(f"{piece.name} and {game.now.pieces[foe].name} fight no more", (who, foe))


def foes_of(battle: Battle, piece: Piece) -> list[Piece]:
    return [each for each in battle.pieces.values() if each.side != piece.side and not each.destroyed]


def _pick_foe(battle: Battle, piece: Piece) -> Procedure[str]:
    """Ask whom it fights, and return that id; empty if it fights nobody."""
    if not (foes := foes_of(battle, piece)):
        return ""
    names = {each.id: each.name for each in foes} | {NOTHING: "Nobody"}
    likely = {each.id: (commonest(piece), commonest(each)) for each in foes}
    foe: str = yield PickFoe(f"Tap whom {doing(piece.name, 'fights')}", names, likely, side=piece.side)
    return "" if foe == NOTHING else foe


def brace(game: Game, who: str, foe: str) -> Procedure[None]:
    """What both units settle before the first blow: morale, saws and the bonuses of repair cards."""
    excused = truces(game.now, who, foe)
    for one, other in ((who, foe), (foe, who)):
        if can_go_on(game.now, one, other, excused):
            yield from check_when_engaged(game, one, other)
            yield from ready_saws(game, one)
            for hook in before_fighting.of(game.now.pieces[one].rules):
                yield from hook(game, one)


def _truce(piece: Piece) -> str:
    """Why neither it nor a foe may fight, if they may not."""
    if safe := piece.mark(marks.RESERVE) or piece.mark(marks.UNTOUCHABLE):
        return safe.text.lower()
    return piece.word(marks.TRUCE)


def truces(battle: Battle, *both: str) -> set[str]:
    return {who for who in both if _truce(battle.pieces[who])}


def can_go_on(battle: Battle, one: str, other: str, excused: set[str]) -> bool:
    """A truce ends a fight, unless the players began the fight in spite of it."""
    standing = not battle.pieces[one].destroyed and not battle.pieces[other].destroyed
    return standing and truces(battle, one, other) <= excused


def _fighters(piece: Piece) -> dict[str, str]:
    """One model of each kind for each number of fights so far: place to label, the fresh ones first."""
    places, active = {}, able(piece)
    for place in sorted(outside(piece) or piece.standing, key=lambda place: fights_so_far(piece, place)):
        kind = place if isinstance(piece, Machine) else piece.units[place].id
        places[kind, place in active, fights_so_far(piece, place)] = place
    labels = {}
    for (_, acts, fought), place in places.items():
        number = f"{place}. " if place and isinstance(piece, Machine) else ""
        note = f" that has fought (+{Dice(fought)} against it)" if fought else ""
        labels[str(place)] = (
            f"{number}{piece.units[place].name}{'' if acts else ', held,' if note else ', held'}{note}"
        )
    return labels


def commonest(piece: Piece) -> Target:
    """A model of the kind that most of those outside are, and one that has fought least."""
    return _commonest(piece.id, piece)


@memoised
def _commonest(who: str, piece: Piece) -> Target:
    out = outside(piece) or piece.standing
    # On a tie, the rank and file go before their leader.
    kinds = sorted(piece.kinds.values(), key=len, reverse=True)
    kind = max(([n for n in piece.standing_like(places[0]) if n in out] for places in kinds), key=len)
    return Target(who, min(kind or piece.standing or (0,), key=lambda n: fights_so_far(piece, n)))


def _pick_fighter(game: Game, who: str, against: Target) -> Procedure[Target]:
    piece = game.now.pieces[who]
    options = _fighters(piece)
    if len(options) < 2:
        return Target(who, int(next(iter(options), 0)))
    pairs = {place: (Target(who, int(place)), against) for place in options}
    place = yield PickPair(f"Which of {piece.name} fights?", options, pairs, side=piece.side, about=who)
    return Target(who, int(place))


def _fresh_like(battle: Battle, model: Target) -> Target | None:
    piece = battle.pieces[model.who]
    alike = exposed_like(piece, model.model) if outside(piece) else piece.standing_like(model.model)
    fresh = [place for place in alike if not fights_so_far(piece, place)]
    fresh = [place for place in fresh if place in able(piece)] or fresh
    return Target(piece.id, fresh[-1]) if fresh else None


def _next_pairs(battle: Battle, mine: Target, theirs: Target) -> dict[str, tuple[str, Pair | None]]:
    """Key to label and pair; with no pair, the models are picked again."""
    pairs: dict[str, tuple[str, Pair | None]] = {}
    my_fresh, their_fresh = _fresh_like(battle, mine), _fresh_like(battle, theirs)
    if my_fresh and their_fresh:
        pairs["fresh"] = "A fresh pair", (my_fresh, their_fresh)
    if my_fresh and _stands(battle, theirs):
        pairs["gang-up"] = _ganging_up(battle, my_fresh, theirs), (my_fresh, theirs)
    if their_fresh and _stands(battle, mine):
        pairs["ganged"] = _ganging_up(battle, their_fresh, mine), (mine, their_fresh)
    if any(len(_fighters(battle.pieces[each.who])) > 1 for each in (mine, theirs)):
        pairs["other"] = "Other models", None
    return pairs


def _stands(battle: Battle, model: Target) -> bool:
    return model.model not in battle.pieces[model.who].lost


def _ganging_up(battle: Battle, attacker: Target, victim: Target) -> str:
    piece = battle.pieces[victim.who]
    name = piece.name if len(piece.units) == 1 else f"the same {piece.units[victim.model].name}"
    more = f"More {battle.pieces[attacker.who].units[attacker.model].name} on {name}"
    if swats(piece, victim.model, battle.pieces[attacker.who], attacker.model):
        return more
    return f"{more} (+{Dice(fights_so_far(piece, victim.model) or 1)})"


def fighter_roll(battle: Battle, model: Target, foe: Target) -> CombatRoll:
    return combat_roll(battle, model.who, model.model, foe, extra_dice(battle, battle.pieces[model.who]))


def roll_round(game: Game, pair: Pair, spare_rolls: bool, series: str = "") -> Procedure[Round | None]:
    """Roll for both models, and count the fight against each. None if one of them died by other means."""
    for model, foe in (pair, pair[::-1]):
        piece = game.now.pieces[model.who]
        for hook in before_round.of(piece.units[model.model].rules):
            yield from hook(game, model, foe)
        if not _stands(game.now, foe):
            return None
        margin_matters = (
            after_winning.of(working_rules(game.now.content, piece)) or piece.units[model.model].wounds > 1
        )
        if margin_matters or (not series and rerolls_left(game.now, piece, model.model)):
            spare_rolls = False
    result = yield from _roll_off(game, *pair, spare_rolls, series)
    for model in pair:
        yield from count_fight(game, model.who, model.model)
    return result


def _roll_off(
    game: Game, mine: Target, theirs: Target, spare_rolls: bool, series: str
) -> Procedure[Round | None]:
    mine_rolls, theirs_rolls = fighter_roll(game.now, mine, theirs), fighter_roll(game.now, theirs, mine)
    spare_rolls = spare_rolls and BLOWN_UP not in (mine_rolls.lowest, theirs_rolls.lowest)
    if spare_rolls and mine_rolls.lowest > theirs_rolls.highest:
        return Round(mine, theirs, "whatever the dice")
    if spare_rolls and theirs_rolls.lowest > mine_rolls.highest:
        return Round(theirs, mine, "whatever the dice")
    first = yield from combat_score(game, mine.model, replace(mine_rolls, series=series))
    if first == BLOWN_UP:
        return None
    reply = replace(fighter_roll(game.now, theirs, mine), series=series, to_beat=first)
    if spare_rolls and first > reply.highest:
        return Round(mine, theirs, f"{first} to at most {reply.highest}")
    if spare_rolls and first < reply.lowest:
        return Round(theirs, mine, f"at least {reply.lowest} to {first}")
    second = yield from combat_score(game, theirs.model, reply)
    # A series is rolled without a pause, so no reroll is offered in it.
    if not series and second != BLOWN_UP:
        first = yield from _rerolled(game, mine, mine_rolls, first, second)
        second = yield from _rerolled(game, theirs, reply, second, first)
    if BLOWN_UP in (first, second):
        return None
    if first == second:
        return Round(mine, theirs, f"{first} all", drawn=True)
    winner, loser = (mine, theirs) if first > second else (theirs, mine)
    return Round(winner, loser, f"{max(first, second)} to {min(first, second)}", margin=abs(first - second))


def _rerolled(game: Game, model: Target, roll: CombatRoll, score: int, to_beat: int) -> Procedure[int]:
    """Its score, after any Elite reroll of a losing one."""
    what = f"its {score} against {to_beat}"
    if score < to_beat <= roll.highest and (yield from takes_reroll(game, model.who, model.model, what)):
        return (yield from combat_score(game, model.model, replace(roll, to_beat=to_beat)))
    return score


def _fight_pair(game: Game, pair: Pair, spare_rolls: bool) -> Procedure[None]:
    against_the_rules = amiss(game.now, [pair])
    if not (result := (yield from roll_round(game, pair, spare_rolls))):
        return
    winner, loser, kills = result.winner, result.loser, result.kills(game.now)
    first, second = (model_name(game.now.pieces[each.who], each.model) for each in (winner, loser))
    if result.drawn:
        story = f"{first} and {second} fight to a standstill†, {result.scores}"
    elif kills:
        story = doing(first, f"beats {second} in close combat, {result.scores}")
    else:
        story = doing(first, f"holds off {second}, {result.scores}, but cannot strike back")
    yield Said(story + against_the_rules, (winner.who, loser.who))
    if kills:
        yield from press_home(game, winner.who, loser, result.margin)


def amiss(battle: Battle, pairs: Iterable[Pair]) -> str:
    """The end of a line of the log, if any of these models may not fight their foes."""
    facing = (each for mine, theirs in pairs for each in ((mine, theirs), (theirs, mine)))
    doubts = dict.fromkeys(doubt for model, foe in facing for doubt in _doubts(battle, model, foe) if doubt)
    return f" (against the rules: {', '.join(doubts)})" if doubts else ""


def _doubts(battle: Battle, model: Target, foe: Target) -> Iterable[str]:
    piece = battle.pieces[model.who]
    unit = piece.units[model.model]
    if why := _truce(piece):
        yield f"{piece.name}: {why}"
    elif model.model in seats(piece):
        yield doing(piece.name, "is still aboard†")
    for hook in out_of_reach.of(unit.rules):
        yield hook(battle, model, foe)


@offer()
def _fight_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    yield job("Fight", fight, piece.id, who=piece.id)


@due["close-combat"]()
def _charge_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    fought = piece.marks_of(marks.FIGHTS) or piece.marks_of(marks.ENGAGED)
    if not fought and known_order(battle, piece) == "charge" and outside(piece):
        hint = "If its charge reached the enemy."
        yield job(f"{piece.name}: fight", fight, piece.id, Urgency.NOTE, hint, who=piece.id)
