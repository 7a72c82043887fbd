"""Files finished battles in their campaigns. It loads sqlmodel, so the host imports it only then."""

from flagboss.rules.filers import FILERS
from flagboss.store.campaigns.filing import file_battles
from flagboss.store.database import Store


def file_results(store: Store) -> None:
    file_battles(store, FILERS)
