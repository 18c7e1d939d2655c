"""Adding, editing, moving and selling vehicles."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from msgspec.structs import replace

from fleetdesk.controller import vehicles
from fleetdesk.rules.card import MAX_CREDITS, SPACEGOING, Card, Craft
from fleetdesk.rules.extension import carried
from fleetdesk.rules.fields import about, fields_of
from fleetdesk.rules.fleet import outermost
from fleetdesk.rules.records import Fate, GroupId, Vehicle
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.report import Fact
from fleetdesk.rules.system import SYSTEMS, rules_of
from fleetdesk.rules.words import count, listed, money
from fleetdesk.ui.editors import Ask, ask, asks
from fleetdesk.ui.forms import FormDialog, Values

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

FIGURES = ("craft", "tech_level", "tons", "price", "maintenance_hours", "power", "locomotion", "systems", "crew")
STARSHIP = ("jump", "fuel", "jump_fuel", "purifier", "engineers")
ORDERS = ("on_warning", "on_breakdown", "priority", "mothballed")
SECRETS = ("hidden", "masked")
TYPED = {
    "price": "45,000 or MCr 37.5",
    "power": "fusion",
    "locomotion": "maneuver, jump",
    "systems": "PP 4H, JD 2H, SSR 2h",
}
NewGroup = Annotated[GroupId, about("Group", blank="a new group, with a stock crew")] | None


def card_asks(card: Card, *keys: str) -> list[Ask]:
    """Prices and lists are typed as a card would give them."""
    from fleetdesk.cards.values import parse_value, show_value

    found = asks(card, *keys)
    for one in found:
        if (key := one.field.name) in TYPED:
            one.field = replace(one.field, optional=True, blank=f"such as {TYPED[key]}")
            one.value, one.parse = show_value(card, key), partial(parse_value, key)
    return found


def _card_from(card: Card, values: Values) -> Card:
    return replace(card, **{key: values[key] for key in (*FIGURES, *STARSHIP)})


def _design_asks(card: Card) -> list[Ask | str]:
    return ["Design", *card_asks(card, *FIGURES, *STARSHIP)]


def _follow_craft(dialog: FormDialog) -> None:
    """A ship's figures are asked only of a ship. One that is filled in is never hidden."""

    def show_fields(craft: Craft | None) -> None:
        for name in STARSHIP:
            widget = dialog.editors[name].widget
            filled = widget.property("checked" if name == "purifier" else "text")
            dialog.forms[1].show_field(name, bool(craft in SPACEGOING or filled))

    dialog.when_changed("craft", show_fields)
    show_fields(dialog.editors["craft"].get())


def _needs(values: Values) -> list[Fact]:
    system = SYSTEMS[values["rules"]]
    needed = listed(fields_of(Card)[key].title.lower() for key in system.needs)
    return [Fact(system.title, f"needs its {needed}. The rest can be entered later, under Edit.")]


def add_vehicle(window: "Window") -> None:
    blank = Card(name="New vehicle", craft=Craft.GROUND)
    systems = sorted(SYSTEMS.values(), key=lambda system: system.key != "wear")
    options = {option.name: option for system in systems for option in system.options}

    def submit(values: Values) -> None:
        card = replace(_card_from(blank, values), name=values["name"], rules=values["rules"])
        chosen = {option.name: values[option.name] for option in SYSTEMS[values["rules"]].options}
        arrival = vehicles.Arrival(card, copies=values["copies"], options=chosen)
        vehicles.add_vehicles(window.desk, [arrival], values["group"], buy=values["buy"], waive=values["waive"])

    def show_options(rules: str) -> None:
        for name, option in options.items():
            dialog.forms[0].show_field(name, option in SYSTEMS[rules].options)

    left: list[Ask | str] = [
        "Vehicle",
        *asks(blank, "name"),
        ask("rules", str, None, [(system.title, system.key) for system in systems if system.needs]),
        ask("group", NewGroup, window.group_id),
        ask("copies", Annotated[int, about("Copies", 1, 1000)], 1),
        *map(Ask, options.values()),
        ask("buy", Annotated[bool, about("The group buys it, at its true value")]),
    ]
    dialog = FormDialog(
        window, "Add a vehicle", left, _design_asks(blank), submit=submit, preview=_needs, verb="Add", rehearse=False
    )
    _follow_craft(dialog)
    dialog.when_changed("rules", show_options)
    show_options(dialog.editors["rules"].get())
    dialog.setMinimumWidth(780)
    dialog.open()


def edit_vehicles(window: "Window") -> None:
    """For several at once, only what she changes is applied."""
    world, keys = window.world, window.vehicle_ids()
    first, one = world.vehicles[keys[0]], len(keys) == 1
    card, system = world.card(first), rules_of(first)
    own = [name for name in ("hours_a_day", "days_a_week") if name in system.plan_fields]
    left: list[Ask | str] = ["Vehicle", *asks(first, *["name"] * one, *own, *ORDERS)]
    left += asks(vehicles.condition_of(world, first), *system.setting_fields)
    left += ["Secrets", *asks(first, *SECRETS, *["notes"] * one)]

    def submit(values: Values) -> None:
        changes: dict[str, Any] = {
            key: value for key, value in dialog.changes(values).items() if key not in (*FIGURES, *STARSHIP)
        }
        vehicles.edit_vehicles(window.desk, keys, changes, _card_from(card, values) if one and system.needs else None)

    columns = [left, _design_asks(card)] if one and system.needs else [left]
    intro = "" if one else "What you change here is applied to them all."
    dialog = FormDialog(window, f"Edit {vehicles.named(world, keys)}", *columns, submit=submit, intro=intro)
    if columns[1:]:
        _follow_craft(dialog)
    dialog.setMinimumWidth(400 * len(columns))
    dialog.open()


def overrule(window: "Window") -> None:
    vehicle = window.vehicle()
    key, fields = vehicle.id, asks(vehicles.condition_of(window.world, vehicle), *rules_of(vehicle).overrule_fields)
    dialog: FormDialog = FormDialog(
        window,
        f"Overrule {vehicle.name}",
        fields,
        submit=lambda values: vehicles.overrule(window.desk, key, dialog.changes(values)),
        intro="What you change is logged as your ruling, and can be undone.",
        verb="Overrule",
    )
    dialog.open()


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
        return [Fact("True value", money(worth)), Fact("Into the purse", money(paid))]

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
