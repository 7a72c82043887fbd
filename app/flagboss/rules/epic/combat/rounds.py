"""One round of close combat: a model's score, and what losing costs it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import combinations
from math import factorial, prod
from random import Random

from flagboss import limits
from flagboss.content.model.figures import Dice, signed
from flagboss.content.model.races import Race
from flagboss.rules.core.events import Said
from flagboss.rules.core.procedures import Procedure, choose
from flagboss.rules.core.procedures import roll as roll_total
from flagboss.rules.core.requests import Answer, Roll
from flagboss.rules.epic.abilities.tough_models import wound, wounds_left
from flagboss.rules.epic.battle import marks
from flagboss.rules.epic.battle.casualties import lose, model_name
from flagboss.rules.epic.battle.events import MarkPlaced
from flagboss.rules.epic.battle.state import Battle, Game, Machine, Piece
from flagboss.rules.epic.machines.damage import Harm, roll_damage
from flagboss.rules.epic.registry import Hooks
from flagboss.rules.epic.shooting.attack import Target
from flagboss.rules.epic.shooting.hits_and_saves import has_template
from flagboss.rules.epic.turn.morale import falling_back_caf

REROLLS = {1: "Reroll each 1 once", 2: "Reroll each 1 or 2 once"}
DOUBLE = 0
"""In place of a total: two of the dice are alike."""
BLOWN_UP = -1000
"""The score of a model that a double has killed. Any other beats it."""


@dataclass(frozen=True)
class Edge:
    """Something that changes a model's roll in this fight."""

    note: str
    dice: int = 0
    caf: int = 0
    fatal_doubles: bool = False


rerolls = Hooks[Callable[[Race, str], int]]()
"""(its race, the id of its foe's), by a model's rules: the highest face that it rerolls."""
edges = Hooks[Callable[[Battle, Piece, int], Iterable[Edge]]]()
"""(battle, piece, model), by the model's rules."""


@dataclass(frozen=True)
class CombatRoll(Roll):
    """Answered with the dice's total after any rerolls. Its `plus` is the CAF."""

    kind = "combatroll"
    _: KW_ONLY
    reroll: int = 0
    """A die that shows this or less is rolled again, once."""
    times: int = 1
    pair: tuple[Target, Target] | None = None
    """The model that rolls and its foe, in a round of a fight."""
    to_beat: int | None = None
    """The foe's score, once that is in."""

    def throw(self, dice: Random) -> tuple[int, tuple[int, ...]]:
        _, first = super().throw(dice)
        faces = tuple(face if face > self.reroll else dice.randint(1, 6) for face in first)
        return sum(faces), faces

    def face_weights(self) -> dict[int, int]:
        # Of 36 pairs of throws, a face is kept in 6 if it may be, and is the reroll in `reroll`.
        return {face: self.reroll + 6 if face > self.reroll else self.reroll for face in range(1, 7)}

    def weights(self) -> Mapping[int, int]:
        die = self.face_weights()
        totals = Counter({0: 1})
        for _ in range(self.dice.count):
            before, totals = totals, Counter()
            for total, ways in before.items():
                for face, weight in die.items():
                    totals[total + face] += ways * weight
        return totals

    def score(self, rolled: int) -> int:
        return rolled * self.times + self.dice.plus

    @property
    def lowest(self) -> int:
        return min(map(self.score, self.answers()))

    @property
    def highest(self) -> int:
        return max(map(self.score, self.answers()))

    def show(self, answer: Answer) -> str:
        if self.times == 1:
            return super().show(answer)
        caf = f" {signed(self.dice.plus)}" if self.dice.plus else ""
        return f"{answer} × {self.times}{caf} = {self.score(answer)}"


@dataclass(frozen=True)
class FatalCombatRoll(CombatRoll):
    """A double kills the model that rolls it, and is answered with `DOUBLE`."""

    kind = "fatalcombatroll"

    def answers(self) -> Sequence[int]:
        return sorted(self.weights())

    def throw(self, dice: Random) -> tuple[int, tuple[int, ...]]:
        total, faces = super().throw(dice)
        return total if len(set(faces)) == len(faces) else DOUBLE, faces

    def weights(self) -> Mapping[int, int]:
        die, totals = self.face_weights(), Counter[int]()
        for faces in combinations(die, self.dice.count):
            totals[sum(faces)] += factorial(len(faces)) * prod(die[face] for face in faces)
        totals[DOUBLE] = 36**self.dice.count - totals.total()
        return totals

    def score(self, rolled: int) -> int:
        return BLOWN_UP if rolled == DOUBLE else super().score(rolled)

    def show(self, answer: Answer) -> str:
        return "a double" if answer == DOUBLE else super().show(answer)


def caf_of(piece: Piece, model: int) -> int:
    """A half is rounded up."""
    caf = piece.number(marks.CAF) if piece.mark(marks.CAF) else piece.units[model].close_assault
    caf += sum(int(mark.value) for mark in piece.marks_of(marks.CAF_MODIFIER))
    return min((caf + 1) // 2, caf) if piece.mark(marks.HALF_CAF) else caf


def swats(piece: Piece, model: int, enemy: Piece, foe: int) -> bool:
    """Whether it is a Titan against something small, which gains nothing by numbers."""
    return "titan" in piece.units[model].rules and not enemy.units[foe].is_huge


def fights_so_far(piece: Piece, model: int) -> int:
    """This turn. Whoever fights it next adds that many D6."""
    return piece.number(marks.FIGHTS.of(model))


def count_fight(game: Game, who: str, model: int) -> Procedure[None]:
    fought = fights_so_far(game.now.pieces[who], model)
    yield MarkPlaced(who, marks.FIGHTS.of(model), fought + 1, until=game.now.turn)


def combat_roll(
    battle: Battle,
    who: str,
    model: int,
    against: Target | None = None,
    extra_dice: int = 0,
    foe_race: str = "",
) -> CombatRoll:
    """2D6 + CAF, with a D6 more for each fight that the model it is `against` has had this turn.

    `foe_race` is for an attacker that is no model.
    """
    piece = battle.pieces[who]
    enemy = battle.pieces[against.who] if against else None
    further = 0
    if enemy and against and not swats(enemy, against.model, piece, model):
        further = fights_so_far(enemy, against.model)
    race, foe_race = battle.content.race(piece.spec.race), enemy.spec.race if enemy else foe_race
    reroll = max((hook(race, foe_race) for hook in rerolls.of(piece.units[model].rules)), default=0)
    times = 2 if piece.mark(marks.DOUBLE_DICE) else 1
    running = falling_back_caf(battle, piece)
    gained = [edge for hook in edges.of(piece.units[model].rules) for edge in hook(battle, piece, model)]
    extra_dice += sum(edge.dice for edge in gained)
    caf = caf_of(piece, model) + running + sum(edge.caf for edge in gained)
    down = piece.mark(marks.DOWN.of(model))
    dice = Dice(0 if down else min(2 + further + extra_dice, limits.DICE), 6, caf)
    notes = [f"{REROLLS[reroll]}, then give the total."] if reroll else []
    if further:
        notes.append(f"+{Dice(further)} as its foe has fought already.")
    if times > 1:
        notes.append("The dice count double.")
    if running:
        notes.append(f"Falling back: {signed(running)} CAF.")
    notes += [edge.note for edge in gained]
    title = f"{model_name(piece, model)}: close combat ({dice}{piece.units[model].mark('caf')})"
    kind = FatalCombatRoll if any(edge.fatal_doubles for edge in gained) else CombatRoll
    roll = kind(title, dice, side=piece.side, about=who, hint=" ".join(notes), reroll=reroll, times=times)
    return replace(roll, pair=(Target(who, model), against) if against else None)


def combat_score(game: Game, model: int, roll: CombatRoll) -> Procedure[int]:
    """Make a model's `combat_roll`. One that scores `BLOWN_UP` is lost already.

    Call `count_fight` once both scores are in.
    """
    who, piece = roll.about, game.now.pieces[roll.about]
    score = roll.score((yield roll) if roll.dice.count else 0)
    if score == BLOWN_UP:
        yield Said(f"{piece.name}: a stand rolls a double and blows itself up. Its foe survives", (who,))
        yield from lose(game, who, [model])
    return score


def pick_location(machine: Machine, side: int) -> Procedure[str]:
    """Ask which location is struck. Empty if nothing is left to hit."""
    places = {each.id: each.name for each in machine.card.locations if machine.has(each.id)}
    return (yield from choose(f"Where is {machine.name} struck?", places or {"": ""}, side, machine.id))


def damage_squares(game: Game, who: str, side: int, by: str, once_each: bool = False) -> Procedure[None]:
    """D6 damage rolls where `side` likes: once for each square of a location, or only `once_each`."""
    card = game.now.machine(who).card
    squares = Counter[str]()
    for view in card.views:
        squares |= Counter(location for row in view.grid for location in row)
    left = Counter({each.id: 1 if once_each else squares[each.id] for each in card.locations})
    rolls = yield from roll_total("How many damage rolls? (D6)", Dice(), side, who)
    for nth in range(1, rolls + 1):
        machine = game.now.machine(who)
        places = {each.id: each.name for each in card.locations if left[each.id] and machine.has(each.id)}
        if machine.destroyed or not places:
            return
        location = yield from choose(f"Where is {machine.name} struck? {nth} of {rolls}", places, side, who)
        left[location] -= 1
        yield from roll_damage(game, Harm(who, location, side, by))


def defeat(
    game: Game, loser: Target, side: int, by: str = "", damage_bonus: int = 0, margin: int = 0
) -> Procedure[None]:
    """Resolve a lost close combat. No shield, save or hit table helps, and `side` picks any location.

    A model with wounds takes one for each point of the `margin`; with none given, all that it has left.
    """
    piece = game.now.pieces[loser.who]
    if not isinstance(piece, Machine) or not has_template(piece):
        left = max(wounds_left(piece, loser.model), 1)
        wounds = margin if margin and piece.units[loser.model].wounds > 1 else left
        yield from wound(game, piece.id, loser.model, wounds, by)
    elif not piece.destroyed and (location := (yield from pick_location(piece, side))):
        yield from roll_damage(game, Harm(piece.id, location, side, by), damage_bonus)
