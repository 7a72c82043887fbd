"""The scenario's page in an Epic battle."""

from flagboss.rules.core.procedures import Live
from flagboss.rules.epic.battle.scenario import EpicField, change_objectives, job_of
from flagboss.views.battle.taps import does
from flagboss.views.epic.score import objectives, score_page
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.nodes import Column, Flow, Node, Sized, TapStepper
from flagboss.views.scenarios.progress import progress_page


def scenario_page(seat: EpicView) -> Node:
    battle = seat.battle
    if not battle.scenario:
        return score_page(seat)
    number = TapStepper(
        "Objectives", len(battle.objectives), lambda amount: does(change_objectives, amount=amount)
    )
    markers = Column(objectives(seat), Flow(Sized(number, 240)))
    field = EpicField(Live(battle), battle.scenario)
    return progress_page(seat, field, markers, lambda task: seat.does_job(job_of(task)))
