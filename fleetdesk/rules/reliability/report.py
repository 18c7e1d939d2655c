"""A craft described: its glance, gauges, systems and sections."""

from itertools import islice

from fleetdesk.rules import jobs
from fleetdesk.rules.calendar import DAY, WEEK, YEAR
from fleetdesk.rules.records import Fate, Vehicle
from fleetdesk.rules.reliability import failures, impairment, overhaul, points, port, repair, tasks
from fleetdesk.rules.reliability.machines import JUMP, POINT, ROAD, TEAR, WEAR, Machine, Track, unstated
from fleetdesk.rules.reliability.pace import Pace, counted_load, cruising, plan_of, plant_plans, stoppage
from fleetdesk.rules.reliability.records import ReliabilityCondition, Warranty
from fleetdesk.rules.reliability.state import (
    CREW_OVERHAUL,
    condition_of,
    cover,
    designed,
    fittings,
    laid_up,
    malfunctions,
    overdue,
)
from fleetdesk.rules.reliability.tables import HARM, MOST_DAMAGE
from fleetdesk.rules.report import Fact, Gauge, Glance, Report, Section, SystemLine, Tone, tone_of
from fleetdesk.rules.words import count, duration, listed, money, number, percent, sentence
from fleetdesk.rules.world import World

MOST_SEGMENTS = 20


def odds(chance: float) -> str:
    return f"{chance:.1%}"


def span_words(minutes: int) -> str:
    if minutes < 3 * WEEK:
        return count(-(-minutes // DAY), "day")
    return count(minutes // WEEK, "week") if minutes < 2 * YEAR else count(round(minutes / YEAR, 1), "year")


def glance(world: World, vehicle: Vehicle, *, open_wear: bool = True) -> Glance:
    condition, design = condition_of(world, vehicle), designed(world, vehicle)
    plan, fitted = plan_of(world, vehicle, condition), fittings(world, vehicle)
    if laid_up(world, vehicle):
        status, tone = "in overhaul" if jobs.job_for(world, vehicle, CREW_OVERHAUL) else "in the yard", Tone.PLAIN
    elif malfunctions(world, vehicle):
        status, tone = ("down", Tone.DOWN) if stoppage(world, vehicle, condition) else ("damaged", Tone.POOR)
    elif condition.in_combat:
        status, tone = "in combat", Tone.FAIR
    elif open_wear and overdue(design, condition):
        status, tone = "overhaul due", Tone.FAIR
    elif not fitted.plants and "power" in world.derived(vehicle, unstated):
        status, tone = "no plant stated", Tone.FAIR
    else:
        status, tone = "running" if plan.plants or plan.drives else "idle", Tone.GOOD if open_wear else Tone.PLAIN
    if not open_wear:
        return Glance(None, "", status, tone)
    return Glance(condition.reliability / (design.total or 1), f"RP {condition.reliability}", status, tone)


def _gauge(label: str, left: int, most: int, level: float, until: int | None, now: int, why: str) -> Gauge:
    caption = "spent" if most and not left else "none" if not most else span_words(until - now) if until else "steady"
    segments = most if most <= MOST_SEGMENTS else 0
    return Gauge(label, f"{left}/{most}", caption, level, tone_of(level), why, segments)


def _span_gauge(world: World, vehicle: Vehicle, pace: Pace, track: Track) -> Gauge:
    condition, fitted = condition_of(world, vehicle), fittings(world, vehicle)
    left, most = getattr(condition, track.span), getattr(designed(world, vehicle), track.span)
    to_go, until = max(1, left) * track.points - getattr(condition, track.pool), next(pace.throws(track), None)
    machines = fitted.plants if track is WEAR else fitted.drives
    reach = listed((machine.amount(to_go * POINT - getattr(condition, machine.key)) for machine in machines), "or")
    why = f"{left} of {most}. The next throw is {to_go:,} {track.pool.capitalize()} Points away"
    why += (f": {reach}" if reach else "") + (f", on {world.campaign.date(until)} at this pace." if until else ".")
    return _gauge(track.span.capitalize(), left, most, left / (most or 1), until, world.campaign.now, why)


def _point_gauges(world: World, vehicle: Vehicle, pace: Pace) -> list[Gauge]:
    left, most = condition_of(world, vehicle).durability, designed(world, vehicle).durability
    until = next(islice(pace.all_throws(), left - 1, None), None) if left else None
    why = (
        f"{left} of {most}, for DM +{points.failure_dm(left)}: a throw fails {odds(tasks.failure_chance(left))} of "
        "the time. Each throw costs a point"
    ) + (f", the last on {world.campaign.date(until)} at this pace." if until else ".")
    durability = _gauge("Durability", left, most, left / (most or 1), until, world.campaign.now, why)
    return [_span_gauge(world, vehicle, pace, WEAR), _span_gauge(world, vehicle, pace, TEAR), durability]


def _output_gauge(world: World, vehicle: Vehicle, condition: ReliabilityCondition) -> Gauge:
    used = plan_of(world, vehicle, condition).machines
    level = 0.0 if stoppage(world, vehicle, condition) else impairment.vigour(world, vehicle, used)
    waste = 100 * (impairment.thirst(world, vehicle, used) - 1)
    tone = Tone.GOOD if level == 1 and not waste else Tone.POOR if level else Tone.DOWN
    why = "Its best plant in use, times its worst drive. Losses multiply, and shorten the planned distance."
    return Gauge("Output", percent(level), f"fuel +{waste}%" if waste else "", level, tone, why)


def _lines(world: World, vehicle: Vehicle, machine: Machine) -> list[SystemLine]:
    rate = f"A {machine.track.pool.capitalize()} Point for each {machine.amount(POINT)}."
    lines = []
    for fault in malfunctions(world, vehicle):
        if fault.machine == machine.key:
            harm, task = HARM[fault.effect], repair.remedy(world, fault.effect).task
            status = ", ".join(dict.fromkeys((fault.effect.value, harm.words)))
            parts = repair.parts_price(world, vehicle, fault)
            why = f"{sentence(fault.words)}. " * bool(fault.words) + f"The repair is {task}: {duration(fault.work)}"
            why += f" and {money(parts)} of parts." if parts else "."
            tone = Tone.POOR if harm.output else Tone.DOWN
            lines.append(SystemLine(fault.key, machine.name, "", MOST_DAMAGE, harm.damage, status, tone, why))
    status = "sound"
    if machine.track is WEAR and not world.card(vehicle).power:
        status, rate = "sound; fusion is assumed", f"House: its card names no plant. Change that under Edit. {rate}"
    return lines or [SystemLine(machine.key, machine.name, "", MOST_DAMAGE, 0, status, Tone.GOOD, rate)]


def _systems(world: World, vehicle: Vehicle) -> list[SystemLine]:
    fitted, lines = fittings(world, vehicle), []
    kinds = ((fitted.plants, "Power plant", WEAR, "power"), (fitted.drives, "Drive", TEAR, "locomotion"))
    for machines, name, track, key in kinds:
        lines += [line for machine in machines for line in _lines(world, vehicle, machine)]
        if not machines:
            status = f"none stated: no {track.pool.capitalize()} counts"
            why = world.derived(vehicle, unstated).get(key, "")
            lines.append(SystemLine(track.pool, name, "", 0, 0, status, Tone.POOR if why else Tone.IDLE, why))
    return lines


def _impairment(world: World, vehicle: Vehicle) -> list[Fact]:
    if not malfunctions(world, vehicle):
        return []
    return impairment.effects(world, vehicle, [*cruising(world, vehicle), *[JUMP] * world.card(vehicle).jumps])


def _use(world: World, vehicle: Vehicle, condition: ReliabilityCondition) -> Section:
    facts = [Fact("Days", f"{vehicle.days_a_week} a week", "A day's use is counted at noon.")]
    for plant, hours, load in plant_plans(world, vehicle, condition):
        at = f" at {counted}%" if (counted := counted_load(world, plant, load)) < 100 else ""
        facts.append(Fact(plant.name, f"{number(hours)} h a day{at}" if hours else "not in use"))
    for drive in fittings(world, vehicle).drives:
        distance = getattr(condition, drive.planned)
        facts.append(Fact(drive.name, f"{number(distance)} {drive.unit} a week" if distance else "not in use"))
    return Section("Use", facts)


def _pool(world: World, vehicle: Vehicle, condition: ReliabilityCondition, track: Track) -> Fact:
    machines = [machine for machine in fittings(world, vehicle).by_key.values() if machine.track is track]
    rests = [
        f"{each.amount(ticks)} ({each.name.lower()})" for each in machines if (ticks := getattr(condition, each.key))
    ]
    why = f"Each {track.points} cost a point of {track.span.capitalize()}."
    why += f" Toward the next point: {listed(rests)}." if rests else ""
    return Fact(f"{track.pool.capitalize()} Points", f"{getattr(condition, track.pool)} of {track.points}", why)


def _wear(world: World, vehicle: Vehicle, condition: ReliabilityCondition, pace: Pace) -> Section:
    first, dm = next(pace.all_throws(), None), points.failure_dm(condition.durability)
    risk = f"{odds(tasks.failure_chance(condition.durability))}, at DM +{dm}"
    facts = [
        Fact("Next throw", world.campaign.date(first) if first else "none at this pace"),
        Fact("Chance it fails", risk, tasks.FAILURE.rule),
        _pool(world, vehicle, condition, WEAR),
        _pool(world, vehicle, condition, TEAR),
    ]
    return Section("Wear and Tear", facts)


def warranty_words(world: World, warranty: Warranty) -> str:
    limits = [f"to {world.campaign.date(warranty.ends)}"] if warranty.ends else []
    limits += [f"{ROAD.amount(warranty.range_left)} more"] if warranty.range_left else []
    return listed(limits, "or")


def annual_due(world: World, vehicle: Vehicle) -> int | None:
    stock = points.default_points(world.card(vehicle).tech_level or 0)
    return condition_of(world, vehicle).annual_due if stock else None


def _upkeep(world: World, vehicle: Vehicle, *, open_wear: bool) -> Section:
    card, due, facts = world.card(vehicle), annual_due(world, vehicle), []
    if open_wear:
        facts.append(Fact("Points lost", f"{overhaul.points_lost(world, vehicle)} of {designed(world, vehicle).total}"))
    if open_wear and jobs.job_for(world, vehicle, CREW_OVERHAUL):
        facts.append(Fact("Overhaul", f"{duration(overhaul.work_left(world, vehicle))} of work to go"))
    elif open_wear and card.tons and (here := port.port_here(world, vehicle)) and not laid_up(world, vehicle):
        quote = port.quote_overhaul(world, vehicle, here)
        facts.append(Fact("Overhaul here", f"{'free' if quote.free else money(quote.cost)}, {quote.takes}"))
    if due is None:
        facts.append(Fact("Annual overhaul", "not needed", "A craft with no default Reliability needs none."))
    else:
        late = ", overdue" * (due < world.campaign.now)
        facts.append(Fact("Annual overhaul", world.campaign.date(due) + late, "Lateness has no penalty of its own."))
    if warranty := cover(world, vehicle):
        gives = "Repairs in port are free" + (", and so is the first overhaul." if warranty.overhaul else ".")
        facts.append(Fact("Warranty", warranty_words(world, warranty), gives))
    if change := points.bought(card):
        why = f"{money(card.price or 0)} {change:+}%, for the points {'bought' if change > 0 else 'sold'}."
        facts.append(Fact("Adjusted price", money(points.adjusted_price(card)), why))
    return Section("Upkeep", facts)


def report(world: World, vehicle: Vehicle, *, referee: bool) -> Report:
    condition, open_wear = condition_of(world, vehicle), referee or not vehicle.masked
    found = Report(glance=glance(world, vehicle, open_wear=open_wear), systems=_systems(world, vehicle))
    if vehicle.fate is Fate.WRECK:
        found.alert = "A wreck."
    elif why := stoppage(world, vehicle, condition):
        found.alert = f"It cannot run: {why}."
    if referee:
        pending = [
            Fact("Malfunction", failures.pending_words(world, vehicle, each), "For your eyes only.", Tone.POOR)
            for each in failures.countdowns(world, vehicle)
        ]
        found.sections.append(Section("Pending, in secret", pending))
    found.sections.append(Section("Until repaired", _impairment(world, vehicle)))
    if open_wear:
        pace = Pace(world, vehicle)
        found.gauges = _point_gauges(world, vehicle, pace)
        found.sections.append(_wear(world, vehicle, condition, pace))
    found.gauges.append(_output_gauge(world, vehicle, condition))
    found.sections += [_upkeep(world, vehicle, open_wear=open_wear), _use(world, vehicle, condition)]
    return found
