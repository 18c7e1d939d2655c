"""Trouble with a file, in words for the referee."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import peewee as pw

from fleetdesk.rules.refusal import Refusal

SQL_ERRORS = (pw.DatabaseError, sqlite3.DatabaseError)
FOREIGN = "is not a Fleetdesk campaign."
GONE = "has been moved or removed. Nothing was changed. Put it back, open it where it is now, or save a copy to go on."
BUSY = "is being written by another program. Nothing was changed; try again in a moment."
DAMAGE = {"SQLITE_NOTADB": FOREIGN, "SQLITE_CORRUPT": "is damaged."}
TROUBLE = {
    "SQLITE_FULL": "cannot be saved: the disk is full. Nothing was changed. Make room, and try again.",
    "SQLITE_BUSY": BUSY,
    "SQLITE_READONLY_DBMOVED": GONE,
    "SQLITE_READONLY": "or its folder is read-only. Nothing was changed. Save a copy elsewhere to go on.",
    "SQLITE_CANTOPEN": "cannot be opened or written. Check its permissions, and its folder's.",
    "SQLITE_IOERR": "cannot be read or written: the disk is full or failing. Nothing was changed.",
}


class Damaged(Refusal):
    """The file itself is wrong, so a backup is the cure."""

    def __init__(self, path: Path, words: str) -> None:
        super().__init__(f"{path.name} {words}")
        self.path, self.words = path, words


def wrong_value(path: Path, what: object) -> Damaged:
    return Damaged(path, f"is damaged: it holds a wrong value ({str(what)[:200]}).")


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except SQL_ERRORS as error:
        cause = error
        while hasattr(cause, "orig"):  # peewee wraps SQLite's error, twice on connecting.
            cause = cause.orig
        code = getattr(cause, "sqlite_errorname", "")
        for prefix, words in (DAMAGE | TROUBLE).items():
            if code.startswith(prefix):
                raise (Damaged(path, words) if prefix in DAMAGE else Refusal(f"{path.name} {words}")) from error
        raise
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror or error}.") from error


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """The file may be anyone's, so what is wrong in it is no fault of ours."""
    try:
        with plain_errors(path):
            yield
    except (
        *SQL_ERRORS,
        msgspec.MsgspecError,
        ArithmeticError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        raise wrong_value(path, error) from error


@contextmanager
def storable() -> Iterator[None]:
    """For writing values that have passed no other check."""
    try:
        yield
    except (msgspec.ValidationError, OverflowError) as error:
        raise Refusal(f"That would put a value past its limit ({error}). Nothing was changed.") from error
    except UnicodeEncodeError as error:
        raise Refusal("The text holds a broken character, which cannot be stored. Type it afresh.") from error
