"""What a player's own tables and options do in a battle."""

import pytest

from flagboss.content.load import load_content
from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.machines.damage import LONGEST_CHAIN
from flagboss.rules.epic.machines.shields import repair_shields
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.shooting.loading import load
from flagboss.rules.epic.turn.orders import known_order, orders_for, roll_order
from tests.table import Table

GARGANT = 'Great Gargant "Boot": Gatling Cannon, Gatling Cannon, Gutbuster'
NETEPIC = "[options.netepic-shields]\non = true"


@pytest.fixture
def house(tmp_path):
    def table(toml):
        (tmp_path / "house.toml").write_text(toml)
        loaded = load_content(tmp_path)
        assert not loaded.problems
        return Table(loaded.content, GARGANT, "Colossus")

    return table


def rows(table, *effects, dice="D6"):
    lines = (f'{{ range = "{n}", title = "R{n}", effects = [{e}] }}' for n, e in enumerate(effects, 1))
    return f'[tables.{table}]\ndice = "{dice}"\nrows = [{", ".join(lines)}]\n'


def suffer(table, location, row=0):
    table.do(by_hand.record_damage, who=table["Boot"].id, location=location, row=row)


def chips(table):
    return [mark.text for mark in table["Boot"].marks if mark.text]


def test_lost_centimetres_add_up_and_a_charge_is_no_longer_offered(house):
    table = house(rows("foot-damage", '{ do = "slow", n = 2 }, { do = "no-charge" }'))
    suffer(table, "left-foot")
    suffer(table, "right-foot")
    assert chips(table) == ["Move −4cm", "No charging"]
    assert orders_for(table.battle, table["Boot"]).choices == ("first-fire", "advance")


@pytest.mark.parametrize(("face", "order"), [(1, "first-fire"), (4, "advance"), (6, "advance")])
def test_a_rolled_charge_is_an_advance_for_a_machine_that_cannot_charge(house, face, order):
    table = house(rows("foot-damage", '{ do = "no-charge" }'))
    suffer(table, "left-foot")
    table.do(roll_order, face, who=table["Boot"].id)
    assert known_order(table.battle, table["Boot"]) == order
    assert ("rolled a charge and is too damaged" in table.story) == (face == 6)


@pytest.mark.parametrize(("location", "halved"), [("right-arm", True), ("left-arm", False), ("hull", True)])
def test_halved_dice_belong_to_the_location_or_to_all_if_it_has_no_weapon(house, location, halved):
    table = house(rows("weapon-damage", '{ do = "half-dice" }') + rows("hull-damage", '{ do = "half-dice" }'))
    full = table.gun("Boot", "Gatling").weapon.attack_dice.plus
    suffer(table, location)
    table.fire("Boot", "Gatling", "Colossus")
    assert table.play.request.count == ((full + 1) // 2 if halved else full)


def test_a_row_with_no_effects_is_a_note_in_the_log(house):
    table = house('[tables.hull-damage]\nrows = [{ range = "1+", title = "Clang", text = "Buy a round." }]')
    before = table["Boot"]
    suffer(table, "hull")
    assert "Clang‡. Buy a round." in table.story
    assert table["Boot"] == before


def test_a_damaged_weapon_is_asked_about_each_end_phase_until_it_is_repaired(house):
    table = house(rows("weapon-damage", '{ do = "disable", repair = 4 }'))
    table.go_to("movement")
    suffer(table, "right-arm")
    assert table.gun("Boot", "Gatling").status == "damaged"
    table.go_to("end")
    assert table.asking == "Boot: repair its right arm on 4+"
    table.answer(3)
    table.next_turn()
    table.skip_all()
    assert chips(table) == ["Right arm: out of action until repaired"]
    table.go_to("end", 4)
    assert (table.gun("Boot", "Gatling").status, chips(table)) == ("", [])


def test_both_legs_must_be_mended_before_it_walks_again(house):
    table = house(rows("foot-damage", '{ do = "half-move", repair = 4 }'))
    table.go_to("movement")
    suffer(table, "left-foot")
    suffer(table, "right-foot")
    table.go_to("end", 6)
    assert table["Boot"].mark(marks.HALF_MOVE)
    table.answer(6)
    assert not table["Boot"].mark(marks.HALF_MOVE)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_lasting_damage_is_not_mended_with_the_repairable_kind(house, order):
    table = house(rows("foot-damage", '{ do = "half-move", repair = 4 }', '{ do = "half-move" }'))
    table.go_to("movement")
    for row in order:
        suffer(table, "left-foot", row)
    table.go_to("end")
    assert chips(table) == ["Half move"]
    assert not any("repair" in each for each in table.due)


@pytest.mark.parametrize("branches", [1, 2, 3, 12])
def test_a_table_that_leads_back_to_itself_stops(house, branches):
    table = house(rows("hull-damage", ", ".join(['{ do = "roll", table = "hull-damage" }'] * branches)))
    suffer(table, "hull")
    rolls = 0
    while table.asking and rolls <= LONGEST_CHAIN:
        table.answer(1)
        rolls += 1
    assert rolls <= LONGEST_CHAIN
    assert "the chain stops here" in table.story


def hit(table, name, hits, *answers, **options):
    table.do(
        take_hits, *answers, hit=Hit(table[name].enemy, **options), target=Target(table[name].id), hits=hits
    )


def test_a_2d10_location_table_leads_to_a_2d6_damage_table(house):
    table = house(
        """
        [datacards.great-gargant]
        views = [{ id = "front", name = "Any", dice = "2D10", rows = ["2-4 .", "5-17 hull", "18-20 head"] }]
        [tables.head-damage]
        dice = "2D6"
        rows = [
          { range = "2-11", title = "Dent" },
          { range = "12", title = "Gone", effects = [{ do = "destroy-location" }] },
        ]
        """
    )
    hit(table, "Boot", 3, bypass_shields=True, bypass_saves=True)
    assert table.asking == "Location for hit 1 of 3 (2D10)"
    table.answer(4, 18)
    assert table.asking == "Head damage (2D6)"
    table.answer(12, 20)
    assert table["Boot"].wrecked == {"head"}
    assert table.story.count("goes wide") == 2


@pytest.mark.parametrize(("toml", "save_mod", "left"), [("", 0, 4), (NETEPIC, 0, 6), (NETEPIC, -1, 4)])
def test_netepic_shields_fall_only_to_a_save_modifier(house, toml, save_mod, left):
    table = house(toml)
    hit(table, "Colossus", 2, save_mod=save_mod)
    assert (table["Colossus"].shields, table.asking) == (left, None)


def test_a_weak_hit_can_still_flicker_through_netepic_power_fields(house):
    table = house(NETEPIC)
    hit(table, "Boot", 3, 1, 1)
    assert table["Boot"].shields == 7
    assert table.asking == "Tap the square on Boot"


@pytest.mark.parametrize(("toml", "needs"), [("", 5), (NETEPIC, 4)])
def test_netepic_shields_return_more_easily(house, toml, needs):
    table = house(toml)
    hit(table, "Colossus", 2, save_mod=-2)
    table.do(repair_shields, who=table["Colossus"].id)
    assert table.play.request.needs == needs


@pytest.mark.parametrize(
    ("on", "rolled", "left", "hits"), [("false", 4, 0, 1), ("true", 4, 2, 0), ("true", 9, 0, 1)]
)
def test_the_ball_can_lose_a_centimetre_for_each_shield(house, on, rolled, left, hits):
    table = house(f"[options.ball-slowed-by-shields]\non = {on}")
    gutbuster = table.gun("Boot", "Gutbuster")
    ball = next(each for each in gutbuster.weapon.rounds if "ball" in each)
    table.do(load, ball, who=table["Boot"].id, gun=gutbuster.key)
    table.fire("Boot", "Gutbuster", "Colossus", "hit", rolled)
    assert table["Colossus"].shields == left
    assert ("save" in table.asking) == bool(hits)
    assert (f"roll to {max(rolled - 6, 0)}cm" in table.story) == (on == "true")
