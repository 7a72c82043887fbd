"""The Ork command rule. Only the table knows who is within 10cm, so the player says who is not."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose
from flagboss.rules.core.words import doing, listed, many
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Formation, Game, Piece
from flagboss.rules.epic.races.orks.weapons.victims import on_table
from flagboss.rules.epic.registry import (
    Job,
    Orders,
    action,
    battle_due,
    due,
    job,
    offer,
    on_hand_edit,
    order_rule,
)
from flagboss.rules.epic.turn.orders import order_roll, roll_order

OUT_OF_COMMAND = Key[str]("out-of-command")
"""The value is the order that its instinct amounts to; empty if that is rolled."""
CLAN = Key[str]("clan")
"""For a formation that came with no clan card."""
LEADERS = frozenset({"command-unit", "gargant"})
OWN_LEADERS = LEADERS | {"stormboy-kaptin"}
EXEMPT = frozenset({"battle-fortress", "tinbotz", "madboyz", "gretchin", "freebooterz"})
"""Each of these has its own way of getting orders."""
DISTRUSTED_CLAN = "blood-axes"
WARBOSSES = ("warboss", "ork-warlord")


def _leaders(piece: Piece, rules: frozenset[str]) -> list[int]:
    return [n for n in able(piece) if rules.intersection(piece.units[n].rules)]


def _clan(piece: Piece) -> str:
    return piece.spec.clan or piece.word(CLAN)


def needs_command(piece: Piece) -> bool:
    if not isinstance(piece, Formation) or piece.spec.race != "ork" or piece.destroyed:
        return False
    return not (piece.rules & EXEMPT or _leaders(piece, OWN_LEADERS))


def commanders(battle: Battle, piece: Piece) -> list[Piece]:
    """The units that could give it an order from within 10cm."""
    return [each for each in _possible_commanders(battle, piece.side) if _is_obeyed(each, piece)]


def _possible_commanders(battle: Battle, side: int) -> list[Piece]:
    return [each for each in on_table(battle, side) if each.spec.race == "ork" and each.rules & LEADERS]


def _is_obeyed(commander: Piece, by: Piece) -> bool:
    leaders = [commander.units[n] for n in _leaders(commander, LEADERS)]
    if _clan(commander) == DISTRUSTED_CLAN and _clan(by) != DISTRUSTED_CLAN:
        return any(unit.id in WARBOSSES or "gargant" in unit.rules for unit in leaders)
    return bool(leaders)


@action("lose_command", "who")
def lose_command(game: Game, who: str) -> Procedure[None]:
    order, instinct = yield from _instinct(game, game.now.pieces[who])
    yield MarkPlaced(who, OUT_OF_COMMAND, order, f"Out of command. {instinct}", game.now.turn)
    yield Said(doing(game.now.pieces[who].name, f"is out of command. {instinct}"), (who,))
    if order:
        yield MarkPlaced(who, marks.ORDER, order, until=game.now.turn)
    else:
        yield MarkCleared(who, marks.ORDER)
        yield from roll_order(game, who)


def _instinct(game: Game, piece: Piece) -> Procedure[tuple[str, str]]:
    if "dreadnought" in piece.rules:
        return "", "Its order is rolled."
    if "runtherdz" in piece.rules:
        return "first-fire", "Shoots the nearest enemy in sight, in first fire."
    clans = game.now.content.clans
    if (clan := _clan(piece)) not in clans:
        names = {each.id: each.name for each in clans.values()}
        clan = yield from choose(f"Which clan is {piece.name} from?", names, piece.side, piece.id)
        yield MarkPlaced(piece.id, CLAN, clan)
    return clans[clan].instinct_order, clans[clan].instinct


def held_to_normal_rate(battle: Battle, piece: Piece) -> bool:
    """Whether it is out of command, and of a clan whose instinct charges no further than a normal move."""
    clan = battle.content.clans.get(_clan(piece))
    return bool(piece.mark(OUT_OF_COMMAND) and clan and clan.normal_rate)


@action("regain_command", "who")
def regain_command(game: Game, who: str) -> Procedure[None]:
    yield MarkCleared(who, OUT_OF_COMMAND)
    yield MarkCleared(who, marks.ORDER)
    yield Said(doing(game.now.pieces[who].name, "is in command after all"), (who,))


@on_hand_edit()
def _chip_cleared(game: Game, who: str, key: Key[Any]) -> Procedure[None]:
    if key == OUT_OF_COMMAND:
        yield MarkCleared(who, marks.ORDER)


@order_rule()
def _instinct_orders(battle: Battle, piece: Piece) -> Orders | None:
    mark = piece.mark(OUT_OF_COMMAND)
    return Orders((), mark.text, fixed=str(mark.value)) if mark else None


@due["initiative"]("dreadnought")
def _skipped_roll_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if piece.mark(OUT_OF_COMMAND) and not piece.mark(marks.ORDER):
        yield order_roll(piece)


def _awaits_an_order(piece: Piece) -> bool:
    busy = piece.mark(OUT_OF_COMMAND) or piece.mark(marks.FALLING_BACK)
    return needs_command(piece) and not busy and bool(able(piece))


def command_switch(battle: Battle, piece: Piece) -> Job | None:
    """The job that puts a unit out of command or back in, if it can be now."""
    if battle.phase not in ("orders", "initiative", "movement"):
        return None
    if piece.mark(OUT_OF_COMMAND):
        return job("Back in command", regain_command, piece.id, who=piece.id)
    return job("Out of command", lose_command, piece.id, who=piece.id) if _awaits_an_order(piece) else None


@offer()
def command_offer(battle: Battle, piece: Piece) -> Iterable[Job]:
    switch = command_switch(battle, piece)
    if switch and not piece.mark(OUT_OF_COMMAND):
        names = ", ".join(each.name for each in commanders(battle, piece))
        hint = f"If none of these is within 10cm: {names}." if names else "Nobody is left to command it."
        switch = replace(switch, hint=hint)
    return [switch] if switch else []


def _leaderless(battle: Battle, side: int) -> list[Piece]:
    leaders, units = _possible_commanders(battle, side), on_table(battle, side)
    one_of_each_clan = {_clan(piece): piece for piece in units}
    led = {
        clan for clan, piece in one_of_each_clan.items() if any(_is_obeyed(each, piece) for each in leaders)
    }
    adrift = (piece for piece in units if _clan(piece) not in led)
    return [each for each in adrift if _awaits_an_order(each) and not each.mark(marks.ORDER)]


@action("follow_instincts", "side")
def follow_instincts(game: Game, side: int) -> Procedure[None]:
    for piece in _leaderless(game.now, side):
        yield from lose_command(game, piece.id)


@battle_due["orders"]()
def _leaderless_due(battle: Battle) -> Iterable[Job]:
    for side in (0, 1):
        if adrift := [each.name for each in _leaderless(battle, side)]:
            title = f"Nobody can command {many(len(adrift), 'formation')}: follow instincts"
            yield job(title, follow_instincts, hint=listed(adrift), side=side)
