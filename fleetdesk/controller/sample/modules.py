"""A modular tender, and a depot with the spares for its other missions."""

from msgspec.structs import replace

from fleetdesk.controller.modules import module_card
from fleetdesk.controller.sample import place
from fleetdesk.rules.card import Card, Craft, Locomotion, Power
from fleetdesk.rules.events import Booked
from fleetdesk.rules.fleet import add_vehicle
from fleetdesk.rules.genesis import STOCK_TOOLS
from fleetdesk.rules.modules.figures import Berth, Figures, Kind, with_figures
from fleetdesk.rules.modules.records import LoadoutLine
from fleetdesk.rules.modules.swapping import mount
from fleetdesk.rules.records import Crew, Group, Order, Tool, Vehicle
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.wear.state import KEY
from fleetdesk.rules.world import World

ORDER = 9

BERTHS = (
    Berth(name="Spine", tons=50.0, integral=True),
    Berth(name="Port", tons=100.0, varies=True, grapples=True),
    Berth(name="Starboard", tons=100.0, varies=True, grapples=True),
    Berth(name="Bay", tons=20.0, takes=Kind.POD),
)
TENDER = with_figures(
    Card(
        name="Caddis-class modular tender",
        rules=KEY,
        craft=Craft.STARSHIP,
        tech_level=13,
        tons=650.0,
        price=132_000_000,
        maintenance_hours=48.0,
        power=(Power.FUSION,),
        locomotion=(Locomotion.MANEUVER, Locomotion.JUMP),
        systems={"PP": "3H", "MD": "2H", "JD": "4H", "LS": "5H"},
        jump=1,
        fuel=90.0,
        jump_fuel=65.0,
        purifier=True,
        crew=8,
        engineers=2,
    ),
    Figures(berths=BERTHS, computer=True, makes=300.0, draws=380.0),
)
MODULES = {  # Kind, tons, price, hours, wear and figures.
    "Reactor module": (Craft.MODULE, 50, 21_000_000, 24, 2, Figures(makes=150.0)),
    "Cargo module": (Craft.MODULE, 100, 1_400_000, 8, 3, Figures(draws=2.0)),
    "Stores pod": (Craft.POD, 20, 180_000, 4, 1, Figures(draws=1.0)),
    "Survey module": (Craft.MODULE, 60, 16_500_000, 20, 2, Figures(draws=35.0)),
    "Habitat module": (Craft.MODULE, 100, 7_800_000, 16, 4, Figures(draws=12.0, life_support=True)),
    "Sick bay pod": (Craft.POD, 20, 5_200_000, 8, 1, Figures(draws=4.0)),
}
LOADOUTS = {
    "Freighter": ("Reactor module", "Cargo module", None, "Stores pod"),
    "Survey": ("Reactor module", "Survey module", "Habitat module", "Sick bay pod"),
}


def _add_module(world: World, depot: Group, name: str) -> Vehicle:
    craft, tons, price, hours, wear, stated = MODULES[name]
    card = Card(name=name, craft=craft, tech_level=13, tons=float(tons), price=price, maintenance_hours=float(hours))
    if name == "Survey module":
        card = replace(card, systems={"AEMS": "2h", "PEMS": "2h"})
    return add_vehicle(world, depot, module_card(card, stated), SYSTEMS[KEY], name, {"wear": wear})


def populate(world: World) -> None:
    here = place(world, "Halcyon")
    group = world.add(Group(name="Caddis Line", place=here, on_warning=Order.PRESS_ON, debt_allowed=True))
    depot = world.add(Group(name="Depot at Halcyon", place=here))
    world.log(group, Booked("Opening balance."), -1_900_000)
    for kind in STOCK_TOOLS:
        world.add(Tool(group=group.id, kind=kind, tech_level=13))
    world.add(Crew(group=group.id, name="Chief Oyelaran", education=10, engineering=4, mechanic=3, electronics=3))
    world.add(Crew(group=group.id, name="Riggers", headcount=2, engineering=2, mechanic=2))
    ship = add_vehicle(world, group, TENDER, SYSTEMS[KEY], "Mayfly", {"wear": 2})
    ship.days_a_week = 4
    modules = {name: _add_module(world, depot, name) for name in MODULES}
    for loadout, names in LOADOUTS.items():
        for berth, name in zip(BERTHS, names, strict=True):
            key = modules[name].id if name else None
            world.add(LoadoutLine(vehicle=ship.id, berth=berth.name, loadout=loadout, module=key))
            if name and loadout == "Freighter":
                mount(world, ship, berth.name, modules[name])
