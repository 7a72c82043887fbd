"""A model that cannot act does nothing and confers nothing; one that is stuck does not move."""

import pytest

from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.battle.acting import UNWILLED, mobile
from flagboss.rules.epic.registry import ACTIONS
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn.morale import check_morale
from flagboss.rules.epic.turn.orders import give_order, orders_for
from tests.rules.epic.orks.looks import buttons, left, new_turn
from tests.table import in_first_fire

TRAKTORS = "Goff Clan; Traktor Kannon Battery"
GARGANT = 'Goff Clan; Slasher Gargant "Rattla": Deth Kanon, Ripper Fist, Snapper, Gork Head'
TRAIN = 'Land Train "Oath": Mortar, Dragon, Berserker, Bomb'


def pin(table, name, model=0):
    """By a real beam, which holds it from the next turn."""
    table.fire("Traktor", "", name, 5, 1, model=model, firers=1, bypass_saves=True)
    assert "The beam pins" in table.story
    new_turn(table)


def hold(table, name, *models):
    for key in [marks.IDLE.of(model) for model in models] or [marks.IDLE]:
        table.do(by_hand.place_mark, who=table[name].id, key=key, text="Held", this_turn=True)


def test_every_unwilled_action_exists():
    assert UNWILLED.issubset(ACTIONS)


def test_a_held_ancestor_neither_counsels_nor_wards_until_he_is_free(content):
    table = in_first_fire(content, TRAKTORS, "Warrior Brotherhood; Living Ancestor")
    pin(table, "Living")
    assert not any("counsel" in each for each in (*table.due, *buttons(table, "Living")))
    for name in ("Warriors", "Living"):
        bolt = Hit(0, psychic=True, bypass_saves=name == "Warriors")
        table.do(take_hits, hit=bolt, target=Target(table[name].id, len(table[name].units) - 1), hits=1)
        assert "Ancestor?" not in (table.asking or "") and "Psychic save" not in (table.asking or "")
        table.skip_all()
    new_turn(table)
    assert "Living Ancestor: counsel a Warlord" in table.due


def test_a_held_warlord_steadies_nobody_and_takes_no_counsel(content):
    table = in_first_fire(content, TRAKTORS, "Warrior Brotherhood; Living Ancestor")
    pin(table, "Warriors")
    assert "Living Ancestor: counsel a Warlord" not in table.due
    for name in ("Warriors", "Thunderers"):
        table.do(check_morale, who=table[name].id)
        assert "Warlord" not in table.asking
        table.answer(table.play.request.needs - 1)
        assert table[name].mark(marks.FALLING_BACK)


def test_a_held_guildmaster_steadies_nobody(content):
    table = in_first_fire(content, TRAKTORS, "Guild Bike Squadron")
    pin(table, "Guild")
    table.do(check_morale, who=table["Guild"].id)
    assert table.play.request.needs == table["Guild"].spec.morale


def test_the_rest_of_a_formation_acts_while_one_model_is_held(content):
    table = in_first_fire(content, "Goff Clan", "Robot Detachment")
    new_turn(table)
    hold(table, "Robot", 0)
    assert "Robot Detachment: follow its program" in table.due
    assert table.gun("Robot", "").firers == 4
    hold(table, "Robot", 1, 2, 3, 4)
    assert "Robot Detachment: follow its program" not in table.due
    assert "held" in orders_for(table.battle, table["Robot"]).why


def test_a_held_gargant_is_offered_nothing_but_still_burns(content):
    table = in_first_fire(content, GARGANT)
    assert "Attack a building" in buttons(table, "Rattla")
    table.do(by_hand.change_fires, who=table["Rattla"].id, amount=1)
    hold(table, "Rattla")
    assert [title for title in buttons(table, "Rattla") if "fires" not in title] == []
    table.go_to("end")
    assert "Rattla: fight fires" in table.due


def test_a_held_gargant_that_is_attacked_uses_no_ripper_fist_and_kills_nobody(content):
    table = in_first_fire(content, GARGANT, "Thunderer Detachment")
    hold(table, "Rattla")
    table.do_offer("Thunderer", "Fight", table["Rattla"].id, 3)
    assert table.play.request.dice.count == 2
    table.answer(12)
    assert "cannot strike back" in table.story
    assert left(table, "Thunderer") == 5


def test_a_held_gargants_idol_excuses_nobody(content):
    table = in_first_fire(content, GARGANT)
    hold(table, "Rattla")
    table.do(check_morale, who=table["Goff Boyz"].id)
    assert table.asking.startswith("Goff Boyz: morale")


def test_a_held_gargant_reloads_a_turn_late(content):
    table = in_first_fire(content, 'Goff Clan; Great Gargant "Boot": Gutbuster', TRAKTORS)
    table.do(by_hand.mark_fired, who=table["Boot"].id, gun=table.gun("Boot", "Gutbuster").key)
    pin(table, "Boot")
    table.go_to("end")
    assert not any("load" in title for title in table.due)
    new_turn(table)
    assert table.gun("Boot", "Gutbuster").status == "reloading"
    table.go_to("end")
    assert "load" in table.asking


def test_a_big_mob_rolls_its_orders_while_the_boss_is_held(content):
    table = in_first_fire(content, "Goff Clan; Big Mob; Great Gargant; Slasher Gargant; Slasher Gargant")
    new_turn(table)
    boss = next(each for each in table.battle.machines if each.spec.boss)
    hold(table, boss.name)
    table.go_to("initiative")
    rolling = [title for title in table.due if title.endswith("roll its order")]
    assert len(rolling) == 2
    assert f"{boss.name}: roll its order" not in rolling


def test_freebooterz_take_no_order_while_their_kaptin_is_held(content):
    table = in_first_fire(content, "Goff Clan; Freebooterz", TRAKTORS)
    pin(table, "Freebooterz")
    assert orders_for(table.battle, table["Freebooterz"]).choices == ()


@pytest.mark.parametrize("result", [7, 4])
def test_neither_side_fights_on_once_madboyz_squabble_or_play_dead(content, result):
    table = in_first_fire(content, "Goff Clan; Mad Mob", "Berserker Detachment")
    table.do_offer("Berserker", "Fight", table["Mad"].id, 12, 2, result)
    assert (table.asking, left(table, "Mad")) == (None, 3)
    assert "fight no more" in table.story
    table.do_offer("Berserker", "Fight", table["Mad"].id)
    while not table.asking.endswith(")"):
        table.answer(table.play.request.answers()[0])
    table.answer(3, 12)
    assert "against the rules: Mad Mob" in table.story


def undermine(table, name, model=0):
    table.fire("Mole Mortar", "", name, 1, 6, "done", model=model)
    assert "is trapped" in table.story
    new_turn(table)


def test_a_gargant_in_a_crater_rolls_no_snapper_move_even_as_it_climbs_out(content):
    table = in_first_fire(content, GARGANT, "Mole Mortar Battery")
    undermine(table, "Rattla")
    table.go_to("movement")
    assert not any("Snapper" in title for title in table.due)
    table.do_due("climb out", 3)
    assert not any("Snapper" in title for title in table.due)
    new_turn(table)
    table.go_to("movement")
    assert "Rattla: Snapper’s extra move" in table.due


def test_a_crater_traps_only_the_car_that_is_cut_off(content):
    table = in_first_fire(content, TRAIN, "Mole Mortar Battery")
    table.remove("Oath", 2)
    undermine(table, "Oath", 4)
    assert mobile(table["Oath"]) == [0, 1, 3]
    table.do(give_order, who=table["Oath"].id, order="advance")
    table.go_to("movement")
    table.do_due("Bomb Battlecar: climb out", 3)
    assert "against the rules" not in table.story
    new_turn(table)
    assert mobile(table["Oath"]) == [0, 1, 3, 4]


def test_a_linked_car_in_a_crater_stops_its_train(content):
    table = in_first_fire(content, TRAIN, "Mole Mortar Battery")
    undermine(table, "Oath", 4)
    assert mobile(table["Oath"]) == []


def test_a_gibletgrinda_in_a_crater_rolls_over_nobody(content):
    table = in_first_fire(content, "Goff Clan; Gibletgrinda", "Mole Mortar Battery")
    undermine(table, "Giblet")
    table.go_to("movement")
    assert not any("roller" in title for title in buttons(table, "Giblet"))
