"""Makes a plug-in to the core from a deck and a game's own actions."""

from collections.abc import Iterable
from dataclasses import dataclass

from flagboss.content.skirmish import D
from flagboss.rules.core.actions import Action, by_stored_name, stored_name
from flagboss.rules.core.events import Json, kinds_in
from flagboss.rules.core.play import Rules
from flagboss.rules.skirmish import actions, events
from flagboss.rules.skirmish.state import Battle, Setup, Skirmish, opening_state


@dataclass(frozen=True)
class Move:
    """A button on a unit's card."""

    title: str
    hint: str
    icon: str
    action: Action
    args: Json
    due: bool = False
    """It is easy to forget, so the tray keeps it in view."""


def skirmish_rules(game_id: str, deck: type[D], own: Iterable[Action]) -> Rules[Skirmish[D]]:
    """Make a card game's rules. One of its `own` actions replaces the common one of the same name."""
    return Rules(
        id=game_id,
        opening=lambda cards, setup: opening_state(
            deck.model_validate_json(cards), Setup.model_validate_json(setup)
        ),
        events=kinds_in(events),
        actions=by_stored_name((*actions.COMMON, *own)),
        uses_app_dice=lambda battle, side: battle.app_dice[side],
        summary=_summary,
        fallen=lambda battle: {who: unit.name for who, unit in battle.units.items() if not unit.left},
        moving_on=frozenset(stored_name(each) for each in (actions.next_turn, actions.end_battle)),
    )


def _summary(battle: Battle) -> Json:
    standing = {"turn": battle.turn, "vp": list(battle.vp), "winner": battle.winner}
    named = {"scenario": battle.scenario.name} if battle.scenario else {}
    return {"sides": list(battle.sides), "finished": battle.finished, **standing, **named}
