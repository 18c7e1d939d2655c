"""A craft's first condition, and keeping it in step with what the referee changes."""

from msgspec.structs import replace

from fleetdesk.rules import jobs
from fleetdesk.rules.calendar import YEAR
from fleetdesk.rules.card import Card
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.reliability import events, failures, repair, trips
from fleetdesk.rules.reliability.machines import MACHINES, TEAR, fittings_of
from fleetdesk.rules.reliability.points import Split, split_of
from fleetdesk.rules.reliability.records import OtherPlant, ReliabilityCondition, TripLeg
from fleetdesk.rules.reliability.state import (
    CREW_OVERHAUL,
    condition_of,
    designed,
    fitted,
    fittings,
    log_points,
    malfunctions,
    present,
)
from fleetdesk.rules.world import World


def start(world: World, vehicle: Vehicle, like: Vehicle | None) -> None:
    """A copy has the points and the plan of its original, but none of its malfunctions, struck or to come."""
    design = designed(world, vehicle)
    condition = world.add(
        ReliabilityCondition(vehicle=vehicle.id, **design._asdict(), annual_due=world.campaign.now + YEAR)
    )
    for drive in fittings(world, vehicle).drives:
        setattr(condition, drive.planned, float(drive.usual))
    if like is not None:
        for name in (*Split._fields, "wear", "tear", *MACHINES):
            setattr(condition, name, getattr(condition_of(world, like), name))
        for other in world.table(OtherPlant).of(like.id):
            world.add(replace(other, vehicle=vehicle.id))
    log_points(world, vehicle, events.JoinedWithPoints)


def edited(world: World, vehicle: Vehicle, old_card: Card, old: ReliabilityCondition) -> None:
    condition, has = condition_of(world, vehicle), fittings(world, vehicle).by_key
    if world.card(vehicle) is not old_card:
        _refit(world, vehicle, condition, old_card)
    for drive in (MACHINES[kind] for kind in TEAR.kinds):
        if distance := getattr(condition, drive.planned):
            fitted(world, vehicle, drive.key)
        setattr(condition, drive.planned, (distance or 0.0) if drive.key in has else None)
    for name, now, most in zip(Split._fields, present(condition), designed(world, vehicle), strict=True):
        if now > most:
            refuse(f"{vehicle.name} was designed with {name.capitalize()} {most}. Raise it in the designer.")
    if present(condition) != present(old):
        log_points(world, vehicle, events.PointsStand)
    if condition.in_combat != old.in_combat:
        world.log(vehicle, events.CombatNoted("Goes into combat." if condition.in_combat else "The combat is over."))
        world.withdraw(vehicle, failures.DUE)
    trips.go_on(world, vehicle, condition)


def _refit(world: World, vehicle: Vehicle, condition: ReliabilityCondition, old_card: Card) -> None:
    """Points that were lost stay lost. What the card no longer has is forgotten."""
    changes = zip(Split._fields, present(condition), split_of(old_card), designed(world, vehicle), strict=True)
    for name, now, before, after in changes:
        setattr(condition, name, max(0, now + after - before))
    had, fitted_now = fittings_of(old_card).by_key, fittings(world, vehicle)
    has = fitted_now.by_key
    for drive in (MACHINES[kind] for kind in TEAR.kinds if (kind in has) != (kind in had)):
        setattr(condition, drive.planned, float(drive.usual) if drive.key in has else None)
    for fault in [fault for fault in malfunctions(world, vehicle) if fault.machine not in has]:
        repair.clear(world, vehicle, fault)
    for countdown in failures.countdowns(world, vehicle):
        if countdown.machine not in has:
            world.withdraw(vehicle, failures.DUE, str(countdown.throw))
            world.remove(countdown)
    gone: list[OtherPlant | TripLeg] = [leg for leg in world.table(TripLeg).of(vehicle.id) if leg.machine not in has]
    others = {plant.key for plant in fitted_now.plants[1:]}
    for row in gone + [other for other in world.table(OtherPlant).of(vehicle.id) if other.plant not in others]:
        world.remove(row)
    if not world.card(vehicle).tons and jobs.job_for(world, vehicle, CREW_OVERHAUL):
        refuse(f"The crew's overhaul of {vehicle.name} depends on its displacement. Call that off first.")
