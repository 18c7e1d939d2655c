"""Groups, with their crew, tools, money and travels."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from fleetdesk.controller.desk import operation
from fleetdesk.rules import jobs, travel
from fleetdesk.rules.card import MAX_CREDITS
from fleetdesk.rules.events import Booked, Noted
from fleetdesk.rules.fields import assign, checked, fields_of
from fleetdesk.rules.genesis import home_port
from fleetdesk.rules.records import Crew, Group, Place, Tool, ToolKind
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.words import CREDITS, count, money
from fleetdesk.rules.world import World

MAX_MEMO = 500


@operation
def add_group(world: World, values: Mapping[str, Any], purse: int = 0) -> str:
    place = values.get("place") or home_port(world).id
    group = world.add(Group(**checked(Group, {**values, "place": world.places[place].id})))
    if purse:
        _book(world, group, purse, "Opening balance", CREDITS)
    return f"Add {group.name}"


@operation
def edit_group(world: World, group_id: int, values: Mapping[str, Any]) -> str:
    group = world.groups[group_id]
    assign(group, values)
    return f"Edit {group.name}"


@operation
def disband_group(world: World, group_id: int) -> str:
    group = world.groups[group_id]
    left = sum(vehicle.present for vehicle in world.vehicles.of(group_id))
    refuse(f"{group.name} still has {count(left, 'vehicle')}. Move, sell or retire them first." if left else None)
    group.disbanded = True
    return f"Disband {group.name}"


@operation
def pause_group(world: World, group_id: int, *, paused: bool) -> str:
    """Time does not pass for a paused group."""
    group, now = world.groups[group_id], world.campaign.now
    if paused and group.paused_at is None:
        group.paused_at = now
    elif not paused and group.paused_at is not None:
        lost, group.paused_at = now - group.paused_at, None
        group.arrives = None if group.arrives is None else group.arrives + lost
        for vehicle in world.vehicles.of(group_id):
            rules_of(vehicle).skip_time(world, vehicle, lost)
            for job in world.jobs.of(vehicle.id):
                job.due = None if job.due is None else job.due + lost
    return f"{'Pause' if paused else 'Resume'} {group.name}"


@operation
def set_tools(world: World, group_id: int, levels: Mapping[ToolKind, int | None]) -> str:
    """By kind: the tech level of the group's best, or None."""
    group = world.groups[group_id]
    for kind, level in levels.items():
        for tool in [tool for tool in world.tools.of(group_id) if tool.kind is kind]:
            world.remove(tool)
        if level is not None:
            world.add(Tool(group=group_id, kind=kind, **checked(Tool, {"tech_level": level})))
    return f"Change the tools of {group.name}"


def _book(world: World, group: Group, amount: int, memo: str, currency: str) -> None:
    refuse(
        None if 0 < abs(amount) <= MAX_CREDITS else f"The amount must be from 1 to {MAX_CREDITS:,}.",
        None if len(memo) <= MAX_MEMO else f"The reason is longer than {MAX_MEMO} letters.",
        f"{group.name} runs without costs, and so keeps no accounts. Edit the group." if group.without_costs else None,
    )
    words = memo.strip() or ("Income" if amount > 0 else "Expense")
    world.log(group, Booked(f"{words}: {money(abs(amount), currency)}."), -amount, currency)


@operation
def book_money(
    world: World, group_id: int, amount: int, memo: str = "", currency: str = CREDITS, *, waive: bool = False
) -> str:
    """Income is above 0, and an expense below."""
    group = world.groups[group_id]
    world.require(group, [world.cannot_pay(group_id, -amount, currency)], waive=waive)
    _book(world, group, amount, memo, currency)
    return f"{'Income' if amount > 0 else 'Expense'} of {money(abs(amount), currency)}"


# Crew


def _crew_named(world: World, crew: Sequence[int]) -> str:
    return world.crew[crew[0]].name if len(crew) == 1 else count(len(crew), "crew entry", "crew entries")


def _let_go(world: World, crew: Crew) -> None:
    """Take an entry off its jobs, and out of any record that names it."""
    jobs.release(world, crew)
    for kind, table in world.tables.items():
        for name in [name for name, field in fields_of(kind).items() if field.refers == "crew" and field.optional]:
            for row in table.values():
                if getattr(row, name) == crew.id:
                    setattr(row, name, None)


@operation
def add_crew(world: World, group_id: int, values: Mapping[str, Any]) -> str:
    return f"Add {world.add(Crew(group=world.groups[group_id].id, **checked(Crew, values))).name}"


@operation
def edit_crew(world: World, crew: Sequence[int], values: Mapping[str, Any]) -> str:
    for entry in [world.crew[key] for key in crew]:
        # Fewer people, or other skills, may no longer make the party that they were in.
        if values.keys() - {"name"}:
            jobs.release(world, entry)
        assign(entry, values)
    return f"Edit {_crew_named(world, crew)}"


@operation
def copy_crew(world: World, crew: Sequence[int]) -> str:
    for entry in [world.crew[key] for key in crew]:
        world.add(replace(entry, name=f"{entry.name[:113]} (copy)", busy=0, worked_today=0, worked_this_week=0))
    return f"Copy {_crew_named(world, crew)}"


@operation
def move_crew(world: World, crew: Sequence[int], group_id: int, *, waive: bool = False) -> str:
    group = world.groups[group_id]
    for entry in [world.crew[key] for key in crew]:
        if entry.group != group_id:
            apart = not travel.together(world, entry.group, group_id)
            world.require(
                group, [f"{entry.name} is not where {group.name} is. Travel there first." * apart], waive=waive
            )
            _let_go(world, entry)
            world.crew.move(entry, group_id)
    return f"Move {_crew_named(world, crew)}"


@operation
def retire_crew(world: World, crew: Sequence[int]) -> str:
    name = _crew_named(world, crew)
    for entry in [world.crew[key] for key in crew]:
        _let_go(world, entry)
        world.remove(entry)
        world.log(world.groups[entry.group], Noted(f"{entry.name} leaves the crew."))
    return f"Retire {name}"


# Places


@operation
def add_place(world: World, values: Mapping[str, Any]) -> str:
    return f"Add {world.add(Place(**checked(Place, values))).name}"


@operation
def edit_place(world: World, place_id: int, values: Mapping[str, Any]) -> str:
    place = world.places[place_id]
    assign(place, values)
    return f"Edit {place.name}"


@operation
def set_out(world: World, group_id: int, journey: travel.Journey, *, waive: bool = False) -> str:
    if world.rulings:
        raise Refusal("Answer the waiting rulings before a journey begins.")
    checked(travel.Journey, {"parsecs": journey.parsecs, "days": journey.days})
    travel.depart(world, world.groups[group_id], journey, waive=waive)
    return f"Travel to {world.places[journey.to].name}"
