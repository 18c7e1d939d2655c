"""Commands that are offered within the dialog of another."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialogButtonBox, QPushButton

from fleetdesk.ui.actions import Action, label
from fleetdesk.ui.forms import FormDialog
from fleetdesk.ui.widgets import button


def side_button(dialog: FormDialog, action: Action, done: Callable[[], object], vehicle: int = 0) -> QPushButton:
    """`done` follows if the command's own dialog is confirmed. A `vehicle` is selected first, for it to act on."""
    window = dialog.main

    def run() -> None:
        if vehicle and window.selection.vehicles != (vehicle,):
            window.fleet.search.clear()
            window.fleet.select([vehicle])
        window.commands.trigger(action.key)
        if (inner := window.dialog) is not None and inner is not dialog:
            inner.accepted.connect(done)
        else:
            # The window's own banner is behind the dialog.
            dialog.problem.show_text(window.refusal.text())
            window.refuse("")

    made = button(label(action), run, action.hint)
    dialog.buttons.addButton(made, QDialogButtonBox.ButtonRole.ResetRole)
    return made
