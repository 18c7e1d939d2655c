"""The manual, offline, at the page for what is on screen."""

from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from fleetdesk.rules.extension import extending
from fleetdesk.rules.system import rules_of
from fleetdesk.ui import theme
from fleetdesk.ui.widgets import STRETCH, button, column, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

PICTURE_WIDTH = 760


def page_for(window: "Window") -> str:
    if window.dialog and (page := window.dialog.property("manual")):
        return str(page)
    if window.tabs.front is window.tabs.condition and window.selection.vehicles:
        vehicle = window.world.vehicles[window.selection.vehicles[0]]
        card = window.world.card(vehicle)
        return next(filter(None, (each.manual(card) for each in extending(card))), rules_of(vehicle).manual)
    return window.tabs.front.MANUAL


class Pages(QTextBrowser):
    def space_tables(self) -> None:
        """Qt draws a Markdown table hard against the text above."""
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = table.format()
                look.setTopMargin(8)
                look.setBottomMargin(8)
                table.setFormat(look)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Qt shows a picture at its own size, however wide."""
        found = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource:
            return found
        picture = QImage.fromData(found)
        return picture.scaledToWidth(min(picture.width(), PICTURE_WIDTH), Qt.TransformationMode.SmoothTransformation)


class Manual(QDialog):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        set_up(self, windowTitle="Fleetdesk manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.folder = Path(str(files("fleetdesk.manual") / "index.md")).parent
        self.pages = set_up(Pages(), accessibleName="Manual", openLinks=False, font=theme.font(1.1))
        self.pages.document().setDocumentMargin(20)
        self.pages.sourceChanged.connect(self.pages.space_tables)
        self.pages.anchorClicked.connect(lambda link: self.turn_to(Path(link.path()).stem))
        buttons = button("Contents", lambda: self.turn_to("index")), button("Back", self.pages.backward)
        self.setLayout(column(row(*buttons, STRETCH, button("Close", self.close)), self.pages, margin=8))
        self.resize(860, 640)

    def turn_to(self, page: str) -> None:
        if (path := self.folder / f"{page}.md").is_file():
            self.pages.setSource(QUrl.fromLocalFile(path))
        self.pages.setFocus()


def open_manual(window: "Window", page: str = "") -> None:
    over = window.dialog or window  # A dialog blocks every window but its own children.
    manual = next((each for each in over.findChildren(Manual) if each.isVisible()), None) or Manual(over)
    manual.turn_to(page or page_for(window))
    manual.show()
    manual.raise_()


def open_about(window: "Window") -> None:
    open_manual(window, page="about")
