"""The Old World monsters as a plug-in to the core."""

from collections.abc import Iterator

from flagboss.content.old_world import Monsters
from flagboss.rules.old_world import monsters
from flagboss.rules.old_world.monsters import HORRIBLE
from flagboss.rules.skirmish.game import Move, skirmish_rules
from flagboss.rules.skirmish.state import Skirmish, Unit

SIZES = ("bonegrinder-little-things", "bonegrinder-big-things", "bonegrinder-bigger-things")
TABLES_OF_RULES = {
    "giant-attacks": ("giant-attacks",),
    "bonegrinder-giant-attacks": SIZES,
    HORRIBLE: (HORRIBLE,),
}


def moves(battle: Skirmish[Monsters], unit: Unit) -> Iterator[Move]:
    deck, who = battle.deck, {"who": unit.id}
    for rule in deck.rules_of(unit.card):
        match rule.id if unit.left else None:
            case "giant-attacks":
                yield Move(rule.name, "Roll a D6", "dice", monsters.roll_attack, who | {"table": rule.id})
            case "pick-up-and":
                yield Move(rule.name, "Regular or heavy infantry", "arrow", monsters.pick_up, who)
            case "bonegrinder-giant-attacks":
                for table in (deck.tables[size] for size in SIZES):
                    size = table.name.partition(": ")[2]
                    yield Move(size, table.note, "dice", monsters.roll_attack, who | {"table": table.id})
            case "abominable-attacks":
                for blow, hint in (("feed", "One model in base contact"), ("avalanche", 'A 3" blast')):
                    yield Move(deck.blows[blow].name, hint, "swords", monsters.strike, who | {"blow": blow})
            case "zzzzap":
                yield Move(rule.name, "As every Shooting phase ends", "fire", monsters.zzzzap, who, due=True)
            case "crushing-bulk":
                yield Move(rule.name, "After its Impact Hits", "boot", monsters.crushing_bulk, who)
            case "safe-from-harm":
                yield Move(rule.name, "When shots hit the unit", "shield", monsters.safe_from_harm, who)
            case None if rule.id == HORRIBLE and monsters.may_rise(unit):
                yield Move(rule.name, "Before it is removed", "skull", monsters.last_gasp, who, due=True)


OLD_WORLD = skirmish_rules(
    "old-world",
    Monsters,
    (
        monsters.hurt,
        monsters.last_gasp,
        monsters.roll_attack,
        monsters.strike,
        monsters.pick_up,
        monsters.zzzzap,
        monsters.crushing_bulk,
        monsters.safe_from_harm,
    ),
)
