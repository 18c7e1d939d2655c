"""What Fleetdesk remembers between launches: recent campaigns and the layout."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QSplitter, QWidget

from fleetdesk.controller.folders import home

MAX_RECENT = 9


def settings() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)


def recent_campaigns() -> list[Path]:
    """Newest first."""
    return [Path(line) for line in str(settings().value("recent", "")).split("\n") if line]


def remember_campaign(path: Path) -> None:
    if (recent := recent_campaigns())[:1] != [path]:
        settings().setValue("recent", "\n".join(map(str, list(dict.fromkeys([path, *recent]))[:MAX_RECENT])))


def save_layout(window: QWidget, splitters: Sequence[QSplitter]) -> None:
    stored = settings()
    stored.setValue("layout/window", window.saveGeometry())
    for splitter in splitters:
        stored.setValue(f"layout/{splitter.objectName()}", splitter.saveState())


def restore_layout(window: QWidget, splitters: Sequence[QSplitter]) -> None:
    stored = settings()
    restorers = {"window": window.restoreGeometry} | {each.objectName(): each.restoreState for each in splitters}
    for name, restore in restorers.items():
        if isinstance(saved := stored.value(f"layout/{name}"), QByteArray):
            restore(saved)
