"""Fighting it out pair by pair: who meets whom, who wins, and who is next."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from flagboss.content.model.figures import Dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.requests import Choice
from flagboss.rules.core.words import doing
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.casualties import model_name
from flagboss.rules.epic.battle.requests import NOTHING, PickUnit
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.combat.fighting_arms import extra_dice, press_home, ready_saws
from flagboss.rules.epic.combat.rounds import BLOWN_UP, combat_score, count_fight, fights_so_far
from flagboss.rules.epic.registry import Hooks, Job, Urgency, action, before_fighting, due, job, offer
from flagboss.rules.epic.shooting.attack import Target
from flagboss.rules.epic.transports.aboard import exposed_like, outside, seats
from flagboss.rules.epic.turn.morale import check_when_engaged
from flagboss.rules.epic.turn.orders import known_order

Pair = tuple[Target, Target]

out_of_reach = Hooks[Callable[[Battle, Target, Target], str]]()
"""(battle, model, foe), by the model's rules: why that foe may not fight it, if it may not."""


@dataclass(frozen=True)
class PickPair(Choice):
    """A choice of who fights, which says what each option would pit against what."""

    pairs: Mapping[str, Pair]


@dataclass(frozen=True)
class PickFoe(PickUnit, PickPair):
    """Each unit stands for its commonest model."""


@action("fight", "who")
def fight(game: Game, who: str) -> Procedure[None]:
    """Fight a close combat. Breaking a rule never stops it; the log says what was amiss."""
    piece = game.now.pieces[who]
    foes = [each for each in game.now.pieces.values() if each.side != piece.side and not each.destroyed]
    if not foes:
        return
    title = f"Tap whom {doing(piece.name, 'fights')}"
    names = {each.id: each.name for each in foes} | {NOTHING: "Nobody"}
    likely = {each.id: (_commonest(piece), _commonest(each)) for each in foes}
    foe = Target((yield PickFoe(title, names, likely, by=piece.side)))
    if foe.who == NOTHING:
        return
    excused = _truces(game.now, who, foe.who)
    for one, other in ((who, foe.who), (foe.who, who)):
        if _can_go_on(game.now, one, other, excused):
            yield from check_when_engaged(game, one, other)
            yield from ready_saws(game, one)
            for hook in before_fighting.of(game.now.pieces[one].rules):
                yield from hook(game, one)
    pair: Pair | None = None
    while _can_go_on(game.now, who, foe.who, excused):
        if pair is None:
            mine = yield from _pick_fighter(game, who, _commonest(game.now.pieces[foe.who]))
            pair = mine, (yield from _pick_fighter(game, foe.who, mine))
        yield from _round(game, *pair)
        if not _can_go_on(game.now, who, foe.who, excused) or not (pairs := _next_pairs(game.now, *pair)):
            break
        options = {key: label for key, (label, _) in pairs.items()} | {"done": "Done"}
        known = {key: each for key, (_, each) in pairs.items() if each}
        chosen = yield PickPair("Who fights next?", options, known, by=piece.side, about=who, optional=True)
        if chosen == "done":
            return
        pair = pairs[chosen][1]
    if _truces(game.now, who, foe.who) - excused:
        yield Said(f"{piece.name} and {game.now.pieces[foe.who].name} fight no more", (who, foe.who))


def _truce(piece: Piece) -> str:
    """Why neither it nor a foe may fight, if they may not."""
    if safe := piece.mark(marks.RESERVE) or piece.mark(marks.UNTOUCHABLE):
        return safe.text.lower()
    return piece.word(marks.TRUCE)


def _truces(battle: Battle, *both: str) -> set[str]:
    return {who for who in both if _truce(battle.pieces[who])}


def _can_go_on(battle: Battle, one: str, other: str, excused: set[str]) -> bool:
    """A truce ends a fight, unless the players began the fight in spite of it."""
    standing = not battle.pieces[one].destroyed and not battle.pieces[other].destroyed
    return standing and _truces(battle, one, other) <= excused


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


def _commonest(piece: Piece) -> Target:
    out = outside(piece) or piece.standing
    kind = max(
        ([n for n in piece.standing_like(places[0]) if n in out] for places in piece.kinds.values()), key=len
    )
    return Target(piece.id, min(kind or piece.standing or (0,), key=lambda n: fights_so_far(piece, n)))


def _pick_fighter(game: Game, who: str, against: Target) -> Procedure[Target]:
    piece = game.now.pieces[who]
    options = _fighters(piece)
    if len(options) < 2:
        return Target(who, int(next(iter(options), 0)))
    pairs = {place: (Target(who, int(place)), against) for place in options}
    place = yield PickPair(f"Which of {piece.name} fights?", options, pairs, by=piece.side, about=who)
    return Target(who, int(place))


def _fresh_like(battle: Battle, model: Target) -> Target | None:
    piece = battle.pieces[model.who]
    fresh = [place for place in exposed_like(piece, model.model) if not fights_so_far(piece, place)]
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
    dice = Dice(fights_so_far(piece, victim.model) or 1)
    return f"More {battle.pieces[attacker.who].units[attacker.model].name} on {name} (+{dice})"


def fighter_score(game: Game, model: Target, foe: Target, to_beat: int | None = None) -> Procedure[int]:
    saws = extra_dice(game.now, game.now.pieces[model.who])
    return (yield from combat_score(game, model.who, model.model, foe, saws, to_beat))


def _round(game: Game, mine: Target, theirs: Target) -> Procedure[None]:
    both = ((mine, theirs), (theirs, mine))
    doubts = [doubt for model, foe in both for doubt in _doubts(game.now, model, foe) if doubt]
    scores = [(yield from fighter_score(game, mine, theirs))]
    if scores[0] != BLOWN_UP:
        scores.append((yield from fighter_score(game, theirs, mine, scores[0])))
    for model, _ in both:
        yield from count_fight(game, model.who, model.model)
    if BLOWN_UP in scores:
        return
    winner, loser = both[scores[1] > scores[0]]
    first, second = (model_name(game.now.pieces[each.who], each.model) for each in (winner, loser))
    strikes = scores[0] != scores[1] and winner.model in able(game.now.pieces[winner.who])
    if scores[0] == scores[1]:
        story = f"{first} and {second} fight to a standstill†, {scores[0]} all"
    elif not strikes:
        story = doing(first, f"holds off {second}, {max(scores)} to {min(scores)}, but cannot strike back")
    else:
        story = doing(first, f"beats {second} in close combat, {max(scores)} to {min(scores)}")
    amiss = f" (against the rules: {', '.join(doubts)})" if doubts else ""
    yield Said(story + amiss, (winner.who, loser.who))
    if strikes:
        yield from press_home(game, winner.who, loser)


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
    fought = bool(piece.marks_of(marks.FIGHTS))
    if not fought and known_order(battle, piece) == "charge" and outside(piece):
        hint = "If its charge reached the enemy."
        yield job(f"{piece.name}: fight", fight, piece.id, Urgency.NOTE, hint, who=piece.id)
