"""The effects that a player can pick in place of a roll, when they read the result off their own card."""

from flagboss.content.model.library import OWN_FIRE_TABLE
from flagboss.content.model.tables import Effect

OWN_EFFECTS = {
    "bonus": ("+1 here", Effect(do="bonus")),
    "fire": ("One fire", Effect(do="fires")),
    "two-fires": ("Two fires", Effect(do="fires", n=2)),
    "d3-fires": ("D3 fires", Effect(do="fires", dice="D3")),
    "fire-out": ("A fire goes out", Effect(do="fires", n=-1)),
    "fires-out": ("All fires out", Effect(do="fires-out")),
    "wrecked": ("Location destroyed", Effect(do="destroy-location")),
    "half-move": ("Half move", Effect(do="half-move")),
    "slowed": ("Move −1cm", Effect(do="slow")),
    "no-charge": ("No charging", Effect(do="no-charge")),
    "half-dice": ("Dice halved", Effect(do="half-dice")),
    "damaged": ("Weapon out of action", Effect(do="disable")),
    "immobilised": ("Immobilised", Effect(do="immobilise")),
    "no-shields": ("Fields lost", Effect(do="lose-shields")),
    "rolled-orders": ("Orders rolled", Effect(do="rolled-orders")),
    "repeat-order": ("Same order next turn", Effect(do="repeat-order")),
    "fire-table": ("Roll on the Fire Table", Effect(do="roll", table=OWN_FIRE_TABLE)),
    "destroyed": ("Machine destroyed", Effect(do="destroy")),
}
"""By the key that is stored as the answer: a label, and the effect."""
AWAY_FROM_A_LOCATION = {
    key: (label, effect)
    for key, (label, effect) in OWN_EFFECTS.items()
    if effect.do not in ("bonus", "destroy-location", "disable")
}
"""Those that make sense on a table that belongs to no location, such as the Fire Table."""
