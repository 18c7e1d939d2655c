"""Cards, dice and shortcuts that many tests share."""

from collections import deque

from msgspec.structs import replace

from fleetdesk.controller import groups, reading, running, vehicles
from fleetdesk.rules.card import Card, Craft, Locomotion, Power
from fleetdesk.rules.dice import hashed_dice
from fleetdesk.rules.records import Crew, Group, Place, ToolKind, Vehicle

SHIP = Card(
    name="Heron",
    rules="wear",
    craft=Craft.STARSHIP,
    tech_level=12,
    tons=200.0,
    price=40_000_000,
    maintenance_hours=20.0,
    power=(Power.FUSION,),
    locomotion=(Locomotion.MANEUVER, Locomotion.JUMP),
    systems={"PP": "16H", "MD": "2H", "JD": "4H", "AEMS": "2h"},
    jump=2,
    fuel=60.0,
    jump_fuel=40.0,
)
TRUCK = Card(
    name="Mule", rules="wear", craft=Craft.GROUND, tech_level=7, tons=3.0, price=200_000, maintenance_hours=4.0
)


def script(desk, **faces):
    """Load the dice. By a throw's key, with _ for a space: a list of faces to use up, or one face for ever."""
    loaded = {key.replace("_", " "): deque(f) if isinstance(f, list) else f for key, f in faces.items()}

    def dice(throw, occasion, count, sides):
        given = loaded.get(throw.key)
        if isinstance(given, int):
            return (given,) * count
        if given:
            return tuple(given.popleft() for _ in range(count))
        return hashed_dice(throw, occasion, count, sides)

    desk.world.dice = dice
    return loaded


def add(desk, card=TRUCK, group=None, *, wear=5, copies=1, rules=None, **card_values):
    """Returns the id of the first."""
    arrival = vehicles.Arrival(replace(card, **card_values), rules, copies, {"wear": wear})
    return vehicles.add_vehicles(desk, [arrival], group).added(Vehicle)[0].id


def add_place(desk, name="Somewhere", **values):
    return groups.add_place(desk, {"name": name, **values}).added(Place)[0].id


def add_group(desk, name="Crew", *, purse=0, tools=15, **values):
    """With no crew, and every tool and shop unless `tools` is None."""
    group = groups.add_group(desk, {"name": name, **values}, purse).added(Group)[0].id
    groups.set_tools(desk, group, dict.fromkeys(ToolKind, tools))
    return group


def add_crew(desk, group, name="Kesh", **values):
    return groups.add_crew(desk, group, {"name": name, **values}).added(Crew)[0].id


def run(desk, weeks=1, *, unattended=True):
    running.run_weeks(desk, weeks, unattended=unattended)
    running.run_through(desk)


def run_day(desk):
    running.run_day(desk)
    running.run_through(desk)


def answer(desk, choice):
    """Answer every waiting ruling alike, and let the run go on."""
    running.answer(desk, dict.fromkeys(desk.world.rulings, choice))
    running.run_through(desk)


def log(desk, *kinds):
    """Oldest first."""
    return list(reading.all_entries(desk, reading.Filter(names=reading.names_of(*kinds) if kinds else None)))


def snapshot(desk):
    """All that the campaign holds, to compare with another."""
    tables = {kind.__name__: [replace(row) for row in table.values()] for kind, table in desk.world.tables.items()}
    return tables, log(desk), reading.lines(desk, reading.Filter(), limit=None)
