"""The plan as use: what each day puts on each machine, and when that will bring a throw."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from heapq import merge
from itertools import count
from typing import NamedTuple

from fleetdesk.rules.calendar import DAY, HOUR
from fleetdesk.rules.extension import held_up
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.reliability.impairment import vigour
from fleetdesk.rules.reliability.machines import JUMP, POINT, TEAR, WEAR, Machine, Track
from fleetdesk.rules.reliability.records import OtherPlant, ReliabilityCondition
from fleetdesk.rules.reliability.settings import ReliabilityOptions
from fleetdesk.rules.reliability.state import condition_of, fittings, laid_up, malfunctions, output
from fleetdesk.rules.words import listed
from fleetdesk.rules.world import World

NOON = 12 * HOUR  # When a day's use is counted.
HORIZON = 1000 * 365  # Days. Nothing is foretold beyond it.

Use = list[tuple[Machine, int]]  # In ticks.


class Plan(NamedTuple):
    plants: Use  # For each day of use.
    drives: Use  # For the week.

    @property
    def machines(self) -> list[Machine]:
        return [machine for machine, _ in (*self.plants, *self.drives)]


def counted_load(world: World, plant: Machine, load: int) -> int:
    options = world.single(ReliabilityOptions)
    if not options.by_load:
        return 100
    return load if plant.key == "cell" else max(load, options.idle)


def plant_ticks(world: World, plant: Machine, hours: float, load: int) -> int:
    return plant.ticks(round(hours * HOUR) * counted_load(world, plant, load) / (HOUR * 100))


def plant_plans(world: World, vehicle: Vehicle, condition: ReliabilityCondition) -> list[tuple[Machine, float, int]]:
    """Each plant, with its hours a day and its load."""
    plants = fittings(world, vehicle).plants
    others = {other.plant: (other.hours_a_day, other.load) for other in world.table(OtherPlant).of(vehicle.id)}
    main = [(plant, vehicle.hours_a_day, condition.load) for plant in plants[:1]]
    return main + [(plant, *others.get(plant.key, (0.0, 100))) for plant in plants[1:]]


def plan_of(world: World, vehicle: Vehicle, condition: ReliabilityCondition) -> Plan:
    plan: Plan | None = world.memo.get((Plan, vehicle.id))
    if plan is None:
        plan = world.memo[Plan, vehicle.id] = Plan([], [])
        fitted = fittings(world, vehicle)
        for plant, hours, load in plant_plans(world, vehicle, condition):
            if hours and vehicle.days_a_week:
                plan.plants.append((plant, plant_ticks(world, plant, hours, load)))
        if plan.plants or (not fitted.plants and vehicle.hours_a_day and vehicle.days_a_week):
            for drive in fitted.drives:
                if distance := getattr(condition, drive.planned):
                    plan.drives.append((drive, drive.ticks(distance)))
    return plan


def cruising(world: World, vehicle: Vehicle) -> list[Machine]:
    """What it runs on outside a jump: all that is planned, or else its main plant."""
    planned = plan_of(world, vehicle, condition_of(world, vehicle)).machines
    return [each for each in planned or fittings(world, vehicle).plants[:1] if each is not JUMP]


def stoppage(world: World, vehicle: Vehicle, condition: ReliabilityCondition) -> str | None:
    """Why it cannot run as planned. A ship keeps its plant going though it cannot move."""
    if (why := laid_up(world, vehicle)) or not (faults := malfunctions(world, vehicle)):
        return why
    plan, fitted = plan_of(world, vehicle, condition), fittings(world, vehicle)
    plants = [plant for plant, _ in plan.plants] or fitted.plants
    drives = [] if world.card(vehicle).continuous else [drive for drive, _ in plan.drives] or fitted.drives
    for needed in (plants, drives):
        if needed and not any(output(faults, machine) for machine in needed):
            return f"a malfunction has stopped its {listed(machine.name.lower() for machine in needed)}"
    return None


def use_on(world: World, vehicle: Vehicle, condition: ReliabilityCondition, weekday: int) -> Use:
    """The week's distance is shared among its days to the tick. Lost output shortens it."""
    days = vehicle.days_a_week
    if weekday >= days or stoppage(world, vehicle, condition) or held_up(world, vehicle):
        return []
    plan = plan_of(world, vehicle, condition)
    drives = [(drive, week * (weekday + 1) // days - week * weekday // days) for drive, week in plan.drives]
    if not (faults := malfunctions(world, vehicle)):
        return plan.plants + drives
    plants = [(plant, ticks) for plant, ticks in plan.plants if output(faults, plant)]
    supply = vigour(world, vehicle, (plant for plant, _ in plan.plants))
    return plants + [(drive, int(ticks * supply * output(faults, drive))) for drive, ticks in drives]


def use_today(world: World, vehicle: Vehicle, condition: ReliabilityCondition) -> Use:
    """A journey has no days off. Its parsecs replace the plan's, and in jump nothing is driven anywhere."""
    group, weekday = world.groups[vehicle.group], world.day_of_week()
    if group.arrives is None:
        return use_on(world, vehicle, condition, weekday)
    if not group.jumping or world.card(vehicle).jumps:
        weekday %= vehicle.days_a_week or 7
    idle = TEAR.kinds if group.jumping else ("jump",)
    return [each for each in use_on(world, vehicle, condition, weekday) if each[0].key not in idle]


def whole_points(world: World, condition: ReliabilityCondition, track: Track, ticks: Mapping[str, int]) -> int:
    """What so many more ticks, by machine, would earn."""
    held = [getattr(condition, kind) + ticks.get(kind, 0) for kind in track.kinds]
    return sum(held) // POINT if world.single(ReliabilityOptions).fractional else sum(each // POINT for each in held)


class Pace:
    """A craft's future, if it keeps to its plan as it now can."""

    def __init__(self, world: World, vehicle: Vehicle) -> None:
        self._condition = condition = condition_of(world, vehicle)
        self._world = world
        self._first_day = (world.campaign.now + DAY - NOON) // DAY
        self._totals: dict[str, list[int]] = {}  # By machine: its ticks after 0 to 7 days.
        if vehicle.active and world.groups[vehicle.group].paused_at is None:
            for day in range(7):
                for machine, ticks in use_on(world, vehicle, condition, (self._first_day + day) % 7):
                    totals = self._totals.setdefault(machine.key, [0] * 8)
                    totals[day + 1 :] = [totals[day] + ticks] * (7 - day)

    def a_week(self, track: Track) -> int:
        """In ticks."""
        return sum(self._totals[kind][7] for kind in track.kinds if kind in self._totals)

    def _points_after(self, track: Track, days: int) -> int:
        weeks, rest = divmod(days, 7)
        ticks = {kind: totals[7] * weeks + totals[rest] for kind, totals in self._totals.items()}
        return whole_points(self._world, self._condition, track, ticks)

    def throws(self, track: Track) -> Iterator[int]:
        """The time of each failure throw to come."""
        if not (weekly := self.a_week(track)):
            return
        pool, slack = getattr(self._condition, track.pool), len(track.kinds)
        for losses in count(max(1, getattr(self._condition, track.span))):
            # The remainders hold less than a point each, which brackets the day.
            points = losses * track.points - pool
            low, high = max(0, points - slack) * POINT // weekly * 7, ((points + slack) * POINT // weekly + 1) * 7
            low, high = min(max(1, low), HORIZON), min(high, HORIZON)
            days = bisect_left(range(HORIZON), points, low, high, key=lambda days: self._points_after(track, days))
            if days >= HORIZON:
                return
            yield (self._first_day + days - 1) * DAY + NOON

    def all_throws(self) -> Iterator[int]:
        return iter(merge(self.throws(WEAR), self.throws(TEAR)))
