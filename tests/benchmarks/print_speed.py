"""Times `flagboss print` beside a process that writes one reportlab page in the same font."""

import os
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from flagboss.paths import bundled
from flagboss.sheets.drawing import FONT_FILES

RUNS = 21
ONE_PAGE = """
import sys
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
registerFont(TTFont("text", sys.argv[1]))
canvas = Canvas("page.pdf")
canvas.setFont("text", 10)
canvas.drawString(10, 10, "Gargant")
canvas.save()
"""


def main():
    resources = bundled() / "resources"
    printing = ["-m", "flagboss", "print", "-o", "out.pdf"]
    jobs = {
        "one reportlab page": ["-c", ONE_PAGE, resources / "fonts" / FONT_FILES["regular"]],
        "great-gargant": [*printing, "great-gargant"],
        "the Ork sample's pack": [*printing, resources / "samples" / "waa-grimfang.txt"],
    }
    with TemporaryDirectory() as folder:
        # As installed: with compiled bytecode, and none of the player's own cards.
        env = os.environ | {
            "FLAGBOSS_HOME": "none",
            "PYTHONPYCACHEPREFIX": folder,
            "PYTHONDONTWRITEBYTECODE": "",
        }

        def seconds(arguments):
            start = time.perf_counter()
            subprocess.run([sys.executable, *arguments], cwd=folder, env=env, check=True)
            return time.perf_counter() - start

        _, *runs = ([seconds(job) for job in jobs.values()] for _ in range(RUNS + 1))
    for place, name in enumerate(jobs):
        taken, ratio = median(run[place] for run in runs), median(run[place] / run[0] for run in runs)
        print(f"{name:24}{taken:5.2f} s {ratio:5.1f} x")


if __name__ == "__main__":
    main()
