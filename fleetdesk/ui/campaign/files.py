"""Making, opening and copying campaigns."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog

from fleetdesk.controller import campaigns
from fleetdesk.controller.desk import Desk
from fleetdesk.controller.folders import file_name, home
from fleetdesk.rules.calendar import Calendar
from fleetdesk.rules.fields import about
from fleetdesk.rules.records import Campaign
from fleetdesk.rules.refusal import refuse
from fleetdesk.ui import memory
from fleetdesk.ui.editors import ask, asks
from fleetdesk.ui.forms import Dialog, FormDialog, Values
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.widgets import STRETCH, button, row

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

CAMPAIGNS = f"Fleetdesk campaigns (*{campaigns.SUFFIX})"


def choose_files(
    window: "Window",
    title: str,
    kinds: str,
    take: Callable[[list[Path]], object],
    *,
    save_as: str = "",
    mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFile,
) -> None:
    """The system's own dialog. With `save_as`, a name to suggest, it is for a new file."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(window.dialog or window, title, str(memory.settings().value("folder", documents)), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(QFileDialog.FileMode.AnyFile if save_as else mode)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(file_name(save_as))

    def chosen() -> None:
        paths = [Path(name) for name in dialog.selectedFiles()]
        memory.settings().setValue("folder", str(paths[0].parent))
        window.attempt(lambda: take(paths))

    dialog.accepted.connect(chosen)
    dialog.open()


def open_campaign(window: "Window", path: Path) -> None:
    window.show_campaign(Desk(path))


def fresh_sample() -> Path:
    names = (f"Sample{f' {number}' if number > 1 else ''}{campaigns.SUFFIX}" for number in count(1))
    path = next(path for name in names if not (path := home() / name).exists())
    campaigns.create(path, sample=True)
    return path


def open_sample(window: "Window") -> None:
    open_campaign(window, fresh_sample())


def _calendar_form(dialog: FormDialog) -> None:
    """Another calendar needs a date of its own kind."""
    dialog.when_changed("calendar", lambda calendar: dialog.editors["today"].set(calendar.example))


def new(window: "Window") -> None:
    def submit(values: Values) -> None:
        values["calendar"].day(values["today"])

    def place() -> None:
        values = dialog.values()

        def create(paths: list[Path]) -> None:
            campaigns.create(paths[0], name=values["name"], calendar=values["calendar"], date=values["today"])
            open_campaign(window, paths[0])

        choose_files(window, "Where to keep the campaign", CAMPAIGNS, create, save_as=values["name"] + campaigns.SUFFIX)

    fields = asks(Campaign(name="New campaign", seed=0), "name", "calendar")
    today = ask("today", Annotated[str, about("First day")], Calendar.IMPERIAL.example)
    dialog = FormDialog(window, "New campaign", [*fields, today], submit=submit, verb="Choose where to keep it…")
    _calendar_form(dialog)
    dialog.accepted.connect(place)
    dialog.open()


def edit_campaign(window: "Window") -> None:
    campaign, keys = window.world.campaign, ("name", "calendar", "on_warning", "on_breakdown")
    today = ask(
        "today", Annotated[str, about("Today", hint="Renames the day. No time passes.")], campaign.date(campaign.now)
    )
    dialog = FormDialog(
        window,
        "Campaign",
        [
            *asks(campaign, *keys[:2]),
            today,
            "Standing orders, where a group or vehicle has none",
            *asks(campaign, *keys[2:]),
        ],
        submit=lambda values: campaigns.edit_campaign(
            window.desk, {key: values[key] for key in keys}, today=values["today"]
        ),
    )
    _calendar_form(dialog)
    dialog.open()


def open_file(window: "Window") -> None:
    choose_files(
        window, "Open a campaign", f"{CAMPAIGNS};;All files (*)", lambda paths: open_campaign(window, paths[0])
    )


def open_recent(window: "Window") -> None:
    paths = [path for path in memory.recent_campaigns() if path != window.desk.path]
    refuse(None if paths else "No other campaign has been opened yet.")
    dialog = Dialog(window, "Recent campaigns")
    grid = Grid(
        "Recent campaigns", (Column("Campaign", 26), Column("Folder")), lambda p: [Cell(p.stem), Cell(str(p.parent))]
    )

    def take() -> None:
        chosen = grid.selected()
        dialog.accept()
        if chosen:
            window.attempt(lambda: open_campaign(window, chosen[0]))

    grid.show_rows(paths)
    grid.selectRow(0)
    grid.chosen.connect(take)
    confirm = button("Open", take, primary=True)
    dialog.lay_out(grid, row(STRETCH, confirm, button("Cancel", dialog.reject)))
    confirm.setDefault(True)
    dialog.resize(620, 300)
    dialog.open()


def save_copy(window: "Window") -> None:
    def save(paths: list[Path]) -> None:
        campaigns.save_copy(window.desk, paths[0])
        window.status.setText(f"A copy is in {paths[0]}")

    campaign = window.world.campaign
    choose_files(
        window,
        "Save a copy",
        CAMPAIGNS,
        save,
        save_as=f"{campaign.name} {campaign.date(campaign.now)}{campaigns.SUFFIX}",
    )
