"""A seeded monkey that taps, drags, types, rotates and undoes its way through every screen.

On demand: python -m tests.monkey GESTURES [SEED]
"""

import os
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QScroller

from flagboss.content.load import load_content
from flagboss.paths import bundled
from flagboss.rules.play import Play
from flagboss.store.battles import open_battle
from flagboss.store.database import Store
from flagboss.ui import app
from flagboss.ui.kit import Page
from flagboss.ui.table.screen import TableScreen
from tests.audit import faults
from tests.finger import Finger

SIZES = ((1280, 800), (800, 1280), (1920, 1200), (960, 600))
WORDS = ("", "7", "-3", "2D6", "Gork", "<b>Gork & Mork</b>", "=1+1", "Żółć Ωμέγα Ярость " * 11, "2026-02-30")
WAYS_OUT = ("Home", "Back")
LEFT_ALONE = ("Full screen",)


class Monkey:
    """Rarely used controls are favoured, so that it gets everywhere."""

    def __init__(self, shell, seed, folder):
        self.shell, self.whim, self.finger = shell, Random(seed), Finger(shell)
        self.trail, self.tried, self.seen, self.faults = [], Counter(), Counter(), set()
        self.files = sorted(path for path in (bundled() / "resources" / "samples").rglob("*.*"))
        self.folder = folder
        shell.ask_to_open = lambda *_: self.whim.choice(self.files)
        shell.ask_to_save = self._save_as

    def _save_as(self, title, name, kinds):
        self.files.append(path := self.folder / f"saved-{len(self.files)}{Path(name).suffix}")
        return path

    def play(self, gestures):
        with patch("PySide6.QtPrintSupport.QPrintDialog.exec", return_value=0):
            for number in range(gestures):
                moves = {
                    self.tap: 86,
                    self.drag: 2,
                    self.type: 5,
                    self.rotate: 3,
                    self.undo: 4,
                    self.go_home: 1.2,
                }
                self.whim.choices(list(moves), list(moves.values()))[0]()
                screen = type(self.shell.current).__name__
                self.seen[screen] += 1
                self.faults |= {
                    f"{screen} {self.shell.size().toTuple()}: {each}" for each in faults(self.shell)
                }
                if number % 10 == 0 and isinstance(self.shell.current, TableScreen):
                    self.compare_with_replay(self.shell.current.desk)

    def _pick(self):
        screen = type(self.shell.current).__name__
        controls = [
            c for c in self.finger.controls() if c.isEnabled() and c.accessibleName() not in LEFT_ALONE
        ]
        kinds = [(screen, "".join(filter(str.isalpha, c.accessibleName()[:9]))) for c in controls]
        alike = Counter(kinds)
        weights = [
            0.08 if kind[1] in WAYS_OUT else 1 / alike[kind] / (1 + self.tried[kind]) ** 0.5 for kind in kinds
        ]
        control, kind = self.whim.choices(list(zip(controls, kinds, strict=True)), weights)[0]
        self.tried[kind] += 1
        self.trail.append(control.accessibleName())
        return control

    def tap(self):
        self.finger.touch(self.finger.reach(self._pick()))

    def drag(self):
        name = self._pick().accessibleName()
        self.trail[-1] = f"drag {name}"
        self.finger.drag(name, self.whim.choice((-60, 60)))
        for page in self.shell.findChildren(Page):
            QScroller.scroller(page.viewport()).stop()

    def type(self):
        if boxes := self.finger.controls(QLineEdit) + self.finger.controls(QPlainTextEdit):
            name, text = self.whim.choice(boxes).accessibleName(), self.whim.choice(WORDS)
            self.trail.append(f"type {text[:12]} in {name}")
            self.finger.type(name, text)

    def rotate(self):
        self.trail.append(size := self.whim.choice(SIZES))
        self.shell.resize(*size)
        QTest.qWait(1)

    def go_home(self):
        self.trail.append("home")
        self.shell.run(lambda: self.shell.back(1))

    def undo(self):
        self.trail.append(verb := self.whim.choice(("undo", "undo", "redo")))
        self.shell.run(getattr(self.shell.current, verb))

    def compare_with_replay(self, desk):
        self.shell.refresh()
        shown, old = self.finger.text, desk.play
        if old.journal:
            desk.play = open_battle(self.shell.store, old.rules, old.journal.battle_id, old.dice)
        else:
            desk.play = Play(old.rules, old.states[0], old.dice, steps=old.steps, cursor=old.cursor)
        assert (desk.play.state, desk.play.request) == (old.state, old.request)
        desk._asked = desk.play.request
        self.shell.refresh()
        replayed, desk.play, desk._asked = self.finger.text, old, old.request
        self.shell.refresh()
        assert replayed == shown


def main(gestures, seed=1):
    errors = []
    sys.excepthook = lambda *error: (
        errors.append(error),
        sys.__excepthook__(*error),
        print(monkey.trail[-8:]),
    )
    with TemporaryDirectory() as folder, closing(Store(Path(folder) / "home")) as store:
        os.environ["FLAGBOSS_HOME"] = str(store.folder)
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        app.application()
        shell = app.open_window(store, load_content(), Random(seed))
        monkey = Monkey(shell, seed, Path(folder))
        monkey.play(gestures)
        shell.close()
        QApplication.processEvents()
    print(*sorted(monkey.faults), dict(monkey.seen), sep="\n")
    print(f"{gestures} gestures, {len(errors)} exceptions, {len(monkey.faults)} layout faults")
    return bool(errors or monkey.faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
