"""Exact chances of plain dice."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from flagboss.content.model.figures import Dice


@cache
def ways_to_roll(count: int, sides: int) -> Mapping[int, int]:
    """For each total, how many of the equally likely throws give it."""
    if not count:
        return {0: 1}
    ways: Counter[int] = Counter()
    for total, weight in ways_to_roll(count - 1, sides).items():
        for face in range(1, sides + 1):
            ways[total + face] += weight
    return ways


def chance_of_at_least(dice: Dice, total: int) -> Fraction:
    ways = ways_to_roll(dice.count, dice.sides)
    enough = sum(weight for rolled, weight in ways.items() if rolled + dice.plus >= total)
    return Fraction(enough, dice.sides**dice.count)


def percent(chance: Fraction) -> str:
    """Write a chance as a percentage. Never rounds a possibility to 0% or a doubt to 100%."""
    if 0 < chance < Fraction(1, 200):
        return "<1%"
    if Fraction(199, 200) <= chance < 1:
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"
