"""A Gork or Mork head that is blown off shakes every Ork who sees it go."""

from contextlib import suppress

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.requests import Skipped
from flagboss.rules.epic.battle.requests import pick_target
from flagboss.rules.epic.battle.state import Game
from flagboss.rules.epic.races.orks.weapons.victims import on_table
from flagboss.rules.epic.registry import on_wreck
from flagboss.rules.epic.turn.morale import checks_morale, stand_or_run


@on_wreck("idol-head")
def _idol_falls(game: Game, who: str) -> Procedure[None]:
    """Resolve the loss of a Gork or Mork head.

    A skip ends here, since the rest of the damage result is still to come.
    """
    gargant = game.now.pieces[who]
    yield Said(f"{gargant.name}’s idol is beheaded: Orks within 25cm must check morale", (who,), "key")
    checked: set[str] = set()
    with suppress(Skipped):
        while True:
            orks = (each for each in on_table(game.now, gargant.side) if each.spec.race == "ork")
            among = [each for each in orks if each.id not in checked and checks_morale(game.now, each)]
            title, none = f"Tap each unit within 25cm of {gargant.name}", "No more" if checked else "None"
            near = yield from pick_target(game, title, gargant.side, among, none, any_model=True)
            if near is None:
                return
            checked.add(near.who)
            with suppress(Skipped):
                yield from stand_or_run(game, near.who)
