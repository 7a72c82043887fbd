"""A power cut cannot be caused here, so the system's calls are watched as they pass."""

import os
import sys
from stat import S_ISDIR

import pytest

from flagboss.files.saving import save_file
from flagboss.store.backups.archive import write_backup
from flagboss.store.backups.restoring import restore
from tests.tablet import fill


@pytest.fixture
def flushed(monkeypatch):
    """The identity of each file and folder flushed, with the size or the names that it then had."""
    if sys.platform == "win32":
        pytest.skip("Windows cannot flush a folder")
    seen, fsync = [], os.fsync

    def watched(descriptor):
        fsync(descriptor)
        status = os.fstat(descriptor)
        held = {each.name for each in os.scandir(descriptor)} if S_ISDIR(status.st_mode) else status.st_size
        seen.append((status.st_ino, held))

    monkeypatch.setattr(os, "fsync", watched)
    return seen


def would_outlast_a_power_cut(file, flushed):
    whole = (file.stat().st_ino, file.stat().st_size) in flushed
    listings = [names for folder, names in flushed if folder == file.parent.stat().st_ino]
    return whole and file.name in listings[-1]


def test_a_saved_file_a_backup_and_a_restored_card_are_flushed_with_their_folders(
    store, content, home, tmp_path, flushed
):
    fill(store, content)
    save_file(army := tmp_path / "army.txt", b"Goff Clan")
    assert would_outlast_a_power_cut(army, flushed)
    write_backup(home, backup := tmp_path / "all.zip", store.clock())
    assert would_outlast_a_power_cut(backup, flushed)
    restore(home, backup)
    assert would_outlast_a_power_cut(home / "cards" / "house rules.toml", flushed)


def test_a_tap_is_flushed_past_the_drives_own_cache(store):
    with store.plain_sql() as file:
        assert [file.execute(f"PRAGMA {each}").fetchone()[0] for each in ("synchronous", "fullfsync")] == [
            2,
            1,
        ]
