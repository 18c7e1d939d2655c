"""The Ledger tab: every credit in or out, newest first."""

from typing import TYPE_CHECKING

from fleetdesk.controller import reading
from fleetdesk.rules.describe import entry_subject
from fleetdesk.rules.events import Line
from fleetdesk.rules.report import Tone
from fleetdesk.rules.words import money
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.header import purse_words
from fleetdesk.ui.panels.tabs import Panel
from fleetdesk.ui.widgets import STRETCH, Text, column, row

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


class LedgerPanel(Panel):
    MANUAL = "travel-and-money"

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        columns = (
            Column("Date", 10),
            Column("For", 20, names=True),
            Column("Cause", hint="Double-click a line to find it in the log."),
            Column("Amount", 16, numbers=True),
            Column("Balance", 16, numbers=True),
        )
        self.grid = Grid("Ledger", columns, self._cells, "No money has come or gone. Press Income to enter some.")
        self.grid.chosen.connect(lambda line: window.log.go_to(line.cause))
        self.purse = Text(bold=True)
        buttons = map(window.commands.button, ("income", "expense"))
        self.setLayout(column((self.grid, 1), row(*buttons, STRETCH, self.purse, spacing=4)))

    def refresh(self) -> None:
        desk, group = self.main.desk, self.main.group_id
        only = reading.Filter(group=group)
        lines = reading.lines(desk, only) if group else []
        self.grid.show_rows(lines, lambda last: reading.lines(desk, only, past=last.id))
        self.purse.show_text(f"Purse: {purse_words(desk.world, group)}" if group else "", "The sum of all these lines.")

    def _cells(self, line: Line) -> list[Cell]:
        world, cause = self.main.world, line.cause
        amount = "+" * (line.amount > 0) + money(line.amount, line.currency)
        return [
            Cell(world.campaign.date(cause.at), world.campaign.moment(cause.at), Tone.IDLE),
            Cell(entry_subject(world, cause)),
            Cell(cause.event.text()),
            Cell(amount, tone=Tone.GOOD if line.amount > 0 else Tone.PLAIN),
            Cell(money(line.balance, line.currency), tone=Tone.DOWN if line.balance < 0 else Tone.PLAIN),
        ]
