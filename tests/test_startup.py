"""The tuning of a start changes nothing but when work is done. Each test tunes a process of its own."""

import subprocess
import sys

import pytest

DATACLASSES = """
import dataclasses, pickle

@dataclasses.dataclass(frozen=True, order=True)
class Gun:
    name: str
    dice: int = 1
    notes: tuple = dataclasses.field(default_factory=tuple, compare=False)

class Cannon(Gun):
    pass

@dataclasses.dataclass(slots=True, kw_only=True)
class Shot:
    instance: Gun
    def __post_init__(self):
        print("made")

for _ in range(2):
    print(Cannon("Big"), Gun("Big", 2), Shot(instance=Gun("Big")), dataclasses.replace(Gun("Big"), dice=3))
    print(Gun("Big") == Gun("Big", notes=(1,)), Gun("Big") == Cannon("Big"), Gun("A") < Gun("B"))
    print(len({Gun("Big"), pickle.loads(pickle.dumps(Gun("Big")))}))
    for mistake in ("Gun()", "Gun('Big').dice = 2", "del Gun('Big').dice", "hash(Shot(instance=None))"):
        try:
            exec(mistake)
        except Exception as error:
            print(repr(error))
print(Gun.__init__.__code__.co_varnames)
"""
TUNED = "from flagboss.startup.tuning import begin_start; begin_start()\n"


def printed_by(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True)


def test_dataclasses_behave_the_same_in_a_tuned_start():
    assert printed_by(TUNED + DATACLASSES) == printed_by(DATACLASSES)


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="it compiles a dataclass's methods all at once")
def test_defining_a_dataclass_compiles_nothing():
    code = (
        "import dataclasses, sys; sys.addaudithook(lambda event, _: event == 'compile' and print(event));"
        "dataclasses.make_dataclass('Gun', ['name'], frozen=True, namespace={'__doc__': 'A gun.'})"
    )
    assert "compile" in printed_by(code)
    assert not printed_by(TUNED + code)


def test_a_tuned_start_validates_cards_without_reading_any_packages_metadata():
    code = "import sys; from flagboss.content.load import load_content; load_content()\n"
    assert printed_by(TUNED + code + "print('importlib.metadata' in sys.modules)") == "False\n"
