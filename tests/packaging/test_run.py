"""The set-up script's decisions, with every process it would start replaced by a record."""

import importlib.util
import re
import shutil
import sys
import tomllib
from itertools import chain
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = ROOT / "packaging" / "run.py"


def load_script():
    spec = importlib.util.spec_from_file_location("flagboss_run", SCRIPT)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


run = load_script()


class Checkout:
    def __init__(self, root):
        self.root = root
        self.outcomes = {}
        self.calls = {}

    def run(self, *args):
        self.calls = {}
        return run.main(list(args), self.root)

    def call(self, command, **options):
        if "-I" in command:
            if not (self.root / ".venv" / "works").exists():
                raise FileNotFoundError(command[0])
            return 0
        name = command[2] if "-m" in command else " ".join([Path(command[0]).stem, *command[1:]])
        self.calls[name] = (command, options)
        if name == "venv":
            shutil.rmtree(command[-1], ignore_errors=True)
            Path(command[-1]).mkdir()
            Path(command[-1], "works").touch()
        outcome = self.outcomes.pop(name, 0)
        if isinstance(outcome, BaseException):
            raise outcome
        return outcome

    @property
    def setup(self):
        return [name for name in self.calls if name in ("venv", "pip")]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    made = Checkout(tmp_path / "my games")
    made.root.mkdir()
    for name in ("pyproject.toml", "constraints.txt"):
        (made.root / name).write_text("")
    monkeypatch.setattr(run.subprocess, "call", made.call)
    monkeypatch.setattr(run, "hand_over", made.call)
    monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
    return made


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked for libraries")


def test_only_the_first_run_installs(checkout, capsys):
    assert checkout.run("units", "--json") == 0
    assert checkout.setup == ["venv", "pip"]
    assert checkout.calls["flagboss"][0][-2:] == ["units", "--json"]
    assert capsys.readouterr().out == ""
    checkout.run()
    assert checkout.setup == []


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_changed_requirements_update_the_same_venv(checkout, name):
    checkout.run()
    (checkout.root / name).write_text("# changed")
    checkout.run()
    assert checkout.setup == ["pip"]


def test_the_test_extra_is_installed_once_and_kept(checkout):
    checkout.run()
    assert checkout.calls["pip"][0][-1] == "."
    checkout.run("test")
    assert checkout.calls["pip"][0][-1] == ".[test]"
    for args in ([], ["lint"], ["bench"]):
        checkout.run(*args)
        assert checkout.setup == []


@pytest.mark.parametrize(
    ("outcome", "status", "next_time"),
    [(1, 1, ["pip"]), (-9, 1, ["venv", "pip"]), (KeyboardInterrupt(), 130, ["venv", "pip"])],
)
def test_an_install_that_did_not_finish_is_done_again(checkout, outcome, status, next_time):
    checkout.outcomes["pip"] = outcome
    assert checkout.run() == status
    assert "flagboss" not in checkout.calls
    assert checkout.run() == 0
    assert checkout.setup == next_time


def test_a_build_adds_its_extra_and_passes_on_its_folder(checkout):
    checkout.run("test")
    assert checkout.run("build", "out") == 0
    assert checkout.calls["pip"][0][-1] == ".[build,test]"
    assert list(checkout.calls.values())[-1][0][1:] == [str(checkout.root / "packaging" / "freeze.py"), "out"]


def test_a_venv_whose_python_has_gone_is_made_again(checkout):
    checkout.run()
    (checkout.root / ".venv" / "works").unlink()
    checkout.run()
    assert checkout.setup == ["venv", "pip"]


def test_a_moved_checkout_gets_a_new_venv(checkout):
    checkout.run()
    checkout.root = checkout.root.rename(checkout.root.with_name("moved"))
    checkout.run()
    assert checkout.setup == ["venv", "pip"]


@pytest.mark.parametrize("text", ["", "[]"])
def test_a_damaged_record_costs_only_an_install(checkout, text):
    checkout.run()
    run.Environment(checkout.root).record.write_text(text)
    checkout.run()
    assert checkout.setup == ["pip"]


def test_missing_ensurepip_names_the_package(checkout, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    assert checkout.run() == 1
    assert "apt install python3-venv" in capsys.readouterr().err


def test_an_old_python_is_told_which_it_needs(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
        patch.setattr(sys, "version_info", (3, 9, 18))
        load_script()
    assert "3.11 or newer, and this is 3.9" in str(stop.value)


def test_pytest_runs_offscreen_and_its_status_is_returned(checkout):
    checkout.outcomes["pytest"] = 5
    assert checkout.run("test", "-k", "dice") == 5
    command, options = checkout.calls["pytest"]
    assert command[3:] == ["-n", "auto", "-k", "dice"]
    assert options["env"]["QT_QPA_PLATFORM"] == "offscreen"


def test_a_chosen_platform_is_kept(checkout, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    checkout.run("test")
    assert checkout.calls["pytest"][1]["env"]["QT_QPA_PLATFORM"] == "xcb"


def test_lint_runs_every_check_after_a_failure(checkout):
    checkout.outcomes["ruff check"] = 1
    assert checkout.run("lint") == 1
    assert list(checkout.calls)[-3:] == ["ruff format --check", "mypy", "lint-imports"]


@linux_only
@pytest.mark.parametrize(("args", "status"), [([], 1), (["test"], 1), (["units"], 0)])
def test_missing_libraries_stop_only_what_needs_qt(checkout, args, status):
    checkout.outcomes["flagboss.system_libraries"] = 1
    assert checkout.run(*args) == status


def test_windows_programs_are_found_in_scripts(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "WINDOWS", True)
    assert Path(run.Environment(tmp_path).python) == tmp_path / ".venv" / "Scripts" / "python.exe"


def test_every_dependency_is_pinned():
    def name(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = [
        line
        for line in (ROOT / "constraints.txt").read_text("utf-8").splitlines()
        if re.search("[=<]=", line)
    ]
    wanted = chain(project["dependencies"], *project["optional-dependencies"].values())
    assert set(map(name, wanted)) - set(map(name, pins)) == set(), "add these to constraints.txt"
