"""The log and the ledger: appending to them, and reading a page at a time."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any, TypeVar

import msgspec
import peewee as pw
from msgspec.structs import replace

from fleetdesk.rules.describe import for_the_table, players_hear, players_see
from fleetdesk.rules.dice import Roll
from fleetdesk.rules.events import EVENTS, Entry, Line
from fleetdesk.rules.world import Logged, Paid, World
from fleetdesk.store.file import CampaignFile
from fleetdesk.store.schema import VOLUME, EntryRow, Event, Ledger
from fleetdesk.store.trouble import reading

_encode_lines = msgspec.json.Encoder().encode_lines
_decode_rolls = msgspec.json.Decoder(tuple[Roll, ...]).decode
Row = TypeVar("Row", Entry, Line)
ENTRY = (Event.id, Event.at, Event.group, Event.vehicle, Event.name, Event.details, Event.rolls)


class Filter(msgspec.Struct, frozen=True, kw_only=True):
    vehicles: Collection[int] | None = None
    group: int | None = None
    names: Collection[str] | None = None  # Of events.
    without: Collection[str] = ()  # Names of events to leave out.
    unseen: Collection[int] = ()  # Groups and vehicles whose events are left out.
    since: int | None = None  # Game times: from this one,
    until: int | None = None  # and before this one.
    ids: range | None = None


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
    readers = {name: _decoder(name).decode for name in set(names)}
    for name, each in zip(names, details, strict=True):
        readers[name](each)  # What is stored can always be read.
    columns = (keys, times, groups, vehicles, names, details, _as_json(rolls), [key // VOLUME for key in keys])
    file.insert(Event, list(zip(*columns, strict=True)))
    file.insert(Ledger, [(first + cause, *rest) for cause, *rest in paid])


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


def _numbers(numbers: Iterable[int]) -> pw.SQL:
    """As one piece, which peewee handles far sooner than a parameter for each."""
    return pw.SQL(f"({', '.join(f'{number:d}' for number in numbers)})")


def _where(file: CampaignFile, query: Any, only: Filter) -> Any:
    if only.vehicles is not None:
        # Each volume is named, or SQLite could not use the index.
        ids = range(next_event(file)) if only.ids is None else only.ids
        volumes = range(ids.start // VOLUME, ids.stop // VOLUME + 1)
        query = query.where(Event.volume.in_(_numbers(volumes)), Event.vehicle.in_(_numbers(only.vehicles)))
    if only.group is not None:
        query = query.where(Event.group == only.group)
    if only.names is not None:
        query = query.where(Event.name.in_(list(only.names)))
    if only.without:
        query = query.where(Event.name.not_in(list(only.without)))
    for column in (Event.group, Event.vehicle) if only.unseen else ():
        query = query.where(pw.fn.COALESCE(column, 0).not_in(list(only.unseen)))
    if only.ids is not None:
        query = query.where(Event.id.between(only.ids.start, only.ids.stop - 1))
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


def paged(
    read: Callable[..., list[Row]], file: CampaignFile, only: Filter, *, oldest_first: bool = False, size: int = 1000
) -> Iterator[Row]:
    """All that `entries` or `lines` finds, read only as it is wanted."""
    past = None
    while page := read(file, only, limit=size, past=past, oldest_first=oldest_first):
        yield from page
        if len(page) < size:
            return
        past = page[-1].id


def table_entries(file: CampaignFile, world: World, only: Filter, limit: int) -> list[Entry]:
    """Newest first, as the players may see them."""
    seen = (for_the_table(world, entry) for entry in paged(entries, file, only, size=max(limit, 20)))
    return list(islice(filter(None, seen), limit))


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
        query = _where(file, query.join(Event, on=Ledger.id == Event.id), replace(only, group=None))
        if only.group is not None:
            # Not by the index, whose lines would all have to be sorted to find the newest.
            query = query.where(Ledger.group + 0 == only.group)
        query = query.order_by(Ledger.id if oldest_first else Ledger.id.desc())
        if past is not None:
            query = query.where(Ledger.id > past if oldest_first else Ledger.id < past)
        rows = file.run(query.limit(limit)).fetchall()
        sums = msgspec.convert([row[:4] for row in rows], list[tuple[int, int, int, str]])
        found = zip(sums, _entries(file, (row[4:] for row in rows)), strict=True)
        return [Line(key, amount, balance, cause, unit) for (key, amount, balance, unit), cause in found]


def withheld(file: CampaignFile, world: World, group: int) -> Counter[str]:
    """By currency: the sum of the lines that the players may not see."""
    delicate = [name for name, event in EVENTS.items() if event.SECRET or event.TELLS_WEAR]
    hidden = [vehicle.id for vehicle in world.vehicles.values() if not players_see(world, vehicle)]
    with reading(file.path):
        kinds, totals = (Event.name, Event.vehicle, Ledger.currency), Counter[str]()
        query = Ledger.select(*kinds, pw.fn.SUM(Ledger.amount)).join(Event, on=Ledger.id == Event.id)
        query = query.where(Ledger.group == group, Event.name.in_(delicate) | Event.vehicle.in_(_numbers(hidden)))
        for name, vehicle, currency, amount in file.run(query.group_by(*kinds)):
            if not players_hear(world, EVENTS[name], group, vehicle):
                totals[currency] += amount
        return totals


def timeline(
    file: CampaignFile, vehicle: int, names: Collection[str], currency: str, ids: range
) -> list[tuple[int, str, str, int]]:
    """Oldest first: the time, name, details and cost of a vehicle's events that have these names, or cost something."""
    with reading(file.path):
        paid = (Ledger.id == Event.id) & (Ledger.currency == currency) & (Ledger.amount < 0)
        query = Event.select(Event.at, Event.name, Event.details, Ledger.amount)
        query = _where(file, query.join(Ledger, pw.JOIN.LEFT_OUTER, on=paid), Filter(vehicles=[vehicle], ids=ids))
        query = query.where(Event.name.in_(list(names)) | Ledger.id.is_null(False))
        return [
            (at + 0, name, details, -(amount or 0))
            for at, name, details, amount in file.run(query.order_by(Event.volume, Event.id))
        ]


def event_of(file: CampaignFile, name: str, details: str) -> Any:
    with reading(file.path):
        return _decoder(name).decode(details)


def spending(file: CampaignFile, ids: range) -> dict[str, int]:
    """By currency: all that was paid out."""
    with reading(file.path):
        query = Ledger.select(Ledger.currency, pw.fn.TOTAL(Ledger.amount))
        query = query.where(Ledger.id.between(ids.start, ids.stop - 1), Ledger.amount < 0).group_by(Ledger.currency)
        return {currency: -round(total) for currency, total in file.run(query)}
