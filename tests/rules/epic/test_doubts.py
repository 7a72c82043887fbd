"""What the log says is against the rules, and what the checklist calls skipped."""

import pytest

from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import offers
from flagboss.rules.epic.turn.orders import give_order, known_order
from tests.table import Table

TRAIN = 'Land Train "Oath": Mortar, Dragon, Berserker, Bomb'
ABOARD = "against the rules: target: still aboard†"


def offered(table, name):
    return [job.title for job in offers(table.battle, table[name])]


@pytest.fixture
def riding(content):
    table = Table(content, "Goff Clan; Hop Splat Battery", "Ironbreaker Company")
    table.do_due("Leviathan: who rides?", table["Thunderers"].id, "nothing")
    return table


def test_shooting_at_passengers_is_noted_until_some_get_out(riding):
    riding.fire("Goff Nobz", "Bolters", "Thunderers", 0, model=1)
    assert riding.story.count(ABOARD) == 1
    riding.do_offer("Thunderers", "Disembark", "some", 1)
    riding.fire("Goff Boyz", "Bolter", "Thunderers", 0, model=1)
    assert riding.story.count("aboard†") == 1


def test_hits_from_the_table_on_passengers_are_noted(riding):
    riding.do(take_hits, hit=Hit(0), target=Target(riding["Thunderers"].id, 1), hits=1)
    assert ABOARD in riding.story


def test_passengers_under_a_template_are_noted(riding):
    riding.fire("Hop Splat", "Hop-splat", "Warriors", 1, 1, "more", riding["Thunderers"].id, "1", model=1)
    assert f"Thunderers are caught under the template ({ABOARD})" in riding.story


def test_a_mobs_own_wagons_are_a_fair_target_but_its_riders_are_not(content):
    table = Table(content, "Evil Sunz Clan")
    table.do_offer("Evil Sunz Boyz", "Load troops")
    table.fire("Warriors", "Lasguns", "Evil Sunz Boyz", 0, model=15)
    assert "against the rules" not in table.story
    table.fire("Thunderers", "Heavy", "Evil Sunz Boyz", 0)
    assert ABOARD in table.story


def test_only_battlements_can_be_fired_from(content, riding):
    riding.fire("Thunderers", "Heavy", "Goff Boyz", 0)
    assert "against the rules: fired from aboard†" in riding.story
    table = Table(content, "Goff Clan", TRAIN)
    table.fire("Battlecar Berserkers", "Boltpistols", "Goff Boyz", 0)
    assert "against the rules" not in table.story


def test_a_formation_that_failed_its_morale_may_not_shoot(content):
    table = Table(content, "Goff Clan")
    table.do(by_hand.place_mark, who=table["Goff Boyz"].id, key=marks.FALLING_BACK, text="Falling back")
    table.fire("Goff Boyz", "Bolter", "Warriors")
    assert "against the rules: falling back" in table.story


@pytest.mark.parametrize(
    ("order", "phase", "indirect", "doubt"),
    [
        ("first-fire", "first-fire", True, ""),
        ("advance", "advance-fire", False, ""),
        ("advance", "first-fire", False, "advancing, so it shoots last†)"),
        ("advance", "advance-fire", True, "indirect fire needs first fire orders†)"),
    ],
)
def test_an_advancing_battery_shoots_last_and_at_what_it_sees(content, order, phase, indirect, doubt):
    table = Table(content, "Goff Clan", "Thudd Gun Battery")
    table.go_to(phase)
    table.do(give_order, who=table["Thudd"].id, order=order)
    table.fire("Thudd", "Thudd", "Goff Boyz", indirect=indirect)
    fired = next(line for line in table.story.splitlines() if " fires " in line)
    assert fired.partition("against the rules: ")[2] == doubt


@pytest.fixture
def broken_train(content):
    """In the orders phase: the engine charges, and the two cars behind the break are on first fire."""
    table = Table(content, "Goff Clan", TRAIN)
    table.go_to("orders")
    table.remove("Oath", 2)
    table.do(give_order, who=table["Oath"].id, order="charge")
    table.do_due("order the cars cut off", "first-fire")
    return table


def test_the_rear_cars_order_is_face_down_until_the_reveal(broken_train):
    table = broken_train
    assert "first fire" not in table.story + table.play.last.label
    assert [mark.text for mark in table["Oath"].marks if mark.seen_by is None] == []
    assert known_order(table.battle, table["Battlecar Berserkers"]) == ""
    table.do_due("Reveal orders")
    assert "Oath’s rear cars are on first fire orders" in table.story
    assert known_order(table.battle, table["Battlecar Berserkers"]) == "first-fire"


def test_the_rear_cars_shoot_on_their_own_order(broken_train):
    table = broken_train
    table.go_to("first-fire")
    assert "Oath: shoot" in table.due
    table.fire("Oath", "Autocannon", "Goff Boyz", 0)
    assert "against the rules" not in table.story
    table.fire("Oath", "Battlecannon", "Goff Boyz", 0)
    assert "against the rules: on charge orders" in table.story


def test_a_snappers_button_does_not_give_away_a_face_down_order(content):
    table, seen = Table(content, 'Great Gargant "Gob": Snapper'), []
    assert "Gob: Snapper’s extra move" not in offered(table, "Gob")
    table.go_to("orders")
    for order in ("first-fire", "advance", "charge"):
        table.do(give_order, who=table["Gob"].id, order=order)
        table.do_offer("Gob", "extra move")
        seen.append(table.asking)
        table.skip_all()
    assert seen == ["Gob: how is it moving?"] * 3


def test_a_job_that_arises_after_its_phase_was_not_skipped(content):
    table = Table(content, 'Great Gargant "Gob": Snapper', TRAIN)
    table.go_to("first-fire")
    table.remove("Oath", 2)
    table.do(by_hand.damage_location, ["rolled-orders"], who=table["Gob"].id, location="head")
    table.go_to("close-combat")
    wanted = {"Gob: roll its order", "Oath: order the cars cut off", "Oath: relink"}
    assert "Gob: Snapper’s extra move" in table.due
    assert not wanted & set(table.due)
    table.next_turn()
    table.go_to("first-fire")
    assert wanted <= set(table.due)


def test_set_up_counts_the_repair_cards_to_deal(content):
    assert "Meks: deal 4 repair cards" in Table(content, "Army: Meks; Evil Sunz Clan; 2x Dragster").due


def test_a_rolled_order_can_be_rolled_with_the_phases_off(content):
    table = Table(content, 'Great Gargant "Gob": Snapper')
    table.go_to("orders")
    table.do(sequence.switch_phases, on=False)
    table.do(by_hand.damage_location, ["rolled-orders"], who=table["Gob"].id, location="head")
    table.do_offer("Gob", "roll its order", 5)
    assert known_order(table.battle, table["Gob"]) == "charge"


def test_an_order_sent_ahead_is_turned_over_though_the_phases_go_off(content):
    table = Table(content, "Tinbot Mob")
    table.go_to("first-fire", "charge")
    table.do(sequence.switch_phases, on=False)
    table.do(sequence.next_phase)
    assert (table.battle.turn, known_order(table.battle, table["Tinbot"])) == (2, "charge")


def test_fields_dropped_by_hand_in_mid_roll_stop_no_hits(content):
    table = Table(content, 'Slasher Gargant "Gob": Snapper')
    table.do(by_hand.change_fitted_shields, who=table["Gob"].id, amount=2)
    table.do(take_hits, hit=Hit(1), target=Target(table["Gob"].id, 0, "front", 1, 2), hits=2)
    table.do(by_hand.change_shields, 0, who=table["Gob"].id, amount=-1)
    assert "loses 1 power field, 0 left; 1 hit gets through" in table.story
    assert table.asking == "Aim dice"


@pytest.mark.parametrize(("fills", "shields"), [("yes", 3), ("no", 6)])
def test_cluster_guns_roll_six_dice_at_a_colossus_that_fills_the_template(content, fills, shields):
    table = Table(content, 'Slasher Gargant "Gob": Cluster Buster', "Colossus")
    table.fire("Gob", "Cluster", "Colossus", 1, fills)
    if fills == "yes":
        assert (table.play.request.count, table.play.request.needs) == (6, 5)
        table.answer(3)
    assert table["Colossus"].shields == shields


def test_a_fresh_count_of_energy_settles_the_one_that_was_skipped(content):
    table = Table(content, "Weirdboy Battletower; Extra Nobz")
    table.next_turn()
    table.next_turn()
    assert len(table.battle.owed) == 1
    table.go_to("end", 3)
    assert table.battle.owed == ()


def test_undo_names_the_answer_before_its_question(riding):
    riding.fire("Hop Splat", "Hop-splat", "Warriors", 1, 1, "more", model=1)
    assert riding.play.last.label == "Pick a unit · Anything else under the template?"
