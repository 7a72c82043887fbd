import pytest

from flagboss.errors import BadInput
from flagboss.exchange.army_text import read_army_text
from flagboss.rules.epic.army import Army, editing
from flagboss.rules.epic.army.custom import Custom, Troops
from flagboss.rules.epic.army.editing import Place

GUARD = Custom(name="Guard", models=(Troops(name="Guards", count=9),))


def layout(army):
    return [(group.lead and group.lead.card, [pick.card for pick in group.picks]) for group in army.groups]


def test_a_card_goes_to_the_first_clan_with_room_for_it(content):
    army = read_army_text("Snakebite Clan\nWarboss\nGoff Clan", content)
    places = [
        editing.add_card(content, army, card)[1] for card in ("extra-boyz", "mad-mob", "gutrippa-squadron")
    ]
    assert places == [Place(0, 2), Place(1, 1), Place(1, 1)]


def test_swapping_a_clan_keeps_its_cards(content):
    army = editing.remove_card(read_army_text("Goff Clan\nWarboss", content), Place(0, 0))
    assert layout(army) == [(None, ["warboss"])]
    assert layout(editing.add_card(content, army, "snakebite-clan")[0]) == [("snakebite-clan", ["warboss"])]


def test_moving_the_last_unattached_card_ends_its_group(content):
    army = editing.move_card(read_army_text("Warboss\nGoff Clan", content), Place(0, 0), 1)
    assert layout(army) == [("goff-clan", ["warboss"])]


def test_an_army_carries_only_the_custom_cards_that_it_uses(content):
    army, place = editing.add_card(content, Army(), GUARD)
    company = GUARD.model_copy(update={"kind": "company"})
    army = editing.replace_custom(content, army, place, company)
    assert (layout(army), list(army.own.cards)) == ([(company.id, [])], [company.id])
    assert editing.remove_card(army, place).own == Army().own


def test_the_model_limit_holds(content):
    horde = Custom(name="Horde", models=(Troops(name="Gaunts", count=4999),))
    with pytest.raises(BadInput, match="5,000 models"):
        editing.add_card(content, editing.add_card(content, Army(), horde)[0], GUARD)


def test_a_named_machine_is_the_same_machine_in_a_copy_and_in_an_import(content):
    army = read_army_text('Great Gargant "Boot"\nGreat Gargant', content)
    ids = [fit.id for fit in army.machines()]
    assert [fit.id in ids for fit in editing.duplicate(army, "Copy").machines()] == [True, False]
    again = read_army_text('Slasher Gargant "Boot"\n2x Great Gargant "BOOT"\nGreat Gargant', content)
    again = editing.with_known_ids(again, editing.known_machines([army]))
    assert [fit.id in ids for fit in again.machines()] == [False, True, False, False]
