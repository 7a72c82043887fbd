"""A campaign with its rules on, played by taps."""

from datetime import date

import pytest

from flagboss.cli.main import main
from flagboss.exchange.army_text import write_army_text
from flagboss.exchange.files import sample_armies
from flagboss.rules.campaign.options import Figures, Options
from flagboss.rules.campaign.records import Campaign, Detail, Player, Result, Side
from flagboss.rules.epic.army.editing import duplicate
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.machines.lasting_damage import to_hit_modifier
from flagboss.sheets.epic.packs import army_pack
from flagboss.sheets.layout.paper import A4
from flagboss.sheets.pdf import write_pdf
from flagboss.store.armies import save_army
from flagboss.store.campaigns import results
from flagboss.store.campaigns.filing import enlist_battle
from flagboss.store.campaigns.importing import add_results
from flagboss.store.campaigns.seasons import season_of
from flagboss.ui import battles
from flagboss.ui.armies.builder import BuilderScreen
from flagboss.ui.campaigns.careers import careers
from flagboss.ui.campaigns.parts import FEW_BATTLES
from flagboss.ui.home import HomeScreen
from tests.campaigns import EVERYTHING, begun, finish, fought, named
from tests.sheets.pages import pages_of, pdf_words, squashed, words

ARMIES = {"Red": "Waa-Grimfang", "Blue": "Karag Dûn Stronghold", "Gold": "Green Tide", "Teal": "Iron Hold"}
BOOT = "Gork's Boot"


@pytest.fixture
def club(shell, store, content):
    orks, squats = sample_armies(content)
    save_army(store, duplicate(orks, "Green Tide"))
    save_army(store, duplicate(squats, "Iron Hold"))
    players = tuple(Player(name=name, armies=(army,)) for name, army in ARMIES.items())
    results.save_campaign(store, campaign := Campaign(name="Golgotha", players=players))
    shell.push(HomeScreen(shell))
    return campaign


def turn_everything_on(finger):
    finger.tap("Campaigns", "Golgotha", "Set-up", "Campaign rules", "Fixtures: Everyone")
    finger.tap("Carry over", "Honours and scars", "Book of grudges", "Territories")
    for name in ("Slag Ridge", "Ash Wastes"):
        finger.tap("Add a territory")
        finger.type("Name", name)
        finger.tap("Done")
    finger.tap(*["Supply from Slag Ridge: more"] * 2, "Back", "Battles", "Fixtures")


def score(finger, first, second):
    finger.type("VP 1", str(first))
    finger.type("VP 2", str(second))
    finger.tap("Save")


def play_three_rounds(shell, finger):
    finger.tap("Enter Red against Teal", "Stake: Slag Ridge")
    finger.tap("Side 1: add a kill", "Destroyed: Old Grudge", f"Credit: {BOOT}", "Done")
    finger.tap("Side 1: damage", f"{BOOT}: Left arm wrecked", f"{BOOT}: Right arm wrecked", "Done")
    finger.tap("Side 2: damage", "Dragon Battlecar lost: more", "Done")
    score(finger, 50, 30)
    finger.tap("Aftermath", f"{BOOT} · Mend: Left arm", f"{BOOT} · Roll for an honour", "Rolled 6")
    finger.tap("Old Grudge · Salvage", "Rolled 4", "Old Grudge · Roll for a scar", "Rolled 1")
    finger.tap("Ironway Oath · Replace Dragon")
    assert "That costs 2 supply, and Iron Hold has 1" in finger.text
    finger.tap("Done", "Back", "Enter Blue against Gold")
    score(finger, 20, 20)
    finger.tap("Aftermath")
    assert finger.text.count("Nothing to decide") == 2
    finger.tap("Done", "Back", "Play Red against Gold")

    assert "Right arm wrecked" in finger.text
    finger.tap("Side 1: App dice", "Side 2: App dice", "Start the battle")
    battle = shell.current.seat.battle
    ours, theirs = (named(battle.play, f"{BOOT} [{army}") for army in ("Waa", "Green"))
    assert (ours.wrecked, to_hit_modifier(ours)) == ({"right-arm"}, 1)
    assert (theirs.wrecked, to_hit_modifier(theirs)) == (set(), 0)
    finish(battle.play)
    shell.run(lambda: battle.after_step(battle))
    finger.tap("Home", "Campaigns", "Golgotha", "Fixtures", "Red against Gold", "Aftermath")
    finger.tap(f"{BOOT} · Mend: Right arm", "Done", "Back", "Enter Teal against Blue", "Stake: Ash Wastes")
    score(finger, 40, 10)
    finger.tap("Aftermath", "Ironway Oath · Replace Dragon", "Done", "Back")

    finger.tap("Enter Red against Blue", "Stake: Slag Ridge")
    finger.tap("Side 2: add a kill", f"Destroyed: {BOOT}", "Credit: Hearth of Stone", "Done")
    score(finger, 10, 30)
    finger.tap("Aftermath", f"{BOOT} · Write off", "Done", "Back", "Enter Gold against Teal")
    score(finger, 0, 5)
    finger.tap("Back")
    assert not [name for name in finger.names if name.startswith("Play ")]
    finger.tap("Back", "The war")


def balances(season):
    return {name: [line.balance for line in season.force(army).ledger] for name, army in ARMIES.items()}


def test_four_players_fight_three_rounds_and_then_correct_the_first_battle(
    shell, finger, store, club, pick, tmp_path
):
    turn_everything_on(finger)
    play_three_rounds(shell, finger)
    season = shell.current.tallies.season
    assert balances(season) == {
        "Red": [6, 7, 9, 8, 14, 16, 15, 19],
        "Blue": [5, 9, 15, 16, 18],
        "Gold": [5, 9, 13],
        "Teal": [4, 1, 7, 5, 11],
    }
    assert [each.held_by for each in season.holdings.values()] == ["Blue", "Teal"]
    assert not season.problems
    assert f"{BOOT} destroyed Old Grudge" in finger.text and "Not yet avenged" in finger.text
    finger.tap("Iron Hold")
    assert "Shaken aim: −1 to hit" in finger.text and "Old Grudge · Salvage" in finger.text
    finger.tap("Back", "Hall of fame")
    assert "Lost for good" in finger.text
    chronicle = pick(tmp_path / "chronicle.pdf")
    finger.tap("Chronicle")
    for told in ("Ash Wastes", "Not yet avenged", "Lost for good", "Shaken aim", "Holds Slag Ridge"):
        assert squashed(told).casefold() in squashed(pdf_words(chronicle)).casefold()

    chosen = [each.aftermaths for each in results.results_of(store, club.id)]
    finger.tap("Battles", "Red against Teal", "Correct", "Remove Old Grudge")
    score(finger, 20, 30)
    finger.tap("Back", "The war")
    season = shell.current.tallies.season
    assert balances(season) == {
        "Red": [4, 3, 9, 8, 12],
        "Blue": [5, 9, 15, 16, 18],
        "Gold": [5, 9, 13],
        "Teal": [6, 8, 14, 16, 14, 20],
    }
    assert {each.name: each.points for each in shell.current.tallies.players} == {
        "Teal": 9, "Blue": 4, "Red": 3, "Gold": 1,
    }  # fmt: skip
    assert not season.book.grudges
    assert not any(unit.traits for force in season.forces.values() for unit in force.units.values())
    assert finger.text.count("no longer applies") >= len(season.problems) == 3
    assert [each.aftermaths for each in results.results_of(store, club.id)] == chosen
    finger.tap("‘Old Grudge · Salvage’", "Take back Old Grudge · Salvage", "Done")
    assert len(shell.current.tallies.season.problems) == 2


def test_a_long_campaign_leads_to_its_aftermath_and_its_next_battle(shell, finger, store, club):
    results.save_campaign(store, club := club.model_copy(update={"options": EVERYTHING}))
    sides = tuple(Side(players=(name,), army=ARMIES[name]) for name in ("Red", "Blue"))
    wins = [
        Result(name=f"Round {n}", date=date(2026, 3, 1), sides=sides, winner=0)
        for n in range(FEW_BATTLES + 1)
    ]
    add_results(store, club, wins)
    supply = len(wins) * EVERYTHING.figures.win
    finger.tap("Campaigns", "Golgotha", wins[-1].name, "Aftermath")
    assert f"{supply} supply" in finger.text
    finger.tap("Done", "Next battle")
    assert shell.current.season.force(ARMIES["Red"]).supply == supply


def test_a_league_shows_none_of_it_but_still_fills_in_the_next_battle(shell, finger, club):
    finger.tap("Campaigns", "Golgotha")
    assert not {"Fixtures", "The war"} & set(finger.names)
    finger.tap("Next battle", "Start the battle")
    forces = shell.current.seat.battle.play.state.setup.forces
    assert [(each.player, each.name) for each in forces] == [("Red", "Waa-Grimfang"), ("Teal", "Iron Hold")]


def test_a_result_leads_to_a_rematch_and_names_an_army_that_is_not_here(shell, finger, store, club):
    result = fought("Red", 5, "Blue", 3, campaign=club.id)
    sides = (
        side.model_copy(update={"army": army})
        for side, army in zip(result.sides, ("Green Tide", "Lent"), strict=True)
    )
    results.save_result(store, result.model_copy(update={"sides": tuple(sides)}), Detail())
    finger.tap("Campaigns", "Golgotha", "Red against Blue")
    assert "Aftermath" not in finger.names
    finger.tap("Next battle")
    assert "Not among your armies: Lent" in finger.text and shell.current.campaign.id == club.id
    first, second = shell.current.lineup.slots
    assert (first.army.name, first.player, second.army, second.player) == ("Green Tide", "Red", None, "Blue")


def test_the_print_command_shows_the_same_damage_and_honours(shell, finger, store, content, club, tmp_path):
    results.save_campaign(store, club.model_copy(update={"options": EVERYTHING}))
    orks = sample_armies(content)[0]
    (file := tmp_path / "orks.txt").write_text(write_army_text(orks, content), encoding="utf-8")

    def printed():
        assert main(["print", str(file), "-o", str(tmp_path / "command.pdf"), "--paper", "a4"]) == 0
        return pdf_words(tmp_path / "command.pdf")

    unharmed = printed()
    finger.tap("Campaigns", "Golgotha", "Fixtures", "Enter Red against Teal")
    finger.tap("Side 1: add a kill", "Destroyed: Old Grudge", f"Credit: {BOOT}", "Done")
    finger.tap("Side 2: add a kill", "Destroyed: Goff Boyz", "Done")
    finger.tap("Side 1: damage", f"{BOOT}: Left arm wrecked", "Done")
    score(finger, 9, 1)
    finger.tap("Aftermath", f"{BOOT} · Roll for an honour", "Rolled 6", "Done")
    units = season_of(store, results.find_campaign(store, "Golgotha")).force(ARMIES["Red"]).units
    assert any(unit.missing for unit in units.values())
    write_pdf(army_pack(content, orks, careers(shell)), A4, tmp_path / "window.pdf")
    assert "Dead-eyes" in printed() and "Dead-eyes" not in unharmed
    assert printed() == pdf_words(tmp_path / "window.pdf")


def test_the_printed_pack_shows_what_is_still_broken(shell, finger, store, content, club, pick, tmp_path):
    results.save_campaign(store, club.model_copy(update={"options": EVERYTHING}))
    finger.tap("Campaigns", "Golgotha", "Fixtures", "Enter Red against Teal")
    finger.tap("Side 2: add a kill", "Destroyed: Da Big Spanna", "Done")
    finger.tap("Side 1: add a kill", "Destroyed: Old Grudge", f"Credit: {BOOT}", "Done")
    score(finger, 9, 1)
    finger.tap("Aftermath", f"{BOOT} · Roll for an honour", "Roll for me", "Done", "Back")
    unit = next(
        iter(season_of(store, results.find_campaign(store, "Golgotha")).force(ARMIES["Red"]).units.values())
    )
    printed = squashed(words(*pages_of(army_pack(content, sample_armies(content)[0], careers(shell)))))
    assert (
        printed.count(squashed("A wreck, not yet salvaged")) == printed.count(squashed(unit.traits[0])) == 2
    )
    sheet = pick(tmp_path / "fixtures.pdf")
    finger.tap("Sheet")
    assert squashed("Red won, 9–1") in squashed(pdf_words(sheet))


def test_an_organiser_edits_the_figures_and_tables(finger, store, club):
    finger.tap("Campaigns", "Golgotha", "Set-up", "Campaign rules", "Carry over", "Honours and scars")
    finger.tap(*["Cost to mend damage: less"] * 2, "Honour 2", "Effect: CAF", "Modifier: more")
    finger.type("Name", "<b>Big</b>")
    options = results.find_campaign(store, "Golgotha").options
    assert (options.figures.mend, options.honour_table[1].title) == (0, "<b>Big</b>: CAF +2")
    assert options.scar_table == Options().scar_table


def test_a_long_campaign_opens_on_one_page_of_results(shell, finger, store, club, monkeypatch):
    campaign = club.model_copy(update={"options": EVERYTHING})
    results.save_campaign(store, campaign)
    add_results(store, campaign, [fought("Red", n, "Blue", 3) for n in range(1000)])
    finger.tap("Campaigns")
    read, validate = set(), Result.model_validate_json
    monkeypatch.setattr(Result, "model_validate_json", lambda data: read.add(data) or validate(data))
    finger.tap("Golgotha")
    assert len(read) == 20


def test_a_bloody_battles_aftermath_is_two_taps_and_outlasts_a_note(shell, finger, store, content, club):
    dear = EVERYTHING.model_copy(update={"figures": Figures(stands=5)})
    results.save_campaign(store, club.model_copy(update={"options": dear}))
    play = begun(store, content)
    enlist_battle(store, play.journal.battle_id, club.id)
    for name, count in (("Goff Boyz", 23), ("Bad Moon Boyz", 15), ("Lungbursta", 3)):
        for model in range(count):
            play.act(by_hand.toggle_model, who=named(play, name).id, model=model)
    finish(play)
    battles.resume(shell, play.journal.battle_id)
    finger.tap("Score", "Aftermath", "Waa-Grimfang: replace all stands")
    assert "no supply for the rest" in finger.text
    finger.tap("Waa-Grimfang: roll all", "Waa-Grimfang: refit")
    assert isinstance(shell.current, BuilderScreen)
    finger.tap("Back", "Done")
    finger.type("Notes", "Ouch")
    orks = season_of(store, results.find_campaign(store, "Golgotha")).force("Waa-Grimfang")
    assert (orks.supply, [each.decision.title for each in orks.matters()]) == (
        2,
        ["Bad Moon Boyz · Replace 15 stands"],
    )
    assert sum(len(unit.scars) for unit in orks.units.values()) == 3
