"""Times `flagboss print` beside a process that writes one reportlab page in the same font."""

import time

from flagboss.paths import bundled
from flagboss.sheets.drawing import FONT_FILES
from tests.benchmarks.figures import Figure
from tests.benchmarks.start import ratio

BUDGET, RUNS = 3, 21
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


def figures(bench):
    def seconds(*arguments):
        start = time.perf_counter()
        bench.python(*arguments)
        return time.perf_counter() - start

    font = bundled() / "resources" / "fonts" / FONT_FILES["regular"]
    printing = "-m", "flagboss", "print", "great-gargant", "-o", "out.pdf"
    # The first of each compiles the libraries' bytecode.
    _, *pairs = ((seconds("-c", ONE_PAGE, font), seconds(*printing)) for _ in range(RUNS + 1))
    times, note = ratio(pairs, "one reportlab page")
    yield Figure("flagboss print great-gargant", times, BUDGET, "×", note)
