import pytest

from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.turn.checklist import offers
from flagboss.rules.epic.turn.morale import check_morale
from tests.table import Table


def broken(content, army, name, losses, foes="Rhino Squadron"):
    """In the end phase of turn 1, with the formation's last models lost."""
    table = Table(content, army, foes)
    table.go_to("advance-fire")
    table.remove(name, *table[name].standing[-losses:])
    table.go_to("end")
    return table


def falling_back(table, name):
    return bool(table[name].mark(marks.FALLING_BACK))


def test_each_mob_of_a_newly_broken_clan_checks_once(content):
    table = broken(content, "Goff Clan", "Goff Boyz", 12)
    assert table.asking == "Goff Nobz: morale 4+†"
    table.answer(4, 3)
    assert (falling_back(table, "Goff Nobz"), falling_back(table, "Goff Boyz")) == (False, True)
    assert not [title for title in table.due if "Goff" in title]


def test_nobody_checks_short_of_the_break_point(content):
    assert broken(content, "Goff Clan", "Goff Boyz", 11).asking is None


def test_a_formation_falls_back_until_it_passes(content):
    table = broken(content, "Goff Clan", "Goff Boyz", 12)
    table.answer(4, 3)
    for roll, running in ((1, True), (4, False)):
        table.next_turn()
        table.go_to("end", roll)
        assert falling_back(table, "Goff Boyz") == running
        assert table.asking is None
    assert "Goff Boyz rally" in table.story


def test_a_skipped_check_stays_on_the_list(content):
    table = broken(content, "Goff Clan", "Goff Boyz", 12)
    table.answer(4)
    table.play.skip()
    table.next_turn()
    table.do_due("Goff Boyz: check morale", 1)
    assert falling_back(table, "Goff Boyz")


def test_a_formation_caught_falling_back_is_routed_if_it_fails(content):
    table = broken(content, "Goff Clan", "Goff Boyz", 12)
    table.answer(4, 3)
    table.next_turn()
    table.do_offer("Rhino", "Fight", table["Goff Boyz"].id, 3)
    assert table["Goff Boyz"].destroyed
    assert table.battle.kills[-1].by == table["Rhino"].id
    assert table.asking is None


def test_a_broken_formation_that_fails_when_engaged_still_fights_and_checks_only_once(content):
    table = broken(content, "Goff Clan", "Goff Boyz", 12)
    table.answer(4, 4)
    table.next_turn()
    table.do_offer("Rhino", "Fight", table["Goff Boyz"].id, 3)
    assert falling_back(table, "Goff Boyz")
    table.skip_all()
    table.do_offer("Rhino", "Fight", table["Goff Boyz"].id)
    assert table.asking == "Rhino Squadron: close combat (2D6)"


def test_the_warlord_is_asked_about_only_when_he_would_turn_the_roll(content):
    table = broken(content, "Grand Warlord; Thunderer Detachment", "Thunderer", 4)
    table.answer(2)
    assert table.asking is None
    table.play.undo()
    table.answer(1, "yes")
    assert not falling_back(table, "Thunderer")


def test_a_dead_warlord_helps_nobody(content):
    table = broken(content, "Grand Warlord; Thunderer Detachment", "Thunderer", 4)
    table.remove("Grand Warlord", 0)
    table.answer(1)
    assert falling_back(table, "Thunderer")


def test_bikers_pass_without_a_roll_while_their_guildmaster_lives(content):
    table = broken(content, "Guild Bike Squadron", "Guild", 6)
    assert table.asking is None
    assert "stands firm around the Guildmaster" in table.story
    table.remove("Guild", 0)
    table.do_offer("Guild", "Check morale", 1)
    assert falling_back(table, "Guild")


def test_berserkers_in_close_combat_always_pass(content):
    table = broken(content, "Berserker Detachment", "Berserker", 4)
    table.answer(1, "yes")
    table.next_turn()
    table.do_offer("Rhino", "Fight", table["Berserker"].id)
    assert table.asking == "Rhino Squadron: close combat (2D6)"
    assert not falling_back(table, "Berserker")


def test_a_gork_head_excuses_orks_near_it_while_it_is_on(content):
    table = broken(content, 'Goff Clan; Slasher Gargant "Idol": Gork Head', "Goff Boyz", 12)
    table.answer("yes")
    assert "Goff Nobz stand firm under the gaze of Idol" in table.story
    table.skip_all()
    table.do(by_hand.toggle_wrecked, who=table["Idol"].id, location="head")
    table.skip_all()
    table.do(check_morale, who=table["Goff Boyz"].id)
    assert table.asking == "Goff Boyz: morale 4+†"


@pytest.mark.parametrize(
    ("army", "name", "losses"),
    [("Stomper Mob", "Stomper", 2), ("Robot Detachment", "Robot", 4), ("Tarantula Battery", "Tarantula", 4)],
)
def test_the_fearless_never_check(content, army, name, losses):
    table = broken(content, army, name, losses)
    table.do(check_morale, who=table[name].id)
    assert table.asking is None
    assert "Check morale" not in [job.title for job in offers(table.battle, table[name])]


def test_a_warlords_stompers_do_not_check_with_the_rest_of_his_card(content):
    table = broken(content, "Warlord and Stompers", "Warlord", 6)
    assert table.asking == "Warlord: morale 4+†"
    table.answer(4)
    assert table.asking is None


def running_in_turn_two(content, foes="Rhino Squadron"):
    table = broken(content, "Goff Clan", "Goff Boyz", 12, foes)
    table.answer(4, 3)
    table.next_turn()
    return table


def test_a_formation_rallies_only_in_the_end_phase_and_a_failed_check_before_it_routs(content):
    table = running_in_turn_two(content)
    assert "Rally" not in [job.title for job in offers(table.battle, table["Goff Boyz"])]
    table.do_offer("Goff Boyz", "Check morale", 6)
    assert falling_back(table, "Goff Boyz")
    table.do_offer("Goff Boyz", "Check morale", 1)
    assert table["Goff Boyz"].destroyed


def test_a_formation_falling_back_fights_at_minus_two_and_checks_for_each_attacker(content):
    table = running_in_turn_two(content, "Rhino Squadron; Berserker Detachment")
    table.do_offer("Rhino", "Fight", table["Goff Boyz"].id, 6, 7)
    assert table.asking == "Goff Boyz: close combat (2D6+1)"
    table.skip_all()
    table.do_offer("Berserker", "Fight", table["Goff Boyz"].id)
    assert table.asking == "Goff Boyz: morale 4+†"


def test_a_check_before_the_end_phase_is_not_the_break_test(content):
    table = Table(content, "Goff Clan")
    table.go_to("first-fire")
    table.remove("Goff Boyz", *range(12))
    table.do_offer("Goff Nobz", "Check morale", 6)
    table.go_to("end")
    assert table.asking == "Goff Nobz: morale 4+†"
