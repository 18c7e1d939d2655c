"""Starting the window."""

import gc
import os
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from fleetdesk.controller.desk import Desk
from fleetdesk.controller.folders import backups_of, report_error
from fleetdesk.rules.refusal import Refusal
from fleetdesk.ui import memory, theme
from fleetdesk.ui.backups.keeper import Keeper
from fleetdesk.ui.campaign.files import fresh_sample, offer_backup
from fleetdesk.ui.importing import warm_up
from fleetdesk.ui.widgets import set_up
from fleetdesk.ui.window import Window


def _window_on(path: Path) -> Window:
    desk = Desk(path)
    try:
        return Window(desk)
    except BaseException:
        desk.close()
        raise


def first_window(path: Path | None) -> Window:
    """On the campaign asked for, else the last that opens, else the sample. It says why, if that is not the first."""
    failed = []
    for candidate in dict.fromkeys(([path.absolute()] if path else []) + memory.recent_campaigns()):
        try:
            window = _window_on(candidate)
            break
        except Refusal as refusal:
            failed.append((candidate, refusal))
        except Exception as error:  # Else a campaign that cannot be shown would stop every later launch.
            failed.append((candidate, Refusal(f"{candidate.name} cannot be shown. {report_error(error)}")))
    else:
        window = _window_on(fresh_sample())
    window.show()
    if failed:
        window.refuse(f"{failed[0][1]} Another campaign is open in its place.")
        offer_backup(window, *failed[0])
    return window


def make_window(path: Path | None) -> Window:
    app = set_up(QApplication(["fleetdesk"]), applicationName="Fleetdesk", desktopFileName="fleetdesk")
    app.setStyle("Fusion")
    theme.apply(app)
    app.styleHints().colorSchemeChanged.connect(lambda: theme.apply(app))
    app.setWindowIcon(theme.icon("fleetdesk"))
    window = first_window(path)
    sys.excepthook = lambda kind, error, trace: window.fail(error)
    gc.freeze()  # A large campaign lives as long as the window does, so the collector need never look at it.
    gc.enable()
    return window


def open_window(path: Path | None) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise Refusal("There is no display for a window. The commands need none: see fleetdesk --help.")
    if path is not None and not path.exists() and not backups_of(path).exists():
        raise Refusal(f"There is no campaign or command called {path}. See fleetdesk --help.")
    window = make_window(path)
    keeper = Keeper(window)
    warm_up(window)
    code = QApplication.exec()
    window.desk.close()
    keeper.close()
    return code
