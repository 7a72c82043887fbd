"""The published Gargant cards: every result is applied, and the worked examples come out."""

from fractions import Fraction

import pytest

from flagboss.rules.core.odds import Effort
from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.machines.damage import fight_fires
from flagboss.rules.epic.machines.shields import tend_kustom_field
from flagboss.rules.epic.odds.risks import ablaze, sees_out
from flagboss.rules.epic.turn import orders
from tests.rules.epic.test_gargants import FOES, GREAT, HEAD, MEKBOY, ON, SLASHER, damage, hit
from tests.table import Table

RIGHT_MAGAZINE, BOILER, BELLY = ("front", 1, 1), ("front", 3, 2), ("front", 4, 2)
RIGHT_FOOT, LEFT_FOOT, RIGHT_ARM = ("front", 4, 0), ("front", 4, 4), ("front", 1, 0)
D3_GIVES = {1: 2, 2: 3, 3: 6}
"""A D6 that is tapped for each result of a D3."""
LANDS_ON_NOTHING = ("arrow", 7, "done")
LIMITS = {
    "Cannot move until the next Fire roll",
    "Belly gun: out of action until the next Fire roll",
    "−1 to hit until the next Fire roll",
}


@pytest.fixture
def table(content):
    return Table(content, ";".join((GREAT, SLASHER, MEKBOY)), FOES)


def burn(table, name, fires, *answers):
    table.do(by_hand.change_fires, who=table[name].id, amount=fires - table[name].fires)
    table.do(fight_fires, *answers, who=table[name].id)


def counters(piece):
    return {mark.text for mark in piece.marks if mark.text}


def saves(card, view_id):
    view = card.view(view_id)
    return [
        "".join("." if each == "." else str(card.save_at(view, row, n)) for n, each in enumerate(line))
        for row, line in enumerate(view.grid)
    ]


@pytest.mark.parametrize(
    ("gargant", "front", "right", "rear"),
    [
        (
            "great",
            "2.2.2 21312 23332 .323. 33333",
            ".2.. 323. 333. 333. 3333",
            "2.2.2 21312 23332 .333. 33333",
        ),
        ("slasher", "..2.. 21312 .323. 33233", ".2. 323 333 332", "..2.. 23332 .333. 33333"),
        ("mekboy", "3323 .323 .323", "3. 43 32", "4343 434. 343."),
    ],
)
def test_every_square_has_its_printed_save(content, gargant, front, right, rear):
    card = content.datacards[f"{gargant}-gargant"]
    assert [saves(card, view) for view in ("front", "right", "rear")] == [
        each.split() for each in (front, right, rear)
    ]
    assert saves(card, "left") == [row[::-1] for row in right.split()]
    assert {card.source_of("views"), card.source_of("locations")} == {"netepic"}


def test_a_shot_at_the_boiler_that_shifts_up_hits_the_hull(table):
    hit(table, "Great", BOILER, "up")
    assert table.asking == "Hull save: 3+"


@pytest.mark.parametrize(("row", "needs"), [(2, 5), (1, 4)])
def test_two_squares_of_one_arm_have_their_own_saves(table, row, needs):
    hit(table, "Great", ("right", row, 1), ON, save_mod=-2)
    assert table.asking == f"Right arm save: {needs}+ after −2"


def test_a_low_roll_puts_all_the_fires_out(table):
    burn(table, "Great", 3, 1)
    assert (table["Great"].fires, table.asking) == (0, None)


def test_a_fires_limits_last_until_the_next_roll(table):
    burn(table, "Great", 1, 6)
    assert (table["Great"].fires, counters(table["Great"])) == (2, LIMITS)
    assert table.gun("Great", "Gutbuster").status == "damaged"
    table.fire("Great", "Scorcher", "Warrior")
    assert table.asking == "To hit: 4+ after −1 smoke or damage"
    table.skip_all()
    table.do(fight_fires, 3, who=table["Great"].id)
    assert (table["Great"].fires, counters(table["Great"])) == (2, {"Cannot move until the next Fire roll"})


def test_a_skipped_fire_roll_lifts_nothing(table):
    burn(table, "Great", 1, 6)
    table.do(fight_fires, None, who=table["Great"].id)
    assert counters(table["Great"]) == LIMITS


def test_fires_put_out_by_hand_take_their_limits_along(table):
    burn(table, "Great", 1, 6)
    table.do(by_hand.change_fires, who=table["Great"].id, amount=-2)
    assert counters(table["Great"]) == set()


@pytest.mark.parametrize("fire_first", [True, False])
def test_a_fire_roll_never_lifts_lasting_damage(table, fire_first):
    if fire_first:
        burn(table, "Great", 1, 4)
    damage(table, "Great", BOILER, 5)
    burn(table, "Great", 1, 4)
    burn(table, "Great", 1, 1)
    assert counters(table["Great"]) == {"Immobilised"}


def test_a_magazine_takes_the_arm_beside_it(table):
    damage(table, "Slasher", RIGHT_MAGAZINE, 5, D3_GIVES[2], 6, *LANDS_ON_NOTHING)
    assert table.asking == "Fire Table for Slasher, 3 fires (D6+2)"
    table.answer(1)
    slasher = table["Slasher"]
    assert (slasher.wrecked, slasher.fires) == ({"right-arm", "right-magazine"}, 3)
    assert (counters(slasher), table.asking) == ({"Cannot move until the next Fire roll"}, None)


def test_the_low_magazine_has_no_weapon_beside_it(table):
    damage(table, "Slasher", ("rear", 3, 2), 5, D3_GIVES[1])
    assert table.asking == "Fire Table for Slasher, 1 fire (D6)"


def test_fire_sets_off_each_intact_magazine_to_its_end(table):
    burn(table, "Great", 2, 6)
    fires = []
    for answer in (2, 1, 1, 2):
        table.answer(answer)
        fires.append(table["Great"].fires)
    assert (fires, table.asking) == ([3, 0, 1, 0], None)
    assert table["Great"].wrecked == {"right-magazine", "left-magazine"}


def test_the_longest_chain_is_played_to_its_end(table):
    """The belly gun, the boiler, then three magazines, each set off by the Fire roll of the last."""
    damage(table, "Slasher", ("front", 3, 2), 5, D3_GIVES[1], 1)
    table.answer(5, 4, D3_GIVES[1], 1, 4, 4, D3_GIVES[1], 1, 3, 1, 1)
    assert table["Slasher"].wrecked == {"belly", "right-magazine", "left-magazine", "low-magazine"}
    assert (table["Slasher"].fires, table.asking) == (5, None)
    assert "chain stops" not in table.story


def test_an_overheated_generator_can_destroy_the_gargant(table):
    table.do(tend_kustom_field, "keep", 10, 6, D3_GIVES[3], 3, who=table["Mek"].id, turn=2)
    assert table["Mek"].destroyed
    assert table.asking == "Mek blows up (2D6cm)"


@pytest.mark.parametrize(("fires", "radius"), [(3, "2D6"), (4, "4D6")])
def test_the_wreck_hits_what_stands_near_with_no_save_modifier(table, fires, radius):
    burn(table, "Great", fires, 6)
    assert table.asking == f"Great blows up ({radius}cm)"
    table.answer(8, "more", table["Warrior"].id, "1", 2, "done")
    assert (len(table["Warrior"].lost), table.asking) == (2, None)


def test_a_weapon_that_is_blown_off_hits_what_it_lands_on(table):
    damage(table, "Great", RIGHT_ARM, 5, "arrow", 9, "more", table["Warrior"].id, "1", 1, "done")
    assert "Gatling Cannon lands 9cm along the arrow" in table.story
    assert (table["Great"].fires, len(table["Warrior"].lost)) == (1, 1)


def test_skipping_the_flying_weapon_does_not_lose_the_fire_roll(table):
    damage(table, "Great", RIGHT_MAGAZINE, 5, D3_GIVES[1], 6, None)
    assert table.asking == "Fire Table for Great, 2 fires (D6+1)"


def test_a_spent_magazine_counts_as_hull_with_its_own_save(table):
    damage(table, "Great", RIGHT_MAGAZINE, 1, 1)
    hit(table, "Great", RIGHT_MAGAZINE, ON, save_mod=-2)
    assert table.asking == "Hull save: 3+ after −2"


def test_the_belly_gun_rips_into_the_hull_once_the_boiler_is_gone(table):
    damage(table, "Great", BOILER, 5)
    damage(table, "Great", BELLY, 5, D3_GIVES[1])
    assert table.asking == "Hull damage (D6)"


@pytest.mark.parametrize(
    ("rolls", "counter"),
    [((4,), "Can only turn on the spot"), ((4, 4), "Cannot move or turn"), ((6, 4), "Cannot move or turn")],
)
def test_it_turns_on_the_spot_while_it_has_a_foot(table, rolls, counter):
    for foot, roll in zip((RIGHT_FOOT, LEFT_FOOT), rolls, strict=False):
        damage(table, "Great", foot, roll)
    assert counters(table["Great"]) == {counter}


def test_fires_are_fought_first_in_the_end_phase(content):
    table = Table(content, f"{GREAT};{SLASHER}")
    table.go_to("first-fire")
    table.fire("Great", "Gutbuster", "Warrior", "gutbuster-chain")
    table.next_turn()
    table.skip_all()
    table.do(by_hand.change_fires, who=table["Slasher"].id, amount=1)
    table.go_to("end")
    assert table.due[:2] == ["Slasher: fight fires", "Great: load the Gutbuster"]


def lose_the_head(content, roll, order="advance"):
    table = Table(content, 'Great Gargant "Great": Gatling Cannon')
    table.go_to("movement")
    if order:
        table.do(orders.give_order, who=table["Great"].id, order=order)
    damage(table, "Great", HEAD, roll)
    table.do(by_hand.change_fires, who=table["Great"].id, amount=-table["Great"].fires)
    table.next_turn()
    return table


def allowed(table):
    found = orders.orders_for(table.battle, table["Great"])
    return found.choices or found.fixed


def test_a_dead_kaptins_order_stands_for_one_turn(content):
    table = lose_the_head(content, 3)
    assert allowed(table) == "advance"
    table.next_turn()
    assert allowed(table) == orders.USUAL


def test_an_order_that_the_app_was_never_told_is_only_a_reminder(content):
    table = lose_the_head(content, 3, order="")
    assert allowed(table) == orders.USUAL
    assert "Same order in turn 2" in counters(table["Great"])


def test_a_headless_gargant_needs_a_4_to_change_its_order(content):
    table = lose_the_head(content, 4)
    assert (allowed(table), table.due) == ("advance", [])
    table.next_turn()
    table.do_due("change its order", 3)
    assert (allowed(table), table.due) == ("advance", [])
    table.next_turn()
    table.do_offer("Great", "change its order", 4)
    table.do(orders.give_order, who=table["Great"].id, order="charge")
    table.next_turn()
    assert allowed(table) == "charge"
    assert not table["Great"].mark(marks.ORDER)


@pytest.mark.parametrize(("name", "fires", "lost"), [("Great", 2, "3721/34992"), ("Mek", 1, "31/72")])
def test_the_chance_to_burn_out_in_one_end_phase(table, name, fires, lost):
    who = table[name].id
    assert 1 - sees_out(ablaze(table.battle, who, fires), Effort(), who)[0] == Fraction(lost)
