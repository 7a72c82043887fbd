"""Counts the taps of three turns of the 4,500-point sample game, with own dice and all units acting."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from flagboss.content.load import load_content
from flagboss.exchange.files import sample_armies
from flagboss.rules.epic.battle.state import Formation
from flagboss.rules.epic.shooting.attack import Shot
from flagboss.rules.epic.shooting.body_count import only_kills
from flagboss.rules.epic.turn.orders import ORDERS, due_to_fire
from flagboss.store.database import Store
from flagboss.ui import battles
from flagboss.ui.home import HomeScreen
from flagboss.ui.kit.theme import load_fonts
from flagboss.ui.router import screen_for
from flagboss.ui.window.shell import Shell
from tests.by_taps import offered, set_up
from tests.finger import Finger
from tests.whole_turns import Game

TURNS, JOBS = 3, ("orders", "shooting", "fights", "the rest")


class QuickGame(Game):
    """Troops' dice are rolled on the table and entered as the dead. War machines take every roll."""

    def __init__(self, finger, seat):
        super().__init__(finger, seat.play)
        self.view = seat.view

    def give_orders(self, side, orders):
        usual = Counter(orders.values()).most_common(1)[0][0]
        others = (f"{ORDERS[order].name} order: {name}" for name, order in orders.items() if order != usual)
        self.finger.tap(f"Give orders: {self.battle.side_name(side)}", *others)
        self.finger.tap(f"{ORDERS[usual].name} for the rest", "Hide")

    def give_objective(self, number, side):
        self.finger.tap("Score", f"Objective {number + 1}: {self.battle.side_name(side)}")

    def show(self, piece):
        if self.view.showing != piece.id:
            self.finger.tap(piece.name)

    def pick_up(self, firer, gun):
        button, line = ", ".join(filter(None, (gun.weapon.name, gun.place, gun.arc))), f"{firer.name}: shoot"
        on_its_attack = self.view.showing == "attack" and self.view.clash.who == firer.id
        if (
            line in self.finger.names
            and next(iter(due_to_fire(self.battle, self.named(firer.name)))) == gun.key
        ):
            self.finger.tap(line)
            return
        if not on_its_attack:
            self.show(firer)
        self.finger.tap(button)

    def shoot(self, firer, guns, target):
        foe = self.battle.pieces[target.who]
        plain = [gun for gun in guns if isinstance(foe, Formation) and only_kills(gun) and not gun.shots]
        volleys = [plain] if plain else []
        volleys += [[gun] for gun in guns if gun not in plain]
        for number, volley in enumerate(volleys):
            if self.battle.pieces[foe.id].standing_like(target.model) and self.named(firer.name).standing:
                self._volley(firer, volley, target, again=number > 0)

    def _volley(self, firer, guns, target, again):
        foe, gun, finger = self.battle.pieces[target.who], guns[0], self.finger
        players = self.players(firer.id, gun.key)
        next_weapon = offered(finger, f"Fire next: {', '.join(filter(None, (gun.weapon.name, gun.place)))}")
        if again and next_weapon:
            finger.tap(next_weapon)
            return self.answer_all(players)
        self.pick_up(firer, gun)
        if not self.is_aimed(gun):
            self._close_offer()
            finger.tap("Fire")
        elif not isinstance(foe, Formation):
            finger.tap(foe.name)
            finger.tap(self.square_name(target))
        else:
            if not (again and self.view.showing == "attack"):
                finger.tap(foe.name)
            if only_kills(gun):
                self._enter_the_dead(firer, guns, target)
            else:
                self._first_roll(firer, gun, target, players)
        return self.answer_all(players)

    def _close_offer(self):
        if self.play.request:
            self.tap_answer("done")

    def _enter_the_dead(self, firer, guns, target):
        after = self.battle
        for gun in guns:
            if after.pieces[target.who].standing_like(target.model):
                players, shot = self.players(firer.id, gun.key), Shot(firer.id, gun.key)
                after = self.on_the_table(after, players, "fire", shot=shot, target=target)
        if len(guns) > 1 and not isinstance(firer, Formation):
            self.finger.tap("All weapons")
        self.finger.tap(f"Dead {len(after.pieces[target.who].lost - self.battle.pieces[target.who].lost)}")

    def _first_roll(self, firer, gun, target, players):
        if fire := offered(self.finger, "Fire at"):
            self.finger.tap(fire)
        else:
            request = self.first_question("fire", shot=Shot(firer.id, gun.key), target=target)
            self.tap_answer(players.answer(request), request)

    def fight(self, one, other):
        after = self.on_the_table(
            self.battle, self.players(one.id, "fight"), "fight", who=one.id, foe=other.id
        )
        if f"{one.name}: fight" in self.finger.names:
            self.finger.tap(f"{one.name}: fight")
        else:
            self.show(one)
            self.finger.tap("Fight")
        self.finger.tap(other.name)
        self.answer_all(self.players(one.id, "fight"))
        for piece in (one, other):
            dead = Counter(
                piece.units[n].name for n in after.pieces[piece.id].lost - self.named(piece.name).lost
            )
            for kind, number in dead.items():
                button = f"Count {kind}: {piece.name}"
                if button in self.finger.names and not self.finger.find(button).leaf.on:
                    self.finger.tap(button)
                self.finger.tap(f"{piece.name} lost {number}")
                self.answer_all(self.players(one.id, "fight"))


def open_sample(store):
    """A finger on the sample battle in the orders phase of turn 1, and the window's seat."""
    load_fonts()
    content = load_content().content
    shell = Shell(store, content, Random(1), screen_for)
    shell.resize(1280, 800)
    shell.show()
    QTest.qWaitForWindowExposed(shell)
    shell.push(HomeScreen(shell))
    shell.run(lambda: battles.start(shell, sample_armies(content)))
    finger, seat = Finger(shell), shell.current.seat
    set_up(seat, finger)
    return finger, seat


def main():
    _app = QApplication([])
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        store.set_setting("odds", "off")
        game = QuickGame(*open_sample(store))
        for turn in range(1, TURNS + 1):
            game.turns(turn)
            taps = {job: game.taps[turn, job] for job in JOBS}
            jobs = ", ".join(f"{job} {number}" for job, number in taps.items())
            print(f"Turn {turn}: {sum(taps.values())} taps ({jobs}); {len(game.battle.kills)} dead so far")


if __name__ == "__main__":
    main()
