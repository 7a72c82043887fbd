import pytest

from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.turn.checklist import battle_offers
from tests.rules.epic.orks.looks import buttons, chips, left, new_turn

TARGETS = "Thunderer Detachment; Rhino Squadron; Colossus; Goff Clan; Slasher Gargant"
ARMY = (
    "Evil Sunz Clan; Pulsa Rokkit Battery; Shokk Attack Guns; Squig Katapult Battery; "
    "Hop Splat Battery; Wartrack Squadron"
)


@pytest.fixture
def table(battle):
    return battle(ARMY, TARGETS, "first-fire")


def fields(table):
    return [mark.text for mark in table.battle.marks if mark.text.startswith("Pulsa")]


def launch(table, *answers):
    table.fire("Pulsa", "Pulsa", None, 10, 35, "hit", *answers)


@pytest.mark.parametrize(("fuel", "rolled", "far"), [(1, 1, 51), (20, 120, 170)])
def test_the_worked_example_a_pulsa_flies_51_to_170cm(table, fuel, rolled, far):
    table.fire("Pulsa", "Pulsa", None, fuel, rolled, "arrow", 5)
    assert f"flies {far}cm, then veers 5cm" in table.story


def test_a_battery_fires_one_rokkit_a_turn_and_each_only_once(table):
    for status in ("fired", "fired", "none left"):
        launch(table, 1, "done")
        assert table.gun("Pulsa", "Pulsa").status == status
        new_turn(table)
    assert fields(table) == []


@pytest.mark.parametrize(("crawler", "spent"), [(0, 1), (2, 2)])
def test_an_unfired_rokkit_is_lost_with_its_crawler(table, crawler, spent):
    launch(table, 1, "done")
    table.remove("Pulsa", crawler)
    assert table.gun("Pulsa", "Pulsa").spent == spent


def test_a_humming_field_is_rolled_as_each_combat_phase_starts_until_it_dies(table):
    launch(table, 3)
    assert table.asking == "Anything under the barrage template?"
    for rolled, humming in ((5, 1), (1, 0)):
        new_turn(table)
        table.go_to("first-fire", rolled)
        assert (table.asking, len(fields(table))) == ("Anything under the 12cm template?", humming)


def test_a_skipped_landing_roll_is_still_offered(table):
    launch(table, None)
    assert "Pulsa field 1 of Pulsa Rokkit Battery: roll" in [job.title for job in battle_offers(table.battle)]


def test_ripples_kill_troops_on_4_hit_each_vehicle_by_the_roll_and_silence_survivors(table):
    launch(table, 3, "more", table["Thunderer"].id, 3, 1, "more", table["Rhino"].id, 2)
    assert (table.play.request.count, table.play.request.needs) == (3, 6)
    table.answer(0, 3, "done")
    assert [left(table, name) for name in ("Thunderer", "Rhino")] == [4, 2]
    assert [table.gun(name, "").firers for name in ("Thunderer", "Rhino")] == [2, 1]


def test_ka_boom_destroys_all_but_titans_which_take_six_hits(table):
    launch(table, 6, "more", table["Rhino"].id, 2, "more", table["Slasher"].id, 6, 0, "done")
    table.answer("more", table["Thunderer"].id, 2)
    assert table.asking == "To hit: 3+"
    assert (left(table, "Rhino"), table["Slasher"].shields, fields(table)) == (1, 0, [])


def shokk(table, at, *answers, guns=1):
    table.fire("Shokk", "Shokk", at, *answers, firers=guns)


def test_a_double_on_target_destroys_past_shields_and_saves(table):
    shokk(table, "Colossus", "hit", 2, 2)
    assert table["Colossus"].destroyed


def test_a_double_damages_a_random_location_of_a_titan(table):
    shokk(table, "Slasher", "hit", 6, 6, 2)
    assert table.asking == "Hull damage (D6)"


@pytest.mark.parametrize(("defence", "rhinos", "firing"), [(6, 2, 2), (7, 3, 2), (12, 3, 2)])
def test_otherwise_snotlings_fight_and_a_survivor_cannot_shoot(table, defence, rhinos, firing):
    shokk(table, "Rhino", "hit", 3, 4, defence)
    assert (left(table, "Rhino"), table.gun("Rhino", "").firers) == (rhinos, firing)


def test_each_further_attack_on_one_model_adds_a_d6(table):
    shokk(table, "Rhino", "hit", 1, 2, 8, "same", "hit", 1, 2, 6, 8, guns=2)
    assert "overrun Rhino Squadron, 9 against 8" in table.story


def test_scattered_snotlings_attack_the_nearest_model_even_a_friend(table):
    shokk(table, "Rhino", "arrow", 10, table["Wartrack"].id, 2)
    assert (left(table, "Rhino"), left(table, "Wartrack")) == (3, 4)


def squigs(table, at, *answers):
    table.fire("Squig", "Buzz", at, *answers, firers=1)


def test_squigs_give_the_saveless_a_6_and_a_kill_may_start_a_frenzy(table):
    squigs(table, "Thunderer", "hit", 3)
    assert table.play.request.needs == 6
    table.answer(1, "done", 6, "arrow", 8, "more", table["Rhino"].id, 1)
    assert (left(table, "Thunderer"), table.asking) == (3, "Rhino save: 3+ after +1")


def test_squigs_leave_orks_alone_and_then_go_to_ground(table):
    squigs(table, "Goff Boyz", "hit", 5, "done")
    assert (left(table, "Goff Boyz"), table.asking) == (15, None)


def test_each_katapult_scatters_by_itself(table):
    table.fire("Squig", "Buzz", "Rhino", *["arrow", 5, "done"] * 3)
    assert (table.story.count("bursts 5cm"), table.asking) == (3, None)


def test_a_hop_splat_lands_three_times_with_the_batterys_points(table):
    table.fire("Hop", "Hop", "Thunderer", 2, 1, "done", "arrow", 9, "done", "arrow", 11)
    table.answer("more", table["Thunderer"].id, 2)
    assert table.asking == "To hit: 4+"
    table.answer(2, "done")
    assert (left(table, "Thunderer"), table.asking) == (2, None)


def test_towed_guns_cannot_fire_until_the_turn_after_they_unhitch(battle):
    table = battle(ARMY, phase="set-up")
    table.do_offer("Hop", "Hitch", table["Wartrack"].id)
    table.go_to("movement")
    assert chips(table, "Hop") == ["Towed by Wartrack Squadron"]
    table.do_offer("Hop", "Unhitch")
    assert table.gun("Hop", "Hop").status == "cannot fire"
    assert "already" in buttons(table, "Hop")["Hitch to a tow"]
    new_turn(table)
    assert table.gun("Hop", "Hop").status == ""


def test_guns_outlive_their_tow(battle):
    table = battle(ARMY, phase="movement")
    table.do_offer("Hop", "Hitch", table["Wartrack"].id)
    for model in range(5):
        table.do(by_hand.toggle_model, who=table["Wartrack"].id, model=model)
    assert (left(table, "Hop"), chips(table, "Hop")) == (5, ["Unhitched: cannot fire this turn"])
