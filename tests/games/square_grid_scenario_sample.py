"""Up and At ’Em for the conformance suite, fought on the square grid."""

from flagboss.content.scenarios.files import load_scenarios
from flagboss.content.square_grid import load_troops
from flagboss.rules.core.procedures import Live
from flagboss.rules.square_grid.game import SQUARE_GRID, both_forces, next_turn, scenario_step
from flagboss.rules.square_grid.scenario import GridField, to_do
from flagboss.store.battles import create_battle
from tests.games import square_grid_sample
from tests.games.epic_scenario_sample import write_pdf

__all__ = ["random_move", "start", "write_pdf"]


def start(store, dice):
    deck, mission = load_troops(), load_scenarios().scenarios[0].scenario
    setup = both_forces(deck).model_copy(update={"scenario": mission.copy_for_battle()})
    return SQUARE_GRID, create_battle(store, SQUARE_GRID, deck, setup)


def random_move(play, rng):
    field, chance = GridField(Live(play.state), play.state.scenario), rng.random()
    tasks = [task for task in to_do(field) if task.does]
    if chance < 0.3 and not play.state.finished:
        play.act(next_turn)
    elif chance < 0.5 and tasks:
        task = rng.choice(tasks)
        play.act(scenario_step, step=task.does.__name__, args=list(task.args))
    elif chance < 0.6 and field.objectives:
        play.act(scenario_step, step="pass_objective", args=[rng.randrange(len(field.objectives))])
    else:
        square_grid_sample.random_move(play, rng)
