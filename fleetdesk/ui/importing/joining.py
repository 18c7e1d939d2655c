"""How the designs under review join the fleet: rules, copies and options for each, and one group for all."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from fleetdesk.controller.imports import Candidate, Review
from fleetdesk.controller.vehicles import MAX_COPIES
from fleetdesk.rules.fields import about
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.ui.editors import Ask, Editor, ask
from fleetdesk.ui.widgets import STRETCH, Text, button, holding, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

NEW_GROUP, LIBRARY = "new", "library"


def group_editor(window: "Window", *, library: bool) -> Editor:
    options: list[tuple[str, object]] = [("A new group, with a stock crew and tools", NEW_GROUP)]
    options += [(group.name, group.id) for group in window.world.groups.values() if not group.disbanded]
    options += [("None: only keep the design in the library", LIBRARY)] * library
    editor = Editor(window.world, ask("group", Annotated[object, about("Group")], NEW_GROUP, options))
    editor.widget.setMinimumWidth(270)
    return editor


class Choices(QWidget):
    """For the design that is shown. Each can be given to all the others."""

    changed = Signal()

    def __init__(self, window: "Window", review: Review) -> None:
        super().__init__()
        self.review, self._one, self._showing = review, review.candidates[0], False
        self._mistyped: dict[str, str] = {}
        options = {option.name: option for system in SYSTEMS.values() for option in system.options}
        asked = [
            ask("rules", str, None, [(system.title, system.key) for system in SYSTEMS.values()]),
            ask("copies", Annotated[int, about("Copies", 1, MAX_COPIES)], 1),
            *map(Ask, options.values()),
        ]
        self.editors = {one.field.name: Editor(window.world, one) for one in asked}
        self._parts, self._to_all = {}, []
        for key, editor in self.editors.items():
            editor.changed.connect(partial(self._choose, key))
            spec = editor.asked.field
            hint = f"Give every design in the list the same {spec.title.lower()}"
            self._to_all.append(set_up(button("For all", partial(self._share, key), hint), objectName=f"all_{key}"))
            label = [] if isinstance(editor.widget, QCheckBox) else [Text(spec.title)]
            if spec.kind in (int, float):
                editor.widget.setMaximumWidth(self.fontMetrics().horizontalAdvance(spec.blank * spec.optional) + 50)
            self._parts[key] = holding(row(*label, editor.widget, self._to_all[-1], spacing=4))
        self.setLayout(row(*self._parts.values(), STRETCH, spacing=16))

    @property
    def problem(self) -> str:
        return " ".join(why for key, why in self._mistyped.items() if not self._parts[key].isHidden())

    def show_candidate(self, one: Candidate) -> None:
        self._one, self._showing, self._mistyped = one, True, {}
        for key, editor in self.editors.items():
            editor.set(one.choices.get(key))
        self._showing = False
        for to_all in self._to_all:
            to_all.setVisible(len(self.review.candidates) > 1)
        self._show_options()

    def _show_options(self) -> None:
        offered = {"rules", "copies", *(option.name for option in self._one.system.options)}
        for key, part in self._parts.items():
            part.setVisible(key in offered)

    def _choose(self, key: str, *_: object) -> None:
        if self._showing:
            return
        try:
            self._one.choose(key, self.editors[key].get())
            self._mistyped.pop(key, None)
        except Refusal as refusal:
            self._mistyped[key] = str(refusal)
            if self.editors[key].asked.field.optional:
                self._one.choices[key] = None  # Else the 1 of a refused 11 would stand.
        self._show_options()
        self.changed.emit()

    def _share(self, key: str) -> None:
        if key not in self._mistyped:
            for other in self.review.candidates:
                other.choose(key, self._one.choices.get(key))
        self.changed.emit()
