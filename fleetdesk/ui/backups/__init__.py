"""Commands for checkpoints and backups."""

from typing import TYPE_CHECKING

from fleetdesk.ui.actions import FILE, Action

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def _checkpoint(window: "Window") -> None:
    from fleetdesk.ui.backups.dialogs import ask_for_checkpoint

    ask_for_checkpoint(window)


def _restore(window: "Window") -> None:
    from fleetdesk.ui.backups.dialogs import BackupsDialog

    BackupsDialog(window).open()


ACTIONS = [
    Action(
        "checkpoint",
        FILE,
        1,
        "Make a chec&kpoint…",
        _checkpoint,
        shortcut="Ctrl+K",
        hint="Name this moment, to come back to it",
    ),
    Action("backups", FILE, 1, "&Backups and checkpoints…", _restore, hint="Go back to an earlier state"),
]
