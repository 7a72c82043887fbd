"""The games that file their kills and forces in a campaign."""

from flagboss.rules.campaign.filing import Filer, Filers
from flagboss.rules.epic import results
from flagboss.rules.epic.game import EPIC

FILERS: Filers = {EPIC.id: Filer(EPIC, results.detail)}
