"""One army between battles: its supply, its units, and what it has to decide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from flagboss.rules.campaign.condition import Condition
from flagboss.rules.campaign.options import Options, Trait
from flagboss.rules.campaign.records import Decision, Result, Task, day
from flagboss.rules.core.words import many

ROLLED: tuple[Task, ...] = ("salvage", "honour", "scar")


class Line(NamedTuple):
    """One line of a ledger."""

    result: Result
    what: str
    supply: int
    balance: int


class Problem(NamedTuple):
    """A recorded choice that no longer fits the results."""

    result: Result
    words: str

    @property
    def title(self) -> str:
        return f"{self.result.title}, {day(self.result.date)}: {self.words}"


@dataclass(frozen=True)
class Matter:
    """Something that an army may decide."""

    decision: Decision
    cost: int = 0

    @property
    def rolled(self) -> bool:
        return self.decision.task in ROLLED


class Settled(NamedTuple):
    """A decision, and what came of it as the results now stand."""

    decision: Decision
    outcome: str
    possible: bool = True


@dataclass
class Force:
    """An army as the campaign has left it."""

    name: str
    options: Options
    units: dict[str, Condition] = field(default_factory=dict)
    ledger: list[Line] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    fallen: dict[str, Result] = field(default_factory=dict)
    """The machines lost for good, each with the battle after which it was given up."""
    replaced: int = 0
    """How many of those have a successor."""
    last: Result | None = None

    @property
    def supply(self) -> int:
        return self.ledger[-1].balance if self.ledger else 0

    def copy(self) -> Self:
        ledger, problems = list(self.ledger), list(self.problems)
        return replace(
            self, units=dict(self.units), ledger=ledger, problems=problems, fallen=dict(self.fallen)
        )

    def book(self, result: Result, what: str, supply: int) -> None:
        if supply and self.options.carry_over:
            self.ledger.append(Line(result, what, supply, self.supply + supply))

    def affords(self, matter: Matter) -> bool:
        return matter.cost <= max(self.supply, 0)

    def matters(self) -> list[Matter]:
        """All that is open, machines first. What is left undecided is offered again after the next battle."""
        units = sorted(self.units.values(), key=lambda unit: not unit.fighter.machine)
        return [matter for unit in units for matter in self._matters_of(unit)]

    def _matters_of(self, unit: Condition) -> Iterator[Matter]:
        figures, fighter = self.options.figures, unit.fighter

        def matter(task: Task, words: str, cost: int = 0, part: str = "") -> Matter:
            return Matter(
                Decision(fighter=fighter.id, name=fighter.name, task=task, part=part, words=words), cost
            )

        if unit.fate == "wreck":
            yield matter("salvage", "Salvage", figures.salvage)
            yield matter("write-off", "Write off")
        if unit.fate:
            return
        for damage in unit.damage:
            yield matter("mend", f"Mend: {damage.name}", figures.mend, damage.key)
        if fighter.machine:
            yield from (
                matter("car", f"Replace {car}", figures.car, car) for car in dict.fromkeys(unit.missing)
            )
        elif stands := len(unit.missing):
            yield matter("stands", f"Replace {many(stands, 'stand')}", stands // figures.stands)
        if len(unit.scars) < len(self.options.scar_table) and unit.scars_due:
            yield matter("scar", "Roll for a scar")
        if len(unit.honours) < min(unit.renown // figures.honour_at, len(self.options.honour_table)):
            yield matter("honour", "Roll for an honour")

    def settle(self, result: Result, decisions: Sequence[Decision]) -> list[Settled]:
        """Carry out an aftermath. A choice that is overspent stands; one that is impossible does nothing."""
        before = self.supply
        settled = [self._decide(result, each) for each in decisions]
        if self.supply < min(before, 0):
            self.problems.append(Problem(result, f"{self.name} is overspent by {-self.supply} supply"))
        return settled

    def _decide(self, result: Result, decision: Decision) -> Settled:
        unit = self.units.get(decision.fighter)
        open_matters = self._matters_of(unit) if unit else ()
        matter = next((each for each in open_matters if each.decision.key == decision.key), None)
        if not (unit and matter):
            words = f"‘{decision.title}’ no longer applies. It is kept, and costs nothing"
            self.problems.append(Problem(result, words))
            return Settled(decision, words, possible=False)
        unit, outcome = self._after(unit, decision)
        self.units[decision.fighter] = unit
        if unit.fate == "lost":
            self.fallen[decision.fighter] = result
        self.book(result, matter.decision.title, -matter.cost)
        return Settled(decision, ". ".join(filter(None, (matter.decision.title, outcome))))

    def _after(self, unit: Condition, decision: Decision) -> tuple[Condition, str]:
        options, rolled = self.options, f"Rolled {decision.roll}"
        match decision.task:
            case "salvage" if decision.roll >= options.figures.salvage_on:
                scars_due = unit.scars_due + 1 if options.honours else 0
                return replace(unit, fate="", scars_due=scars_due), f"{rolled}: saved"
            case "salvage":
                return replace(unit, fate="lost"), f"{rolled}: lost for good"
            case "write-off":
                return replace(unit, fate="lost"), "Lost for good"
            case "mend":
                return replace(unit, damage=tuple(d for d in unit.damage if d.key != decision.part)), ""
            case "car":
                place = unit.missing.index(decision.part)
                return replace(unit, missing=unit.missing[:place] + unit.missing[place + 1 :]), ""
            case "stands":
                return replace(unit, missing=()), ""
            case "honour":
                honour = _row(options.honour_table, decision.roll, unit.honours)
                return replace(unit, honours=(*unit.honours, honour)), f"{rolled}: {honour.title}"
            case "scar":
                scar = _row(options.scar_table, decision.roll, unit.scars)
                scarred = replace(unit, scars=(*unit.scars, scar), scars_due=unit.scars_due - 1)
                return scarred, f"{rolled}: {scar.title}"


def _row(table: Sequence[Trait], roll: int, held: Sequence[Trait]) -> Trait:
    """The row rolled, or the next that the unit lacks."""
    onward = [*table[roll - 1 :], *table[: roll - 1]]
    return next((each for each in onward if each not in held), onward[0])
