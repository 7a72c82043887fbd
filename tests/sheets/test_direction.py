"""A right-to-left name reads rightly, and leaves the rest of its line where it was."""

import pytest
from PySide6.QtGui import QTextLayout

from flagboss.sheets.layout.direction import as_drawn, fenced
from flagboss.sheets.pdf import Fonts
from flagboss.ui.kit import Theme

DAVID, GOLEM, SALAM = "דוד המלך", "גולם", "سلام"
LINES = {  # as typed: from left to right
    f"{GOLEM} fires 3 shots": f"{GOLEM[::-1]} fires 3 shots",
    f"{GOLEM} 35 – 20 {DAVID}": f"{GOLEM[::-1]} 35 – 20 {DAVID[::-1]}",
    f"Turn 2 · {DAVID}: 4+ (save)": f"Turn 2 · {DAVID[::-1]}: 4+ (save)",
    f"{GOLEM} 12 {DAVID}!": f"{DAVID[::-1]} 12 {GOLEM[::-1]}!",
}


def left_to_right(shown):
    """The letters in the order that Qt places them."""
    layout = QTextLayout(shown)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    letters = [at for at, letter in enumerate(shown) if letter.isprintable()]
    letters.sort(key=lambda at: min(run.positions()[0].x() for run in line.glyphRuns(at, 1)))
    return "".join(shown[at] for at in letters)


@pytest.mark.parametrize("line", LINES)
def test_screen_and_paper_put_a_line_in_the_same_order(qapp, line):
    assert left_to_right(Theme().shown(line)) == as_drawn(line) == LINES[line]


def test_qt_alone_would_scramble_a_line(qapp):
    assert left_to_right(f"{GOLEM} fires 3 shots") == f"fires 3 shots {GOLEM[::-1]}"


def test_a_pasted_direction_mark_turns_nothing():
    assert fenced("Gork\u202e fires") == "Gork fires"
    assert fenced(fenced(GOLEM)) == fenced(GOLEM)


def test_arabic_letters_are_joined():
    seen, lam_alef, meem = "\ufeb3", "\ufefc", "\ufee1"
    assert as_drawn(f"{SALAM} 2") == f"{meem}{lam_alef}{seen} 2"


def test_a_pdf_is_given_the_letters_as_they_are_drawn():
    runs = Fonts(fallbacks=list).runs(f"{SALAM} and {GOLEM}", "regular")
    assert "".join(run for _, run in runs) == f"{as_drawn(SALAM)} and {GOLEM[::-1]}"


def test_a_script_that_a_pdf_cannot_join_is_warned_of(monkeypatch):
    fonts = Fonts(fallbacks=list)
    monkeypatch.setattr(fonts, "font_for", lambda *_: True)
    fonts.printable(f"{SALAM} {GOLEM}", "regular")
    assert not fonts.warning
    fonts.printable("शक्ति", "regular")
    assert fonts.warning == "a PDF cannot join the letters of 'शक्ति'"
