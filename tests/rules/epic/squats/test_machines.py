import pytest

from flagboss.rules.epic.battle import by_hand, marks, score
from flagboss.rules.epic.machines.shields import repair_shields
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn.orders import orders_for
from tests.table import Table


@pytest.fixture
def table(content):
    squats = 'Land Train "Train": Mortar, Dragon, Berserker, Bomb; Colossus; Leviathan'
    return Table(content, "Goff Clan; Gibletgrinda; Lungbursta Squadron", squats)


def hit(table, name, hits, *answers, model=0, **options):
    table.do(take_hits, *answers, hit=Hit(0, **options), target=Target(table[name].id, model), hits=hits)


def test_starting_shields(table):
    assert [table[name].shields for name in ("Train", "Colossus", "Leviathan")] == [6, 6, 4]


def test_a_broken_train_shields_only_the_engines_half(table):
    hit(table, "Train", 6)
    hit(table, "Train", 1, 1, model=2)
    assert (table["Train"].most_shields, table["Train"].linked) == (3, (0, 1))
    table.do(repair_shields, 3, who=table["Train"].id)
    hit(table, "Train", 1, model=3)
    assert (table.asking, table["Train"].shields) == ("Berserker Battlecar save: 2+", 3)


def test_cars_cut_off_take_their_own_order(table):
    table.remove("Train", 2)
    table.do_offer("Train", "order the cars", "charge")
    assert "Cars cut off: charge" in [mark.text for mark in table["Train"].marks]


def test_relinked_shields_come_back_down(table):
    table.remove("Train", 2)
    assert table["Train"].shields == 3
    table.do_offer("Train", "relink")
    assert (table["Train"].shields, table["Train"].most_shields) == (3, 5)


def test_without_its_engine_a_train_halts_unshielded(table):
    table.remove("Train", 0)
    assert (table["Train"].shields, table["Train"].most_shields) == (0, 0)
    assert orders_for(table.battle, table["Train"]).fixed == "first-fire"
    assert score.scores(table.battle) == (4, 0)


def test_further_cars_break_as_a_card(table):
    table.remove("Train", 1, 2)
    assert score.scores(table.battle) == (0, 0)
    table.remove("Train", 4)
    assert score.scores(table.battle) == (2, 0)


def test_berserkers_start_aboard_their_car(table):
    assert table["Battlecar Berserkers"].word(marks.ABOARD) == f"{table['Train'].id}:3"


def test_a_rad_bomb_fires_once(table):
    table.fire("Train", "Rad bomb", "Goff Boyz", 6, 4, "done", cover="hard-cover")
    assert len(table["Goff Boyz"].lost) == 4
    table.fire("Train", "Rad bomb", "Goff Boyz")
    assert table.asking is None
    assert "no shot left" in table.story


def test_repair(table):
    hit(table, "Colossus", 4)
    table.go_to("end")
    assert table.play.request.count == 4
    table.answer(2)
    assert table["Colossus"].shields == 4


def test_only_the_missiles_that_are_left_can_be_fired(table):
    table.fire("Colossus", "Missiles", "Goff Boyz", 3)
    table.skip_all()
    table.fire("Colossus", "Missiles", "Goff Boyz")
    assert "launches 1 missile: 0 left" in table.story


def test_a_colossus_takes_its_neighbours_with_it(table):
    hit(table, "Colossus", 7, 1, 7, "more", table["Goff Boyz"].id, 3, "done", save_mod=-1)
    assert table["Colossus"].destroyed
    assert "within 7cm" in table.story
    assert len(table["Goff Boyz"].lost) == 3
    assert score.scores(table.battle) == (5, 0)


def test_one_plus_armour_cannot_fail_unmodified(table):
    hit(table, "Gibletgrinda", 3)
    assert (table.asking, table["Gibletgrinda"].destroyed) == (None, False)


def test_facing_counts_unless_armoured_all_round(table):
    hit(table, "Leviathan", 1, facing="rear-armour", bypass_shields=True)
    assert (table.asking, table["Leviathan"].shields) == (None, 4)
    hit(table, "Gibletgrinda", 1, facing="rear-armour")
    assert table.asking == "Gibletgrinda save: 3+ after −2"


def test_shields_by_hand_stay_within_what_it_has(table):
    table.do(by_hand.change_shields, who=table["Colossus"].id, amount=1)
    assert (table["Colossus"].shields, table.play.cursor) == (6, 0)
