"""Ways to the printer and the builder. Each is imported on its first use, so that a fight resumes quickly."""

from functools import partial

from flagboss.content.clan_wars.catalogue import Catalogue, load_catalogue
from flagboss.errors import BadInput
from flagboss.rules.clan_wars.fight import Fight
from flagboss.rules.clan_wars.tribe import Tribe
from flagboss.store.tribes import list_tribes
from flagboss.ui.shell import Shell


def print_tribe(shell: Shell, catalogue: Catalogue, tribe: Tribe) -> None:
    _print(shell, catalogue, (tribe,), None)


def print_fight(shell: Shell, fight: Fight) -> None:
    _print(shell, fight.catalogue, fight.setup.tribes, fight)


def _print(shell: Shell, catalogue: Catalogue, tribes: tuple[Tribe, ...], fight: Fight | None) -> None:
    from flagboss.sheets.clan_wars.packs import fight_pack, tribe_pack
    from flagboss.ui.printing.offers import AS_IT_STANDS, FILLED, Offer
    from flagboss.ui.printing.screen import PrintScreen

    about = "Tribe and vehicle sheets, ledger and quick reference"
    offers = [
        Offer(t.id, "Tribes", t.title, about, {FILLED: partial(tribe_pack, catalogue, t)}) for t in tribes
    ]
    if fight:
        states = {AS_IT_STANDS: partial(fight_pack, fight)}
        offers.insert(0, Offer("fight", "The fight", "Both tribes", "To go on with on paper", states))
    shell.push(PrintScreen(shell, offers))


def spend(shell: Shell, fought_as: Tribe) -> None:
    """Opens the tribe as it is now, with its winnings."""
    from flagboss.ui.clan_wars.builder import TribeBuilder

    catalogue = load_catalogue()
    tribe = next((each for each in list_tribes(shell.store, catalogue)[0] if each.id == fought_as.id), None)
    if not tribe:
        raise BadInput(f"{fought_as.title} is not among the tribes on this tablet.")
    shell.push(TribeBuilder(shell, catalogue, tribe))
