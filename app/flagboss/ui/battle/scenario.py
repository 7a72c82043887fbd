"""The scenario's page in an Epic battle."""

from flagboss.rules.core.procedures import Live
from flagboss.rules.epic.battle.scenario import EpicField, change_objectives, job_of
from flagboss.ui.battle.desk import Desk
from flagboss.ui.battle.score import objectives, score_page
from flagboss.ui.kit import Column, Flow, Node, Sized, Stepper
from flagboss.ui.scenarios.progress import progress_page


def scenario_page(desk: Desk) -> Node:
    battle = desk.battle
    if not battle.scenario:
        return score_page(desk)
    number = Stepper("Objectives", len(battle.objectives), lambda by: desk.does(change_objectives, by=by)())
    markers = Column(objectives(desk), Flow(Sized(number, 240)))
    field = EpicField(Live(battle), battle.scenario)
    return progress_page(desk, field, markers, lambda task: desk.does_job(job_of(task)), desk.show)
