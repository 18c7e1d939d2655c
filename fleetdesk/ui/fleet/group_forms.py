"""Groups, their places, journeys and money."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta
from PySide6.QtWidgets import QDialogButtonBox

from fleetdesk.controller import groups
from fleetdesk.rules.card import MAX_CREDITS
from fleetdesk.rules.fields import about, fields_of
from fleetdesk.rules.records import Group, Place, Port
from fleetdesk.rules.report import Fact
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.travel import Journey, place_words, travellers, usual_services
from fleetdesk.rules.words import CREDITS, count, listed, money
from fleetdesk.ui.editors import Ask, Options, ask, asks
from fleetdesk.ui.forms import FormDialog, Values
from fleetdesk.ui.header import currencies
from fleetdesk.ui.widgets import button

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

PLACE = tuple(fields_of(Place))[1:]
ORDERS = ("on_warning", "on_breakdown", "restocks", "tows")
COSTS = ("debt_allowed", "without_costs")
MAX_SHIPS_SHOWN, MAX_SHIPS_HINTED = 6, 30


def _places(window: "Window", leaving: int | None = None) -> Options:
    return [(place_words(place), place.id) for place in window.world.places.values() if place.id != leaving]


def _offer_new_place(
    window: "Window", dialog: FormDialog, field: str, leaving: int | None = None
) -> Callable[[], None]:
    def choose_it() -> None:
        dialog.editors[field].set_options(_places(window, leaving))
        dialog.editors[field].set(max(window.world.places))
        dialog.review()

    def add() -> None:
        fields = asks(Place(name="New place"), *PLACE)
        inner = FormDialog(
            window,
            "New place",
            fields,
            submit=lambda values: groups.add_place(window.desk, {key: values[key] for key in PLACE}),
            verb="Add",
        )

        def stock(port: Port) -> None:
            for name, value in usual_services(port).items():
                inner.editors[name].set(value)

        inner.when_changed("port", stock)
        inner.accepted.connect(choose_it)
        inner.open()

    dialog.buttons.addButton(button("New place…", add), QDialogButtonBox.ButtonRole.ResetRole)
    return add


def _group_asks(window: "Window", group: Group) -> list[Ask | str]:
    return [
        *asks(group, "name", "place", place=_places(window)),
        "Standing orders",
        *asks(group, *ORDERS),
        "Money",
        *asks(group, *COSTS),
        "Secrets",
        *asks(group, "hidden", "notes"),
    ]


def add_group(window: "Window") -> None:
    here = window.group().place if window.group_id else 0
    fields = [
        one
        for one in _group_asks(window, Group(name="New group", place=here))
        if isinstance(one, str) or one.options != []
    ]
    fields.insert(fields.index("Money") + 1, ask("purse", Annotated[int, about("Purse", 0, MAX_CREDITS, unit="Cr")], 0))

    def submit(values: Values) -> None:
        groups.add_group(window.desk, {key: values[key] for key in values.keys() & fields_of(Group)}, values["purse"])

    dialog = FormDialog(window, "New group", fields, submit=submit, verb="Add")
    if "place" in dialog.editors:
        _offer_new_place(window, dialog, "place")
    dialog.open()


def edit_group(window: "Window") -> None:
    key = window.group().id
    dialog: FormDialog = FormDialog(
        window,
        f"Edit {window.group().name}",
        _group_asks(window, window.group()),
        submit=lambda values: groups.edit_group(window.desk, key, dialog.changes(values)),
    )
    _offer_new_place(window, dialog, "place")
    dialog.open()


def edit_place(window: "Window") -> None:
    place = window.world.places[window.group().bound_for or window.group().place]
    key = place.id
    dialog: FormDialog = FormDialog(
        window,
        f"Edit {place.name}",
        asks(place, *PLACE),
        submit=lambda values: groups.edit_place(window.desk, key, dialog.changes(values)),
    )
    dialog.open()


def _services(place: Place) -> str:
    offers = {
        "parts": place.sells_parts,
        "works": place.rebuilds,
        f"refined fuel at {money(place.refined or 0)}": place.refined is not None,
        f"unrefined fuel at {money(place.unrefined or 0)}": place.unrefined is not None,
        "fuel to skim": place.wilderness_fuel,
    }
    return listed(words for words, offered in offers.items() if offered) or "no parts and no fuel"


def travel(window: "Window") -> None:
    key, here = window.group().id, window.group().place
    jumps = any(window.world.card(vehicle).jumps for vehicle in travellers(window.world, window.group()))

    def journey(values: Values) -> Journey:
        return Journey(**{name: values[name] for name in fields_of(Journey)})

    def preview(values: Values) -> list[Fact]:
        world, planned = window.world, journey(values)
        ships = [
            fact
            for each in travellers(world, world.groups[key])
            for fact in rules_of(each).journey_facts(world, each, planned)
        ]
        if unshown := ships[MAX_SHIPS_SHOWN:]:
            every = "\n".join(f"{fact.label}: {fact.value}" for fact in unshown[:MAX_SHIPS_HINTED])
            ships[MAX_SHIPS_SHOWN:] = [Fact("And", count(len(unshown), "other"), every)]
        arrives = world.campaign.date(world.campaign.now + planned.minutes) if planned.minutes else "at once"
        return [Fact("Arrives", arrives), Fact("It offers", _services(world.places[planned.to])), *ships]

    dialog = FormDialog(
        window,
        f"{window.group().name}: travel",
        asks(Journey(0, parsecs=int(jumps), days=1), *fields_of(Journey), to=_places(window, here)),
        submit=lambda values: groups.set_out(window.desk, key, journey(values), waive=values["waive"]),
        preview=preview,
        verb="Set out",
    )

    def show_fields(parsecs: int) -> None:
        for name in ("days", "distance"):
            dialog.forms[0].show_field(name, bool(parsecs) == (name == "distance"))

    dialog.when_changed("parsecs", show_fields)
    show_fields(jumps)
    new_place = _offer_new_place(window, dialog, "to", here)
    dialog.setMinimumWidth(500)
    dialog.open()
    if not _places(window, here):
        new_place()


def book(window: "Window", sign: int) -> None:
    key, title = window.group().id, "Income" if sign > 0 else "Expense"
    fields = [
        ask("amount", Annotated[int, about("Amount", 1, MAX_CREDITS)]),
        ask(
            "currency",
            Annotated[str, about("In")],
            CREDITS,
            [("Credits" if each == CREDITS else each.capitalize(), each) for each in currencies()],
        ),
        ask("memo", Annotated[str, Meta(max_length=groups.MAX_MEMO), about("For")], ""),
    ]

    def submit(values: Values) -> None:
        groups.book_money(
            window.desk, key, sign * values["amount"], values["memo"], values["currency"], waive=values["waive"]
        )

    FormDialog(window, f"{window.group().name}: {title.lower()}", fields, submit=submit, verb="Enter").open()
