"""Reading a vehicle's present state."""

from collections.abc import Callable, Sequence
from functools import cache

from fleetdesk.rules.card import Card
from fleetdesk.rules.records import Fate, Vehicle
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.wear.layout import MINORS_A_MAJOR, Component, Layout, layout, prices
from fleetdesk.rules.wear.records import MAX_WEAR, System, WearCondition, Wearing, WearRules, outages
from fleetdesk.rules.world import World

KEY = "wear"
WEARING = ("wear", "breakdowns", "rebuilds", "worn_out")


def condition_of(world: World, vehicle: Vehicle) -> WearCondition:
    if vehicle.rules != KEY:
        raise Refusal(f"{vehicle.name} does not follow the Wear Value rules.")
    return world.table(WearCondition).one(vehicle.id)


def components(world: World, vehicle: Vehicle) -> Layout:
    return world.derived(vehicle, layout)


def component(world: World, vehicle: Vehicle, code: str) -> Component:
    found = world.derived(vehicle, layout).get(code)
    if found is None:
        raise Refusal(f"{vehicle.name} has no system called {code}.")
    return found


def systems(world: World, vehicle: Vehicle) -> list[System]:
    """Those that have a row."""
    return list(world.table(System).of(vehicle.id))


def system_of(world: World, vehicle: Vehicle, code: str, keep: bool = True) -> System:
    """Unless `keep`, an untouched system is made up on the spot and not added to the campaign."""
    for system in world.table(System).of(vehicle.id):
        if system.code == code:
            return system
    system = System(vehicle=vehicle.id, code=component(world, vehicle, code).code)
    return world.add(system) if keep else system


def holder(condition: WearCondition, system: System) -> Wearing:
    """Which of the two keeps the wear value."""
    return system if condition.by_component else condition


def holders(world: World, vehicle: Vehicle) -> list[Wearing]:
    condition = condition_of(world, vehicle)
    return [*systems(world, vehicle)] if condition.by_component else [condition]


def working_wear(condition: WearCondition, system: System) -> int:
    return min(MAX_WEAR, holder(condition, system).wear + system.jury_rigs + system.substandard)


def highest_wear(world: World, condition: WearCondition) -> int:
    rows = world.table(System).of(condition.vehicle)
    if condition.by_component:
        return max([working_wear(condition, system) for system in rows])
    extra = 0
    for system in rows:
        if system.jury_rigs + system.substandard > extra:
            extra = system.jury_rigs + system.substandard
    return min(MAX_WEAR, condition.wear + extra)


def plain_wear(world: World, vehicle: Vehicle) -> int:
    return max(each.wear for each in holders(world, vehicle))


def breakage(world: World, vehicle: Vehicle, condition: WearCondition) -> str | None:
    """What is wrong with it that keeps it from moving."""
    if condition.worn_out:
        return "it is beyond repair until it is rebuilt"
    for system in outages(world.table(System).of(vehicle.id)):
        if (part := component(world, vehicle, system.code)).vital:
            return f"its {part.name.lower()} is out"
    return None


def stoppage(world: World, vehicle: Vehicle, condition: WearCondition) -> str | None:
    """Why it cannot be used, if it cannot."""
    for job in world.jobs.of(vehicle.id):
        if job.stops:
            return "it is shut down for a service" if job.by_crew else "it is in the yard"
    return breakage(world, vehicle, condition)


def leaves_yard(world: World, vehicle: Vehicle) -> int | None:
    """When, if it is in one."""
    ends = None
    for job in world.jobs.of(vehicle.id):
        if job.stops and not job.by_crew:
            ends = max(ends or 0, job.due or 0)
    return ends


def hits_in_minors(system: System, part: Component) -> int:
    if system.destroyed:
        return part.capacity_in_minors
    return min(part.capacity_in_minors, (system.majors + system.jury_rigs) * MINORS_A_MAJOR + system.minors)


@cache
def _pricing(*shares: int) -> Callable[[Card], dict[str, int]]:
    """The same function for the same shares, so that what it works out is kept."""
    return lambda card: prices(card, *shares)


def system_prices(world: World, vehicle: Vehicle) -> dict[str, int]:
    rules = world.single(WearRules)
    shares = rules.plant_share, rules.drives_share, rules.hull_share, rules.others_share
    return world.derived(vehicle, _pricing(*shares))


def true_value(world: World, vehicle: Vehicle) -> int:
    condition, price = condition_of(world, vehicle), world.card(vehicle).price or 0
    if vehicle.fate is Fate.WRECK:
        return 0
    if not condition.by_component:
        return price // condition.wear
    return sum(system_prices(world, vehicle)[system.code] // system.wear for system in systems(world, vehicle))


def spread_wear(world: World, vehicle: Vehicle, condition: WearCondition, names: Sequence[str] = WEARING) -> None:
    """Each system takes these values from the vehicle. The count toward the next point goes to the first alone."""
    for place, code in enumerate(components(world, vehicle)):
        for name in names:
            value = 0 if place and name == "breakdowns" else getattr(condition, name)
            setattr(system_of(world, vehicle, code), name, value)
    condition.worn_out = False


def gather_wear(world: World, vehicle: Vehicle, condition: WearCondition) -> None:
    """The vehicle takes the wear of its worst system."""
    rows = systems(world, vehicle)
    worst = max(rows, key=lambda system: (system.worn_out, system.wear, system.breakdowns))
    condition.wear, condition.breakdowns, condition.worn_out = worst.wear, worst.breakdowns, worst.worn_out
    condition.rebuilds = max(system.rebuilds for system in rows)
    for system in rows:
        system.worn_out = False
