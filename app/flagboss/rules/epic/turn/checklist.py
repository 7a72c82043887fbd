"""What is due now. It is worked out from the state each time, so it can never go stale."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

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
    if passed_over := battle.word(PASSED_OVER).splitlines():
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
    for job in sorted(_jobs(battle, phase), key=lambda job: not job.comes_first):
        key = due_key(battle.turn, job.name)
        if key not in battle.done and (battle.phases_on or job.urgency is Urgency.CARD):
            yield Due(key, job)


def whose(battle: Battle, job: Job) -> int | None:
    """The side that has to do a job; None if it falls to both."""
    side = battle.pieces[job.who].side if job.who else job.args.get("side")
    return job.side if side is None else side


def offers(battle: Battle, piece: Piece) -> list[Job]:
    return [] if piece.destroyed else list(_jobs_of(battle, piece, registry.offer))


def _jobs_of(battle: Battle, piece: Piece, hooks: Hooks[PieceJobs]) -> Iterator[Job]:
    """Of the jobs that come from models which cannot act, only the `UNWILLED` are left."""
    rules = working_rules(battle.content, piece)
    if not (found := hooks.of(rules)):
        return
    # Reserves are made ready with the rest, and have no jobs once the battle begins.
    hindered = not piece.in_reserve and len(able(piece)) < len(piece.standing)
    willing = hooks.of(_acting_rules(battle, piece)) if hindered else found
    for hook in found:
        acts = not hindered or (able(piece) and hook in willing)
        yield from (job for job in hook(battle, piece) if acts or job.action in UNWILLED)


def _acting_rules(battle: Battle, piece: Piece) -> frozenset[str]:
    negated = piece.rules - conferred(piece)
    return working_rules(battle.content, piece) - negated if able(piece) else frozenset()


def table_offers(battle: Battle) -> list[Job]:
    return [job for hook in registry.table_offer.of() for job in hook(battle)]


def _jobs(battle: Battle, phase: str) -> Iterator[Job]:
    now = phase == battle.phase
    hooks = [registry.due[phase], registry.note[phase]] if now else [registry.due[phase]]
    reminders = [rule for rule in battle.content.rules.values() if rule.remind == phase] if now else []
    reminded: dict[str, list[Piece]] = {}
    for piece in battle.pieces.values():
        if piece.destroyed or (piece.in_reserve and phase != SET_UP):
            continue
        for each in hooks:
            yield from _jobs_of(battle, piece, each)
        rules = _acting_rules(battle, piece) if reminders else ()
        for rule in reminders:
            if rule.id in rules:
                reminded.setdefault(rule.id, []).append(piece)
    for rule_id, pieces in reminded.items():
        rule, names = battle.content.rules[rule_id], listed([piece.name for piece in pieces])
        sides = {piece.side for piece in pieces}
        side = sides.pop() if len(sides) == 1 else None
        yield Job(f"Remember: {rule.name}", hint=f"{names}. {rule.text}", urgency=Urgency.NOTE, side=side)
    for table_hook in registry.table_due[phase].of():
        yield from table_hook(battle)
