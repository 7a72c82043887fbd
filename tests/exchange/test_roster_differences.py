"""A roster's import tells of every way in which our army differs from it."""

from pathlib import Path

import pytest

from flagboss.errors import BadInput
from flagboss.exchange.army_text import write_army_text
from flagboss.exchange.files import read_army_data, read_army_file
from flagboss.rules.epic.legality import problems
from tests.armies import customs_in
from tests.exchange.test_roster import as_json, entry, profile, read, roster

AS_TYPED = Path(__file__).with_name("as_typed")


def test_a_break_point_that_differs_is_noted(content):
    data = (AS_TYPED / "break-point-differs.ros").read_bytes()
    assert read_army_data(data, content, "list").report.lines() == []
    assert read_army_data(data.replace(b'"17"', b'"14"'), content, "list").report.lines() == [
        "Guild Biker Company has a break point of 14 in the roster and 17 here."
    ]


@pytest.mark.parametrize(
    ("selection", "notes"),
    [
        (entry("Goff Clan", 650, vp=9, breaks=12), ["Goff Clan is worth 9 VP in the roster and 7 here."]),
        (entry("Goff Extra Boyz", 200, number=2, vp=2, breaks=4), []),
        (entry("Great Gargant", 400, entry("Gatling Cannon", 75, vp=0.75), vp=4), []),
        (entry("Great Gargant", 400, vp=6), ["Great Gargant is worth 6 VP in the roster and 4 here."]),
        (
            entry("Great Gargant", 400, breaks=1),
            ["Great Gargant has a break point of 1 in the roster and none here."],
        ),
    ],
)
def test_vp_and_break_points_are_compared_with_what_a_battle_would_use(content, selection, notes):
    assert read(content, roster(selection)).report.lines() == notes


def test_a_roster_under_a_comment_is_refused_as_json(content):
    with pytest.raises(BadInput, match="line 1: broken JSON"):
        read_army_data(b"// Saturday\n" + as_json(roster(entry("Goff Clan", 650))), content, "list")


def test_a_weapon_of_another_machine_is_left_off_and_named(content):
    imported = read_army_file(AS_TYPED / "gold-weapons.ros", content)
    assert not problems(content, imported.army)
    assert imported.report.notes == (
        "Great Gargant: the rulebook has no Magna Kannon, so it is left off.",
        "Great Gargant: our Great Gargant has no mount for Supa Lifta-Droppa, so it is left off.",
    )


def test_models_listed_one_by_one_are_counted_together(content):
    (custom,) = customs_in(read_army_file(AS_TYPED / "models-one-by-one.ros", content).army)
    (trukks,) = custom.models
    assert (trukks.count, trukks.name, trukks.move, trukks.save, trukks.caf) == (
        5,
        "Trukks",
        "20cm",
        "4+",
        "+1",
    )


def test_a_model_that_is_armed_differently_keeps_its_own_line(content):
    def trukk(gun):
        weapon = entry(gun, profiles=[profile(gun, "Weapon", Range="25cm")])
        return entry("Trukks", 0, weapon, profiles=[profile("Trukks", Move="20cm")])

    army = read(
        content, roster(entry("Trukk Squadron", 100, *map(trukk, ("Bolter", "Rokkit", "Bolter"))))
    ).army
    lots = [(each.count, [gun.name for gun in each.weapons]) for each in customs_in(army)[0].models]
    assert lots == [(2, ["Bolter"]), (1, ["Rokkit"])]


def test_cars_that_do_not_join_the_train_are_named(content):
    notes = read_army_file(AS_TYPED / "specialist-cars.ros", content).report.notes
    assert any("Specialist Battlecars" in each and "do not join" in each for each in notes)

    cars = entry("Land Train Battlecars", 200, entry("Land Train Skyhammer Battlecar"), vp=3)
    train = entry("Land Train", 350, entry("Land Train Dragon Battlecar"))
    imported = read(content, roster(train, cars, catalogue="Squats"))
    assert "Skyhammer" not in write_army_text(imported.army, content)
    assert "no Land Train Skyhammer Battlecar, so it is left off" in " ".join(imported.report.notes)
    assert "Land Train Battlecars is worth 3 VP in the roster and 2 here." in imported.report.notes
