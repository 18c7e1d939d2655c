"""The design library: every design in the campaign, with the text that it came from."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit, QSplitter

from fleetdesk.cards import own
from fleetdesk.controller import library
from fleetdesk.controller.imports import Review, Source
from fleetdesk.rules.refusal import refuse
from fleetdesk.rules.words import count, listed, money, number
from fleetdesk.ui.forms import Dialog
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.importing import exporting
from fleetdesk.ui.importing.review import ReviewDialog
from fleetdesk.ui.importing.source import SourceView
from fleetdesk.ui.widgets import STRETCH, Text, button, column, holding, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

COLUMNS = (
    Column("Design"),
    Column("Version", 12, hint="Of designs that share a name: which it is, and what differs from the one before"),
    Column("Kind", 13),
    Column("TL", 3, numbers=True),
    Column("Tons", 8, numbers=True),
    Column("Price", 16, numbers=True),
    Column("In fleet", 7, numbers=True),
)


class LibraryDialog(Dialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window, "Design library")
        self.search = QLineEdit(placeholderText="Search names, kinds and card text", clearButtonEnabled=True)
        set_up(self.search, objectName="search", accessibleName="Search the designs")
        self.grid, self.source = Grid("Designs", COLUMNS, self._cells), SourceView()
        self.tally, self.caption, self.problem = (
            Text(muted=True),
            Text(muted=True, elide=True),
            Text(problem=True, wrap=True),
        )
        self._in_fleet, self._versions = library.in_fleet(window.world), library.versions(window.world)
        panes = set_up(QSplitter(), childrenCollapsible=False, handleWidth=12)
        panes.addWidget(holding(column(row((self.search, 1), self.tally), (self.grid, 1))))
        panes.addWidget(holding(column(self.caption, (self.source, 1))))
        panes.setSizes([690, 500] if self._versions else [600, 590])
        self.confirm = button("Make copies…", lambda: self._with_chosen(self._copy), primary=True)
        export = button(
            "Export cards…",
            lambda: self._with_chosen(
                lambda keys: exporting.designs(window, [window.world.designs[key].card for key in keys])
            ),
        )
        remove = button("Remove", lambda: self._with_chosen(self._remove), "Only a design that no vehicle is built to")
        self.lay_out((panes, 1), self.problem, row(export, remove, STRETCH, self.confirm, button("Close", self.reject)))
        self.confirm.setDefault(True)
        self.search.textChanged.connect(self._list)
        self.grid.selectionModel().selectionChanged.connect(self._show)
        self.grid.chosen.connect(self.confirm.click)
        window.changed.connect(self._list)
        self.resize(min(window.width() - 60, 1300), min(window.height() - 110, 760))
        self._list()
        current = [window.world.vehicles[key].design for key in window.selection.vehicles[:1]]
        self.grid.selectRow(self.grid.rows.keys.index(current[0]) if current else 0)

    def _cells(self, key: int) -> list[Cell]:
        card, version = self.main.world.designs[key].card, self._versions.get(key)
        return [
            Cell(card.name),
            Cell(f"{version.number}: {', '.join(version.changes) or 'original'}" if version else ""),
            Cell(card.craft or ""),
            Cell("" if card.tech_level is None else str(card.tech_level)),
            Cell("" if card.tons is None else number(card.tons)),
            Cell("" if card.price is None else money(card.price)),
            Cell(f"{self._in_fleet[key] or ''}"),
        ]

    def _list(self) -> None:
        world = self.main.world
        found, self._in_fleet = library.search(world, self.search.text()), library.in_fleet(world)
        self._versions = library.versions(world)
        self.grid.setColumnHidden(1, not self._versions)
        self.grid.empty = "No design has those words." if world.designs else "No design yet. Paste or import a card."
        self.grid.show_rows(found)
        self.tally.setText(count(len(found), "design"))
        if not self.grid.selected():
            self.grid.selectRow(0)
        self._show()

    def _show(self) -> None:
        text, caption = "", ""
        for key in self.grid.selected()[:1]:
            card, version = self.main.world.designs[key].card, self._versions.get(key)
            if version and version.changes:  # The original text would not show them.
                text, caption = (
                    own.write_card(card),
                    f"Differs from version {version.number - 1} in its {listed(version.changes)}",
                )
            else:
                text, caption = (
                    (card.text, "The original text") if card.text else (own.write_card(card), "As a Fleetdesk card")
                )
        self.source.show_text(text, {})
        self.caption.setText(caption)
        self.problem.show_text("")

    def _with_chosen(self, act: Callable[[list[int]], object]) -> None:
        def run() -> None:
            refuse(None if self.grid.selected() else "Select a design first.")
            act(self.grid.selected())

        self.main.attempt(run, refused=lambda refusal: self.problem.show_text(str(refusal)))

    def _copy(self, keys: list[int]) -> None:
        world = self.main.world
        review = Review(world, [Source("the library", [own.reading_of(world.designs[key].card) for key in keys])])
        last_rules = {vehicle.design: vehicle.rules for vehicle in world.vehicles.values()}
        for key, one in zip(keys, review.candidates, strict=True):
            one.choose("rules", last_rules.get(key, one.system.key))
            one.wanted = True
        dialog = ReviewDialog(self.main, review, "Add")
        dialog.accepted.connect(self.accept)
        dialog.open()

    def _remove(self, keys: list[int]) -> None:
        library.remove_designs(self.main.desk, keys)


def open_library(window: "Window") -> None:
    LibraryDialog(window).open()
