from collections import Counter
from itertools import product

import pytest

from flagboss.content.clan_wars.handful import handful
from flagboss.rules.clan_wars import blips, skills, upkeep
from flagboss.rules.clan_wars.afta_maf import afta_maf, earnings
from flagboss.rules.clan_wars.toss import Toss
from flagboss.rules.filers import FILERS
from tests.rules.clan_wars.yard import Yard


@pytest.mark.parametrize(
    ("dice", "mishap", "least"), [("oo", 2, 0), ("OOo+1", 2, 0), ("OOOO", 3, 0), ("ooo", 0, 1)]
)
def test_one_tap_answers_are_exactly_what_the_faces_can_give(dice, mishap, least):
    toss = Toss("Roll", handful(dice), side=0, mishap=mishap, least=least)
    by_faces = Counter(toss.read(list(faces)) for faces in product(*toss.dice.each))
    assert {toss.read(answer): ways for answer, ways in toss.weights().items()} == by_faces


@pytest.mark.parametrize(
    ("shot", "hits"), [({}, 3), ({"inches": 11}, 3), ({"inches": 12}, 2), ({"inches": 24, "cover": True}, 0)]
)
def test_hits_are_the_roll_less_range_armour_and_cover(shot, hits):
    yard = Yard(["Ork: 'Eavy Shoota"], ["Warlord"])
    yard.shoot("Ork", "'Eavy Shoota", "Warlord", 5, **shot)
    assert (yard["Warlord"].damage, yard.count("duff")) == (hits, hits)
    assert ("graze W" in yard.story) == (not hits)


def test_a_model_stands_at_no_hits_unless_the_players_say_otherwise():
    yard = Yard(["Ork: Shoota"], ["2x Yoof", "Grot"])
    yard.shoot("Ork", "Shoota", "Yoof 1", 2)
    yard.shoot("Ork", "Shoota", "Grot", 1)
    yard.play.act(upkeep.choose_death, last_hit_kills=True)
    yard.shoot("Ork", "Shoota", "Yoof 2", 2)
    assert [yard[each].out for each in ("Yoof 1", "Grot", "Yoof 2")] == [False, True, True]


def test_a_failed_shot_still_counts_and_a_mekboy_cancels_one_fail():
    yard = Yard(["Ork: Slugga", "Mekboy"], ["Stompa"])
    yard.shoot("Ork", "Slugga", "Stompa", -4, "Yes")
    assert not yard.trouble("Ork", "Slugga")
    yard.shoot("Ork", "Slugga", "Stompa", -4)
    assert (yard.trouble("Ork", "Slugga"), yard["Stompa"].damage, yard.count("duff")) == ("failed", 4, 0)
    assert "apply J" in yard.story
    yard.do(upkeep.set_weapon, "Ork", slot="0", ready=True)
    assert not yard.trouble("Ork", "Slugga")


def test_a_stikkbom_is_thrown_once_and_a_fail_goes_off_in_the_hand():
    yard = Yard(["Warlord", "Grot", "Stikkbomz: Frag"], ["Yoof"])
    yard.shoot("Warlord", "Frag", "Yoof", -6, "Grot", "Nobody")
    assert (yard["Warlord"].damage, yard["Grot"].out, yard["Yoof"].damage) == (4, True, 0)
    assert (yard.trouble("Warlord", "Frag"), yard.count("duff")) == ("none left", 0)
    assert not yard.play.state.weapons(yard["Grot"])


def test_the_apps_dice_can_be_rerolled_and_a_kommandos_reroll_comes_once_a_turn():
    yard = Yard(["Kommando: Slugga, Venty"], ["Warlord"])
    yard.shoot("Kommando", "Slugga", "Warlord", [2, 0], "White 0", 2, "White 2", 1)
    assert (yard["Warlord"].damage, yard.trouble("Kommando", "Slugga")) == (1, "")
    yard.shoot("Kommando", "Slugga", "Warlord", [0, 0])
    assert not yard.asked
    yard.play.act(upkeep.next_turn)
    yard.shoot("Kommando", "Slugga", "Warlord", [0, 0])
    assert yard.asked.startswith("Kommando: reroll")


def test_bitz_in_a_shot():
    yard = Yard(["Nob: Kombi with Harpoon, Telly-Skope, Trophy Rakk, Smoky Bullitz"], ["Warlord: Shoota"])
    yard.shoot("Nob", "Harpoon", "Warlord", 4, inches=12)
    assert (yard["Warlord"].damage, yard.count("duff"), yard.trouble("Nob", "Harpoon")) == (2, 4, "spent")
    yard.shoot("Warlord", "Shoota", "Nob", 3)
    assert not yard["Nob"].damage


def test_fields_and_shields_each_soak_up_a_die():
    yard = Yard(["Ork: Harpoon"], ["Mekboy: Powa Field", "Runtbot", "Grot: Blocka"])
    yard.shoot("Ork", "Harpoon", "Grot", 6, "Yes", 3, "Yes", 2, 1)
    assert not yard["Grot"].out
    assert "6 −3 Powa Field −2 Force field −1 Shield" in yard.story


def test_a_shokk_attak_gun_heeds_neither_range_nor_armour_and_a_bot_sheds_weapons():
    yard = Yard(["Ork: Shokk Attak Gun"], ["Deff Dread: Burna, Powa Klaw, Blasta"])
    yard.shoot("Ork", "Shokk Attak Gun", "Deff Dread", 2, "Burna", "Blasta", inches=36)
    assert [yard.trouble("Deff Dread", w) for w in ("Burna", "Powa Klaw", "Blasta")] == ["lost", "", "lost"]


def test_a_traktor_kannon_moves_a_boy():
    yard = Yard(["Trukk: Fore with Traktor Kannon"], ["Ork"])
    yard.shoot("Trukk", "Traktor Kannon", "Ork", 5)
    assert (yard["Ork"].damage, 'moved 5"' in yard.story) == (0, True)


def test_a_passenger_is_bumped_and_sheltered_and_makes_the_kart_worth_duff():
    yard = Yard(["Ork: Harpoon", "Trukk: Panelz"], ["Warlord: Shoota"])
    yard.do(upkeep.board, "Ork", "Driva")
    yard.shoot("Ork", "Harpoon", "Warlord", 5, inches=16, moved=True)
    yard.shoot("Warlord", "Shoota", "Ork", 3)
    yard.shoot("Warlord", "Shoota", "Trukk", 3)
    assert [yard[each].damage for each in ("Warlord", "Ork", "Trukk")] == [1, 0, 2]
    assert yard.count("duff", side=1) == 2


def test_a_rider_takes_the_bikes_damage_with_a_hit_and_a_die_more():
    yard = Yard(["Ork", "Bike"], ["Nob: Shoota"])
    yard.shoot("Nob", "Shoota", "Bike", 3)
    assert not yard["Bike"].out
    yard.do(upkeep.board, "Ork")
    yard.shoot("Nob", "Shoota", "Bike", 3)
    assert (yard["Ork"].damage, yard["Ork"].out) == (2, False)
    yard.melee("Ork", "", "Nob")
    assert yard.asked.endswith("3 red")


def test_the_driva_of_a_wrecked_copta_falls():
    yard = Yard(["Nob", "Deff Copta"], ["Ork: Harpoon"])
    yard.do(upkeep.board, "Nob")
    yard.shoot("Ork", "Harpoon", "Deff Copta", 6, 3)
    assert (yard["Deff Copta"].out, yard["Nob"].aboard, yard["Nob"].damage) == (True, "", 1)


def test_a_hijacked_kart_earns_duff_for_its_hijacker():
    yard = Yard(["Ork"], ["Nob", "Buggy: Axial with Harpoon"])
    yard.do(upkeep.board, "Ork", "Driva")
    yard.shoot("Buggy", "Harpoon", "Nob", 3)
    assert (yard.count("duff"), "hijacks" in yard.story) == (1, True)


def test_melee_goes_to_the_higher_roll_and_a_shield_parries():
    yard = Yard(["Ork: Choppa"], ["Nob: Blocka"])
    yard.melee("Ork", "Choppa", "Nob")
    assert yard.asked.endswith("2 red, 2 white")
    yard.answer(3, 3)
    assert (yard["Ork"].damage, yard.count("duff", side=1)) == (1, 1)


def test_a_gun_swung_as_a_basha_and_a_pistol_can_fail_in_melee():
    yard = Yard(["Ork: Shoota"], ["Nob: Slugga"])
    yard.melee("Ork", "Basha", "Nob", -6, 2, -4)
    assert (yard.trouble("Ork", "Basha"), yard.trouble("Nob", "Slugga")) == ("failed", "failed")
    assert "6 each" in yard.story


def test_a_ramma_counts_in_attack_and_spikes_in_defence():
    yard = Yard(["Buggy: 2x Ramma, Spikey Bitz"], ["Trak: Ramma, 2x Spikey Bitz"])
    yard.melee("Buggy", "", "Trak")
    assert yard.asked.endswith("5 red")
    yard.answer(0)
    assert yard.asked.endswith("4 red")


@pytest.mark.parametrize(("rolled", "damage"), [(0, 3), (1, 2), (2, 1), (6, 0)])
def test_bodging_and_mending_give_back_the_roll_less_one(rolled, damage):
    yard = Yard(["Mekboy", "Painboy", "Buggy", "Warlord"], [])
    for skill, who, patient in ((skills.bodge, "Mekboy", "Buggy"), (skills.mend, "Painboy", "Warlord")):
        yard.do(upkeep.change_hits, patient, hits=2)
        yard.do(skill, who, rolled)
        assert yard[patient].damage == damage


def test_deathskulls_loot_each_body_once():
    yard = Yard(["Ork"], ["Yoof"], clans=("Deathskulls", "Goffs"))
    assert [bool(list(skills.skills_of(yard.play.state, yard[e]))) for e in ("Ork", "Yoof")] == [True, False]
    yard.do(upkeep.set_out, "Yoof", out=True)
    yard.do(skills.loot, "Ork", 2)
    yard.do(skills.loot, "Ork")
    assert (yard.count("loot"), yard.asked) == (1, None)


def test_stormas_squigs_and_nitro_go_wrong():
    yard = Yard(["Boss: Storma, Skanna", "Cave Squig", "Buggy: Nitro Squig"], [])
    yard.do(skills.jump, "Boss", -9, 3, "Nobody")
    yard.do(skills.run_squigs, "Cave Squig", -10)
    yard.do(skills.burn_nitro, "Buggy", 4)
    yard.do(skills.scan, "Boss", 2)
    assert (yard["Boss"].damage, yard["Buggy"].damage) == (1, 2)
    assert all(each in yard.story for each in ('flies 11"', "turn on their tender", "2 blips"))


def test_a_trap_stuns_at_worst_and_a_stun_drops_the_skrap():
    yard = Yard(["Ork"], [])
    yard.do(blips.reveal_blip, "Ork", "Skrap", "Yes")
    assert "carrying" in yard["Ork"].marks
    yard.do(blips.reveal_blip, "Ork", "Trap", 6)
    assert (yard["Ork"].marks, yard["Ork"].damage) == ({"stunned"}, 0)


def test_a_mutie_attacks_at_once_and_dies_of_its_own_fail():
    yard = Yard(["Warlord"], [])
    yard.do(blips.reveal_blip, "Warlord", "Ambush", "Shoots", -5)
    assert (yard["Warlord"].damage, yard["Mutie 1"].out, yard.count("duff", side=1)) == (3, True, 0)


@pytest.mark.parametrize(
    ("hazard", "dice", "damage"),
    [
        ("dust-devil", (), 0),
        ("shock", (3,), 1),
        ("corrosion", (4,), 2),
        ("fuel-leak", (0,), 0),
        ("fuel-leak", (1, 5), 3),
        ("rad-leak", (2,), 2),
    ],
)
def test_hazards(hazard, dice, damage):
    yard = Yard(["Warlord"], [])
    yard.do(blips.reveal_blip, "Warlord", "Hazard", hazard, *dice)
    assert (yard["Warlord"].damage, yard.play.state.hazards, yard.asked) == (damage, (hazard,), None)


def test_a_curse_adds_one_once_and_a_hazard_spares_the_knocked_out():
    yard = Yard(["Warlord"], [])
    yard.do(blips.enter_hazard, "Warlord", hazard="cursed-earth")
    for _ in range(2):
        yard.do(blips.enter_hazard, "Warlord", 2, hazard="shock")
    yard.do(upkeep.set_mark, "Warlord", mark="knocked-out", on=True)
    yard.do(blips.enter_hazard, "Warlord", hazard="shock")
    assert (yard["Warlord"].damage, yard.asked) == (1, None)


def pay(yard, side):
    return [(e.what.split(" against")[0], e.waagh, e.teef) for e in earnings(yard.play.state, side)]


def test_the_afta_maf_in_order_with_bonuses_after_the_duff_limits():
    yard = Yard(["Nob", "2x Mekboy", "Grot", "Bike: Glyph Platez"], ["Warlord", "Ork", "Yoof"])
    for token, change in {"loot": 2, "skrap": 1, "duff": 3}.items():
        yard.play.act(upkeep.change_tokens, side=0, token=token, change=change)
    yard.do(blips.pick_up, "Nob", token="skrap")
    for dead in ("Mekboy 2", "Grot", "Ork", "Yoof"):
        yard.do(upkeep.set_out, dead, out=True)
    yard.play.act(afta_maf)
    yard.answer("0")
    assert yard.play.request.answers() == [2, 3, 4]
    asked = []
    for rolled in (3, 2, 8, 1, 1):
        asked.append(yard.asked)
        yard.answer(rolled)
    assert asked == [
        "Loot: 2 white",
        "Odd Jobz: 1 white",
        "Duff: 4 white",
        "Duff: 1 white",
        "Glyph Platez: 1 white",
    ]
    assert pay(yard, 0) == [
        ("Loot", 0, 3),
        ("Skrap", 0, 2),
        ("Odd Jobz", 0, 2),
        ("Duff", 3, 0),
        ("Glyph Platez", 1, 0),
        ("Clan", 1, 0),
        ("Upstartz", 1, 0),
    ]
    assert pay(yard, 1) == [("Duff", 1, 0)]


def test_dead_boyz_but_not_grots_come_off_the_duff_and_a_skipped_roll_stays_due():
    yard = Yard(["Nob", "Yoof", "Grot"], ["Ork", "Ork", "Ork"], clans=("Bad Moons", "Evil Sunz"))
    yard.play.act(upkeep.change_tokens, side=0, token="duff", change=1)
    for dead in ("Yoof", "Grot"):
        yard.do(upkeep.set_out, dead, out=True)
    yard.play.act(afta_maf)
    yard.answer("A draw", None)
    assert (yard.play.state.finished, pay(yard, 0)) == (False, [])
    yard.play.act(afta_maf)
    yard.answer(3)
    assert (pay(yard, 0), pay(yard, 1)) == ([("Duff", 2, 0)], [("Duff", 1, 0)])


def test_a_campaign_is_told_who_fell_to_whom():
    yard = Yard(["Ork: Shoota"], ["Yoof", "Grot"])
    yard.play.act(upkeep.next_turn)
    yard.shoot("Ork", "Shoota", "Grot", 1)
    detail = FILERS[yard.play.rules.id].detail(yard.play.state)
    assert {each.id for each in detail.fighters} == {yard[n].member.id for n in ("Ork", "Yoof", "Grot")}
    assert [(k.side, k.what, detail.name_of(k.by), k.turn) for k in detail.kills] == [(1, "Grot", "Ork", 1)]
