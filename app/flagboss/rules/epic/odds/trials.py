"""What every question of odds shares: what the table is taken to say, and when two states are alike."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, fields, replace

from flagboss.content.model.library import Content
from flagboss.rules.core.events import Event
from flagboss.rules.core.odds import first_answer
from flagboss.rules.core.requests import Answer, Choice, Count, Request
from flagboss.rules.epic.army import Army, new_fit
from flagboss.rules.epic.army.muster import MachineSpec
from flagboss.rules.epic.battle.events import ModelLost
from flagboss.rules.epic.battle.requests import NOTHING
from flagboss.rules.epic.battle.secrets import BLANK, masked
from flagboss.rules.epic.battle.state import Battle, Piece, fresh_machine, set_up
from flagboss.rules.epic.game import opening

Until = Callable[[Event | Request], bool]
USUAL = ("done", NOTHING, "no", "keep")
ALONE = "alone"
FIXED = ("spec", "units", "card")


@dataclass(frozen=True)
class Assumed:
    """Answers for the players: nothing else is caught or gives shelter, and one missile is fired."""

    about: str = ""
    count: int = 1
    """The answer to "how many?" about that unit, such as its models under a template."""

    def __call__(self, request: Request) -> Answer:
        if isinstance(request, Count) and request.about == self.about:
            return min(max(self.count, request.least), request.most)
        if isinstance(request, Choice):
            return next((key for key in USUAL if key in request.options), first_answer(request))
        return first_answer(request)


def likeness(piece: Piece) -> Hashable:
    """Equal for two states of one piece that no rule can tell apart."""
    return tuple(getattr(piece, name) for name in (each.name for each in fields(piece)) if name not in FIXED)


def loss_of(who: str) -> Until:
    """The loss of any of its models."""
    return lambda item: isinstance(item, ModelLost) and item.who == who


def without_secrets(battle: Battle) -> Battle:
    """Odds must not give away a face-down order, or which bubble counter is the live one."""
    battle = masked(battle)
    battle = replace(battle, marks=tuple(mark for mark in battle.marks if mark.value != BLANK))
    for piece in battle.pieces.values():
        if len(open_marks := tuple(each for each in piece.marks if each.value != BLANK)) < len(piece.marks):
            battle = battle.with_piece(replace(piece, marks=open_marks))
    return battle


def alone(content: Content, datacard: str) -> Battle:
    """A battle with nothing in it but one fresh machine, with every mount filled, whose id is `ALONE`."""
    card = content.datacards[datacard]
    weapons = {mount.id: mount.options[0].weapon for mount in card.mounts}
    fit = new_fit(content, datacard).model_copy(update={"weapons": weapons})
    race, models = content.units[card.unit].race, (card.unit, *fit.cars)
    spec = MachineSpec(id=ALONE, side=0, name=card.name, race=race, card="", models=models, fit=fit)
    return opening(content, set_up(content, Army(), Army())).with_piece(fresh_machine(content, spec))
