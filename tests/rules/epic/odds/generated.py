"""Seeded house rules: tables of any dice, with every effect, that lead on to one another."""

from dataclasses import replace
from itertools import pairwise
from typing import get_args

from flagboss.content.model.figures import read_dice
from flagboss.content.model.library import Content
from flagboss.content.model.tables import (
    NEEDS_DICE,
    PERILS,
    TEMPORARY,
    WITH_A_SCORE,
    Effect,
    Row,
    Table,
    Verb,
)
from tests.table import Table as Battlefield

GARGANTS = (
    'Great Gargant "Target": Gatling Cannon, Ripper Fist, Scorcher Turret, Gutbuster, Battle Cannon Head',
    'Slasher Gargant "Target": Deth Kanon, Cluster Buster',
    'Mekboy Gargant "Target": Deluxe Kustom Kannon, Buzz Saw Arm',
)
COMMON = ("bonus", "bonus", "bonus", "fires", "fires", "roll", "roll", "destroy-location")
VERBS = [verb for verb in get_args(Verb) if verb not in (*PERILS, "collapse", "fall")]
"""Those that the reference models know. test_titan_odds.py checks perils and falls."""


def table(dice, table_id, onward, kinds):
    printed = dice.choice(kinds)
    roll = read_dice(printed)
    starts = [roll.lowest, *sorted(dice.sample(range(roll.lowest + 1, roll.highest + 3), dice.randint(1, 2)))]
    ranges = [f"{low}-{high - 1}" for low, high in pairwise(starts)] + [f"{starts[-1]}+"]
    rows = (Row(range=each, title=each, effects=tuple(_effects(dice, onward))) for each in ranges)
    return Table(id=table_id, name=table_id, dice=printed, rows=tuple(rows), source="player")


def _effects(dice, onward):
    for verb in dice.sample((*COMMON, *VERBS), dice.randint(0, 3)):
        if verb not in ("roll", "roll-at", "roll-each"):
            yield _plain_effect(dice, verb)
        elif verb == "roll-each":
            yield Effect(do=verb, table="magazine-damage")
        elif verb == "roll-at" and "critical" in onward:
            yield Effect(do=verb, location=dice.choice(("beside", "boiler")))
            onward = ()
        elif verb == "roll" and onward:
            yield Effect(do=verb, table=dice.choice(onward))
            onward = ()


def _plain_effect(dice, verb):
    fixed = dict.fromkeys(("slow", "wounds", "fewer-dice", "hit-passengers"), 1) | dict.fromkeys(
        WITH_A_SCORE, 4
    )
    n = fixed.get(verb) or dice.choice((-1, 1, 1, 2))
    rolled = {"fires": dice.choice(("", "", "D2")), **dict.fromkeys(NEEDS_DICE, "D2")}.get(verb, "")
    temporary = verb in TEMPORARY and dice.random() < 0.3
    return Effect(do=verb, n=n, text="A note", dice=rolled, until_fire_roll=temporary)


def house_rules(dice, content, kinds=("D6", "2D6", "D10", "D4+1")):
    """Damage tables lead to a critical table and the Fire Table, and those to a last one."""
    leads = {"critical": ("fire", "aftermath"), "aftermath": ()}
    for card in content.datacards.values():
        leads |= {each.table: ("fire", "critical") for each in card.locations}
        leads |= {"boiler-damage": ("fire",), "weapon-damage": ("fire",)}
        leads |= {card.fire_table: ("aftermath",)} if card.fire_table else {}
    return Content(tables={key: table(dice, key, to, kinds) for key, to in leads.items()}).plus(content)


def creature_rules(dice, content, kinds=("D2", "D2+1")):
    """Tables that mostly add wounds, but may lower a bonus, or reach the thorax or the head."""
    usual = [Effect(do="bonus"), Effect(do="wounds", n=2), Effect(do="destroy-location")]
    rare = [
        Effect(do="bonus", n=-1),
        Effect(do="roll-at", location="thorax"),
        Effect(do="roll-at", location="head"),
    ]
    tables = {}
    for key in content.datacards["hierophant"].tables:
        effects = usual + rare * (key not in ("bio-head", "bio-thorax") and dice.random() < 0.15)
        made = table(dice, key, (), kinds)
        rows = (row.model_copy(update={"effects": tuple(dice.sample(effects, 2))}) for row in made.rows)
        tables[key] = made.model_copy(update={"rows": tuple(rows)})
    return Content(tables=tables).plus(content)


def under_fire(dice, content, firer="Colossus"):
    """A Gargant that has already been knocked about."""
    field = Battlefield(content, dice.choice(GARGANTS), firer)
    target = field["Target"]
    places = dice.sample([each.id for each in target.card.locations], 3)
    target = replace(
        target,
        fires=dice.choice((0, 0, 1, 2)),
        shields=min(dice.choice((0, 0, 1, 2)), 1 if target.card.shields.kind == "kustom" else 2),
        fitted_shields=target.fitted_shields or 4,
        bonuses=tuple(sorted((each, dice.randint(1, 4)) for each in places[:2])),
        wrecked=frozenset(places[2:]),
    )
    return field, field.battle.with_piece(target), target
