"""Matching a fleet list's columns by hand."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from PySide6.QtWidgets import QCheckBox, QGridLayout, QScrollArea

from fleetdesk.cards.lists import COLUMNS, FleetList
from fleetdesk.controller.imports import Review, title_of
from fleetdesk.rules.fields import about
from fleetdesk.ui.editors import Editor, ask
from fleetdesk.ui.forms import FormDialog
from fleetdesk.ui.widgets import Text, column, holding, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def match_columns(window: "Window", review: Review, table: FleetList, origin: str, then: Callable[[], object]) -> None:
    grid, editors = QGridLayout(), {}
    for place, title in enumerate(("Column", "Its first cells", "Holds")):
        grid.addWidget(Text(title, bold=True), 0, place)
    for place, (header, key) in enumerate(zip(table.headers, table.columns, strict=True)):
        if not (cells := table.first_cells(place)) and not header:
            continue
        holds = Annotated[str, about(f"What {header} holds", blank="nothing to import")] | None
        options = [(title_of(option), option) for option in COLUMNS]
        editors[place] = Editor(window.world, ask(f"column_{place}", holds, key, options))
        grid.addWidget(Text(header[:30] or f"Column {place + 1}"), place + 1, 0)
        grid.addWidget(Text(" · ".join(cells)[:90], muted=True, elide=True), place + 1, 1)
        grid.addWidget(editors[place].widget, place + 1, 2)
    grid.setColumnStretch(1, 1)
    grid.setHorizontalSpacing(16)
    scroll = set_up(QScrollArea(), objectName="table", widgetResizable=True)
    scroll.setWidget(holding(column(grid, None, margin=8)))
    headless = set_up(QCheckBox("The list has no header: its first row is a vehicle too"), objectName="headless")

    def submit(values: object) -> None:
        matched = table.matched({place: editor.get() for place, editor in editors.items()})
        review.rematch(table, matched.headless() if headless.isChecked() else matched, origin)

    dialog = FormDialog(
        window,
        f"Match the columns of {origin}",
        submit=submit,
        verb="Read the list",
        intro="Say what each column holds. One must be the name. Every row is then read afresh, for you to review.",
        body=column((scroll, 1), headless),
        rehearse=False,
    )
    dialog.accepted.connect(then)
    dialog.resize(720, min(620, 230 + 32 * len(editors)))
    dialog.open()
