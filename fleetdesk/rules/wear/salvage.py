"""Parts that are not bought: taken from a donor, or made in a shop."""

from math import ceil

from fleetdesk.rules import jobs
from fleetdesk.rules.calendar import HOUR
from fleetdesk.rules.describe import players_see
from fleetdesk.rules.records import Fate, Job, ToolKind, Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.skills import Skill, Worker, ranked, worker
from fleetdesk.rules.system import Task
from fleetdesk.rules.travel import together
from fleetdesk.rules.wear import events, parts, tasks
from fleetdesk.rules.wear.layout import Component
from fleetdesk.rules.wear.records import SalvageAttempt, WearRules
from fleetdesk.rules.wear.state import KEY, component, condition_of, hits_in_minors, system_of
from fleetdesk.rules.wear.tasks import Difficulty
from fleetdesk.rules.words import count
from fleetdesk.rules.world import World

ADAPT, FABRICATE, REMANUFACTURE = "adapt", "fabricate", "remanufacture"


def at_hand(world: World, vehicle: Vehicle) -> list[Vehicle]:
    """Those that could give it parts: the same design first, wrecks before the living, and the stripped last.

    For a wreck, those that could use its parts.
    """
    wanted = (Fate.OWNED,) if vehicle.fate is Fate.WRECK else (Fate.OWNED, Fate.WRECK)
    found = [
        other
        for other in world.vehicles.values()
        if other is not vehicle and other.rules == KEY and other.fate in wanted
        if together(world, vehicle.group, other.group)
    ]
    return sorted(
        found, key=lambda other: (condition_of(world, other).stripped, not _alike(world, vehicle, other), other.active)
    )


def _alike(world: World, vehicle: Vehicle, donor: Vehicle) -> bool:
    return world.card(vehicle).name == world.card(donor).name


def damaged_on(world: World, donor: Vehicle, code: str) -> int:
    """The D100 roll at or under which the part is damaged."""
    part = component(world, donor, code)
    return ceil(100 * hits_in_minors(system_of(world, donor, code, keep=False), part) / part.capacity_in_minors)


def _attempt(world: World, vehicle: Vehicle, donor: Vehicle, code: str) -> SalvageAttempt | None:
    attempts = world.table(SalvageAttempt).of(vehicle.id)
    return next((attempt for attempt in attempts if (attempt.donor, attempt.code) == (donor.id, code)), None)


def untried(world: World, vehicle: Vehicle, donor: Vehicle, code: str) -> int:
    """How many of the parts that the vehicle lacks have not had their one try on this donor."""
    attempt = _attempt(world, vehicle, donor, code)
    coming = sum(job.kind == ADAPT and job.subject == code for job in world.jobs.of(vehicle.id))
    return max(
        0, parts.wanted(system_of(world, vehicle, code, keep=False)) - (attempt.failed if attempt else 0) - coming
    )


def salvage_problems(world: World, vehicle: Vehicle, donor: Vehicle, code: str, wanted: int) -> list[str | None]:
    name, tries = component(world, vehicle, code).name, untried(world, vehicle, donor, code)
    left = world.single(WearRules).parts_in_a_donor - system_of(world, donor, code, keep=False).taken
    too_many = f"{name} lacks only {count(tries, 'part')} that can still be tried on {donor.name}."
    if not tries:
        tried = _attempt(world, vehicle, donor, code)
        too_many = (
            f"Each missing part has had its one try on {donor.name}."
            if tried
            else f"{name}: its kit is full, so no part is needed."
        )
    return [
        None if together(world, vehicle.group, donor.group) else f"{donor.name} is not at the same place.",
        None if _alike(world, vehicle, donor) else f"Parts come from the same design, and {donor.name} is another.",
        f"{donor.name} has nothing left to take." if condition_of(world, donor).stripped else None,
        f"{donor.name} has only {count(max(0, left), 'such part')} left." if wanted > left else None,
        too_many if wanted > tries else None,
    ]


def salvager(world: World, vehicle: Vehicle, code: str, crew: int | None) -> Worker | None:
    skills = component(world, vehicle, code).skills
    if crew is not None:
        return worker(world.crew[crew], skills)
    return next(iter(ranked(world, vehicle.group, skills)), None)


def salvage(
    world: World, vehicle: Vehicle, donor: Vehicle, code: str, wanted: int, crew: int | None, hours: int, *, waive: bool
) -> None:
    """`hours` is how long a damaged part takes to adapt."""
    who, part = salvager(world, vehicle, code, crew), component(world, vehicle, code)
    refuse(
        "A vehicle cannot be its own donor." if donor is vehicle else None, None if who else "The group has no crew."
    )
    world.require(vehicle, salvage_problems(world, vehicle, donor, code, wanted), waive=waive)
    assert who is not None
    system, source, target = (
        system_of(world, vehicle, code),
        system_of(world, donor, code),
        damaged_on(world, donor, code),
    )
    before, whose = source.taken, donor.name if players_see(world, donor) else "the donor"
    for index in range(wanted):
        intact = not target or world.roll(vehicle, tasks.INTACT, target, index=index) > target
        usable = intact or tasks.attempt(world, vehicle, tasks.ADAPT, who, Difficulty.FORMIDABLE, index)
        found = (
            "intact"
            if intact
            else f"damaged, {'but' if usable else 'and'} {who.crew.name} can{'not' * (not usable)} use it"
        )
        world.log(vehicle, events.PartsFound(f"{part.name}: the part in {whose} is {found}."))
        if not usable:
            attempt = _attempt(world, vehicle, donor, code)
            (attempt or world.add(SalvageAttempt(vehicle=vehicle.id, code=code, donor=donor.id))).failed += 1
            continue
        source.taken += 1
        if intact or not hours:
            parts.receive(world, vehicle, system, 1)
        else:
            jobs.start(world, vehicle, shop_task(part, ADAPT, work=hours * HOUR))
    if taken := source.taken - before:
        world.log(
            donor, events.PartsFound(f"{part.name}: {count(taken, 'part')} taken out. It cannot work without them.")
        )


def shop_for(part: Component) -> ToolKind:
    return ToolKind.ELECTRONICS_SHOP if part.electronic else ToolKind.MACHINE_SHOP


def shop_task(part: Component, kind: str, difficulty: str = "", work: int = 0) -> Task:
    making = (Skill.MACHINIST, Skill.ELECTRONICS) if part.electronic else (Skill.MACHINIST,)
    title = f"{part.name}: {kind} a part"
    return Task(kind, part.code, title, part.skills if kind == ADAPT else making, work, option=difficulty, solo=True)


def fabrication_problems(world: World, vehicle: Vehicle, code: str) -> list[str | None]:
    shop = shop_for(component(world, vehicle, code))
    has_shop = any(tool.kind is shop for tool in world.tools.of(vehicle.group))
    return [None if has_shop else f"This part is made in the {shop}, and the group has none. See Crew & stores."]


def eased(difficulty: Difficulty, *, substandard: bool) -> Difficulty:
    """Remanufacturing the old part is one level easier."""
    levels = list(Difficulty)
    return levels[max(0, levels.index(difficulty) - substandard)]


def fabricate(
    world: World, vehicle: Vehicle, code: str, wanted: int, difficulty: Difficulty, *, substandard: bool, waive: bool
) -> None:
    part = component(world, vehicle, code)
    refuse(
        "Making a part is at least Difficult." if difficulty in (Difficulty.EASY, Difficulty.AVERAGE) else None,
        "Only the one part that a repair waits for can be remanufactured."
        if substandard and (wanted > 1 or not system_of(world, vehicle, code).short)
        else None,
    )
    world.require(vehicle, fabrication_problems(world, vehicle, code), waive=waive)
    kind, how = REMANUFACTURE if substandard else FABRICATE, eased(difficulty, substandard=substandard)
    for index in range(wanted):
        hours = world.roll(vehicle, tasks.SHOP_HOURS, index=index)
        world.log(vehicle, events.PartsFound(f"{part.name}: {count(hours, 'hour')} in the shop to {kind} a part."))
        jobs.start(world, vehicle, shop_task(part, kind, how.value, hours * HOUR))


def finish_in_shop(world: World, vehicle: Vehicle, job: Job, lead: Worker) -> None:
    system, who = system_of(world, vehicle, job.subject), lead.crew.name
    index = len(world.jobs.of(vehicle.id))  # Several parts may be finished in one minute.
    words = f"{who} finishes the part."
    if job.kind != ADAPT and not tasks.attempt(world, vehicle, tasks.FABRICATE, lead, Difficulty(job.option), index):
        words = f"the part that {who} made is no good."
    elif job.kind == REMANUFACTURE and not system.short:
        words = "the remanufactured part is no longer needed."
    else:
        if job.kind == REMANUFACTURE:
            system.substandard += 1
            words = f"{who} remanufactures the part. It is substandard, and adds wear until it is replaced."
        parts.receive(world, vehicle, system, 1)
    world.log(vehicle, events.PartsFound(f"{component(world, vehicle, job.subject).name}: {words}"))
