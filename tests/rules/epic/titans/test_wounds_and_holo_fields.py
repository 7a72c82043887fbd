"""Bio-titans' wounds, and the holo-field."""

import pytest

from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn import orders
from tests.rules.epic.titans.test_titan_cards import ON
from tests.table import in_first_fire

GUNS = "Warlord Titan: Gatling Blaster, Quake Cannon, Inferno Gun"
HEAD, THORAX = ("front", 1, 3), ("left", 1, 3)


def shoot(table, square, *answers):
    target = Target(table["Hierodule"].id, 0, *square)
    table.do(take_hits, *answers, hit=Hit(0, table["Warlord"].id), target=target, hits=1)


def test_the_view_saves_and_the_square_gives_the_critical_roll(content):
    table = in_first_fire(content, GUNS, "Hierodule")
    shoot(table, HEAD, ON)
    assert table.asking == "Head save: 4+"
    table.answer(3)
    assert (table["Hierodule"].wounds, table.asking) == (1, "Critical hit on 5+")
    table.answer(5, 4, 3)
    assert table["Hierodule"].wounds == 4


@pytest.mark.parametrize(("healed", "dies"), [(1, True), (2, False)])
def test_a_collapsed_creature_is_hit_without_scatter_and_dies_unless_it_regenerates(content, healed, dies):
    table = in_first_fire(content, GUNS, "Hierodule")
    table.do(by_hand.change_wounds, who=table["Hierodule"].id, amount=6)
    shoot(table, HEAD, 1, 1)
    assert (table["Hierodule"].wounds, table["Hierodule"].destroyed) == (7, False)
    table.go_to("end", healed)
    assert [kill.by for kill in table.battle.kills] == ([table["Warlord"].id] if dies else [])


def test_a_punctured_thorax_bleeds_until_it_heals(content):
    table = in_first_fire(content, GUNS, "Hierodule")
    shoot(table, THORAX, ON, 1, 4, 6, 1)
    table.go_to("end", 1, 0)
    table.next_turn(3)
    assert table["Hierodule"].wounds == 5


def test_it_collapses_once_the_legs_of_both_sides_are_severed(content):
    table = in_first_fire(content, GUNS, "Hierodule")
    shoot(table, ("front", 0, 2), ON, 1, 4, 5)
    assert not table["Hierodule"].mark(marks.IMMOBILE)
    shoot(table, ("front", 0, 4), ON, 1, 4, 5)
    assert table["Hierodule"].number(marks.IMMOBILE) == marks.CANNOT_TURN


@pytest.fixture
def shimmering(content):
    unit = content.units["reaver-titan"].model_copy(update={"rules": ("titan", "holo-field")})
    content = content.model_copy(update={"units": content.units | {unit.id: unit}})
    return in_first_fire(content, GUNS, "Reaver Titan")


@pytest.mark.parametrize(("order", "needs"), [("first-fire", 4), ("advance", 3), ("charge", 2)])
def test_a_holo_field_saves_by_the_order(shimmering, order, needs):
    shimmering.do(orders.give_order, who=shimmering["Reaver"].id, order=order)
    shimmering.fire("Warlord", "Gatling", "Reaver", 3)
    assert shimmering.asking == f"Holo-field: {needs}+†"
    shimmering.answer(2)
    assert shimmering["Reaver"].shields == 3


def test_a_holo_field_scatters_a_barrage_but_stops_no_template(shimmering):
    shimmering.fire("Warlord", "Quake", "Reaver", "hit", 6, "done")
    shimmering.fire("Warlord", "Inferno", "Reaver", 6, "done")
    assert shimmering["Reaver"].shields == 2
