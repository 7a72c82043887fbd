"""The server, over real sockets on loopback."""

import asyncio
import socket
from contextlib import closing
from types import SimpleNamespace

import aiohttp
import ifaddr
import pytest

from flagboss import limits
from flagboss.errors import BadInput
from flagboss.web.addresses import local_addresses
from flagboss.web.server import MOST_UNSENT, Server
from tests.web.phones import Page

LOOPBACK = "127.0.0.1"


@pytest.fixture
def visit(table, server):
    """Runs a client's coroutine, and the host's jobs beside it."""

    async def both(client):
        async with aiohttp.ClientSession(server.home(LOOPBACK)) as session, asyncio.timeout(30):
            task = asyncio.create_task(client(session))
            while not task.done():
                table.settle()
                await asyncio.sleep(0.002)
            return task.result()

    return lambda client: asyncio.run(both(client))


async def join(session, table, role="both"):
    peer, page = await session.ws_connect("/socket"), Page()
    await peer.send_json({"type": "hello", "key": table.sharing.passes.links[role]})
    await until(peer, page, "pages")
    return peer, page


async def until(peer, page, kind):
    page.take(await peer.receive_json())
    while page.heard[-1]["type"] != kind:
        page.take(await peer.receive_json())
    return page.heard[-1]


def test_a_tap_reaches_every_device(visit, table):
    async def client(session):
        (peer, page), (other, watcher) = await join(session, table), await join(session, table, "spectator")
        await peer.send_json(page.message_for(page.find("Next")))
        await until(peer, page, "done")
        await until(other, watcher, "pages")
        return watcher.text

    assert "Turn 1: initiative" in visit(client)


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/theme.json", {}, 200),
        ("/fonts/RobotoCondensed-Bold.ttf", {}, 200),
        ("/flagboss.db", {}, 404),
        ("/static/..%2Fserver.py", {}, 404),
        ("/theme.json", {"Host": "club.example"}, 403),
        ("/socket", {"Origin": "http://club.example"}, 403),
        ("/socket", {"Origin": "null"}, 403),
    ],
)
def test_it_serves_only_its_own_files_to_its_own_page(visit, path, headers, status):
    async def client(session):
        async with session.get(path, headers=headers) as response:
            return response

    response = visit(client)
    assert response.status == status
    assert status != 200 or "default-src 'self'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("{", "Invalid JSON"), ('{"type": "tap"}', "session"), (" " * (limits.MESSAGE_BYTES + 1), "16 KB")],
    ids=["not JSON", "incomplete", "too long"],
)
def test_a_bad_message_is_answered_and_the_device_plays_on(visit, table, text, cause):
    async def client(session):
        peer, page = await join(session, table)
        await peer.send_str(text)
        error = await until(peer, page, "error")
        await peer.send_json({"type": "ping"})
        await until(peer, page, "pong")
        return error["message"]

    assert cause in visit(client)


def test_a_device_that_sends_too_fast_is_told_and_dropped(visit, table, monkeypatch):
    monkeypatch.setattr("flagboss.web.server.time", SimpleNamespace(monotonic=lambda: 0))

    async def client(session):
        peer, _ = await join(session, table)
        for _ in range(limits.MESSAGES_A_SECOND):
            await peer.send_json({"type": "ping"})
        return [frame.json() async for frame in peer]

    assert any("50 messages a second" in each.get("message", "") for each in visit(client))


def test_the_line_of_a_removed_device_is_not_cut_while_it_is_still_sending(visit, table, monkeypatch):
    """A line that is cut with data unread is reset, and a browser then loses the reason."""
    monkeypatch.setattr("flagboss.web.server.GOODBYE_SECONDS", 20)

    async def client(session):
        peer, page = await join(session, table)
        table.sharing.remove(table.sharing.devices[0])
        for _ in range(5):
            await asyncio.sleep(0.02)
            await peer.send_json({"type": "resize"})
        return await until(peer, page, "outside"), await peer.receive()

    outside, last = visit(client)
    assert (outside["why"], last.type) == ("removed", aiohttp.WSMsgType.CLOSE)


def test_a_device_that_stops_reading_is_dropped_and_holds_nobody_up(visit, table):
    async def client(session):
        unread, _ = await join(session, table, "spectator")
        peer, page = await join(session, table)
        slow = table.sharing.devices[0]
        line = slow.connection
        for _ in range(3 * MOST_UNSENT):
            line.send({"type": "pong", "padding": "x" * 100_000})
        await peer.send_json(page.message_for(page.find("Next")))
        await until(peer, page, "done")
        while slow.connection:
            await asyncio.sleep(0.01)
        await unread.close()

    visit(client)


def test_closing_tells_the_devices_and_frees_the_port_for_next_time(visit, table, server):
    async def client(session):
        peer, page = await join(session, table)
        server.close()
        return await until(peer, page, "outside")

    assert visit(client)["why"] == "closed"
    assert not table.sharing.battle.seats
    table.restart()
    with closing(Server(table.sharing, LOOPBACK)) as again:
        assert again.link("first", LOOPBACK) == server.link("first", LOOPBACK)


def test_a_port_in_use_is_named(table):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(BadInput, match=f"Could not listen on 127.0.0.1, port {port}: .") as refusal:
            Server(table.sharing, LOOPBACK, port)
    assert "Unknown error" not in str(refusal.value) and "attempting" not in str(refusal.value)


def test_the_likeliest_address_comes_first(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "eth1": "169.254.3.4",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.5",
        "wlan0": "192.168.1.20",
        "wlan1": ("fe80::1", 0, 0),
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert local_addresses() == ["192.168.1.20", "10.0.0.5", "172.17.0.1", "169.254.3.4"]
    del adapters[1:]
    assert local_addresses() == [LOOPBACK]
