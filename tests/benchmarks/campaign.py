"""The time to open and page through a campaign of 100 battles, and of 1,000, each with all its kills."""

import os
import sys
import time
from contextlib import ExitStack, closing
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.insert(0, str(Path(__file__).parents[2]))

from flagboss.content.load import load_content
from flagboss.exchange.files import sample_armies
from flagboss.rules.campaign.records import Campaign, Result, Side, ahead
from flagboss.rules.epic.autoplay.player import Autoplayer
from flagboss.rules.epic.battle import results
from flagboss.rules.epic.game import unsaved_battle
from flagboss.store.campaigns.results import save_campaign, save_result
from flagboss.store.database import Store
from flagboss.ui.app import application
from flagboss.ui.campaigns.library import CampaignsScreen
from flagboss.ui.router import screen_for
from flagboss.ui.window.shell import Shell
from tests.finger import Finger, words_of

SIZES = (100, 1000)
ROUNDS = 9
PLAYERS = ("Red", "Blue", "Green", "Gold", "Black", "White")
JOBS = {
    "Open the campaign": "The long war",
    "Turn a page of battles": "Next page",
    "Jump to the last page": "Last page",
    "Open a battle": "Battle ",
    "Go back to the list": "Back",
    "Show the standings": "Standings",
    "Begin the service records": "Records",
    "Finish tallying them": "",
    "Turn a page of them": "Next page",
    "Show the hall of fame": "Hall of fame",
}


def whole_battle(content):
    play = unsaved_battle(content, *sample_armies(content), Random(1))
    for _ in Autoplayer(play, Random(1)).gestures():
        pass
    return results.detail(play.state)


def fill(store, size, detail, **more):
    dice, campaign = Random(1), Campaign(name="The long war", **more)
    save_campaign(store, campaign)
    for number in range(size):
        sides = [
            Side(players=(name,), army=f"{name} army", vp=dice.randrange(60))
            for name in dice.sample(PLAYERS, 2)
        ]
        when, winner = date(2010, 1, 1) + timedelta(3 * number), ahead(sides[0].vp, sides[1].vp)
        result = Result(campaign=campaign.id, date=when, name=f"Battle {number}", sides=sides, winner=winner)
        save_result(store, result, detail)


def one_round(finger, app, times):
    for job, name in JOBS.items():
        button = name and finger.find(name)
        start = time.process_time()
        if button:
            button.tap()
        else:
            while "Counting the kills" in words_of(finger.shell.current.page.view):
                app.processEvents()
        finger.shell.repaint()
        times[job].append(time.process_time() - start)
    finger.tap("Back")


def main():
    app, content = application(), load_content().content
    detail = whole_battle(content)
    times = {size: {job: [] for job in JOBS} for size in SIZES}
    with TemporaryDirectory() as folder, ExitStack() as stores:
        fingers = {}
        for size in SIZES:
            store = stores.enter_context(closing(Store(Path(folder) / str(size))))
            fill(store, size, detail)
            shell = Shell(store, content, Random(1), screen_for)
            shell.resize(1280, 800)
            shell.push(CampaignsScreen(shell))
            fingers[size] = Finger(shell)
        # By turns, so that a busy machine slows both alike.
        for size in SIZES * ROUNDS:
            fingers[size].shell.show()
            app.processEvents()
            one_round(fingers[size], app, times[size])
            fingers[size].shell.hide()
    print(f"CPU time, median of {ROUNDS}; {len(detail.fighters)} units, {len(detail.kills)} kills a battle")
    print(f"{'':32}{'100 battles':>14}{'1,000 battles':>16}{'ratio':>8}")
    for job in JOBS:
        few, lots = (median(times[size][job]) * 1000 for size in SIZES)
        ratio = f"{lots / few:8.2f}" if JOBS[job] else ""
        print(f"{job:32}{few:11.1f} ms{lots:13.1f} ms{ratio}")


if __name__ == "__main__":
    main()
