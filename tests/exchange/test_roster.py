import io
import json
import zipfile
from xml.etree import ElementTree

import pytest

from flagboss.errors import BadInput
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.exchange.files import read_army_data
from flagboss.rules.epic.army import army_points
from flagboss.rules.epic.legality import problems
from tests.armies import customs_in

PTS, BREAK, COMPANY = "52f8-db9e-3336-8db6", "25ab-cb1a-141e-dc75", "704c-e54e-0e5c-2d2f"


def entry(name, points=0, *selections, vp=0, breaks=0, **more):
    costs = [("pts", PTS, points), (" VP", "points", vp), (" Break Point", BREAK, breaks)]
    costs = [{"name": name, "typeId": type_id, "value": value} for name, type_id, value in costs]
    return {
        "name": name,
        "number": 1,
        "type": "upgrade",
        "costs": costs,
        "selections": list(selections),
        **more,
    }


def profile(name, kind="Unit", **figures):
    figures = [{"name": key.replace("_", " "), "$text": value} for key, value in figures.items()]
    return {"name": name, "typeName": kind, "characteristics": figures}


def roster(*entries, catalogue="Orks", game="NetEpic Gold", **more):
    force = {"name": "Army", "catalogueName": catalogue, "selections": list(entries)}
    return {"name": "Saturday", "gameSystemName": game, "forces": [force], **more}


def as_json(tree):
    return json.dumps({"roster": tree}).encode()


def as_xml(tree):
    def element(tag, node):
        plain = {
            key: str(value) for key, value in node.items() if key != "$text" and not isinstance(value, list)
        }
        made = ElementTree.Element(tag, plain)
        made.text = node.get("$text")
        for key, items in node.items():
            if isinstance(items, list):
                ElementTree.SubElement(made, key).extend(element(key[:-1], each) for each in items)
        return made

    tree = tree | {"xmlns": "http://www.battlescribe.net/schema/rosterSchema"}
    return ElementTree.tostring(element("roster", tree), "utf-8", xml_declaration=True)


def zipped(*files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files:
            archive.writestr(name, data)
    return packed.getvalue()


def as_rosz(tree):
    return zipped(("any name", as_xml(tree)), ("__MACOSX/._any name", b"litter"))


def read(content, tree):
    return read_army_data(as_xml(tree), content, "list.ros")


ORKS = roster(
    entry("Goff Clan", 650, vp=7),
    entry("Evil Sunz Clan", 600),
    entry("Goff Extra Boyz", 200, number=2),
    entry("Goff Lungbursta Squadron", 100),
    entry(
        "Slasha Gargant",
        300,
        entry("Deth Kannon", 200, number=2),
        entry("Flak Kannon", 50),
        customName="Toof",
    ),
    entry("Freebooterz", 150),
    costLimits=[{"name": "pts", "typeId": PTS, "value": 3000}],
)


@pytest.mark.parametrize("form", [as_xml, as_json, as_rosz])
def test_netepic_orks_become_our_cards_in_clans_that_can_take_them(content, form):
    imported = read_army_data(form(ORKS), content, "list")
    assert write_army_text(imported.army, content).splitlines() == [
        "Army: Saturday",
        "Limit: 3000",
        "",
        "Goff Clan",
        "  2x Extra Boyz",
        "  Lungbursta Squadron",
        "  Freebooterz",
        "",
        "Evil Sunz Clan",
        '  Slasher Gargant "Toof": Deth Kanon, Deth Kanon',
    ]
    assert not problems(content, imported.army)


def test_the_report_accounts_for_every_point(content):
    imported = read(content, ORKS | {"costs": [{"name": "pts", "typeId": PTS, "value": 9}]})
    assert (imported.report.stated_points, army_points(content, imported.army)) == (2250, 2050)
    assert imported.report.lines() == [
        "Slasha Gargant costs 550 points in the roster and 500 here.",
        "Freebooterz costs 150 points in the roster and 0 here.",
        "Toof: the rulebook has no Flak Kannon, so it is left off.",
        "The roster gives its total as 9 points, but its entries add up to 2,250.",
    ]


def test_battlecars_join_their_train(content):
    def car(name):
        return entry(f"Land Train {name} Battlecar")

    cars = entry("Land Train Battlecars", 200, car("Dragon"), car("Mortar"), car("Berserker"))
    train = entry("Land Train", 350, entry("Land Train", 0, entry("Doomsday Cannon")), car("Bomb"))
    army = read(content, roster(cars, entry("Grand Battery", 400), train, catalogue="Squats")).army
    assert "Land Train: Bomb, Dragon, Mortar, Berserker" in write_army_text(army, content)
    assert army_points(content, army) == 950


def test_a_big_mob_shares_out_the_weapons_of_like_gargants(content):
    slashers = entry("Slasha Gargant", 600, entry("Snapper", 50, number=2), number=2)
    army = read(content, roster(entry("Gargant Big Mob", 0, entry("Great Gargant", 400), slashers))).army
    assert [fit.weapons for fit in army.machines()] == [{}, {"belly": "snapper"}, {"belly": "snapper"}]


def test_other_netepic_armies_come_in_as_custom_cards(content):
    guns = "Rifles : 50cm, 1d 5+ (0)\nMortar : 100cm, 4BP 5+ (-1)"
    sheet = profile("Squad", Type="Infantry", Move="10cm", Save="N/A", CAF="+2", Morale="3+", Weapons=guns)
    line = entry("Line", 750, entry("Guards", number=18, profiles=[sheet]), vp=8, breaks=9)
    carriers = entry("Rhino Squadron", 50, entry("Rhinos", number=3, profiles=[profile("R", Type="Vehicle")]))
    army = read(
        content, roster(line | {"categories": [{"entryId": COMPANY}]}, carriers, catalogue="Guard")
    ).army
    company, support = customs_in(army)
    assert (company.kind, company.points, company.break_point, company.morale, company.vp) == (
        "company",
        750,
        9,
        3,
        8,
    )
    assert [(gun.range, gun.dice, gun.to_hit, gun.save_mod) for gun in company.models[0].weapons] == [
        ("50cm", "1", "5+", "0"),
        ("100cm", "4 barrage pts", "-", "-1"),
    ]
    assert [(each.count, each.type) for each in (*company.models, *support.models)] == [
        (18, "infantry"),
        (3, "vehicle"),
    ]
    assert read_army_text(write_army_text(army, content), content).own == army.own


def test_each_titan_of_a_battlegroup_gets_a_datacard(content):
    titans = entry(
        "Warden", number=3, profiles=[profile("Warden", Type="Titan", Special_Rules="4 Void Shields")]
    )
    army = read(content, roster(entry("Battlegroup", 1000, titans), catalogue="Titans")).army
    assert [army.own.datacards[fit.datacard].shields.number for fit in army.machines()] == ["4"] * 3
    assert army_points(content, army) == 1000


def test_any_game_comes_in_with_its_models_profiles_and_points(content):
    def points(value):
        return [{"name": " pts", "typeId": "points", "value": value}]

    bow = {
        "name": "Bow",
        "profiles": [profile("Bow", "Ranged Weapon", Range='24"', Atk="2", Hit="4+", Dmg="1")],
    }
    archers = {"name": "Archer", "type": "model", "number": 9, "costs": points(90), "selections": [bow]}
    unit = {"name": "Goff Clan", "type": "unit", "costs": points(5), "selections": [archers]}
    unit["profiles"] = [profile("Archer", M='6"', Save="5+", W="1")]
    imported = read(content, roster({"name": "Battle size"}, unit, game="Bows and Banners"))
    (custom,) = customs_in(imported.army)
    (models,) = custom.models
    assert (custom.points, models.count, models.move, models.save, models.note) == (95, 9, '6"', "5+", "W 1")
    assert (models.weapons[0].dice, models.weapons[0].note) == ("2", "Dmg 1")
    assert "Battle size" in imported.report.notes[0]


def nested(depth):
    return entry("Box", 1, nested(depth - 1)) if depth else entry("Goff Clan")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: as_xml(roster()), "the roster is empty"),
        (lambda: as_xml(ORKS)[:300], "line 2: broken XML"),
        (lambda: as_json(ORKS)[:300], "line 1: broken JSON"),
        (lambda: as_rosz(ORKS)[:200], "the zip is damaged"),
        (lambda: zipped(("a.ros", "x"), ("b.ros", "y")), "holds 2 files"),
        (lambda: zipped(("a.ros", b" " * (21 * 2**20))), "limit of 20 MB"),
        (lambda: b'<catalogue name="Orks"/>', "catalogue, not a roster"),
        (lambda: b'{"name": "package"}', "no roster at the top"),
        (lambda: b'<!DOCTYPE r [<!ENTITY a "b">]><roster name="&a;"/>', "entities"),
        (lambda: as_xml(roster(nested(60))), "limit of 50 deep"),
        (lambda: as_json(roster(nested(60))), "limit of 50 deep"),
        (lambda: b"[" * 100_000, "limit of 50 deep"),
        (lambda: as_xml(roster(entry("Goff Clan", number=10**6))), "limit of 5,000 models"),
        (lambda: as_xml(roster(entry("Horde", type="model", number=5001))), "limit of 5,000 models"),
        (lambda: as_xml(roster(entry("x" * 201, 5))), "limit of 200 characters"),
        (lambda: as_xml(roster(entry("Goff Clan", "NaN"))), "at 'Goff Clan': its value 'NaN'"),
        (lambda: as_json(roster(entry("Goff Clan", number=-1))), "should be a count"),
        (lambda: as_json({"forces": "many"}), "its forces should be a list"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(content, make, cause):
    with pytest.raises(BadInput, match=f"^list.*{cause}"):
        read_army_data(make(), content, "list")
