"""Reliability: its designs and their care, and each of its operations."""

from msgspec.structs import replace

from fleetdesk.controller import reliability, running, vehicles
from fleetdesk.rules.records import Port, Vehicle
from fleetdesk.rules.reliability import repair
from fleetdesk.rules.reliability.points import KEY, Split, with_split
from fleetdesk.rules.reliability.state import condition_of
from fleetdesk.rules.reliability.tables import Effect
from fleetdesk.rules.reliability.trips import Leg
from tests.reliability_support import CORSAIR, MERIDIAN


def arrival(chance):
    card = chance.choice((CORSAIR, MERIDIAN))
    card = replace(card, name=f"{card.name} {chance.getrandbits(24):x}", tech_level=chance.randint(7, 15), extras={})
    return vehicles.Arrival(card)


def tend(desk):
    """Overhaul late, so that throws and malfunctions are part of the load, and leave total failures to the port."""
    world = desk.world
    for vehicle in [each for each in world.vehicles.values() if each.rules == KEY and each.active]:
        if any(job.stops for job in world.jobs.of(vehicle.id)):
            continue
        if any(fault.effect is Effect.TOTAL for fault in repair.outstanding(world, vehicle)):
            reliability.repair_in_port(desk, vehicle.id, Port.A, waive=True)
        elif not condition_of(world, vehicle).durability:
            reliability.overhaul_in_port(desk, [vehicle.id], Port.A, waive=True)


def measure(bench):
    for weeks, state in ((0, "new"), (20, "worn")):
        with bench.window((1000, weeks), KEY) as referee:
            bench.operation(
                f"Run week, Reliability alone, {state}",
                "1,000",
                referee,
                lambda: running.run_weeks(referee.desk, unattended=True),
                floor=("week", 1000),
            )
    bench.at_each_size(_operations)


def _operations(bench, size, referee):
    desk = referee.desk
    group = next(iter(desk.world.groups))
    ship = vehicles.add_vehicles(desk, [vehicles.Arrival(CORSAIR)], group).added(Vehicle)[0].id
    crew = desk.world.crew.of(group)[0].id
    vehicles.edit_vehicles(desk, [ship], {"on_breakdown": "leave it"})
    vehicles.overrule(desk, ship, {"lifespan": 4})
    reliability.force_malfunction(desk, ship, "maneuver", 11)
    referee.window.fleet.select([ship])
    acts = {
        "One-off trip": lambda: reliability.make_trip(desk, ship, {"fusion": Leg(900), "jump": Leg(12)}),
        "Plan plants and drives": lambda: reliability.plan_use(desk, ship, {"au": 5.0}, {"fusion": (20.0, 60)}),
        "Redesign": lambda: reliability.redesign(desk, [ship], with_split(CORSAIR, Split(20, 5, 20))),
        "Force a malfunction": lambda: reliability.force_malfunction(desk, ship, "fusion"),
        "Repair in port": lambda: reliability.repair_in_port(desk, ship, Port.A, waive=True),
        "Overhaul in port": lambda: reliability.overhaul_in_port(desk, [ship], Port.A, waive=True),
        "Overhaul by the crew": lambda: reliability.overhaul_by_crew(desk, ship, {crew: 1}, waive=True),
        "Buy materials": lambda: reliability.buy_materials(desk, group, 5000, waive=True),
        "Warranty": lambda: reliability.set_warranty(desk, [ship], reliability.Terms(10.0)),
    }
    for work, act in acts.items():
        bench.operation(work, size, referee, act)
