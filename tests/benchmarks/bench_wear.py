"""Wear Value: its designs and their care, and each of its operations."""

from msgspec.structs import replace

from fleetdesk.controller import groups, vehicles, wear, workshop
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.records import Place, Port, ToolKind, Vehicle
from fleetdesk.rules.travel import Journey
from fleetdesk.rules.wear import battle, yard
from fleetdesk.rules.wear.state import KEY, condition_of, highest_wear
from fleetdesk.rules.wear.tanks import Fuel
from tests.support import SHIP, TRUCK, run


def arrival(chance):
    card = chance.choice((SHIP, TRUCK))
    card = replace(
        card, name=f"{card.name} {chance.getrandbits(24):x}", maintenance_hours=float(chance.randint(4, 120))
    )
    return vehicles.Arrival(card)


def tend(desk):
    """Rebuild what is badly worn, and replace it when it can be rebuilt no more."""
    world = desk.world
    for vehicle in [each for each in world.vehicles.values() if each.rules == KEY and each.active]:
        condition = condition_of(world, vehicle)
        if any(job.stops for job in world.jobs.of(vehicle.id)):
            continue
        if condition.wear >= 9 and condition.rebuilds >= 5:
            vehicles.add_vehicles(desk, [vehicles.Arrival(world.card(vehicle), options={"wear": 1})], vehicle.group)
            vehicles.sell_vehicles(desk, [vehicle.id])
        elif condition.wear >= 9:
            wear.rebuild(desk, vehicle.id, yard.best_wear(world, vehicle))
        elif world.card(vehicle).jumps and condition.overhaul_due <= world.campaign.now:
            wear.overhaul(desk, vehicle.id)
        elif highest_wear(world, condition) >= condition.wear + 6:
            wear.repair_in_yard(desk, vehicle.id)


def measure(bench):
    with Desk(bench.campaign((1000, 4), KEY)) as desk:
        bench.time(
            "Run week, stored, Wear Value alone", "1,000", lambda: run(desk), floor=("week", 1000), after=desk.undo
        )
    bench.at_each_size(_operations)


def _operations(bench, size, referee):
    desk = referee.desk
    group = next(iter(desk.world.groups))
    ship, donor = (
        each.id
        for each in vehicles.add_vehicles(desk, [vehicles.Arrival(SHIP, copies=2, options={"wear": 6})], group).added(
            Vehicle
        )
    )
    groups.set_tools(desk, group, {ToolKind.MACHINE_SHOP: 12})
    there = groups.add_place(desk, {"name": "There", "port": Port.B}).added(Place)[0].id
    vehicles.edit_vehicles(desk, [ship], {"on_breakdown": "leave it"})
    wear.take_hits(desk, ship, {"JD": (1, 0)})
    wear.overrule_system(desk, ship, "JD", {"unreplaced": 4})
    vehicles.overrule(desk, ship, {"fuel": 10.0})
    referee.window.fleet.select([ship])
    acts = {
        "Battle damage": lambda: wear.take_hits(desk, ship, {"PP": (2, 1)}),
        "Start a repair": lambda: workshop.repair(desk, ship, "JD"),
        "Mend all": lambda: workshop.mend_all(desk, [each.id for each in desk.world.vehicles.of(group)]),
        "Buy parts": lambda: wear.buy_parts(desk, ship, "JD", 2),
        "Restock": lambda: wear.restock(desk, [ship]),
        "Salvage": lambda: wear.salvage_parts(desk, ship, donor, "JD", 2),
        "Make parts": lambda: wear.fabricate(desk, ship, "JD"),
        "Roll up a wreck": lambda: wear.roll_wreck(desk, donor, battle.Access.REMOTE),
        "Permanent repair": lambda: wear.repair_in_yard(desk, ship),
        "Rebuild": lambda: wear.rebuild(desk, ship, 1),
        "Annual overhaul": lambda: wear.overhaul(desk, ship),
        "Refuel": lambda: wear.refuel(desk, ship, Fuel.REFINED, 20),
        "Wear by component": lambda: vehicles.edit_vehicles(desk, [ship], {"by_component": True}),
        "Force a breakdown": lambda: wear.force_breakdown(desk, ship),
        "Travel": lambda: groups.set_out(desk, group, Journey(there, parsecs=1), waive=True),
        "Income": lambda: groups.book_money(desk, group, 500),
        "Sell": lambda: vehicles.sell_vehicles(desk, [donor]),
        "Suggest": lambda: wear.suggest_hours(desk, [group]),
    }
    for work, act in acts.items():
        bench.operation(work, size, referee, act)
