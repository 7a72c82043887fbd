"""Marks are the counters placed beside a model. The keys here are those that several rules read."""

from dataclasses import dataclass
from typing import Any

from flagboss.rules.core.keys import Key

ORDER = Key[str]("order")
REAR_ORDER = Key[str]("rear-order")
"""The order of a train's cars behind a break."""
LAST_ORDER = Key[str]("last-order")
"""Kept only for a machine that may have to repeat it."""
MOVED = Key[int]("moved")
FIRED = Key[int | str]("fired")
"""With a gun's key: fired this turn, by all its models or those named. Without: ticked off by hand."""
FOUGHT = Key[int]("fought")
"""With a gun's key: used in close combat this turn."""
SPENT = Key[int]("spent")
"""With a gun's key: how many of its limited shots are gone."""
LOADED = Key[str]("loaded")
RELOADING = Key[int]("reloading")
OBSERVING = Key[str]("observing")
HALF_MOVE = Key[int]("half-move")
IMMOBILE = Key[int]("immobile")
"""The value is 1, or `CANNOT_TURN`."""
CANNOT_TURN = 2
TO_HIT_MODIFIER = Key[int]("to-hit-modifier")
"""With its cause: what damage adds to its rolls to hit."""
NO_CHARGE = Key[int]("no-charge")
SLOWED = Key[int]("slowed")
"""With its cause: the cm that its move has lost."""
DISABLED = Key[int]("disabled")
"""With a location: its weapon cannot be used."""
HALF_DICE = Key[int]("half-dice")
"""With a location: its weapon rolls half its dice. Without: every weapon does."""
ROLLED_ORDERS = Key[int]("rolled-orders")
NO_SHIELDS = Key[int | str]("no-shields")
"""Its shields are gone for good."""
HEAT = Key[int]("heat")
"""A correction by hand to the number of heat dice."""
FALLING_BACK = Key[int]("falling-back")
ABOARD = Key[int | str]("aboard")
"""The value is its carrier's key. With a carrier's key instead: how many of its stands are there."""
CANNOT_FIRE = Key[int | str]("cannot-fire")
"""With a model's place, only that model."""
IDLE = Key[int]("idle")
"""Can do nothing: no order, shot or repair. With a model's place, only that model."""
TRUCE = Key[str]("truce")
"""It does not fight, and nor does a foe that it is engaged with."""
CRATER = Key[int]("crater")
"""Trapped, and cannot move. With a model's place, only that model."""
CLIMBED = Key[int]("climbed")
"""It has spent this turn's move on climbing. With a model's place, only that model."""
SAVE = Key[int]("save")
"""Replaces the data sheet's, as CAF and TO_HIT do."""
CAF = Key[int]("caf")
TO_HIT = Key[int]("to-hit")
DOUBLE_DICE = Key[int]("double-dice")
"""Doubles its close combat dice score."""
UNTOUCHABLE = Key[int | str]("untouchable")
"""May not be shot at or fought; the text says why."""
RESERVE = Key[int]("reserve")
"""Held off the table by a scenario."""
INITIATIVE = Key[int]("initiative")
"""On the table: the side that has it this turn."""
FIGHTS = Key[int]("fights")
"""With a model's place: how many close combats it has fought this turn."""
ENGAGED = Key[int]("engaged")
"""With an enemy's id: the two formations are in close combat this turn. The value is 1, or `FOUGHT_OUT`."""
FOUGHT_OUT = 2


def note(text: str) -> Key[int]:
    """The key of a note in the player's own words."""
    return Key[int]("note").of(text)


@dataclass(frozen=True)
class Mark:
    key: Key[Any]
    value: int | str = 1
    text: str = ""
    """Shown beside the unit, where the player can clear it. Empty for bookkeeping."""
    until: int | None = None
    """The last turn of it; None for the rest of the battle."""
    waiting: bool = False
    """Takes effect when the next turn starts."""
    seen_by: int | None = None
    until_fire_roll: bool = False
    """Lifted by the machine's next roll on its Fire Table."""
