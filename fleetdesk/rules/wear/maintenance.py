"""The week's maintenance: who gets the crew's hours, and what they buy."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from fleetdesk.rules import jobs
from fleetdesk.rules.extension import extensions_of
from fleetdesk.rules.records import Group, Vehicle
from fleetdesk.rules.skills import Worker, ranked
from fleetdesk.rules.wear import events
from fleetdesk.rules.wear.records import WearCondition
from fleetdesk.rules.wear.state import KEY, breakage, condition_of, leaves_yard, systems
from fleetdesk.rules.world import World

SERVICE, REDUCED_LOAD, WARNING = "service", "reduced load", "warning"
MAX_MULTIPLE = 1000
TRIES_ALLOWED_FOR = 2


class Grant(NamedTuple):
    hours: float
    multiple: int
    keeper: int | None


class Allotment(NamedTuple):
    grants: dict[int, Grant]  # By vehicle.
    minutes: dict[int, int]  # By crew entry.
    available: int  # Person-minutes.


def minutes(hours: float) -> int:
    # Cards give fractions of an hour, which floats hold only nearly.
    return ceil(hours * 60 - 1e-6)


def needed_hours(world: World, vehicle: Vehicle) -> float:
    """Its maintenance number."""
    hours = world.card(vehicle).maintenance_hours or 0.0
    for extension in extensions_of(world, vehicle):
        hours = extension.upkeep_hours(world, vehicle, hours)
    return hours


def multiple_of(hours: float, needed: float) -> int:
    return min(MAX_MULTIPLE, int(hours / needed + 1e-9)) if needed else 1


def potential_target(wear: int, multiple: int, *, harsh: bool = False) -> int:
    """The d10 roll at or under which trouble comes."""
    target = wear if multiple < 2 else max(0, wear - multiple)
    return potential_target(wear, multiple - 1) if harsh and not target else target


def in_order(world: World, group: int) -> list[tuple[Vehicle, WearCondition]]:
    """Those that want the crew's maintenance, first served first."""
    conditions = world.table(WearCondition)
    vehicles = [vehicle for vehicle in world.vehicles.of(group) if vehicle.rules == KEY and vehicle.active]
    pairs = [(vehicle, conditions.one(vehicle.id)) for vehicle in sorted(vehicles, key=lambda each: each.priority)]
    return [pair for pair in pairs if not pair[1].worn_out and leaves_yard(world, pair[0]) is None]


def _turns(world: World, group: int) -> Iterator[tuple[Vehicle, WearCondition, int]]:
    """Each with the minutes that it must leave. What has broken down comes last, and leaves enough to be mended."""
    stopped = []
    for vehicle, condition in in_order(world, group):
        if breakage(world, vehicle, condition):
            stopped.append((vehicle, condition))
        else:
            yield vehicle, condition, 0
    repairs = sum(system.work for vehicle, _ in stopped for system in systems(world, vehicle)) * TRIES_ALLOWED_FOR
    yield from ((vehicle, condition, repairs) for vehicle, condition in stopped)


def allot(world: World, group: int, *, opening: bool = False) -> Allotment:
    """Share out the next week's hours. A vehicle gets all that was planned, or else only whole multiples."""
    left = {
        crew.id: max(0, crew.minutes_a_week - (crew.worked_this_week if opening else crew.borrowed_minutes))
        for crew in world.crew.of(group)
    }
    at_first, grants = dict(left), {}
    overseen = dict.fromkeys(left, 0)
    pool = available = sum(left.values())
    for vehicle, condition, kept_back in _turns(world, group):
        needed, hours = needed_hours(world, vehicle), condition.planned_hours
        if minutes(hours) > pool - kept_back:
            hours = min(hours, multiple_of(max(0, pool - kept_back) / 60, needed) * needed)
        pool -= minutes(hours)
        keeper = condition.keeper
        if keeper is not None and left.get(keeper):
            left[keeper] = max(0, left[keeper] - minutes(hours))
        else:
            # As on a repair, each can answer for their own hours and those of one helper for each level of skill.
            workers = ranked(world, group, (condition.skill,))
            able = (crew.id for crew, level, _ in workers if overseen[crew.id] < at_first[crew.id] * (1 + (level or 0)))
            keeper = next(able, None)
        if keeper is not None:
            overseen[keeper] += minutes(hours)
        grants[vehicle.id] = Grant(hours, multiple_of(hours, needed), keeper)
    # What named keepers did not do falls on everyone alike, so that all keep a share of the spare hours.
    spent, unshared, sharing = {}, sum(left.values()) - pool, sum(left.values())
    for crew, free in left.items():
        share = unshared * free // sharing if sharing else 0
        spent[crew], unshared, sharing = at_first[crew] - free + share, unshared - share, sharing - free
    return Allotment(grants, spent, available)


def next_week(world: World, group: int) -> Allotment:
    """For reading. It holds until the next change."""
    if (allot, group) not in world.memo:
        world.memo[allot, group] = allot(world, group)
    return world.memo[allot, group]  # type: ignore[no-any-return]


def open_week(world: World, group: Group) -> None:
    grants, spent, _ = allot(world, group.id, opening=True)
    for crew in world.crew.of(group.id):
        crew.worked_this_week += spent[crew.id]
    if total := sum(grant.hours for grant in grants.values()):
        world.log(group, events.Maintained(round(total, 2)))
    for vehicle in [each for each in world.vehicles.of(group.id) if each.rules == KEY and each.present]:
        condition = condition_of(world, vehicle)
        # What is laid up or in the yard comes back as an arrival does: maintained until the week ends.
        hours, multiple, keeper = grants.get(vehicle.id) or Grant(condition.planned_hours, 1, None)
        condition.multiple, condition.kept_by, condition.drives_checked = multiple, keeper, False
        if multiple:
            end_cascade(world, vehicle, condition)
            jobs.cancel_all(world, vehicle, SERVICE)
        if not multiple or hours < condition.planned_hours:
            world.log(vehicle, events.Neglected(condition.planned_hours, hours, multiple))


def end_cascade(world: World, vehicle: Vehicle, condition: WearCondition) -> None:
    condition.cascade = condition.pressing_on = False
    condition.use_until_save = None
    jobs.cancel_all(world, vehicle, REDUCED_LOAD)


def finish_service(world: World, vehicle: Vehicle, lead: Worker) -> None:
    condition = condition_of(world, vehicle)
    end_cascade(world, vehicle, condition)
    condition.multiple, condition.kept_by = max(1, condition.multiple), lead.crew.id
    world.log(vehicle, events.Tended(f"Serviced by {lead.crew.name}, and maintained until the week ends."))
