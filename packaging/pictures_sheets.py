"""Makes docs/images/sheet.png from the sample: python packaging/pictures_sheets.py"""

from pathlib import Path
from tempfile import TemporaryDirectory

from fleetdesk.controller import campaigns, running
from fleetdesk.controller.desk import Desk
from fleetdesk.sheets.command import print_sheets

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "images" / "sheet.png"


def main() -> None:
    PICTURE.parent.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        path = Path(folder, "sample.fleet")
        campaigns.create(path, seed=1, sample=True)
        with Desk(path) as desk:
            running.run_weeks(desk, 3, unattended=True)
            running.run_through(desk)
            print(print_sheets(desk.world, desk.file, PICTURE, referee=False, names=["Paper Lantern"], paper="A4"))


if __name__ == "__main__":
    main()
