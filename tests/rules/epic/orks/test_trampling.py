import pytest

from tests.rules.epic.orks.looks import left


@pytest.fixture
def table(battle):
    orks = "Snakebite Clan; Squiggoth Mob; Gibletgrinda; Bonecruncha Squadron"
    return battle(orks, "Thunderer Detachment; Grand Warlord; Rhino Squadron", "movement")


def test_a_squiggoth_folds_up_on_a_hit(table):
    table.remove("Squiggoth", 0)
    table.answer("hit")
    assert (table.asking, "folds up" in table.story) == (None, True)


def test_a_squiggoth_rampages_on_an_arrow(table):
    table.fire(
        "Thunderer", "", "Squiggoth", 1, 1, "arrow", 9, "more", table["Snakebite Boyz"].id, 4, 3, "done"
    )
    assert (left(table, "Squiggoth"), left(table, "Snakebite Boyz")) == (2, 12)


def test_a_gibletgrinda_squashes_stands_on_4_with_no_save(table):
    table.do_offer("Gibletgrinda", "Death roller")
    assert table["Rhino"].id not in table.play.request.options
    table.answer(table["Grand Warlord"].id, 4)
    assert table["Grand Warlord"].destroyed


def test_a_bonecruncha_rolls_on_until_it_misses(table):
    table.do_offer("Bonecruncha", "Death roller", table["Thunderer"].id, 4, "more", 6, "more", 3)
    assert (left(table, "Thunderer"), "bogs down" in table.story) == (3, True)


def test_a_save_bogs_a_bonecruncha_down(table):
    table.do_offer("Bonecruncha", "Death roller", table["Grand Warlord"].id, 4, 6)
    assert (left(table, "Grand Warlord"), "bogs down" in table.story) == (1, True)
