"""Two checks that share no code with the odds: brute force over the rules, and the rules in icepool."""

from collections import Counter
from fractions import Fraction
from functools import cache

import icepool

from flagboss.rules.epic import marks
from flagboss.rules.epic.damage import LONGEST_CHAIN, fight_fires
from flagboss.rules.epic.events import FiresChanged
from flagboss.rules.events import Event
from flagboss.rules.procedures import Live
from flagboss.rules.requests import Choice, Throw

DONE = (1, 0, ())
SHIFT = icepool.Die([-1, 0, 0, 0, 0, 1])


def every_way(battle, start, count=1, answers=()):
    """Plays the whole procedure for every answer to every throw, merging nothing: chance, state, events."""
    game, events, script, reply = Live(battle), [], list(answers), None
    procedure = start(game)
    while True:
        try:
            item, reply = procedure.send(reply), None
        except StopIteration:
            yield Fraction(1), game.now, events
            return
        if isinstance(item, Event):
            events.append(item)
            game.now = item.apply(game.now)
        elif isinstance(item, Choice):
            reply = next((key for key in ("done", "nothing", "no") if key in item.options), item.answers()[0])
        elif not isinstance(item, Throw):
            reply = min(count, item.most)
        elif script:
            reply = script.pop(0)
        else:
            break
    weights = item.weights()
    for answer, weight in weights.items():
        for chance, *rest in every_way(battle, start, count, (*answers, answer)):
            yield chance * weight / sum(weights.values()), *rest


def brute_force_goals(battle, start, who):
    before, met, burning = battle.machine(who), Counter(), {}
    for chance, after, events in every_way(battle, start):
        machine = after.machine(who)
        weapons = (each for each in before.card.mounts if before.fitted(each.id) and before.has(each.id))
        lost = machine.destroyed
        met["fire"] += chance * (lost or any(isinstance(e, FiresChanged) and e.by > 0 for e in events))
        met["stop"] += chance * (lost or bool(machine.mark(marks.IMMOBILE)))
        met["weapon"] += chance * (lost or any(_knocked_out(machine, each.id) for each in weapons))
        if not lost and machine.fires not in burning:
            burning[machine.fires] = brute_force_fires(after, who, 2)
        met["kill"] += chance * (lost or burning[machine.fires])
    return dict(met)


def _knocked_out(machine, mount):
    return mount in machine.wrecked or bool(machine.mark(marks.of(marks.DISABLED, mount)))


def brute_force_fires(battle, who, phases):
    def burn(game):
        for _ in range(phases):
            yield from fight_fires(game, who)

    return sum(chance for chance, after, _ in every_way(battle, burn) if after.pieces[who].destroyed)


def die_of(dice):
    return dice.count @ icepool.d(dice.sides) + dice.plus


class Model:
    """A machine under fire, in icepool. A state is (goal met, fires, bonuses), with −1 for a wrecked place.

    As a careful user of icepool would, it caches each step and forgets whatever cannot bear on the goal.
    """

    def __init__(self, content, machine, goal):
        self.tables, self.machine, self.card, self.goal = content.tables, machine, machine.card, goal
        self.places = [each for each in self.card.locations if machine.has(each.id) and self.matters(each)]
        self.start = (0, machine.fires, tuple(machine.bonus(each.id) for each in self.places))
        self.roll_on, self.hit = cache(self._roll_on), cache(self._hit)

    def matters(self, location):
        verbs = {effect.do for row in self.tables[location.table].rows for effect in row.effects}
        wanted = {"weapon": {"destroy-location", "disable"}, "stop": {"immobilise"}}.get(self.goal, set())
        return bool(verbs & {"fires", "roll", "destroy", *wanted})

    def _roll_on(self, state, table_id, place, plus, depth):
        table = self.tables[table_id]

        def result(total):
            row = next((row for row in table.rows if total <= row.span[1]), table.rows[-1])
            states = icepool.Die([state])
            for effect in row.effects:
                states = states.map(lambda now, e=effect: self.take(now, e, place, depth), star=False)
            return states

        return (die_of(table.roll) + plus).map(result)

    def take(self, state, effect, place, depth):
        met, fires, bonuses = state
        here = -1 if met or place is None else bonuses[place]
        armed = here >= 0 and self.machine.fitted(self.places[place].id)
        wins = {
            "fire": effect.do == "fires" and effect.n > 0,
            "weapon": effect.do in ("destroy-location", "disable") and armed,
            "stop": effect.do == "immobilise",
        }
        if met or effect.do == "destroy" or wins.get(self.goal):
            return DONE
        if effect.do == "fires":
            return 0, max(fires + effect.n, 0), bonuses
        if effect.do in ("bonus", "destroy-location") and here >= 0:
            here = max(here + effect.n, 0) if effect.do == "bonus" else -1
            return 0, fires, (*bonuses[:place], here, *bonuses[place + 1 :])
        if effect.do == "roll" and depth < LONGEST_CHAIN:
            if effect.table == "fire":
                return self.burn(state, depth + 1)
            return self.roll_on(state, effect.table, place, 0, depth + 1)
        return state

    def burn(self, state, depth=0):
        if state[0] or not state[1] or not self.card.fire_table:
            return state
        return self.roll_on(state, self.card.fire_table, None, state[1] - 1, depth)

    def _hit(self, state, view, place, save_mod, plus):
        if state[0] or place < 0 or state[2][place] < 0:
            return state
        location = self.places[place]
        damaged = self.roll_on(state, location.table, place, state[2][place] + plus, 0)
        saved = icepool.d6 + save_mod >= self.machine.save_at(location, view)
        return saved.map({True: icepool.Die([state]), False: damaged})

    def chance(self, hits, square, save_mod=0, plus=0):
        """`hits` is a die: how many reach the template."""
        view, ids = self.card.view(square[0]), [each.id for each in self.places]
        struck = icepool.map(lambda down, across: view.at(square[1] + down, square[2] + across), SHIFT, SHIFT)
        places = struck.map(lambda location: ids.index(location) if location in ids else -1)
        step = cache(lambda state: places.map(lambda place: self.hit(state, view.id, place, save_mod, plus)))
        after = [icepool.Die([self.start])]
        for _ in range(hits.max_outcome()):
            after.append(after[-1].map(step, star=False).simplify())
        states = hits.map(lambda number: after[number])
        return self.within(states, 2 if self.goal == "kill" else 0)

    def within(self, states, phases):
        states = states.map(lambda state: DONE if state[0] else (0, state[1], ()), star=False)
        for _ in range(phases):
            states = states.map(lambda state: self.burn(state), star=False)
        return states.probability(DONE)


def successes(dice, needs):
    return dice @ (icepool.d6 >= needs).map({True: 1, False: 0})


def past_power_fields(hits, fields):
    def one(state):
        left, through = state
        return icepool.d6.map(
            lambda face: (left, through + 1) if face == 6 or not left else (left - 1, through)
        )

    start = icepool.Die([(fields, 0)])
    return hits.map(lambda number: start.map(one, star=False, repeat=number)).marginals[1]


def melee_in_icepool(caf, versus, reroll=0, extra=0):
    die = icepool.d6.reroll(range(1, reroll + 1), depth=1) if reroll else icepool.d6
    lead = (2 + extra) @ die + caf - (2 @ icepool.d6 + versus)
    return tuple(lead.probability(sign, 0) for sign in (">", "==", "<"))
