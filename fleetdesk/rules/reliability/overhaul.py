"""What an overhaul takes and restores, and the characters' own, shift by shift."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from fleetdesk.rules import jobs
from fleetdesk.rules.calendar import HOUR, YEAR, next_morning
from fleetdesk.rules.card import SPACEGOING, Craft
from fleetdesk.rules.party import Member, party_problems
from fleetdesk.rules.records import Crew, Job, Vehicle
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.reliability import events, failures, materials, tasks
from fleetdesk.rules.reliability.machines import MACHINES
from fleetdesk.rules.reliability.settings import Difficulty, ReliabilityOptions
from fleetdesk.rules.reliability.state import CREW_OVERHAUL, PORT_OVERHAUL, condition_of, designed, log_points
from fleetdesk.rules.skills import Skill, Skills
from fleetdesk.rules.system import Prospect, Task
from fleetdesk.rules.words import count, duration, money, sentence
from fleetdesk.rules.world import World

SHIFT, SHORTEST, MOST_WORKERS = 8, 3, 100
TASK, DETERMINATION = Difficulty.ROUTINE, Difficulty.DIFFICULT


class Needs(NamedTuple):
    lost: int
    share: Fraction  # Of the base price, for parts.
    parts: int
    hours: Fraction  # Engineer-hours.


def points_lost(world: World, vehicle: Vehicle) -> int:
    return designed(world, vehicle).total - condition_of(world, vehicle).reliability


def needs(world: World, vehicle: Vehicle) -> Needs:
    card, lost = world.card(vehicle), max(1, points_lost(world, vehicle))
    if not card.tons:
        raise Refusal(
            f"An overhaul's hours depend on displacement (tons), which the card of {vehicle.name} does not give. "
            "Enter it under Edit."
        )
    proportional = world.single(ReliabilityOptions).proportional_cost
    share = Fraction(lost, 100 * max(1, designed(world, vehicle).total) if proportional else 1000)
    return Needs(lost, share, int((card.price or 0) * share), Fraction(str(card.tons)) * lost)


def under_way(world: World, vehicle: Vehicle) -> str | None:
    busy = jobs.job_for(world, vehicle, PORT_OVERHAUL) or jobs.job_for(world, vehicle, CREW_OVERHAUL)
    return f"{vehicle.name} is being overhauled already. See the Workshop." if busy else None


def restore(world: World, vehicle: Vehicle) -> None:
    condition = condition_of(world, vehicle)
    condition.lifespan, condition.drivespan, condition.durability = designed(world, vehicle)
    condition.wear = condition.tear = condition.work_done = condition.parts_in_hand = 0
    for key in MACHINES:
        setattr(condition, key, 0)
    condition.annual_due = world.campaign.now + YEAR
    failures.cancel_countdowns(world, vehicle)
    log_points(world, vehicle, events.PointsRestored)


def skills_for(world: World, vehicle: Vehicle) -> Skills:
    craft = world.card(vehicle).craft
    if craft in SPACEGOING:
        return (Skill.ENGINEERING,)
    return (Skill.GRAVITICS, Skill.MECHANIC) if craft is Craft.GRAV else (Skill.MECHANIC, Skill.ENGINEERING)


def work_left(world: World, vehicle: Vehicle) -> int:
    """In engineer-minutes. Work that was called off still counts."""
    return max(0, ceil(needs(world, vehicle).hours * HOUR) - condition_of(world, vehicle).work_done)


def parts_wanted(world: World, vehicle: Vehicle) -> int:
    return max(0, needs(world, vehicle).parts - condition_of(world, vehicle).parts_in_hand)


def hours_from(total: int) -> int:
    """The engineer-hours that a task roll gives, DMs included."""
    margin = total - tasks.TARGETS[TASK]
    return SHIFT + margin // 2 if margin >= 0 else 0


def mean_hours(dm: int) -> float:
    return sum(hours_from(one + other + dm) for one in range(1, 7) for other in range(1, 7)) / 36


def shift_task(world: World, vehicle: Vehicle, place: str, work: int = SHIFT * HOUR) -> Task:
    """Each worker has a job of their own, since each makes their own rolls."""
    skills = skills_for(world, vehicle)
    return Task(CREW_OVERHAUL, place, "Overhaul by the crew", skills, work, stops=True, solo=True, least_level=0)


def prospect(world: World, vehicle: Vehicle, worker: Crew) -> Prospect:
    skills = skills_for(world, vehicle)
    chance = tasks.chance(tasks.TARGETS[TASK], tasks.task_dm(world, worker, skills))
    return Prospect(TASK.value, chance, tasks.explain(world, worker, skills, TASK), "in hand")


def _shift_length(world: World, vehicle: Vehicle, worker: Crew, place: str) -> int:
    if not condition_of(world, vehicle).rolls_time:
        return SHIFT * HOUR
    dm = tasks.task_dm(world, worker, skills_for(world, vehicle))
    return max(SHORTEST, world.roll(vehicle, tasks.OVERHAUL_TIME, index=place, modifier=-dm)) * HOUR


def begin(
    world: World, vehicle: Vehicle, workers: Mapping[int, int], *, rolls_time: bool, pushes_on: bool, waive: bool
) -> None:
    """`workers` is how many of each crew entry."""
    condition, parts, people = condition_of(world, vehicle), parts_wanted(world, vehicle), sum(workers.values())
    refuse(
        under_way(world, vehicle),
        "Choose who does the work." if people < 1 or min(workers.values()) < 0 else None,
        f"At most {MOST_WORKERS} can work on it at once. For more, go to a port." if people > MOST_WORKERS else None,
    )
    lack = materials.lack(world, vehicle.group, parts)
    world.require(vehicle, [lack and f"{sentence(lack)}."], waive=waive)
    condition.rolls_time, condition.pushes_on = rolls_time, pushes_on
    condition.parts_in_hand += parts
    begun = f"The crew begin an overhaul: {duration(work_left(world, vehicle))} of work, {money(parts)} of materials."
    world.log(vehicle, events.OverhaulNoted(begun), materials.draw(world, vehicle.group, parts))
    for place, crew in enumerate(world.crew[key] for key, number in workers.items() for _ in range(number)):
        party = [Member(crew, 1, 0)]
        task = shift_task(world, vehicle, str(place), _shift_length(world, vehicle, crew, str(place)))
        refuse(*party_problems(vehicle, task, party))
        jobs.start(world, vehicle, task, party)
        if rolls_time:
            world.log(vehicle, events.OverhaulNoted(f"{crew.name} sets to work, for {duration(task.work)}."))


def finish_shift(world: World, vehicle: Vehicle, job: Job, worker: Crew) -> int:
    condition, dm = condition_of(world, vehicle), tasks.task_dm(world, worker, skills_for(world, vehicle))
    hours = hours_from(world.roll(vehicle, tasks.OVERHAUL, tasks.TARGETS[TASK], index=job.subject, modifier=dm))
    condition.work_done += hours * HOUR
    left = work_left(world, vehicle)
    world.log(vehicle, events.OverhaulWorked(worker.name, hours, left))
    if not left:
        jobs.cancel_all(world, vehicle, CREW_OVERHAUL)
        restore(world, vehicle)
        return 0
    target, grit = tasks.TARGETS[DETERMINATION], (worker.endurance + worker.intelligence) // 5
    goes_on = (
        condition.pushes_on
        and world.roll(vehicle, tasks.DETERMINATION, target, index=job.subject, modifier=grit) >= target
    )
    length = _shift_length(world, vehicle, worker, job.subject)
    if goes_on:  # Determination lends hours beyond the working day.
        worker.worked_today = max(0, worker.worked_today - length)
    else:
        job.rests_until = next_morning(world.campaign.now)
    if condition.pushes_on or condition.rolls_time:
        then = "goes straight on" if goes_on else "rests until morning"
        world.log(
            vehicle, events.OverhaulNoted(f"{worker.name} {then}; the next task takes {count(length // HOUR, 'hour')}.")
        )
    return length
