import os

from PySide6.QtCore import Qt

from flagboss.store.backups.automatic import list_backups
from flagboss.store.battles import list_battles
from flagboss.store.lock import WindowLock
from flagboss.ui.app import come_forward
from flagboss.ui.window.instance import TOKEN, SingleInstance
from tests.tablet import ROOT, finish, gargant, new_battle, python, reopen, sql

PATIENCE = 60_000


def test_a_second_launch_raises_the_first_window(launch, store, qtbot):
    lock = WindowLock(store.folder)
    assert lock.take()
    shell = launch(store).shell
    bell = SingleInstance(shell, store.folder, lambda demo: come_forward(shell, demo))
    shell.setWindowState(Qt.WindowState.WindowMinimized)
    second = python("-m", "flagboss")
    try:
        qtbot.waitUntil(lambda: not shell.isMinimized(), timeout=PATIENCE)
    finally:
        status = finish(second)[0]
        bell.close()
        lock.release()
    assert status == 0


def test_a_second_launch_passes_on_its_permission_to_come_forward(shell, store, qtbot, monkeypatch):
    lock, tokens = WindowLock(store.folder), []
    assert lock.take()
    bell = SingleInstance(shell, store.folder, lambda demo: tokens.append((demo, os.environ[TOKEN])))
    monkeypatch.setenv(TOKEN, "from-the-launcher")
    second = python("-m", "flagboss")
    monkeypatch.setenv(TOKEN, "spent")
    try:
        qtbot.waitUntil(lambda: bool(tokens), timeout=PATIENCE)
    finally:
        finish(second)
        bell.close()
        lock.release()
    assert tokens == [(False, "from-the-launcher")]


def test_the_app_id_is_the_name_of_the_menu_entry():
    code = "from flagboss.ui.app import application; print(application().desktopFileName())"
    assert (ROOT / "packaging" / "linux" / f"{finish(python('-c', code))[1].strip()}.desktop").is_file()


def test_a_launch_after_a_crash_takes_over_and_answers_the_next(store, qtbot):
    for battles in (1, 2):
        first = python("-m", "flagboss", "--demo")
        try:
            qtbot.waitUntil(lambda n=battles: len(list_battles(store)) == n, timeout=PATIENCE)
            assert finish(python("-m", "flagboss"))[0] == 0
            assert first.poll() is None
            qtbot.waitUntil(lambda: bool(list_backups(store.folder)), timeout=PATIENCE)
        finally:
            first.kill()
            finish(first)
        store.set_setting("demo", "")


def test_each_data_folder_has_a_window_of_its_own(tmp_path):
    first, second, elsewhere = (WindowLock(tmp_path / name) for name in "aab")
    assert (first.take(), second.take(), elsewhere.take()) == (True, False, True)
    first.release()
    assert second.take()
    second.release()
    elsewhere.release()


def test_the_app_refuses_a_newer_database_in_one_line(store):
    sql(store.folder, "PRAGMA user_version = 99")
    status, _, errors = finish(python("-m", "flagboss"))
    assert status == 2 and errors.endswith("is from a newer Flagboss (format 99); update to open it\n")


PLAY_ON = """
import sys
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from flagboss.cli.main import main
from flagboss.ui.window.shell import Shell
from tests.finger import Finger

def play(app):
    QTest.qWait(600)
    finger = Finger(next(each for each in app.topLevelWidgets() if isinstance(each, Shell)))
    finger.tap("Gork's Boot", "Start a fire", "Start a fire", "Undo")
    print("sqlalchemy" in sys.modules)
    finger.tap("Home")
    QTest.qWait(600)
    print("sqlalchemy" in sys.modules)
    return 0

QApplication.exec = play
main([])
"""


def test_a_battle_is_resumed_and_played_without_the_models_which_load_at_home(store, content):
    battle_id, _ = new_battle(store, content)
    status, out, errors = finish(python("-c", PLAY_ON))
    assert (status, out.split()) == (0, ["False", "True"]), errors
    assert gargant(reopen(store, battle_id)).fires == 1
