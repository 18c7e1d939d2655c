"""Commands for bringing designs in and sending them out. The readers are slow to load, so they wait until used."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QTimer

from fleetdesk.rules.refusal import refuse
from fleetdesk.ui.actions import EDIT, FILE, VEHICLE, Action, later

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


# Each takes less than a frame or two to load, given those before it.
_SLOW = ("quantities", "machinery", "values", "layout", "names", "tables", "megatraveller", "posts", "readers")


def warm_up(window: "Window") -> None:
    """Load the readers in idle moments soon after launch, so that the first paste is as quick as the next."""
    modules = [*(f"fleetdesk.cards.{name}" for name in _SLOW), f"{__name__}.intake"]
    for place, module in enumerate(modules):
        QTimer.singleShot(700 + 50 * place, window, partial(import_module, module))


def take_drop(window: "Window", dropped: QMimeData) -> None:
    from fleetdesk.ui.importing import intake

    intake.take(window, dropped)


_later = partial(later, __name__)


def _a_selection(window: "Window") -> None:
    refuse(None if window.scope() else "Select the vehicles, or a group of them, in the list first.")


def _a_fleet(window: "Window") -> None:
    refuse(None if any(one.present for one in window.world.vehicles.values()) else "The fleet has no vehicle yet.")


ACTIONS = [
    Action(
        "import",
        FILE,
        3,
        "&Import cards…",
        _later("intake", "choose"),
        shortcut="Ctrl+I",
        hint="Import design cards from files. You can also paste a card, or drop files on the window",
        icon="import",
    ),
    Action("import_folder", FILE, 3, "Import a &folder…", _later("intake", "choose_folder")),
    Action(
        "export_cards",
        FILE,
        3,
        "Export &cards…",
        _later("exporting", "cards"),
        _a_selection,
        hint="The selected vehicles' designs, as Fleetdesk's own cards",
    ),
    Action("export_fleet", FILE, 3, "Export the flee&t as CSV…", _later("exporting", "fleet"), _a_fleet),
    Action("export_ledger", FILE, 3, "Export the &ledger as CSV…", _later("exporting", "ledger")),
    Action("paste", EDIT, 1, "&Paste a card…", _later("intake", "paste"), shortcut="Ctrl+V; Shift+Ins"),
    Action(
        "library",
        VEHICLE,
        0,
        "&Design library…",
        _later("library", "open_library"),
        shortcut="Ctrl+Shift+L",
        hint="Search the campaign's designs, read their cards, and make more copies",
    ),
]
