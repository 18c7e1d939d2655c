"""A free trader that needs a yard, and a convoy with too few mechanics."""

from fleetdesk.controller.sample import place
from fleetdesk.rules.calendar import WEEK
from fleetdesk.rules.card import Card, Craft, Locomotion, Power
from fleetdesk.rules.events import Booked
from fleetdesk.rules.fleet import add_vehicle, set_fate
from fleetdesk.rules.records import Crew, Fate, Group, Order, Tool, ToolKind, Vehicle
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.wear.records import WearCondition
from fleetdesk.rules.wear.state import KEY, condition_of, system_of
from fleetdesk.rules.world import World

ORDER = 0

TRADER = Card(
    name="Petrel-class free trader",
    rules=KEY,
    craft=Craft.STARSHIP,
    tech_level=12,
    tons=200.0,
    price=46_000_000,
    maintenance_hours=64.0,
    power=(Power.FUSION,),
    locomotion=(Locomotion.MANEUVER, Locomotion.JUMP),
    systems={"PP": "4H", "MD": "1H", "JD": "3H", "LS": "4H", "ELS": "2H", "CG": "1H", "FPP": "2H", "SSR": "2h"},
    jump=2,
    fuel=55.0,
    jump_fuel=30.0,
    purifier=True,
    crew=5,
    engineers=2,
    figures={"G-rating": "1", "Cargo": "1,120 m³"},
)
AIR_RAFT = Card(
    name="Skylark air/raft",
    rules=KEY,
    craft=Craft.GRAV,
    tech_level=11,
    tons=3.0,
    price=240_000,
    maintenance_hours=6.0,
    power=(Power.CELL,),
    locomotion=(Locomotion.THRUST,),
    figures={"Speed": "240 km/h"},
)
TRUCK = Card(
    name="Dray six-wheel truck",
    rules=KEY,
    craft=Craft.GROUND,
    tech_level=7,
    tons=4.0,
    price=38_000,
    maintenance_hours=10.0,
    power=(Power.HYDROCARBON,),
    locomotion=(Locomotion.CONTACT,),
    figures={"Speed": "85 km/h", "Cargo": "9 tonnes"},
)


def _add(world: World, group: Group, card: Card, name: str, wear: int) -> tuple[Vehicle, WearCondition]:
    vehicle = add_vehicle(world, group, card, SYSTEMS[KEY], name, {"wear": wear})
    return vehicle, condition_of(world, vehicle)


def _equip(world: World, group: Group, purse: int, tech_level: int, *kinds: ToolKind) -> None:
    world.log(group, Booked("Opening balance."), -purse)
    for kind in kinds:
        world.add(Tool(group=group.id, kind=kind, tech_level=tech_level))


def _trader(world: World) -> None:
    group = world.add(Group(name="Lantern's crew", place=place(world, "Ostrava Deep")))
    _equip(world, group, 3_400_000, 12, *(kind for kind in ToolKind if kind is not ToolKind.ELECTRONICS_SHOP))
    world.add(Crew(group=group.id, name="Ilsabet Marr", education=9, engineering=4, mechanic=2, machinist=2))
    world.add(Crew(group=group.id, name="Tovo Adeyemi", education=8, engineering=1, electronics=4, gravitics=3))
    world.add(Crew(group=group.id, name="Captain Renk", hours=14, agility=9, pilot=4))
    world.add(Crew(group=group.id, name="Deckhands", headcount=2, hours=28))
    ship, condition = _add(world, group, TRADER, "Paper Lantern", 4)
    ship.notes = "The plant's jury-rig dates from the fight at Tollgate. The insurers do not know."
    condition.breakdowns, condition.fuel, condition.overhaul_due = 7, 34.0, 5 * WEEK
    system_of(world, ship, "PP").jury_rigs = 1
    sensors = system_of(world, ship, "SENS")
    sensors.minors, sensors.work, sensors.parts = 1, 120, 2
    raft, _ = _add(world, group, AIR_RAFT, "Moth", 2)
    raft.hours_a_day, raft.days_a_week = 4.0, 3


def _convoy(world: World) -> None:
    group = world.add(Group(name="Relief convoy", place=place(world, "Cinder Flats"), on_warning=Order.PRESS_ON))
    _equip(world, group, 12_500, 7, ToolKind.MECHANICAL, ToolKind.HEAVY, ToolKind.MACHINE_SHOP)
    world.add(Crew(group=group.id, name="Old Pell", hours=40, strength=9, mechanic=3, machinist=2))
    world.add(Crew(group=group.id, name="Drivers", headcount=4, hours=7))
    for number, wear in enumerate((2, 3, 6, 8), 1):
        truck, _ = _add(world, group, TRUCK, f"Dray {number}", wear)
        truck.days_a_week = 5
    wreck, _ = _add(world, group, TRUCK, "Burnt-out Dray", 9)
    set_fate(world, wreck, Fate.WRECK)
    suspension = system_of(world, wreck, "SUSP")
    suspension.minors = suspension.battle_minors = 2
    suspension.work = 180


def populate(world: World) -> None:
    _trader(world)
    _convoy(world)
