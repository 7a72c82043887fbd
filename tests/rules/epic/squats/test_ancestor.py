import pytest

from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn import orders
from flagboss.rules.epic.turn.checklist import offers
from tests.table import Table

SQUATS = "Warrior Brotherhood; Living Ancestor; Rhino Squadron; Grand Battery"


@pytest.fixture
def table(content):
    return Table(content, "Goff Clan", SQUATS)


def blast(table, name, *answers, psychic=True):
    hit = Hit(0, save_mod=-4, psychic=psychic)
    table.do(take_hits, *answers, hit=hit, target=Target(table[name].id, table[name].standing[-1]), hits=3)
    return len(table[name].lost)


def test_stands_near_him_save_against_psychic_hits_on_5(table):
    blast(table, "Warriors", "yes")
    assert table.asking == "Psychic save: 5+"
    table.answer(2)
    assert len(table["Warriors"].lost) == 1


def test_the_ward_does_not_cover_far_stands_vehicles_or_plain_shots(table):
    assert blast(table, "Warriors", "no") == 3
    assert blast(table, "Rhino") == 3
    assert blast(table, "Thunderers", psychic=False) == 3


def test_he_wards_himself_unasked_and_nobody_once_dead(table):
    assert blast(table, "Living", 0) == 1
    assert blast(table, "Warriors") == 3


def has_spare_to_place(table, name):
    return "Add a spare order" in [job.title for job in offers(table.battle, table[name])]


def test_his_counsel_gives_the_brotherhood_spare_orders_to_choose_among(table):
    table.next_turn()
    table.do_due("counsel a Warlord", 1)
    assert has_spare_to_place(table, "Thunderers") and not has_spare_to_place(table, "Thudd")
    table.do(orders.give_order, who=table["Warriors"].id, order="advance")
    table.do_offer("Warriors", "spare order", "charge")
    assert not has_spare_to_place(table, "Thunderers")
    assert "charge" not in table.story + "".join(mark.text for mark in table["Warriors"].marks)
    table.go_to("initiative")
    assert list(table.play.request.options) == ["advance", "charge"]
    table.answer("charge")
    assert table["Warriors"].word(marks.ORDER) == "charge"


def test_there_is_no_counsel_without_a_warlord(table):
    table.remove("Warriors", 0)
    table.next_turn()
    assert not [title for title in table.due if "counsel" in title]
