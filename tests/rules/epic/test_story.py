"""Battle reports read as a player would have written them."""

import datetime
import gzip
import re
from contextlib import closing
from random import Random

import pytest

from flagboss.exchange.files import sample_armies
from flagboss.rules.campaign.filing import account_of
from flagboss.rules.campaign.narrative import summary, told_by_kills
from flagboss.rules.campaign.records import Detail, Fighter, Kill, Result
from flagboss.rules.campaign.story import Report
from flagboss.rules.core.events import Rolled
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.battle.results import detail
from flagboss.rules.epic.game import EPIC, unsaved_battle
from flagboss.rules.epic.machines.damage import fight_fires
from flagboss.rules.epic.story.telling import narrate
from flagboss.sheets.campaign.forum import BBCODE, MARKDOWN, forum_post
from flagboss.store.battles import list_battles
from flagboss.store.database import Store
from tests.campaigns import fought
from tests.formats.generate import HERE
from tests.table import Table
from tests.tablet import reopen

LEFTOVER = re.compile(
    r"by hand|against the rules|Skipped|\bTap\b|\b[Rr]oll|\d?D\d|\d\+|\dcm|\bmust\b"
    r"|turn 0|None\b|[†‡*?(){}:×]|  "
)


def report_of(play):
    account = account_of(EPIC.summary(play.state), detail(play.state))
    result = Result(date=datetime.date(2026, 3, 1), sides=account.sides, winner=account.winner, logged=True)
    return Report(result, account.detail, narrative=narrate(play))


def check_it_is_only_story(play):
    report = report_of(play)
    paragraphs = [report.summary, *(each for _, told in report.turns() for each in told)]
    story = "\n".join(paragraphs)
    assert LEFTOVER.findall(story) == [], story
    assert all(each.endswith(".") and each[0].isupper() for each in paragraphs if each)
    asked = {each.title for step in play.done for each in step.events if isinstance(each, Rolled)}
    assert [title for title in asked if "(" in title and title in story] == []
    for machine in play.state.machines:
        assert 0 not in machine.lost or machine.name in report.summary
    for markup in (MARKDOWN, BBCODE):
        post = forum_post(report, markup)
        assert all(markup.plain(each) in post for each in paragraphs)
        assert "by hand" not in post


@pytest.mark.parametrize(("seed", "edits"), [(1, 0), (2, 0.05), (3, 0.1), (4, 0.2)])
def test_no_prompt_die_or_rule_note_is_left_in_a_report(content, seed, edits):
    play = unsaved_battle(content, *sample_armies(content)[:2], Random(seed))
    Autoplayer(play, Random(seed), 3, edits).fight()
    assert len(play.state.kills) > 20
    check_it_is_only_story(play)


def test_a_battle_begun_in_the_first_release_is_told_too(home):
    home.mkdir()
    (home / "flagboss.db").write_bytes(gzip.decompress((HERE / "version-1" / "flagboss.db.gz").read_bytes()))
    with closing(Store(home)) as store:
        (play,) = (reopen(store, each.id) for each in list_battles(store) if each.game == EPIC.id)
        play.journal = None
        while play.request:
            play.skip()
        Autoplayer(play, Random(5), turns=2).fight()
    assert play.state.kills
    check_it_is_only_story(play)


@pytest.fixture
def table(content):
    table = Table(content, *sample_armies(content)[:2])
    table.go_to("movement")
    return table


def test_the_fire_that_killed_a_gargant_is_told(table):
    for _ in range(4):
        table.do(by_hand.change_fires, who=table["Gork"].id, by=1)
    table.do(fight_fires, 6, who=table["Gork"].id)
    assert narrate(table.play).highlights == (
        "With 4 fires raging, Gork's Boot burned to a wreck in turn 1.",
    )


def test_a_model_put_back_did_not_die_and_a_kill_goes_to_whoever_is_credited(table):
    for name in ("Hearth", "Hearth", "Old Grudge"):
        table.do(by_hand.toggle_model, who=table[name].id, model=0)
        table.skip_all()
    table.do(by_hand.credit_kill, table["Toof"].id, who=table["Old Grudge"].id, model=0)
    assert narrate(table.play).turns == {
        1: ("Toof Rattla destroyed Old Grudge.", "Waa-Grimfang came through the turn without losing a model.")
    }


def test_the_big_melee_gives_the_cost_to_both_sides(table):
    table.go_to("close-combat")
    for victim, killer, dead in (("Goff Boyz", "Berserkers", 6), ("Berserkers", "Goff Boyz", 2)):
        for model in range(dead):
            table.do(by_hand.toggle_model, who=table[victim].id, model=model)
            table.skip_all()
            table.do(by_hand.credit_kill, table[killer].id, who=table[victim].id, model=model)
    assert narrate(table.play).highlights == (
        "The big melee came in turn 1, when Berserkers tore into Goff Boyz, "
        "killing 6 stands for the loss of 2.",
    )


@pytest.mark.parametrize(
    ("scores", "told"),
    [
        (
            ((5, 9), (12, 20), (35, 22)),
            "The battle turned in turn 3, when Red went from 12–20 down to 35–22 up.",
        ),
        (((9, 5), (30, 8), (35, 22)), "Red led from the first turn, and pulled away in turn 2."),
        (((20, 0), (30, 15), (35, 22)), "Red led from the first turn to the last."),
        (((9, 5), (12, 20), (35, 22)), "The lead changed hands twice. The battle turned in turn 3"),
    ],
)
def test_the_turning_point_comes_from_the_scores(scores, told):
    on_paper = Detail(vp_by_turn=scores)
    assert summary(fought("Red", 35, "Blue", 22), on_paper, told_by_kills(on_paper)).startswith(told)


def test_a_battle_on_paper_tells_its_kills_in_sentences():
    kills = (
        Kill(side=1, what="Old Grudge", titan=True, by="boot", turn=2),
        Kill(side=1, what="Rhino", count=3, by="boot", turn=2),
        Kill(side=0, what="Toof Rattla", titan=True),
    )
    told = told_by_kills(Detail(fighters=(Fighter(id="boot", side=0, name="Boot"),), kills=kills))
    assert told.turns == {2: ("Boot destroyed Old Grudge and 3 × Rhino.",), 0: ("Toof Rattla fell.",)}
    assert told.highlights == ("Boot destroyed Old Grudge in turn 2.", "Toof Rattla fell.")
