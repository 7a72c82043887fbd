"""Damage that may yet end in its location's worst result: a reactor running wild, or a cracked leg."""

from collections.abc import Iterable
from dataclasses import replace

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, choose, confirm, passes, stage
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import MarkCleared
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.machines.damage import IMPERILLED_BY, Harm, worst_damage
from flagboss.rules.epic.machines.lasting_damage import repair_damage
from flagboss.rules.epic.registry import Job, Urgency, action, due, job
from flagboss.rules.epic.turn.orders import ORDERS, USUAL, known_order

HOLDS_ON = {"advance": 2, "charge": 3}
"""The D6 roll on which a strained location holds, by the machine's order."""


@action("face_peril", "who", "location", "peril")
def face_peril(game: Game, who: str, location: str, peril: str) -> Procedure[None]:
    """Roll for one peril. If it ends the machine, whoever caused it has the kill."""
    machine = game.now.machine(who)
    harm = Harm(who, location, machine.side, machine.word(IMPERILLED_BY.of(location)))
    yield from hold_or_fail(game, harm, peril)


@stage
def hold_or_fail(game: Game, harm: Harm, peril: str) -> Procedure[None]:
    machine, key = game.now.machine(harm.who), marks.PERIL.of(harm.location, peril)
    if not machine.mark(key):
        return
    part = f"{machine.name}’s {machine.card.location(harm.location).name.lower()}"
    if peril == "worsen":
        yield from repair_damage(game, harm.who, harm.location)
        if not game.now.machine(harm.who).mark(key):
            return
    elif (yield from _holds(game, machine, part, peril, machine.number(key))):
        yield Said(f"{part} holds", (harm.who,))
        return
    yield MarkCleared(harm.who, key)
    yield from worst_damage(game, harm)


def _holds(game: Game, machine: Machine, part: str, peril: str, fails_on: int) -> Procedure[bool]:
    side, who = machine.side, machine.id
    if peril == "give-way":
        moved = machine.mark(marks.MOVED) or (yield from confirm(f"Did {machine.name} move?", side, who))
        return not (moved and (yield from passes(f"{part} gives way on {fails_on}+", fails_on, side, who)))
    orders = {each: ORDERS[each].name for each in USUAL}
    order = known_order(game.now, machine) or (
        yield from choose(f"{machine.name}’s order?", orders, side, who)
    )
    needs = HOLDS_ON.get(order, 1)
    return (yield from passes(f"{part} holds on {needs}+", needs, side, who))


@due["end"]()
def _perils_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    """They come before repairs, since it is the turn's move that strains a leg."""
    if not isinstance(piece, Machine):
        return
    for mark in piece.marks_of(marks.PERIL):
        location, peril = mark.key.details()
        name = piece.card.location(location).name.lower()
        title = (
            f"{piece.name}: repair its {name}, or lose it"
            if peril == "worsen"
            else f"{piece.name}: test its {name}"
        )
        test = job(title, face_peril, piece.id, Urgency.CARD, who=piece.id, location=location, peril=peril)
        yield replace(test, comes_first=True)
