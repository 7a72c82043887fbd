"""The tablet's clock says December, and is then put right to June."""

from datetime import UTC, datetime, timedelta

import pytest

from flagboss.exchange.files import sample_armies
from flagboss.rules.campaign.records import Campaign
from flagboss.store.armies import list_armies, save_army
from flagboss.store.battles import list_battles
from flagboss.store.campaigns.results import list_campaigns, save_campaign
from flagboss.store.sharing.receiving import compare, merge
from flagboss.store.sharing.sending import send
from tests.tablet import new_battle, set_clock, start_fire

DECEMBER, JUNE = datetime(2030, 12, 1, tzinfo=UTC), datetime(2030, 6, 1, tzinfo=UTC)


def battle_ids(store):
    return [each.id for each in list_battles(store)]


def test_the_last_played_battle_is_first(store, content):
    set_clock(store, DECEMBER)
    first, play = new_battle(store, content)
    set_clock(store, JUNE)
    second, _ = new_battle(store, content)
    assert battle_ids(store) == [second, first]
    set_clock(store, JUNE - timedelta(days=1))
    start_fire(play)
    assert battle_ids(store) == [first, second]


def test_the_last_changed_army_and_campaign_are_first(store, content):
    for when, army in zip((DECEMBER, JUNE), sample_armies(content), strict=True):
        set_clock(store, when)
        save_army(store, army)
        save_campaign(store, Campaign(name=f"{when:%B}"))
    assert list_armies(store) == list(sample_armies(content))[::-1]
    assert [each.name for each in list_campaigns(store)] == ["June", "December"]


@pytest.mark.parametrize(("theirs_played", "place"), [(JUNE, 1), (DECEMBER, 0)])
def test_a_received_battle_is_listed_by_its_date_until_the_next_tap(
    store, friend, content, tmp_path, theirs_played, place
):
    set_clock(store, JUNE + timedelta(days=1))
    mine, play = new_battle(store, content)
    set_clock(friend, theirs_played)
    theirs, _ = new_battle(friend, content)
    send(friend, "battle", theirs, tmp_path / "sent.flagboss")
    merge(store, compare(store, tmp_path / "sent.flagboss", {}), {})
    assert battle_ids(store).index(theirs) == place
    start_fire(play)
    assert battle_ids(store) == [mine, theirs]
