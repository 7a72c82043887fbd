from typing import get_args

import pytest

from flagboss.content.datacards import MISS, View
from flagboss.content.units import Unit, UnitType
from flagboss.sheets.drawing import ROLES, Box, Text, placed
from flagboss.sheets.figures import picture, silhouette, token
from tests.sheets.pages import extent, meet, within

GARGANTS = ("great-gargant", "slasher-gargant", "mekboy-gargant")


@pytest.mark.parametrize("figure", [*GARGANTS, "any-titan"])
@pytest.mark.parametrize("card", GARGANTS)
def test_a_silhouette_lies_under_every_square_and_barely_overhangs(content, figure, card):
    for view in content.datacards[card].views:
        shapes = silhouette(figure, view)
        areas = [extent(shape) for shape in shapes]
        assert all(within(area, (-0.26, -0.46, len(view.grid[0]) + 0.26, len(view.grid))) for area in areas)
        assert {shape.fill for shape in shapes} <= {*ROLES, ""}
        for row, squares in enumerate(view.grid):
            for column in (n for n, square in enumerate(squares) if square != MISS):
                assert any(meet(area, (column + 0.4, row + 0.4, column + 0.6, row + 0.6)) for area in areas)


def test_a_resized_template_gets_a_drawing_of_its_own_size():
    view = View(id="front", name="Front", rows=("head .", ". hull"))
    assert all(within(extent(shape), (0, 0, 2, 2)) for shape in silhouette("great-gargant", view))


def test_each_squat_machine_has_its_own_picture_inside_the_box(content):
    cars = [car.unit for car in content.datacards["land-train"].cars]
    pictures = [picture(unit) for unit in ("land-train-engine", *cars, "colossus", "leviathan", "other")]
    assert len(set(pictures)) == len(pictures)
    assert all(within(extent(shape), (0, 0, 100, 60)) for each in pictures for shape in each)


def test_each_type_of_stand_and_its_leader_has_its_own_token():
    tokens = [
        token(Unit(id="a", name="A", source="player", type=kind, rules=rules))
        for kind in get_args(UnitType)
        for rules in ((), ("command-unit",))
    ]
    assert len(set(tokens)) == len(tokens)
    assert all(within(extent(shape), (0, 0, 24, 24)) for each in tokens for shape in each)


def test_mirroring_moves_boxes_and_text_without_turning_them_inside_out():
    box, text = placed([Box(1, 1, 2, 3), Text(1, 1, "a", 7, 2)], 10, 0, 2, flip=True)
    assert extent(box) == (4, 2, 8, 8)
    assert (text.x, text.width, text.size) == (4, 4, 14)
