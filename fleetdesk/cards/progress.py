"""Lets whoever started a long reading follow it, and stop it."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# It is told the share of the file that has been read, where that is known, and may raise to stop the reading.
watcher: ContextVar[Callable[[float | None], None]] = ContextVar("watcher", default=lambda done: None)


def tell(done: float | None = None) -> None:
    watcher.get()(done)


def watched(items: Sequence[T], every: int = 2000) -> Iterator[T]:
    """For work that only prepares the reading, and so tells nothing of its share."""
    for start in range(0, len(items), every):
        tell()
        yield from items[start : start + every]


def counted(items: Sequence[T]) -> Iterator[T]:
    for place, item in enumerate(items):
        tell(place / len(items))
        yield item
