"""The demo, played through every phase by touch alone."""

from itertools import cycle

from flagboss.rules.epic import score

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


def offered(finger, *starts):
    return next((name for start in starts for name in finger.names if name.startswith(start)), None)


def answer_everything(desk, finger):
    while desk.request:
        finger.tap(offered(finger, "Choose Play on", "Answer 3", "Answer", "Choose", "Front, Hull", "Skip"))


def shoot(desk, finger, firer, weapon, target):
    finger.tap(firer)
    if offered(finger, weapon):
        finger.tap(weapon, target)
        if aim := offered(finger, "Fire at", "Front, Hull, row 2 column 3"):
            finger.tap(aim)
        answer_everything(desk, finger)
    if offered(finger, "Put the weapon", "Close the table"):
        finger.tap(offered(finger, "Close the table", "Put the weapon"))


def play_phase(desk, finger, objectives):
    phase = desk.battle.phase
    if phase == "orders":
        for side, order in ((ORKS, "Advance order"), (SQUATS, "First fire order")):
            finger.tap(f"Give orders: {side}")
            finger.tap(*[name for name in finger.names if name.startswith(order)][:3], "Hide")
    for volley in VOLLEYS.get(phase, ()):
        shoot(desk, finger, *volley)
    if phase == "close-combat":
        finger.tap("Goff Nobz")
        if offered(finger, "Fight"):
            finger.tap("Fight", "Guild Trikes")
            answer_everything(desk, finger)
    if phase == "end":
        finger.tap("Score", f"Objective {next(objectives)}")
    for due in [due for due in desk.due if due.job.action]:
        if due.job.title in finger.names:
            finger.tap(due.job.title)
            answer_everything(desk, finger)


def test_five_turns_leave_nothing_owed(desk, finger):
    finger.tap(f"Switch dice: {ORKS}", f"Switch dice: {SQUATS}")
    objectives = cycle("12345")
    while (desk.battle.turn, desk.battle.phase) != (6, "orders"):
        play_phase(desk, finger, objectives)
        finger.tap("Next")
        answer_everything(desk, finger)
    battle = desk.battle
    assert (battle.owed, len(battle.vp_by_turn)) == ((), 5)
    assert score.objective_vp(battle, 0) == 25
    assert {battle.pieces[kill.by].side for kill in battle.kills if kill.by} == {0, 1}
