"""Dialogs for what is bought at a port. Each shows its quote first."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from fleetdesk.controller import wear
from fleetdesk.rules.calendar import DAY
from fleetdesk.rules.fields import about
from fleetdesk.rules.report import Fact
from fleetdesk.rules.wear import starship, yard
from fleetdesk.rules.wear.records import Wear
from fleetdesk.rules.wear.starship import Fuel
from fleetdesk.rules.wear.state import KEY, condition_of
from fleetdesk.rules.words import count, money, sentence
from fleetdesk.ui.editors import Ask, ask
from fleetdesk.ui.forms import FormDialog, Values
from fleetdesk.ui.wear.choosing import matching, system_ask

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

MAX_LINES = 10


def _quoted(
    window: "Window",
    title: str,
    fields: list[Ask],
    quote: Callable[[Values], yard.Quote],
    submit: Callable[[Values], object],
) -> None:
    def preview(values: Values) -> list[Fact]:
        found, campaign = quote(values), window.world.campaign
        lines, rest = found.lines[:MAX_LINES], found.lines[MAX_LINES:]
        lines += [(f"{len(rest)} more", sum(cost for _, cost in rest))] * bool(rest)
        ready = f"{campaign.date(campaign.now + found.days * DAY)}, after {count(found.days, 'day')} out of use"
        return [
            *(Fact(words, money(cost)) for words, cost in lines),
            Fact("In all", money(found.cost)),
            Fact("Ready", ready),
        ]

    dialog = FormDialog(
        window, f"{window.vehicle(KEY).name}: {title}", fields, submit=submit, preview=preview, verb="Pay and begin"
    )
    dialog.setMinimumWidth(520)
    dialog.open()


def repair(window: "Window") -> None:
    key = window.vehicle(KEY).id
    damaged = matching(window, lambda system: system.majors or system.minors or system.jury_rigs or system.destroyed)
    _quoted(
        window,
        "permanent repair",
        [system_ask(window, damaged, whole="Everything")],
        lambda values: yard.quote_repair(window.world, window.world.vehicles[key], values["code"]),
        lambda values: wear.repair_in_yard(window.desk, key, values["code"], waive=values["waive"]),
    )


def rebuild(window: "Window") -> None:
    vehicle = window.vehicle(KEY)
    key, fields = (
        vehicle.id,
        [ask("wear", Annotated[Wear, about("Rebuild to wear")], yard.best_wear(window.world, vehicle))],
    )
    if condition_of(window.world, vehicle).by_component:
        fields.insert(0, system_ask(window, whole="The whole vehicle"))
    _quoted(
        window,
        "rebuild",
        fields,
        lambda values: yard.quote_rebuild(
            window.world, window.world.vehicles[key], values["wear"], values.get("code", "")
        ),
        lambda values: wear.rebuild(window.desk, key, values["wear"], values.get("code", ""), waive=values["waive"]),
    )


def overhaul(window: "Window") -> None:
    key = window.vehicle(KEY).id
    _quoted(
        window,
        "annual overhaul",
        [],
        lambda values: yard.quote_overhaul(window.world, window.world.vehicles[key]),
        lambda values: wear.overhaul(window.desk, key, waive=values["waive"]),
    )


def refuel(window: "Window") -> None:
    world, vehicle = window.world, window.vehicle(KEY)
    key, prices = vehicle.id, {fuel: starship.fuel_price(world, vehicle, fuel) for fuel in Fuel}

    def tons(values: Values) -> float:
        room = starship.tank_room(window.world, window.world.vehicles[key], dump=values["dump"])
        return float((room or 0) if values["tons"] is None else values["tons"])

    def preview(values: Values) -> list[Fact]:
        world, ship, fuel = window.world, window.world.vehicles[key], values["fuel"]
        raw = starship.raw_after(world, ship, fuel, dump=values["dump"])
        return [
            Fact("Takes on", count(tons(values), "ton")),
            Fact("Price", money(starship.fuel_cost(world, ship, fuel, tons(values)))),
            Fact("Afterwards", "unpurified: +1 to misjump and drive failure" if raw else "clean"),
        ]

    kinds = [
        (f"{sentence(fuel)}, {'not here' if price is None else money(price) + ' a ton' if price else 'free'}", fuel)
        for fuel, price in prices.items()
    ]
    safe = (
        fuel
        for fuel in reversed(Fuel)
        if prices[fuel] is not None and not starship.raw_after(world, vehicle, fuel, dump=True)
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
