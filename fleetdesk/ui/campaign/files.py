"""Making, opening and copying campaigns."""

import os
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
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.ui import memory
from fleetdesk.ui.editors import ask, asks
from fleetdesk.ui.forms import Dialog, FormDialog, Values
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.waiting import waiting
from fleetdesk.ui.widgets import STRETCH, button, row, window_title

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
    overwrite: bool = True,
    mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFile,
) -> None:
    """The system's own dialog. With `save_as`, a name to suggest, it is for a new file.

    Unless `overwrite`, it does not offer to replace a file, and `take` must refuse to.
    """
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(
        window.dialog or window, window_title(title), str(memory.settings().value("folder", documents)), kinds
    )
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(QFileDialog.FileMode.AnyFile if save_as else mode)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not overwrite)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(file_name(save_as))

    def chosen() -> None:
        paths = [Path(name) for name in dialog.selectedFiles()]
        memory.settings().setValue("folder", str(paths[0].parent))
        window.attempt_soon(lambda: take(paths))

    dialog.accepted.connect(chosen)
    dialog.open()


def open_campaign(window: "Window", path: Path) -> None:
    try:
        desk = Desk(path)
    except Refusal as refusal:
        if not offer_backup(window, path, refusal):
            raise
    else:
        window.show_campaign(desk)


def offer_backup(window: "Window", path: Path, refusal: Refusal) -> bool:
    """If the campaign would not open because it is damaged or gone, and it has a good backup."""
    from fleetdesk.controller.backups import Damaged
    from fleetdesk.ui.backups import dialogs

    lost = isinstance(refusal, Damaged) or not os.path.lexists(path)
    return lost and dialogs.offer_backup(window, path, str(refusal))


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

    def place(values: Values, title: str = "Where to keep the campaign") -> None:
        def create(paths: list[Path]) -> None:
            if os.path.lexists(paths[0]):
                place(values, f"{paths[0].name} already exists: choose another name")
            campaigns.create(paths[0], name=values["name"], calendar=values["calendar"], date=values["today"])
            open_campaign(window, paths[0])

        choose_files(window, title, CAMPAIGNS, create, save_as=values["name"] + campaigns.SUFFIX, overwrite=False)

    fields = asks(Campaign(name="New campaign", seed=0), "name", "calendar")
    today = ask("today", Annotated[str, about("First day")], Calendar.IMPERIAL.example)
    dialog = FormDialog(window, "New campaign", [*fields, today], submit=submit, verb="Choose where to keep it…")
    _calendar_form(dialog)
    dialog.accepted.connect(lambda: place(dialog.values()))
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
            window.attempt_soon(lambda: open_campaign(window, chosen[0]))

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
        from fleetdesk.controller import backups

        with waiting(window, "Saving a copy…") as pulse:
            backups.save_copy(window.desk, paths[0], pulse)
        if backups.can_be_written(window.desk):
            window.status.setText(f"A copy is in {paths[0]}")
        else:
            open_campaign(window, paths[0])

    campaign = window.world.campaign
    choose_files(
        window,
        "Save a copy",
        CAMPAIGNS,
        save,
        save_as=f"{campaign.name} {campaign.date(campaign.now)}{campaigns.SUFFIX}",
    )
