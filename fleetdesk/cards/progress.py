"""Lets whoever started a long reading follow it, and stop it."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# It is told the share of a file that has been read, or None, and may raise to stop the reading.
watcher: ContextVar[Callable[[float | None], None]] = ContextVar("watcher", default=lambda done: None)


def watched(items: Sequence[T], every: int = 1) -> Iterator[T]:
    """Items that only prepare the reading, and so tell nothing of its share."""
    tell = watcher.get()
    for start in range(0, len(items), every):
        tell(None)
        yield from items[start : start + every]


def counted(items: Sequence[T]) -> Iterator[T]:
    tell = watcher.get()
    for place, item in enumerate(items):
        tell(place / len(items))
        yield item
