"""`flagboss serve`: hosts a battle for browsers, with no window."""

import json
import signal
import sys
from argparse import Namespace
from contextlib import ExitStack, closing, suppress
from functools import partial
from queue import Empty
from random import Random
from threading import Event, Timer

import segno

from flagboss.cli.asking import Doorkeeper
from flagboss.cli.common import print_plainly, warn
from flagboss.errors import BadInput
from flagboss.exchange.files import read_army_file
from flagboss.host.demo import demo_battle
from flagboss.host.epic import start_battle
from flagboss.host.host import Host
from flagboss.host.seats import OpenBattle
from flagboss.paths import data_folder
from flagboss.rules.epic.battle.state import set_up
from flagboss.store.database import LOSS, News
from flagboss.store.error_log import log_error
from flagboss.store.lock import WindowLock
from flagboss.store.opening import open_or_start_again
from flagboss.web.addresses import PATIENCE_SECONDS, TROUBLE
from flagboss.web.passes import ROLES
from flagboss.web.server import Server
from flagboss.web.sharing import Sharing

WAKE_SECONDS = 0.25
"""A wait with no end would not notice Ctrl+C on Windows."""


def run(args: Namespace) -> int:
    _check(args)
    lock, stop = WindowLock(data_folder()), Event()
    if not lock.take():
        raise BadInput(f"{lock.folder}: Flagboss is already open on this folder; close it, or share from it")
    with ExitStack() as leaving:
        leaving.callback(lock.release)
        store = leaving.enter_context(closing(open_or_start_again(lock.folder)))
        if loss := store.setting(LOSS):
            warn(loss)
        host = Host(store, None, Random())
        host.warn = warn
        backups = host.start_backups(lambda error: warn(f"the automatic backup failed: {error}"))
        leaving.callback(backups.close)
        store.listener = lambda news: host.post(partial(_hear, host, news, stop))
        sharing = Sharing(host, _battle(host, args))
        Doorkeeper(sharing)
        server = leaving.enter_context(closing(Server(sharing, args.host, args.port)))
        for each in (signal.SIGINT, signal.SIGTERM):
            leaving.callback(signal.signal, each, signal.signal(each, lambda *_: stop.set()))
        _print_json(server) if args.json else _print_codes(server)
        sys.stdout.flush()
        advice = Timer(PATIENCE_SECONDS, host.post, [partial(_advise, sharing)])
        advice.start()
        leaving.callback(advice.cancel)
        while not stop.is_set():
            _run_a_job(host)
    return 0


def _check(args: Namespace) -> None:
    if len(args.armies) not in (0, 2) or (args.armies and args.demo):
        raise BadInput("serve takes two army files, or --demo, or neither for the battle in progress")
    if not 0 <= (args.port or 0) <= 65535:
        raise BadInput(f"--port {args.port}: a port is from 0 to 65535")
    if args.host == "":
        raise BadInput("--host needs an address, such as 127.0.0.1")


def _battle(host: Host, args: Namespace) -> OpenBattle:
    if args.demo:
        return demo_battle(host)
    if args.armies:
        first, second = (read_army_file(path, host.content).army for path in args.armies)
        return start_battle(host, set_up(host.content, first, second))
    if latest := host.unfinished():
        return host.open(latest.game, latest.id)
    raise BadInput("no battle is in progress; give two army files, or --demo")


def _run_a_job(host: Host) -> None:
    """After an unexpected error, the battle goes on from its last saved tap."""
    try:
        host.posted.get(timeout=WAKE_SECONDS)()
    except Empty:
        pass
    except Exception as error:
        warn(f"something went wrong ({error!r:.200}); everything shown is saved")
        with suppress(OSError):
            warn(f"details are in {log_error(host.store, error)}")


def _hear(host: Host, news: News, stop: Event) -> None:
    if news is News.RESTORED:
        warn("a backup has been restored, so this battle is no longer shared")
        stop.set()
    elif news is News.DAMAGED:
        warn(host.store.damage)
    elif host.backups:
        host.backups.hear(news)


def _advise(sharing: Sharing) -> None:
    if not sharing.anyone_came:
        warn(TROUBLE)


def _print_json(server: Server) -> None:
    address = server.addresses()[0]
    first, second, both, spectator = (server.link(role, address) for role in ROLES)
    print(json.dumps({"seats": [first, second], "spectator": spectator, "both": both}))


def _print_codes(server: Server) -> None:
    address, *others = server.addresses()
    for role in ROLES:
        print_plainly(["", f"{server.sharing.title(role)}: {server.link(role, address)}"])
        # Half blocks make a code of half the height, but not every terminal's encoding has them.
        compact = sys.stdout.encoding.lower().startswith("utf")
        segno.make_qr(server.link(role, address)).terminal(sys.stdout, border=2, compact=compact)
    if others:
        print(f"\nIf a device cannot connect, start again with --host and one of: {', '.join(others)}")
    if sys.stdin and sys.stdin.isatty():
        print(f"\nA device with no camera can open {server.home(address)} and ask for a seat.")
    print("\nScan a code with a phone on the same network. Every tap is saved. Ctrl+C stops.")
