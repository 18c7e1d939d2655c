"""Battle damage, landings and wrecks."""

from enum import StrEnum
from math import ceil

from fleetdesk.rules.card import CARRIED, SPACEGOING, Craft
from fleetdesk.rules.fleet import add_vehicle, free_names, set_fate
from fleetdesk.rules.records import Fate, Vehicle
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.skills import Skill, worker
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.wear import events, repair, tasks
from fleetdesk.rules.wear.layout import MINORS_A_MAJOR, Component
from fleetdesk.rules.wear.records import System
from fleetdesk.rules.wear.state import component, components, condition_of, system_of
from fleetdesk.rules.wear.tasks import Difficulty
from fleetdesk.rules.world import World

MAX_HITS = 999


class Landing(StrEnum):
    SAFE = "safe landing"
    FORCED = "forced landing"
    CRASH = "crash"


class Access(StrEnum):
    EASY = "easy to reach"
    REMOTE = "remote"
    HIDDEN = "all but unreachable"


STRIPPED_ON = {Access.EASY: 8, Access.REMOTE: 4, Access.HIDDEN: 1}
MOVER_WRECKED_ON, OTHER_WRECKED_ON = 7, 4


def out_of_harms_way(world: World, vehicle: Vehicle) -> str | None:
    """The yard would mend new damage for the old price."""
    mending = any(job.kind in (repair.YARD_REPAIR, repair.REBUILD) for job in world.jobs.of(vehicle.id))
    return (
        f"{vehicle.name} is in the yard. Finish that work or call it off first, in the Workshop." if mending else None
    )


def fragile(world: World, vehicle: Vehicle) -> bool:
    """Whether one hit destroys a system, as on all but spacecraft and what they carry."""
    return world.card(vehicle).craft not in SPACEGOING | CARRIED


def destroys(world: World, vehicle: Vehicle, code: str, majors: int, minors: int) -> bool:
    """Whether these further hits would."""
    part, system = component(world, vehicle, code), system_of(world, vehicle, code, keep=False)
    if not majors and not minors:
        return False
    if fragile(world, vehicle) and (majors or part.electronic):
        return True
    taken = (system.battle_majors + majors) * MINORS_A_MAJOR + system.battle_minors + minors
    return bool(majors and not part.in_majors) or taken >= part.capacity_in_minors


def _destroy(world: World, vehicle: Vehicle, system: System) -> None:
    repair.clear_damage(world, vehicle, system)
    system.destroyed = True


def take_hits(world: World, vehicle: Vehicle, code: str, majors: int, minors: int) -> None:
    part, system = component(world, vehicle, code), system_of(world, vehicle, code)
    refuse(
        out_of_harms_way(world, vehicle),
        f"{part.name} is already destroyed." if system.destroyed else None,
        None if 0 <= min(majors, minors) <= max(majors, minors) <= MAX_HITS else f"Hits run from 0 to {MAX_HITS}.",
    )
    hits = events.hits_words(majors, minors)
    if destroys(world, vehicle, code, majors, minors):
        _destroy(world, vehicle, system)
        world.log(vehicle, events.Hit(part.name, hits, 0, 0, False, part.vital, destroyed=True))
        return
    system.battle_majors, system.battle_minors = system.battle_majors + majors, system.battle_minors + minors
    parts = sum(repair.add_major(world, vehicle, system, part, f"{code}:H{hit}") for hit in range(majors))
    parts += sum(repair.add_minor(world, vehicle, system, part, f"{code}:h{hit}", least=0) for hit in range(minors))
    if parts:
        repair.check_kit(world, vehicle, system, code)
    task = repair.repair_task(world, vehicle, system)
    world.log(vehicle, events.Hit(part.name, hits, task.work, system.parts, system.short, part.vital))
    if repair.repairable(world, vehicle, system):
        repair.call_for(world, vehicle, system, task)


def land(world: World, vehicle: Vehicle, landing: Landing, pilot: int | None) -> None:
    if world.card(vehicle).craft is not Craft.AIRCRAFT:
        raise Refusal(f"{vehicle.name} is not an aircraft. Its kind can be changed under Edit.")
    words = "Lands safely, and can be repaired."
    if landing is Landing.CRASH:
        words, condition_of(world, vehicle).stripped = "Crashes. Nothing is left, even for parts.", True
        set_fate(world, vehicle, Fate.WRECK)
        for code in components(world, vehicle):
            _destroy(world, vehicle, system_of(world, vehicle, code))
    elif landing is Landing.FORCED:
        if pilot is None:
            raise Refusal("A forced landing needs a pilot. Choose one of the crew.")
        who = worker(world.crew[pilot], (Skill.PILOT,))
        words = f"{who.crew.name} brings off a forced landing. It can be repaired."
        if not tasks.attempt(world, vehicle, tasks.LANDING, who, Difficulty.FORMIDABLE):
            words = f"{who.crew.name}'s forced landing leaves it fit only for parts."
            set_fate(world, vehicle, Fate.WRECK)
    world.log(vehicle, events.Landed(words))


def another_like(world: World, vehicle: Vehicle) -> Vehicle:
    """One of its design, to be the wreck that its crew come upon."""
    card = world.card(vehicle)
    name = next(free_names(world, f"Wrecked {card.name}"[:120]))
    found = add_vehicle(world, world.groups[vehicle.group], card, rules_of(vehicle), name, {})
    found.hidden = vehicle.hidden
    return found


def roll_wreck(world: World, vehicle: Vehicle, access: Access) -> None:
    """Make it a wreck, with damage to each system and the chance that others got there first."""
    set_fate(world, vehicle, Fate.WRECK)
    for part in components(world, vehicle).values():
        system, target = system_of(world, vehicle, part.code), MOVER_WRECKED_ON if part.mover else OTHER_WRECKED_ON
        if system.destroyed:
            continue
        if world.roll(vehicle, tasks.WRECKED, target, index=part.code) > target:
            world.log(vehicle, events.WreckRolled(f"{part.name} came through."))
        else:
            _wreck_system(world, vehicle, part)
    target = STRIPPED_ON[access]
    stripped = condition_of(world, vehicle).stripped = world.roll(vehicle, tasks.STRIPPED, target) <= target
    world.log(vehicle, events.WreckRolled("It has been stripped." if stripped else "Nobody has stripped it."))


def _wreck_system(world: World, vehicle: Vehicle, part: Component) -> None:
    system = system_of(world, vehicle, part.code)
    lost = ceil(part.capacity_in_minors * world.roll(vehicle, tasks.WRECK_HITS, index=part.code) / 6)
    majors, minors = divmod(lost, MINORS_A_MAJOR) if part.in_majors else (0, lost)
    if destroys(world, vehicle, part.code, majors, minors):
        system.destroyed = True
    else:
        system.majors, system.battle_majors = system.majors + majors, system.battle_majors + majors
        system.minors, system.battle_minors = system.minors + minors, system.battle_minors + minors
        # Only if it is ever put back in service do these matter, so they are averages and not rolls.
        system.work += (majors * repair.MAJOR_MINUTES + minors * repair.MINOR_MINUTES) * 7 // 2
        system.parts += majors + minors
    after = ", and is destroyed" * system.destroyed
    world.log(vehicle, events.WreckRolled(f"{part.name} took {events.hits_words(majors, minors)}{after}."))
