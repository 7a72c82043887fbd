"""What all printed matter must keep to, whatever its game."""

import datetime
import re
from pathlib import Path
from random import Random

import pytest

import flagboss.sheets
from flagboss.content.model.source_marks import common_mark, marked_once, marks_set_off
from flagboss.content.old_world import load_glossary, load_monsters
from flagboss.content.square_grid import load_troops
from flagboss.exchange.army_text import read_army_text
from flagboss.exchange.files import sample_armies
from flagboss.rules.campaign.filing import account_of
from flagboss.rules.campaign.fixtures import rounds
from flagboss.rules.campaign.options import Options
from flagboss.rules.campaign.records import Campaign, Player, Result
from flagboss.rules.campaign.story import Chronicle, Report
from flagboss.rules.clan_wars import fight
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.battle.results import detail, fighters_of
from flagboss.rules.epic.game import EPIC, unsaved_battle
from flagboss.rules.epic.story.telling import narrate
from flagboss.rules.skirmish.state import Pick, opening_state
from flagboss.rules.square_grid.game import both_forces
from flagboss.sheets.art.portraits import fit_by_names, portrait_of
from flagboss.sheets.campaign.chronicle import chronicle
from flagboss.sheets.campaign.fixtures import fixture_sheet
from flagboss.sheets.campaign.report import battle_report
from flagboss.sheets.clan_wars.packs import fight_pack, tribe_pack
from flagboss.sheets.drawing import Box, Text
from flagboss.sheets.epic import packs
from flagboss.sheets.epic.datacard import blank_card
from flagboss.sheets.epic.portraits import fitted_portrait
from flagboss.sheets.epic.service import epic_report
from flagboss.sheets.layout.forms import TICK
from flagboss.sheets.layout.paper import A4, LETTER, MM
from flagboss.sheets.old_world.cards import glossary_pages, monster_cards, reference_cards
from flagboss.sheets.scenarios.page import briefing_page
from flagboss.sheets.square_grid.cards import unit_cards
from tests.games.skirmish import sides
from tests.rules.clan_wars.yard import CATALOGUE, veterans
from tests.sheets.pages import SLACK, extent, faults, is_tick_box, meet, pages_of, texts, words
from tests.sheets.test_printed_repair_cards import ARMY

BOTH_PAPERS = pytest.mark.parametrize("paper", [A4, LETTER], ids=lambda paper: paper.name)
MAKERS = sorted(
    name
    for file in Path(flagboss.sheets.__file__).parent.rglob("*.py")
    for name in re.findall(r"^def ([a-z]\w+)\([^-]*\) -> Booklet:", file.read_text(encoding="utf-8"), re.M)
)


@pytest.fixture(scope="module")
def samples(content, mission):
    """The arguments for each function that makes a booklet."""
    play = unsaved_battle(content, *sample_armies(content)[:2], Random(7))
    Autoplayer(play, Random(7), turns=3).fight()
    battle, troops, monsters = play.state, load_troops(), load_monsters()
    account = account_of(EPIC.summary(battle), detail(battle))
    result = Result(date=datetime.date(2026, 3, 1), sides=account.sides, winner=account.winner, logged=True)
    report = Report(result, account.detail, narrative=narrate(play), ending=battle)
    repaired = packs.before_battle(content, read_army_text(ARMY, content))
    players = tuple(Player(name=name) for name in ("Ann", "Bob", "Cy"))
    league = Campaign(name="League", players=players, options=Options(fixtures="league"))
    return {
        fixture_sheet: [(league, rounds(league, []))],
        blank_card: [(content, card) for card in content.datacards],
        packs.machine_card: [(battle, each.id, True) for each in battle.machines],
        packs.army_pack: [(content, army) for army in sample_armies(content)],
        packs.army_repair_cards: [(repaired, 0)],
        packs.repair_deck: [(content,)],
        packs.battle_pack: [(battle,)],
        battle_report: [(Report(result, account.detail),)],
        epic_report: [(report, battle)],
        chronicle: [(Chronicle(Campaign(name="War"), [(result, account.detail)], ()),)],
        unit_cards: [(opening_state(troops, both_forces(troops)),)],
        reference_cards: [(monsters,)],
        monster_cards: [(opening_state(monsters, sides([Pick(card="rat-ogres")], [])),)],
        glossary_pages: [(load_glossary(),)],
        briefing_page: [(mission,)],
        tribe_pack: [(CATALOGUE, each) for each in veterans()],
        fight_pack: [(fight.opening(CATALOGUE, fight.Setup(id="fight", tribes=veterans())),)],
    }


@BOTH_PAPERS
@pytest.mark.parametrize("maker", MAKERS)
def test_type_margins_tick_boxes_and_source_marks_are_fit_for_the_table(samples, maker, paper):
    (make,) = (each for each in samples if each.__name__ == maker)
    for arguments in samples[make]:
        pages = pages_of(make(*arguments), paper)
        assert [fault for page in pages for fault in faults(page)] == []
        boxes = [shape for page in pages for shape in page.shapes if is_tick_box(shape)]
        assert all(box.width >= 4 * MM - SLACK for box in boxes)
        assert re.findall(r"\S*[\d+]\*?[†‡]", words(*pages)) == []
        if make in (blank_card, packs.machine_card):
            assert len(pages) == 1


def used(page):
    """The part of its height that is filled, not counting lines for notes."""
    above_the_footer = (each.y for each in texts(page) if each.y < page.paper.height - 40)
    return max(above_the_footer) / page.paper.height


@BOTH_PAPERS
def test_a_roster_fills_its_page_and_no_pack_ends_on_a_scrap(content, paper):
    for army in sample_armies(content)[:2]:
        pages = pages_of(packs.army_pack(content, army), paper)
        assert used(pages[0]) > 0.85
        assert all(used(page) > 0.4 for page in pages)


def test_a_short_roster_is_set_larger_and_ruled_for_notes(content):
    roster = pages_of(packs.army_pack(content, read_army_text("Goff Clan", content)))[0]
    assert min(each.size for each in texts(roster) if each.text == "Ork Nobz") > 9
    assert "NOTES" in words(roster)


def test_a_clan_card_has_the_figures_of_all_its_models(content):
    cards = pages_of(packs.army_pack(content, read_army_text("Evil Sunz Clan", content)))[1]
    for figures in (
        "CLAN CARD† Evil Sunz Clan POINTS 600",
        "3 × Ork Nobz Move 10cm · Save None · CAF +4 Bolters 50cm · 2 · 5+ · −2",
        "6 × Battlewagon Move 25cm · Save 4+ · CAF +1 Autocannon",
    ):
        assert figures in words(cards)


@pytest.mark.parametrize("card", ["great-gargant", "slasher-gargant", "mekboy-gargant"])
def test_the_grid_is_far_heavier_than_the_drawing_and_each_square_has_a_clear_corner(content, card):
    (page,) = pages_of(blank_card(content, card))
    squares = [
        (place, shape)
        for place, shape in enumerate(page.shapes)
        if isinstance(shape, Box) and shape.stroke and shape.weight > 1 and shape.width == shape.height
    ]
    assert len(squares) == sum(
        square != "." for view in content.datacards[card].views for row in view.grid for square in row
    )
    for place, square in squares:
        corner = (
            square.x + square.width - TICK - 1,
            square.y + 1,
            square.x + square.width - 1,
            square.y + TICK,
        )
        under = [each for each in page.shapes[:place] if meet(corner, extent(each))]
        drawn = [each for each in under if not isinstance(each, Text) and each.stroke == "ink"]
        assert all(each.weight * 5 < square.weight for each in drawn if not pipe(each, under))
        assert (under[-1].fill, under[-1].stroke) == ("paper", "")


def pipe(shape, shapes):
    """A pipe is a wide black line with a white one along it."""
    steps = getattr(shape, "steps", None)
    return steps and sum(getattr(each, "steps", None) == steps for each in shapes) > 1


def test_a_machine_on_record_is_drawn_with_its_own_weapons_and_cars(content):
    for army in sample_armies(content)[:2]:
        on_record = {each.id: each for each in fighters_of(content, army)}
        for fit in army.machines():
            card = content.datacards[fit.datacard]
            drawn = portrait_of(card, *fit_by_names(content, card, on_record[fit.id].fit))
            assert drawn == fitted_portrait(content, fit)
            assert (drawn == portrait_of(card, None)) == (not fit.weapons and not fit.cars)


def test_a_record_keeps_a_lone_weapon_on_its_own_side(content):
    card = content.datacards["great-gargant"]
    assert fit_by_names(content, card, ["Ripper Fist"], ["left-arm"]) == ({"left-arm": "ripper-fist"}, [])


def test_figures_of_one_source_are_marked_once_and_others_in_brackets():
    assert marked_once("Bolter", ["25cm†", "4+†", "–"]) == ["Bolter†", "25cm", "4+", "–"]
    assert marked_once("Bolter", ["25cm†", "4+†"], above="†") == ["Bolter", "25cm", "4+"]
    assert marked_once("Bolter", ["25cm", "4+†"]) == ["Bolter", "25cm", "4+†"]
    assert common_mark(["4+†", "2*"]) == ""
    assert marks_set_off("Hull† 4+† 57*† 3*4") == "Hull† 4+(†) 57(*†) 3*4"
