"""Smugglers who pay in chips, with one ship the worse for her last run, and the patrol that wants her."""

from msgspec.structs import replace

from fleetdesk.controller.sample import place
from fleetdesk.rules.dependability.build import Build, new_card, untraded
from fleetdesk.rules.dependability.classes import KEY, Origin, VehicleClass
from fleetdesk.rules.dependability.records import CHIPS, Arrears, DependabilityCondition, Purse, Upkeep
from fleetdesk.rules.dependability.state import Standing
from fleetdesk.rules.events import Booked
from fleetdesk.rules.fleet import add_vehicle
from fleetdesk.rules.records import Crew, Group
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.world import World

ORDER = 30

MAGPIE = Build(
    vehicle_class=VehicleClass.TRANSPORT,
    origin=Origin.WON,
    dependability=7,
    armor_class=17,
    hull=4,
    hit_dice=(8, 3, 6, 5, 7),
    shields=16,
    split=(4, 3, 3, 6),
    control=2,
    speed=9,
)
NEEDLE = replace(untraded(VehicleClass.INTERCEPTOR, Origin.STOLEN), dependability=8, control=3)


def _add(world: World, group: Group, name: str, build: Build) -> DependabilityCondition:
    return Standing(world, add_vehicle(world, group, new_card(name, build), SYSTEMS[KEY], name, {})).condition


def populate(world: World) -> None:
    group = world.add(Group(name="Smugglers", place=place(world, "Tollgate")))
    world.log(group, Booked("Opening balance."), -640)
    world.log(group, Booked("The take from the last run."), -2_375, CHIPS)
    world.add(Crew(group=group.id, name="Juno Castellan", agility=10, pilot=3))
    magpie = _add(world, group, "Thieving Magpie", MAGPIE)
    magpie.damage, magpie.purse = 6, Purse.CHIPS
    magpie.dexterity, magpie.gunner, magpie.targeting, magpie.engineering, magpie.charisma = 2, 1, 1, 6, 3
    needle = _add(world, group, "Needle", NEEDLE)
    needle.upkeep, needle.purse, needle.dexterity, needle.gunner = Upkeep.DOUBLE, Purse.CHIPS, 3, 2
    cycle = _add(world, group, "Dust Devil", untraded(VehicleClass.CYCLE, Origin.SALVAGED))
    world.add(Arrears(vehicle=cycle.vehicle, cost=3, days=2))

    patrol = world.add(Group(name="Customs patrol", place=group.place, hidden=True, without_costs=True))
    patrol.notes = "Lying in wait behind Tollgate's moon. Select it with the Magpie, and begin an encounter."
    cruiser = _add(world, patrol, "Due Diligence", untraded(VehicleClass.CRUISER))
    cruiser.gunner, cruiser.targeting = 1, 2
