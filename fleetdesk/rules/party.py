"""Repair parties: who may work together, who is best, and how long they take."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from fleetdesk.rules.calendar import HOUR, WEEK, next_morning
from fleetdesk.rules.records import Crew, Vehicle, WorkRules
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.skills import Worker, either, ranked, worker
from fleetdesk.rules.system import SYSTEMS, Task
from fleetdesk.rules.words import count
from fleetdesk.rules.world import World


class Member(NamedTuple):
    crew: Crew
    leads: int
    helpers: int


Party = Sequence[Member]


def size(party: Party) -> int:
    people = 0
    for _, leads, helpers in party:
        people += leads + helpers
    return people


def work_day(world: World) -> int:
    return world.single(WorkRules).hours_a_day * HOUR


def minutes_left(crew: Crew, day: int, borrows: bool) -> int:
    """Person-minutes that an entry can still work today."""
    today = crew.headcount * day - crew.worked_today
    this_week = crew.headcount * crew.hours * HOUR - crew.worked_this_week
    return today if borrows or today < this_week else this_week


def candidates(world: World, group: int, task: Task) -> list[Worker]:
    """A group's crew, best first for this task."""
    workers = ranked(world, group, task.skills)
    if task.least_level is None:
        return workers
    return sorted(workers, key=lambda each: -1 if each.level is None else each.level, reverse=True)


def best_party(
    world: World, vehicle: Vehicle, task: Task, work: int, *, borrows: bool = False, rested: bool = True
) -> list[Member]:
    """The best free lead and their helpers, with more leads only while the job would outlast a day.

    The unskilled lead only in a group where nobody has the skill. Unless `rested`, hours do not matter.
    """
    workers, day = candidates(world, vehicle.group, task), work_day(world)
    wanted, hands, places, party = 1 if task.solo else max(1, ceil(work / day)), 0, 0, []
    skilled, unskilled, spare_hands = [], [], 0
    for crew, level, _ in workers:
        free = crew.headcount - crew.busy
        if (free := min(free, minutes_left(crew, day, borrows)) if rested else free) <= 0:
            continue
        if level is None:
            unskilled.append((crew, free))
            spare_hands += free
        elif level >= (task.least_level or 0):
            skilled.append((crew, free, level))
    if unskilled and workers[0].level is None and not task.least_level:
        return [Member(unskilled[0][0], 1, 0)]
    for crew, free, level in skilled:
        leads = 0
        while leads < free and (short := wanted - hands - min(places, spare_hands)) > 0:
            # Big crews take on leads in blocks, so that the count of steps does not grow with the job.
            more = min(free - leads, short // (1 + level) or 1)
            leads, hands, places = leads + more, hands + more, places + more * level
        if leads:
            party.append(Member(crew, leads, 0))
    while places and unskilled and not task.solo:
        crew, free = unskilled.pop()
        party.append(Member(crew, 0, min(places, free)))
        places -= party[-1].helpers
    return party


def lead_of(world: World, party: Party, task: Task) -> Worker:
    """Who makes the roll."""
    for best in candidates(world, party[0].crew.group, task):
        for crew, leads, _ in party:
            if leads and crew.id == best.crew.id:
                return best
    raise Refusal("Someone must lead the job.")


def helper_places(party: Party, task: Task) -> int:
    return 0 if task.solo else sum(leads * (worker(crew, task.skills).level or 0) for crew, leads, _ in party)


def party_problems(vehicle: Vehicle, task: Task, party: Party) -> list[str]:
    leads, helpers = sum(member.leads for member in party), sum(member.helpers for member in party)
    if not leads:
        return ["Someone must lead the job."]
    problems = []
    for crew, leading, helping in party:
        free = crew.headcount - crew.busy
        if crew.group != vehicle.group:
            problems.append(f"{crew.name} is with another group.")
        elif leading + helping > free:
            problems.append(f"{crew.name}: {free} free, not {leading + helping}. Nobody works two jobs at once.")
        if leading and leads > 1 and worker(crew, task.skills).level is None:
            problems.append(f"{crew.name} lacks {either(task.skills)}, and so can only help, or try alone.")
    if max(worker(crew, task.skills).level or 0 for crew, leading, _ in party if leading) < (task.least_level or 0):
        problems.append(f"This cannot succeed without a lead who has {either(task.skills)} {task.least_level}.")
    if task.solo and leads + helpers > 1:
        problems.append("This is a job for one person.")
    elif helpers > (places := helper_places(party, task)):
        problems.append(f"These leads can direct {count(places, 'helper')}, not {helpers}: one for each skill level.")
    return problems


def shift_length(party: Party, needed: int, day: int, borrows: bool) -> int:
    """For how many of the minutes needed the party can work on now."""
    minutes = needed if needed < day else day
    for crew, leads, helpers in party:
        minutes = min(minutes, minutes_left(crew, day, borrows) // (leads + helpers))
    return max(0, minutes)


def book(party: Party, minutes: int) -> None:
    for crew, leads, helpers in party:
        crew.worked_today += minutes * (leads + helpers)
        crew.worked_this_week += minutes * (leads + helpers)


def as_work_begins(world: World, group: int) -> dict[int, Crew]:
    """Copies of a group's crew. Between weeks, they have the hours that the coming week's plan will leave them."""
    entries = {crew.id: replace(crew) for crew in world.crew.of(group)}
    if world.campaign.between_weeks:
        plans = [system.planned_work(world, world.groups[group]) for system in SYSTEMS.values()]
        for crew in entries.values():
            crew.worked_this_week = crew.borrowed_minutes + sum(plan.get(crew.id, 0) for plan in plans)
    return entries


def has_spare_hours(world: World, group: int) -> bool:
    if (has_spare_hours, group) not in world.memo:
        world.memo[has_spare_hours, group] = any(crew.spare_minutes for crew in as_work_begins(world, group).values())
    return bool(world.memo[has_spare_hours, group])


def finish_time(world: World, party: Party, work: int, *, borrows: bool = False) -> int | None:
    """When a first try would end. None if the party's spare hours run out before the work or the week does."""
    entries = as_work_begins(world, party[0].crew.group)
    party = [Member(entries[crew.id], leads, helpers) for crew, leads, helpers in party]
    now, day = world.campaign.now, work_day(world)
    week_ends = now + WEEK if world.campaign.between_weeks else world.campaign.week_ends
    while now < week_ends or (borrows and now < week_ends + 52 * WEEK):
        minutes = shift_length(party, ceil(work / size(party)), day, borrows)
        book(party, minutes)
        work -= minutes * size(party)
        if work <= 0:
            return now + minutes
        now = next_morning(now + minutes)
        for member in party:
            member.crew.worked_today = 0
    return None


def runs_out_of_hours(world: World, vehicle: Vehicle, task: Task) -> bool:
    """Whether the crew's spare hours this week are too few for it."""
    spare = sum(crew.spare_minutes for crew in as_work_begins(world, vehicle.group).values())
    party = best_party(world, vehicle, task, task.work, rested=False)
    return spare < task.work or (bool(party) and finish_time(world, party, task.work) is None)


def party_words(party: Party) -> str:
    others = size(party) - 1
    return next(crew.name for crew, leads, _ in party if leads) + (f" + {others:,}" if others else "")
