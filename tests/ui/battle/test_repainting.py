"""Repainting only what has changed, from caches, gives the picture that painting everything anew would."""

from flagboss.ui.kit.renderer import LeafRenderer
from flagboss.ui.kit.text import TextRenderer

TAPS = (
    "Gork's Boot", "Start a fire", "Gatling Cannon", "Old Grudge", "Put the weapon", "Goff Boyz", "Undo",
    "Log", "Next", "Close the log", "Score",
)  # fmt: skip


def test_the_glass_is_never_stale(shell, finger, seat, monkeypatch):
    for setting in ("flashes", "odds"):
        shell.store.set_setting(setting, "off")
    shell.current.enter()
    shell.refresh()

    def glass():
        return shell.screen().grabWindow(shell.winId()).toImage()

    for name in TAPS:
        finger.tap(name)
        kept, theme = glass(), shell.theme
        with monkeypatch.context() as patch:
            patch.setattr(TextRenderer, "inked_width", LeafRenderer.inked_width)
            shell.apply_theme()
            shell.refresh()
            shell.repaint()
            assert glass() == kept, name
        shell.theme = theme
        shell.refresh()
        shell.repaint()
