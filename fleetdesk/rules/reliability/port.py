"""Overhauls and repairs by a starport's engineers, and the warranty that may pay for them."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Annotated, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from fleetdesk.rules import jobs
from fleetdesk.rules.calendar import DAY, HOUR
from fleetdesk.rules.fields import about, checked
from fleetdesk.rules.records import Job, Port, Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.reliability import events, overhaul, repair
from fleetdesk.rules.reliability.fuel import cost_of
from fleetdesk.rules.reliability.records import Malfunction
from fleetdesk.rules.reliability.settings import ReliabilityPorts
from fleetdesk.rules.reliability.state import PORT_OVERHAUL, PORT_REPAIR, cover, machine_of, malfunction_of
from fleetdesk.rules.system import Task
from fleetdesk.rules.words import count, duration, money, number
from fleetdesk.rules.world import World

SERVICING = (Port.A, Port.B, Port.C, Port.D)
OVERHAUL_TASK = Task(PORT_OVERHAUL, "", "Overhaul in port", stops=True, tells_wear=True)


class Quote(NamedTuple):
    parts: int
    hours: Fraction  # Engineer-hours.
    rate: int
    staff: int
    schedule: int
    free: bool  # Under warranty.
    beside: Fraction = Fraction(0)  # The engineer-hours of other work, which goes on at the same time.

    @property
    def labour(self) -> int:
        return int(self.hours * self.rate)

    @property
    def cost(self) -> int:
        return 0 if self.free else self.parts + self.labour

    @property
    def minutes(self) -> int:
        """Whole days at the port's schedule, and then the last day's hours."""
        days, rest = divmod(max(self.hours, self.beside) / self.staff, self.schedule)
        return max(1, days * DAY + ceil(rest * HOUR))

    @property
    def takes(self) -> str:
        days, rest = divmod(self.minutes, DAY)
        return " ".join([count(days, "day")] * bool(days) + [duration(rest)] * bool(rest))


class Extras(Struct, frozen=True):
    """What the owner may buy beside an overhaul. None of it takes time."""

    lodging: Annotated[int, about("Lodging", 0, 10**6, "The crew cannot stay aboard.", unit="Cr a person a day")] = 0
    fuel: Annotated[float, about("Top up the tanks", 0, 1e9, "What was drained is returned.", unit="tons")] = 0.0
    fuel_price: Annotated[int, about("Fuel price", 0, 10**6, unit="Cr a ton")] = 0

    def lodging_cost(self, people: int, quote: Quote) -> int:
        return self.lodging * people * ceil(quote.minutes / DAY)

    @property
    def fuel_cost(self) -> int:
        return cost_of(self.fuel, self.fuel_price)


def lodgers(world: World, vehicle: Vehicle) -> int:
    return world.card(vehicle).crew or sum(crew.headcount for crew in world.crew.of(vehicle.group))


def port_here(world: World, vehicle: Vehicle) -> Port | None:
    place = world.place_of(vehicle)
    return place.port if place is not None and place.port in SERVICING else None


def _quote(world: World, vehicle: Vehicle, port: Port, parts: int, hours: Fraction, *, free: bool) -> Quote:
    refuse(None if port in SERVICING else f"A class {port} port has no engineers for hire. Classes A to D have.")
    table = world.single(ReliabilityPorts)
    rate, schedule, tons = (getattr(table, f"{port.lower()}_{column}") for column in ("rate", "schedule", "staffing"))
    staff = int(Fraction(str(world.card(vehicle).tons or 0)) / tons + Fraction(1, 2))
    return Quote(parts, hours, rate, max(1, staff), schedule, free)


def free_overhaul(world: World, vehicle: Vehicle) -> bool:
    warranty = cover(world, vehicle)
    return warranty is not None and warranty.overhaul


def quote_overhaul(world: World, vehicle: Vehicle, port: Port) -> Quote:
    needs = overhaul.needs(world, vehicle)
    return _quote(world, vehicle, port, needs.parts, needs.hours, free=free_overhaul(world, vehicle))


def quote_repair(world: World, vehicle: Vehicle, port: Port, faults: Sequence[Malfunction]) -> Quote:
    parts = sum(repair.parts_price(world, vehicle, fault) for fault in faults)
    hours = Fraction(sum(fault.work for fault in faults), HOUR)
    return _quote(world, vehicle, port, parts, hours, free=cover(world, vehicle) is not None)


def brings_overhaul(world: World, vehicle: Vehicle) -> bool:
    """The first visit under warranty restores the lost points, whatever it came in for."""
    wanted = overhaul.points_lost(world, vehicle) and world.card(vehicle).tons
    return bool(wanted) and free_overhaul(world, vehicle) and not overhaul.under_way(world, vehicle)


def _require(world: World, vehicle: Vehicle, port: Port, cost: int, *, waive: bool) -> None:
    place, elsewhere = world.place_of(vehicle), None
    if place is None:
        elsewhere = f"{vehicle.name} is travelling. Run until it arrives."
    elif place.port is not port:
        serves = "" if place.port in SERVICING else ", with no engineers for hire"
        elsewhere = f"{place.name} is class {place.port}{serves}. Travel to a class {port} port for this quote."
    world.require(vehicle, [elsewhere, world.cannot_pay(vehicle.group, cost)], waive=waive)


def _bill(quote: Quote) -> str:
    if quote.free:
        return "free under warranty"
    return f"parts {money(quote.parts)}, labour {money(quote.labour)}"


def order_overhaul(world: World, vehicle: Vehicle, port: Port, extras: Extras, *, waive: bool) -> None:
    checked(Extras, asdict(extras))
    quote, tanks = quote_overhaul(world, vehicle, port), world.card(vehicle).fuel
    refuse(
        overhaul.under_way(world, vehicle),
        f"Its tanks hold {number(tanks)} tons, not {number(extras.fuel)}." if tanks and extras.fuel > tanks else None,
    )
    lodging = extras.lodging_cost(lodgers(world, vehicle), quote)
    _require(world, vehicle, port, quote.cost + lodging + extras.fuel_cost, waive=waive)
    _begin_overhaul(world, vehicle, quote)
    if lodging:
        world.log(vehicle, events.OverhaulNoted("The crew take lodgings for the overhaul."), lodging)
    if extras.fuel:
        topped = f"Its tanks will be topped up with {count(extras.fuel, 'ton')}."
        world.log(vehicle, events.PortRepairOrdered(topped), extras.fuel_cost)


def _begin_overhaul(world: World, vehicle: Vehicle, quote: Quote) -> None:
    if warranty := cover(world, vehicle):
        warranty.overhaul = False
    jobs.hire(world, vehicle, OVERHAUL_TASK, quote.minutes, paid=quote.cost)
    words = f"An overhaul of {quote.takes} begins: {_bill(quote)}."
    world.log(vehicle, events.OverhaulNoted(words), quote.cost)


def repair_task(world: World, vehicle: Vehicle, fault: Malfunction) -> Task:
    return Task(PORT_REPAIR, fault.key, f"{repair.title(world, vehicle, fault)}, in port", stops=True)


def order_repair(world: World, vehicle: Vehicle, port: Port, faults: Sequence[Malfunction], *, waive: bool) -> None:
    """The port's engineers take them one after another."""
    refuse(None if faults else f"{vehicle.name} has no malfunction for a port to repair.")
    quote = quote_repair(world, vehicle, port, faults)
    _require(world, vehicle, port, quote.cost, waive=waive)
    for place, fault in enumerate(faults, 1):
        jobs.cancel_all(world, vehicle, jobs.REPAIR, fault.key)
        so_far, own = (quote_repair(world, vehicle, port, some) for some in (faults[:place], [fault]))
        jobs.hire(world, vehicle, repair_task(world, vehicle, fault), so_far.minutes, paid=own.cost)
    words = f"The port takes on {count(len(faults), 'repair')}, for {quote.takes}: {_bill(quote)}."
    world.log(vehicle, events.PortRepairOrdered(words), quote.cost)
    if brings_overhaul(world, vehicle):
        _begin_overhaul(world, vehicle, quote_overhaul(world, vehicle, port))


def finish(world: World, vehicle: Vehicle, job: Job) -> None:
    if job.kind == PORT_OVERHAUL:
        overhaul.restore(world, vehicle)
        return
    fault = malfunction_of(world, vehicle, job.subject)
    world.remove(fault)
    name = machine_of(world, vehicle, fault.machine).name
    world.log(vehicle, events.MalfunctionMended(name, fault.effect.value, "The port"))
