"""The core rules and army cards that come from NetEpic, and its two options."""

from fractions import Fraction

import pytest

from flagboss.content.load import load_content
from flagboss.exchange.army_text import read_army_text
from flagboss.rules.core.odds import Effort
from flagboss.rules.epic.army import army_points
from flagboss.rules.epic.battle import marks, score
from flagboss.rules.epic.odds.volleys import Attack, casualties
from flagboss.rules.epic.shooting.attack import Shot, Target, kinds_of_cover
from tests.table import Table

SAW = 'Great Gargant "Boot": Ripper Fist, Gatling Cannon, Gutbuster'


@pytest.fixture(scope="module")
def with_options(tmp_path_factory):
    folder = tmp_path_factory.mktemp("options")
    (folder / "house.toml").write_text(
        "[options.initiative-ties]\non = true\n[options.long-shots]\non = true"
    )
    return load_content(folder).content


def test_a_fortification_is_minus_three_to_hit(content):
    table = Table(content, "Goff Clan", "Guild Trike Squadron")
    table.fire("Guild", "melta", "Goff Boyz", cover="fortified-cover")
    assert table.asking == "To hit: 6+ after −3 cover"


@pytest.mark.parametrize(("kind", "needs"), [("light-building-save", 6), ("standard-building-save", 4)])
@pytest.mark.parametrize(("short", "fate"), [(0, "stands"), (1, "collapses")])
def test_a_building_saves_on_2d6_by_its_kind(content, kind, needs, short, fate):
    table = Table(content, SAW)
    table.do_offer("Boot", "building", kind, needs - short)
    assert f"The building {fate}" in table.story


def test_a_fortification_needs_no_roll_against_a_saw(content):
    table = Table(content, SAW)
    table.do_offer("Boot", "building", "fortification-save")
    assert (table.story.endswith("The building stands"), table.asking) == (True, None)


def test_an_older_battles_cards_keep_their_one_building_save_and_two_kinds_of_cover(content):
    core = {key: each for key, each in content.core.items() if "forti" not in key and "-building" not in key}
    core["building-save"] = core["building-save"].model_copy(update={"value": 4})
    older = content.model_copy(update={"core": core})
    table = Table(older, SAW)
    table.do_offer("Boot", "building")
    assert table.asking == "Building save: 4+† on D6"
    assert list(kinds_of_cover(older)) == ["", "soft-cover", "hard-cover"]


def tie_in_turn_two(content):
    table = Table(content, "Goff Clan")
    table.go_to("initiative", 3, 3)
    assert table.asking.startswith("Initiative, again")
    table.answer(6, 1)
    table.next_turn()
    table.go_to("initiative", 3, 3)
    return table


def test_initiative_ties_are_rolled_again(content):
    assert tie_in_turn_two(content).asking.startswith("Initiative, again")


def test_with_the_option_a_later_tie_goes_to_last_turns_loser(with_options):
    table = tie_in_turn_two(with_options)
    assert (table.asking, table.battle.number(marks.INITIATIVE)) == (None, 1)
    table.next_turn()
    table.go_to("initiative", 2, 2)
    assert table.battle.mark(marks.INITIATIVE).value == 0


@pytest.mark.parametrize(("cover", "then"), [("soft-cover", 4), ("hard-cover", 5), ("fortified-cover", 6)])
def test_with_the_option_a_six_is_rolled_again_for_seven_to_nine(with_options, cover, then):
    table = Table(with_options, "Goff Clan", "Rhino Squadron")
    table.fire("Rhino", "Bolters", "Goff Boyz", 2, cover=cover)
    assert (table.play.request.count, table.play.request.needs) == (2, then)
    table.answer(1)
    assert len(table["Goff Boyz"].lost) == 1


def test_the_odds_of_a_long_shot_follow_the_option(content, with_options):
    def chance_of_no_loss(cards):
        table = Table(cards, "Goff Clan", "Rhino Squadron")
        shot = Shot(table["Rhino"].id, table.gun("Rhino", "Bolters").key, cover="soft-cover")
        return casualties(table.battle, Effort(), Attack(shot, Target(table["Goff Boyz"].id)))[0]

    assert (chance_of_no_loss(content), chance_of_no_loss(with_options)) == (1, Fraction(11, 12) ** 3)


@pytest.mark.parametrize(
    ("army", "points", "models", "breaks_at", "vp"),
    [
        ("Blood Axe Clan", 600, 24, 12, 6),
        ("Guild Bike Squadron", 250, 8, 6, 4),
        ("Guild Biker Company", 700, 22, 17, 9),
        ("Goff Clan; Gretchin Mob", 650, 27, 14, 8),
        ("Goff Clan; Tinbot Mob", 800, 28, 15, 9),
        ("Goff Clan; Weirdboy Battletower; Dragster; Gibletgrinda; Skullhamma", 1150, 27, 16, 12),
        ("Goff Clan; Kustom Kannon Speedsta", 750, 24, 13, 8),
    ],
)
def test_army_cards_break_and_score_as_printed(content, army, points, models, breaks_at, vp):
    table = Table(content, army)
    (card,) = table.battle.setup.forces[0].cards
    assert (len(card.members), card.break_point, score.card_vp(table.battle, card)) == (models, breaks_at, vp)
    assert army_points(content, read_army_text(army.replace(";", "\n"), content)) == points
