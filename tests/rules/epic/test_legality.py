import pytest

from flagboss.exchange.army_text import read_army_text
from flagboss.exchange.files import sample_armies
from flagboss.rules.epic.army import Group
from flagboss.rules.epic.legality import problems
from flagboss.rules.epic.repair_cards.deck import repair_cards_due

ALLIES = 'Custom formation "Guard": company; Model: 9x Guards'
HORDE = 'Custom formation "Horde": company, Ork; Model: 9x Wildboyz'
SEVEN = "Mortar, Dragon, Berserker, Bomb, Bomb, Mortar, Dragon"
SIX_CLANS = "Bad Moon Clan; Blood Axe Clan; Deathskull Clan; Evil Sunz Clan; Goff Clan; Snakebite Clan"

# The rule, an army that keeps it, and one that breaks it and no other.
RULES = [
    ("a-clan-or-company", "Goff Clan", "Warboss"),
    ("a-clan-or-company", "Grand Battery", "Army: Empty"),
    ("unattached", "Goff Clan; Warboss", "Warboss; Goff Clan"),
    ("one-of-each-clan", f"{SIX_CLANS}; Kult of Speed", "Goff Clan; Snakebite Clan; Goff Clan"),
    ("one-of-each-clan", "2x Grand Battery", "2x Kult of Speed"),
    ("support-cards", "Goff Clan; 5x Extra Boyz; Warboss", "Goff Clan; 6x Extra Boyz"),
    (
        "support-cards",
        f"Grand Battery; Land Train: {SEVEN}; 3x Rapier Battery",
        f"Grand Battery; Land Train: {SEVEN}; 4x Rapier Battery",
    ),
    ("special-cards", "Goff Clan; Mad Mob; Snakebite Clan; Warboss", "Goff Clan; Mad Mob; Warboss"),
    ("special-cards", "Ironbreaker Company; Leviathan", "Grand Battery; Colossus; Leviathan"),
    ("clan-only", "Goff Clan; Lungbursta Squadron", "Snakebite Clan; Lungbursta Squadron"),
    ("clan-only", "Deathskull Clan; Lungbursta Squadron; Squiggoth Mob", "Goff Clan; Squiggoth Mob"),
    ("clan-only", "Kult of Speed; Gobsmasha Squadron", "Kult of Speed; Gutrippa Squadron"),
    ("mekboy-cards", "Goff Clan; Dragster; Mekboy Gargant", "Goff Clan; Dragster; Shokk Attack Guns"),
    (
        "mekboy-cards",
        "Evil Sunz Clan; 2x Dragster; Blood Axe Clan; 2x Dragster",
        "Evil Sunz Clan; 3x Dragster",
    ),
    ("mekboy-cards", "Kult of Speed; 5x Dragster", "Deathskull Clan; 2x Pulsa Rokkit Battery"),
    ("joins-its-mob", "Goff Clan; Extra Boyz; Extra Nobz", f"{HORDE}; Extra Boyz"),
    ("mounts", "Goff Clan; Great Gargant: 2x Ripper Fist", "Goff Clan; Great Gargant: 3x Ripper Fist"),
    ("mounts", "Goff Clan; Slasher Gargant: Cluster Buster", "Goff Clan; Great Gargant: Cluster Buster"),
    ("mounts", "Goff Clan; Great Gargant: Snapper (belly)", "Goff Clan; Great Gargant: Snapper (head)"),
    (
        "one-per-gargant",
        "Goff Clan; Great Gargant: Gatling Cannon",
        "Goff Clan; Great Gargant: 2x Gatling Cannon",
    ),
    (
        "one-per-gargant",
        "Goff Clan; Slasher Gargant: 2x Deth Kanon",
        "Goff Clan; Slasher Gargant: 2x Slasha Attack Gun",
    ),
    ("required-weapon", "Goff Clan; Mekboy Gargant: Kustom Kannon", "Goff Clan; Mekboy Gargant: Krusher"),
    (
        "big-mob",
        "Goff Clan; Big Mob; Great Gargant; 2x Slasher Gargant",
        "Goff Clan; Big Mob; 2x Great Gargant",
    ),
    (
        "big-mob",
        "Goff Clan; Big Mob: 3x Great Gargant",
        "Goff Clan; Big Mob: 2x Great Gargant, Mekboy Gargant",
    ),
    ("car-count", "Grand Battery; Land Train: Bomb", "Grand Battery; Land Train: Bomb, Dragon"),
    (
        "car-count",
        f"Grand Battery; Land Train: {SEVEN}",
        f"Grand Battery; Land Train: {SEVEN}, Berserker, Bomb, Dragon",
    ),
    (
        "car-types",
        "Grand Battery; Land Train: Bomb, Dragon, Mortar, Berserker",
        "Grand Battery; Land Train: 2x Bomb, Dragon, Mortar",
    ),
    ("battlecars", "Grand Battery; Land Train; Battlecars", "Grand Battery; Battlecars"),
    ("comes-with-another", "Grand Battery; Land Train: Berserker", "Grand Battery; Battlecar Berserkers"),
    ("orks-with-squats", f"Grand Battery; {ALLIES}", "Goff Clan; Grand Battery"),
    ("allies", f"{ALLIES}; Grand Battery; Colossus", f"Grand Battery; {ALLIES}; Colossus"),
    ("points-limit", "Limit: 650; Goff Clan", "Limit: 649; Goff Clan"),
    ("repair-cards", "Goff Clan; Repair: a; Dragster; Repair: b", "Goff Clan; Repair: a"),
    ("repair-card-holder", "Goff Clan; Dragster; Kustom: Soundz", "Goff Clan; Dragster; Kustom: Cyboars"),
]


def army_of(content, text):
    return read_army_text(text.replace("; ", "\n"), content)


@pytest.mark.parametrize(("rule", "legal", "illegal"), RULES)
def test_each_rule_passes_one_army_and_fails_another(content, rule, legal, illegal):
    assert problems(content, army_of(content, legal)) == []
    assert [problem.rule for problem in problems(content, army_of(content, illegal))] == [rule]


def test_the_samples_are_legal(content):
    assert [problems(content, army) for army in sample_armies(content)] == [[], []]


def test_a_problem_says_where_it_is_and_what_would_fix_it(content):
    (problem,) = problems(
        content, army_of(content, "Goff Clan; Snakebite Clan; Warboss; Lungbursta Squadron")
    )
    assert (problem.group, problem.card) == (1, 2)
    assert str(problem) == (
        "Lungbursta Squadron is only for Goffs, not Snakebite Clan. "
        "Move it to the Goff Clan or Deathskull Clan."
    )


def test_one_machine_cannot_be_in_an_army_twice(content):
    army = army_of(content, 'Goff Clan; Great Gargant "Boot"; Snakebite Clan')
    first, second = army.groups
    twice = army.model_copy(update={"groups": (first, Group(lead=second.lead, picks=first.picks))})
    assert [problem.text for problem in problems(content, twice)] == ["Boot is in the army 2 times."]


def test_the_limits_are_content(content):
    six = content.core["support-cards"].model_copy(update={"value": 6})
    generous = content.model_copy(update={"core": content.core | {"support-cards": six}})
    assert problems(generous, army_of(content, "Goff Clan; 6x Extra Boyz")) == []


def test_three_mekboy_cards_give_six_repair_cards_and_a_mekboy_gargant_none(content):
    text = "Evil Sunz Clan; Dragster; Shokk Attack Guns; Goff Clan; Pulsa Rokkit Battery; Mekboy Gargant"
    assert repair_cards_due(content, army_of(content, text)) == 6
