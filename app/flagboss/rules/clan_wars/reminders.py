"""The rules in brief, for the screen and for paper."""

from flagboss.content.clan_wars.catalogue import Catalogue
from flagboss.rules.clan_wars.fight import STAND_IN

FIGHTING = (
    ("Dice", "o is a white die: 0, 0, 0, 0, 1, 2. O is a red die: 0, 0, 0, 1, 2, 3."),
    ("Shooting", 'Hits are the roll, less 1 for each full 12", less armour, less 1 more in cover.'),
    ("Bumpy", 'A passenger of a moving Kart loses 1 for each full 8" instead.'),
    ("Fails", "Two or more dice at their maximum: the shot counts, then apply the weapon's fail letter."),
    (f"Grazes{STAND_IN}", "When the roll just equals the armour, apply the weapon's graze letter."),
    (f"Melee{STAND_IN}", "Both roll base melee and one weapon. The winner's margin, less armour, is hits."),
    (f"Killed{STAND_IN}", "A model stands at 0 hits, and the next one kills it."),
    ("Duff", "1 for each hit on an enemy, or on a Kart with an enemy in it."),
    ("Botz", "Lose a weapon, of the attacker's choice, with each hit."),
)
BLIPS = (
    ("Loot", "An action to pick up. Boyz only."),
    ("Skrap", "An action to pick up, and none while carrying it. It takes two Grots. A stun drops it."),
    ("Trap", "OO against armour, for a stun at worst. The move ends; on an upper level, drop one."),
    ("Ambush", "A Mutie attacks, then half moves. Move 6, armour 1, hits 1, melee OOO, gun ooo W X."),
    ("Hazard", 'It stays, and affects whoever enters its 2" area or stays in it.'),
)
AFTA_MAF = (
    ("1 Loot", "o Teef for each, and at least 1 for each."),
    ("2 Skrap", "1 Toof for each that is carried, on a Kart or off the board."),
    ("3 Odd Jobz", "o Teef for each Oddboy left standing."),
    ("4 Duff", "o for each Duff and each Nob or Boss standing, less Boyz killed (not Grots): 1 to 3 Waagh."),
    ("", "Then o Waagh for each Kart with Glyph Platez, and 1 for Goffs to spend on promotion."),
    ("5 Upstartz", "1 Waagh to the tribe with fewer points."),
    ("6 Replace", "All that was lost or damaged comes back, free."),
    ("7 Sell", "Grots fetch 1 Toof each."),
    ("8 Recruit", "Buy and promote Boyz with Waagh."),
    ("9 Gunz", "Buy gear and Kartz, or sell them for what they cost you."),
)


def reminders(catalogue: Catalogue) -> dict[str, tuple[tuple[str, str], ...]]:
    hazards = tuple(
        (f"{number} {each.name}", (f"{each.dice}, graze {each.graze}. " if each.dice else "") + each.text)
        for number, each in enumerate(catalogue.hazards.values(), 1)
    )
    return {"Fighting": FIGHTING, "Blips": BLIPS, "Hazards": hazards, "Afta-maf": AFTA_MAF}
