from contextlib import closing

import pytest
import sqlalchemy as sa

from flagboss.store.backups.archive import write_backup
from flagboss.store.backups.automatic import Reason, list_backups
from flagboss.store.backups.restoring import restore
from flagboss.store.database import Store, StoreError
from flagboss.store.migrations import MIGRATIONS
from tests.tablet import everything, fill, reopen, sql, start_fire


def add_weather(operations):
    operations.add_column("battle", sa.Column("weather", sa.String, server_default="ash"))


def rebuild_battles(operations):
    with operations.batch_alter_table("battle", recreate="always") as battle:
        battle.alter_column("weather", new_column_name="sky")


def stumble(operations):
    operations.drop_table("no such table")


def test_migrations_run_in_order_through_alembic_after_a_backup(store, friend, content, home):
    battle_id, _ = fill(store, content)
    before, request = everything(home), reopen(store, battle_id).request
    for _ in range(2):
        with closing(Store(home, migrations=(*MIGRATIONS, add_weather, rebuild_battles))) as later:
            assert reopen(later, battle_id).request == request
    assert sql(home, "SELECT sky, user_version FROM battle, pragma_user_version") == [
        ("ash", store.version + 2)
    ]
    (backup,) = list_backups(home)
    restore(friend.folder, backup.path)
    assert (backup.reason, everything(friend.folder)) == (Reason.UPGRADE, before)


def test_a_migration_that_fails_changes_nothing(store, content, home):
    fill(store, content)
    before = everything(home)
    with pytest.raises(StoreError, match="no such table"):
        Store(home, migrations=(*MIGRATIONS, add_weather, stumble))
    assert (everything(home), sql(home, "PRAGMA user_version")) == (before, [(store.version,)])


def test_no_migration_runs_without_its_backup(store, home):
    (home / "backups").write_text("in the way")
    with pytest.raises(StoreError, match="before-upgrade"):
        Store(home, migrations=(*MIGRATIONS, add_weather))
    assert sql(home, "PRAGMA user_version") == [(store.version,)]


def test_an_open_window_stops_writing_once_a_newer_version_has_upgraded_the_database(store, content, home):
    play = reopen(store, fill(store, content)[0])
    Store(home, migrations=(*MIGRATIONS, add_weather)).close()
    for _ in range(2):
        with pytest.raises(StoreError, match="from a newer Flagboss"):
            start_fire(play)


def test_an_older_backup_is_migrated_as_it_is_restored(store, content, tmp_path):
    fill(store, content)
    write_backup(store.folder, tmp_path / "old.zip", store.clock())
    Store(tmp_path / "later").close()
    restore(tmp_path / "later", tmp_path / "old.zip", migrations=(*MIGRATIONS, add_weather))
    assert sql(tmp_path / "later", "SELECT weather FROM battle") == [("ash",)]
