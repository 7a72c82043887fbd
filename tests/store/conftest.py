from contextlib import closing

import pytest

from flagboss.store.database import Store


@pytest.fixture
def store(home):
    with closing(Store(home)) as store:
        yield store


@pytest.fixture
def friend(tmp_path):
    """Another player's tablet."""
    with closing(Store(tmp_path / "friend")) as store:
        yield store
