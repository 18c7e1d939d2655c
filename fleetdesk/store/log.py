"""The log and the ledger: appending to them, and reading a page at a time."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any

import msgspec
import peewee as pw

from fleetdesk.rules.describe import for_the_table
from fleetdesk.rules.dice import Roll
from fleetdesk.rules.events import EVENTS, Entry, Line
from fleetdesk.rules.world import Logged, Paid, World
from fleetdesk.store.file import CampaignFile
from fleetdesk.store.schema import VOLUME, EntryRow, Event, Ledger
from fleetdesk.store.trouble import reading

_encode_lines = msgspec.json.Encoder().encode_lines
_decode_rolls = msgspec.json.Decoder(tuple[Roll, ...]).decode
ENTRY = (Event.id, Event.at, Event.group, Event.vehicle, Event.name, Event.details, Event.rolls)


class Filter(msgspec.Struct, frozen=True, kw_only=True):
    vehicles: Collection[int] | None = None
    group: int | None = None
    names: Collection[str] | None = None  # Of events.
    without: Collection[str] = ()  # Names of events to leave out.
    unseen: Collection[int] = ()  # Groups and vehicles whose events are left out.
    since: int | None = None  # Game times: from this one,
    until: int | None = None  # and before this one.
    ids: tuple[int, int] | None = None  # Of the first event and the last.


def next_event(file: CampaignFile) -> int:
    return int(file.scalar(Event.select(pw.fn.MAX(Event.id))) or 0) + 1


def _as_json(values: Sequence[object]) -> list[str]:
    return _encode_lines(values).decode().split("\n")[:-1]


def append(file: CampaignFile, first: int, logged: Sequence[Logged], paid: Sequence[Paid]) -> None:
    if not logged:
        return
    times, groups, vehicles, events, rolls = zip(*logged, strict=True)
    keys, names = range(first, first + len(logged)), [type(event).__name__ for event in events]
    details = _as_json(events)
    for name, each in zip(names, details, strict=True):
        _decoder(name).decode(each)  # What is stored can always be read.
    columns = (keys, times, groups, vehicles, names, details, _as_json(rolls), [key // VOLUME for key in keys])
    file.insert(Event, list(zip(*columns, strict=True)))
    file.insert(Ledger, [(None, first + cause, *rest) for cause, *rest in paid])


def last_balance(file: CampaignFile, group: int, currency: str) -> int:
    with reading(file.path):
        lines = Ledger.select(Ledger.balance).where(Ledger.group == group, Ledger.currency == currency)
        return msgspec.convert(file.scalar(lines.order_by(Ledger.id.desc())) or 0, int)


@cache
def _decoder(name: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(EVENTS[name])


def _entries(file: CampaignFile, rows: Iterable[Any]) -> list[Entry]:
    found = [
        Entry(key, at, group, vehicle, _decoder(name).decode(details), _decode_rolls(rolls))
        for key, at, group, vehicle, name, details, rolls in msgspec.convert(list(rows), list[EntryRow])
    ]
    for table in ("group", "vehicle"):
        named = msgspec.json.encode({getattr(entry, table) for entry in found} - {None}).decode()
        if file.db.execute_sql(
            f'SELECT 1 FROM json_each(?) WHERE value NOT IN (SELECT id FROM "{table}")', [named]
        ).fetchone():
            raise LookupError(f"the log names a {table} that is not there")
    return found


def _first_at(file: CampaignFile, time: int) -> int:
    """The id of the first event at or after a time."""
    sql, _ = file.db.get_sql_context().parse(Event.select(Event.at).where(Event.id == 0))
    return bisect_left(range(next_event(file)), time, 1, key=lambda key: file.db.execute_sql(sql, (key,)).fetchone()[0])


def _about(file: CampaignFile, vehicles: Collection[int]) -> Any:
    """Every volume is named, or SQLite could not use the index."""
    return Event.volume.in_(_numbers(range(next_event(file) // VOLUME + 1))) & Event.vehicle.in_(_numbers(vehicles))


def _numbers(numbers: Iterable[int]) -> pw.SQL:
    """As one piece, which peewee handles far sooner than a parameter for each."""
    return pw.SQL(f"({', '.join(f'{number:d}' for number in numbers)})")


def _where(file: CampaignFile, query: Any, only: Filter) -> Any:
    if only.vehicles is not None:
        query = query.where(_about(file, only.vehicles))
    if only.group is not None:
        query = query.where(Event.group == only.group)
    if only.names is not None:
        query = query.where(Event.name.in_(list(only.names)))
    if only.without:
        query = query.where(Event.name.not_in(list(only.without)))
    for column in (Event.group, Event.vehicle) if only.unseen else ():
        query = query.where(pw.fn.COALESCE(column, 0).not_in(list(only.unseen)))
    if only.ids is not None:
        query = query.where(Event.id.between(*only.ids))
    if only.since is not None:
        query = query.where(Event.id >= _first_at(file, only.since))
    if only.until is not None:
        query = query.where(Event.id < _first_at(file, only.until))
    return query


def entries(
    file: CampaignFile, only: Filter, *, limit: int | None = None, past: int | None = None, oldest_first: bool = False
) -> list[Entry]:
    """Newest first, unless told. For the next page, pass the last id as `past`."""
    with reading(file.path):
        order = (Event.id,) if only.vehicles is None else (Event.volume, Event.id)
        query = _where(file, Event.select(*ENTRY), only).order_by(*(by if oldest_first else by.desc() for by in order))
        if past is not None:
            query = query.where(Event.id > past if oldest_first else Event.id < past)
        return _entries(file, file.run(query.limit(limit)))


def table_entries(file: CampaignFile, world: World, only: Filter, limit: int) -> list[Entry]:
    """Newest first, as the players may see them."""
    found: list[Entry] = []
    past = None
    while len(found) < limit and (page := entries(file, only, limit=max(limit, 20), past=past)):
        found += filter(None, (for_the_table(world, entry) for entry in page))
        past = page[-1].id
    return found[:limit]


def tally(file: CampaignFile, only: Filter) -> dict[str, int]:
    """How many events there are of each name."""
    with reading(file.path):
        counts = file.run(_where(file, Event.select(Event.name, pw.fn.COUNT()), only).group_by(Event.name))
        return {EVENTS[name].__name__: times for name, times in counts}


def lines(
    file: CampaignFile, only: Filter, *, limit: int | None = None, past: int | None = None, oldest_first: bool = False
) -> list[Line]:
    """Newest first, unless told."""
    with reading(file.path):
        query = Ledger.select(Ledger.id, Ledger.amount, Ledger.balance, Ledger.currency, *ENTRY)
        query = _where(file, query.join(Event, on=Ledger.event == Event.id), only)
        query = query.order_by(Ledger.id if oldest_first else Ledger.id.desc())
        if past is not None:
            query = query.where(Ledger.id > past if oldest_first else Ledger.id < past)
        rows = file.run(query.limit(limit)).fetchall()
        sums = msgspec.convert([row[:4] for row in rows], list[tuple[int, int, int, str]])
        found = zip(sums, _entries(file, (row[4:] for row in rows)), strict=True)
        return [Line(key, amount, balance, cause, unit) for (key, amount, balance, unit), cause in found]


def timeline(
    file: CampaignFile, vehicle: int, names: Collection[str], currency: str
) -> list[tuple[int, str, str, int]]:
    """Oldest first: the time, name, details and cost of a vehicle's events that have these names, or cost something."""
    with reading(file.path):
        paid = (Ledger.event == Event.id) & (Ledger.currency == currency) & (Ledger.amount < 0)
        query = Event.select(Event.at, Event.name, Event.details, Ledger.amount).join(
            Ledger, pw.JOIN.LEFT_OUTER, on=paid
        )
        query = query.where(_about(file, [vehicle]), Event.name.in_(list(names)) | Ledger.id.is_null(False))
        return [
            (at + 0, name, details, -(amount or 0))
            for at, name, details, amount in file.run(query.order_by(Event.volume, Event.id))
        ]


def event_of(file: CampaignFile, name: str, details: str) -> Any:
    with reading(file.path):
        return _decoder(name).decode(details)


def spending(file: CampaignFile, ids: tuple[int, int]) -> dict[str, int]:
    """By currency: all that was paid out."""
    with reading(file.path):
        query = Ledger.select(Ledger.currency, pw.fn.TOTAL(Ledger.amount))
        query = query.where(Ledger.event.between(*ids), Ledger.amount < 0).group_by(Ledger.currency)
        return {currency: -round(total) for currency, total in file.run(query)}
