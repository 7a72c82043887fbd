"""The window and two phones in Chromium play a turn together."""

from contextlib import closing
from functools import partial

import pytest

from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.exchange.files import sample_armies
from flagboss.host.host import Host
from flagboss.rules.epic.turn.orders import hidden_orders
from flagboss.store.database import Store
from flagboss.ui import battles
from flagboss.ui.home import HomeScreen
from tests.by_taps import ORKS, SQUATS, offered, set_up
from tests.phones import ChromiumPhone, chromium

BOOT, BOYZ, WARRIORS = "Gork's Boot", "Goff Boyz", "Warrior Detachment"
IMAGE, SCRIPT = "<img src=x>", "</b><script>x()</script>"
"""The Slasher Gargant and the Colossus."""


@pytest.fixture
def seat(shell, finger, content):
    texts = (write_army_text(army, content) for army in sample_armies(content))
    renamed = (text.replace("Toof Rattla", IMAGE).replace("Old Grudge", SCRIPT) for text in texts)
    shell.store.set_setting("odds", "off")
    shell.push(HomeScreen(shell))
    shell.run(lambda: battles.start(shell, tuple(read_army_text(text, content) for text in renamed)))
    set_up(shell.current.seat, finger)
    return shell.current.seat


class Club:
    """Each side's phone, at the window's battle."""

    def __init__(self, browser, server, work):
        self.play, self.devices, self.phones = server.sharing.battle.play, server.sharing.devices, []
        for role in ("first", "second"):
            self.phones.append(phone := ChromiumPhone(browser, work, server.link(role, "127.0.0.1")))
            phone.wait_for_state("seated")

    def tap(self, side, *names):
        self.phones[side].catch_up(self.devices[side])
        self.phones[side].tap(*names)

    def answer(self):
        """Each side answers its own questions. Its dice differ from the other's, so nothing is tied."""
        for _ in range(100):
            if not (request := self.play.request):
                return
            (phone := self.phones[request.side]).catch_up(self.devices[request.side])
            phone.tap(offered(phone, f"Answer {3 + request.side}", "Answer", "Choose", "Skip"))
        pytest.fail(f"still asked: {request.title}")

    def go_on_to(self, phase):
        before = self.play.state.phase
        self.tap(0, "Next")
        assert self.play.state.phase == before
        self.tap(1, "Next")
        self.answer()
        assert self.play.state.phase == phase


@pytest.fixture
def club(shell, seat, finger, qtbot):
    finger.tap("Turn and menu", "Share", "Start sharing")
    server = shell.current.share.server
    finger.tap("Back")
    with chromium() as browser, closing(server):
        yield Club(browser, server, partial(qtbot.wait, 5))


def test_two_phones_and_the_window_play_a_whole_turn(club, shell, seat, finger, unit):
    club.tap(0, f"Give orders: {ORKS}", f"Charge order: {BOYZ}")
    club.tap(1, f"Give orders: {SQUATS}", "First fire for the rest")
    club.tap(0, "Advance for the rest")
    finger.tap(f"Give orders: {ORKS}")
    assert hidden_orders(club.play.state) and not finger.find(f"Charge order: {BOYZ}").leaf.on
    club.go_on_to("initiative")
    assert not hidden_orders(club.play.state)
    club.go_on_to("movement")
    club.go_on_to("first-fire")

    fields = unit(IMAGE).shields
    club.tap(1, SCRIPT, "Battlecannon", IMAGE, "Front, Hull", "Answer 2")
    club.answer()
    assert unit(IMAGE).shields < fields
    club.tap(1, "Warriors", "Lasguns", "Lungbursta", "Answer 3")
    assert club.play.request.side == 0
    finger.tap("Answer 1")  # The host rolls the Orks' saves for them.
    club.answer()
    club.go_on_to("close-combat")

    club.tap(0, BOYZ, "Fight", WARRIORS, f"{BOYZ} lost 4", f"{WARRIORS} lost 2")
    assert (len(unit(BOYZ).lost), len(unit(WARRIORS).lost)) == (4, 2)
    club.go_on_to("advance-fire")

    club.tap(0, BOOT, "Gatling Cannon", SCRIPT, "Fire at")
    club.answer()
    club.go_on_to("end")
    finger.tap("Score", f"Objective 1: {ORKS}")
    club.go_on_to("orders")

    assert (club.play.state.turn, club.play.state.objectives[0]) == (2, 0)
    assert "Turn 2" in finger.text and IMAGE in finger.text
    for side, phone in enumerate(club.phones):
        club.tap(side, "Both armies")
        assert all(words in phone.text for words in ("Turn 2", IMAGE, "</b>"))
        assert phone.page.locator("#battle img, #battle script").count() == 0
        assert phone.errors == []
    with closing(Store(shell.store.folder)) as store:
        replayed = Host(store, None, shell.host.dice).open(club.play.rules.id, seat.battle.id).play
    assert (replayed.steps, replayed.state) == (club.play.steps, club.play.state)
