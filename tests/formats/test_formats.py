"""What any released version wrote still opens whole."""

import gzip
import json
import re
from contextlib import closing
from zipfile import ZipFile

import pytest

from flagboss.content.load import load_content
from flagboss.rules.epic.game import EPIC
from flagboss.store.armies import list_armies
from flagboss.store.backups.restoring import restore
from flagboss.store.battles import list_battles
from flagboss.store.database import Store
from flagboss.store.deleted.undeleting import recently_deleted, undelete
from flagboss.store.migrations import MIGRATIONS
from flagboss.store.sharing.receiving import compare, merge
from tests.formats.generate import BACKUP, DATABASE, EXPECTED, HERE, SHARED, seen_in
from tests.tablet import HOUSE_RULES, reopen, sql


@pytest.fixture(params=range(1, len(MIGRATIONS) + 2))
def samples(request):
    folder = HERE / f"version-{request.param}"
    assert folder.is_dir(), "a new version needs samples: python -m tests.formats.generate"
    return folder


def unpack_database(samples, home):
    home.mkdir()
    (home / "flagboss.db").write_bytes(gzip.decompress((samples / DATABASE).read_bytes()))


def assert_whole(samples, home):
    with closing(Store(home)) as store:
        assert seen_in(store) == json.loads((samples / EXPECTED).read_bytes())
        play = reopen(store, battle_id := list_battles(store)[0].id)
        play.roll()
        assert reopen(store, battle_id).steps == play.steps


def test_a_stored_database_opens(samples, home):
    unpack_database(samples, home)
    assert_whole(samples, home)


def test_a_stored_backup_restores(samples, home):
    restore(home, samples / BACKUP)
    assert_whole(samples, home)
    assert (home / "cards" / "house rules.toml").read_text() == HOUSE_RULES


def test_a_stored_shared_file_merges(samples, home):
    with closing(Store(home)) as store:
        merge(store, compare(store, samples / SHARED, {EPIC.id: EPIC}), {})
    assert_whole(samples, home)


@pytest.mark.parametrize("version", range(2, len(MIGRATIONS) + 2))
def test_what_was_deleted_can_still_be_restored(version, home):
    unpack_database(HERE / f"version-{version}", home)
    with closing(Store(home)) as store:
        for each in recently_deleted(store):
            undelete(store, each)
        assert "Da Lost Boyz" in [army.name for army in list_armies(store)]
    assert load_content(home).content.cards["great-gargant"].points == 999


@pytest.mark.parametrize("version", range(2, len(MIGRATIONS) + 2))
def test_a_stored_mend_can_still_be_undone(version, home):
    unpack_database(HERE / f"version-{version}", home)
    with closing(Store(home)) as store:
        play = reopen(store, list_battles(store)[0].id)
        assert play.last.label.startswith("Mended")
        play.undo()
        assert play.last.app_rolls


def test_every_change_to_the_tables_has_its_migration(samples, home, tmp_path):
    unpack_database(samples, home)
    columns = """SELECT t.name, c.name, c.type, c."notnull", c.pk
                 FROM sqlite_master t, pragma_table_info(t.name) c
                 UNION SELECT tbl_name, name, type, 0, 0 FROM sqlite_master WHERE sql IS NOT NULL"""
    for folder in (home, tmp_path / "new"):
        Store(folder).close()
    assert sql(home, columns) == sql(tmp_path / "new", columns)


def test_the_samples_are_small_and_name_no_folder(samples):
    parts = [gzip.decompress((samples / DATABASE).read_bytes())]
    for name in (BACKUP, SHARED):
        with ZipFile(samples / name) as archive:
            parts += [archive.read(each) for each in archive.namelist()]
    assert not re.search(rb"/(tmp|home|Users|var|work|root)/|[A-Z]:\\\\?Users", b"".join(parts))
    assert sum(each.stat().st_size for each in samples.iterdir() if each.suffix != ".txt") < 200_000
