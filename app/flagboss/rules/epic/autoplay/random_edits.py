"""The edits that a player might make by hand, for the autoplayer to make at random."""

from collections.abc import Iterator
from random import Random

from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.battle.state import TABLE, Battle, Machine, Piece
from flagboss.rules.epic.registry import Job, job
from flagboss.rules.epic.shooting.armament import guns
from flagboss.rules.epic.shooting.attack import Hit, Target
from flagboss.rules.epic.shooting.hits_and_saves import take_hits
from flagboss.rules.epic.turn import sequence


def hand_edit(battle: Battle, whim: Random, who: str = "") -> Job:
    """Mostly to `who`, since an edit is likeliest to upset a rule that is busy with the same unit."""
    if not battle.pieces or whim.random() < 0.1:
        return whim.choice(list(_table_edits(battle, whim)))
    piece = battle.pieces.get(who) or whim.choice(list(battle.pieces.values()))
    edits = list(_unit_edits(battle, whim, piece))
    if isinstance(piece, Machine):
        edits += _machine_edits(battle, whim, piece)
    return whim.choice(edits)


def _table_edits(battle: Battle, whim: Random) -> Iterator[Job]:
    side, by = whim.randrange(2), whim.choice((-1, 1))
    yield job("", by_hand.adjust_vp, side=side, by=by)
    yield job("", by_hand.choose_dice, side=side, app=not battle.app_dice[side])
    yield job("", sequence.switch_phases, on=not battle.phases_on or whim.random() < 0.8)
    if whim.random() < 0.2:
        yield job("", by_hand.change_turn, by=by)
    yield from _chip_edit(battle, whim, TABLE)


def _chip_edit(battle: Battle, whim: Random, who: str) -> Iterator[Job]:
    if chips := [mark for mark in battle.pieces.get(who, battle).marks if mark.text]:
        chip = whim.choice(chips)
        yield job("", by_hand.clear_mark, who=who, key=chip.key, waiting=chip.waiting)


def _unit_edits(battle: Battle, whim: Random, piece: Piece) -> Iterator[Job]:
    who, model = piece.id, whim.randrange(len(piece.units))
    hit = Hit(piece.enemy, save_mod=-whim.randrange(4), psychic=whim.random() < 0.3)
    yield job("", by_hand.toggle_model, who=who, model=model)
    yield job("", take_hits, hit=hit, target=Target(who, model), hits=whim.randint(1, 3))
    yield from _chip_edit(battle, whim, who)
    if piece.lost:
        lost = whim.choice(sorted(piece.lost))
        yield job("", by_hand.toggle_model, who=who, model=lost)
        yield job("", by_hand.credit_kill, who=who, model=lost)
    if armed := guns(battle.content, piece):
        gun = whim.choice(armed)
        yield job("", whim.choice((by_hand.ready_gun, by_hand.mark_fired)), who=who, gun=gun.key)
        if gun.shots:
            yield job("", by_hand.change_spent, who=who, gun=gun.key, by=whim.choice((-1, 1)))


def _machine_edits(battle: Battle, whim: Random, machine: Machine) -> Iterator[Job]:
    who, by = machine.id, whim.choice((-1, 1))
    if machine.card.shields:
        change = whim.choice((by_hand.change_shields, by_hand.change_fitted_shields, by_hand.change_heat))
        yield job("", change, who=who, by=by)
    if machine.card.fire_table:
        yield job("", by_hand.change_fires, who=who, by=by)
    if machine.card.locations:
        location = whim.choice(machine.card.locations)
        row = whim.randrange(len(battle.content.tables[location.table].rows))
        yield job("", by_hand.change_bonus, who=who, location=location.id, by=by)
        yield job("", by_hand.record_damage, who=who, location=location.id, row=row)
        yield job(
            "", whim.choice((by_hand.toggle_wrecked, by_hand.damage_location)), who=who, location=location.id
        )
