"""No rule in the content may be left for the players to remember.

Each special rule is played: a unit that has it is put through a drill, with the rule and without, and
something that the players see must differ. A rule that the drill cannot reach has a scene of its own.
"""

import re
from dataclasses import replace
from random import Random

import pytest

from flagboss.content.load import load_content
from flagboss.rules.core.play import Play
from flagboss.rules.core.requests import Throw
from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.battle.state import PHASES, Machine
from flagboss.rules.epic.combat.fights import fight
from flagboss.rules.epic.game import EPIC, unsaved_battle
from flagboss.rules.epic.registry import job
from flagboss.rules.epic.shooting.armament import guns, working_rules
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.firing import fire
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn.checklist import battle_offers, checklist, offers
from flagboss.rules.epic.turn.morale import check_morale
from flagboss.rules.epic.turn.orders import give_order, orders_for
from flagboss.rules.epic.turn.sequence import begin_battle
from tests.armies import everything
from tests.table import Table

PLAYED = [rule.id for rule in load_content().content.rules.values() if rule.remind not in PHASES]
MOST_ANSWERS = 12
GREAT = "Great Gargant: Gutbuster, Ripper Fist, Gork Head"
MEKBOY = "Mekboy Gargant: Krusher Arm"
WARLORD = "Warlord Titan: Laser Burner, Power Ram"
MOB = 'Goff Clan; Big Mob; Great Gargant "Alf"; Slasher Gargant "Bert"'


def begin(*answers):
    return lambda table: table.do(begin_battle, *answers)


def tap(name, button, *answers):
    """An answer that starts with @ is the unit of that name."""
    return lambda table: table.do_offer(
        name, button, *(table[each[1:]].id if str(each).startswith("@") else each for each in answers)
    )


def hit(name):
    return lambda table: table.do(take_hits, hit=Hit(1), target=Target(table[name].id), hits=1)


def check(name, **how):
    return lambda table: table.do(check_morale, who=table[name].id, **how)


def wound(table):
    table.do(by_hand.change_wounds, who=table["Hierodule"].id, amount=1)


def burn(table):
    table.do(by_hand.change_fires, who=table["Great"].id, amount=1)
    table.go_to("end")


def empty_the_battlecar(table):
    table.do(by_hand.clear_mark, who=table["Battlecar"].id, key=marks.ABOARD)


def shoot_heavy_bolters(table):
    table.fire("Thunderer D", "Heavy", "Warriors")


def collapse(table):
    while "building" in table.asking.lower():
        table.answer(table.play.request.answers()[0])


def lead(table):
    table.remove("Rhino", 0, 1, 2)
    table.go_to("end")
    table.next_turn()


def shoot(name, weapon, at, *answers):
    return lambda table: table.fire(name, weapon, at, *answers)


def face(rule):
    """Swaps the enemy for a Reaver, whose only special rule is this."""

    def swap(table):
        content = table.content
        reaver = content.units["reaver-titan"].model_copy(update={"rules": (rule,)})
        content = content.model_copy(update={"units": content.units | {reaver.id: reaver}})
        table.play = Table(content, table.battle.setup.forces[0].army, "Reaver Titan").play

    return swap


def given(section, entry_id, rule):
    """Starts again with that data sheet or weapon given the rule, which no shipped card has."""

    def swap(table):
        entries = getattr(table.content, section)
        entry = entries[entry_id].model_copy(update={"rules": (rule,)})
        content = table.content.model_copy(update={section: entries | {entry_id: entry}})
        table.play = Table(content, *(force.army for force in table.battle.setup.forces)).play

    return swap


def rhinos(rule):
    return given("units", "rhino", rule)


def bolters(rule):
    return lambda table: given("weapons", table.gun("Rhino", "").weapon.id, rule)(table)


def charge(name):
    return lambda table: table.do(give_order, who=table[name].id, order="charge")


def orders(table):
    table.go_to("orders")


def turn_1(table):
    table.go_to("movement")


SCENES = {
    # The rule: the army, what it does, and what the log or the prompt then says.
    "battlements": (
        'Land Train "Oath": Berserker; Thunderer Detachment',
        [empty_the_battlecar, tap("Oath", "Load troops", "@Thunderer D"), shoot_heavy_bolters],
        r"fires Heavy Bolters at Warriors \(Warlord\)$",
    ),
    "berserkers": (
        "Berserker Detachment",
        [check("Berserker", engaged=True)],
        "as Berserkers in close combat",
    ),
    "big-mob": (MOB, [begin(), Table.skip_all, orders, tap("Bert", "No signal", 6)], "Bert.*charge"),
    "bloodlust": ("Banelord Titan", [lead, shoot("Banelord", "Battlehead", "Warriors")], "1 bloodlust"),
    "command-rule": ("Goff Clan", [turn_1, tap("Goff Boyz", "Out of command")], "must charge"),
    "dreadnought": (
        "Goff Clan; Dreadnought Mob",
        [turn_1, tap("Dreadnought", "Out of command")],
        "Its order is rolled",
    ),
    "fires": (GREAT, [burn], "Fire Table for Great"),
    "gutbuster": (GREAT, [begin(1)], "load the Gutbuster"),
    "hard-to-hit-charging": (
        "Warhound Titan",
        [turn_1, charge("Warhound"), shoot("Thunderers", "Heavy", "Warhound")],
        "for its speed",
    ),
    "holo-field": (
        WARLORD,
        [face("holo-field"), hit("Reaver"), lambda t: t.answer("charge")],
        "Holo-field: 2",
    ),
    "idol-head": (f"Goff Clan; Wildboyz Mob; {GREAT}", [check("Wildboyz")], "within 25cm of Great"),
    "krusher": (MEKBOY, [tap("Mekboy", "Fight", "@Rhino", 12, 2)], "Throw the wreck"),
    "kustom-field": (MEKBOY, [hit("Mekboy")], "Flicker"),
    "kustom-save": ("Battlewagon Squadron; Kustom: Kustom Force Field", [hit("Battlewagon")], "Field† save"),
    "kustomised": ("Battlewagon Squadron; Kustom: Armor Plating", [hit("Battlewagon")], r"save: 3\+"),
    "laser-burner": (WARLORD, [face("titan"), tap("Warlord", "Fight", "@Reaver", 12, 2)], "laser burner"),
    "power-ram": (
        WARLORD,
        [face("titan"), tap("Warlord", "Fight", "@Reaver", 12, 2, "no", "head", 1)],
        "driven back",
    ),
    "regeneration": ("Hierodule", [wound, lambda table: table.go_to("end")], "regenerate 1 wound"),
    "power-fields": (GREAT, [begin(6), hit("Great")], "raises 12 power fields"),
    "runtherdz": ("Goff Clan; Hop Splat Battery", [turn_1, tap("Hop", "Out of command")], "nearest enemy in"),
    "saw": (GREAT, [tap("Great", "Fight", "@Rhino")], "fight with its Ripper Fist"),
    "termite": ("Termite Detachment", [tap("Termite", "Plough"), collapse], "crushes the Termite on 4"),
    "top-heavy": ("Warlord Titan: Deathstrike Cannon", [begin()], "moves at half rate"),
    "tows": (
        "Hop Splat Battery; Wartrack Squadron",
        [tap("Hop", "Hitch", "@Wartrack")],
        "hitches up to Wartrack",
    ),
    "elite": ("Colossus", [rhinos("elite"), tap("Rhino", "Spend an Elite")], "reroll†: 0 left"),
    "fearless": ("Colossus", [rhinos("fearless"), check("Rhino")], r"\A\sNone\Z"),
    "regenerates": ("Colossus", [rhinos("regenerates"), hit("Rhino"), lambda t: t.answer(1)], "down until"),
    "point-defence": (
        "Goff Clan",
        [bolters("point-defence"), turn_1, charge("Rhino S"), shoot("Rhino S", "", "Goff")],
        r"Rhino Squadron fires [^(]*$",
    ),
    "d3-hits": ("Goff Clan", [bolters("d3-hits"), shoot("Rhino S", "", "Goff", 1)], "How many hits"),
    "artillery-dice": (
        "Goff Clan",
        [bolters("artillery-dice"), shoot("Rhino S", "", "Goff")],
        "Artillery dice",
    ),
    "void-shields": ("Colossus", [hit("Colossus")], "loses 1 void shield"),
}


@pytest.fixture(scope="module")
def every_unit(content):
    """Turn 1 of a battle between armies of every card."""
    races = dict.fromkeys(card.race for card in content.cards.values())
    others = [group for race in races if race != "ork" for group in everything(content, race).groups]
    orks = everything(content, "ork")
    play = unsaved_battle(content, orks, orks.model_copy(update={"groups": tuple(others)}), Random(1))
    return replace(played(play.state, job("", begin_battle), 0, most=1000).state, turn=1, phase="movement")


def without(battle, rule):
    """The same battle, had the rule never been written. A weapon with the rule fires as any other."""

    def plain(entry, **changes):
        if rule not in entry.rules:
            return entry
        return entry.model_copy(update={"rules": tuple(set(entry.rules) - {rule}), **changes})

    weapons = {key: plain(each, way="direct") for key, each in battle.content.weapons.items()}
    pieces = {who: replace(p, units=tuple(map(plain, p.units))) for who, p in battle.pieces.items()}
    return replace(battle, pieces=pieces, content=battle.content.model_copy(update={"weapons": weapons}))


def played(battle, begun, seed, most=MOST_ANSWERS):
    play, luck = Play(EPIC, battle, Random(seed)), Random(seed)
    play.begin(begun.action, begun.args)
    while play.request and play.cursor < most:
        if isinstance(play.request, Throw):
            play.roll()
        else:
            play.answer(luck.choice(play.request.answers()))
    return play


def taps(battle, piece):
    """It shoots, is hit, fights, checks its morale and loses models."""
    who, foes = piece.id, {each.units[0].type: each for each in battle.formations if each.side != piece.side}
    for gun in guns(battle.content, piece):
        for foe in foes.values():
            shot = Shot(who, gun.key, observed=True, indirect="barrage" in gun.weapon.fire_mode)
            yield job("", fire, shot=shot, target=Target(foe.id))
    for model, *_ in piece.kinds.values():
        for psychic in (False, True):
            yield job("", take_hits, hit=Hit(piece.enemy, psychic=psychic), target=Target(who, model), hits=2)
        yield job("", by_hand.toggle_model, who=who, model=model)
    yield job("", fight, who=who)
    if not isinstance(piece, Machine):
        yield job("", check_morale, who=who)


def drill(battle, who, script):
    """What the players see of one unit, scene by scene."""
    piece = battle.pieces[who]
    yield orders_for(battle, piece), offers(battle, piece), battle_offers(battle)
    for seed in range(3):
        for each in script:
            play = played(battle, each, seed)
            yield play.steps, play.request
    for phase in PHASES:
        yield checklist(replace(battle, phase=phase))


@pytest.mark.parametrize("rule", SCENES)
def test_a_special_rule_plays_out_in_its_scene(content, rule):
    army, deeds, words = SCENES[rule]
    table = Table(content, army, "Warrior Brotherhood; Rhino Squadron")
    for deed in deeds:
        deed(table)
    assert re.search(words, f"{table.story}\n{table.asking}", re.MULTILINE)


@pytest.mark.parametrize("rule", [rule for rule in PLAYED if rule not in SCENES])
def test_a_special_rule_with_no_reminder_changes_how_its_units_play(every_unit, rule):
    battle, plain = every_unit, without(every_unit, rule)
    for piece in battle.pieces.values():
        if rule in working_rules(battle.content, piece):
            script = list(taps(battle, piece))
            scenes = zip(drill(battle, piece.id, script), drill(plain, piece.id, script), strict=True)
            if any(with_rule != without_rule for with_rule, without_rule in scenes):
                return
    pytest.fail(f"nothing plays {rule}: give it a procedure, or a phase to `remind` in")


def test_every_rule_of_a_unit_or_weapon_is_a_special_rule(content):
    named = {rule for each in (*content.units.values(), *content.weapons.values()) for rule in each.rules}
    assert named <= set(content.rules)
