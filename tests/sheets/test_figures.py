from itertools import product
from typing import get_args

import pytest

from flagboss.content.load import load_content
from flagboss.content.model.datacards import MISS, View
from flagboss.content.model.units import Unit, UnitType
from flagboss.sheets.art import as_fitted, picture, silhouette, token
from flagboss.sheets.drawing import ROLES, Box, Text, placed
from tests.sheets.pages import extent, meet, within

GARGANTS = ("great-gargant", "slasher-gargant", "mekboy-gargant")


@pytest.fixture(params=["published", "stand-in"])
def cards(request, content, home):
    if request.param == "published":
        return content.datacards
    home.mkdir()
    entries = "".join(f'[datacards.{each}]\nbased_on = "stand-in"\n' for each in GARGANTS)
    (home / "old.toml").write_text(entries)
    cards = load_content(home).content.datacards
    assert cards["great-gargant"].view("front").at(4, 2) == MISS
    return cards


@pytest.mark.parametrize("drawn", [True, False], ids=["own figure", "no figure"])
@pytest.mark.parametrize("card", GARGANTS)
def test_a_silhouette_lies_under_every_square_and_barely_overhangs(cards, drawn, card):
    figure = card if drawn else "any-titan"
    for view in cards[card].views:
        shapes = silhouette(figure, view)
        areas = [extent(shape) for shape in shapes]
        assert all(within(area, (-0.26, -0.46, len(view.grid[0]) + 0.26, len(view.grid))) for area in areas)
        assert {shape.fill for shape in shapes} <= {*ROLES, ""}
        for row, squares in enumerate(view.grid):
            for column in (n for n, square in enumerate(squares) if square != MISS):
                assert any(meet(area, (column + 0.4, row + 0.4, column + 0.6, row + 0.6)) for area in areas)


@pytest.mark.parametrize("figure", GARGANTS)
def test_each_weapon_has_its_own_shape_on_its_own_mount(cards, figure):
    card = cards[figure]
    for mount, view in product(card.mounts, card.views):
        weapons = ("", "my-own-gun", *(option.weapon for option in mount.options))
        drawings = [set(as_fitted(card, view, {mount.id: weapon})) for weapon in weapons]
        squares = [
            (column, row, column + 1, row + 1)
            for row, line in enumerate(view.grid)
            for column, location in enumerate(line)
            if location == mount.id
        ]
        if squares and view.id != "rear":
            assert len(set(map(frozenset, drawings))) == len(weapons)
        for drawing in drawings[1:]:
            areas = [extent(shape) for shape in drawing - drawings[0]]
            assert all(
                within(area, (-0.26, -0.46, len(view.grid[0]) + 0.26, len(view.grid))) for area in areas
            )
            assert not areas or any(meet(*each) for each in product(areas, squares)) or mount.id == "head"


@pytest.mark.parametrize("figure", GARGANTS)
def test_each_magazine_boiler_and_generator_is_drawn_in_its_square(cards, figure):
    def fills_inside(shapes, row, column):
        square = (column - 0.1, row - 0.1, column + 1.1, row + 1.1)
        return {shape.fill for shape in shapes if within(extent(shape), square)}

    for view in cards[figure].views:
        shapes = silhouette(figure, view)
        for row, squares in enumerate(view.grid):
            for column, location in enumerate(squares):
                if location.endswith(("magazine", "boiler", "generator")):
                    assert "accent" in fills_inside(shapes, row, column), (view.id, location)


def test_a_figure_keeps_its_usual_weapon_where_a_card_has_no_such_mount(content):
    card = content.datacards["mekboy-gargant"]
    front, unmounted = card.views[0], card.model_copy(update={"mounts": ()})
    assert as_fitted(unmounted, front, {}) == silhouette(card.figure, front) != as_fitted(card, front, {})


def test_a_machine_with_no_figure_gets_a_drawing_of_its_own_size():
    view = View(id="front", name="Front", rows=("head .", ". hull"))
    assert all(within(extent(shape), (0, 0, 2, 2)) for shape in silhouette("titan", view))


@pytest.mark.parametrize("figure", GARGANTS)
@pytest.mark.parametrize("side", ["front", "left", "right", "rear"])
@pytest.mark.parametrize(("across", "down", "border"), [(7, 7, 0), (4, 7, 0), (12, 12, 0), (6, 8, 1)])
def test_a_gargant_stretches_over_the_squares_of_any_grid(content, figure, side, across, down, border):
    misses = [". " * (across + 2 * border)] * border
    rows = (*misses, *[". " * border + "hull " * across + ". " * border] * down, *misses)
    shapes = silhouette(figure, View(id=side, name="", rows=rows))
    shipped = silhouette(figure, content.datacards[figure].view(side))
    assert [(type(each), each.fill) for each in shapes] == [(type(each), each.fill) for each in shipped]
    lefts, tops, rights, bottoms = zip(*map(extent, shapes), strict=True)
    whole = (min(lefts), min(tops), max(rights), max(bottoms))
    assert within(whole, (border - 0.3, border - 0.5, border + across + 0.3, border + down + 0.01))
    assert within((border + 0.5, border + 0.5, border + across - 0.5, border + down - 0.5), whole)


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
