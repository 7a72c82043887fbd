"""What the weapon in hand would do to the unit on show, and where to aim it."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction

from flagboss.content.model.datacards import View
from flagboss.rules.core.dice import percent
from flagboss.rules.epic.battle.state import Battle, Machine, Piece
from flagboss.rules.epic.odds.aiming import Square, where_to_aim
from flagboss.rules.epic.odds.goals import GOALS
from flagboss.rules.epic.odds.volleys import Attack, aimed_apart, casualties, lays_template, part_losses
from flagboss.rules.epic.registry import UNAIMED
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.shooting.firing import gun_of
from flagboss.rules.epic.shooting.hits_and_saves import has_template
from flagboss.rules.epic.transports.aboard import exposed_like
from flagboss.views.battle.taps import look
from flagboss.views.epic.odds.charts import binned, chart
from flagboss.views.epic.odds.source import LONG, SHORT, OddsSource, Unknown
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.nodes import Button, Column, Flow, Grid, Node, Sized, Tap, TapStepper, Text

CHART = 270
"""Kept for a chart that is still to come, so that no button moves under a finger."""
Shade = tuple[str, float]
"""A square's chance in words, and as a share of the best square's."""
UNSHADED: Shade = ("", 0)
TONES = 12


@dataclass
class Targeting:
    seat: EpicView
    source: OddsSource
    _shades: dict[Square, Shade] = field(default_factory=dict)
    _unshaded: Shade = UNSHADED
    _last: tuple[object, dict[Square, Shade]] = (None, {})
    """An answer with its shades, which take too long to work out on every tap."""

    @property
    def _unfired(self) -> Battle:
        """An attack that has had no roll yet gives way to the next, so that is weighed from before it."""
        sight, request = self.seat.sight, self.seat.request
        return sight.state(sight.cursor - 1) if request and not request.optional else self.seat.battle

    def _attack(self, target: Target) -> Attack | None:
        seat, armed = self.seat, self.seat.armed
        if armed is None or not seat.can_attack(seat.battle.pieces[target.who]):
            return None
        if isinstance(armed, Shot):
            return (
                None if gun_of(self._unfired, armed).fires_as.fire_mode in UNAIMED else Attack(armed, target)
            )
        return Attack((armed.hit(seat.battle.pieces[target.who].enemy), armed.hits), target)

    def _titled(self, title: str) -> str:
        armed = self.seat.armed
        return f"{title}, one gun" if isinstance(armed, Shot) and aimed_apart(self._unfired, armed) else title

    def stands(self, piece: Piece, model: int) -> Node | None:
        """What the weapon in hand would cost the models of one kind."""
        attack, battle = self._attack(Target(piece.id, model)), self._unfired
        most = len(exposed_like(piece, model))
        if attack is None or not most:
            return None
        template = most > 1 and self.source.ask(battle, _units(attack), SHORT, lays_template, attack) is True
        caught = min(self.seat.caught, most) if template else 1
        found = self.source.ask(battle, _units(attack), LONG, casualties, replace(attack, caught=caught))

        def catch(more: int) -> Tap:
            return look(caught=min(max(caught + more, 1), most))

        stepper = template and TapStepper("Under the template", caught, catch, grow=False)
        return Flow(self._counts("Likely losses", found), stepper)

    def _counts(self, title: str, chances: list[Fraction] | Unknown) -> Node:
        bars = chances if isinstance(chances, Unknown) else binned(chances)
        return Sized(chart(self._titled(title), bars), CHART)

    def volley(self, machine: Machine) -> Node | None:
        """What the weapon in hand would do to a machine. It also works out the `shade` of each square."""
        self._shades, self._unshaded = {}, UNSHADED
        attack, battle = self._attack(Target(machine.id)), self._unfired
        if attack is None:
            return None
        if not has_template(machine):
            parts = self.source.ask(battle, _units(attack), LONG, part_losses, attack)
            if isinstance(parts, Unknown):
                return chart(self._titled("Chance to destroy"), parts)
            first = "Engine" if len(machine.units) > 1 else machine.card.name
            bars = {f"Car {n}" if n else first: each for n, each in parts.items()}
            return chart(self._titled("Chance to destroy"), bars, fitted=False)
        hits = self.source.ask(battle, _units(attack), LONG, casualties, attack)
        return Grid(
            self._counts("Hits that get through", hits), self._aim(machine, attack), least=CHART, most=2
        )

    def _aim(self, machine: Machine, attack: Attack) -> Node:
        goals = {key: goal for key, goal in GOALS.items() if goal.is_open(machine)}
        buttons = (
            Button(goal.label, on=key == self.seat.goal, name=f"Aim to {goal.means}", on_tap=self._want(key))
            for key, goal in goals.items()
        )
        title = "Where do I aim?"
        if self.seat.goal in goals:
            found = self.source.ask(self._unfired, _units(attack), LONG, where_to_aim, attack, self.seat.goal)
            if isinstance(found, Unknown):
                title = found.value
                self._unshaded = ("…", 0) if found is Unknown.WAITING else UNSHADED
            else:
                self._last = self._last if self._last[0] is found else (found, _shaded(found))
                self._shades = self._last[1]
                title = f"Chance to {goals[self.seat.goal].means}{machine.card.mark('views')}"
        return Column(Text(title, "label", "quiet", lines=1), Flow(buttons, gap=4), gap=0)

    def _want(self, goal: str) -> Tap:
        return look(goal="" if goal == self.seat.goal else goal)

    def shade(self, view: View, row: int, column: int) -> Shade:
        """A location table is not aimed, so all its squares have one chance."""
        return self._shades.get((view.id, 0, 0) if view.dice else (view.id, row, column), self._unshaded)


def _units(attack: Attack) -> tuple[str, str]:
    return attack.by.firer if isinstance(attack.by, Shot) else "", attack.target.who


def _shaded(chances: dict[Square, Fraction]) -> dict[Square, Shade]:
    """Against the best of the same view, since the table decides which view the firer has."""
    rough = {square: float(chance) for square, chance in chances.items()}
    best: defaultdict[str, float] = defaultdict(float)
    for (view, _, _), chance in rough.items():
        best[view] = max(best[view], chance)
    return {
        square: (percent(chance), int(rough[square] / (best[square[0]] or 1) * TONES) / TONES)
        for square, chance in chances.items()
    }
