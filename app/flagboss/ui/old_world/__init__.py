"""The screens of the Old World monsters."""

from functools import partial

from flagboss.content.old_world import Monsters, load_glossary, load_monsters
from flagboss.rules.old_world.game import OLD_WORLD, moves
from flagboss.rules.skirmish.state import Setup, Skirmish
from flagboss.sheets.old_world.cards import glossary_pages, monster_cards, reference_cards
from flagboss.sheets.old_world.pictures import picture
from flagboss.ui.kit import Button, Node
from flagboss.ui.old_world.glossary import GlossaryScreen
from flagboss.ui.printing.offers import AS_IT_STANDS, BLANK, Offer
from flagboss.ui.shell import Screen, Shell
from flagboss.ui.skirmish.battle import SkirmishScreen
from flagboss.ui.skirmish.desk import CardGame
from flagboss.ui.skirmish.front import FrontScreen

NAME = "Old World monsters"


def _papers(battle: Skirmish[Monsters]) -> list[Offer]:
    yours = Offer(
        "yours", NAME, "Your monsters", "With their figures", {AS_IT_STANDS: partial(monster_cards, battle)}
    )
    return [
        *[yours] * bool(battle.units),
        Offer(
            "blank",
            NAME,
            "Reference cards",
            "All five, blank",
            {BLANK: partial(reference_cards, battle.deck)},
        ),
        Offer(
            "glossary",
            NAME,
            "Glossary",
            "Rules and weapons",
            {BLANK: lambda: glossary_pages(load_glossary())},
        ),
    ]


def _tools(shell: Shell) -> list[Node]:
    return [Button(icon="book", under="Glossary", on_tap=lambda: shell.push(GlossaryScreen(shell)))]


GAME = CardGame(NAME, OLD_WORLD, load_monsters, lambda deck: Setup(), picture, moves, _papers, _tools)


def front(shell: Shell) -> Screen:
    return FrontScreen(shell, GAME)


def battle(shell: Shell, battle_id: str) -> Screen:
    return SkirmishScreen(shell, GAME, battle_id)
