import gzip
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from flagboss.exchange.files import sample_armies
from flagboss.rules.campaign.records import Detail
from flagboss.store.armies import delete_army, list_armies, save_army
from flagboss.store.backups.archive import write_backup
from flagboss.store.backups.restoring import restore
from flagboss.store.campaigns.results import save_result
from flagboss.store.database import Store
from flagboss.store.deleted.deletions import count_today, keep_copy, list_deletions, set_deleted
from flagboss.store.sharing.receiving import compare, merge
from flagboss.store.sharing.sending import send
from tests.formats.generate import DATABASE, HERE
from tests.tablet import new_campaign, paper_result, set_clock, sql

NOON = datetime(2030, 6, 1, 12, tzinfo=UTC)


@pytest.fixture
def orks(store, content):
    """Deleted at `NOON`, and then a set was."""
    set_clock(store, NOON)
    save_army(store, army := sample_armies(content)[0])
    delete_army(store, army.id)
    keep_copy(store, "set", "Club rules", b"# ours")
    return army


def days_left(store, *opened_on_days):
    for day in opened_on_days:
        set_clock(store, NOON + timedelta(days=day))
        count_today(store)
    return [each.days_left for each in list_deletions(store)]


def test_things_wait_thirty_days_and_then_leave_the_list(store, orks):
    assert days_left(store, 0, 0.1, 1, 1) == [29, 29]
    assert days_left(store, *range(2, 31)) == [0, 0]
    assert days_left(store, 31) == []
    assert sql(store.folder, "SELECT * FROM deletion") == []


def test_a_clock_that_jumps_years_either_way_costs_one_day(store, orks):
    assert days_left(store, *[3650, -3650, 0] * 20) == [29, 29]


def test_the_list_is_in_a_backup(store, friend, orks, tmp_path):
    write_backup(store.folder, tmp_path / "backup.zip", NOON)
    restore(friend.folder, tmp_path / "backup.zip")
    assert list_deletions(friend) == list_deletions(store)
    assert [each.data for each in list_deletions(friend)] == [b"# ours", b""]


def test_a_record_that_is_saved_again_leaves_the_list_and_starts_afresh_if_deleted_again(store, orks):
    days_left(store, 1)
    save_army(store, orks)
    assert [each.kind for each in list_deletions(store)] == ["set"]
    delete_army(store, orks.id)
    assert [(each.kind, each.days_left) for each in list_deletions(store)] == [("army", 30), ("set", 29)]


def test_results_deleted_in_one_tap_are_one_entry_and_those_deleted_by_a_friend_are_listed(
    store, friend, tmp_path
):
    def post():
        send(friend, "campaign", campaign.id, tmp_path / "sent.flagboss")
        merge(store, compare(store, tmp_path / "sent.flagboss", {}), {})

    campaign = new_campaign(friend)
    results = [paper_result(campaign, day) for day in (1, 2)]
    for each in results:
        save_result(friend, each, Detail())
    post()
    set_deleted(friend, "result", ids := {each.id for each in results}, True)
    post()
    assert [set(each.ids) for each in list_deletions(friend)] == [ids]
    assert {each.ids[0] for each in list_deletions(store)} == ids


def test_a_version_1_database_keeps_its_order_and_lists_what_was_deleted(home):
    home.mkdir()
    (home / "flagboss.db").write_bytes(gzip.decompress((HERE / "version-1" / DATABASE).read_bytes()))
    for name, year, deleted in (("newest", 2001, False), ("oldest", 1990, False), ("gone", 2000, True)):
        data = f'{{"id": "{name}", "name": "{name}"}}'
        sql(home, "INSERT INTO army VALUES (?, 0, ?, ?, ?)", name, f"{year}-01-01", data, deleted)
    with closing(Store(home)) as store:
        assert [army.name for army in list_armies(store)][::2] == ["newest", "oldest"]
        assert [(each.kind, each.ids) for each in list_deletions(store)] == [("army", ("gone",))]
