"""What the parts of one run share: data folders, and processes that run Flagboss as if installed."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

from tests.benchmarks import library

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SIZES = {"usual": 1, "ten times": 10}
SCREEN = {"name": "bench", "width": 1920, "height": 1080, "logicalDpi": 96, "logicalBaseDpi": 96}
"""Qt's own offscreen one is too small for the window's usual size."""
# The real command, with a module's `measure` in place of the event loop. Imports keep their real order.
LAUNCH = """
import sys
from importlib import import_module
module, *arguments = sys.argv[1:]
del sys.argv[1:]
from flagboss.cli.main import main, tuning
def import_qt(real=tuning.import_qt):
    real()
    from PySide6.QtWidgets import QApplication
    QApplication.exec = lambda app: import_module(module).measure(app, *arguments)
tuning.import_qt = import_qt
main()
"""


class Bench:
    def __init__(self, scratch, catalogues=None):
        self.scratch, self.catalogues = scratch, catalogues
        (scratch / "screen.json").write_text(json.dumps({"screens": [SCREEN]}), encoding="utf-8")
        self.python("-m", "compileall", "-q", ROOT / "app")

    def empty_home(self):
        return Path(mkdtemp(dir=self.scratch))

    def copy_of(self, home):
        return shutil.copytree(home, self.empty_home(), dirs_exist_ok=True)

    def home(self, times=1):
        """A data folder of the caller's own, as `library.build` makes it."""
        original = self.scratch / f"library-{times}"
        if not original.exists():
            library.build(original, times)
        return self.copy_of(original)

    def played_home(self, times=1):
        """The same, after five turns."""
        original = self.scratch / f"played-{times}"
        if not original.exists():
            library.play_five_turns(self.home(times).rename(original))
        return self.copy_of(original)

    def environment(self, home=None):
        """With compiled bytecode, kept out of the checkout."""
        return os.environ | {
            "FLAGBOSS_HOME": str(home or self.scratch / "no-home"),
            "QT_QPA_PLATFORM": f"offscreen:configfile={self.scratch / 'screen.json'}",
            "PYTHONPATH": os.pathsep.join(map(str, (ROOT / "app", ROOT, HERE))),
            "PYTHONPYCACHEPREFIX": str(self.scratch / "bytecode"),
            "PYTHONDONTWRITEBYTECODE": "",
        }

    def python(self, *arguments, home=None):
        """Runs Python in a new process, and returns what it printed."""
        command, env = [sys.executable, *arguments], self.environment(home)
        return subprocess.check_output(command, env=env, cwd=self.scratch, text=True)

    def in_window(self, module, home, *arguments):
        """Opens the app, calls the module's `measure(application, *arguments)`, and reads its JSON."""
        return json.loads(self.python("-c", LAUNCH, f"tests.benchmarks.{module}", *arguments, home=home))
