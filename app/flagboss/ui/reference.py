"""Special rules and data sheets, searchable."""

from collections.abc import Iterator

from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.model.library import Content
from flagboss.content.model.repair_cards import Repair
from flagboss.content.model.units import Unit
from flagboss.rules.epic.battle.state import Machine, Piece
from flagboss.rules.epic.repair_cards.refit import known_cards
from flagboss.rules.epic.shooting.armament import guns
from flagboss.ui.window.shell import Screen, Shell
from flagboss.views.figures import rule_panel, unit_figures, weapon_figures
from flagboss.views.nodes import Child, Column, Field, Grid, Grow, Node, Panel, Row, Text, no_match, section


def repair_panel(card: Repair, *more: Child, edge: str = "") -> Node:
    return Panel(
        Text(card.title, "strong", "accent", icon="wrench"),
        Text(f"For: {card.give_to}", "small", "quiet"),
        Text(card.text),
        *more,
        edge=edge,
        gap=4,
    )


class SearchScreen(Screen):
    """A screen with a search box in its title bar."""

    hint = words = ""

    def header(self) -> Node:
        search = Field(self.words, name="Search", placeholder=self.hint, on_change=self.search)
        return Row(Grow(super().header()), Grow(search))

    def search(self, words: str) -> None:
        self.words = words
        self.page.to_top()


class ReferenceScreen(SearchScreen):
    """Everything, or what concerns one unit of a battle until the player searches."""

    hint = "Search every rule and unit"

    def __init__(self, shell: Shell, content: Content, piece: Piece | None = None) -> None:
        super().__init__(shell)
        self.content, self.piece = content, piece

    def title(self) -> str:
        return self.piece.name if self.piece and not self.words else "Rules"

    def body(self) -> Node:
        content, piece = self.content, None if self.words.strip() else self.piece
        if piece:
            rules = [content.rules[rule] for rule in dict.fromkeys(self._rules_of(piece))]
            units = [piece.units[places[0]] for places in piece.kinds.values()]
            repairs = known_cards(content, piece.spec.repairs)
        else:
            units = [unit for unit in content.units.values() if self._matches(unit.name, *self._names(unit))]
            theirs = {rule for unit in units if self._matches(unit.name) for rule in self._rule_ids(unit)}
            rules = [r for r in content.rules.values() if r.id in theirs or self._matches(r.name, r.text)]
            rules.sort(key=lambda rule: rule.name)
            repairs = [c for c in content.repairs.values() if self._matches(c.name, c.text, "repair card")]
        clan = content.clans.get(piece.spec.clan) if piece and not isinstance(piece, Machine) else None
        return Column(
            section("Special rules", rules and Grid(map(rule_panel, rules), least=340)),
            clan
            and Panel(Text(f"{clan.name} out of command", "strong", "accent"), Text(clan.instinct), gap=2),
            section("Repair cards", repairs and Grid(map(repair_panel, repairs), least=340)),
            section("Data sheets", units and Grid(map(self._sheet, units), least=340)),
            Text(SOURCE_KEY, "small", "quiet") if rules or units or repairs else no_match(self.words),
            gap=16,
        )

    def _matches(self, *texts: str) -> bool:
        whole = " ".join(texts).casefold()
        return all(word in whole for word in self.words.casefold().split())

    def _rule_ids(self, unit: Unit) -> list[str]:
        return [*unit.rules, *(rule for weapon in self.content.weapons_of(unit) for rule in weapon.rules)]

    def _names(self, unit: Unit) -> list[str]:
        rules = (self.content.rules[rule].name for rule in self._rule_ids(unit))
        return [*(weapon.name for weapon in self.content.weapons_of(unit)), *rules]

    def _rules_of(self, piece: Piece) -> Iterator[str]:
        yield from (rule for unit in piece.units for rule in unit.rules)
        yield from (rule for gun in guns(self.content, piece) for rule in gun.weapon.rules)
        if isinstance(piece, Machine) and piece.spec.mob:
            yield "big-mob"
        elif piece.spec.clan and not isinstance(piece, Machine):
            yield "command-rule"

    def _sheet(self, unit: Unit) -> Node:
        weapons = (
            Text(f"{weapon.name}: {weapon_figures(weapon)}", "small")
            for weapon in self.content.weapons_of(unit)
            if not weapon.rounds
        )
        rules = ", ".join(self.content.rules[rule].name for rule in unit.rules)
        return Panel(
            Text(unit.name, "strong", self.content.race(unit.race).colour),
            Text(unit_figures(unit)),
            weapons,
            Text(". ".join(filter(None, (rules, unit.note))), "small", "quiet"),
            gap=2,
        )
