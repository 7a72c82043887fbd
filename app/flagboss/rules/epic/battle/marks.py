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
FEWER_DICE = Key[int]("fewer-dice")
"""With a location: how many dice its weapons have lost."""
EMPTY_RACKS = Key[int]("empty-racks")
"""With the location that housed its missiles, which is now only so much hull."""
HALF_CAF = Key[int]("half-caf")
NO_FIRING = Key[int]("no-firing")
NO_ROUGH_GROUND = Key[int]("no-rough-ground")
POWER_OFF = Key[int]("power-off")
"""It cannot move, fire or raise shields."""
DRAINED = Key[int]("drained")
"""Last turn's shot has left it unable to move, and weak in close combat."""
PERIL = Key[int]("peril")
"""With a location and an effect: that location may yet take its worst result. The value is the effect's n."""
BLEEDING = Key[str]("bleeding")
"""With a location: the dice for the wounds that it takes each turn."""
AMOK = Key[str]("amok")
"""With the location that a crash would damage: the dice for how far it runs."""
SAVE_MODIFIER = Key[int]("save-modifier")
"""With its cause: what is added to the saves of its squares."""
ORDERS_ON = Key[int]("orders-on")
"""The D6 roll that it needs to be given an order."""
MUST_CHARGE = Key[int]("must-charge")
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
DOWN = Key[int]("down")
"""With a model's place: out of wounds, and idle until it regenerates. The value is its wounds."""
TRUCE = Key[str]("truce")
"""It does not fight, and nor does a foe that it is engaged with."""
CRATER = Key[int]("crater")
"""Trapped, and cannot move. With a model's place, only that model."""
CLIMBED = Key[int]("climbed")
"""It has spent this turn's move on climbing. With a model's place, only that model."""
SAVE = Key[int]("save")
"""Replaces the data sheet's, as CAF and TO_HIT do."""
CAF = Key[int]("caf")
CAF_MODIFIER = Key[int]("caf-modifier")
"""With its cause: what an honour or a scar adds to its CAF."""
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

INCIDENTAL = frozenset({"battlements", "energy", "fell-back", "fired", "morale-checked", "seats"})
"""Kinds of mark that the first release kept differently, or not at all. Its open rolls still go on."""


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
