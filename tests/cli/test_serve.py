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
def serving(*args, stdin=subprocess.DEVNULL, stderr=None):
    command = [sys.executable, "-c", WITHOUT_QT, "serve", "--host", "127.0.0.1", *args]
    env = os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONPATH": os.pathsep.join(sys.path)}
    streams = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": stderr}
    with subprocess.Popen(command, encoding="utf-8", env=env, **streams) as process:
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
    before, device = page.text, page.device
    with serving("--json") as process:
        assert json.loads(process.stdout.readline()) == links
        asyncio.run(play(links["seats"][0], page))
        process.terminate()
        assert process.wait(30) == 0 or sys.platform == "win32"
    assert "Choose Ball" in before
    assert (page.text, page.device) == (before, device)


async def ask(process, answer=lambda: None):
    """Comes with no link and asks for a seat. Returns the host's reply."""
    home = json.loads(process.stdout.readline())["both"].partition("#")[0]
    async with aiohttp.ClientSession() as session, session.ws_connect(home + "socket") as peer:
        for message in ({"type": "hello", "name": "iPad"}, {"type": "ask"}):
            await peer.send_json(message)
            assert (await peer.receive_json(timeout=30))["type"] == "outside"
        answer()
        return await peer.receive_json(timeout=30)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        (b"2\n", {"type": "welcome", "sides": [1]}),
        (b"no\n", {"why": "refused"}),
        (b"\x04", {"why": "unattended"}),
    ],
    ids=["a seat", "a refusal", "Ctrl+D"],
)
def test_a_device_with_no_link_is_answered_at_the_terminal(typed, reply):
    def answer():
        question = next(line for line in process.stderr if "asks for a seat" in line)
        assert "iPad" in question and "2 for Karag" in question
        keyboard.write(typed)

    keyboard, terminal = (os.fdopen(end, "wb", buffering=0) for end in os.openpty())
    with keyboard, terminal, serving("--demo", "--json", stdin=terminal, stderr=subprocess.PIPE) as process:
        assert reply.items() <= asyncio.run(ask(process, answer)).items()
        process.terminate()
        assert process.wait(30) == 0


def test_with_no_terminal_a_device_with_no_link_is_told_to_scan_a_code():
    with serving("--demo", "--json") as process:
        assert "Scan a code" in asyncio.run(ask(process))["message"]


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
