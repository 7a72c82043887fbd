"""A seeded monkey that taps, drags, types, rotates and undoes its way through every screen.

It is put down at the end of each route in turn, on a fresh copy of the data, so every screen has its share.
On demand: python -m tests.monkey GESTURES [SEED]
"""

import gc
import os
import sys
import traceback
from collections import Counter
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QScroller

from flagboss.content.load import load_content
from flagboss.rules.core.play import Play
from flagboss.store.battles import open_battle
from flagboss.ui import app
from flagboss.ui.battle.screen import BattleScreen
from flagboss.ui.kit import Page
from tests import routes
from tests.audit import Audit

WORDS = ("", "7", "-3", "2D6", "Gork", "<b>Gork & Mork</b>", "=1+1", "Żółć Ωμέγα Ярость " * 11, "2026-02-30")
WAYS_OUT = ("Home", "Back")
LEFT_ALONE = ("Full screen",)
LONGEST_VISIT = 160
AUDITED, PAINTED = 3, 25
"""One gesture in so many, to save time. The audit paints every new leaf too."""
STRAY = 3
"""Gestures in a row away from a route's screen, after which it is brought back."""


class Monkey:
    """Rarely used controls are favoured, so that it gets everywhere."""

    def __init__(self, furnished, scratch, content, seed):
        self.place = furnished, scratch, content
        self.whim, self.audit = Random(seed), Audit()
        self.tried, self.seen, self.shares = Counter(), Counter(), Counter()
        self.keenness = {}
        self.faults, self.errors = {}, {}
        """Each with the gestures that first led to it."""

    @property
    def missed(self):
        return [each for each in routes.concrete_screens() if not self.seen[each]]

    def play(self, gestures, ways=tuple(routes.ROUTES), progress=lambda: None):
        share = -(-gestures // len(ways))
        with (
            patch("PySide6.QtPrintSupport.QPrintDialog.exec", return_value=0),
            # Qt hands an exception in a tap to this hook, not to whoever tapped.
            patch("sys.excepthook", lambda kind, error, trace: self._caught(error)),
        ):
            while left := gestures - self.seen.total():
                route = min(ways, key=self.shares.__getitem__)
                self._visit(route, min(share - self.shares[route], LONGEST_VISIT, left))
                progress()

    def _visit(self, route, gestures):
        self.trail, away = [route], 0
        with routes.visit(route, *self.place, self.whim.random()) as self.finger:
            self.shell = shell = self.finger.shell
            self.files = sorted((shell.store.folder.parent / "files").iterdir())
            shell.ask_to_open, shell.ask_to_save = lambda *_: self.whim.choice(self.files), self._save_as
            look = self.whim.choice(("", "light")), self.whim.choice(("small", "", "large", "largest"))
            routes.dress(shell, size := self.whim.choice(routes.SIZES), *look)
            self.trail += [size, look]
            start = shell.current
            for _ in range(gestures):
                self.seen[self.screen] += 1
                self.shares[route] += 1
                try:
                    self._gesture()
                except Exception as error:
                    self._caught(error)
                    return
                away = 0 if shell.current is start else away + 1
                if away > STRAY:
                    if start not in shell.screens:
                        return
                    self.trail.append(f"back to {route}")
                    shell.run(partial(shell.back, shell.screens.index(start) + 1))

    @property
    def screen(self):
        return type(self.shell.current).__name__

    def _gesture(self):
        moves = {self.tap: 83, self.drag: 1, self.type: 8, self.rotate: 3, self.undo: 5}
        self.shell.setUpdatesEnabled(self.seen.total() % PAINTED == 0)
        self.whim.choices(list(moves), list(moves.values()))[0]()
        for fault in () if self.seen.total() % AUDITED else self.audit.faults(self.shell):
            look = f"{self.shell.size().toTuple()} at {self.shell.theme.scale}"
            self.faults.setdefault(f"{self.screen}: {fault}", [*self.trail, look])
        if isinstance(self.shell.current, BattleScreen) and self.whim.random() < 0.1:
            self.compare_with_replay(self.shell.current.seat)

    def _caught(self, error):
        self.errors.setdefault("".join(traceback.format_exception(error, limit=-6)), list(self.trail))

    def _save_as(self, title, name, kinds):
        self.files.append(path := self.files[0].with_name(f"saved-{len(self.files)}{Path(name).suffix}"))
        return path

    def _pick(self):
        controls = [
            c for c in self.finger.controls() if c.isEnabled() and c.accessibleName() not in LEFT_ALONE
        ]
        kinds = [(self.screen, "".join(filter(str.isalpha, c.accessibleName()[:9]))) for c in controls]
        alike = Counter(kinds)
        weights = [
            self.keenness.get(k, 0.02 if k[1] in WAYS_OUT else 1) / alike[k] / (1 + self.tried[k]) ** 0.5
            for k in kinds
        ]
        control, kind = self.whim.choices(list(zip(controls, kinds, strict=True)), weights)[0]
        self.tried[kind] += 1
        self.trail.append(control.accessibleName())
        return control, kind

    def tap(self):
        (control, kind), before = self._pick(), self.shell.current
        self.finger.touch(self.finger.reach(control))
        if self.shell.current is not before:
            self.keenness[kind] = 0.1 if before in self.shell.screens else 0.02

    def drag(self):
        name = self._pick()[0].accessibleName()
        self.trail[-1] = f"drag {name}"
        self.finger.drag(name, self.whim.choice((-60, 60)))
        for page in self.shell.findChildren(Page):
            QScroller.scroller(page.viewport()).stop()

    def type(self):
        if boxes := self.finger.controls(QLineEdit) + self.finger.controls(QPlainTextEdit):
            name, text = self.whim.choice(boxes).accessibleName(), self.whim.choice(WORDS)
            self.trail.append(f"type {text[:12]} in {name}")
            self.finger.type(name, text)
        else:
            self.tap()

    def rotate(self):
        self.trail.append(size := self.whim.choice(routes.SIZES))
        self.shell.resize(*size)
        QTest.qWait(1)

    def undo(self):
        self.trail.append(verb := self.whim.choice(("undo", "undo", "redo")))
        self.shell.run(getattr(self.shell.current, verb))
        QApplication.processEvents()

    def compare_with_replay(self, seat):
        self.shell.refresh()
        shown, old, battle = self.finger.text, seat.play, seat.battle
        if old.journal:
            battle.play = open_battle(self.shell.store, old.rules, old.journal.battle_id, old.dice)
        else:
            battle.play = Play(old.rules, old.states[0], old.dice, steps=old.steps, cursor=old.cursor)
        assert (seat.play.state, seat.play.request) == (old.state, old.request), "the replay differs"
        seat.view._asked = seat.play.request
        self.shell.refresh()
        replayed, battle.play, seat.view._asked = self.finger.text, old, old.request
        self.shell.refresh()
        assert replayed == shown, set(replayed.splitlines()) ^ set(shown.splitlines())

    @property
    def findings(self):
        return [f"{what}\n    after {trail}" for what, trail in (self.faults | self.errors).items()]

    def report(self):
        return (
            f"{', '.join(f'{screen} {count}' for screen, count in self.seen.most_common())}\n"
            f"{self.seen.total()} gestures, {len(self.errors)} exceptions, {len(self.faults)} layout faults, "
            f"screens missed: {', '.join(self.missed) or 'none'}"
        )


def main(gestures, seed=1):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app.application()
    with TemporaryDirectory() as folder:
        os.environ["FLAGBOSS_HOME"] = folder
        furnished = routes.furnish(Path(folder, "furnished"))
        monkey = Monkey(furnished, Path(folder, "scratch"), load_content().content, seed)
        gc.freeze()
        told = set()

        def progress():
            for finding in sorted(set(monkey.findings) - told):
                told.add(finding)
                print(finding, flush=True)
            print(monkey.seen.total(), end="\r", file=sys.stderr)

        monkey.play(gestures, progress=progress)
    print(monkey.report())
    return bool(monkey.errors or monkey.faults or monkey.missed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
