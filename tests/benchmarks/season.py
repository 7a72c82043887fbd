"""The taps that need all that a campaign has left behind, with every rule on, at 100 battles and at 1,000.

python -m tests.benchmarks.season

Processor time, the first time and again. "Held" is the part in the window's own thread. Printing comes
first, so it pays for the count that the next two go on from.
"""

import time
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from flagboss.content.load import load_content
from flagboss.store.database import Store
from flagboss.ui.app import application
from flagboss.ui.home import HomeScreen
from flagboss.ui.router import screen_for
from flagboss.ui.window.shell import Shell
from tests.benchmarks.campaign import SIZES, fill, whole_battle
from tests.campaigns import EVERYTHING
from tests.finger import Finger

CAMPAIGN = ("Campaigns", "The long war")
ROUTES = (("Print",), (*CAMPAIGN, "Battle ", "Aftermath"), (*CAMPAIGN, "Next battle"), (*CAMPAIGN, "The war"))


def last_tap(shell, route):
    finger = Finger(shell)
    shell.back(1)
    finger.tap(*route[:-1])
    button, start, own_start = finger.find(route[-1]), time.process_time(), time.thread_time()
    button.tap()
    return (time.process_time() - start) * 1000, (time.thread_time() - own_start) * 1000


def main():
    app, content = application(), load_content().content
    detail = whole_battle(content)
    print(f"{'Milliseconds':28}{'First':>8}{'held':>8}{'Again':>8}{'held':>8}")
    for size in SIZES:
        with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
            fill(store, size, detail, options=EVERYTHING)
            shell = Shell(store, content, Random(1), screen_for)
            shell.resize(1280, 800)
            shell.push(HomeScreen(shell))
            shell.show()
            app.processEvents()
            for route in ROUTES:
                times = (*last_tap(shell, route), *last_tap(shell, route))
                print(f"{route[-1]:14}{size:>6,} battles", *(f"{each:7.0f}" for each in times))
            shell.close()


if __name__ == "__main__":
    main()
