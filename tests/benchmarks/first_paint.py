"""Runs in the window. Prints when it was painted, and how long each job took that was put off till then."""

import json
import os
import time

TICK = 0.001


def measure(application, watched_seconds):
    application.processEvents()
    painted, busy = time.time(), []
    while time.time() < painted + float(watched_seconds):
        start = time.perf_counter()
        application.processEvents()
        busy.append(time.perf_counter() - start)
        time.sleep(TICK)
    print(json.dumps({"painted": painted, "jobs": [each for each in busy if each > TICK]}), flush=True)
    os._exit(0)
