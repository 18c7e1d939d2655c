"""Moves the whole fleet through time, in order, until a date or a ruling."""

from collections import defaultdict
from heapq import heappop

from fleetdesk.rules import jobs, travel
from fleetdesk.rules.calendar import DAY, MORNING, WEEK
from fleetdesk.rules.events import WeekBegan
from fleetdesk.rules.records import Group, Vehicle
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.world import World


def week_end(world: World, weeks: int = 1) -> int:
    """The end of this week, or of the one about to begin."""
    return (world.campaign.now // WEEK + weeks) * WEEK


def _live_groups(world: World) -> list[Group]:
    return [group for group in world.groups.values() if group.paused_at is None and not group.disbanded]


def open_week(world: World) -> None:
    world.campaign.week_ends = week_end(world)
    world.log(None, WeekBegan())
    for group in _live_groups(world):
        for crew in world.crew.of(group.id):
            crew.worked_this_week = crew.borrowed_minutes
        by_rules: dict[str, list[Vehicle]] = {vehicle.rules: [] for vehicle in world.vehicles.of(group.id)}
        for vehicle in travel.travellers(world, group):
            by_rules[vehicle.rules].append(vehicle)
        for key, vehicles in by_rules.items():
            SYSTEMS[key].open_week(world, group, vehicles)
            for vehicle in vehicles if world.campaign.unattended else ():
                jobs.pick_up_repairs(world, vehicle)


def advance(world: World, latest: int | None = None) -> None:
    """Run to midnight, or the end of the run, or a minute that needs a ruling. All up to `now` is then done."""
    campaign = world.campaign
    world.memo.clear()
    if campaign.between_weeks:
        open_week(world)
    jobs.settle(world)
    midnight = campaign.now // DAY * DAY
    end = min(midnight + DAY, campaign.run_until if latest is None else latest)
    groups = _live_groups(world)

    acting: defaultdict[int, list[Vehicle]] = defaultdict(list)
    for group in groups:
        for vehicle in travel.travellers(world, group):
            for minute in SYSTEMS[vehicle.rules].moments(world, vehicle):
                acting[midnight + minute].append(vehicle)
    arrivals = {group.arrives for group in groups if group.arrives is not None}

    for moment in sorted(at for at in {*acting, *arrivals, midnight + MORNING, end} if campaign.now < at <= end):
        if not _end_shifts(world, before=moment):
            return
        campaign.now = moment
        _end_shifts(world, before=moment + 1)
        if moment in arrivals:
            for group in _live_groups(world):
                if group.arrives == moment and not travel.wait_for_the_stopped(world, group):
                    travel.arrive(world, group)
        if moment in arrivals or moment == midnight + MORNING:
            jobs.settle(world)
        for vehicle in acting.get(moment, ()):
            SYSTEMS[vehicle.rules].act(world, vehicle)
        if moment == midnight + DAY:
            jobs.end_day(world)
            for group in _live_groups(world):
                travel.wait_for_the_stopped(world, group)


def _halted(world: World) -> bool:
    return bool(world.rulings) or world.campaign.now >= world.campaign.run_until


def _end_shifts(world: World, *, before: int) -> bool:
    """False if the clock is stopped first. A minute that has begun is always finished."""
    agenda, campaign = world.agenda, world.campaign
    while agenda and agenda[0][0] < before and not (agenda[0][0] > campaign.now and _halted(world)):
        due, key = heappop(agenda)
        job = world.jobs.get(key)
        if job is not None and job.due == due:
            campaign.now = due
            jobs.end_shift(world, job)
    return not _halted(world)
