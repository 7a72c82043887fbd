"""The shipped cards, a player's files over them, and what a mistake in one is told."""

import tomllib
from pathlib import Path

import pytest
import tomlkit
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from flagboss.content.editing.writing import rewritten
from flagboss.content.load import checked, load_content, shipped
from flagboss.content.model.figures import Sourced
from flagboss.content.model.mistakes import Mistake
from flagboss.paths import bundled

SET = (Path(__file__).parents[1] / "formats" / "own-cards-1.toml").read_text(encoding="utf-8")


def loaded(home, text, name="house.toml", encoding="utf-8"):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    (home / name).write_text(text, encoding=encoding)
    return load_content(home)


def test_the_shipped_cards_are_whole_and_none_is_the_players(content):
    assert not list(content.broken_references())
    assert len(content.datacards) == 14
    entries = [entry for _, section in content for entry in section.values() if isinstance(entry, Sourced)]
    assert {source for each in entries for source in (each.source, *each.sources.values())} == {
        "rulebook",
        "netepic",
        "stand-in",
    }
    assert not any(option.on for option in content.options.values())


def test_only_the_rulebooks_figures_go_unmarked(content):
    gargant = content.datacards["great-gargant"]
    assert (gargant.mark("views"), gargant.mark("mounts"), gargant.shields.mark("number")) == ("†", "†", "")
    assert (content.tables["weapon-damage"].mark("rows"), content.tables["hull-damage"].mark("rows")) == (
        "†",
        "*",
    )


def test_a_missing_data_folder_is_no_problem(home, content):
    assert load_content(home).content == content
    assert not home.exists()


@pytest.mark.parametrize("name", ["house.toml", "cards/deep/House.TOML"])
def test_a_loose_file_changes_only_the_figures_that_it_names(home, content, name):
    card = loaded(home, "[cards.great-gargant]\npoints = 450", name).content.cards["great-gargant"]
    assert card == content.cards["great-gargant"].model_copy(
        update={"points": 450, "sources": {"points": "player"}}
    )


@pytest.mark.parametrize(
    "name", [".hidden.toml", ".scratch/house.toml", "damaged/house.toml", "card-sets/Other.toml"]
)
def test_other_files_are_not_laid_over_the_cards(home, content, name):
    assert loaded(home, "[cards.great-gargant]\npoints = 450", name).content == content


def test_a_copy_of_a_shipped_file_is_the_players_only_where_it_differs(home):
    text = (bundled() / "datacards" / "great-gargant.toml").read_text(encoding="utf-8")
    text = text.replace('"snapper", points = 25', '"snapper", points = 40').replace("save = 2", "save = 3")
    card = loaded(home, text).content.datacards["great-gargant"]
    assert [card.source_of(each) for each in ("locations", "views", "mounts")] == [
        "player",
        "netepic",
        "netepic",
    ]
    assert [each.source for each in card.mount("belly").options] == ["netepic", "player"]


@pytest.mark.parametrize("claim", ['source = "player"', 'sources = { vp = "player" }'])
def test_an_unchanged_figure_is_the_players_once_they_say_so(home, claim):
    card = loaded(home, f"[cards.great-gargant]\nvp = 4\n{claim}").content.cards["great-gargant"]
    assert (card.source_of("vp"), card.source_of("points")) == ("player", "netepic")


def test_a_shipped_source_for_a_figure_that_is_not_there_is_a_mistake():
    raw = shipped()
    raw["cards"]["great-gargant"]["sources"] = {"pionts": "rulebook"}
    with pytest.raises(Mistake, match="not a figure here; did you mean 'points'"):
        checked(raw)


def test_a_players_figure_cannot_pass_as_the_rulebooks(home):
    text = 'source = "rulebook"\n[cards.great-gargant]\nvp = 9\n[weapons.zap]\nname = "Zap"'
    cards = loaded(home, text).content
    assert (cards.cards["great-gargant"].mark("vp"), cards.weapons["zap"].mark()) == ("‡", "‡")


def test_one_file_may_need_a_later_one_and_a_bad_one_spoils_neither(home):
    loaded(home, '[units.colossus]\nweapons = ["zap"]', "a.toml")
    loaded(home, "[cards.colossus]\npoints = -1", "b.toml")
    result = loaded(home, '[weapons.zap]\nname = "Zap"', "c.toml")
    assert result.content.units["colossus"].weapons == ("zap",)
    assert [Path(each.partition(": ")[0]).name for each in result.problems] == ["b.toml"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_windows_saves_it(home, encoding):
    result = loaded(home, SET.replace("\n", "\r\n"), encoding=encoding)
    assert result.content.cards["wachter-titan"].name == "Wächter Titan"


def test_a_file_pasted_from_a_forum_is_the_same_file(home):
    plain = loaded(home, SET)
    pasted = SET.replace(" = ", "\xa0= ").replace("ä", "a\u0308").replace("= 1\n", '= "1"\n', 1)
    assert loaded(home, f"```toml\n{pasted}```\n") == plain


def test_a_row_with_no_text_says_what_its_effects_are(home):
    rows = loaded(home, SET).content.tables["foot-damage"].rows
    assert [row.text for row in rows[:2]] == ["The Grots cheer.", "Move −2cm, no charging."]


def test_a_number_will_do_where_a_figure_is_printed_as_one(home):
    text = '[tables.hull-damage]\nrows = [{ range = 1, title = "One" }]\n[units.colossus]\ncaf = 9'
    assert loaded(home, text).content.units["colossus"].close_assault == 9


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("points = 425", "pionts = 425", "cards.great-gargant.pionts: not a known figure"),
        ("points = 425", 'points = "lots"', "points: must be a whole number"),
        ("points = 425", "points = -5", "points: must be greater than or equal to 0"),
        ("value = 6", "value = 6000", "must be from 0 to 20"),
        ('to_hit = "4+"', "to_hit = 4+", "goes in quotes"),
        ('name = "Sun Lance"', "name = “Sun Lance”", "use straight quotes"),
        ('range = "6-8"', 'range = "7-8"', "rows.2: rows 2-5 and 7-8 leave a gap"),
        ('range = "9+"', 'range = "8+"', "rows.3: rows 6-8 and 8+ overlap"),
        ('range = "9+"', 'range = "nine"', "should look like 3, 2-5 or 6+"),
        ('"7-14 hull"', '"7-14 hul"', "'hul' is no location; did you mean 'hull'?"),
        ('"leg  .        leg"', '"leg  leg"', "it has 2 squares, and the first row 3"),
        ('do = "no-charge"', 'do = "implode"', "do: must be 'bonus'"),
        ('do = "destroy-location"', 'do = "destroy", repair = 4', "'destroy' cannot be repaired"),
        ('table = "hull-damage"', 'table = "hull-damge"', "did you mean 'hull-damage'?"),
        ('weapon = "sun-lance"', 'weapon = "moon"', "'moon' is not in weapons"),
        ('dice = "2D6"', 'dice = "2D6 or so"', "is not dice such as D6"),
        ('dice = "2D6"', 'dice = "500D6"', "past the limit of 100 dice"),
        ('dice = "4"', 'dice = "4000"', "within the limit of 100"),
        ("[cards.great-gargant]", "[cards.grate-gargant]", "needs its name; did you mean 'great-gargant'?"),
        ("[core.objectives]", "[cores.objectives]", "not a known section; did you mean 'core'?"),
        ('source = "player"', "points = 5", "belongs under a heading"),
        ("[weapons.sun-lance]", "[weapons.sun lance]", "an id is plain letters"),
        ('source = "player"', 'source = "Player"', "a source is one of"),
        ("version = 1", "version = 3", "this Flagboss reads up to version 2"),
        ('id = "leg"', 'id = "left leg"', "must be one word"),
    ],
)
def test_a_mistake_names_file_line_and_cause_and_the_cards_still_load(home, content, right, wrong, cause):
    line = SET[: SET.index(right)].count("\n") + 1
    result = loaded(home, SET.replace(right, wrong, 1))
    (problem,) = result.problems
    assert problem.startswith(f"{home / 'house.toml'}: line {line}: ")
    assert cause in problem
    assert result.content == content


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[tables.barrage]\nrows = [{ range = "1+", title = "Hit" }]', "needs the score to hit"),
        ("[core.gargant-points-per-vp]\nvalue = 0\nleast = 0", "must be from 1 to"),
        ("[cards.battlecars]\ncars = 0", "must be 1 or more"),
        ("a = " + "[" * 5000, "nested past the limit"),
        ("[core.flicker]\nvalue = " + "9" * 5000, "limit"),
    ],
    ids=range(5),
)
def test_what_the_rules_could_not_play_is_refused(home, text, cause):
    (problem,) = loaded(home, text).problems
    assert cause in problem


def places(value):
    for key, inner in enumerate(value) if isinstance(value, list) else value.items():
        yield value, key
        if isinstance(inner, list | dict):
            yield from places(inner)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data(), st.sampled_from(["", "x\ny", -1, 10**12, 1.5, False, [], [1], [{}], {}, {"id": []}]))
def test_any_value_anywhere_is_used_or_refused_in_one_line(home, data, junk):
    document = tomllib.loads(SET)
    holder, key = data.draw(st.sampled_from(list(places(document))))
    holder[key] = junk
    result = loaded(home, tomlkit.dumps(document))
    assert "colossus" in result.content.datacards
    assert all(": line " in each and "\n" not in each for each in result.problems)


def test_braces_may_run_over_several_lines_and_end_in_a_comma(home):
    text = '[units]\ncolossus = {\n  caf = "+9",\n  move = "20cm",\n}\n'
    assert loaded(home, text).content.units["colossus"].move == "20cm"
    assert loaded(home, rewritten(text, {"units": {"colossus": {"move": "5cm"}}})).problems == ()
    (problem,) = loaded(home, text.replace("move", "moov")).problems
    assert ": line 4: " in problem
