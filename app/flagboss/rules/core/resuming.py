"""Brings a half-answered procedure back to its open question, even if its rule has since been corrected.

The log is the authority. Each step is run again on the battle as the log has it, and what the rule would now
record is only compared, never kept.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from flagboss.rules.core.actions import Action
from flagboss.rules.core.events import Event, Rolled, Said
from flagboss.rules.core.procedures import Live, Procedure, State
from flagboss.rules.core.requests import AnythingElse, Choice, Request, subject, wording
from flagboss.rules.core.runs import CANNOT_REPLAY, SKIP, Run, facts, start_run
from flagboss.rules.core.steps import Step

OwnSteps = Sequence[tuple[Step, State]]
"""The steps of one procedure, each with the battle before it."""
CHANGED = "This rule has changed since you began."
SET_ASIDE = CHANGED + " Your answer to “{}” is set aside."


class CutShort(Choice):
    """Stands in the tray for a procedure that cannot go on, so that the rest of it is not forgotten."""


def resume(actions: Mapping[str, Action], own: OwnSteps[State]) -> Run[State]:
    """The procedure at its open question, or else one that asks the players to finish it by hand."""
    first, start = own[0]
    with suppress(*CANNOT_REPLAY):
        if run := _replayed(actions[first.action], own):
            return run
    run = Run(first.run, Live(start), _cut_short([step for step, _ in own]))
    run.advance(lambda: next(run.procedure))
    return run


def _replayed(action: Action, own: OwnSteps[State]) -> Run[State] | None:
    first, start = own[0]
    run = start_run(first.run, action, first.args, start)
    round_began, warning = 0, ""
    for nth, (step, before) in enumerate(own):
        if nth:
            run.take_up(before)
        if isinstance(run.request, AnythingElse):
            round_began = nth
        answers = step.answers
        if answers and not _still_asks(run.request, step):
            # Only a mere choice gets by this way: a roll or a fact is missed below.
            answers, warning = answers[1:], warning or SET_ASIDE.format(step.label)
        for answer in answers:
            run.answer(answer)
        if not (_same_rolls(run.events, step.events) and _much_the_same_facts(run.events, step.events)):
            shorter = _without_round(own, round_began, nth) if round_began else None
            return _replayed(action, shorter) if shorter else None
        if facts(run.events) != facts(step.events):
            warning = warning or CHANGED
    if run.request and warning:
        run.request = replace(run.request, hint=f"{warning} {run.request.hint}".strip())
    return run if run.request else None


def _still_asks(request: Request | None, step: Step) -> bool:
    """Whether a step's first answer is to this question. A skip or a mere choice has its own as its label."""
    if not request:
        return False
    labelled = set(subject(request.title)) <= set(wording(step.label))
    answer = step.answers[0]
    return labelled if answer is SKIP else request.accepts(answer) and (labelled or bool(step.events))


def _same_rolls(now: Sequence[Event], stored: Sequence[Event]) -> bool:
    """Whether the same dice are rolled for the same things. A title may have gained words at its end."""
    new, old = ([each for each in events if isinstance(each, Rolled)] for events in (now, stored))
    return len(new) == len(old) and all(
        one.title.startswith(other.title) and (one.about, one.result) == (other.about, other.result)
        for one, other in zip(new, old, strict=True)
    )


def _much_the_same_facts(now: Sequence[Event], stored: Sequence[Event]) -> bool:
    new, old = ([each for each in facts(events) if not each.incidental] for events in (now, stored))
    return new == old


def _without_round(own: OwnSteps[State], began: int, failed: int) -> OwnSteps[State] | None:
    """The steps without one round of an `AnythingElse`, if the log shows that the round was finished."""
    question = own[began][0].label
    later = (nth for nth in range(failed + 1, len(own)) if own[nth][0].label == question)
    return next(([*own[:began], *own[nth:]] for nth in later), None)


def _cut_short(steps: Sequence[Step]) -> Procedure[None]:
    rolls = [event for step in steps for event in step.events if isinstance(event, Rolled)]
    so_far = f"The last roll was “{rolls[-1].title}”, and the log stands." if rolls else "Nothing was rolled."
    yield CutShort(
        f"Left half done: “{steps[0].label}”",
        {"by-hand": "Finish it by hand"},
        side=rolls[-1].by if rolls else 0,
        hint=f"{CHANGED} {so_far} Undo until the tray asks again, "
        "or roll the rest at the table and mark what happens.",
    )
    yield Said(f"Left to finish by hand: “{steps[0].label}”")
