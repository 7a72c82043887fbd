from pathlib import Path

from flagboss.exchange.army_text import read_army_text
from flagboss.rules.campaign.narrative import kills_in_words
from flagboss.rules.core.words import doing
from flagboss.rules.epic.army.muster import muster
from flagboss.rules.epic.battle.by_hand import credit_kill
from flagboss.rules.epic.battle.results import detail, fighters_of
from tests.table import Table

SAME = (Path(__file__).parents[2] / "exchange" / "as_typed" / "same-names.txt").read_text()


def test_the_log_and_the_report_tell_two_sides_gargants_apart(content):
    table = Table(content, f"Army: Red\n{SAME}", f"Army: Blue\n{SAME}")
    table.go_to("first-fire")
    table.fire("Great Gargant [Red]", "Gatling", "Great Gargant [Blue]")
    assert "Great Gargant [Red] fires" in table.story
    assert "at Great Gargant [Blue]" in table.story
    table.skip_all()
    table.remove("Great Gargant [Blue]", 0)
    table.do(credit_kill, table["Great Gargant [Red]"].id, who=table["Great Gargant [Blue]"].id, model=0)
    told = detail(table.battle)
    assert kills_in_words(told, told.kills[:1]) == "Great Gargant [Red] destroyed Great Gargant [Blue]"


def test_armies_with_one_name_use_their_sides_and_only_namesakes_are_marked(content):
    table = Table(content, SAME, f"{SAME}\nWarboss")
    names = [piece.name for piece in table.battle.pieces.values()]
    assert {"Goff Boyz [side 1]", "Goff Boyz [side 2]", "Warboss"} < set(names)
    cards = [card.name for force in table.battle.setup.forces for card in force.cards]
    assert (len(set(names)), len(set(cards))) == (len(names), len(cards))
    assert doing("Goff Boyz [side 1]", "fires") == "Goff Boyz [side 1] fire"


def test_a_service_record_does_not_depend_on_the_enemys_names(content):
    army = read_army_text(SAME, content)
    fought = detail(Table(content, army, SAME).battle).fighters
    assert [(each.id, each.name) for each in fought if each.side == 0] == [
        (each.id, each.name) for each in fighters_of(content, army)
    ]


def test_within_an_army_units_and_their_cards_are_numbered(content):
    text = 'Grand Battery\n2x Colossus\nLeviathan "Colossus 1"\n2x Rapier Battery "Colossus"'
    force = muster(content, read_army_text(text, content))
    names = [spec.name for spec in (*force.formations, *force.machines)]
    cards = [card.name for card in force.cards]
    assert (len(set(names)), len(set(cards))) == (len(names), len(cards))
    assert {spec.name for spec in force.machines} < set(cards)
