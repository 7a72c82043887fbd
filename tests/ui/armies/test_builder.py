import pytest
from PySide6.QtWidgets import QApplication

from flagboss.exchange.army_text import read_army_text, write_army_text
from flagboss.exchange.files import read_army_file, sample_armies
from flagboss.rules.epic.army import new_fit
from flagboss.store.armies import list_armies, save_army
from flagboss.ui.armies.builder import BuilderScreen
from flagboss.ui.armies.fitting import FitScreen
from flagboss.ui.armies.library import ArmiesScreen
from tests.armies import customs_in
from tests.by_taps import ORK_TAPS, SQUAT_TAPS, build_army


@pytest.fixture
def build(shell, finger, content):
    """Opens the builder on an army given as text, with semicolons for line ends."""

    def build(text):
        save_army(shell.store, read_army_text(f"Army: Test\n{text}".replace("; ", "\n"), content))
        shell.push(ArmiesScreen(shell))
        finger.tap("Test")

    return build


@pytest.fixture
def saved(store, content):
    """The cards of the army that was last saved, as text."""

    def saved():
        lines = write_army_text(list_armies(store)[0], content).partition("\n\n")[2].splitlines()
        return "; ".join(line.strip() for line in lines if line)

    return saved


def layout(army):
    return [
        [(pick.card, [(fit.weapons, fit.cars) for fit in pick.machines]) for pick in group.cards]
        for group in army.groups
    ]


@pytest.mark.parametrize(
    ("sample", "taps", "size"), [(0, ORK_TAPS, (1280, 800)), (1, SQUAT_TAPS, (800, 1280))]
)
def test_a_sample_army_is_built_by_taps_alone(shell, finger, content, sample, taps, size):
    shell.resize(*size)
    shell.push(ArmiesScreen(shell))
    build_army(finger, taps)
    (army,) = list_armies(shell.store)
    assert layout(army) == layout(sample_armies(content)[sample])
    assert "4,500 of 4,500 points" in finger.text
    assert "Legal" in finger.text


def test_formations_break_points_and_vp_follow_each_card(build, finger):
    build("Goff Clan")
    finger.tap("Add Extra Boyz", "Add Extra Boyz", "Add Lungbursta")
    for shown in ("Goff Boyz (23)", "Breaks at 18† of 34", "10† VP", "Support 3 of 5", "950 points"):
        assert shown in finger.text


def test_a_problem_shows_at_once_and_moving_the_card_mends_it(build, finger, saved):
    build("Snakebite Clan; Goff Clan")
    finger.type("Search the cards", "lungburstas")
    finger.tap("Add Lungbursta", "1 problem")
    assert "only for Goffs" in finger.text
    finger.tap("Lungbursta Squadron", "Move to Goff Clan")
    assert "Legal" in finger.text
    assert saved() == "Snakebite Clan; Goff Clan; Lungbursta Squadron"


def test_undo_and_redo_are_saved_and_a_name_is_one_step(build, finger, saved, store):
    build("Goff Clan; Warboss")
    finger.tap("Take out Warboss")
    finger.type("Army name", "Da")
    finger.type("Army name", "Da Boyz")
    finger.tap("Undo: name the army", "Undo: take out Warboss")
    assert (list_armies(store)[0].name, saved()) == ("Test", "Goff Clan; Warboss")
    finger.tap("Redo")
    assert saved() == "Goff Clan"


def test_a_limit_that_is_no_number_changes_nothing(build, finger, store):
    build("Limit: 1000; Goff Clan")
    finger.type("Points limit", "lots")
    assert "should be a whole number" in finger.text
    assert list_armies(store)[0].limit == 1000


def test_each_weapon_is_saved_as_it_is_fitted(build, finger, saved):
    build("Goff Clan; Great Gargant: Deth Kanon")
    finger.tap("Great Gargant", "Fit out", "Take off Deth Kanon", "Left arm: empty", "Fit Ripper Fist")
    finger.type("Name", "<b>Gork & Mork</b>")
    finger.type("Kaptin", "Grimfang")
    assert (
        saved() == 'Goff Clan; Great Gargant "<b>Gork & Mork</b>": Ripper Fist (left arm); Kaptin: Grimfang'
    )
    finger.tap("Undo", "Undo", "Left arm", "Leave it empty")
    assert saved() == "Goff Clan; Great Gargant"


def test_the_picture_shows_the_weapons_that_are_fitted(build, finger, shell):
    def after(*taps):
        finger.tap(*taps)
        return tuple(leaf.shapes for leaf, _ in shell.current.page.view.painted if hasattr(leaf, "shapes"))

    build("Goff Clan; Great Gargant")
    bare, gatling = after("Great Gargant", "Fit out"), after("Fit Gatling")
    assert len({bare, gatling, after("Right arm", "Fit Ripper")}) == 3
    assert sum(old != new for old, new in zip(bare, gatling, strict=True)) == 1
    assert (after("Undo"), after("Right arm", "Leave it empty")) == (gatling, bare)


def test_a_big_mobs_boss_is_picked_among_the_biggest(build, finger, saved):
    build("Goff Clan")
    finger.tap("Special", "Add Gargant Big Mob", "Gargant 1: Slasher", "Gargant 2: Boss", "Gargant 3: Boss")
    assert not finger.find("Gargant 1: Boss").leaf.enabled
    assert saved() == "Goff Clan; Gargant Big Mob; Slasher Gargant; Great Gargant; Great Gargant; Boss"


def test_cars_are_put_in_order_and_stay_legal(build, finger, saved):
    build("Grand Battery")
    finger.tap("Special", "Add Land Train", "4 cars", "Make it a Bomb", "Move back")
    assert saved() == "Grand Battery; Land Train: Bomb, Berserker, Dragon, Mortar"


def test_a_repair_card_is_noted_on_a_formation(build, finger, saved):
    build("Goff Clan; Dragster")
    assert "2 due, none drawn, none given out" in finger.text
    finger.tap("Goff Clan")
    finger.type("Repair card", "Kustom shootas")
    finger.tap("Note on Goff Boyz")
    assert saved() == "Goff Clan; Repair 2: Kustom shootas; Dragster"
    finger.tap("Take off Kustom shootas")
    assert saved() == "Goff Clan; Dragster"


def test_a_known_machine_is_fielded_again_as_itself(build, finger, store, content):
    orks = sample_armies(content)[0]
    save_army(store, orks)
    build("Snakebite Clan")
    finger.tap("Special", "Add Great Gargant", "Field Gork's Boot", "Done")
    assert next(list_armies(store)[0].machines()) == next(orks.machines())
    finger.tap("Gork's Boot", "Fit out")
    finger.type("Name", "Mork's Boot")
    finger.tap("Make it a different machine")
    assert next(list_armies(store)[0].machines()).id != next(orks.machines()).id


def test_the_fitting_screen_stands_alone_and_knows_a_typed_name(shell, finger, content):
    orks, got = sample_armies(content)[0], []
    save_army(shell.store, orks)
    shell.push(ArmiesScreen(shell))
    shell.push(FitScreen(shell, new_fit(content, "great-gargant"), content, got.append))
    finger.type("Name", "gork’s boot")
    finger.tap("Fit Ripper", "Back")
    assert [(fit.id, fit.weapons) for fit in got] == [
        (next(orks.machines()).id, {"right-arm": "ripper-fist"})
    ]
    assert len(shell.screens) == 1


def test_a_custom_formation_is_made_changed_and_used_in_another_army(shell, finger, store):
    shell.push(ArmiesScreen(shell))
    finger.tap("New army", "Your own", "New formation")
    figures = {"Name": "Guard", "Points": "600", "Break point": "9", "VP": "6", "Model 1: How many": "18"}
    for box, text in (figures | {"Model 1 weapon 1: To hit": "5+"}).items():
        finger.type(box, text)
    finger.tap("Morale: 3+", "Keep it")
    assert "Breaks at 9‡ of 18" in finger.text
    finger.tap("Guard", "Change its figures")
    finger.type("Points", "650")
    finger.tap("Back", "Back", "New army", "Your own", "Add Guard")
    (first,), (second,) = map(customs_in, list_armies(store))
    assert first == second
    assert (first.points, first.morale, first.models[0].weapons[0].to_hit) == (650, 3, "5+")


def test_a_form_with_a_mistake_is_not_lost_by_going_back(build, finger, saved):
    build("")
    finger.tap("Your own", "New titan")
    finger.type("Name", "Warden")
    finger.type("Void shields", "six")
    finger.tap("Back")
    assert "Void shields should be a whole number" in finger.text
    finger.tap("Undo that")
    finger.type("Void shields", "6")
    finger.tap("Keep it")
    assert saved() == 'Custom Titan "Warden": company, shields 6; Model: 1x "Warden", titan'
    finger.tap("Warden", "Fit out Warden", "Done", "Take out Warden", "Back", "Test", "Your own")
    finger.tap("Edit Warden", "Delete")
    assert "Add Warden" not in finger.names


def test_the_army_is_copied_and_saved_as_text(build, finger, shell, content, tmp_path, monkeypatch):
    build("Goff Clan")
    paths = iter([tmp_path / "army.txt", tmp_path / "no folder" / "army.txt"])
    monkeypatch.setattr(shell, "ask_to_save", lambda *_: next(paths))
    finger.tap("Copy as text", "Save as text", "Save as text")
    assert QApplication.clipboard().text() == "Army: Test\n\nGoff Clan\n"
    assert read_army_file(tmp_path / "army.txt", content).army.name == "Test"
    assert "its folder does not exist" in finger.text


@pytest.mark.parametrize(("button", "screen"), [("Print", "PrintScreen"), ("Fight", "NewBattleScreen")])
def test_an_illegal_army_goes_on_to_paper_and_to_battle(build, finger, shell, button, screen):
    build("Warboss")
    finger.tap(button)
    assert type(shell.current).__name__ == screen


def test_two_builders_on_one_army_lose_nothing(build, finger, shell, saved):
    build("Goff Clan")
    shell.push(BuilderScreen(shell, list_armies(shell.store)[0]))
    finger.tap("Add Extra Boyz", "Back", "Add Extra Nobz")
    assert saved() == "Goff Clan; Extra Boyz; Extra Nobz"
