"""Prints when the window was painted, then the sum and the longest of the jobs put off till then."""

import os
import time

WATCHED_SECONDS, TICK = 1.5, 0.001


def measure(application):
    application.processEvents()
    painted, busy = time.time(), []
    while time.time() < painted + WATCHED_SECONDS:
        start = time.perf_counter()
        application.processEvents()
        busy.append(time.perf_counter() - start)
        time.sleep(TICK)
    print(painted, sum(each for each in busy if each > TICK), max(busy), flush=True)
    os._exit(0)
