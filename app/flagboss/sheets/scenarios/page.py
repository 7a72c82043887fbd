"""The one-page briefing: the map, the rules, and boxes to play it by pencil."""

from flagboss.content.scenarios.model import Scenario
from flagboss.rules.scenarios import briefing
from flagboss.sheets.layout.blocks import (
    HEAVY,
    NOTHING,
    RULE,
    Block,
    Room,
    Share,
    Strip,
    beside,
    bold,
    grid,
    height_of,
    inset,
    joined,
    rule,
    stack,
    text,
)
from flagboss.sheets.layout.booklet import Booklet, Section
from flagboss.sheets.layout.forms import Tick, heading, notes, ticks, write_in
from flagboss.sheets.scenarios.map import Lettering, deployment_map, map_height, map_key

FITS = ((9.5, 290), (9, 250), (8.5, 210), (8, 180), (7.5, 150), (7, 120))
"""Sizes of type and heights of the map, tried in turn until the briefing fits its page."""
TURNS_A_ROW = 8


def briefing_page(scenario: Scenario, sides: tuple[str, str] = ("", "")) -> Booklet:
    def body(height: float) -> Block:
        def block(room: Room) -> list[Strip]:
            for size, tall in FITS:
                if height_of(strips := _page(scenario, sides, size, tall)(room)) <= height:
                    break
            return strips

        return block

    return Booklet(f"{scenario.name} briefing", (Section(scenario.name, body),))


def _page(scenario: Scenario, sides: tuple[str, str], size: float, tall: float) -> Block:
    special = briefing.special_rules(scenario)
    return stack(
        stack(bold(scenario.name, 22, lines=1), rule(HEAVY), text(scenario.about, size), gap=2),
        stack(_map(scenario, tall), text(map_key(scenario), align="centre"), gap=3),
        stack(heading("The battle"), notes(briefing.briefing(scenario), 96, size)),
        stack(heading("Special rules"), notes(special, 96, size)) if special else NOTHING,
        _record(scenario, sides),
        gap=size,
    )


def _map(scenario: Scenario, tall: float) -> Block:
    def block(room: Room) -> list[Strip]:
        size, ground = 9 if tall > 200 else 7, scenario.deployment
        wide = min(room.width, tall * ground.width / ground.depth)
        type_ = Lettering(size, lambda words: room.metrics.width(words, "bold") * size)
        drawn = Strip(deployment_map(scenario, wide, type_), map_height(ground, wide))
        return [Strip(tuple(joined([drawn], (room.width - wide) / 2)), drawn.height)]

    return block


def _record(scenario: Scenario, sides: tuple[str, str]) -> Block:
    firsts = [Tick("Deployed first"), Tick("First turn")]
    orders = [Tick(f"Called {order.name}") for order in scenario.orders]
    tally = "Objectives held" if scenario.by_objectives else "VP"
    halves = []
    for area in "AB":
        lines = beside((Share(3), write_in(f"Area {area}")), (Share(2), write_in(tally)))
        halves.append((Share(), stack(lines, ticks(firsts + orders), gap=4)))
    title = heading("The record", " against ".join(filter(None, sides)))
    return stack(title, beside(*halves, gap=16), _turns(scenario), gap=4)


def _turns(scenario: Scenario) -> Block:
    """What to roll in each turn, with room to cross it off."""
    length, reserves = scenario.length, scenario.reserves
    if not length:
        return NOTHING
    boxes = []
    for turn in range(1, length.longest + 1):
        due = []
        if reserves and reserves.from_turn <= turn <= reserves.by_turn:
            last = turn == reserves.by_turn
            due.append(
                f"All reserves{reserves.mark('by_turn')}"
                if last
                else f"Reserves {reserves.arrive_on}+{reserves.mark('arrive_on')}"
            )
        if length.turns <= turn < length.longest:
            due.append(f"Goes on {length.goes_on[turn - length.turns]}+{length.mark('goes_on')}")
        if turn == length.longest:
            due.append(f"Last turn{length.mark('turns')}")
        boxes.append(inset(stack(ticks([Tick(f"Turn {turn}")]), *map(text, due)), 3, 2))
    return grid(boxes, min(len(boxes), TURNS_A_ROW), gap=3, frame=RULE, radius=2.5)
