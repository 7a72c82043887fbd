import asyncio
import json
import os
import subprocess
import sys
from contextlib import contextmanager

import aiohttp
import pytest
import zxingcpp
from PIL import Image

from flagboss.cli.main import main
from flagboss.paths import bundled
from flagboss.store.lock import WindowLock
from tests.web.phones import Page

SAMPLES = bundled() / "resources" / "samples"
ARMIES = [str(SAMPLES / name) for name in ("waa-grimfang.txt", "karag-dun-stronghold.txt")]
WITHOUT_QT = """
import sys
sys.modules["PySide6"] = None
from flagboss.cli.main import main
sys.exit(main(sys.argv[1:]))
"""


@contextmanager
def serving(*args):
    command = [sys.executable, "-c", WITHOUT_QT, "serve", "--host", "127.0.0.1", *args]
    env = os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=env) as process:
        try:
            yield process
        finally:
            process.kill()


async def play(link, page, *names):
    home, key = link.split("#")
    async with aiohttp.ClientSession() as session, session.ws_connect(home + "socket") as peer:
        await peer.send_json({"type": "hello", "key": key, "device": page.device})
        for _ in ("welcome", "pages"):
            page.take(await peer.receive_json(timeout=30))
        for name in names:
            await peer.send_json(page.message_for(page.find(name)))
            while (message := await peer.receive_json(timeout=30))["type"] != "done":
                page.take(message)


def test_it_needs_no_qt_holds_the_lock_and_after_a_kill_has_the_same_links_and_battle(home):
    page = Page()
    with serving(*ARMIES, "--port", "0", "--json") as process:
        links = json.loads(process.stdout.readline())
        assert len({*links["seats"], links["spectator"], links["both"]}) == 4
        asyncio.run(play(links["seats"][0], page, "Answer 1"))
        assert not WindowLock(home).take()
    undo, device = page.find("Undo")["sub"], page.device
    with serving("--json") as process:
        assert json.loads(process.stdout.readline()) == links
        asyncio.run(play(links["seats"][0], page))
        process.terminate()
        assert process.wait(30) == 0 or sys.platform == "win32"
    assert "starting power fields" in undo
    assert (page.find("Undo")["sub"], page.device) == (undo, device)


def test_the_code_in_the_terminal_reads_as_its_link():
    with serving("--demo", "--port", "0") as process:
        process.stdout.readline()
        link = process.stdout.readline().split()[-1]
        lines = list(iter(lambda: process.stdout.readline().rstrip("\n"), ""))
    picture = Image.new("L", (len(lines[0]), 2 * len(lines)))
    picture.putdata([255 if each in lit else 0 for line in lines for lit in ("█▀", "█▄") for each in line])
    larger = picture.resize((picture.width * 6, picture.height * 6), Image.Resampling.NEAREST)
    assert zxingcpp.read_barcode(larger).text == link


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "no battle is in progress"),
        (ARMIES[:1], "two army files"),
        ([*ARMIES, "--demo"], "two army files"),
        ([ARMIES[0], "missing.txt"], "missing.txt"),
        (["--demo", "--port", "70000"], "0 to 65535"),
    ],
)
def test_bad_arguments_are_named(capsys, args, cause):
    assert main(["serve", "--host", "127.0.0.1", *args]) == 2
    assert cause in capsys.readouterr().err


def test_it_does_not_run_beside_the_window(capsys, home):
    lock = WindowLock(home)
    assert lock.take()
    assert main(["serve", "--demo", "--host", "127.0.0.1"]) == 2
    lock.release()
    assert "already open" in capsys.readouterr().err
