import sys
from contextlib import closing
from functools import partial

import pytest
from PySide6.QtCore import QTimer

from flagboss.exchange.files import sample_armies
from flagboss.store.armies import list_armies, save_army
from flagboss.store.backups.automatic import Reason, keep_backup, list_backups
from flagboss.store.battles import list_battles
from flagboss.store.opening import open_or_start_again
from flagboss.ui.app import report
from flagboss.ui.backups.refusal import refusal
from tests.tablet import (
    everything,
    fill,
    finish,
    gargant,
    new_battle,
    python,
    reopen,
    scribble_on,
    sql,
    start_fire,
)

FIRE = "Start a fire"


@pytest.fixture
def burning(store, content):
    """A battle that opens on a Gargant with one fire."""
    battle_id, play = new_battle(store, content)
    start_fire(play)
    return battle_id


def fires(finger):
    return gargant(finger.shell.current.seat.play).fires


def test_back_up_to_a_file_restore_it_and_undo_that(launch, store, content, pick, tmp_path):
    save_army(store, (armies := sample_armies(content))[0])
    finger = launch(store)
    pick(tmp_path / "stick.zip")
    finger.tap("Backups", "Back up to a file")
    assert "Backed up 1 army" in finger.text
    save_army(store, armies[1])
    finger.tap("Restore from a file")
    assert "It holds 1 army." in finger.text
    finger.tap("Restore")
    assert list_armies(store) == [armies[0]] and "Restored 1 army" in finger.text
    finger.tap("Undo that")
    assert len(list_armies(store)) == 2


def test_the_launch_makes_the_days_backup_and_leaves_no_timer_running(launch, store, burning, qtbot):
    store.created = False
    finger = launch(store)
    assert [each.reason for each in list_backups(store.folder)] == [Reason.DAILY]
    timers = finger.shell.findChildren(QTimer)
    qtbot.waitUntil(lambda: not any(each.isActive() for each in timers), timeout=60_000)
    finger.shell.back()
    finger.tap("Backups")
    assert "Daily · 1 battle" in finger.text


def test_a_backup_that_fails_is_reported_and_the_battle_goes_on(launch, store, burning, qtbot):
    (store.folder / "backups").write_text("in the way")
    finger = launch(store)
    finger.tap(FIRE)
    qtbot.waitUntil(lambda: "The automatic backup failed" in finger.text)
    finger.tap(FIRE)
    assert fires(finger) == 3


def test_a_tap_that_the_disk_refuses_does_not_show_as_done(launch, store, burning):
    finger = launch(store)
    with store.session() as session:
        connection = session.connection()
        connection.exec_driver_sql("PRAGMA query_only = ON")
    finger.tap(FIRE)
    assert "is read-only. Nothing was changed." in finger.text and fires(finger) == 1


def test_a_database_that_will_not_open_gives_way_to_the_last_good_backup(launch, store, content, home):
    fill(store, content)
    before = everything(home)
    keep_backup(home, Reason.DAILY, store.clock())
    store.close()
    store.path.write_bytes(b"Waaagh! " * 999)
    open_or_start_again(home).close()
    # The offer stands until it is answered.
    with closing(open_or_start_again(home)) as fresh:
        finger = launch(fresh)
        assert "It is kept, as it was" in finger.text
        finger.tap("Restore the last good backup")
        assert "Resume" in finger.names and not finger.shell.theme.dark
    assert everything(home) == before


def test_the_player_can_start_with_nothing_instead(launch, home):
    home.mkdir()
    (home / "flagboss.db").write_bytes(b"Waaagh! " * 999)
    with closing(open_or_start_again(home)) as fresh:
        finger = launch(fresh)
        assert "no good automatic backup" in finger.text
        finger.tap("Start with nothing")
        assert "Play the demo battle" in launch(fresh).names


@pytest.mark.parametrize("table", ["battle", "step", "army"])
def test_damage_deep_in_the_file_is_found_and_the_backup_offered(launch, store, content, home, qtbot, table):
    battle_id, _ = fill(store, content)
    keep_backup(home, Reason.DAILY, store.clock().replace(year=2020))
    store.close()
    scribble_on(home, table)
    damaged = store.path.read_bytes()
    with closing(open_or_start_again(home)) as opened:
        finger = launch(opened)
        qtbot.waitUntil(lambda: "Part of the database cannot be read" in finger.text)
        finger.tap("Restore the last good backup", "Resume")
        assert finger.shell.current.seat.view.request == reopen(opened, battle_id).request is not None
    assert next(home.glob("damaged/*/flagboss.db")).read_bytes() == damaged


def test_a_damaged_battle_and_army_are_named_on_screen(launch, store, content, burning):
    new_battle(store, content)
    save_army(store, sample_armies(content)[0])
    sql(store.folder, "UPDATE battle SET summary = '' WHERE id != ?", burning)
    sql(store.folder, "UPDATE step SET data = ''")
    sql(store.folder, "UPDATE army SET data = substr(data, 1, 99)")
    finger = launch(store)
    assert "A damaged battle" in finger.names
    finger.tap("Resume")
    assert "cannot be opened, and is left as it is" in finger.text
    finger.tap("Armies")
    assert "Waa-Grimfang is damaged" in finger.text


def test_a_restore_by_command_takes_the_open_window_home(launch, store, burning, qtbot):
    backup = keep_backup(store.folder, Reason.DAILY, store.clock())
    finger = launch(store)
    finger.tap(FIRE)
    finger.shell.activateWindow()
    qtbot.waitUntil(finger.shell.windowHandle().isActive)
    assert finish(python("-m", "flagboss", "restore", backup))[0] == 0
    finger.shell.windowHandle().activeChanged.emit()
    qtbot.waitUntil(lambda: "A backup has been restored" in finger.text)
    finger.tap("Resume")
    assert (fires(finger), len(list_battles(store))) == (1, 1)


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_logged_and_shown_and_the_battle_goes_on(launch, store, burning, monkeypatch):
    finger = launch(store)
    monkeypatch.setattr(sys, "excepthook", partial(report, finger.shell))
    clock, store.clock = store.clock, iter([None, store.clock()]).__next__
    finger.tap(FIRE)
    store.clock = clock
    assert "Something went wrong (AttributeError" in finger.text and fires(finger) == 1
    assert "Traceback" in (store.folder / "errors.log").read_text()
    finger.tap(FIRE)
    assert fires(finger) == gargant(reopen(store, burning)).fires == 2


def test_the_reason_for_not_starting_is_plain_text(qtbot, fonts):
    qtbot.addWidget(box := refusal("<b>Gork</b>/flagboss.db is from a newer Flagboss"))
    assert box.textFormat().name == "PlainText" and box.text().startswith("<b>Gork")


def test_home_and_its_way_to_backups_show_even_if_no_battle_can_be_listed(launch, store, burning, home):
    store.close()
    scribble_on(home, "battle")
    with closing(open_or_start_again(home)) as opened:
        finger = launch(opened)
        finger.tap("Go on for now", "Backups")
        assert "Restore from a file" in finger.names
