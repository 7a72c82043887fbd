"""The turn's phases, and all that belongs to the battle as a whole."""

from functools import partial

from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.battle.state import PHASES, SET_UP
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import table_offers
from flagboss.ui import places
from flagboss.ui.battle.counters import clear_buttons
from flagboss.ui.battle.desk import BOARDS, Desk
from flagboss.ui.battle.score import scenario_button
from flagboss.ui.kit import Button, Column, Flow, Grid, Node, Stepper, Text, choices, section


def menu_page(desk: Desk) -> Node:
    battle, shell = desk.battle, desk.shell
    phases = (
        Button(
            name,
            on=phase == battle.phase,
            name=f"Go to {name}",
            on_tap=desk.does(sequence.go_to_phase, phase=phase),
        )
        for phase, name in PHASES.items()
        if phase != SET_UP
    )
    style = choices(
        {True: "Every phase", False: "Datacards only"},
        battle.phases_on,
        lambda on: desk.does(sequence.switch_phases, on=on)(),
    )
    boards = (
        Button(
            battle.side_name(side),
            icon="flag",
            tone=desk.tone(side),
            lines=1,
            name=f"Board {side + 1}",
            on_tap=partial(desk.show, BOARDS[side]),
        )
        for side in (0, 1)
    )
    turns = Stepper("Turn", battle.turn, lambda by: desk.does(by_hand.change_turn, by=by)(), grow=False)
    jobs = [Button(job.title, on_tap=desk.does_job(job)) for job in table_offers(battle)]
    marks = list(clear_buttons(desk, None))
    return Column(
        Text(f"{battle.side_name(0)} against {battle.side_name(1)}", "title", lines=2),
        scenario_button(desk),
        battle.phases_on and battle.turn and section("Go to any phase", Grid(phases, least=116, gap=4)),
        section("The turn", Flow(Flow(style), battle.turn and turns, gap=24)),
        battle.phases_on and section("Orders, moves and shots at a glance", Flow(boards)),
        section("On the table", jobs and Flow(jobs)),
        section("Clear a mark", marks and Flow(marks)),
        section(
            "More",
            Grid(
                Button("Print as it stands", icon="print", on_tap=partial(places.printing, shell, battle)),
                Button(
                    "Rules and data sheets",
                    icon="book",
                    on_tap=partial(places.reference, shell, battle.content),
                ),
                Button("Roll on a table", icon="dice", on_tap=partial(places.dice, shell, battle.content)),
                Button("Settings", icon="sliders", on_tap=partial(places.settings, shell)),
                not battle.finished
                and Button("End the battle", icon="cup", on_tap=desk.does(sequence.end_battle)),
                least=210,
            ),
        ),
        gap=16,
    )
