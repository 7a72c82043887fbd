"""What is due now. It is worked out from the state each time, so it can never go stale."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

from flagboss.memo import memoised_per_unit
from flagboss.rules.core.keys import Key
from flagboss.rules.core.words import listed
from flagboss.rules.epic import registry
from flagboss.rules.epic.battle.acting import UNWILLED, able, conferred
from flagboss.rules.epic.battle.state import PHASES, SET_UP, Battle, Piece, due_key
from flagboss.rules.epic.registry import Hooks, Job, PieceJobs, Urgency
from flagboss.rules.epic.shooting.armament import working_rules

PASSED_OVER = Key[str]("passed-over")
"""On the table: the keys of this turn's jobs that were undone as their phase ended, one a line."""


@dataclass(frozen=True)
class Due:
    key: str
    job: Job
    late: str = ""
    """The phase or turn that it was passed over in."""


def checklist(battle: Battle) -> list[Due]:
    """This phase's jobs, then all that were skipped."""
    if battle.finished:
        return []
    found = {due.key: due for due in dues_of(battle, battle.phase)}
    # A job that has only arisen since, as when a train is broken in combat, was not skipped.
    if passed_over := set(battle.word(PASSED_OVER).splitlines()):
        for due in left_behind(battle, SET_UP, battle.phase):
            if due.key in passed_over:
                found.setdefault(due.key, due)
    for owed in battle.owed:
        if not (owed.who and battle.pieces[owed.who].destroyed):
            when = f"Turn {owed.turn}" if owed.turn else PHASES[SET_UP]
            found[owed.key] = Due(
                owed.key, Job(owed.title, owed.action, json.loads(owed.args), owed.who), when
            )
    return list(found.values())


def left_behind(battle: Battle, first: str, reached: str) -> Iterator[Due]:
    """What is undone in the turn's phases from `first` until `reached`."""
    phases = list(PHASES)
    for phase in phases[max(phases.index(first), 1) : phases.index(reached)]:
        for due in dues_of(battle, phase):
            if due.job.urgency is not Urgency.NOTE:
                yield Due(due.key, due.job, PHASES[phase])


def dues_of(battle: Battle, phase: str) -> Iterator[Due]:
    pieces = _in_play(battle.pieces.values(), phase)
    jobs = _unit_jobs(battle, phase, pieces)
    if phase == battle.phase:
        jobs += _reminders(battle, pieces)
    jobs += (job for hook in registry.battle_due[phase].of() for job in hook(battle))
    return _undone(battle, jobs)


def dues_of_units(battle: Battle, phase: str, units: Iterable[str]) -> Iterator[Due]:
    """Those of `dues_of` that come from these units themselves."""
    pieces = _in_play((battle.pieces[who] for who in units if who), phase)
    return _undone(battle, _unit_jobs(battle, phase, pieces))


def _undone(battle: Battle, jobs: list[Job]) -> Iterator[Due]:
    for job in sorted(jobs, key=attrgetter("comes_first"), reverse=True):
        key = due_key(battle.turn, job.name)
        if key not in battle.done and (battle.phases_on or job.urgency is Urgency.CARD):
            yield Due(key, job)


def whose(battle: Battle, job: Job) -> int | None:
    """The side that has to do a job; None if it falls to both."""
    side = battle.pieces[job.who].side if job.who else job.args.get("side")
    return job.side if side is None else side


def offers(battle: Battle, piece: Piece) -> list[Job]:
    return [] if piece.destroyed else list(_jobs_of(battle, piece, registry.offer))


@memoised_per_unit
def _jobs_of(battle: Battle, piece: Piece, hooks: Hooks[PieceJobs]) -> Sequence[Job]:
    """Of the jobs that come from models which cannot act, only the `UNWILLED` are left."""
    found = hooks.of(working_rules(battle.content, piece))
    # Reserves are made ready with the rest, and have no jobs once the battle begins.
    if piece.in_reserve or len(able(piece)) == len(piece.standing):
        return [job for hook in found for job in hook(battle, piece)]
    willing = hooks.of(_acting_rules(battle, piece)) if able(piece) else ()
    return [job for hook in found for job in hook(battle, piece) if hook in willing or job.action in UNWILLED]


@memoised_per_unit
def _acting_rules(battle: Battle, piece: Piece) -> frozenset[str]:
    negated = piece.rules - conferred(piece)
    return working_rules(battle.content, piece) - negated if able(piece) else frozenset()


def battle_offers(battle: Battle) -> list[Job]:
    return [job for hook in registry.battle_offer.of() for job in hook(battle)]


def _in_play(pieces: Iterable[Piece], phase: str) -> list[Piece]:
    return [piece for piece in pieces if not piece.destroyed and (phase == SET_UP or not piece.in_reserve)]


def _unit_jobs(battle: Battle, phase: str, pieces: list[Piece]) -> list[Job]:
    kinds = [registry.due[phase], registry.note[phase]] if phase == battle.phase else [registry.due[phase]]
    kinds = [hooks for hooks in kinds if hooks.registered]
    return [job for piece in pieces for hooks in kinds for job in _jobs_of(battle, piece, hooks)]


def _reminders(battle: Battle, on_table: list[Piece]) -> Iterator[Job]:
    """One for each special rule that is easily forgotten in this phase, naming the units that have it."""
    rule_ids = [rule.id for rule in battle.content.rules.values() if rule.remind == battle.phase]
    reminded: dict[str, list[Piece]] = {}
    for piece in on_table if rule_ids else ():
        if not (rules := _acting_rules(battle, piece)).isdisjoint(rule_ids):
            for rule_id in filter(rules.__contains__, rule_ids):
                reminded.setdefault(rule_id, []).append(piece)
    for rule_id, pieces in reminded.items():
        rule, names = battle.content.rules[rule_id], listed([piece.name for piece in pieces])
        sides = {piece.side for piece in pieces}
        side = sides.pop() if len(sides) == 1 else None
        yield Job(f"Remember: {rule.name}", hint=f"{names}. {rule.text}", urgency=Urgency.NOTE, side=side)
