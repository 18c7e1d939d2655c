"""The dialogs that design a module or a pod."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace

from fleetdesk.controller import modules
from fleetdesk.rules.card import Card, Craft
from fleetdesk.rules.fields import about
from fleetdesk.rules.modules import construction, problems, state
from fleetdesk.rules.modules.figures import MAX_BERTHS, Figures, figures
from fleetdesk.rules.records import GroupId, Vehicle
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.report import Fact
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.wear.state import KEY
from fleetdesk.rules.world import World
from fleetdesk.ui.editors import Ask, ask, asks
from fleetdesk.ui.fleet.vehicle_forms import card_asks
from fleetdesk.ui.forms import Form, FormDialog, Values
from fleetdesk.ui.modules.layouts import keep_to_the_top, tab_through
from fleetdesk.ui.widgets import STRETCH, column, row

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

ON_CARD = ("tons", "tech_level", "price", "maintenance_hours", "systems")
FIGURES = ("material_volume", "makes", "draws", "life_support", "computer")
KINDS = [("Module: it has a shell, and rides outside", Craft.MODULE), ("Pod: it rides inside", Craft.POD)]

Place = tuple[int, str]  # A carrier and its berth.


def _place_ask(world: World, chosen: Place | None) -> Ask:
    ships = [each for each in world.vehicles.values() if each.present and each.carrier is None]
    options = [
        (f"{ship.name}, {berth.name}", (ship.id, berth.name))
        for ship in ships
        for berth in state.figures_of(world, ship).berths
    ]
    hint = "The figures are worked out for this berth."
    return ask("place", Annotated[str, about("Meant for", hint=hint, blank="any ship")] | None, chosen, options)


class Designer(FormDialog):
    def __init__(
        self,
        window: "Window",
        title: str,
        card: Card,
        *,
        first: Sequence[Ask] = (),
        last: Sequence[Ask | str],
        submit: Callable[[Values], object],
        verb: str,
        module: int | None = None,
    ) -> None:
        self._card, self._module, line = card, module, row(spacing=16)
        kind = ask("craft", Annotated[Craft, about("Kind")], card.craft, KINDS)
        design_asks: list[Ask | str] = ["Design", *first, kind, *card_asks(card, *ON_CARD)]
        design_asks += asks(figures(card), *FIGURES)
        super().__init__(window, title, design_asks, submit=submit, preview=self._facts, verb=verb, body=line)
        self._place = Form(window.world, last)
        self.editors |= self._place.editors
        for editor in self._place.editors.values():
            editor.changed.connect(self.review)
        line.addLayout(column(self.forms[0], STRETCH), 1)
        line.addLayout(column(self._place, (self.facts, 1), spacing=10), 1)
        keep_to_the_top(self)
        tab_through([*(editor.widget for editor in self.editors.values()), self.waive])
        self.setMinimumWidth(900)
        next(iter(self.editors.values())).widget.setFocus()

    def card(self, values: Values) -> Card:
        card = replace(self._card, **{key: values[key] for key in ("name", "craft", *ON_CARD) if key in values})
        return modules.module_card(card, Figures(**{name: values[name] for name in FIGURES}))

    def _facts(self, values: Values) -> list[Fact]:
        world, card = self.main.world, self.card(values)
        if values["place"] is None or not card.tons:
            return construction.module_facts(world, card, None, None, self._module)
        carrier = world.vehicles[values["place"][0]]
        berth = state.berth_named(world, carrier, values["place"][1])
        others = {at: each for at, each in state.aboard(world, carrier).items() if each.id != self._module}
        fit = {**state.fit_of(world, others), berth.name: (card.name, card)}
        wrong = [why for found in problems.fit_problems(world.card(carrier), fit) for why in found]
        verdict = Fact("In that berth", "\n".join(wrong) or "it fits")
        said_below = wrong and (values.get("attach") or state.aboard(world, carrier) != others)
        return [
            *construction.module_facts(world, card, carrier, berth, self._module),
            *([] if said_below else [verdict]),
        ]


def _first_guess(world: World, selected: Vehicle | None) -> tuple[Card, Place | None]:
    """One for the selected ship's first empty berth."""
    card = Card(name="New module", craft=Craft.MODULE, tons=100.0, tech_level=12, maintenance_hours=4.0, price=0)
    if selected is None or not (berths := state.figures_of(world, selected).berths):
        return card, None
    berth = min(berths, key=lambda berth: berth.name in state.aboard(world, selected))
    tech_level = world.card(selected).tech_level or card.tech_level
    card = replace(card, name=f"New {berth.takes}", craft=Craft(berth.takes), tons=berth.tons, tech_level=tech_level)
    return card, (selected.id, berth.name)


class NewModuleDialog(Designer):
    def __init__(self, window: "Window") -> None:
        world, keys = window.world, window.selection.vehicles
        card, place = _first_guess(world, world.vehicles[keys[0]] if keys else None)
        empty = place is not None and place[1] not in state.aboard(world, world.vehicles[place[0]])
        last: list[Ask | str] = [
            "Where it goes",
            _place_ask(world, place),
            ask("attach", Annotated[bool, about("Put it in that berth now")], empty),
            ask("group", Annotated[GroupId, about("Group")], window.group_id),
            ask("copies", Annotated[int, about("Copies", 1, MAX_BERTHS)], 1),
            Ask(SYSTEMS[KEY].options[0], 1),
            ask("buy", Annotated[bool, about("The group buys it, at its true value")]),
        ]
        first = asks(card, "name")
        super().__init__(window, "New module or pod", card, first=first, last=last, submit=self._add, verb="Add")

    def _add(self, values: Values) -> None:
        if values["attach"] and values["place"] is None:
            raise Refusal("Choose the berth that it is meant for, or do not put it in one now.")
        modules.add_modules(
            self.main.desk,
            self.card(values),
            values["group"],
            berth=values["place"] if values["attach"] else None,
            **{name: values[name] for name in ("copies", "wear", "buy", "waive")},
        )


class RedesignDialog(Designer):
    def __init__(self, window: "Window") -> None:
        world, module = window.world, window.vehicle()
        key, mounting = module.id, state.mounting_of(world, module)
        super().__init__(
            window,
            f"Redesign {module.name}",
            world.card(module),
            last=["Where it goes", _place_ask(world, (mounting.vehicle, mounting.berth) if mounting else None)],
            submit=lambda values: modules.redesign_module(window.desk, key, self.card(values)),
            verb="Save",
            module=key,
        )
