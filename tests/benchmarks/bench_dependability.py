"""Dependability: its builds and their care, and each of its operations."""

from functools import partial

from fleetdesk.controller import dependability, encounter, groups, running, vehicles
from fleetdesk.rules.dependability.build import new_card, untraded
from fleetdesk.rules.dependability.checks import Trigger
from fleetdesk.rules.dependability.chips import Payment
from fleetdesk.rules.dependability.classes import KEY, Stat, VehicleClass, Zone
from fleetdesk.rules.dependability.encounter import in_order
from tests.dependability_support import PRINCESS, launch


def arrival(chance):
    kind = chance.choice(list(VehicleClass))
    return vehicles.Arrival(new_card(f"{kind.capitalize()} {chance.getrandbits(24):x}", untraded(kind)))


def tend(desk):
    """Standing orders pay each day's upkeep, and nothing else wears."""


def measure(bench):
    with bench.window((1000, 0), KEY) as referee:
        run = partial(running.run_weeks, referee.desk, unattended=True)
        bench.operation("Run week, Dependability alone", "1,000", referee, run, floor=("week", 1000))
    bench.at_each_size(_operations)


def _operations(bench, size, referee):
    desk = referee.desk
    group = next(iter(desk.world.groups))
    ship = launch(desk, group=group)
    vehicles.overrule(desk, ship, {"damage": 2})
    groups.book_money(desk, group, 500, currency="chips")
    referee.window.fleet.select([ship])
    acts = {
        "Build a vehicle": lambda: dependability.add_built(desk, "Another", PRINCESS, group),
        "Repair hit points": lambda: dependability.repair(desk, ship, 2, Payment()),
        "Upgrade": lambda: dependability.upgrade(desk, ship, 1, {Stat.HIT_DICE: 1}, Payment()),
        "Change chips": lambda: dependability.change_chips(desk, group, 100),
        "Begin an encounter": lambda: encounter.join(desk, [ship], VehicleClass.CARRIER, 5),
    }
    for work, act in acts.items():
        bench.operation(work, size, referee, act)
    encounter.join(desk, [ship], VehicleClass.CARRIER, 5, combat=False)
    foe = next(each.vehicle.id for each in in_order(desk.world) if each.vehicle.id != ship)
    referee.window.commands.trigger("encounter")
    acts = {
        "Encounter: a hit": lambda: encounter.take_shots(desk, ship, "9"),
        "Encounter: ten cannon": lambda: encounter.fire(desk, foe, ship, 10),
        "Encounter: a check": lambda: encounter.check(desk, ship, Trigger.PRESSURE),
        "Encounter: shift shields": lambda: encounter.shift_shields(desk, ship, Zone.AFT),
        "Encounter: next round": lambda: encounter.next_round(desk),
        "Encounter: end": lambda: encounter.end(desk),
    }
    for work, act in acts.items():
        bench.operation(work, size, referee, act)
