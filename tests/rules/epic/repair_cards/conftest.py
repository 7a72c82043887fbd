import pytest

from flagboss.rules.epic.turn import sequence
from tests.table import Table


@pytest.fixture
def battle(content):
    """Lays a table and plays up to the given phase of turn 1, skipping whatever is asked on the way."""

    def lay(orks, phase="orders", enemy="Warrior Brotherhood"):
        table = Table(content, orks, enemy)
        table.do(sequence.begin_battle)
        if phase != "set-up":
            table.skip_all()
            table.go_to(phase)
            table.skip_all()
        return table

    return lay
