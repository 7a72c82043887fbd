"""Kills a process at random moments, again and again: `python -m tests.store.kills 1000`.

The kills are shared between a battle and the jobs of `tests.store.killed_jobs`. In a battle, the victim
reports each tap before it is saved and again once it would show. What is then on disk must be the last tap
shown, or the one under way.
"""

import sys
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from flagboss.content.load import load_content
from flagboss.host.backups import AutomaticBackups
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.store.backups.archive import check_backup, database_problem
from flagboss.store.backups.automatic import list_backups
from flagboss.store.database import News, Store
from tests.store.killed_jobs import JOBS, PROCESSES, kill_jobs
from tests.tablet import new_battle, reopen

MOST_TAPS = 120


@dataclass
class Reporting:
    journal: object
    pipe: object

    def write(self, number, step, summary):
        self.pipe.send(("saving", number + 1, step))
        self.journal.write(number, step, summary)
        self.pipe.send(("shown",))

    def move(self, cursor, summary):
        self.pipe.send(("saving", cursor, None))
        self.journal.move(cursor, summary)
        self.pipe.send(("shown",))


def victim(folder, content, seed, pipe):
    store, rng = Store(folder), Random(seed)
    automatic = AutomaticBackups(store, print)
    battle_id, play = new_battle(store, content)
    pipe.send(battle_id)
    play.journal = Reporting(play.journal, pipe)
    for _ in Autoplayer(play, rng, random_edits=0.02).gestures():
        if rng.random() < 0.1:
            play.undo()
            play.redo()
        if rng.random() < 0.02:
            automatic.hear(News.BATTLE_FINISHED)


def kill_once(folder, content, rng, tally):
    reader, writer = PROCESSES.Pipe(duplex=False)
    process = PROCESSES.Process(target=victim, args=(folder, content, rng.random(), writer), daemon=True)
    process.start()
    writer.close()
    battle_id = reader.recv()
    reports = [reader.recv() for _ in range(rng.randrange(2 * MOST_TAPS))]
    time.sleep(rng.random() / 200)
    process.kill()
    process.join()
    with suppress(EOFError, OSError), reader:
        while True:
            reports.append(reader.recv())
    shown = saving = (0, [])
    for report, *what in reports:
        if report == "shown":
            shown = saving
            tally["taps"] += 1
        else:
            cursor, step = what
            saving = (cursor, [*shown[1][: cursor - 1], step] if step else shown[1])
    with closing(Store(folder)) as store:
        play = reopen(store, battle_id)
        tally["damaged"] += bool(database_problem(store.path))
    tally["in mid-save"] += saving != shown
    tally["lost"] += (play.cursor, play.steps) not in (shown, saving)
    for backup in list_backups(folder):
        check_backup(backup.path)


def main(kills):
    content, rng, tally = load_content().content, Random(1), Counter()
    in_battle = kills // (len(JOBS) + 1)
    with TemporaryDirectory(prefix="flagboss-") as folder:
        for _ in range(in_battle):
            kill_once(Path(folder, "battles"), content, rng, tally)
        jobs = kill_jobs(kills - in_battle, content, rng, Path(folder))
    print(f"battle: {in_battle} kills ({tally['in mid-save']} in mid-save) after {tally['taps']:,} taps")
    for job, found in jobs.items():
        outcomes = ", ".join(f"{found[each]} {each}" for each in ("old", "new", "broken"))
        print(f"{job}: {outcomes} ({found['left a journal']} left a journal)")
    broken = sum(found["broken"] for found in jobs.values())
    print(f"{kills} kills: {tally['lost']} lost a tap, {tally['damaged'] + broken} left a broken folder")
    return bool(tally["lost"] or tally["damaged"] or broken)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
