"""The games that file their kills and forces in a campaign."""

from flagboss.rules.campaign.filing import Filer, Filers
from flagboss.rules.clan_wars.game import CLAN_WARS
from flagboss.rules.clan_wars.results import detail as fight_detail
from flagboss.rules.epic.battle import results
from flagboss.rules.epic.game import EPIC
from flagboss.rules.old_world.game import OLD_WORLD
from flagboss.rules.skirmish.results import detail as skirmish_detail
from flagboss.rules.square_grid.game import SQUARE_GRID

FILERS: Filers = {
    EPIC.id: Filer(EPIC, results.detail),
    SQUARE_GRID.id: Filer(SQUARE_GRID, skirmish_detail),
    CLAN_WARS.id: Filer(CLAN_WARS, fight_detail),
    OLD_WORLD.id: Filer(OLD_WORLD, skirmish_detail),
}
