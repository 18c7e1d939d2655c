"""Commands for what the players get: paper, and a window of their own."""

from typing import TYPE_CHECKING

from fleetdesk.ui.actions import FILE, VIEW, Action

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def _print(window: "Window") -> None:
    from fleetdesk.ui.printing.dialog import PrintDialog

    PrintDialog(window).open()


def _player_view(window: "Window") -> None:
    from fleetdesk.ui.printing.player_view import PlayerView

    view = window.findChild(PlayerView) or PlayerView(window)
    view.show()
    view.raise_()
    view.activateWindow()


ACTIONS = [
    Action("print", FILE, 5, "&Print…", _print, None, "Ctrl+P", "Sheets for a printer, a PDF or pictures", "print"),
    Action(
        "player_view",
        VIEW,
        5,
        "&Player view",
        _player_view,
        shortcut="Ctrl+Shift+P",
        hint="A second window with no secrets, for a TV or a turned laptop",
        icon="players",
    ),
]
