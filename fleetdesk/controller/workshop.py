"""Repair crews and their jobs."""

from collections.abc import Mapping, Sequence

from fleetdesk.controller.desk import operation
from fleetdesk.rules import jobs, rulings
from fleetdesk.rules.describe import job_title
from fleetdesk.rules.events import Noted, Overruled, Traded
from fleetdesk.rules.party import Member, party_problems
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.system import Task, rules_of
from fleetdesk.rules.words import count
from fleetdesk.rules.world import World

Picks = Mapping[int, tuple[int, int]]  # By crew entry: leads and helpers.


def party_from(world: World, picks: Picks) -> list[Member]:
    refuse("A number of people cannot be below 0." if any(min(pick) < 0 for pick in picks.values()) else None)
    return [Member(world.crew[crew], *pick) for crew, pick in picks.items() if sum(pick)]


def _staff(world: World, vehicle: Vehicle, task: Task, picks: Picks | None, *, borrows: bool) -> None:
    party = party_from(world, picks or {})
    if picks is not None:
        blocked = f"It cannot start: {task.blocked}. Queue it, and the best crew start when it can."
        refuse(task.blocked and blocked, *party_problems(vehicle, task, party))
    jobs.start(world, vehicle, task, party, borrows=borrows)


@operation
def repair(world: World, vehicle_id: int, subject: str, picks: Picks | None = None, *, borrows: bool = False) -> str:
    """With no picks, the best crew take it when they can."""
    vehicle = world.vehicles[vehicle_id]
    task = rulings.repair_task(world, vehicle, subject)
    refuse("That repair is in hand. See the Workshop." if jobs.job_for(world, vehicle, jobs.REPAIR, subject) else None)
    _staff(world, vehicle, task, picks, borrows=borrows)
    return f"Repair {vehicle.name}"


@operation
def restaff(world: World, job_id: int, picks: Picks | None, *, borrows: bool = False) -> str:
    """Another party takes over what is left of a job."""
    job = world.jobs[job_id]
    refuse(None if job.by_crew else "That work is not the crew's.")
    vehicle = world.vehicles[job.vehicle]
    task = jobs.task_left(world, job)
    jobs.cancel(world, job)
    _staff(world, vehicle, task, picks, borrows=borrows)
    return f"Change the crew on {vehicle.name}"


def unattended_repairs(world: World, vehicles: Sequence[int]) -> list[tuple[Vehicle, Task]]:
    """Repairs that no job has taken up: by priority, and what has stopped a vehicle first."""
    found = []
    for vehicle in (world.vehicles[key] for key in vehicles):
        for task in rules_of(vehicle).repairs(world, vehicle):
            if not jobs.job_for(world, vehicle, jobs.REPAIR, task.subject):
                found.append((vehicle, task))
    return sorted(found, key=lambda pair: (pair[0].priority, -rules_of(pair[0]).glance(world, pair[0]).tone))


def cannot_mend(world: World, vehicles: Sequence[int]) -> list[tuple[Vehicle, str]]:
    """What is broken and will not be mended as things stand, and why."""
    found = []
    for vehicle in (world.vehicles[key] for key in vehicles):
        if vehicle.active:
            found += [(vehicle, why) for why in rules_of(vehicle).beyond_repair(world, vehicle)]
            for job in world.jobs.of(vehicle.id):
                if jobs.is_held_up(world, job):
                    found.append((vehicle, f"{job_title(world, job)}: {jobs.why_waiting(world, job)}."))
    return found


@operation
def mend_all(world: World, vehicles: Sequence[int]) -> str:
    repairs = unattended_repairs(world, vehicles)
    for vehicle, task in repairs:
        jobs.start(world, vehicle, task)
    return f"Queue {count(len(repairs), 'repair')}"


@operation
def borrow_hours(world: World, job_ids: Sequence[int]) -> str:
    """Let jobs take hours from next week's maintenance."""
    for key in job_ids:
        world.jobs[key].borrows = True
    return "Take hours from next week"


@operation
def cancel_jobs(world: World, job_ids: Sequence[int]) -> str:
    """A port returns what it has not yet worked for."""
    for job in [world.jobs[key] for key in job_ids]:
        refund = jobs.refund(world, job)
        event = Traded if refund else Noted  # The sum would tell a hidden wear.
        world.log(world.vehicles[job.vehicle], event(f"Called off: {job_title(world, job)}."), -refund)
        jobs.cancel(world, job)
    return f"Call off {count(len(job_ids), 'job')}"


@operation
def finish_now(world: World, job_id: int) -> str:
    """The referee waives the time that a port would take."""
    job = world.jobs[job_id]
    if job.by_crew:
        raise Refusal("Only a port's work can be finished at once. To waive a repair, cancel the breakdown.")
    vehicle = world.vehicles[job.vehicle]
    world.log(vehicle, Overruled(f"finished at once. {job_title(world, job)}."))
    jobs.end_shift(world, job)
    return f"Finish the work on {vehicle.name}"
