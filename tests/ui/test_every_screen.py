"""Every screen, reached by taps, at every size, in both themes, with the largest text and at 200% scaling."""

import os
from dataclasses import dataclass
from itertools import product

import pytest

from flagboss.ui.kit import QtLeaf
from flagboss.ui.kit.painting import write
from flagboss.ui.window.shell import Screen
from flagboss.views.nodes import Board, Button, Column, Field, Grow, Panel, Row, Text
from tests import tablet
from tests.audit import Audit
from tests.routes import ROUTES, SIZES, concrete_screens, dress, visit

THEMES = ("", "light", "light", "", "light", "")
USUAL = [(size, theme, "") for size, theme in zip(SIZES, THEMES, strict=True)]
LARGEST = [(size, "" if theme else "light", "largest") for size, theme, _ in USUAL]
"""With `USUAL`: each size in both themes, and with both sizes of text."""


@pytest.fixture(scope="module")
def audit():
    return Audit()


def faults_of(shell, audit, looks):
    found = []
    for look in looks:
        dress(shell, *look)
        found += product([look], audit.faults(shell))
    return found


def test_every_screen_has_a_route():
    assert sorted({screen for screen, _ in ROUTES.values()}) == concrete_screens()


@pytest.mark.parametrize("route", ROUTES)
def test_a_screen_is_sound(route, furnished, tmp_path, content, audit):
    with visit(route, furnished, tmp_path / "copy", content) as finger:
        doubled = finger.shell.devicePixelRatio() == 2
        assert faults_of(finger.shell, audit, LARGEST if doubled else USUAL + LARGEST) == []


def test_every_screen_is_sound_at_200_percent(monkeypatch):
    """Qt reads the scale once, as a process starts."""
    monkeypatch.setenv("QT_SCALE_FACTOR", "2")
    ours = f"{__file__}::test_a_screen_is_sound", f"{__file__}::test_a_picture_has_every_pixel_of_the_scale"
    with tablet.python("-m", "pytest", "-q", "-p", "no:cacheprovider", *ours) as child:
        out, errors = child.communicate()
    assert f"{len(ROUTES) + 1} passed" in out, out + errors


def test_a_picture_has_every_pixel_of_the_scale(shell):
    shell.push(Showing(shell, Button("Waagh", on_tap=print)))
    assert shell.grab().width() == 1280 * int(os.environ.get("QT_SCALE_FACTOR", "1"))


class Showing(Screen):
    def __init__(self, shell, node):
        super().__init__(shell)
        self.node = node

    def body(self):
        return self.node


@dataclass
class Scrawl(QtLeaf):
    """Paints its own words, each at an offset."""

    words: tuple[tuple[str, int], ...]
    tone: str = "ink"

    def paint(self, painter, rect, theme):
        for text, across in self.words:
            write(painter, theme, rect.translated(across, 0), (text,), "body", self.tone)


def boxed(*children):
    return Board(400, 200, children)


WAAGH, ROOMY = Button("Waagh", on_tap=print), (0, 0, 200, 48)
PLANTED = {
    "'Waagh' is 200 by 47": boxed((WAAGH, (0, 0, 200, 47))),
    "'Name' is 200 by 30": boxed((Field(name="Name", on_change=print), (0, 0, 200, 30))),
    "a control has no accessible name": Column(Button(icon="bin", on_tap=print)),
    "'Waagh' overlaps 'Waagh'": boxed((WAAGH, ROOMY), (WAAGH, (150, 0, 200, 48))),
    "'Waagh' runs off its pane": boxed((WAAGH, (800, 0, 200, 48))),
    "'the button Waagh' overlaps 'Gork'": boxed((Text("Gork"), ROOMY), (WAAGH, ROOMY)),
    "'Gork' overlaps 'Mork'": boxed((Scrawl((("Gork", 0), ("Mork", 20))), ROOMY)),
    "'Gork' is clipped": boxed((Scrawl((("Gork", 190),)), ROOMY)),
    "'Mork' is clipped": boxed((Text("Gork\nMork"), (0, 0, 200, 20))),
    "'Gargant' is broken across lines": boxed((Text("Gargant"), (0, 0, 40, 90))),
    "'Gargant' is squeezed": boxed((Text("Gargant", lines=1), (0, 0, 32, 90))),
    "'Gork' has a contrast of 2.": boxed((Scrawl((("Gork", 0),), "line"), ROOMY)),
    "'Mork' has a contrast of 1.": Panel(Text("Mork"), fill="accent"),
}


@pytest.mark.parametrize("fault", PLANTED)
def test_the_audit_finds_a_planted_fault(shell, fault):
    shell.push(Showing(shell, PLANTED[fault]))
    found = Audit().faults(shell)
    assert any(each.startswith(fault) for each in found), found


def test_a_squeezed_caption_goes_above_its_buttons(shell):
    row = Row(Grow(Text("Magazine", "heading")), WAAGH)
    shell.push(Showing(shell, boxed((row, (0, 0, 140, 200)))))
    assert Audit().faults(shell) == []
