"""Groups and their money."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from fleetdesk.controller import groups
from fleetdesk.rules.card import MAX_CREDITS
from fleetdesk.rules.fields import about, fields_of
from fleetdesk.rules.records import Group
from fleetdesk.rules.system import currencies
from fleetdesk.rules.words import CREDITS
from fleetdesk.ui.editors import Ask, ask, asks
from fleetdesk.ui.fleet.places import offer_new_place, place_options
from fleetdesk.ui.forms import FormDialog, Values

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

ORDERS = ("on_warning", "on_breakdown", "restocks", "tows")
COSTS = ("debt_allowed", "without_costs")


def _group_asks(window: "Window", group: Group) -> list[Ask | str]:
    return [
        *asks(group, "name", "place", place=place_options(window)),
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
        offer_new_place(window, dialog, "place")
    dialog.open()


def edit_group(window: "Window") -> None:
    key = window.group().id
    dialog: FormDialog = FormDialog(
        window,
        f"Edit {window.group().name}",
        _group_asks(window, window.group()),
        submit=lambda values: groups.edit_group(window.desk, key, dialog.changes(values)),
    )
    offer_new_place(window, dialog, "place")
    dialog.open()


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
