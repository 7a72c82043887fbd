"""The Orks' special rules. Importing a rule's module registers it."""

from flagboss.rules.epic.races.orks import (  # noqa: F401
    big_mob,
    command,
    dragster,
    freebooterz,
    gretchin,
    idol_heads,
    madboyz,
    speedstas,
    tinbotz,
    weirdboy,
)
from flagboss.rules.epic.races.orks.weapons import (  # noqa: F401
    bubble_chukka,
    death_roller,
    hop_splat,
    lifta_droppa,
    pulsa,
    shokk_attack,
    squigs,
    traktor,
)
from flagboss.rules.epic.repair_cards import rolls  # noqa: F401
