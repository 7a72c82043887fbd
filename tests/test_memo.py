"""What is remembered about a unit is never stale."""

from dataclasses import dataclass, replace
from random import Random

import pytest

from flagboss.memo import memoised_per_unit
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.battle import score
from flagboss.rules.epic.game import unsaved_battle
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import checklist, offers
from flagboss.rules.epic.turn.orders import orders_for
from flagboss.views.epic.counters import order_buttons, progress_buttons
from tests.armies import sample_armies


@dataclass(frozen=True)
class Scout:
    id: str


@dataclass(frozen=True)
class Field:
    turn: int
    foes: tuple[str, ...]

    @property
    def each_foe(self):
        return iter(self.foes)

    def count(self):
        return len(self.foes)


@pytest.mark.parametrize("count", [Field.count, lambda field: len([*field.each_foe, *field.each_foe]) // 2])
def test_a_unit_is_asked_again_only_if_it_has_changed_or_something_that_was_read(count):
    asked = []
    inner = memoised_per_unit(lambda field, scout: count(field))
    seen = memoised_per_unit(lambda field, scout: asked.append(scout) or inner(field, scout))
    field, scout = Field(1, ("Orks",)), Scout("a")
    assert inner(field, scout) == seen(field, scout) == seen(replace(field, turn=2), scout) == len(asked) == 1
    assert seen(field := replace(field, foes=("Orks", "Grots")), scout) == len(asked) == 2
    assert (seen(field, Scout("a")), len(asked)) == (2, 3)


def fought(content, seed):
    play = unsaved_battle(content, *sample_armies(content), Random(seed))
    Autoplayer(play, Random(seed), turns=2, random_edits=0.1, app_dice=True).fight()
    return play


def shown(battle):
    units = battle.pieces.values()
    buttons = [
        each for unit in units for kind in (order_buttons, progress_buttons) for each in kind(battle, unit)
    ]
    return (
        checklist(battle),
        [(offers(battle, unit), orders_for(battle, unit)) for unit in units],
        [(each, each.on_tap) for each in buttons],
    )


def test_jobs_and_counters_are_those_that_a_fresh_look_finds(content):
    states = fought(content, 1).states
    remembered = list(map(shown, states))
    for battle, known in zip(states, remembered, strict=True):
        strangers = {who: replace(unit) for who, unit in battle.pieces.items()}
        assert shown(replace(battle, pieces=strangers)) == known
        for side in (0, 1):
            broken = [card for card in battle.setup.cards(1 - side) if score.is_broken(battle, card)]
            assert score.broken_by(battle, side) == broken


def test_a_phases_rolls_come_in_the_same_order_as_if_the_list_were_read_after_each(content, monkeypatch):
    steps = fought(content, 2).steps
    monkeypatch.setattr(sequence, "_only_changed", lambda *_: False)
    assert fought(content, 2).steps == steps
