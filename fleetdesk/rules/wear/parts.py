"""Parts: each system's kit, the group's stores, and buying."""

from fleetdesk.rules.records import Group, Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.report import Fact
from fleetdesk.rules.wear import events
from fleetdesk.rules.wear.layout import layout
from fleetdesk.rules.wear.records import SalvageAttempt, Spare, System, WearRules
from fleetdesk.rules.wear.state import component, system_of, system_prices
from fleetdesk.rules.words import count
from fleetdesk.rules.world import World


def part_price(world: World, vehicle: Vehicle, code: str) -> int:
    rules = world.single(WearRules)
    return max(rules.least_part_price, system_prices(world, vehicle)[code] * rules.part_price // 10_000)


def wanted(system: System) -> int:
    return system.unreplaced + system.taken


def spares_for(world: World, vehicle: Vehicle, code: str) -> Spare | None:
    for spare in world.table(Spare).of(vehicle.group):
        if spare.code == code and spare.design == vehicle.design:
            return spare
    return None


def receive(world: World, vehicle: Vehicle, system: System, parts: int) -> None:
    """Any one part lifts a shortage. They replace what was taken, then fill the kit, and the rest go to the stores."""
    system.short = False
    refitted = min(parts, system.taken)
    kit = min(parts - refitted, system.unreplaced)
    system.taken, system.unreplaced = system.taken - refitted, system.unreplaced - kit
    if not system.unreplaced:
        for attempt in tuple(world.table(SalvageAttempt).of(vehicle.id)):
            if attempt.code == system.code:
                world.remove(attempt)
    if extra := parts - refitted - kit:
        spare = spares_for(world, vehicle, system.code)
        (spare or world.add(Spare(group=vehicle.group, design=vehicle.design, code=system.code))).count += extra


def _take_spares(world: World, vehicle: Vehicle, code: str, most: int) -> int:
    """They leave the stores at once, so that none can be promised twice."""
    spare = spares_for(world, vehicle, code)
    if spare is None:
        return 0
    taken = min(most, spare.count)
    spare.count -= taken
    if not spare.count:
        world.remove(spare)
    return taken


def use_spares(world: World, vehicle: Vehicle, system: System, most: int) -> int:
    if taken := _take_spares(world, vehicle, system.code, most):
        receive(world, vehicle, system, taken)
        name = component(world, vehicle, system.code).name
        world.log(vehicle, events.PartsFound(f"{name}: {count(taken, 'part')} drawn from the stores."))
    return taken


def not_sold(world: World, vehicle: Vehicle) -> str | None:
    place = world.place_of(vehicle)
    if place is None:
        return "Nothing can be bought on a journey. Salvage or make the part, or wait until the group arrives."
    return None if place.sells_parts else f"No parts are sold at {place.name}. Salvage or make them, or travel."


def buying_problems(world: World, vehicle: Vehicle, cost: int) -> list[str | None]:
    return [not_sold(world, vehicle), world.cannot_pay(vehicle.group, cost)]


def _buy(world: World, vehicle: Vehicle, system: System, parts: int, cost: int) -> None:
    receive(world, vehicle, system, parts)
    world.log(vehicle, events.PartsBought(component(world, vehicle, system.code).name, parts), cost)


def buy(world: World, vehicle: Vehicle, code: str, parts: int, *, waive: bool = False) -> None:
    system = system_of(world, vehicle, code)
    cost = parts * part_price(world, vehicle, code)
    world.require(vehicle, buying_problems(world, vehicle, cost), waive=waive)
    _buy(world, vehicle, system, parts, cost)


def restock_by_order(world: World, vehicle: Vehicle, system: System) -> None:
    if system.unreplaced and world.groups[vehicle.group].restocks and not system.taken:
        use_spares(world, vehicle, system, system.unreplaced)
        cost = system.unreplaced * part_price(world, vehicle, system.code)
        if system.unreplaced and not any(buying_problems(world, vehicle, cost)):
            _buy(world, vehicle, system, system.unreplaced, cost)


def fill_shortage(world: World, vehicle: Vehicle, system: System) -> None:
    if not use_spares(world, vehicle, system, 1):
        restock_by_order(world, vehicle, system)


def restock_all_by_order(world: World, vehicle: Vehicle) -> None:
    for system in world.table(System).of(vehicle.id):
        if system.unreplaced:
            restock_by_order(world, vehicle, system)


def to_restock(world: World, vehicle: Vehicle) -> dict[str, int]:
    """By system: what the kits want that the stores cannot give."""
    lacking = {}
    for system in world.table(System).of(vehicle.id):
        spare = spares_for(world, vehicle, system.code)
        lacking[system.code] = wanted(system) - (spare.count if spare else 0)
    return {code: parts for code, parts in lacking.items() if parts > 0}


def restock(world: World, vehicle: Vehicle, *, waive: bool = False) -> None:
    """Fill every kit, from the stores first."""
    for system in world.table(System).of(vehicle.id):
        use_spares(world, vehicle, system, wanted(system))
        if wanted(system):
            buy(world, vehicle, system.code, wanted(system), waive=waive)


def replace_substandard(world: World, vehicle: Vehicle, code: str, *, waive: bool = False) -> None:
    system, name = system_of(world, vehicle, code), component(world, vehicle, code).name
    refuse(None if system.substandard else f"{name} has no substandard parts.")
    cost = (system.substandard - _take_spares(world, vehicle, code, system.substandard)) * part_price(
        world, vehicle, code
    )
    if cost:
        world.require(vehicle, buying_problems(world, vehicle, cost), waive=waive)
    world.log(vehicle, events.PartsFound(f"{name}: {count(system.substandard, 'substandard part')} replaced."), cost)
    system.substandard = 0


def stores(world: World, group: Group) -> list[Fact]:
    found = []
    for spare in world.table(Spare).of(group.id):
        card = world.designs[spare.design].card
        part = layout(card).get(spare.code)
        found.append(Fact(f"{part.name if part else spare.code}, for {card.name}", count(spare.count, "spare")))
    return found
