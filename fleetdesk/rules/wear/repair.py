"""Damage results, and their repair in the field."""

from fleetdesk.rules import jobs
from fleetdesk.rules.calendar import HOUR
from fleetdesk.rules.records import Fate, ToolKind, Vehicle
from fleetdesk.rules.skills import Worker
from fleetdesk.rules.system import Prospect, Task
from fleetdesk.rules.wear import events, parts, tasks
from fleetdesk.rules.wear.layout import Component
from fleetdesk.rules.wear.maintenance import REDUCED_LOAD
from fleetdesk.rules.wear.records import System
from fleetdesk.rules.wear.state import component, components, condition_of, system_of, systems
from fleetdesk.rules.wear.tasks import Difficulty
from fleetdesk.rules.words import count
from fleetdesk.rules.world import World

YARD_REPAIR, REBUILD = "yard repair", "rebuild"
MAJOR_MINUTES, MINOR_MINUTES = HOUR, HOUR // 2  # For each pip of the time die.


def _add_parts(system: System, part: Component, rolled: int) -> int:
    system.parts += rolled * (2 if part.electronic else 1)
    return rolled


def add_major(world: World, vehicle: Vehicle, system: System, part: Component, index: str) -> int:
    """Returns whether it needs parts, as a count. The parts die is rolled once, however many the results."""
    system.work += world.roll(vehicle, tasks.TIME, index=index) * MAJOR_MINUTES
    system.majors += 1
    first = world.roll(vehicle, tasks.MAJOR_PARTS, index=index) if system.majors == 1 else 0
    return _add_parts(system, part, first + 1)


def add_minor(world: World, vehicle: Vehicle, system: System, part: Component, index: str, least: int | None) -> int:
    """With no `least`, it needs no parts."""
    system.work += world.roll(vehicle, tasks.TIME, index=index) * MINOR_MINUTES
    system.minors += 1
    if least is None:
        return 0
    return _add_parts(system, part, max(least, world.roll(vehicle, tasks.MINOR_PARTS, index=index, modifier=-2)))


def check_kit(world: World, vehicle: Vehicle, system: System, index: str) -> None:
    if system.unreplaced and not system.short:
        system.short = world.roll(vehicle, tasks.SHORTAGE, system.unreplaced, index) <= system.unreplaced


def call_for(world: World, vehicle: Vehicle, system: System, task: Task) -> None:
    """New damage needs the crew. A job already under way starts afresh, with the new work added."""
    if system.short:
        parts.fill_shortage(world, vehicle, system)
        task = repair_task(world, vehicle, system)
    if (job := jobs.job_for(world, vehicle, jobs.REPAIR, system.code)) is None:
        jobs.call_for_repair(world, vehicle, task)
    else:
        party = jobs.party_of(world, job) if job.chosen else []
        jobs.cancel(world, job)
        jobs.start(world, vehicle, task, party, borrows=job.borrows)


def in_yard(world: World, vehicle: Vehicle, code: str) -> bool:
    for job in world.jobs.of(vehicle.id):
        if job.kind in (YARD_REPAIR, REBUILD) and job.subject in ("", code):
            return True
    return False


def repairable(world: World, vehicle: Vehicle, system: System) -> bool:
    """In the field."""
    if not (system.majors or system.minors) or system.destroyed or system.worn_out or vehicle.fate is not Fate.OWNED:
        return False
    return not condition_of(world, vehicle).worn_out and not in_yard(world, vehicle, system.code)


def lacks_tools(world: World, vehicle: Vehicle, part: Component) -> bool:
    key = (vehicle.group, vehicle.design, part.tools)
    lacks: bool | None = world.memo.get(key)
    if lacks is None:
        needed = 0 if part.tools is ToolKind.HEAVY else world.card(vehicle).tech_level or 0
        held = (tool.tech_level for tool in world.tools.of(vehicle.group) if tool.kind is part.tools)
        lacks = world.memo[key] = max(held, default=-1) < needed
    return lacks


def difficulty(world: World, vehicle: Vehicle, part: Component) -> Difficulty:
    return Difficulty.FORMIDABLE if part.electronic or lacks_tools(world, vehicle, part) else Difficulty.DIFFICULT


def _work(world: World, vehicle: Vehicle, system: System, part: Component) -> int:
    return max(1, system.work) * (2 if lacks_tools(world, vehicle, part) else 1)


def repair_task(world: World, vehicle: Vehicle, system: System) -> Task:
    part = component(world, vehicle, system.code)
    title = f"{part.name}: {'major' if system.majors else 'minor'} damage"
    blocked = f"it lacks a {part.name.lower()} part: buy, salvage or make one" if system.short else None
    return Task(
        jobs.REPAIR, part.code, title, part.skills, _work(world, vehicle, system, part), blocked, urgent=part.vital
    )


def prospect(world: World, vehicle: Vehicle, code: str, lead: Worker) -> Prospect:
    part, system = component(world, vehicle, code), system_of(world, vehicle, code, keep=False)
    how, results = difficulty(world, vehicle, part), system.majors + system.minors
    reasons = [tasks.explain(lead, how)]
    if part.electronic:
        reasons.append("Electronics are Formidable, and take twice the parts.")
    if lacks_tools(world, vehicle, part):
        level = "" if part.tools is ToolKind.HEAVY else f" of TL {world.card(vehicle).tech_level} or more"
        reasons.append(f"Without {part.tools}{level} it is Formidable, and takes twice as long.")
    if results > 1:
        reasons.append(f"Each of its {results} results is a task; those that fail are tried again.")
    if system.majors:
        reasons.append(f"It will be a jury-rig: wear +{system.majors} until a permanent repair.")
    kit = f" from its kit, which lacks {system.unreplaced}" if system.unreplaced else " from its kit"
    needs = count(system.parts, "part") + kit if system.parts else "none"
    return Prospect(how.value, tasks.chance(lead, how) ** results, " ".join(reasons), needs)


def finish_repair(world: World, vehicle: Vehicle, code: str, lead: Worker) -> int:
    part, system = component(world, vehicle, code), system_of(world, vehicle, code)
    how, majors, results = difficulty(world, vehicle, part), system.majors, system.majors + system.minors
    system.work = 0
    for result in range(results):
        index = f"{code}:{result}"
        if not tasks.attempt(world, vehicle, tasks.REPAIR, lead, how, index):
            pips = world.roll(vehicle, tasks.TIME, index=index)
            system.work += pips * (MAJOR_MINUTES if result < majors else MINOR_MINUTES)
        elif result < majors:
            system.majors, system.jury_rigs = system.majors - 1, system.jury_rigs + 1
        else:
            system.minors -= 1
    if system.work:
        work = _work(world, vehicle, system, part)
        world.log(vehicle, events.RepairFailed(part.name, lead.crew.name, work))
        return work
    world.log(vehicle, events.Repaired(part.name, lead.crew.name, system.parts, bool(system.jury_rigs and majors)))
    system.unreplaced += system.parts
    _mended(system)
    parts.restock_by_order(world, vehicle, system)
    return 0


def _mended(system: System) -> None:
    system.majors = system.minors = system.work = system.parts = system.unmended_breakdowns = system.battle_minors = 0
    system.battle_majors, system.short = min(system.battle_majors, system.jury_rigs), False


def clear_damage(world: World, vehicle: Vehicle, system: System) -> None:
    _mended(system)
    jobs.cancel_all(world, vehicle, jobs.REPAIR, system.code)


def reconcile(world: World, vehicle: Vehicle) -> None:
    """The referee has set values outright. Make those that depend on them agree."""
    for system in systems(world, vehicle):
        if not (system.majors or system.minors):
            _mended(system)
        system.work = max(system.work, system.majors * MAJOR_MINUTES + system.minors * MINOR_MINUTES)
        system.battle_majors = min(system.battle_majors, system.majors + system.jury_rigs)
        system.battle_minors = min(system.battle_minors, system.minors)
        system.unmended_breakdowns = min(system.unmended_breakdowns, system.majors + system.minors)
        system.unreplaced = max(system.unreplaced, int(system.short))
        if not repairable(world, vehicle, system):
            jobs.cancel_all(world, vehicle, jobs.REPAIR, system.code)


def refit(world: World, vehicle: Vehicle) -> None:
    """The card has changed. Forget the systems that it no longer has, and give new ones its wear."""
    condition, codes = condition_of(world, vehicle), components(world, vehicle)
    for job in tuple(world.jobs.of(vehicle.id)):
        if job.kind != REDUCED_LOAD and job.subject and job.subject not in codes:
            jobs.cancel(world, job)
    for system in systems(world, vehicle):
        if system.code not in codes:
            world.remove(system)
    if condition.by_component:
        for code in [code for code in codes if code not in {system.code for system in systems(world, vehicle)}]:
            system_of(world, vehicle, code).wear = condition.wear


def beyond_repair(world: World, vehicle: Vehicle) -> list[str]:
    if condition_of(world, vehicle).worn_out:
        return [] if in_yard(world, vehicle, "") else ["It is worn out, and must be rebuilt."]
    found = []
    for system in systems(world, vehicle):
        name = component(world, vehicle, system.code).name
        if system.worn_out and not in_yard(world, vehicle, system.code):
            found.append(f"{name} is worn out, and must be rebuilt.")
        elif system.destroyed and not in_yard(world, vehicle, system.code):
            found.append(f"{name} is destroyed. Only a yard can replace it.")
        elif system.taken:
            found.append(f"{name} gave {count(system.taken, 'part')} to another vehicle. Restock it.")
    return found
