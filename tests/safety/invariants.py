"""What must be true of any campaign, after any step."""

import sqlite3
from collections import Counter
from contextlib import closing
from enum import Enum

from msgspec.structs import asdict

from fleetdesk.controller import reading
from fleetdesk.controller.desk import Desk
from fleetdesk.rules import rulings
from fleetdesk.rules.describe import describe, glance
from fleetdesk.rules.system import rules_of


def state(world):
    """A word in place of its enum compares equal, but would not act the same."""
    return {
        (type(row).__name__, key): {name: repr(v) if isinstance(v, Enum) else v for name, v in asdict(row).items()}
        for table in world.tables.values()
        for key, row in table.items()
    }


def history(desk):
    """The log and the ledger, as stored."""
    return [desk.file.db.execute_sql(f"SELECT * FROM {table} ORDER BY id").fetchall() for table in ("event", "ledger")]


def difference(one, other):
    """Of two states: a few of the values that differ."""
    found = []
    for key in one | other:
        left, right = one.get(key), other.get(key)
        if left is None or right is None:
            found.append((key, left, right))
        elif left != right:
            found += [(key, name, left[name], right[name]) for name in left if left[name] != right[name]]
    return found[:4]


def check_sqlite(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not db.execute("PRAGMA foreign_key_check").fetchall()


def check_matches_file(desk):
    assert not desk.world.edits(), f"changed outside a step: {desk.world.edits()}"
    with Desk(desk.path) as again:
        found = difference(state(desk.world), state(again.world))
    assert not found, f"memory is not the file: {found}"


def check_crew(world):
    on_jobs = Counter()
    for hand in world.hands.values():
        on_jobs[hand.crew] += hand.leads + hand.helpers
        assert world.crew[hand.crew].group == world.vehicles[world.jobs[hand.job].vehicle].group, "works from afar"
    for crew in world.crew.values():
        assert crew.busy == on_jobs[crew.id], f"busy is not its hands: {crew}"
        assert crew.busy <= crew.headcount, f"on two jobs: {crew}"


def check_books(desk):
    totals = Counter()
    for line in reversed(reading.lines(desk, reading.Filter(), limit=None)):
        totals[line.cause.group, line.currency] += line.amount
        assert line.balance == totals[line.cause.group, line.currency], "a balance is not the sum of its lines"
    for (group, currency), total in totals.items():
        assert desk.world.purse(group, currency) == total, "a purse is not the sum of its lines"


def check_log(desk, past=None):
    """Each entry after the id `past` can be read and worded, and is in time order."""
    entries = reading.log.entries(desk.file, reading.Filter(), past=past and past - 1, oldest_first=True)
    times = [entry.at for entry in entries]
    assert times == sorted(times), "the log is out of order"
    assert all(at <= desk.world.campaign.now for at in times), "the log is ahead of the clock"
    for entry in entries:
        assert entry.event.text()
        assert all(roll.text() for roll in entry.rolls)


def check_shown(world):
    """All can be described, and describing changes nothing."""
    for vehicle in world.vehicles.values():
        glance(world, vehicle)
        describe(world, vehicle, referee=True)
        describe(world, vehicle, referee=False)
        rules_of(vehicle).status(world, vehicle)
        if vehicle.present:
            rules_of(vehicle).outlook(world, vehicle)
    for ruling in rulings.waiting(world):
        assert any(not choice.refusal for choice in rulings.question(world, ruling).choices), f"no answer: {ruling}"
    assert not world.edits(), f"looking changed it: {world.edits()}"


def check_all(desk):
    """No stock is below zero, since a value outside its field's range would not load."""
    check_matches_file(desk)
    check_crew(desk.world)
    check_books(desk)
    check_log(desk)
    check_shown(desk.world)
