from datetime import date

import pytest
from PIL import Image
from PySide6.QtWidgets import QApplication

from flagboss.cli.main import main
from flagboss.exchange.results.reader import read_results
from flagboss.rules.campaign.records import Campaign, Detail, Fighter, Kill
from flagboss.sheets.drawing import Text
from flagboss.sheets.layout.booklet import lay_out
from flagboss.sheets.pdf import Fonts
from flagboss.store.campaigns import photos, results
from flagboss.store.campaigns.importing import add_results
from flagboss.ui import battles
from flagboss.ui.home import HomeScreen
from flagboss.ui.printing.screen import PrintScreen
from tests.audit import Audit
from tests.campaigns import SAMPLE, as_xlsx, begun, finish, fought, kill
from tests.sheets.pages import pdf_words
from tests.tablet import sql


@pytest.fixture(autouse=True)
def at_home(shell):
    shell.push(HomeScreen(shell))


@pytest.fixture
def war(store):
    return add_results(store, Campaign(name="War"), read_results(SAMPLE).results).campaign


def name(finger, text):
    finger.type("Name", text)
    finger.tap("Done")


def points(shell):
    return {each.name: each.points for each in shell.current.tallies.players}


def test_a_new_battle_names_its_campaign_and_is_filed_under_its_armies_players(shell, finger, war):
    finger.tap("New battle", "Side 1: Waa-Grimfang", "Side 2: Karag", "Campaign: War", "Start the battle")
    battle = shell.current.seat.battle
    finish(battle.play)
    shell.run(lambda: battle.after_step(battle))
    finger.tap("Score")
    assert "Side 1: Red  (on)" in finger.text and "Side 2: Blue  (on)" in finger.text
    finger.tap("Play on")
    finger.tap("Home", "Campaigns", "War")
    assert points(shell)["Red"] == 4
    finger.tap("Back", "Back", "Resume", "Undo", "Home", "Campaigns", "War")
    assert points(shell)["Red"] == 7


def test_the_result_page_takes_a_campaign_players_notes_and_a_photo(
    shell, finger, store, content, pick, tmp_path
):
    kill(play := begun(store, content), "Old Grudge", "Gork's Boot")
    finish(play)
    battles.resume(shell, battle := play.journal.battle_id)
    finger.tap("Score", "Another campaign")
    name(finger, "<b>Gork & Mork</b>")
    for side, player in ((1, "Red"), (1, "Gold"), (2, "Blue")):
        finger.tap(f"Side {side}: add a player")
        name(finger, player)
    finger.tap("Side 2: Gold")
    finger.type("Place", "The shed")
    finger.type("Notes", "Tea was spilt")
    Image.new("RGB", (90, 60)).save(pick(tmp_path / "table.png"))
    finger.tap("Add a photo", "Remove photo 1", "Undo that")
    finger.type("Caption of photo 1", "The last stand")
    (result,) = results.results_of(store, results.find_campaign(store, "<b>Gork & Mork</b>").id)
    assert (result.title, result.place) == ("Red against Blue & Gold", "The shed")
    assert len(photos.pictures_of(store, battle)) == 1
    pick(tmp_path / "report")
    finger.tap("Save the report as PDF", "Copy BBCode")
    assert all(words in pdf_words(tmp_path / "report.pdf") for words in ("Tea was spilt", "The last stand"))
    assert "Gork's Boot destroyed Old Grudge" in QApplication.clipboard().text()


@pytest.mark.parametrize("size", [(1280, 800), (800, 1280), (960, 600)])
def test_a_battle_on_paper_with_a_kill_takes_seven_taps_and_two_numbers(shell, finger, war, size):
    shell.resize(*size)
    finger.tap("Campaigns", "War", "Enter a battle")
    finger.taps = 0
    finger.tap(
        "Side 1: Red",
        "Side 2: Blue",
        "Side 1: add a kill",
        "Destroyed: Old Grudge",
        "Credit: Gork's Boot",
        "Done",
    )
    finger.type("VP 1", "50")
    finger.type("VP 2", "20")
    finger.tap("Save")
    assert finger.taps == 7 and "Destroyed by Gork's Boot" in finger.text
    finger.tap("Back", "Hall of fame")
    assert points(shell)["Red"] == 7 and "Titan killer\nGork's Boot" in finger.text
    finger.tap("Records", "Gork's Boot")
    assert "1\nTitans killed" in finger.text and "Old Grudge" in finger.names


def test_paper_and_app_kills_fill_one_printed_card(shell, finger, store, content, war):
    kill(play := begun(store, content), "Old Grudge", "Gork's Boot")
    finish(play)
    finger.tap("Campaigns", "War", "Enter a battle", "Side 1: Red", "Side 2: Green", "Side 1: add a kill")
    finger.tap("Destroyed: another war machine")
    name(finger, "Steel Thunder")
    finger.tap("Credit: Gork's Boot", "Done", "Save")
    next_battle = begun(store, content)
    shell.push(screen := PrintScreen(shell, next_battle.state, "0m0"))
    pages = lay_out(screen.booklet, screen.paper, Fonts())
    printed = [shape.text for page in pages for shape in page.shapes if isinstance(shape, Text)]
    assert "Old Grudge, Steel Thunder" in printed


def test_a_machine_that_was_typed_once_is_offered_next_time(finger, war):
    finger.tap("Campaigns", "War")
    for first in (True, False):
        finger.tap(
            "Enter a battle", "Side 1: Green", "Side 2: Blue", "Side 1: add a kill", "Destroyed: Warriors"
        )
        finger.tap("Credit: another war machine" if first else "Credit: Big Zog")
        if first:
            name(finger, "Big Zog")
        finger.tap("Models: less", "Done", "Save", "Back")
    finger.tap("Records")
    assert "2 battles, no wins, no Titans, 18 other kills" in finger.find("Big Zog").leaf.sub
    finger.type("Search", "warriors")
    assert "never destroyed" in finger.find("Warriors").leaf.sub


def test_a_correction_a_deletion_and_new_points_all_reach_the_standings(shell, finger, war):
    finger.tap("Campaigns", "War", "Battles", "Slag Ridge", "Correct")
    finger.type("VP 2", "60")
    finger.tap("Save", "Back")
    assert points(shell) == {"Blue": 6, "Red": 1, "Green": 1}
    finger.tap("The Ore Road", "Delete")
    assert points(shell)["Blue"] == 3
    finger.tap("Undo that", "Set-up", "A win: more")
    assert points(shell)["Blue"] == 8


def test_the_form_asks_about_a_date_refuses_nonsense_and_can_be_got_back(finger, store, war):
    finger.tap("Campaigns", "War", "Enter a battle", "Save")
    assert "Side 1 needs a player or an army" in finger.text
    finger.tap("Side 1: Red", "Side 2: Blue", "Side 2: Green", "Blue & Green won")
    finger.type("Date", "03/04/2027")
    finger.type("Earlier turns", "5-0, ten")
    finger.tap("Back", "Undo that", "Save")
    assert "tap 4 Mar 2027 or 3 Apr 2027" in finger.text
    finger.tap("3 Apr 2027", "Save")
    assert "'ten'" in finger.text
    finger.type("Earlier turns", "5-0")
    finger.type("VP 1", "9")
    finger.tap("Save")
    result, detail = results.entries_of(store, war.id)[-1]
    assert (result.date, result.winner, detail.vp_by_turn) == (date(2027, 4, 3), 1, ((5, 0), (9, 0)))


def test_an_import_asks_previews_and_can_be_undone(shell, finger, store, pick, tmp_path):
    pick(tmp_path / "Old war.csv").write_text("Date;Player 1;VP 1;Player 2;VP 2\n01/02/2026;Red;1;Blue;2\n")
    finger.tap("Campaigns", "Import")
    assert "Which day is 01/02/2026?" in finger.text
    finger.tap("1 February")
    assert "1 Feb 2026" in finger.text and results.list_campaigns(store) == []
    finger.tap("Add 1 battle")
    assert (shell.current.title(), points(shell)["Blue"]) == ("Old war", 3)
    finger.tap("Undo that", "Import", "2 January", "Add 1 battle", "Import", "2 January")
    assert "Nothing to add" in finger.text
    assert [each.date for each in results.results_of(store, None)] == [date(2026, 1, 2)]


CLUB = "Heim;Gast;Ausgang;Tisch\n"


def verdicts(store):
    return [(str(each.date), each.verdict.partition(",")[0]) for each in results.results_of(store, None)]


def test_a_sheet_of_unknown_headings_is_explained_once_by_taps(finger, store, pick, tmp_path):
    pick(tmp_path / "Club.csv").write_text(CLUB + "Ann;Bob;H;1\nBob;Cy;G;2\nCy;Ann;U;1\n")
    finger.tap("Campaigns", "Import")
    assert "Which column is which?" in finger.text and "Cy" in finger.text
    finger.tap("It holds: Player 1", "It holds: Player 2")
    assert "Still needed: VP 1 and VP 2 (or Winner)" in finger.text
    finger.tap("It holds: Winner", "Continue")
    assert "no date for 3 battles" in finger.text
    finger.type("Date", "01/03/2026")
    finger.tap("1 March 2026", "H: Player 1 won", "G: Player 2 won", "U: A draw", "Continue", "Add 3 battles")
    assert verdicts(store) == [("2026-03-01", each) for each in ("Ann won", "Cy won", "Drawn")]

    pick(tmp_path / "April.csv").write_text(CLUB.upper() + "Bob;Ann;g;4\n")
    finger.tap("Import")
    finger.type("Date", "2026-05-04")
    finger.tap("4 May 2026", "Date")
    finger.type("Date", "2026-04-05")
    finger.tap("5 April 2026")
    assert "Read 'g' as a win for Player 2" in finger.text
    finger.tap("Winners", "g: Player 1 won", "Continue", "Add 1 battle")
    assert verdicts(store)[-1] == ("2026-04-05", "Bob won")


def test_a_column_that_was_taken_wrongly_is_put_right(finger, store, pick, tmp_path):
    pick(tmp_path / "Club.csv").write_text(
        "When,Player 1,Player 2,Winner,Tag\nevening,Ann,Bob,Annie,2026-03-01\n"
    )
    finger.tap("Campaigns", "Import")
    assert "'evening' is not a date" in finger.text
    finger.tap("Columns", "Column Tag", "It holds: Date", "Continue", "Annie: Ann won", "Continue")
    finger.tap("Add 1 battle")
    assert verdicts(store) == [("2026-03-01", "Ann won")]


def test_a_campaign_started_during_the_preview_takes_the_battles(shell, finger, store):
    finger.tap("Campaigns", "See a sample")
    results.save_campaign(store, meanwhile := Campaign(name="A sample campaign"))
    finger.tap("Add 3 battles")
    assert results.battle_counts(store) == {meanwhile.id: 3} and shell.current.campaign.id == meanwhile.id


def test_an_import_shows_and_brings_a_workbooks_kills(finger, store, pick, tmp_path):
    detail = Detail(kills=(Kill(side=1, what="Bikes", count=3),))
    workbook = as_xlsx(Campaign(name="War"), [(fought("Red", 5, "Blue", 1), detail)])
    pick(tmp_path / "Old war.xlsx").write_bytes(workbook)
    finger.tap("Campaigns", "Import")
    assert "Red against Blue · 3 kills" in finger.text
    finger.tap("Add 1 battle")
    assert "Added 1 battle with 3 kills" in finger.text
    assert [each for _, each in results.entries_of(store, None)] == [detail]


def test_a_bad_sheet_is_explained(finger, war, pick, tmp_path):
    pick(tmp_path / "bad.csv").write_text("Date;Player 1;VP 1;Player 2;VP 2\nsoon;Red;1;Blue;2\n")
    finger.tap("Campaigns", "War", "Import")
    assert "row 2: 'soon' is not a date" in finger.text


def test_the_sample_exports_and_a_deleted_campaign_comes_back(finger, pick, tmp_path):
    finger.tap("Campaigns", "See a sample", "Add 3 battles", "Set-up")
    finger.type("The story", "It began with a grudge")
    pick(tmp_path / "war")
    finger.tap("Export Chronicle", "Export Workbook", "Export CSV")
    assert "It began with a grudge" in pdf_words(tmp_path / "war.pdf")
    assert [len(read_results(tmp_path / each).results) for each in ("war.xlsx", "war.csv")] == [3, 3]
    finger.tap("Delete the campaign", "Bring back", "A sample campaign", "Standings")
    assert "Red" in finger.names


def test_a_players_page_has_their_rivals_and_renames_them_everywhere(finger, war):
    finger.tap("Campaigns", "War", "Standings", "Red")
    assert "Against Blue\nWon 1, drawn 0, lost 0 · VP 52–38" in finger.text
    finger.tap("Rename")
    name(finger, "Crimson")
    finger.tap("Back", "Battles")
    assert "Crimson against Blue" in finger.text and "Red" not in finger.text


def test_a_long_campaign_builds_one_page_and_can_be_searched(finger, store):
    rows = [fought("Red", number, "Blue", 5, name=f"Fight {number}") for number in range(1000)]
    add_results(store, Campaign(name="War"), rows)

    def fights():
        return [each for each in finger.names if each.startswith("Fight")]

    finger.tap("Campaigns", "War", "Battles")
    assert (len(fights()), fights()[0]) == (20, "Fight 999")
    finger.tap("Last page", "Previous page")
    assert fights()[-1] == "Fight 20" and "961–980 of 1,000" in finger.text
    finger.type("Search", "fight 777")
    assert fights() == ["Fight 777"]


def test_long_service_records_are_tallied_between_taps(finger, store, war, qtbot):
    detail = Detail(fighters=(Fighter(id="boot", side=0, name="Boot", machine=True),))
    for _ in range(400):
        results.save_result(store, fought("Red", 1, "Blue", 0, campaign=war.id), detail)
    finger.tap("Campaigns", "War")
    finger.find("Records").tap()
    assert "Counting the kills" in finger.text
    qtbot.waitUntil(lambda: "400 battles, 400 wins" in finger.text, timeout=60_000)


def test_a_damaged_campaign_result_and_list_of_kills_are_named(finger, store, war, capsys):
    first, second, _ = results.results_of(store, war.id)
    results.save_campaign(store, feud := Campaign(name="Feud"))
    sql(store.folder, "UPDATE campaign SET data = rtrim(data, '}') WHERE id = ?", feud.id)
    sql(store.folder, "UPDATE result SET data = replace(data, 'sides', 'sid') WHERE id = ?", first.id)
    sql(store.folder, "UPDATE result SET detail = '{' WHERE id = ?", second.id)
    named = (
        "The campaign Feud is damaged",
        f"The result of {first.name} on {first.date} is damaged",
        f"The list of kills in {second.name} on {second.date} is damaged",
    )
    for way_in, words in zip(("Campaigns", "War", "Records"), named, strict=True):
        finger.tap(way_in)
        assert finger.text.count(words) == 1
    assert main(["campaign", "show", "War"]) == 0
    warned = capsys.readouterr().err
    assert all(words in warned for words in named)


def test_the_leaders_name_can_be_read_on_the_narrowest_window_with_the_largest_text(
    shell, finger, store, war
):
    for name in ("Red", "Blue", "Green"):
        results.rename_player(store, results.find_campaign(store, "War"), name, f"Warboss {name}")
    store.set_setting("text-size", "largest")
    shell.apply_theme()
    shell.resize(480, 853)
    finger.tap("Campaigns", "War", "Standings")
    assert "Warboss Red" in finger.names
    assert Audit().faults(shell) == []
