import json
import tracemalloc
from datetime import date, timedelta
from random import Random
from zipfile import ZipFile

import pytest

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.exchange.files import sample_armies
from flagboss.rules.campaign.records import Detail, Kill
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.turn import sequence
from flagboss.rules.filers import FILERS
from flagboss.store.armies import delete_army, list_armies, save_army
from flagboss.store.backups.automatic import list_backups
from flagboss.store.backups.restoring import restore
from flagboss.store.battles import list_battles
from flagboss.store.campaigns.filing import enlist_battle, file_battles
from flagboss.store.campaigns.photos import pictures_of
from flagboss.store.campaigns.results import entries_of, list_campaigns, results_of, save_result, set_deleted
from flagboss.store.schema import PhotoRow, ResultRow
from flagboss.store.sharing.receiving import Keep, Standing, compare, merge
from flagboss.store.sharing.sending import send
from flagboss.store.sharing.shared_file import BLOBS, DOCUMENT, RECORDS
from tests.tablet import (
    JPEG,
    add_photo,
    everything,
    fill,
    gargant,
    new_battle,
    new_campaign,
    paper_result,
    reopen,
    rezip,
    sql,
    start_fire,
)

GAMES = {EPIC.id: EPIC}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "sent.flagboss"


def receive(store, file, keep=None):
    """The standing of each record. Without `keep`, no question may be asked."""
    delivery = compare(store, file, GAMES)
    merge(store, delivery, {each.key: keep for each in delivery.clashes if keep})
    return [each.standing for each in delivery.arrivals]


@pytest.fixture
def post(file):
    def post(sender, receiver, kind, record_id, keep=None):
        assert send(sender, kind, record_id, file) == ""
        return receive(receiver, file, keep)

    return post


@pytest.fixture
def orks(store, friend, content, post):
    """An army that both players have."""
    save_army(store, army := sample_armies(content)[0])
    assert post(store, friend, "army", army.id) == [Standing.NEW]
    return army


def rename(store, army, name):
    save_army(store, army.model_copy(update={"name": name}))


def names(store):
    return sorted(army.name for army in list_armies(store))


def test_a_campaign_arrives_whole_and_a_second_time_adds_nothing(store, friend, content, post, file):
    battle_id, campaign = fill(store, content)
    assert set(post(store, friend, "campaign", campaign.id)) == {Standing.NEW}
    for look in (list_campaigns, list_armies, list_battles, lambda each: entries_of(each, campaign.id)):
        assert look(friend) == look(store) != []
    assert pictures_of(friend, results_of(store, campaign.id)[0].id)[0].jpeg == JPEG
    assert reopen(friend, battle_id).request == reopen(store, battle_id).request
    before = everything(friend.folder)
    assert set(receive(friend, file)) == set(post(friend, store, "campaign", campaign.id)) == {Standing.SAME}
    assert everything(friend.folder) == before


def test_a_battle_played_by_post_goes_back_and_forth_and_is_counted_once(store, friend, content, post):
    battle_id, _ = new_battle(store, content)
    enlist_battle(store, battle_id, (campaign := new_campaign(store)).id)
    for sender, receiver in [(store, friend), (friend, store), (store, friend)]:
        start_fire(reopen(sender, battle_id))
        post(sender, receiver, "battle", battle_id)
    (play := reopen(friend, battle_id)).act(sequence.end_battle)
    while play.request:
        play.answer(play.request.answers()[0])
    file_battles(friend, FILERS)
    post(friend, store, "battle", battle_id)
    file_battles(store, FILERS)
    assert gargant(reopen(store, battle_id)).fires == 3
    assert len(list_battles(store)) == len(results_of(store, campaign.id)) == 1
    assert set(post(store, friend, "campaign", campaign.id)) == {Standing.SAME}


def test_an_old_file_does_not_undo_newer_work(store, friend, orks, file):
    rename(friend, orks, "Newer")
    assert (receive(friend, file), names(friend)) == ([Standing.OLDER], ["Newer"])


def test_changing_a_record_back_is_a_change_too(store, friend, orks, post):
    rename(store, orks, "Second")
    post(store, friend, "army", orks.id)
    rename(friend, orks, orks.name)
    rename(store, orks, "Third")
    assert post(store, friend, "army", orks.id, Keep.MINE) == [Standing.CLASH]


@pytest.mark.parametrize(
    ("keep", "left"),
    [(Keep.MINE, ["Mine"]), (Keep.THEIRS, ["Theirs"]), (Keep.BOTH, ["Mine", "Theirs (received)"])],
)
def test_where_both_reached_one_revision_the_player_chooses_once(store, friend, orks, post, file, keep, left):
    rename(store, orks, "Mine")
    rename(friend, orks, "Theirs")
    assert sql(store.folder, "SELECT revision FROM army") == sql(friend.folder, "SELECT revision FROM army")
    assert post(friend, store, "army", orks.id, keep) == [Standing.CLASH]
    receive(store, file)
    post(store, friend, "army", orks.id)
    assert (names(store), names(friend)) == (left, left[:1])


def test_work_that_is_given_up_is_in_a_backup(store, friend, orks, post):
    rename(store, orks, "Mine")
    rename(friend, orks, "Theirs")
    post(friend, store, "army", orks.id, Keep.THEIRS)
    restore(store.folder, list_backups(store.folder)[0].path)
    assert names(store) == ["Mine"]


def test_both_branches_of_a_battle_can_be_kept(store, friend, content, post, file):
    battle_id, play = new_battle(store, content)
    post(store, friend, "battle", battle_id)
    start_fire(play)
    reopen(friend, battle_id).act(by_hand.adjust_vp, side=1, amount=5)
    send(friend, "battle", battle_id, file)
    (clash,) = compare(store, file, GAMES).clashes
    assert clash.mine.endswith(f"Only this has: {play.last.label}")
    receive(store, file, Keep.BOTH)
    found = {(gargant(reopen(store, each.id)).fires, each.summary["vp"][1]) for each in list_battles(store)}
    assert found == {(1, 0), (0, 5)}


def test_a_deleted_army_comes_back_when_it_is_received(friend, orks, file):
    delete_army(friend, orks.id)
    receive(friend, file)
    assert list_armies(friend) == [orks]


def test_a_change_made_while_choosing_is_not_overwritten(store, friend, orks, file):
    rename(store, orks, "Theirs")
    send(store, "army", orks.id, file)
    delivery = compare(friend, file, GAMES)
    rename(friend, orks, "Meanwhile")
    with pytest.raises(BadInput, match="changed meanwhile"):
        merge(friend, delivery, {})
    assert names(friend) == ["Meanwhile"]


def test_results_added_and_struck_out_on_either_tablet_reach_the_other(store, friend, post):
    campaign = new_campaign(store)
    struck, kept, mine, theirs = (paper_result(campaign, day) for day in (1, 2, 3, 4))
    for each in (struck, kept):
        save_result(store, each, Detail())
    photo = add_photo(store, kept.id)
    post(store, friend, "campaign", campaign.id)
    save_result(store, mine, Detail())
    save_result(friend, theirs, Detail())
    set_deleted(friend, ResultRow, [struck.id], True)
    set_deleted(friend, PhotoRow, [photo.id], True)
    post(friend, store, "campaign", campaign.id)
    post(store, friend, "campaign", campaign.id)
    assert results_of(store, campaign.id) == results_of(friend, campaign.id) == [kept, mine, theirs]
    assert pictures_of(store, kept.id) == []


def test_a_campaign_and_a_result_typed_in_on_both_tablets_are_one(store, friend, post):
    mine, theirs = new_campaign(store), new_campaign(friend)
    save_result(store, result := paper_result(mine), Detail())
    for day in (1, 2):
        save_result(friend, twin := paper_result(theirs, day), Detail())
        add_photo(friend, twin.id)
    for _ in range(2):
        post(friend, store, "campaign", theirs.id)
        post(store, friend, "campaign", mine.id)
    assert (list_campaigns(store), list_campaigns(friend)) == ([mine], [theirs])
    assert len(results_of(store, mine.id)) == len(results_of(friend, theirs.id)) == 2
    assert len(pictures_of(store, result.id)) == 1


def test_a_battle_of_a_game_unknown_here_is_carried_as_it_is(store, friend, content, post):
    battle_id, _ = new_battle(store, content)
    sql(store.folder, "UPDATE battle SET game = 'chess'")
    post(store, friend, "battle", battle_id)
    assert [each.game for each in list_battles(friend)] == ["chess"]


def test_three_photos_for_each_of_thirty_battles_go_whole_and_are_never_all_in_memory(store, friend, post):
    campaign, rng = new_campaign(store), Random(1)
    for day in range(1, 31):
        save_result(store, result := paper_result(campaign, day), Detail())
        for _ in range(3):
            add_photo(store, result.id, JPEG + rng.randbytes(400_000))
    tracemalloc.start()
    try:
        post(store, friend, "campaign", campaign.id)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    photos = "SELECT id, jpeg FROM photo ORDER BY id"
    assert sql(friend.folder, photos) == sql(store.folder, photos)
    assert peak < 90 * 400_000 / 4


def test_results_whose_kills_pass_the_limit_of_other_files_go_whole(store, friend, post, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 20_000)
    campaign = new_campaign(store)
    for day in range(60):
        result = paper_result(campaign).model_copy(update={"date": date(1994, 1, 1) + timedelta(day)})
        save_result(
            store, result, Detail(kills=tuple(Kill(side=1, what=f"Mob {day}.{n}") for n in range(40)))
        )
    post(store, friend, "campaign", campaign.id)
    assert entries_of(friend, campaign.id) == entries_of(store, campaign.id)


def test_cancelling_half_way_changes_no_file_and_no_tablet(store, friend, content, file):
    def cancel(doing, share):
        if share >= 0.5:
            raise BadInput("cancelled")

    _, campaign = fill(store, content)
    send(store, "campaign", campaign.id, file)
    before = file.read_bytes(), everything(store.folder), everything(friend.folder)
    with pytest.raises(BadInput, match="cancelled"):
        send(store, "campaign", campaign.id, file, cancel)
    with pytest.raises(BadInput, match="cancelled"):
        merge(friend, compare(friend, file, GAMES), {}, progress=cancel)
    assert (file.read_bytes(), everything(store.folder), everything(friend.folder)) == before


def test_both_players_hear_of_a_damaged_record_that_was_left_out(store, friend, content, file):
    _, campaign = fill(store, content)
    sql(store.folder, "UPDATE photo SET data = '{'")
    assert send(store, "campaign", campaign.id, file) == "It leaves out 1 damaged record."
    assert compare(friend, file, GAMES).damaged == 1


@pytest.mark.parametrize("cause", ["No such file|cannot find", "has changed"])
def test_a_file_that_goes_or_changes_while_the_player_is_choosing_changes_nothing(store, friend, file, cause):
    save_result(store, result := paper_result(campaign := new_campaign(store)), Detail())
    add_photo(store, result.id)
    send(store, "campaign", campaign.id, file)
    delivery, before = compare(friend, file, GAMES), everything(friend.folder)
    if cause == "has changed":
        rezip(file, {_last_blob(file): None})
    else:
        file.unlink()
    with pytest.raises(BadInput, match=cause):
        merge(friend, delivery, {})
    assert everything(friend.folder) == before


def test_a_damaged_army_is_not_sent_and_a_friends_copy_mends_it(store, friend, orks, post, file):
    sql(store.folder, "UPDATE army SET data = substr(data, 1, 99)")
    with pytest.raises(BadInput, match="damaged"):
        send(store, "army", orks.id, file)
    post(friend, store, "army", orks.id, Keep.THEIRS)
    assert list_armies(store) == [orks]


def _last_blob(file):
    with ZipFile(file) as archive:
        return [name for name in archive.namelist() if name.startswith(BLOBS)][-1]


def _document(file):
    """The list of records, with the bulk of each put back into its body."""
    with ZipFile(file) as archive:
        document = json.loads(archive.read(RECORDS))
        for record in document["records"]:
            if "bulk" in record:
                record["body"] |= json.loads(archive.read(BLOBS + record.pop("bulk")))
    return document


SPOILT = {
    "not a file sent from Flagboss": lambda file: file.write_text("Goff Clan"),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:999]),
    "limit of 20 MB": lambda file: rezip(file, {_last_blob(file): bytes(limits.FILE_BYTES + 1)}),
    "has been altered": lambda file: rezip(file, {_last_blob(file): "{}"}),
    ": missing": lambda file: rezip(file, {_last_blob(file): None}),
    "newer Flagboss": lambda file: rezip(file, {DOCUMENT: '{"format": 3}'}),
    "records: missing": lambda file: rezip(file, {RECORDS: None}),
    "nested past the limit": lambda file: rezip(file, {DOCUMENT: "[" * 100_000}),
    "version 9, from a newer": lambda file: rezip(
        file, {RECORDS: json.dumps(_document(file)).replace('\\"v\\": 1', '\\"v\\": 9')}
    ),
}


@pytest.mark.parametrize("cause", SPOILT)
def test_a_bad_file_is_refused_in_one_line(store, friend, content, file, cause):
    send(store, "battle", fill(store, content)[0], file)
    SPOILT[cause](file)
    with pytest.raises(BadInput, match=rf"\A.*sent\.flagboss: .*{cause}.*\Z"):
        compare(friend, file, GAMES)


def test_any_spoilt_field_is_refused_or_harmless(store, friend, content, file):
    send(store, "campaign", fill(store, content)[1].id, file)
    document, rng, refused = _document(file), Random(1), 0
    for record in document["records"]:
        for field, sound in list(record["body"].items()):
            for wrong in rng.sample([None, -1, "", "{}", "[]", "\ud800", ["x"], {"a": 1}], 3):
                record["body"][field] = wrong
                rezip(file, {RECORDS: json.dumps(document | {"records": [record]})})
                try:
                    receive(friend, file, Keep.THEIRS)
                except BadInput:
                    refused += 1
            record["body"][field] = sound
    assert refused > 40
    assert all(reopen(friend, each.id) and not each.damaged for each in list_battles(friend))
