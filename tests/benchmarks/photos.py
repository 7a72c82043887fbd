"""Peak memory and time for a campaign of 300 battles, each with a photo. Linux only, for the memory."""

import os
import re
import subprocess
import sys
import time
from contextlib import closing
from datetime import date, timedelta
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from flagboss.content.load import load_content
from flagboss.rules.campaign.records import Campaign, Detail, Photo, Result, Side
from flagboss.rules.campaign.story import Picture
from flagboss.store.campaigns.photos import add_picture
from flagboss.store.campaigns.results import save_campaign, save_result
from flagboss.store.database import Store
from flagboss.ui.app import application
from flagboss.ui.home import HomeScreen
from flagboss.ui.router import screen_for
from flagboss.ui.window.shell import Shell
from tests.finger import Finger

BATTLES, BUDGET_MIB = 300, 300
SIZE = (1600, 1200)
NAME = "The long war"
JOBS = {  # name: (whose tablet, the file, the taps from Home)
    "Chronicle": ("mine", "chronicle.pdf", ("Campaigns", NAME, "Chronicle")),
    "Send": ("mine", "campaign.flagboss", ("Campaigns", NAME, "Send")),
    "Receive": ("friend", "campaign.flagboss", ("Receive", "Take it in")),
}


def photograph(rng):
    """Coloured noise, which packs no better than a real table of models."""
    grain = Image.frombytes("RGB", (240, 180), rng.randbytes(240 * 180 * 3))
    grain.resize(SIZE, Image.Resampling.BILINEAR).save(jpeg := BytesIO(), "JPEG", quality=85)
    return jpeg.getvalue()


def fill(store, battles):
    rng, campaign = Random(1), Campaign(name=NAME)
    save_campaign(store, campaign)
    sides = (Side(players=("Red",), vp=40), Side(players=("Blue",), vp=25))
    for number in range(battles):
        result = Result(
            campaign=campaign.id, date=date(2010, 1, 1) + timedelta(number), sides=sides, winner=0
        )
        save_result(store, result, Detail())
        add_picture(store, Picture(Photo(result=result.id, width=SIZE[0], height=SIZE[1]), photograph(rng)))
    return campaign


def measure(folder, job):
    """Does one job by taps in the window, and prints the process's peak."""
    home, file, taps = JOBS[job]
    application()
    with closing(Store(folder / home)) as store:
        shell = Shell(store, load_content().content, Random(1), screen_for)
        shell.ask_to_open = shell.ask_to_save = lambda *_: folder / file
        shell.resize(1280, 800)
        shell.push(HomeScreen(shell))
        shell.show()
        start = time.process_time()
        Finger(shell).tap(*taps)
        seconds = time.process_time() - start
    peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    size = (folder / file).stat().st_size / 2**20
    print(f"{job:10}{peak:5.0f} MiB (budget {BUDGET_MIB}){seconds:6.1f} s of CPU, a file of {size:.0f} MiB")


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as folder:
        with closing(Store(Path(folder) / "mine")) as store:
            fill(store, BATTLES)
        print(f"{BATTLES} photos of {SIZE[0]} by {SIZE[1]}, each job in a window of its own", flush=True)
        for job in JOBS:
            subprocess.run([sys.executable, "-m", __spec__.name, folder, job], check=True)


if __name__ == "__main__":
    measure(Path(sys.argv[1]), sys.argv[2]) if sys.argv[1:] else main()
