"""The table is the authority: any value can be set by hand, and the log says so."""

from flagboss.content.model.figures import signed
from flagboss.rules.core.events import DiceChosen, Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, count
from flagboss.rules.core.words import doing, many
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.casualties import lose, model_name
from flagboss.rules.epic.battle.events import (
    BonusChanged,
    FiresChanged,
    LocationWrecked,
    MarkCleared,
    MarkPlaced,
    ModelLost,
    ModelRestored,
    ObjectiveHeld,
    Relinked,
    ShieldsChanged,
    ShieldsFitted,
    TurnStarted,
    VpAdjusted,
    WoundsChanged,
)
from flagboss.rules.epic.battle.requests import pick_target
from flagboss.rules.epic.battle.state import TABLE, Game, Machine
from flagboss.rules.epic.machines.damage import Harm, roll_damage, suffer, wreck
from flagboss.rules.epic.machines.land_train import fit_shields
from flagboss.rules.epic.machines.lasting_damage import lift_fire_limits
from flagboss.rules.epic.machines.shields import heat_dice
from flagboss.rules.epic.registry import action, on_hand_edit
from flagboss.rules.epic.shooting import armament


def _by_hand(game: Game, who: str, what: str) -> Said:
    if who == TABLE:
        return Said(f"{what} (by hand)")
    return Said(f"{game.now.pieces[who].name}: {what} (by hand)", (who,))


@action("toggle_model", "who", "model")
def toggle_model(game: Game, who: str, model: int) -> Procedure[None]:
    piece = game.now.pieces[who]
    if model not in piece.lost:
        yield from lose(game, who, [model], by_hand=True)
        return
    yield ModelRestored(who, model)
    if isinstance(piece, Machine) and model in piece.relinked:
        yield Relinked(who, model, closed=False)
    yield Said(f"{model_name(piece, model)} gets a model back (by hand)", (who,))
    yield from _edited(game, who)


def _edited(game: Game, who: str, key: str = "") -> Procedure[None]:
    for hook in on_hand_edit.of(game.now.pieces[who].rules) if who != TABLE else ():
        yield from hook(game, who, Key(key))


@action("change_shields", "who", "by")
def change_shields(game: Game, who: str, amount: int) -> Procedure[None]:
    machine = game.now.machine(who)
    if not machine.card.shields or not 0 <= machine.shields + amount <= machine.most_shields:
        return
    yield ShieldsChanged(who, amount)
    if amount > 0:
        yield MarkCleared(who, marks.NO_SHIELDS)
    yield _by_hand(game, who, f"{many(machine.shields + amount, machine.card.shields.noun)} up")


@action("change_wounds", "who", "by")
def change_wounds(game: Game, who: str, amount: int) -> Procedure[None]:
    wounds = game.now.machine(who).wounds + amount
    if wounds >= 0:
        yield WoundsChanged(who, amount)
        yield _by_hand(game, who, many(wounds, "wound"))


@action("change_fitted_shields", "who", "by")
def change_fitted_shields(game: Game, who: str, amount: int) -> Procedure[None]:
    number = (game.now.machine(who).fitted_shields or 0) + amount
    if number >= 0:
        yield ShieldsFitted(who, number)
        yield ShieldsChanged(who, max(amount, 0))
        yield from fit_shields(game, who)
        yield _by_hand(game, who, f"began with {many(number, 'shield')}")


@action("change_fires", "who", "by")
def change_fires(game: Game, who: str, amount: int) -> Procedure[None]:
    if game.now.machine(who).fires + amount >= 0:
        yield FiresChanged(who, amount)
        if not game.now.machine(who).fires:
            yield from lift_fire_limits(game.now.machine(who))
        yield _by_hand(game, who, f"{many(game.now.machine(who).fires, 'fire')} burning")


@action("change_heat", "who", "by")
def change_heat(game: Game, who: str, amount: int) -> Procedure[None]:
    yield MarkPlaced(who, marks.HEAT, game.now.machine(who).number(marks.HEAT) + amount)
    dice = heat_dice(game.now.machine(who), game.now.turn + 1)
    yield _by_hand(game, who, f"{many(dice, 'heat die', 'heat dice')} next turn")


@action("change_bonus", "who", "location", "by")
def change_bonus(game: Game, who: str, location: str, amount: int) -> Procedure[None]:
    machine = game.now.machine(who)
    if (bonus := machine.bonus(location) + amount) >= 0:
        yield BonusChanged(who, location, amount)
        yield _by_hand(game, who, f"{machine.card.location(location).name.lower()} bonus {signed(bonus)}")


@action("toggle_wrecked", "who", "location")
def toggle_wrecked(game: Game, who: str, location: str) -> Procedure[None]:
    machine = game.now.machine(who)
    name = machine.card.location(location).name.lower()
    if location in machine.wrecked:
        yield LocationWrecked(who, location, wrecked=False)
        yield _by_hand(game, who, f"{name} restored")
    else:
        yield _by_hand(game, who, f"{name} destroyed")
        yield from wreck(game, who, location)


@action("record_damage", "who", "location", "row")
def record_damage(game: Game, who: str, location: str, row: int) -> Procedure[None]:
    """Apply a damage table's row that the players have already rolled themselves."""
    machine = game.now.machine(who)
    table = game.now.content.tables[machine.card.location(location).table]
    yield from suffer(game, Harm(who, location, machine.enemy), table, table.rows[row], " (by hand)")


@action("damage_location", "who", "location")
def damage_location(game: Game, who: str, location: str) -> Procedure[None]:
    yield from roll_damage(game, Harm(who, location, game.now.pieces[who].enemy))


@action("change_spent", "who", "gun", "by")
def change_spent(game: Game, who: str, gun: str, amount: int) -> Procedure[None]:
    racks = armament.gun(game.now.content, game.now.pieces[who], gun)
    if 0 <= (spent := racks.spent + amount) <= racks.shots:
        yield MarkPlaced(who, marks.SPENT.of(gun), spent)
        yield _by_hand(game, who, f"{racks.weapon.name}, {racks.shots - spent} left")


@action("ready_gun", "who", "gun")
def ready_gun(game: Game, who: str, gun: str) -> Procedure[None]:
    for mark in (marks.FIRED, marks.FOUGHT, marks.RELOADING):
        yield MarkCleared(who, mark.of(gun))
    weapon = armament.gun(game.now.content, game.now.pieces[who], gun).weapon
    yield _by_hand(game, who, f"{weapon.name} is free to fire")


@action("mark_fired", "who", "gun")
def mark_fired(game: Game, who: str, gun: str) -> Procedure[None]:
    """Record a shot that was rolled with no help from the app."""
    piece = game.now.pieces[who]
    fired = armament.gun(game.now.content, piece, gun)
    weapon = fired.weapon
    if (left := fired.shots - fired.spent) > 0:
        used = yield from count(f"How many shots did it use? {left} left", left, piece.side, who, least=1)
        yield MarkPlaced(who, marks.SPENT.of(gun), fired.spent + used)
    yield MarkPlaced(who, marks.FIRED.of(gun), until=game.now.turn)
    if weapon.rounds:
        yield MarkCleared(who, marks.LOADED.of(gun))
        yield MarkPlaced(who, marks.RELOADING.of(gun), until=game.now.turn + 1)
    yield _by_hand(game, who, f"{weapon.name} has fired")


@action("place_mark", "who", "key", "text", "this_turn")
def place_mark(game: Game, who: str, key: str, text: str, this_turn: bool = False) -> Procedure[None]:
    yield MarkPlaced(who, Key[int](key), text=text, until=game.now.turn if this_turn else None)
    yield _by_hand(game, who, text or key)


@action("clear_mark", "who", "key", "waiting")
def clear_mark(game: Game, who: str, key: str, waiting: bool = False) -> Procedure[None]:
    holder = game.now if who == TABLE else game.now.pieces[who]
    if mark := holder.mark(Key(key), waiting):
        yield MarkCleared(who, mark.key, waiting)
        yield _by_hand(game, who, f"cleared ‘{mark.text or key}’")
        yield from _edited(game, who, key)


@action("credit_kill", "who", "model")
def credit_kill(game: Game, who: str, model: int) -> Procedure[None]:
    piece = game.now.pieces[who]
    title = f"Tap who killed {model_name(piece, model)}"
    killer = yield from pick_target(game, title, piece.enemy, none="Nobody", any_model=True)
    if model in game.now.pieces[who].lost:
        yield ModelLost(who, model, killer.who if killer else "")
        name = game.now.pieces[killer.who].name if killer else "nobody"
        yield _by_hand(game, who, f"a kill is credited to {name}")


@action("hold_objective", "objective", "side")
def hold_objective(game: Game, objective: int, side: int | None) -> Procedure[None]:
    yield ObjectiveHeld(objective, side)
    holder = "Nobody" if side is None else game.now.side_name(side)
    yield Said(doing(holder, f"holds objective {objective + 1}"))


@action("adjust_vp", "side", "by")
def adjust_vp(game: Game, side: int, amount: int) -> Procedure[None]:
    yield VpAdjusted(side, amount)
    yield _by_hand(game, TABLE, f"{signed(amount)} VP for {game.now.side_name(side)}")


@action("change_turn", "by")
def change_turn(game: Game, amount: int) -> Procedure[None]:
    if game.now.turn and game.now.turn + amount >= 1:
        yield TurnStarted(game.now.turn + amount, game.now.phase)
        yield _by_hand(game, TABLE, f"It is turn {game.now.turn}")


@action("choose_dice", "side", "app")
def choose_dice(game: Game, side: int, app: bool) -> Procedure[None]:
    yield DiceChosen(side, app)
    yield Said(doing(game.now.side_name(side), f"uses {'the app’s' if app else 'own'} dice"))


@action("set_progress", "who", "what", "done")
def set_progress(game: Game, who: str, what: str, done: bool) -> Procedure[None]:
    """Tick or untick a unit as having moved or fired. `what` is the key of that mark."""
    for mark in game.now.pieces[who].marks_of(Key(what)):
        yield MarkCleared(who, mark.key)
    if done:
        yield MarkPlaced(who, Key[int](what), until=game.now.turn)
    yield Said(f"{game.now.pieces[who].name} has {'' if done else 'not '}{what}", (who,))
