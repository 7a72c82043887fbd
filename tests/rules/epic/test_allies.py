"""Several armies on a side, reinforcements, and a game's own terms."""

from itertools import islice
from random import Random

import pytest

from flagboss.errors import BadInput
from flagboss.exchange.army_text import read_army_text
from flagboss.rules.campaign.filing import account_of, with_usual_players
from flagboss.rules.campaign.records import Campaign, Player, Result
from flagboss.rules.campaign.service import service_records
from flagboss.rules.campaign.standings import army_standings, standings
from flagboss.rules.campaign.story import Report
from flagboss.rules.core.play import Play
from flagboss.rules.epic.army.sides import MOST_ARMIES, Entrant
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.battle import score
from flagboss.rules.epic.battle.reach import content_for
from flagboss.rules.epic.battle.results import detail, fighters_of
from flagboss.rules.epic.battle.setup import Terms, set_up_sides
from flagboss.rules.epic.game import EPIC, opening
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.reinforcements import arrival, reinforce
from flagboss.sheets.campaign.forum import MARKDOWN, forum_post
from flagboss.sheets.epic.packs import battle_pack
from flagboss.store.battles import create_battle, open_battle
from tests.sheets.pages import pages_of, words
from tests.table import Table

ARMIES = {
    "Tide": "Goff Clan",
    "Hold": "Limit: 1000; Warrior Brotherhood",
    "Guild": 'Limit: 1500; Guild Biker Company; Colossus "Grudge"',
    "Meks": 'Bad Moon Clan; Dragster; Great Gargant "Boot"',
    "Hold too": "Warrior Brotherhood",
}


@pytest.fixture
def enter(content):
    def entrant(name, side, **more):
        army = read_army_text(f"Army: {name}\n{ARMIES[name]}".replace(";", "\n"), content)
        return Entrant(army=army, side=side, **more)

    return entrant


@pytest.fixture
def table_of(content):
    def table(*entrants, **terms):
        setup = set_up_sides(content, entrants, terms=Terms(**terms))
        made = Table(content, "Goff Clan")
        made.play = Play(EPIC, opening(content_for(content, setup.armies), setup), Random(1))
        return made

    return table


@pytest.fixture
def allied(enter, table_of):
    return table_of(enter("Hold", 1, player="Ann"), enter("Guild", 1, player="Bob"), enter("Tide", 0))


def filed(table):
    account = account_of(EPIC.summary(table.battle), detail(table.battle))
    return Result(date="2026-01-01", sides=account.sides, winner=1), account.detail


def test_allies_keep_their_names_and_colours_on_one_side(allied):
    battle = allied.battle
    assert (battle.side_name(0), battle.side_name(1)) == ("Tide", "Hold & Guild")
    assert battle.colours == ("green", "blue", "purple")
    assert (allied["Grudge"].side, battle.colour_of(allied["Grudge"])) == (1, "purple")


def test_a_chosen_colour_outranks_a_races(enter, table_of):
    assert table_of(enter("Tide", 0), enter("Hold", 1, colour="green")).battle.colours == ("blue", "green")


def test_an_allys_losses_score_for_the_enemy_and_its_points_count_towards_the_goal(allied, content):
    allied.remove("Grudge", 0)
    assert score.scores(allied.battle) == (content.cards["colossus"].vp, 0)
    assert score.vp_to_win(allied.battle) == score.usual_vp_to_win(content, 2500)


def test_namesakes_in_allied_armies_are_told_apart(enter, table_of):
    battle = table_of(enter("Tide", 0), enter("Hold", 1), enter("Hold too", 1)).battle
    names = [piece.name for piece in battle.pieces.values()]
    assert len(set(names)) == len(names) and any(name.endswith("[Hold too]") for name in names)


def test_each_army_is_dealt_its_own_repair_cards(enter, table_of):
    table = table_of(enter("Tide", 0), enter("Hold", 1), enter("Meks", 0))
    table.do_due("Meks: deal", "at-random")
    while table.asking and not table.asking.startswith("Who gets"):
        table.play.roll()
    takers = {who for who in table.play.request.options if who in table.battle.pieces}
    assert takers and takers <= {piece.id for piece in table.battle.pieces_of(2)}
    assert table.play.request.side == 0


def test_a_campaign_credits_each_player_and_army(allied, content):
    result, told = filed(allied)
    campaign = Campaign(name="War").joined_by(result.sides)
    assert campaign.players == (Player(name="Ann", armies=("Hold",)), Player(name="Bob", armies=("Guild",)))
    assert {each.name for each in standings(campaign, [result]) if each.points} == {"Ann", "Bob"}
    assert {each.name for each in army_standings(campaign, [result]) if each.points} == {"Hold", "Guild"}
    records = service_records([(result, told)])
    for fighter in fighters_of(content, allied.battle.setup.forces[2].army):
        assert records[fighter.id].army == "Guild"


def test_unnamed_allies_get_their_usual_players(enter, table_of):
    result, _ = filed(table_of(enter("Tide", 0), enter("Hold", 1), enter("Guild", 1)))
    players = (Player(name="Ann", armies=("Hold",)), Player(name="Bob", armies=("Guild",)))
    assert with_usual_players(result, Campaign(name="War", players=players)).sides[1].title == "Ann & Bob"


def test_paper_and_reports_keep_the_armies_apart(allied):
    printed = words(*pages_of(battle_pack(allied.battle)))
    assert "Played by Ann" in printed and "Played by Bob" in printed
    post = forum_post(Report(*filed(allied)), MARKDOWN, [])
    assert post.index("**Hold") < post.index("**Guild") < post.index("Grudge")


def test_nobody_plays_on_both_sides(enter, table_of):
    with pytest.raises(BadInput, match="ann cannot play on both sides"):
        table_of(enter("Tide", 0, player="Ann"), enter("Hold", 1, player="ann"))


def test_reinforcements_bring_their_content_roll_their_fields_and_can_be_undone(enter, table_of, content):
    table = table_of(enter("Tide", 0), enter("Hold", 1))
    table.go_to("movement")
    before, goal = table.battle, score.vp_to_win(table.battle)
    assert "great-gargant" not in before.content.datacards
    table.do(reinforce, **arrival(before, content, enter("Meks", 0)))
    assert "Meks join Tide" in table.story and table.play.request.about == table["Boot"].id
    assert table.battle.side_name(0) == "Tide & Meks" and score.vp_to_win(table.battle) == goal
    assert any(title.startswith("Meks: deal") for title in table.due)
    table.play.undo()
    assert table.battle == before and "great-gargant" not in table.battle.content.datacards


def test_a_reinforced_battle_plays_on_and_reopens(enter, content, store):
    setup = set_up_sides(content, [enter("Tide", 0), enter("Hold", 1)], terms=Terms(turns=2))
    battle_id = create_battle(store, EPIC, content_for(content, setup.armies), setup)
    play = open_battle(store, EPIC, battle_id, Random(1))
    for name, side in (("Guild", 1), ("Meks", 0), ("Meks", 0)):
        play.act(reinforce, **arrival(play.state, content, enter(name, side)))
    player = Autoplayer(play, Random(2))
    for _ in islice(player.gestures(), 150):
        pass
    again = open_battle(store, EPIC, battle_id, Random(1))
    assert (again.state, again.request) == (play.state, play.request)
    assert len(set(again.state.colours)) == 5


def test_a_full_table_takes_no_more(enter, table_of, content):
    table = table_of(enter("Tide", 0), *[enter("Hold", 1)] * (MOST_ARMIES - 1))
    with pytest.raises(BadInput, match="at most 8 armies"):
        arrival(table.battle, content, enter("Meks", 0))


def test_agreed_vp_and_objectives_replace_the_usual(enter, table_of):
    battle = table_of(enter("Tide", 0), enter("Hold", 1), vp_to_win=20, objectives=3).battle
    assert (score.goal(battle), len(battle.objectives)) == ("20 VP", 3)
    assert score.goal(table_of(enter("Tide", 0), enter("Hold", 1), vp_to_win=0).battle) == "Most VP"


@pytest.mark.parametrize("phases", [True, False])
def test_the_turn_limit_ends_the_battle(enter, table_of, phases):
    table = table_of(enter("Tide", 0), enter("Hold", 1), turns=2, objectives=0)
    table.do(sequence.switch_phases, on=phases)
    table.go_to("end")
    assert not table.asking
    table.next_turn()
    table.skip_all()
    table.go_to("end") if phases else table.do(sequence.next_phase)
    assert table.asking == "End the battle?"
    table.answer("draw")
    assert table.battle.finished and table.battle.turn == 2
