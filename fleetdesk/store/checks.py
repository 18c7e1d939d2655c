"""A campaign file may be anyone's. These refuse one that is more than data, or that the rules could not run."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from fleetdesk.rules import describe, rulings
from fleetdesk.rules.dice import THROWS
from fleetdesk.rules.fields import fields_of
from fleetdesk.rules.house import HouseTable
from fleetdesk.rules.records import Campaign, Job, RealDice, RealRoll, Ruling, Vehicle
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.table import Edit, Settings, table_name
from fleetdesk.rules.world import World
from fleetdesk.store.file import CampaignFile
from fleetdesk.store.schema import BY_NAME, MODELS, Event
from fleetdesk.store.trouble import Damaged, reading, wrong_value

Rows = Mapping[Any, Sequence[Any]]  # By kind of record.

# All that Fleetdesk itself declares. Triggers, views, virtual tables, checks, defaults and computed columns or
# indexes would each have SQLite run what the file says.
_NAME = r'"\w+"'
_REFERS = rf'REFERENCES {_NAME} \("id"\) DEFERRABLE INITIALLY DEFERRED'
_COLUMN = rf"{_NAME} (?:INTEGER|REAL|TEXT|BLOB)(?: NOT NULL| PRIMARY KEY| {_REFERS})*"
PLAIN = re.compile(
    rf"CREATE TABLE {_NAME} \({_COLUMN}(?:, {_COLUMN})*\)|CREATE INDEX {_NAME} ON {_NAME} \({_NAME}(?:, {_NAME})*\)"
)


def check_plain(file: CampaignFile) -> dict[str, set[str]]:
    """Returns the columns of each table."""
    tables = {}
    for name, sql in file.db.execute_sql("SELECT name, sql FROM sqlite_master").fetchall():
        if not PLAIN.fullmatch(sql or ""):
            raise Damaged(file.path, f"holds “{name!s:.60}”, which is not plain data as Fleetdesk writes it.")
        if sql.startswith("CREATE TABLE"):
            tables[name] = set(re.findall(r'"(\w+)" [A-Z]', sql))
    return tables


def check_layout(file: CampaignFile) -> None:
    found, wanted = check_plain(file), {model._meta.table_name: set(model._meta.columns) for model in MODELS}
    if odd := [name for name in found | wanted if found.get(name) != wanted.get(name)]:
        raise Damaged(file.path, f"is damaged: its table “{odd[0]:.60}” is not as Fleetdesk makes it.")


def check_pages(file: CampaignFile) -> None:
    """Reads the whole file."""
    with reading(file.path):
        check_plain(file)
        if (found := file.db.execute_sql("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise Damaged(file.path, f"is damaged ({found.splitlines()[-1]}).")


def check_references(file: CampaignFile) -> None:
    if found := file.db.execute_sql("PRAGMA foreign_key_check").fetchone():
        raise wrong_value(file.path, f"{found[0]} {found[1]} names a {found[2]} that is not there")
    vehicles = BY_NAME["vehicle"].model
    if event := file.scalar(
        Event.select(Event.id).where(
            Event.vehicle.not_in(vehicles.select(vehicles._meta.primary_key)), Event.vehicle.is_null(False)
        )
    ):
        raise wrong_value(file.path, f"event {event} names a vehicle that is not there")


@cache
def _references(record: Any) -> list[tuple[str, Any]]:
    return [(name, BY_NAME[field.refers].record) for name, field in fields_of(record).items() if field.refers]


def _table_problems(world: World, rows: Rows) -> Iterator[str]:
    ids = {key for table in world.tables.values() for key in table}
    if len(ids) != sum(map(len, world.tables.values())) or min(ids) < 1 or max(ids) > world.campaign.last_id:
        yield "ids that repeat, or are out of range"
    for record, table in world.tables.items():
        if issubclass(record, Campaign | Settings) and len(table) != 1:
            yield f"{table_name(record)} must have one row"
    for record, found in rows.items():
        for name, target in _references(record):
            if set(map(attrgetter(name), found)).difference(world.tables[target], [None]):
                yield f"a {table_name(record)} names a {table_name(target)} that is not there"
    house = {table.key: table.rows for table in world.table(HouseTable).values()}
    for spec in (spec for system in SYSTEMS.values() for spec in system.tables) if HouseTable in rows else ():
        yield from spec.problems(house.get(spec.key, ()))
    for roll in (*rows.get(RealDice, ()), *rows.get(RealRoll, ())):
        if roll.throw not in THROWS:
            yield f"no roll is called {roll.throw}"


def _fleet_problems(world: World, rows: Rows) -> Iterator[str]:
    for vehicle in rows.get(Vehicle, ()):
        if vehicle.rules not in SYSTEMS:
            yield f"no rules are called {vehicle.rules}"
        elif len(world.table(SYSTEMS[vehicle.rules].condition).of(vehicle.id)) != 1:
            yield f"{vehicle.name} must have one condition"
        carriers, carrier = {vehicle.id}, vehicle.carrier
        while carrier is not None:
            if carrier in carriers:
                yield f"{vehicle.name} is carried by itself"
                break
            carriers.add(carrier)
            carrier = world.vehicles[carrier].carrier
    for job in rows.get(Job, ()):
        paused = world.groups[world.vehicles[job.vehicle].group].paused_at is not None
        if job.due is not None and job.due < world.campaign.now and not paused:
            yield "a job that ends in the past"


def _try_out(world: World, rows: Rows) -> None:
    """Only a rule system knows its own kinds of job and ruling, so it is asked what the window will ask."""
    for job in rows.get(Job, ()):
        describe.job_title(world, job)
    for ruling in rows.get(Ruling, ()):
        rulings.question(world, ruling)
    for vehicle in rows.get(Vehicle, ()):
        describe.glance(world, vehicle)


def _problem(world: World, rows: Rows) -> str | None:
    try:
        if problem := next(_table_problems(world, rows), None) or next(_fleet_problems(world, rows), None):
            return problem.rstrip(".")
        _try_out(world, rows)
    except Exception as error:
        return str(error).rstrip(".") or "something that the rules do not know"
    return None


def changed_rows(world: World, edits: Mapping[Any, list[Edit[Any]]]) -> Rows:
    """With the jobs and rulings of each vehicle concerned, which another row's going may leave about nothing."""
    rows = {record: [row for _, row in pairs if row is not None] for record, pairs in edits.items()}
    either_side = (row for pairs in edits.values() for pair in pairs for row in pair if row is not None)
    touched = {row.id if isinstance(row, Vehicle) else getattr(row, "vehicle", 0) for row in either_side}
    kinds: tuple[Any, ...] = (Job, Ruling)
    return rows | {kind: [row for row in world.table(kind).values() if row.vehicle in touched] for kind in kinds}


def check_loaded(file: CampaignFile, world: World, rows: Rows) -> None:
    """`rows` are those that have just come from the file."""
    if problem := _problem(world, rows):
        raise wrong_value(file.path, problem)


def check_storable(world: World, rows: Rows) -> None:
    """A fault in the rules must not leave a campaign that will not open."""
    if problem := _problem(world, rows):
        raise RuntimeError(f"The step would have left a wrong value: {problem}")
