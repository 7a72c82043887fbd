"""How long the game lasts, and who has won it."""

from collections.abc import Iterator

from flagboss.rules.core.actions import stored_as
from flagboss.rules.core.events import Said
from flagboss.rules.core.keys import Key
from flagboss.rules.core.procedures import Procedure, choose, passes
from flagboss.rules.core.words import many
from flagboss.rules.scenarios import briefing
from flagboss.rules.scenarios.battlefield import SIDES, Battlefield, Task

LAST_TURN = Key[int]("last-turn")


def ending_tasks(field: Battlefield) -> Iterator[Task]:
    length = field.scenario.length
    if length and field.turn >= length.turns:
        over = field.turn >= length.longest or field.recall(LAST_TURN)
        yield Task("The game is over" if over else "Does the game go on?", does=check_length, asked=True)


@stored_as("check_length")
def check_length(field: Battlefield) -> Procedure[None]:
    if not (length := field.scenario.length):
        return
    if length.turns <= field.turn < length.longest and not field.recall(LAST_TURN):
        needs = length.goes_on[field.turn - length.turns]
        title = f"Game length: another turn on {briefing.needs(needs)}{length.mark('goes_on')}"
        if (yield from passes(title, needs, 0)):
            yield Said(f"The game goes on to turn {field.turn + 1}")
            return
        yield field.remember(LAST_TURN, field.turn)
    hint = "Set who holds each objective first." if field.scenario.objectives else ""
    options = {"finish": "Name the winner", "play": "Play on"}
    if (yield from choose("The game is over", options, 0, hint=hint)) == "finish":
        yield from _name_the_winner(field)
    else:
        yield Said("The players go on past the last turn")


def _name_the_winner(field: Battlefield) -> Procedure[None]:
    first, second = (field.score(side) for side in SIDES)
    winner, most = None if first == second else int(second > first), max(first, second)
    yield field.finish(winner)
    verdict = "A draw" if winner is None else f"{field.side_name(winner)} wins"
    tally = many(most, "objective") if field.scenario.by_objectives else f"{most} VP"
    yield Said(f"{verdict}, {tally} to {min(first, second) or 'none'}", weight="heading")
