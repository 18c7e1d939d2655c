"""The connection to one campaign file: making it, opening it, and its transactions."""

import os
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
import peewee as pw

from fleetdesk.rules.refusal import Refusal
from fleetdesk.store.schema import APPLICATION_ID, FORMAT_VERSION, MODELS

# The rollback journal, not WAL: a copy of an open WAL file lacks committed rows, and referees copy their files.
PRAGMAS = {"synchronous": "full", "foreign_keys": 1, "trusted_schema": 0, "temp_store": "memory", "cache_size": -32_000}
LOCK_SECONDS = 3
BATCH = 50
TROUBLE = {
    "SQLITE_NOTADB": "is not a Fleetdesk campaign.",
    "SQLITE_CORRUPT": "is damaged.",
    "SQLITE_FULL": "cannot be saved: the disk is full. Nothing was changed.",
    "SQLITE_BUSY": "is being written by another program. Nothing was changed; try again in a moment.",
    "SQLITE_READONLY": "is read-only, or has been moved. Nothing was changed. Save a copy elsewhere to go on.",
    "SQLITE_CANTOPEN": "cannot be opened or written. Check its folder's permissions.",
    "SQLITE_IOERR": "cannot be read or written: the disk reports an error. Nothing was changed.",
}


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Turn trouble with the file into words for the referee."""
    try:
        yield
    except (pw.DatabaseError, sqlite3.DatabaseError) as error:
        code = getattr(getattr(error, "orig", error), "sqlite_errorname", "")
        words = next((words for prefix, words in TROUBLE.items() if code.startswith(prefix)), None)
        if words is None:
            raise
        raise Refusal(f"{path.name} {words}") from error
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror or error}.") from error


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """The file may be anyone's, so what is wrong in it is no fault of ours."""
    try:
        with plain_errors(path):
            yield
    except (msgspec.MsgspecError, pw.DatabaseError, sqlite3.DatabaseError, LookupError, TypeError) as error:
        raise Refusal(f"{path.name} is damaged: it holds a wrong value ({error}).") from error


@contextmanager
def new_file(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """A draft to fill, which takes the name only when it is whole."""
    with plain_errors(path):
        if path.exists() and not overwrite:
            raise Refusal(f"{path} already exists. Choose another name.")
        with tempfile.TemporaryDirectory(prefix=".fleetdesk-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            yield draft
            os.replace(draft, path)  # noqa: PTH105


@cache
def _upsert_sql(model: type[pw.Model], rows: int) -> str:
    key, *rest = columns = model._meta.sorted_fields
    query = model.insert_many([[None] * len(columns)] * rows, columns).on_conflict(conflict_target=[key], preserve=rest)
    return str(pw.SqliteDatabase(None).get_sql_context().parse(query)[0])


class CampaignFile:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path.absolute()
        if not create and not path.is_file():
            raise Refusal(f"There is no campaign at {path}.")
        address = f"{self.path.as_uri()}?mode={'rwc' if create else 'rw'}"
        self.db = pw.SqliteDatabase(address, uri=True, pragmas=PRAGMAS, timeout=LOCK_SECONDS)
        self._data_version = None
        try:
            with plain_errors(path):
                self._create() if create else self._check()
        except BaseException:
            self.close()
            raise

    def _create(self) -> None:
        with self.db.bind_ctx(MODELS), self.transaction():
            self.db.create_tables(MODELS)
            self.db.pragma("application_id", APPLICATION_ID)
            self.db.pragma("user_version", FORMAT_VERSION)

    def _check(self) -> None:
        if self.db.pragma("application_id") != APPLICATION_ID:
            raise Refusal(f"{self.path.name} is not a Fleetdesk campaign.")
        if self.db.pragma("user_version") > FORMAT_VERSION:
            raise Refusal(f"{self.path.name} was saved by a newer Fleetdesk. Upgrade to open it.")

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self, lock: str = "IMMEDIATE") -> Iterator[None]:
        with plain_errors(self.path):
            self.db.execute_sql(f"BEGIN {lock}")
            try:
                yield
                self.db.execute_sql("COMMIT")
            finally:
                # After some errors SQLite has rolled back already, and a second rollback would hide the cause.
                if self.db.connection().in_transaction:
                    self.db.execute_sql("ROLLBACK")

    def changed_elsewhere(self) -> bool:
        """Whether another connection has written since this was last asked."""
        known, self._data_version = self._data_version, self.db.pragma("data_version")
        return known != self._data_version

    def run(self, query: Any) -> sqlite3.Cursor:
        return self.db.execute(query)  # type: ignore[no-any-return]

    def scalar(self, query: Any) -> Any:
        row = self.run(query.limit(1)).fetchone()
        return row and row[0]

    def upsert(self, model: type[pw.Model], rows: Sequence[Any]) -> None:
        """Rows hold every column, in order. Statements used again are several times quicker than `insert_many`."""
        whole = len(rows) - len(rows) % BATCH
        batches = [list(chain.from_iterable(rows[start : start + BATCH])) for start in range(0, whole, BATCH)]
        for size, values in ((BATCH, batches), (1, rows[whole:])):
            if values:
                self.db.cursor().executemany(_upsert_sql(model, size), values)

    def delete(self, model: type[pw.Model], keys: Iterable[int]) -> None:
        for batch in pw.chunked(keys, 900):
            self.run(model.delete().where(model._meta.sorted_fields[0].in_(batch)))

    def copy_to(self, path: Path) -> None:
        if path.exists() and path.samefile(self.path):
            raise Refusal("That is this campaign's own file, where every change is already saved.")
        with new_file(path, overwrite=True) as draft:
            copy = sqlite3.connect(draft)
            try:
                self.db.connection().backup(copy)
            finally:
                copy.close()
