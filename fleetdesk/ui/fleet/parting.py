"""Moving, selling and otherwise parting with vehicles."""

from typing import TYPE_CHECKING, Annotated

from fleetdesk.controller import vehicles
from fleetdesk.rules.card import MAX_CREDITS
from fleetdesk.rules.extension import carried
from fleetdesk.rules.fields import about, fields_of
from fleetdesk.rules.fleet import outermost
from fleetdesk.rules.records import Fate, Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.report import Fact
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.words import count, listed, money
from fleetdesk.ui.editors import Ask, ask
from fleetdesk.ui.forms import FormDialog, Values

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def group_options(window: "Window", leaving: int) -> list[tuple[str, int]]:
    others = [
        (each.name, each.id) for each in window.world.groups.values() if each.id != leaving and not each.disbanded
    ]
    refuse(None if others else "There is no other group. Make one from the Group menu.")
    return others


def move_vehicles(window: "Window") -> None:
    keys = window.vehicle_ids()
    FormDialog(
        window,
        f"Move {vehicles.named(window.world, keys)}",
        [Ask(fields_of(Vehicle)["group"], None, group_options(window, window.group().id))],
        submit=lambda values: vehicles.move_vehicles(window.desk, keys, values["group"], waive=values["waive"]),
        preview=lambda values: [],
        verb="Move",
    ).open()


def _unload_asks(window: "Window", keys: list[int]) -> list[Ask]:
    """What becomes of all that they carry, if they carry anything."""
    world = window.world
    names = [each.name for key in keys for each in carried(world, world.vehicles[key]) if each.id not in keys]
    shown = listed([*names[:3], count(len(names) - 3, "other")] if names[4:] else names)
    options = [("Goes with it", False), ("Is taken off first, and kept", True)]
    return [ask("unload", Annotated[bool, about("What it carries", hint=shown)], False, options)] if names else []


def set_fate(window: "Window", fate: Fate) -> None:
    keys = window.vehicle_ids()
    if fate is Fate.OWNED or not (asked := _unload_asks(window, keys)):
        vehicles.set_fate(window.desk, keys, fate)
        return
    title = vehicles.FATES[fate][0]
    FormDialog(
        window,
        title.format(vehicles.named(window.world, keys)),
        asked,
        submit=lambda values: vehicles.set_fate(window.desk, keys, fate, unload=values["unload"]),
        intro=f"Aboard: {asked[0].field.hint}.",
        verb=title.format("it" if len(keys) == 1 else "them"),
    ).open()


def sell_vehicles(window: "Window") -> None:
    keys = window.vehicle_ids()
    asked = _unload_asks(window, keys)

    def preview(values: Values) -> list[Fact]:
        world, unload = window.world, values.get("unload")
        sold = [world.vehicles[key] for key in keys] if unload else outermost(world, keys)
        worth = sum(rules_of(each).value(world, each) if unload else vehicles.value_laden(world, each) for each in sold)
        paid = worth if values["price"] is None else values["price"] * len(sold)
        why = "With wear allowed for. A wreck fetches only the price that you name."
        return [Fact("True value", money(worth), why), Fact("Into the purse", money(paid))]

    price = Annotated[
        int, about("Price of each" if keys[1:] else "Price", 0, MAX_CREDITS, unit="Cr", blank="its true value")
    ]
    FormDialog(
        window,
        f"Sell {vehicles.named(window.world, keys)}",
        [ask("price", price | None), *asked],
        submit=lambda values: vehicles.sell_vehicles(
            window.desk, keys, values["price"], unload=values.get("unload", False)
        ),
        intro=f"Aboard: {asked[0].field.hint}." if asked else "",
        preview=preview,
        verb="Sell",
    ).open()
