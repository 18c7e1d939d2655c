"""Use outside the plan: a one-off trip, which takes no time on the clock, and journeys."""

from collections.abc import Mapping
from math import ceil
from typing import Annotated

from msgspec import Struct

from fleetdesk.rules.extension import grounding
from fleetdesk.rules.fields import about, checked
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.reliability import events, failures, impairment
from fleetdesk.rules.reliability.machines import JUMP, MACHINES, POINT, WEAR, Machine
from fleetdesk.rules.reliability.pace import Use, counted_load, plant_ticks, stoppage
from fleetdesk.rules.reliability.records import Countdown, Hold, Load, ReliabilityCondition, TripLeg
from fleetdesk.rules.reliability.state import condition_of, fitted, fittings, laid_up, malfunctions, output
from fleetdesk.rules.travel import Journey, rides
from fleetdesk.rules.words import count, listed, number, percent
from fleetdesk.rules.world import World

MOST_POINTS = 10_000  # For one machine in one trip.


class Leg(Struct, frozen=True):
    amount: Annotated[float, about("A trip's hours or distance", 0, 1e9)]
    load: Load = 100


def trip_use(world: World, vehicle: Vehicle, legs: Mapping[str, Leg]) -> Use:
    use = []
    for key, leg in legs.items():
        machine = fitted(world, vehicle, key)
        checked(Leg, {"amount": leg.amount, "load": leg.load})
        if leg.amount > MOST_POINTS * machine.per_point:
            refuse(f"{machine.name}: one trip is at most {machine.amount(MOST_POINTS * POINT)}. Enter it in parts.")
        if leg.amount:
            plant = machine.track is WEAR
            use.append(
                (machine, plant_ticks(world, machine, leg.amount, leg.load) if plant else machine.ticks(leg.amount))
            )
    return use


def _obstacle(world: World, vehicle: Vehicle, used: list[Machine]) -> str | None:
    faults, plants = malfunctions(world, vehicle), fittings(world, vehicle).plants
    powerless = not any(output(faults, plant) for plant in plants)
    stopped = [machine for machine in (*used, *plants * powerless) if not output(faults, machine)]
    return laid_up(world, vehicle) or (f"a malfunction has stopped its {stopped[0].name.lower()}" if stopped else None)


def make_trip(world: World, vehicle: Vehicle, legs: Mapping[str, Leg]) -> None:
    use = trip_use(world, vehicle, legs)
    why = _obstacle(world, vehicle, [machine for machine, _ in use]) or grounding(world, vehicle)
    refuse(
        None if use else "Enter hours for a plant, or a distance for a drive.",
        why and f"{vehicle.name} cannot set out: {why}.",
        failures.unanswered(world, vehicle),
    )
    words = []
    for machine, ticks in use:
        world.add(TripLeg(vehicle=vehicle.id, machine=machine.key, ticks=ticks, left=ticks))
        load = counted_load(world, machine, legs[machine.key].load) if machine.track is WEAR else 100
        at = f" at {load}%" * (load < 100)
        words.append(f"{number(legs[machine.key].amount)} {machine.unit} on the {machine.name.lower()}{at}")
    world.log(vehicle, events.TripMade(f"Makes a trip: {listed(words)}."))
    go_on(world, vehicle, condition_of(world, vehicle))


def go_on(world: World, vehicle: Vehicle, condition: ReliabilityCondition) -> None:
    """Bring on what is due, and carry any trip forward a point at a time, until it ends or needs a ruling."""
    failures.bring_due(world, vehicle, condition)
    if not (legs := tuple(world.table(TripLeg).of(vehicle.id))):
        return
    used, known = [MACHINES[leg.machine] for leg in legs], None
    while steps := ceil(max(leg.left for leg in legs) / POINT):
        if failures.unanswered(world, vehicle):
            return
        struck, known = known != len(malfunctions(world, vehicle)), len(malfunctions(world, vehicle))
        if struck and (not vehicle.active or _obstacle(world, vehicle, used)):
            longest = max(legs, key=lambda leg: leg.ticks)
            way = percent(1 - longest.left / max(1, longest.ticks))
            world.log(vehicle, events.TripMade(f"The trip is cut short, {way} of the way."))
            break
        use = [(machine, leg.left // steps) for machine, leg in zip(used, legs, strict=True)]
        for leg in legs:
            leg.left -= leg.left // steps
        failures.add_use(world, vehicle, condition, use)
        failures.bring_due(world, vehicle, condition)
    for leg in legs:
        world.remove(leg)


def jumps(world: World, vehicle: Vehicle, journey: Journey) -> bool:
    return bool(journey.parsecs) and world.card(vehicle).jumps


def _cannot_jump(world: World, vehicle: Vehicle, parsecs: int) -> str | None:
    reach = impairment.jump_range(world, vehicle)
    if reach is not None and reach < parsecs <= (world.card(vehicle).jump or 0):
        return _obstacle(world, vehicle, [JUMP]) or f"a malfunction cuts its jump to {count(reach, 'parsec')}"
    return _obstacle(world, vehicle, [JUMP])


def hindrance(world: World, vehicle: Vehicle, journey: Journey) -> str | None:
    """What rides aboard another need not be able to move. `travel` itself speaks of a port's work."""
    if rides(world, vehicle) or any(job.stops and not job.by_crew for job in world.jobs.of(vehicle.id)):
        return None
    if journey.parsecs:
        return _cannot_jump(world, vehicle, journey.parsecs) if jumps(world, vehicle, journey) else None
    faults, drives = malfunctions(world, vehicle), [each for each in fittings(world, vehicle).drives if each != JUMP]
    adrift = [] if any(output(faults, drive) for drive in drives) else drives
    return stoppage(world, vehicle, condition_of(world, vehicle)) or _obstacle(world, vehicle, adrift)


def depart(world: World, vehicle: Vehicle, journey: Journey) -> None:
    if jumps(world, vehicle, journey):
        condition = condition_of(world, vehicle)
        failures.add_use(world, vehicle, condition, [(JUMP, JUMP.ticks(journey.parsecs))])
        go_on(world, vehicle, condition)


def arrive(world: World, vehicle: Vehicle) -> None:
    for countdown in world.table(Countdown).of(vehicle.id):
        if countdown.held is Hold.ARRIVAL:
            countdown.held = None
    go_on(world, vehicle, condition_of(world, vehicle))
