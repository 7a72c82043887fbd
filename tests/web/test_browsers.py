"""The page in real browsers, served on 127.0.0.1."""

import re
from contextlib import closing
from functools import partial
from random import Random

import pytest

from flagboss.exchange.files import sample_armies
from flagboss.host.epic import start_battle
from flagboss.host.host import Host
from flagboss.rules.epic.battle.state import set_up
from flagboss.views.nodes import Leaf, Node, Square
from flagboss.views.nodes.containers import Group, Lines
from flagboss.views.scenarios.briefing import Map
from flagboss.web.server import STATIC, Server
from flagboss.web.sharing import Sharing
from tests import by_taps
from tests.phones import SMALL_PHONE, TELEVISION, ChromiumPhone, WebKitPhone, chromium, run_posted, webkit

MARKUP = "<img src=x>"
FIELDS = "starting power fields"


@pytest.fixture
def server(store, content):
    """The sample armies, at the roll for Gork's Boot's fields."""
    store.set_setting("odds", "off")
    host, (orks, squats) = Host(store, content, Random(1)), sample_armies(content)
    battle = start_battle(host, set_up(content, orks, squats.model_copy(update={"name": MARKUP})))
    with closing(Server(Sharing(host, battle), "127.0.0.1")) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def join(browser, server):
    phones = []

    def join(role, size=SMALL_PHONE):
        work = partial(run_posted, server.sharing.host)
        phones.append(phone := ChromiumPhone(browser, work, server.link(role, "127.0.0.1"), size))
        phone.wait_for_state("seated")
        return phone

    yield join
    for phone in phones:
        phone.page.close()
        assert phone.errors == []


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


def test_one_phones_roll_shows_on_the_other_and_a_name_stays_text(server, join):
    orks, squats = join("first"), join("second")
    orks.tap("Answer 1")
    squats.wait_for_text("7/7")
    assert gargant(server).shields == 7
    squats.tap("Both armies")
    assert MARKUP in squats.text
    assert squats.page.locator("#battle img").count() == 0


def test_a_bounce_is_one_tap(server, join):
    phone = join("both")
    spot = phone.reach("Next")
    phone.touch(*spot)
    phone.settle()
    steps = server.sharing.battle.play.cursor
    phone.run("() => { socket.send = (message) => { window.sent ||= message.includes('tap'); }; }")
    phone.touch(*spot)
    assert not phone.run("() => window.sent")
    phone.touch(*phone.reach("Next"))
    assert phone.run("() => window.sent")
    assert server.sharing.battle.play.cursor == steps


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
