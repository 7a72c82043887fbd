"""A set from the first release, with a Reaver, a Warlord and a Volcano Cannon of the player's own."""

from pathlib import Path

import pytest

from flagboss.content.editing import sets
from flagboss.content.editing.draft import Draft
from flagboss.content.editing.machines import MachineDraft
from flagboss.content.load import load_content


@pytest.fixture(autouse=True)
def old_set(home):
    sets.new_set(home, "Old").write_bytes(Path(__file__).with_name("own-titans-1.toml").read_bytes())


def assert_as_they_made_it(home):
    loaded = load_content(home)
    reaver, warlord = (loaded.content.datacards[each] for each in ("reaver-titan", "warlord-titan"))
    assert loaded.problems == ()
    assert (reaver.views, reaver.shields, reaver.source) == ((), None, "player")
    assert (warlord.shields.kind, warlord.price_step) == ("power", 0)
    assert loaded.content.weapons["volcano-cannon"].damage_bonus == 0


def test_nothing_of_the_shipped_titans_shows_through_before_or_after_an_edit(home):
    assert_as_they_made_it(home)
    draft = Draft(home)
    draft.change("units", "reaver-titan", {"caf": "+9"})
    draft.save()
    assert_as_they_made_it(home)


def test_a_reset_gives_the_shipped_one(home, content):
    draft = Draft(home)
    draft.reset(*MachineDraft(draft, "reaver-titan").keys)
    assert draft.content.datacards["reaver-titan"] == content.datacards["reaver-titan"]


def test_a_file_with_no_version_may_still_change_one_figure(home):
    (home / "mine.toml").write_text('[units.warhound-titan]\ncaf = "+9"')
    warhound = load_content(home).content.units["warhound-titan"]
    assert (warhound.caf, warhound.move) == ("+9", "25cm")
