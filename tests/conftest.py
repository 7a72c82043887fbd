import os

import pytest
from hypothesis import settings

from flagboss.content.load import load_content

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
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
