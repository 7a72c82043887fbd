"""How a rule joins the game. Its module uses these decorators, and is listed in rulebook.py."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, partial
from types import ModuleType
from typing import Any, Generic, TypeVar

from flagboss.content.model.datacards import Armour
from flagboss.content.model.tables import Effect
from flagboss.content.model.units import FireMode, Weapon
from flagboss.rules.core.actions import Action, stored_as, stored_name, to_json
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure
from flagboss.rules.core.requests import Pool
from flagboss.rules.epic.battle.state import Battle, Game, Piece
from flagboss.rules.epic.shooting.attack import Hit, Shot, Target

F = TypeVar("F", bound=Callable[..., Any])
RuleIds = tuple[str, ...] | frozenset[str]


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
    side: int | None = None
    """Whose it is, if neither `who` nor its arguments say."""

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
HOOKS: list["Hooks[Any]"] = []


def action(name: str, *parameters: str) -> Callable[[F], F]:
    """Let a tap begin this procedure. The names are those that it is `stored_as`."""

    def register(procedure: F) -> F:
        if ACTIONS.setdefault(name, procedure) is not procedure:
            raise ValueError(f"two actions are called {name}")
        return stored_as(name, *parameters)(procedure)

    return register


class Hooks(Generic[F]):
    """Functions that apply to units with a special rule; with no rule named, to all."""

    def __init__(self) -> None:
        self.registered: list[tuple[str, F]] = []
        self._found: dict[RuleIds, list[F]] = {}
        HOOKS.append(self)

    def __call__(self, rule: str = "") -> Callable[[F], F]:
        def register(hook: F) -> F:
            self.registered.append((rule, hook))
            self._found.clear()
            return hook

        return register

    def sort(self, modules: Sequence[str]) -> None:
        self.registered.sort(key=lambda each: modules.index(module_of(each[1])))
        self._found.clear()

    def of(self, rules: RuleIds = ()) -> Sequence[F]:
        found = self._found.get(rules)
        if found is None:
            found = self._found[rules] = [hook for rule, hook in self.registered if not rule or rule in rules]
        return found


def module_of(rule: Callable[..., Any]) -> str:
    return (rule.func if isinstance(rule, partial) else rule).__module__


def order_hooks(modules: Iterable[ModuleType]) -> None:
    """Make hooks run in the order of their modules, whichever was imported first."""
    names = [module.__name__ for module in modules]
    if unlisted := {module_of(hook) for hooks in HOOKS for _, hook in hooks.registered}.difference(names):
        raise ValueError(f"add {', '.join(sorted(unlisted))} to RULE_MODULES in rulebook.py")
    for hooks in HOOKS:
        hooks.sort(names)


PieceJobs = Callable[[Battle, Piece], Iterable[Job]]
BattleJobs = Callable[[Battle], Iterable[Job]]
Firing = Callable[[Game, Shot, Target], Procedure[None]]

due: defaultdict[str, Hooks[PieceJobs]] = defaultdict(Hooks)
"""By phase: what a unit that still stands has to do."""
note: defaultdict[str, Hooks[PieceJobs]] = defaultdict(Hooks)
"""As `due`, but not even worked out once its phase is over."""
battle_due: defaultdict[str, Hooks[BattleJobs]] = defaultdict(Hooks)
"""By phase: what belongs to no one unit. Listed after the units' own."""
offer = Hooks[PieceJobs]()
"""Buttons on a unit that still stands."""
battle_offer = Hooks[BattleJobs]()
"""Buttons in the battle's menu."""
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
on_hand_edit = Hooks[Callable[[Game, str, Key[Any]], Procedure[None]]]()
"""(game, who, key), once the player has cleared that mark or, with an empty key, put a model back."""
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
to_hit = Hooks[Callable[[Battle, Shot, Target, bool], Iterable[tuple[int, str]]]]()
"""(battle, shot, target, it is a template), by the firer's and its weapons' rules: modifiers, with causes."""
rolls_attack_dice = Hooks[Callable[[Game, Shot, Weapon, Pool], Procedure[int]]]()
"""By the firer's rules, in place of the usual roll: how many of these attack dice hit."""
after_own_dice = Hooks[Callable[[Game, Shot], Procedure[None]]]()
"""By the firer's rules, when only an attack's dead are entered: asks what else its dice showed."""
before_template = Hooks[Callable[[Game, int, Target | None], Procedure[bool]]]()
"""(game, firing side, target): True if a template that is fired directly is knocked off its mark."""
before_hits = Hooks[Callable[[Game, Hit, Target, int], Procedure[int]]]()
"""By the target's rules, before shields: how many of the hits go on."""
instead_of_saves = Hooks[Callable[[Game, Hit, Target, int], Procedure[int]]]()
"""By the target model's rules: how many of the hits are not saved."""
instead_of_armour = Hooks[Callable[[Game, Hit, str, Armour], Procedure[None]]]()
"""(game, hit, who, armour), by the hit's rule: what it does to the square that it strikes."""
after_shooting = Hooks[Callable[[Game, Shot, Target, int], Procedure[None]]]()
"""By the weapon's rules, with the number of hits scored."""
before_fighting = Hooks[Callable[[Game, str], Procedure[None]]]()
"""(game, who), by the unit's rules, once its foe is picked."""
FIRE_MODES: dict[FireMode, Firing] = {}
UNAIMED: set[FireMode] = set()
"""The fire modes that aim at no unit; their target is a blank."""


def fire_mode(mode: FireMode, aimed: bool = True) -> Callable[[Firing], Firing]:
    """Make this the procedure that fires the weapons of that mode."""
    if not aimed:
        UNAIMED.add(mode)
    return lambda procedure: FIRE_MODES.setdefault(mode, procedure)
