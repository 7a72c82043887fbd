"""Army lists as players type them. Each file in as_typed stands for a kind, and more of each kind follow."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flagboss.content.load import load_content
from flagboss.errors import BadInput
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.exchange.files import read_army_file
from flagboss.exchange.text.reader import import_lines, import_text
from flagboss.rules.epic.army import army_points
from flagboss.rules.epic.legality import problems

FILES = Path(__file__).parent / "as_typed"
SHIPPED = load_content().content


def read(text):
    return import_text(text, SHIPPED)


def plain(army):
    """Its cards as the app writes them, on one line."""
    return " / ".join(line.strip() for line in write_army_text(army, SHIPPED).splitlines()[1:] if line)


def questions(imported):
    return [(each.number, question) for each in imported.report.readings for question in each.questions]


def answered(text, *labels):
    """What the list gives once each question in turn has had the answer of that label."""
    lines, edits = dict(enumerate(text.splitlines(), 1)), {}
    for label in labels:
        number, question = questions(import_lines(lines, SHIPPED, edits=edits))[0]
        edits[number] = {each.label: each.text for each in question.answers}[label]
    imported = import_lines(lines, SHIPPED, edits=edits)
    assert not questions(imported)
    return imported


@pytest.mark.parametrize(
    ("file", "points", "name", "noted"),
    [
        ("first-line-lost", 1350, "", "'4 Nobz, 15 Boyz' is skipped"),
        ("title-becomes-clan", 750, "Goffs", "taken for the army's name"),
        ("models-counted-as-cards", 1700, "", "Line 3: '5 Stormboyz' may count models or cards"),
        ("bare-count-short-name", 1500, "", "may count models or cards; it is read as 3 cards"),
        ("weapons-without-colon", 4350, "", ""),
        ("headings", 1000, "Green Tide", "Lines 2 and 4: skipped as a heading"),
        ("count-in-front", 850, "", ""),
        ("remarks", 1250, "", "'3 copters' is skipped"),
        ("bare-prices", 750, "", "taken for the total"),
        ("near-names", 1250, "", "'Gutbuster Cannon' is taken for Gutbuster"),
        ("near-names-squats", 1100, "", "is taken for Berserker Battlecar"),
        ("battlescribe-text", 750, "", "skipped as a heading"),
    ],
)
def test_each_file_gives_its_army(file, points, name, noted):
    imported = read_army_file(FILES / f"{file}.txt", SHIPPED)
    notes = "\n".join(imported.report.notes)
    assert (army_points(SHIPPED, imported.army), imported.army.name) == (points, name)
    assert noted in notes if noted else not notes


def test_each_gargant_has_the_weapons_that_follow_it():
    army = read_army_file(FILES / "weapons-without-colon.txt", SHIPPED).army
    assert [list(fit.weapons.values()) for fit in army.machines()] == [
        ["gatling-cannon", "ripper-fist"],
        ["deth-kanon", "cluster-buster"],
        ["deth-kanon"],
        ["gutbuster"],
    ]


@pytest.mark.parametrize(
    ("file", "labels", "points"),
    [
        ("models-counted-as-cards", ("3 models", "5 models"), 900),
        ("models-counted-as-cards", ("3 cards", "5 cards"), 1700),
        ("bare-count-short-name", ("3 cards",), 1500),
        ("bare-count-short-name", ("Air Attack Corps",), 1450),
        ("card-we-lack", ("Leave it out",), 1050),
        ("card-we-lack", ("Keep as my own",), 1050),
    ],
)
def test_the_files_that_ask(file, labels, points):
    assert army_points(SHIPPED, answered((FILES / f"{file}.txt").read_text(), *labels).army) == points


def test_a_card_that_we_lack_is_named_with_no_far_fetched_nearest():
    with pytest.raises(BadInput, match=r"line 2: no card is called 'Cyclops'$"):
        read_army_file(FILES / "card-we-lack.txt", SHIPPED)


GARGANT = "Great Gargant: Gatling Cannon, Ripper Fist"
SEVERAL = "Warboss / Extra Nobz / Scorcher Squadron"
KINDS = {
    GARGANT: [
        "Great Gargant [Gatling Cannon + Ripper Fist]",
        "Great Gargant - Gatling Cannon & Ripper Fist - 525",
        "Great Gargant with Gatling Cannon and Ripper Fist",
        "Great Gargant armed with gatling kannon, ripper fist.",
        "Great Gargant (400) w/Gatling Cannon (75), Ripper Fist (50)",
        "Great Gargant: Gatling Cannon / Ripper Fist",
        "Great Gargant\n  Gatling Cannon + Ripper Fist",
        "Great Gargant Gatling Cannon, Ripper Fist",
        "Great Gargant. Gatling, Ripper Fist",
        "Great Gargant (Gatling Cannon (right arm), Ripper Fist) 525 pts",
        "Great Gargant (Gatling Cannon) (Ripper Fist)",
        "Great Gargant (painted red): Gatling Cannon, Ripper Fist",
        "Great Gargant\n  Left arm: Ripper Fist\n  Right arm: Gatling Cannon",
        "Great Gargant\nwith Gatling Cannon, Ripper Fist",
        "Great Gargant\nWith: Gatling Cannon, Ripper Fist",
        "Great Gargant\n. Gatling Cannon\n. Ripper Fist",
        "Special card: 1 Great Gargant; 1 Gatling Cannon; 1 Ripper Fist",
    ],
    "2x Extra Boyz": [
        "[2x] Extra Boyz",
        "(2) Extra Boyz",
        "Two Extra Boyz",
        "2 cards of Extra Boyz",
        "Extra Boyz - x2",
        "Extra Boyz, 2 cards",
        "Extra Boyz *2",
        "Extra Boyz (unpainted) x2",
        "Extra Boyz x2 200",
        "Extra Boyz 200 x2",
        "Extra Boyz 2 x 100 = 200",
        "2x Extra Boyz @ 100 each",
        "200 pts - 2x Extra Boyz",
        "200 2x Extra Boyz",
        "2\tExtra Boyz\t200",
        "| 2 | Extra Boyz | 200 |",
        "[*][b]2x Extra Boyz[/b]",
        "2x Extra Boyz ....... 200",
        "Extra Boyz, Extra Boyz",
        "Extra Boyz + Extra Boyz",
        "Extra Boyz and Extra Boyz",
        "2x Extra Boyz\n~~Warboss~~\n// Warboss\nNotes: unpainted",
        "Support: Extra Boyz; Extra Boyz",
        "== Da rest ==\n2x Extra Boyz\nWhat do you all think?",
        "SUPPORT CARDS (200 pts)\n2x Extra Boyz\nBreak point: 16\nTOTAL - 850",
        "8 Nobz, 15 Boyz\n2x Extra Boyz",
    ],
    "Battlewagon Squadron": [
        "Battlewagons (3)",
        "1 Battlewagons",
        "Battlewagon Mob",
        "Battlewagon Squadron: 3 Battlewagons",
        "Battlewagons - 100 pts - for the Nobz",
    ],
    "Warlord and Stompers": ["Warlord & Stompers", "Warlord + Stompas", "Warlord with Stompers"],
    "3x Battlewagon Squadron": ["3x Battlewagon Squadron", "Battlewagons x3 (300 pts)"],
    "Lungbursta Squadron / Warboss": ["Lungbusta Mob, Warboss", "Support - Lungbustaz\nHQ: Warboss"],
}


@pytest.mark.parametrize(("text", "meant"), [(text, meant) for meant, kind in KINDS.items() for text in kind])
def test_more_of_each_kind_are_read_with_no_question(text, meant):
    imported = read(f"Goff Clan\n{text}")
    assert (plain(imported.army), questions(imported)) == (f"Goff Clan / {meant}", [])


@pytest.mark.parametrize(
    ("text", "name", "cards"),
    [
        ("Goff Clan (8 Nobz, 15 Boyz)\nWarboss", "", "Goff Clan / Warboss"),
        ("Goff Clan - the core of it\nWarboss", "", "Goff Clan / Warboss"),
        ("Goff Clan with Extra Boyz", "", "Goff Clan / Extra Boyz"),
        ("Goffs - my first army\nGoff Clan", "Goffs - my first army", "Goff Clan"),
        ("Goffs, Bad Moonz\nGoff Clan", "Goffs, Bad Moonz", "Goff Clan"),
        ("Goffs\nExtra Boyz", "", "Goff Clan / Extra Boyz"),
        ("Bad Moonz (1,250 pts)\nGoff Clan\nBad Moon Clan", "Bad Moonz", "Goff Clan / Bad Moon Clan"),
        ("Army: A\nGoffs:\nGoff Clan\nEvil Sunz:\nEvil Sunz Clan", "A", "Goff Clan / Evil Sunz Clan"),
        ("=== Green Tide ===\nOrks\n3000 points\nGoff Clan", "Green Tide", "Goff Clan"),
        ("Grand Battery\nGrand Battery", "", "Grand Battery / Grand Battery"),
        ("Ironbreaker Company with Leviathan", "", "Ironbreaker Company / With: Leviathan"),
    ],
)
def test_first_lines(text, name, cards):
    army = read_army_text(text, SHIPPED)
    assert (army.name, plain(army)) == (name, cards)


@pytest.mark.parametrize(
    ("text", "labels", "meant"),
    [
        ("3 Battlewagons", ["3 models"], "Battlewagon Squadron"),
        ("Battlewagons x6", ["6 models"], "2x Battlewagon Squadron"),
        ("Battlewagon Squadron (6 wagons)", ["6 models"], "2x Battlewagon Squadron"),
        ("4x Shokk Attack Guns", ["4 models"], "Shokk Attack Guns"),
        ("Extra Boyz x4", ["4 cards"], "4x Extra Boyz"),
        ("Extra Boyz (2)", ["2 cards"], "2x Extra Boyz"),
        ("8 Nobz\n15 Boyz", ["Its own models", "15 models"], "4x Extra Boyz"),
        ("Warboss Grimfang", ["That is its name"], 'Warboss "Grimfang"'),
        ("Warboss (Extra Boyz)", ["More cards"], "Warboss / Extra Boyz"),
        ("2x Lungbrsta Sqadron", ["Lungbursta Squadron"], "2x Lungbursta Squadron"),
        ("Warlord", ["Warlord and Stompers"], "Warlord and Stompers"),
        ("Gargant: Snapper", ["Great Gargant"], "Great Gargant: Snapper"),
        ("Da Boot (Great Gargant)", ["Great Gargant"], 'Great Gargant "Da Boot"'),
        ("Great Gargant: Gattlin Gun, Zzap, Ripper Fist", ["Gatling Cannon", "Leave it off"], GARGANT),
        ("Great Gargant\n- Gatling Cannon\n- Riper Fst", ["Ripper Fist"], GARGANT),
        ("Warboss, Extra Nobz, Trukks, 3 Scorchers", ["Leave it out", "3 models"], SEVERAL),
        ("Great Gargant\nMega Thing\n  Snapper\n  Kaptin: Zog", ["Leave it out"], "Great Gargant"),
    ],
)
def test_an_answer_puts_its_line_right_and_keeps_the_rest(text, labels, meant):
    assert plain(answered(f"Goff Clan\n{text}", *labels).army) == f"Goff Clan / {meant}"


@pytest.mark.parametrize(
    ("first", "label", "name", "points"),
    [
        ("Kult of Speed", "The army’s name", "Kult of Speed", 400),
        ("Overlords", "The army’s name", "Overlords", 400),
        ("Goffs", "Goff Clan", "", 1050),
        ("Cyclops (500 pts)", "Keep as my own", "", 900),
    ],
)
def test_a_first_line_that_may_be_a_card_or_a_title_is_asked_about(first, label, name, points):
    army = answered(f"{first}\nKult of Speed", label).army
    assert (army.name, army_points(SHIPPED, army)) == (name, points)


def test_three_battlecars_may_be_one_card():
    army = answered("Grand Battery\nLand Train + 3 Battlecars", "3 models").army
    assert len(next(army.machines()).cars) == 4


@pytest.mark.parametrize("text", ["Stompa", "Boyz x2", "Warboss (the big one)", "Battlewagons (3)"])
def test_a_reading_that_is_likely_but_not_certain_is_noted(text):
    assert read(f"Goff Clan\n{text}").report.notes


def test_a_card_of_ones_own_has_the_lines_price_and_suits_its_company():
    army = answered("Warrior Brotherhood\nSpecial cards\nCyclops (500 pts)", "Keep as my own").army
    (card,) = army.own.cards.values()
    assert (card.name, card.points, card.kind) == ("Cyclops", 500, "special")
    assert not problems(SHIPPED.plus(army.own), army)


def test_a_counted_line_may_follow_a_card_of_ones_own():
    imported = answered("Goff Clan\nTrukk Company\n3 Battlewagons", "Keep as my own", "3 models")
    assert [len(group.cards) for group in imported.army.groups] == [1, 2]


def test_bad_lines_cost_only_themselves_and_are_all_named():
    imported = read('Goff Clan\nLimit: lots\nTrukks\n0x Warboss\nCustom formation "X": points 5\nExtra Boyz')
    assert plain(imported.army) == "Goff Clan / Extra Boyz"
    assert [each.split(":")[0] for each in imported.report.mistakes] == [f"line {n}" for n in range(2, 6)]


def test_a_price_that_is_not_ours_is_noted():
    assert read("Goff Clan 650\nExtra Boyz 200").report.notes == (
        "Line 2: the list says 200 points; our cards make it 100.",
    )


BATTLESCRIBE = """+++ Green Tide (NetEpic) [30 Break Point, 2,075pts] +++

++ Orks (Orks) [30 Break Point, 20 VP, 2,075pts] ++

+ Company Card [1,250pts] +

Goff Clan [12 Break Point, 7 VP, 650pts]
. 8x Nobz: Shootas
. 15x Boyz
. . Bolters

Evil Sunz Clan [7 VP, 600pts]: 3x Nobz, 6x Battlewagon

+ Special Card +

Great Gargant [5 VP, 525pts]
. Categories: Special Card
. Right arm: Gatling Cannon [75pts]
. Ripper Fist [50pts], Kustom Hull

+ Support Card +

3x Bowelburnas [300pts]

++ Total: [30 Break Point, 20 VP, 2,075pts] ++

Created with BattleScribe (https://battlescribe.net)"""
NEW_RECRUIT = """Orks - Green Tide - [2075 pts]

# ++ Main Force ++ [2075 pts]
## Configuration
Show/Hide Options

## Company Card [1250 pts]
Goff Clan [650 pts, 7 VP]:
• 8x Nobz: Shootas
• 15x Boyz
Evil Sunz Clan [600 pts]:
• 6x Battlewagon

## Special Card [525 pts]
Great Gargant [525 pts]: Gatling Cannon [75 pts], Ripper Fist [50 pts], Kustom Hull

## Support Card [300 pts]
3x Bowelburnas [300 pts]

Created with New Recruit"""


@pytest.mark.parametrize(("text", "builder"), [(BATTLESCRIBE, "BattleScribe"), (NEW_RECRUIT, "New Recruit")])
def test_an_army_builders_text_export(text, builder):
    imported = read(text)
    army, report = imported.army, imported.report
    assert (army.name, report.format, report.stated_points) == ("Green Tide", f"{builder} text", 2075)
    assert plain(army) == f"Goff Clan / Evil Sunz Clan / {GARGANT} / 3x Bowelburna Squadron"
    assert not questions(imported)
    assert "'Kustom Hull' is skipped" in "\n".join(report.notes)


def test_cards_listed_by_kind_are_shared_among_the_clans():
    imported = read("Clans\nEvil Sunz Clan\nGoff Clan\nSupport\nBowelburnas\nSpecial\nWarboss\nGreat Gargant")
    assert not problems(SHIPPED, imported.army)
    assert "shared out" in imported.report.notes[-1]


WORDS = [
    *("Goff Clan", "Goffs", "Great Gargant", "Big Mob", "Land Train", "Battlecars", "Battlewagons", "Boyz"),
    *("Snapper", "Bomb", "Cyclops", "Support", "Total", "With", "Kaptin", "Model", 'Custom formation "X"'),
    *("3", "8", "x3", "650", "pts", "with", '"Zog"', "++", "\n", "\n", "\n  ", "\n. ", *':,;()[]-"'),
]


@given(st.lists(st.sampled_from(WORDS), max_size=16).map(" ".join))
def test_no_line_with_words_is_passed_over_in_silence_and_every_answer_can_be_read(jumble):
    lines = dict(enumerate(f"Goff Clan\n{jumble}".split("\n"), 1))
    imported = import_lines(lines, SHIPPED)
    for each in imported.report.readings:
        assert each.used or each.notes or each.questions or not any(map(str.isalnum, each.text))
    for number, question in questions(imported):
        for answer in question.answers:
            assert import_lines(lines, SHIPPED, edits={number: answer.text}).army.groups
