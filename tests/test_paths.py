"""Windows' folders are laid out here as the Microsoft Store's Python leaves them."""

import os
import shutil

import pytest

from flagboss.errors import BadInput
from flagboss.paths import DATABASE, windows_folder

PACKAGE = "PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0"
FROM_STORE = rf"C:\Program Files\WindowsApps\{PACKAGE.format(12)}"
ORDINARY = r"C:\Python312"


@pytest.fixture
def usual(tmp_path):
    return tmp_path / "AppData" / "Local" / "flagboss"


@pytest.fixture
def lasting(tmp_path):
    return tmp_path / ".flagboss"


def hidden(usual, version):
    return usual.parent / "Packages" / PACKAGE.format(version) / "LocalCache" / "Local" / "flagboss"


def play_in(folder, games):
    (folder / "backups").mkdir(parents=True)
    for file in (folder / DATABASE, folder / "backups" / "daily.zip"):
        file.write_text(games)


@pytest.mark.parametrize("python", [FROM_STORE, ORDINARY])
def test_hidden_data_is_moved_out_and_outlives_the_stores_python(usual, lasting, python):
    play_in(hidden(usual, 12), "mine")
    assert windows_folder(usual, lasting, python) == lasting
    shutil.rmtree(usual.parent / "Packages")
    assert windows_folder(usual, lasting, ORDINARY) == lasting
    assert (lasting / DATABASE).read_text() == (lasting / "backups" / "daily.zip").read_text() == "mine"


def test_a_first_run_keeps_out_of_the_package_only_where_it_must(usual, lasting):
    assert windows_folder(usual, lasting, FROM_STORE) == lasting
    assert windows_folder(usual, lasting, ORDINARY) == usual


def test_of_two_packages_the_last_played_in_is_moved_and_the_other_is_left(usual, lasting):
    play_in(hidden(usual, 11), "last week")
    play_in(hidden(usual, 12), "last year")
    os.utime(hidden(usual, 12) / DATABASE, (0, 10**9))
    assert (windows_folder(usual, lasting, FROM_STORE) / DATABASE).read_text() == "last week"
    assert (hidden(usual, 12) / DATABASE).exists()


def test_another_pythons_data_stays_its_own(usual, lasting):
    play_in(usual, "ordinary")
    play_in(hidden(usual, 12), "store")
    assert (windows_folder(usual, lasting, FROM_STORE) / DATABASE).read_text() == "store"
    assert (windows_folder(usual, lasting, ORDINARY) / DATABASE).read_text() == "ordinary"


def test_a_move_that_fails_is_explained_and_leaves_the_data(usual, tmp_path):
    play_in(hidden(usual, 12), "mine")
    with pytest.raises(BadInput, match="Could not move your data"):
        windows_folder(usual, tmp_path / "nowhere" / ".flagboss", FROM_STORE)
    assert (hidden(usual, 12) / DATABASE).read_text() == "mine"
