"""Clan Wars as a plug-in to the core."""

from flagboss.content.clan_wars.catalogue import Catalogue
from flagboss.rules.clan_wars import attacks, blips, events, skills, upkeep
from flagboss.rules.clan_wars.afta_maf import afta_maf, earnings
from flagboss.rules.clan_wars.fight import SIDES, Fight, Setup, opening
from flagboss.rules.clan_wars.tribe import GAME
from flagboss.rules.core.actions import Action, by_stored_name, stored_name
from flagboss.rules.core.events import Json, kinds_in
from flagboss.rules.core.play import Rules

_ACTIONS: tuple[Action, ...] = (
    attacks.shoot,
    attacks.melee,
    afta_maf,
    *blips.ACTIONS,
    *skills.ACTIONS,
    *upkeep.ACTIONS,
)


def _opening(catalogue: str, setup: str) -> Fight:
    return opening(Catalogue.model_validate_json(catalogue), Setup.model_validate_json(setup))


def _summary(fight: Fight) -> Json:
    """Duff stands in for victory points. The tribes' ledgers are fed from `earned`."""
    return {
        "sides": [fight.side_name(side) for side in SIDES],
        "finished": fight.finished,
        "turn": fight.turn,
        "vp": [fight.count(side, "duff") for side in SIDES],
        "winner": fight.winner,
        "fight": fight.setup.id,
        "earned": {
            tribe.id: [entry.model_dump(exclude_defaults=True) for entry in earnings(fight, side)]
            for side, tribe in enumerate(fight.setup.tribes)
        },
    }


CLAN_WARS = Rules[Fight](
    id=GAME,
    opening=_opening,
    summary=_summary,
    events=kinds_in(events),
    actions=by_stored_name(_ACTIONS),
    uses_app_dice=lambda fight, side: fight.app_dice[side],
    fallen=lambda fight: {who: fighter.name for who, fighter in fight.fighters.items() if fighter.out},
    moving_on=frozenset(stored_name(each) for each in (upkeep.next_turn, afta_maf)),
)
