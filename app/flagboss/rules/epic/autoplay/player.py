"""A seeded player for both sides, who fights whole battles through the actions that the screen uses."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from flagboss.rules.core.play import Play
from flagboss.rules.core.requests import Answer, Choice, Request, TableRoll, Throw
from flagboss.rules.epic.autoplay.random_edits import hand_edit
from flagboss.rules.epic.battle import by_hand, marks
from flagboss.rules.epic.battle.requests import NOTHING, PickSquare
from flagboss.rules.epic.battle.state import Battle, Piece
from flagboss.rules.epic.registry import UNAIMED, Job, Urgency, job
from flagboss.rules.epic.shooting.armament import Gun, gun, guns
from flagboss.rules.epic.shooting.attack import FACING, INDIRECT_MODES, Shot, Target, kinds_of_cover
from flagboss.rules.epic.shooting.firing import fire
from flagboss.rules.epic.transports.aboard import outside
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import battle_offers, checklist, offers
from flagboss.rules.epic.turn.orders import due_to_fire, give_order, orders_for

MOST_GESTURES = 30_000
"""Far more than the biggest armies need, so that a rule which asks for ever fails instead of hanging."""
WAYS_OUT = ("done", NOTHING)
"""The answers that end a question which would otherwise be asked again and again."""
PHASE_FOR = {
    "fight": "close-combat",
    "wreck_building": "close-combat",
    "add_spare_order": "orders",
    "check_morale": "",
}
"""When a unit's button is worth tapping, if not in movement."""


@dataclass
class Autoplayer:
    play: Play[Battle]
    """It may be swapped for a reopened copy, or undone, between any two gestures."""
    rng: Random
    turns: int = 4
    random_edits: float = 0.0
    """How often it skips a request, edits something by hand or ignores the rules."""
    app_dice: bool = True

    @property
    def battle(self) -> Battle:
        return self.play.state

    def fight(self) -> None:
        for _ in self.gestures():
            pass

    def gestures(self) -> Iterator[None]:
        """Pauses after each, until the battle is over."""
        for number, _ in enumerate(self._taps()):
            if number > MOST_GESTURES:
                raise RuntimeError(f"the battle is stuck in turn {self.battle.turn}: {self.play.request}")
            yield

    def _taps(self) -> Iterator[None]:
        for task in self._battle_plan():
            self.play.begin(task.action, task.args)
            yield
            while request := self.play.request:
                self._respond(request)
                yield

    def _chance(self, chance: float) -> bool:
        return self.rng.random() < chance

    def _respond(self, request: Request) -> None:
        if self._chance(self.random_edits):
            self.play.skip()
        elif self._chance(self.random_edits):
            edit = hand_edit(self.battle, self.rng, request.about)
            self.play.begin(edit.action, edit.args)
        elif isinstance(request, TableRoll) and request.own_effects and self._chance(self.random_edits):
            self.play.answer([self.rng.choice(list(request.own_effects))])
        elif isinstance(request, Throw) and self.app_dice:
            self.play.roll()
        else:
            self.play.answer(self._pick(request))

    def _pick(self, request: Request) -> Answer:
        answers = request.answers()
        if isinstance(request, Throw):
            weights = request.weights()
            return self.rng.choices(list(weights), list(weights.values()))[0]
        if isinstance(request, PickSquare):
            # Nobody aims at the empty corners.
            machine = self.battle.machine(request.about)
            answers = [list(each) for each in request.squares if machine.armour_at(*each)] or answers
        elif isinstance(request, Choice):
            if "on" in answers and "draw" in answers:
                return answers[0]
            way_out = next((each for each in WAYS_OUT if each in answers), None)
            if way_out and self._chance(0.6 if way_out == "done" else 0.25):
                return way_out
        return self.rng.choice(answers)

    def _battle_plan(self) -> Iterator[Job]:
        for side in (0, 1) if self.app_dice else ():
            yield job("", by_hand.choose_dice, side=side, app=True)
        yield job("", sequence.begin_battle)
        while not self.battle.finished:
            yield from self._phase()
            last = self.battle.phase == sequence.LAST or not self.battle.phases_on
            if not self.battle.finished:
                yield job(
                    "",
                    sequence.end_battle if last and self.battle.turn >= self.turns else sequence.next_phase,
                )

    def _phase(self) -> Iterator[Job]:
        if self.battle.finished:
            return
        considered: set[str] = set()
        yield from self._dues(considered)
        for who in self.rng.sample(list(self.battle.pieces), len(self.battle.pieces)):
            yield from self._unit(who)
        yield from self._dues(considered)
        yield from (task for task in battle_offers(self.battle) if task.action and self._chance(0.05))
        if self.battle.phase == "movement" and self.battle.objectives:
            for side in (0, 1):
                objective = self.rng.randrange(len(self.battle.objectives))
                yield job("", by_hand.hold_objective, objective=objective, side=side)

    def _dues(self, considered: set[str]) -> Iterator[Job]:
        for due in checklist(self.battle):
            wanted = self._chance(0.6 if due.job.urgency is Urgency.NOTE else 0.95)
            if wanted and due.job.action and due.key not in considered:
                yield job(
                    "", sequence.tick_off if self._chance(self.random_edits) else sequence.do_due, key=due.key
                )
            considered.add(due.key)

    def _unit(self, who: str) -> Iterator[Job]:
        battle, piece = self.battle, self.battle.pieces[who]
        if piece.destroyed:
            return
        choices = orders_for(battle, piece).choices
        if battle.phase == sequence.FIRST and choices and not piece.mark(marks.ORDER):
            yield job("", give_order, who=who, order=self.rng.choice(choices))
        yield from self._shoot(who)
        if self._chance(self.random_edits):
            yield hand_edit(self.battle, self.rng, who)
        for task in offers(self.battle, self.battle.pieces[who]):
            timely = battle.phase == PHASE_FOR.get(task.action, "movement")
            wanted = self._chance(0.25 if timely else self.random_edits / 4)
            if wanted and task.action and task in offers(self.battle, self.battle.pieces[who]):
                yield task

    def _shoot(self, who: str) -> Iterator[Job]:
        for key in [each.key for each in guns(self.battle.content, self.battle.pieces[who]) if each.shoots]:
            while firers := self._firers(self.battle.pieces[who], key):
                piece = self.battle.pieces[who]
                armed = gun(self.battle.content, piece, key)
                split = firers > 1 and self._chance(0.2)
                if target := self._aim(piece, armed):
                    shot = replace(self._shot(piece, armed), firers=firers // 2 if split else firers)
                    yield job("", fire, shot=shot, target=target)
                if not split:
                    break

    def _firers(self, piece: Piece, key: str) -> int:
        armed = next((each for each in guns(self.battle.content, piece) if each.key == key), None)
        if armed is None or piece.destroyed:
            return 0
        if armed.status:
            return (armed.firers or 1) if self._chance(self.random_edits / 4) else 0
        return len(due_to_fire(self.battle, piece).get(key, ())) if self.battle.phases_on else armed.firers

    def _aim(self, piece: Piece, armed: Gun) -> Target | None:
        if armed.fires_as.fire_mode in UNAIMED:
            return Target()
        standing = (each for each in self.battle.pieces.values() if not each.destroyed)
        foes = [each for each in standing if each.side != piece.side]
        if not self._chance(self.random_edits):
            foes = [each for each in foes if outside(each) and not each.mark(marks.UNTOUCHABLE)]
        if not foes:
            return None
        foe = self.rng.choice(foes)
        return Target(foe.id, self.rng.choice(outside(foe) or foe.standing))

    def _shot(self, piece: Piece, armed: Gun) -> Shot:
        return Shot(
            piece.id,
            armed.key,
            cover=self.rng.choice(list(kinds_of_cover(self.play.state.content))) if self._chance(0.3) else "",
            facing=self.rng.choice(list(FACING)) if self._chance(0.3) else "",
            observed=self._chance(0.5),
            indirect=armed.fires_as.fire_mode in INDIRECT_MODES and self._chance(0.3),
            bypass_shields=self._chance(self.random_edits),
            bypass_saves=self._chance(self.random_edits),
        )
