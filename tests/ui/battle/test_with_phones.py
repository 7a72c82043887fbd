"""The window and two phones in Chromium, at one battle."""

from contextlib import closing

from PySide6.QtWidgets import QApplication

from flagboss.rules.epic.turn.orders import without_orders
from flagboss.web.server import Server
from flagboss.web.sharing import Sharing
from tests.phones import ChromiumPhone, chromium


def test_two_phones_give_orders_and_see_what_the_window_does(shell, seat, finger):
    shell.store.set_setting("odds", "off")
    with chromium() as browser, closing(Server(Sharing(shell.host, seat.battle), "127.0.0.1")) as server:
        phones = [
            ChromiumPhone(browser, QApplication.processEvents, server.link(role, "127.0.0.1"))
            for role in ("first", "second")
        ]
        for army, (phone, name) in enumerate(zip(phones, ("Waa-Grimfang", "Karag"), strict=True)):
            assert without_orders(seat.play.state, army, "advance")
            phone.tap(f"Give orders: {name}", "Advance for the rest")
            assert not without_orders(seat.play.state, army, "advance")
        finger.tap("Gork's Boot", "Power field 1: up")
        for phone in phones:
            phone.wait_for_text("6/7")
            assert phone.errors == []
