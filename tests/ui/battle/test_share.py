import socket

import pytest
import zxingcpp
from PIL import ImageQt
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter

from flagboss.ui.battle.share import QrCode
from flagboss.ui.kit.pixmap_cache import SMOOTH
from tests.battle_routes import AtTheWindow
from tests.routes import dress
from tests.web.phones import Phone


@pytest.fixture
def table(seat, shell, finger):
    finger.tap("Turn and menu", "Share")
    assert shell.current.share.server is None
    finger.tap("Start sharing")
    return AtTheWindow(shell.current.share.server)


def scan(shell):
    return zxingcpp.read_barcode(ImageQt.fromqimage(shell.grab().toImage()).convert("L")).text


@pytest.mark.parametrize("size", [(1280, 800), (800, 1280), (853, 462)])
def test_each_code_on_the_screen_reads_as_its_link(table, shell, finger, size):
    dress(shell, size)
    for name, role in {"Waa": "first", "Karag": "second", "Both": "both", "Spectators": "spectator"}.items():
        finger.tap(f"Code for: {name}")
        assert scan(shell) == table.server.link(role, "127.0.0.1")


def test_at_150_percent_a_code_is_only_black_and_white(shell):
    image = QImage(278, 278, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    image.setDevicePixelRatio(1.5)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        QrCode("Waagh", 145).paint(painter, QRect(1, 1, 145, 145), shell.theme)
    assert {shade for _, shade in ImageQt.fromqimage(image).convert("L").getcolors()} == {0, 255}


def test_the_host_sees_who_has_joined_and_can_remove_them(table, shell, finger):
    link = scan(shell)
    phone = Phone(table, link.split("#")[1], "Ann’s phone")
    assert "Here · Waa-Grimfang" in finger.text
    finger.tap("Remove Ann’s phone")
    assert phone.heard[-1]["why"] == "removed"
    assert scan(shell) != link


def test_a_device_asks_for_a_seat_and_its_taps_show_in_the_window(table, finger):
    finger.tap("Back")
    phone = Phone(table, "", "iPad")
    phone.say(type="ask")
    assert "iPad asks for a seat" in finger.text
    finger.tap("Share", "Seat iPad: Waa", "Back")
    phone.tap("Gork's Boot", "Start a fire", "Next")
    assert "Asked by Waa-Grimfang" in finger.text
    finger.tap("Agree")
    table.settle()
    assert "Turn 1: initiative" in phone.text


def test_the_usual_causes_are_named_when_nobody_comes(monkeypatch, seat, finger, qtbot):
    monkeypatch.setattr("flagboss.ui.battle.share.PATIENCE_SECONDS", 0)
    finger.tap("Turn and menu", "Share", "Start sharing")
    qtbot.waitUntil(lambda: "guest network" in finger.text)


@pytest.mark.parametrize("taps", [("Stop sharing",), ("Back", "Home")])
def test_nothing_listens_once_sharing_or_the_battle_screen_has_gone(table, finger, taps):
    finger.tap(*taps)
    with socket.create_server(("127.0.0.1", table.server.port)):
        pass
