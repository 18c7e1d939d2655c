"""What stands in place of the tabs while a campaign is empty."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from fleetdesk.ui.widgets import STRETCH, Text, column, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

WAYS = {
    "import": "From text, a saved web page, a PDF or a spreadsheet. Or drop files here.",
    "paste": "Copy a design from anywhere, prose and all.",
    "add_vehicle": "A name and a few figures are enough.",
    "build_vehicle": "Roll one up under the Dependability rules.",
    "sample": "Look around a campaign in play. This one is kept.",
}


class Welcome(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        set_up(self, objectName="well")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        ways = QGridLayout()
        ways.setHorizontalSpacing(14)
        ways.setVerticalSpacing(8)
        for line, (key, words) in enumerate(WAYS.items()):
            ways.addWidget(set_up(window.commands.button(key), objectName=f"begin_{key}"), line, 0)
            ways.addWidget(Text(words, muted=True), line, 1)
        title = Text("Begin with a vehicle", scale=1.45, bold=True)
        after = Text("A vehicle comes with a crew. Then press Run week. F1 opens the manual.", muted=True)
        self.setLayout(row(STRETCH, column(STRETCH, title, ways, after, STRETCH, spacing=14), STRETCH))
