"""The print dialog: what, for whom and on which paper, beside a preview."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QComboBox, QDialog, QLabel

from fleetdesk.rules.calendar import WEEK, YEAR
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.words import count
from fleetdesk.sheets import output
from fleetdesk.sheets.documents import DOCUMENTS, Document
from fleetdesk.sheets.marks import Page
from fleetdesk.sheets.pages import PAPERS, paginate, usual_paper
from fleetdesk.sheets.scope import Scope
from fleetdesk.store.progress import Cancelled, Pulse
from fleetdesk.ui import memory
from fleetdesk.ui.campaign.files import choose_files
from fleetdesk.ui.forms import Dialog
from fleetdesk.ui.printing.preview import Preview
from fleetdesk.ui.waiting import waiting
from fleetdesk.ui.widgets import STRETCH, Text, button, column, holding, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

PERIODS = {"The last four weeks": 4 * WEEK, "The last week": WEEK, "The last year": YEAR, "From the beginning": None}
AUDIENCES = {"The players": False, "The referee": True}
Choice = tuple[list[int] | None, list[int]]  # Vehicles, or None for the fleet; and groups.


class Options(QComboBox):
    """A labelled list of values."""

    def __init__(self, name: str, title: str, options: dict[str, Any]) -> None:
        super().__init__()
        set_up(self, objectName=name, minimumContentsLength=18)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._values = list(options.values())
        self.addItems(list(options))
        label = QLabel(title)
        label.setBuddy(self)
        self.labelled = holding(column(label, self, spacing=2))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()]


def _choices(window: "Window") -> dict[str, Choice]:
    world, chosen, found = window.world, window.scope(), dict[str, Choice]()
    vehicles, groups = window.selection
    if vehicles or groups[1:]:
        what = world.vehicles[chosen[0]].name if len(chosen) == 1 else count(len(chosen), "vehicle")
        found[f"Selection: {what}"] = chosen, list(groups)
    if window.group_id is not None:
        present = [vehicle.id for vehicle in world.vehicles.of(window.group_id) if vehicle.present]
        found[f"Group: {window.group().name}"] = present, [window.group_id]
    return found | {"The whole fleet": (None, [])}


class PrintDialog(Dialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window, "Print")
        self.document = Options("document", "&Document", {each.title: each for each in DOCUMENTS.values()})
        self.vehicles = Options("vehicles", "&Vehicles", _choices(window))
        self.period = Options("period", "Per&iod", PERIODS)
        # Never remembered, so that secrets are printed only by choice.
        self.audience = Options("audience", "&For", AUDIENCES)
        self.paper = Options("paper", "P&aper", {name: name for name in PAPERS})
        self.paper.setCurrentText(str(memory.settings().value("paper", usual_paper())))
        self.hint, self.secrets = Text(muted=True, wrap=True), Text(muted=True, wrap=True)
        self.problem, self.preview = Text(problem=True, wrap=True), Preview()
        self.outputs = (
            button("Print…", self._choose_printer, primary=True),
            button("Save as PDF…", lambda: self._choose_file("PDF files", "pdf")),
            button("Save as pictures…", lambda: self._choose_file("PNG pictures", "png"), "A PNG for each page"),
        )
        chooser = column(
            *(self.document.labelled, self.hint, self.vehicles.labelled, self.period.labelled),
            *(self.audience.labelled, self.secrets, self.paper.labelled, STRETCH, self.problem),
            *(*self.outputs, button("Close", self.reject)),
            spacing=8,
        )
        side = holding(chooser)
        side.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 33)
        self.lay_out(row(side, (self.preview, 1), spacing=14))
        self.outputs[0].setDefault(True)
        self.resize(min(1000, window.width() - 40), window.height() - 40)
        for options in (self.document, self.vehicles, self.period, self.audience, self.paper):
            options.currentIndexChanged.connect(self._review)
        self.paper.currentTextChanged.connect(lambda name: memory.settings().setValue("paper", name))
        self.finished.connect(self.preview.pause)
        self.document.setFocus()
        self._review()

    def _scope(self) -> Scope:
        world, (vehicles, groups), period = self.main.world, self.vehicles.value, self.period.value
        return Scope(
            world,
            self.main.desk.file,
            None if vehicles is None else [world.vehicles[key] for key in vehicles],
            [world.groups[key] for key in groups],
            referee=self.audience.value,
            since=period and max(0, world.campaign.now - period),
        )

    def _pages(self, scope: Scope) -> Iterator[Page]:
        return paginate(self.document.value.sheets(scope), self.paper.value)

    def _review(self) -> None:
        document: Document = self.document.value
        scope = self._scope()
        self.hint.setText(document.hint)
        self.period.labelled.setVisible(document.dated)
        hidden = f" Hidden, and so left out: {count(scope.withheld, 'vehicle')}." * bool(scope.withheld)
        self.secrets.setText("With every secret, and marked so." if scope.referee else f"With no secrets.{hidden}")
        try:
            self.preview.show_pages(self._pages(scope))
            self.problem.show_text("" if self.preview.pages else output.NOTHING)
        except Refusal as refusal:
            self.preview.show_pages(iter(()))
            self.problem.show_text(str(refusal))
        for each in self.outputs:
            each.setEnabled(bool(self.preview.pages))

    def _choose_file(self, kinds: str, suffix: str) -> None:
        name = f"{self.document.value.heading(self._scope())}.{suffix}"
        choose_files(self.main, "Save", f"{kinds} (*.{suffix})", lambda paths: self._save(paths[0]), save_as=name)

    def _save(self, path: Path, chosen: Callable[[int], bool] = bool) -> None:
        def write(pages: Iterable[Page], title: str) -> str:
            files, painted = output.save(pages, path, title, self.main.desk.path)
            return f"Saved {count(painted, 'page')}: {output.span(files)}"

        self._send(write, chosen)

    def _choose_printer(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(PAPERS[self.paper.value]))
        asking = QPrintDialog(printer, self)
        asking.setOption(QPrintDialog.PrintDialogOption.PrintSelection, False)
        asking.accepted.connect(lambda: self.main.attempt_soon(lambda: self.print_on(printer)))
        asking.finished.connect(asking.deleteLater)
        QDialog.open(asking)

    def print_on(self, printer: QPrinter) -> None:
        ranges = printer.pageRanges()

        def chosen(number: int) -> bool:
            return ranges.isEmpty() or ranges.contains(number)

        def write(pages: Iterable[Page], title: str) -> str:
            printer.setDocName(title)
            printer.setFullPage(True)  # The sheets have margins of their own.
            return f"Sent {count(output.paint_pages(printer, pages), 'page')} to {printer.printerName()}."

        if printer.outputFileName():
            self._save(Path(printer.outputFileName()), chosen)
        else:
            self._send(write, chosen)

    def _send(self, write: Callable[[Iterable[Page], str], str], chosen: Callable[[int], bool]) -> None:
        """`chosen` is asked of each page's number, from 1."""
        scope, known = self._scope(), len(self.preview.pages)
        self.preview.pause()
        expected = known if self.preview.complete else max(known, len(scope.vehicles))

        def watched(pulse: Pulse) -> Iterator[Page]:
            for number, page in enumerate(self._pages(scope), 1):
                pulse(number / expected if number <= expected else None)
                if chosen(number):
                    yield page

        try:
            with waiting(self.main, "Making the pages…") as pulse:
                self.main.status.setText(write(watched(pulse), self.document.value.heading(scope)))
            self.accept()
        except Refusal as refusal:
            self.problem.show_text(str(refusal))
        except Cancelled:
            self.problem.show_text("Cancelled. Nothing was written.")
