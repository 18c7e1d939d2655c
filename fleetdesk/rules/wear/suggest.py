"""Shares a group's hours so as to expect the fewest breakdowns: a knapsack with one choice for each vehicle."""

from collections.abc import Sequence
from itertools import pairwise

from fleetdesk.rules.wear.maintenance import in_order, minutes, needed_hours, next_week
from fleetdesk.rules.wear.odds import odds_at
from fleetdesk.rules.wear.records import MAX_WEAR
from fleetdesk.rules.world import World

Option = tuple[int, float]  # Minutes, and the breakdowns to expect.
# Past this many part-plans, only the most promising are kept. Real groups stay far below it.
MAX_PLANS = 200_000
TINY = 1e-9


def suggest(world: World, group: int, reserve_hours: int = 0) -> dict[int, float]:
    """Hours by vehicle. Each step of priority doubles what a vehicle's breakdowns count for."""
    budget, vehicles, menus = next_week(world, group).available - reserve_hours * 60, [], []
    for vehicle, condition in in_order(world, group):
        if condition.locked:
            budget -= minutes(condition.planned_hours)
            continue
        needed, weight, menu = needed_hours(world, vehicle), 2.0 ** (5 - vehicle.priority), []
        for multiple in range(MAX_WEAR + 2 if needed else 1):
            expected = odds_at(world, vehicle, multiple if needed else 1, pressing_on=True).expected
            menu.append((minutes(multiple * needed), expected * weight))
            if not expected:
                break
        vehicles.append(vehicle)
        menus.append(menu)
    multiples = best_choices(menus, max(0, budget))
    return {
        each.id: round(multiple * needed_hours(world, each), 6)
        for each, multiple in zip(vehicles, multiples, strict=True)
    }


def _price_of_a_minute(menus: Sequence[Sequence[Option]], budget: int) -> tuple[float, float]:
    """Buy the best bargains first. Returns the rate of the first that does not fit, and the cost of that plan."""
    steps = []
    for vehicle, menu in enumerate(menus):
        hull: list[Option] = []
        for spend, cost in menu:
            while len(hull) > 1 and _rate(hull[-2], hull[-1]) <= _rate(hull[-1], (spend, cost)):
                hull.pop()
            hull.append((spend, cost))
        steps += [(_rate(a, b), vehicle, b[0] - a[0], a[1] - b[1]) for a, b in pairwise(hull) if b[1] < a[1]]
    price, total, stopped = 0.0, sum(menu[0][1] for menu in menus), set()
    for rate, vehicle, spend, gain in sorted(steps, key=lambda step: -step[0]):
        if vehicle in stopped or spend > budget:
            price = price or rate
            stopped.add(vehicle)
        else:
            budget, total = budget - spend, total - gain
    return price, total


def _rate(cheaper: Option, dearer: Option) -> float:
    return (cheaper[1] - dearer[1]) / max(TINY, dearer[0] - cheaper[0])


def best_choices(menus: Sequence[Sequence[Option]], budget: int) -> list[int]:
    """The option to take from each menu, for the least cost within the budget, and then the fewest minutes."""
    price, greedy = _price_of_a_minute(menus, budget)
    # With minutes at that price, no plan can cost less than `floor`; one that strays further than greed did is no use.
    bests = [min(cost + price * spend for spend, cost in menu) for menu in menus]
    slack = greedy - (sum(bests) - price * budget) + TINY * (1 + greedy)
    plans: list[tuple[int, float, float, object]] = [(0, 0.0, 0.0, None)]  # Minutes, cost, how far astray, choices.
    for menu, best in zip(menus, bests, strict=True):
        options = [(choice, spend, cost, cost + price * spend - best) for choice, (spend, cost) in enumerate(menu)]
        grown = [
            (spent + spend, total + cost, astray + strays, (choice, earlier))
            for choice, spend, cost, strays in options
            if strays <= slack
            for spent, total, astray, earlier in plans
            if spent + spend <= budget and astray + strays <= slack
        ]
        plans = []
        for plan in sorted(grown, key=lambda plan: plan[:2]):
            if not plans or plan[1] < plans[-1][1] - TINY:
                plans.append(plan)
        if len(plans) * len(menus) > MAX_PLANS:
            plans = [plans[0], *sorted(plans[1:], key=lambda plan: plan[2])[: MAX_PLANS // len(menus)]]
    choices, chain = [], min(plans, key=lambda plan: plan[1])[3]
    while isinstance(chain, tuple):
        choice, chain = chain
        choices.append(choice)
    return choices[::-1]
