"""The Old World's rules and weapons that match a search."""

from functools import cache

from flagboss.content.old_world import load_glossary, load_monsters
from flagboss.content.skirmish import Rule
from flagboss.rules.old_world.game import TABLES_OF_RULES
from flagboss.views.battle.detour import Detour
from flagboss.views.figures import rule_panel
from flagboss.views.nodes import Column, Grid, Node, Text, matches, no_match, section

TITLE, SEARCH_HINT = "Glossary", "Search rules and weapons"


def glossary_detour(search: str) -> Detour:
    return Detour(TITLE, SEARCH_HINT, glossary_page(search))


def glossary_page(search: str) -> Node:
    parts, bare_names = _entries()
    found = {
        title: sorted(matching, key=lambda rule: not matches(search, rule.name))
        for title, rules in parts.items()
        if (matching := [rule for rule in rules if matches(search, rule.name, rule.text)])
    }
    bare = " · ".join(name for name in bare_names if matches(search, name))
    if not found and not bare:
        return no_match(search)
    return Column(
        (section(title, Grid(map(rule_panel, rules), least=320)) for title, rules in found.items()),
        section("No text here: see your rulebook", bare and Text(bare, tone="quiet")),
        gap=16,
    )


@cache
def _entries() -> tuple[dict[str, list[Rule]], list[str]]:
    """The rules under each heading, and the names of those that have no text."""
    glossary = load_glossary()
    parts = {
        "Special rules": list(glossary.rules.values()),
        "Weapons and armour": list(glossary.weapons.values()),
        "Monsters": _monster_rules(),
    }
    return parts, list(glossary.bare_names)


def _monster_rules() -> list[Rule]:
    """Each under its monster's name, with its tables written out."""
    deck, rules = load_monsters(), []
    for card in deck.cards.values():
        for rule in deck.rules_of(card):
            tables = [deck.tables[each] for each in TABLES_OF_RULES.get(rule.id, ())]
            name = rule.name if card.name in rule.name else f"{rule.name} ({card.name})"
            rules.append(rule.model_copy(update={"name": name}))
            for table in tables:
                text = "\n".join(
                    (table.note, *(f"{row.range}  {row.title}: {row.text}" for row in table.rows))
                )
                rules.append(Rule(id=table.id, name=f"{table.name} table", text=text, source=table.source))
    return rules
