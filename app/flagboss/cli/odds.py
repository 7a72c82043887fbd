"""`flagboss odds`."""

from argparse import Namespace
from fractions import Fraction

from flagboss import limits
from flagboss.cli.common import datacard_called, players_content, write_json
from flagboss.content.model.datacards import Datacard
from flagboss.content.model.figures import Dice, score
from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.rules.core.dice import percent
from flagboss.rules.core.odds import Effort
from flagboss.rules.core.words import many
from flagboss.rules.epic.combat.rounds import CombatRoll
from flagboss.rules.epic.machines.shields import heat_dice, overheat_chance
from flagboss.rules.epic.odds.melee import duel
from flagboss.rules.epic.odds.risks import ablaze, sees_out
from flagboss.rules.epic.odds.trials import ALONE, alone
from flagboss.rules.epic.odds.volleys import unsaved_hits

Odds = dict[str, tuple[str, Fraction]]
"""JSON key to label and chance."""
MOST_TURNS = 100
WHOSE = {"rulebook": "the rulebook’s", "netepic": "NetEpic’s", "stand-in": "stand-in", "player": "your own"}


def run(args: Namespace) -> int:
    odds = {"heat": _heat, "melee": _melee, "shoot": _shoot, "fires": _fires}[args.question](args)
    if args.json:
        write_json({key: str(chance) for key, (_, chance) in odds.items()})
    else:
        for label, chance in odds.values():
            print(f"{label}: {percent(chance)} ({chance})")
    return 0


def _within(option: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise BadInput(f"{option} {value}: the limit is {least} to {most}")
    return value


def _score(option: str, typed: str) -> int:
    if (needs := score(typed)) is None or not typed.rstrip("+ ").strip().isdecimal():
        raise BadInput(f"{option} {typed}: expected a score such as 4 or 4+")
    return _within(option, needs, 1, 99)


def _heat(args: Namespace) -> Odds:
    battle = alone(players_content(), "mekboy-gargant")
    dice = heat_dice(battle.machine(ALONE), _within("--turn", args.turn, 1, MOST_TURNS))
    return {"overheat": (f"The field overheats in turn {args.turn}", overheat_chance(battle, dice))}


def _melee(args: Namespace) -> Odds:
    dice = 2 + _within("--extra-dice", args.extra_dice, 0, limits.DICE - 2)
    mine = CombatRoll("", Dice(dice, plus=args.caf), side=0, reroll=args.reroll)
    result = duel(mine, CombatRoll("", Dice(2, plus=args.vs), side=1))
    return {key: (key.capitalize(), chance) for key, chance in result._asdict().items()}


def _shoot(args: Namespace) -> Odds:
    dice, needs = _within("--dice", args.dice, 0, limits.DICE), _score("--to-hit", args.to_hit)
    save = None if args.save.lower() in ("none", "-", "0") else _score("--save", args.save)
    return {"kill": ("At least one unsaved hit", 1 - unsaved_hits(dice, needs, save, args.save_mod)[0])}


def _fires(args: Namespace) -> Odds:
    content = players_content()
    card = _card_that_burns(content, args.card)
    fires = _within("--fires", args.fires, 0, limits.DICE)
    turns = _within("--turns", args.turns, 0, MOST_TURNS)
    standing = [Fraction(1), *sees_out(ablaze(alone(content, card.id), ALONE, fires), Effort(), ALONE, turns)]
    source = WHOSE[content.tables[card.fire_table].source_of("rows")]
    label = f"{card.name} burns out within {many(turns, 'end phase')} ({source} Fire Table)"
    return {"destroyed": (label, 1 - standing[-1])}


def _card_that_burns(content: Content, typed: str) -> Datacard:
    card = datacard_called(typed, content.datacards)
    if not card.fire_table:
        burning = [each.id for each in content.datacards.values() if each.fire_table]
        raise BadInput(f"{typed} has no Fire Table; these have: {', '.join(burning)}")
    return card
