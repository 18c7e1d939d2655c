"""Each day's upkeep, and the arrears of days that were skipped."""

from fleetdesk.rules.calendar import DAY
from fleetdesk.rules.card import SPACEGOING
from fleetdesk.rules.dependability import events, throws
from fleetdesk.rules.dependability.build import build_of
from fleetdesk.rules.dependability.chips import Payment, require_funds
from fleetdesk.rules.dependability.records import CURRENCY, Arrears, DependabilityCondition, Upkeep
from fleetdesk.rules.dependability.state import Standing
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.report import Choice, Question
from fleetdesk.rules.words import count, money
from fleetdesk.rules.world import World

RULING = "daily upkeep"
TIMES = {Upkeep.PAY: 1, Upkeep.ASK: 1, Upkeep.DOUBLE: 2, Upkeep.SKIP: 0}


def _need(world: World, vehicle: Vehicle, cost: int) -> int:
    """A line of colour that suits the cost. It changes nothing, and so is not worth a roll."""
    pattern = world.derived(vehicle, build_of).pattern
    count, sides, _ = pattern.upkeep
    band = (cost - count) * events.BANDS // (count * sides - count + 1) + events.BANDS * (pattern.craft in SPACEGOING)
    return band * events.NEEDS_A_BAND + (world.campaign.now // DAY + vehicle.id) % events.NEEDS_A_BAND


def roll_day(world: World, vehicle: Vehicle) -> None:
    condition = world.table(DependabilityCondition).one(vehicle.id)
    dice = world.derived(vehicle, build_of).pattern.upkeep
    cost = world.roll(vehicle, throws.UPKEEP, count=dice.dice, sides=dice.sides)
    condition.doubled, condition.paid_today = False, 0
    if condition.upkeep is Upkeep.ASK and not world.campaign.unattended:
        world.log(vehicle, events.UpkeepDue(_need(world, vehicle, cost), cost, CURRENCY[condition.purse]))
        world.ask(vehicle, RULING, str(cost))
    else:
        settle_day(world, vehicle, condition, cost, condition.upkeep)


def settle_day(world: World, vehicle: Vehicle, condition: DependabilityCondition, cost: int, order: Upkeep) -> None:
    need, currency = _need(world, vehicle, cost), CURRENCY[condition.purse]
    times = wanted = TIMES[order]
    while times and world.cannot_pay(vehicle.group, cost * times, currency):
        times -= 1
    if times:
        condition.doubled, condition.paid_today = times == 2, cost
        world.log(vehicle, events.UpkeepPaid(need, cost, currency, times == 2, times < wanted), cost * times, currency)
        return
    owed = next((each for each in world.table(Arrears).of(vehicle.id) if each.cost == cost), None)
    (owed or world.add(Arrears(vehicle=vehicle.id, cost=cost, days=0))).days += 1
    left = Standing(world, vehicle).lasting_dependability
    world.log(vehicle, events.UpkeepSkipped(need, cost, left, currency, bool(wanted)))


def question(standing: Standing, cost: int) -> Question:
    world, vehicle, currency = standing.world, standing.vehicle, CURRENCY[standing.condition.purse]

    def paying(order: Upkeep, label: str, hint: str) -> Choice:
        price = cost * TIMES[order]
        return Choice(
            order, f"{label}: {money(price, currency)}", hint, world.cannot_pay(vehicle.group, price, currency)
        )

    choices = [
        paying(Upkeep.PAY, "Pay", "Dependability stays as it is."),
        paying(Upkeep.DOUBLE, "Pay double", "+1 dependability until tomorrow's upkeep."),
        Choice(Upkeep.SKIP, "Skip it", "−1 dependability until this day is paid for."),
    ]
    return Question(events.UpkeepDue(_need(world, vehicle, cost), cost, currency).text(), choices)


def cannot_double(standing: Standing) -> str | None:
    if standing.condition.doubled:
        return "Today's upkeep is doubled already."
    return None if standing.condition.paid_today else "No upkeep has been paid today. Run a day first."


def double_today(standing: Standing, payment: Payment, *, waive: bool) -> None:
    refuse(cannot_double(standing))
    cost = standing.condition.paid_today
    require_funds(standing.world, standing.vehicle, cost, payment, waive=waive)
    standing.condition.doubled = True
    words = f"Another {money(cost, payment.currency)} doubles today's upkeep: +1 dependability for the day."
    standing.world.log(standing.vehicle, events.UpkeepDoubled(words), cost, payment.currency)


def _cheapest(standing: Standing, days: int) -> list[tuple[Arrears, int]]:
    found = []
    for arrears in sorted(standing.world.table(Arrears).of(standing.vehicle.id), key=lambda each: each.cost):
        found.append((arrears, min(days, arrears.days)))
        days -= found[-1][1]
    return found


def arrears_cost(standing: Standing, days: int) -> int:
    """The cheapest days are paid first."""
    return sum(arrears.cost * taken for arrears, taken in _cheapest(standing, days))


def pay_arrears(standing: Standing, days: int, payment: Payment | None, *, waive: bool) -> None:
    """With no payment, the referee forgives them."""
    world, vehicle, owed = standing.world, standing.vehicle, standing.skipped_days
    refuse(None if 1 <= days <= owed else f"{vehicle.name} has {count(owed, 'skipped day')} to pay, not {days:,}.")
    cost, paying = arrears_cost(standing, days) if payment else 0, payment or Payment()
    require_funds(world, vehicle, cost, paying, waive=waive)
    for arrears, taken in _cheapest(standing, days):
        arrears.days -= taken
        if not arrears.days:
            world.remove(arrears)
    how = f"made up for {money(cost, paying.currency)}" if payment else "forgiven"
    event = events.ArrearsPaid(standing.lasting_dependability, f"{count(days, 'skipped day')} {how}.")
    world.log(vehicle, event, cost, paying.currency)
