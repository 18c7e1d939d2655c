"""What the next week of upkeep will cost, and do."""

from collections import Counter

from fleetdesk.rules.dependability.classes import KEY, Formula, signed
from fleetdesk.rules.dependability.records import CURRENCY, Upkeep
from fleetdesk.rules.dependability.state import Standing, explain, pass_chance
from fleetdesk.rules.dependability.throws import CHECK
from fleetdesk.rules.dependability.upkeep import TIMES
from fleetdesk.rules.records import Group
from fleetdesk.rules.report import Fact, Tone
from fleetdesk.rules.system import Outlook
from fleetdesk.rules.words import listed, money, percent
from fleetdesk.rules.world import World

COLUMNS = (("Dependability", 12), ("Passes a check", 13), ("In a week", 11), ("A week costs", 13))

DAYS = 7


def _week_cost(dice: Formula, order: Upkeep) -> float:
    return DAYS * TIMES[order] * (dice.low + dice.high) / 2


def next_week(standing: Standing) -> Outlook:
    condition, rating = standing.condition, standing.dependability
    order, dice, runs = condition.upkeep, standing.build.pattern.upkeep, standing.vehicle.active
    change = {Upkeep.SKIP: -DAYS, Upkeep.DOUBLE: 1}.get(order, 0)
    later, cost = standing.lasting_dependability + change if runs else rating, _week_cost(dice, order) * runs
    chance, later_chance = pass_chance(rating), pass_chance(later)
    facts = [
        Fact("Dependability", signed(rating), explain(standing.dependability_terms)),
        Fact("Passes a check", percent(chance), CHECK.rule),
        Fact(
            "In a week",
            f"{signed(later)}, {percent(later_chance)}",
            "After seven days of this order, if the purse holds.",
            Tone.POOR if later < standing.lasting_dependability else Tone.PLAIN,
        ),
        Fact("A week costs", money(round(cost), CURRENCY[condition.purse]), f"On average: {dice} a day, {order}."),
    ]
    figures = {"pass_chance": chance, "pass_chance_in_a_week": later_chance, "expected_upkeep": cost}
    return Outlook(facts, figures)


def plan_note(world: World, group: Group) -> Fact | None:
    costs: Counter[str] = Counter()
    for vehicle in world.vehicles.of(group.id):
        if vehicle.rules == KEY and vehicle.active:
            standing = Standing(world, vehicle)
            condition = standing.condition
            costs[CURRENCY[condition.purse]] += round(_week_cost(standing.build.pattern.upkeep, condition.upkeep))
    if not costs.total() or group.without_costs:
        return None
    for currency, cost in costs.items():
        if world.cannot_pay(group.id, cost, currency):
            held = money(world.purse(group.id, currency), currency)
            words = f"about {money(cost, currency)} a week, and the purse has {held}. Days will be skipped."
            return Fact("Daily upkeep", words, tone=Tone.POOR)
    return Fact("Daily upkeep", f"about {listed(money(cost, each) for each, cost in (+costs).items())} a week.")
