import pytest

from flagboss.rules.epic.battle import by_hand, marks, score
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import checklist
from flagboss.rules.epic.turn.orders import give_order, known_order, orders_for
from tests.table import Table


@pytest.fixture
def table(content):
    orks = 'Limit: 2000; Goff Clan; Lungbursta Squadron; Slasher Gargant "Slasher": Deth Kanon'
    table = Table(content, orks, "Grand Battery; Colossus; Goliath Mega-Cannon")
    table.do(sequence.begin_battle, 6)
    table.next_turn()
    return table


def burn_and_batter(table):
    table.do(by_hand.change_fires, who=table["Slasher"].id, amount=1)
    table.do(by_hand.change_shields, who=table["Colossus"].id, amount=-2)


def test_the_phases_come_in_order(table):
    seen = []
    for _ in range(8):
        seen.append((table.battle.turn, table.battle.phase))
        table.do(sequence.next_phase)
    phases = ["orders", "initiative", "movement", "first-fire", "close-combat", "advance-fire", "end"]
    assert seen == [*((1, phase) for phase in phases), (2, "orders")]


def test_with_the_phases_off_ending_the_turn_asks_for_fires_and_repairs(table):
    table.do(sequence.switch_phases, on=False)
    burn_and_batter(table)
    table.do(sequence.next_phase, 1, 2)
    assert (table.battle.turn, table["Slasher"].fires, table["Colossus"].shields) == (2, 0, 6)
    assert table.due == []


def test_a_skipped_roll_is_owed_in_later_turns_until_it_is_made(table):
    burn_and_batter(table)
    table.go_to("end", None, 0)
    table.next_turn()
    assert [(due.job.title, due.late) for due in checklist(table.battle)] == [
        ("Slasher: fight fires", "Turn 1")
    ]
    table.do_due("fight fires", 1)
    assert (table["Slasher"].fires, table.due) == (0, [])


def test_moving_on_drops_the_question_but_not_the_debt(table):
    burn_and_batter(table)
    table.go_to("end")
    table.do(sequence.next_phase)
    assert table.asking is None
    assert table.due == ["Slasher: fight fires", "Colossus: repair void shields"]


def test_a_due_can_be_ticked_off(table):
    burn_and_batter(table)
    table.go_to("end", None, 0)
    table.do(sequence.tick_off, key=checklist(table.battle)[0].key)
    table.next_turn()
    assert (table.due, table["Slasher"].fires) == ([], 1)


def test_an_order_is_face_down_until_revealed(table):
    table.do(give_order, who=table["Goff Boyz"].id, order="charge")
    assert known_order(table.battle, table["Goff Boyz"]) == ""
    assert "charge" not in table.story + table.play.last.label
    table.do(sequence.next_phase)
    assert known_order(table.battle, table["Goff Boyz"]) == "charge"
    table.next_turn()
    assert not table["Goff Boyz"].mark(marks.ORDER)


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("Goff Nobz", ()),
        ("Colossus", ()),
        ("Goliath", ("first-fire", "charge")),
        ("Slasher", ("first-fire", "advance", "charge")),
    ],
)
def test_units_know_which_orders_they_take(table, name, choices):
    assert orders_for(table.battle, table[name]).choices == choices


def test_the_checklist_names_who_shoots_now(table):
    table.do(give_order, who=table["Lungbursta"].id, order="advance")
    table.go_to("first-fire")
    assert "Lungbursta Squadron: shoot" not in table.due
    table.go_to("advance-fire")
    assert "Lungbursta Squadron: shoot" in table.due
    table.fire("Lungbursta", "Battlecannon", "Thudd", 0)
    assert "Lungbursta Squadron: shoot" not in table.due


def test_a_tied_initiative_is_rolled_again(table):
    table.go_to("initiative", 3, 3, 2, 5)
    assert table.battle.number("initiative") == 1


def test_dice_come_from_the_survivors_and_kills_go_to_the_firer(table):
    table.remove("Goff Nobz", 0, 1)
    table.fire("Goff Nobz", "Bolters", "Thudd")
    assert table.play.request.count == 12
    table.answer(2)
    assert [kill.by for kill in table.battle.kills if kill.who == table["Thudd"].id] == [
        table["Goff Nobz"].id
    ] * 2


def test_credit_can_be_changed(table):
    table.remove("Thudd", 0)
    table.do(by_hand.credit_kill, table["Slasher"].id, who=table["Thudd"].id, model=0)
    assert [kill.by for kill in table.battle.kills] == [table["Slasher"].id]


def test_a_battery_adds_its_barrage_points(table):
    table.remove("Thudd", 0, 1)
    table.fire("Thudd", "Thudd Gun", "Goff Boyz", 5)
    assert (table.play.request.count, table.play.request.needs) == (5, 4)


def test_an_indirect_barrage_that_scatters_asks_what_it_caught(table):
    table.fire("Thudd", "Thudd Gun", "Goff Boyz", "arrow", 8, indirect=True)
    assert "scatters 8cm" in table.story
    assert table.asking == "Anything under the template?"


def test_a_clan_breaks_as_a_whole_and_gives_its_vp_once(table):
    table.remove("Goff Boyz", *range(13))
    assert score.scores(table.battle) == (0, 0)
    table.remove("Lungbursta", 0, 1)
    assert score.scores(table.battle) == (0, 8)
    assert table.story.count("8 VP to") == 1


def test_objectives_count_while_they_are_held_and_can_win_the_battle(table):
    assert score.vp_to_win(table.battle) == 35
    for objective in range(7):
        table.do(by_hand.hold_objective, objective=objective, side=1)
    table.do(by_hand.hold_objective, objective=0, side=0)
    table.go_to("end")
    assert (score.scores(table.battle), table.asking) == ((5, 30), None)
    table.do(by_hand.hold_objective, objective=7, side=1)
    table.do_due("Enough VP", "1")
    assert (table.battle.finished, table.battle.winner) == (True, 1)
