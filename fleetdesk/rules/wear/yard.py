"""What only a port or a works can do: permanent repairs, rebuilds and the annual overhaul."""

from typing import NamedTuple

from fleetdesk.rules import jobs
from fleetdesk.rules.calendar import DAY, YEAR
from fleetdesk.rules.events import Noted
from fleetdesk.rules.records import Fate, Job, Port, Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.system import Task
from fleetdesk.rules.wear import events, repair
from fleetdesk.rules.wear.layout import MINORS_A_MAJOR
from fleetdesk.rules.wear.maintenance import WARNING, end_cascade
from fleetdesk.rules.wear.records import System, Wearing, WearRules
from fleetdesk.rules.wear.repair import REBUILD, YARD_REPAIR
from fleetdesk.rules.wear.state import (
    component,
    condition_of,
    hits_in_minors,
    holders,
    plain_wear,
    system_prices,
    systems,
)
from fleetdesk.rules.words import count
from fleetdesk.rules.world import World

OVERHAUL = "overhaul"
PERCENT_A_POINT = 5


class Quote(NamedTuple):
    task: Task
    lines: list[tuple[str, int]]
    days: int
    problems: list[str | None]  # The referee may waive these,
    bars: list[str | None]  # but not these.

    @property
    def cost(self) -> int:
        return sum(cost for _, cost in self.lines)


def yard_task(world: World, vehicle: Vehicle, kind: str, code: str = "", option: str = "") -> Task:
    title = {YARD_REPAIR: "Permanent repair", REBUILD: "Rebuild", OVERHAUL: "Annual overhaul"}[kind]
    named = f"{component(world, vehicle, code).name}: {title.lower()}" if code else title
    return Task(kind, code, named, option=option, stops=True)


def not_in_fleet(vehicle: Vehicle) -> str | None:
    return None if vehicle.fate is Fate.OWNED else f"{vehicle.name} is not in the fleet. Return it to service first."


def facility_problem(world: World, vehicle: Vehicle, *, rebuild: bool) -> str | None:
    card, place = world.card(vehicle), world.place_of(vehicle)
    level = (card.tech_level or 0) if rebuild or not card.jumps else 0
    needs = (
        "a class A or B port" + ("" if card.jumps else ", or other works,") + (f" of TL {level} or more" * bool(level))
    )
    if place is None:
        return f"This needs {needs}; the group is on a journey."
    if place.port not in (Port.A, Port.B) and (card.jumps or not place.rebuilds):
        return f"This needs {needs}; {place.name} is class {place.port}."
    return f"This needs {needs}; {place.name} is TL {place.tech_level}." if place.tech_level < level else None


def _chosen(world: World, vehicle: Vehicle, code: str) -> list[System]:
    return [system for system in systems(world, vehicle) if code in ("", system.code)]


def _repair_lines(world: World, vehicle: Vehicle, code: str) -> list[tuple[str, int]]:
    lines = []
    for system in _chosen(world, vehicle, code):
        part, price = component(world, vehicle, system.code), system_prices(world, vehicle)[system.code]
        if hits := hits_in_minors(system, part):
            taken = events.hits_words(*divmod(hits, MINORS_A_MAJOR) if part.in_majors else (0, hits))
            what = "replace" if system.destroyed else f"repair {taken}, of {part.rating}"
            lines.append((f"{part.name}: {what}", price * hits // part.capacity_in_minors))
    return lines


def _quote(
    world: World, vehicle: Vehicle, task: Task, lines: list[tuple[str, int]], days: int, bar: str | None
) -> Quote:
    quote = Quote(task, lines, days, [facility_problem(world, vehicle, rebuild=task.kind == REBUILD)], [bar])
    quote.problems.append(world.cannot_pay(vehicle.group, quote.cost))
    quote.bars.append(not_in_fleet(vehicle))
    kinds = (OVERHAUL,) if task.kind == OVERHAUL else (YARD_REPAIR, REBUILD)
    for job in world.jobs.of(vehicle.id):
        if job.kind in kinds and (not job.subject or task.subject in ("", job.subject)):
            quote.bars.append(f"The yard already has this in hand, until {world.campaign.date(job.due or 0)}.")
    return quote


def quote_repair(world: World, vehicle: Vehicle, code: str = "") -> Quote:
    """With no code, every system."""
    lines = _repair_lines(world, vehicle, code)
    bar = None if lines else "There is no damage or jury-rig to put right."
    if condition_of(world, vehicle).worn_out or any(system.worn_out for system in _chosen(world, vehicle, code)):
        bar = "What is worn out is beyond repair. Rebuild it."
    task = yard_task(world, vehicle, YARD_REPAIR, code)
    return _quote(world, vehicle, task, lines, world.single(WearRules).repair_days, bar)


def _to_rebuild(world: World, vehicle: Vehicle, code: str, wear: int) -> list[tuple[Wearing, int]]:
    """Each that would gain, and the wear that it would reach."""
    chosen = [each for each in holders(world, vehicle) if not isinstance(each, System) or code in ("", each.code)]
    return [(each, to) for each in chosen if (to := max(wear, each.rebuilds + 1)) < each.wear]


def best_wear(world: World, vehicle: Vehicle, code: str = "") -> int:
    return min((to for _, to in _to_rebuild(world, vehicle, code, 1)), default=plain_wear(world, vehicle))


def past_rebuilding(world: World, vehicle: Vehicle, code: str = "") -> str | None:
    why = "No rebuild can lower its wear: the first can reach wear 1, the second 2, and so on."
    return None if _to_rebuild(world, vehicle, code, 1) else why


def quote_rebuild(world: World, vehicle: Vehicle, wear: int, code: str = "") -> Quote:
    lines, bar = _repair_lines(world, vehicle, code), None
    rebuilt = _to_rebuild(world, vehicle, code, wear)
    for each, to in rebuilt:
        name, price = "Rebuild", world.card(vehicle).price or 0
        if isinstance(each, System):
            name = f"{component(world, vehicle, each.code).name}: rebuild"
            price = system_prices(world, vehicle)[each.code]
        share = PERCENT_A_POINT * (each.wear - to)
        lines.append((f"{name} from wear {each.wear} to {to}, {share}%", price * share // 100))
    if code and not condition_of(world, vehicle).by_component:
        bar = "One system can be rebuilt alone only if the vehicle keeps wear by component."
    elif why := past_rebuilding(world, vehicle, code):
        bar = why
    elif not rebuilt:
        bar = "A rebuild removes at least one point. Choose a lower wear."
    elif wear < (best := best_wear(world, vehicle, code)):
        bar = f"After {count(best - 1, 'rebuild')}, the next can reach wear {best} at best."
    task = yard_task(world, vehicle, REBUILD, code, str(wear))
    return _quote(world, vehicle, task, lines, world.single(WearRules).rebuild_days, bar)


def quote_overhaul(world: World, vehicle: Vehicle) -> Quote:
    condition_of(world, vehicle)  # Refuses a vehicle under other rules.
    rules, card = world.single(WearRules), world.card(vehicle)
    lines = [("Annual overhaul", (card.price or 0) * rules.overhaul_price // 1000)]
    bar = None if card.jumps else "Only starships have an annual overhaul."
    return _quote(world, vehicle, yard_task(world, vehicle, OVERHAUL), lines, rules.overhaul_days, bar)


def accept(world: World, vehicle: Vehicle, quote: Quote, *, waive: bool = False) -> None:
    """It is paid for now, line by line."""
    refuse(*quote.bars)
    world.require(vehicle, quote.problems, waive=waive)
    if quote.task.kind != OVERHAUL:
        jobs.cancel_all(world, vehicle, jobs.REPAIR, quote.task.subject or None)
    world.withdraw(vehicle, WARNING)
    jobs.hire(world, vehicle, quote.task, quote.days * DAY, quote.cost)
    event: type[Noted] = events.RebuildOrdered if quote.task.kind == REBUILD else events.YardWork
    for words, cost in quote.lines:
        world.log(vehicle, event(f"Into the yard. {words}."), cost)


def finish(world: World, vehicle: Vehicle, job: Job) -> None:
    condition = condition_of(world, vehicle)
    if job.kind == OVERHAUL:
        condition.overhaul_due = world.campaign.now + YEAR
    else:
        for system in _chosen(world, vehicle, job.subject):
            if system.destroyed:
                system.wear, system.breakdowns, system.rebuilds, system.taken = 1, 0, 0, 0
            if system.destroyed or job.kind == REBUILD:
                system.substandard = 0
            system.destroyed, system.jury_rigs = False, 0
            repair.clear_damage(world, vehicle, system)
    if job.kind == REBUILD:
        for each, to in _to_rebuild(world, vehicle, job.subject, int(job.option)):
            each.wear, each.breakdowns, each.rebuilds, each.worn_out = to, 0, each.rebuilds + 1, False
            name = component(world, vehicle, each.code).name if isinstance(each, System) else ""
            world.log(vehicle, events.Rebuilt(to, name))
        # It comes back as an arrival does: maintained until the week ends.
        end_cascade(world, vehicle, condition)
        condition.multiple = max(1, condition.multiple)
    title = yard_task(world, vehicle, job.kind, job.subject).title
    world.log(vehicle, events.YardFinished(f"{title} finished."))
