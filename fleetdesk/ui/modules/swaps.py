"""Attaching and detaching one module or a few: by menu, and by dragging in the list."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from fleetdesk.controller import modules, vehicles
from fleetdesk.rules.fields import about
from fleetdesk.rules.modules import report, state, swapping
from fleetdesk.rules.records import Fate, GroupId, Vehicle
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.report import Fact
from fleetdesk.rules.travel import together
from fleetdesk.rules.words import duration
from fleetdesk.rules.world import World
from fleetdesk.ui.editors import Ask, Options, ask
from fleetdesk.ui.forms import FormDialog, Values

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def at_once_ask() -> Ask:
    return ask("at_once", Annotated[bool, about("It takes no time", hint="For setting up, or by your ruling.")])


def depot_ask(world: World, carrier: Vehicle) -> Ask:
    depot = swapping.depot_for(world, carrier)
    usual = depot.name if depot else f"a new {swapping.depot_name(world, carrier)}"
    near = [each for each in world.groups.values() if not each.disbanded and together(world, each.id, carrier.group)]
    options = [(each.name, each.id) for each in near if each is not depot]
    return ask("depot", Annotated[GroupId, about("What comes off goes to", blank=usual)] | None, None, options)


def outcome(world: World, carrier: Vehicle) -> list[Fact]:
    """How a carrier stands, read while a swap is rehearsed."""
    ends = max((job.due or 0 for job in state.swaps(world, carrier).values()), default=0)
    takes = f"{duration(ends - world.campaign.now)}, until {world.campaign.moment(ends)}" if ends else "no time"
    unfit = state.unfitness(world, carrier)
    return [
        Fact("Takes", takes, "The ship is out of use meanwhile. Grapples make a swap quicker."),
        *report.supply_facts(world, carrier, state.aboard(world, carrier)),
        Fact("Afterwards", f"Unfit to fly: {unfit}." if unfit else "Fit to fly."),
    ]


def _berth_options(world: World, carrier: Vehicle) -> Options:
    held = state.aboard(world, carrier)
    return [
        (
            f"{each.name}: "
            + (f"in place of {held[each.name].name}" if each.name in held else report.berth_words(each)),
            each.name,
        )
        for each in state.figures_of(world, carrier).berths
    ]


def attach_dialog(window: "Window", key: int = 0, carrier: int = 0, berth: str = "") -> FormDialog:
    world = window.world
    module = world.vehicles[key] if key else window.vehicle()
    key = module.id
    ships = [
        each for each in world.vehicles.values() if each.fate is Fate.OWNED and state.figures_of(world, each).berths
    ]
    refuse(None if ships else "No ship has berths. Select one, and choose Vehicle, Berths.")
    ships.sort(key=lambda ship: (not together(world, ship.group, module.group), ship.id == module.carrier))

    def submit(values: Values) -> None:
        more = {name: values[name] for name in ("at_once", "waive")}
        modules.attach(window.desk, [key], values["carrier"], values["berth"], **more)

    def preview(values: Values) -> list[Fact]:
        world = window.world
        held = state.aboard(world, world.vehicles[values["carrier"]]).get(values["berth"])
        with suppress(Refusal), window.desk.rehearsal():
            submit(values | {"waive": True})
            ousted = [Fact(held.name, f"goes to {world.groups[held.group].name}")] if held and held.id != key else []
            return [*ousted, *outcome(world, world.vehicles[values["carrier"]])]
        return []

    def offer_berths(ship_id: int, chosen: str = "") -> None:
        world = window.world
        ship = world.vehicles[ship_id]
        dialog.editors["berth"].set_options(_berth_options(world, ship))
        dialog.editors["berth"].set(chosen or swapping.best_berth(world, ship, world.vehicles[key]).name)

    asked = [
        ask("carrier", Annotated[int, about("Ship")], carrier, [(ship.name, ship.id) for ship in ships]),
        ask("berth", Annotated[str, about("Berth")], None, []),
        at_once_ask(),
    ]
    dialog = FormDialog(window, f"Attach {module.name}", asked, submit=submit, preview=preview, verb="Attach")
    dialog.when_changed("carrier", offer_berths)
    offer_berths(dialog.editors["carrier"].get(), berth)
    dialog.setMinimumWidth(500)
    return dialog


def detach_dialog(window: "Window") -> FormDialog:
    world, keys = window.world, window.vehicle_ids()
    carrier = world.vehicles[keys[0]].carrier or 0

    def submit(values: Values) -> None:
        modules.detach(window.desk, keys, values["depot"], at_once=values["at_once"], waive=values["waive"])

    def preview(values: Values) -> list[Fact]:
        with window.desk.rehearsal():
            submit(values | {"waive": True})
            return outcome(window.world, window.world.vehicles[carrier])

    asked = [depot_ask(world, world.vehicles[carrier]), at_once_ask()]
    title = f"Detach {vehicles.named(world, keys)}"
    dialog = FormDialog(window, title, asked, submit=submit, preview=preview, verb="Detach")
    dialog.setMinimumWidth(500)
    return dialog


def take_drop(window: "Window", keys: list[int], target: int) -> bool:
    """On a ship they are attached, on a module they take its place, and on a group they are left with it."""
    world = window.world
    if target in world.groups:
        if attached := all(world.vehicles[key].carrier for key in keys):
            modules.detach(window.desk, keys, target)
        return attached
    onto = world.vehicles[target]
    if state.is_module(world, onto) and onto.carrier is None:
        return take_drop(window, keys, onto.group)
    mounting = state.mounting_of(world, onto)
    carrier, berth = (mounting.vehicle, mounting.berth) if mounting else (target, None)
    try:
        modules.attach(window.desk, keys, carrier, berth)
    except Refusal:
        ship = world.vehicles[carrier]
        if keys[1:] or ship.fate is not Fate.OWNED or not state.figures_of(world, ship).berths:
            raise
        # The dialog says why, and lets her choose another berth or waive the rule.
        attach_dialog(window, keys[0], carrier, berth or "").open()
    return True
