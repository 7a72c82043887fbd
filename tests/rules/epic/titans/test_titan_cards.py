"""The Imperial and Chaos Titans: their printed squares, their tables and the books' worked examples."""

import pytest

from flagboss.exchange.army_text import read_army_text
from flagboss.rules.epic.army import army_points
from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.battle.acting import mobile
from flagboss.rules.epic.combat.fights import fight
from flagboss.rules.epic.combat.rounds import caf_of
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn import orders
from tests.table import Table

WARLORD = "Warlord Titan: Volcano Cannon, Chain Fist, Gatling Blaster, Vortex Missile"
TITANS = f"{WARLORD};Warhound Titan: Plasma Blastgun, Vulcan Mega-Bolter;Banelord Titan"
ORKS = "Great Gargant: Gutbuster;Slasher Gargant: Snapper;Goff Clan"
HEAD, REACTOR, ARM, LEG = ("front", 1, 1), ("front", 2, 1), ("front", 1, 0), ("front", 3, 0)
CARAPACE = ("rear", 1, 1)
ON = "on target"
PRINTED = {
    "warlord-titan": (
        "W2 . W2/W2 H1 W2/W2 R1 W2/L2 . L2/L1 . L1",
        "W2 W2 W2/C1 W2 H1/. W2 W2/. L2 ./. L2 .",
        "W2 . W2/C1 C1 C1/W2 R3 W2/L2 . L2/L3 . L3",
    ),
    "reaver-titan": (
        ". W2 ./W2 H1 W2/W2 L2 W2/L2 . L2/L2 . L2",
        "W2 W2 W2/R3 W2 H1/. W2 W2/. L3 ./. L2 .",
        ". W2 ./W2 R4 W2/W2 L2 W2/L2 . L2/L2 . L2",
    ),
    "warhound-titan": ("W2 H2 W2/. L3 ./L2 . L2", "W2 W2 W2/. L2 ./. L2 .", "W2 R4 W2/. L3 ./L2 . L2"),
    "banelord-titan": (
        ". W2 ./W2 H1 W2/W2 R2 W2/L2 . L2/L1 . L1",
        "W2 W2 ./C1 W2 H1/. W2 W2/. L2 ./. L2 .",
        ". W2 ./C1 C1 C1/W2 R3 W2/L2 . L2/L2 . L2",
    ),
}


@pytest.fixture
def table(content):
    table = Table(content, TITANS, ORKS)
    table.go_to("first-fire")
    table.skip_all()
    return table


def strike(table, name, square, *answers, bonus=0):
    hit = Hit(table[name].enemy, table["Great"].id, -9, bonus, bypass_shields=True)
    table.do(take_hits, ON, *answers, hit=hit, target=Target(table[name].id, 0, *square), hits=1)


def counters(piece):
    return {mark.text for mark in piece.marks if mark.text}


def drop_shields(table, name):
    table.do(by_hand.change_shields, who=table[name].id, amount=-table[name].shields)


@pytest.mark.parametrize("titan", PRINTED)
def test_each_square_has_the_table_and_save_that_the_book_prints(content, titan):
    card = content.datacards[titan]

    def square(view, row, column):
        if view.at(row, column) == ".":
            return "."
        table = content.tables[card.location(view.at(row, column)).table]
        return f"{table.name.split()[-1][0]}{card.save_at(view, row, column)}"

    def squares(view):
        return [[square(view, row, column) for column in range(3)] for row in range(len(view.grid))]

    front, left, right, rear = map(squares, card.views)
    assert tuple("/".join(map(" ".join, view)) for view in (front, right, rear)) == PRINTED[titan]
    assert left == [row[::-1] for row in right]


def test_the_books_warlord_costs_850_and_is_worth_9_vp(content):
    army = read_army_text(WARLORD, content)
    assert army_points(content, army) == 850
    assert [card.vp for card in Table(content, army).battle.setup.forces[0].cards] == [9]


def test_a_second_2_on_the_reactor_reads_as_3_and_blows_it_up_unless_repaired(table):
    strike(table, "Warlord", REACTOR, 2)
    assert (table["Warlord"].shields, mobile(table["Warlord"])) == (0, [])
    assert table.gun("Warlord", "Volcano").status == "cannot fire"
    strike(table, "Warlord", REACTOR, 2)
    table.go_to("end", 3, 11, "done")
    assert table["Warlord"].destroyed
    assert "within 11cm" in table.story
    assert table.battle.kills[0].by == table["Great"].id


def test_with_a_volcano_cannon_that_second_2_explodes_it_at_once(table):
    strike(table, "Warlord", REACTOR, 2)
    strike(table, "Warlord", REACTOR, 2, bonus=3)
    assert table["Warlord"].destroyed
    assert table.asking == "Warlord Titan blows up (3D6cm)"


def test_nothing_else_is_repaired_until_the_turn_after_the_reactor(table):
    strike(table, "Warlord", ARM, 1)
    strike(table, "Warlord", REACTOR, 3)
    table.go_to("end", 4)
    assert counters(table["Warlord"]) == {"Right arm: out of action until repaired"}
    assert not [title for title in table.due if "Warlord" in title]
    table.next_turn()
    table.skip_all()
    table.go_to("end", 4)
    assert table.asking == "Warlord Titan: repair 6 void shields on 5+"
    assert not counters(table["Warlord"])


def test_a_damaged_head_halves_the_caf_and_may_leave_it_without_an_order(table):
    strike(table, "Warlord", HEAD, 1)
    assert caf_of(table["Warlord"], 0) == 7
    table.go_to("end", 3)
    table.next_turn(3)
    assert orders.orders_for(table.battle, table["Warlord"]).choices == ()


@pytest.mark.parametrize(("order", "roll", "falls"), [("charge", 2, True), ("advance", 2, False)])
def test_a_cracked_leg_is_tested_by_the_titans_order(table, order, roll, falls):
    table.do(orders.give_order, who=table["Warlord"].id, order=order)
    strike(table, "Warlord", LEG, 3)
    table.go_to("end", roll)
    assert table["Warlord"].destroyed == falls


def test_a_falling_titan_crushes_troops_and_hits_another_titan(table):
    strike(table, "Warlord", LEG, 6, "arrow", "more", table["Warhound"].id)
    assert table["Warhound"].shields == 1
    boyz = next(each for each in table.battle.formations if len(each.kinds) == 1)
    table.answer("more", boyz.id, 2, "done")
    assert len(table.battle.pieces[boyz.id].lost) == 2


def test_a_flashback_reaches_the_head(table):
    strike(table, "Warlord", ARM, 6, "arrow", 7, "done", 4, 3)
    assert "right-arm" in table["Warlord"].wrecked
    assert counters(table["Warlord"]) == {"Half CAF"}


@pytest.mark.parametrize(("roll", "destroyed"), [(4, True), (5, False)])
def test_overloading_generators_are_shut_down_on_a_5(table, roll, destroyed):
    strike(table, "Warlord", CARAPACE, 5, roll)
    assert table["Warlord"].destroyed == destroyed
    assert bool(table["Warlord"].mark(marks.NO_SHIELDS)) != destroyed


def test_a_blinded_banelord_runs_amok_and_holds_its_fire_for_two_turns(table):
    strike(table, "Banelord", HEAD, 3)
    table.next_turn()
    table.go_to("movement", 17, "yes", 1)
    assert "runs 17cm" in table.story
    assert caf_of(table["Banelord"], 0) == 7
    assert table.gun("Banelord", "Doomfist").status == "cannot fire"
    table.next_turn()
    assert table.gun("Banelord", "Doomfist").status == ""


def test_an_enraged_banelord_must_charge_and_never_takes_first_fire(table):
    assert orders.orders_for(table.battle, table["Banelord"]).choices == ("advance", "charge")
    strike(table, "Banelord", HEAD, 1)
    table.next_turn()
    assert orders.known_order(table.battle, table["Banelord"]) == "charge"


def test_a_banelord_whose_side_leads_hits_and_saves_better(table):
    table.remove("Slasher", 0)
    table.next_turn()
    table.skip_all()
    table.fire("Banelord", "Battlehead", "Great")
    assert table.asking == "To hit: 3+ after +1 bloodlust"
    table.skip_all()
    hit = Hit(1, save_mod=-2, bypass_shields=True)
    table.do(take_hits, ON, hit=hit, target=Target(table["Banelord"].id, 0, *LEG), hits=1)
    assert table.asking.startswith("Right leg save: 3+")


def test_a_charging_warhound_is_harder_to_hit(content):
    table = Table(content, "Warhound Titan", WARLORD)
    table.go_to("first-fire")
    table.do(orders.give_order, who=table["Warhound"].id, order="charge")
    table.fire("Warlord", "Volcano", "Warhound")
    assert table.asking.startswith("To hit: 4+")


def test_chainshot_is_stopped_by_a_shield_and_else_rolls_on_a_leg_at_plus_3(table):
    table.fire("Great", "Gutbuster", "Warlord", "gutbuster-chain")
    assert "turn the chainshot aside" in table.story
    drop_shields(table, "Warlord")
    table.fire("Great", "Gutbuster", "Warlord", "gutbuster-chain", 3, "left-leg", 2)
    assert table["Warlord"].number(marks.IMMOBILE) == marks.CANNOT_TURN


def test_a_rolling_ball_flattens_every_shield_and_strikes_a_leg(table):
    table.fire("Great", "Gutbuster", "Warhound", "gutbuster-ball", "arrow", 5, 14, "more")
    table.answer(table["Warlord"].id, "left-leg")
    assert table["Warlord"].shields == 0
    assert table.asking == "Left leg save: 5+ after −4"


def test_the_snapper_tears_a_reactor_out(table):
    table.do(fight, table["Warlord"].id, 12, 3, "snapper", "reactor", 4, 5, who=table["Slasher"].id)
    assert table["Warlord"].destroyed


def test_small_attackers_are_hit_first_and_gain_nothing_by_numbers(table):
    boyz = next(each for each in table.battle.formations if len(each.kinds) == 1 and len(each.units) > 9)
    table.do(fight, table["Warhound"].id, 3, who=boyz.id)
    assert len(table.battle.pieces[boyz.id].lost) == 1
    table.answer("gang-up", 2, 7, 7, "gang-up", 2)
    assert table.play.request.dice.count == 2


def test_the_krusher_tears_a_leg_off_and_the_titan_falls(content):
    table = Table(content, WARLORD, "Mekboy Gargant: Krusher Arm")
    table.do(fight, table["Warlord"].id, 12, 3, "krusher-arm", "left-leg", 5, 5, who=table["Mekboy"].id)
    assert table.asking == "Which way does Warlord Titan fall?"
