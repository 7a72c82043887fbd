import json
import subprocess
import sys

import pytest

from flagboss.cli.main import main
from flagboss.errors import BadInput
from flagboss.exchange.clan_wars.reader import read_tribe, sample_tribes
from flagboss.exchange.clan_wars.writer import write_tribe
from flagboss.paths import bundled
from flagboss.rules.clan_wars import trading
from flagboss.rules.clan_wars.legality import problems
from flagboss.rules.clan_wars.tribe import Entry
from flagboss.sheets.clan_wars.packs import tribe_pack
from flagboss.sheets.layout.paper import A4, LETTER
from tests.rules.clan_wars.yard import CATALOGUE, tribe, veterans
from tests.sheets.pages import POLISH, faults, pages_of, pdf_text, words

SAMPLES = bundled() / "resources" / "samples"


def essence(made):
    members = [each.model_dump(exclude={"id"}) for each in made.members]
    return made.name, made.clan, members, made.stikkbomz, made.purse, made.fights, made.kept_for_promotion


def with_a_past():
    made = tribe('Tribe: "#1: <b>Gork & Mork</b>"', 'Ork "Da \\"Boss\\", 2": Whippa', "Nob", clan="Bad Moons")
    made = trading.banked(trading.exchange(CATALOGUE, made), "f", [Entry(what="", waagh=1, promotion=True)])
    made = trading.part_with(CATALOGUE, made, made.members[1].id)
    made = trading.promote(CATALOGUE, made, made.members[0].id, "ork", "runtherd")
    return trading.banked(made, "g", [Entry(what="", waagh=1, promotion=True)])


def everything():
    gear = [each.name for each in CATALOGUE.gear.values() if each.group != "wild"]
    kinds = (each for each in CATALOGUE.kinds.values() if each.id not in ("mutie", "tinbom"))
    ranks = [each.name for each in (*kinds, *CATALOGUE.oddboyz.values())]
    return tribe(*(f"{rank}: {', '.join(gear[n :: len(ranks)])}" for n, rank in enumerate(ranks)))


@pytest.mark.parametrize("made", [*veterans(), with_a_past(), everything(), tribe()])
def test_what_is_written_reads_back_the_same(made):
    assert essence(read_tribe(write_tribe(CATALOGUE, made).encode(), CATALOGUE, "")) == essence(made)


def test_a_forums_way_of_writing_it():
    text = (
        "Da Ladz\r\n[code]\r\n**GAME:** clan wars\r\nclan: the Evil Sunz clan\r\n"
        "• orks x2 (6 Waagh): sluggas and choppa (2 Teef)\r\n"
        "- Buggy “Red”: pintle (L) w/ ’eavy shoota (4 T), 2 x ramma # fast\r\n[/code]"
    )
    plain = (
        "Tribe: Da Ladz",
        "2x Ork: Slugga, Choppa",
        'Buggy "Red": Pintle (left) with \'Eavy Shoota, 2x Ramma',
    )
    assert essence(read_tribe(text.encode("utf-16"), CATALOGUE, "")) == essence(
        tribe(*plain, clan="Evil Sunz")
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Warbozo: Slugga", "the nearest is Warboss"),
        ("Ork: Slugger Gun", "the nearest is Slugga"),
        ("Ork: Slugga with Choppa", "holds no weapon"),
        ("Stikkbomz: Choppa", "not a stikkbom"),
        ("Clan: Goffs", "a second 'Clan:'"),
        ("Fights: many", "whole number"),
        ("201x Ork", "limit of 200"),
        ("Ork: 61x Choppa", "limit of 60"),
    ],
)
def test_a_mistake_names_its_line(line, cause):
    with pytest.raises(BadInput, match=f"tribe.txt, line 3: .*{cause}"):
        tribe(line)


def test_the_samples_are_legal():
    assert [problems(CATALOGUE, each) for each in sample_tribes(CATALOGUE)] == [[], []]


def test_check_judges_a_tribe(tmp_path, capsys):
    assert main(["check", str(SAMPLES / "da-red-wunz.txt"), "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert (told["name"], told["points"], told["legal"], told["problems"]) == ("Da Red Wunz", 25, True, [])
    assert [(each["name"], each["points"]) for each in told["cards"]][-1] == ("Buggy", 10)
    file = tmp_path / "tribe.txt"
    file.write_text("Game: Clan Wars\nClan: Goffs\nOrk")
    assert (main(["check", str(file)]), "- Ork: Needs a weapon." in capsys.readouterr().out) == (1, True)
    file.write_text("Game: Clan Wars\nOrk")
    assert (main(["check", str(file)]), "'Clan: Goffs'" in capsys.readouterr().err) == (2, True)


def test_print_makes_the_sheets(tmp_path):
    assert main(["print", str(SAMPLES / "da-red-wunz.txt"), "-o", str(tmp_path / "tribe.pdf")]) == 0
    wanted = ("Sparkz", "Red Rokkit", "Bought Buggy", "Upstartz")
    assert all(word in page for word, page in zip(wanted, pdf_text(tmp_path / "tribe.pdf"), strict=True))


def test_checking_an_epic_army_loads_only_the_sniffer():
    script = "import sys; from flagboss.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "check", SAMPLES / "waa-grimfang.txt"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert [each for each in loaded if "clan_wars" in each] == ["flagboss.exchange.clan_wars"]


@pytest.mark.parametrize("paper", [A4, LETTER])
def test_no_sheet_overlaps_or_leaves_the_page(paper):
    for made in (
        *veterans(),
        everything(),
        tribe(f"Tribe: {POLISH}", f'Stompa "{POLISH}"', f'Nob "{POLISH}"'),
    ):
        pages = pages_of(tribe_pack(CATALOGUE, made), paper)
        assert [fault for page in pages for fault in faults(page)] == []


def test_a_name_is_printed_as_typed():
    assert "#1: <b>Gork & Mork</b>" in words(*pages_of(tribe_pack(CATALOGUE, with_a_past())))
