"""Making a checkpoint, going back to a backup, and what is offered when a campaign will not open."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from fleetdesk.controller import backups
from fleetdesk.controller.backups import Backup, Damaged
from fleetdesk.controller.desk import Desk
from fleetdesk.controller.folders import backups_of
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.report import Fact, Tone
from fleetdesk.rules.words import sentence
from fleetdesk.ui.editors import Ask
from fleetdesk.ui.forms import Dialog, Facts, FormDialog, Values
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.waiting import waiting
from fleetdesk.ui.widgets import STRETCH, Text, button, row

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

COLUMNS = (Column("Game date", 16), Column("Checkpoint"), Column("Made", 17), Column("Size", 9, numbers=True))
CHECKING = "Copying and checking the campaign…"


def ask_for_checkpoint(window: "Window") -> None:
    def submit(values: Values) -> None:
        window.desk.catch_up()
        with waiting(window, CHECKING) as pulse:
            made = backups.checkpoint(window.desk.path, values["name"], pulse)
        window.status.setText(f"Made the checkpoint {backups.title(made)}.")

    FormDialog(
        window,
        "Make a checkpoint",
        [Ask(backups.CHECKPOINT, "")],
        submit=submit,
        verb="Make it",
        intro="A copy of the campaign as it is now, such as “before the raid”. It is kept until you delete it.",
        rehearse=False,
    ).open()


def _open_as_copy(window: "Window", path: Path, backup: Backup) -> None:
    with waiting(window, CHECKING) as pulse:
        copy = backups.recover(path, backup, pulse)
    window.show_campaign(Desk(copy))
    window.status.setText(f"{sentence(backups.title(backup))} is open as {copy}")


class BackupsDialog(Dialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window, "Backups and checkpoints")
        self._folder = backups_of(window.desk.path)
        self.grid = Grid("Backups", COLUMNS, self._cells, "None yet. One is made by itself every ten minutes of play.")
        self.grid.setSelectionMode(Grid.SelectionMode.SingleSelection)
        self.problem = Text(problem=True, wrap=True)
        self.confirm = button("Restore", lambda: self._do(self._restore), primary=True)
        self.confirm.setDefault(True)
        as_copy = button("Open as a copy", lambda: self._do(self._copy), "In a new file. This campaign stays as it is.")
        where = Text(muted=True, elide=True)
        where.show_text(f"Kept in {self._folder}")
        self.lay_out(
            Text("Restoring loses nothing: the campaign as it is now becomes a checkpoint first.", wrap=True),
            (self.grid, 1),
            where,
            self.problem,
            row(
                button("Delete…", lambda: self._do(self._delete)),
                STRETCH,
                as_copy,
                self.confirm,
                button("Close", self.reject),
            ),
        )
        self.resize(720, 440)
        self._fill()

    def _fill(self) -> None:
        self.problem.show_text("")
        self.grid.show_rows(backups.listed(self.main.desk.path, self.main.world.campaign.seed))
        self.grid.selectRow(0)

    def _cells(self, backup: Backup) -> list[Cell]:
        note, origin = backup.note, ""
        if note.seed != self.main.world.campaign.seed:
            origin = f" · another campaign, {note.campaign}"
        elif backup.path.parent != self._folder:
            origin = f" · from the file {backup.path.parent.name.rpartition(' ')[0]}"
        return [
            Cell(note.date, bold=True),
            Cell((note.name or "automatic") + origin, tone=Tone.PLAIN if note.name else Tone.IDLE),
            Cell(backups.made(backup)),
            Cell(f"{backup.size / 1e6:,.1f} MB"),
        ]

    def _do(self, act: Callable[[Backup], None]) -> None:
        def on_chosen() -> None:
            if not (chosen := self.grid.selected()):
                raise Refusal("Select a backup in the list first.")
            act(chosen[0])

        self.main.attempt(on_chosen, refused=lambda refusal: self.problem.show_text(str(refusal)))

    def _restore(self, backup: Backup) -> None:
        try:
            with waiting(self.main, CHECKING) as pulse:
                backups.restore(self.main.desk, backup, pulse)
        except Damaged as damage:
            raise Refusal(f"{damage} It is left as it is. Press Open as a copy instead.") from damage
        self.accept()
        self.main.status.setText(f"Restored {backups.title(backup)}. What it replaced is a checkpoint.")

    def _copy(self, backup: Backup) -> None:
        _open_as_copy(self.main, self.main.desk.path, backup)
        self.accept()

    def _delete(self, backup: Backup) -> None:
        words = f"Delete {backups.title(backup)}? This cannot be undone."
        asking = FormDialog(
            self.main, "Delete", submit=lambda _: backups.remove(backup), verb="Delete", intro=words, rehearse=False
        )
        asking.accepted.connect(self._fill)
        asking.open()


def offer_backup(window: "Window", path: Path, why: str) -> bool:
    """False if it has none that is good."""
    with waiting(window, "Looking for a good backup…") as pulse:
        backup = backups.newest_good(path, pulse)
    if backup is None:
        return False
    note, facts = backup.note, Facts()
    named = [Fact("Checkpoint", note.name)] if note.name else []
    facts.show_facts(
        [Fact("Campaign", note.campaign), Fact("Game date", note.date), *named, Fact("Made", backups.made(backup))]
    )
    kept = " It has been left as it is." * path.exists()
    FormDialog(
        window,
        "Open the newest good backup?",
        submit=lambda _: _open_as_copy(window, path, backup),
        verb="Open the backup",
        intro=f"{why}{kept} This backup has just been checked, and will open as a new file.",
        body=facts,
        rehearse=False,
    ).open()
    return True
