import json
import shutil
import tracemalloc
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest

from flagboss import limits
from flagboss.cli.main import main
from flagboss.host.backups import AutomaticBackups
from flagboss.rules.epic.turn import sequence
from flagboss.store.backups.archive import LABEL, read_label, write_backup
from flagboss.store.backups.automatic import (
    Backup,
    Reason,
    keep_backup,
    last_good,
    list_backups,
    worth_keeping,
)
from flagboss.store.backups.restoring import restore
from flagboss.store.battles import list_battles
from flagboss.store.database import StoreError
from flagboss.store.faults import Damaged
from flagboss.store.lock import WindowLock
from tests.tablet import (
    everything,
    fill,
    gargant,
    new_battle,
    reopen,
    rezip,
    scribble_on,
    sql,
    start_fire,
    symlink,
)

NOON = datetime(2030, 6, 14, 12, tzinfo=UTC)


@pytest.fixture
def backup(store, content, tmp_path):
    fill(store, content)
    write_backup(store.folder, path := tmp_path / "all.zip", NOON)
    return path


def test_backup_wipe_and_restore_gives_equal_data(store, content, home, tmp_path, capsys):
    battle_id, _ = fill(store, content)
    sql(home, "UPDATE battle SET game = 'chess' WHERE id = ?", new_battle(store, content)[0])
    before, request = everything(home), reopen(store, battle_id).request
    assert main(["backup", str(tmp_path / "all.zip")]) == 0
    assert "2 battles, 1 army, 1 campaign" in capsys.readouterr().out
    store.close()
    shutil.rmtree(home)
    assert main(["restore", str(tmp_path / "all.zip")]) == 0
    store.open()
    assert everything(home) == before and before[1]
    assert reopen(store, battle_id).request == request


def test_a_restore_keeps_what_it_replaces(store, content, home, backup):
    then = everything(home)
    new_battle(store, content)
    (home / "cards" / "house rules.toml").unlink()
    (home / "later.toml").write_text("# mine")
    now = everything(home)
    replaced = restore(home, backup).replaced
    assert everything(home) == then
    restore(home, replaced)
    assert everything(home) == now


def test_a_backup_has_no_size_limit_and_is_streamed(store, home, friend, tmp_path):
    with (home / "film.bin").open("wb") as file:
        file.truncate(size := 2 * limits.FILE_BYTES)
    tracemalloc.start()
    write_backup(home, tmp_path / "all.zip", NOON)
    restore(friend.folder, tmp_path / "all.zip")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (friend.folder / "film.bin").stat().st_size == size > 4 * peak


def _flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 0xFF
    path.write_bytes(data)


def _relabel(path, **changes):
    with ZipFile(path) as archive:
        return {LABEL: json.dumps(json.loads(archive.read(LABEL)) | changes)}


def _inner(change):
    def spoil(path):
        with ZipFile(path) as archive:
            database = Path(archive.extract("flagboss.db", path.parent / "inner"))
        change(database.parent)
        rezip(path, {"flagboss.db": database.read_bytes()})

    return spoil


SPOILT = {
    "No such file": Path.unlink,
    "not a Flagboss backup": lambda path: path.write_text("Goff Clan"),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:3000]),
    "backup is damaged": _flip_a_byte,
    "does not hold the files": lambda path: rezip(path, {"flagboss.db": None}),
    "json is damaged": lambda path: rezip(path, {LABEL: "[]"}),
    "made by a newer": lambda path: rezip(path, _relabel(path, format=2)),
    "not a Flagboss database": lambda path: rezip(path, {"flagboss.db": b""}),
    "its database is damaged": _inner(lambda folder: scribble_on(folder, "army")),
    "from a newer Flagboss": _inner(lambda folder: sql(folder, "PRAGMA user_version = 99")),
    "'army' is missing": _inner(lambda folder: sql(folder, "DROP TABLE army")),
}


@pytest.mark.parametrize("cause", SPOILT)
def test_a_restore_checks_the_file_first(store, home, backup, capsys, cause):
    store.set_setting("theme", "")
    (home / "later.toml").write_text("# mine")
    before = everything(home)
    SPOILT[cause](backup)
    assert main(["restore", str(backup)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and str(backup) in line
    assert everything(home) == before


@pytest.mark.parametrize(
    "name",
    [
        "files/../out",
        "files/a/../../out",
        "files/..\\out",
        "../out",
        "files/{}/out",
        "files/Flagboss.db-wal",
        "files/backups/x",
    ],
)
def test_an_archive_cannot_write_outside_the_players_files(home, backup, tmp_path, capsys, name):
    outside = tmp_path.as_posix().removeprefix(tmp_path.drive)
    rezip(backup, {name.format(outside): "x"} | _relabel(backup, files=2))
    assert main(["restore", str(backup)]) == 2
    assert "not a place for a player's file" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_linked_folder_is_backed_up_but_never_written_through(store, home, tmp_path):
    (cloud := tmp_path / "cloud").mkdir()
    (cloud / "mine.toml").write_text("# old")
    symlink(cloud / "loop", cloud)
    symlink(home / "cards", cloud)
    write_backup(home, tmp_path / "all.zip", NOON)
    (cloud / "mine.toml").write_text("# new")
    restore(home, tmp_path / "all.zip")
    assert [(each / "mine.toml").read_text() for each in (home / "cards", cloud)] == ["# old", "# new"]


@pytest.mark.parametrize("name", ["flagboss.db", "cards/house rules.toml", "cards", "nowhere/all.zip"])
def test_a_backup_is_refused_a_place_that_would_do_harm(home, backup, name):
    before = everything(home)
    assert main(["backup", str(home / name)]) == 2
    assert everything(home) == before


def test_a_backup_kept_in_the_data_folder_is_neither_nested_nor_removed(home, backup):
    for _ in range(2):
        assert write_backup(home, home / "mine.zip", NOON).files == 1
    restore(home, home / "mine.zip")
    assert read_label(home / "mine.zip").files == 1


def test_a_damaged_database_never_replaces_a_good_backup_and_is_set_aside_by_a_restore(store, home, backup):
    sound, good = everything(home), backup.read_bytes()
    store.close()
    scribble_on(home, "step")
    damaged = store.path.read_bytes()
    with pytest.raises(Damaged, match=r"flagboss\.db is damaged"):
        write_backup(home, backup, NOON)
    assert backup.read_bytes() == good
    window = WindowLock(home)
    assert window.take()
    with pytest.raises(StoreError, match="damaged and in use"):
        restore(home, backup)
    window.release()
    assert (restore(home, backup).damaged / "flagboss.db").read_bytes() == damaged
    assert everything(home) == sound


def test_a_battle_opened_before_a_restore_cannot_write_after_it(store, home, backup):
    play = reopen(store, battle_id := list_battles(store)[0].id)
    assert main(["restore", str(backup)]) == 0
    for _ in range(2):
        with pytest.raises(StoreError, match="has been restored"):
            start_fire(play)
    start_fire(again := reopen(store, battle_id))
    assert gargant(again).fires == 2


def test_backups_are_made_once_a_day_and_after_each_battle(store, content, home):
    now, failures = [NOON], []
    store.clock = lambda: now[0]
    automatic = AutomaticBackups(store, failures.append)
    store.listener = automatic.hear

    def reasons():
        automatic.wait()
        return [each.reason for each in list_backups(home)]

    _, play = new_battle(store, content)
    start_fire(play)
    assert reasons() == [Reason.DAILY]
    play.act(sequence.end_battle)
    while play.request:
        play.answer(play.request.answers()[0])
    start_fire(play)
    assert reasons() == [Reason.BATTLE, Reason.DAILY]
    now[0] += timedelta(days=1)
    start_fire(play)
    assert reasons() == [Reason.DAILY, Reason.BATTLE, Reason.DAILY]
    automatic.close()
    (next_launch := AutomaticBackups(store, failures.append)).daily()
    next_launch.close()
    assert (len(list_backups(home)), failures) == (3, [])


def test_three_years_of_backups_thin_to_days_weeks_months_and_years():
    kept = {Backup(0, NOON, Reason.UPGRADE, Path())}
    for day in range(1, 1100):
        kept = worth_keeping([*kept, Backup(day, now := NOON + timedelta(day), Reason.DAILY, Path())])
    ages = sorted((now - each.made).days for each in kept)
    assert ages[:7] == list(range(7)) and len(ages) < 26
    assert len({each.made.strftime("%Y-%m") for each in kept if now - each.made < timedelta(366)}) >= 12
    assert {each.made.year for each in kept} == {2030, 2031, 2032, 2033}
    assert ages[-1] == 1099


def test_thinning_spares_what_the_player_put_in_the_folder(store, home):
    mine = keep_backup(home, Reason.DAILY, NOON).rename(home / "backups" / "before the tournament.zip")
    made = [keep_backup(home, Reason.BATTLE, NOON + timedelta(minutes=each)) for each in range(7)]
    assert set((home / "backups").iterdir()) == {mine, *made[2:]}


def test_after_the_clock_is_set_back_the_latest_backups_are_kept_and_offered(store, content, home):
    fill(store, content)
    december = [keep_backup(home, Reason.DAILY, NOON + timedelta(180 + day)) for day in range(8)]
    june = [keep_backup(home, Reason.DAILY, NOON + timedelta(day)) for day in range(12)]
    kept = [each.path for each in list_backups(home)]
    assert kept[:7] == june[:-8:-1] and december[-1] in kept
    assert last_good(home).path == june[-1]


def test_backups_with_no_number_come_before_all_that_have_one(store, home):
    old = keep_backup(home, Reason.DAILY, NOON).rename(home / "backups" / "2030-12-01-120000-daily.zip")
    new = keep_backup(home, Reason.DAILY, NOON)
    assert [each.path for each in list_backups(home)] == [new, old]


def test_a_day_that_the_clock_comes_back_to_gets_a_backup_again(store, home):
    for day in (0, 1):
        keep_backup(home, Reason.DAILY, NOON + timedelta(day))
    store.clock = lambda: NOON
    (automatic := AutomaticBackups(store, pytest.fail)).daily()
    automatic.close()
    assert len(list_backups(home)) == 3


def test_a_restore_that_fails_among_the_files_puts_them_all_back(home, backup):
    (home / "cards" / "house rules.toml").unlink()
    shutil.copy(backup, home / "cards" / "house rules.toml")
    (home / "later.toml").write_text("# mine")
    before = everything(home)
    with pytest.raises(StoreError, match=r"house rules\.toml is in the way"):
        restore(home, backup)
    assert everything(home) == before
