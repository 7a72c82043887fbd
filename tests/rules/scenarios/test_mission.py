"""Up and At ’Em in an Epic battle: dice in, results out."""

from random import Random

import pytest

from flagboss.content.scenarios.files import from_settings
from flagboss.exchange.army_text import read_army_text
from flagboss.exchange.files import sample_armies
from flagboss.rules.core.play import Play
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.battle import by_hand, score
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.game import EPIC, opening
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import battle_offers
from flagboss.rules.epic.turn.orders import orders_for
from tests.table import Table

ORKS = "Army: Orks; Goff Clan; Wildboyz Mob; Lungbursta Squadron"
SQUATS = "Army: Squats; Warrior Brotherhood; Rapier Battery"


class Mission(Table):
    def __init__(self, content, scenario, first=ORKS, second=SQUATS, phases=True):
        armies = [read_army_text(each.replace(";", "\n"), content) for each in (first, second)]
        self.play = Play(EPIC, opening(content, set_up(content, *armies, scenario)), Random(1))
        self.do(sequence.switch_phases, on=phases)
        self.do(sequence.begin_battle)

    @property
    def reserves(self):
        return [piece.name for piece in self.battle.pieces.values() if piece.in_reserve]

    @property
    def chips(self):
        return " ".join(mark.text for mark in self.battle.marks)

    @property
    def calls(self):
        return [job.title for job in battle_offers(self.battle) if job.action == "scenario_step"]

    def deploy(self):
        while self.asking and self.asking.startswith("Deploy"):
            self.answer(self.play.request.answers()[0])

    def orks_first(self, endless="yes"):
        self.answer("yes", endless, 2, "placed")
        self.deploy()
        return self

    def rolled_off(self, first):
        self.answer("no", "no", 2, 6, 1, "placed", 6, 1, str(first))
        self.deploy()
        return self

    def until_turn(self, number):
        while self.battle.turn < number:
            self.next_turn()
            self.skip_all()
        return self


@pytest.fixture
def table(content, mission):
    return Mission(content, mission)


@pytest.mark.parametrize(("rolled", "objectives"), [(1, 3), (2, 4), (3, 5)])
def test_d3_plus_2_objectives_are_placed_first_by_the_winner_of_a_roll_off(table, rolled, objectives):
    table.answer("no", "no", rolled, 3, 3, 2, 5)
    assert table.asking == f"{objectives} objectives: Squats places the first"
    assert "over 12″ (30cm) from any edge" in table.play.request.hint
    assert table.battle.objectives == (None,) * objectives


def test_each_side_starts_with_one_hq_and_two_troops(table):
    table.answer("yes", "no", 1, "placed")
    assert list(table.play.request.options.values()) == ["Goff Nobz", "Another unit"]
    assert "over 9″ (23cm) from the centre line" in table.play.request.hint
    table.deploy()
    assert table.reserves == ["Lungbursta Squadron", "Rapier Battery"]


def test_any_unit_can_be_counted_as_the_hq(table):
    table.answer("yes", "no", 1, "placed", "(other)", table["Lungbursta"].id)
    table.deploy()
    assert table.reserves == ["Goff Nobz", "Rapier Battery"]


@pytest.mark.parametrize(
    ("answers", "first"), [(("seize", 6), "Orks"), (("seize", 5), "Squats"), (("leave",), "Squats")]
)
def test_the_side_that_deployed_second_seizes_the_initiative_on_a_6(table, answers, first):
    table.rolled_off(first=1).answer(*answers)
    table.go_to("initiative")
    assert table.chips.strip() == f"First turn: {first}"
    assert table.asking is None
    table.go_to("end")
    table.until_turn(2).go_to("initiative")
    assert table.asking == "Initiative: Orks"


def test_orks_who_go_first_need_no_roll_off_and_cannot_be_seized_from(table):
    table.orks_first()
    assert table.asking is None
    assert "Orks deploys first" in table.story
    assert "Orks takes the first turn" in table.story


@pytest.mark.parametrize(
    ("army", "asked"), [(ORKS, "Optional rule: Waaagh! Without End"), (SQUATS, "Objectives: D3+2")]
)
def test_only_the_options_that_could_matter_are_asked_about(content, mission, army, asked):
    assert Mission(content, mission, army, army).asking == asked


def test_reserves_arrive_on_a_3_from_turn_2_and_by_themselves_in_turn_4(table):
    table.orks_first().next_turn()
    assert table.asking is None
    table.next_turn()
    assert table.asking == "Lungbursta Squadron: arrives on a 3+*"
    table.answer(3, 2)
    assert table.reserves == ["Rapier Battery"]
    table.next_turn(2)
    assert table.reserves == ["Rapier Battery"]
    table.next_turn()
    assert (table.reserves, table.asking) == ([], None)
    assert "Arriving: Rapier Battery" in table.chips


def test_a_skipped_reserve_roll_is_listed_and_a_failed_one_is_not_rolled_again(content, mission):
    table = Mission(content, mission, f"{ORKS}; Scorcher Squadron").orks_first().until_turn(1)
    table.next_turn(1)
    table.skip_all()
    table.do_due("Reserves: Orks", 6)
    assert (table.reserves, table.asking) == (["Lungbursta Squadron", "Rapier Battery"], None)


def test_a_unit_in_reserve_has_no_order_and_no_rolls_until_it_is_brought_on(content, mission):
    table = Mission(content, mission, f"{ORKS}; Mekboy Gargant").orks_first()
    table.next_turn()
    assert orders_for(table.battle, table["Mekboy"]).why == "In reserve"
    assert not [title for title in table.due if "Mekboy" in title]
    table.do_offer("Mekboy", "Bring on")
    assert [title for title in table.due if "Mekboy" in title]


def test_passengers_wait_and_arrive_with_their_carrier(content, mission):
    table = Mission(content, mission, second=f"{SQUATS}; Land Train: Berserker").orks_first()
    assert "Battlecar Berserkers" in table.reserves
    table.until_turn(1).next_turn(1, 6, 1)
    assert (table.reserves, table.asking) == (["Lungbursta Squadron", "Rapier Battery"], None)


def test_whoever_deployed_first_has_the_order_for_one_turn_of_the_game(table):
    table.rolled_off(first=1).answer("seize", 6)
    table.next_turn()
    assert table.calls == ["Orks: call Waaagh!", "Squats: call Up and At ’Em, Lads!"]
    table.do_due("Squats: call")
    assert "Furious Charge" in table.chips
    table.until_turn(2)
    assert "Furious Charge" not in table.chips
    assert table.calls == ["Orks: call Waaagh!"]


def test_orks_never_have_it_even_when_they_deploy_first(table):
    assert table.orks_first().until_turn(1).calls == ["Orks: call Waaagh!"]


def test_a_waaagh_is_carried_on_without_cover_until_it_is_ended_in_a_shooting_phase(table):
    table.orks_first().until_turn(1).do_due("call Waaagh")
    table.next_turn(6, 6, "carry")
    table.next_turn()
    assert "no cover saves" in table.chips
    assert "Orks: end Waaagh!" not in table.due
    table.go_to("first-fire")
    table.do_due("Orks: end Waaagh!")
    assert (table.chips.strip(), table.calls) == ("", [])


def test_without_the_option_a_waaagh_lasts_one_turn(table):
    table.orks_first(endless="no").until_turn(1).do_due("call Waaagh")
    table.next_turn(6, 6)
    assert table.asking is None
    assert "Waaagh" not in table.chips


def test_night_fighting_is_a_reminder_when_there_is_shooting(table):
    table.orks_first().go_to("movement")
    assert "Night Fighting" not in table.due
    table.go_to("advance-fire")
    assert "Night Fighting" in table.due


@pytest.mark.parametrize(("rolls", "last"), [((2,), 5), ((3, 3), 6), ((3, 4), 7)])
def test_the_game_goes_on_after_turn_5_on_a_3_and_after_turn_6_on_a_4(table, rolls, last):
    table.orks_first().until_turn(4).go_to("end")
    assert table.asking is None
    for number, rolled in enumerate(rolls, 5):
        table.until_turn(number).go_to("end", rolled)
    if last == 7:
        table.until_turn(7).go_to("end")
    table.answer("finish")
    assert (table.battle.finished, table.battle.turn, table.battle.winner) == (True, last, None)


def test_the_most_objectives_win_as_they_stand_when_the_winner_is_named(table):
    table.orks_first().until_turn(5).remove("Rapier", 0, 1, 2)
    table.do(by_hand.hold_objective, objective=0, side=0)
    table.go_to("end", 1)
    for objective in (1, 2):
        table.do(by_hand.hold_objective, objective=objective, side=1)
    table.answer("finish")
    assert (score.scores(table.battle), table.battle.winner) == ((1, 2), 1)
    assert "Squats wins, 2 objectives to 1" in table.story
    assert "VP" not in table.story


def test_with_the_phases_off_it_still_asks_and_no_turn_follows_the_last(content, mission):
    table = Mission(content, mission, phases=False).orks_first()
    table.do(sequence.next_phase)
    table.do(sequence.next_phase, 6, 6)
    for _ in range(3):
        table.do(sequence.next_phase)
    table.do(sequence.next_phase, 1, "finish")
    assert (table.battle.turn, table.battle.finished, table.reserves) == (5, True, [])


def test_skipped_set_up_is_owed(table):
    table.skip_all()
    table.until_turn(1).do_due("Place the objectives", 3, 6, 1, "placed")
    assert len(table.battle.objectives) == 5


def test_what_a_scenario_leaves_out_is_played_as_usual(content):
    table = Mission(content, from_settings({"name": "Meeting"}))
    table.answer(6, 1, "0")
    table.do(by_hand.hold_objective, objective=7, side=0)
    table.do(by_hand.adjust_vp, side=0, amount=30)
    table.go_to("end", "done")
    assert (score.scores(table.battle), table.reserves, table.asking) == ((35, 0), [], "End the battle?")


def test_a_set_length_on_points_is_not_cut_short_by_the_usual_target(content):
    table = Mission(content, from_settings({"name": "Two turns", "length": {"turns": 2}}))
    table.answer(6, 1, "0")
    table.do(by_hand.adjust_vp, side=1, amount=99)
    table.go_to("end")
    assert table.asking is None
    table.until_turn(2).go_to("end", "finish")
    assert table.battle.winner == 1


@pytest.mark.parametrize("seed", range(2))
def test_a_whole_random_battle_ends_with_everyone_on_the_table(content, mission, seed):
    play = Play(EPIC, opening(content, set_up(content, *sample_armies(content), mission)), Random(seed))
    Autoplayer(play, Random(seed), turns=7).fight()
    assert 5 <= play.state.turn <= 7
    assert play.state.winner == score.leader(play.state) or play.state.turn == 7
    assert not [piece for piece in play.state.pieces.values() if piece.in_reserve and not piece.destroyed]


@pytest.mark.parametrize(("phase", "noted"), [("orders", False), ("close-combat", True)])
def test_an_order_called_after_the_start_of_a_turn_is_noted(table, phase, noted):
    table.orks_first().until_turn(1).go_to(phase)
    (call,) = battle_offers(table.battle)
    table.play.begin(call.action, call.args)
    assert ("only at the start of a turn" in table.story) == noted
