import pytest

from flagboss.rules.epic.turn import sequence
from tests.table import Table


@pytest.fixture
def battle(content):
    """Lays a table and plays up to the given phase of turn 1, skipping whatever is asked on the way."""

    def lay(orks, enemy="Warrior Brotherhood", phase="orders"):
        table = Table(content, orks, enemy)
        table.do(sequence.begin_battle)
        table.skip_all()
        if phase != "set-up":
            table.go_to(phase)
            table.skip_all()
        return table

    return lay
