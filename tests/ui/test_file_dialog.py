"""On Linux and macOS, closing any of the database's files drops SQLite's locks on it."""

import sqlite3
import sys
from functools import partial

import pytest

from flagboss.cli.main import main
from flagboss.errors import BadInput
from flagboss.exchange.photos import read_photo
from flagboss.files.locks import WINDOW_LOCK
from flagboss.files.saving import save_file
from flagboss.paths import DATABASE
from flagboss.store.backups.archive import write_backup
from flagboss.store.lock import WindowLock
from flagboss.ui.home import HomeScreen
from tests.finger import answering
from tests.tablet import finish, python, symlink

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="closing a file drops no lock on Windows")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is the system's")

COMMAND = """
import sqlite3, sys
file = sqlite3.connect(sys.argv[1])
print(file.execute("SELECT value FROM setting WHERE name = 'tap'").fetchone()[0])
file.close()
"""
SECOND_WINDOW = """
from flagboss.paths import data_folder
from flagboss.store.lock import WindowLock
print(WindowLock(data_folder()).take())
"""


def taps_still_reach_the_disk(store):
    """A command that finds no lock deletes the log as it ends, and the window goes on writing to nothing."""
    for tap in ("first", "second"):
        store.set_setting("tap", tap)
        _, seen, _ = finish(python("-c", COMMAND, store.path))
    return seen == "second\n"


@pytest.mark.skipif(sqlite3.sqlite_version_info >= (3, 51), reason="a newer SQLite may guard against this")
def test_opening_the_database_as_a_file_does_lose_taps(store):
    store.path.read_bytes()
    assert not taps_still_reach_the_disk(store)


@linux_only
def test_browsing_the_data_folder_keeps_the_locks(shell, finger, store, home):
    window = WindowLock(home)
    assert window.take()
    shell.push(HomeScreen(shell))
    store.set_setting("folder", str(home))
    with answering(finger, "Show", lambda _: shell.grab(), lambda _: finger.find(WINDOW_LOCK), DATABASE):
        assert shell.ask_to_open("Open", "Armies (*.txt)") == store.path
    with answering(finger, f"{DATABASE}-shm", "Save here", "Cancel", DATABASE, "Save here", "Keep both"):
        assert shell.ask_to_save("Save", "Goffs.txt", "All files (*)") == home / "flagboss (2).db"
    assert finish(python("-c", SECOND_WINDOW)) == (0, "False\n", "")
    window.release()
    assert taps_still_reach_the_disk(store)


@pytest.mark.parametrize("name", [DATABASE, f"{DATABASE}-shm"])
def test_the_database_is_refused_wherever_a_file_is_taken(store, home, tmp_path, capsys, name):
    symlink(link := tmp_path / "league.csv", home / name)
    for path in (home / name, link):
        for use in (partial(read_photo, result_id="1"), lambda path: save_file(path, b"army")):
            with pytest.raises(BadInput, match="Flagboss's own database"):
                use(path)
        for command in (["restore"], ["check"], ["scenario"], ["campaign", "import", "League"]):
            assert main([*command, str(path)]) == 2
            assert "Flagboss's own database" in capsys.readouterr().err
    assert taps_still_reach_the_disk(store)


@pytest.mark.parametrize("name", [DATABASE, f"{DATABASE}-shm"])
def test_the_database_is_refused_when_dropped_on_the_window(launch, store, home, name):
    with pytest.raises(BadInput, match="Flagboss's own database"):
        launch(store).shell.on_drop(home / name)
    assert taps_still_reach_the_disk(store)


def test_a_backup_passes_over_links_to_the_database_and_the_windows_lock(store, home, tmp_path):
    window = WindowLock(home)
    assert window.take()
    symlink(home / "mine.db", store.path)
    (home / "mine.lock").hardlink_to(home / WINDOW_LOCK)
    assert write_backup(home, tmp_path / "all.zip", store.clock()).files == 0
    assert taps_still_reach_the_disk(store)
    assert finish(python("-c", SECOND_WINDOW)) == (0, "False\n", "")
    window.release()


def test_a_file_can_be_chosen_while_the_database_cannot_be_written(shell, store, pick, tmp_path):
    with store.plain_sql() as file:
        file.execute("PRAGMA query_only = ON")
    stick = pick(tmp_path / "stick" / "all.zip")
    assert shell.ask_to_save("Back up", "all.zip", "Backups (*.zip)") == stick
