import os
from contextlib import closing

import pytest
from hypothesis import settings

from flagboss.content.load import load_content
from flagboss.content.scenarios.files import load_scenarios
from flagboss.store.database import Store

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["FLAGBOSS_ADDRESS"] = "127.0.0.1"
settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def content():
    return load_content().content


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("FLAGBOSS_HOME", str(folder))
    return folder


@pytest.fixture
def store(home):
    with closing(Store(home)) as store:
        yield store


@pytest.fixture
def friend(tmp_path):
    """Another player's tablet."""
    with closing(Store(tmp_path / "friend")) as store:
        yield store


@pytest.fixture(scope="session")
def mission():
    return next(each.scenario for each in load_scenarios().scenarios if each.path.stem == "up-and-at-em")
