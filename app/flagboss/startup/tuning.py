"""Keeps the garbage collector, dataclasses, pydantic and Qt from doing work that nobody needs."""

import atexit
import builtins
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import ModuleType

from flagboss.startup.dataclass_methods import compile_on_first_call

COLLECT_AFTER = 50_000
"""New objects. With fewer, many of a large battle's taps would pay for a collection."""


def begin_start() -> None:
    """Turns off the collector, which would take a fifth of a start, and pydantic's search for plug-ins."""
    gc.disable()
    atexit.register(gc.freeze)
    compile_on_first_call()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Even to find that they are off, pydantic's loader would import importlib.metadata.
    no_plugins = ModuleType("pydantic.plugin._loader")
    vars(no_plugins)["get_plugins"] = tuple
    sys.modules.setdefault(no_plugins.__name__, no_plugins)


def finish_start() -> None:
    """Turns the collector on again, for new objects only: what is loaded by now lives as long as the app."""
    gc.freeze()
    gc.set_threshold(COLLECT_AFTER)
    gc.enable()


def import_qt() -> None:
    """Imports Qt and removes its import hook, which reads every later module's source for opt-in features."""
    plain = builtins.__import__
    plain("PySide6.QtWidgets")
    builtins.__import__ = plain


def collect_between_taps() -> None:
    """Collects what has been made since the last time, so that no later tap pays for it."""
    # While it is off, that would be the whole of a start.
    if gc.isenabled():
        gc.collect(1)


@contextmanager
def loading_ahead() -> Iterator[None]:
    """Loads the database's models, runs the block, and collects."""
    _load_models()
    yield
    collect_between_taps()


@cache
def _load_models() -> None:
    if gc.get_freeze_count():
        # A battle that was resumed, and has now been left, was frozen with the rest of the start.
        gc.unfreeze()
        gc.collect()
        gc.freeze()
    __import__("flagboss.store.schema")


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pauses the collector, for a job that makes a great many objects and keeps them all."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
