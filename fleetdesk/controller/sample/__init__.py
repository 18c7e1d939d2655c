"""The sample campaign. Each module here adds the groups that show off one set of rules."""

import sys

from fleetdesk.rules.records import Place, Port
from fleetdesk.rules.systems import import_folders
from fleetdesk.rules.world import World

PLACES = {
    "Ostrava Deep": {"port": Port.B, "tech_level": 12, "refined": 500, "wilderness_fuel": True},
    "Halcyon": {"port": Port.A, "tech_level": 14, "refined": 450, "wilderness_fuel": True},
    "Cinder Flats": {"port": Port.D, "tech_level": 7, "sells_parts": False, "unrefined": 140},
    "Tollgate": {"port": Port.C, "tech_level": 9, "rebuilds": True, "wilderness_fuel": True},
}


def place(world: World, name: str) -> int:
    return next(place.id for place in world.places.values() if place.name == name)


def populate(world: World) -> None:
    world.campaign.name = "The Lantern Run"
    for name, values in PLACES.items():
        world.add(Place(name=name, **values))  # type: ignore[arg-type]
    # The players' own ship comes first.
    for module in sorted(import_folders(sys.modules[__name__], modules_too=True), key=lambda module: module.ORDER):
        module.populate(world)
