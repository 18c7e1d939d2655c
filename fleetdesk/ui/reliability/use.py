"""Dialogs for use: the plan for each plant and drive, a one-off trip, and fuel."""

from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace

from fleetdesk.controller import reliability
from fleetdesk.rules.card import MAX_CREDITS
from fleetdesk.rules.fields import about
from fleetdesk.rules.reliability import fuel, meaning, outlook, pace
from fleetdesk.rules.reliability.machines import Machine
from fleetdesk.rules.reliability.points import KEY
from fleetdesk.rules.reliability.records import HoursADay, Load
from fleetdesk.rules.reliability.state import condition_of, fittings
from fleetdesk.rules.reliability.trips import Leg
from fleetdesk.rules.report import Fact
from fleetdesk.rules.words import count, money
from fleetdesk.ui.editors import Ask, ask, asks
from fleetdesk.ui.forms import FormDialog, Values

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def _load(plant: Machine, value: int) -> Ask:
    return ask(f"{plant.key}_load", Annotated[Load, about("at a load of")], value)


def plan_use(window: "Window") -> None:
    world, vehicle = window.world, window.vehicle(KEY)
    key, condition, fitted = vehicle.id, condition_of(world, vehicle), fittings(world, vehicle)
    fields = asks(vehicle, "days_a_week")
    for plant, hours, load in pace.plant_plans(world, vehicle, condition):
        fields += [ask(plant.key, Annotated[HoursADay, about(plant.name)], hours), _load(plant, load)]
    distances = asks(condition, *(drive.planned for drive in fitted.drives))
    for distance in distances:
        distance.field = replace(distance.field, blank="not in use")

    def submit(values: Values) -> None:
        own = {name: values[name] for name in ("days_a_week", *(drive.planned for drive in fitted.drives))}
        plants = {plant.key: (values[plant.key], values[f"{plant.key}_load"]) for plant in fitted.plants}
        reliability.plan_use(window.desk, key, own, plants)

    def preview(values: Values) -> list[Fact]:
        with window.desk.rehearsal():
            submit(values)
            return outlook.next_week(window.world, window.world.vehicles[key]).facts

    title = f"{vehicle.name}: plants and drives in use"
    FormDialog(window, title, fields + distances, submit=submit, preview=preview, rehearse=False).open()


def make_trip(window: "Window") -> None:
    vehicle = window.vehicle(KEY)
    key, fitted = vehicle.id, fittings(window.world, vehicle)
    fields = []
    for machine in fitted.by_key.values():
        amount = Annotated[float, about(machine.name, 0, 1e9, unit=machine.unit, blank="not used")] | None
        fields += [ask(machine.key, amount), *([_load(machine, 100)] if machine in fitted.plants else [])]

    def legs(values: Values) -> dict[str, Leg]:
        return {kind: Leg(values[kind] or 0, values.get(f"{kind}_load", 100)) for kind in fitted.by_key}

    FormDialog(
        window,
        f"{vehicle.name}: a one-off trip",
        fields,
        submit=lambda values: reliability.make_trip(window.desk, key, legs(values)),
        preview=lambda values: meaning.trip_facts(window.world, window.world.vehicles[key], legs(values)),
        intro="Use beyond the week's plan. It counts at once, and the clock does not move.",
        verb="Make the trip",
        rehearse=False,
    ).open()


def pay_for_fuel(window: "Window") -> None:
    vehicle = window.vehicle(KEY)
    key, card, price = vehicle.id, window.world.card(vehicle), fuel.local_price(window.world, vehicle)
    usual = fuel.cost_of(card.jump_fuel or 0, price)
    jump = ask(
        "jump", Annotated[bool, about("For a jump", hint="Then only the jump drive's waste counts.")], card.jumps
    )

    def preview(values: Values) -> list[Fact]:
        _, words = fuel.bill(window.world, window.world.vehicles[key], values["usual"], jump=values.get("jump", False))
        return [Fact("To pay", words)]

    FormDialog(
        window,
        f"{vehicle.name}: pay for fuel",
        [ask("usual", Annotated[int, about("Usual cost", 0, MAX_CREDITS, unit="Cr")], usual), *[jump] * card.jumps],
        submit=lambda values: reliability.pay_for_fuel(
            window.desk, key, values["usual"], jump=values.get("jump", False), waive=values["waive"]
        ),
        preview=preview,
        intro="Give what it would cost with no malfunction, and any waste is added."
        + f" A full jump takes {count(card.jump_fuel or 0, 'ton')}, at {money(price)} here." * bool(usual),
        verb="Pay",
        rehearse=False,
    ).open()
