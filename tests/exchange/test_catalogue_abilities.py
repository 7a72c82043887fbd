"""From an ability on a catalogue's card to what it does in a battle."""

from fractions import Fraction
from zipfile import ZipFile

import pytest

from flagboss.cli.common import players_content
from flagboss.content.load import load_content
from flagboss.content.loading.catalogues import CARDS, ORIGINAL, any_outdated, zipped
from flagboss.content.loading.folder import catalogue_files
from flagboss.exchange.battlescribe.catalogue.library import add_catalogues
from flagboss.rules.core.odds import Effort
from flagboss.rules.core.scatter import MISFIRE
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.combat.fights import fight
from flagboss.rules.epic.combat.mob_fights import fall_in_combat, fight_it_out
from flagboss.rules.epic.odds.volleys import Attack, casualties
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.transports.aboard import seats
from flagboss.rules.epic.turn.checklist import offers
from flagboss.rules.epic.turn.morale import check_morale, checks_morale
from flagboss.rules.epic.turn.orders import due_to_fire, give_order, orders_for
from flagboss.ui.printing.offers import blank_cards
from tests.catalogues import catalogue, entry, game_system, model, saved, unit
from tests.table import Table

RIFLE = "Rifle : 50cm, 1d 4+ (0)"
TROOPS = {
    # The card and its data sheet: how many models, their abilities and their figures.
    "Levy": (3, (), {"weapons": RIFLE}),
    "Marshal": (1, ("Command",), {"weapons": RIFLE}),
    "Mule": (2, ("Transport (2)",), {"kind": "Vehicle", "save": "4+"}),
    "Zealot": (2, ("Fearless",), {}),
    "Turtle": (1, ("All-Around Armour", "Point Defence (3)"), {"kind": "Vehicle", "save": "3+"}),
    "Paladin": (2, (), {"save": "4+, 6+ Fixed"}),
    "Ghost": (2, (), {"save": "5+ Fixed"}),
    "Burner": (1, ("Ignores Cover",), {"weapons": RIFLE}),
    "Lancer": (1, (), {"weapons": "Lance : 50cm, 1d 2+ (-6) - Penetrating +2"}),
    "Veteran": (2, ("Elite",), {"weapons": RIFLE, "save": "5+"}),
    "Champion": (1, ("Elite",), {}),
    "Orb": (2, ("Void Shields (2)",), {"kind": "Superheavy"}),
    "Ogre": (2, ("Wounds : 3",), {}),
    "Troll": (2, ("Regeneration",), {}),
    "Pulser": (1, (), {"weapons": "Pulse : 75cm, 1d 3+ (-2, D3 hits)"}),
    "Raider": (1, (), {"weapons": "Shoota : 25cm, 2-10d 5+ (-1)\nBombs : 25cm, 2-10SB, (-2)"}),
    "Wraith": (1, ("Holofields",), {"kind": "Titan", "save": "See template"}),
    "Hierophant": (1, (), {"kind": "Titan", "save": "See template"}),
}


def add_menagerie(home):
    cards = [
        entry(
            name,
            model(name, count, *has, entry_id=f"{name} model"),
            kind="Support Card",
            points=100,
            breaks=1,
        )
        for name, (count, has, _) in TROOPS.items()
    ]
    data = catalogue("Menagerie", cards, [unit(name, **figures) for name, (*_, figures) in TROOPS.items()])
    add_catalogues(home, saved(home.parent / "downloads", menagerie_cat=data, system_gst=game_system()))
    return load_content(home).content


@pytest.fixture(scope="module")
def menagerie(tmp_path_factory):
    return add_menagerie(tmp_path_factory.mktemp("menagerie") / "home")


@pytest.fixture
def field(menagerie):
    def table(ours, theirs="Race: Menagerie; Levy"):
        table = Table(menagerie, f"Race: Menagerie; {ours}", theirs)
        table.go_to("movement")
        return table

    return table


def hit(table, name, *answers, hits=1, **how):
    table.do(take_hits, *answers, hit=Hit(1, **how), target=Target(table[name].id), hits=hits)


def odds(table, name, hits=1, **how):
    return casualties(table.battle, Effort(), Attack((Hit(1, **how), hits), Target(table[name].id)))


def shot_odds(table, firer, weapon, **how):
    shot = Shot(table[firer].id, table.gun(firer, weapon).key, **how)
    return casualties(table.battle, Effort(), Attack(shot, Target(table["Levy"].id)))


def chips(piece):
    return [mark.text for mark in piece.marks if mark.text]


def test_a_commander_needs_no_order_and_shoots_first(field):
    table = field("Marshal")
    table.go_to("first-fire")
    assert not orders_for(table.battle, table["Marshal"]).choices
    assert due_to_fire(table.battle, table["Marshal"])


def test_a_transport_takes_stands_aboard(field):
    table = field("Mule; Zealot")
    table.do_offer("Mule", "Load troops")
    while table.asking:
        table.answer(table.play.request.answers()[0] if "Load" in table.asking else table["Zealot"].id)
    assert len(seats(table["Zealot"])) == 2


def test_the_fearless_check_no_morale(field):
    table = field("Zealot")
    assert [checks_morale(table.battle, table[name]) for name in ("Zealot", "Levy")] == [False, True]


def test_all_round_armour_is_as_good_from_behind(field):
    table = field("Turtle; Mule")
    assert odds(table, "Turtle", facing="rear-armour") == odds(table, "Turtle")
    assert odds(table, "Mule", facing="rear-armour") != odds(table, "Mule")


@pytest.mark.parametrize(
    ("name", "modifier", "asked", "lost"),
    [
        ("Paladin", -1, "Paladin save: 5+ after −1", Fraction(4, 6)),
        ("Paladin", -4, "Paladin fixed save: 6+", Fraction(5, 6)),
        ("Ghost", -3, "Ghost fixed save: 5+", Fraction(4, 6)),
    ],
)
def test_the_better_of_armour_and_a_fixed_save_is_rolled(field, name, modifier, asked, lost):
    table = field(name)
    assert odds(table, name, save_mod=modifier)[1] == lost
    hit(table, name, save_mod=modifier)
    assert table.asking == asked


def test_cover_is_ignored(field):
    assert shot_odds(field("Burner"), "Burner", "Rifle", cover="hard-cover")[1] == Fraction(1, 2)


def test_penetrating_adds_to_a_damage_roll(field):
    table = field("Lancer", "Warhound Titan")
    table.fire("Lancer", "Lance", "Warhound", 6, "on target", square=("front", 0, 1), bypass_shields=True)
    assert table.play.request.dice.plus == 2


def test_point_defence_fires_first_even_on_charge_orders(field):
    table = field("Turtle")
    table.do(give_order, who=table["Turtle"].id, order="charge")
    table.go_to("first-fire")
    assert shot_odds(table, "Turtle", "Point")[0] == Fraction(5, 6) ** 3
    table.fire("Turtle", "Point", "Levy", 1)
    assert "against the rules" not in table.story and len(table["Levy"].lost) == 1


def test_elite_units_share_their_armys_rerolls_until_none_is_left(field):
    table = field("Veteran; Champion")
    assert odds(table, "Veteran")[1] == Fraction(4, 6)
    hit(table, "Veteran", 1, "yes", 5)
    assert not table["Veteran"].lost
    table.do(check_morale, 1, "yes", 6, who=table["Veteran"].id)
    assert "stands firm on a 6" in table.story
    hit(table, "Veteran", 1)
    assert (table.asking, len(table["Veteran"].lost)) == (None, 1)
    assert not any("Elite" in job.title for job in offers(table.battle, table["Champion"]))


def test_an_elite_miss_can_be_rerolled_or_the_offer_left_to_lapse(field):
    table = field("Veteran; Champion")
    table.fire("Veteran", "Rifle", "Levy", 0, "yes", 4)
    assert len(table["Levy"].lost) == 1 and table.play.request.optional
    table.do_offer("Champion", "Spend an Elite reroll (1 left)")
    assert table.asking is None


def test_an_elite_fighter_rerolls_a_losing_score(field):
    table = field("Champion")
    table.do(fight, 3, 8, who=table["Champion"].id, foe=table["Levy"].id)
    assert table.asking == "Champion: reroll its 4 against 9?"
    table.answer("yes", 11)
    assert (len(table["Champion"].lost), len(table["Levy"].lost)) == (0, 1)


def test_each_models_void_shields_stop_hits_and_are_repaired(field):
    table = field("Orb")
    assert odds(table, "Orb", hits=2) == [1] and odds(table, "Orb", hits=5) == [0, 1]
    hit(table, "Orb", hits=5)
    assert (len(table["Orb"].lost), chips(table["Orb"])) == (1, ["1 × Orb: 0 of 2 void shields up"])
    table.go_to("end")
    table.skip_all()
    table.do_due("repair void shields", 1)
    assert chips(table["Orb"]) == ["1 × Orb: 1 of 2 void shields up"]


def test_wounds_fall_on_one_model_until_it_dies(field):
    table = field("Ogre")
    assert odds(table, "Ogre", hits=2) == [1]
    hit(table, "Ogre", hits=4)
    assert (len(table["Ogre"].lost), chips(table["Ogre"])) == (1, ["1 × Ogre: 1 of 3 wounds"])
    assert odds(table, "Ogre", hits=2) == [0, 1]


def test_a_lost_fight_costs_a_wound_for_each_point(field):
    table = field("Ogre")
    table.do(fight_it_out, 5, 7, who=table["Ogre"].id, foe=table["Levy"].id, mine=1, theirs=1)
    assert (table["Ogre"].lost, chips(table["Ogre"])) == (set(), ["1 × Ogre: 2 of 3 wounds"])
    table.do(fall_in_combat, fallen=Target(table["Ogre"].id), dead=1, by=table["Levy"].id)
    assert (len(table["Ogre"].lost), chips(table["Ogre"])) == (1, [])


def test_a_regenerating_model_is_down_until_it_heals_or_dies(field):
    table = field("Troll")
    assert odds(table, "Troll") == [0, 1]
    hit(table, "Troll", hits=2)
    assert not able(table["Troll"]) and not table["Troll"].lost
    table.fire("Levy", "Rifle", "Troll", firers=1)
    table.go_to("end")
    table.skip_all()
    table.do_due("regenerate", 4, 1)
    assert (able(table["Troll"]), chips(table["Troll"])) == ((0,), [])
    assert table.battle.kills[0].by == table["Levy"].id


def test_a_hit_can_be_d3_hits(field):
    table = field("Pulser")
    assert shot_odds(table, "Pulser", "Pulse") == [Fraction(1, 3), *[Fraction(2, 9)] * 3]
    table.fire("Pulser", "Pulse", "Levy", 3, 4)
    assert len(table["Levy"].lost) == 2


def test_an_artillery_die_gives_attack_dice_or_barrage_points(field):
    table = field("Raider")
    table.fire("Raider", "Shoota", "Levy", 8)
    assert table.play.request.count == 8
    table.skip_all()
    table.fire("Raider", "Bombs", "Levy", MISFIRE)
    assert "Bombs misfires" in table.story and table.asking is None
    table.fire("Raider", "Bombs", "Levy", 6)
    assert "A barrage of 6 points" in table.story


def test_titans_lead_to_the_shipped_mechanisms(field):
    table = field("Wraith; Hierophant")
    hit(table, "Wraith", "charge")
    assert table.asking.startswith("Holo-field: 2+")
    assert table["Hierophant"].card.id == "hierophant"


def test_print_opens_on_a_shipped_gargant(menagerie):
    first, *_, last = blank_cards(menagerie)
    assert (first.name, last.name, last.group) == ("Great Gargant", "Wraith", "Blank cards: Menagerie")


def test_a_catalogue_that_an_earlier_release_read_is_read_again(home):
    add_menagerie(home)
    [path] = catalogue_files(home)
    with ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in (CARDS, ORIGINAL)}
    path.write_bytes(zipped(parts | {CARDS: parts[CARDS].replace('"wounds":3', '"wounds":1')}))
    assert load_content(home).content.units["menagerie--ogre"].wounds == 1
    assert players_content().units["menagerie--ogre"].wounds == 3
    assert not any_outdated(home)
