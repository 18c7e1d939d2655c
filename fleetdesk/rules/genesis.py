"""The first state of a campaign, and groups that can keep their vehicles running."""

from collections.abc import Iterable
from math import ceil

from fleetdesk.rules.card import Card
from fleetdesk.rules.extension import extending
from fleetdesk.rules.house import HouseTable
from fleetdesk.rules.records import Campaign, Crew, Group, Place, Port, Tool, ToolKind
from fleetdesk.rules.system import RuleSystem
from fleetdesk.rules.systems import SYSTEMS
from fleetdesk.rules.table import Settings, record_types
from fleetdesk.rules.world import World

STOCK_SKILL, STOCK_ATTRIBUTE, HOME_TECH_LEVEL = 3, 9, 15
STOCK_TOOLS = (ToolKind.MECHANICAL, ToolKind.HEAVY, ToolKind.ELECTRONIC, ToolKind.WELDING)


def furnish(world: World) -> None:
    """Give a new campaign its own copy of every house rule."""
    for settings in record_types(Settings):
        world.add(settings())
    for system in SYSTEMS.values():
        for spec in system.tables:
            world.add(HouseTable(key=spec.key, rows=spec.rows))


def new_world(campaign: Campaign) -> World:
    campaign.id = campaign.last_id = 1
    world = World({Campaign: [campaign]})
    furnish(world)
    world.forget()
    return world


def home_port(world: World, tech_level: int = 0) -> Place:
    """The first place that sells parts. One is made if there is none."""
    for place in world.places.values():
        if place.sells_parts:
            return place
    return world.add(
        Place(
            name="Home port",
            port=Port.A,
            tech_level=max(HOME_TECH_LEVEL, tech_level),
            refined=500,
            wilderness_fuel=True,
        )
    )


def stock_crew(group: int, headcount: int) -> Crew:
    attributes = dict.fromkeys(("strength", "agility", "endurance", "intelligence", "education"), STOCK_ATTRIBUTE)
    skills = dict.fromkeys(("mechanic", "engineering", "electronics", "gravitics", "machinist"), STOCK_SKILL)
    return Crew(group=group, name="Stock crew", headcount=headcount, **attributes, **skills)


def stock_group(world: World, name: str, fleet: Iterable[tuple[Card, RuleSystem, int]]) -> Group:
    """Where parts are sold, with tools, leave to run into debt, and crew enough for these cards and copies."""
    fleet = list(fleet)
    tech_level = max((card.tech_level or 0 for card, _, _ in fleet), default=HOME_TECH_LEVEL)
    group = world.add(Group(name=name[:120], place=home_port(world, tech_level).id, debt_allowed=True))
    for kind in STOCK_TOOLS:
        world.add(Tool(group=group.id, kind=kind, tech_level=tech_level))
    people = sum(system.staffing(card) * copies for card, system, copies in fleet)
    people += sum(each.staffing(card) * copies for card, _, copies in fleet for each in extending(card))
    world.add(stock_crew(group.id, max(1, ceil(people))))
    return group
