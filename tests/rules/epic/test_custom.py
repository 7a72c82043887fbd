import pytest

from flagboss.errors import BadInput
from flagboss.rules.epic.army import Army
from flagboss.rules.epic.army.custom import Custom, Gun, Troops, checked_custom, custom_content, custom_of
from flagboss.rules.epic.army.editing import add_card
from flagboss.rules.epic.battle.state import opening_state, set_up
from flagboss.rules.epic.shooting.armament import guns

GUNS = (Gun(name="Cannon", dice="2", to_hit="4+"), Gun(name="Rockets", dice="8 barrage pts"))
TITAN = Custom(name="Warden", build="titan", shields=4, models=(Troops(name="Warden", weapons=GUNS * 3),))


@pytest.mark.parametrize("build", ["formation", "machine", "titan"])
def test_a_custom_card_is_whole_content_and_gives_back_its_form(content, build):
    custom = TITAN.model_copy(update={"build": build, "shields": 0 if build == "formation" else 4})
    own = custom_content(custom)
    assert list(content.plus(own).broken_references()) == []
    assert {entry.source for _, section in own for entry in section.values()} == {"player"}
    assert custom_of(own, custom.id) == custom


def test_a_custom_titan_has_a_stand_in_template_with_legs(content):
    datacard = custom_content(TITAN).datacards[TITAN.id]
    assert [location.id for location in datacard.locations if location.leg] == ["right-leg", "left-leg"]
    assert (datacard.source_of("views"), datacard.shields.kind) == ("stand-in", "void")
    assert {content.tables[each].source for each in datacard.tables if each != "weapon-damage"} == {
        "stand-in"
    }


def test_two_armies_namesakes_keep_their_own_figures_in_one_battle(content):
    other = TITAN.model_copy(update={"shields": 6})
    armies = [add_card(content, Army(), each)[0] for each in (TITAN, other)]
    battle = opening_state(content, set_up(content, *armies))
    first, second = battle.machines
    assert (first.shields, second.shields) == (4, 6)
    assert [gun.weapon.way for gun in guns(battle.content, first)] == ["direct", "barrage"] * 3


@pytest.mark.parametrize(
    ("figures", "cause"),
    [
        ({"name": ""}, "name: it is empty"),
        ({"points": -1}, "points: must be greater"),
        ({"build": "formation"}, "only a machine or a Titan has shields"),
        ({"models": [{"name": "A", "count": 2}]}, "is one model"),
        (
            {"models": [{"name": "A", "weapons": [{"name": "B", "dice": "101"}]}]},
            "weapons 1: .* limit of 100",
        ),
    ],
)
def test_a_wrong_figure_is_named(figures, cause):
    with pytest.raises(BadInput, match=cause):
        checked_custom(TITAN.model_dump() | figures)
