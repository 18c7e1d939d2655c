"""Adding and editing vehicles."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from msgspec.structs import replace

from fleetdesk.controller import vehicles
from fleetdesk.rules.card import SPACEGOING, Card, Craft
from fleetdesk.rules.fields import about, fields_of
from fleetdesk.rules.records import GroupId
from fleetdesk.rules.report import Fact
from fleetdesk.rules.system import SYSTEMS, rules_of
from fleetdesk.rules.words import listed
from fleetdesk.ui.editors import Ask, ask, asks, asks_of_all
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
            dialog.forms[1].show_field(name, option in SYSTEMS[rules].options)

    left: list[Ask | str] = [
        *asks(blank, "name"),
        ask("rules", str, None, [(system.title, system.key) for system in systems if system.needs]),
        *card_asks(blank, *FIGURES),
    ]
    right: list[Ask | str] = [
        ask("group", NewGroup, window.group_id),
        ask("copies", Annotated[int, about("Copies", 1, 1000)], 1),
        *map(Ask, options.values()),
        ask("buy", Annotated[bool, about("The group buys it, at its true value")]),
        *card_asks(blank, *STARSHIP),
    ]
    dialog = FormDialog(window, "Add a vehicle", left, right, submit=submit, preview=_needs, verb="Add", rehearse=False)
    _follow_craft(dialog)
    dialog.when_changed("rules", show_options)
    show_options(dialog.editors["rules"].get())
    dialog.setMinimumWidth(780)
    dialog.open()


def edit_vehicles(window: "Window") -> None:
    """For several at once, only what she changes is applied."""
    world, keys = window.world, window.vehicle_ids()
    chosen = [world.vehicles[key] for key in keys]
    first, one = chosen[0], len(keys) == 1
    card, system = world.card(first), rules_of(first)
    own = [name for name in ("hours_a_day", "days_a_week") if name in system.plan_fields]
    left: list[Ask | str] = ["Vehicle", *asks_of_all(chosen, *["name"] * one, *own, *ORDERS)]
    conditions = [vehicles.condition_of(world, each) for each in chosen if each.rules == first.rules]
    left += asks_of_all(conditions, *system.setting_fields)
    left += ["Secrets", *asks_of_all(chosen, *SECRETS, *["notes"] * one)]
    right: list[Ask | str] = ["Design", *card_asks(card, *FIGURES, *STARSHIP)]

    def submit(values: Values) -> None:
        changes: dict[str, Any] = {
            key: value for key, value in dialog.changes(values).items() if key not in (*FIGURES, *STARSHIP)
        }
        vehicles.edit_vehicles(window.desk, keys, changes, _card_from(card, values) if one and system.needs else None)

    columns = [left, right] if one and system.needs else [left]
    intro = "" if one else "What you change here is applied to them all."
    dialog = FormDialog(window, f"Edit {vehicles.named(world, keys)}", *columns, submit=submit, intro=intro)
    if columns[1:]:
        _follow_craft(dialog)
    dialog.setMinimumWidth(400 * len(columns))
    dialog.open()


def overrule(window: "Window") -> None:
    vehicle = window.vehicle()
    names = rules_of(vehicle).overrule_fields(window.world.card(vehicle))
    key, fields = vehicle.id, asks(vehicles.condition_of(window.world, vehicle), *names)
    dialog: FormDialog = FormDialog(
        window,
        f"Overrule {vehicle.name}",
        fields,
        submit=lambda values: vehicles.overrule(window.desk, key, dialog.changes(values)),
        intro="What you change is logged as your ruling, and can be undone.",
        verb="Overrule",
    )
    dialog.open()
