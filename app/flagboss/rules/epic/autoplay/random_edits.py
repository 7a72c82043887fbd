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


def hand_edit(battle: Battle, rng: Random, who: str = "") -> Job:
    """Mostly to `who`, since an edit is likeliest to upset a rule that is busy with the same unit."""
    if not battle.pieces or rng.random() < 0.1:
        return rng.choice(list(_table_edits(battle, rng)))
    piece = battle.pieces.get(who) or rng.choice(list(battle.pieces.values()))
    edits = list(_unit_edits(battle, rng, piece))
    if isinstance(piece, Machine):
        edits += _machine_edits(battle, rng, piece)
    return rng.choice(edits)


def _table_edits(battle: Battle, rng: Random) -> Iterator[Job]:
    side, amount = rng.randrange(2), rng.choice((-1, 1))
    yield job("", by_hand.adjust_vp, side=side, amount=amount)
    yield job("", by_hand.choose_dice, side=side, app=not battle.app_dice[side])
    yield job("", sequence.switch_phases, on=not battle.phases_on or rng.random() < 0.8)
    if rng.random() < 0.2:
        yield job("", by_hand.change_turn, amount=amount)
    yield from _chip_edit(battle, rng, TABLE)


def _chip_edit(battle: Battle, rng: Random, who: str) -> Iterator[Job]:
    if chips := [mark for mark in battle.pieces.get(who, battle).marks if mark.text]:
        chip = rng.choice(chips)
        yield job("", by_hand.clear_mark, who=who, key=chip.key, waiting=chip.waiting)


def _unit_edits(battle: Battle, rng: Random, piece: Piece) -> Iterator[Job]:
    who, model = piece.id, rng.randrange(len(piece.units))
    hit = Hit(piece.enemy, save_mod=-rng.randrange(4), psychic=rng.random() < 0.3)
    yield job("", by_hand.toggle_model, who=who, model=model)
    yield job("", take_hits, hit=hit, target=Target(who, model), hits=rng.randint(1, 3))
    yield from _chip_edit(battle, rng, who)
    if piece.lost:
        lost = rng.choice(sorted(piece.lost))
        yield job("", by_hand.toggle_model, who=who, model=lost)
        yield job("", by_hand.credit_kill, who=who, model=lost)
    if armed := guns(battle.content, piece):
        gun = rng.choice(armed)
        yield job("", rng.choice((by_hand.ready_gun, by_hand.mark_fired)), who=who, gun=gun.key)
        if gun.shots:
            yield job("", by_hand.change_spent, who=who, gun=gun.key, amount=rng.choice((-1, 1)))


def _machine_edits(battle: Battle, rng: Random, machine: Machine) -> Iterator[Job]:
    who, amount = machine.id, rng.choice((-1, 1))
    if machine.card.shields:
        change = rng.choice((by_hand.change_shields, by_hand.change_fitted_shields, by_hand.change_heat))
        yield job("", change, who=who, amount=amount)
    if machine.card.fire_table:
        yield job("", by_hand.change_fires, who=who, amount=amount)
    if machine.card.locations:
        location = rng.choice(machine.card.locations)
        row = rng.randrange(len(battle.content.tables[location.table].rows))
        yield job("", by_hand.change_bonus, who=who, location=location.id, amount=amount)
        yield job("", by_hand.record_damage, who=who, location=location.id, row=row)
        yield job(
            "", rng.choice((by_hand.toggle_wrecked, by_hand.damage_location)), who=who, location=location.id
        )
