"""Dialogs for what is bought at a port. Each shows its quote first."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from fleetdesk.controller import wear
from fleetdesk.rules.calendar import DAY
from fleetdesk.rules.fields import about
from fleetdesk.rules.report import Fact
from fleetdesk.rules.wear import tanks, yard
from fleetdesk.rules.wear.records import Wear
from fleetdesk.rules.wear.state import KEY, condition_of
from fleetdesk.rules.wear.tanks import Fuel
from fleetdesk.rules.words import count, money, sentence
from fleetdesk.ui.editors import Ask, ask
from fleetdesk.ui.forms import FormDialog, Values
from fleetdesk.ui.wear.choosing import matching, system_ask

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

MAX_LINES = 10


def purse_after(window: "Window", cost: int) -> Fact:
    group = window.group()
    left = window.world.purse(group.id) - cost
    words = f"{money(left)} in the purse" if left >= 0 else f"a debt of {money(-left)}"
    return Fact("Leaves", "no mark: the group runs without costs" if group.without_costs else words)


def _quoted(
    window: "Window",
    title: str,
    fields: list[Ask],
    quote: Callable[[Values], yard.Quote],
    submit: Callable[[Values], object],
    intro: str,
) -> FormDialog:
    def preview(values: Values) -> list[Fact]:
        found, campaign = quote(values), window.world.campaign
        lines, rest = found.lines[:MAX_LINES], found.lines[MAX_LINES:]
        lines += [(f"{len(rest)} more", sum(cost for _, cost in rest))] * bool(rest)
        ready = f"{campaign.date(campaign.now + found.days * DAY)}, after {count(found.days, 'day')} out of use"
        return [
            *(Fact(words, money(cost)) for words, cost in lines),
            *[Fact("In all", money(found.cost))] * (len(lines) > 1),
            purse_after(window, found.cost),
            Fact("Ready", ready),
        ]

    title = f"{window.vehicle(KEY).name}: {title}"
    dialog = FormDialog(window, title, fields, submit=submit, preview=preview, verb="Pay and begin", intro=intro)
    dialog.setMinimumWidth(520)
    return dialog


def repair(window: "Window") -> None:
    key = window.vehicle(KEY).id
    damaged = matching(window, lambda system: system.majors or system.minors or system.jury_rigs or system.destroyed)
    _quoted(
        window,
        "permanent repair",
        [system_ask(window, damaged, whole="Everything")],
        lambda values: yard.quote_repair(window.world, window.world.vehicles[key], values["code"]),
        lambda values: wear.repair_in_yard(window.desk, key, values["code"], waive=values["waive"]),
        "Each system costs its price new × its hits ÷ its capacity. Jury-rigs count as hits.",
    ).open()


def rebuild(window: "Window") -> None:
    vehicle = window.vehicle(KEY)
    key, by_component = vehicle.id, condition_of(window.world, vehicle).by_component

    def offer_best(code: str) -> None:
        dialog.editors["wear"].set(yard.best_wear(window.world, window.world.vehicles[key], code))

    def quote(values: Values) -> yard.Quote:
        return yard.quote_rebuild(window.world, window.world.vehicles[key], values["wear"], values.get("code", ""))

    system = [system_ask(window, whole="The whole vehicle")] * by_component
    dialog = _quoted(
        window,
        "rebuild",
        [*system, ask("wear", Annotated[Wear, about("Rebuild to wear")])],
        quote,
        lambda values: wear.rebuild(window.desk, key, values["wear"], values.get("code", ""), waive=values["waive"]),
        f"Each point of wear costs {yard.PERCENT_A_POINT}% of the price new. Outstanding repairs are paid for too.",
    )
    if by_component:
        dialog.when_changed("code", offer_best)
    offer_best(dialog.values().get("code", ""))
    dialog.open()


def overhaul(window: "Window") -> None:
    key = window.vehicle(KEY).id
    due = window.world.campaign.date(condition_of(window.world, window.vehicle(KEY)).overhaul_due)
    _quoted(
        window,
        "annual overhaul",
        [],
        lambda values: yard.quote_overhaul(window.world, window.world.vehicles[key]),
        lambda values: wear.overhaul(window.desk, key, waive=values["waive"]),
        f"It falls due on {due}. The next falls due a year after this one ends.",
    ).open()


def refuel(window: "Window") -> None:
    world, vehicle = window.world, window.vehicle(KEY)
    key, prices = vehicle.id, {fuel: tanks.fuel_price(world, vehicle, fuel) for fuel in Fuel}

    def tons(values: Values) -> float:
        room = tanks.tank_room(window.world, window.world.vehicles[key], dump=values["dump"])
        return float((room or 0) if values["tons"] is None else values["tons"])

    def preview(values: Values) -> list[Fact]:
        world, ship, fuel = window.world, window.world.vehicles[key], values["fuel"]
        raw = tanks.raw_after(world, ship, fuel, dump=values["dump"])
        cost = tanks.fuel_cost(world, ship, fuel, tons(values))
        return [
            Fact("Takes on", count(tons(values), "ton")),
            Fact("Price", money(cost)),
            purse_after(window, cost),
            Fact("Its fuel is then", "unpurified: +1 to misjump and drive failure" if raw else "clean"),
        ]

    kinds = [
        (f"{sentence(fuel)}, {'not here' if price is None else money(price) + ' a ton' if price else 'free'}", fuel)
        for fuel, price in prices.items()
    ]
    safe = (
        fuel
        for fuel in reversed(Fuel)
        if prices[fuel] is not None and not tanks.raw_after(world, vehicle, fuel, dump=True)
    )
    blank = "fill the tanks" if world.card(vehicle).tanks is not None else "its card gives no tank size"
    fields = [
        ask("fuel", Fuel, next(safe, None) or next((fuel for fuel in Fuel if prices[fuel] is not None), None), kinds),
        ask("tons", Annotated[float, about("Amount", 0, 1e9, unit="tons", blank=blank)] | None),
        ask("dump", Annotated[bool, about("Empty the tanks first")]),
    ]
    FormDialog(
        window,
        f"Refuel {vehicle.name}",
        fields,
        submit=lambda values: wear.refuel(
            window.desk, key, values["fuel"], tons(values), dump=values["dump"], waive=values["waive"]
        ),
        preview=preview,
        verb="Refuel",
    ).open()
