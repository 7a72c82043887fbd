"""Loading a weapon that has a choice of rounds, and reloading it once it has fired."""

from collections.abc import Iterable

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, choose
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.acting import able
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.state import SET_UP, Battle, Game, Piece
from flagboss.rules.epic.registry import (
    Job,
    Urgency,
    action,
    due,
    job,
    on_phase,
)
from flagboss.rules.epic.shooting import armament


@action("load", "who", "gun")
def load(game: Game, who: str, gun: str) -> Procedure[None]:
    piece, content = game.now.pieces[who], game.now.content
    weapon = armament.gun(content, piece, gun).weapon
    rounds = {each: content.weapons[each].name.rpartition(": ")[2] for each in weapon.rounds}
    chosen = yield from choose(f"{piece.name}: load the {weapon.name}", rounds, piece.side, who)
    yield MarkPlaced(who, marks.LOADED.of(gun), chosen)
    yield Said(f"{piece.name} loads its {weapon.name} with {rounds[chosen].lower()}", (who,))


@on_phase()
def _reloading_waits(game: Game, who: str) -> Procedure[None]:
    """Put reloading back a turn while the crew can do nothing."""
    piece = game.now.pieces[who]
    for mark in piece.marks_of(marks.RELOADING):
        if mark.until == game.now.turn and not able(piece):
            yield MarkPlaced(who, mark.key, until=game.now.turn + 1)


@due[SET_UP]("gutbuster")
@due["orders"]("gutbuster")
@due["end"]("gutbuster")
def _loading_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    """Fired in one turn, it is loaded at the end of the next."""
    for gun in armament.guns(battle.content, piece):
        reloaded = gun.status == armament.RELOADING and battle.phase == "end"
        reloaded &= gun.fires_as is gun.weapon and not piece.mark(marks.FIRED.of(gun.key))
        if gun.status == armament.UNLOADED or reloaded:
            title = f"{piece.name}: load the {gun.weapon.name}"
            yield job(title, load, piece.id, Urgency.CARD, lapses=True, who=piece.id, gun=gun.key)
