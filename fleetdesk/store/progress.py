"""How long work tells of its progress, and is stopped."""

from typing import Protocol


class Cancelled(Exception):
    """The referee has stopped the work. All is as it was before it began."""


class Pulse(Protocol):
    def __call__(self, done: float | None = None, /) -> None:
        """Called often, with the share that is done if that is known. It may raise `Cancelled`."""


def no_pulse(done: float | None = None, /) -> None:
    return
