"""What money does for a vehicle between encounters: repairs and upgrades."""

from collections.abc import Mapping

from fleetdesk.rules.dependability import events, throws
from fleetdesk.rules.dependability.build import Build, on_card, traded
from fleetdesk.rules.dependability.chips import Payment, require_funds
from fleetdesk.rules.dependability.classes import Stat
from fleetdesk.rules.dependability.state import Standing
from fleetdesk.rules.fleet import design_for
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.words import count, listed, money


def mid_encounter(standing: Standing) -> str | None:
    return f"{standing.vehicle.name} is in an encounter. End that first." if standing.engaged else None


def repair_cost(standing: Standing, points: int) -> int:
    return points * standing.rules.repair_price


def upgrade_cost(standing: Standing, points: int) -> int:
    return points * standing.build.pattern.upgrade


def repair(standing: Standing, points: int, payment: Payment, *, waive: bool) -> None:
    world, vehicle, lost = standing.world, standing.vehicle, standing.condition.damage
    refuse(None if 1 <= points <= lost else f"{vehicle.name} has {count(lost, 'hit point')} to repair, not {points}.")
    world.require(vehicle, [mid_encounter(standing)], waive=waive)
    cost = repair_cost(standing, points)
    require_funds(world, vehicle, cost, payment, waive=waive)
    standing.condition.damage -= points
    words = f"{count(points, 'hit point')} repaired for {money(cost, payment.currency)}."
    now = f"It has {standing.hit_points} of {standing.build.hit_points}."
    world.log(vehicle, events.HitPointsRepaired(f"{words} {now}"), cost, payment.currency)


def rebuild(standing: Standing, build: Build) -> None:
    """Its copies keep the old design."""
    world, vehicle = standing.world, standing.vehicle
    vehicle.design = design_for(world, on_card(world.card(vehicle), build)).id


def upgrade(standing: Standing, bought: int, points: Mapping[Stat, int], payment: Payment, *, waive: bool) -> None:
    """Buy points of dependability, and trade as at building."""
    world, vehicle, old = standing.world, standing.vehicle, standing.build
    refuse(
        mid_encounter(standing),
        "Dependability cannot be sold for money." if bought < 0 else None,
        None if bought or any(points.values()) else "Buy a point, or make a trade.",
        # Else selling a die and buying it back could mend damage for nothing.
        "Repair it before selling hit dice." if points.get(Stat.HIT_DICE, 0) < 0 < standing.condition.damage else None,
    )
    cost = upgrade_cost(standing, bought)
    require_funds(world, vehicle, cost, payment, waive=waive)
    # Not shaken: the nth hit die is rolled only once in a vehicle's life.
    new = traded(
        old, points, standing.rules, lambda n: world.roll(vehicle, throws.HIT_DIE, index=n, sides=old.hit_die), bought
    )
    rebuild(standing, new)
    paid = f"{count(bought, 'point')} of dependability bought for {money(cost, payment.currency)}." * bool(bought)
    changes = listed(f"{stat.words} {new.shown(stat)}" for stat in Stat if points.get(stat))
    words = " ".join(filter(None, (paid, f"Traded to {changes}." * bool(changes))))
    world.log(vehicle, events.Upgraded(standing.lasting_dependability, words), cost, payment.currency)
