"""A tap's commit with and without a backup under way: `python -m tests.benchmarks.backups`."""

from contextlib import closing
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from flagboss.host.backups import AutomaticBackups
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.store.backups.automatic import list_backups
from flagboss.store.backups.restoring import restore
from flagboss.store.battles import list_battles
from flagboss.store.database import News, Store
from tests.benchmarks.library import BATTLES, EVENTS, build, events_in
from tests.tablet import reopen

COPY_THE_LOG = """INSERT INTO step SELECT battle.id, number, data FROM battle, step
                  WHERE battle.id != step.battle"""


def taps(play, going_on):
    times = []
    while going_on(len(times)):
        start = perf_counter()
        play.redo() if play.undone else play.undo()
        times.append(1000 * (perf_counter() - start))
        sleep(0.005)
    cuts = quantiles(times, n=20)
    return f"median {cuts[9]:.1f} ms, 95th percentile {cuts[18]:.1f} ms"


def fight(play):
    for _ in Autoplayer(play, Random(1), turns=5).gestures():
        if events_in(play) >= EVENTS:
            break


def main():
    with TemporaryDirectory() as scratch:
        build(folder := Path(scratch), 1)
        with closing(Store(folder)) as store, closing(AutomaticBackups(store, print)) as automatic:
            fight(reopen(store, list_battles(store)[0].id))
            with store.session() as session:
                connection = session.connection()
                connection.exec_driver_sql(COPY_THE_LOG)
            play = reopen(store, list_battles(store, limit=1)[0].id)
            print("Commit:", taps(play, lambda done: done < 300))
            start = perf_counter()
            automatic.hear(News.BATTLE_FINISHED)
            print("Commit during a backup:", taps(play, lambda done: not list_backups(folder)))
            took, path = perf_counter() - start, list_backups(folder)[0].path
            print(f"Backup of {BATTLES} whole battles: {took:.1f} s, {path.stat().st_size / 2**20:.1f} MB")
            start = perf_counter()
            restore(folder, path)
            print(f"Restore: {perf_counter() - start:.1f} s")


if __name__ == "__main__":
    main()
