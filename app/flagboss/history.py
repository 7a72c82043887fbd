"""Undo and redo for an editor. A battle has its log instead."""

from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Change(NamedTuple, Generic[T]):
    does: str
    other: T
    """What is edited, as it is on the other side of the change."""


class History(Generic[T]):
    """An editor's undo and redo. A step that `become` cannot save leaves the history as it was."""

    def __init__(self) -> None:
        self.past: list[Change[T]] = []
        self.future: list[Change[T]] = []
        self._run: Hashable = None

    def record(self, before: T, run: Hashable = None, does: str = "") -> None:
        """Changes with the same `run`, such as the letters of a name, are one step to undo."""
        if run is None or run != self._run:
            self.past.append(Change(does, before))
        self._run, self.future = run, []

    def undo(self, now: T, become: Callable[[T], None]) -> None:
        self._step(self.past, self.future, now, become)

    def redo(self, now: T, become: Callable[[T], None]) -> None:
        self._step(self.future, self.past, now, become)

    def _step(
        self, source: list[Change[T]], target: list[Change[T]], now: T, become: Callable[[T], None]
    ) -> None:
        if source:
            become(source[-1].other)
            target.append(Change(source.pop().does, now))
            self._run = None
