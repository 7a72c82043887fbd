"""Shooting entered as its dead, and the other things that one tap does for many."""

from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.combat.fights import commonest
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.shooting.body_count import guns_beside, shoot_dead
from flagboss.rules.epic.shooting.firing import fire
from flagboss.rules.epic.turn.checklist import checklist, whose
from flagboss.rules.epic.turn.orders import give_order, has_fired_all, order_the_rest
from flagboss.rules.epic.turn.sequence import check_objectives
from tests.table import Table


def lay(content, orks="Goff Clan", squats="Warrior Brotherhood", phase="first-fire"):
    table = Table(content, orks, squats)
    table.go_to(phase)
    table.skip_all()
    return table


def shot_of(table, firer, weapon):
    return Shot(table[firer].id, table.gun(firer, weapon).key)


def kill(table, firer, weapon, at, dead, *answers):
    shot = shot_of(table, firer, weapon)
    others = [gun.key for gun in guns_beside(table.battle, shot)]
    table.do(shoot_dead, *answers, shot=shot, target=commonest(table[at]), dead=dead, others=others)


def test_the_dead_are_credited_and_every_gun_has_fired(content):
    table = lay(content)
    kill(table, "Warriors", "Lasguns", "Goff Boyz", 6)
    assert [each.by for each in table.battle.kills] == [table["Warriors"].id] * 6
    assert has_fired_all(table.battle, table["Warriors"]) and table.asking is None


def test_a_gun_whose_order_is_to_fire_later_is_not_counted_in(content):
    table = lay(content)
    table.do(give_order, who=table["Warriors"].id, order="advance")
    kill(table, "Warriors", "Bolters", "Goff Boyz", 0)
    assert not has_fired_all(table.battle, table["Warriors"])
    assert "Goff Boyz are unharmed" in table.story


def test_each_count_spends_one_missile_and_none_is_against_the_rules(content):
    table = lay(content, squats="Colossus")
    assert "Missiles" not in [
        g.weapon.name for g in guns_beside(table.battle, shot_of(table, "Col", "Bolters"))
    ]
    kill(table, "Colossus", "Missiles", "Goff Boyz", 2)
    kill(table, "Colossus", "Missiles", "Goff Nobz", 1)
    assert table.gun("Colossus", "Missiles").spent == 2
    assert "against the rules" not in table.story


def test_madboyz_still_roll_for_their_dead(content):
    table = lay(content, "Goff Clan; Mad Mob")
    kill(table, "Warriors", "Lasguns", "Mad Mob", 1)
    assert "Mad Boy" in table.asking


def test_a_repair_cards_misfire_is_still_asked_about(content):
    table = lay(content, "Goff Clan; Extra Boyz; Kustom: Big Guns")
    firer = next(each.name for each in table.battle.formations if each.spec.repairs)
    kill(table, firer, "", "Warriors", 2)
    assert table.asking.endswith("how many models rolled a 1?")
    table.answer(1)
    assert "1 misfire" in table.story


def test_dice_that_cannot_pierce_are_spared_only_once_the_shields_are_down(content):
    table = lay(content, "Deathskull Clan", "Colossus")
    attack = {"shot": shot_of(table, "Deathskull Boyz", ""), "target": Target(table["Colossus"].id)}
    table.do(fire, 6, **attack, spare_rolls=True)
    assert not table["Colossus"].shields
    table.do(fire, **attack, spare_rolls=True)
    assert table.asking is None and "cannot harm" in table.story
    table.do(fire, **attack)
    assert table.asking.startswith("To hit")


def test_the_rest_get_one_order_face_down_and_none_is_overwritten(content):
    table = lay(content, squats="Warrior Brotherhood; Thudd Gun Battery", phase="orders")
    table.do(give_order, who=table["Berserkers"].id, order="charge")
    table.do(order_the_rest, army=1, order="first-fire")
    orders = {name: table[name].mark(marks.ORDER) for name in ("Warriors", "Berserkers", "Goff Boyz")}
    assert (orders["Warriors"].value, orders["Warriors"].seen_by) == ("first-fire", 1)
    assert (orders["Berserkers"].value, orders["Goff Boyz"]) == ("charge", None)
    assert "first fire" not in table.story.lower()


def test_an_objective_changes_hands_in_one_answer_or_in_the_older_two(content):
    table = lay(content)
    table.do(check_objectives, [0, 1], "2", "0", "done")
    assert table.battle.objectives[:3] == (1, None, 0)
    assert any(step.label.startswith("Objective 1 changes hands") for step in table.play.steps)


def test_each_line_of_the_checklist_knows_whose_it_is(content):
    table = lay(content)
    table.do(give_order, who=table["Warriors"].id, order="first-fire")
    sides = {due.job.title: whose(table.battle, due.job) for due in checklist(table.battle)}
    assert (sides["Warriors: shoot"], sides["Goff Nobz: shoot"]) == (1, 0)
