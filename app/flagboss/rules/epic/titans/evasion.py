"""Titans that are hard to hit: behind a holo-field, or at a run."""

from collections.abc import Iterable

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, choose, successes
from flagboss.rules.core.words import many
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.state import Battle, Game
from flagboss.rules.epic.registry import before_hits, to_hit
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.turn.orders import ORDERS, known_order

HOLO_SAVES = {"advance": "holo-advance", "first-fire": "holo-first-fire", "charge": "holo-charge"}
"""The core figure for each order. The odds assume the first while the order is not known."""


@before_hits("holo-field")
def _holo_field(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[int]:
    titan = game.now.pieces[target.who]
    if hit.template or hit.barrage or hit.bypass_shields or not hit.shot or titan.mark(marks.POWER_OFF):
        return hits
    order = known_order(game.now, titan)
    if order not in HOLO_SAVES:
        options = {each: ORDERS[each].name for each in HOLO_SAVES}
        hint = "The faster it moves, the better its holo-field."
        order = yield from choose(f"{titan.name}’s order?", options, titan.side, titan.id, hint)
    save = game.now.content.core[HOLO_SAVES[order]]
    title = f"Holo-field: {save.value}+{save.mark('value')}"
    stopped = yield from successes(title, hits, save.value, titan.side, titan.id)
    yield Said(f"{titan.name}’s holo-field stops {stopped} of {many(hits, 'hit')}", (titan.id,))
    return hits - stopped


@to_hit()
def _at_a_run(battle: Battle, shot: Shot, target: Target, template: bool) -> Iterable[tuple[int, str]]:
    foe = battle.pieces.get(target.who)
    if foe and not template and "hard-to-hit-charging" in foe.rules and known_order(battle, foe) == "charge":
        yield -1, "for its speed"
