"""The turn's phases, and all that belongs to the battle as a whole."""

from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.battle.state import PHASES, SET_UP
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import battle_offers
from flagboss.views.battle.pages import share_button
from flagboss.views.battle.taps import Go, Place, does
from flagboss.views.epic.counters import clear_buttons
from flagboss.views.epic.score import scenario_button
from flagboss.views.epic.seat_view import BOARDS, EpicView
from flagboss.views.nodes import Button, Column, Flow, Grid, Node, TapStepper, Text, section, tap_choices


def menu_page(seat: EpicView) -> Node:
    battle = seat.battle
    phases = (
        Button(
            name,
            on=phase == battle.phase,
            name=f"Go to {name}",
            on_tap=does(sequence.go_to_phase, phase=phase),
        )
        for phase, name in PHASES.items()
        if phase != SET_UP
    )
    style = tap_choices(
        {True: "Every phase", False: "Datacards only"},
        battle.phases_on,
        lambda on: does(sequence.switch_phases, on=on),
    )
    boards = (
        Button(
            battle.army_name(army),
            icon="flag",
            tone=battle.colours[army],
            lines=1,
            name=f"Board {army + 1}",
            on_tap=seat.show(BOARDS[army]),
        )
        for army in battle.setup.by_side
    )
    turns = TapStepper(
        "Turn", battle.turn, lambda amount: does(by_hand.change_turn, amount=amount), grow=False
    )
    jobs = [Button(job.title, on_tap=seat.does_job(job)) for job in battle_offers(battle)]
    marks = list(clear_buttons(seat, None))
    return Column(
        Text(f"{battle.side_name(0)} against {battle.side_name(1)}", "title", lines=2),
        scenario_button(seat),
        battle.phases_on and battle.turn and section("Go to any phase", Grid(phases, least=116, gap=4)),
        section("The turn", Flow(Flow(style), battle.turn and turns, gap=24)),
        battle.phases_on and section("Orders, moves and shots at a glance", Flow(boards)),
        section("On the table", jobs and Flow(jobs)),
        section("Clear a mark", marks and Flow(marks)),
        section(
            "More",
            Grid(
                share_button(),
                Button("Print as it stands", icon="print", on_tap=Go(Place.PRINT)),
                Button("Rules and data sheets", icon="book", on_tap=Go(Place.RULES)),
                Button("Roll on a table", icon="dice", on_tap=Go(Place.DICE)),
                not battle.finished and Button("Reinforcements", icon="plus", on_tap=Go(Place.REINFORCE)),
                Button("Settings", icon="sliders", on_tap=Go(Place.SETTINGS)),
                not battle.finished
                and Button("End the battle", icon="cup", on_tap=does(sequence.end_battle)),
                least=210,
            ),
        ),
        gap=16,
    )
