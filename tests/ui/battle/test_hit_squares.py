"""What the squares of a Gargant's templates say."""

from functools import partial

from flagboss.rules.epic.battle import by_hand
from tests.routes import BOOT


def test_wreckage_counts_as_hull_and_a_lost_weapon_is_a_miss(shell, finger, seat, unit):
    for location in ("boiler", "left-turret"):
        shell.run(partial(seat.play.act, by_hand.toggle_wrecked, who=unit(BOOT).id, location=location))
    finger.tap(BOOT)
    said = {each.leaf.spoken(): getattr(each.leaf, "sub", "") for each in finger.controls()}
    finger.tap("View: Rear")
    said |= {each.leaf.spoken(): getattr(each.leaf, "sub", "") for each in finger.controls()}
    assert said["Front, Boiler, row 4 column 3"] == "destroyed, counts as Hull, save 2+, damage +0"
    assert said["Rear, Boiler, row 4 column 3"] == "destroyed, counts as Hull, save 3+, damage +0"
    assert said["Front, Left turret, row 1 column 5"] == "destroyed, a miss"
