"""Attaching, detaching and loadouts. What is attached has its carrier's group, fate and week."""

from collections import Counter
from collections.abc import Mapping

from fleetdesk.rules import jobs
from fleetdesk.rules.calendar import HOUR
from fleetdesk.rules.describe import players_see
from fleetdesk.rules.fleet import move_vehicle
from fleetdesk.rules.modules import design, problems, state
from fleetdesk.rules.modules.figures import Berth
from fleetdesk.rules.modules.records import ModuleNoted, ModuleNotedUnseen, ModuleRules, Mounting
from fleetdesk.rules.records import Fate, Group, Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.system import Task
from fleetdesk.rules.travel import together, whereabouts
from fleetdesk.rules.wear.maintenance import needed_hours
from fleetdesk.rules.wear.state import condition_of
from fleetdesk.rules.world import World

SHARED = ("hours_a_day", "days_a_week", "mothballed")
DEPOT = "Depot"

Changes = Mapping[str, int | None]  # By berth: what is to be in it.


def note(world: World, about: Vehicle, naming: Vehicle, words: str) -> None:
    world.log(about, (ModuleNoted if players_see(world, naming) else ModuleNotedUnseen)(words))


def rescale_plan(world: World, module: Vehicle, old_divisor: int) -> None:
    """When a divisor comes or goes, the plan keeps its multiple."""
    if old_divisor != state.divisor_of(world, module) and (hours := world.card(module).maintenance_hours):
        condition, needed = condition_of(world, module), design.divided(hours, old_divisor)
        condition.planned_hours = round(condition.planned_hours / needed * needed_hours(world, module), 6)


def share_week(world: World, module: Vehicle, carrier: Vehicle) -> None:
    for name in SHARED:
        setattr(module, name, getattr(carrier, name))
    if module.mothballed:
        world.withdraw(module)


def lay_up(world: World, module: Vehicle) -> None:
    module.mothballed = True
    world.withdraw(module)


def swap_minutes(world: World, berth: Berth) -> int:
    rules = world.single(ModuleRules)
    return (rules.grappled_hours if berth.grapples else rules.bolted_hours) * HOUR


def _take_time(world: World, carrier: Vehicle, berth: str) -> None:
    """Out and in are one swap, so a second change to a berth starts its time again."""
    if job := state.swaps(world, carrier).get(berth):
        jobs.cancel(world, job)
    if carrier.fate is Fate.OWNED and (minutes := swap_minutes(world, state.berth_named(world, carrier, berth))):
        title = state.SWAP + berth
        jobs.hire(world, carrier, Task(jobs.DELAY, "", title, option=title), minutes)


def mount(world: World, carrier: Vehicle, berth: str, module: Vehicle, *, at_once: bool = True) -> None:
    if module.group != carrier.group:
        move_vehicle(world, module, world.groups[carrier.group])
    module.carrier = carrier.id
    rescale_plan(world, module, 1)
    world.add(Mounting(vehicle=carrier.id, berth=berth, module=module.id))
    share_week(world, module, carrier)
    note(world, module, carrier, f"Attached to {carrier.name}, in {berth}.")
    if not at_once:
        note(world, carrier, module, f"{berth} takes {module.name}.")
        _take_time(world, carrier, berth)


def release(world: World, module: Vehicle, *, at_once: bool = True) -> None:
    """It is laid up where it is."""
    if (mounting := state.mounting_of(world, module)) is None:
        return
    carrier = world.vehicles[mounting.vehicle]
    module.hidden = module.hidden or carrier.hidden
    divisor, module.carrier = state.divisor_of(world, module), None
    rescale_plan(world, module, divisor)
    world.remove(mounting)
    lay_up(world, module)
    note(world, module, carrier, f"Detached from {carrier.name}.")
    if not at_once:
        note(world, carrier, module, f"{mounting.berth} gives up {module.name}.")
        _take_time(world, carrier, mounting.berth)


def depot_for(world: World, carrier: Vehicle, *, secret: bool = False) -> Group | None:
    """A group at the same place with nothing but modules, and as well known to the players. On a journey, its own."""
    own = world.groups[carrier.group]
    if own.arrives is not None:
        return own
    for group in world.groups.values():
        known_alike = group.hidden == (own.hidden or secret)
        if group is not own and not group.disbanded and known_alike and together(world, group.id, own.id):
            stock = [vehicle for vehicle in world.vehicles.of(group.id) if vehicle.present]
            if all(state.is_module(world, each) for each in stock) and (stock or group.name.startswith(DEPOT)):
                return group
    return None


def depot_name(world: World, carrier: Vehicle) -> str:
    return f"{DEPOT} at {world.places[world.groups[carrier.group].place].name}"[:120]


def depot_to_take(world: World, carrier: Vehicle, module: Vehicle) -> Group:
    """One that is made for a hidden module is hidden, or it would tell of it."""
    own = world.groups[carrier.group]
    found = depot_for(world, carrier) or depot_for(world, carrier, secret=module.hidden)
    hidden = own.hidden or module.hidden
    return found or world.add(Group(name=depot_name(world, carrier), place=own.place, hidden=hidden))


def _after(world: World, carrier: Vehicle, changes: Changes) -> dict[str, Vehicle]:
    kept = {at: each for at, each in state.aboard(world, carrier).items() if each.id not in changes.values()}
    coming = {at: world.vehicles[key] for at, key in changes.items() if key is not None}
    return {at: each for at, each in kept.items() if at not in changes} | coming


def _readiness(world: World, carrier: Vehicle, module: Vehicle) -> problems.Problems:
    found = problems.Problems([], [])
    if module.fate is not Fate.OWNED:
        found.impossible.append(f"{module.name} is not in the fleet ({module.fate}). Return it to service first.")
    elif not together(world, module.group, carrier.group):
        where = whereabouts(world, world.groups[module.group])
        found.against_the_rules.append(f"{module.name} is not at the same place as {carrier.name} ({where}).")
    if any(job.stops and not job.by_crew for job in world.jobs.of(module.id)):
        found.against_the_rules.append(f"{module.name} is in the yard. Wait for it, or call the work off.")
    return found


def doubled(world: World, changes: Changes) -> list[str]:
    times = Counter(key for key in changes.values() if key is not None)
    return [f"{world.vehicles[key].name} cannot be in two berths." for key in times if times[key] > 1]


def _problems(world: World, carrier: Vehicle, changes: Changes) -> problems.Problems:
    """All that is wrong with the change. What was waived before is not brought up again."""
    card, now, after = world.card(carrier), state.aboard(world, carrier), _after(world, carrier, changes)
    found = problems.fit_problems(card, state.fit_of(world, after))
    coming = [module for berth, module in after.items() if now.get(berth) is not module]
    waived = problems.fit_problems(card, state.fit_of(world, now)).against_the_rules
    found.against_the_rules[:] = [why for why in found.against_the_rules if coming and why not in waived]
    for module in dict.fromkeys(module.id for module in coming):
        impossible, against_the_rules = _readiness(world, carrier, world.vehicles[module])
        found.impossible.extend(impossible)
        found.against_the_rules.extend(against_the_rules)
    found.impossible.extend(doubled(world, changes))
    if coming and carrier.fate is not Fate.OWNED:
        found.impossible.append(f"{carrier.name} is not in the fleet ({carrier.fate}). Return it to service first.")
    if world.groups[carrier.group].jumping:
        found.against_the_rules.append(f"{carrier.name} is in jump. Wait until it arrives.")
    return found


def best_berth(world: World, carrier: Vehicle, module: Vehicle) -> Berth:
    """The best for it: one that suits, then one that is empty, then the smallest."""
    card, filled = world.card(carrier), state.aboard(world, carrier)

    def merit(berth: Berth) -> tuple[object, ...]:
        impossible, against_the_rules = problems.berth_problems(card, berth, module.name, world.card(module))
        return len(impossible), len(against_the_rules), berth.name in filled, not berth.integral, berth.tons

    berths = state.figures_of(world, carrier).berths
    refuse(None if berths else f"{carrier.name} has no berths. Give it some with Vehicle, Berths.")
    return min(berths, key=merit)


def refit(
    world: World,
    carrier: Vehicle,
    changes: Changes,
    depot: int | None = None,
    *,
    at_once: bool = False,
    waive: bool = False,
) -> None:
    """What comes off goes to the `depot` group, or else to a depot at this place, which is made if need be."""
    for berth in changes:
        state.berth_named(world, carrier, berth)
    now, after = state.aboard(world, carrier), _after(world, carrier, changes)
    refuse(f"{carrier.name} is fitted so already." if now == after else None)
    impossible, against_the_rules = _problems(world, carrier, changes)
    leaving = [module for module in now.values() if module not in after.values()]
    if leaving and depot is not None and not together(world, depot, carrier.group):
        against_the_rules.append(f"{world.groups[depot].name} is not at the same place as {carrier.name}.")
    if impossible:
        refuse(*problems.briefly([*impossible, *against_the_rules]))
    world.require(carrier, problems.briefly(against_the_rules), waive=waive)
    for berth, module in now.items():
        if after.get(berth) is not module:
            release(world, module, at_once=at_once)
    for module in leaving:
        store = depot_to_take(world, carrier, module) if depot is None else world.groups[depot]
        if store.id != module.group:
            move_vehicle(world, module, store)
    for berth, module in after.items():
        if now.get(berth) is not module:
            release(world, module, at_once=at_once)
            mount(world, carrier, berth, module, at_once=at_once)
