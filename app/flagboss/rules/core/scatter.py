"""The scatter and artillery dice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from flagboss.rules.core.requests import Answer, Throw

HIT, ARROW = "hit", "arrow"
MISFIRE = 0


@dataclass(frozen=True)
class Scatter(Throw):
    """A real die points the way on the table; the app's gives an hour of the clock."""

    kind = "scatter"

    def answers(self) -> Sequence[str]:
        return (HIT, ARROW)

    def accepts(self, answer: Answer) -> bool:
        return answer in (HIT, ARROW, *range(1, 13))

    def throw(self, dice: Random) -> tuple[Answer, tuple[int, ...]]:
        hour = 0 if dice.randint(1, 6) <= 2 else dice.randint(1, 12)
        return hour or HIT, (hour,)

    def weights(self) -> Mapping[str, int]:
        return {HIT: 2, ARROW: 4}

    def show(self, answer: Answer) -> str:
        return f"arrow to {answer} o’clock" if isinstance(answer, int) else str(answer)


@dataclass(frozen=True)
class Direction(Scatter):
    """The scatter dice, when only the way it points matters."""

    kind = "direction"

    def answers(self) -> Sequence[str]:
        return (ARROW,)

    def throw(self, dice: Random) -> tuple[Answer, tuple[int, ...]]:
        hour = dice.randint(1, 12)
        return hour, (hour,)

    def weights(self) -> Mapping[str, int]:
        return {ARROW: 1}


@dataclass(frozen=True)
class Artillery(Throw):
    kind = "artillery"

    def answers(self) -> Sequence[int]:
        return (2, 4, 6, 8, 10, MISFIRE)

    def throw(self, dice: Random) -> tuple[int, tuple[int, ...]]:
        face = dice.choice(self.answers())
        return face, (face,)

    def weights(self) -> Mapping[int, int]:
        return dict.fromkeys(self.answers(), 1)

    def show(self, answer: Answer) -> str:
        return "misfire" if answer == MISFIRE else str(answer)


def bearing(pointing: Answer) -> str:
    if isinstance(pointing, int):
        return f"towards the roller’s {pointing} o’clock"
    return "along the arrow"
