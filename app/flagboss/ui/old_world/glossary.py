"""The Old World's rules and weapons, searchable."""

from flagboss.content.old_world import load_glossary, load_monsters
from flagboss.content.skirmish import Rule
from flagboss.rules.old_world.game import TABLES_OF_RULES
from flagboss.ui.reference import SearchScreen
from flagboss.ui.window.shell import Shell
from flagboss.views.figures import rule_panel
from flagboss.views.nodes import Column, Grid, Node, Text, no_match, section


class GlossaryScreen(SearchScreen):
    hint = "Search rules and weapons"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        glossary = load_glossary()
        self.bare = glossary.bare_names
        self.parts = {
            "Special rules": list(glossary.rules.values()),
            "Weapons and armour": list(glossary.weapons.values()),
            "Monsters": _monster_rules(),
        }

    def title(self) -> str:
        return "Glossary"

    def body(self) -> Node:
        found = {
            title: sorted(matching, key=lambda rule: not self._matches(rule.name))
            for title, rules in self.parts.items()
            if (matching := [rule for rule in rules if self._matches(f"{rule.name} {rule.text}")])
        }
        bare = " · ".join(filter(self._matches, self.bare))
        if not found and not bare:
            return no_match(self.words)
        return Column(
            (section(title, Grid(map(rule_panel, rules), least=320)) for title, rules in found.items()),
            section("No text here: see your rulebook", bare and Text(bare, tone="quiet")),
            gap=16,
        )

    def _matches(self, text: str) -> bool:
        return all(word in _plain(text) for word in _plain(self.words).split())


def _plain(text: str) -> str:
    """As a keyboard types it."""
    return text.casefold().replace("’", "'").replace("−", "-").replace("…", "...")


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
