"""Two players act at once, each on a phone."""

import json

import pytest

from flagboss.rules.epic.turn.orders import hidden_orders
from tests.by_taps import ORKS, SQUATS
from tests.host.headless import SeatFinger
from tests.web.phones import Table
from tests.web.tours import TOURS, in_turn

BOOT, GRUDGE = "Gork's Boot", "Old Grudge"


@pytest.fixture
def orks(table):
    return table.phone("first")


@pytest.fixture
def squats(table):
    return table.phone("second")


@pytest.fixture
def tablet(table):
    return SeatFinger(table.host.sit(table.sharing.battle))


def test_each_side_has_its_own_prompt_and_neither_touches_the_other(table, orks, squats):
    orks.tap(BOOT, "Gatling Cannon", GRUDGE, "Fire at")
    (first,), shown = table.play.requests, orks.panes["tray"]
    squats.tap(GRUDGE, "Battlecannon", BOOT, "Front, Hull")
    _, second = table.play.requests
    assert orks.panes["tray"] == shown
    theirs = table.play.requests[second]
    orks.tap("Answer")
    assert (table.play.last.run, table.play.requests[second]) == (first, theirs)
    assert table.replayed().requests == table.play.requests


def test_the_defender_rolls_the_save_and_the_attacker_waits(table, orks, squats):
    squats.tap("Warriors", "Lasguns", "Lungbursta", "Answer 3")
    assert "save" in table.play.request.title.lower()
    assert "Waiting for Waa-Grimfang" in squats.text
    assert "Answer 1" not in squats.names
    orks.tap("Answer 1")
    assert table.play.last.answers == (1,)


def test_a_seat_undoes_its_own_last_step_and_asks_to_undo_the_others(table, orks, squats):
    start = table.play.cursor
    orks.tap(BOOT, "Start a fire", "Undo")
    assert table.play.cursor == start
    orks.tap("Redo")
    squats.tap("Undo")
    assert table.play.cursor == start + 1
    assert "Asked by Karag" in orks.text and "Agree" not in squats.names
    orks.tap("Not yet")
    assert "Cancel" not in squats.names
    squats.tap("Undo")
    orks.tap("Agree")
    assert table.play.cursor == start


def test_a_request_to_undo_lapses_with_the_next_step(table, orks, squats):
    orks.tap(BOOT, "Start a fire")
    squats.tap("Undo")
    agree = orks.find("Agree")
    orks.tap("Start a fire")
    cursor = table.play.cursor
    assert orks.say(**orks.message_for(agree))["type"] == "refused"
    assert table.play.cursor == cursor


@pytest.mark.parametrize("reply", ["Next", "Agree"])
def test_next_waits_for_both(table, orks, squats, reply):
    orks.tap("Next", "Next")
    squats.tap(f"Give orders: {SQUATS}", "Advance for the rest")
    assert table.play.state.phase == "orders"
    squats.tap(reply)
    assert table.play.state.phase != "orders"
    assert "Agree" not in orks.names + squats.names


def test_a_side_that_acts_again_is_no_longer_ready(table, orks, squats):
    orks.tap("Next", BOOT, "Start a fire")
    squats.tap("Next")
    assert table.play.state.phase == "orders"


def test_the_host_overrules_and_answers_for_anyone(table, orks, squats, tablet):
    orks.tap(BOOT, "Start a fire")
    tablet.tap("Undo")
    assert table.play.undone
    orks.tap("Gatling Cannon", GRUDGE, "Fire at")
    tablet.tap("Answer", "Next")
    assert table.play.state.phase != "orders"


def test_a_mend_waits_for_the_other_side(table, orks, squats):
    orks.tap(BOOT, "Start a fire", "Log", "Mend", "Strike")
    steps = list(table.play.steps)
    orks.tap(next(leaf["spoken"] for leaf in orks.controls if leaf.get("solid") and leaf["spoken"] != "Next"))
    assert table.play.steps == steps
    squats.tap("Agree")
    assert table.play.last.label.startswith("Struck out")


def test_orders_are_given_at_once_in_secret_and_revealed_together(table, orks, squats):
    orks.tap(f"Give orders: {ORKS}")
    squats.tap(f"Give orders: {SQUATS}")
    orks.tap(f"Charge order: {BOOT}")
    squats.tap("Advance order: Warriors")
    orks.tap("Whole checklist", "Reveal orders")
    assert len(hidden_orders(table.play.state)) == 2
    squats.tap("Whole checklist", "Reveal orders")
    assert not hidden_orders(table.play.state)
    assert f"{BOOT}: charge" in squats.text and "Warriors: advance" in orks.text


def test_an_undone_reveal_stays_in_the_log(orks, squats):
    orks.tap(f"Give orders: {ORKS}", f"Charge order: {BOOT}", "Whole checklist", "Reveal orders")
    squats.tap("Agree", "Undo")
    orks.tap("Agree", f"Give orders: {ORKS}", f"Advance order: {BOOT}")
    squats.tap("Log")
    assert "Undone, but seen: Orders are revealed" in squats.text


def test_a_sides_secrets_leave_the_tablet_while_it_has_a_phone(table, tablet):
    order = f"Charge order: {BOOT}"
    tablet.tap(f"Give orders: {ORKS}", order)
    assert tablet.find(order).on
    orks = table.phone("first")
    orks.tap(f"Give orders: {ORKS}")
    table.sharing.lost(orks.line)
    assert orks.find(order)["on"] and not tablet.find(order).on
    table.sharing.remove(table.sharing.devices[0])
    assert tablet.find(order).on


@pytest.mark.parametrize("role", ["second", "spectator", "both"])
def test_the_bytes_sent_to_others_do_not_depend_on_a_sides_secrets(store, friend, content, role):
    def heard(where, one, rest):
        table = Table(where, content)
        orks, other = table.phone("first"), table.phone(role)
        other.tap({"second": f"Give orders: {SQUATS}", "both": f"Give orders: {ORKS}"}.get(role, BOOT))
        orks.tap(f"Give orders: {ORKS}", f"{one} order: {BOOT}", f"{rest} for the rest")
        other.tap(BOOT, "Goff Boyz", "Score", "Turn and menu", "Board 1", "Log", "Look back")
        return other.heard[1:]

    assert heard(store, "Charge", "First fire") == heard(friend, "Advance", "Charge")


@pytest.mark.parametrize("role", ["second", "both"])
def test_no_preview_of_a_mend_depends_on_a_sides_secrets(store, friend, content, role):
    def heard(where, order):
        table = Table(where, content)
        orks, other = table.phone("first"), table.phone(role)
        orks.tap(f"Give orders: {ORKS}", f"{order} order: {BOOT}")
        other.tap("Log")
        for nth in range(len(named(other, "Mend: "))):
            other.say(**other.message_for(named(other, "Mend: ")[nth]))
            for change in [*named(other, "Strike it out", "Go back"), *named(other, "Change to")[:2]]:
                other.say(**other.message_for(change))
                other.tap("Back from the preview")
            other.tap("Cancel the mend")
        return [json.dumps(each) for each in other.heard[1:]]

    def named(phone, *starts):
        return [each for each in phone.controls if each["spoken"].startswith(starts)]

    charging, advancing = heard(store, "Charge"), heard(friend, "Advance")
    assert any("Without: Turn 1" in each for each in charging)
    assert [one == other for one, other in zip(charging, advancing, strict=True)].count(False) == 0
    assert not any(f"{BOOT}: charge" in each for each in charging)


def test_doubles_share_a_side(table, orks, squats):
    partner = table.phone("first")
    orks.tap("Next")
    partner.tap("Next")
    assert table.play.state.phase == "orders"
    orks.tap(BOOT, "Gatling Cannon", GRUDGE, "Fire at")
    late = orks.find("Answer")
    partner.tap("Answer")
    assert orks.say(**orks.message_for(late))["type"] == "refused"


def test_a_spectator_is_sent_no_button_that_it_cannot_use(table):
    watcher, steps = table.phone("spectator"), list(table.play.steps)
    for page in (BOOT, "Goff Boyz", "Score", "Turn and menu"):
        watcher.tap(page)
        assert not {"Next", "Undo", "Home", "Start a fire", "Share"} & set(watcher.names)
        for name in watcher.names[-12:]:
            watcher.tap(page)
            if name in watcher.names:
                watcher.tap(name)
    assert table.play.steps == steps


def test_a_phones_checklist_leads_with_its_own_side(store, content):
    table = Table(store, content, in_turn(1, "first-fire"))
    leading = [
        [name for name in table.phone(role).names if name.endswith(": shoot")] for role in ("first", "second")
    ]
    assert [names[0] for names in leading] == ["Goff Nobz: shoot", "Ironway Oath: shoot"]


def test_a_phones_log_makes_way_for_the_menu(orks):
    orks.tap("Log", "Turn and menu")
    assert "End the battle" in orks.names and "Close the log" not in orks.names


@pytest.mark.parametrize("tour", ["orders", "Clan Wars", "Old World"])
def test_a_phone_opens_on_its_own_army(store, content, tour):
    table = Table(store, content, TOURS[tour][0])
    for side, role in enumerate(("first", "second")):
        chosen = next(each for each in table.phone(role).controls if each["kind"] == "Tile" and each["on"])
        view = table.sharing.devices[side].seat.view
        assert chosen["tone"] == view.tone(side)
