"""Whole jobs done by touch alone, for the tests that check them and the benchmark that times them."""

from itertools import cycle

ORK_TAPS = """
Add Goff Clan, Add Extra Boyz, Add Extra Boyz, Add Lungbursta, Special, Add Great Gargant,
Fit Gatling, Fit Ripper, Fit Battle Cannon Turret, Fit Scorcher, Fit Gutbuster, Fit Gork, Done,
Clans, Add Evil Sunz, Add Kustom Kannon, Special, Add Mekboy Gargant, Fit Buzz Saw, Fit Super Lifta, Done,
Clans, Add Bad Moon, Add Weirdboy, Add Pulsa, Special, Add Slasher, Fit Deth, Fit Slasha, Fit Cluster, Done
"""
SQUAT_TAPS = """
Race: Orks, Squats,
Add Warrior Brotherhood, Special, Add Land Train, 4 cars, Done, Support, Add Thudd, Add Robot,
Companies, Add Guild Biker, Special, Add Colossus, Support, Add Iron Eagle, Add Overlord,
Companies, Add Grand Battery, Special, Add Leviathan,
Support, Add Goliath, Add Rapier, Add Warrior Detachment
"""
MOST_ANSWERS = 500
ORKS, SQUATS = "Waa-Grimfang", "Karag"
VOLLEYS = {
    "first-fire": [
        ("Old Grudge", "Battlecannon", "Gork's Boot"),
        ("Hearth of Stone", "Lascannons", "Toof Rattla"),
        ("Thudd Guns", "Thudd Gun", "Goff Boyz"),
        ("Bad Moon Nobz", "Bolters", "Guild Bikers 1"),
    ],
    "advance-fire": [
        ("Gork's Boot", "Gatling Cannon", "Ironway Oath"),
        ("Toof Rattla", "Slasha Attack Gun", "Warriors"),
        ("Da Big Spanna", "Deluxe Kustom Kannon", "Old Grudge"),
        ("Weirdboy Battletower", "Psychic bolts", "Thunderers"),
    ],
}


def build_army(finger, taps):
    """From the library of armies."""
    finger.tap("New army", *["Points limit: more"] * 3, *map(str.strip, taps.split(",")))


def set_up(seat, finger):
    """The sample armies, as far as the orders phase of turn 1."""
    finger.tap("Answer 1", "Choose Ball", "Answer 1")
    answer_everything(seat, finger)
    finger.tap("Next", "Choose Keep")


def offered(finger, *starts):
    return next((name for start in starts for name in finger.names if name.startswith(start)), None)


def answer_everything(seat, finger):
    """Every die is a 3, until a question comes again: then the second side's is a 4, to break the tie."""
    asked = set()
    for _ in range(MOST_ANSWERS):
        if not (request := seat.view.request):
            return
        die = f"Answer {3 + request.side if request.title in asked else 3}"
        asked.add(request.title)
        ways = ("Choose Play on", die, "Answer", "Choose", "Aim on target", "Front, Hull", "Skip")
        finger.tap(offered(finger, *ways))
    raise AssertionError(f"still asked: {seat.view.request}")


def shoot(seat, finger, firer, weapon, target):
    finger.tap(firer)
    if offered(finger, weapon):
        finger.tap(weapon, target)
        if aim := offered(finger, "Fire at", "Front, Hull, row 2 column 3", "Answer"):
            finger.tap(aim)
        answer_everything(seat, finger)
    if offered(finger, "Put the weapon", "Close the table"):
        finger.tap(offered(finger, "Close the table", "Put the weapon"))


def play_phase(seat, finger, objectives):
    phase = seat.view.battle.phase
    if phase == "orders":
        for side, order in ((ORKS, "Advance order"), (SQUATS, "First fire order")):
            finger.tap(f"Give orders: {side}")
            finger.tap(*[name for name in finger.names if name.startswith(order)][:3], "Hide")
    for volley in VOLLEYS.get(phase, ()):
        shoot(seat, finger, *volley)
    if phase == "close-combat":
        finger.tap("Goff Nobz")
        if offered(finger, "Fight"):
            finger.tap("Fight", "Guild Trikes")
            answer_everything(seat, finger)
            if offered(finger, "Roll it all"):
                finger.tap("Roll it all")
                answer_everything(seat, finger)
    if phase == "end":
        finger.tap("Score", f"Objective {next(objectives)}: {ORKS}")
    for due in [due for due in seat.view.due if due.job.action]:
        if due.job.title in finger.names:
            finger.tap(due.job.title)
            answer_everything(seat, finger)


def five_turns(seat, finger, last=5):
    """Pauses before the end of each phase."""
    objectives = cycle("12345")
    while (seat.view.battle.turn, seat.view.battle.phase) != (last + 1, "orders"):
        play_phase(seat, finger, objectives)
        yield
        finger.tap("Next")
        answer_everything(seat, finger)
