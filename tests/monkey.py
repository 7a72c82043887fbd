"""A seeded monkey that taps, drags, types, rotates and undoes its way through every screen.

Its fingers also bounce, land two at a time, and tap beside a resting palm.

It is put down at the end of each route in turn, on a fresh copy of the data, so every screen has its share.
On demand: python -m tests.monkey GESTURES [SEED]
"""

import gc
import os
import shutil
import sys
import traceback
from collections import Counter
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from flagboss.content.load import load_content
from flagboss.rules.core.play import Play
from flagboss.store.battles import open_battle
from flagboss.ui import app
from flagboss.ui.battle.screen import BattleScreen
from flagboss.ui.kit.view import TapTarget, View
from flagboss.ui.kit.warm_up import WarmUp
from flagboss.views.battle.sight import Sight
from flagboss.views.touch import BOUNCE_MS, control_of
from tests import routes
from tests.audit import Audit

WORDS = ("", "7", "-3", "2D6", "Gork", "<b>Gork & Mork</b>", "=1+1", "Żółć Ωμέγα Ярость " * 11, "2026-02-30")
WAYS_OUT = ("Home", "Back")
LEFT_ALONE = ("Full screen",)
LONGEST_VISIT = 160
AUDITED, PAINTED = 3, 25
"""One gesture in so many, to save time. The audit paints every new leaf too."""
WARMED = 8
"""One visit in so many."""
STRAY = 3
"""Gestures in a row away from a route's screen, after which it is brought back."""
PALM = 5
"""The number of its first point on the glass."""


class Monkey:
    """Rarely used controls are favoured, so that it gets everywhere."""

    def __init__(self, furnished, scratch, content, seed):
        self.place = furnished, scratch, content
        self.seed, self.rng, self.audit = seed, Random(), Audit()
        self.tried, self.seen, self.shares = Counter(), Counter(), Counter()
        self.keenness = {}
        self.faults, self.errors = {}, {}
        """Each with the gestures that first led to it."""

    @property
    def missed(self):
        return [each for each in routes.concrete_screens() if not self.seen[each]]

    def play(self, gestures, ways=tuple(routes.ROUTES), progress=lambda: None):
        """Shares the gestures evenly among the routes. Each has its turn, if there are enough to go round."""
        each, spare = divmod(gestures, len(ways))
        due = Counter({route: each + 1 if place < spare else each for place, route in enumerate(ways)})
        with (
            patch("PySide6.QtPrintSupport.QPrintDialog.exec", return_value=0),
            # Qt hands an exception in a tap to this hook, not to whoever tapped.
            patch("sys.excepthook", lambda kind, error, trace: self._caught(error)),
        ):
            while left := due - self.shares:
                route = max(left, key=left.__getitem__)
                try:
                    self._visit(route, min(left[route], LONGEST_VISIT))
                except Exception as error:
                    self._caught(error)
                    shutil.rmtree(self.place[1], ignore_errors=True)
                    del due[route]
                progress()

    def _visit(self, route, gestures):
        self.trail, away = [route], 0
        # Seeded for each visit, so that adding a route does not change the gestures on the others.
        self.rng.seed(f"{self.seed} {route} {self.shares[route]}")
        # Painting pages ahead would take a third of the time.
        warming = nullcontext() if self.rng.randrange(WARMED) == 0 else patch.object(WarmUp, "prepare")
        with warming, routes.visit(route, *self.place, self.rng.random()) as self.finger:
            self.shell = shell = self.finger.shell
            self.files = sorted((shell.store.folder.parent / "files").iterdir())
            shell.ask_to_open, shell.ask_to_save = lambda *_: self.rng.choice(self.files), self._save_as
            look = self.rng.choice(("", "light")), self.rng.choice(("small", "", "large", "largest"))
            routes.dress(shell, size := self.rng.choice(routes.SIZES), *look)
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

    def _wait_for_background_work(self):
        """Odds and previews change the page when they arrive, so no gesture may race them."""
        screen = self.shell.current
        QApplication.processEvents()
        odds = screen.seat.odds if isinstance(screen, BattleScreen) else None
        while getattr(odds or screen, "busy", False):
            QTest.qWait(2)

    def _gesture(self):
        self._wait_for_background_work()
        moves = {self.tap: 58, self.bounce: 12, self.two_fingers: 5, self.palm: 5, self.drag: 4}
        moves |= {self.type: 8, self.rotate: 3, self.undo: 5}
        self.shell.setUpdatesEnabled(self.seen.total() % PAINTED == 0)
        self.rng.choices(list(moves), list(moves.values()))[0]()
        self._wait_for_background_work()
        assert not any(view.pressed for view in self.finger.visible(View)), "a control was left pressed"
        for fault in () if self.seen.total() % AUDITED else self.audit.faults(self.shell):
            look = f"{self.shell.size().toTuple()} at {self.shell.theme.scale}"
            self.faults.setdefault(f"{self.screen}: {fault}", [*self.trail, look])
        if isinstance(self.shell.current, BattleScreen) and self.rng.random() < 0.1:
            self.compare_with_replay(self.shell.current.seat)

    def _caught(self, error):
        self.errors.setdefault("".join(traceback.format_exception(error, limit=-6)), list(self.trail))

    def _save_as(self, title, name, kinds):
        self.files.append(path := self.files[0].with_name(f"saved-{len(self.files)}{Path(name).suffix}"))
        return path

    def _pick(self):
        controls = [c for c in self.finger.controls() if c.leaf.enabled and c.leaf.spoken() not in LEFT_ALONE]
        kinds = [(self.screen, "".join(filter(str.isalpha, c.leaf.spoken()[:9]))) for c in controls]
        alike = Counter(kinds)
        weights = [
            self.keenness.get(k, 0.02 if k[1] in WAYS_OUT else 1) / alike[k] / (1 + self.tried[k]) ** 0.5
            for k in kinds
        ]
        control, kind = self.rng.choices(list(zip(controls, kinds, strict=True)), weights)[0]
        self.tried[kind] += 1
        self.trail.append(control.leaf.spoken())
        return control, kind

    def tap(self):
        (control, kind), before = self._pick(), self.shell.current
        self.finger.touch(self.finger.reach(control))
        if self.shell.current is not before:
            self.keenness[kind] = 0.1 if before in self.shell.screens else 0.02

    def bounce(self):
        control = self._pick()[0]
        point, repeats = self.finger.reach(control), control_of(control.leaf).repeats
        self.trail[-1] = f"bounce on {self.trail[-1]}"
        self.finger.touch(point)
        once = self._logs()
        with self._watching() as gestures:
            slip = QPoint(self.rng.randint(-6, 6), self.rng.randint(-6, 6))
            self.finger.touch(point + slip, after=self.rng.randint(20, BOUNCE_MS))
        assert repeats or (not gestures and self._logs() == once), "a bounce counted twice"

    def two_fingers(self):
        first, second = self._pick()[0], self._pick()[0]
        self.trail[-2:] = [f"{self.trail[-2]} with {self.trail[-1]}"]
        # Scrolling to the second may put something else under the first, which is as good.
        self.finger.touch_together(self.finger.reach(first), self.finger.reach(second))

    def palm(self):
        """Rests on up to three points through a tap, which must count. Lifting it must do nothing."""
        point = self.finger.reach(self._pick()[0])
        self.trail[-1] = f"{self.trail[-1]} beside a palm"
        width, height = self.shell.size().toTuple()
        for number in range(PALM, PALM + self.rng.randint(1, 3)):
            self.finger.press(QPoint(self.rng.randrange(width), self.rng.randrange(height)), number)
        with self._watching() as gestures:
            self.finger.touch(point)
        with self._watching() as strays:
            for number, place in list(self.finger.down.items()):
                self.finger.lift(place, number)
        assert gestures, "a palm blocked a tap"
        assert not strays, "a palm tapped"

    def _logs(self):
        battles = (screen.seat.play for screen in self.shell.screens if isinstance(screen, BattleScreen))
        return [(play.cursor, len(play.steps)) for play in battles]

    @contextmanager
    def _watching(self):
        """Gives a list of the controls that are tapped meanwhile."""
        tapped, tap = [], TapTarget.tap
        with patch.object(TapTarget, "tap", lambda target: (tapped.append(target), tap(target))):
            yield tapped

    def drag(self):
        name = self._pick()[0].leaf.spoken()
        self.trail[-1] = f"drag {name}"
        self.finger.drag(name, self.rng.choice((-60, 60)))

    def type(self):
        if boxes := self.finger.text_boxes():
            name, text = self.rng.choice(boxes).accessibleName(), self.rng.choice(WORDS)
            self.trail.append(f"type {text[:12]} in {name}")
            self.finger.type(name, text)
        else:
            self.tap()

    def rotate(self):
        self.trail.append(size := self.rng.choice(routes.SIZES))
        self.shell.resize(*size)
        QTest.qWait(1)

    def undo(self):
        self.trail.append(verb := self.rng.choice(("undo", "undo", "redo")))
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
        replayed = self._text_with(seat, battle.play)
        self._text_with(seat, old)
        assert replayed == shown, set(replayed.splitlines()) ^ set(shown.splitlines())

    def _text_with(self, seat, play):
        """Shows another `Play`, without the view taking it for a move and closing what is open."""
        seat.battle.play = play
        seat.view.sight = seat.view._settled = Sight(play, seat.sides, seat.battle.company)
        seat.view._asked = seat.view.sight.request
        self.shell.refresh()
        return self.finger.text

    @property
    def findings(self):
        return [f"{what}\n    after {trail}" for what, trail in (self.faults | self.errors).items()]

    def report(self):
        return (
            f"Routes: {', '.join(f'{route} ({count})' for route, count in self.shares.items())}\n"
            f"Screens: {', '.join(f'{screen} {count}' for screen, count in self.seen.most_common())}\n"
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
