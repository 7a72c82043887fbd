"""Creatures with a template: they take wounds, bleed, collapse and regenerate."""

from collections.abc import Iterable

from flagboss.content.model.figures import read_dice
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, roll_with_d3, stage, successes
from flagboss.rules.core.words import many
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.casualties import lose
from flagboss.rules.epic.battle.events import MarkPlaced, WoundsChanged
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.registry import Job, Urgency, action, due, job

WOUNDED_BY = Key[str]("wounded-by")


def add_wounds(game: Game, who: str, dice: str, side: int, by: str = "") -> Procedure[None]:
    """Wound a creature by a number or by dice. A machine with no wounds is not affected."""
    if not game.now.machine(who).card.wounds:
        return
    number = yield from roll_with_d3(f"How many wounds? ({dice})", read_dice(dice), side, who)
    before = game.now.machine(who)
    yield WoundsChanged(who, number)
    if by and before.word(WOUNDED_BY) != by:
        yield MarkPlaced(who, WOUNDED_BY, by)
    creature = game.now.machine(who)
    story = f"{creature.name} takes {many(number, 'wound')}: {creature.wounds} of {creature.card.wounds}"
    if creature.collapsed and not before.collapsed:
        yield Said(f"{story}. It collapses", (who,), "key")
    else:
        yield Said(story, (who,))


@action("regenerate", "who")
def regenerate(game: Game, who: str) -> Procedure[None]:
    """Roll for each wound. If it is then still collapsed it dies, to whoever last wounded it."""
    yield from heal_or_die(game, who)


@stage
def heal_or_die(game: Game, who: str) -> Procedure[None]:
    creature = game.now.machine(who)
    if creature.wounds and "regeneration" in creature.rules:
        needs = game.now.content.figure("regeneration")
        title = f"{creature.name}: regenerate {many(creature.wounds, 'wound')} on {needs}+"
        healed = yield from successes(title, creature.wounds, needs, creature.side, who)
        yield WoundsChanged(who, -healed)
        yield Said(f"{creature.name} regenerates {healed}: {game.now.machine(who).wounds} left", (who,))
    if game.now.machine(who).collapsed:
        yield from lose(game, who, creature.standing, creature.word(WOUNDED_BY))


@due["end"]()
def _regeneration_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if isinstance(piece, Machine) and piece.wounds and "regeneration" in piece.rules:
        yield job(f"{piece.name}: regenerate", regenerate, piece.id, Urgency.CARD, who=piece.id)
    elif isinstance(piece, Machine) and piece.collapsed:
        yield job(f"{piece.name}: dies of its wounds", regenerate, piece.id, Urgency.CARD, who=piece.id)


@action("bleed", "who")
def bleed(game: Game, who: str) -> Procedure[None]:
    creature = game.now.machine(who)
    for mark in creature.marks_of(marks.BLEEDING):
        yield from add_wounds(game, who, str(mark.value), creature.side)


@due["orders"]()
def _bleeding_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if piece.marks_of(marks.BLEEDING):
        yield job(f"{piece.name}: bleeds", bleed, piece.id, Urgency.CARD, who=piece.id)
