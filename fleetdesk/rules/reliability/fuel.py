"""Paying for fuel. Cards seldom say how fast it burns, so she gives the usual cost, and waste multiplies it."""

from fractions import Fraction

from fleetdesk.rules.card import MAX_CREDITS, SPACEGOING
from fleetdesk.rules.events import Booked
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.reliability.impairment import thirst
from fleetdesk.rules.reliability.machines import JUMP
from fleetdesk.rules.reliability.pace import cruising
from fleetdesk.rules.words import money
from fleetdesk.rules.world import World


def cost_of(tons: float, price: int) -> int:
    return int(Fraction(str(tons)) * price)


def local_price(world: World, vehicle: Vehicle) -> int:
    """For a ton. A place has prices only for ships' fuel."""
    place = world.place_of(vehicle) if world.card(vehicle).craft in SPACEGOING else None
    return (place.refined or place.unrefined or 0) if place else 0


def bill(world: World, vehicle: Vehicle, usual: int, *, jump: bool) -> tuple[int, str]:
    """The cost, and the same in words."""
    times = thirst(world, vehicle, [JUMP] if jump else cruising(world, vehicle))
    return usual * times, money(usual * times) + f", {times} times the usual for its waste" * (times > 1)


def pay(world: World, vehicle: Vehicle, usual: int, *, jump: bool, waive: bool) -> None:
    refuse(None if 0 < usual <= MAX_CREDITS else "Enter what the fuel would usually cost.")
    cost, words = bill(world, vehicle, usual, jump=jump)
    world.require(vehicle, [world.cannot_pay(vehicle.group, cost)], waive=waive)
    world.log(vehicle, Booked(f"{'Jump fuel' if jump else 'Fuel'}: {words}."), cost)
