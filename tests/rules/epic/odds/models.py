"""Two checks that share no code with the odds: brute force over the rules, and the rules in icepool."""

from collections import Counter
from fractions import Fraction
from functools import cache, partial

import icepool

from flagboss.content.model.figures import read_dice
from flagboss.rules.core.events import Event
from flagboss.rules.core.procedures import Live
from flagboss.rules.core.requests import Choice, TableRoll, Throw
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.events import FiresChanged
from flagboss.rules.epic.machines.damage import LONGEST_CHAIN, fight_fires, throw_debris

DONE = (1, 0, ())
SHIFT = icepool.Die([-1, 0, 0, 0, 0, 1])


def every_way(battle, start, count=1, answers=()):
    """Plays the whole procedure for every answer to every throw, merging no states: chance, state, events.

    Debris is left out: it falls on other units.
    """
    game, events, script, reply = Live(battle, frozenset([throw_debris])), [], list(answers), None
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
    weights = _distinct(item)
    for answer, weight in weights.items():
        for chance, *rest in every_way(battle, start, count, (*answers, answer)):
            yield chance * weight / sum(weights.values()), *rest


def _distinct(throw):
    """One face stands for all that read the same row of a damage table, or the same number on a D3."""
    first, weights = {}, Counter()
    for face, weight in throw.weights().items():
        if isinstance(throw, TableRoll) and throw.own_effects:
            reading = throw.table.row(face + throw.dice.plus).range
        else:
            reading = (face + 1) // 2 if "(D3)" in throw.title else face
        weights[first.setdefault(reading, face)] += weight
    return weights


def brute_force_goals(battle, start, who):
    before, met, burning = battle.machine(who), Counter(), {}
    for chance, after, events in every_way(battle, start):
        machine = after.machine(who)
        weapons = (each for each in before.card.mounts if before.fitted(each.id) and before.has(each.id))
        lost = machine.destroyed
        met["fire"] += chance * (lost or any(isinstance(e, FiresChanged) and e.by > 0 for e in events))
        met["stop"] += chance * (lost or _for_good(machine, marks.IMMOBILE))
        met["weapon"] += chance * (lost or any(_knocked_out(machine, each.id) for each in weapons))
        met["kill"] += chance * brute_force_fires(after, who, 2, burning)
    return dict(met)


def _knocked_out(machine, mount):
    return mount in machine.wrecked or _for_good(machine, marks.DISABLED.of(mount))


def _for_good(machine, key):
    return bool(machine.mark(key)) and not machine.mark(key).until_fire_roll


def brute_force_fires(battle, who, phases, known=None):
    """One end phase at a time, merging only the ways that leave the same fires and damage."""
    machine, known = battle.machine(who), {} if known is None else known
    if machine.destroyed or not phases:
        return int(machine.destroyed)
    state = phases, machine.fires, machine.bonuses, machine.wrecked
    if state not in known:
        ways = every_way(battle, lambda game: fight_fires(game, who))
        known[state] = sum(
            chance * brute_force_fires(after, who, phases - 1, known) for chance, after, _ in ways
        )
    return known[state]


def die_of(dice):
    return dice.count @ icepool.d(dice.sides) + dice.plus


@cache
def row_rolled(dice, plus, tops):
    return (die_of(dice) + plus).map(lambda total: sum(total > top for top in tops[:-1]))


def then(state, step):
    """`state` is one state, or a die of them."""
    return state.map(step, star=False) if isinstance(state, icepool.Die) else step(state)


class Model:
    """A machine under fire, in icepool. A state is (goal met, fires, bonuses), with −1 for what is gone."""

    def __init__(self, content, machine, goal):
        self.tables, self.machine, self.card, self.goal = content.tables, machine, machine.card, goal
        self.places = self.card.locations
        self.index = {each.id: place for place, each in enumerate(self.places)}
        bonuses = (machine.bonus(each.id) if machine.has(each.id) else -1 for each in self.places)
        self.start = (0, machine.fires, tuple(bonuses))
        self.roll_on, self.hit = cache(self._roll_on), cache(self._hit)
        self.result = cache(self._result)

    def _roll_on(self, state, table_id, place, plus, depth):
        table = self.tables[table_id]
        rows = row_rolled(table.roll, plus, tuple(row.span[1] for row in table.rows))
        return rows.map(lambda row: self.result(state, table_id, row, place, depth), star=False)

    def _result(self, state, table_id, row, place, depth):
        effects = self.tables[table_id].rows[row].effects
        onward = max(sum(effect.do in ("roll", "roll-at") for effect in effects), 1)
        share = LONGEST_CHAIN - (LONGEST_CHAIN - depth) // onward
        for effect in effects:
            state = then(state, partial(self.take, effect=effect, place=place, depth=share))
        return state

    def wins(self, state, effect, place):
        armed = place is not None and state[2][place] >= 0 and self.machine.fitted(self.places[place].id)
        verbs = {
            "fire": ("fires",) if effect.n > 0 else (),
            "weapon": ("destroy-location", "disable") if armed else (),
            "stop": ("immobilise", "turn-only", "no-turning"),
        }
        return not effect.until_fire_roll and effect.do in ("destroy", "explode", *verbs.get(self.goal, ()))

    def take(self, state, effect, place, depth):
        met, fires, bonuses = state
        if effect.location:
            beside = self.places[place].beside if place is not None else ""
            place = self.index.get(beside if effect.location == "beside" else effect.location)
            if place is None:
                return state
        if met or self.wins(state, effect, place):
            return DONE
        if effect.do == "fires":
            more = die_of(read_dice(effect.dice)) * (1 if effect.n > 0 else -1) if effect.dice else effect.n
            return icepool.Die([more]).map(lambda n: (0, max(fires + n, 0), bonuses))
        if effect.do == "fires-out":
            return 0, 0, bonuses
        if effect.do in ("bonus", "destroy-location") and place is not None and bonuses[place] >= 0:
            return with_bonus(state, place, max(bonuses[place] + effect.n, 0) if effect.do == "bonus" else -1)
        return self.roll_onward(state, effect, place, depth + 1)

    def roll_onward(self, state, effect, place, depth):
        if effect.do == "roll-each":
            for n in (n for n, each in enumerate(self.places) if each.table == effect.table):
                state = then(state, partial(self.set_off, place=n))
            return state
        if depth > LONGEST_CHAIN or effect.do not in ("roll", "roll-at"):
            return state
        if effect.do == "roll-at":
            return self.damage(state, place, 0, depth)
        if effect.table == "fire":
            return self.burn(state, depth)
        return self.roll_on(state, effect.table, place, 0, depth)

    def set_off(self, state, place):
        if state[0] or state[2][place] < 0:
            return state
        if self.goal == "weapon" and self.machine.fitted(self.places[place].id):
            return DONE
        return self.roll_on(with_bonus(state, place, -1), self.places[place].table, place, state[2][place], 0)

    def damage(self, state, place, plus, depth):
        location = self.places[place]
        if (
            state[2][place] < 0
            and self.card.wreckage
            and not (location.solid or self.card.mount(location.id))
        ):
            place = self.index[self.card.wreckage]
        if state[2][place] < 0:
            return state
        return self.roll_on(state, self.places[place].table, place, state[2][place] + plus, depth)

    def burn(self, state, depth=0):
        if state[0] or not state[1] or not self.card.fire_table:
            return state
        return self.roll_on(state, self.card.fire_table, None, state[1] - 1, depth)

    def _hit(self, state, place, needs, plus):
        if state[0] or place < 0:
            return state
        return (icepool.d6 >= needs).map(
            {True: icepool.Die([state]), False: self.damage(state, place, plus, 0)}
        )

    def chance(self, hits, square, save_mod=0, plus=0):
        """`hits` is a die: how many reach the template."""
        view = self.card.view(square[0])

        def land(down, across):
            row, column = square[1] + down, square[2] + across
            if (location := view.at(row, column)) == ".":
                return -1, 0
            option = self.machine.fitted(location)
            save = self.card.save_at(view, row, column) + (option.save_penalty if option else 0)
            return self.index[location], save - save_mod

        struck = icepool.map(land, SHIFT, SHIFT)
        step = cache(lambda state: struck.map(lambda at, needs: self.hit(state, at, needs, plus), star=True))
        after = [icepool.Die([self.start])]
        for _ in range(hits.max_outcome()):
            after.append(after[-1].map(step, star=False).simplify())
        states = hits.map(lambda number: after[number])
        return self.within(states, 2 if self.goal == "kill" else 0)

    def within(self, states, phases):
        @cache
        def lost(state, phases):
            if state[0] or not phases:
                return state[0]
            return mean(icepool.Die([self.burn(state)]), partial(lost, phases=phases - 1))

        return mean(states, partial(lost, phases=phases))


def mean(die, worth):
    return Fraction(sum(ways * worth(each) for each, ways in die.items()), die.denominator())


def with_bonus(state, place, bonus):
    return 0, state[1], (*state[2][:place], bonus, *state[2][place + 1 :])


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
