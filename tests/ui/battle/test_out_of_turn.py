"""Things done from a unit's own page."""

from flagboss.ui.home import HomeScreen


def test_a_button_for_the_roll_being_asked_does_not_ask_it_twice(shell, finger):
    shell.push(HomeScreen(shell))
    finger.tap("New battle", "Side 1: add Great Gargant", "Side 2: add Colossus", "Start the battle")
    finger.tap("Roll D6+6", "Answer 2")
    seat = shell.current.seat
    assert (seat.view.piece.shields, seat.view.request.title) == (8, "Great Gargant: load the Gutbuster")


def test_one_card_is_printed_from_its_machines_page(shell, finger, unit):
    grudge = unit("Old Grudge").id
    finger.tap("Goff Boyz", "Set by hand")
    assert "Print its card" not in finger.names
    finger.tap("Old Grudge", "Set by hand", "Print its card")
    assert (shell.current.offer.key, shell.current.state) == (grudge, "As it stands")


def test_a_skipped_roll_made_from_the_units_page_is_no_longer_owed(seat, finger):
    finger.tap("Turn and menu", "Go to End phase", "Skip", "Next", "Choose Shut")
    assert [owed.title for owed in seat.view.battle.owed] == ["Weirdboy Battletower: count energy"]
    finger.tap("Weirdboy Battletower", "Count energy", "Answer 3", "Answer 0", "Choose No")
    assert (seat.view.battle.owed, seat.view.piece.number("energy")) == ((), 3)
