import multiprocessing
import os
import subprocess
import sys
from functools import partial
from unittest.mock import Mock

from flagboss.host import odds
from flagboss.rules.epic.odds.worker import start_worker
from tests.table import Table

SCRIPT = """
from flagboss.rules.epic.odds.worker import start_worker

print("the script runs", flush=True)
process, pipe = start_worker()
pipe.close()
process.join(60)
print(process.exitcode)
"""


def test_the_odds_worker_does_not_run_a_script_with_no_main_guard_again(tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120, check=True)
    assert ran.stdout.splitlines() == ["the script runs", "0"]


def test_starting_the_worker_leaves_the_environment_as_it_was(monkeypatch):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    before = dict(os.environ)
    process, pipe = start_worker()
    pipe.close()
    process.join(60)
    assert os.environ == before


def test_a_worker_that_never_reads_holds_up_no_later_one(content, monkeypatch):
    """As on Windows, where its end of the pipe stays open if it is killed while it is starting."""
    pipes = [multiprocessing.Pipe(), multiprocessing.Pipe()]
    monkeypatch.setattr(odds, "start_worker", partial(next, ((Mock(), ours) for ours, _ in pipes)))
    client, battle = odds.OddsClient(lambda job: job()), Table(content, "Goff Clan", "Colossus").battle
    more_than_a_pipe_holds = bytes(2**22)
    for _ in pipes:
        with client.asking(print):
            client.ask(battle, (), False, max, more_than_a_pipe_holds)
        client.forget(print)
    assert pipes[1][1].poll(10)
    for _, theirs in pipes:
        theirs.close()
