"""Results and battles for the campaign tests and benchmark."""

from datetime import date
from random import Random

from flagboss.exchange.files import sample_armies
from flagboss.exchange.results.writer import packed, workbook_rows
from flagboss.paths import bundled
from flagboss.progress import ignore_progress
from flagboss.rules.campaign.options import Options, Territory
from flagboss.rules.campaign.records import Result, Side, ahead
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.battle.state import set_up
from flagboss.rules.epic.game import EPIC
from flagboss.rules.epic.turn import sequence
from flagboss.store.battles import create_battle, open_battle

SAMPLE = bundled() / "resources" / "samples" / "campaigns" / "past-results.csv"
LANDS = ("Slag Ridge", "Ash Wastes", "Karag Dûn", "The Sump", "Old Mines")
EVERYTHING = Options(
    fixtures="league",
    carry_over=True,
    honours=True,
    grudges=True,
    map=True,
    grudge_keepers=("Karag Dûn Stronghold",),
    territories=tuple(Territory(id=name, name=name, supply=number % 3) for number, name in enumerate(LANDS)),
)


def fought(first, first_vp, second, second_vp, on=1, **more):
    """Players as "Red" or "Red Blue", on a day of March 2026."""
    sides = (Side(players=first.split(), vp=first_vp), Side(players=second.split(), vp=second_vp))
    return Result(**{"date": date(2026, 3, on), "sides": sides, "winner": ahead(first_vp, second_vp)} | more)


def begun(store, content, armies=None):
    """The sample armies in their first turn."""
    setup = set_up(content, *(armies or sample_armies(content)))
    play = open_battle(store, EPIC, create_battle(store, EPIC, content, setup), Random(1))
    play.act(sequence.switch_phases, on=False)
    play.act(sequence.next_phase)
    return play


def named(play, name):
    return next(piece for piece in play.state.pieces.values() if piece.name.startswith(name))


def kill(play, victim, killer, model=0):
    who = named(play, victim).id
    play.act(by_hand.toggle_model, who=who, model=model)
    play.act(by_hand.credit_kill, who=who, model=model)
    play.answer(named(play, killer).id)


def finish(play, verdict="0"):
    play.act(sequence.end_battle)
    play.answer(verdict)


def as_xlsx(campaign, entries):
    return packed(workbook_rows(campaign, entries), ignore_progress)
