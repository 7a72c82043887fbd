"""How a rule joins the game. Each rule's module registers itself here once, on import."""

import json
from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any, Generic, TypeVar

from flagboss.content.model.tables import Effect
from flagboss.content.model.units import Weapon
from flagboss.rules.core.actions import Action, stored_as, stored_name, to_json
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.requests import Pool
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target

F = TypeVar("F", bound=Callable[..., Any])
RuleIds = tuple[str, ...] | frozenset[str]

PRECEDENCE = (
    "kaptins", "debris",
    "lasting_damage", "damage", "shields", "embarking", "orders", "firing", "machine_weapons", "land_train",
    "big_mob", "weirdboy", "bubble_chukka", "command", "death_roller", "dragster", "freebooterz",
    "gretchin", "hop_splat", "morale", "protection", "idol_heads", "speedstas", "madboyz", "pulsa",
    "squigs", "tinbotz", "fighting_arms", "fights", "ancestor", "battlements", "craters", "overlord", "recon",
    "robots", "tarantulas", "tunnellers", "dealing", "transforming", "moving", "attacks", "brawling",
    "courage", "sequence", "scenario",
)  # fmt: skip
"""The modules with hooks, in the order that theirs run, whichever a command happens to import first."""


class Urgency(Enum):
    CARD = "a datacard's roll: asked for even with the phases off, and owed if skipped"
    ASK = "asked for as its phase begins, and owed if skipped"
    TASK = "listed from its phase to the end of the turn"
    NOTE = "listed during its phase only"


@dataclass(frozen=True)
class Job:
    """Something that one tap begins: a line of the checklist, or a button on a unit."""

    title: str
    action: str = ""
    """Empty for a reminder, whose tap shows the unit."""
    args: Mapping[str, Any] = field(default_factory=dict)
    who: str = ""
    hint: str = ""
    urgency: Urgency = Urgency.TASK
    lapses: bool = False
    """Not owed in later turns, whatever its urgency."""
    comes_first: bool = False
    """Before every other job of its phase."""

    @cached_property
    def name(self) -> str:
        """What makes it the same job each time the checklist is worked out."""
        return f"{self.action or self.title} {self.who} {json.dumps(self.args, sort_keys=True)}"


def job(
    title: str,
    does: Action,
    about: str = "",
    urgency: Urgency = Urgency.TASK,
    hint: str = "",
    lapses: bool = False,
    **args: Any,
) -> Job:
    return Job(title, stored_name(does), to_json(does, args), about, hint, urgency, lapses)


@dataclass(frozen=True)
class Orders:
    """The orders that a unit may be given; with none, `why` says what it does."""

    choices: tuple[str, ...]
    why: str = ""
    fixed: str = ""
    """The order that it acts on without being given one."""


ACTIONS: dict[str, Action] = {}
IMPLEMENTED: set[str] = set()
"""The special rules that some procedure carries out."""


def action(name: str, *parameters: str) -> Callable[[F], F]:
    """Let a tap begin this procedure. The names are those that it is `stored_as`."""

    def register(procedure: F) -> F:
        if ACTIONS.setdefault(name, procedure) is not procedure:
            raise ValueError(f"two actions are called {name}")
        return stored_as(name, *parameters)(procedure)

    return register


def implements(*rules: str) -> Callable[[F], F]:
    IMPLEMENTED.update(rules)
    return lambda procedure: procedure


def _rank(hook: Callable[..., Any]) -> int:
    module = getattr(hook, "func", hook).__module__.rpartition(".")[2]
    if module not in PRECEDENCE:
        raise ValueError(f"{module} has a hook, so it needs a place in PRECEDENCE")
    return PRECEDENCE.index(module)


class Hooks(Generic[F]):
    """Functions that apply to units with a special rule; with no rule named, to all."""

    def __init__(self) -> None:
        self._hooks: list[tuple[str, F]] = []
        self._found: dict[RuleIds, list[F]] = {}

    def __call__(self, rule: str = "") -> Callable[[F], F]:
        def register(hook: F) -> F:
            insort(self._hooks, (rule, hook), key=lambda each: _rank(each[1]))
            self._found.clear()
            IMPLEMENTED.add(rule)
            return hook

        return register

    def of(self, rules: RuleIds = ()) -> Sequence[F]:
        found = self._found.get(rules)
        if found is None:
            found = self._found[rules] = [hook for rule, hook in self._hooks if not rule or rule in rules]
        return found


PieceJobs = Callable[[Battle, Piece], Iterable[Job]]
TableJobs = Callable[[Battle], Iterable[Job]]
Way = Callable[[Game, Shot, Target], Procedure[None]]

due: defaultdict[str, Hooks[PieceJobs]] = defaultdict(Hooks)
"""By phase: what a unit that still stands has to do."""
note: defaultdict[str, Hooks[PieceJobs]] = defaultdict(Hooks)
"""As `due`, but not even worked out once its phase is over."""
table_due: defaultdict[str, Hooks[TableJobs]] = defaultdict(Hooks)
"""By phase: what belongs to no one unit. Listed after the units' own."""
offer = Hooks[PieceJobs]()
"""Buttons on a unit that still stands."""
table_offer = Hooks[TableJobs]()
order_rule = Hooks[Callable[[Battle, Piece], Orders | None]]()
"""The first answer holds."""
on_loss = Hooks[Callable[[Game, str, int, str], Procedure[None]]]()
"""(game, who, model, by), by the lost model's rules, once it is off the roster."""
on_losses = Hooks[Callable[[Game, str, list[int], str], Procedure[None]]]()
"""(game, who, models, by), before `on_loss`: once for all the models that fall together."""
on_phase = Hooks[Callable[[Game, str], Procedure[None]]]()
"""(game, who), as each phase of a turn begins. It places marks, and asks nothing."""
on_start = Hooks[Callable[[Game, str], Procedure[None]]]()
"""(game, who), as the battle begins. It places marks, and asks nothing."""
on_hand_edit = Hooks[Callable[[Game, str, str], Procedure[None]]]()
"""(game, who, key), once the player has cleared that mark or, with no key, put a model back."""
on_wreck = Hooks[Callable[[Game, str], Procedure[None]]]()
"""(game, who), by the rules of a weapon that has just been shot off."""
on_debris = Hooks[Callable[[Game, str, str, Effect], Procedure[None]]]()
"""(game, who, location, effect), when a damage table throws a weapon off or blows the machine up."""
before_firing = Hooks[Callable[[Game, Shot], Procedure[bool]]]()
"""False if the shot never reaches its target."""
lands_true = Hooks[Callable[[Game, Shot], Procedure[bool]]]()
"""By the firer's rules: True if an indirect barrage does not scatter."""
harder_to_hit = Hooks[Callable[[Battle, Target], Iterable[tuple[int, str]]]]()
"""By the target model's rules: each modifier to hit it, with its cause."""
rolls_attack_dice = Hooks[Callable[[Game, Shot, Weapon, Pool], Procedure[int]]]()
"""By the firer's rules, in place of the usual roll: how many of these attack dice hit."""
before_template = Hooks[Callable[[Game, int, Target | None], Procedure[bool]]]()
"""(game, firing side, target): True if a template that is fired directly is knocked off its mark."""
before_hits = Hooks[Callable[[Game, Hit, Target, int], Procedure[int]]]()
"""By the target's rules, before shields: how many of the hits go on."""
instead_of_saves = Hooks[Callable[[Game, Hit, Target, int], Procedure[int]]]()
"""By the target model's rules: how many of the hits are not saved."""
after_shooting = Hooks[Callable[[Game, Shot, Target, int], Procedure[None]]]()
"""By the weapon's rules, with the number of hits scored."""
before_fighting = Hooks[Callable[[Game, str], Procedure[None]]]()
"""(game, who), by the unit's rules, once its foe is picked."""
WAYS: dict[str, Way] = {}
UNAIMED: set[str] = set()
"""Ways that are fired at no unit; their target is a blank."""


def way(name: str, aimed: bool = True) -> Callable[[Way], Way]:
    """Fires the weapons whose `way` is this."""
    if not aimed:
        UNAIMED.add(name)
    return lambda procedure: WAYS.setdefault(name, procedure)
