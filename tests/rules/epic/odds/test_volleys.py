from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest

from flagboss.content.model.library import Content
from flagboss.rules.core.odds import Effort
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.odds.volleys import (
    Attack,
    aimed_apart,
    casualties,
    lays_template,
    part_losses,
    unsaved_hits,
)
from flagboss.rules.epic.registry import UNAIMED
from flagboss.rules.epic.shooting.armament import guns
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from tests.armies import everything
from tests.rules.epic.odds.models import every_way, past_power_fields, successes
from tests.table import Table


def as_list(die):
    return [die.probability(number) for number in range(die.max_outcome() + 1)]


def attack(table, firer, weapon, at, caught=1, **options):
    return Attack(
        Shot(table[firer].id, table.gun(firer, weapon).key, **options), Target(table[at].id), caught
    )


def assert_equals_brute_force(battle, volley):
    expected = Counter()
    for chance, after, _ in every_way(battle, volley, volley.caught):
        expected[len(after.pieces[volley.target.who].lost)] += chance
    assert dict(enumerate(casualties(battle, Effort(), volley))) == expected


@pytest.mark.parametrize("seed", range(20))
def test_unsaved_hits_equal_icepool(seed):
    dice = Random(seed)
    number, needs, save, modifier = (
        dice.randint(0, 12),
        dice.randint(1, 7),
        dice.randint(1, 6),
        dice.randint(-4, 1),
    )
    hits = successes(number, needs)
    expected = hits.map(lambda hit: hit - successes(hit, save - modifier))
    assert unsaved_hits(number, needs, save, modifier) == as_list(expected)


def test_losses_follow_cover_and_stop_at_the_last_model(content):
    table = Table(content, "Lungbursta Squadron", "Colossus")
    volley = attack(table, "Colossus", "Battlecannon", "Lungbursta", cover="soft-cover")
    save = table["Lungbursta"].units[0].saves_on
    expected = successes(8, 5).map(lambda hits: hits - successes(hits, save + 2)).clip(0, 3)
    assert casualties(table.battle, Effort(), volley) == as_list(expected)


def test_on_a_template_it_counts_the_hits_past_fields_that_are_still_to_be_rolled(content):
    table = Table(content, "Great Gargant", "Colossus")
    hits = successes(16, 6)
    expected = (icepool.d6 + 6).map(lambda n: past_power_fields(hits, n))
    assert casualties(table.battle, Effort(), attack(table, "Colossus", "Bolters", "Great")) == as_list(
        expected
    )


@pytest.mark.parametrize(
    "victim",
    ["Overlord Armoured Airship", "Kustom Kannon Speedsta", "Dragsta", "Lungbursta Squadron", "Land Train"],
)
@pytest.mark.parametrize("barrage", [False, True])
def test_special_defences_equal_brute_force(content, victim, barrage):
    table = Table(content, victim, "Colossus")
    target = next(iter(table.battle.pieces.values()))
    hits = Attack((Hit(1, "1m0", save_mod=-1, barrage=barrage), 3), Target(target.id))
    assert_equals_brute_force(table.battle, hits)


def test_a_barrage_is_counted_for_the_models_under_it(content):
    table = Table(content, "Goff Clan", "Colossus")
    barrage = attack(table, "Colossus", "Doomsday", "Goff Boyz", caught=4)
    assert lays_template(table.battle, Effort(), barrage)
    assert not lays_template(table.battle, Effort(), attack(table, "Colossus", "Bolters", "Goff Boyz"))
    assert_equals_brute_force(table.battle, barrage)


def test_each_part_of_a_train_has_its_own_chance(content):
    table = Table(content, "Land Train: Mortar")
    hits = Attack((Hit(1, save_mod=-2, bypass_shields=True), 1), Target(table["Land Train"].id))
    assert part_losses(table.battle, Effort(), hits) == {0: Fraction(1, 3), 1: Fraction(1, 2)}


def test_the_odds_do_not_tell_which_bubble_is_live(content):
    table = Table(content, "Bubble Chukka Speedsta;Goff Clan", "Colossus")
    table.fire("Bubble", "Bubble", "Colossus")
    while table.play.request:
        table.answer(table.play.request.answers()[-1])
    (live,) = [mark for mark in table.battle.marks if mark.seen_by is not None and mark.value]
    dud = MarkPlaced("", live.key, 0, seen_by=live.seen_by).apply(table.battle)
    for gun in guns(content, table["Colossus"]):
        volley = Attack(Shot(table["Colossus"].id, gun.key), Target(table["Goff Boyz"].id))
        assert casualties(table.battle, Effort(), volley) == casualties(dud, Effort(), volley)


def test_every_weapon_in_the_game_has_odds_that_add_up(content):
    battle = Table(content, everything(content, "ork"), everything(content, "squat")).battle
    dice, tried = Random(1), set()
    for piece in battle.pieces.values():
        foes = [each for each in battle.pieces.values() if each.side != piece.side]
        for gun in guns(battle.content, piece):
            if gun.shoots and gun.fires_as.way not in UNAIMED and gun.weapon.id not in tried:
                tried.add(gun.weapon.id)
                volley = Attack(Shot(piece.id, gun.key), Target(dice.choice(foes).id), caught=2)
                assert sum(casualties(battle, Effort(), volley)) == 1, gun.weapon.name
    assert len(tried) > 50


@pytest.mark.parametrize("victim", ["Colossus", "Guild Biker Company"])
def test_a_traktor_battery_equals_brute_force(content, victim):
    table = Table(content, "Traktor Kannon Battery", victim)
    name = next(piece.name for piece in table.battle.pieces.values() if piece.side)
    assert_equals_brute_force(table.battle, attack(table, "Traktor", "Traktor", name, firers=2))


def test_guns_that_find_their_own_targets_are_counted_singly(content):
    table = Table(content, "Shokk Attack Gun Battery")
    battery, one_gun = (attack(table, "Shokk", "Shokk", "Warriors", firers=n) for n in (0, 1))
    assert aimed_apart(table.battle, battery.by)
    assert casualties(table.battle, Effort(), battery) == casualties(table.battle, Effort(), one_gun)
    assert_equals_brute_force(table.battle, one_gun)


def test_netepic_shields_are_followed(content):
    option = content.options["netepic-shields"].model_copy(update={"on": True})
    table = Table(Content(options={option.id: option}).plus(content), "Colossus")
    weak, strong = (Attack((Hit(1, save_mod=mod), 7), Target(table["Colossus"].id)) for mod in (0, -3))
    assert casualties(table.battle, Effort(), weak) == [1]
    assert casualties(table.battle, Effort(), strong) == [Fraction(1, 2)] * 2
