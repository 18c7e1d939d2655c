"""The dialog that changes what is in all of a carrier's berths, and keeps its named loadouts."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from fleetdesk.controller import modules
from fleetdesk.rules.fields import about
from fleetdesk.rules.modules import report, state
from fleetdesk.rules.modules.figures import Berth
from fleetdesk.rules.records import Fate, Vehicle
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.report import Fact
from fleetdesk.rules.travel import together
from fleetdesk.rules.words import number
from fleetdesk.rules.world import World
from fleetdesk.ui.editors import Ask, Editor, ask
from fleetdesk.ui.forms import Form, FormDialog, Values
from fleetdesk.ui.modules.diagram import Diagram
from fleetdesk.ui.modules.layouts import scrolling
from fleetdesk.ui.modules.swaps import at_once_ask, depot_ask, outcome
from fleetdesk.ui.widgets import Entry, Text, button, column, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def _stock(world: World, carrier: Vehicle) -> list[tuple[str, Vehicle]]:
    """Every module that it could be asked to take, with words for it. Those at hand come first."""
    named = {key for lines in state.loadouts(world, carrier).values() for key in lines.values()}
    found = []
    for each in world.vehicles.values():
        if state.is_module(world, each) and (each.fate is Fate.OWNED or each.id in named or each.carrier == carrier.id):
            holder = world.vehicles[each.carrier].name if each.carrier else world.groups[each.group].name
            near = each.fate is Fate.OWNED and together(world, each.group, carrier.group)
            where = "aboard" if each.carrier == carrier.id else holder if near else f"{holder}, elsewhere"
            where = where if each.fate is Fate.OWNED else each.fate.value
            found.append((not near, f"{each.name}, {number(world.card(each).tons or 0)} t ({where})", each))
    return [(words, each) for _, words, each in sorted(found, key=lambda entry: entry[:2])]


class LoadoutDialog(FormDialog):
    def __init__(self, window: "Window") -> None:
        world, carrier = window.world, window.vehicle()
        self._carrier, self._filling = carrier.id, False
        berths, stock = state.figures_of(world, carrier).berths, _stock(world, carrier)
        form = Form(world, [self._berth_ask(world, place, berth, stock) for place, berth in enumerate(berths)])
        self.berths = {berth.name: editor for berth, editor in zip(berths, form.editors.values(), strict=True)}
        self.saved = Editor(
            world, ask("loadout", Annotated[str, about("Loadout", blank="as chosen below")] | None, None, [])
        )
        self.name = set_up(Entry(), objectName="name", placeholderText="A name for it", accessibleName="Name")
        self.name.returnPressed.connect(self._save)
        self.diagram, area = Diagram(), scrolling(column(form))
        area.setMinimumHeight(min(200, form.sizeHint().height() + 2))
        top = row(
            Text("Loadout"),
            (self.saved.widget, 1),
            button("Forget", self._forget, "Forget this loadout. Its modules stay as they are."),
            (self.name, 1),
            button("Save as a loadout", self._save, "Keep the berths as chosen below, under this name"),
        )
        super().__init__(
            window,
            f"Loadout of {carrier.name}",
            [depot_ask(world, carrier), at_once_ask()],
            submit=self._refit,
            preview=self._facts,
            verb="Swap",
            intro="" if stock else "There are no modules or pods yet. Make one with Vehicle, New module or pod.",
            body=column(top, self.diagram, (area, 1), spacing=10),
        )
        self._fill({berth: module.id for berth, module in state.aboard(world, carrier).items()})
        self._offer_loadouts()
        self.saved.changed.connect(self._load)
        self.diagram.chosen.connect(self.go_to)
        for editor in self.berths.values():
            editor.changed.connect(self._edited)
        self.setMinimumWidth(680)

    def _berth_ask(self, world: World, place: int, berth: Berth, stock: list[tuple[str, Vehicle]]) -> Ask:
        options = [(words, each.id) for words, each in stock if world.card(each).craft == berth.takes.value]
        spec = about(berth.name[:30], hint=f"It takes a {report.berth_words(berth)}.", blank="empty")
        return ask(f"berth_{place}", Annotated[int, spec] | None, None, options)

    @property
    def _ship(self) -> Vehicle:
        return self.main.world.vehicles[self._carrier]

    def go_to(self, berth: str) -> None:
        self.berths[berth].widget.setFocus()

    def _lines(self) -> dict[str, int | None]:
        return {berth: editor.get() for berth, editor in self.berths.items()}

    def _fill(self, lines: Mapping[str, int | None]) -> None:
        self._filling = True
        for berth, editor in self.berths.items():
            editor.set(lines.get(berth))
        self._filling = False

    def _offer_loadouts(self, chosen: str | None = None) -> None:
        """The one that is shown is the one that the berths match."""
        saved = state.loadouts(self.main.world, self._ship)
        self._filling = True
        self.saved.set_options([(name, name) for name in saved])
        self.saved.set(chosen or next((name for name, lines in saved.items() if lines == self._lines()), None))
        self._filling = False

    def _load(self) -> None:
        if not self._filling and (name := self.saved.get()):
            self._fill(state.loadouts(self.main.world, self._ship)[name])
            self.review()

    def _edited(self) -> None:
        if not self._filling:
            self._offer_loadouts()
            self.review()

    def _save(self) -> None:
        def save() -> None:
            refuse(None if self.name.text().strip() else "Type a name for the loadout first.")
            modules.save_loadout(self.main.desk, self._carrier, self.name.text(), self._lines())

        self._keep(save, self.name.text().strip())

    def _forget(self) -> None:
        def forget() -> None:
            refuse(None if self.saved.get() else "Choose the loadout to forget first.")
            modules.forget_loadout(self.main.desk, self._carrier, self.saved.get())

        self._keep(forget)

    def _keep(self, act: Callable[[], None], chosen: str | None = None) -> None:
        def done() -> None:
            self._offer_loadouts(chosen)
            self.name.clear()
            self.review()

        self.main.attempt(act, done=done, refused=self._refused)

    def _unchanged(self) -> bool:
        fitted = {berth: module.id for berth, module in state.aboard(self.main.world, self._ship).items()}
        return fitted == {berth: key for berth, key in self._lines().items() if key}

    def _refit(self, values: Values) -> None:
        if not self._unchanged():
            more = {name: values[name] for name in ("at_once", "waive")}
            modules.refit(self.main.desk, self._carrier, self._lines(), values["depot"], **more)

    def _facts(self, values: Values) -> list[Fact]:
        with suppress(Refusal), self.main.desk.rehearsal():
            self._refit(values | {"waive": True})
            self.diagram.show_slots(report.slots(self.main.world, self._ship, referee=True))
            return outcome(self.main.world, self._ship)
        return []
