"""Special rules, repair cards and data sheets: those of one unit, or all that match a search."""

from collections.abc import Iterator

from flagboss.content.model.figures import SOURCE_KEY
from flagboss.content.model.library import Content
from flagboss.content.model.repair_cards import Repair
from flagboss.content.model.units import Unit
from flagboss.rules.epic.battle.state import Machine, Piece
from flagboss.rules.epic.repair_cards.refit import known_cards
from flagboss.rules.epic.shooting.armament import guns
from flagboss.views.figures import rule_panel, unit_figures, weapon_figures
from flagboss.views.nodes import Child, Column, Grid, Node, Panel, Text, matches, no_match, section

SEARCH_HINT = "Search every rule and unit"


def repair_panel(card: Repair, *more: Child, edge: str = "") -> Node:
    return Panel(
        Text(card.title, "strong", "accent", icon="wrench"),
        Text(f"For: {card.give_to}", "small", "quiet"),
        Text(card.text),
        *more,
        edge=edge,
        gap=4,
    )


def reference_title(piece: Piece | None, search: str) -> str:
    return piece.name if piece and not search.strip() else "Rules"


def reference_page(content: Content, piece: Piece | None, search: str) -> Node:
    """Everything, or what concerns one unit of a battle until the player searches."""
    piece = None if search.strip() else piece
    if piece:
        rules = [content.rules[rule] for rule in dict.fromkeys(_rules_of(content, piece))]
        units = [piece.units[places[0]] for places in piece.kinds.values()]
        repairs = known_cards(content, piece.spec.repairs)
    else:
        units = [unit for unit in content.units.values() if matches(search, *_names(content, unit))]
        theirs = {rule for unit in units if matches(search, unit.name) for rule in _rule_ids(content, unit)}
        rules = [r for r in content.rules.values() if r.id in theirs or matches(search, r.name, r.text)]
        rules.sort(key=lambda rule: rule.name)
        repairs = [c for c in content.repairs.values() if matches(search, c.name, c.text, "repair card")]
    clan = content.clans.get(piece.spec.clan) if piece and not isinstance(piece, Machine) else None
    return Column(
        section("Special rules", rules and Grid(map(rule_panel, rules), least=340)),
        clan and Panel(Text(f"{clan.name} out of command", "strong", "accent"), Text(clan.instinct), gap=2),
        section("Repair cards", repairs and Grid(map(repair_panel, repairs), least=340)),
        section("Data sheets", units and Grid((_sheet(content, unit) for unit in units), least=340)),
        Text(SOURCE_KEY, "small", "quiet") if rules or units or repairs else no_match(search),
        gap=16,
    )


def _rule_ids(content: Content, unit: Unit) -> list[str]:
    return [*unit.rules, *(rule for weapon in content.weapons_of(unit) for rule in weapon.rules)]


def _names(content: Content, unit: Unit) -> list[str]:
    rules = (content.rules[rule].name for rule in _rule_ids(content, unit))
    return [unit.name, *(weapon.name for weapon in content.weapons_of(unit)), *rules]


def _rules_of(content: Content, piece: Piece) -> Iterator[str]:
    yield from (rule for unit in piece.units for rule in unit.rules)
    yield from (rule for gun in guns(content, piece) for rule in gun.weapon.rules)
    if isinstance(piece, Machine) and piece.spec.mob:
        yield "big-mob"
    elif piece.spec.clan and not isinstance(piece, Machine):
        yield "command-rule"


def _sheet(content: Content, unit: Unit) -> Node:
    weapons = (
        Text(f"{weapon.name}: {weapon_figures(weapon)}", "small")
        for weapon in content.weapons_of(unit)
        if not weapon.rounds
    )
    rules = ", ".join(content.rules[rule].name for rule in unit.rules)
    return Panel(
        Text(unit.name, "strong", content.race(unit.race).colour),
        Text(unit_figures(unit)),
        weapons,
        Text(". ".join(filter(None, (rules, unit.note))), "small", "quiet"),
        gap=2,
    )
