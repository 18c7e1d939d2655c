"""Places, and journeys between them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialogButtonBox

from fleetdesk.controller import groups
from fleetdesk.rules.fields import fields_of
from fleetdesk.rules.records import Place, Port
from fleetdesk.rules.report import Fact
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.travel import Journey, place_words, travellers, usual_services
from fleetdesk.rules.words import count, listed, money
from fleetdesk.ui.editors import Options, asks
from fleetdesk.ui.forms import FormDialog, Values
from fleetdesk.ui.widgets import button

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


PLACE = tuple(fields_of(Place))[1:]


MAX_SHIPS_SHOWN, MAX_SHIPS_HINTED = 6, 30


def place_options(window: "Window", leaving: int | None = None) -> Options:
    return [(place_words(place), place.id) for place in window.world.places.values() if place.id != leaving]


def offer_new_place(window: "Window", dialog: FormDialog, field: str, leaving: int | None = None) -> Callable[[], None]:
    def choose_it() -> None:
        dialog.editors[field].set_options(place_options(window, leaving))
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
        asks(Journey(0, parsecs=int(jumps), days=1), *fields_of(Journey), to=place_options(window, here)),
        submit=lambda values: groups.set_out(window.desk, key, journey(values), waive=values["waive"]),
        preview=preview,
        verb="Set out",
    )

    def show_fields(parsecs: int) -> None:
        for name in ("days", "distance"):
            dialog.forms[0].show_field(name, bool(parsecs) == (name == "distance"))

    dialog.when_changed("parsecs", show_fields)
    show_fields(jumps)
    new_place = offer_new_place(window, dialog, "to", here)
    dialog.setMinimumWidth(500)
    dialog.open()
    if not place_options(window, here):
        new_place()
