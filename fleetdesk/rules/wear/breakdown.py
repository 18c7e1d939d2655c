"""Actual breakdowns: what they strike, how badly, and the wear that they add."""

from enum import StrEnum

from fleetdesk.rules import jobs
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.wear import events, repair, tasks
from fleetdesk.rules.wear.layout import Component, breakable
from fleetdesk.rules.wear.records import BREAKDOWNS_A_POINT, MAX_WEAR, System, WearCondition, WearRules, outages
from fleetdesk.rules.wear.state import component, condition_of, holder, system_of, working_wear
from fleetdesk.rules.world import World


class Severity(StrEnum):
    MINOR = "minor"
    MAJOR = "major"


def pick_system(world: World, vehicle: Vehicle, index: str, *, movers_only: bool = False) -> Component:
    """What is already out cannot break again, unless all is."""
    condition, rows = condition_of(world, vehicle), world.table(System).of(vehicle.id)
    movers, others = world.derived(vehicle, breakable)
    out = [system.code for system in outages(rows) if system.code != "HULL"]
    if 0 < len(out) < len(movers) + len(others):
        movers, others = ([part for part in parts if part.code not in out] for parts in (movers, others))
    parts = movers or others
    if condition.by_component and not movers_only:
        wear = {system.code: working_wear(condition, system) for system in rows}
        parts = [part for part in movers + others for _ in range(wear[part.code])]
    elif movers and others and not movers_only:
        target = world.single(WearRules).strikes_drive_on
        parts = movers if world.roll(vehicle, tasks.STRIKE, target, index) <= target else others
    return parts[world.roll(vehicle, tasks.WHICH, sides=len(parts), index=index) - 1] if len(parts) > 1 else parts[0]


def break_down(
    world: World,
    vehicle: Vehicle,
    part: Component | None = None,
    severity: Severity | None = None,
    *,
    index: str = "",
    event: type[events.Damaged] = events.Damaged,
) -> None:
    """The system and the severity are rolled unless given."""
    condition = condition_of(world, vehicle)
    condition.pressing_on = False
    part = part or pick_system(world, vehicle, index)
    system = system_of(world, vehicle, part.code)
    wear = working_wear(condition, system)
    if severity is None:
        severity = Severity.MAJOR if world.roll(vehicle, tasks.SEVERITY, wear, index) <= wear else Severity.MINOR
    if severity is Severity.MAJOR:
        parts = repair.add_major(world, vehicle, system, part, index)
    else:
        needs_parts = world.roll(vehicle, tasks.NEEDS_PARTS, wear, index) < wear
        parts = repair.add_minor(world, vehicle, system, part, index, least=1 if needs_parts else None)
    system.unmended_breakdowns += 1
    if parts:
        repair.check_kit(world, vehicle, system, index)
    task = repair.repair_task(world, vehicle, system)
    world.log(vehicle, event(part.name, str(severity), task.work, system.parts, system.short, part.vital))
    _count(world, vehicle, condition, system, part)
    if repair.repairable(world, vehicle, system):
        repair.call_for(world, vehicle, system, task)


def _count(world: World, vehicle: Vehicle, condition: WearCondition, system: System, part: Component) -> None:
    wearing, name = holder(condition, system), part.name if condition.by_component else ""
    if wearing.breakdowns + 1 < BREAKDOWNS_A_POINT:
        wearing.breakdowns += 1
    elif wearing.wear < MAX_WEAR:
        wearing.wear, wearing.breakdowns = wearing.wear + 1, 0
        world.log(vehicle, events.WearGrew(wearing.wear, name))
    elif not wearing.worn_out:
        wearing.worn_out = True
        jobs.cancel_all(world, vehicle, jobs.REPAIR, part.code if condition.by_component else None)
        world.log(vehicle, events.WornOut(name))


def cancel_breakdown(world: World, vehicle: Vehicle, code: str) -> None:
    """As though the unrepaired damage had never happened, the wear that it added included."""
    system = system_of(world, vehicle, code)
    if not (system.majors or system.minors or system.destroyed):
        raise Refusal(f"{component(world, vehicle, code).name} has no unrepaired damage to cancel.")
    wearing = holder(condition_of(world, vehicle), system)
    wear = wearing.wear
    for _ in range(system.unmended_breakdowns):
        if wearing.worn_out:
            wearing.worn_out = False
        elif wearing.breakdowns:
            wearing.breakdowns -= 1
        elif wearing.wear > 1:
            wearing.wear, wearing.breakdowns = wearing.wear - 1, BREAKDOWNS_A_POINT - 1
    if wearing.wear != wear:
        world.log(vehicle, events.WearSet(wearing.wear))
    system.destroyed = False
    repair.clear_damage(world, vehicle, system)
