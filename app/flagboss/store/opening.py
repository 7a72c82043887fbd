"""Opens the store for the window, whatever has become of it."""

from pathlib import Path

from flagboss.files.journal import tidy_up
from flagboss.startup import late
from flagboss.store.database import LOSS, OLD_CUSTOM_CARDS, Store, utc_now
from flagboss.store.faults import Damaged


def open_or_start_again(folder: Path) -> Store:
    """Opens the store, setting a damaged one aside and saying so in `LOSS`. Hold the window's lock first."""
    tidy_up(folder)
    try:
        store = Store(folder)
    except Damaged as error:
        place = late.set_aside(folder, utc_now())
        store = Store(folder)
        store.set_setting(LOSS, f"{error} It is kept, as it was, in {place}.")
    if store.setting(OLD_CUSTOM_CARDS):
        late.move_old_cards(store)
    return store
