import pytest

from flagboss.content.clan_wars.catalogue import Purse
from flagboss.errors import BadInput
from flagboss.rules.clan_wars import trading
from flagboss.rules.clan_wars.legality import problems
from flagboss.rules.clan_wars.prices import points
from flagboss.rules.clan_wars.profile import profile, shoutin_cards
from flagboss.rules.clan_wars.tribe import Entry, Item, Member
from tests.rules.clan_wars.yard import CATALOGUE, RICH, tribe, veterans


def faults(made):
    return [each.text for each in problems(CATALOGUE, made)]


def test_the_worked_example():
    made = trading.new_tribe(CATALOGUE, "evil-sunz")
    for _ in range(2):
        made = trading.recruit(CATALOGUE, made, Member(kind="ork"))
    assert made.purse.waagh == 4
    made = trading.promote(CATALOGUE, made, made.members[0].id, "ork", "mekboy")
    assert made.purse.waagh == 2
    made = trading.recruit(CATALOGUE, made, Member(kind="yoof"))
    assert made.purse == Purse(waagh=0, teef=15)
    made = trading.recruit(CATALOGUE, made, Member(kind="buggy"))
    assert made.purse == Purse(waagh=0, teef=10)
    assert points(CATALOGUE, made) == 15
    assert faults(made) == [f"{name}: Needs a weapon." for name in ("Mekboy", "Ork", "Yoof")]


@pytest.mark.parametrize(
    ("clan", "line", "waagh", "teef"),
    [
        ("Goffs", "Rokker", 5, 0),
        ("Goffs", "Mekboy", 6, 0),
        ("Bad Moonz", "Wierdboy", 5, 0),
        ("Blood Axes", "Kommando", 5, 0),
        ("Deathskulls", "Painboy", 5, 0),
        ("Snake Bites", "Runtherd: Grabba Stikk, Whippa, Pet Squig", 5, 2 + 1 + 1),
        ("Snakebites", "Cave Squig", 0, 1),
        ("Evil Sunz", "Killa Kan", 0, 8),
        ("Evil Sunz", "Stompa: Turret with KillKannon", 0, 22 + 2 + 7),
        ("Goffs", "Nob: Kombi-Weppon with Blasta", 6, 3),
        ("Goffs", "Boss: MegaArmor, 'Ard, Ammo Runt", 13, 5 + 3),
        ("Goffs", "Trukk: Stikkbomma", 0, 13),
        ("Goffs", "Nob: Stikkbomma, Frag", 6, 4),
    ],
)
def test_prices(clan, line, waagh, teef):
    assert tribe(line, clan=clan).purse == Purse(waagh=10 - waagh, teef=15 - teef)


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("Ork", "Needs a weapon"),
        ("Nob: Kombi with Burna", "Needs a weapon"),
        ("Ork: Basha|2x Grot: Stubba", "2 Grots, with room for 1"),
        ("Ork: Basha|Runtherd: Basha|5x Grot: Stubba", "5 Grots, with room for 4"),
        ("Yoof: Basha|Mekboy: Basha", "1 Oddboy and no regular Orks"),
        ("Yoof: Shoota", "Shoota rolls 3 dice, and his base melee only 2"),
        ("Ork: Grabba Stikk", "rolls 3 dice"),
        ("Ork: Basha|Grot: Slugga", "rolls 2 dice"),
        ("Nob: Burna", "only for Orks, Kommandoz and Mekboyz"),
        ("Ork: Basha|Painboy: Burna", "only for Orks, Kommandoz and Mekboyz"),
        ("Ork: Kannon", "needs a Kart's 'Ardpoint"),
        ("Trukk: Shoota", "needs a Kart's 'Ardpoint"),
        ("Ork: Basha, Grappla", "only for Nobz, Bosses and Oddboyz"),
        ("Nob: Basha, 2x Grappla", "No more than 1 Grappla"),
        ("Nob: Basha, Coppa Staff", "only for a Weirdboy"),
        ("Nob: Basha, Powa Field", "only for a Mekboy"),
        ("Nob: Basha, Storma, MegaArmor", "Heavy or Big"),
        ("Warboss: Basha, Storma", "Heavy or Big"),
        ("Nob: Basha, Kombi with Shoota", "takes one 'Eavy weapon, not Shoota"),
        ("Nob: Powa Klaw, Kustom Shoota with Powa Klaw", "white die"),
        ("Nob: Basha, Ramma", "only for Kartz"),
        ("Ork: Basha|Runtherd: Basha|4x Cave Squig", "with room for 3"),
        ("Ork: Basha|Painboy: Basha|Runtbot", "Mekboy or Runtherd"),
        ("Ork: Basha|Runtherd: Basha|Deff Dread", "Mekboy or Painboy"),
        ("Ork: Basha|Mekboy: Basha|Killa Kan: Shoota", "takes no gun"),
        ("Ork: Basha|Mekboy: Basha|Runtbot: 2x Choppa, Slugga", "No more than 2"),
        ("Ork: Basha|Mekboy: Basha|Deff Dread: 3x Burna", "No more than 2 'Eavy"),
        ("Squiggoth", "Only Snakebites"),
        ("Bike: Pintle (f) with Burna", "1 space more"),
        ("Buggy: Turret with Kannon", "1 space more"),
        ("Buggy: Pintle with Burna", "needs a facing"),
        ("Buggy: Point (l) with Burna", "takes one gun"),
        ("Buggy: 3x Ramma", "No more than 2 Ramma"),
        ("Buggy: 2x 'Ard Top", "no open space left"),
        ("Waagh traded: 1", "Only Bad Moons"),
    ],
)
def test_each_restriction_is_the_one_problem(lines, fault):
    (found,) = faults(tribe(*RICH, *lines.split("|")))
    assert fault in found


def test_a_boar_carries_no_gun_and_a_purse_has_a_bottom():
    made = tribe("Warboss: Basha", "Boar: Axial with Burna", "Trukk", clan="Snakebites")
    assert faults(made) == [
        "Overspent by 10 Waagh.",
        "Overspent by 3 Teef.",
        "Boar: A Boar takes no mounted weapons.",
    ]


def test_the_noted_exceptions_are_legal():
    lines = (
        "Ork: Shoota",
        "Runtherd: Grabba Stikk",
        "Grot: Grot Shot",
        "Buggy: Grab 'Andles, Fore with Lobba",
    )
    assert [faults(each) for each in (tribe(*RICH, *lines), *veterans())] == [[], [], []]


def test_gear_changes_the_figures():
    made = tribe(
        "Mekboy: Burna, Big Choppa, Slugga, Kustom Shoota with Slugga, "
        "Pet Squig, Bionik Bitz, 'Ard, MegaArmor",
        "Battlewagon: Turret with Kannon, 2x 'Ard Top, RotaBladez",
    )
    mek, wagon = (profile(CATALOGUE, each) for each in made.members)
    assert (mek.move, mek.armour, mek.hits, str(mek.melee)) == ("5", 3, 2, "OOO+1")
    assert [str(each.dice) for each in mek.weapons] == ["OO", "OOO", "Oo"]
    assert (str(wagon.melee), wagon.seating) == ("OOOO+3", "Driva (closed), 1 closed crew, 2 open, 4 closed")


def test_shoutin_cards_add_up():
    assert shoutin_cards(CATALOGUE, tribe("Warboss: Shouta", "Rokker", clan="Blood Axes")) == 2 + 1 + 1 + 1


def test_a_new_tribe_is_priced_afresh_and_takes_anything_back():
    made = trading.join_clan(CATALOGUE, tribe("Ork", "Buggy"), "evil-sunz")
    assert made.purse == Purse(waagh=7, teef=10)
    assert trading.part_with(CATALOGUE, made, made.members[0].id).purse.waagh == 10


def test_after_a_fight_only_grots_and_gear_sell_and_gear_for_what_was_paid():
    made = tribe("Fights: 1", *RICH, "Nob: MegaArmor, 'Ard", "Grot", "Ork: Choppa")
    nob, grot, ork = (each.id for each in made.members)
    changes = [trading.promote(CATALOGUE, made, nob, "warboss")]
    changes.append(trading.sell(CATALOGUE, changes[-1], nob, 0))
    changes.append(trading.part_with(CATALOGUE, changes[-1], grot))
    changes.append(trading.part_with(CATALOGUE, changes[-1], ork))
    assert [(e.what, e.waagh, e.teef) for e in changes[-1].ledger[len(made.ledger) :]] == [
        ("Promoted Nob to Warboss", -14, 0),
        ("Sold MegaArmor of Warboss", 0, 7),
        ("Sold Grot", 0, 1),
        ("Sold Choppa of Ork", 0, 1),
        ("Dismissed Ork", 0, 0),
    ]
    with pytest.raises(BadInput, match="is a promotion"):
        trading.sell(CATALOGUE, made, nob, 1)
    with pytest.raises(BadInput, match="keeps its clan"):
        trading.join_clan(CATALOGUE, made, "bad-moons")


@pytest.mark.parametrize(
    ("rank", "kind", "oddboy"),
    [("Grot", "yoof", ""), ("Mekboy", "nob", ""), ("Nob", "ork", ""), ("Yoof", "ork", "mekboy")],
)
def test_who_cannot_be_promoted(rank, kind, oddboy):
    made = tribe("Fights: 1", rank)
    with pytest.raises(BadInput, match="cannot be promoted"):
        trading.promote(CATALOGUE, made, made.members[0].id, kind, oddboy)


def test_bad_moons_trade_waagh_for_teef():
    assert trading.exchange(CATALOGUE, tribe(clan="Bad Moons")).purse == Purse(waagh=9, teef=17)


def test_the_goffs_extra_waagh_is_for_promotion_only():
    made = tribe("Nob: Basha", "Yoof: Basha", "Yoof: Basha")
    made = trading.banked(made, "fight", [Entry(what="Goffs", waagh=1, promotion=True)])
    assert not faults(trading.promote(CATALOGUE, made, made.members[1].id, "ork"))
    (fault,) = faults(trading.buy(CATALOGUE, made, made.members[0].id, Item(gear="ammo-runt")))
    assert "earned for promotion" in fault
