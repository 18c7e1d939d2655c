"""Two lists that the review opens: the doubts that she has not settled, and the files that gave nothing."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from fleetdesk.controller.imports import Candidate, Source, title_of
from fleetdesk.rules.words import count
from fleetdesk.ui.forms import Dialog
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.widgets import STRETCH, Text, button, row

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

Doubt = tuple[Candidate, str]


def _wrapping(grid: Grid, rows: Sequence[object]) -> Grid:
    grid.setWordWrap(True)
    grid.setAlternatingRowColors(True)
    grid.verticalHeader().setDefaultSectionSize(2 * grid.fontMetrics().height() + 8)
    grid.show_rows(rows)
    grid.selectRow(0)
    return grid


def show_doubts(
    window: "Window", doubts: Sequence[Doubt], go_to: Callable[[Candidate, str], object], go_on: Callable[[], object]
) -> None:
    def cells(doubt: Doubt) -> list[Cell]:
        one, key = doubt
        value = str(one.choices[key] or "") if key in one.choices else one.shown(key)
        return [Cell(one.card.name), Cell(title_of(key)), Cell(value or "left empty", bold=True), Cell(one.doubts[key])]

    def look() -> None:
        chosen = (grid.selected() or doubts)[0]
        dialog.reject()
        go_to(*chosen)

    dialog = Dialog(window, "Values to check")
    columns = (Column("Design", 24), Column("Value", 13), Column("Read as", 20), Column("Why it is in doubt"))
    grid = _wrapping(Grid("Doubts", columns, cells), doubts)
    grid.chosen.connect(look)
    back = button("Look at it", look, "Go to the chosen value, beside its card", primary=True)
    intro = Text(f"Fleetdesk is unsure of {count(len(doubts), 'value')} that you have not settled.")
    dialog.lay_out(intro, (grid, 1), row(STRETCH, button("Import as read", dialog.accept), back))
    back.setDefault(True)
    dialog.accepted.connect(go_on)
    dialog.resize(940, min(560, 170 + grid.rowHeight(0) * len(doubts)))
    dialog.open()


def show_failures(window: "Window", failures: Sequence[Source], match: Callable[[Source], object]) -> None:
    def cells(place: int) -> list[Cell]:
        source = failures[place]
        return [Cell(source.problem), Cell("Match columns…" * bool(source.unmatched), link=True)]

    def choose() -> None:
        if source := next((failures[place] for place in grid.selected() if failures[place].unmatched), None):
            dialog.reject()
            match(source)

    dialog = Dialog(window, "Files that gave no design")
    grid = _wrapping(Grid("Files", (Column(""), Column("", 17)), cells), range(len(failures)))
    grid.clicked.connect(lambda index: choose() if index.column() else None)
    matching = [button("Match columns…", choose)] if any(source.unmatched for source in failures) else []
    dialog.lay_out((grid, 1), row(*matching, STRETCH, button("Close", dialog.reject)))
    dialog.resize(860, min(520, 110 + grid.rowHeight(0) * len(failures)))
    dialog.open()
