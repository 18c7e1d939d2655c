"""Dialogs for a design: buying, selling and splitting its points, and naming the plant that its card omits."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace
from PySide6.QtWidgets import QDialogButtonBox

from fleetdesk.controller import reliability
from fleetdesk.controller.vehicles import named
from fleetdesk.rules.card import Card, Locomotion, Power
from fleetdesk.rules.fields import about
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.reliability import points
from fleetdesk.rules.reliability.machines import MACHINES, POINT, SOLAR, unstated
from fleetdesk.rules.reliability.meaning import design_facts
from fleetdesk.rules.reliability.points import KEY, Split
from fleetdesk.rules.reliability.records import Points
from fleetdesk.ui.editors import ask
from fleetdesk.ui.fleet.vehicle_forms import card_asks
from fleetdesk.ui.forms import FormDialog, Values
from fleetdesk.ui.widgets import button

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

Total = Annotated[int, about("Reliability Points", 0, 3000, "Each one bought or sold is 1% of the base price.")]
ADVICE = (
    ("For a ship", points.ship_advice, "5 to Drivespan, and the rest halved between Lifespan and Durability"),
    ("For ground craft", points.ground_advice, "Drivespan 1½ to 2 times Lifespan, and as much Durability as fits"),
)


class Designer(FormDialog):
    def __init__(self, window: "Window", keys: list[int]) -> None:
        self._keys, self._card = keys, window.world.card(window.world.vehicles[keys[0]])
        split = points.split_of(self._card)
        tech_level, price = card_asks(self._card, "tech_level", "price")
        tech_level.field, price.field = (
            replace(tech_level.field, optional=False),
            replace(price.field, title="Base price"),
        )
        super().__init__(
            window,
            f"Reliability designer: {named(window.world, keys)}",
            [tech_level, price, ask("total", Total, split.total)],
            [ask(name, Points, value) for name, value in split._asdict().items()],
            submit=self._save,
            preview=lambda values: design_facts(self._designed(values)),
            intro="Split the points yourself, or type a total and press a button below. Lost points stay lost.",
        )
        for name in Split._fields:
            self.when_changed(name, lambda _: self.editors["total"].set(self._split().total))
        advice = [button(text, partial(self._advise, advise), hint) for text, advise, hint in ADVICE]
        for made in (*advice, button("Stock", self._stock, "The points that its tech level gives for nothing")):
            self.buttons.addButton(made, QDialogButtonBox.ButtonRole.ResetRole)
        self.editors["total"].widget.setFocus()
        self.resize(680, 0)

    def _split(self) -> Split:
        return Split(*(self.editors[name].get() for name in Split._fields))

    def _designed(self, values: Values) -> Card:
        card = replace(self._card, tech_level=values["tech_level"], price=values["price"])
        return points.with_split(card, self._split())

    def _show(self, split: Split) -> None:
        for name, value in split._asdict().items():
            self.editors[name].set(value)
        self.editors["total"].set(split.total)

    def _advise(self, advise: Callable[[int], Split]) -> None:
        def show() -> None:
            total, level = self.editors["total"].get(), self.editors["tech_level"].get()
            refuse(*points.total_problems(total, level))
            self._show(advise(total))

        self.main.attempt(show, refused=self._refused)

    def _stock(self) -> None:
        self._show(points.stock_split(self.editors["tech_level"].get()))

    def _save(self, values: Values) -> None:
        split, total = self._split(), values["total"]
        refuse(*points.total_problems(total, values["tech_level"]))
        if split.total != total:
            refuse(f"The split makes {split.total} of the {total} points. Change it, or split them by a button below.")
        reliability.redesign(self.main.desk, self._keys, self._designed(values))


def reliability_designer(window: "Window") -> None:
    keys = window.vehicle_ids(KEY)
    designs = {window.world.vehicles[key].design for key in keys}
    refuse("These are of different designs. Select craft of one." if len(designs) > 1 else None)
    Designer(window, keys).open()


def name_machines(window: "Window") -> None:
    """For every craft of the design, since an import may have made many."""
    world, first = window.world, window.world.vehicles[window.vehicle_ids(KEY)[0]]
    keys = [each.id for each in world.vehicles.values() if (each.design, each.rules) == (first.design, KEY)]
    card, lacking = world.card(first), unstated(world.card(first))
    kinds = {"power": ("Power plant", Power), "locomotion": ("Drive", Locomotion)}
    fields = []
    for key in lacking:
        title, kind = kinds[key]
        machines = [(each, MACHINES.get(each, SOLAR)) for each in kind]
        options = [(f"{machine.name}: a point for each {machine.amount(POINT)}", (each,)) for each, machine in machines]
        fields.append(ask(key, Annotated[object, about(title)], (), [("Not stated", ()), *options]))

    def submit(values: Values) -> None:
        chosen = {key: values[key] for key in lacking if values[key]}
        refuse(None if chosen else "Choose what it has.")
        reliability.redesign(window.desk, keys, replace(card, **chosen))

    others = f" This is for all {len(keys):,} craft of the design." * (len(keys) > 1)
    dialog = FormDialog(
        window,
        f"{card.name}: plant and drive",
        fields,
        submit=submit,
        intro=f"Wear counts only once it has a plant, and Tear once it has a drive.{others} Edit can add more of each.",
    )
    dialog.resize(480, 0)
    dialog.open()
