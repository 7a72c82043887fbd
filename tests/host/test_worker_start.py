import os
import subprocess
import sys

from flagboss.rules.epic.odds.worker import start_worker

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
