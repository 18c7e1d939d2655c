"""One page at a time. Later pages are laid out in idle moments, so a great fleet shows as soon as one ship."""

from collections.abc import Iterator

from PySide6.QtCore import QDeadlineTimer, QEvent, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QScrollArea, QWidget

from fleetdesk.sheets.marks import Page, paint_page
from fleetdesk.ui import theme
from fleetdesk.ui.widgets import STRETCH, Text, button, column, row, set_up

AHEAD = 300  # Pages laid out beyond the one that is shown.
SLICE = 15  # Milliseconds.
BORDER = 10


class Paper(QWidget):
    page: Page | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(theme.current.line))
            if self.page is not None:
                room = QRectF(self.rect()).adjusted(BORDER, BORDER, -BORDER, -BORDER)
                area = QRectF(room.topLeft(), self.page.size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
                area.moveCenter(room.center())
                painter.fillRect(area, Qt.GlobalColor.white)
                paint_page(painter, self.page, area)


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        self.number = 0
        self._rest: Iterator[Page] | None = None
        self._idle = QTimer(self, singleShot=True)
        self._idle.timeout.connect(self._lay_out_more)
        self.paper, self.place = Paper(), Text()
        self._scroll = set_up(QScrollArea(), widgetResizable=True, accessibleName="Preview")
        self._scroll.setWidget(self.paper)
        self._scroll.viewport().installEventFilter(self)
        self._back = button("‹ Previous", lambda: self.turn(-1), "Page Up")
        self._on = button("Next ›", lambda: self.turn(1), "Page Down")
        self._back.setShortcut(QKeySequence.StandardKey.MoveToPreviousPage)
        self._on.setShortcut(QKeySequence.StandardKey.MoveToNextPage)
        self._wide = set_up(QCheckBox("Fit the &width"), objectName="wide")
        self._wide.toggled.connect(self._fit)
        self.setLayout(column((self._scroll, 1), row(self._back, self._on, self.place, STRETCH, self._wide)))

    @property
    def complete(self) -> bool:
        return self._rest is None

    def show_pages(self, pages: Iterator[Page]) -> None:
        self.pages, self.number, self._rest = [], 0, pages
        self._lay_out_more()

    def pause(self) -> None:
        self._idle.stop()

    def turn(self, by: int) -> None:
        self.number = max(0, min(self.number + by, len(self.pages) - 1))
        self._scroll.verticalScrollBar().setValue(0)
        self._lay_out_more()

    def _lay_out_more(self) -> None:
        rest, self._rest = self._rest, None  # If it fails, it is not asked again.
        try:
            deadline = QDeadlineTimer(SLICE)
            for page in rest or ():
                self.pages.append(page)
                if deadline.hasExpired():
                    self._rest = rest
                    break
        finally:
            self._show()
        if not self.complete and len(self.pages) < self.number + AHEAD:
            self._idle.start()

    def _show(self) -> None:
        page = self.pages[self.number] if self.pages else None
        if page is not self.paper.page:
            self.paper.page = page
            self.paper.update()
            self._fit()
        self.place.show_text(f"Page {self.number + 1:,} of {len(self.pages):,}{'+' * (not self.complete)}" * bool(page))
        self._back.setEnabled(self.number > 0)
        self._on.setEnabled(self.number + 1 < len(self.pages))

    def _fit(self) -> None:
        page, wide = self.paper.page, self._wide.isChecked()
        policy = Qt.ScrollBarPolicy
        self._scroll.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOn if wide else policy.ScrollBarAlwaysOff)
        tall = self._scroll.viewport().width() * page.size.height() / page.size.width() if page and wide else 0
        self.paper.setMinimumSize(QSize(0, round(tall)))

    def eventFilter(self, watched: object, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self._fit()
        return False
