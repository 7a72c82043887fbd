"""Every kind of thing that a release from version 2 on could store, in every kind of file, opens whole."""

import json
from contextlib import closing
from zipfile import ZipFile

import pytest

from flagboss.content.clan_wars.catalogue import load_catalogue
from flagboss.content.editing.sets import receive_set
from flagboss.content.load import load_content
from flagboss.content.scenarios.files import read_scenario
from flagboss.exchange.clan_wars.reader import read_tribe
from flagboss.exchange.files import read_army_file
from flagboss.exchange.results.reader import read_results
from flagboss.rules.core.requests import Throw
from flagboss.rules.epic.army import missing_entries
from flagboss.store.armies import list_armies
from flagboss.store.backups.restoring import restore
from flagboss.store.database import Store
from flagboss.store.deleted.undeleting import recently_deleted, undelete
from flagboss.store.migrations import MIGRATIONS
from flagboss.store.sharing.receiving import Keep, compare, merge
from tests.formats import everything as stored
from tests.formats.generate import HERE
from tests.formats.stored_names import LISTED
from tests.tablet import everything


@pytest.fixture(params=range(2, len(MIGRATIONS) + 2))
def samples(request):
    return HERE / f"version-{request.param}" / stored.EVERYTHING


@pytest.fixture
def expected(samples):
    return json.loads((samples / stored.EXPECTED).read_bytes())


@pytest.fixture
def restored(samples, home):
    restore(home, samples / stored.BACKUP)
    with closing(Store(home)) as store:
        yield store


def test_the_backup_restores_whole(restored, expected):
    assert {"records": stored.records_in(restored), "the rest": stored.the_rest_in(restored)} == expected
    content = load_content(restored.folder).content
    assert [missing_entries(content, army) for army in list_armies(restored)] == [[], []]


def test_the_samples_have_every_table_and_every_kind_of_event(restored, samples):
    rows, _ = everything(restored.folder)
    names = map(str.split, (samples.parent / LISTED.name).read_text(encoding="utf-8").splitlines())
    released = {stored.RULES[words[1]].events[words[2]] for words in names if words[0] == "event"}
    assert released - stored.events_in(*stored.plays_in(restored).values()) == set()
    assert [table for table, found in rows.items() if not found] == []


def test_every_game_plays_on_from_its_roll(restored):
    asking = {key: play for key, play in stored.plays_in(restored).items() if isinstance(play.request, Throw)}
    assert {play.rules.id for play in asking.values()} >= {"epic", "clan-wars", "square-grid", "old-world"}
    for play in asking.values():
        assert play.undone
        play.roll()
    again = stored.plays_in(restored)
    assert all(again[key].steps == play.steps for key, play in asking.items())


def test_everything_that_was_deleted_comes_back(restored, expected):
    for each in recently_deleted(restored):
        undelete(restored, each)
    assert all(
        len(now) == len(expected["records"][kind]) + 1 for kind, now in stored.records_in(restored).items()
    )
    rest = stored.the_rest_in(restored)
    assert ("Old rules" in rest["sets"], len(rest["scenarios"]), rest["deleted"]) == (True, 2, [])


@pytest.mark.parametrize(
    ("sent", "holds"),
    [
        ("army", {"armies": 1}),
        ("tribe", {"tribes": 1}),
        ("battle", {"battles": 1, "campaigns": 1, "results": 1, "photos": 1}),
        ("campaign", None),
    ],
)
def test_a_sent_file_is_taken_in(samples, expected, store, sent, holds):
    merge(store, compare(store, samples / f"{sent}.flagboss", stored.RULES), {}, Keep.THEIRS)
    found = {kind: records for kind, records in stored.records_in(store).items() if records}
    all_but_tribes = {kind: len(records) for kind, records in expected["records"].items() if kind != "tribes"}
    assert {kind: len(records) for kind, records in found.items()} == (holds or all_but_tribes)
    assert all(records.items() <= expected["records"][kind].items() for kind, records in found.items())
    content = load_content(store.folder).content
    assert not any(missing_entries(content, army) for army in list_armies(store))


def test_a_set_and_the_army_text_that_needs_it_are_read(samples, home):
    receive_set(home, samples / stored.SET)
    loaded = load_content(home)
    assert (loaded.problems, loaded.content.cards["great-gargant"].points) == ((), 425)
    imported = read_army_file(samples / stored.ARMY_TEXT, loaded.content)
    assert [(fit.datacard, fit.name) for fit in imported.army.machines()] == [
        ("big-stompa", ""),
        ("great-gargant", "Wun"),
    ]
    assert (imported.army.name, sum(1 for _ in imported.army.picks())) == ("Da Lot", 5)


def test_a_scenario_a_tribe_and_results_are_read(samples, expected):
    records = expected["records"]
    assert [stored.digest(read_scenario(samples / stored.SCENARIO))] == expected["the rest"]["scenarios"]
    tribe = read_tribe((samples / stored.TRIBE_TEXT).read_bytes(), load_catalogue(), "a tribe")
    assert tribe.name in [name for name, _ in records["tribes"].values()]
    for sheet in (stored.CSV, stored.XLSX):
        titles = [each.title for each in read_results(samples / sheet).results]
        assert titles == [title for title, _ in records["results"].values()]


def test_the_samples_are_small_and_name_no_folder(samples):
    for path in (samples / stored.BACKUP, *samples.glob("*.flagboss")):
        with ZipFile(path) as archive:
            assert not any(b"/tmp" in archive.read(each) for each in archive.namelist())
    assert sum(each.stat().st_size for each in samples.iterdir()) < 700_000
