"""The Valhallan Princess, and shortcuts for tests of Dependability."""

from msgspec.structs import replace

from fleetdesk.controller import dependability
from fleetdesk.rules.dependability.build import Build
from fleetdesk.rules.dependability.classes import Origin, VehicleClass
from fleetdesk.rules.dependability.state import Standing
from fleetdesk.rules.records import Vehicle
from tests.support import log

PRINCESS = Build(
    vehicle_class=VehicleClass.TRANSPORT,
    origin=Origin.GIFT,
    dependability=5,
    armor_class=15,
    hull=6,
    hit_dice=(4, 3, 7, 3, 6),
    shields=14,
    split=(8, 2, 2, 2),
    control=1,
    speed=10,
)


def launch(desk, build=PRINCESS, group=None, name="Princess", **changes):
    return dependability.add_built(desk, name, replace(build, **changes), group).added(Vehicle)[0].id


def standing(desk, key):
    return Standing(desk.world, desk.world.vehicles[key])


def said(desk, *kinds):
    return [entry.event.text() for entry in log(desk, *kinds)]
