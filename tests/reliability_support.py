"""Cards and shortcuts for the tests of Reliability."""

from msgspec.structs import replace

from fleetdesk.controller import reliability
from fleetdesk.rules.card import Card, Craft, Locomotion, Power
from fleetdesk.rules.describe import describe
from fleetdesk.rules.reliability import state
from fleetdesk.rules.reliability.points import KEY, Split, with_split
from fleetdesk.rules.reliability.trips import Leg
from tests.support import add_crew, add_group, add_place

MERIDIAN = with_split(
    Card(
        name="Meridian",
        rules=KEY,
        craft=Craft.GROUND,
        tech_level=8,
        tons=2.5,
        price=77_150,
        power=(Power.HYDROCARBON,),
        locomotion=(Locomotion.CONTACT,),
        crew=1,
    ),
    Split(10, 5, 10),
)
CORSAIR = Card(
    name="Corsair",
    rules=KEY,
    craft=Craft.STARSHIP,
    tech_level=15,
    tons=440.0,
    price=138_740_000,
    power=(Power.FUSION,),
    locomotion=(Locomotion.MANEUVER, Locomotion.JUMP),
    jump=2,
    fuel=120.0,
    crew=10,
)
HYBRID = replace(
    MERIDIAN,
    name="Hybrid",
    power=(Power.HYDROCARBON, Power.CELL),
    locomotion=(Locomotion.CONTACT, Locomotion.MANEUVER),
)
RAFT = Card(
    name="Raft",
    rules=KEY,
    craft=Craft.GRAV,
    tech_level=12,
    tons=4.0,
    price=250_000,
    power=(Power.CELL,),
    locomotion=(Locomotion.THRUST,),
)


def condition(desk, key):
    return state.condition_of(desk.world, desk.world.vehicles[key])


def points(desk, key):
    return tuple(state.present(condition(desk, key)))


def faults(desk, key):
    return [fault.effect.value for fault in state.malfunctions(desk.world, desk.world.vehicles[key])]


def report(desk, key, *, referee=True):
    return describe(desk.world, desk.world.vehicles[key], referee=referee)


def facts(desk, key):
    return {fact.label: fact.value for section in report(desk, key).sections for fact in section.facts}


def trip(desk, key, load=100, **amounts):
    reliability.make_trip(desk, key, {kind: Leg(amount, load) for kind, amount in amounts.items()})


def garage(desk, *, port="A", sells_parts=True, purse=10**9, tools=None, **crew):
    """A group with one worker, and no workshop unless `tools` gives a tech level."""
    place = add_place(desk, port=port, sells_parts=sells_parts)
    group = add_group(desk, place=place, purse=purse, tools=tools)
    return group, add_crew(desk, group, **crew)
