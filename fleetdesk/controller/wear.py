"""What the referee can do under the Wear Value rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from fleetdesk.controller.desk import operation
from fleetdesk.controller.vehicles import named, ruling_words
from fleetdesk.rules.events import Overruled
from fleetdesk.rules.fields import assign
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.wear import battle, breakdown, parts, repair, salvage, suggest, tanks, use, yard
from fleetdesk.rules.wear.events import WearSet
from fleetdesk.rules.wear.odds import expected_in
from fleetdesk.rules.wear.records import System
from fleetdesk.rules.wear.state import component, condition_of, system_of
from fleetdesk.rules.wear.tasks import Difficulty
from fleetdesk.rules.world import World

MAX_PARTS, MAX_PARTS_AT_ONCE = 100_000, 100


def _owned(world: World, vehicle_id: int) -> Vehicle:
    """No money or work is spent on a wreck, or on what has left."""
    refuse(yard.not_in_fleet(world.vehicles[vehicle_id]))
    return world.vehicles[vehicle_id]


def _rolling(world: World, vehicle: Vehicle) -> Vehicle:
    condition_of(world, vehicle)
    refuse(None if vehicle.present else yard.not_in_fleet(vehicle))
    world.shake(vehicle)
    return vehicle


def _check_parts(wanted: int, most: int) -> None:
    refuse(None if 1 <= wanted <= most else f"The number of parts must be from 1 to {most:,}.")


@operation
def suggest_hours(world: World, groups: Sequence[int], reserve_hours: int = 0) -> str:
    before = sum(expected_in(world, group) for group in groups)
    for group in groups:
        for vehicle, hours in suggest.suggest(world, group, reserve_hours).items():
            condition_of(world, world.vehicles[vehicle]).planned_hours = float(hours)
    world.memo.clear()
    after = sum(expected_in(world, group) for group in groups)
    return f"Suggest hours: {after:.2f} breakdowns expected, from {before:.2f}"


@operation
def service(world: World, vehicles: Sequence[int]) -> str:
    for vehicle in [_owned(world, key) for key in vehicles]:
        refuse(use.service_problem(world, vehicle))
        use.start_service(world, vehicle)
    return f"Service {named(world, vehicles)}"


# Parts


@operation
def buy_parts(world: World, vehicle: int, code: str, wanted: int, *, waive: bool = False) -> str:
    _check_parts(wanted, MAX_PARTS)
    parts.buy(world, _owned(world, vehicle), code, wanted, waive=waive)
    return f"Buy parts for {named(world, [vehicle])}"


@operation
def restock(world: World, vehicles: Sequence[int], *, waive: bool = False) -> str:
    for key in vehicles:
        parts.restock(world, _owned(world, key), waive=waive)
    refuse(None if world.logged else "Every kit is full already.")
    return f"Restock {named(world, vehicles)}"


@operation
def replace_substandard(world: World, vehicle: int, code: str, *, waive: bool = False) -> str:
    parts.replace_substandard(world, _owned(world, vehicle), code, waive=waive)
    return f"Replace substandard parts in {named(world, [vehicle])}"


@operation
def salvage_parts(
    world: World,
    vehicle: int,
    donor: int,
    code: str,
    wanted: int = 1,
    *,
    crew: int | None = None,
    hours: int = 0,
    waive: bool = False,
) -> str:
    _check_parts(wanted, MAX_PARTS_AT_ONCE)
    taker = _rolling(world, _owned(world, vehicle))
    salvage.salvage(world, taker, world.vehicles[donor], code, wanted, crew, hours, waive=waive)
    return f"Salvage from {named(world, [donor])}"


@operation
def fabricate(
    world: World,
    vehicle: int,
    code: str,
    wanted: int = 1,
    *,
    difficulty: Difficulty = Difficulty.DIFFICULT,
    substandard: bool = False,
    waive: bool = False,
) -> str:
    _check_parts(wanted, MAX_PARTS_AT_ONCE)
    taker = _rolling(world, _owned(world, vehicle))
    salvage.fabricate(world, taker, code, wanted, difficulty, substandard=substandard, waive=waive)
    return f"Make parts for {named(world, [vehicle])}"


# Damage


@operation
def take_hits(world: World, vehicle_id: int, hits: Mapping[str, tuple[int, int]]) -> str:
    """By system: major and minor hits."""
    vehicle = _rolling(world, world.vehicles[vehicle_id])
    refuse(None if any(map(any, hits.values())) else "Enter at least one hit.")
    for code, (majors, minors) in hits.items():
        if majors or minors:
            battle.take_hits(world, vehicle, code, majors, minors)
    return f"Battle damage to {vehicle.name}"


@operation
def land(world: World, vehicle: int, landing: battle.Landing, pilot: int | None = None) -> str:
    battle.land(world, _rolling(world, world.vehicles[vehicle]), landing, pilot)
    return f"Land {named(world, [vehicle])}"


@operation
def roll_wreck(world: World, vehicle_id: int, access: battle.Access, *, another: bool = False) -> str:
    """With `another`, the wreck is a new vehicle of its design."""
    vehicle = _rolling(world, world.vehicles[vehicle_id])
    wreck = battle.another_like(world, vehicle) if another else vehicle
    battle.roll_wreck(world, wreck, access)
    return f"Roll up {wreck.name}"


# The port


@operation
def repair_in_yard(world: World, vehicle_id: int, code: str = "", *, waive: bool = False) -> str:
    vehicle = world.vehicles[vehicle_id]
    yard.accept(world, vehicle, yard.quote_repair(world, vehicle, code), waive=waive)
    return f"Permanent repair of {vehicle.name}"


@operation
def rebuild(world: World, vehicle_id: int, wear: int, code: str = "", *, waive: bool = False) -> str:
    vehicle = world.vehicles[vehicle_id]
    yard.accept(world, vehicle, yard.quote_rebuild(world, vehicle, wear, code), waive=waive)
    return f"Rebuild {vehicle.name}"


@operation
def overhaul(world: World, vehicle_id: int, *, waive: bool = False) -> str:
    vehicle = world.vehicles[vehicle_id]
    yard.accept(world, vehicle, yard.quote_overhaul(world, vehicle), waive=waive)
    return f"Overhaul {vehicle.name}"


@operation
def refuel(
    world: World, vehicle: int, fuel: tanks.Fuel, tons: float, *, dump: bool = False, waive: bool = False
) -> str:
    tanks.refuel(world, _owned(world, vehicle), fuel, tons, dump=dump, waive=waive)
    return f"Refuel {named(world, [vehicle])}"


@operation
def purify(world: World, vehicle: int) -> str:
    tanks.purify(world, _owned(world, vehicle))
    return f"Purify the fuel of {named(world, [vehicle])}"


# The referee overrules


@operation
def force_breakdown(world: World, vehicle_id: int, code: str = "", severity: breakdown.Severity | None = None) -> str:
    """What is not given is rolled."""
    vehicle = _rolling(world, world.vehicles[vehicle_id])
    refuse(battle.out_of_harms_way(world, vehicle))
    world.log(vehicle, Overruled("it breaks down."))
    breakdown.break_down(world, vehicle, component(world, vehicle, code) if code else None, severity)
    return f"Force a breakdown of {vehicle.name}"


@operation
def cancel_breakdown(world: World, vehicle_id: int, code: str) -> str:
    vehicle = world.vehicles[vehicle_id]
    world.log(vehicle, Overruled(f"the damage to the {component(world, vehicle, code).name.lower()} never happened."))
    breakdown.cancel_breakdown(world, vehicle, code)
    return f"Cancel a breakdown of {vehicle.name}"


@operation
def overrule_system(world: World, vehicle_id: int, code: str, values: Mapping[str, Any]) -> str:
    vehicle = world.vehicles[vehicle_id]
    if values:
        system = system_of(world, vehicle, code)
        assign(system, values)
        world.log(vehicle, Overruled(f"{component(world, vehicle, code).name}: {ruling_words(System, values, world)}"))
        if "wear" in values:
            world.log(vehicle, WearSet(system.wear))
        repair.reconcile(world, vehicle)
    return f"Overrule {vehicle.name}"
