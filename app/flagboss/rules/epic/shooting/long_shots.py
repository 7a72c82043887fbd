"""Shots that need more than a 6. They miss, unless the players have chosen NetEpic's rule for them."""

from flagboss.content.model.library import Content
from flagboss.rules.core.procedures import Procedure, successes

LONG_SHOTS = "long-shots"
SECOND_ROLL = {7: 4, 8: 5, 9: 6}
"""For each score that was needed, what a 6 must then roll."""


def can_hit(content: Content, needs: int) -> bool:
    return needs <= 6 or (needs in SECOND_ROLL and content.plays(LONG_SHOTS))


def count_hits(content: Content, title: str, dice: int, needs: int, side: int, about: str) -> Procedure[int]:
    """Roll the attack dice, and for a long shot roll each 6 again."""
    if needs <= 6 or not can_hit(content, needs):
        return (yield from successes(title, dice, needs, side, about))
    then, source = SECOND_ROLL[needs], content.options[LONG_SHOTS].mark()
    sixes = yield from successes(f"{title}: first a 6{source}", dice, 6, side, about)
    return (yield from successes(f"Each 6 hits on {then}+{source}", sixes, then, side, about))
