"""The published Great Gargant, entered from a blank card by taps and typing."""

from tests.ui.cards.conftest import saved

KEYS = {
    ".": "Miss",
    "Head": "Head",
    "Hull": "Hull",
    "Mag": "Right magazine",
    "Boiler": "Boiler",
    "Foot": "Right foot",
    "Arm": "Right arm",
    "Turret": "Right turret",
    "Belly": "Belly",
}
FRONT_LEFT_HALF = """
Turret  .     Head
Arm     Mag   Hull
Arm     Hull  Hull
.       Hull  Boiler
Foot    Hull  Belly
"""
RIGHT_SIDE = """
.     Turret  .      .
Hull  Arm     Hull   .
Hull  Arm     Hull   .
Hull  Boiler  Hull   .
Hull  Foot    Belly  Belly
"""
BONUS, GONE, FIRE, FIRE_TABLE = "+1 here", "Location destroyed", "Fires", "Roll on a table"
D3_FIRES = (FIRE, "Roll: D3")
NO_MOVING = ("Immobilised", "It lasts: Until the next Fire roll")
LIMITS = (*NO_MOVING, "Weapon out of action", "Which location", "Pick Belly", "Worse to hit")
# Each table's rows, in the order of the locations: how many results it spans, then its taps.
TABLES = {
    "Hull": [(5, BONUS), (1, FIRE)],
    "Head": [
        (2, BONUS),
        (1, "Repeats its order"),
        (1, GONE, FIRE, "Repeats its order", "Rolls to change order"),
    ],
    "Arm": [(2, BONUS), (2, GONE), (1, GONE, FIRE, "Weapon flies off")],
    "Magazine": [(3, GONE, FIRE, FIRE_TABLE), (1, GONE, *D3_FIRES, "Roll at a location", FIRE_TABLE)],
    "Boiler": [(2, BONUS), (2, "Half move"), (1, GONE, FIRE, "Immobilised")],
    "Foot": [(3, BONUS), (2, GONE, "Turns on the spot"), (1, GONE, FIRE, "No moving or turning")],
    "Belly": [
        (2, BONUS),
        (2, GONE, FIRE),
        (1, GONE, *D3_FIRES, "Roll at a location", "Which location", "Pick Boiler", FIRE_TABLE),
    ],
}
FIRE_ROWS = [
    (3, "All fires out"),
    (2, *NO_MOVING),
    (1, FIRE, *LIMITS),
    (1, *LIMITS, "Roll for each", "Pick Mine Magazine"),
    (1, "Machine explodes"),
    (1, "Machine explodes", "Roll: 4D6"),
]


def add(finger, name, short, *taps):
    finger.type("New location", name)
    finger.tap("Add the location")
    if short:
        finger.type("In a square", short)
    finger.tap(*taps)


def enter_locations(finger):
    finger.tap("Locations", "Hit on: Templates", "Save: 3+")
    add(finger, "Head", "", "Save: 2+", "Hit even with no weapon")
    add(finger, "Right arm", "", "Save: 2+", "Add Left arm")
    add(finger, "Right turret", "R tur", "Save: 2+", "Damage table", "Pick Mine Arm", "Add Left turret")
    add(finger, "Right magazine", "R mag", "Save: 1+", "Beside it", "Pick Right arm", "Add Left magazine")
    add(finger, "Boiler", "", "Save: 2+")
    add(finger, "Right foot", "", "Save: 3+", "Add Left foot")
    add(finger, "Belly", "", "Save: 3+")
    finger.type("Location", "Belly gun")
    finger.tap("A hit on a destroyed location", "Pick Hull")


def key_in(finger, picture):
    finger.tap(*(f"Place: {KEYS[each]}" for each in picture.split()))


def enter_templates(finger):
    finger.tap("Hits and saves", "Both halves")
    key_in(finger, FRONT_LEFT_HALF)
    finger.tap("View: Rear", "Mirror of front", "Row 4 column 3", "This square: 3+")
    finger.tap("Row 5 column 3", "Place: Hull")
    finger.tap("View: Right side", "Across: less")
    key_in(finger, RIGHT_SIDE)
    finger.tap("Row 3 column 2", "This square: 3+", "Row 4 column 2", "This square: 3+")
    finger.tap("View: Left side", "Mirror of right side")


def enter_rows(finger, rows):
    for number, (results, *taps) in enumerate(rows, 1):
        finger.tap(*taps)
        if number < len(rows):
            finger.tap("Add a row", *[f"Range {number}: end later"] * (results - 1))


def enter_tables(finger):
    finger.tap("Tables", "Edit Mine Hull")
    for name, rows in TABLES.items():
        assert finger.shell.current.title() == f"Mine {name}"
        enter_rows(finger, rows)
        finger.tap("Back" if name == "Belly" else "Next table")
    finger.tap("Fire Table")
    finger.type("Search", "Mine Fire")
    finger.tap("Make a new one")
    enter_rows(finger, FIRE_ROWS)


def as_played(content, datacard_id):
    """Its squares, saves, locations and tables. A table is known by the locations that use it."""
    card = content.datacards[datacard_id]

    def users(table_id):
        return sorted(each.id for each in card.locations if each.table == table_id) or table_id

    def rows(table_id):
        table = content.tables[table_id]
        return table.dice, [
            (row.range, [each.model_dump() | {"table": users(each.table)} for each in row.effects])
            for row in table.rows
        ]

    return {
        "squares": {view.id: view.squares for view in card.views},
        "locations": {each.id: each.model_dump() | {"table": rows(each.table)} for each in card.locations},
        "wreckage": card.wreckage,
        "fire": rows(card.fire_table),
    }


def test_the_great_gargant_is_entered_from_a_blank_card(shell, finger, content):
    finger.tap("New machine")
    finger.type("Name", "Mine")
    finger.tap("Start from nothing")
    taps = {}
    for enter in (enter_locations, enter_templates, enter_tables):
        before = finger.taps
        enter(finger)
        taps[enter.__name__] = finger.taps - before
    cards = saved(shell)
    assert as_played(cards, "mine") == as_played(content, "great-gargant")
    assert cards.tables.keys() - content.tables.keys() == set(cards.datacards["mine"].tables)
    assert taps == {"enter_locations": 28, "enter_templates": 51, "enter_tables": 110}
