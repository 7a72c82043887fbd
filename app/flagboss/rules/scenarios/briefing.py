"""A scenario in words. Screen, tray and paper all say it alike."""

from flagboss.content.scenarios.model import Deployment, Giver, Length, Objectives, Order, Reserves, Scenario
from flagboss.rules.core.words import listed, many

CM_AN_INCH = 2.54
AREAS = {
    "long-edges": "along a long edge",
    "short-edges": "along a short edge",
    "corners": "in a corner",
}
GIVERS: dict[Giver, str] = {
    "first": "The side that deployed first",
    "second": "The side that deployed second",
    "both": "Each side",
    "orks": "An Ork army",
}
ORKS_FIRST = "Orks facing another race place the first objective, deploy first and take the first turn."


def distance(table: Deployment, length: int, mark: str = "") -> str:
    if table.unit == "cm":
        return f"{length}cm{mark}"
    return f"{length}″{mark} ({round(length * CM_AN_INCH)}cm)"


def deploying(table: Deployment) -> str:
    gap = f", over {distance(table, table.gap, table.mark('gap'))} from the centre line" if table.gap else ""
    return f"Deploy in your own half, {AREAS[table.layout]}{gap}."


def placing(table: Deployment, objectives: Objectives) -> str:
    edge = distance(table, objectives.from_edge, objectives.mark("from_edge"))
    apart = distance(table, objectives.apart, objectives.mark("apart"))
    return f"Place them in turn, over {edge} from any edge and over {apart} apart."


def starting(reserves: Reserves) -> str:
    forces = [f"{reserves.hq}{reserves.mark('hq')} HQ"] if reserves.hq else []
    if reserves.troops:
        forces.append(f"{reserves.troops}{reserves.mark('troops')} Troops")
    return f"Each side starts with {listed(forces)}; the rest wait." if forces else "Everything waits."


def arriving(reserves: Reserves) -> str:
    last = f"turn {reserves.by_turn}{reserves.mark('by_turn')}"
    if reserves.by_turn == reserves.from_turn:
        return f"They all arrive in {last}."
    return (
        f"From turn {reserves.from_turn}{reserves.mark('from_turn')} each unit arrives on a "
        f"{reserves.arrive_on}+{reserves.mark('arrive_on')}, and in {last} without a roll."
    )


def lasting(length: Length) -> str:
    turns = many(length.turns, "turn") + length.mark("turns")
    if not length.goes_on:
        return f"{turns}."
    rolls = [
        f"after turn {length.turns + n} on a {needs}+{length.mark('goes_on')}"
        for n, needs in enumerate(length.goes_on)
    ]
    return f"At least {turns}. It goes on {listed(rolls)}, and ends after turn {length.longest}."


def winning(scenario: Scenario) -> str:
    if scenario.by_objectives:
        return "The side that holds the most objectives at the end wins. Equal numbers are a draw."
    return "The higher score at the end wins." if scenario.length else "As in the game itself."


def effect(order: Order) -> str:
    return order.text and order.text + order.mark("text")


def briefing(scenario: Scenario) -> list[tuple[str, str]]:
    """Headings and what comes under them, in the order of play."""
    table, first = scenario.deployment, scenario.first_turn
    lines = []
    if objectives := scenario.objectives:
        number = f"{objectives.number}{objectives.mark('number')}"
        who = "The winner of a roll-off places the first."
        lines.append(("Objectives", f"{number}, before anyone deploys. {who} {placing(table, objectives)}"))
    lines.append(
        ("Deployment", f"Roll off; the winner picks an area and who deploys first*. {deploying(table)}")
    )
    if reserves := scenario.reserves:
        lines.append(("Reserves", f"{starting(reserves)} {arriving(reserves)}"))
    seize = f", unless the other seizes the initiative on {needs(first.seize_on)}{first.mark('seize_on')}"
    lines.append(("First turn", f"The side that deployed first{seize if first.seize_on else ''}."))
    if scenario.length:
        lines.append(("Game length", lasting(scenario.length)))
    return [*lines, ("Victory", winning(scenario))]


def special_rules(scenario: Scenario) -> list[tuple[str, str]]:
    lines = []
    for order in scenario.orders:
        who = GIVERS[order.given_by] + (", but never Orks," if order.never_orks else "")
        once = f"once a game{order.mark()}, as a turn starts"
        lines.append((order.name, f"{who} may call it {once}. {effect(order)}".strip()))
    lines += [(each.name, each.text) for each in scenario.reminders]
    if (orks := scenario.first_turn.orks_first) != "never":
        lines.append(("Orks go first", ("Optional. " if orks == "optional" else "") + ORKS_FIRST))
    lines += [(each.endless, f"Optional. {carrying_on(each)}") for each in scenario.orders if each.endless]
    return lines


def carrying_on(order: Order) -> str:
    how = f"{order.name} may be carried on into later turns, until it is ended as a shooting phase starts."
    return f"{how} {order.endless_text}".strip()


def needs(face: int) -> str:
    return "a 6" if face == 6 else f"a {face}+"
