"""What the referee can do under the Reliability rules."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import asdict

from fleetdesk.controller.desk import operation
from fleetdesk.controller.vehicles import edit_vehicle, named
from fleetdesk.rules.calendar import DAY
from fleetdesk.rules.card import Card
from fleetdesk.rules.events import Noted, Overruled
from fleetdesk.rules.fields import about, assign, checked
from fleetdesk.rules.records import Port, Vehicle
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.reliability import failures, fuel, materials, overhaul, port, repair, report, trips
from fleetdesk.rules.reliability.machines import ROAD, WEAR
from fleetdesk.rules.reliability.records import OtherPlant, Warranty
from fleetdesk.rules.reliability.state import condition_of, fitted, fittings, malfunction_of
from fleetdesk.rules.world import World

IN_COMBAT = "No routine malfunction strikes in combat. End the combat first."


class Terms(Struct, frozen=True):
    """A warranty's, from today."""

    years: Annotated[float, about("Lasts", 0, 1000, unit="years", blank="not stated")] | None = None
    km: Annotated[float, about("Or for", 0, 1e10, unit="km", blank="not stated")] | None = None
    overhaul: Annotated[bool, about("The first visit is a free overhaul")] = True


def _in_service(world: World, vehicle_id: int) -> Vehicle:
    vehicle = world.vehicles[vehicle_id]
    condition_of(world, vehicle)
    if not vehicle.active:
        raise Refusal(f"{vehicle.name} is {'mothballed' if vehicle.mothballed else vehicle.fate}. Bring it back first.")
    return vehicle


def _for_the_workshop(world: World, vehicle_id: int) -> Vehicle:
    vehicle = _in_service(world, vehicle_id)
    refuse(failures.unanswered(world, vehicle))
    return vehicle


@operation
def redesign(world: World, vehicles: Sequence[int], card: Card) -> str:
    """The points are on the card, so that they are exported with it."""
    for key in vehicles:
        edit_vehicle(world, world.vehicles[key], {}, card)
    return f"Redesign {named(world, vehicles)}"


@operation
def plan_use(world: World, vehicle_id: int, values: Mapping[str, Any], plants: Mapping[str, tuple[float, int]]) -> str:
    """`values` are fields of the plan. `plants` gives the hours a day and the load of each."""
    vehicle = world.vehicles[vehicle_id]
    rows = {row.plant: row for row in world.table(OtherPlant).of(vehicle.id)}
    for key, (hours, load) in plants.items():
        plant, plan = fitted(world, vehicle, key), {"hours_a_day": hours, "load": load}
        refuse(None if plant.track is WEAR else f"The {plant.name.lower()} is not a plant.")
        if plant is fittings(world, vehicle).plants[0]:
            values = {**values, **plan}
        else:
            assign(rows.get(key) or world.add(OtherPlant(vehicle=vehicle.id, plant=key)), plan)
    edit_vehicle(world, vehicle, values)
    return f"Plan the use of {vehicle.name}"


@operation
def make_trip(world: World, vehicle_id: int, legs: Mapping[str, trips.Leg]) -> str:
    vehicle = _in_service(world, vehicle_id)
    trips.make_trip(world, vehicle, legs)
    return f"Trip by {vehicle.name}"


@operation
def decide_pending(world: World, vehicle_id: int, throw: int, choice: str) -> str:
    vehicle = _in_service(world, vehicle_id)
    condition, countdown = condition_of(world, vehicle), failures.countdown_of(world, vehicle, throw)
    labels = {each.key: each.label for each in failures.choices(world, vehicle)}
    refuse(
        None if choice in labels else f"“{choice}” is not something to do with a malfunction now.",
        IN_COMBAT if choice == failures.STRIKE and condition.in_combat else None,
    )
    failures.decide(world, vehicle, countdown, choice)
    trips.go_on(world, vehicle, condition)
    return f"{labels[choice]} ({vehicle.name})"


@operation
def force_malfunction(world: World, vehicle_id: int, machine: str, roll: int | None = None) -> str:
    """`roll` picks a result on the machine's table."""
    vehicle = _in_service(world, vehicle_id)
    condition, struck = condition_of(world, vehicle), fitted(world, vehicle, machine)
    refuse(
        IN_COMBAT if condition.in_combat else None,
        None if roll is None or 2 <= roll <= 12 else f"2d6 shows 2 to 12, not {roll}.",
    )
    world.log(vehicle, Overruled(f"the {struck.name.lower()} malfunctions."))
    condition.throws += 1
    failures.strike(world, vehicle, struck, condition.throws, roll)
    return f"Force a malfunction on {vehicle.name}"


@operation
def cancel_malfunction(world: World, vehicle_id: int, key: str) -> str:
    vehicle = world.vehicles[vehicle_id]
    fault = malfunction_of(world, vehicle, key)
    world.log(vehicle, Overruled(f"cancelled. {repair.title(world, vehicle, fault)}."))
    repair.clear(world, vehicle, fault)
    return f"Cancel a malfunction on {vehicle.name}"


@operation
def repair_in_port(world: World, vehicle_id: int, port_class: Port, key: str = "", *, waive: bool = False) -> str:
    """With no key, every malfunction."""
    vehicle = _for_the_workshop(world, vehicle_id)
    port.order_repair(world, vehicle, port_class, repair.outstanding(world, vehicle, key), waive=waive)
    return f"Repair {vehicle.name} in port"


@operation
def overhaul_in_port(
    world: World, vehicles: Sequence[int], port_class: Port, extras: port.Extras | None = None, *, waive: bool = False
) -> str:
    for key in vehicles:
        port.order_overhaul(world, _for_the_workshop(world, key), port_class, extras or port.Extras(), waive=waive)
    return f"Overhaul {named(world, vehicles)}"


@operation
def overhaul_by_crew(
    world: World,
    vehicle_id: int,
    workers: Mapping[int, int],
    *,
    rolls_time: bool = False,
    pushes_on: bool = False,
    waive: bool = False,
) -> str:
    vehicle = _for_the_workshop(world, vehicle_id)
    world.shake(vehicle)
    overhaul.begin(world, vehicle, workers, rolls_time=rolls_time, pushes_on=pushes_on, waive=waive)
    return f"Overhaul {vehicle.name}"


@operation
def buy_materials(world: World, group: int, worth: int, *, waive: bool = False) -> str:
    materials.stow(world, world.groups[group], worth, waive=waive)
    return "Buy parts and materials"


@operation
def pay_for_fuel(world: World, vehicle_id: int, usual: int, *, jump: bool = False, waive: bool = False) -> str:
    vehicle = _in_service(world, vehicle_id)
    fuel.pay(world, vehicle, usual, jump=jump, waive=waive)
    return f"Fuel for {vehicle.name}"


@operation
def set_warranty(world: World, vehicles: Sequence[int], terms: Terms) -> str:
    """With neither limit, or one of 0, there is none."""
    checked(Terms, asdict(terms))
    ends = None if terms.years is None else world.campaign.now + round(terms.years * 365) * DAY
    reach = None if terms.km is None else ROAD.ticks(terms.km)
    for vehicle in [world.vehicles[key] for key in vehicles]:
        condition_of(world, vehicle)
        for old in tuple(world.table(Warranty).of(vehicle.id)):
            world.remove(old)
        if (ends, reach) == (None, None) or ends == world.campaign.now or reach == 0:
            world.log(vehicle, Noted("It has no warranty."))
            continue
        warranty = world.add(Warranty(vehicle=vehicle.id, ends=ends, range_left=reach, overhaul=terms.overhaul))
        world.log(vehicle, Noted(f"Under warranty: {report.warranty_words(world, warranty)}."))
    return f"Warranty for {named(world, vehicles)}"
