"""Starting the window."""

import gc
import os
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from fleetdesk.controller.desk import Desk
from fleetdesk.rules.refusal import Refusal
from fleetdesk.ui import memory, theme
from fleetdesk.ui.campaign.files import fresh_sample
from fleetdesk.ui.widgets import set_up
from fleetdesk.ui.window import Window


def first_desk(path: Path | None) -> tuple[Desk, str]:
    """The campaign asked for, else the last that opens, else the sample; and why, if it is not the one expected."""
    trouble = ""
    for candidate in ([path] if path else []) + memory.recent_campaigns():
        try:
            return Desk(candidate), trouble
        except Refusal as refusal:
            trouble = trouble or f"{refusal} Another campaign is open in its place."
    return Desk(fresh_sample()), trouble


def make_window(path: Path | None) -> Window:
    # Starting makes many objects and no garbage, and a large campaign lives as long as the window does.
    gc.disable()
    app = set_up(QApplication(["fleetdesk"]), applicationName="Fleetdesk", desktopFileName="fleetdesk")
    app.setStyle("Fusion")
    theme.apply(app)
    app.styleHints().colorSchemeChanged.connect(lambda: theme.apply(app))
    app.setWindowIcon(theme.icon("fleetdesk"))
    desk, trouble = first_desk(path)
    window = Window(desk)
    window.refuse(trouble)
    sys.excepthook = lambda kind, error, trace: window.fail(error)
    window.show()
    gc.freeze()
    gc.enable()
    return window


def open_window(path: Path | None) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise Refusal("There is no display for a window. The commands need none: see fleetdesk --help.")
    if path is not None and not path.exists():
        raise Refusal(f"There is no campaign or command called {path}. See fleetdesk --help.")
    window = make_window(path)
    code = QApplication.exec()
    window.desk.close()
    return code
