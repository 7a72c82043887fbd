import subprocess
import sys

import pypdfium2
import pytest

from flagboss.cli.main import main
from flagboss.rules.campaign.records import Detail, Fighter, Kill, Side
from flagboss.store.campaigns.results import save_result
from tests.campaigns import begun, finish, fought, kill
from tests.sheets.pages import pdf_text, pdf_words
from tests.tablet import everything


def test_it_prints_a_blank_card_on_the_paper_asked_for(tmp_path):
    file = tmp_path / "card.pdf"
    assert main(["print", "Land Train", "-o", str(file), "--paper", "Letter"]) == 0
    assert [page.get_size() for page in pypdfium2.PdfDocument(file)] == [(612, 792)]
    assert "LAND TRAIN" in pdf_text(file)[0]


def test_it_prints_an_army_with_names_as_plain_text_and_warns_of_a_missing_letter(tmp_path, capsys):
    army, file = tmp_path / "army.txt", tmp_path / "army.pdf"
    army.write_text(
        'Army: \u0378\nGoff Clan\nGreat Gargant "<b>Gork & Mork</b>": Gutbuster', encoding="utf-8"
    )
    assert main(["print", str(army), "-o", str(file)]) == 0
    assert "<b>Gork & Mork</b>" in pdf_text(file)[2]
    assert "U+0378" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("what", "output", "cause"),
    [
        (
            "great-gargent",
            "out.pdf",
            "great-gargent: no such file, and not one of the cards: banelord-titan, colossus",
        ),
        ("x" * 300, "out.pdf", "no such file"),
        ("colossus", "nowhere/out.pdf", "its folder does not exist"),
        ("colossus", "x" * 300, "cannot be written"),
        ("colossus", ".", "cannot be written"),
        ("army.txt", "army.txt", "would replace the army file"),
        ("army.txt", "out.pdf", "line 2"),
    ],
)
def test_bad_input_is_one_line_and_changes_nothing(tmp_path, monkeypatch, capsys, what, output, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "army.txt").write_text("Goff Clan\nLungbusta Sqadron of Doom")
    assert main(["print", what, "-o", output]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert [each.name for each in tmp_path.iterdir()] == ["army.txt"]


def test_an_army_card_says_once_what_all_a_weapons_figures_say(tmp_path):
    army, file = tmp_path / "army.txt", tmp_path / "army.pdf"
    army.write_text("Goff Clan\nWeirdboy Battletower")
    assert main(["print", str(army), "-o", str(file)]) == 0
    (cards,) = (page for page in pdf_text(file) if "ARMY CARDS" in page)
    assert cards.count("By energy") == 1


def test_printing_imports_neither_qt_nor_the_database(tmp_path):
    (tmp_path / "army.txt").write_text("Goff Clan\nSlasher Gargant")
    script = (
        "import sys; from flagboss.cli.main import main; main(['print', 'army.txt', '-o', 'out.pdf']);"
        "print(sorted({'PySide6', 'sqlmodel', 'reportlab'} & sys.modules.keys()))"
    )
    ran = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert ran.stdout.strip() == "['reportlab']"


BOOT = 'Army: Waa\nGoff Clan\nGreat Gargant "gork’s boot"'


@pytest.fixture
def printed(tmp_path, capsys):
    def printed(text):
        (army := tmp_path / "army.txt").write_text(text, encoding="utf-8")
        assert main(["print", str(army), "-o", str(tmp_path / "army.pdf")]) == 0
        return pdf_words(tmp_path / "army.pdf"), capsys.readouterr().err

    return printed


def test_a_named_machine_has_its_record_though_the_app_is_saving_and_has_not_filed_it(
    store, content, printed
):
    kill(play := begun(store, content), "Old Grudge", "Gork's Boot")
    finish(play)
    before = everything(store.folder)
    with store.session():
        assert "Old Grudge" in printed(BOOT)[0]
    assert "Old Grudge" not in printed(BOOT.replace("Great", "Slasher"))[0]
    assert everything(store.folder) == before


def test_namesakes_are_told_apart_by_their_army_or_left_blank(store, printed):
    for army, victim in (("Waa", "Reaver"), ("Other", "Warhound")):
        boot = Fighter(id=army, side=0, name="Gork's Boot", machine=True, figure="great-gargant")
        detail = Detail(fighters=(boot,), kills=(Kill(side=1, what=victim, titan=True, by=army),))
        save_result(store, fought("", 1, "", 0, sides=(Side(army=army), Side(army="Foe"))), detail)
    words, warning = printed(BOOT)
    assert ("Reaver" in words, "Warhound" in words, warning) == (True, False, "")
    words, warning = printed(BOOT.replace("Waa", "Third"))
    assert "Reaver" not in words and "Warhound" not in words and "2 machines have that name" in warning


def test_a_database_that_cannot_be_read_leaves_the_record_blank(home, printed):
    home.mkdir()
    (database := home / "flagboss.db").write_bytes(b"Waa" * 999)
    assert f"left the service records blank: {database} is damaged" in printed(BOOT)[1]
    assert database.read_bytes() == b"Waa" * 999
