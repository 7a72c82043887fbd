"""Retakes the manual's pictures: python -m tests.screenshots"""

import os
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pypdfium2

from flagboss.cli.main import main as flagboss
from flagboss.store.database import Store
from flagboss.ui import app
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
    finger.tap("Old Grudge", "Battlecannon", BOOT, HULL, "Answer 6", "Answer 1", "Aim on target", "Answer 2")
    yield "battle"
    finger.tap("Home", "Armies", "Waa-Grimfang")
    yield "builder"


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        os.environ["FLAGBOSS_HOME"] = folder
        application = app.application()
        shell = app.open_window(store, None, Random(1), demo=True)
        shell.resize(1280, 800)
        application.processEvents()
        for name in screens(shell):
            application.processEvents()
            shell.grab().save(str(IMAGES / f"{name}.png"))
        shell.close()
        flagboss(["print", "great-gargant", "--paper", "a4", "-o", f"{folder}/card.pdf"])
        page = pypdfium2.PdfDocument(Path(folder, "card.pdf").read_bytes())[0]
        page.render(scale=2, crop=(0, 470, 0, 0), grayscale=True).to_pil().save(IMAGES / "card.png")


if __name__ == "__main__":
    main()
