"""The Traktor Kannon pins its target to the ground, or squashes it."""

from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, roll_row, stage
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.casualties import lose, model_name
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.parts import key_for, one_of
from flagboss.rules.epic.battle.state import Game, Machine
from flagboss.rules.epic.races.orks.weapons.victims import has_no_save, undeflected
from flagboss.rules.epic.registry import fire_mode
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target
from flagboss.rules.epic.shooting.firing import firers, hit_of, weapon_of
from flagboss.rules.epic.shooting.hits_and_saves import failed_saves, has_template, unsaved
from flagboss.rules.epic.shooting.volleys import attack_dice, roll_to_hit
from flagboss.rules.epic.transports.aboard import exposed_like


@fire_mode("traktor")
def traktor_beam(game: Game, shot: Shot, target: Target) -> Procedure[None]:
    """Fire a Traktor Kannon, which no shield stops."""
    hit = hit_of(game.now, shot)
    dice = yield from attack_dice(game, shot, "Attack dice", firers(game.now, shot))
    hits = yield from roll_to_hit(game, shot, target, dice, weapon_of(game.now, shot).needs or 1)
    hits = yield from undeflected(game, hit, target, hits)
    for _ in range((yield from _unsaved(game, hit, target, hits)) if hits else 0):
        yield from press_down(game, hit, target)


def _unsaved(game: Game, hit: Hit, target: Target, hits: int) -> Procedure[int]:
    titan = game.now.pieces[target.who]
    if not isinstance(titan, Machine) or not has_template(titan) or hit.bypass_saves:
        return (yield from unsaved(game, hit, target, hits))
    return (
        yield from failed_saves(titan, f"{titan.name}’s best armour", titan.best_save, hit.save_mod, hits)
    )


@stage
def press_down(game: Game, hit: Hit, target: Target) -> Procedure[None]:
    """Resolve a beam's hits. Each failed save falls on a model that is not yet pinned, while there is one."""
    piece = game.now.pieces[target.who]
    models = exposed_like(piece, target.model)[::-1]
    if not models:
        return
    model = min(models, key=lambda each: bool(piece.mark(key_for(piece, marks.IDLE, each), waiting=True)))
    table = game.now.content.tables["traktor-kannon"]
    row, _ = yield from roll_row(table, hit.side, piece.id, plus=int(has_no_save(piece, model)))
    name, turn = model_name(piece, model), game.now.turn + 1
    if row.key == "squashed":
        yield Said(f"The beam squashes {'one of ' if len(models) > 1 else ''}{name} flat", (hit.by, piece.id))
        yield from lose(game, piece.id, [model], hit.by)
    else:
        text = f"{one_of(piece, model)}Pinned by a traktor beam in turn {turn}"
        yield MarkPlaced(piece.id, key_for(piece, marks.IDLE, model), text=text, until=turn, waiting=True)
        story = (
            f"The beam pins {'one of ' if len(models) > 1 else ''}{name}: it can do nothing in turn {turn}"
        )
        yield Said(story, (hit.by, piece.id))
