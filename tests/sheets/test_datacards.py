import pytest

from flagboss.content.load import load_content
from flagboss.content.model.datacards import MISS
from flagboss.exchange.files import sample_armies
from flagboss.rules.epic.battle import by_hand
from flagboss.rules.epic.turn import orders
from flagboss.sheets.epic.datacard import blank_card
from flagboss.sheets.epic.packs import machine_card
from flagboss.sheets.epic.subject import ServiceRecord
from flagboss.sheets.layout.paper import A4, LETTER
from tests.sheets.pages import boxes_by, faults, pages_of, words
from tests.table import Table

CARDS = ("great-gargant", "slasher-gargant", "mekboy-gargant", "land-train", "colossus", "leviathan")
TITANS = ("warlord-titan", "reaver-titan", "warhound-titan", "banelord-titan", "hierodule", "hierophant")


@pytest.fixture
def table(content):
    return Table(content, *sample_armies(content))


def card_of(table, name, live=True, records=None):
    (page,) = pages_of(machine_card(table.battle, table[name].id, live, records))
    assert not faults(page)
    return page


@pytest.mark.parametrize("paper", [A4, LETTER], ids=lambda paper: paper.name)
@pytest.mark.parametrize("card", [*CARDS, *TITANS, "colossus-template", "leviathan-template"])
def test_a_blank_card_is_one_clean_page_with_the_key(content, card, paper):
    (page,) = pages_of(blank_card(content, card), paper)
    assert not faults(page)
    assert "* stand-in, not the published figure" in words(page)


@pytest.mark.parametrize("card", CARDS[:3])
def test_a_blank_gargant_has_every_table_row_square_and_weapon(content, card):
    sheet, (page,) = content.datacards[card], pages_of(blank_card(content, card))
    wanted = [
        "Kaptin",
        "FRONT",
        "LEFT SIDE",
        "REAR",
        "FIRE ARCS",
        "BATTLES FOUGHT",
        "TITANS KILLED",
        "Flicker",
    ]
    wanted += [f"{row.title} {row.text}" for each in sheet.tables for row in content.tables[each].rows]
    wanted += [content.weapons[option.weapon].name for mount in sheet.mounts for option in mount.options]
    wanted += ["Any other lost location counts as Hull", "No moving: turn on the spot", "4+ to change order"]
    for view in sheet.views:
        squares = (
            f"{sheet.location(location).short} {sheet.save_at(view, row, column)}+"
            for row, line in enumerate(view.grid)
            for column, location in enumerate(line)
            if location != MISS
        )
        wanted.append(" ".join([*squares, view.name.upper()]))
    assert [each for each in wanted if each not in words(page)] == []


def test_each_table_is_marked_with_its_source(content):
    (page,) = pages_of(blank_card(content, "great-gargant"))
    assert "Hull* D6" in words(page)
    assert "Weapon† D6" in words(page)


def test_the_mekboy_card_gives_the_true_odds_of_overheating(content):
    (page,) = pages_of(blank_card(content, "mekboy-gargant"))
    assert "1 D6 0% 2 2D6 17% 3 3D6 63% 4 4D6 90% 5 5D6 98%" in words(page)


def test_a_players_figure_is_printed_with_their_mark(home):
    home.mkdir()
    (home / "mine.toml").write_text('[weapons.colossus-bolters]\nrange = "20cm"\n')
    (page,) = pages_of(blank_card(load_content(home).content, "colossus"))
    assert "Bolters 20cm‡ 16" in words(page)


def test_a_filled_card_has_its_own_weapons_and_record_and_no_damage(table):
    table.do(by_hand.toggle_wrecked, who=table["Gork"].id, location="right-arm")
    records = {table["Gork"].spec.fit.id: ServiceRecord(3, ("Old Grudge", "Ironway Oath"))}
    page = card_of(table, "Gork", live=False, records=records)
    assert "Gork's Boot" in words(page)
    assert "Old Grudge, Ironway Oath" in words(page)
    assert "Right arm Gatling Cannon" in words(page)
    assert "Snapper" not in words(page)
    assert "WRECKED" not in words(page)
    assert boxes_by(page, "BATTLES FOUGHT", 13) == [True] * 3 + [False] * 7


def test_a_gargant_as_it_stands_shows_its_fields_fires_and_damage(table):
    who = table["Gork"].id
    table.go_to("movement")
    table.do(by_hand.change_fitted_shields, who=who, amount=9)
    table.do(by_hand.change_shields, who=who, amount=7 - table["Gork"].shields)
    table.do(by_hand.change_fires, who=who, amount=2)
    table.do(by_hand.change_bonus, who=who, location="left-foot", amount=2)
    table.do(by_hand.toggle_wrecked, who=who, location="right-arm")
    table.do(by_hand.place_mark, who=who, key="smoke", text="<b>Smoke</b> & mirrors")
    page = card_of(table, "Gork")
    assert boxes_by(page, "POWER FIELDS", 13) == [True] * 2 + [False] * 7
    assert boxes_by(page, "Left foot") == [True, True, False, False]
    for shown in ("turn 1, movement", "7 of 9 up", "2 burning", "Cannon WRECKED", "<b>Smoke</b> & mirrors"):
        assert shown in words(page)
    assert "R arm 2+" not in words(page)


def test_a_location_has_only_the_bonus_boxes_that_its_table_can_use(content):
    (page,) = pages_of(blank_card(content, "great-gargant"))
    for row in (
        "Head +1 +2 Hull +1 +2 +3 +4 +5 Right magazine Spent by any roll",
        "Left foot +1 +2 +3 Right",
    ):
        assert row in words(page)


def record(table, location, title, *dice):
    machine = table["Gork"]
    rows = table.battle.content.tables[machine.card.location(location).table].rows
    row = [each.title for each in rows].index(title)
    table.do(by_hand.record_damage, *dice, who=machine.id, location=location, row=row)
    table.skip_all()


def ticked(page, label):
    return boxes_by(page, label, reach=0) == [True]


def test_limits_that_pass_and_limits_that_last_have_their_own_boxes(table):
    table.go_to("movement")
    record(table, "left-magazine", "Shells go up", 6)
    page = card_of(table, "Gork")
    assert all(ticked(page, label) for label in ("No moving", "No belly gun", "−1 to hit"))
    assert not ticked(page, "No moving: turn on the spot")
    assert boxes_by(page, "Left magazine") == [True]
    assert "R mag 1+ Hull 3+ Hull 1+ L arm 2+" in words(page)

    record(table, "left-foot", "Crippled")
    record(table, "head", "Blown off")
    page = card_of(table, "Gork")
    lasting = ("No moving: turn on the spot", "Same order next turn", "4+ to change order")
    assert all(ticked(page, label) for label in lasting)
    assert not ticked(page, "No moving or turning")
    assert "R tur 2+ miss L tur 2+" in words(page)

    record(table, "right-foot", "Crippled")
    assert ticked(card_of(table, "Gork"), "No moving or turning")


@pytest.mark.parametrize("paper", [A4, LETTER], ids=lambda paper: paper.name)
def test_gargants_shot_to_pieces_are_still_one_page_each(table, paper):
    table.go_to("movement")
    record(table, "left-magazine", "Shells go up", 6)
    record(table, "head", "Blown off")
    for n in range(6):
        table.do(
            by_hand.place_mark, who=table["Gork"].id, key=f"note {n}", text="Remember the smoke on the hill"
        )
    for name in ("Gork", "Toof", "Da Big"):
        for location in table[name].card.locations:
            if location.id not in ("hull", *table[name].wrecked):
                table.do(by_hand.toggle_wrecked, who=table[name].id, location=location.id)
        for live in (True, False):
            (page,) = pages_of(machine_card(table.battle, table[name].id, live, None), paper)
            assert not faults(page)


def test_an_order_that_is_face_down_stays_secret(table):
    table.go_to("orders")
    table.skip_all()
    table.do(orders.give_order, who=table["Toof"].id, order="charge")
    assert "Order: face down" in words(card_of(table, "Toof"))
    table.do(orders.reveal_orders)
    assert "Order: charge" in words(card_of(table, "Toof"))


def test_a_broken_train_shows_the_lost_car_and_those_cut_off(table):
    table.remove("Ironway", 2)
    page = card_of(table, "Ironway")
    assert boxes_by(page, "Turn 1", reach=100) == [True] * 2 + [False] * 3
    assert boxes_by(page, "Turn 2", reach=100) == boxes_by(page, "Turn 6", reach=100) == [False] * 5
    assert boxes_by(page, "Destroyed") == [False, False, False, True, False, False, True, False, True]
    assert "3 of 3 up" in words(page)


def test_spent_missiles_are_crossed_off(table):
    table.do(by_hand.change_spent, who=table["Old"].id, gun=table.gun("Old", "Missiles").key, amount=3)
    page = card_of(table, "Old")
    assert boxes_by(page, "Missiles", 4) == [True, True, True, False]
