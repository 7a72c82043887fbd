"""Retakes the manual's pictures: python -m tests.screenshots"""

import os
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image
from PySide6.QtTest import QTest

from flagboss.cli.main import main as flagboss
from flagboss.exchange.results.reader import read_results
from flagboss.rules.campaign.records import Campaign
from flagboss.store.campaigns.importing import add_results
from flagboss.store.database import Store
from flagboss.ui import app
from flagboss.ui.home import HomeScreen
from tests.campaigns import SAMPLE
from tests.finger import Finger

IMAGES = Path(__file__).parents[1] / "docs" / "images"
BOOT, HULL = "Gork's Boot", "Front, Hull, row 2 column 3"


def screens(shell):
    finger = Finger(shell)
    finger.tap("Answer 3", "Choose Ball", "Answer 4", "Choose", "Next", "Choose Keep")
    finger.tap("Goff Boyz", "Goffs 23", "Goffs 22", "Goffs 21", "Warriors", "Warriors (Combat Squad) 9")
    finger.tap("Old Grudge", "Void shield 6", "Void shield 5", "Missiles 4", "Score", "Objective 1")
    finger.tap(
        "Turn and menu", "Go to First fire", "Ironway Oath", "Void shield 1", "2. Dragon", "Void shield 1"
    )
    yield "train"
    finger.tap(
        BOOT, "Front, Left turret", "Record Wrecked", "Front, Right foot", "Record Stubbed", "Start a fire"
    )
    finger.tap("Start a fire", HULL, "Record Plates")
    finger.tap("Old Grudge", "Battlecannon", BOOT, HULL, "Answer 6", "Answer 1", "Aim on target", "Answer 2")
    wait_while(lambda: shell.current.seat.odds.busy)
    yield "battle"
    finger.tap("Skip", "Old Grudge", "Doomsday Cannon", BOOT, "Past shields")
    finger.tap("Aim to knock out a weapon")
    wait_while(lambda: shell.current.seat.odds.busy)
    yield "odds"
    finger.tap("Home", "Armies", "Waa-Grimfang")
    yield "builder"
    finger.tap("Print", BOOT)
    wait_while(lambda: shell.current.busy)
    yield "printing"
    go_home(shell)
    finger.tap("Campaigns", "Golgotha", "Standings")
    yield "campaign"
    go_home(shell)
    finger.tap("Own cards", "Edit Great Gargant", "Hits and saves", "View: Rear", "Row 4 column 3")
    yield "own-cards"


def go_home(shell):
    while not isinstance(shell.current, HomeScreen):
        shell.back()


def wait_while(busy):
    QTest.qWait(200)
    while busy():
        QTest.qWait(20)


def keep(picture, name):
    """In 256 colours, which is a third of the size, unless that would put bands in a Gargant's glow."""
    if name in ("battle", "odds"):
        picture.convert("RGB").save(IMAGES / f"{name}.png", optimize=True)
        return
    palette = picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=300)
    palette.save(IMAGES / f"{name}.png", optimize=True)


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        os.environ["FLAGBOSS_HOME"] = folder
        add_results(store, Campaign(name="Golgotha"), read_results(SAMPLE).results)
        application = app.application()
        shell = app.open_window(store, None, Random(1), demo=True)
        shell.resize(1280, 800)
        application.processEvents()
        for name in screens(shell):
            QTest.qWait(800)
            shell.grab().save(f"{folder}/screen.png")
            keep(Image.open(f"{folder}/screen.png"), name)
        shell.close()
        flagboss(["print", "great-gargant", "--paper", "a4", "-o", f"{folder}/card.pdf"])
        page = pypdfium2.PdfDocument(Path(folder, "card.pdf").read_bytes())[0]
        keep(page.render(scale=2, crop=(0, 514, 0, 0)).to_pil(), "card")


if __name__ == "__main__":
    main()
