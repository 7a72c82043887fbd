"""A war machine's tracks: shields, heat, fires and limited shots."""

from flagboss.rules.core.dice import percent
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.battle.state import Machine, Piece
from flagboss.rules.epic.machines.shields import heat_dice, overheat_chance, roll_fields, shield_kind
from flagboss.rules.epic.shooting.armament import WRECKED, Gun
from flagboss.views.battle.taps import does
from flagboss.views.epic.seat_view import EpicView
from flagboss.views.nodes import Button, Child, Column, Flow, Gauge, Node, Pip, Text

GAUGE_DICE = 5


def tracks(seat: EpicView, machine: Machine, guns: list[Gun], gap: int) -> Node:
    return Flow(
        _shields(seat, machine),
        _wounds(machine),
        _fires(seat, machine),
        seat.odds.fires(machine) if seat.odds else None,
        _heat(seat, machine),
        shot_tracks(machine, guns),
        gap=gap,
        top=True,
    )


def _track(title: str, tone: str, *pips: Child) -> Node:
    return Column(Text(title, "label", tone), Flow(*pips, gap=0), gap=0)


def _shields(seat: EpicView, machine: Machine) -> Node | None:
    shields, who = machine.card.shields, machine.id
    if not shields or machine.destroyed:
        return None
    noun = shields.noun.capitalize()
    if machine.fitted_shields is None:
        button = Button(f"Roll {shields.number}", icon="dice", on_tap=does(roll_fields, who=who))
        return _track(f"{noun}s", "shield", button)
    drop, restore = (does(by_hand.change_shields, who=who, amount=amount) for amount in (-1, 1))
    pips = [
        Pip(
            "shield",
            "shield",
            up,
            "close",
            name=f"{noun} {n + 1}: {'up' if up else 'down'}",
            on_tap=drop if up else restore,
        )
        for n in range(machine.most_shields)
        for up in [n < machine.shields]
    ]
    state = f"{noun}s {machine.shields} of {machine.most_shields}{shields.mark('number')}"
    if shields.kind == "kustom":
        state = f"Kustom field {'up' if machine.shields else 'down'}"
    return _track(state, "shield", pips)


def _wounds(machine: Machine) -> Node | None:
    """A heart for each wound that it has left, and a skull for each past its last."""
    most, taken = machine.card.wounds, machine.wounds
    if not most or machine.destroyed:
        return None
    heal, wound = (does(by_hand.change_wounds, who=machine.id, amount=amount) for amount in (-1, 1))
    hearts = [
        Pip("heart", "danger", left, "close", name=f"Wound {n + 1}: {state}", on_tap=wound if left else heal)
        for n in range(most)
        for left in [n < most - taken]
        for state in ["left" if left else "taken"]
    ]
    beyond = [
        Pip("skull", "danger", True, name=f"Heal wound {n + 1}", on_tap=heal) for n in range(most, taken)
    ]
    label = "Collapsed" if machine.collapsed else "Wounds"
    title = f"{label}: {taken} of {most}{machine.card.mark('wounds')} taken"
    return _track(title, "danger", hearts, beyond)


def _heat(seat: EpicView, machine: Machine) -> Node | None:
    if shield_kind(machine) != "kustom" or not machine.shields:
        return None
    battle = seat.battle
    waiting = any(due.job.who == machine.id and due.job.args.get("turn") == battle.turn for due in seat.due)
    turn = battle.turn if waiting else battle.turn + 1
    coming = heat_dice(machine, turn)
    first = max(coming - GAUGE_DICE + 1, 1)
    chances = tuple(percent(overheat_chance(battle, first + n)) for n in range(GAUGE_DICE))
    risk = overheat_chance(battle, coming)
    title = f"{percent(risk)} to overheat {'this' if waiting else 'next'} turn"
    if 0 < coming < 6 and risk:
        title += f" ({risk})"
    gauge = _track(title, "fire", Gauge(chances, first, coming))
    fatal = seat.odds.heat(machine, turn) if seat.odds and risk else ""
    return Column(gauge, Text(fatal, "tiny", "quiet"), gap=0)


def _fires(seat: EpicView, machine: Machine) -> Node | None:
    if not machine.card.fire_table:
        return None
    douse, start = (does(by_hand.change_fires, who=machine.id, amount=amount) for amount in (-1, 1))
    # The starter comes first, so that it stays under the finger as the fires spread.
    return _track(
        f"Fires {machine.fires}",
        "fire" if machine.fires else "quiet",
        Pip("fire", "fire", False, "plus", name="Start a fire", on_tap=start),
        (Pip("fire", "fire", True, name=f"Put out fire {n + 1}", on_tap=douse) for n in range(machine.fires)),
    )


def shot_tracks(piece: Piece, guns: list[Gun]) -> list[Node]:
    found = []
    for gun in guns:
        if gun.shots and gun.status != WRECKED:
            left, name = gun.shots - gun.spent, gun.weapon.name
            spend, refill = (
                does(by_hand.change_spent, who=piece.id, gun=gun.key, amount=amount) for amount in (1, -1)
            )
            pips = [
                Pip(
                    "missile",
                    "accent",
                    n < left,
                    name=f"{name} {n + 1}: {'ready' if n < left else 'spent'}",
                    on_tap=spend if n < left else refill,
                )
                for n in range(gun.shots)
            ]
            found.append(_track(f"{name} {left} of {gun.shots}", "accent", pips))
    return found
