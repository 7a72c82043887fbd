import pytest

from flagboss.content.load import load_content
from flagboss.ui.home import HomeScreen


@pytest.fixture(autouse=True)
def editor(shell, finger):
    shell.push(HomeScreen(shell))
    finger.tap("Own cards")


def saved(shell):
    """Leaves the editor, and gives the cards as they are read back from the disk."""
    shell.back(1)
    loaded = load_content(shell.store.folder)
    assert (loaded.content, loaded.problems) == (shell.content, ())
    return loaded.content
