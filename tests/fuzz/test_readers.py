"""A spoilt file is either refused in one plain line, with nothing changed, or the app can use it.

FUZZ_CASES=5000 tries that many files on each reader.
"""

import os
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from flagboss.errors import BadInput
from flagboss.files.locks import WORK_LOCK
from flagboss.store.database import Store
from flagboss.store.folder import DATABASE, DATABASE_FILES
from tests.fuzz.readers import readers

READERS = readers()
QUICK = {"catalogue": 20, "own cards": 15, "backup": 20, "spreadsheet": 40, "photo": 400}
QUICK |= {"shared file": 15, "sent battle": 15}
ONCE_FAILED = {"scenario": [496], "backup": [396]}
"""Seeds: a line break in a quoted figure, and a header that makes the database read-only."""


def holdings(folder):
    locked = (*DATABASE_FILES, WORK_LOCK)
    files = (each for each in folder.rglob("*") if each.is_file() and each.name not in locked)
    with closing(sqlite3.connect(folder / "home" / DATABASE)) as database:
        return {each: each.read_bytes() for each in files}, list(database.iterdump())


@pytest.fixture
def give(tmp_path, home, content):
    """Gives a reader a file, in a new data folder. True if it was accepted."""
    Store(tmp_path / "blank").close()

    def given(reader, data):
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(tmp_path / "blank", home)
        (file := tmp_path / "given").write_bytes(data)
        before = holdings(tmp_path)
        try:
            read = reader.read(file, home, content)
        except BadInput as error:
            assert str(error).startswith(str(file)) and "\n" not in str(error)
            assert holdings(tmp_path) == before
            return False
        assert {each.name for each in tmp_path.iterdir()} == {"blank", "given", "home"}
        reader.use(read, home, content)
        return True

    return given


@pytest.mark.parametrize("name", READERS)
def test_the_files_are_sound_before_they_are_spoilt(give, name):
    assert all(give(READERS[name], data) for data, _ in READERS[name].files)


@pytest.mark.parametrize("name", READERS)
def test_a_spoilt_file_is_refused_or_usable(give, name):
    reader, outcomes = READERS[name], set()
    for seed in (*range(int(os.environ.get("FUZZ_CASES", QUICK.get(name, 60)))), *ONCE_FAILED.get(name, ())):
        rng = Random(seed)
        data, ways = rng.choice(reader.files)
        try:
            outcomes.add(give(reader, rng.choice(ways)(data, rng)))
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    assert outcomes == {True, False}
