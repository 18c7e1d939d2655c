"""Commands for bringing designs in and sending them out."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData

from fleetdesk.rules.refusal import Refusal

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


def take_drop(window: "Window", dropped: QMimeData) -> None:
    raise Refusal("Cards are imported with the command: fleetdesk import")
