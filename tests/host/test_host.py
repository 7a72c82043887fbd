import subprocess
import sys
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

import flagboss
from flagboss.errors import BadInput
from flagboss.host.demo import demo_battle
from flagboss.host.host import Host
from flagboss.host.seats import NotOffered
from flagboss.memo import memoised
from flagboss.rules.core.events import Said
from flagboss.rules.core.secrets import masked
from flagboss.rules.core.steps import Step
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.games import GAMES
from flagboss.store.campaigns.results import entry_with_id
from flagboss.views.battle.sight import SPECTATOR
from flagboss.views.battle.taps import Do, Go, Place, Reply, look
from flagboss.views.epic.seat_view import BOARDS
from flagboss.views.nodes import Tap, Typing, taps_in
from flagboss.views.viewport import Viewport
from tests import by_taps
from tests.host.headless import TABLET, SeatFinger

ROOT = Path(__file__).parents[2]
BOOT = "Gork's Boot"
FIVE_TURNS = """
import sys
from pathlib import Path
from random import Random
from flagboss.host.demo import demo_battle
from flagboss.host.host import Host
from flagboss.store.database import Store
from tests import by_taps
from tests.host.headless import SeatFinger

store = Store(Path(sys.argv[1]))
host = Host(store, None, Random(1))
finger = SeatFinger(seat := host.sit(demo_battle(host)))
by_taps.set_up(seat, finger)
finger.tap(f"Switch dice: {by_taps.ORKS}", f"Switch dice: {by_taps.SQUATS}")
list(by_taps.five_turns(seat, finger))
again = Host(store, None, Random())
resumed = again.open("epic", again.unfinished().id).play.state
print(resumed.turn, resumed == seat.play.state, bool(resumed.kills), "PySide6" in sys.modules)
"""


@pytest.fixture
def host(store, content):
    return Host(store, content, Random(1))


@pytest.fixture
def battle(host):
    """The demo, in the orders phase of turn 1."""
    seat = host.sit(demo_battle(host))
    by_taps.set_up(seat, SeatFinger(seat))
    return seat.battle


@pytest.fixture
def sit(host, battle):
    return lambda *sides: SeatFinger(host.sit(battle, frozenset(sides)))


def test_five_turns_are_played_and_resumed_without_qt(tmp_path):
    command = [sys.executable, "-c", FIVE_TURNS, str(tmp_path)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, timeout=120)
    assert done.stdout.split() == ["6", "True", "True", "False"], done.stderr


def is_plain(value):
    if is_dataclass(value):
        parts = (getattr(value, field.name) for field in fields(value))
        return type(value).__dataclass_params__.frozen and all(map(is_plain, parts))
    if isinstance(value, Mapping | tuple | list):
        return all(map(is_plain, value.values() if isinstance(value, Mapping) else value))
    return value is None or isinstance(value, str | int | Enum)


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.rules_name], ids=lambda g: g.name)
def test_every_tap_on_a_games_pages_is_a_frozen_value(host, game):
    rules, battle_id = import_module(f"tests.games.{game.package}_sample").start(host.store, host.dice)
    seat, rng, kinds = host.sit(host.open(rules.id, battle_id)), Random(2), set()
    for _ in range(300):
        drawn = vars(seat.draw(rng.choice((TABLET, Viewport(960, 600)))))
        taps = list(taps_in(*drawn.values()))
        assert [tap for tap in taps if not (isinstance(tap, Tap) and is_plain(tap))] == []
        kinds |= {type(tap).__name__ for tap in taps}
        # A pane at a time, or the roster would take most of the taps.
        tap = rng.choice(rng.choice([each for pane in drawn.values() if (each := list(taps_in(pane)))]))
        try:
            seat.tap(tap)
        except BadInput as refusal:
            assert not isinstance(refusal, NotOffered)
    assert kinds >= {"Do", "Reply", "Look", "Undo", "Go"}


@pytest.mark.parametrize(
    "tap",
    [
        Do("give_order", {"who": "nobody", "order": "banana"}),
        Reply(None, 6),
        look(sight=None),
        Typing("showing", "score"),
        Go(Place.TRIBE),
    ],
)
def test_a_tap_that_is_not_on_offer_is_refused(sit, tap):
    finger = sit(0, 1)
    steps, shown = list(finger.seat.play.steps), finger.received
    with pytest.raises(NotOffered, match="nothing was changed"):
        finger.seat.tap(tap)
    assert (finger.seat.play.steps, finger.received) == (steps, shown)


@pytest.mark.parametrize(
    "names",
    [
        ("Next",),
        ("Goff Boyz", "Goffs 1"),
        (BOOT, "Front, Belly", "Wrecked"),
        (BOOT, "Start a fire", "Undo"),
        (BOOT, "Front, Belly", "Roll damage here", "Answer 1"),
    ],
)
def test_a_tap_goes_stale_when_another_seat_gets_there_first(sit, battle, names):
    slow, quick = sit(0, 1), sit(0, 1)
    quick.tap(*names[:-1])
    slow.seat.settle()
    slow.seat.view.showing, slow.seat.view.location = quick.seat.view.showing, quick.seat.view.location
    stale = slow.find(names[-1]).on_tap
    quick.tap(names[-1])
    before = battle.play.cursor, battle.play.state
    with pytest.raises(NotOffered):
        slow.seat.tap(stale)
    assert (battle.play.cursor, battle.play.state) == before


def test_seats_share_a_battle_but_not_a_view(host, sit, battle):
    orks, squats, told = sit(0), sit(1), []
    squats.seat.on_change = lambda: told.append(True)
    squats.tap("Old Grudge", "Battlecannon")
    orks.tap(BOOT, "Start a fire")
    assert host.open("epic", battle.id) is battle
    assert (squats.seat.view.piece.name, orks.seat.view.armed, told) == ("Old Grudge", None, [True])
    assert "1 burning" in squats.find(BOOT).sub


def test_only_the_side_that_is_asked_may_answer(sit, battle):
    both = sit(0, 1)
    both.tap(BOOT, "Front, Belly", "Roll damage here")
    asked, other = sit(battle.play.request.side), sit(1 - battle.play.request.side)
    answer = asked.find("Answer 1").on_tap
    with pytest.raises(NotOffered):
        other.seat.tap(answer)
    asked.seat.tap(answer)
    assert battle.play.last.answers == (1,)


def test_a_spectator_may_only_look(host, battle):
    finger = SeatFinger(host.sit(battle, SPECTATOR))
    finger.tap(BOOT, "Front, Belly", "Log")
    for name in ("Start a fire", "Next", "Undo"):
        with pytest.raises(NotOffered):
            finger.tap(name)


def test_a_seat_never_receives_the_other_sides_orders(sit):
    orks = sit(0)
    orks.tap(f"Give orders: {by_taps.ORKS}")

    def all_pages(finger):
        finger.seat.show_odds()
        # Not every seat has a button for the Orks' orders or for setting by hand, so both are opened for it.
        finger.seat.view.showing = BOARDS[0]
        yield finger.received
        for name in (BOOT, "Goff Boyz", "Log", "Look back"):
            finger.tap(name)
            yield finger.received
            if name == BOOT:
                finger.seat.view.editing = True
                yield finger.received
        finger.seat.leave()

    seen = []
    for order in ("Advance", "Charge"):
        orks.tap(f"{order} order: {BOOT}")
        assert orks.find(f"{order} order: {BOOT}").on
        seen.append([list(all_pages(sit(*sides))) for sides in ((1,), ())])
        orks.tap("Undo")
    assert seen[0] == seen[1]


def test_a_step_with_a_secret_loses_it_and_how_it_was_chosen():
    told, order = Said("An order is given"), MarkPlaced("a", marks.ORDER, "charge", seen_by=0)
    step = Step("", (order, Said("Charge", seen_by=0), told), 0, (), ("charge",), "give", {"order": "charge"})
    assert masked(step, 0) is step
    assert masked(step, 1) == masked(step) == Step("", (told,), 0, (), (None,), "give", {})


def test_no_reader_checks_for_secrets_itself():
    package = Path(flagboss.__file__).parent
    naming = {
        file.relative_to(package).as_posix()
        for file in package.rglob("*.py")
        if "seen_by" in file.read_text("utf-8")
    }
    readers = ("rules/campaign/", "rules/epic/odds/")
    assert "rules/core/secrets.py" in naming
    assert [name for name in naming if not name.startswith("rules/") or name.startswith(readers)] == []


def test_the_host_files_the_result_and_drawing_writes_nothing(host, sit, battle):
    finger = sit(0, 1)
    finger.tap("Score", "End the battle")
    while not battle.finished:
        finger.tap("Choose")
    assert entry_with_id(host.store, battle.id)[0].finished
    with host.store.plain_sql(writing=False) as file:
        before = file.total_changes
    assert "Play on" in finger.names
    with host.store.plain_sql(writing=False) as file:
        assert file.total_changes == before


def test_long_odds_arrive_through_the_hosts_queue(host, sit):
    finger = sit(0, 1)
    finger.seat.show_odds()
    finger.tap("Old Grudge", "Thunderer Cannon", BOOT)
    assert host.odds.busy
    while host.odds.busy:
        host.posted.get(timeout=60)()
    assert "0: 89%, 1: 11%" in [leaf.spoken() for leaf in finger.leaves]
    finger.seat.leave()
    assert host.odds.process is None


def test_a_memoised_builder_runs_again_when_any_argument_differs():
    build = memoised(lambda key, parts: [key, *parts])
    assert build("a", [1]) is build("a", [1])
    assert (build("a", [2]), build("b", [1])) == (["a", 2], ["b", 1])
