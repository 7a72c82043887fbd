"""Models of a formation that one hit need not kill: those with wounds, regeneration or void shields."""

from collections.abc import Iterable

from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, successes
from flagboss.rules.core.words import many
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.casualties import lose, lose_like, model_name
from flagboss.rules.epic.battle.events import MarkCleared, MarkPlaced
from flagboss.rules.epic.battle.parts import marked, one_of
from flagboss.rules.epic.battle.state import Battle, Formation, Game, Piece
from flagboss.rules.epic.machines.wounds import WOUNDED_BY
from flagboss.rules.epic.registry import Job, Urgency, action, due, job, on_loss
from flagboss.rules.epic.shooting.attack import Target
from flagboss.rules.epic.transports.aboard import exposed_like

REGENERATES = "regenerates"
WOUNDS = Key[int]("wounds")
"""With a model's place: the wounds that it has taken, while it is not `marks.DOWN`."""
SHIELDS_DOWN = Key[int]("shields-down")
"""With a model's place."""


def counts_wounds(piece: Piece, model: int) -> bool:
    unit = piece.units[model]
    return isinstance(piece, Formation) and (unit.wounds > 1 or REGENERATES in unit.rules)


def wounds_on(piece: Piece, model: int) -> int:
    return piece.number(WOUNDS.of(model)) + piece.number(marks.DOWN.of(model))


def wounds_left(piece: Piece, model: int) -> int:
    return piece.units[model].wounds - wounds_on(piece, model) if counts_wounds(piece, model) else 1


def fallen(piece: Piece) -> frozenset[int]:
    """The models that are lost, or are down and may yet regenerate."""
    return piece.lost | marked(piece, marks.DOWN)


def all_down(piece: Piece, model: int) -> bool:
    """Whether every model of that kind which can be shot at is down."""
    down = marked(piece, marks.DOWN)
    return bool(down) and down.issuperset(exposed_like(piece, model))


def shields_up(piece: Piece, model: int) -> int:
    return piece.units[model].void_shields - piece.number(SHIELDS_DOWN.of(model))


def next_hit(piece: Piece, model: int) -> int:
    """Which model of that kind a hit falls on: the most hurt on its feet, else the least hurt."""

    def turn(place: int) -> tuple[bool, int, int, int]:
        left = wounds_left(piece, place)
        return left <= 0, abs(left), shields_up(piece, place), -place

    return min(exposed_like(piece, model), key=turn)


def wound_like(game: Game, target: Target, wounds: int, by: str = "") -> Procedure[None]:
    """Deal unsaved hits to the models of one kind. For most kinds, each kills one."""
    if not counts_wounds(game.now.pieces[target.who], target.model):
        yield from lose_like(game, target.who, target.model, wounds, by)
        return
    while wounds and exposed_like(piece := game.now.pieces[target.who], target.model):
        place = next_hit(piece, target.model)
        dealt = min(wounds, max(wounds_left(piece, place), 1))
        yield from wound(game, target.who, place, dealt, by)
        wounds -= dealt


def wound(game: Game, who: str, model: int, wounds: int, by: str = "") -> Procedure[None]:
    """Out of wounds, a model dies. One that regenerates is only down until the end phase."""
    piece = game.now.pieces[who]
    unit, total = piece.units[model], wounds_on(piece, model) + wounds
    if not counts_wounds(piece, model) or (total >= unit.wounds and REGENERATES not in unit.rules):
        yield from lose(game, who, [model], by)
        return
    yield from _set_wounds(game, who, model, total)
    if by and piece.word(WOUNDED_BY) != by:
        yield MarkPlaced(who, WOUNDED_BY, by)
    state = "down until it regenerates" if total >= unit.wounds else f"{total} of {unit.wounds}"
    yield Said(f"{_one(piece, model)} takes {many(wounds, 'wound')}: {state}", (who,))


def _one(piece: Piece, model: int) -> str:
    return model_name(piece, model) if len(piece.units) == 1 else f"One of {model_name(piece, model)}"


def _set_wounds(game: Game, who: str, model: int, wounds: int) -> Procedure[None]:
    piece = game.now.pieces[who]
    most = piece.units[model].wounds
    yield from _clear(piece, WOUNDS.of(model), marks.DOWN.of(model))
    if wounds >= most:
        text = f"{one_of(piece, model)}Down, with {many(wounds, 'wound')}"
        yield MarkPlaced(who, marks.DOWN.of(model), wounds, text)
    elif wounds:
        yield MarkPlaced(who, WOUNDS.of(model), wounds, f"{one_of(piece, model)}{wounds} of {most} wounds")


def _clear(piece: Piece, *keys: Key[int]) -> Procedure[None]:
    for key in keys:
        if piece.mark(key):
            yield MarkCleared(piece.id, key)


@on_loss()
def _take_counters_away(game: Game, who: str, model: int, by: str) -> Procedure[None]:
    yield from _clear(game.now.pieces[who], WOUNDS.of(model), marks.DOWN.of(model), SHIELDS_DOWN.of(model))


def past_own_shields(game: Game, who: str, model: int, hits: int) -> Procedure[int]:
    """Drop one of a model's void shields for each hit, and return how many hits are left."""
    piece = game.now.pieces[who]
    up = shields_up(piece, model)
    if stopped := min(hits, up):
        yield from _set_shields(piece, model, up - stopped)
        yield Said(f"{_one(piece, model)} loses {many(stopped, 'void shield')}, {up - stopped} left", (who,))
    return hits - stopped


def _set_shields(piece: Piece, model: int, up: int) -> Procedure[None]:
    most = piece.units[model].void_shields
    if up < most:
        text = f"{one_of(piece, model)}{up} of {most} void shields up"
        yield MarkPlaced(piece.id, SHIELDS_DOWN.of(model), most - up, text)
    else:
        yield from _clear(piece, SHIELDS_DOWN.of(model))


@action("repair_model_shields", "who")
def repair_model_shields(game: Game, who: str) -> Procedure[None]:
    needs = game.now.content.figure(game.now.content.shield_repair)
    for model in sorted(marked(game.now.pieces[who], SHIELDS_DOWN)):
        piece = game.now.pieces[who]
        name, down = _one(piece, model), piece.number(SHIELDS_DOWN.of(model))
        title = f"{name}: repair {many(down, 'void shield')} on {needs}+"
        repaired = yield from successes(title, down, needs, piece.side, who)
        yield from _set_shields(game.now.pieces[who], model, shields_up(piece, model) + repaired)
        yield Said(f"{name} repairs {many(repaired, 'void shield')}", (who,))


def _regenerating(piece: Piece) -> list[int]:
    return [n for n in piece.standing if REGENERATES in piece.units[n].rules and wounds_on(piece, n)]


@action("regenerate_models", "who")
def regenerate_models(game: Game, who: str) -> Procedure[None]:
    """Roll for each wound. A model that is still down then dies, to whoever last wounded the formation."""
    needs = game.now.content.figure("regeneration")
    for model in _regenerating(game.now.pieces[who]):
        piece = game.now.pieces[who]
        name, wounds = _one(piece, model), wounds_on(piece, model)
        title = f"{name}: regenerate {many(wounds, 'wound')} on {needs}+"
        healed = yield from successes(title, wounds, needs, piece.side, who)
        yield Said(f"{name} regenerates {healed}: {wounds - healed} left", (who,))
        if wounds - healed >= piece.units[model].wounds:
            yield from lose(game, who, [model], piece.word(WOUNDED_BY))
        else:
            yield from _set_wounds(game, who, model, wounds - healed)


@due["end"](REGENERATES)
def _regeneration_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if _regenerating(piece):
        yield job(f"{piece.name}: regenerate", regenerate_models, piece.id, Urgency.CARD, who=piece.id)


@due["end"]()
def _repairs_due(battle: Battle, piece: Piece) -> Iterable[Job]:
    if marked(piece, SHIELDS_DOWN):
        title = f"{piece.name}: repair void shields"
        yield job(title, repair_model_shields, piece.id, Urgency.CARD, who=piece.id)
