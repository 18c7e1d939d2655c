"""A craft as it stands: its points, its machines and what ails them."""

from collections.abc import Sequence

from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.reliability.events import PointsStand
from fleetdesk.rules.reliability.machines import MACHINES, Fittings, Machine, fittings_of
from fleetdesk.rules.reliability.points import KEY, Split, split_of
from fleetdesk.rules.reliability.records import Malfunction, ReliabilityCondition, Warranty
from fleetdesk.rules.reliability.tables import HARM
from fleetdesk.rules.world import World

# Kinds of job.
PORT_REPAIR, PORT_OVERHAUL, CREW_OVERHAUL = "port repair", "port overhaul", "crew overhaul"
POWERED_DOWN = "it is powered down for an overhaul"
REASONS = {PORT_REPAIR: "the port is repairing it", PORT_OVERHAUL: POWERED_DOWN, CREW_OVERHAUL: POWERED_DOWN}


def condition_of(world: World, vehicle: Vehicle) -> ReliabilityCondition:
    if vehicle.rules != KEY:
        raise Refusal(f"{vehicle.name} does not follow the Reliability rules.")
    return world.table(ReliabilityCondition).one(vehicle.id)


def designed(world: World, vehicle: Vehicle) -> Split:
    return world.derived(vehicle, split_of)


def present(condition: ReliabilityCondition) -> Split:
    return Split(condition.lifespan, condition.drivespan, condition.durability)


def log_points(world: World, vehicle: Vehicle, event: type[PointsStand]) -> None:
    split = present(condition_of(world, vehicle))
    world.log(vehicle, event(split.total, *split))


def overdue(design: Split, condition: ReliabilityCondition) -> bool:
    """It has begun to make failure throws."""
    spent = (design.lifespan and not condition.lifespan) or (design.drivespan and not condition.drivespan)
    return bool(spent) or condition.durability < design.durability


def fittings(world: World, vehicle: Vehicle) -> Fittings:
    return world.derived(vehicle, fittings_of)


def machine_of(world: World, vehicle: Vehicle, key: str) -> Machine:
    return fittings(world, vehicle).by_key.get(key) or MACHINES[key]


def fitted(world: World, vehicle: Vehicle, key: str) -> Machine:
    if key not in fittings(world, vehicle).by_key:
        name = MACHINES[key].name.lower() if key in MACHINES else key
        raise Refusal(f"The card of {vehicle.name} states no {name}. Add it to the design, under Edit.")
    return machine_of(world, vehicle, key)


def malfunctions(world: World, vehicle: Vehicle) -> Sequence[Malfunction]:
    return world.table(Malfunction).of(vehicle.id)


def malfunction_of(world: World, vehicle: Vehicle, key: str) -> Malfunction:
    for each in malfunctions(world, vehicle):
        if each.key == key:
            return each
    raise Refusal(f"{vehicle.name} has no such malfunction.")


def output(faults: Sequence[Malfunction], machine: Machine) -> float:
    """Losses multiply. At 0 it is stopped."""
    left = 1.0
    for fault in faults:
        if fault.machine == machine.key:
            left *= HARM[fault.effect].output
    return left


def laid_up(world: World, vehicle: Vehicle) -> str | None:
    for job in world.jobs.of(vehicle.id):
        if job.stops:
            return REASONS.get(job.kind, "it is being worked on")
    return None


def cover(world: World, vehicle: Vehicle) -> Warranty | None:
    """Its warranty, while that is in force."""
    for warranty in world.table(Warranty).of(vehicle.id):
        if warranty.range_left != 0 and (warranty.ends is None or world.campaign.now < warranty.ends):
            return warranty
    return None
