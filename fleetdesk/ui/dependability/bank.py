"""A group's chips by colour, and the bank that changes them."""

from typing import TYPE_CHECKING, Annotated

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from fleetdesk.controller import dependability
from fleetdesk.rules.card import MAX_CREDITS
from fleetdesk.rules.dependability import chips
from fleetdesk.rules.dependability.records import CHIPS
from fleetdesk.rules.fields import about
from fleetdesk.rules.report import Fact
from fleetdesk.rules.words import money, sentence
from fleetdesk.ui import theme
from fleetdesk.ui.editors import ask
from fleetdesk.ui.forms import FormDialog, Values

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

PAINTS = ("#c62f35", "#c75f0a", "#9a7b00", "#2469c9", "#23823f", "#4640a8", "#8d3fc0")  # Each bears white figures.
RADIUS, PITCH = 24, 84


class ChipTray(QWidget):
    def __init__(self, amount: int) -> None:
        super().__init__(accessibleName="Chips", accessibleDescription=chips.colour_words(amount))
        self.stack = chips.by_colour(amount)
        self.setMinimumSize(PITCH * len(PAINTS), 2 * RADIUS + 3 * self.fontMetrics().height() + 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, line, pitch = theme.current, self.fontMetrics().height(), self.width() / len(PAINTS)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, ((colour, worth), paint) in enumerate(zip(chips.COLOURS.items(), PAINTS, strict=True)):
                held, left = self.stack[colour], place * pitch
                middle = QPointF(left + pitch / 2, RADIUS + 2)
                painter.setPen(QPen(theme.colour(paint), 2))
                painter.setBrush(theme.colour(paint if held else c.window))
                painter.drawEllipse(middle, RADIUS, RADIUS)
                painter.setPen(QPen(theme.colour("white" if held else c.line), 3, Qt.PenStyle.DotLine))
                painter.drawEllipse(middle, RADIUS - 4, RADIUS - 4)
                painter.setFont(theme.font(1.2, bold=True))
                painter.setPen(theme.colour("white" if held else c.muted))
                painter.drawText(QRectF(left, 2, pitch, 2 * RADIUS), Qt.AlignmentFlag.AlignCenter, f"{held:,}")
                painter.setFont(self.font())
                for down, words in enumerate((sentence(colour), f"{worth:,}", chips.RARITY.get(colour, ""))):
                    painter.setPen(theme.colour(c.muted if down else c.ink))
                    area = QRectF(left, 2 * RADIUS + 8 + down * line, pitch, line)
                    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, words)


def visit_bank(window: "Window") -> None:
    key, name = window.group().id, window.group().name
    held = window.world.purse(key, CHIPS)

    def preview(values: Values) -> list[Fact]:
        given = chips.credits_for(window.world, values["chips"])
        return [
            Fact("The purse holds", f"{money(held, CHIPS)} and {money(window.world.purse(key))}"),
            Fact("The bank gives", money(given), "House: a bank gives credits for chips, never the reverse."),
        ]

    dialog = FormDialog(
        window,
        f"Chips of {name}",
        [ask("chips", Annotated[int, about("Chips to change", 0, MAX_CREDITS)], max(0, held))],
        submit=lambda values: dependability.change_chips(window.desk, key, values["chips"], waive=values["waive"]),
        preview=preview,
        verb="Change for credits",
        intro=chips.ABOUT,
        body=ChipTray(held),
    )
    dialog.setMinimumWidth(PITCH * len(PAINTS) + 40)
    dialog.open()
