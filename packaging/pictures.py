"""Make the pictures in docs/images from the sample campaign.

python packaging/pictures.py
"""

import os
import tempfile
from pathlib import Path

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SEED = 1


def main(folder: Path) -> None:
    from PySide6.QtWidgets import QApplication

    from fleetdesk.controller import campaigns
    from fleetdesk.sheets.command import print_sheets
    from fleetdesk.ui import app, theme
    from fleetdesk.ui.panels.tabs import PLAN

    campaigns.create(folder / "sample.fleet", seed=SEED, sample=True)
    window = app.make_window(folder / "sample.fleet")

    def take(name: str) -> None:
        QApplication.processEvents()
        (window.dialog or window).grab().save(str(IMAGES / f"{name}.png"))

    window.status.clear()  # It names the scratch folder.
    window.commands.trigger("run_week")
    take("window")
    window.commands.trigger("repair")
    take("repair-crew")
    if window.dialog is not None:
        window.dialog.reject()
    window.commands.trigger("run_unattended")
    window.fleet.select([next(each.id for each in window.world.vehicles.values() if each.name == "Dray 1")])
    window.tabs.turn_to(PLAN)
    running = QApplication.instance()
    assert isinstance(running, QApplication)
    theme.apply(running, dark=True)
    take("week-plan")
    print_sheets(
        window.world, window.desk.file, IMAGES / "sheet.png", referee=False, names=["Paper Lantern"], paper="A4"
    )
    window.desk.close()


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FLEETDESK_HOME"] = scratch
        main(Path(scratch))
