"""Lone clauses of the Clan Wars text."""

import pytest

from flagboss.rules.clan_wars import blips, harm, upkeep
from flagboss.rules.clan_wars.fight import Setup, opening
from flagboss.rules.clan_wars.results import detail
from tests.rules.clan_wars.yard import CATALOGUE, Yard, tribe


def test_a_gun_that_fails_as_a_basha_fails_as_a_gun():
    yard = Yard(["Ork: Shoota"], ["Nob"])
    yard.melee("Ork", "Basha", "Nob", -6, 6)
    assert (yard.trouble("Ork", "Shoota"), yard.trouble("Ork", "Basha")) == ("failed", "failed")
    assert "Shoota fails: apply J" in yard.story
    yard.do(upkeep.set_weapon, "Ork", slot="0", ready=True)
    assert (yard.trouble("Ork", "Shoota"), yard.trouble("Ork", "Basha")) == ("", "")


def test_of_two_guns_only_the_one_that_was_swung_fails():
    yard = Yard(["Ork: Shoota, Skatta"], ["Nob"])
    yard.melee("Ork", "Basha", "Nob", -6, "Skatta", 6)
    assert [yard.trouble("Ork", each) for each in ("Shoota", "Skatta", "Basha")] == ["", "failed", ""]


@pytest.mark.parametrize(("gun", "stunned"), [("Slugga", True), ("Shoota", False)])
def test_a_stun_graze_stuns_and_drops_the_skrap(gun, stunned):
    yard = Yard([f"Nob: {gun}"], ["Ork"])
    yard.do(blips.pick_up, "Ork", token="skrap")
    yard.shoot("Nob", gun, "Ork", 1)
    assert ("stunned" in yard["Ork"].marks, yard["Ork"].carries_skrap) == (stunned, not stunned)


def test_a_lone_grot_with_skrap_is_noted():
    yard = Yard(["Grot"], ["Ork"])
    yard.do(blips.pick_up, "Grot", token="skrap")
    assert "Played anyway: it takes two Grots" in yard.story


@pytest.mark.parametrize("killed", ["Grot 1", "Grot 3"])
def test_two_grots_carry_skrap_until_either_falls(killed):
    yard = Yard(["3x Grot"], ["Ork"])
    yard.do(blips.pick_up, "Grot 1", "Grot 3", token="skrap")
    assert [each.carries_skrap for each in yard.play.state.of(0)] == [True, False, True]
    yard.do(upkeep.set_out, killed, out=True)
    assert not any(each.carries_skrap for each in yard.play.state.of(0))


def test_two_grots_stow_one_skrap():
    yard = Yard(["2x Grot"], ["Ork"])
    yard.do(blips.pick_up, "Grot 1", token="skrap")
    for grot in ("Grot 2", "Grot 1"):
        yard.do(blips.put_down_skrap, grot, safe=True)
    assert yard.count("skrap") == 1


def test_a_shooty_hole_lets_one_boy_a_turn_fire_from_a_closed_space():
    yard = Yard(["2x Ork: Shoota", "Battlewagon: Shooty Hole"], ["Nob"])
    for ork in ("Ork 1", "Ork 2"):
        yard.do(upkeep.board, ork, "Closed")
    yard.shoot("Ork 1", "Shoota", "Nob", 0)
    yard.play.act(upkeep.next_turn)
    yard.shoot("Ork 2", "Shoota", "Nob", 0)
    assert "closed space" not in yard.story
    yard.shoot("Ork 1", "Shoota", "Nob", 0)
    assert "Ork 1 is in a closed space" in yard.story


def test_a_tinbom_is_a_model_that_blows_up_as_an_action():
    yard = Yard(["Ork", "Stikkbomz: 2x Tinbom"], ["Warlord"])
    assert [yard["Tinbom 1"].profile.figures[each] for each in ("Move", "Armour", "Hits")] == ["6", "2", "0"]
    assert not yard.play.state.weapons(yard["Ork"])
    yard.do(harm.explode, "Tinbom 1", 5, "Warlord", "Nobody")
    assert (yard["Tinbom 1"].out, yard["Warlord"].damage, yard.count("duff")) == (True, 3, 3)
    assert [each.name for each in detail(yard.play.state).fighters] == ["Ork", "Warlord"]


def test_a_damaged_tinbom_blows_up():
    yard = Yard(["Warlord", "Stikkbomz: Tinbom"], ["Ork: Shoota"])
    yard.shoot("Ork", "Shoota", "Tinbom", 3, 4, "Warlord", "Nobody")
    assert (yard["Tinbom"].out, yard["Warlord"].damage) == (True, 2)


def test_a_fight_from_before_tinboms_were_models_still_throws_them():
    kinds = {key: kind for key, kind in CATALOGUE.kinds.items() if key != "tinbom"}
    tribes = tribe("Ork", "Stikkbomz: Tinbom"), tribe("Nob")
    fight = opening(CATALOGUE.model_copy(update={"kinds": kinds}), Setup(id="old", tribes=tribes))
    (ork,) = fight.of(0)
    assert [each.name for each in fight.weapons(ork)] == ["Tinbom"]


@pytest.mark.parametrize(("damage", "dies"), [(1, False), (2, True)])
@pytest.mark.parametrize("how", ["gets out", "is wrecked"])
def test_a_rider_who_has_lost_his_extra_hit_dies_out_of_the_saddle(how, damage, dies):
    yard = Yard(["Ork", "Bike"], ["Nob"])
    yard.do(upkeep.board, "Ork")
    yard.do(upkeep.change_hits, "Ork", hits=damage)
    assert not yard["Ork"].out
    if how == "gets out":
        yard.do(upkeep.get_out, "Ork")
    else:
        yard.do(upkeep.set_out, "Bike", out=True)
    assert yard["Ork"].out == dies


@pytest.mark.parametrize(("rolled", "pulled"), [(1, False), (2, True), (3, False)])
def test_a_harpoon_tie_pulls_the_target(rolled, pulled):
    yard = Yard(["Ork: Harpoon"], ["Boss"])
    yard.shoot("Ork", "Harpoon", "Boss", rolled)
    assert ('Boss is pulled 4"' in yard.story) == pulled
