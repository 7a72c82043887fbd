"""The 4,500-point sample game as two players with their own dice would play it, every unit acting.

`Game` decides who does what and how the dice fall. A subclass says which taps that takes.
"""

from collections import Counter
from random import Random

from flagboss.rules.core.play import Play
from flagboss.rules.core.requests import Choice, Count, Throw
from flagboss.rules.core.scatter import MISFIRE, Artillery
from flagboss.rules.epic.battle.requests import Aim, PickSquare, PickUnit
from flagboss.rules.epic.battle.state import Formation
from flagboss.rules.epic.combat.fights import PickPair
from flagboss.rules.epic.registry import UNAIMED
from flagboss.rules.epic.shooting.armament import gun
from flagboss.rules.epic.shooting.attack import Target
from flagboss.rules.epic.transports.aboard import outside
from flagboss.rules.epic.turn.checklist import checklist
from flagboss.rules.epic.turn.orders import due_to_fire, orders_for

USUAL_ORDER = ("advance", "first-fire")
CHARGES = {"Goff Boyz": "Warrior Detachment", "Guild Bikers 1": "Bad Moon Boyz", "Berserkers": "Goff Nobz"}
MOST_PAIRS, UNDER_A_TEMPLATE = 8, 2
PREFERRED = ("done", "on", "no", "nothing", "out")
SQUARE = ("front", 1, 2)
THROWS = 4
"""A roll to hit is the worst of so many, as range and cover would make it, so that both armies last."""


def commonest(piece):
    """A model of the kind that most of those outside are."""
    out = outside(piece) or piece.standing
    kind = Counter(piece.units[n].id for n in out).most_common(1)[0][0]
    return next(n for n in out if piece.units[n].id == kind)


class Players:
    """Their answers. A question gets the same one whenever it is asked about the same deed."""

    def __init__(self, deed):
        self.deed, self.asked = deed, Counter()

    def answer(self, request):
        self.asked[request.title] += 1
        dice = Random(f"{self.deed} {request.title} {self.asked[request.title]}")
        if isinstance(request, Throw):
            throws = THROWS if request.title.startswith("To hit") else 1
            answer = min(request.throw(dice)[0] for _ in range(throws))
            # The table only tells an arrow from a hit.
            return answer if answer in request.answers() else request.answers()[-1]
        if isinstance(request, Count):
            return min(UNDER_A_TEMPLATE if "under" in request.title else request.least, request.most)
        if isinstance(request, PickPair):
            if "done" in request.options:
                fresh = "fresh" in request.options and self.asked[request.title] < MOST_PAIRS
                return "fresh" if fresh else "done"
            return list(request.options)[-1]
        if isinstance(request, Choice):
            return next((key for key in PREFERRED if key in request.options), next(iter(request.options)))
        return request.answers()[0]


class Game:
    def __init__(self, finger, play):
        self.finger, self.play = finger, play
        self.taps = Counter()
        """By turn and job."""

    @property
    def battle(self):
        return self.play.state

    def named(self, name):
        return next(each for each in self.battle.pieces.values() if each.name == name)

    def standing(self, side):
        return [each for each in self.battle.pieces.values() if each.side == side and not each.destroyed]

    def players(self, *deed):
        return Players((self.battle.turn, *deed))

    def tap_answer(self, answer, request=None):
        request = request or self.play.request
        if isinstance(request, PickUnit) and answer in self.battle.pieces:
            self.finger.tap(request.options[answer])
        elif isinstance(request, Choice):
            self.finger.tap(f"Choose {request.options[answer]}")
        elif isinstance(request, PickSquare):
            self.finger.tap("Front, ")
        elif isinstance(request, Aim):
            self.finger.tap(f"Aim {answer}")
        elif "Digit 1" in self.finger.names:
            self.finger.tap(*(f"Digit {digit}" for digit in str(answer)), "Enter")
        elif isinstance(request, Artillery) and answer == MISFIRE:
            self.finger.tap("Answer Misfire")
        else:
            self.finger.tap(f"Answer {answer}")

    def answer_all(self, players):
        """An offer that would only be declined is left to lapse."""
        while request := self.play.request:
            answer = players.answer(request)
            if request.optional and answer == "done":
                return
            self.tap_answer(answer)

    def first_question(self, action, **args):
        table = Play(self.play.rules, self.battle, Random(0))
        table.begin(action, args)
        return table.request

    def on_the_table(self, state, players, action, **args):
        """The battle after a deed that the players roll with no help from the app."""
        table = Play(self.play.rules, state, Random(0))
        table.begin(action, args)
        while table.request:
            table.answer(players.answer(table.request))
        return table.state

    def turns(self, number):
        while self.battle.turn <= number:
            turn, phase, before = self.battle.turn, self.battle.phase, self.finger.taps
            job = {"orders": "orders", "close-combat": "fights"}.get(phase, "the rest")
            if phase == "orders":
                for side in (0, 1):
                    self.give_orders(side, self._orders(side))
            elif phase == "close-combat":
                self._fights()
            elif phase.endswith("fire"):
                job = "shooting"
                self._shooting()
            elif phase == "end":
                self.give_objective(turn - 1, turn % 2)
                self._do_what_is_due()
            self.taps[turn, job] += self.finger.taps - before
            before = self.finger.taps
            self.finger.tap("Next")
            self.answer_all(self.players(phase))
            self.taps[turn, "the rest"] += self.finger.taps - before

    def _orders(self, side):
        orders = {}
        for piece in self.standing(side):
            if choices := orders_for(self.battle, piece).choices:
                wanted = "charge" if piece.name in CHARGES else USUAL_ORDER[side]
                orders[piece.name] = wanted if wanted in choices else choices[0]
        return orders

    def _fights(self):
        for names in CHARGES.items():
            one, other = map(self.named, names)
            if outside(one) and outside(other):
                self.fight(one, other)

    def _shooting(self):
        for number, who in enumerate(self.battle.pieces):
            for at_machine in (True, False):
                firer = self.battle.pieces[who]
                guns = [gun(self.battle.content, firer, key) for key in due_to_fire(self.battle, firer)]
                guns = [each for each in guns if self._is_for_machines(firer, each) == at_machine]
                if guns and (target := self._target(firer, number, at_machine)):
                    self.shoot(firer, guns, target)

    def _is_for_machines(self, firer, gun):
        heavy = gun.fires_as.way in ("direct", "deluxe-kannon") and gun.fires_as.save_modifier <= -2
        return heavy and not isinstance(firer, Formation)

    def _target(self, firer, number, machine):
        foes = [each for each in self.standing(firer.enemy) if isinstance(each, Formation) != machine]
        if not machine:
            foes = [each for each in foes if len(outside(each)) > 2]
            foes = sorted(foes, key=lambda each: -len(each.standing))[:4]
        if not foes:
            return None
        foe = foes[number % len(foes)]
        if machine:
            return Target(foe.id, foe.standing[-1], *(SQUARE if foe.card.views else ()))
        return Target(foe.id, commonest(foe))

    def _do_what_is_due(self):
        for due in checklist(self.battle):
            if due.job.action and "objective" not in due.job.title and due.job.title in self.finger.names:
                self.finger.tap(due.job.title)
                self.answer_all(self.players(due.job.title))

    def square_name(self, target):
        """The control that aims at a war machine."""
        if target.view:
            ending = f"row {target.row + 1} column {target.column + 1}"
            return next(name for name in self.finger.names if name.startswith("Front") and ending in name)
        return [name for name in self.finger.names if name.startswith("Fire at ")][-1]

    @staticmethod
    def is_aimed(gun):
        return gun.fires_as.way not in UNAIMED
