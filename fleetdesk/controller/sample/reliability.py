"""A survey party: a scout past its overhaul, a rover with two plants and a warranty, and an ailing air/raft."""

from fleetdesk.controller.sample import place
from fleetdesk.rules.calendar import YEAR
from fleetdesk.rules.card import Card, Craft, Locomotion, Power
from fleetdesk.rules.events import Booked
from fleetdesk.rules.fleet import add_vehicle
from fleetdesk.rules.records import Crew, Group, Tool, ToolKind
from fleetdesk.rules.reliability.events import PointsStand
from fleetdesk.rules.reliability.machines import ROAD
from fleetdesk.rules.reliability.points import KEY, Split, with_split
from fleetdesk.rules.reliability.records import Countdown, Malfunction, OtherPlant, Warranty
from fleetdesk.rules.reliability.state import condition_of, log_points
from fleetdesk.rules.reliability.tables import Effect
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.world import World

ORDER = 20

SCOUT = Card(
    name="Plover-class survey scout",
    rules=KEY,
    craft=Craft.STARSHIP,
    tech_level=14,
    tons=100.0,
    price=31_500_000,
    power=(Power.FUSION,),
    locomotion=(Locomotion.MANEUVER, Locomotion.JUMP),
    jump=2,
    fuel=38.0,
    crew=3,
    figures={"G-rating": "2"},
)
ROVER = Card(
    name="Ibex expedition rover",
    rules=KEY,
    craft=Craft.GROUND,
    tech_level=9,
    tons=3.0,
    price=84_000,
    power=(Power.HYDROCARBON, Power.CELL),
    locomotion=(Locomotion.CONTACT,),
    crew=1,
    figures={"Speed": "110 km/h"},
)
RAFT = Card(
    name="Thistledown air/raft",
    rules=KEY,
    craft=Craft.GRAV,
    tech_level=12,
    tons=2.0,
    price=190_000,
    power=(Power.CELL,),
    locomotion=(Locomotion.THRUST,),
    crew=1,
    figures={"Speed": "300 km/h"},
)


def populate(world: World) -> None:
    group, system = world.add(Group(name="Survey party", place=place(world, "Halcyon"))), SYSTEMS[KEY]
    world.log(group, Booked("Opening balance."), -640_000)
    for kind in (ToolKind.MECHANICAL, ToolKind.ELECTRONIC, ToolKind.MACHINE_SHOP):
        world.add(Tool(group=group.id, kind=kind, tech_level=13))
    world.add(Crew(group=group.id, name="Sefa Okonkwo", endurance=9, intelligence=9, engineering=3, mechanic=1))
    world.add(Crew(group=group.id, name="Dace Virtanen", endurance=10, mechanic=2, gravitics=1, electronics=1))

    scout = add_vehicle(world, group, SCOUT, system, "Long Division", {})
    worn = condition_of(world, scout)
    worn.lifespan, worn.drivespan, worn.durability, worn.wear, worn.tear, worn.throws = 0, 3, 6, 10, 38, 1
    world.add(Countdown(vehicle=scout.id, throw=1, machine=Power.FUSION.value, left=100))
    log_points(world, scout, PointsStand)

    rover = add_vehicle(world, group, with_split(ROVER, Split(6, 9, 9)), system, "Ibex", {})
    rover.hours_a_day, rover.days_a_week = 6.0, 5
    condition_of(world, rover).load = 60
    world.add(OtherPlant(vehicle=rover.id, plant=Power.CELL.value, hours_a_day=2.0))
    world.add(Warranty(vehicle=rover.id, ends=5 * YEAR, range_left=ROAD.ticks(500_000)))

    raft = add_vehicle(world, group, RAFT, system, "Thistledown", {})
    raft.hours_a_day, raft.days_a_week = 5.0, 5
    condition_of(world, raft).throws = 1
    thrust = Locomotion.THRUST.value
    world.add(
        Malfunction(vehicle=raft.id, throw=1, machine=thrust, effect=Effect.WEAK, words="the trim wanders", work=240)
    )
