"""Fuel: taking it on, purifying it, and what a jump burns."""

from enum import StrEnum

from fleetdesk.rules.card import Card
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.wear import events
from fleetdesk.rules.wear.state import components, condition_of, system_of
from fleetdesk.rules.words import count, number
from fleetdesk.rules.world import World


class Fuel(StrEnum):
    REFINED = "refined"
    UNREFINED = "unrefined"
    SKIMMED = "skimmed or taken as water"


def works(world: World, vehicle: Vehicle, code: str) -> bool:
    return code in components(world, vehicle) and not system_of(world, vehicle, code, keep=False).out


def fuel_price(world: World, vehicle: Vehicle, fuel: Fuel) -> int | None:
    """For a ton. None where it is not to be had."""
    if (place := world.place_of(vehicle)) is None:
        return None
    skimmed = 0 if place.wilderness_fuel else None
    return {Fuel.REFINED: place.refined, Fuel.UNREFINED: place.unrefined, Fuel.SKIMMED: skimmed}[fuel]


def tank_room(world: World, vehicle: Vehicle, *, dump: bool) -> float | None:
    tanks = world.card(vehicle).tanks
    return None if tanks is None else max(0, round(tanks - (0 if dump else condition_of(world, vehicle).fuel), 2))


def fuel_cost(world: World, vehicle: Vehicle, fuel: Fuel, tons: float) -> int:
    return round(tons * 100) * (fuel_price(world, vehicle, fuel) or 0) // 100


def fuel_problems(world: World, vehicle: Vehicle, fuel: Fuel, tons: float) -> list[str | None]:
    place = world.place_of(vehicle)
    where = f"at {place.name}. Edit the place if it should be" if place else "on a journey"
    missing = f"No {fuel.name.lower()} fuel is to be had {where}." if fuel_price(world, vehicle, fuel) is None else None
    return [missing, world.cannot_pay(vehicle.group, fuel_cost(world, vehicle, fuel, tons))]


def raw_after(world: World, vehicle: Vehicle, fuel: Fuel, *, dump: bool) -> bool:
    """A working purifier cleans all that is aboard. Without one, any unrefined fuel taints the tanks."""
    condition = condition_of(world, vehicle)
    tainted = condition.raw_fuel and not dump and (condition.fuel > 0 or world.card(vehicle).tanks is None)
    return (tainted or fuel is not Fuel.REFINED) and not works(world, vehicle, "FPP")


def refuel(world: World, vehicle: Vehicle, fuel: Fuel, tons: float, *, dump: bool, waive: bool = False) -> None:
    condition, room = condition_of(world, vehicle), tank_room(world, vehicle, dump=dump)
    refuse("The tanks are full. Empty them first to take on other fuel." if room == 0 else None)
    refuse(
        f"The tanks have room for {number(room)} tons." if room is not None and tons > room else None,
        None if tons > 0 else "Enter how many tons it takes on.",
    )
    world.require(vehicle, fuel_problems(world, vehicle, fuel, tons), waive=waive)
    condition.raw_fuel = raw_after(world, vehicle, fuel, dump=dump)
    condition.fuel = round(tons + (0 if dump else condition.fuel), 2)
    state = (
        " The tanks hold unpurified fuel." if condition.raw_fuel else " It is purified." * (fuel is not Fuel.REFINED)
    )
    words = f"{'Empties its tanks and takes' if dump else 'Takes'} on {count(tons, 'ton')} of {fuel.name.lower()} fuel."
    world.log(vehicle, events.Fuelled(words + state), fuel_cost(world, vehicle, fuel, tons))


def cannot_purify(world: World, vehicle: Vehicle) -> str | None:
    if not condition_of(world, vehicle).raw_fuel:
        return "Its fuel is already clean."
    return None if works(world, vehicle, "FPP") else "It has no working purifier. Empty the tanks and buy refined fuel."


def purify(world: World, vehicle: Vehicle) -> None:
    refuse(cannot_purify(world, vehicle))
    condition_of(world, vehicle).raw_fuel = False
    world.log(vehicle, events.Fuelled("Purifies its fuel."))


def jump_fuel(card: Card, parsecs: int) -> float:
    """Nothing, where the card does not say."""
    if card.tanks is None or not card.jump_fuel or not card.jump:
        return 0
    return round(card.jump_fuel * parsecs / card.jump, 2)
