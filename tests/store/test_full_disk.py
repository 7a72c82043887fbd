"""The data folder is on a small disk of its own, which is really filled."""

import os
import re
import subprocess
import sys

import pytest

from flagboss.store.backups.archive import write_backup
from flagboss.store.backups.restoring import restore
from tests.tablet import ROOT, everything, fill

PRELUDE = """
import os, shutil, sys
from contextlib import suppress
from flagboss.cli.main import main
from flagboss.paths import data_folder

def leave_free(size):
    with (data_folder().parent / "filler").open("wb") as filler:
        if room := shutil.disk_usage(data_folder()).free - size:
            os.posix_fallocate(filler.fileno(), 0, room)

shutil.copytree(sys.argv[1], data_folder())
"""


@pytest.fixture
def on_small_disk(store, content, home, tmp_path):
    """Runs a script on a copy of the data folder. Only that process sees the disk."""
    (disk := tmp_path / "disk").mkdir()
    mounted = ["unshare", "-Urm", "sh", "-c", 'mount -t tmpfs -o size=64m disk "$0" && exec "$@"', disk]
    try:
        subprocess.run([*mounted, "true"], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("this system cannot mount a private disk")
    fill(store, content, jpeg=os.urandom(2**21))

    def run(script, *args):
        env = os.environ | {"FLAGBOSS_HOME": str(disk / "home"), "PYTHONPATH": str(ROOT / "app")}
        command = [*mounted, sys.executable, "-c", PRELUDE + script, home, *args]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)

    return run


@pytest.mark.parametrize("crashed", [False, True])
def test_a_full_disk_can_be_backed_up_to_another(on_small_disk, store, home, friend, tmp_path, crashed):
    """After a crash, the last taps are only in the log."""
    if not crashed:
        store.close()
    script = """
(data_folder() / "flagboss.db-shm").unlink(missing_ok=True)
leave_free(0)
sys.exit(main(["backup", sys.argv[2]]))
"""
    done = on_small_disk(script, tmp_path / "all.zip")
    assert (done.returncode, done.stderr) == (0, "")
    restore(friend.folder, tmp_path / "all.zip")
    assert everything(friend.folder) == everything(home)


def test_a_restore_says_how_much_room_it_needs_and_that_is_enough(on_small_disk, store, home, tmp_path):
    write_backup(home, backup := tmp_path / "all.zip", store.clock())
    store.close()
    script = "leave_free(int(sys.argv[3]) * 2**20); sys.exit(main(['restore', sys.argv[2]]))"
    refused = on_small_disk(script, backup, "0")
    needed = re.search(r"needs (\d+) MB free in .*, which has 0 MB. Nothing was changed.", refused.stderr)[1]
    assert refused.returncode == 2 and 8 < int(needed) < 16
    assert on_small_disk(script, backup, needed).returncode == 0
