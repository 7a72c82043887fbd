import pytest

from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.orders import known_order, orders_for
from tests.table import Table


@pytest.fixture
def table(content):
    table = Table(content, "Goff Clan", "Robot Detachment")
    table.do(sequence.begin_battle)
    return table


def test_the_program_is_written_at_set_up_and_shown_on_the_unit(table):
    table.answer("own", "Fall back", "First fire", "Ignore", "Capture")
    assert [(mark.key, mark.value, mark.text) for mark in table["Robot"].marks] == [
        ("program:0", "Fall back", "Enemy in charge reach: fall back"),
        ("program:1", "First fire", "Enemy in weapon range: first fire"),
        ("program:2", "Ignore", "Enemy in sight: ignore"),
        ("program:3", "Capture", "Otherwise: capture"),
    ]


def test_each_turn_the_first_line_that_applies_gives_the_order(table):
    table.answer("Take an objective")
    for line, order in (("0", "first-fire"), ("3", "advance")):
        table.next_turn()
        assert orders_for(table.battle, table["Robot"]).choices == ()
        table.do_due("follow its program")
        assert list(table.play.request.options) == ["0", "3"]
        table.answer(line)
        assert known_order(table.battle, table["Robot"]) == order


def test_a_program_with_one_outcome_asks_nothing(table):
    table.answer("own", "Charge", "Ignore", "Charge", "Charge")
    table.next_turn()
    table.do_due("follow its program")
    assert known_order(table.battle, table["Robot"]) == "charge"


def test_a_skipped_program_is_written_when_first_needed(table):
    table.skip_all()
    table.next_turn()
    table.do_due("follow its program", "Attack", "0")
    assert known_order(table.battle, table["Robot"]) == "charge"
