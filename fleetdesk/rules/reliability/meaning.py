"""What a design, a trip or a quote comes to, in words for the referee to decide on."""

from collections.abc import Callable, Mapping
from math import ceil

from fleetdesk.rules.calendar import HOUR
from fleetdesk.rules.card import Card
from fleetdesk.rules.records import Port, Vehicle
from fleetdesk.rules.reliability import impairment, materials, overhaul, points, port, repair, tasks, trips
from fleetdesk.rules.reliability.machines import MACHINES, POINT, TEAR, WEAR, Machine, Track, fittings_of
from fleetdesk.rules.reliability.pace import whole_points
from fleetdesk.rules.reliability.report import odds
from fleetdesk.rules.reliability.state import condition_of
from fleetdesk.rules.report import Fact
from fleetdesk.rules.words import count, duration, listed, money, number
from fleetdesk.rules.world import World


def _reach(machines: tuple[Machine, ...], track: Track, spans: int) -> str:
    """So many points of Lifespan or Drivespan, as hours or distance."""
    if not machines:
        return f"{spans * track.points:,} {track.pool.capitalize()} Points"
    amounts = [(machine.amount(spans * track.points * POINT), machine.name.lower()) for machine in machines]
    return listed((f"{amount} ({name})" if machines[1:] else amount for amount, name in amounts), "or")


def _falling_odds(durability: int) -> str:
    """Each throw costs a point of Durability, so the odds worsen in steps."""
    steps = []
    while dm := points.failure_dm(durability):
        steps.append(f"{odds(tasks.failure_chance(durability))} for {count(durability - 5 * dm + 1, 'throw')}")
        durability = 5 * dm - 1
    return ", ".join([*steps, "then " * bool(steps) + odds(tasks.failure_chance(0))])


def design_facts(card: Card) -> list[Fact]:
    level, split, change, fitted = card.tech_level or 0, points.split_of(card), points.bought(card), fittings_of(card)
    traded = f"{count(abs(change), 'point')} {'bought' if change > 0 else 'sold'}" if change else "none bought or sold"
    limits = f"{points.fewest(level)} to {points.ceiling(level)} points; {points.default_points(level)} by default"
    room = max(split.lifespan, split.drivespan)
    return [
        Fact("Limits", limits, f"At most 10 × (TL − 5) in all, and at most {points.MOST_SOLD} sold."),
        Fact("Adjusted price", f"{money(points.adjusted_price(card))}, with {traded}", "Overhauls use the base price."),
        Fact("Lifespan", _reach(fitted.plants, WEAR, split.lifespan), "The use that it is sure to give."),
        Fact("Drivespan", _reach(fitted.drives, TEAR, split.drivespan), "The range that it is sure to give."),
        Fact("Then a throw each", f"{_reach(fitted.plants, WEAR, 1)}; {_reach(fitted.drives, TEAR, 1)}"),
        Fact(
            "Durability",
            f"DM +{points.failure_dm(split.durability)}"
            + f"; it could be {room}, and more is worth having" * (split.durability < room),
            "It decays only once an overhaul is overdue. Above 15 it keeps the DM at +3 for longer.",
        ),
        Fact("Throws fail", _falling_odds(split.durability), tasks.FAILURE.rule),
    ]


def trip_facts(world: World, vehicle: Vehicle, legs: Mapping[str, trips.Leg]) -> list[Fact]:
    condition, facts, throws = condition_of(world, vehicle), [], 0
    ticks = {machine.key: amount for machine, amount in trips.trip_use(world, vehicle, legs)}
    for track in (WEAR, TEAR):
        gained, span = whole_points(world, condition, track, ticks), getattr(condition, track.span)
        losses = (getattr(condition, track.pool) + gained) // track.points
        throws += max(0, losses - max(0, span - 1))
        exact = number(sum(ticks.get(kind, 0) for kind in track.kinds) / POINT)
        falls = f"; {track.span.capitalize()} falls to {max(0, span - losses)}" * bool(losses and span)
        left_over = [MACHINES[kind].name.lower() for kind in track.kinds if ticks.get(kind, 0) % POINT]
        why = f"{exact} exactly." + f" Part points are kept for the {listed(left_over)}." * bool(left_over)
        facts.append(Fact(f"{track.pool.capitalize()} Points", f"{gained:,}{falls}", why))
    risk = f"{throws:,}, the first failing {odds(tasks.failure_chance(condition.durability))}" if throws else "none"
    facts.append(Fact("Failure throws", risk, "A malfunction that stops it cuts the trip short."))
    return facts + impairment.effects(world, vehicle, (MACHINES[kind] for kind in ticks))


def _quotes(
    world: World, chosen: Port, quote_at: Callable[[Port], port.Quote], extras: list[tuple[str, int]]
) -> list[Fact]:
    quote, campaign = quote_at(chosen), world.campaign
    facts = [
        Fact("Labour", f"{money(quote.labour)}: {count(float(quote.hours), 'engineer-hour')} at {money(quote.rate)}"),
        *(Fact(label, money(cost)) for label, cost in extras if cost),
        *[Fact("Warranty", "pays for the parts and the labour")] * quote.free,
        Fact("In all", money(quote.cost + sum(cost for _, cost in extras))),
        Fact("Ready", f"{campaign.moment(campaign.now + quote.minutes)}, after {quote.takes} out of use"),
    ]
    for each in port.SERVICING:
        other = quote_at(each)
        words = f"{money(other.cost)} · {count(other.staff, 'engineer')}, {other.schedule} h a day · {other.takes}"
        facts.append(Fact(f"At class {each}", words, f"Ready {campaign.moment(campaign.now + other.minutes)}."))
    return facts


def _parts(needs: overhaul.Needs) -> str:
    return f"{money(needs.parts)}: {float(100 * needs.share):.3g}% of the base price, for {count(needs.lost, 'point')}"


def overhaul_facts(world: World, vehicle: Vehicle, chosen: Port, extras: port.Extras) -> list[Fact]:
    people = port.lodgers(world, vehicle)
    lodging = extras.lodging_cost(people, port.quote_overhaul(world, vehicle, chosen))
    beside = [(f"Lodging for {people:,}", lodging), ("Fuel", extras.fuel_cost)]
    return [
        Fact("Parts", _parts(overhaul.needs(world, vehicle)), "An overhaul counts at least one point lost."),
        *_quotes(world, chosen, lambda each: port.quote_overhaul(world, vehicle, each), beside),
        Fact("Meanwhile", "It is powered down and drained, and its crew must lodge ashore. The fuel is returned."),
    ]


def repair_facts(world: World, vehicle: Vehicle, chosen: Port, key: str) -> list[Fact]:
    faults, first_visit = repair.outstanding(world, vehicle, key), port.brings_overhaul(world, vehicle)

    def quote_at(each: Port) -> port.Quote:
        """A first visit lasts as long as the longer work."""
        quote = port.quote_repair(world, vehicle, each, faults)
        return quote._replace(beside=port.quote_overhaul(world, vehicle, each).hours) if first_visit else quote

    return [
        Fact("Parts", money(quote_at(chosen).parts), "House: by how bad each is."),
        *_quotes(world, chosen, quote_at, []),
        *[Fact("First visit", "The warranty also overhauls it meanwhile.")] * first_visit,
    ]


def crew_facts(world: World, vehicle: Vehicle, workers: Mapping[int, int]) -> list[Fact]:
    work, wanted = overhaul.work_left(world, vehicle), overhaul.parts_wanted(world, vehicle)
    held, skills = min(wanted, materials.in_hold(world, vehicle.group)), overhaul.skills_for(world, vehicle)
    a_day = sum(
        people * overhaul.mean_hours(tasks.task_dm(world, world.crew[key], skills)) for key, people in workers.items()
    )
    days = (
        f"about {count(ceil(work / HOUR / a_day), 'working day')}, at {a_day:,.1f} engineer-hours a day"
        if a_day
        else "–"
    )
    shop = tasks.workshop_dm(world, vehicle.group)
    return [
        Fact("Materials", _parts(overhaul.needs(world, vehicle))),
        Fact("Of those", f"{money(held)} from the hold, {money(wanted - held)} to buy"),
        Fact("Work", duration(work)),
        Fact("Workshop", f"DM +{shop}" if shop else "none", "A machine shop among the group's tools."),
        Fact("Takes", days, "On average, at one task each a day."),
    ]
