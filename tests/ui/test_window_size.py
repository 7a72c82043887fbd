"""The window opens wholly on the screen, frame and all."""

import pytest
from PySide6.QtCore import QSize

from flagboss.views.battle.frame import Frame
from flagboss.views.viewport import Viewport

TASKBAR, TITLE_BAR = 48, 23
"""Windows 11's, in the same points as the screens below."""
TABLETS = {"1280×800 at 150%": (853, 533), "the same upright": (533, 853), "1920×1080 at 200%": (960, 540)}


@pytest.mark.parametrize(("width", "height"), TABLETS.values(), ids=TABLETS)
def test_on_a_small_tablet_it_is_maximised_and_fits_under_its_title_bar(shell, width, height):
    shell.hide()
    shell.fit(QSize(width, height - TASKBAR))
    assert shell.isMaximized()
    assert shell.width() <= width and shell.height() <= height - TASKBAR - TITLE_BAR
    assert not Frame(Viewport(shell.width(), shell.height())).handheld


@pytest.mark.parametrize(("room", "maximised"), [((1920, 1032), False), ((1280, 800), True)])
def test_it_has_its_usual_size_only_where_the_frame_fits_too(shell, room, maximised):
    shell.hide()
    shell.fit(QSize(*room))
    assert (shell.isMaximized(), shell.size() == QSize(1280, 800)) == (maximised, not maximised)


def test_full_screen_is_remembered_and_leaving_it_fills_a_small_screen(shell):
    shell.hide()
    shell.store.set_setting("full-screen", "on")
    shell.fit(QSize(853, 485))
    shell.show()
    assert shell.isFullScreen()
    shell.toggle_full_screen()
    assert (shell.isFullScreen(), shell.isMaximized()) == (False, True)
