"""Offers a tribe's sheets, or a fight's, for printing."""

from functools import partial

from flagboss.content.clan_wars.catalogue import Catalogue
from flagboss.rules.clan_wars.fight import Fight
from flagboss.rules.clan_wars.tribe import Tribe
from flagboss.sheets.clan_wars.packs import fight_pack, tribe_pack
from flagboss.ui.printing.offers import AS_IT_STANDS, FILLED, Offer
from flagboss.ui.printing.screen import PrintScreen
from flagboss.ui.window.shell import Shell


def print_tribe(shell: Shell, catalogue: Catalogue, tribe: Tribe) -> None:
    _print(shell, catalogue, (tribe,), None)


def print_fight(shell: Shell, fight: Fight) -> None:
    _print(shell, fight.catalogue, fight.setup.tribes, fight)


def _print(shell: Shell, catalogue: Catalogue, tribes: tuple[Tribe, ...], fight: Fight | None) -> None:
    about = "Tribe and vehicle sheets, ledger and quick reference"
    offers = [
        Offer(t.id, "Tribes", t.title, about, {FILLED: partial(tribe_pack, catalogue, t)}) for t in tribes
    ]
    if fight:
        states = {AS_IT_STANDS: partial(fight_pack, fight)}
        offers.insert(0, Offer("fight", "The fight", "Both tribes", "To go on with on paper", states))
    shell.push(PrintScreen(shell, offers))
