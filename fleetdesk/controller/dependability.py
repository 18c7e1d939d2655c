"""Building, keeping and paying for vehicles under Dependability."""

from collections.abc import Mapping, Sequence

from fleetdesk.controller import groups
from fleetdesk.controller.desk import Change, Desk, operation
from fleetdesk.controller.vehicles import Arrival, add_vehicles
from fleetdesk.rules.dependability import chips, throws, upkeep, yard
from fleetdesk.rules.dependability.build import Build, new_card, untraded, value_from, with_split
from fleetdesk.rules.dependability.chips import Payment
from fleetdesk.rules.dependability.classes import ARCHETYPES, PATTERNS, Origin, Stat, VehicleClass
from fleetdesk.rules.dependability.records import CHIPS
from fleetdesk.rules.dependability.state import Standing
from fleetdesk.rules.dice import Throw
from fleetdesk.rules.events import Noted
from fleetdesk.rules.fields import checked
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.words import listed, money
from fleetdesk.rules.world import World


class BuildDice:
    """For a vehicle that does not exist yet. Starting over gives the same luck, until the campaign has grown."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._thrown: dict[str, int] = {}

    def _faces(self, throw: Throw, purpose: str, count: int, sides: int) -> tuple[int, ...]:
        world = self.desk.world
        times = self._thrown[purpose] = self._thrown.get(purpose, 0) + 1
        occasion = f"{world.campaign.seed}:build:{world.campaign.last_id}:{purpose}:{times}"
        return world.dice(throw, occasion, count, sides) if count else ()

    def origin(self) -> Origin:
        return list(Origin)[self._faces(throws.ORIGIN, "origin", 1, throws.ORIGIN.sides)[0] - 1]

    def statistic(self, kind: VehicleClass, stat: Stat) -> tuple[int, ...]:
        count, sides, _ = PATTERNS[kind].dice[stat]
        throw = throws.HIT_DIE if stat is Stat.HIT_DICE else throws.STATISTIC
        return value_from(kind, stat, self._faces(throw, stat, count, sides))

    def hit_die(self, kind: VehicleClass) -> int:
        return self._faces(throws.HIT_DIE, "bought", 1, PATTERNS[kind].dice[Stat.HIT_DICE].sides)[0]

    def vehicle(self, kind: VehicleClass) -> Build:
        return untraded(kind, self.origin(), {stat: self.statistic(kind, stat) for stat in Stat})


def add_built(desk: Desk, name: str, build: Build, group: int | None = None, copies: int = 1) -> Change:
    card = new_card(checked(Vehicle, {"name": name})["name"], build)
    return add_vehicles(desk, [Arrival(card, copies=copies)], group, verb="Build")


def add_starting_vehicle(desk: Desk, archetype: str) -> Change:
    """All rolled, in a group of its own."""
    kind = ARCHETYPES[archetype]
    return add_built(desk, f"{archetype}'s {kind}", BuildDice(desk).vehicle(kind))


def _kept(world: World, vehicle_id: int) -> Standing:
    vehicle = world.vehicles[vehicle_id]
    refuse(None if vehicle.present else f"{vehicle.name} is {vehicle.fate}. Return it to service first.")
    return Standing(world, vehicle)


@operation
def repair(world: World, vehicle_id: int, points: int, payment: Payment, *, waive: bool = False) -> str:
    yard.repair(_kept(world, vehicle_id), points, payment, waive=waive)
    return f"Repair {world.vehicles[vehicle_id].name}"


@operation
def pay_arrears(world: World, vehicle_id: int, days: int, payment: Payment | None, *, waive: bool = False) -> str:
    upkeep.pay_arrears(_kept(world, vehicle_id), days, payment, waive=waive)
    return f"{'Pay' if payment else 'Forgive'} the arrears of {world.vehicles[vehicle_id].name}"


@operation
def double_today(world: World, vehicle_id: int, payment: Payment, *, waive: bool = False) -> str:
    upkeep.double_today(_kept(world, vehicle_id), payment, waive=waive)
    return f"Double the upkeep of {world.vehicles[vehicle_id].name}"


@operation
def upgrade(
    world: World, vehicle_id: int, bought: int, points: Mapping[Stat, int], payment: Payment, *, waive: bool = False
) -> str:
    yard.upgrade(_kept(world, vehicle_id), bought, points, payment, waive=waive)
    return f"Upgrade {world.vehicles[vehicle_id].name}"


@operation
def set_usual_split(world: World, vehicle_id: int, split: Sequence[int]) -> str:
    """How its shields stand when an encounter begins."""
    standing = _kept(world, vehicle_id)
    build = with_split(standing.build, split)
    yard.rebuild(standing, build)
    zones = listed(f"{points} {zone}" for zone, points in zip(build.pattern.zones, split, strict=True))
    world.log(standing.vehicle, Noted(f"Its shields now usually stand at {zones}."))
    return f"Split the shields of {standing.vehicle.name}"


@operation
def change_chips(world: World, group_id: int, amount: int, *, waive: bool = False) -> str:
    chips.change_at_bank(world, world.groups[group_id], amount, waive=waive)
    return f"Change {money(amount, CHIPS)}"


def pay_bill(desk: Desk, group_id: int, amount: int, memo: str, payment: Payment, *, waive: bool = False) -> Change:
    chips.check_official(payment)
    refuse(None if amount > 0 else "A bill is at least 1.")
    memo = memo.strip() or ("Official business" if payment.official else "")
    return groups.book_money(desk, group_id, -amount, memo, payment.currency, waive=waive)
