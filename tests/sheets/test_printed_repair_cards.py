import pytest

from flagboss.exchange.army_text import read_army_text
from flagboss.sheets.epic.packs import army_pack, repair_deck
from flagboss.sheets.layout.paper import PAPERS
from tests.sheets.pages import faults, pages_of, squashed, words

ARMY = """Unused kustom: Flite Soots
Evil Sunz Clan
Dragster
Kustom Kannon Speedsta
Battlewagon Squadron
  Kustom: Armor Plating
  Repair: Extra rivets
Battlewagon Squadron
Slasher Gargant
  Kustom: Teleskopik Lenz
"""


@pytest.mark.parametrize("paper", PAPERS.values())
def test_the_whole_deck_is_one_page(content, paper):
    (page,) = pages_of(repair_deck(content), paper)
    assert not list(faults(page))
    for card in content.repairs.values():
        assert squashed(card.text) in squashed(words(page))


def test_the_army_pack_shows_the_cards_and_the_figures_that_they_change(content):
    pages = pages_of(army_pack(content, read_army_text(ARMY, content)))
    assert not [fault for page in pages for fault in faults(page)]

    def said(title):
        return words(*(page for page in pages if page.section.title == title))

    assert all(each in said("Roster") for each in ("+1 to every armour save", "Extra rivets", "Not in use"))
    assert "Save† 3+" in said("Army cards") and "Save 4+" in said("Army cards")
    assert "ARMOR PLATING" in said("Repair cards") and "FLITE SOOTS" not in said("Repair cards")
    assert "with Armor Plating" in said("Quick reference")
    assert "Repair card: Teleskopik Lenz†" in words(*pages)
