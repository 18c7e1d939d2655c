"""Jobs on the clock. The crew work in shifts, within their hours for the day and the week."""

from bisect import insort
from heapq import heapify, heappush

from msgspec.structs import replace

from fleetdesk.rules.calendar import next_morning
from fleetdesk.rules.party import (
    Member,
    Party,
    best_party,
    book,
    has_spare_hours,
    lead_of,
    shift_length,
    size,
    work_day,
)
from fleetdesk.rules.records import Crew, Hand, Job, Order, Repairs, Vehicle
from fleetdesk.rules.skills import ranked
from fleetdesk.rules.system import SYSTEMS, Task
from fleetdesk.rules.world import World

REPAIR = "repair"
DELAY = "delay"  # A hired job that only takes time, and that no rule system hears of. Its `option` is its title.

NO_CREW = "the group has no crew"
ALL_BUSY = "everyone with the skill is on another job"
DAY_OVER = "the crew rest until morning"
CLOCK_STOPPED = "it starts when the clock next runs"
NO_HOURS = "the crew have no spare hours this week"
PASSING = (ALL_BUSY, DAY_OVER, CLOCK_STOPPED)  # Waits that end by themselves.


def why_waiting(world: World, job: Job) -> str:
    """While the clock stands, what will hold it up once it runs."""
    group = world.vehicles[job.vehicle].group
    if job.waiting == CLOCK_STOPPED and not world.crew.of(group):
        return NO_CREW
    stuck = job.waiting == CLOCK_STOPPED and not job.borrows
    return NO_HOURS if stuck and not has_spare_hours(world, group) else job.waiting


def is_held_up(world: World, job: Job) -> bool:
    """It will not start unless the referee does something."""
    return job.due is None and why_waiting(world, job) not in PASSING


def job_for(world: World, vehicle: Vehicle, kind: str, subject: str | None = None) -> Job | None:
    for job in world.jobs.of(vehicle.id):
        if job.kind == kind and subject in (None, job.subject):
            return job
    return None


def party_of(world: World, job: Job) -> list[Member]:
    return [Member(world.crew[hand.crew], hand.leads, hand.helpers) for hand in world.hands.of(job.id)]


def task_of(world: World, job: Job) -> Task:
    if job.kind == DELAY:
        return Task(DELAY, job.subject, job.option)
    vehicle = world.vehicles[job.vehicle]
    return SYSTEMS[vehicle.rules].task(world, vehicle, job)


def _add(world: World, vehicle: Vehicle, task: Task) -> Job:
    kind, subject, option = task.kind, task.subject, task.option
    return world.add(
        Job(vehicle=vehicle.id, kind=kind, subject=subject, option=option, stops=task.stops, urgent=task.urgent)
    )


def start(world: World, vehicle: Vehicle, task: Task, party: Party = (), *, borrows: bool = False) -> Job:
    """Begin a job, or queue it. With no party, the best crew take it as soon as they can."""
    job = _add(world, vehicle, task)
    job.left, job.chosen, job.borrows = task.work, bool(party), borrows
    _enlist(world, job, party)
    _work_or_wait(world, vehicle, job, task)
    return job


def hire(world: World, vehicle: Vehicle, task: Task, minutes: int, paid: int = 0) -> Job:
    """A job that takes a fixed time and none of the crew."""
    job = _add(world, vehicle, task)
    paused_at = world.groups[vehicle.group].paused_at  # Its clock stands there, and resuming adds the time lost.
    job.by_crew, job.due = False, (world.campaign.now if paused_at is None else paused_at) + minutes
    job.minutes, job.paid = minutes, 0 if world.groups[vehicle.group].without_costs else paid
    if paused_at is None:
        heappush(world.agenda, (job.due, job.id))
    return job


def call_for_repair(world: World, vehicle: Vehicle, task: Task) -> None:
    """Something has broken. Mend it, leave it or ask, as the standing orders say."""
    if job_for(world, vehicle, REPAIR, task.subject):
        return
    order = vehicle.on_breakdown or world.groups[vehicle.group].on_breakdown or world.campaign.on_breakdown
    if not world.campaign.unattended and (
        order is Repairs.ASK or (order is None and world.order(vehicle) is Order.ASK)
    ):
        world.ask(vehicle, REPAIR, task.subject)
    # The unskilled can spend a whole week's hours in failing, so they try unbidden only what has stopped a vehicle.
    elif order is not Repairs.NOBODY and (task.urgent or has_skill(world, vehicle, task)):
        start(world, vehicle, task)


def pick_up_repairs(world: World, vehicle: Vehicle) -> None:
    """With nobody there to order them, repairs that have no job would be left for good."""
    for task in SYSTEMS[vehicle.rules].repairs(world, vehicle):
        call_for_repair(world, vehicle, task)


def has_skill(world: World, vehicle: Vehicle, task: Task) -> bool:
    workers = ranked(world, vehicle.group, task.skills)
    return bool(workers) and workers[0].level is not None


def cancel(world: World, job: Job) -> None:
    stand_down(world, job)
    world.remove(job)


def cancel_all(world: World, vehicle: Vehicle, kind: str | None = None, subject: str | None = None) -> None:
    for job in tuple(world.jobs.of(vehicle.id)):
        if kind in (None, job.kind) and subject in (None, job.subject):
            cancel(world, job)


def _shift_left(world: World, job: Job) -> int:
    paused_at = world.groups[world.vehicles[job.vehicle].group].paused_at
    return 0 if job.due is None else job.due - (world.campaign.now if paused_at is None else paused_at)


def refund(world: World, job: Job) -> int:
    """The share of a port's price that it has not yet worked for."""
    return job.paid * min(job.minutes, _shift_left(world, job)) // job.minutes if job.minutes else 0


def task_left(world: World, job: Job) -> Task:
    """The job as a task for another party."""
    work = job.left + _shift_left(world, job) * size(party_of(world, job))
    return replace(task_of(world, job), work=max(1, work))


def stand_down(world: World, job: Job) -> None:
    """Take the party off a job. They get back the rest of their shift, and the job waits for the best crew."""
    if not job.by_crew:
        return
    if job.due is not None:
        party, unworked = party_of(world, job), _shift_left(world, job)
        job.left += unworked * size(party)
        book(party, -unworked)
        for crew, _, _ in party:
            crew.worked_today, crew.worked_this_week = max(0, crew.worked_today), max(0, crew.worked_this_week)
    _dismiss(world, job)
    job.due, job.chosen, job.rests_until = None, False, 0


def release(world: World, crew: Crew) -> None:
    """An entry is leaving or shrinking."""
    for hand in [hand for hand in world.hands.values() if hand.crew == crew.id]:
        stand_down(world, world.jobs[hand.job])


def end_shift(world: World, job: Job) -> None:
    vehicle = world.vehicles[job.vehicle]
    system = SYSTEMS[vehicle.rules]
    job.due = None
    task, party = world.shifts.pop(job.id, None) or (task_of(world, job), party_of(world, job))
    if not job.left and job.kind != DELAY:
        job.left = system.finish(world, vehicle, job, lead_of(world, party, task) if party else None)
    queues = world.queues.get(vehicle.group)
    if not job.left:
        if job.id in world.jobs:
            _dismiss(world, job)
            world.jobs.remove(job)
        # It may have made the part that another waits for.
        for other in [
            other for other in world.jobs.of(vehicle.id) if other.due is None and other.waiting not in PASSING
        ]:
            _work_or_wait(world, vehicle, other, task_of(world, other))
    elif queues and not job.chosen and not job.urgent and job.rests_until <= world.campaign.now:
        # It takes its turn again, in case something urgent has come up.
        _dismiss(world, job)
        job.waiting = ALL_BUSY
        _queue(world, vehicle, job, task)
    elif not _begin_shift(world, job, task, party):
        _work_or_wait(world, vehicle, job, task)
    if queues:
        _serve(world, queues)


def settle(world: World) -> None:
    """Start every waiting job that can start, in turn, and lay out the agenda."""
    world.queues = {}
    running = [job for job in world.jobs.values() if world.groups[world.vehicles[job.vehicle].group].paused_at is None]
    world.agenda = [(job.due, job.id) for job in running if job.due is not None]
    heapify(world.agenda)
    for job in sorted(running, key=_turn):
        if job.due is None:
            vehicle = world.vehicles[job.vehicle]
            _work_or_wait(world, vehicle, job, task_of(world, job))


def _turn(job: Job) -> tuple[bool, int]:
    return not job.urgent, job.id


def _serve(world: World, queues: dict[object, list[Job]]) -> None:
    """Offer freed people the first job of each trade, without looking at the rest."""
    heads = dict(queues)
    while heads:
        trade = min(heads, key=lambda trade: _turn(heads[trade][0]))
        job = heads[trade][0]
        if job.id in world.jobs and job.due is None:
            vehicle = world.vehicles[job.vehicle]
            task = task_of(world, job)
            if not _work(world, vehicle, job, task) and not _set_aside(world, job, task):
                del heads[trade]
                continue
        del heads[trade][0]
        if not heads[trade]:
            del heads[trade], queues[trade]


def _work_or_wait(world: World, vehicle: Vehicle, job: Job, task: Task) -> None:
    if not _work(world, vehicle, job, task) and not job.chosen and not _set_aside(world, job, task):
        _queue(world, vehicle, job, task)


def _set_aside(world: World, job: Job, task: Task) -> bool:
    """It waits for something other than people."""
    return bool(task.blocked) or job.rests_until > world.campaign.now


def _queue(world: World, vehicle: Vehicle, job: Job, task: Task) -> None:
    trade = task.skills, task.least_level, job.borrows
    insort(world.queues.setdefault(vehicle.group, {}).setdefault(trade, []), job, key=_turn)


def _work(world: World, vehicle: Vehicle, job: Job, task: Task) -> bool:
    """Begin a shift if the party can."""
    if task.blocked:
        stand_down(world, job)
        job.waiting = task.blocked
        return False
    if _clock_stopped(world, vehicle):
        job.waiting = CLOCK_STOPPED
        return False
    if job.rests_until > world.campaign.now:
        job.waiting = DAY_OVER
        if not job.chosen:
            _dismiss(world, job)
        return False
    party = party_of(world, job)
    if party and _begin_shift(world, job, task, party):
        return True
    if not job.chosen:
        if party:
            _dismiss(world, job)
        party = best_party(world, vehicle, task, job.left, borrows=job.borrows)
        # Enlisted only if they begin. Else each `settle` would use up ids, and the slicing of a run would show.
        if party and _begin_shift(world, job, task, party):
            _enlist(world, job, party)
            return True
    job.waiting = _why_waiting(world, vehicle, job, task, party)
    return False


def end_day(world: World) -> None:
    """At midnight. What ran out of hours rests until morning, and a shift that goes on counts toward the new day."""
    if not world.campaign.between_weeks:
        settle(world)
    for crew in world.crew.values():
        crew.worked_today = 0
    for job in world.jobs.values():
        if job.waiting == DAY_OVER:
            job.rests_until = next_morning(world.campaign.now)
        elif job.due is not None:
            for crew, leads, helpers in party_of(world, job):
                crew.worked_today += _shift_left(world, job) * (leads + helpers)


def _clock_stopped(world: World, vehicle: Vehicle) -> bool:
    # Maintenance has first call on a week's hours, so nothing starts before the week does.
    return world.campaign.between_weeks or world.groups[vehicle.group].paused_at is not None


def _begin_shift(world: World, job: Job, task: Task, party: Party) -> bool:
    """False if the party has no time left."""
    campaign, people = world.campaign, size(party)
    day = work_day(world)
    minutes = shift_length(party, -(-job.left // people), day, job.borrows)
    if not minutes or not job.rests_until <= campaign.now < campaign.week_ends:
        return False
    book(party, minutes)
    job.left = max(0, job.left - minutes * people)
    job.due, job.waiting = campaign.now + minutes, ""
    if job.left and minutes == day:
        job.rests_until = next_morning(job.due)
    heappush(world.agenda, (job.due, job.id))
    world.shifts[job.id] = task, party
    return True


def _why_waiting(world: World, vehicle: Vehicle, job: Job, task: Task, party: Party) -> str:
    if party:
        spent = any(crew.spare_minutes < leads + helpers for crew, leads, helpers in party)
        return NO_HOURS if spent and not job.borrows else DAY_OVER
    workers = ranked(world, vehicle.group, task.skills)
    able = [worker.crew for worker in workers if (worker.level is None) == (workers[0].level is None)]
    if not able:
        return NO_CREW
    if not job.borrows and not any(crew.spare_minutes for crew in able):
        return NO_HOURS
    return ALL_BUSY if any(crew.busy for crew in able) else DAY_OVER


def _enlist(world: World, job: Job, party: Party) -> None:
    for crew, leads, helpers in party:
        crew.busy += leads + helpers
        world.add(Hand(job=job.id, crew=crew.id, leads=leads, helpers=helpers))


def _dismiss(world: World, job: Job) -> None:
    for hand in tuple(world.hands.of(job.id)):
        world.crew[hand.crew].busy -= hand.leads + hand.helpers
        world.hands.remove(hand)
