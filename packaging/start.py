"""Where the built app begins."""

import multiprocessing
import sys

from flagboss.cli.main import main

# The odds worker is this same program, started again.
multiprocessing.freeze_support()
sys.exit(main())
