"""A log that can be read but makes no sense harms nothing but its own battle."""

import pytest

from flagboss.rules.filers import FILERS
from flagboss.store.campaigns.filing import file_battles, load_report
from flagboss.store.campaigns.results import entries_of
from flagboss.store.database import StoreError
from tests.campaigns import begun, finish, kill
from tests.tablet import new_battle, reopen, sql, stop_in_mid_roll


def test_the_loss_of_a_model_that_never_was_does_not_stop_any_result_being_filed(store, content):
    unsound, sound = plays = begun(store, content), begun(store, content)
    for play in plays:
        kill(play, "Ironway Oath", "Gork's Boot", model=1)
        finish(play)
    change = """UPDATE step SET data = replace(data, '"model": 1', '"model": 99') WHERE battle = ?"""
    sql(store.folder, change, unsound.journal.battle_id)
    file_battles(store, FILERS)
    kills = {result.id: len(detail.kills) for result, detail in entries_of(store, None)}
    assert kills == {unsound.journal.battle_id: 0, sound.journal.battle_id: 1}
    assert load_report(store, unsound.journal.battle_id, FILERS).result.winner == 0


def test_a_battle_that_lacks_an_army_card_is_refused(store, content):
    battle_id, _ = new_battle(store, content)
    sql(store.folder, "UPDATE setup SET data = json_set(data, '$.forces[0].cards[0].card', 'xyzzy')")
    with pytest.raises(StoreError, match="left as it is: it has no army card 'xyzzy'"):
        reopen(store, battle_id)


def test_a_question_that_no_step_asked_is_dropped(store, content):
    battle_id, play = new_battle(store, content)
    stop_in_mid_roll(play)
    sql(store.folder, "UPDATE step SET data = json_set(data, '$.run', 7)")
    reopened = reopen(store, battle_id)
    assert (reopened.state, reopened.request) == (play.state, None)
