import pytest

from flagboss.rules.epic.army import Army, Fit, Group, Pick
from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.machines.damage import fight_fires
from flagboss.rules.epic.machines.shields import overheat_chance, roll_fields
from flagboss.rules.epic.shooting import loading
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn import sequence
from tests.table import Table

GREAT = 'Great Gargant "Great": Gatling Cannon, Ripper Fist, Observation Turret, Scorcher Turret, Gutbuster'
SLASHER = 'Slasher Gargant "Slasher": Deth Kanon, Ripper Fist, Cluster Buster'
MEKBOY = 'Mekboy Gargant "Mek": Deluxe Kustom Kannon, Buzz Saw Arm'
FOES = 'Great Gargant "Foe": Gatling Cannon, Battle Cannon Head; Warrior Detachment; Colossus'
BELLY, HULL, OTHER_HULL, HEAD = ("front", 4, 2), ("front", 1, 2), ("front", 2, 1), ("front", 0, 2)
LEFT_ARM, FOOT, BOILER = ("front", 1, 4), ("front", 4, 0), ("rear", 3, 2)
ON = "on target"


@pytest.fixture
def table(content):
    return Table(content, ";".join((GREAT, SLASHER, MEKBOY)), FOES)


def set_fields(table, name, number):
    table.do(by_hand.change_fitted_shields, who=table[name].id, amount=number)


def hit(table, name, square, *answers, hits=1, **options):
    if table[name].fitted_shields is None:
        set_fields(table, name, 0)
    target = Target(table[name].id, 0, *square)
    table.do(take_hits, *answers, hit=Hit(table[name].enemy, **options), target=target, hits=hits)


def damage(table, name, square, *rolls):
    hit(table, name, square, ON, *rolls, bypass_saves=True, bypass_shields=True)


@pytest.mark.parametrize(("name", "roll", "fields"), [("Great", 3, 9), ("Slasher", 3, 5), ("Slasher", 6, 6)])
def test_starting_fields(table, name, roll, fields):
    table.do(roll_fields, roll, who=table[name].id)
    assert (table[name].shields, table[name].most_shields) == (fields, fields)


@pytest.mark.parametrize(("kind", "fields"), [("Great", 12), ("Slasher", 6)])
def test_a_boss_has_full_fields_with_no_roll(content, kind, fields):
    mob = tuple(
        Fit(datacard=f"{each.lower()}-gargant", name=n) for each, n in ((kind, "Boss"), ("Slasher", "Lad"))
    )
    table = Table(content, Army(groups=(Group(picks=(Pick(card="gargant-big-mob", machines=mob),)),)))
    assert table["Boss"].shields == fields
    assert [due for due in table.due if "fields" in due] == ["Lad: roll its fields"]


def test_fields_are_rolled_at_the_first_hit_if_set_up_was_skipped(table):
    table.do(take_hits, 2, 1, hit=Hit(1), target=Target(table["Great"].id), hits=1)
    assert table["Great"].shields == 7


def test_flicker_is_not_rolled_once_the_last_field_falls(table):
    set_fields(table, "Great", 2)
    hit(table, "Great", HULL, 1, 5, hits=4)  # a 6 and a 2, then a 5
    assert table["Great"].shields == 0
    assert table.asking == "Aim dice for hit 1 of 2"


def test_aim_shifts_as_the_firer_sees_it(table):
    hit(table, "Great", HULL, "left", save_mod=-1)
    assert table.asking == "Right magazine save: 2+ after −1"


@pytest.mark.parametrize(("square", "shift"), [(BELLY, "down"), (HEAD, "up"), (LEFT_ARM, "right")])
def test_a_shot_off_the_template_misses(table, square, shift):
    hit(table, "Great", square, shift)
    assert table.asking is None
    assert "goes wide" in table.story


def test_an_empty_mount_is_a_miss_but_an_empty_head_is_a_head(table):
    hit(table, "Foe", BELLY, ON)
    assert table.asking is None
    hit(table, "Great", HEAD, ON)
    assert table.asking == "Head save: 2+"


def test_a_weapons_bonus_is_its_own(table):
    damage(table, "Great", LEFT_ARM, 2)
    assert (table["Great"].bonus("left-arm"), table["Great"].wrecked) == (1, set())
    damage(table, "Great", LEFT_ARM, 2)
    assert table["Great"].wrecked == {"left-arm"}
    assert table["Great"].bonus("right-arm") == 0
    assert table.gun("Great", "Ripper").status == "wrecked"


def test_the_hull_is_one_location(table):
    damage(table, "Great", HULL, 5)
    damage(table, "Great", OTHER_HULL, 5)
    assert (table["Great"].bonus("hull"), table["Great"].fires) == (1, 1)


def test_a_mekboys_hull_is_thinner_behind(table):
    hit(table, "Mek", ("rear", 1, 2), ON, bypass_shields=True)
    assert table.asking == "Hull save: 4+"


def test_a_battle_cannon_head_saves_one_worse(table):
    hit(table, "Foe", HEAD, ON, save_mod=-2)
    assert table.asking == "Head save: 5+ after −2"
    table.answer(4)
    assert table.asking.startswith("Head damage")


def test_a_head_blown_off_takes_its_gun_and_later_head_hits_miss(table):
    damage(table, "Foe", HEAD, 5)
    foe = table["Foe"]
    assert (foe.wrecked, foe.fires, table.gun("Foe", "Head").status) == ({"head"}, 1, "wrecked")
    hit(table, "Foe", HEAD, ON)
    assert table.asking is None


@pytest.mark.parametrize(
    ("square", "roll", "mark", "fires"),
    [
        (FOOT, 4, marks.IMMOBILE, 0),
        (FOOT, 6, marks.IMMOBILE, 1),
        (BOILER, 3, marks.HALF_MOVE, 0),
        (BOILER, 6, marks.IMMOBILE, 1),
    ],
)
def test_feet_and_boiler_slow_it(table, square, roll, mark, fires):
    damage(table, "Great", square, roll)
    assert table["Great"].mark(mark)
    assert table["Great"].fires == fires


def test_a_magazine_hit_rolls_on_the_fire_table_at_once(table):
    damage(table, "Great", ("front", 1, 1), 3)
    assert table.asking == "Fire Table for Great, 1 fire (D6)"


@pytest.mark.parametrize(
    ("name", "fires", "roll", "after"),
    [
        ("Great", 3, 6, None),
        ("Great", 2, 5, 3),
        ("Slasher", 1, 6, None),
        ("Great", 1, 2, 0),
        ("Slasher", 1, 3, 1),
    ],
)
def test_the_fire_table(table, name, fires, roll, after):
    table.do(by_hand.change_fires, who=table[name].id, amount=fires)
    table.do(fight_fires, roll, who=table[name].id)
    assert (None if table[name].destroyed else table[name].fires) == after


def test_whoever_set_it_alight_has_the_kill(table):
    hit(table, "Slasher", HULL, ON, 6, by=table["Colossus"].id, bypass_saves=True)
    table.do(fight_fires, 6, who=table["Slasher"].id)
    assert [kill.by for kill in table.battle.kills] == [table["Colossus"].id]


def test_a_table_can_be_read_from_the_players_own_card(table):
    damage(table, "Great", HULL, ["bonus", "two-fires"])
    assert (table["Great"].bonus("hull"), table["Great"].fires) == (1, 2)


def test_heat_holds_and_then_overheats(table):
    table.do(sequence.switch_phases, on=False)
    for name in ("Great", "Slasher", "Foe"):
        set_fields(table, name, 1)
    table.do(loading.load, "gutbuster-ball", who=table["Great"].id, gun="belly")
    table.do(sequence.next_phase, "keep")
    assert table.asking is None
    table.do(sequence.next_phase, "keep", 4 + 5)
    assert (table.asking, table["Mek"].shields) == (None, 1)
    table.do(sequence.next_phase, "keep", 3 + 3 + 4)
    assert table.asking == "Field generator damage (D6)"
    table.answer(3)
    assert (table["Mek"].shields, table["Mek"].wrecked) == (0, {"generator"})


def test_a_field_shut_down_stays_down(content):
    table = Table(content, MEKBOY)
    table.next_turn("keep")
    table.next_turn("shut")
    table.next_turn()
    assert table.asking is None
    hit(table, "Mek", HULL)
    assert table.asking == "Aim dice"


def test_heat_odds(table):
    odds = [str(overheat_chance(table.battle, dice)) for dice in range(1, 6)]
    assert odds == ["0", "1/6", "5/8", "65/72", "425/432"]


def test_a_kustom_field_lets_only_sixes_through_and_stays_up(table):
    hit(table, "Mek", HULL, 1, hits=3)
    assert (table.asking, table["Mek"].shields) == ("Aim dice", 1)


def test_a_kannon_misfire_rolls_on_the_weapon_table(table):
    table.fire("Mek", "Kannon", "Warrior", 0)
    assert table.asking == "Kannon damage (D6)"
    table.answer(3)
    assert (table["Mek"].wrecked, table["Warrior"].lost) == ({"kannon"}, set())


def test_the_artillery_dice_gives_the_kannons_attack_dice(table):
    table.fire("Mek", "Kannon", "Warrior", 8, model=1)
    assert table.play.request.count == 8


def test_a_gutbuster_fired_in_turn_one_is_ready_in_turn_three(content):
    table = Table(content, GREAT)
    table.do(sequence.begin_battle, 1, "gutbuster-explosive")
    table.next_turn()
    table.fire("Great", "Gutbuster", "Warriors", model=1)
    table.skip_all()
    table.go_to("end")
    assert table.asking is None
    table.next_turn()
    assert table.gun("Great", "Gutbuster").status == "reloading"
    table.go_to("end", "gutbuster-chain")
    table.next_turn()
    gun = table.gun("Great", "Gutbuster")
    assert (gun.status, gun.fires_as.name) == ("", "Gutbuster: Chain")


def test_the_ball_strips_every_shield(table):
    table.fire("Great", "Gutbuster", "Colossus", "gutbuster-ball", "hit", 14)
    assert table["Colossus"].shields == 0
    assert table.asking == "Colossus save: 5+ after −4"


def test_the_ball_does_not_strip_a_kustom_field(content):
    table = Table(content, GREAT, MEKBOY)
    table.fire("Great", "Gutbuster", "Mek", "gutbuster-ball", "hit", 14, 5)
    assert table["Mek"].shields == 1


def test_chainshot_does_nothing_to_a_gargant(table):
    table.fire("Great", "Gutbuster", "Foe", "gutbuster-chain")
    assert table.asking is None
    assert "only a Titan with legs" in table.story


def test_explosive_rounds_help_a_save_but_create_none(table):
    table.fire("Great", "Gutbuster", "Warrior", "gutbuster-explosive", 4, 4, model=1)
    assert len(table["Warrior"].lost) == 4


def test_the_deth_kanon_adds_two_to_damage(table):
    set_fields(table, "Foe", 0)
    table.fire("Slasher", "Deth", "Foe", 3, ON, 1, square=HULL)
    assert table.asking == "Hull damage (D6+2)"


def test_the_cluster_guns_roll_six_dice_at_a_titan_even_after_a_miss(table):
    table.fire("Slasher", "Cluster", "Foe", 1, square=HULL)
    assert (table.play.request.count, table.play.request.needs) == (6, 5)


def test_the_observation_turret_helps_against_one_target_a_turn(table):
    table.fire("Great", "Gatling", "Warrior", 0, observed=True)
    table.fire("Great", "Ripper", "Warrior")
    assert table.asking == "To hit: 3+ after +1 observation"
    table.answer(0)
    table.fire("Great", "Scorcher", "Colossus", observed=True)
    assert table.asking == "To hit: 3+"


def test_cover_counts_unless_the_weapon_ignores_it(table):
    table.fire("Great", "Scorcher", "Warrior", cover="hard-cover")
    assert table.asking == "To hit: 3+"
    table.answer(0)
    table.fire("Great", "Gatling", "Warrior", cover="hard-cover")
    assert table.asking is None
    assert "7 would be needed" in table.story


def test_two_of_a_kind_take_damage_apart(content):
    table = Table(content, "Great Gargant: Gatling Cannon; Great Gargant: Gatling Cannon")
    damage(table, "Great Gargant 1", HULL, 5)
    damage(table, "Great Gargant 1", HULL, 5)
    assert [(each.fires, each.bonus("hull")) for each in table.battle.machines] == [(1, 1), (0, 0)]


def test_psychic_hits_pass_a_kustom_field_but_not_power_fields(table):
    hit(table, "Mek", HULL, psychic=True)
    assert table.asking == "Aim dice"
    set_fields(table, "Great", 1)
    hit(table, "Great", HULL, psychic=True)
    assert table.asking.startswith("Flicker")
