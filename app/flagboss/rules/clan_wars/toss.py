"""A roll of white and red dice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from random import Random

from flagboss.content.clan_wars.handful import Handful
from flagboss.content.model.figures import minus, signed
from flagboss.rules.core.requests import Answer, Throw


@dataclass(frozen=True)
class Toss(Throw):
    """Answered with the dice's total before any plus, negated if it is a mishap; or with every face.

    One tap thus tells both the total and the fail, while the app's own faces can still be rerolled.
    """

    kind = "toss"
    dice: Handful
    _: KW_ONLY
    mishap: int = 0
    """How many dice at their maximum make it go wrong; 0 if it cannot."""
    least: int = 0
    """What a blank counts as."""

    def answers(self) -> Sequence[int]:
        return sorted(self.weights(), key=lambda total: (total < 0, abs(total)))

    def accepts(self, answer: Answer) -> bool:
        if isinstance(answer, list):
            each = self.dice.each
            return len(answer) == len(each) and all(f in die for f, die in zip(answer, each, strict=True))
        return answer in self.weights()

    def throw(self, dice: Random) -> tuple[list[int], tuple[int, ...]]:
        faces = [dice.choice(die) for die in self.dice.each]
        return faces, tuple(faces)

    def weights(self) -> Mapping[int, int]:
        return _ways(self.dice, self.mishap, self.least)

    def read(self, answer: Answer) -> tuple[int, bool]:
        """The total with its plus, and whether it went wrong."""
        if not isinstance(answer, list):
            return abs(answer) + self.dice.plus, answer < 0
        maxed = sum(face == max(die) for face, die in zip(answer, self.dice.each, strict=True))
        return sum(max(face, self.least) for face in answer) + self.dice.plus, 0 < self.mishap <= maxed

    def show(self, answer: Answer) -> str:
        (total, wrong), plus = self.read(answer), self.dice.plus
        shown = minus(f"{total - plus} {signed(plus)} = {total}") if plus else str(total)
        return shown + (f", {self.mishap} or more at maximum" if wrong else "")


@cache
def _ways(dice: Handful, mishap: int, least: int) -> Mapping[int, int]:
    ways = Counter({(0, 0): 1})
    for die in dice.each:
        before, ways = ways, Counter()
        for (total, maxed), weight in before.items():
            for face in die:
                ways[total + max(face, least), min(maxed + 1 if face == max(die) else maxed, mishap)] += (
                    weight
                )
    answers: Counter[int] = Counter()
    for (total, maxed), weight in ways.items():
        answers[-total if 0 < mishap <= maxed else total] += weight
    return answers
