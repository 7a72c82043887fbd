import gzip
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from random import Random

import icepool
import pytest

from flagboss.content.model.datacards import View
from flagboss.content.model.library import Content
from flagboss.content.model.tables import Effect, Row, Table
from flagboss.rules.core.odds import Effort, TooManyWays
from flagboss.rules.epic.odds.aiming import where_it_lands, where_to_aim
from flagboss.rules.epic.odds.goals import GOALS
from flagboss.rules.epic.odds.volleys import Attack
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.store.battles import list_battles
from flagboss.store.database import Store
from tests.formats.generate import HERE
from tests.rules.epic.odds.generated import GARGANTS, house_rules, under_fire
from tests.rules.epic.odds.models import Model, brute_force_goals, past_power_fields, successes
from tests.table import Table as Battlefield
from tests.tablet import reopen

UNSAVED = Hit(1, bypass_shields=True, bypass_saves=True)


def armed_with(content, weapon, **figures):
    return Content(weapons={weapon: content.weapons[weapon].model_copy(update=figures)}).plus(content)


def shot(field, weapon, **options):
    firer = field.battle.pieces["1m0"]
    return Shot(firer.id, field.gun(firer.name, weapon).key, **options)


def assert_equals_brute_force(battle, attack, square):
    who = attack.target.who
    expected = brute_force_goals(battle, replace(attack, target=Target(who, 0, *square)), who)
    found = {goal: where_to_aim(battle, Effort(), attack, goal, square[0])[square] for goal in GOALS}
    assert found == expected


def assert_equals_icepool(battle, target, hits, square):
    attack = Attack((UNSAVED, hits), Target(target.id))
    for goal in GOALS:
        expected = Model(battle.content, target, goal).chance(icepool.Die([hits]), square, -9)
        assert where_to_aim(battle, Effort(), attack, goal, square[0])[square] == expected, goal


def any_square(dice, machine):
    view = dice.choice(machine.card.views)
    squares = ((row, n) for row, line in enumerate(view.grid) for n, each in enumerate(line) if each != ".")
    return view.id, *dice.choice(list(squares))


@pytest.mark.parametrize("seed", range(32))
def test_every_goal_equals_icepool_on_generated_tables(content, seed):
    dice = Random(seed)
    content = house_rules(dice, content)
    number, needs, save_mod, plus = (
        dice.randint(1, 4),
        dice.randint(2, 5),
        -dice.randint(0, 4),
        dice.randint(-1, 2),
    )
    figures = {"dice": str(number), "to_hit": f"{needs}+", "save_mod": str(save_mod), "damage_bonus": plus}
    content = armed_with(content, "colossus-battlecannon", **figures)
    field, battle, target = under_fire(dice, content)
    hits = successes(number, needs)
    if target.card.shields.kind == "power":
        hits = past_power_fields(hits, target.shields)
    elif target.shields:
        hits = successes(hits, 6)
    attack, square = Attack(shot(field, "Battlecannon"), Target(target.id)), any_square(dice, target)
    for goal in GOALS:
        expected = Model(content, target, goal).chance(hits, square, save_mod, plus)
        assert where_to_aim(battle, Effort(), attack, goal, square[0])[square] == expected, goal


@pytest.mark.parametrize(
    ("gargant", "goal", "square"),
    [
        (0, "fire", (2, 2)),
        (1, "weapon", (1, 0)),
        (0, "stop", (4, 0)),
        (1, "kill", (3, 0)),
    ],
)
def test_eight_dice_equal_icepool(content, gargant, goal, square):
    field, square = Battlefield(content, GARGANTS[gargant], "Colossus"), ("front", *square)
    attack = Attack(shot(field, "Battlecannon", bypass_shields=True), Target(field["Target"].id))
    expected = Model(content, field["Target"], goal).chance(successes(8, 4), square, -2)
    assert where_to_aim(field.battle, Effort(), attack, goal, "front")[square] == expected


@pytest.mark.parametrize("plus", [0, 1])
@pytest.mark.parametrize(("goal", "square"), [("stop", ("front", 3, 1)), ("weapon", ("rear", 1, 1))])
def test_a_location_that_is_hit_and_also_set_off_by_another_equals_icepool(content, goal, square, plus):
    """The belly gun sets off the boiler, and a magazine an arm. With no `plus`, their order cannot matter."""
    field = Battlefield(content, GARGANTS[1])
    attack = Attack((replace(UNSAVED, damage_bonus=plus), 3), Target(field["Target"].id))
    expected = Model(content, field["Target"], goal).chance(icepool.Die([3]), square, -9, plus)
    assert where_to_aim(field.battle, Effort(), attack, goal, square[0])[square] == expected


SHIPPED = {
    "a magazine beside an arm": (0, 0, {"left-magazine"}, ("front", 1, 1)),
    "a belly gun over a lost boiler": (0, 1, {"left-magazine", "right-magazine", "boiler"}, ("front", 4, 2)),
    "a low magazine and a lost foot": (
        1,
        1,
        {"left-magazine", "right-magazine", "left-foot"},
        ("rear", 3, 1),
    ),
    "a force field": (2, 2, set(), ("front", 2, 2)),
    "a magazine under a lost head": (2, 1, {"head"}, ("rear", 1, 1)),
}


def knocked_about(content, gargant, fires, wrecked):
    field = Battlefield(content, GARGANTS[gargant])
    target = replace(field["Target"], fires=fires, wrecked=frozenset(wrecked), bonuses=(("hull", 3),))
    return field.battle.with_piece(target), target


@pytest.mark.parametrize("case", SHIPPED)
def test_a_hit_on_the_shipped_cards_equals_brute_force(content, case):
    *state, square = SHIPPED[case]
    battle, target = knocked_about(content, *state)
    assert_equals_brute_force(battle, Attack((UNSAVED, 1), Target(target.id)), square)


@pytest.mark.parametrize("case", SHIPPED)
def test_two_hits_on_the_shipped_cards_equal_icepool(content, case):
    *state, square = SHIPPED[case]
    battle, target = knocked_about(content, *state)
    assert_equals_icepool(battle, target, 2, square)


def test_the_invented_cards_of_an_old_battle_equal_icepool_and_brute_force(home):
    home.mkdir()
    (home / "flagboss.db").write_bytes(gzip.decompress((HERE / "version-1" / "mid-roll.db.gz").read_bytes()))
    with closing(Store(home)) as store:
        battles = [reopen(store, each.id).state for each in list_battles(store)]
    assert battles
    for battle in battles:
        target = next(battle.machines)
        grid = target.card.view("front").grid
        square = next(("front", n, row.index("magazine")) for n, row in enumerate(grid) if "magazine" in row)
        assert_equals_icepool(battle, target, 2, square)
    assert_equals_brute_force(battle, Attack((UNSAVED, 1), Target(target.id)), square)


@pytest.mark.parametrize("seed", range(10))
def test_two_hits_equal_brute_force_on_generated_tables(content, seed):
    dice = Random(seed)
    _, battle, target = under_fire(dice, house_rules(dice, content, kinds=("D2", "D2+1")))
    attack = Attack((Hit(1, bypass_saves=True, damage_bonus=seed % 2), 2), Target(target.id))
    assert_equals_brute_force(battle, attack, any_square(dice, target))


@pytest.mark.parametrize("weapon", ["Thunderer", "Missiles"])
def test_a_real_weapon_equals_brute_force(content, weapon):
    field = Battlefield(content, GARGANTS[2], "Colossus")
    attack = Attack(shot(field, weapon), Target(field["Target"].id))
    assert_equals_brute_force(field.battle, attack, ("left", 1, 0))


def test_a_first_shot_that_burns_out_the_field_lets_the_cluster_guns_through(content):
    content = armed_with(content, "cluster-guns", dice="1", to_hit="1+", save_mod="-6")
    content = armed_with(content, "cluster-buster", to_hit="1+", save_mod="-6")
    generator = content.tables["force-field-damage"].model_copy(update={"dice": "D2+1"})
    content = Content(tables={generator.id: generator}).plus(content)
    field = Battlefield(content, GARGANTS[2], "Slasher Gargant: Cluster Buster")
    attack = Attack(shot(field, "Cluster"), Target(field["Target"].id))
    assert_equals_brute_force(field.battle, attack, ("left", 2, 0))


def test_a_location_table_has_one_chance(content):
    view = View(id="any", name="Any side", dice="2D3", rows=("2 .", "3-4 hull", "5 left-arm", "6 boiler"))
    card = content.datacards["mekboy-gargant"].model_copy(update={"views": (view,)})
    field = Battlefield(Content(datacards={card.id: card}).plus(content), GARGANTS[2])
    attack = Attack((UNSAVED, 2), Target(field["Target"].id))
    assert list(where_to_aim(field.battle, Effort(), attack, "stop")) == [("any", 0, 0)]
    assert_equals_brute_force(field.battle, attack, ("any", 0, 0))


def test_one_hit_lands_as_the_aim_dice_say(content):
    field = Battlefield(content, GARGANTS[0])
    landing = where_it_lands(field.battle, Effort(), Target(field["Target"].id, 0, "front", 3, 1))
    assert {place: chance * 36 for place, chance in landing.items()} == {
        "hull": 25,
        "boiler": 4,
        "belly": 1,
        "right-arm": 1,
        "right-foot": 1,
    }


def looping(content, *rolls):
    """A hull table whose rows from the third on each roll on it again, so many times."""
    again = Effect(do="roll", table="hull-damage")
    effects = [(Effect(do="immobilise"),), (), *((again,) * times for times in rolls)]
    rows = tuple(Row(range=str(n), title="A row", effects=each) for n, each in enumerate(effects, 1))
    hull = Table(id="hull-damage", name="Hull", rows=rows, source="player")
    view = View(id="any", name="Any side", dice="D2", rows=("1-2 hull",))
    card = content.datacards["mekboy-gargant"].model_copy(update={"views": (view,)})
    field = Battlefield(Content(tables={hull.id: hull}, datacards={card.id: card}).plus(content), GARGANTS[2])
    return field, Attack((UNSAVED, 1), Target(field["Target"].id))


def test_a_table_that_leads_to_itself_is_counted_as_far_as_play_follows_it(content):
    field, attack = looping(content, 1)
    found = where_to_aim(field.battle, Effort(), attack, "stop", "any")["any", 0, 0]
    assert found == sum(Fraction(4, 6) ** again for again in range(9)) / 6


def test_a_row_that_rolls_several_times_on_its_own_table_equals_brute_force(content):
    field, attack = looping(content, 3)
    assert_equals_brute_force(field.battle, attack, ("any", 0, 0))


def test_a_table_with_too_many_ways_round_is_refused(content):
    field, attack = looping(content, 1, 1, 1, 1)
    with pytest.raises(TooManyWays, match="too many ways"):
        where_to_aim(field.battle, Effort(5000), attack, "fire")
