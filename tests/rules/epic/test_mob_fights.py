"""Whole fights between formations, and rolls that are spared."""

from fractions import Fraction

import pytest

from flagboss.rules.core.events import Rolled
from flagboss.rules.core.odds import Effort, endings, tally
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.combat.fights import commonest, fight
from flagboss.rules.epic.combat.mob_fights import engage, fall_in_combat, fight_it_out, line_up
from flagboss.rules.epic.combat.rounds import CombatRoll
from flagboss.rules.epic.odds.melee import mob_fight
from flagboss.rules.epic.turn.orders import give_order
from tests.table import Table

BOYZ, WARRIORS = "Goff Boyz", "Warriors"


def lay(content, orks="Goff Clan", squats="Warrior Brotherhood"):
    table = Table(content, orks, squats)
    table.go_to("close-combat")
    return table


def between(table, who=BOYZ, foe=WARRIORS):
    return {"who": table[who].id, "foe": table[foe].id}


def mark(table, name, key, value=1):
    table.play.states[-1] = MarkPlaced(table[name].id, key, value).apply(table.battle)


def test_the_larger_side_is_shared_out_and_leaders_join_last(content):
    table = lay(content)
    bouts = line_up(table.battle, **between(table))
    assert [len(bout) for bout in bouts] == [2] * 5 + [1] * 5
    assert [table[WARRIORS].units[bout[0][1].model].name for bout in bouts][-1] == "Warlord"
    assert [len(bout) for bout in line_up(table.battle, **between(table), mine=2, theirs=5)] == [3, 2]


def test_a_second_attacker_adds_a_die_and_a_spare_one_does_not_fight(content):
    table = lay(content)
    table.do(fight_it_out, 2, 9, **between(table), mine=3, theirs=1)
    assert table.play.request.dice.count == 3
    table.answer(9, 2)
    assert table.asking is None
    assert [(kill.who, kill.by) for kill in table.battle.kills] == [
        (table[WARRIORS].id, table[BOYZ].id),
        (table[BOYZ].id, table[WARRIORS].id),
    ]
    assert "After 2 rounds of close combat, Goff Boyz lose 1 and Warriors lose 1" in table.story


def test_the_app_rolls_a_whole_fight_in_one_step_with_the_squats_rerolls(content):
    table = lay(content)
    table.do(fight_it_out, 7, **between(table))
    assert table.play.request.reroll == 2
    table.play.skip()
    steps = table.play.cursor
    table.play.begin("fight_it_out", between(table), app_rolls=True)
    assert (table.play.cursor, table.asking) == (steps + 1, None)
    assert len(table.battle.kills) >= 8 and all(kill.by for kill in table.battle.kills)
    assert all(event.app for event in table.play.last.events if isinstance(event, Rolled))


def test_a_skipped_fight_keeps_the_rounds_that_were_rolled(content):
    table = lay(content)
    table.do(fight_it_out, 9, 2, **between(table))
    table.play.skip()
    assert len(table[WARRIORS].lost) == 1


@pytest.mark.parametrize(
    ("orks", "mine", "theirs", "held"),
    [
        ("Goff Clan", 1, 1, True),
        ("Goff Clan", 2, 1, False),
        ("Goff Clan; Kustom: Super Stikkbomz", 1, 1, False),
    ],
)
def test_the_odds_match_every_way_that_the_dice_can_fall(content, orks, mine, theirs, held):
    table = lay(content, orks)
    name = "Goff Nobz" if "Kustom" in orks and table["Goff Nobz"].spec.repairs else BOYZ
    if held:
        mark(table, WARRIORS, marks.IDLE)
    who, foe = between(table, name).values()
    ways = endings(table.battle, lambda game: fight_it_out(game, who, foe, mine, theirs), Effort())
    played = tally(((len(w.state.pieces[who].lost), len(w.state.pieces[foe].lost)), w.chance) for w in ways)
    assert mob_fight(table.battle, Effort(), who, foe, mine, theirs) == played


def test_the_odds_of_separate_pairs_multiply(content):
    table = lay(content)
    one, five, whole = (
        mob_fight(table.battle, Effort(), **between(table), mine=n, theirs=n) for n in (1, 5, 0)
    )
    assert five[0, 5] == one[0, 1] ** 5
    assert sum(whole.values()) == Fraction(1)


def test_a_squabble_ends_the_fight_at_the_madboyz_first_casualty(content):
    table = lay(content, "Goff Clan; Mad Mob")
    table.do(fight_it_out, 2, 9, 7, **between(table, "Mad Mob"))
    assert (table.asking, len(table["Mad Mob"].lost), table[WARRIORS].lost) == (None, 1, set())


def test_the_dead_are_credited_and_madboyz_roll_for_each(content):
    table = lay(content, "Goff Clan; Mad Mob")
    table.do(fall_in_combat, 9, fallen=commonest(table["Mad Mob"]), dead=2, by=table[WARRIORS].id)
    assert "Mad Boy" in table.asking
    assert [kill.by for kill in table.battle.kills] == [table[WARRIORS].id] * 2


def test_engaging_checks_a_retreating_mob_once_and_clears_the_charge_from_the_list(content):
    table = lay(content)
    table.do(give_order, who=table[WARRIORS].id, order="charge")
    assert "Warriors: fight" in table.due
    mark(table, BOYZ, marks.FALLING_BACK)
    table.do(engage, **between(table))
    assert "morale" in table.asking
    table.answer(6)
    steps = table.play.cursor
    table.do(engage, **between(table, WARRIORS, BOYZ))
    assert table.play.cursor == steps and "Warriors: fight" not in table.due


@pytest.mark.parametrize(
    ("caf", "answers", "story"),
    [(11, (), "whatever the dice"), (5, (8,), "13 to at most 12"), (-5, (6,), "at least 2 to 1")],
)
def test_a_roll_that_cannot_change_the_result_is_not_asked(content, caf, answers, story):
    table = lay(content, "Rhino Squadron", "Goliath Battery")
    mark(table, "Rhino", marks.CAF, caf)
    table.do(fight, *answers, **between(table, "Rhino", "Goliath"), spare_rolls=True)
    assert story in table.story and not isinstance(table.play.request, CombatRoll)


def test_a_roll_that_could_draw_is_asked(content):
    table = lay(content, "Rhino Squadron", "Goliath Battery")
    table.do(fight, 12, **between(table, "Rhino", "Goliath"), spare_rolls=True)
    assert table.play.request.to_beat == 12


def test_a_fight_stored_by_an_older_release_still_asks_for_both_rolls(content):
    table = lay(content, "Rhino Squadron", "Goliath Battery")
    mark(table, "Rhino", marks.CAF, 11)
    table.do(fight, table["Goliath"].id, 7, who=table["Rhino"].id)
    assert table.play.request.to_beat == 18
