"""Each monster's procedures. The result is told, and the players apply it on the table."""

from flagboss import limits
from flagboss.content.model.figures import Dice, read_dice
from flagboss.content.old_world import Monsters
from flagboss.rules.core.actions import stored_as
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import (
    D3_HINT,
    Live,
    Procedure,
    choose,
    confirm,
    count,
    passes,
    roll,
    roll_row,
    successes,
)
from flagboss.rules.core.requests import D6
from flagboss.rules.core.scatter import HIT, MISFIRE, Artillery, Scatter, bearing
from flagboss.rules.core.words import many
from flagboss.rules.skirmish.actions import destroyed, suffer, tell
from flagboss.rules.skirmish.events import Switched
from flagboss.rules.skirmish.state import Skirmish, Unit

Game = Live[Skirmish[Monsters]]
STRENGTH, HAS_DIED, HORRIBLE = "Strength", "Has died once", "too-horrible-to-die"
GRABS_AGAIN, HITS_A_PACKMASTER, MOST_BOLTS, MOST_COUNTED = 4, 5, 3, 30


@stored_as("roll_attack", "who", "table")
def roll_attack(game: Game, who: str, table: str) -> Procedure[None]:
    unit = game.now.units[who]
    row, _ = yield from roll_row(game.now.deck.tables[table], unit.side, who)
    yield from _grind(game, who, row.title) if row.key == "grind" else strike(game, who, row.key)


@stored_as("strike", "who", "blow")
def strike(game: Game, who: str, blow: str) -> Procedure[None]:
    unit, does = game.now.units[who], game.now.deck.blows[blow]
    strength = f"{unit.figures[STRENGTH] + does.stronger}{unit.mark(STRENGTH)}"
    yield tell(unit, does.name, "key")
    if does.first and not (
        yield from confirm(does.first.format(strength=strength), unit.side, who, does.name)
    ):
        yield Said("No harm is done.", (who,))
        return
    dice = read_dice(does.dice)
    title = f"{does.name}: {dice} {does.counts}"
    rolled = yield from roll(title, dice, unit.side, who, D3_HINT if dice.sides == 3 else "")
    yield Said(does.tells.format(roll=rolled, strength=strength), (who,))


def _grind(game: Game, who: str, name: str) -> Procedure[None]:
    unit = game.now.units[who]
    yield tell(unit, name, "key")
    title = "Each model in the fighting rank tests Initiative. How many fail?"
    eaten = yield from count(
        title, MOST_COUNTED, 1 - unit.side, who, hint="Characters may try “Look Out, Sir!”."
    )
    yield Said(f"Remove {many(eaten, 'model')}." if eaten else "They all get away.", (who,))


@stored_as("pick_up", "who")
def pick_up(game: Game, who: str) -> Procedure[None]:
    unit, taken = game.now.units[who], 0
    outcomes = {"passed": "Passed", "failed": "Failed", "last": "Failed, and it was the last model"}
    yield tell(unit, game.now.deck.rules["pick-up-and"].name)
    while True:
        test = yield from choose("The unit tests Initiative", outcomes, 1 - unit.side, who)
        taken += test != "passed"
        yield Said("They duck." if test == "passed" else "Remove a model from the fighting rank.", (who,))
        if test == "last" or not (
            yield from passes(f"Grab again: {GRABS_AGAIN}+", GRABS_AGAIN, unit.side, who)
        ):
            break
    yield tell(unit, f"{many(taken, 'model')} picked up in all", "key" if taken else "")


@stored_as("hurt", "who", "harm")
def hurt(game: Game, who: str, harm: int) -> Procedure[None]:
    yield from suffer(game, who, harm, last_gasp=last_gasp)


def may_rise(unit: Unit) -> bool:
    return unit.has(HORRIBLE) and not unit.left and not unit.is_on(HAS_DIED)


@stored_as("last_gasp", "who")
def last_gasp(game: Game, who: str) -> Procedure[None]:
    unit = game.now.units[who]
    if may_rise(unit):
        row, _ = yield from roll_row(game.now.deck.tables[HORRIBLE], unit.side, who)
        if not may_rise(game.now.units[who]):
            yield tell(unit, "the roll is no longer due")
            return
        healed = 0
        if row.key == "rises":
            healed = yield from roll("Wounds back: D3", Dice(1, 3), unit.side, who, D3_HINT)
        # Marked only after every roll, so that a skipped one is still due.
        yield Switched(who, HAS_DIED, True)
        yield tell(unit, f"{row.title}. {row.text}", "key" if row.key != "dead" else "")
        yield from suffer(game, who, -healed)
    if not game.now.units[who].left:
        yield destroyed(game, who)


@stored_as("zzzzap", "who")
def zzzzap(game: Game, who: str) -> Procedure[None]:
    unit, hint = game.now.units[who], 'Centre each 3" blast within 6" of it.'
    bolts = yield from count("Zzzzap! How many blasts?", MOST_BOLTS, unit.side, who, hint=hint)
    yield tell(unit, f"Zzzzap! with {many(bolts, 'blast')}")
    for number in range(1, bolts + 1):
        bolt, lands = f"Blast {number}", "stays put"
        pointing = yield Scatter(f"{bolt}: scatter", side=unit.side, about=who)
        if pointing != HIT:
            inches = yield from roll(f'{bolt}: D6" away', D6, unit.side, who)
            lands = f'moves {inches}" {bearing(pointing)}'
        strength = yield Artillery(f"{bolt}: Strength", side=unit.side, about=who)
        if strength == MISFIRE:
            yield Said(f"{bolt} misfires. Take it away: it harms only the Doomwheel.", (who,), "key")
            yield from hurt(game, who, 1)
        else:
            yield Said(
                f"{bolt} {lands}. Any model under it risks a Strength {strength} hit at AP −2.", (who,)
            )


@stored_as("crushing_bulk", "who")
def crushing_bulk(game: Game, who: str) -> Procedure[None]:
    unit, outcomes = game.now.units[who], {"passed": "Passed", "failed": "Failed"}
    test = yield from choose("The unit that took Impact Hits tests Leadership", outcomes, 1 - unit.side, who)
    result = "is Disrupted until this Combat phase ends" if test == "failed" else "keeps its ranks"
    yield tell(unit, f"Crushing Bulk. The enemy unit {result}. Stomp Attacks have AP −1.")


@stored_as("safe_from_harm", "who")
def safe_from_harm(game: Game, who: str) -> Procedure[None]:
    unit = game.now.units[who]
    enemy, hint = 1 - unit.side, "Only while the unit has a Packmaster."
    hits = yield from count("How many shots hit?", limits.DICE, enemy, who, 1, hint)
    title = f"Safe From Harm: {HITS_A_PACKMASTER}+ hits a Packmaster"
    masters = yield from successes(title, hits, HITS_A_PACKMASTER, enemy, who)
    yield tell(unit, f"{many(hits - masters, 'hit')} on Rat Ogres and {many(masters, 'hit')} on Packmasters")
