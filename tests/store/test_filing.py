import json
from contextlib import closing
from datetime import UTC, date, datetime
from random import Random
from uuid import NAMESPACE_URL, uuid5

import pytest

from flagboss.errors import BadInput
from flagboss.exchange.army_text import read_army_text
from flagboss.exchange.files import sample_armies
from flagboss.rules.campaign.records import Campaign, Detail, Player, Side
from flagboss.rules.campaign.service import service_records
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.turn import sequence
from flagboss.rules.filers import FILERS
from flagboss.store.battles import set_battle_deleted
from flagboss.store.campaigns import results
from flagboss.store.campaigns.filing import enlist_battle, file_battles
from flagboss.store.campaigns.importing import add_results
from flagboss.store.database import Store
from flagboss.store.records import stored_json
from flagboss.store.schema import CampaignRow, ResultRow
from tests.campaigns import begun, finish, fought, kill, named

NOON = datetime(2026, 6, 6, 12).astimezone(UTC)
PLAYERS = (
    Player(name="Red", armies=("waa-grimfang",)),
    Player(name="Blue", armies=("Karag Dûn Stronghold",)),
)
WAR = Campaign(name="War", players=PLAYERS)


@pytest.fixture
def store(home):
    with closing(Store(home, lambda: NOON)) as store:
        results.save_campaign(store, WAR)
        yield store


@pytest.fixture
def play(store, content):
    play = begun(store, content)
    enlist_battle(store, play.journal.battle_id, WAR.id)
    kill(play, "Old Grudge", "Gork's Boot")
    return play


def filed(store, campaign=WAR.id):
    file_battles(store, FILERS)
    return results.entries_of(store, campaign)


def records(store):
    return {each.fighter.name: each for each in service_records(filed(store, None)).values()}


def spoil(store, statement):
    with store.session() as session:
        connection = session.connection()
        connection.exec_driver_sql(statement)


def test_a_finished_battle_files_itself_with_its_players_score_and_kills(store, play):
    assert filed(store) == []
    play.act(sequence.next_phase)
    while play.request:
        play.skip()
    play.act(by_hand.adjust_vp, side=1, amount=2)
    finish(play)
    ((result, detail),) = filed(store)
    vp = result.sides[0].vp
    assert (result.date, result.verdict) == (date(2026, 6, 6), f"Red won, {vp}–2")
    assert vp > 2 and detail.vp_by_turn == ((vp, 0), (vp, 2))
    boot = service_records(filed(store))[named(play, "Gork's Boot").spec.fit.id]
    assert [(each.kill.what, each.kill.turn) for each in boot.titan_kills] == [("Old Grudge", 1)]
    assert [each.by for each in records(store)["Old Grudge"].destroyed] == ["Gork's Boot"]


def test_undo_redo_and_reopening_never_count_it_twice_or_lose_its_notes(store, play):
    finish(play)
    result, detail = filed(store)[0]
    results.save_result(store, result.model_copy(update={"notes": "Close"}), detail)
    play.undo()
    assert filed(store) == [] and records(store) == {}
    play.redo()
    assert len(filed(store)) == 1
    play.act(sequence.reopen_battle)
    assert filed(store) == []
    store.clock = lambda: NOON.replace(month=7)
    finish(play, "1")
    ((result, _),) = filed(store)
    assert (result.notes, result.winner, result.date) == ("Close", 1, date(2026, 6, 6))
    assert records(store)["Gork's Boot"].titans == ["Old Grudge"]


def test_the_next_start_catches_up_with_whatever_a_crash_left(store, play, home):
    finish(play)
    with closing(Store(home)) as restarted:
        assert len(filed(restarted)) == 1
    play.act(sequence.reopen_battle)
    with closing(Store(home)) as restarted:
        assert filed(restarted) == []


def test_a_form_left_open_cannot_count_a_reopened_battle(store, play):
    finish(play)
    (entry,) = filed(store)
    play.act(sequence.reopen_battle)
    filed(store)
    results.save_result(store, *entry)
    assert filed(store) == []


def test_a_correction_lasts_until_the_log_changes_that_part(store, play):
    finish(play)
    result, detail = filed(store)[0]
    sides = tuple(side.model_copy(update={"vp": 70}) for side in result.sides)
    results.save_result(store, result.model_copy(update={"sides": sides, "winner": None}), detail)
    play.act(by_hand.adjust_vp, side=1, amount=3)
    assert filed(store)[0][0].verdict == "Drawn, 70–3"


def test_filing_again_makes_no_new_revision(store, play):
    finish(play)
    filed(store)
    before = results.results_stamp(store)
    spoil(store, "DELETE FROM filing")
    filed(store)
    assert results.results_stamp(store) == before


def test_a_deleted_result_stays_deleted(store, play):
    finish(play)
    results.set_deleted(store, ResultRow, [filed(store)[0][0].id], True)
    play.act(by_hand.adjust_vp, side=1, amount=3)
    assert filed(store) == []


def test_a_campaign_outlives_a_log_but_a_friendly_battle_goes_with_it(store, play, content):
    finish(play)
    finish(friendly := begun(store, content))
    assert len(records(store)["Gork's Boot"].battles) == 2
    for each in (play, friendly):
        set_battle_deleted(store, each.journal.battle_id, True)
    assert [result.campaign for result, _ in filed(store, None)] == [WAR.id]
    set_battle_deleted(store, friendly.journal.battle_id, False)
    assert len(filed(store, None)) == 2


def test_a_damaged_log_takes_nothing_from_the_record(store, play):
    finish(play)
    before = filed(store)
    spoil(store, "UPDATE step SET data = '{'")
    spoil(store, "DELETE FROM filing")
    assert filed(store) == before


def test_a_damaged_result_does_not_hide_the_rest(store):
    for name in ("Sound", "Torn", "Lost"):
        results.save_result(store, fought("Red", 1, "Blue", 0, campaign=WAR.id, name=name, id=name), Detail())
    spoil(store, "UPDATE result SET detail = 'x' WHERE id = 'Torn'")
    spoil(store, "UPDATE result SET data = 'x' WHERE id = 'Lost'")
    assert [result.name for result, _ in filed(store)] == ["Sound", "Torn"]


def test_a_game_with_no_filer_still_files_its_score(store, play):
    finish(play)
    file_battles(store, {})
    ((result, detail),) = results.entries_of(store, WAR.id)
    assert (result.winner, result.sides[0].army, detail) == (0, "Waa-Grimfang", Detail())


def test_a_train_is_one_kill_mark_and_its_cars_are_other_kills(store, play):
    kill(play, "Ironway", "Toof Rattla", model=1)
    kill(play, "Ironway", "Toof Rattla")
    finish(play)
    rattla = records(store)["Toof Rattla"]
    assert (rattla.titans, rattla.other_kills) == (["Ironway Oath"], 1)
    assert len(records(store)["Ironway Oath"].destroyed) == 1


def test_an_army_that_fights_itself_has_fought_once(store, content):
    orks = sample_armies(content)[0]
    finish(begun(store, content, (orks, orks)))
    boot = next(fit for fit in orks.machines() if fit.name == "Gork's Boot")
    assert service_records(filed(store, None))[boot.id].summary.startswith("1 battle, 1 win")


def test_every_loss_of_a_whole_battle_is_filed(store, play):
    for _ in Autoplayer(play, Random(2)).gestures():
        pass
    ((_, detail),) = filed(store)
    pieces = play.state.pieces.values()
    for side in (0, 1):
        assert detail.losses(side) == sum(len(each.lost) for each in pieces if each.side == side) > 0
    wiped_out = sorted(each.name for each in play.state.formations if each.destroyed)
    assert wiped_out == sorted(
        name for name, each in records(store).items() if each.destroyed and not each.fighter.machine
    )


def test_renaming_a_player_follows_every_battle_and_can_join_two_spellings(store):
    for first, second in (("Red", "Blue"), ("Redd", "Green")):
        results.save_result(store, fought(first, 1, second, 0, campaign=WAR.id), Detail())
    war = results.rename_player(store, results.campaign_with_id(store, WAR.id), "Redd", "Red")
    assert [each.name for each in war.players] == ["Red", "Blue", "Green"]
    with pytest.raises(BadInput, match="Green fought Red"):
        results.rename_player(store, war, "Green", "Red")
    assert [result.title for result, _ in filed(store)] == ["Red against Blue", "Red against Green"]


def test_a_deleted_campaign_leaves_the_careers_until_it_is_brought_back(store, play):
    finish(play)
    results.set_deleted(store, CampaignRow, [WAR.id], True)
    assert results.list_campaigns(store) == [] and records(store) == {}
    results.set_deleted(store, CampaignRow, [WAR.id], False)
    assert records(store)["Gork's Boot"].wins == 1


def test_nobody_plays_both_sides_and_no_two_campaigns_share_a_name(store):
    with pytest.raises(BadInput, match="both sides"):
        results.save_result(store, fought("Red", 1, "red", 0), Detail())
    with pytest.raises(BadInput, match="already a campaign called War"):
        results.save_campaign(store, Campaign(name=" WAR"))


def test_an_imported_row_is_stored_as_a_saved_one_is_under_an_id_that_never_changes(store):
    rows = [
        fought("Zoë Red", 10, "Blue", 0, name='"Dûn"  Ridge', notes="A\nB", place="Club"),
        *[fought("Red", -1, "Blue", -1)] * 2,
    ]
    marks = [
        ('"dûn" ridge', [[["blue"], 0], [["red", "zoë"], 10]], 1),
        *(("", [[["blue"], -1], [["red"], -1]], times) for times in (1, 2)),
    ]
    ids = [
        str(uuid5(NAMESPACE_URL, f"flagboss:result/{WAR.id}/{json.dumps(['2026-03-01', *mark])}/{times}"))
        for *mark, times in marks
    ]
    add_results(store, WAR, rows)
    assert results.unread_results(store, WAR.id) == [
        stored_json(row.model_copy(update={"id": row_id, "campaign": WAR.id}))
        for row, row_id in zip(rows, ids, strict=True)
    ]


def test_importing_again_adds_nothing_even_after_a_correction(store):
    rows = [fought("Red", 5, "Blue", 1), fought("Red", 5, "Blue", 1), fought("Red", 2, "Green", 3, on=2)]
    results.save_result(store, fought("Green", 3, "red", 2, on=2, campaign=WAR.id), Detail())
    added = add_results(store, WAR, rows).new
    assert len(added) == 2
    first = results.entry_with_id(store, next(iter(added)))[0]
    corrected = first.model_copy(update={"sides": (Side(players=("Red",), vp=9), first.sides[1])})
    results.save_result(store, corrected, Detail())
    assert add_results(store, WAR, rows).new == {}
    rescored = add_results(store, WAR, [fought("Red", 6, "Blue", 1)], trial=True)
    assert "is like a filed battle" in rescored.notes[0] and len(filed(store)) == 3


def test_a_titan_has_a_service_record(store, content):
    armies = [read_army_text(each, content) for each in ('Warlord Titan "Invicta"', "Hierodule")]
    play = begun(store, content, armies)
    kill(play, "Hierodule", "Invicta")
    finish(play)
    assert list(records(store)["Invicta"].titans) == ["Hierodule"]
