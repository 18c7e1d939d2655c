"""Adding, changing and parting with vehicles."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.controller.desk import operation
from fleetdesk.rules import fleet
from fleetdesk.rules.card import Card
from fleetdesk.rules.events import Noted, Overruled, Traded
from fleetdesk.rules.extension import carried, extending, extensions_of
from fleetdesk.rules.fields import assign, checked, fields_of
from fleetdesk.rules.genesis import stock_group
from fleetdesk.rules.records import Fate, Vehicle
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.table import Record
from fleetdesk.rules.travel import together
from fleetdesk.rules.words import count, listed, money
from fleetdesk.rules.world import World

MAX_COPIES = 5000


class Arrival(Struct, frozen=True):
    """A design to make vehicles from."""

    card: Card
    rules: str | None = None  # Else the card's own game.
    copies: int = 1
    options: Mapping[str, Any] = {}  # Those that its rule system offers, such as `wear`.
    name: str = ""


def named(world: World, vehicles: Sequence[int]) -> str:
    """For the name of an undo step."""
    return world.vehicles[vehicles[0]].name if len(vehicles) == 1 else count(len(vehicles), "vehicle")


def condition_of(world: World, vehicle: Vehicle) -> Record:
    return world.table(rules_of(vehicle).condition).one(vehicle.id)


def value_laden(world: World, vehicle: Vehicle) -> int:
    """With what it carries."""
    return sum(rules_of(each).value(world, each) for each in (vehicle, *carried(world, vehicle)))


def _check_copies(world: World, copies: Sequence[int]) -> None:
    refuse(
        None if all(1 <= each <= MAX_COPIES for each in copies) else f"Copies must be from 1 to {MAX_COPIES:,}.",
        f"A campaign holds at most {fleet.MAX_VEHICLES:,} vehicles."
        if len(world.vehicles) + sum(copies) > fleet.MAX_VEHICLES
        else None,
    )


@operation
def add_vehicles(
    world: World,
    arrivals: Sequence[Arrival],
    group: int | None = None,
    *,
    buy: bool = False,
    waive: bool = False,
    verb: str = "Add",
) -> str:
    """With no group, one is made that can keep them running. With `buy`, it pays each one's true value."""
    refuse(None if arrivals else "There is nothing to add.")
    _check_copies(world, [arrival.copies for arrival in arrivals])
    plans = [(arrival.card, fleet.rules_for(arrival.card, arrival.rules), arrival.copies) for arrival in arrivals]
    for card, system, _ in plans:
        fleet.check_card(card, system)
    title = f"{(arrivals[0].name or arrivals[0].card.name)[:100]} group"
    owner = stock_group(world, title, plans) if group is None else world.groups[group]
    added = []
    for arrival, (card, system, copies) in zip(arrivals, plans, strict=True):
        refuse(
            *(
                option.problem(arrival.options[option.name])
                for option in system.options
                if option.name in arrival.options
            )
        )
        name = checked(Vehicle, {"name": arrival.name or card.name})["name"]
        for free in islice(fleet.free_names(world, name, numbered=copies > 1), copies):
            vehicle = fleet.add_vehicle(world, owner, card, system, free, arrival.options)
            added.append(vehicle.id)
            if buy:
                price = value_laden(world, vehicle)
                world.require(vehicle, [world.cannot_pay(owner.id, price)], waive=waive)
                world.log(vehicle, Traded(f"Bought for {money(price)}."), price)
    return f"{'Buy' if buy else verb} {named(world, added)}"


@operation
def copy_vehicles(world: World, vehicles: Sequence[int]) -> str:
    """Each copy has the design, the wear and the plan, but not the damage or the history."""
    _check_copies(world, [1] * len(vehicles))
    for original in fleet.outermost(world, vehicles):
        system, stem = rules_of(original), original.name.rstrip("0123456789").removesuffix(" ") or original.name
        name = next(
            fleet.free_names(world, stem, numbered=True) if stem != original.name else fleet.free_names(world, stem)
        )
        card, options = fleet.full_card(world, original), system.options_like(world, original)
        copy = fleet.add_vehicle(world, world.groups[original.group], card, system, name, options)
        # The copy has no carrier, so a plan that was made for one would not suit it.
        plan = system.plan_fields if original.carrier is None else ()
        shared = (*plan, *system.setting_fields, "hidden", "masked", "on_breakdown")
        edit_vehicle(world, copy, {key: value_of(world, original, key) for key in shared})
    return f"Copy {named(world, vehicles)}"


def value_of(world: World, vehicle: Vehicle, key: str) -> Any:
    return getattr(vehicle if key in fields_of(Vehicle) else condition_of(world, vehicle), key)


def edit_vehicle(world: World, vehicle: Vehicle, values: Mapping[str, Any], card: Card | None = None) -> None:
    system, condition = rules_of(vehicle), condition_of(world, vehicle)
    old_card, old = world.card(vehicle), replace(condition)
    own = {key: value for key, value in values.items() if key in fields_of(Vehicle)}
    assign(vehicle, own)
    assign(condition, {key: value for key, value in values.items() if key not in own})
    if card is not None and card != old_card:
        fleet.check_card(card, system)
        vehicle.design = fleet.design_for(world, card).id
    if vehicle.mothballed:
        world.withdraw(vehicle)
    world.ask_afresh(vehicle)
    system.edited(world, vehicle, old_card, old)
    for extension in dict.fromkeys((*extending(old_card), *extensions_of(world, vehicle))):
        extension.edited(world, vehicle, old_card)


@operation
def edit_vehicles(world: World, vehicles: Sequence[int], values: Mapping[str, Any], card: Card | None = None) -> str:
    """`values` are fields of a vehicle, or of its condition. Vehicles under rules that lack one are passed over."""
    if "name" in values:
        name = str(values["name"]).strip().casefold()
        others = (other for other in world.vehicles.values() if other.id not in vehicles)
        if len(vehicles) > 1 or any(other.name.casefold() == name for other in others):
            raise Refusal(f"Another vehicle is called {values['name']}. Each needs its own name.")
    if values.get("mothballed"):
        asked = (world.vehicles[key].name for key in vehicles if world.rulings.of(key))
        refuse(*(f"{name} waits for a ruling. Answer it first." for name in asked))
    # Carriers first, since what they carry must agree with them.
    for vehicle in sorted((world.vehicles[key] for key in vehicles), key=lambda each: each.carrier is not None):
        known = fields_of(Vehicle) | fields_of(rules_of(vehicle).condition)
        edit_vehicle(world, vehicle, {key: value for key, value in values.items() if key in known}, card)
    if values.keys() == {"mothballed"}:
        return f"{'Mothball' if values['mothballed'] else 'Recommission'} {named(world, vehicles)}"
    return f"Edit {named(world, vehicles)}"


def ruling_words(record: type[Record], values: Mapping[str, Any], world: World) -> str:
    def shown(key: str, value: Any) -> object:
        if fields_of(record)[key].unit == "date":
            return world.campaign.date(value)
        return ("yes" if value else "no") if isinstance(value, bool) else value

    return listed(f"“{fields_of(record)[key].title}” set to {shown(key, value)}" for key, value in values.items()) + "."


@operation
def overrule(world: World, vehicle_id: int, values: Mapping[str, Any]) -> str:
    """Set fields of a vehicle's condition outright."""
    vehicle = world.vehicles[vehicle_id]
    if values:
        checked(rules_of(vehicle).condition, values)
        world.log(vehicle, Overruled(ruling_words(rules_of(vehicle).condition, values, world)))
        edit_vehicle(world, vehicle, values)
    return f"Overrule {vehicle.name}"


def moving_problems(world: World, vehicle: Vehicle, group: int) -> list[str]:
    if together(world, vehicle.group, group):
        return []
    return [f"{vehicle.name} is not where {world.groups[group].name} is. Travel there first."]


@operation
def move_vehicles(world: World, vehicles: Sequence[int], group: int, *, waive: bool = False) -> str:
    target = world.groups[group]
    for vehicle in fleet.outermost(world, vehicles):
        if vehicle.group != group:
            world.require(vehicle, moving_problems(world, vehicle, group), waive=waive)
            fleet.move_vehicle(world, vehicle, target)
            world.log(vehicle, Noted(f"Joins {target.name}."))
    return f"Move {named(world, vehicles)}"


def _leaving(world: World, vehicles: Sequence[int], *, unload: bool) -> list[Vehicle]:
    """What they carry goes with them, unless it is unloaded."""
    for vehicle in [world.vehicles[key] for key in vehicles if unload]:
        for extension in extensions_of(world, vehicle):
            extension.unload(world, vehicle)
    return fleet.outermost(world, vehicles)


@operation
def sell_vehicles(world: World, vehicles: Sequence[int], price: int | None = None, *, unload: bool = False) -> str:
    """With no price, each fetches its true value."""
    refuse("A price cannot be below nothing." if price is not None and price < 0 else None)
    for vehicle in _leaving(world, vehicles, unload=unload):
        refuse(None if vehicle.present else f"{vehicle.name} is {vehicle.fate} already. Return it to service first.")
        paid = value_laden(world, vehicle) if price is None else price
        world.log(vehicle, Traded(f"Sold for {money(paid)}."), -paid)
        fleet.set_fate(world, vehicle, Fate.SOLD)
    return f"Sell {named(world, vehicles)}"


FATES = {
    Fate.OWNED: ("Return {} to service", "Returns to service."),
    Fate.RETIRED: ("Retire {}", "Retired."),
    Fate.WRECK: ("Write off {}", "Written off as a wreck."),
    Fate.LOST: ("Lose {}", "Lost."),
}


@operation
def set_fate(world: World, vehicles: Sequence[int], fate: Fate, *, unload: bool = False) -> str:
    step, words = FATES[fate]
    for vehicle in _leaving(world, vehicles, unload=unload):
        if vehicle.fate is not fate:
            fleet.set_fate(world, vehicle, fate)
            world.log(vehicle, Noted(words))
            if vehicle.present:
                world.groups[vehicle.group].disbanded = False
    return step.format(named(world, vehicles))
