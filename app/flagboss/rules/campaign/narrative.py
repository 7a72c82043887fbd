"""A battle in sentences, as far as its result and its kills can tell it, whatever the game."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from flagboss.rules.campaign.records import SIDES, Detail, Kill, Result, ahead
from flagboss.rules.core.words import listed, many

NOTABLE_KILLS = 3
"""The fewest that earn a unit a mention as the deadliest."""


@dataclass(frozen=True)
class Narrative:
    turns: Mapping[int, Sequence[str]]
    """Each turn's paragraphs. Turn 0 has what came before the first, or what nobody noted the turn of."""
    highlights: Sequence[str] = ()
    """The sentences that the battle will be remembered by."""


def told_by_kills(detail: Detail) -> Narrative:
    """For a battle with no log, or of a game that does not tell its own story."""
    groups: dict[tuple[int, int, str], list[Kill]] = defaultdict(list)
    for kill in detail.kills:
        groups[kill.turn, kill.side, kill.by].append(kill)
    turns: dict[int, list[str]] = defaultdict(list)
    for (turn, _, _), kills in groups.items():
        turns[turn].append(f"{kills_in_words(detail, kills)}.")
    titans = (
        kills_in_words(detail, [kill]) + (f" in turn {kill.turn}." if kill.turn else ".")
        for kill in detail.kills
        if kill.titan
    )
    return Narrative({turn: (" ".join(told),) for turn, told in turns.items()}, tuple(titans))


def kills_in_words(detail: Detail, kills: Sequence[Kill]) -> str:
    """Of kills that have one killer, or none."""
    killer, fallen = detail.tagged_name_of(kills[0].by), listed([_fallen(detail, kill) for kill in kills])
    return f"{killer} destroyed {fallen}" if killer else f"{fallen} fell"


def _fallen(detail: Detail, kill: Kill) -> str:
    """A lone model goes by its own name."""
    victim = next((each for each in detail.fighters if each.id == kill.victim), None)
    return victim.name + victim.tag if victim and victim.models == kill.count == 1 else kill.title


def scores_by_turn(result: Result, detail: Detail) -> list[tuple[int, int]]:
    """They end on the result's score, which a player may have corrected."""
    if not detail.vp_by_turn:
        return []
    return [*detail.vp_by_turn[:-1], (result.sides[0].vp, result.sides[1].vp)]


def summary(result: Result, detail: Detail, narrative: Narrative) -> str:
    """One paragraph: how the lead went, the highlights, and who did the most harm. It may be empty."""
    return " ".join([*_course(result, detail), *narrative.highlights, *_deadliest(detail)])


def _course(result: Result, detail: Detail) -> Iterator[str]:
    scores = scores_by_turn(result, detail)
    if len(scores) < 2:
        return
    leaders = [ahead(*each) for each in scores]
    names = [side.army or side.title for side in result.sides]
    changes = sum(one != other for one, other in pairwise(each for each in leaders if each is not None))
    if changes > 1:
        yield f"The lead changed hands {'twice' if changes == 2 else f'{changes} times'}."
    winner = result.winner
    if winner is None:
        yield f"After {many(len(scores), 'turn')}, neither side had won."
    elif leaders[-1] != winner:
        yield f"{names[winner]} took the day after {many(len(scores), 'turn')}, without leading on VP."
    else:
        yield _turning_point(names[winner], [(each[winner], each[1 - winner]) for each in scores])


def _turning_point(winner: str, scores: Sequence[tuple[int, int]]) -> str:
    """`scores` have the winner's first."""
    last_not_ahead = max((turn for turn, (own, other) in enumerate(scores, 1) if own <= other), default=0)
    if not last_not_ahead:
        leads = [own - other for own, other in scores]
        gain, turn = max((after - before, turn) for turn, (before, after) in enumerate(pairwise(leads), 2))
        pulled = f", and pulled away in turn {turn}" if gain >= leads[0] else ""
        return f"{winner} led from the first turn{pulled or ' to the last'}."
    (own, other), (then_own, then_other) = scores[last_not_ahead - 1 : last_not_ahead + 1]
    start = f"{own}–{other} down" if own < other else "level"
    return (
        f"The battle turned in turn {last_not_ahead + 1}, "
        f"when {winner} went from {start} to {then_own}–{then_other} up."
    )


def _deadliest(detail: Detail) -> Iterator[str]:
    best = []
    for side in SIDES:
        own = {each.id for each in detail.fighters if each.side == side}
        tally = Counter[str]()
        for kill in detail.kills:
            if kill.by in own and kill.side != side:
                tally[kill.by] += kill.count
        best += [(count, killer) for killer, count in tally.most_common(1) if count >= NOTABLE_KILLS]
    if best:
        count, killer = max(best)
        yield f"Nobody killed more than {detail.tagged_name_of(killer)}, with {count}."
