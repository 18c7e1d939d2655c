"""The connection to one campaign file: making it, opening it, and its transactions."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache, reduce
from operator import iadd
from pathlib import Path
from typing import Any, NamedTuple

import peewee as pw

from fleetdesk.rules.refusal import Refusal
from fleetdesk.store import migrations
from fleetdesk.store.progress import Pulse, no_pulse
from fleetdesk.store.schema import APPLICATION_ID, MODELS
from fleetdesk.store.trouble import BUSY, FOREIGN, Damaged, plain_errors, reading

PRAGMAS = {
    "synchronous": "full",
    "foreign_keys": 1,
    "trusted_schema": 0,
    "cell_size_check": 1,
    "temp_store": "memory",
    "cache_size": -32_000,
}
LOCK_SECONDS = 3
BATCH = 50
PULSE_EVERY = 50_000  # Of SQLite's instructions.
PAGES_AT_ONCE = 256  # Copying holds off other programs' writes for only so long at a time.

sqlite3.register_adapter(bool, int)  # Else it searches for a way to store each one, at twice the cost.


class Stamp(NamedTuple):
    """What the disk says of a file, without opening it."""

    identity: tuple[int, int]
    size: int
    modified: int
    mode: int


def stamp_of(path: Path) -> Stamp | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return Stamp((found.st_dev, found.st_ino), found.st_size, found.st_mtime_ns, found.st_mode)


def _sql(query: Any) -> str:
    return str(pw.SqliteDatabase(None).get_sql_context().parse(query)[0])


@cache
def _insert_sql(model: type[pw.Model], rows: int, overwrite: bool) -> str:
    key, *rest = columns = model._meta.sorted_fields
    query = model.insert_many([[None] * len(columns)] * rows, columns)
    query = query.on_conflict(conflict_target=[key], preserve=rest) if overwrite else query
    return _sql(query)


@cache
def _delete_sql(model: type[pw.Model], column: str) -> str:
    return _sql(model.delete().where(getattr(model, column) == 0))


class CampaignFile:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path.absolute()
        self.stamp = stamp_of(path)  # As this connection last knew it.
        self.data_version = None
        address = f"{self.path.as_uri()}?mode={'rwc' if create else 'rw'}"
        self.db = pw.SqliteDatabase(address, uri=True, pragmas=PRAGMAS, timeout=LOCK_SECONDS)
        try:
            with reading(self.path):
                if create:
                    self._create()
                elif not path.is_file():
                    raise Refusal(f"There is no campaign at {path}.")
                self.format_version()
            self.note_own_write()  # The first read rolls back what a killed program left half written.
        except BaseException:
            self.close()
            raise

    def _create(self) -> None:
        with self.db.bind_ctx(MODELS), self.transaction():
            self.db.create_tables(MODELS)
            self.db.pragma("application_id", APPLICATION_ID)
            self.db.pragma("user_version", migrations.newest())

    def format_version(self) -> int:
        """Refuses a file that this Fleetdesk cannot know."""
        with reading(self.path):
            version: int = self.db.pragma("user_version")
            if self.db.pragma("application_id") != APPLICATION_ID or version < 1:
                raise Damaged(self.path, FOREIGN)
        if version > migrations.newest():
            raise Refusal(f"{self.path.name} was saved by a newer Fleetdesk. Upgrade to open it.")
        return version

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def transaction(self, lock: str = "IMMEDIATE", *, end: str = "COMMIT") -> Iterator[None]:
        with plain_errors(self.path):
            self.db.execute_sql(f"BEGIN {lock}")
            try:
                yield
                self.db.execute_sql(end)
            finally:
                # After some errors SQLite has rolled back already, and a second rollback would hide the cause.
                if self.db.connection().in_transaction:
                    self.db.execute_sql("ROLLBACK")

    def note_own_write(self) -> None:
        now = stamp_of(self.path)
        if now and self.stamp and now.identity == self.stamp.identity:
            self.stamp = now

    @property
    def touched(self) -> bool:
        """By anything else. SQLite's own count of changes can miss a file that was copied over this one."""
        return stamp_of(self.path) != self.stamp

    @property
    def adrift(self) -> bool:
        """Its name now leads to another file, or to none. What it held can still be read."""
        now = stamp_of(self.path)
        return now is None or self.stamp is None or now.identity != self.stamp.identity

    def use_rollback_journal(self) -> None:
        """Another program may have left it on WAL, where a copy of the open file lacks committed rows."""
        if self.db.pragma("journal_mode") == "wal":
            self.db.pragma("journal_mode", "delete")
            self.note_own_write()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep other programs out, across several transactions."""
        self.db.pragma("locking_mode", "exclusive")
        try:
            with self.transaction("EXCLUSIVE"):
                pass
            yield
        finally:
            with plain_errors(self.path):
                self.db.pragma("locking_mode", "normal")
                self.db.pragma("user_version")

    @contextmanager
    def pulsing(self, pulse: Pulse) -> Iterator[None]:
        """Long statements call the pulse, which must not read this file."""
        self.db.connection().set_progress_handler(pulse, PULSE_EVERY)
        try:
            yield
        except Exception:
            pulse()  # If it was cancelled, SQLite says only that it was interrupted.
            raise
        finally:
            self.db.connection().set_progress_handler(None, 0)

    def run(self, query: Any) -> sqlite3.Cursor:
        return self.db.execute(query)  # type: ignore[no-any-return]

    def scalar(self, query: Any) -> Any:
        row = self.run(query.limit(1)).fetchone()
        return row and row[0]

    def insert(self, model: type[pw.Model], rows: Sequence[Any], *, overwrite: bool = False) -> None:
        """Rows hold every column, in order. Statements used again are several times quicker than `insert_many`."""
        whole = len(rows) - len(rows) % BATCH
        batches: list[Any] = [reduce(iadd, rows[start : start + BATCH], []) for start in range(0, whole, BATCH)]
        for size, values in ((BATCH, batches), (1, rows[whole:])):
            if values:
                self.db.cursor().executemany(_insert_sql(model, size, overwrite), values)

    def delete(self, model: type[pw.Model], keys: Sequence[int], by: str = "id") -> None:
        if keys:
            self.db.cursor().executemany(_delete_sql(model, by), [(key,) for key in keys])

    def copy_into(self, target: sqlite3.Connection, pulse: Pulse = no_pulse) -> None:
        """As one transaction on the target. It starts again by itself if another program writes meanwhile."""

        def progress(status: int, left: int, pages: int) -> None:
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # Else Python would try for ever.
                raise Refusal(f"{self.path.name} {BUSY}")
            pulse(1 - left / pages)

        self.db.connection().backup(target, pages=PAGES_AT_ONCE, progress=progress)

    def copy_to(self, draft: Path, pulse: Pulse = no_pulse) -> None:
        with closing(sqlite3.connect(draft)) as copy:
            # A draft is synced once it is whole, when this file is no longer locked.
            copy.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
            self.copy_into(copy, pulse)
