"""Squat troops reroll low dice in close combat, and more of them against a race that they hate."""

from flagboss.content.model.races import Race
from flagboss.rules.epic.combat.rounds import rerolls


@rerolls("squat-rerolls")
def _stubborn(race: Race, foe_race: str) -> int:
    return 2 if foe_race in race.hates else 1
