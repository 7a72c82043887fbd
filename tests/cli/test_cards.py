import json

import pytest

from flagboss.cli.main import main


def printed(capsys, *words):
    assert main(list(words)) == 0
    return capsys.readouterr().out


def test_a_datacard_gives_each_square_its_location_and_save(capsys):
    card = json.loads(printed(capsys, "datacard", "great-gargant", "--json"))
    views = {view["id"]: view["rows"] for view in card["views"]}
    assert (card["name"], list(views)) == ("Great Gargant", ["front", "left", "right", "rear"])
    assert [row[1] for row in views["right"][1:3]] == [
        {"location": "right-arm", "save": 2},
        {"location": "right-arm", "save": 3},
    ]
    assert views["front"][0][1] is None


def test_a_datacard_is_shown_as_the_player_has_it(capsys, home):
    home.mkdir()
    (home / "house.toml").write_text(
        "version = 2\n[[datacards.mekboy-gargant.views]]\nid = 'front'\nname = 'Any side'\ndice = 'D6'\n"
        "rows = ['1 .', '2-5 hull:5', '6 head']"
    )
    (view,) = json.loads(printed(capsys, "datacard", "Mekboy Gargant", "--json"))["views"]
    assert view["rows"] == [[None], [{"location": "hull", "save": 5}], [{"location": "head", "save": 2}]]
    assert "2-5         Hull 5+" in printed(capsys, "datacard", "mekboy-gargant")


def test_a_plain_datacard_has_its_tables_and_their_sources(capsys):
    text = printed(capsys, "datacard", "slasher-gargant")
    assert all(each in text for each in ("Front†", "R mag 1+", "Hull* (D6)", "Slasher Gargant Fire†"))


def test_a_machine_with_one_save_has_no_views(capsys):
    assert json.loads(printed(capsys, "datacard", "colossus", "--json"))["views"] == []


@pytest.mark.parametrize("race", ["Squats", "squat"])
def test_the_cards_of_one_race(capsys, race):
    cards = {card["name"]: card for card in json.loads(printed(capsys, "cards", "--race", race, "--json"))}
    bikers = cards["Guild Bike Squadron"]
    assert {card["race"] for card in cards.values()} == {"squat"}
    assert (bikers["kind"], bikers["models"], bikers["break_point"]) == ("support", 8, 6)
    assert (cards["Colossus"]["models"], cards["Colossus"]["break_point"]) == (2, None)


def test_plain_cards_mark_their_figures(capsys):
    line = next(each for each in printed(capsys, "cards").splitlines() if each.startswith("Great Gargant"))
    assert line.split()[2:] == ["ork", "special", "400†", "1", "-", "4†"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["datacard", "grate-gargant"], "did you mean great-gargant?"), (["cards", "--race", "Elf"], "'Elf'")],
)
def test_an_unknown_name_is_refused(capsys, words, cause):
    assert main(words) == 2
    assert cause in capsys.readouterr().err
