"""An attack, from the dice that the abilities add to the hits that get through."""

from flagboss.content.skirmish import MOST
from flagboss.rules.core.actions import stored_as
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, choose, confirm, count, passes, successes
from flagboss.rules.core.words import doing, listed, many
from flagboss.rules.skirmish.actions import suffer, tell
from flagboss.rules.skirmish.events import FigureSet, Switched
from flagboss.rules.skirmish.state import Battle, Game, Unit
from flagboss.rules.square_grid.dice import handful

ASSAULT, RANGED, ORDNANCE, INDIRECT = "Assault", "Ranged", "Ordnance", "Indirect"
TROOPS, SHIELD_USED = "Counts as Troops", "Shield used"
PSYCHIC_DICE, INDIRECT_DICE, EXTRA_DICE, UNSTABLE_HITS = 6, 4, 2, 5
SCORES = range(2, 7)
"""The abilities need a die that can miss, and a 6 that hits."""
MORE_DICE = {"blade": (ASSAULT, False), "overrun": (ASSAULT, True), "heavy-bolters": (RANGED, True)}
"""The kind of attack, and whether the target has to be Troops or must not be."""
SIXES_AGAIN = {
    "berserk": (ASSAULT,),
    "rapid-fire": (RANGED, ORDNANCE),
    "psychic": (ASSAULT, RANGED, INDIRECT),
}


def dice_figure(mode: str) -> str:
    return f"{mode} dice"


def score_figure(mode: str) -> str:
    return f"{mode} to hit"


def abilities_in(battle: Battle, unit: Unit, mode: str) -> list[str]:
    """The names of those that can bear on this kind of attack."""
    return [
        rule.name
        for rule in battle.deck.rules_of(unit.card)
        if mode in (*SIXES_AGAIN.get(rule.id, ()), *MORE_DICE.get(rule.id, ())) or rule.id == "unstable"
    ]


@stored_as("attack", "who", "way")
def attack(game: Game, who: str, mode: str) -> Procedure[None]:
    unit = game.now.units[who]
    foes = {foe.id: foe.name for foe in game.now.on_field(1 - unit.side)}
    if not foes:
        yield tell(unit, "there is nobody left to attack")
        return
    at = yield from choose(f"{unit.name}, {mode.lower()} attack: at whom?", foes, unit.side, who)
    yield Said(f"{unit.name}: {mode.lower()} attack on {foes[at]}", (who, at))
    dice = yield from _base_dice(game, who, mode)
    yield from _ask_once(game, who, score_figure(mode), "what score hits?", SCORES[0], SCORES[-1])
    dice += yield from _extra_dice(game.now, unit, game.now.units[at], mode)
    hits, own_hits = yield from _roll_to_hit(game.now.units[who], mode, dice)
    yield Said(doing(unit.name, f"scores {many(hits, 'hit')}"), (who, at))
    # Before the saves, so that skipping those cannot spare the attacker.
    if own_hits:
        yield tell(unit, f"Unstable, {many(own_hits, 'hit')} on itself with no save")
    if unit.has("psychic"):
        own_hits += yield from _backlash(game.now, unit, game.now.units[at], mode, hits)
    yield from suffer(game, who, own_hits)
    if hits:
        yield from _take_hits(game, at, hits, who)


def _ask_once(game: Game, who: str, figure: str, question: str, least: int, most: int) -> Procedure[int]:
    """Ask for a figure from the base game, which then stays on the unit's card."""
    unit = game.now.units[who]
    if figure not in unit.figures:
        hint = "From your base rules, before abilities. The card remembers it."
        value = yield from count(f"{unit.name}: {question}", most, unit.side, who, least, hint)
        yield FigureSet(who, figure, value)
    return game.now.units[who].figures[figure]


def _base_dice(game: Game, who: str, mode: str) -> Procedure[int]:
    unit = game.now.units[who]
    if not unit.has("psychic"):
        return (yield from _ask_once(game, who, dice_figure(mode), "how many dice?", 1, MOST))
    most, hint = INDIRECT_DICE if mode == INDIRECT else PSYCHIC_DICE, "More hits bring more risk of backlash."
    return (yield from count(f"{unit.name}: how many dice?", most, unit.side, who, 1, hint))


def _extra_dice(battle: Battle, unit: Unit, target: Unit, mode: str) -> Procedure[int]:
    rules = [rule for rule in battle.deck.rules_of(unit.card) if rule.id in MORE_DICE]
    helping = [rule.name for rule in rules if MORE_DICE[rule.id] == (mode, target.is_on(TROOPS))]
    if helping:
        yield tell(unit, f"{EXTRA_DICE * len(helping)} more dice for {listed(helping)}")
    return EXTRA_DICE * len(helping)


def _roll_to_hit(unit: Unit, mode: str, dice: int) -> Procedure[tuple[int, int]]:
    """Roll the dice, and return the hits on the enemy and on the unit itself."""
    needs, by, who = unit.figures[score_figure(mode)], unit.side, unit.id
    title = f"{unit.name} to hit: {needs}+"
    if not unit.has("unstable") and not any(mode in SIXES_AGAIN.get(rule, ()) for rule in unit.card.rules):
        return (yield from successes(title, dice, needs, by, who)), 0
    hits, sixes = yield from handful(title, dice, needs, 6, by, who)
    if sixes and unit.has("unstable"):
        title = f"Unstable, the 6s again: {UNSTABLE_HITS}+ hits and a 1 hurts"
        more, ones = yield from handful(title, sixes, UNSTABLE_HITS, 1, by, who)
        return hits + more, ones
    while sixes:
        more, sixes = yield from handful(f"The 6s again: {needs}+", sixes, needs, 6, by, who)
        hits += more
    return hits, 0


def _backlash(battle: Battle, psyker: Unit, target: Unit, mode: str, hits: int) -> Procedure[int]:
    others = [foe.name for foe in battle.on_field(target.side) if foe.has("psychic")]
    doubled = mode == INDIRECT or target.has("psychic")
    if hits and others and not doubled:
        doubled = yield from confirm(
            f"Is {' or '.join(others)} in the target square?", psyker.side, psyker.id
        )
    risk = hits * 2 if doubled else hits
    if (yield from passes(f"Backlash: {risk}+ is safe", risk, psyker.side, psyker.id)):
        return 0
    yield tell(psyker, "hit by the backlash" + (f", as no D6 can reach {risk}" if risk > 6 else ""))
    return 1


def _take_hits(game: Game, who: str, hits: int, by: str) -> Procedure[None]:
    unit, blows = game.now.units[who], many(hits, "hit")
    if unit.has("shield") and not unit.is_on(SHIELD_USED):
        title = f"{unit.name}: use the Shield against {blows}?"
        if (yield from confirm(title, unit.side, who, "It works once a game.")):
            yield Switched(who, SHIELD_USED, True)
            yield tell(unit, f"the Shield stops {blows}", "key")
            return
    title, hint = (
        f"{blows} on {unit.name}: how many get through?",
        "After blocks and saves by your base rules.",
    )
    through = yield from count(title, hits, unit.side, who, hint=hint)
    if not through:
        yield tell(unit, "nothing gets through")
    yield from suffer(game, who, through, by)
