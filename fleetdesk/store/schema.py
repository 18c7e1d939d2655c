"""The tables of a campaign file. Each kind of record gets a peewee model, column for field."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, Generic

import msgspec
import peewee as pw

import fleetdesk.rules.systems  # noqa: F401  Registers every kind of record.
from fleetdesk.rules.fields import Field, fields_of
from fleetdesk.rules.records import Time
from fleetdesk.rules.table import R, Record, record_types, table_name

APPLICATION_ID = int.from_bytes(b"Flee")

COLUMNS: dict[type, Any] = {
    int: pw.IntegerField,
    float: pw.FloatField,
    bool: pw.BooleanField,
    str: pw.TextField,
}


def reference(table: str, *, null: bool = False, index: bool = True, primary_key: bool = False) -> Any:
    # Deferred, so that the rows of one step can be written in any order.
    constraint = pw.SQL(f'REFERENCES "{table}" ("id") DEFERRABLE INITIALLY DEFERRED')
    return COLUMNS[int](null=null, index=index, primary_key=primary_key, constraints=[constraint])


def _is_json(field: Field) -> bool:
    return field.kind not in COLUMNS and not (isinstance(field.kind, type) and issubclass(field.kind, StrEnum))


def _column(field: Field) -> Any:
    if field.name == "id":
        return pw.AutoField()
    if field.refers:
        return reference(field.refers, null=field.optional)
    return COLUMNS.get(field.kind, pw.TextField)(null=field.optional)


class Shape(Generic[R]):
    """A kind of record, its model, and the way between records and rows."""

    def __init__(self, record: type[R]) -> None:
        fields = fields_of(record)
        self.record, self.name = record, table_name(record)
        columns = {name: _column(field) for name, field in fields.items()}
        meta = type("Meta", (), {"table_name": self.name})
        self.model: type[pw.Model] = type(record.__name__, (pw.Model,), {**columns, "Meta": meta})
        self.columns = pw.SQL(", ".join(f"[{name}]" for name in columns))  # In one piece, which is quicker to launch.
        self._json = [place for place, field in enumerate(fields.values()) if _is_json(field)]
        self._list: Any = list[record]  # type: ignore[valid-type]

    def rows(self, records: Sequence[R]) -> list[Any]:
        """Checked on the way out, so that what is stored can always be loaded."""
        rows: list[Any] = msgspec.json.decode(msgspec.json.encode(records))
        msgspec.convert(rows, self._list)
        for place in self._json:
            for row in rows:
                row[place] = msgspec.json.encode(row[place]).decode()
        return rows

    def records(self, rows: Iterable[Any]) -> list[R]:
        if self._json:
            rows = [[msgspec.json.decode(v) if n in self._json else v for n, v in enumerate(row)] for row in rows]
        return msgspec.convert(list(rows), self._list, strict=False)  # type: ignore[no-any-return]


SHAPES: dict[Any, Shape[Any]] = {record: Shape(record) for record in record_types(Record)}
BY_NAME = {shape.name: shape for shape in SHAPES.values()}


class Event(pw.Model):
    """The log. Only appended to, and in time order, so a date is found by bisecting the ids."""

    id = pw.AutoField()
    at = pw.IntegerField()
    group = reference("group", null=True, index=False)
    # No foreign key: with no index of its own, SQLite would read the whole log for each vehicle that undo removes.
    vehicle = pw.IntegerField(null=True)
    name = pw.TextField()
    details = pw.TextField()
    rolls = pw.TextField()
    # Indexed by vehicle alone, a week would write a page for every vehicle. This keeps its entries together.
    volume = pw.IntegerField()

    class Meta:
        indexes = ((("volume", "vehicle"), False),)


VOLUME = 2**14  # Events.
EntryRow = tuple[int, Time, int | None, int | None, str, str, str]
EventRow = tuple[int, Time, int | None, int | None, str, str, str, int]
LedgerRow = tuple[int, int, str, int, int]


class Ledger(pw.Model):
    """A line has the id of the event that caused it."""

    id = reference("event", index=False, primary_key=True)
    group = reference("group", index=False)
    currency = pw.TextField()
    amount = pw.IntegerField()
    balance = pw.IntegerField()

    class Meta:
        indexes = ((("group", "currency"), False),)


class Step(pw.Model):
    """One undo step. It added the events from `first_event` on, and their ledger lines."""

    id = pw.AutoField()
    name = pw.TextField()
    undone = pw.BooleanField()
    first_event = pw.IntegerField()
    size = pw.IntegerField()


class Image(pw.Model):
    """Rows as they were on the other side of a step. A long run adds one for each slice."""

    id = pw.AutoField()
    step = reference("step")
    rows = pw.BlobField()


MODELS: list[type[pw.Model]] = [*(shape.model for shape in SHAPES.values()), Event, Ledger, Step, Image]
