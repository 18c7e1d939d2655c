"""Dialogs that spend money, from either purse."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

from fleetdesk.controller import dependability
from fleetdesk.rules.card import MAX_CREDITS
from fleetdesk.rules.dependability.build import rate, traded
from fleetdesk.rules.dependability.chips import Payment, colour_words
from fleetdesk.rules.dependability.classes import Stat, signed
from fleetdesk.rules.dependability.records import Purse
from fleetdesk.rules.dependability.state import Standing, pass_chance
from fleetdesk.rules.dependability.upkeep import arrears_cost
from fleetdesk.rules.dependability.yard import repair_cost, upgrade_cost
from fleetdesk.rules.fields import about
from fleetdesk.rules.report import Fact
from fleetdesk.rules.words import money, percent, sentence
from fleetdesk.ui.dependability import selected
from fleetdesk.ui.editors import Ask, ask, asks
from fleetdesk.ui.forms import FormDialog, Values

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

Quote = tuple[int, list[Fact]]  # The cost, and what it buys.


def _pay(
    window: "Window",
    title: str,
    asked: Sequence[Ask | str],
    quote: Callable[[Values], Quote],
    submit: Callable[[Values, Payment], object],
    *,
    usual: Payment,
    beside: Sequence[Ask | str] = (),
) -> None:
    group = window.group().id

    def payment(values: Values) -> Payment:
        return Payment(values["purse"], values["official"])

    def preview(values: Values) -> list[Fact]:
        (cost, facts), currency = quote(values), payment(values).currency
        stack = f": {colour_words(cost)}" if cost > 0 and values["purse"] is Purse.CHIPS else ""
        purse = Fact("In the purse", money(window.world.purse(group, currency), currency))
        return [*facts, Fact("Cost", money(cost, currency) + stack), purse]

    columns = [[*asked, *asks(usual, "purse", "official")], *([beside] if beside else [])]
    dialog = FormDialog(
        window, title, *columns, submit=lambda values: submit(values, payment(values)), preview=preview, verb="Pay"
    )
    dialog.setMinimumWidth(740 if beside else 440)
    dialog.open()


def _chosen(window: "Window") -> tuple[int, str, Payment, Callable[[], Standing]]:
    """Its id, name and usual purse, and a way to see it as it then stands."""
    standing = selected(window)
    key = standing.vehicle.id
    return (
        key,
        standing.vehicle.name,
        Payment(standing.condition.purse),
        lambda: Standing(window.world, window.world.vehicles[key]),
    )


def _rating(now: int, then: int) -> Fact:
    return Fact("Dependability", f"{signed(now)} → {signed(then)}, passing {percent(pass_chance(then))} of checks")


def repair_hit_points(window: "Window") -> None:
    key, name, usual, standing = _chosen(window)
    lost, left, full = standing().condition.damage, standing().hit_points, standing().build.hit_points
    _pay(
        window,
        f"Repair {name}",
        [ask("points", Annotated[int, about("Hit points", 1, lost)], lost)],
        lambda values: (
            repair_cost(standing(), values["points"]),
            [Fact("Hit points", f"{left} → {left + values['points']} of {full}")],
        ),
        lambda values, paid: dependability.repair(window.desk, key, values["points"], paid, waive=values["waive"]),
        usual=usual,
    )


def pay_arrears(window: "Window") -> None:
    key, name, usual, standing = _chosen(window)
    owed, rating = standing().skipped_days, standing().dependability
    _pay(
        window,
        f"Arrears of {name}",
        [
            ask("days", Annotated[int, about("Skipped days", 1, owed, "The cheapest are paid first.")], owed),
            ask("forgive", Annotated[bool, about("Forgive them, as the referee's ruling")]),
        ],
        lambda values: (
            0 if values["forgive"] else arrears_cost(standing(), values["days"]),
            [_rating(rating, rating + values["days"])],
        ),
        lambda values, paid: dependability.pay_arrears(
            window.desk, key, values["days"], None if values["forgive"] else paid, waive=values["waive"]
        ),
        usual=usual,
    )


def double_upkeep(window: "Window") -> None:
    key, name, usual, standing = _chosen(window)
    rating = standing().dependability
    _pay(
        window,
        f"Double today's upkeep of {name}",
        [],
        lambda values: (standing().condition.paid_today, [_rating(rating, rating + 1)]),
        lambda values, paid: dependability.double_today(window.desk, key, paid, waive=values["waive"]),
        usual=usual,
    )


def upgrade(window: "Window") -> None:
    key, name, usual, standing = _chosen(window)

    def points(values: Values) -> dict[Stat, int]:
        return {stat: values[stat] for stat in Stat}

    def quote(values: Values) -> Quote:
        now = standing()
        # A new hit die is not rolled until she pays, so only the number of dice is shown.
        old, new = now.build, traded(now.build, points(values), now.rules, lambda place: 1, values["bought"])
        facts = [
            Fact(sentence(stat.words), f"{old.amount(stat)} → {new.amount(stat)}") for stat in Stat if values[stat]
        ]
        rating = _rating(now.dependability, now.dependability + new.dependability - old.dependability)
        return upgrade_cost(now, values["bought"]), [rating, *facts]

    trades = [
        ask(
            stat, Annotated[int, about(sentence(stat.words), -99, 99, unit=f"each buys {rate(stat, standing().rules)}")]
        )
        for stat in Stat
    ]
    _pay(
        window,
        f"Upgrade {name}",
        ["Buy", ask("bought", Annotated[int, about("Points of dependability", 0, 99)], 1)],
        quote,
        lambda values, paid: dependability.upgrade(
            window.desk, key, values["bought"], points(values), paid, waive=values["waive"]
        ),
        usual=usual,
        beside=["Spend points, or below 0 sell", *trades],
    )


def pay_bill(window: "Window") -> None:
    group = window.group()
    key = group.id
    _pay(
        window,
        f"A bill for {group.name}",
        [
            ask("amount", Annotated[int, about("Amount", 1, MAX_CREDITS)], 100),
            ask("memo", Annotated[str, about("For", hint="Such as docking fees, a fine or a bribe.")], ""),
        ],
        lambda values: (values["amount"], []),
        lambda values, paid: dependability.pay_bill(
            window.desk, key, values["amount"], values["memo"], paid, waive=values["waive"]
        ),
        usual=Payment(official=True),
    )
