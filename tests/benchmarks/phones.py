"""A phone's tap to the last of 8 devices having its pages, on loopback.

It plays 200 taps through `flagboss serve`, with the odds on. A browser's drawing is not included.
"""

import asyncio
import json
import subprocess
import sys
import time
import zlib
from statistics import median

import aiohttp

from tests.benchmarks.figures import Figure, percentile_95
from tests.web.phones import Page

BUDGET_MS, BUDGET_KB = 100, 10
TAPS, PAUSE_SECONDS = 200, 0.12
UNITS = ("Gork's Boot", "Old Grudge", "Ironway Oath", "Goff Boyz")
ANSWERS = ("Choose Play on", "Answer 3", "Answer", "Choose", "Front, Hull", "Skip")
ROUND = ("Old Grudge", "Battlecannon", "Gork's Boot", "Front, Hull", "Start a fire", "Undo", "Next")


class Client(Page):
    async def join(self, session, link):
        home, key = link.split("#")
        self.peer = await session.ws_connect(home + "socket", compress=15)
        self.deflate, self.size, self.arrived = zlib.compressobj(1, wbits=-15), 0, 0
        await self.peer.send_json({"type": "hello", "key": key})
        await self.until("pages")

    async def until(self, *kinds):
        while True:
            text = await self.peer.receive_str(timeout=60)
            self.size += len(self.deflate.compress(text.encode()) + self.deflate.flush(zlib.Z_SYNC_FLUSH))
            self.take(message := json.loads(text))
            if message["type"] in kinds:
                return

    async def catch_up(self):
        """The host answers a ping only after the pages that it already owes."""
        await self.peer.send_json({"type": "ping"})
        await self.until("pong")


async def measure(links):
    others = [*links["seats"] * 2, *[links["spectator"]] * 3]
    clients, times, sizes = [Client() for _ in range(8)], [], []
    async with aiohttp.ClientSession() as session:
        for client, link in zip(clients, [links["both"], *others], strict=True):
            await client.join(session, link)
        for client, unit in zip(clients[1:], UNITS * 2, strict=False):
            await client.peer.send_json(client.message_for(client.find(unit)))
            await client.until("done")
        player, script = clients[0], iter(ROUND * TAPS)
        while len(times) < TAPS:
            asked = next(each["asked"] for each in reversed(player.heard) if each["type"] == "pages")
            wanted = ANSWERS if asked else [next(script)]
            name = next((name for start in wanted for name in player.names if name.startswith(start)), None)
            if not name:
                assert not asked, player.names
                continue
            message, start = player.message_for(player.find(name)), time.perf_counter()
            for client in clients:
                client.size = 0
            await player.peer.send_json(message)
            await player.until("done", "refused")
            own = time.perf_counter()
            await asyncio.gather(*(client.catch_up() for client in clients))
            times.append(((own - start) * 1000, (time.perf_counter() - start) * 1000))
            sizes.append(max(client.size for client in clients) / 1024)
            await asyncio.sleep(PAUSE_SECONDS)
    return *zip(*times, strict=True), sizes


def figures(bench):
    serve = "-m", "flagboss", "serve", "--demo", "--host", "127.0.0.1", "--port", "0", "--json"
    env = bench.environment(bench.empty_home())
    with subprocess.Popen([sys.executable, *serve], stdout=subprocess.PIPE, env=env) as host:
        try:
            own, every, sizes = asyncio.run(measure(json.loads(host.stdout.readline())))
        finally:
            host.terminate()
    for what, values, budget, unit in (
        ("A phone's tap, to its own pages", own, None, "ms"),
        ("A phone's tap, to all 8 devices", every, BUDGET_MS, "ms"),
        ("Sent to one device", sizes, BUDGET_KB, "KB"),
    ):
        usual = f"median {median(values):.1f}"
        yield Figure(f"{what}: 95th percentile", percentile_95(values), budget, unit, usual)
