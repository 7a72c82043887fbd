import codecs
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flagboss.content.load import load_content
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.exchange.files import read_army_data, read_army_file, sample_armies
from flagboss.exchange.names import Names, key
from flagboss.rules.epic.army import Army, Fit, Group, Pick, RepairCard, army_points, new_pick
from flagboss.rules.epic.army.custom import Custom, Gun, Troops, custom_content

SHIPPED = load_content().content
PLAIN = """Army: Waa-Grimfang
Limit: 4500
Goff Clan
  2x Extra Boyz
  Lungbursta Squadron
  Great Gargant "Gork's Boot": Gatling Cannon, Ripper Fist, Gutbuster
"""


def without_ids(army):
    def strip(value):
        if isinstance(value, dict):
            return {name: strip(each) for name, each in value.items() if name != "id"}
        return [strip(each) for each in value] if isinstance(value, tuple) else value

    return strip(army.model_dump(exclude={"own"})), army.own


def cards(army):
    return [[pick.card for pick in group.cards] for group in army.groups]


def machine(content, text):
    return next(read_army_text(text, content).machines())


def test_the_samples_are_4500_points_and_keep_their_ids(content):
    orks, squats = sample_armies(content)
    assert [(army.name, army_points(content, army)) for army in (orks, squats)] == [
        ("Waa-Grimfang", 4500),
        ("Karag Dûn Stronghold", 4500),
    ]
    assert sample_armies(content) == (orks, squats)
    assert len({fit.id for army in (orks, squats) for fit in army.machines()}) == 6


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        ("Goff Clan", "GOFF CLAN"),
        ("Goff Clan", "**Goffs** (650 pts)"),
        ("Goff Clan", "1. Goff Clan: 650 points"),
        ("Goff Clan", "\n\n-----\n# the core\n\tGoff\u00a0Clan:   # big"),
        ("2x Extra Boyz", "- 2 x Extra Boyz"),
        ("2x Extra Boyz", "• x2 Extra Boyz [200]"),
        ("2x Extra Boyz", "* Extra Boyz x2 (200 pts)"),
        ("2x Extra Boyz", "Extra Boyz (200 pts) x 2"),
        ("2x Extra Boyz", "2× Goff Extra Boys - 200pts"),
        ("2x Extra Boyz", "2 Extra Boyz"),
        ("2x Extra Boyz", "Extra Goff Boyz (x2)"),
        ("2x Extra Boyz", "Extra Boyz\nExtra Boy"),
        ("Lungbursta Squadron", "Goff Lungbursta Squadrons"),
        ("Lungbursta Squadron", "lungburstas"),
        ('"Gork\'s Boot"', "“Gork’s Boot”"),
        ('"Gork\'s Boot"', '"Gork’s Boot"'),
        ("Goff Clan", "\x1b[32mGoff Clan\x1b[0m"),
        ('"Gork\'s Boot"', "'Gork's Boot' (650 pts)"),
        ("Gutbuster", "gutbuster mega-kannon (1,650 pts)"),
        (", Gutbuster", " and Gutbuster."),
        (": Gatling Cannon, Ripper Fist, ", "\n - Gatling Kannon (75)\n - Ripper Fist\n - "),
        ("Limit: 4500", "limit: 4,500 pts"),
        ("Army: Waa-Grimfang", "Waa-Grimfang (4500 pts)"),
    ],
)
def test_forms_that_do_not_matter(content, plain, other):
    changed = read_army_text(PLAIN.replace(plain, other), content)
    assert without_ids(changed) == without_ids(read_army_text(PLAIN, content))


@pytest.mark.parametrize(
    ("written", "card"),
    [
        ("Bad Moonz Clan", "bad-moon-clan"),
        ("Bad Moonz", "bad-moon-clan"),
        ("Stompa Mob", "stomper-mob"),
        ("Slasha Gargants", "slasher-gargant"),
        ("Wartrak", "wartrack-squadron"),
        ("Evil Sunz Bowel-Burna Squadron", "bowelburna-squadron"),
        ("Thudd Gun Batteries", "thudd-gun-battery"),
        ("Mekboy Dragsta", "dragster"),
        ("Warlord & Stompas", "warlord-and-stompers"),
    ],
)
def test_other_spellings(content, written, card):
    assert cards(read_army_text(written, content)) == [[card]]


def test_no_name_or_alias_finds_another_card(content):
    names = Names(content)
    for card in content.cards.values():
        assert [names.card(each) for each in (card.name, *card.aliases)] == [card] * (1 + len(card.aliases))
    assert len({key(card.name) for card in content.cards.values()}) == len(content.cards)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings_and_windows_line_ends(content, tmp_path, encoding):
    path = tmp_path / "army.rosz"
    path.write_bytes("Army: Karag Dûn\r\nGrand Battery\r\n• Colossus “Old Grudge”\r\n".encode(encoding))
    army = read_army_file(path, content).army
    assert (army.name, next(army.machines()).name) == ("Karag Dûn", "Old Grudge")


@pytest.mark.parametrize(
    "title", ["<b>Gork & Mork</b>", "[Orks] Saturday", "{da} ladz", "Grimfang: da return"]
)
def test_a_first_line_like_no_card_is_the_name(content, title):
    assert read_army_data(f"{title}\nGoff Clan".encode(), content, "list").army.name == title


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Goff Clan\n\nLungbusta Sqadron",
            "line 3: no card is called 'Lungbusta Sqadron'; the nearest is Lungb",
        ),
        ("Goff Clam\nExtra Boyz", "line 1: no card is called 'Goff Clam'; the nearest is Goff Clan"),
        ("Goff Clan\nGoff Squiggoth Mob", "line 2: .* the nearest is Squiggoth Mob"),
        ("Goff Clan\nGreat Gargant: Gattlin Gun", "line 2: no weapon is called .* Gatling Cannon"),
        ("Land Train: Dragoon Van", "line 1: no car is called .* Dragon Battlecar"),
        ("Goff Clan\n3 Battlewagons", "may count models or cards; write 1x Battlewagon Squadron"),
        ("Goff Clan\nWeapons: Snapper", "Goff Clan has no weapons or cars"),
        ('Goff Clan\nGreat Gargant "Gork', "line 2: .* never closes"),
        ("Limit: lots\nGoff Clan", "line 1: the limit should be a whole number"),
        ("Limit: -5\nGoff Clan", "line 1: the limit should be a whole number"),
        ("Army: A\nGoff Clan\nArmy: B", "line 3: a second Army: line"),
        ("Goff Clan\nKaptin: Gorbad", "line 2: .* needs a war machine"),
        ("Goff Clan\n0x Extra Boyz", "line 2: a count of 0"),
        ("Goff Clan\n99999999999x Extra Boyz", "line 2: past the limit of 5,000 models"),
        ("Goff Clan\n1300x Extra Boyz", "line 2: past the limit of 5,000 models"),
        ("Great Gargant: 41x Snapper", "line 1: past the limit of 40 weapons"),
        pytest.param("\n" * 50_001, "past the limit of 50,000 lines", id="endless"),
        ("Land Train: 4000x Berserker", "past the limit of 5,000 models"),
        (f"Army: {'a' * 201}", "line 1: .* limit of 200 characters"),
        ('Custom formation "X": morale 9\nModel: Y', "line 1: morale: must be less than or equal to 6"),
        ('Custom formation "X": points 5', "line 1: it needs at least one model"),
        ('Custom formation "X": speed 5', "line 1: 'speed 5' is not one of"),
        ("", "no army cards found"),
        ("Dear Sir", "no army cards found"),
    ],
)
def test_a_mistake_is_named_with_its_place(content, text, message):
    with pytest.raises(BadInput, match=message) as raised:
        read_army_text(text, content, "list.txt")
    assert str(raised.value).startswith("list.txt")


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"%PDF-1.4", codecs.BOM_UTF16_LE + b"\0"])
def test_other_kinds_of_file_are_refused(content, data):
    with pytest.raises(BadInput, match=r"^thing"):
        read_army_data(data, content, "thing")


def test_a_list_copied_with_its_forum_wrapping_reads(content):
    pasted = "```text\n" + PLAIN.replace(" ", "\u00a0") + "```"
    army = read_army_data(pasted.encode(), content, "list").army
    assert without_ids(army) == without_ids(read_army_text(PLAIN, content))


def test_weapons_find_mounts_and_the_rest_are_spare(content):
    fit = machine(content, "Great Gargant: Ripper Fist, Gatling Cannon (right arm), 2x Snapper, Deth Kanon")
    assert fit.weapons == {"right-arm": "gatling-cannon", "left-arm": "ripper-fist", "belly": "snapper"}
    assert fit.spare == ("snapper", "deth-kanon")


@pytest.mark.parametrize(
    "train",
    [
        "Land Train: Mortar, Dragon, Berserker, Bomb",
        "Land Train: Mortar, Dragon, Berserker, Bomb\nBattlecars",
        "Land Train: Mortar, Dragon, Berserker, Bomb\nBattlecars: Dragon, Berserker, Bomb",
        "Land Train: Mortar\nBattlecars: Dragon Battlecar, Berserker car, Bomb",
        "Battlecars (200 pts)\nLand Train: Mortar",
        "Land Train\nBattlecars: Dragon, Berserker, Bomb",
        "Land Train\nBattlecars",
        "Land Train\nMortar\nDragon\nBerserker\nBomb",
    ],
)
def test_battlecars_are_paid_for_once(content, train):
    army = read_army_text(f"Grand Battery\n{train}", content)
    assert army_points(content, army) == 400 + 350 + 200
    assert [car.split("-")[0] for car in next(army.machines()).cars] == [
        "mortar",
        "dragon",
        "berserker",
        "bomb",
    ]


def test_cars_that_were_chosen_for_the_player_are_reported(content):
    assert read_army_data(PLAIN.encode(), content, "list").report.clean
    report = read_army_data(
        b"Grand Battery\nLand Train: Bomb\n2x Battlecars\nTotal: 9", content, "list"
    ).report
    assert "not every car" in report.notes[0]
    assert "our cards make it 1,150" in report.notes[1]


def test_a_big_mob_takes_the_next_three_gargants(content):
    text = (
        'Goff Clan\nGargant Big Mob\nGreat Gargant "A"\nGreat Gargant "B" (Boss)\n2x Slasher Gargant: Snapper'
    )
    army = read_army_text(text, content)
    assert cards(army) == [["goff-clan", "gargant-big-mob", "slasher-gargant"]]
    assert [(fit.name, fit.boss) for fit in army.groups[0].picks[0].machines] == [
        ("A", False),
        ("B", True),
        ("", False),
    ]
    assert army_points(content, army) == 650 + 2 * 400 + 2 * 325


def test_a_custom_titan_reads_with_its_datacard(content):
    army = read_army_text(
        """Custom Titan "Warden" "Old Faithful": company, 600 points, 6 VP, shields 4
        Model: Warden, titan, move 15cm, CAF +12
        Weapon: Rocket rack, range 100cm, dice 8 BP, save mod -1""",
        content,
    )
    fit = next(army.machines())
    assert (fit.name, army_points(content, army)) == ("Old Faithful", 600)
    assert army.own.weapons[fit.weapons["right-arm"]].way == "barrage"


awkward = st.text(st.sampled_from("\"'#:,\\ \n*“”‘’[](x2)<b>ü-") | st.characters(codec="utf-8"), max_size=8)
awkward |= st.sampled_from(["", "", "Boss", "none", "Goff Clan", "Da Boyz (650 pts)", "e\u0301"])
named = awkward.filter(bool)
guns = st.builds(Gun, name=named, range=awkward, dice=st.sampled_from(["2", "D6+3 BP", "-"]), note=awkward)
troops = st.builds(
    Troops, name=named, count=st.just(1), move=awkward, weapons=st.lists(guns, max_size=5).map(tuple)
)
customs = st.builds(
    Custom,
    name=named,
    build=st.sampled_from(["formation", "machine", "titan"]),
    kind=st.sampled_from(["company", "support", "special"]),
    race=st.sampled_from(["ork", "other"]),
    points=st.integers(0, 2000),
    morale=st.none() | st.integers(1, 6),
    models=st.tuples(troops),
)


@st.composite
def fits(draw, datacard_id):
    datacard = SHIPPED.datacards[datacard_id]
    options = {mount.id: [None, *(each.weapon for each in mount.options)] for mount in datacard.mounts}
    weapons = {mount: draw(st.sampled_from(choices)) for mount, choices in options.items()}
    spare = st.lists(st.sampled_from(["snapper", "deth-kanon"]), max_size=2 if datacard.mounts else 0)
    cars = (
        st.lists(st.sampled_from([car.unit for car in datacard.cars]), max_size=8)
        if datacard.cars
        else st.just([])
    )
    return Fit(
        datacard=datacard_id,
        name=draw(awkward),
        kaptin=draw(awkward),
        weapons={mount: weapon for mount, weapon in weapons.items() if weapon},
        spare=tuple(draw(spare)),
        cars=tuple(draw(cars)),
        boss=draw(st.booleans()),
    )


@st.composite
def armies(draw):
    own, groups = [], []
    machines = [card.id for card in SHIPPED.cards.values() if card.machines or card.cars]
    for chosen in draw(st.lists(st.sampled_from(machines) | st.sampled_from(list(SHIPPED.cards)) | customs)):
        if isinstance(chosen, Custom):
            own.append(chosen)
            card, pick = custom_content(chosen).cards[chosen.id], new_pick(custom_content(chosen), chosen.id)
            fitted = [fit.model_copy(update={"name": draw(awkward)}) for fit in pick.machines]
        else:
            card = SHIPPED.cards[chosen]
            count = draw(st.integers(0, 4)) if card.machine_count > 1 else len(card.machines)
            fitted = [draw(fits(draw(st.sampled_from(card.machines)))) for _ in range(count)]
        repair = st.builds(
            RepairCard, text=awkward, formation=st.integers(0, max(len(card.formations) - 1, 0))
        )
        repairs = tuple(draw(st.lists(repair, max_size=1)))
        pick = Pick(card=card.id, name=draw(awkward), machines=tuple(fitted), repairs=repairs)
        if card.leads:
            groups.append(Group(lead=pick))
        elif not groups or draw(st.integers(0, 5)) == 5:
            groups.append(Group(picks=(pick,)))
        else:
            groups[-1] = Group(lead=groups[-1].lead, picks=(*groups[-1].picks, pick))
    limit = draw(st.none() | st.integers(0, 99999))
    return Army(
        name=draw(awkward),
        limit=limit,
        groups=tuple(groups),
        own=reduce(Content.plus, map(custom_content, own), Content()),
    )


@given(armies())
def test_writing_then_reading_gives_the_same_army(army):
    text = write_army_text(army, SHIPPED)
    assert without_ids(read_army_data(text.encode(), SHIPPED, "copy").army) == without_ids(army), text


def test_a_plain_army_is_written_as_a_player_would(content):
    assert write_army_text(read_army_text(PLAIN, content), content) == PLAIN.replace("4500\n", "4500\n\n")
