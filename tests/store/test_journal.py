"""A process dies before each of a change's steps on the disk in turn, and so does the start after it."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from itertools import count

import pytest

from flagboss.cli.main import main
from flagboss.content.editing import sets
from flagboss.errors import BadInput
from flagboss.files.journal import JOURNAL, files_swapped, recover, save_together, tidy_up
from flagboss.files.saving import DRAFT, scratch_in
from flagboss.paths import DATABASE
from flagboss.store.backups.archive import write_backup
from flagboss.store.database import utc_now
from tests.tablet import everything, finish, python, sql, symlink

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="the victims are forked"),
    pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning"),
]
STEPS = ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "sqlite3.connect")
DIED = 9


def dies(job, folder, when):
    """False if the job ends before `when` is true of a step's number and its first path."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, DIED)
        return status == DIED
    numbers = count()

    def step(event, args):
        if event in STEPS and when(next(numbers), str(args[0])):
            os._exit(DIED)

    try:
        sys.addaudithook(step)
        job(folder)
        os._exit(0)
    finally:
        os._exit(1)


def at_step(wanted):
    return lambda number, path: number == wanted


def furnish(home, cloud):
    for folder in (home, cloud):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
    sql(home, "CREATE TABLE army AS SELECT 'old' AS name")
    (cloud / "mine.toml").write_text("linked")
    symlink(home / "cards", cloud)
    (home / "notes").write_text("old")


def swap(home):
    with scratch_in(home) as scratch, closing(sqlite3.connect(home / DATABASE)) as file:
        new = {home / "cards" / "mine.toml": scratch / "1", home / "notes" / "new.txt": scratch / "2"}
        for each in new.values():
            each.write_text("new")
        file.execute("UPDATE army SET name = 'new'")
        with files_swapped(home, [home / "cards", home / "notes"], new, file.execute):
            file.commit()


def rewrite(home):
    save_together(
        home, {home / "cards/mine.toml": b"new", home / "sets/new.toml": b"new", home / "notes": None}
    )


@pytest.mark.parametrize("job", [swap, rewrite])
def test_whichever_step_it_dies_at_the_folder_is_wholly_old_or_wholly_new(home, tmp_path, job):
    def state():
        return everything(home), (home / "cards").is_symlink(), (tmp_path / "cloud/mine.toml").read_text()

    furnish(home, tmp_path / "cloud")
    old = state()
    job(home)
    new, outcomes = state(), []
    for step in count():
        furnish(home, tmp_path / "cloud")
        if not dies(job, home, at_step(step)):
            break
        for later in count():
            if not dies(recover, home, at_step(later)):
                break
        outcomes.append((old, new).index(state()))
        assert not (home / JOURNAL).exists()
    assert outcomes == sorted(outcomes) and set(outcomes) == {0, 1}


def die_in_mid_rename(home):
    """The new name is in use, and the old file is still there."""
    path = sets.new_set(home, "Mine", "[cards.goff-clan]\nvp = 9\n")
    assert dies(lambda _: sets.rename_set(path, "Club"), home, lambda _, file: file == str(path))
    assert sorted(each.stem for each in path.parent.glob("*.toml")) == ["Club", "Mine", "My cards"]
    return path


def test_a_command_that_opens_no_database_still_tidies_up_first(home):
    path = die_in_mid_rename(home)
    (left := home / f"{DRAFT}1").mkdir()
    assert main(["roll", "--list"]) == 0
    assert sets.set_in_use(home) == path and not path.with_stem("Club").exists() and not left.exists()


def test_a_card_saved_by_an_open_window_is_not_undone_with_a_dead_commands_change(home):
    sets.write_set(path := die_in_mid_rename(home), b"# later")
    recover(home)
    assert sets.set_in_use(home).read_bytes() == b"# later" and not path.with_stem("Club").exists()


def test_a_backup_never_takes_in_half_a_change(store, home, tmp_path):
    store.close()
    die_in_mid_rename(home)
    assert write_backup(home, tmp_path / "all.zip", utc_now()).files == 3


def test_a_change_that_fails_is_undone_at_once(home, tmp_path):
    furnish(home, tmp_path / "cloud")
    before = everything(home)
    with pytest.raises(BadInput, match="cannot be written"):
        save_together(home, {home / "cards/mine.toml": b"new", home / "notes/in a file": b"new"})
    assert everything(home) == before


def test_only_the_drafts_of_dead_processes_are_cleared(home):
    (home / "backups").mkdir(parents=True)
    (dead := home / "backups" / f"{DRAFT}1").touch()
    clearing = "import sys, pathlib, flagboss.files.journal as j; j.tidy_up(pathlib.Path(sys.argv[1]))"
    with scratch_in(home) as live:
        assert finish(python("-c", clearing, home)) == (0, "", "")
        assert live.exists()
    tidy_up(home)
    assert not dead.exists()
