"""Waiting rulings: how they read, and what each answer does."""

from fleetdesk.rules import jobs
from fleetdesk.rules.party import best_party, finish_time, lead_of, party_words, runs_out_of_hours
from fleetdesk.rules.records import RealRoll, Ruling, Vehicle
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.report import Choice, Question
from fleetdesk.rules.system import Task, rules_of
from fleetdesk.rules.words import duration, percent
from fleetdesk.rules.world import World

BEST_CREW, BORROW, LEAVE = "best crew", "borrow", "leave"
BORROW_HINT = "The crew's spare hours will not cover it. This takes the rest from next week's maintenance."


def repair_task(world: World, vehicle: Vehicle, subject: str) -> Task:
    for task in rules_of(vehicle).repairs(world, vehicle):
        if task.subject == subject:
            return task
    raise Refusal(f"That part of {vehicle.name} needs no field repair.")


def question(world: World, ruling: Ruling) -> Question:
    vehicle = world.vehicles[ruling.vehicle]
    system = rules_of(vehicle)
    if ruling.kind != jobs.REPAIR:
        return system.question(world, vehicle, ruling)
    task = repair_task(world, vehicle, ruling.subject)
    label, hint = "Queue the repair", "The best crew start as soon as they can."
    if not task.blocked and (party := best_party(world, vehicle, task, task.work)):
        prospect = system.prospect(world, vehicle, task, lead_of(world, party, task))
        ends = finish_time(world, party, task.work)
        takes = "past this week" if ends is None else duration(ends - world.campaign.now)
        label, hint = f"Repair: {party_words(party)}, {percent(prospect.chance)}, {takes}", prospect.why
    waits = f" It must wait: {task.blocked}." if task.blocked else ""
    short = not task.blocked and world.crew.of(vehicle.group) and runs_out_of_hours(world, vehicle, task)
    borrow = [Choice(BORROW, "Use next week's hours", BORROW_HINT)] if short else []
    leave = Choice(LEAVE, "Leave it", "It stays broken until you order a repair.")
    return Question(f"{task.title}.{waits}", [Choice(BEST_CREW, label, hint), *borrow, leave])


def choose(world: World, ruling: Ruling, key: str) -> Choice:
    choice = next((choice for choice in question(world, ruling).choices if choice.key == key), None)
    if choice is None:
        raise Refusal(f"“{key}” is not an answer to this ruling.")
    refuse(choice.refusal)
    ruling.choice = key
    return choice


def waiting(world: World) -> list[Ruling]:
    return [ruling for ruling in world.rulings.values() if not ruling.choice]


def waiting_rolls(world: World) -> list[RealRoll]:
    return [roll for roll in world.table(RealRoll).values() if roll.total is None]


def carry_out(world: World) -> None:
    """Act on each choice that has been made. In an unattended run the usual choice is made for the rest."""
    while ready := [ruling for ruling in world.rulings.values() if ruling.choice or world.campaign.unattended]:
        for ruling in ready:
            if ruling.id in world.rulings:
                _carry_out(world, ruling, ruling.choice or question(world, ruling).choices[0].key)


def _carry_out(world: World, ruling: Ruling, key: str) -> None:
    vehicle = world.vehicles[ruling.vehicle]
    world.remove(ruling)
    if ruling.kind != jobs.REPAIR:
        rules_of(vehicle).answer(world, vehicle, ruling, key)
    elif key != LEAVE:
        jobs.start(world, vehicle, repair_task(world, vehicle, ruling.subject), borrows=key == BORROW)


def drop_overtaken(world: World) -> None:
    """Nobody need be asked who repairs what is mended, or being mended."""
    for ruling in [ruling for ruling in world.rulings.values() if ruling.kind == jobs.REPAIR]:
        vehicle = world.vehicles[ruling.vehicle]
        broken = any(task.subject == ruling.subject for task in rules_of(vehicle).repairs(world, vehicle))
        if not broken or jobs.job_for(world, vehicle, jobs.REPAIR, ruling.subject):
            world.remove(ruling)
