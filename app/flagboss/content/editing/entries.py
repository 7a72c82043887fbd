"""Adding an entry to any section of a draft, under an id that is free."""

import re
from collections.abc import Collection
from itertools import count

from flagboss.content.editing.draft import Draft
from flagboss.content.loading.card_file import Entry
from flagboss.content.model.library import OWN_FIRE_TABLE

NO_EFFECT = "No effect"
BLANK_TABLE: Entry = {"rows": [{"range": "1+", "title": NO_EFFECT}]}


def free_id(name: str, taken: Collection[str]) -> str:
    plain = re.sub(r"[\W_]+", "-", re.sub("['’]", "", name.lower()))[:40].strip("-") or "own"
    ids = (f"{plain}-{number}" if number > 1 else plain for number in count(1))
    return next(each for each in ids if each not in taken)


def add_entry(draft: Draft, section: str, name: str, figures: Entry | None = None) -> str:
    """Adds an entry to a section, and returns its id."""
    entry_id = free_id(name, {*draft.ids(section), OWN_FIRE_TABLE})
    blank = BLANK_TABLE if section == "tables" else {}
    draft.change(section, entry_id, blank | (figures or {}) | {"name": name})
    return entry_id
