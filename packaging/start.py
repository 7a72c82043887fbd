"""Where the built app begins."""

import multiprocessing
import os
import sys

from flagboss.cli.main import main

# A Windows program with no console has no streams.
for name in ("stdout", "stderr"):
    if getattr(sys, name) is None:
        setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115

# The odds worker is this same program, started again.
multiprocessing.freeze_support()
sys.exit(main())
