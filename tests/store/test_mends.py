"""A mend on disk: all or nothing, sent whole, and carried through to the battle's result."""

import json
import os
from contextlib import closing
from random import Random

import pytest

from flagboss.host.demo import demo_battle
from flagboss.host.host import Host
from flagboss.rules.core.mending import Mender, StrikeOut
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.turn.sequence import end_battle
from flagboss.store.campaigns.filing import enlist_battle
from flagboss.store.campaigns.results import entries_of
from flagboss.store.database import Store, StoreError
from flagboss.store.sharing.receiving import compare, merge
from flagboss.store.sharing.sending import send
from tests.host.headless import SeatFinger
from tests.store.killed_jobs import PROCESSES
from tests.tablet import gargant, new_battle, new_campaign, reopen, sql, start_fire


def three_fires(store, content):
    battle_id, play = new_battle(store, content)
    for _ in range(3):
        start_fire(play)
    return battle_id, play


def die_while_mending(folder, battle_id):
    """Dies as the last of the new steps is written, with the old ones already deleted."""
    store = Store(folder)
    play = reopen(store, battle_id)
    with store.plain_sql() as file:
        file.set_trace_callback(
            lambda statement: "INTO step" in statement and "Struck" in statement and os._exit(9)
        )
    Mender(play).mend(StrikeOut(0))


def test_a_kill_in_the_middle_of_a_mend_leaves_the_old_log(home, content):
    with closing(Store(home)) as store:
        battle_id, play = three_fires(store, content)
    (process := PROCESSES.Process(target=die_while_mending, args=(home, battle_id))).start()
    process.join()
    assert process.exitcode == 9
    with closing(Store(home)) as store:
        assert reopen(store, battle_id).steps == play.steps


def test_a_mend_that_cannot_be_saved_did_not_happen(store, content):
    battle_id, play = three_fires(store, content)
    log = list(play.steps)
    start_fire(reopen(store, battle_id))
    with pytest.raises(StoreError, match="another window"):
        Mender(play).mend(StrikeOut(0))
    assert (play.steps, gargant(play).fires) == (log, 3)


def test_a_mend_can_be_undone_on_the_tablet_that_it_is_sent_to(store, friend, content, tmp_path):
    battle_id, play = three_fires(store, content)
    log = play.done
    Mender(play).mend(StrikeOut(0))
    send(store, "battle", battle_id, file := tmp_path / "battle.flagboss")
    merge(friend, compare(friend, file, {EPIC.id: EPIC}), {})
    theirs = reopen(friend, battle_id)
    assert gargant(theirs).fires == 2
    theirs.undo()
    assert theirs.done == log


def test_a_damaged_mend_is_named_when_the_battle_is_opened(store, content):
    battle_id, play = three_fires(store, content)
    Mender(play).mend(StrikeOut(0))
    ((data,),) = sql(store.folder, "SELECT data FROM step WHERE number = 2")
    note = json.loads(data)
    note["other"]["steps"].pop()
    sql(store.folder, "UPDATE step SET data = ? WHERE number = 2", json.dumps(note))
    with pytest.raises(StoreError, match="missing from a mend"):
        reopen(store, battle_id)


def test_a_mend_and_its_undo_reach_the_result_in_a_campaign(store, content):
    host, campaign = Host(store, content, Random(1)), new_campaign(store)
    battle = demo_battle(host)
    enlist_battle(store, battle.id, campaign.id)
    battle.play.act(by_hand.hold_objective, objective=0, side=0)
    battle.play.act(end_battle)
    finger = SeatFinger(host.sit(battle))

    def filed():
        ((result, _),) = entries_of(store, campaign.id)
        return result.winner, result.sides[0].vp

    def mend(nth, *taps):
        finger.tap("Log")
        finger.tap([name for name in finger.names if name.startswith("Mend: ")][nth], *taps, "Confirm")

    finger.tap("Choose Waa")
    winner, vp = filed()
    assert winner == 0
    mend(1, "Strike it out")
    assert filed() == (0, vp - 5)
    mend(0, "Change to A draw")
    assert filed() == (None, vp - 5)
    finger.tap("Undo", "Undo")
    assert filed() == (0, vp)
