"""Each fault is caused for real: SQLite or the system refuses, and nothing is patched."""

import shutil
import sqlite3
from contextlib import closing
from threading import Timer

import pytest

from flagboss.cli.main import main
from flagboss.store.backups.automatic import Reason, keep_backup, last_good
from flagboss.store.battles import list_battles
from flagboss.store.database import LOSS, Store, StoreError
from flagboss.store.faults import Damaged
from flagboss.store.opening import open_or_start_again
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

NO_ROOM = """
import resource, signal
def room(size):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
"""


def pragma(store, setting):
    with store.session() as session:
        connection = session.connection()
        connection.exec_driver_sql(f"PRAGMA {setting}")


def test_on_a_full_disk_the_tap_is_not_done_and_play_goes_on_once_there_is_room(store, content):
    battle_id, play = new_battle(store, content)
    pragma(store, "max_page_count = 1")
    with pytest.raises(StoreError, match=r"flagboss.db: the disk is full. Nothing was changed.$"):
        for _ in range(100):
            shown = play.state
            start_fire(play)
    assert play.state == shown == reopen(store, battle_id).state
    pragma(store, "max_page_count = 100000")
    start_fire(play)
    assert reopen(store, battle_id).state == play.state != shown


def test_when_the_system_refuses_a_write_the_tap_is_not_done(store, content):
    pytest.importorskip("resource")
    battle_id, _ = new_battle(store, content)
    script = f"""{NO_ROOM}
from flagboss.paths import data_folder
from flagboss.store.database import Store, StoreError
from tests.tablet import gargant, reopen, start_fire
play = reopen(Store(data_folder()), {battle_id!r})
start_fire(play)
room(1)
try:
    start_fire(play)
except StoreError as error:
    print(error, gargant(play).fires)
room(2**30)
start_fire(play)
"""
    status, out, errors = finish(python("-c", script))
    assert (status, errors) == (0, "")
    assert out.endswith("the disk refused, and may be full or unplugged. Nothing was changed. 1\n")
    assert gargant(reopen(store, battle_id)).fires == 2


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_command_that_runs_out_of_room_changes_nothing(store, content, tmp_path, command):
    pytest.importorskip("resource")
    fill(store, content)
    file = tmp_path / "old.zip"
    assert main(["backup", str(file)]) == 0
    store.set_setting("theme", "")
    before = everything(store.folder), file.read_bytes()
    script = f"{NO_ROOM}\nfrom flagboss.cli.main import main\nroom(50_000)\nraise SystemExit(main())"
    status, _, errors = finish(python("-c", script, command, file))
    assert (status, errors.count("\n")) == (2, 1) and "old.zip" in errors
    assert (everything(store.folder), file.read_bytes()) == before
    assert not list(tmp_path.rglob(".flagboss-part*"))


def test_on_a_read_only_database_battles_can_be_read_but_no_tap_is_done(store, content):
    battle_id, play = new_battle(store, content)
    start_fire(play)
    pragma(store, "query_only = ON")
    for tap in (lambda: start_fire(play), play.undo):
        with pytest.raises(StoreError, match="read-only"):
            tap()
    assert gargant(play).fires == gargant(reopen(store, battle_id)).fires == 1


def test_a_data_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match=r"Could not open .*flagboss.db"):
        Store(tmp_path / "file" / "home")


def test_a_tap_waits_for_a_command_that_is_writing_and_reading_does_not(store, content):
    battle_id, play = new_battle(store, content)
    with closing(sqlite3.connect(store.path, isolation_level=None, check_same_thread=False)) as command:
        command.execute("BEGIN IMMEDIATE")
        command.execute("INSERT INTO setting VALUES ('theme', 'light')")
        assert (len(list_battles(store)), store.setting("theme")) == (1, "")
        (done := Timer(0.05, command.commit)).start()
        store.set_setting("text-size", "large")
        start_fire(play)
        done.join()
    assert (store.setting("theme"), gargant(reopen(store, battle_id)).fires) == ("light", 1)


def _garbage(folder):
    (folder / "flagboss.db").write_bytes(b"Waaagh! " * 2000)


def _cut_short(folder):
    path = folder / "flagboss.db"
    path.write_bytes(path.read_bytes()[:9000])


def _bad_header(folder):
    with (folder / "flagboss.db").open("r+b") as file:
        file.seek(47)  # The schema's format.
        file.write(b"w")


def _wild_version(folder):
    sql(folder, "PRAGMA user_version = 30466")


def _foreign(folder):
    sql(folder, "PRAGMA user_version = 0")


@pytest.mark.parametrize(
    "damage",
    [
        _garbage,
        _cut_short,
        _bad_header,
        _wild_version,
        _foreign,
        lambda folder: scribble_on(folder, "setting"),
    ],
)
def test_a_damaged_database_is_set_aside_as_it_was(store, content, home, damage):
    fill(store, content)
    good = keep_backup(home, Reason.DAILY, store.clock())
    broken = keep_backup(home, Reason.BATTLE, store.clock())
    broken.write_bytes(broken.read_bytes()[:-500])
    store.close()
    damage(home)
    damaged = store.path.read_bytes()
    with pytest.raises(Damaged):
        Store(home)
    with closing(open_or_start_again(home)) as fresh:
        (kept,) = home.glob("damaged/*/flagboss.db")
        assert kept.read_bytes() == damaged
        assert str(kept.parent) in fresh.setting(LOSS)
        keep_backup(home, Reason.DAILY, store.clock())
    assert last_good(home).path == good


def test_a_second_damaged_database_does_not_replace_the_first(home):
    home.mkdir()
    for _ in range(2):
        _garbage(home)
        open_or_start_again(home).close()
    assert len(list(home.glob("damaged/*/flagboss.db"))) == 2


def test_a_database_cut_to_nothing_is_not_taken_for_a_first_run(store, content, home):
    assert not store.setting(LOSS)
    keep_backup(home, Reason.DAILY, store.clock())
    store.close()
    store.path.write_bytes(b"")
    with closing(open_or_start_again(home)) as fresh:
        assert "missing or empty" in fresh.setting(LOSS)


@pytest.mark.parametrize("crashed", [False, True])
def test_a_database_from_a_newer_version_is_refused_untouched(store, home, tmp_path, capsys, crashed):
    file = tmp_path / "backup.zip"
    assert main(["backup", str(file)]) == 0
    sql(home, "PRAGMA user_version = 99")
    # While a store is open, the change is only in the write-ahead log.
    shutil.copytree(home, tmp_path / "crashed")
    store.close()
    if crashed:
        shutil.copytree(tmp_path / "crashed", home, dirs_exist_ok=True)
    files = [store.path, *home.glob("*-wal")]
    before = [each.read_bytes() for each in files]
    with pytest.raises(StoreError, match="from a newer Flagboss"):
        open_or_start_again(home)
    assert main(["backup", str(file)]) == main(["restore", str(file)]) == 2
    assert capsys.readouterr().err.count("from a newer Flagboss") == 2
    assert len(files) == 1 + crashed and [each.read_bytes() for each in files] == before
