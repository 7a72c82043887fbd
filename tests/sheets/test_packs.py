from dataclasses import replace

import pypdfium2
import pytest

from flagboss.errors import BadInput
from flagboss.exchange.army_text import read_army_text
from flagboss.exchange.files import sample_armies
from flagboss.rules.epic.army import Army, Group, Pick, RepairCard, army_points, new_pick
from flagboss.rules.epic.army.custom import Custom, Gun, Troops, custom_content
from flagboss.rules.epic.races.squats.robots import write_program
from flagboss.sheets.drawing import Box
from flagboss.sheets.epic.packs import army_pack, battle_pack
from flagboss.sheets.epic.subject import ServiceRecord
from flagboss.sheets.layout.paper import A4, LETTER, MM
from flagboss.sheets.pdf import write_pdf
from tests.sheets.pages import (
    GREEK,
    POLISH,
    RUSSIAN,
    boxes_by,
    faults,
    pages_of,
    pdf_text,
    squashed,
    texts,
    tick_boxes,
    words,
)
from tests.table import Table

BOTH_PAPERS = pytest.mark.parametrize("paper", [A4, LETTER], ids=lambda paper: paper.name)


def part(pages, title):
    return [page for page in pages if page.section.title == title]


def with_customs(content, army, *customs):
    own = army.own
    for custom in customs:
        own = own.plus(custom_content(custom))
    picks = tuple(new_pick(content.plus(own), custom.id) for custom in customs)
    return army.model_copy(update={"own": own, "groups": (*army.groups, Group(picks=picks))})


def long_named_army(content):
    """Both samples and more, with every name that a player can give at its longest."""

    def renamed(pick):
        fits = tuple(fit.model_copy(update={"name": GREEK, "kaptin": RUSSIAN}) for fit in pick.machines)
        repairs = (RepairCard(text=POLISH),) if content.cards[pick.card].mekboy else ()
        return pick.model_copy(update={"name": POLISH, "machines": fits, "repairs": repairs})

    more = read_army_text(
        "Snakebite Clan\nMad Mob\nKult of Speed\nGargant Big Mob\nIronbreaker Company\n2x Air Attack Corps",
        content,
    )
    groups = tuple(
        Group(lead=renamed(group.lead), picks=tuple(map(renamed, group.picks)))
        for army in (*sample_armies(content), more)
        for group in army.groups
    )
    troops = (
        Troops(
            name=GREEK,
            move=POLISH,
            save=RUSSIAN,
            note=POLISH * 10,
            weapons=(Gun(name=RUSSIAN, range=GREEK),) * 5,
        ),
    )
    customs = (
        Custom(name=RUSSIAN, build=build, models=troops, shields=6 * (build != "formation"))
        for build in ("formation", "machine", "titan")
    )
    return with_customs(content, Army(name=RUSSIAN, groups=groups), *customs)


@BOTH_PAPERS
def test_a_huge_army_with_the_longest_names_keeps_all_text_whole_and_in_its_box(content, paper, tmp_path):
    army = long_named_army(content)
    assert army_points(content, army) >= 12_000
    records = {fit.id: ServiceRecord(40, (POLISH,)) for fit in army.machines()}
    booklet = army_pack(content, army, records)
    pages = pages_of(booklet, paper)
    assert [fault for page in pages for fault in faults(page)] == []
    for name in (POLISH, GREEK, RUSSIAN):
        assert squashed(name) in squashed(words(*part(pages, "Roster")))

    assert write_pdf(booklet, paper, tmp_path / "pack.pdf") == ""
    for sheet, page in zip(pypdfium2.PdfDocument(tmp_path / "pack.pdf"), pages, strict=True):
        read = sheet.get_textpage()
        assert sorted(squashed(read.get_text_range()).replace("\ufffe", "-")) == sorted(squashed(words(page)))
        for left, low, right, high in map(read.get_rect, range(read.count_rects())):
            assert min(left, low, paper.width - right, paper.height - high) >= 10 * MM


def test_the_proofreader_notices_text_that_leaves_its_box(content):
    page = pages_of(army_pack(content, Army(name="Waa")))[0]
    name = texts(page)[0]
    assert faults(replace(page, shapes=(name, Box(name.x + 5, name.y - 5, 50, 50))))
    assert faults(replace(page, shapes=(name, replace(name, x=name.x + 5))))
    assert faults(replace(page, shapes=(replace(name, x=5),)))


def test_every_card_in_the_game_prints_cleanly(content):
    picks = tuple(new_pick(content, card.id) for card in content.cards.values() if card.listed)
    pages = pages_of(army_pack(content, Army(groups=(Group(picks=picks),))))
    assert [fault for page in pages for fault in faults(page)] == []
    assert "Mad Boy Chart" in words(*part(pages, "Quick reference"))


def test_a_pack_is_one_pdf_with_bookmarks_and_only_embedded_fonts(content, tmp_path):
    file = tmp_path / "orks.pdf"
    write_pdf(army_pack(content, sample_armies(content)[0]), A4, file)
    marks = [(each.level, each.get_title()) for each in pypdfium2.PdfDocument(file).get_toc()]
    assert marks == [
        (0, "Roster"),
        (0, "Army cards"),
        (0, "Datacards"),
        (1, "Gork's Boot (Great Gargant)"),
        (1, "Da Big Spanna (Mekboy Gargant)"),
        (1, "Toof Rattla (Slasher Gargant)"),
        (0, "Quick reference"),
    ]
    assert b"Helvetica" not in file.read_bytes()
    assert "Waa-Grimfang" in pdf_text(file)[0]


def test_the_roster_has_a_box_for_each_model_with_break_points_and_repair_cards(content):
    army = read_army_text("Goff Clan\n2x Extra Boyz\nDragster", content)
    (page,) = part(pages_of(army_pack(content, army)), "Roster")
    models, cards = 8 + 15 + 8 + 1, 1
    assert len(tick_boxes(page)) == models + cards
    assert "Goff Clan† Break point 17 of 32 · 10 VP" in words(page)
    assert "2 cards due" in words(page)


def test_a_formation_too_big_for_a_page_runs_on_with_every_box(content):
    army = with_customs(content, Army(), Custom(name="Horde", models=(Troops(name="Gaunt", count=1200),)))
    pages = part(pages_of(army_pack(content, army)), "Roster")
    assert sum(len(tick_boxes(page)) for page in pages) == 1200 + 1
    assert "Roster (continued)" in words(pages[-1])
    assert not any(map(faults, pages))


def test_the_quick_reference_has_only_what_the_army_uses(content):
    orks, squats = (
        words(*part(pages_of(army_pack(content, each)), "Quick reference")) for each in sample_armies(content)
    )
    for ork in ("Weirdboy Bolts", "Gutbuster: Ball", "Ork command rule", "Lungbursta"):
        assert ork in orks
        assert ork not in squats
    assert "Overlord Hit" in squats
    assert "Overlord Hit" not in orks
    assert "Mad Boy" not in orks + squats


def test_a_battle_with_no_orks_has_a_pack(content):
    battle = Table(content, "Warrior Brotherhood", "Warlord Titan").battle
    assert not battle.content.clans
    assert "Warrior Brotherhood" in words(*pages_of(battle_pack(battle)))


def test_the_battle_pack_ticks_casualties_and_has_the_robots_program(content):
    table = Table(content, "Goff Clan; Slasher Gargant", "Warrior Brotherhood; Robot Detachment")
    table.remove("Goff Nobz", 2, 5, 7)
    blank = words(*pages_of(army_pack(content, table.battle.setup.forces[1].army)))
    assert "1. ENEMY IN CHARGE REACH 2. ENEMY IN WEAPON RANGE 3. ENEMY IN SIGHT 4. OTHERWISE" in blank
    table.do(write_program, "Attack", who=table["Robot"].id)
    orks, gargant, _, squats, _ = pages = pages_of(battle_pack(table.battle))
    assert boxes_by(orks, "Ork Nobz") == [True] * 3 + [False] * 5
    assert "SLASHER GARGANT" in words(gargant)
    assert "CHARGE REACH Charge 2. ENEMY IN WEAPON RANGE Advance" in words(squats)
    assert not any(map(faults, pages))


def test_an_army_with_a_card_that_is_gone_is_refused_by_name(content):
    with pytest.raises(BadInput, match="Waa: it has 'old-card'"):
        army_pack(content, Army(name="Waa", groups=(Group(picks=(Pick(card="old-card"),)),)))


def test_namesakes_have_the_same_numbers_on_their_cards_as_in_the_roster(content):
    army = read_army_text("Goff Clan\n2x Lungbursta Squadron\n2x Great Gargant", content)
    pages = pages_of(army_pack(content, army))
    for sheet in (pages[:1], part(pages, "Army cards")):
        for name in ("Lungbursta Squadron 1", "Lungbursta Squadron 2", "Great Gargant 1", "Great Gargant 2"):
            assert name in words(*sheet)
