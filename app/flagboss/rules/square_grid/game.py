"""Square-grid Epic as a plug-in to the core."""

from collections.abc import Iterator

from flagboss.content.model.figures import SOURCE_MARKS
from flagboss.content.skirmish import Deck
from flagboss.rules.core.actions import stored_as
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, roll
from flagboss.rules.core.requests import D6
from flagboss.rules.core.words import many
from flagboss.rules.skirmish import actions
from flagboss.rules.skirmish.events import InitiativeTaken, Noted
from flagboss.rules.skirmish.game import Move, skirmish_rules
from flagboss.rules.skirmish.state import RESERVE, Battle, Force, Game, Pick, Setup, Unit
from flagboss.rules.square_grid import combat
from flagboss.rules.square_grid.combat import ASSAULT, INDIRECT, ORDNANCE, RANGED
from flagboss.rules.square_grid.scenario import GridField, pass_turn, perform

ICONS = {ASSAULT: "swords", RANGED: "target", ORDNANCE: "missile", INDIRECT: "eye"}
STAND_IN = SOURCE_MARKS["stand-in"]


def both_forces(deck: Deck) -> Setup:
    """A set-up with one of each troop type on each side."""
    cards = deck.cards.values()
    first, second = (
        Force(name=name, picks=tuple(Pick(card=card.id) for card in cards if card.force == name))
        for name in dict.fromkeys(card.force for card in cards)
    )
    return Setup(forces=(first, second))


@stored_as("next_turn")
def next_turn(game: Game) -> Procedure[None]:
    if game.now.scenario:
        yield from pass_turn(GridField(game, game.now.scenario), roll_initiative(game))
        return
    yield from actions.next_turn(game)
    yield from roll_initiative(game)


@stored_as("scenario_step", "step", "args")
def scenario_step(game: Game, step: str, args: list[int | None]) -> Procedure[None]:
    if game.now.scenario:
        yield from perform(GridField(game, game.now.scenario), step, args)


@stored_as("set_reserve", "who", "in_reserve")
def set_reserve(game: Game, who: str, in_reserve: bool) -> Procedure[None]:
    yield Noted(RESERVE.of(who), 1 if in_reserve else None)
    yield actions.tell(game.now.units[who], "in reserve" if in_reserve else "brought on from reserve")


@stored_as("roll_initiative")
def roll_initiative(game: Game) -> Procedure[None]:
    winner, hint = None, f"A D6 each, and the higher wins{STAND_IN}"
    while winner is None:
        first = yield from roll(f"Initiative: {game.now.sides[0]}", D6, 0, hint=hint)
        second = yield from roll(f"Initiative: {game.now.sides[1]}", D6, 1, hint=hint)
        led = [side for side in (0, 1) if any(unit.has("commander") for unit in game.now.on_field(side))]
        if first != second:
            winner = int(second > first)
        elif len(led) == 1:
            title = f"A tie on {first}. The Commander decides: who has the initiative?"
            winner = yield from actions.pick_side(game, title, led[0])
        else:
            yield Said("A tie: roll again")
    yield InitiativeTaken(winner)
    yield Said(f"The initiative goes to {game.now.sides[winner]}")


@stored_as("set_figure", "who", "figure", "value")
def set_figure(game: Game, who: str, figure: str, value: int) -> Procedure[None]:
    if value in combat.SCORES or figure not in map(combat.score_figure, ICONS):
        yield from actions.set_figure(game, who, figure, value)


def attack_modes(battle: Battle, unit: Unit) -> tuple[str, ...]:
    if not unit.has("psychic"):
        return ASSAULT, RANGED, ORDNANCE
    return (ASSAULT, RANGED) if "indirect" in battle.left_out else (ASSAULT, RANGED, INDIRECT)


def moves(battle: Battle, unit: Unit) -> Iterator[Move]:
    waiting = battle.in_reserve(unit.id)
    if waiting or (battle.scenario and battle.scenario.reserves and not battle.turn):
        title = "Bring on from reserve" if waiting else "Put in reserve"
        yield Move(title, "", "flag", set_reserve, {"who": unit.id, "in_reserve": not waiting})
    for mode in attack_modes(battle, unit) if unit.left and not waiting else ():
        dice, needs = (unit.own.get(figure(mode)) for figure in (combat.dice_figure, combat.score_figure))
        known = (dice and many(dice, "die", "dice"), needs and f"{needs}+")
        hint = " · ".join(each for each in (*known, *combat.abilities_in(battle, unit, mode)) if each)
        yield Move(mode, hint, ICONS[mode], combat.attack, {"who": unit.id, "mode": mode})


SQUARE_GRID = skirmish_rules(
    "square-grid", Deck, (next_turn, roll_initiative, set_figure, combat.attack, scenario_step, set_reserve)
)
