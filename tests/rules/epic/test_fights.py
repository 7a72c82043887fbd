from fractions import Fraction
from random import Random

import pytest

from flagboss.content.model.figures import Dice
from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.combat.rounds import CombatRoll
from flagboss.rules.epic.shooting.armament import FOUGHT
from flagboss.rules.epic.turn import orders
from tests.table import Table

RIPPER = 'Great Gargant "Boot": Ripper Fist, Snapper'
KRUSHER = 'Mekboy Gargant "Spanna": Deluxe Kustom Kannon, Krusher Arm'
RIVAL = 'Slasher Gargant "Rival": Deth Kanon'


def fight(table, who, foe, *answers):
    table.do_offer(who, "Fight", table[foe].id, *answers)


def odds(table, who, foe):
    """Win, draw and lose, by playing out every pair of totals."""
    fight(table, who, foe)
    chances = dict.fromkeys(("win", "draw", "lose"), Fraction(0))
    first = table.play.request.weights()
    for mine, my_ways in first.items():
        table.answer(mine)
        second = table.play.request.weights()
        for theirs, their_ways in second.items():
            table.answer(theirs)
            result = "win" if table[foe].lost else "lose" if table[who].lost else "draw"
            chances[result] += Fraction(my_ways * their_ways, sum(first.values()) * sum(second.values()))
            table.play.undo()
        table.play.undo()
    return chances


def test_the_odds_of_caf_0_against_0(content):
    table = Table(content, "Rhino Squadron", "Goliath Battery")
    chances = odds(table, "Rhino", "Goliath")
    assert (chances["win"], chances["draw"]) == (Fraction(575, 1296), Fraction(73, 648))


def test_the_odds_of_berserkers_against_goffs(content):
    table = Table(content, "Goff Clan", "Berserker Detachment")
    assert odds(table, "Berserker", "Goff Boyz")["win"] == Fraction(1883, 3888)


@pytest.mark.parametrize(
    ("squats", "name", "foes", "foe", "reroll"),
    [
        ("Berserker Detachment", "Berserker", "Goff Clan", "Goff Boyz", 2),
        ("Berserker Detachment", "Berserker", "Rhino Squadron", "Rhino", 1),
        ("Rhino Squadron", "Rhino", "Goff Clan", "Goff Boyz", 0),
    ],
)
def test_only_squat_infantry_reroll_and_more_against_orks(content, squats, name, foes, foe, reroll):
    table = Table(content, foes, squats)
    fight(table, name, foe)
    assert table.play.request.reroll == reroll


def test_the_apps_dice_reroll_each_die_once():
    class Script(Random):
        faces = iter((1, 3, 2))

        def randint(self, low, high):
            return next(self.faces)

    assert CombatRoll("", Dice(2), side=0, reroll=2).throw(Script()) == (5, (2, 3))


def test_each_further_attacker_adds_a_die_and_a_fresh_model_starts_again(content):
    table = Table(content, "Goff Clan", "Berserker Detachment")
    fight(table, "Goff Boyz", "Berserker", 2, 12, "gang-up")
    assert table.asking == "Goff Boyz: close combat (3D6+3)"
    table.answer(3, 12, "gang-up")
    assert table.asking == "Goff Boyz: close combat (4D6+3)"
    table.answer(4, 12, "fresh")
    assert table.asking == "Goff Boyz: close combat (2D6+3)"
    assert len(table["Goff Boyz"].lost) == 3


def test_the_model_that_lost_is_the_one_removed_and_the_winner_has_the_kill(content):
    table = Table(content, "Goff Clan")
    fight(table, "Goff Boyz", "Warriors", "0", 12, 2)
    assert table["Warriors"].lost == {0}
    assert table.battle.kills[0].by == table["Goff Boyz"].id


def test_a_model_that_has_fought_can_be_picked_again_until_the_turn_ends(content):
    table = Table(content, "Goff Clan", "Berserker Detachment")
    table.go_to("close-combat")
    fight(table, "Goff Boyz", "Berserker", 2, 12, "done")
    fight(table, "Goff Nobz", "Berserker")
    assert [label for label in table.play.request.options.values() if "+D6 against it" in label]
    table.next_turn()
    fight(table, "Goff Nobz", "Berserker")
    assert table.asking.startswith("Goff Nobz: close combat (2D6+")


def test_a_tie_harms_neither(content):
    table = Table(content, "Goff Clan", "Berserker Detachment")
    fight(table, "Goff Boyz", "Berserker", 6, 7)
    assert not table.battle.kills
    assert "standstill†, 9 all" in table.story


def test_doubled_dice_double_before_the_caf(content):
    table = Table(content, "Goff Clan", "Rhino Squadron")
    table.do(by_hand.place_mark, who=table["Goff Boyz"].id, key=marks.DOUBLE_DICE, text="Fury")
    fight(table, "Goff Boyz", "Rhino", 5, 12)
    assert "13 to 12" in table.story


def test_shields_and_armour_do_not_help_a_leviathan(content):
    table = Table(content, "Goff Clan", "Leviathan")
    fight(table, "Goff Boyz", "Leviathan", 12, 2)
    assert table["Leviathan"].destroyed


def test_the_winner_picks_where_a_gargant_is_damaged(content):
    table = Table(content, RIVAL, "Colossus")
    fight(table, "Colossus", "Rival", 12, 2)
    assert "left-arm" not in table.play.request.options
    assert table.play.request.side == 1
    table.answer("right-arm", 3)
    assert table["Rival"].wrecked == {"right-arm"}


def test_a_saw_adds_a_die_and_2_damage_and_then_cannot_shoot(content):
    table = Table(content, RIPPER, RIVAL)
    fight(table, "Boot", "Rival", "yes")
    assert table.asking == "Boot: close combat (3D6+15†)"
    table.answer(18, 2, "plain", "hull")
    assert table.asking == "Hull damage (D6+2)"
    assert table.gun("Boot", "Ripper").status == FOUGHT


def test_a_saw_that_has_shot_does_not_fight(content):
    table = Table(content, RIPPER, "Rhino Squadron")
    table.fire("Boot", "Ripper", "Rhino", 0)
    fight(table, "Boot", "Rhino")
    assert table.asking == "Boot: close combat (2D6+15†)"


def test_a_charging_gargant_is_not_asked_about_its_saw(content):
    table = Table(content, RIPPER, "Rhino Squadron")
    table.go_to("close-combat")
    table.do(orders.give_order, who=table["Boot"].id, order="charge")
    table.do_due("Boot: fight", table["Rhino"].id)
    assert table.asking == "Boot: close combat (3D6+15†)"


@pytest.mark.parametrize(("pull", "fires", "asking"), [(4, 1, ""), (5, 0, "Hull damage"), (6, 0, "")])
def test_the_snappers_bite_is_a_roll_off_at_plus_2(content, pull, fires, asking):
    table = Table(content, RIPPER, RIVAL)
    fight(table, "Boot", "Rival", "no", 12, 2, "snapper", "hull", 3, pull)
    assert table["Rival"].fires == fires
    assert (table.asking or "").startswith(asking) and bool(table.asking) == bool(asking)
    assert not table.gun("Boot", "Snapper").status


def test_the_krusher_tears_at_plus_1_and_then_cannot_shoot(content):
    table = Table(content, KRUSHER, RIVAL)
    fight(table, "Spanna", "Rival", 12, 2, "krusher-arm", "right-arm", 3, 3)
    assert table["Rival"].wrecked == {"right-arm"}
    assert table.gun("Spanna", "Krusher").status == FOUGHT


def test_the_krusher_throws_a_vehicle_on_another(content):
    table = Table(content, KRUSHER, "Rhino Squadron; Goliath Mega-Cannon")
    fight(table, "Spanna", "Rhino", 12, 2, "yes", "hit", table["Goliath"].id)
    assert len(table["Rhino"].lost) == 1
    assert table["Goliath"].destroyed


def test_infantry_are_too_small_to_throw(content):
    table = Table(content, KRUSHER, "Berserker Detachment")
    fight(table, "Spanna", "Berserker", 12, 2)
    assert table.asking == "Who fights next?"


def test_a_building_saves_against_a_saw_but_not_against_a_snapper(content):
    table = Table(content, RIPPER, "Berserker Detachment")
    table.do_offer("Boot", "building", "ripper-fist", "standard-building-save", 4)
    assert table.story.endswith("The building stands")
    table.do_offer(
        "Boot", "building", "snapper", "standard-building-save", 2, "more", table["Berserker"].id, 2
    )
    assert len(table["Berserker"].lost) == 2


def test_a_model_removed_by_hand_between_rolls_does_no_harm(content):
    table = Table(content, "Goff Clan", "Living Ancestor")
    fight(table, "Goff Boyz", "Living", 12)
    table.remove("Living", 0)
    table.answer(2)
    assert len(table.battle.kills) == 1
    assert table.asking is None
