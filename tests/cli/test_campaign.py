import json
from contextlib import closing

import pypdfium2
import pytest
from PIL import Image

from flagboss.cli.main import main
from flagboss.exchange.photos import read_photo
from flagboss.rules.campaign.records import Detail, Fighter, Kill
from flagboss.rules.filers import FILERS
from flagboss.store.campaigns import filing, photos, results
from flagboss.store.database import Store
from tests.campaigns import SAMPLE, begun, finish, fought, kill
from tests.sheets.pages import pdf_words

AWKWARD = "<b>Gork & Mork</b> [b]*x*"


@pytest.fixture
def campaign(capsys):
    def run(*args, status=0):
        assert main(["campaign", *map(str, args)]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in args else out

    return run


@pytest.fixture
def played(home, content, campaign, tmp_path):
    """The sample, and then a battle in the app with notes and a photo."""
    campaign("import", "War", SAMPLE)
    Image.new("RGB", (90, 60), "red").save(tmp_path / "table.png")
    with closing(Store(home)) as store:
        play = begun(store, content)
        filing.enlist_battle(store, battle := play.journal.battle_id, results.find_campaign(store, "War").id)
        kill(play, "Hearth of Stone", "Toof Rattla")
        for _ in range(3):
            play.undo()
        kill(play, "Old Grudge", "Gork's Boot")
        finish(play)
        filing.file_battles(store, FILERS)
        result, detail = results.entry_with_id(store, battle)
        late = {"name": AWKWARD, "notes": "# Not a heading", "date": result.date.replace(2099, 1, 1)}
        results.save_result(store, result.model_copy(update=late), detail)
        photos.add_picture(store, read_photo(tmp_path / "table.png", battle))


def images_in(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return sum(isinstance(each, pypdfium2.PdfImage) for page in pdf for each in page.get_objects())


def test_import_and_show(campaign):
    assert campaign("import", "War", SAMPLE) == "Added 3 battles to War.\n"
    assert campaign("import", "war", SAMPLE) == "Added no battles to War; 3 were there already.\n"
    shown = campaign("show", "War", "--json")
    assert [each["date"] for each in shown["battles"]] == ["2026-03-14", "2026-04-25", "2026-05-16"]
    keys = ("player", "played", "won", "drawn", "lost", "vp")
    assert [tuple(map(each.get, keys)) for each in shown["standings"]] == [
        ("Red", 2, 1, 1, 0, 97),
        ("Blue", 2, 1, 0, 1, 88),
        ("Green", 2, 0, 1, 1, 66),
    ]
    assert "Slag Ridge" in campaign("show", "War")
    assert campaign("list", "--json") == [{"name": "War", "battles": 3}]


def test_a_refused_file_starts_no_campaign(campaign, tmp_path):
    (sheet := tmp_path / "old.csv").write_text("Date,Player 1,VP 1,Player 2,VP 2\n01/02/2026,Red,1,Blue,2\n")
    refusal = campaign("import", "War", sheet, status=2)
    assert "old.csv: row 2" in refusal and refusal.count("\n") == 1
    assert campaign("list", "--json") == []
    assert campaign("import", "War", sheet, "--dates", "mdy", "--json")["battles"][0]["date"] == "2026-01-02"


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_export_adds_nothing_at_home_and_everything_elsewhere(campaign, played, tmp_path, suffix):
    campaign("export", "War", "-o", file := tmp_path / f"war.{suffix}")
    home, away = (campaign("import", name, file, "--json") for name in ("War", "Copy"))
    assert (home["added"], away["added"]) == (0, 4)
    assert (away["battles"], away["standings"]) == (home["battles"], home["standings"])


def test_a_workbook_brings_its_kills_and_service_records_once(campaign, played, tmp_path):
    war = campaign("export", "War", "-o", file := tmp_path / "war.xlsx", "--json")
    assert campaign("import", "Copy", file) == "Added 4 battles with 1 kill to Copy.\n"
    again = campaign("import", "Copy", file, "--json")
    assert (again["added"], again["kills"], again["records"]) == (0, 0, war["records"])
    assert again["records"][0]["titans"] == ["Old Grudge"]


def test_kills_that_come_too_late_for_a_filed_battle_are_pointed_out(campaign, played, tmp_path, capsys):
    for suffix in ("csv", "xlsx"):
        campaign("export", "War", "-o", tmp_path / f"war.{suffix}")
        assert main(["campaign", "import", "Copy", str(tmp_path / f"war.{suffix}")]) == 0
    assert "Left out the kills of 1 battle already filed" in capsys.readouterr().err


def test_what_cannot_be_done_is_said(campaign, tmp_path):
    campaign("import", "Slag Ridge", SAMPLE)
    assert "did you mean 'Slag Ridge'" in campaign("show", "Slag Rige", status=2)
    assert ".csv, .xlsx or .pdf" in campaign("export", "Slag Ridge", "-o", tmp_path / "war.doc", status=2)
    assert "folder does not exist" in campaign(
        "export", "Slag Ridge", "-o", tmp_path / "no" / "war.csv", status=2
    )
    assert "no number 4" in campaign("report", "Slag Ridge", "--battle", 4, "-o", tmp_path / "r.md", status=2)
    assert "needs a name" in campaign("import", " ", SAMPLE, status=2)


def test_the_chronicle(campaign, played, tmp_path):
    campaign("export", "War", "-o", file := tmp_path / "war.pdf")
    text = pdf_words(file)
    for words in (
        "HALL OF FAME",
        "HEAD TO HEAD",
        "Pump Station Nine",
        AWKWARD,
        "Killed Old Grudge",
        "Goff Boyz",
    ):
        assert words in text
    assert images_in(file) == 1


def test_the_report_on_paper(campaign, played, tmp_path):
    campaign("report", "War", "-o", file := tmp_path / "report.pdf")
    text = pdf_words(file)
    for words in (
        AWKWARD,
        "VICTORY POINTS",
        "Gork's Boot destroyed Old Grudge",
        "Destroyed by Gork's Boot in turn 1",
    ):
        assert words in text
    assert "destroyed Hearth of Stone" not in text
    assert (text.count("BATTLES FOUGHT"), images_in(file)) == (6, 1)


def test_the_report_for_forums(campaign, played, tmp_path):
    posts = {}
    for suffix in ("md", "bbcode"):
        campaign("report", "War", "-o", tmp_path / f"my post.{suffix}")
        posts[suffix] = (tmp_path / f"my post.{suffix}").read_text(encoding="utf-8")
    (photo,) = tmp_path.glob("my post-*.jpg")
    address = photo.name.replace(" ", "%20")
    assert posts["md"].startswith("# \\<b\\>Gork & Mork\\</b\\> \\[b\\]\\*x\\*\n")
    assert "\\# Not a heading" in posts["md"] and f"![]({address})" in posts["md"]
    assert f"[img]{address}[/img]" in posts["bbcode"]
    assert posts["bbcode"].count("[b]") == posts["bbcode"].count("[/b]")
    assert all("Gork's Boot destroyed Old Grudge" in post and "█" in post for post in posts.values())


def test_a_battle_on_paper_has_a_report_however_long_its_words(campaign, home, tmp_path):
    long = "W" * 200
    with closing(Store(home)) as store:
        results.save_campaign(store, war := results.named_campaign("War"))
        result = fought(
            long, 999_999, "Blue", -5, campaign=war.id, name=long, place=long, notes="Waa " * 9000 + "END"
        )
        boot = Fighter(id="boot", side=0, name=long, machine=True)
        detail = Detail(
            vp_by_turn=((1, 2), (3, 4)),
            fighters=(boot,),
            kills=(Kill(side=1, what="Grudge", by="boot", turn=2),),
        )
        results.save_result(store, result, detail)
    for job in ("report", "export"):
        campaign(job, "War", "-o", tmp_path / f"{job}.pdf")
        assert "Waa END" in pdf_words(tmp_path / f"{job}.pdf")
    assert "destroyed Grudge" in pdf_words(tmp_path / "report.pdf")


def test_columns_winners_and_a_date_are_given_once_and_remembered(campaign, tmp_path):
    (sheet := tmp_path / "club.csv").write_text("Tag;Heim;Gast;Ausgang\n2026-03-01;Ann;Bob;G\n;Bob;Cy;U\n")
    assert "--column player1=HEADING" in campaign("import", "War", sheet, status=2)
    named = ("date=Tag", "player1=heim", "Player 2=Gast", "winner=D")
    options = [f"--column={each}" for each in named]
    assert "--date" in campaign("import", "War", sheet, *options, status=2)
    options += ["--date", "8 March 2026"]
    assert "--winner 'G=1'" in campaign("import", "War", sheet, *options, status=2)
    campaign("import", "War", sheet, *options, "--winner", "G=2", "--winner", "U=Draw")
    sheet.write_text("Tag;Heim;Gast;Ausgang\n2026-04-01;Cy;Ann;G\n")
    battles = campaign("import", "War", sheet, "--json")["battles"]
    expected = [("2026-03-01", "Bob"), ("2026-03-08", None), ("2026-04-01", "Ann")]
    assert [(each["date"], each["winner"]) for each in battles] == expected


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--column=day=Tag", "NAME is one of date,"), ("--winner=G", "WORD=1"), ("--date=soon", "not a date")],
)
def test_a_bad_import_option_is_explained(campaign, option, cause):
    assert cause in campaign("import", "War", SAMPLE, option, status=2)
