import json
from random import Random

import pytest

from flagboss.cli.main import main
from flagboss.content.editing.draft import Draft
from flagboss.content.load import load_content
from flagboss.errors import BadInput
from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.exchange.battlescribe.catalogue.library import add_catalogues, list_catalogues, remove_catalogue
from flagboss.exchange.files import read_army_data
from flagboss.rules.epic.army import army_points, missing_entries, new_pick, pick_models
from flagboss.rules.epic.army.muster import muster
from flagboss.rules.epic.autoplay.random_armies import random_army
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.legality import problems
from flagboss.store.armies import list_armies, save_army
from flagboss.store.backups.archive import write_backup
from flagboss.store.backups.restoring import restore
from flagboss.store.sharing.receiving import compare, merge
from flagboss.store.sharing.sending import send
from tests import catalogues
from tests.catalogues import catalogue, entry, game_system, link, model, rangers, saved
from tests.exchange import test_roster as rosters
from tests.fuzz.mutations import packed
from tests.table import Table

COMPANY, HUM_GUN = "star-rangers--ranger-company", "star-rangers--crawler-hum-gun"
ARMY = """Army: Patrol

Race: Star Rangers
Ranger Company
  Option: Crawler
  Outer Rim - Crawlers, Heavy
    Option: 2x Crawler
  Scout Patrol
  Strider "Tall Tom": Sun Lance, Big Claw, Dart Rack

Strider Pack
  With: Strider: Dart Rack, Dart Rack
  With: Strider: Sun Lance, Sun Lance
"""


@pytest.fixture
def add(home, tmp_path):
    def added(**files):
        add_catalogues(home, saved(tmp_path / "downloads", **files))
        loaded = load_content(home)
        assert not loaded.problems
        return loaded.content

    return added


@pytest.fixture
def loaded(add):
    return add(rangers_cat=rangers(), system_gst=game_system())


def correct_hum_gun(home):
    draft = Draft(home)
    draft.change("weapons", HUM_GUN, {"dice": "2", "to_hit": "4+", "way": "direct"})
    draft.change("cards", COMPANY, {"vp": 7})
    draft.save()


def test_a_card_has_its_figures_and_detachments_and_is_marked(loaded):
    card, force = loaded.cards[COMPANY], muster(loaded, read_army_text("Ranger Company", loaded))
    assert (card.kind, card.points, card.break_point, card.vp, card.mark("points")) == (
        "company",
        600,
        10,
        6,
        "†",
    )
    assert loaded.race(card.race).name == "Star Rangers"
    assert pick_models(loaded, new_pick(loaded, COMPANY)) == 20
    assert [(each.name, len(each.models), each.morale) for each in force.formations] == [
        ("Company HQ", 2, None),
        ("Ranger Platoon 1", 9, 3),
        ("Ranger Platoon 2", 9, 3),
    ]


def test_abilities_become_rules_and_figures_or_else_reminders(loaded):
    units = {unit.name: unit for unit in loaded.units.values() if unit.race == "star-rangers"}
    crawler = loaded.units[
        next(iter(loaded.cards["star-rangers--outer-rim-crawlers-heavy"].formations[0].models))
    ]
    assert (units["Marshal"].rules, units["Marshal"].caf) == (("command-unit",), "+3")
    assert max((unit.carries, unit.move) for unit in loaded.units.values() if unit.name == "Mule") == (
        2,
        "25cm",
    )
    assert [loaded.rules[each].text for each in units["Ranger"].rules] == ["What Sneaky does."]
    assert (crawler.saves_on, crawler.all_round) == (3, True)
    assert [(each.name, each.dice) for each in loaded.weapons_of(crawler)][-1] == ("Point Defence", "3")


def test_war_machines_get_shields_and_marked_stand_ins(loaded):
    strider, fort = (loaded.datacards[f"star-rangers--{name}"] for name in ("strider", "land-fort"))
    assert (strider.shields.number, strider.mark("views"), len(strider.mounts)) == ("3", "*", 3)
    assert (fort.shields.number, fort.views, loaded.units[fort.unit].mark("save")) == ("2", (), "*")


def test_options_and_weapons_add_their_points_and_vp(loaded):
    army = read_army_text(ARMY, loaded)
    assert army_points(loaded, army) == 650 + 200 + 100 + (250 + 125) + (450 + 50 + 150)
    assert [card.vp for card in muster(loaded, army).cards] == [7, 2, 1, 4, 3, 5]
    assert not problems(loaded, army)
    assert not any(machine.mob for machine in muster(loaded, army).machines)


def test_army_text_is_written_as_it_is_read(loaded):
    assert write_army_text(read_army_text(ARMY, loaded), loaded) == ARMY


def test_a_battlegroup_that_lists_no_machines_has_its_own(loaded):
    assert len(list(read_army_text("Strider Pack", loaded).machines())) == 2


def test_weapons_find_their_mounts_in_any_order(loaded):
    [fit] = read_army_text("Strider: Dart Rack, Big Claw, Sun Lance", loaded).machines()
    assert (len(fit.weapons), fit.spare) == (3, ())


def test_too_many_of_an_option_is_a_problem_and_an_unknown_one_a_mistake(loaded):
    army = read_army_text("Ranger Company\n  Option: Mule\n  Option: Crawler", loaded)
    assert [each.text for each in problems(loaded, army)] == [
        "Ranger Company has 2 of HQ Transport and may have 1."
    ]
    with pytest.raises(BadInput, match="line 2: 'Horse' is not an option here; try Mule, Crawler"):
        read_army_text("Ranger Company\n  Option: Horse", loaded)


def test_a_roster_is_matched_with_its_options_and_machines(loaded):
    chosen = rosters.entry
    strider = chosen(
        "Strider",
        0,
        chosen("Sun Lance", 300, number=4),
        number=2,
        profiles=[rosters.profile("Strider", CAF="+9")],
    )
    tree = rosters.roster(
        chosen("Ranger Company", 600, chosen("Company HQ", 0, chosen("Crawler", 50))),
        chosen("Outer Rim - Crawlers, Heavy", 200, chosen("Crawler", number=3)),
        chosen("Strider Pack", 450, chosen("Striders", 0, strider, number=2)),
        catalogue="Star Rangers",
    )
    army = read_army_data(rosters.as_xml(tree), loaded, "roster").army
    assert not army.own.cards and army_points(loaded, army) == 1600
    assert sorted(pick_models(loaded, pick) for pick in army.picks()) == [2, 3, 20]
    assert [len(fit.weapons) for fit in army.machines()] == [2, 2]


def test_a_weapon_with_two_profiles_asks_which(loaded):
    table = Table(loaded, 'Strider "Tom": Sun Lance')
    table.go_to("first-fire")
    table.fire("Tom", "Sun Lance", "Warrior")
    assert list(table.play.request.options.values()) == ["Narrow", "Wide"]
    table.answer("star-rangers--sun-lance-mode-2")
    assert "A barrage of 6 points" in table.story


def test_the_ork_catalogue_adds_and_never_replaces(add, content):
    both = add(orks_cat=catalogues.orks(), system_gst=game_system())
    changed = [key for key, each in content.entries().items() if both.entries()[key] != each]
    assert changed == [("datacards", "great-gargant")]
    assert [
        (both.cards[each].name, both.cards[each].only_for) for each in both.cards.keys() - content.cards
    ] == [("Goff Rock Lobbas", content.cards["goff-clan"].clan)]
    arm, ours = (each.datacards["great-gargant"].mount("left-arm").options for each in (both, content))
    assert arm[:-1] == ours and (arm[-1].weapon, arm[-1].points) == ("ork--dart-rack", 25)


def test_a_titan_that_we_ship_has_our_template_with_the_catalogues_weapons(add):
    both = add(marines_cat=catalogues.marines(), system_gst=game_system())
    theirs, ours = both.datacards["space-marine--reaver-titan"], both.datacards["reaver-titan"]
    assert (theirs.views, theirs.locations, len(theirs.mounts)) == (
        ours.views,
        ours.locations,
        len(ours.mounts),
    )
    army = read_army_text("Race: Space Marines\nReaver Titan: Volcano Cannon, Dart Rack, Dart Rack", both)
    [fit] = army.machines()
    assert army_points(both, army) == 460 and not fit.spare
    assert theirs.mounts[0].options[1].weapon in {each.weapon for each in ours.mounts[0].options}


def test_what_was_not_understood_is_reported_and_kept_as_text(loaded, home):
    remarks = {each.about.removesuffix(" (Crawler)"): each for each in list_catalogues(home)[0].remarks}
    assert (remarks["Hum Gun"].entry, remarks["Hum Gun"].written) == (
        HUM_GUN,
        "Hum Gun : 60cm, See Special Rules",
    )
    assert (loaded.weapons[HUM_GUN].way, loaded.weapons[HUM_GUN].note) == ("none", "See Special Rules")
    assert "stand-in" in remarks["Strider"].text


def test_a_newer_revision_keeps_corrections_and_armies(loaded, add, home):
    army = read_army_text(ARMY, loaded)
    correct_hum_gun(home)
    newer = add(newer_cat=rangers(2, company="Ranger Host", points=700, scouts=False))
    assert [each.revision for each in list_catalogues(home)] == [2]
    assert (newer.cards[COMPANY].name, newer.cards[COMPANY].points, newer.cards[COMPANY].vp) == (
        "Ranger Host",
        700,
        7,
    )
    assert (newer.weapons[HUM_GUN].way, newer.weapons[HUM_GUN].mark("dice")) == ("direct", "‡")
    assert (
        army_points(newer, army)
        == army_points(newer, read_army_text(ARMY, newer))
        == army_points(loaded, army) + 100
    )


def test_a_newer_game_system_has_the_catalogues_read_again(loaded, add):
    newer = add(newer_gst=game_system(2, lance_points=90))
    assert newer.datacards["star-rangers--strider"].mounts[0].option("star-rangers--sun-lance").points == 90


def test_removing_one_spoils_no_correction_and_adding_it_again_mends_its_armies(loaded, add, home):
    army = read_army_text(ARMY, loaded)
    correct_hum_gun(home)
    remove_catalogue(home, "star rangers")
    without = load_content(home)
    assert not without.problems and not list_catalogues(home) and missing_entries(without.content, army)
    assert not any(card.listed for card in without.content.cards.values() if card.race == "star-rangers")
    again = add(rangers_cat=rangers())
    assert not problems(again, army) and again.weapons[HUM_GUN].way == "direct"


def test_a_sent_army_takes_its_cards_along(loaded, store, friend, tmp_path):
    save_army(store, army := read_army_text(ARMY, loaded))
    send(store, "army", army.id, file := tmp_path / "patrol.flagboss")
    merge(friend, compare(friend, file, {EPIC.id: EPIC}), {})
    theirs = load_content(friend.folder)
    assert not theirs.problems and "star-rangers--land-fort" not in theirs.content.cards
    assert muster(theirs.content, list_armies(friend)[0]).cards == muster(loaded, army).cards
    assert theirs.content.cards[COMPANY].mark("points") == "†"


def test_a_backup_holds_the_catalogues(loaded, store, tmp_path):
    write_backup(store.folder, backup := tmp_path / "backup.zip", store.clock())
    restore(tmp_path / "new", backup)
    assert load_content(tmp_path / "new").content == loaded


@pytest.mark.parametrize(
    "files",
    [
        {"a_catz": packed({"a.cat": rangers()}), "b_gstz": packed({"b.gst": game_system()})},
        {"a_cat": rangers().decode().encode("utf-16"), "b_txt": b"\xef\xbb\xbf" + game_system()},
        {
            "repository_zip": packed(
                {
                    "Repo-master/README.md": b"Hello",
                    "Repo-master/Star Rangers.catz": packed({"a.cat": rangers()}),
                    "Repo-master/backups/Star Rangers.cat": rangers(9, points=1),
                    "Repo-master/System.gst": game_system(),
                    "__MACOSX/._System.gst": b"\0",
                }
            )
        },
    ],
)
def test_files_are_read_loose_or_zipped(add, files):
    assert add(**files).cards[COMPANY].points == 600


def test_a_game_system_beside_the_catalogue_is_found(home, tmp_path):
    paths = saved(tmp_path / "downloads", a_cat=rangers(), b_gst=game_system())
    assert [each.name for each in add_catalogues(home, paths[:1]).catalogues] == ["Star Rangers"]


ENDLESS = catalogue("Loop", [entry("Snake", link("Snake"))], [])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (rangers()[:900], r"line \d+: broken XML"),
        (packed({"a.cat": rangers()})[:300], "damaged or cut short"),
        (b"<html><body/></html>", "a web page"),
        (rosters.as_xml(rosters.ORKS), "a roster, not a catalogue"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><catalogue/>', "XML entities"),
        (rangers().replace(b"test-system", b"other"), "for another game"),
        (ENDLESS, "nested past the limit"),
    ],
)
def test_a_bad_file_is_named_and_nothing_is_added(add, home, data, cause):
    with pytest.raises(BadInput, match=f"bad.cat.*{cause}"):
        add(good_cat=catalogues.orks(), system_gst=game_system(), bad_cat=data)
    assert not list_catalogues(home)


def test_a_card_that_cannot_be_read_is_left_out_alone(add, home):
    cards = [
        entry(name, model("Ranger", count), kind="Support Card", points=5)
        for name, count in (("Few", 2), ("Horde", 9999))
    ]
    both = add(a_cat=catalogue("Mixed", cards, catalogues.PROFILES), b_gst=game_system())
    assert [card.name for card in both.cards.values() if card.race == "mixed"] == ["Few"]
    assert "Horde: it is left out: it is past the limit of 5,000 models" in map(
        str, list_catalogues(home)[0].remarks
    )


def test_a_damaged_catalogue_is_named_and_the_rest_load(loaded, home):
    (home / "catalogues" / "eldar.zip").write_bytes(b"PK")
    again = load_content(home)
    assert again.content == loaded and "eldar.zip: it is damaged" in again.problems[0]


def test_random_armies_are_legal(loaded):
    assert not any(problems(loaded, random_army(loaded, "star-rangers", Random(seed))) for seed in range(10))


def test_the_commands(tmp_path, capsys):
    def run(*args):
        status = main([str(each) for each in args])
        return status, "".join(capsys.readouterr())

    [cat], [gst] = saved(tmp_path / "a", a_cat=rangers()), saved(tmp_path / "b", b_gst=game_system())
    status, said = run("catalogue", "add", cat)
    assert status == 2 and "NetEpic Gold.gst" in said
    status, said = run("catalogue", "add", cat, gst)
    assert status == 0 and "Added Star Rangers: revision 1, 6 cards" in said and "Hum Gun" in said
    assert [(each["name"], each["cards"]) for each in json.loads(run("catalogue", "list", "--json")[1])] == [
        ("Star Rangers", 6)
    ]
    assert len(json.loads(run("cards", "--race", "Star Rangers", "--json")[1])) == 6
    assert run("selftest", "--race", "Star Rangers", "--battles", 1)[0] == 0
    assert run("catalogue", "remove", "Eldar") == (
        2,
        "flagboss: no catalogue is called 'Eldar'; you have Star Rangers\n",
    )
    assert run("catalogue", "remove", "Star Rangers")[0] == 0
    assert "No catalogues yet" in run("catalogue", "list")[1]
