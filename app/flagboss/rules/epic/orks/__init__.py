"""The Orks' special rules. Importing a rule's module registers it."""

from flagboss.rules.epic.orks import (  # noqa: F401
    big_mob,
    bubble_chukka,
    command,
    death_roller,
    dragster,
    freebooterz,
    gretchin,
    hop_splat,
    idol_heads,
    lifta_droppa,
    madboyz,
    pulsa,
    shokk_attack,
    speedstas,
    squigs,
    tinbotz,
    traktor,
    weirdboy,
)
from flagboss.rules.epic.repair_cards import rolls  # noqa: F401
