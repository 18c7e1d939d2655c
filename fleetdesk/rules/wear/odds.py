"""Exact odds for a week, from the targets and periods that the week itself uses."""

from functools import cache
from typing import NamedTuple

from fleetdesk.rules.calendar import DAY, MORNING, WEEK
from fleetdesk.rules.extension import carried, held_up
from fleetdesk.rules.jobs import DELAY
from fleetdesk.rules.records import Order, Vehicle
from fleetdesk.rules.skills import Worker
from fleetdesk.rules.wear import starship, tasks
from fleetdesk.rules.wear.maintenance import next_week, potential_target
from fleetdesk.rules.wear.records import WearRules
from fleetdesk.rules.wear.state import condition_of, highest_wear, leaves_yard, stoppage
from fleetdesk.rules.wear.use import periods, saver
from fleetdesk.rules.world import World


class Odds(NamedTuple):
    potential: float = 0
    breakdown: float = 0  # Of at least one.
    expected: float = 0  # If repairs took no time, and wear did not change.


@cache
def week_odds(rolls: int, target: int, first_save: float, later_save: float, *, cascade: bool = False) -> Odds:
    potential = target / tasks.POTENTIAL.sides
    calm, unbroken, expected = float(not cascade), float(cascade), 0.0  # `unbroken`: in a cascade, and whole so far.
    for _ in range(rolls):
        expected += (1 - calm) * (1 - later_save) + calm * potential * (1 - first_save)
        unbroken = unbroken * later_save + calm * potential * first_save
        calm *= 1 - potential
    return Odds(1 - calm if rolls else 0, max(0, 1 - calm - unbroken), expected)


def _save_chance(who: Worker | None) -> float:
    return tasks.chance(who, tasks.Difficulty.DIFFICULT) if who else 0


def _soon_back(world: World, vehicles: list[Vehicle]) -> bool:
    work = [job for vehicle in vehicles for job in world.jobs.of(vehicle.id)]
    return any(job.by_crew or job.kind == DELAY for job in work) and all(job.by_crew or not job.stops for job in work)


def _stays_stopped(world: World, vehicle: Vehicle) -> bool:
    if stoppage(world, vehicle, condition_of(world, vehicle)) and not _soon_back(world, [vehicle]):
        return True
    ship = world.vehicles[vehicle.carrier or vehicle.id]
    return held_up(world, vehicle) and not _soon_back(world, [ship, *carried(world, ship)])


def odds_at(world: World, vehicle: Vehicle, multiple: int, *, pressing_on: bool = False) -> Odds:
    """For next week, with so many multiples of maintenance. `pressing_on` supposes that it runs, come what may."""
    condition, grant = condition_of(world, vehicle), next_week(world, vehicle.group).grants.get(vehicle.id)
    back, begins = leaves_yard(world, vehicle), world.campaign.week_ends
    if not vehicle.active or world.groups[vehicle.group].paused_at is not None:
        return Odds()
    if not pressing_on and back is None and _stays_stopped(world, vehicle):
        return Odds()
    days = range(begins, begins + WEEK, DAY)
    used = sum(midnight + minute >= (back or 0) for midnight in days for minute in periods(world, vehicle, midnight))
    every = world.single(WearRules).periods_a_roll
    rolls = (condition.periods_unrolled % every + used) // every
    target = potential_target(highest_wear(world, condition), multiple, harsh=condition.harsh)
    if not multiple:
        odds = week_odds(rolls, target, 0, 0, cascade=condition.cascade)
    elif world.order(vehicle) is Order.SERVICE and not condition.sudden and not pressing_on:
        odds = week_odds(rolls, target, 1, 1)
    else:
        first, later = (
            _save_chance(saver(world, vehicle, condition, keeper)) for keeper in (grant.keeper if grant else None, None)
        )
        odds = week_odds(rolls, target, first, later)
    if not used or not world.card(vehicle).jumps:
        return odds
    modifiers = starship.drive_modifiers(world, vehicle, world.campaign.week_ends + MORNING)
    failure = starship.trouble_chance(world, modifiers)
    return Odds(odds.potential, 1 - (1 - odds.breakdown) * (1 - failure), odds.expected + failure)


def planned_multiple(world: World, vehicle: Vehicle) -> int:
    grant = next_week(world, vehicle.group).grants.get(vehicle.id)
    return grant.multiple if grant else int(leaves_yard(world, vehicle) is not None)


def expected_in(world: World, group: int) -> float:
    """Breakdowns next week, among all that its crew maintain."""
    grants = next_week(world, group).grants
    return sum(odds_at(world, world.vehicles[key], grant.multiple).expected for key, grant in grants.items())
