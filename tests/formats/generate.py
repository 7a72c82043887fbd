"""Writes the stored samples of this release's formats: `python -m tests.formats.generate`.

Each folder is named for its database version. It refuses to write a version's samples again, so remove the
folder first, and only if that version is not yet released.
"""

import gzip
import json
from contextlib import closing
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from flagboss.content.editing.draft import Draft
from flagboss.content.load import load_content
from flagboss.rules.core.mending import Mender, NewAnswer
from flagboss.rules.epic.army import Army
from flagboss.store.armies import delete_army, list_armies, save_army
from flagboss.store.backups.archive import write_backup
from flagboss.store.battles import list_battles
from flagboss.store.campaigns.photos import pictures_of
from flagboss.store.campaigns.results import entries_of, list_campaigns
from flagboss.store.database import Store
from flagboss.store.deleted import copies
from flagboss.store.sharing.sending import send
from tests.formats.everything import EVERYTHING, write_everything
from tests.formats.stored_names import LISTED, write_names
from tests.tablet import fill, gargant, reopen

HERE = Path(__file__).parent
DATABASE, BACKUP, SHARED, EXPECTED = "flagboss.db.gz", "backup.zip", "campaign.flagboss", "expected.json"
MADE = datetime(1994, 5, 8, 12, tzinfo=UTC)


def seen_in(store):
    """What a player would find, in terms that a later version can still give."""
    (listed,), (army,), (campaign,) = list_battles(store), list_armies(store), list_campaigns(store)
    ((result, detail),) = entries_of(store, campaign.id)
    play = reopen(store, listed.id)
    return {
        "battle": listed.summary["sides"],
        "units": len(play.state.pieces),
        "log": [step.label for step in play.done],
        "fires": gargant(play).fires,
        "asking": play.request and type(play.request).__name__,
        "army": [army.name, sum(1 for _ in army.picks()), *(fit.name for fit in army.machines())],
        "campaign": [campaign.name, *(player.name for player in campaign.players)],
        "result": [result.date.isoformat(), result.place, *(side.vp for side in result.sides)],
        "kills": [kill.what for kill in detail.kills],
        "photos": [sha256(each.jpeg).hexdigest() for each in pictures_of(store, result.id)],
    }


def delete_some(store):
    """Leaves a record and a copy in Recently deleted."""
    save_army(store, army := Army(name="Da Lost Boyz"))
    delete_army(store, army.id)
    (draft := Draft(store.folder)).change("cards", "great-gargant", {"points": 999})
    copies.reset_cards(store, draft, [("cards", "great-gargant")], "Great Gargant")


def mend_the_last_roll(play):
    mender, place = Mender(play), (play.cursor - 1, 0)
    old = mender.answered(place)
    mender.mend(NewAnswer(place, next(each for each in old.request.answers() if each != old.answer)))


def generate(into):
    with TemporaryDirectory() as scratch:
        with closing(Store(Path(scratch), lambda: MADE)) as store:
            (folder := into / f"version-{store.version}").mkdir()
            battle_id, campaign = fill(store, load_content().content)
            mend_the_last_roll(reopen(store, battle_id))
            delete_some(store)
            send(store, "campaign", campaign.id, folder / SHARED)
            write_backup(store.folder, folder / BACKUP, MADE)
            (folder / EXPECTED).write_text(json.dumps(seen_in(store), indent=1) + "\n", encoding="utf-8")
        (folder / DATABASE).write_bytes(gzip.compress(store.path.read_bytes(), mtime=0))
    with TemporaryDirectory() as scratch:
        write_everything(folder / EVERYTHING, Path(scratch), MADE)
    write_names(folder / LISTED.name)
    return folder


if __name__ == "__main__":
    print(generate(HERE))
    write_names(LISTED)
