"""A table to play on: armies in a line of text, dice in, state out."""

from random import Random

from flagboss.exchange.army_text import read_army_text
from flagboss.rules.core.events import Said
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.game import unsaved_battle
from flagboss.rules.epic.shooting.armament import guns
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.shooting.firing import fire
from flagboss.rules.epic.turn import sequence
from flagboss.rules.epic.turn.checklist import checklist, offers


class Table:
    """Units are named by the start of their name; lines of an army may be parted by semicolons."""

    def __init__(self, content, first, second="Warrior Brotherhood"):
        armies = [
            read_army_text(each.replace(";", "\n"), content) if isinstance(each, str) else each
            for each in (first, second)
        ]
        self.content = content
        self.play = unsaved_battle(content, *armies, Random(1))

    @property
    def battle(self):
        return self.play.state

    @property
    def asking(self):
        return self.play.request.title if self.play.request else None

    @property
    def story(self):
        return "\n".join(e.text for step in self.play.done for e in step.events if isinstance(e, Said))

    @property
    def due(self):
        return [each.job.title for each in checklist(self.battle)]

    def __getitem__(self, name):
        return next(piece for piece in self.battle.pieces.values() if piece.name.startswith(name))

    def answer(self, *answers):
        for answer in answers:
            self.play.answer(answer)

    def do(self, action, *answers, **args):
        self.play.act(action, **args)
        self.answer(*answers)

    def skip_all(self):
        while self.play.request:
            self.play.skip()

    def go_to(self, phase, *answers):
        """In turn 1 if the battle has not begun, skipping what set-up asks."""
        if not self.battle.turn:
            self.do(sequence.next_phase)
            self.skip_all()
        self.do(sequence.go_to_phase, *answers, phase=phase)

    def next_turn(self, *answers):
        if self.battle.turn and self.battle.phase != "end":
            self.go_to("end")
        self.do(sequence.next_phase, *answers)

    def do_due(self, words, *answers):
        self.do(
            sequence.do_due, *answers, key=next(d.key for d in checklist(self.battle) if words in d.job.title)
        )

    def do_offer(self, name, words, *answers):
        job = next(job for job in offers(self.battle, self[name]) if words in job.title)
        self.play.begin(job.action, job.args)
        self.answer(*answers)

    def gun(self, name, weapon):
        return next(gun for gun in guns(self.battle.content, self[name]) if weapon in gun.weapon.name)

    def fire(self, firer, weapon, at, *answers, model=0, square=(), **options):
        shot = Shot(self[firer].id, self.gun(firer, weapon).key, **options)
        self.do(fire, *answers, shot=shot, target=Target(self[at].id, model, *square) if at else Target())

    def remove(self, name, *models):
        for model in models:
            self.do(by_hand.toggle_model, who=self[name].id, model=model)


def in_first_fire(content, *armies):
    """A table in turn 1's first fire segment, with nothing being asked."""
    table = Table(content, *armies)
    table.go_to("first-fire")
    table.skip_all()
    return table
