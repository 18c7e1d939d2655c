"""Dialogs for overhauls, a port's repairs, materials and warranties. Each shows its quote first."""

from collections.abc import Callable
from math import ceil
from typing import TYPE_CHECKING, Annotated

from fleetdesk.controller import reliability
from fleetdesk.controller.vehicles import named
from fleetdesk.rules.calendar import HOUR, YEAR
from fleetdesk.rules.card import MAX_CREDITS
from fleetdesk.rules.fields import about
from fleetdesk.rules.party import candidates
from fleetdesk.rules.records import Port, Vehicle
from fleetdesk.rules.reliability import fuel, materials, meaning, overhaul, port, repair
from fleetdesk.rules.reliability.machines import ROAD
from fleetdesk.rules.reliability.points import KEY
from fleetdesk.rules.reliability.state import condition_of, cover
from fleetdesk.rules.report import Fact
from fleetdesk.rules.skills import either
from fleetdesk.rules.words import money
from fleetdesk.ui.editors import Ask, ask, asks
from fleetdesk.ui.forms import FormDialog, Values

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

MOST_ENTRIES = 8


def _quoted(
    window: "Window",
    keys: list[int],
    title: str,
    fields: list[Ask],
    preview: Callable[[Vehicle, Values], list[Fact]],
    submit: Callable[[Values], object],
) -> None:
    here = port.port_here(window.world, window.world.vehicles[keys[0]])
    classes = [(f"Class {each}{', here' * (each is here)}", each) for each in port.SERVICING]
    dialog = FormDialog(
        window,
        f"{named(window.world, keys)}: {title}",
        [ask("port", Annotated[Port, about("Port")], here, classes), *fields],
        submit=submit,
        preview=lambda values: preview(window.world.vehicles[keys[0]], values),
        intro=f"The quote is for {window.world.vehicles[keys[0]].name}. Each pays its own." if keys[1:] else "",
        verb="Pay and begin",
    )
    dialog.resize(620, 0)
    dialog.open()


def port_overhaul(window: "Window") -> None:
    keys = window.vehicle_ids(KEY)
    usual = port.Extras(fuel_price=fuel.local_price(window.world, window.world.vehicles[keys[0]]))

    def extras(values: Values) -> port.Extras:
        return port.Extras(*(values[name] for name in usual.__struct_fields__))

    _quoted(
        window,
        keys,
        "overhaul in port",
        asks(usual, *usual.__struct_fields__),
        lambda vehicle, values: meaning.overhaul_facts(window.world, vehicle, values["port"], extras(values)),
        lambda values: reliability.overhaul_in_port(
            window.desk, keys, values["port"], extras(values), waive=values["waive"]
        ),
    )


def port_repair(window: "Window") -> None:
    world, vehicle = window.world, window.vehicle(KEY)
    key = vehicle.id
    options = [(repair.title(world, vehicle, fault), fault.key) for fault in repair.outstanding(world, vehicle)]
    options = [("Every malfunction", "")] * (len(options) > 1) + options
    _quoted(
        window,
        [key],
        "repair in port",
        [ask("malfunction", Annotated[str, about("Repair")], window.system_key, options)],
        lambda vehicle, values: meaning.repair_facts(window.world, vehicle, values["port"], values["malfunction"]),
        lambda values: reliability.repair_in_port(
            window.desk, key, values["port"], values["malfunction"], waive=values["waive"]
        ),
    )


def _worker_asks(window: "Window", vehicle: Vehicle) -> dict[int, Ask]:
    """For the best entries with anyone free. It starts with the skilled, but no more of them than there are tasks."""
    world = window.world
    found: dict[int, Ask] = {}
    wanted = min(overhaul.MOST_WORKERS, ceil(overhaul.work_left(world, vehicle) / (overhaul.SHIFT * HOUR)) or 1)
    workers = candidates(world, vehicle.group, overhaul.shift_task(world, vehicle, ""))
    for crew, level, _ in [each for each in workers if each.crew.busy < each.crew.headcount][:MOST_ENTRIES]:
        free = min(crew.headcount - crew.busy, overhaul.MOST_WORKERS)
        picked = min(free, wanted) if level is not None or not found else 0
        wanted -= picked
        skill = "unskilled" if level is None else f"skill {level}"
        number = Annotated[int, about(crew.name, 0, free, unit=f"of {free} free, {skill}")]
        found[crew.id] = ask(f"crew_{crew.id}", number, picked)
    return found


def crew_overhaul(window: "Window") -> None:
    vehicle = window.vehicle(KEY)
    key, people = vehicle.id, _worker_asks(window, vehicle)
    ways = asks(condition_of(window.world, vehicle), "rolls_time", "pushes_on")

    def workers(values: Values) -> dict[int, int]:
        return {crew: values[asked.field.name] for crew, asked in people.items()}

    def submit(values: Values) -> None:
        chosen = {name: values[name] for name in ("rolls_time", "pushes_on", "waive")}
        reliability.overhaul_by_crew(window.desk, key, workers(values), **chosen)

    dialog = FormDialog(
        window,
        f"{vehicle.name}: overhaul by the crew",
        [*people.values(), *ways],
        submit=submit,
        preview=lambda values: meaning.crew_facts(window.world, window.world.vehicles[key], workers(values)),
        intro=f"Each worker makes Routine tasks with {either(overhaul.skills_for(window.world, vehicle))}. "
        "The craft is out of use meanwhile." + " Everyone is on another job." * (not people),
        verb="Begin",
    )
    dialog.resize(560, 0)
    dialog.open()


def buy_materials(window: "Window") -> None:
    world, group = window.world, window.group()
    key, craft = group.id, [world.vehicles[each] for each in window.vehicle_ids(KEY)]
    wanted = sum(overhaul.parts_wanted(world, each) for each in craft if world.card(each).tons)
    wanted += sum(repair.parts_price(world, each, fault) for each in craft for fault in repair.outstanding(world, each))
    held = materials.in_hold(world, key)
    FormDialog(
        window,
        f"{group.name}: parts and materials",
        [ask("worth", Annotated[int, about("Buy", 0, MAX_CREDITS, unit="Cr")], max(0, wanted - held))],
        submit=lambda values: reliability.buy_materials(window.desk, key, values["worth"], waive=values["waive"]),
        preview=lambda values: [
            Fact("Needed now", money(wanted), "For an overhaul of the selected craft, and their repairs."),
            Fact("In the hold", f"{money(held)}, and then {money(held + values['worth'])}"),
        ],
        intro="The crew's repairs and overhauls draw on the hold first, so they can go on where nothing is sold.",
        verb="Buy",
    ).open()


def warranty(window: "Window") -> None:
    keys, terms = window.vehicle_ids(KEY), reliability.Terms()
    if held := cover(window.world, window.world.vehicles[keys[0]]):
        years = held.ends and (held.ends - window.world.campaign.now) / YEAR
        terms = reliability.Terms(years, held.range_left and held.range_left / ROAD.ticks(1), held.overhaul)
    FormDialog(
        window,
        f"{named(window.world, keys)}: warranty",
        asks(terms, *terms.__struct_fields__),
        submit=lambda values: reliability.set_warranty(
            window.desk, keys, reliability.Terms(values["years"], values["km"], values["overhaul"])
        ),
        intro="From today, until either limit is reached, a port repairs it for nothing. Leave both blank to end it.",
    ).open()
