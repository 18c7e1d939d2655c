"""Malfunctions that have struck, and the crew's repair of them."""

from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from fleetdesk.rules import jobs
from fleetdesk.rules.calendar import HOUR
from fleetdesk.rules.records import Crew, Fate, Vehicle
from fleetdesk.rules.reliability import events, materials, tasks
from fleetdesk.rules.reliability.machines import MACHINES, Machine
from fleetdesk.rules.reliability.records import Malfunction
from fleetdesk.rules.reliability.settings import Difficulty, ReliabilityRepairs
from fleetdesk.rules.reliability.state import PORT_REPAIR, machine_of, malfunctions
from fleetdesk.rules.reliability.tables import HARM, Effect
from fleetdesk.rules.skills import Skills, either, ranked
from fleetdesk.rules.system import Prospect, Task
from fleetdesk.rules.words import money
from fleetdesk.rules.world import World


class Remedy(NamedTuple):
    """A line of the house table of repairs."""

    task: Difficulty
    dice: int
    pip: int
    parts: int


COLUMNS = {effect: attrgetter(*(f"{harm.repair}_{name}" for name in Remedy._fields)) for effect, harm in HARM.items()}


def remedy(world: World, effect: Effect) -> Remedy:
    return Remedy._make(COLUMNS[effect](world.single(ReliabilityRepairs)))


def parts_price(world: World, vehicle: Vehicle, fault: Malfunction) -> int:
    return (world.card(vehicle).price or 0) * remedy(world, fault.effect).parts // 1000


def title(world: World, vehicle: Vehicle, fault: Malfunction) -> str:
    return f"{machine_of(world, vehicle, fault.machine).name}: {fault.effect}"


def _roll_work(world: World, vehicle: Vehicle, fault: Malfunction) -> None:
    _, dice, pip, _ = remedy(world, fault.effect)
    fault.work = world.roll(vehicle, tasks.REPAIR_HOURS, index=fault.throw, count=dice) * pip * HOUR


def suffer(world: World, vehicle: Vehicle, machine: Machine, throw: int, effect: Effect, words: str) -> None:
    fault = world.add(Malfunction(vehicle=vehicle.id, throw=throw, machine=machine.key, effect=effect, words=words))
    _roll_work(world, vehicle, fault)
    world.log(vehicle, events.Malfunctioned(machine.name, effect.value, words))
    if not too_hard(world, vehicle, fault):
        jobs.call_for_repair(world, vehicle, repair_task(world, vehicle, fault))


def outstanding(world: World, vehicle: Vehicle, key: str = "") -> list[Malfunction]:
    """Those that no port has in hand: all, or the one with this key."""
    faults = malfunctions(world, vehicle) if vehicle.fate is Fate.OWNED else ()
    return [
        fault for fault in faults if key in ("", fault.key) and not jobs.job_for(world, vehicle, PORT_REPAIR, fault.key)
    ]


def _too_hard(world: World, group: int, how: Difficulty, skills: Skills) -> str | None:
    least = tasks.least_level(world, group, how)
    if not least or any((worker.level or 0) >= least for worker in ranked(world, group, skills)):
        return None
    return f"the task is {how}, and takes {either(skills)} {least} or a port"


def too_hard(world: World, vehicle: Vehicle, fault: Malfunction) -> str | None:
    """Why nobody in the group could succeed, as a clause."""
    return _too_hard(world, vehicle.group, remedy(world, fault.effect).task, MACHINES[fault.machine].skills)


def repair_task(world: World, vehicle: Vehicle, fault: Malfunction) -> Task:
    group, how, skills = vehicle.group, remedy(world, fault.effect).task, MACHINES[fault.machine].skills
    return Task(
        jobs.REPAIR,
        fault.key,
        title(world, vehicle, fault),
        skills,
        fault.work,
        _too_hard(world, group, how, skills) or materials.lack(world, group, parts_price(world, vehicle, fault)),
        urgent=not HARM[fault.effect].output,
        least_level=tasks.least_level(world, group, how),
    )


def prospect(world: World, vehicle: Vehicle, fault: Malfunction, lead: Crew) -> Prospect:
    how, skills = remedy(world, fault.effect).task, machine_of(world, vehicle, fault.machine).skills
    chance, price = (
        tasks.chance(tasks.TARGETS[how], tasks.task_dm(world, lead, skills)),
        parts_price(world, vehicle, fault),
    )
    parts = f"{money(price)}, spent only on success" if price else "none"
    return Prospect(how.value, chance, tasks.explain(world, lead, skills, how), parts)


def finish(world: World, vehicle: Vehicle, fault: Malfunction, lead: Crew) -> int:
    machine, price = machine_of(world, vehicle, fault.machine), parts_price(world, vehicle, fault)
    if materials.lack(world, vehicle.group, price):
        # The parts went elsewhere meanwhile. The work stands, and a new job waits to fit more.
        jobs.start(world, vehicle, replace(repair_task(world, vehicle, fault), work=1))
        return 0
    target, dm = tasks.TARGETS[remedy(world, fault.effect).task], tasks.task_dm(world, lead, machine.skills)
    if world.roll(vehicle, tasks.REPAIR, target, index=fault.throw, modifier=dm) < target:
        _roll_work(world, vehicle, fault)
        world.log(vehicle, events.MalfunctionStays(machine.name, lead.name, fault.work))
        return fault.work
    world.remove(fault)
    mended = events.MalfunctionMended(machine.name, fault.effect.value, lead.name, price)
    world.log(vehicle, mended, materials.draw(world, vehicle.group, price))
    return 0


def clear(world: World, vehicle: Vehicle, fault: Malfunction) -> None:
    jobs.cancel_all(world, vehicle, subject=fault.key)
    world.remove(fault)
