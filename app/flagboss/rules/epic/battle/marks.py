"""Marks are the counters placed beside a model. These are the ones that several rules read."""

from dataclasses import dataclass

ORDER = "order"
REAR_ORDER = "rear-order"
"""The order of a train's cars behind a break."""
LAST_ORDER = "last-order"
"""Kept only for a machine that may have to repeat it."""
MOVED = "moved"
FIRED = "fired"
"""With a gun's key: fired this turn, by all its models or those named. Without: ticked off by hand."""
FOUGHT = "fought"
"""With a gun's key: used in close combat this turn."""
SPENT = "spent"
"""With a gun's key: how many of its limited shots are gone."""
LOADED = "loaded"
RELOADING = "reloading"
OBSERVING = "observing"
HALF_MOVE = "half-move"
IMMOBILE = "immobile"
"""The value is 1, or `CANNOT_TURN`."""
CANNOT_TURN = 2
TO_HIT_MODIFIER = "to-hit-modifier"
"""With its cause: what damage adds to its rolls to hit."""
NO_CHARGE = "no-charge"
SLOWED = "slowed"
"""With its cause: the cm that its move has lost."""
DISABLED = "disabled"
"""With a location: its weapon cannot be used."""
HALF_DICE = "half-dice"
"""With a location: its weapon rolls half its dice. Without: every weapon does."""
ROLLED_ORDERS = "rolled-orders"
NO_SHIELDS = "no-shields"
"""Its shields are gone for good."""
HEAT = "heat"
"""A correction by hand to the number of heat dice."""
FALLING_BACK = "falling-back"
ABOARD = "aboard"
"""The value is "id:model" of what carries it."""
CANNOT_FIRE = "cannot-fire"
"""With a model's place, only that model."""
IDLE = "idle"
"""Can do nothing: no order, shot or repair. With a model's place, only that model."""
TRUCE = "truce"
"""It does not fight, and nor does a foe that it is engaged with."""
CRATER = "crater"
"""Trapped, and cannot move. With a model's place, only that model."""
CLIMBED = "climbed"
"""It has spent this turn's move on climbing. With a model's place, only that model."""
SAVE = "save"
"""Replaces the data sheet's, as CAF and TO_HIT do."""
CAF = "caf"
TO_HIT = "to-hit"
DOUBLE_DICE = "double-dice"
"""Doubles its close combat dice score."""
UNTOUCHABLE = "untouchable"
"""May not be shot at or fought; the text says why."""
RESERVE = "reserve"
"""Held off the table by a scenario."""
INITIATIVE = "initiative"
"""On the table: the side that has it this turn."""
FIGHTS = "fights"
"""With a model's place: how many close combats it has fought this turn."""


def of(mark: str, part: str | int) -> str:
    return f"{mark}:{part}"


@dataclass(frozen=True)
class Mark:
    key: str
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
