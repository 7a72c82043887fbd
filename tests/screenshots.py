"""Retakes the manual's pictures: python -m tests.screenshots. The phones' picture needs Chromium."""

import os
from contextlib import closing
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image
from PySide6.QtTest import QTest

from flagboss.cli.main import main as flagboss
from flagboss.content.load import load_content
from flagboss.exchange.results.reader import read_results
from flagboss.rules.campaign.records import Campaign
from flagboss.store.campaigns.importing import add_results
from flagboss.store.database import Store
from flagboss.ui import app
from flagboss.ui.home import HomeScreen
from tests.campaigns import SAMPLE
from tests.finger import Finger
from tests.phones import chromium
from tests.web.tours import resize, tour

IMAGES = Path(__file__).parents[1] / "docs" / "images"
BOOT, HULL = "Gork's Boot", "Front, Hull, row 2 column 3"
PHONE, GAP = (390, 780), 12
PHONE_PAGES = {"orders": ("board",), "shooting": ("to hit", "fight")}


def screens(shell):
    finger = Finger(shell)
    finger.tap("Answer 3", "Choose Ball", "Answer 4", "Choose", "Next", "Choose Keep")
    finger.tap("Goff Boyz", "Goffs 23", "Goffs 22", "Goffs 21", "Warriors", "Warriors (Combat Squad) 9")
    finger.tap("Old Grudge", "Void shield 6", "Void shield 5", "Missiles 4", "Score", "Objective 1")
    finger.tap("Turn and menu", "Go to First fire", "Tick off Kustom Kannon", "Tick off Robot")
    finger.tap("Ironway Oath", "Void shield 1", "2. Dragon", "Void shield 1")
    yield "train"
    finger.tap(
        BOOT, "Front, Left turret", "Record Wrecked", "Front, Right foot", "Record Stubbed", "Start a fire"
    )
    finger.tap("Start a fire", HULL, "Record Plates")
    finger.tap("Old Grudge", "Battlecannon", BOOT, "Front, Boiler")
    finger.tap("Answer 6", "Answer 1", "Aim on target", "Answer 2")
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


def phone_pages(folder):
    content = load_content().content
    with chromium() as browser:
        for name, wanted in PHONE_PAGES.items():
            with (
                closing(Store(Path(folder, name))) as store,
                tour(name, browser, store, content) as (phone, pages),
            ):
                resize(phone, PHONE)
                for page in pages:
                    if page in wanted:
                        yield Image.open(BytesIO(phone.page.screenshot(animations="disabled", scale="css")))
                    if page == wanted[-1]:
                        break


def side_by_side(pictures):
    width, height = PHONE
    row = Image.new("RGB", (len(pictures) * (width + GAP) - GAP, height), "white")
    for place, picture in enumerate(pictures):
        row.paste(picture, (place * (width + GAP), 0))
    return row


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
        shell.showNormal()  # It opens maximised on the small offscreen display.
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
        keep(side_by_side(list(phone_pages(folder))), "phone-pages")


if __name__ == "__main__":
    main()
