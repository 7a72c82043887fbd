"""The modules that make up Epic's rules. A new one is played only once it is listed here."""

from flagboss.rules.epic import registry
from flagboss.rules.epic.abilities import elite, tough_models
from flagboss.rules.epic.battle import by_hand, scenario
from flagboss.rules.epic.combat import fighting_arms, fights, mob_fights
from flagboss.rules.epic.machines import (
    damage,
    debris,
    kaptins,
    land_train,
    lasting_damage,
    perils,
    shields,
    wounds,
)
from flagboss.rules.epic.races.orks import (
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
from flagboss.rules.epic.races.orks.weapons import (
    bubble_chukka,
    death_roller,
    hop_splat,
    lifta_droppa,
    pulsa,
    shokk_attack,
    squigs,
    traktor,
)
from flagboss.rules.epic.races.squats import (
    ancestor,
    battlements,
    craters,
    grudges,
    overlord,
    recon,
    robots,
    tarantulas,
    tunnellers,
)
from flagboss.rules.epic.repair_cards import (
    attacks,
    brawling,
    courage,
    dealing,
    moving,
    protection,
    transforming,
)
from flagboss.rules.epic.shooting import (
    barrages,
    body_count,
    firing,
    hits_and_saves,
    loading,
    machine_weapons,
    volleys,
)
from flagboss.rules.epic.titans import evasion, guns, melee, missiles, wilfulness
from flagboss.rules.epic.transports import embarking, wrecks
from flagboss.rules.epic.turn import morale, orders, reinforcements, sequence

RULE_MODULES = (
    kaptins, debris, lasting_damage, damage, shields, embarking, wrecks, orders, loading, machine_weapons,
    land_train, big_mob, weirdboy, bubble_chukka, command, death_roller, dragster, freebooterz, gretchin,
    hop_splat, morale, protection, idol_heads, speedstas, madboyz, pulsa, squigs, tinbotz, fighting_arms,
    fights, ancestor, battlements, craters, overlord, recon, robots, tarantulas, tunnellers, dealing,
    grudges,
    transforming, moving, attacks, brawling, courage, sequence, scenario,
    perils, wounds, wilfulness, evasion, guns, missiles, melee, tough_models, elite,
    # These have only actions and fire modes, so their order does not matter.
    by_hand, reinforcements, hits_and_saves, lifta_droppa, shokk_attack, traktor, mob_fights, body_count,
    firing, volleys, barrages,
)  # fmt: skip
"""In the order that their hooks run, and so that their jobs are listed. Stored battles depend on it."""


def install_rules() -> None:
    """Put every rule in play. Call it before playing a battle or working out its odds."""
    registry.order_hooks(RULE_MODULES)
