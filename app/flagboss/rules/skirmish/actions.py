"""Losses, turns, the end, and every value by hand."""

from collections.abc import Callable

from flagboss.content.skirmish import MOST
from flagboss.rules.core.actions import Action, stored_as
from flagboss.rules.core.events import DiceChosen, Said
from flagboss.rules.core.procedures import Procedure, choose
from flagboss.rules.core.words import doing
from flagboss.rules.skirmish import events
from flagboss.rules.skirmish.state import Game, Unit

LastGasp = Callable[[Game, str], Procedure[None]]


def tell(unit: Unit, words: str, weight: str = "") -> Said:
    return Said(f"{unit.name}: {words}", (unit.id,), weight)


def suffer(
    game: Game, who: str, harm: int, by: str = "", last_gasp: LastGasp | None = None
) -> Procedure[None]:
    """Cross `harm` off its track, or heal if negative. `last_gasp` runs as it empties, and may save it."""
    unit = game.now.units[who]
    left = min(max(unit.left - harm, 0), unit.most)
    if left == unit.left:
        return
    yield events.TrackSet(who, unit.most - left, by)
    yield tell(unit, f"{'down' if harm > 0 else 'back'} to {game.now.units[who].standing}")
    if not left and last_gasp:
        yield from last_gasp(game, who)
    elif not left:
        yield destroyed(game, who)


def destroyed(game: Game, who: str) -> Said:
    unit = game.now.units[who]
    killer = game.now.units.get(unit.last_hurt[1])
    deed = f"is destroyed by {killer.name}" if killer else "is destroyed"
    return Said(doing(unit.name, deed), (who, killer.id) if killer else (who,), "key")


@stored_as("hurt", "who", "harm")
def hurt(game: Game, who: str, harm: int) -> Procedure[None]:
    yield from suffer(game, who, harm)


@stored_as("set_figure", "who", "figure", "value")
def set_figure(game: Game, who: str, figure: str, value: int) -> Procedure[None]:
    unit = game.now.units[who]
    if 1 <= value <= MOST and value != unit.own.get(figure):
        yield events.FigureSet(who, figure, value)
        yield tell(unit, f"{figure} set to {value}")


@stored_as("flip", "who", "switch")
def flip(game: Game, who: str, switch: str) -> Procedure[None]:
    unit = game.now.units[who]
    yield events.Switched(who, switch, not unit.is_on(switch))
    yield tell(unit, f"{switch}, {'no' if unit.is_on(switch) else 'yes'}")


@stored_as("set_option", "option", "on")
def set_option(game: Game, option: str, on: bool) -> Procedure[None]:
    yield events.OptionSet(option, on)
    yield Said(f"{game.now.deck.options[option].name}: {'played' if on else 'left out'}")


@stored_as("choose_dice", "side", "app")
def choose_dice(game: Game, side: int, app: bool) -> Procedure[None]:
    if app != game.now.app_dice[side]:
        yield DiceChosen(side, app)
        yield Said(f"{game.now.sides[side]}: {'app' if app else 'own'} dice")


@stored_as("score", "side", "by")
def score(game: Game, side: int, amount: int) -> Procedure[None]:
    if (vp := game.now.vp[side] + amount) >= 0:
        yield events.Scored(side, vp)
        yield Said(f"{game.now.sides[side]}: {vp} VP")


@stored_as("set_turn", "turn")
def set_turn(game: Game, turn: int) -> Procedure[None]:
    if turn >= 1:
        yield events.TurnBegan(turn)
        yield Said(f"Turn {turn}", weight="heading")


@stored_as("next_turn")
def next_turn(game: Game) -> Procedure[None]:
    yield from set_turn(game, game.now.turn + 1)


def pick_side(game: Game, title: str, side: int, **more: str) -> Procedure[int | None]:
    """Ask for a side. None for any of the `more` options."""
    options = {str(number): name for number, name in enumerate(game.now.sides)}
    picked = yield from choose(title, options | more, side)
    return None if picked in more else int(picked)


@stored_as("end_battle")
def end_battle(game: Game) -> Procedure[None]:
    """Ask who has won, since only the base game can decide it."""
    winner = yield from pick_side(game, "Who won?", 0, draw="A draw")
    yield events.Ended(True, winner)
    yield Said("The battle is a draw" if winner is None else f"{game.now.sides[winner]} won", weight="key")


@stored_as("play_on")
def play_on(game: Game) -> Procedure[None]:
    yield events.Ended(False)
    yield Said("The battle goes on")


COMMON: tuple[Action, ...] = (
    hurt,
    set_figure,
    flip,
    set_option,
    choose_dice,
    score,
    set_turn,
    next_turn,
    end_battle,
    play_on,
)
