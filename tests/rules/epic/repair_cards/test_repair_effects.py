"""What each of the twenty cards does in battle."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from flagboss.content.model.figures import Dice
from flagboss.rules.core.odds import Effort
from flagboss.rules.epic.battle import score
from flagboss.rules.epic.combat.fights import PickPair, fight
from flagboss.rules.epic.combat.rounds import DOUBLE, FatalCombatRoll
from flagboss.rules.epic.odds.melee import melee
from flagboss.rules.epic.odds.volleys import Attack, casualties
from flagboss.rules.epic.repair_cards.ones import Ones, RiskyPool
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn.checklist import offers
from flagboss.rules.epic.turn.morale import check_morale
from flagboss.rules.epic.turn.orders import give_order

WAGONS = "Battlewagon Squadron; Kustom: "
NOBZ = "Goff Clan; Kustom: "
BOYZ = "Goff Clan; Kustom 2: "
FLIERS = (
    'Custom formation "Fighta-Bommas": support, Ork, points 150, break point 2, morale 4, VP 2;'
    ' Model: 3x "Fighta-Bomma", vehicle, move 100cm, save 4+, CAF +2;'
    ' Weapon: "Shootas", range 50cm, dice 1, to hit 5+, save mod -1; Kustom: '
)


def left(table, name):
    return len(table[name].standing)


def order(table, name, order):
    table.do(give_order, who=table[name].id, order=order)


def hit(table, name, *answers, hits=1, **how):
    table.do(take_hits, *answers, hit=Hit(1, **how), target=Target(table[name].id), hits=hits)


def fights(table, name, *answers):
    table.do(fight, table["Warriors"].id, *answers, who=table[name].id)
    while isinstance(table.play.request, PickPair):
        table.answer(table.play.request.answers()[0])


def kill_chance(table, name, **how):
    attack = Attack((Hit(1, **how), 1), Target(table[name].id))
    return 1 - casualties(table.battle, Effort(), attack)[0]


def test_red_paint_job_asks_for_a_d6_more_each_move(battle):
    table = battle(WAGONS + "Red Paint Job", "movement")
    assert table["Battlewagon"].units[0].move == "25cm +D6"
    table.do_due("roll for Red Paint Job", 4)
    assert "Red Paint Job: +4cm" in [mark.text for mark in table["Battlewagon"].marks]
    assert not any("Red Paint" in each for each in table.due)
    table.next_turn()
    table.go_to("movement")
    assert "Battlewagon Squadron: roll for Red Paint Job" in table.due


def test_a_formation_on_first_fire_is_asked_for_no_move(battle):
    table = battle(WAGONS + "Red Paint Job", "movement")
    order(table, "Battlewagon", "first-fire")
    assert not any("Red Paint" in each for each in table.due)


def test_rocket_packs_scatter_each_stand_and_kill_on_a_hit_with_a_six_or_bad_ground(battle):
    table = battle("Freebooterz; Kustom: Rocket Packs", "movement")
    stands = left(table, "Freebooterz")
    assert {unit.move for unit in table["Freebooterz"].units} == {"20cm"}
    table.do_due("land with Rocket Packs", "hit", 5, "hit", 6, *["arrow", 6] * (stands - 2))
    assert left(table, "Freebooterz") == stands - 1
    assert "stand 3 of 5 lands 6cm along the arrow" in table.story
    table.answer(2)
    assert left(table, "Freebooterz") == stands - 3


def test_supapowa_armor_saves_on_six_whatever_the_modifier(battle):
    table = battle(NOBZ + "Supapowa-Armor")
    before = left(table, "Goff Nobz")
    assert kill_chance(table, "Goff Nobz", save_mod=-4) == Fraction(5, 6)
    assert kill_chance(table, "Goff Nobz", bypass_saves=True) == 1
    hit(table, "Goff Nobz", 6, save_mod=-4)
    assert left(table, "Goff Nobz") == before


def test_squig_fuel_destroys_each_model_that_rolls_21(battle):
    table = battle(WAGONS + "Squig Fuel Injector", "movement")
    table.do_due("use Squig Fuel Injector", 20, 21, 5)
    assert left(table, "Battlewagon") == 2
    assert "roars straight ahead: 20cm, 5cm" in table.story


def test_a_kustom_force_field_saves_first_and_worsens_the_armour_save(battle):
    table = battle(WAGONS + "Kustom Force Field")
    assert kill_chance(table, "Battlewagon") == Fraction(1, 6) * Fraction(4, 6)
    hit(table, "Battlewagon", hits=3, save_mod=-1)
    assert table.asking == "Kustom Force Field† save: 3+ after −1"
    table.answer(2)
    assert table.asking == "Battlewagon save: 6+ after −2"
    table.answer(5)
    assert left(table, "Battlewagon") == 2


def test_xtra_big_wheels_triple_a_charge_and_wreck_on_a_one(battle):
    table = battle(WAGONS + "Xtra-Big Wheels", "movement")
    order(table, "Battlewagon", "advance")
    assert not any("Wheels" in each.title for each in offers(table.battle, table["Battlewagon"]))
    order(table, "Battlewagon", "charge")
    table.do_due("charge on Xtra-Big Wheels")
    assert (table.play.request.count, table.play.request.needs) == (3, 2)
    table.answer(2)
    assert left(table, "Battlewagon") == 2
    assert "charges 75cm" in table.story


def test_big_guns_hit_harder_and_a_one_makes_the_firer_save(battle):
    table = battle(WAGONS + "Big Guns; Battlewagon Squadron", "first-fire")
    weapon = table.gun("Battlewagon Squadron 1", "").weapon
    assert (weapon.save_modifier, table.gun("Battlewagon Squadron 2", "").weapon.save_modifier) == (-1, 0)
    stands = left(table, "Warriors")
    table.fire("Battlewagon Squadron 1", "", "Warriors", 1)
    assert table.asking == "Big Guns†: how many models rolled a 1?"
    table.answer(2)
    assert table.asking == "Battlewagon save: 5+ after −1"
    table.answer(1)
    assert (left(table, "Battlewagon Squadron 1"), left(table, "Warriors")) == (2, stands - 1)


def test_a_skipped_misfire_loses_no_hits(battle):
    table = battle(BOYZ + "Big Guns", "first-fire")
    stands = left(table, "Warriors")
    table.fire("Goff Boyz", "", "Warriors", 2, model=stands - 1)
    table.play.skip()
    assert left(table, "Warriors") == stands - 2


def test_a_barrage_from_big_guns_cannot_misfire(battle):
    table = battle("Destruktor Rokkit Speedsta; Kustom: Big Guns", "first-fire")
    table.fire("Destruktor", "Rokkits", "Warriors", 10, 3, 0, model=5)
    assert table.gun("Destruktor", "Rokkits").weapon.save_modifier == -3
    assert "score no hits" in table.story and "rolled a 1" not in (table.asking or "")


def test_misfires_do_not_change_the_odds_of_a_shot(battle):
    def odds(table):
        shot = Shot(table["Goff Boyz"].id, table.gun("Goff Boyz", "").key)
        return casualties(table.battle, Effort(), Attack(shot, Target(table["Warriors"].id, 5)))

    assert odds(battle(BOYZ + "Big Guns")) == odds(battle("Goff Clan"))


def test_bionik_bitz_send_sixes_to_a_new_mad_mob_and_strengthen_the_rest(battle):
    table = battle(NOBZ + "Bionik Bitz", "set-up")
    before = left(table, "Goff Nobz")
    assert "Bionik Bitz" in table.asking
    table.answer(2)
    assert (left(table, "Goff Nobz"), left(table, "Ork Madboyz")) == (before - 2, 2)
    assert not table.battle.kills
    assert score.losses(table.battle, table.battle.setup.forces[0].cards[0]) == 0
    assert kill_chance(table, "Goff Nobz", save_mod=-2) == Fraction(5, 6)
    plain = battle("Goff Clan")
    table.go_to("close-combat")
    table.skip_all()
    fights(table, "Goff Nobz")
    assert table.play.request.dice == Dice(3, 6, plain["Goff Nobz"].units[0].close_assault)


def test_bionik_bitz_add_to_the_mad_mob_that_there_is(battle):
    table = battle(NOBZ + "Bionik Bitz; Mad Mob", "set-up")
    table.answer(1)
    assert left(table, "Mad Mob") == 5


def test_bionik_bitz_that_were_skipped_stay_on_the_checklist(battle):
    assert "Goff Nobz: roll for Bionik Bitz" in battle(NOBZ + "Bionik Bitz", "movement").due


def test_kustom_weapons_roll_three_dice_and_a_one_kills_on_five(battle):
    table = battle(NOBZ + "Kustom Weapons", "first-fire")
    stands = left(table, "Goff Nobz")
    table.fire("Goff Nobz", "", "Warriors")
    assert table.play.request.count == 3 * stands
    table.answer(0, 3)
    assert (table.play.request.count, table.play.request.needs) == (3, 5)
    table.answer(1)
    assert left(table, "Goff Nobz") == stands - 1


@pytest.mark.parametrize(("given", "dice"), [("charge", 3), ("advance", 2)])
def test_cyboars_move_2d6_more_and_fight_with_a_die_more_on_the_charge(battle, given, dice):
    table = battle("Boarboyz Mob; Kustom: Cyboars", "movement")
    order(table, "Boarboyz", given)
    table.do_due("roll for Cyboars", 12)
    assert "12cm further" in table.story
    fights(table, "Boarboyz")
    assert table.play.request.dice.count == dice


@pytest.mark.parametrize(("charged", "more"), [("yes", 2), ("no", 0)])
def test_spiky_bitz_ask_whether_it_charged_when_its_order_is_unknown(battle, charged, more):
    table = battle(WAGONS + "Xtra-Spiky Bitz", "close-combat")
    fights(table, "Battlewagon", charged)
    assert table.play.request.dice.plus == table.battle.content.units["battlewagon"].close_assault + more


def test_armor_plating_improves_a_save_even_one_that_is_rolled_for(battle):
    table = battle(WAGONS + "Armor Plating; Kustom Kannon Speedsta; Kustom: Armor Plating")
    assert table["Battlewagon"].units[0].save == "3+"
    assert kill_chance(table, "Battlewagon") == Fraction(2, 6)
    hit(table, "Kustom Kannon", 6, save_mod=-2)
    assert table.play.request.needs == 4


def test_super_stikkbomz_add_a_die_and_a_double_kills_the_thrower_alone(battle):
    table = battle(BOYZ + "Super Stikkbomz", "close-combat")
    boyz, warriors = left(table, "Goff Boyz"), left(table, "Warriors")
    pair = Target(table["Goff Boyz"].id), Target(table["Warriors"].id)
    assert melee(table.battle, Effort(), *pair).lose > Fraction(96, 216)
    fights(table, "Goff Boyz")
    assert table.play.request.dice.count == 3
    table.answer(DOUBLE)
    assert (left(table, "Goff Boyz"), left(table, "Warriors")) == (boyz - 1, warriors)
    table.skip_all()
    fights(table, "Goff Boyz")
    table.answer(15, 2)
    assert (left(table, "Goff Boyz"), left(table, "Warriors")) == (boyz - 1, warriors - 1)


def test_soundz_help_their_own_morale_and_that_of_orks_nearby(battle):
    table = battle(WAGONS + "Soundz; War Buggy Squadron")
    plain = battle("Battlewagon Squadron")
    assert table["Battlewagon"].spec.morale == plain["Battlewagon"].spec.morale - 1
    buggies = table["War Buggy"]
    table.do(check_morale, buggies.spec.morale - 1, who=buggies.id)
    assert table.asking == "Is Battlewagon Squadron within 10cm? (Soundz†: +1)"
    table.answer("yes")
    assert "stands firm, with the Soundz of Battlewagon Squadron near" in table.story
    table.do(check_morale, buggies.spec.morale - 2, who=buggies.id)
    assert "falls back" in table.story


def test_glyph_inscriptions_help_only_their_own_morale(battle):
    table = battle(WAGONS + "Glyph Inscriptions; War Buggy Squadron")
    needs = battle("Battlewagon Squadron")["Battlewagon"].spec.morale - 1
    table.do(check_morale, needs, who=table["Battlewagon"].id)
    assert "stands firm" in table.story
    table.do(check_morale, table["War Buggy"].spec.morale - 1, who=table["War Buggy"].id)
    assert "falls back" in table.story


def test_flite_soots_add_a_d3_that_is_rolled_once_a_turn(battle):
    table = battle(FLIERS + "Flite Soots", "close-combat")
    fights(table, "Fighta", 3)
    assert table.play.request.dice == Dice(2, 6, 5)
    table.skip_all()
    fights(table, "Fighta")
    assert table.play.request.dice == Dice(2, 6, 5)


def test_aftaburnas_are_harder_to_hit_and_crash_on_a_one_before_they_shoot(battle):
    table = battle(FLIERS + "Aftaburnas", "first-fire")
    table.fire("Warriors", "", "Fighta")
    assert table.asking == f"To hit: {table.gun('Warriors', '').weapon.needs + 1}+ after −1 Aftaburnas†"
    table.skip_all()
    table.fire("Fighta", "Shootas", "Warriors", 2)
    assert (left(table, "Fighta"), table.play.request.count) == (2, 2)


def test_oooge_xhausts_never_check_morale(battle):
    table = battle("Bikeboyz Mob; Kustom: Oooge Xhausts; Bikeboyz Mob")
    for mob in ("Bikeboyz Mob 1", "Bikeboyz Mob 2"):
        table.remove(mob, 0, 1, 2, 3)
    table.go_to("end")
    table.skip_all()
    assert [each for each in table.due if "morale" in each] == ["Bikeboyz Mob 2: check morale"]


def test_a_krooz_missul_fires_once_and_a_one_hits_its_own_vehicle(battle):
    table = battle(WAGONS + "Krooz Missul; Kustom: Big Guns", "first-fire")
    table.fire("Battlewagon", "Krooz", "Warriors", 0, firers=2)
    assert table.asking == "Krooz Missul†: how many models rolled a 1?"
    table.answer(1)
    assert table.asking == "Battlewagon save: 6+ after −2"
    table.answer(6)
    table.fire("Battlewagon", "Krooz", "Warriors", 1, 2, firers=1)
    assert left(table, "Battlewagon") == 2
    assert table.gun("Battlewagon", "Krooz").status == "none left"


def test_a_teleskopik_lenz_helps_one_die_a_turn(battle):
    table = battle("Great Gargant: Battle Cannon Head; Kustom: Teleskopik Lenz", "first-fire")
    needs = table.gun("Great", "Battle Cannon").weapon.needs
    table.fire("Great", "Battle Cannon", "Warriors", "later")
    assert table.play.request.needs == needs
    table.skip_all()
    table.fire("Great", "Battle Cannon", "Warriors", "use")
    assert table.asking == f"To hit with Teleskopik Lenz†: {needs - 1}+"
    table.answer(needs - 1)
    table.skip_all()
    table.fire("Great", "Battle Cannon", "Warriors")
    assert table.play.request.needs == needs


def test_the_odds_of_a_shot_count_the_lenz(battle):
    def misses(table):
        shot = Shot(table["Great"].id, table.gun("Great", "Battle Cannon").key)
        return casualties(table.battle, Effort(), Attack(shot, Target(table["Warriors"].id, 5)))[0]

    plain = battle("Great Gargant: Battle Cannon Head")
    needs = plain.gun("Great", "Battle Cannon").weapon.needs
    with_lenz = battle("Great Gargant: Battle Cannon Head; Kustom: Teleskopik Lenz")
    assert misses(with_lenz) / misses(plain) == Fraction(needs - 2, needs - 1)


def test_a_card_changes_only_the_models_that_it_fits(battle, content):
    mob = battle("Warboss; Kustom: Supapowa-Armor")["Warboss"]
    saves = {unit.id: unit.save for unit in mob.units}
    assert (saves["warboss"], saves["battlewagon"]) == ("6+ fixed", content.units["battlewagon"].save)


@pytest.mark.parametrize(("dice", "models", "needs"), [(4, 2, 4), (3, 3, 2), (5, 2, 6)])
def test_the_chances_of_ones_match_every_throw_of_the_dice(dice, models, needs):
    counted = Counter(
        (sum(face >= needs for face in faces), len({n % models for n, face in enumerate(faces) if face == 1}))
        for faces in product(range(1, 7), repeat=dice)
    )
    for hits in range(dice):
        ones = Ones("", side=0, dice=dice, needs=needs, hits=hits, models=models)
        ways_to_hit = (7 - needs) ** hits
        assert {n: weight * ways_to_hit for n, weight in ones.weights().items()} == {
            n: counted[hits, n] for n in ones.answers()
        }


def test_the_apps_dice_show_the_hits_and_then_the_misses():
    dice = Random(3)
    for _ in range(50):
        hits, hitting = RiskyPool("", 6, 5, side=0).throw(dice)
        unlucky, missing = Ones("", side=0, dice=6, needs=5, hits=hits, models=6).throw(dice)
        assert [face >= 5 for face in (*hitting, *missing)] == [True] * hits + [False] * (6 - hits)
        assert unlucky == missing.count(1)


@pytest.mark.parametrize("dice", [3, 4])
def test_the_chances_of_a_double_match_every_throw_of_the_dice(dice):
    throws = product(range(1, 7), repeat=dice)
    counted = Counter(sum(faces) if len(set(faces)) == dice else DOUBLE for faces in throws)
    weights = FatalCombatRoll("", Dice(dice), side=0).weights()
    assert {total: weight // 6**dice for total, weight in weights.items()} == counted
