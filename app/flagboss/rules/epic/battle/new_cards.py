"""Gives a battle that is still in set-up the cards that the player has changed since it began."""

from dataclasses import dataclass

from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.rules.core.play import Play
from flagboss.rules.core.steps import every_step
from flagboss.rules.epic.army import missing_entries
from flagboss.rules.epic.army.sides import muster_armies
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.battle.events import (
    ArmyJoined,
    BonusChanged,
    FiresChanged,
    LocationWrecked,
    MarkPlaced,
    ModelLost,
    TurnStarted,
)
from flagboss.rules.epic.battle.reach import content_for
from flagboss.rules.epic.battle.setup import Setup
from flagboss.rules.epic.battle.state import Battle, Machine, Piece
from flagboss.rules.epic.game import EPIC, opening
from flagboss.rules.epic.turn import sequence

FIGHTING = (TurnStarted, ModelLost, LocationWrecked, BonusChanged, FiresChanged, ArmyJoined)
"""With datacards only, players may record damage without ever leaving set-up."""


@dataclass(frozen=True)
class Redealt:
    content: Content
    """The part of the new cards that the battle can reach."""
    setup: Setup
    play: Play[Battle]
    """It is in memory only."""
    began_again: bool
    """What had been rolled and chosen did not fit the new cards."""


def is_in_set_up(play: Play[Battle]) -> bool:
    """Whether the log holds no fighting, not even any that is undone and waiting to be redone."""
    fought = any(isinstance(event, FIGHTING) for step in every_step(play.steps) for event in step.events)
    return not fought and not play.state.finished


def with_new_cards(play: Play[Battle], content: Content) -> Redealt:
    """The same armies and scenario on these cards. Set-up's rolls and choices stay if they still fit."""
    if not is_in_set_up(play):
        raise BadInput("That battle has begun, so it keeps the cards that it started with.")
    old = play.states[0]
    for army in old.setup.armies:
        if missing := missing_entries(content, army):
            raise BadInput(f"{army.name or 'An army'} needs {', '.join(missing)}, which these cards lack.")
    setup = old.setup.with_forces(muster_armies(content, old.setup.forces))
    content = content_for(content, setup.armies)
    start = opening(content, setup)
    if _fits(play, start):
        return Redealt(
            content, setup, Play(EPIC, start, play.dice, None, play.steps, play.cursor), began_again=False
        )
    again = Play(EPIC, start, play.dice)
    if not play.state.phases_on:
        again.act(sequence.switch_phases, on=False)
    for side, app in enumerate(play.state.app_dice):
        if app:
            again.act(by_hand.choose_dice, side=side, app=True)
    again.act(sequence.begin_battle)
    return Redealt(content, setup, again, began_again=True)


def _fits(play: Play[Battle], start: Battle) -> bool:
    """True if all that the log can speak of is the same from the new start."""
    old = play.states[0]
    if old.pieces.keys() != start.pieces.keys() or len(old.objectives) != len(start.objectives):
        return False
    marked = {piece.id for state in play.states for piece in state.pieces.values() if piece.marks}
    events = (event for step in every_step(play.steps) for event in step.events)
    # Undoing a mend can bring back a mark that no state of this log has.
    marked |= {event.who for event in events if isinstance(event, MarkPlaced)}
    return all(
        _outline(piece, who in marked) == _outline(start.pieces[who], who in marked)
        for who, piece in old.pieces.items()
    )


def _outline(piece: Piece, marked: bool) -> list[object]:
    """What set-up's rolls and choices rest on. A mark may name a mount."""
    outline: list[object] = [piece.spec.models, piece.rules, [unit.carries for unit in piece.units]]
    if isinstance(piece, Machine):
        shields = piece.card.shields
        outline.append((shields.kind, shields.number, shields.per_car) if shields else None)
        if marked:
            outline.append({mount.id for mount in piece.card.mounts})
    return outline
