"""What each part of the battle screen adds when the odds are on."""

from fractions import Fraction

from flagboss.rules.core.dice import percent
from flagboss.rules.core.odds import tally
from flagboss.rules.core.requests import Request
from flagboss.rules.epic.battle.requests import Aim
from flagboss.rules.epic.battle.state import Machine, Piece
from flagboss.rules.epic.combat.fights import PickFoe, PickPair, commonest
from flagboss.rules.epic.combat.mob_fights import CHANGED_BY_LOSSES
from flagboss.rules.epic.combat.rounds import CombatRoll
from flagboss.rules.epic.odds.aiming import where_it_lands
from flagboss.rules.epic.odds.melee import Tolls, duel, melee, melees, mob_fight
from flagboss.rules.epic.odds.risks import lost_to_heat, overloads, sees_out
from flagboss.rules.epic.odds.rokkits import NEAR, best_fuel, flights
from flagboss.rules.epic.races.orks.weapons.pulsa import LEAST_RANGE, MOST_FUEL
from flagboss.rules.epic.shooting.attack import Shot, Target
from flagboss.rules.epic.shooting.firing import gun_of
from flagboss.views.battle.taps import look
from flagboss.views.epic.combat.state import Clash
from flagboss.views.epic.odds.charts import binned, chart
from flagboss.views.epic.odds.rolls import chances, duel_line, listed
from flagboss.views.epic.odds.source import LONG, SHORT, Unknown
from flagboss.views.epic.odds.targeting import Targeting
from flagboss.views.nodes import Button, Column, Grow, Node, Row, Tap, TapStepper, Text

FARTHEST = LEAST_RANGE + 6 * MOST_FUEL


class Odds(Targeting):
    def line(self, request: Request) -> str:
        """The line of odds that the tray shows under a request."""
        battle, aimed = self.seat.battle, self.seat.aimed
        if isinstance(request, PickPair):
            return "" if isinstance(request, PickFoe) else self._pairs(request)
        if isinstance(request, CombatRoll) and request.to_beat is not None:
            return f"Against {request.to_beat}: {duel_line(duel(request, request.to_beat))}"
        if isinstance(request, CombatRoll) and request.pair:
            found = self.source.ask(battle, (each.who for each in request.pair), SHORT, melee, *request.pair)
            return found.value if isinstance(found, Unknown) else duel_line(found)
        if isinstance(request, Aim) and aimed and aimed.view and aimed.who == request.about:
            return self._landing(aimed)
        return chances(request)

    def _wins(self, request: PickPair) -> dict[str, str] | Unknown:
        """Each option's chance of winning, in words."""
        pairs = tuple(request.pairs.values())
        about = dict.fromkeys(model.who for pair in pairs for model in pair)
        found = self.source.ask(self.seat.battle, about, SHORT, melees, pairs)
        if isinstance(found, Unknown):
            return found
        return {key: percent(each.win) for key, each in zip(request.pairs, found, strict=True)}

    def _pairs(self, request: PickPair) -> str:
        wins = self._wins(request)
        if isinstance(wins, Unknown):
            return wins.value
        return " · ".join(f"{request.options[key]}: wins {chance}" for key, chance in wins.items())

    def wins(self, fighter: Piece, foes: list[Piece]) -> dict[str, str]:
        """By foe, the chance that the fighter's commonest model wins a round. Empty until it is known."""
        pairs = tuple((commonest(fighter), commonest(foe)) for foe in foes)
        found = self.source.ask(
            self.seat.battle, (each.id for each in (fighter, *foes)), SHORT, melees, pairs
        )
        if isinstance(found, Unknown):
            return {}
        return {foe.id: percent(each.win) for foe, each in zip(foes, found, strict=True)}

    def _tolls(self, clash: Clash) -> Tolls | Unknown:
        both = clash.who, clash.foe
        return self.source.ask(self.seat.battle, both, SHORT, mob_fight, *both, *clash.in_contact)

    def mob_line(self, clash: Clash) -> str:
        """Who is likely to come off worse, if the app rolls the whole fight."""
        tolls = self._tolls(clash)
        if isinstance(tolls, Unknown):
            return tolls.value
        pieces = [self.seat.battle.pieces[who] for who in (clash.who, clash.foe)]
        worse = (sum((p for toll, p in tolls.items() if toll[n] > toll[1 - n]), Fraction()) for n in (0, 1))
        each_side = ", ".join(f"{each.name} {percent(p)}" for each, p in zip(pieces, worse, strict=True))
        mad = any(CHANGED_BY_LOSSES in each.rules for each in pieces)
        return f"Chance to lose more{', before Mad Boy rolls' if mad else ''}: {each_side}"

    def mob_losses(self, clash: Clash) -> Node:
        """Each side's chances of losing so many, if the app rolls the whole fight."""
        tolls = self._tolls(clash)

        def losses(which: int, piece: Piece) -> Node:
            if isinstance(tolls, Unknown):
                return chart(f"Likely losses: {piece.name}", tolls)
            spread = tally((toll[which], chance) for toll, chance in tolls.items())
            mean = float(sum(lost * chance for lost, chance in spread.items()))
            bars = binned([spread.get(lost, Fraction()) for lost in range(max(spread) + 1)])
            return chart(f"Likely losses, {mean:.1f} on average", bars, self.seat.tone_of(piece))

        pieces = (self.seat.battle.pieces[who] for who in (clash.who, clash.foe))
        return Row((Grow(losses(which, piece)) for which, piece in enumerate(pieces)), gap=24)

    def _landing(self, square: Target) -> str:
        found = self.source.ask(self.seat.battle, [square.who], SHORT, where_it_lands, square)
        if isinstance(found, Unknown):
            return found.value
        card, likeliest = (
            self.seat.battle.machine(square.who).card,
            sorted(found, key=found.__getitem__)[::-1],
        )
        named = {card.location(each).name: found[each] for each in likeliest}
        return listed(named | {"Wide": 1 - sum(found.values(), Fraction())})

    def heat(self, machine: Machine, turn: int) -> str:
        """The chance that overheating goes on to destroy the machine."""
        battle, shields = self.seat.battle, machine.card.shields
        lost = self.source.ask(battle, [machine.id], LONG, lost_to_heat, machine.id, turn)
        if isinstance(lost, Unknown):
            return lost.value
        if not lost or not shields:
            return ""
        mark = battle.content.tables[shields.table].mark("rows")
        return f"{percent(lost)} that heat destroys the Gargant{mark}"

    def fires(self, machine: Machine) -> Node | None:
        if not machine.fires or machine.destroyed or not machine.card.fire_table:
            return None
        battle = self.seat.battle
        found = self.source.ask(battle, [machine.id], LONG, sees_out, machine.id)
        bars = found if isinstance(found, Unknown) else {str(n): each for n, each in enumerate(found, 1)}
        mark = battle.content.tables[machine.card.fire_table].mark("rows")
        return chart(f"Survives end phase{mark}", bars, "fire", fitted=False)

    def own(self, piece: Piece) -> Node:
        """The gambles that a unit takes itself."""
        armed = self.seat.armed
        shot = armed if isinstance(armed, Shot) and armed.firer == piece.id else None
        pulsa = shot and gun_of(self.seat.battle, shot).fires_as.fire_mode == "pulsa"
        return Column(
            self._fuel(shot) if shot and pulsa else None,
            "weirdboy" in piece.rules and self._overload(piece),
        )

    def _overload(self, tower: Piece) -> Node:
        found = self.source.ask(self.seat.battle, [tower.id], LONG, overloads, tower.id)
        title = "Overload: his head explodes"
        if isinstance(found, Unknown):
            return chart(title, found)
        limit = max(found)
        bars = {f"{energy}+" if energy == limit else str(energy): chance for energy, chance in found.items()}
        key = f"By energy, with a Gargant’s D6 to come. With no Gargant near, he is safe below {limit}."
        return Column(chart(title, bars, "danger"), Text(key, "tiny", "quiet"), gap=0)

    def _fuel(self, shot: Shot) -> Node:
        found = self.source.ask(self.seat.battle, (), LONG, flights, Shot(shot.firer, shot.gun))
        if isinstance(found, Unknown):
            advice, why = found.value, ""
        else:
            fuel, chance = best_fuel(found, self.seat.distance)
            advice = f"Best fuel: {fuel}"
            why = f"{percent(chance)} to land within {NEAR}cm, before it scatters"
        return Row(
            TapStepper("Distance", f"{self.seat.distance}cm", self._reach, grow=False),
            Button("−10", name="Distance: 10cm less", on_tap=self._reach(-10)),
            Button("+10", name="Distance: 10cm more", on_tap=self._reach(10)),
            Grow(Column(Text(advice, "strong", lines=1), Text(why, "small", "quiet", 1), gap=0)),
        )

    def _reach(self, more: int) -> Tap:
        return look(distance=min(max(self.seat.distance + more, LEAST_RANGE + 1), FARTHEST))
