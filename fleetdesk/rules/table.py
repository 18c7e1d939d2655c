"""Records, and the tables that hold them in memory.

Rules change records in place. A table keeps a copy of each as it was last stored, so no change can be forgotten,
and any can be taken back. Fields must therefore hold immutable values.
"""

import re
from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.refusal import Refusal


class Record(Struct, kw_only=True, array_like=True, gc=False):
    """Each subclass that has none of its own is a table of the campaign file."""

    OWNER: ClassVar[str] = ""  # The field by which `Table.of` finds rows. Change it with `Table.move`.

    id: int = 0


class Settings(Record, kw_only=True):
    """A page of house rules. Each subclass has one row, and the defaults are the rules as written."""

    TITLE: ClassVar[str]
    QUIETER: ClassVar[dict[str, Any]] = {}


R = TypeVar("R", bound=Record)
Edit = tuple[R | None, R | None]  # Before and after.
by_id = attrgetter("id")


def table_name(record: type[Record]) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", record.__name__).lower()


def record_types(base: type[R]) -> list[type[R]]:
    found = [leaf for kind in base.__subclasses__() for leaf in record_types(kind) or [kind]]
    return sorted((kind for kind in found if kind is not Settings), key=table_name)


class Table(dict[int, R], Generic[R]):
    """Rows by id, always in id order, so that a reloaded campaign runs as the one in memory would."""

    def __init__(self, record: type[R], rows: Iterable[R] = ()) -> None:
        self.record = record
        self._owned: defaultdict[int, list[R]] = defaultdict(list)
        # An owner's rows, as a live list: copy it to remove rows as you go. No method, as the week calls it most.
        self.of: Callable[[int], Sequence[R]] = self._owned.__getitem__
        self._fill(rows)
        self._stored = {key: replace(row) for key, row in self.items()}

    def __missing__(self, key: int) -> R:
        raise Refusal(f"That {table_name(self.record).replace('_', ' ')} is no longer in the campaign.")

    def _fill(self, rows: Iterable[R]) -> None:
        rows = sorted(rows, key=by_id)
        self.clear()
        self._owned.clear()
        for row in rows:
            self.insert(row)

    def one(self, owner: int) -> R:
        return self._owned[owner][0]

    def only(self) -> R:
        for row in self.values():
            return row
        raise LookupError(f"the table {table_name(self.record)} is empty")

    def insert(self, row: R) -> None:
        self[row.id] = row
        if row.OWNER:
            self._owned[getattr(row, row.OWNER)].append(row)

    def remove(self, row: R) -> None:
        del self[row.id]
        if row.OWNER:
            owner = getattr(row, row.OWNER)
            self._owned[owner].remove(row)
            if not self._owned[owner]:
                del self._owned[owner]

    def move(self, row: R, owner: int) -> None:
        self._owned[getattr(row, row.OWNER)].remove(row)
        setattr(row, row.OWNER, owner)
        insort(self._owned[owner], row, key=by_id)

    def edits(self) -> list[Edit[R]]:
        stored = self._stored
        if self == stored:
            return []
        found: list[Edit[R]] = [(old, row) for key, row in self.items() if row != (old := stored.get(key))]
        return found + [(stored[key], None) for key in stored.keys() - self.keys()]

    def mark_stored(self, edits: Iterable[Edit[R]]) -> None:
        for before, after in edits:
            if after is not None:
                self._stored[after.id] = replace(after)
            elif before is not None:
                del self._stored[before.id]

    def restore(self, images: dict[int, R | None]) -> None:
        """Put rows back as they once were. None is a row that did not exist."""
        self._fill(row for row in {**self, **images}.values() if row is not None)

    def revert(self) -> None:
        """In place, so that a record that someone holds does not keep a change that never happened."""
        edits = self.edits()
        moved = any(old is None or row is None or self._owner(old) != self._owner(row) for old, row in edits)
        for old, row in edits:
            if old is not None and row is not None:
                for name in row.__struct_fields__:
                    setattr(row, name, getattr(old, name))
        if moved:
            self._fill([self.get(key) or replace(old) for key, old in self._stored.items()])

    def _owner(self, row: R) -> object:
        return getattr(row, row.OWNER, None)
