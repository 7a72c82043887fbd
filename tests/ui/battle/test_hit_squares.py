"""What the squares of a Gargant's templates say."""

from flagboss.rules.epic.battle import by_hand
from tests.routes import BOOT, dress


def test_wreckage_counts_as_hull_and_a_lost_weapon_is_a_miss(shell, finger, seat, unit):
    for location in ("boiler", "left-turret"):
        shell.run(seat.view.does(by_hand.toggle_wrecked, who=unit(BOOT).id, location=location))
    finger.tap(BOOT)
    said = {each.accessibleName(): each.accessibleDescription() for each in finger.controls()}
    assert said["Front, Boiler, row 4 column 3"] == "destroyed, counts as Hull, save 2+, damage +0"
    assert said["Rear, Boiler, row 4 column 3"] == "destroyed, counts as Hull, save 3+, damage +0"
    assert said["Front, Left turret, row 1 column 5"] == "destroyed, a miss"


def test_a_tablet_on_its_side_shows_all_four_views_of_a_great_gargant_in_one_row(shell, finger, seat):
    dress(shell, (1280, 800))
    finger.tap(BOOT)
    feet = ("Front, Left foot", "Left side, Left foot", "Right side, Right foot", "Rear, Left foot")
    assert len({finger.find(name).y() for name in feet}) == 1
