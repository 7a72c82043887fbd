"""Kills a restore, a receive, an import or a card save at a random moment: see `tests.store.kills`.

After the next start, the data folder must be wholly as it was or wholly as the finished job leaves it.
"""

import multiprocessing
import os
import shutil
import sys
import time
from collections import Counter
from contextlib import closing, redirect_stdout, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from io import StringIO
from itertools import cycle, islice, pairwise
from pathlib import Path
from unittest.mock import patch

from flagboss.cli.main import main as command
from flagboss.content.editing import sets
from flagboss.content.load import load_content
from flagboss.content.loading.folder import set_in_use
from flagboss.exchange.army_text import read_army_text
from flagboss.files.journal import JOURNAL
from flagboss.files.saving import DRAFT
from flagboss.paths import DATABASE
from flagboss.store.armies import save_army
from flagboss.store.backups.archive import check_backup, database_problem, write_backup
from flagboss.store.backups.automatic import list_backups
from flagboss.store.backups.restoring import restore
from flagboss.store.database import Store
from flagboss.store.opening import open_or_start_again
from flagboss.store.sharing.receiving import Keep, compare, merge
from flagboss.store.sharing.sending import send
from tests.tablet import everything, fill, new_battle

# Forking spares each victim its imports. No database is open here at that moment.
PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
NOON = datetime(2030, 6, 14, 12, tzinfo=UTC)
CHEAP, DEAR = "[cards.slasher-gargant]\npoints = 111\n", "[cards.slasher-gargant]\npoints = 999\n"


def restore_a_backup(folder, files):
    restore(folder, files / "backup.zip")


def receive_an_army(folder, files):
    with closing(Store(folder, lambda: NOON)) as store:
        merge(store, compare(store, files / "army.flagboss", {}), {}, Keep.THEIRS)


def import_results(folder, files):
    with redirect_stdout(StringIO()):
        assert command(["campaign", "import", "Winter League", str(files / "results.csv")]) == 0


def save_a_card(folder, files):
    sets.write_set(set_in_use(folder), DEAR.encode())


def start_a_set(folder, files):
    sets.new_set(folder, "Tournament", DEAR)


def rename_a_set(folder, files):
    sets.rename_set(set_in_use(folder), "Club night")


JOBS = (restore_a_backup, receive_an_army, import_results, save_a_card, start_a_set, rename_a_set)


def furnish(files, content):
    """Writes the folder that each job starts from, and the files that the jobs bring in."""
    with closing(Store(files / "theirs")) as store:
        fill(store, content)
        for name in ("Mine", "Club", "Theirs"):
            sets.new_set(store.folder, name, DEAR)
        (store.folder / "notes").mkdir()
        (store.folder / "notes" / "rules.txt").write_text("a folder here, and a file there")
        write_backup(store.folder, files / "backup.zip", NOON)
        save_army(store, army := read_army_text("Slasher Gargant", load_content(store.folder).content))
        send(store, "army", army.id, files / "army.flagboss")
    with closing(Store(files / "before")) as store:
        new_battle(store, content)
        for name in ("Old", "Mine"):
            sets.new_set(store.folder, name, CHEAP)
        (store.folder / "notes").write_text("a file here, and a folder there")
    rows = (f"1994-05-{day:02},Orks,Squats,{40 + day},25" for day in range(1, 29))
    (files / "results.csv").write_text("\n".join(("Date,Player 1,Player 2,VP 1,VP 2", *rows)))


def state_of(folder, job):
    """Every row and file. An import makes up ids and reads the clock, so its rows are only counted."""
    rows, files = everything(folder)
    if job is import_results:
        rows = {table: len(found) for table, found in rows.items()}
    return rows, files


def fresh_copy(files):
    shutil.rmtree(files / "home", ignore_errors=True)
    return shutil.copytree(files / "before", files / "home")


def victim(job, folder, files, pipe):
    """Names each step on the disk as it comes to it, so that a kill can be aimed among them."""

    def report(event, args):
        if event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "sqlite3.connect"):
            pipe.send_bytes(b"step")

    os.environ["FLAGBOSS_HOME"] = str(folder)
    sys.addaudithook(report)
    pipe.send_bytes(b"begun")
    job(folder, files)


def next_start(folder, files):
    open_or_start_again(folder).close()


def run(job, folder, files, steps=None, seconds=0.0):
    """Kills it so many seconds after so many steps. Returns each step's time, and whether it was killed."""
    reader, writer = PROCESSES.Pipe(duplex=False)
    process = PROCESSES.Process(target=victim, args=(job, folder, files, writer), daemon=True)
    process.start()
    writer.close()
    times = []
    with reader:
        with suppress(EOFError):
            while steps is None or len(times) <= steps:
                reader.recv_bytes()
                times.append(time.perf_counter())
        if steps is not None:
            time.sleep(seconds)
            process.kill()
        times.append(time.perf_counter())
        process.join()
    assert process.exitcode != 1, f"{job.__name__} failed"
    return times, process.exitcode != 0


@dataclass
class Trial:
    """A job, with how it goes when it is left to finish."""

    job: object
    files: Path

    def __post_init__(self):
        folder = fresh_copy(self.files)
        self.old = state_of(folder, self.job)
        times, _ = run(self.job, folder, self.files)
        self.new = state_of(folder, self.job)
        self.gaps = [later - earlier for earlier, later in pairwise(times)]
        assert self.new != self.old

    def kill_once(self, rng, tally):
        """Half of the kills are spread over its time, and half over its steps, which crowd its end."""
        killed = False
        while not killed:
            folder = fresh_copy(self.files)
            (step,) = rng.choices(range(len(self.gaps)), rng.choice((self.gaps, None)))
            _, killed = run(self.job, folder, self.files, step, rng.random() * self.gaps[step])
        if (folder / JOURNAL).exists():
            tally["left a journal"] += 1
            run(next_start, folder, self.files, rng.randrange(12))
        tally[self.outcome(folder)] += 1

    def outcome(self, folder):
        next_start(folder, self.files)
        for backup in list_backups(folder):
            check_backup(backup.path)
        litter = [*folder.rglob(f"{DRAFT}*"), *folder.glob(JOURNAL)]
        if litter or database_problem(folder / DATABASE):
            return "broken"
        state = state_of(folder, self.job)
        if state == self.old:
            return "old"
        return "new" if state == self.new else "broken"


def kill_jobs(kills, content, rng, files):
    """Shares the kills among the jobs. Returns each job's tally."""
    furnish(files, content)
    # Once here, so that no victim spends its life on imports.
    for job in JOBS:
        with patch.dict(os.environ, FLAGBOSS_HOME=str(folder := fresh_copy(files))):
            job(folder, files)
    trials, tallies = [Trial(job, files) for job in JOBS], {job: Counter() for job in JOBS}
    for trial in islice(cycle(trials), kills):
        trial.kill_once(rng, tallies[trial.job])
    return {job.__name__.replace("_", " "): tally for job, tally in tallies.items()}
