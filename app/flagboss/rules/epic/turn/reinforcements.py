"""An army that joins a battle once it has begun."""

from flagboss.content.model.library import Content
from flagboss.errors import BadInput
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.words import doing
from flagboss.rules.epic.army import missing_entries
from flagboss.rules.epic.army.sides import Entrant, muster_armies
from flagboss.rules.epic.battle.events import ArmyJoined
from flagboss.rules.epic.battle.reach import content_for
from flagboss.rules.epic.battle.setup import check_entrants
from flagboss.rules.epic.battle.state import Battle, Game
from flagboss.rules.epic.registry import action
from flagboss.rules.epic.turn.sequence import make_ready


def arrival(battle: Battle, content: Content, entrant: Entrant) -> dict[str, str]:
    """The arguments of `reinforce`. Of `content`, the army brings what it needs and the battle lacks."""
    check_entrants([*battle.setup.forces, entrant])
    army = entrant.army
    if not any(army.picks()):
        raise BadInput(f"{army.name or 'That army'} has no cards to bring.")
    if missing := missing_entries(battle.content.plus(content), army):
        raise BadInput(f"{army.name or 'That army'} needs {', '.join(missing)}, which these cards lack.")
    needed = content_for(battle.content.plus(content), [army])
    # The options stay as they were agreed at the start.
    lacking = needed.entries().keys() - battle.content.entries().keys()
    brought = needed.only({key for key in lacking if key[0] != "options"})
    return {
        "entrant": entrant.model_dump_json(exclude_defaults=True),
        "content": brought.model_dump_json(exclude_defaults=True),
    }


@action("reinforce", "entrant", "content")
def reinforce(game: Game, entrant: str, content: str) -> Procedure[None]:
    """Bring the army on, and roll for it whatever the others rolled at set-up. Both arguments are JSON."""
    battle, joining = game.now, Entrant.model_validate_json(entrant)
    cards = battle.content.plus(Content.model_validate_json(content))
    (force,) = muster_armies(cards, [joining], beside=battle.setup.forces)
    force = force.model_copy(update={"arrived": battle.turn})
    yield ArmyJoined(force.model_dump_json(exclude_defaults=True), content)
    number = len(battle.setup.forces)
    deed = f"joins {battle.side_name(force.side)}, with {force.points:,} points"
    yield Said(doing(game.now.army_name(number), deed), weight="key")
    yield from make_ready(game, [piece.id for piece in game.now.pieces_of(number)])
