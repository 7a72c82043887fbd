"""The page in real browsers, served on 127.0.0.1."""

import re
from contextlib import closing
from functools import partial

import pytest

from flagboss.exchange.files import sample_armies
from flagboss.host.epic import start_battle
from flagboss.rules.epic.battle.state import set_up
from flagboss.views.nodes import Leaf, Node, Square
from flagboss.views.nodes.containers import Group, Lines
from flagboss.views.scenarios.briefing import Map
from flagboss.web.server import STATIC, Server
from tests import by_taps
from tests.phones import TELEVISION, WebKitPhone, program, run_posted, webkit
from tests.web.phones import Table

MARKUP = "<img src=x>"
FIELDS = "starting power fields"


@pytest.fixture
def table(store, content):
    """The sample armies, at the roll for Gork's Boot's fields."""
    orks, squats = sample_armies(content)
    setup = set_up(content, orks, squats.model_copy(update={"name": MARKUP}))
    return Table(store, content, lambda host: start_battle(host, setup))


def gargant(server):
    pieces = server.sharing.battle.play.state.pieces.values()
    return next(each for each in pieces if each.name == "Gork's Boot")


def kinds_of(kind):
    return {kind}.union(*map(kinds_of, kind.__subclasses__()))


def test_every_kind_of_node_has_a_drawing():
    table = (STATIC / "nodes.js").read_text("utf-8").partition("PAINTERS = {")[2].partition("}")[0]
    ours = {kind for kind in kinds_of(Node) if kind.__module__.startswith("flagboss.views")}
    assert Map in ours
    wanted = {kind.__name__ for kind in ours - {Node, Leaf, Square, Group, Lines}}
    assert wanted - set(re.findall(r"(\w+):", table)) == set()


@pytest.mark.parametrize(("needed", "outcome"), [("", pytest.skip), ("1", pytest.fail)])
def test_a_missing_browser_skips_these_tests_but_fails_them_in_ci(monkeypatch, needed, outcome):
    monkeypatch.setenv("FLAGBOSS_NEEDS_BROWSERS", needed)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="not installed") as raised:
        program("no-such-browser")
    assert raised.type is outcome.Exception


def test_one_phones_roll_shows_on_the_other_and_a_name_stays_text(server, join):
    orks, squats = join("first"), join("second")
    orks.tap("Answer 1")
    squats.wait_for_text("7/7")
    assert gargant(server).shields == 7
    squats.tap("Both armies")
    assert MARKUP in squats.text
    assert squats.page.locator("#battle img").count() == 0


def test_a_tap_lost_with_the_line_is_resent_and_a_reload_keeps_the_seat(server, join):
    phone, play = join("first"), server.sharing.battle.play
    steps, spot = play.cursor, phone.reach("Answer 1")
    phone.run("() => { socket.send = () => {}; }")
    phone.touch(*spot)
    phone.run("() => socket.close()")
    phone.wait_for_text("7/7")
    phone.page.reload()
    phone.wait_for_state("seated")
    assert (play.cursor, len(server.sharing.devices)) == (steps + 1, 1)


def test_offline_it_says_so_and_takes_no_taps_then_returns_to_its_seat_at_a_restarted_host(
    table, server, join
):
    phone = join("first")
    phone.tap("Answer 1")
    steps, spot = table.play.cursor, phone.reach("Choose Ball")
    phone.run("() => { socket.onmessage = null; }")  # A host that is killed says no goodbye.
    server.close()
    phone.wait_for_state("offline")
    assert "Not connected" in phone.text and phone.names == []
    phone.touch(*spot)
    table.restart()
    with closing(Server(table.sharing, "127.0.0.1")):
        phone.wait_for_state("seated")
        assert (table.play.cursor, len(table.sharing.devices)) == (steps, 1)
        phone.tap("Choose Ball")
        assert table.play.cursor == steps + 1


def test_a_stranger_sees_nothing_asks_for_a_seat_keeps_it_and_can_be_removed(table, join):
    phone, sharing = join(), table.sharing
    phone.tap("Ask the host for a seat")
    phone.wait_for_text("has been asked")
    assert "Gork" not in phone.page.content()
    sharing.admit(sharing.asking[0], "first")
    phone.until(lambda: "Gork" in phone.page.content())
    phone.tap("Answer 1")
    phone.page.reload()
    phone.wait_for_text("7/7")
    sharing.remove(sharing.devices[0])
    phone.wait_for_text("has removed this device")
    phone.tap("Try again")
    phone.wait_for_text("has no seat")


def test_a_television_shows_the_story_and_takes_no_answers(join):
    television, orks = join("spectator", TELEVISION), join("first")
    orks.tap("Answer 1")
    television.wait_for_text("7/7")
    assert television.run("() => document.body.dataset.layout") == "television"
    assert FIELDS in television.page.locator("#story").inner_text()
    assert not [name for name in television.names if name.startswith(("Answer", "Undo", "Next"))]


def test_webkit_plays_a_volley(server):
    with webkit() as driver:
        phone = WebKitPhone(
            driver, partial(run_posted, server.sharing.host), server.link("both", "127.0.0.1")
        )
        phone.wait_for_state("seated")
        by_taps.set_up(server.sharing.devices[0].seat, phone)
        phone.tap("Old Grudge", "Battlecannon", "Gork's Boot", "Front, Hull, row 2 column 3")
        phone.tap("Answer 3", "Answer 0")  # Three hits, and none slips through the fields.
        assert gargant(server).shields == 4
