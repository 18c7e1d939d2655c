"""Small parts. Qt reads markup in labels and tooltips, and & in buttons; these keep the referee's text as typed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from fleetdesk.ui import theme

Q = TypeVar("Q", bound=QObject)
STRETCH = None
Part = QWidget | QLayout | None | tuple[QWidget | QLayout, int]  # None is a stretch, and a pair has its stretch factor.


def set_up(made: Q, **properties: object) -> Q:
    """Set Qt properties by name. PySide's constructors take them too, but its type stubs omit inherited ones."""
    for name, value in properties.items():
        if not made.setProperty(name, value):
            raise TypeError(f"{type(made).__name__} has no property {name} that can be {value!r}")
    return made


def tip(text: str) -> str:
    """Plain text as a tooltip, which also makes it wrap."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """For a button, tab or menu."""
    return text.replace("&", "&&")


def window_title(text: str) -> str:
    return text.replace("[*]", "[*][*]")


class Text(QLabel):
    """Plain text. With `elide` it gives way when room is short, and ends in an ellipsis."""

    def __init__(
        self,
        text: str = "",
        *,
        scale: float = 1,
        bold: bool = False,
        muted: bool = False,
        problem: bool = False,
        wrap: bool = False,
        elide: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.setProperty("muted", muted)
        self.setProperty("problem", problem)
        self._elide = elide
        if bold or scale != 1:
            self.setFont(theme.font(scale, bold=bold))

    def show_text(self, text: str, why: str = "") -> None:
        """Hidden while it has nothing to say."""
        self.setText(text)
        self.setToolTip(tip(why or (text if self._elide else "")))
        self.setHidden(not text)

    def minimumSizeHint(self) -> QSize:
        size = super().minimumSizeHint()
        return QSize(min(size.width(), 30), size.height()) if self._elide else size

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._elide:
            super().paintEvent(event)
            return
        # What is bold is a name, and copies differ at its end.
        mode = Qt.TextElideMode.ElideMiddle if self.font().bold() else Qt.TextElideMode.ElideRight
        text = self.fontMetrics().elidedText(self.text(), mode, self.width() + 1)
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.contentsRect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


class Line(QLineEdit):
    """A field of the main window. It leaves the keys for undo, redo and Edit to the window."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey
            edit = event.keyCombination() == Qt.Modifier.CTRL | Qt.Key.Key_E
            if edit or event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Button(QPushButton):
    """Enter presses the button in focus, and not the dialog's default."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.click() if is_enter(event) else super().keyPressEvent(event)


class Entry(QLineEdit):
    """A field in a dialog whose Enter is its own, and does not go on to press the default button."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if is_enter(event):
            event.accept()


def button(text: str, pressed: Callable[[], object], hint: str = "", *, primary: bool = False) -> QPushButton:
    made = Button(literal(text))
    made.setToolTip(tip(hint))
    made.setProperty("primary", primary)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: pressed())
    return made


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, margin, spacing)


def scrolling_table(titles: Sequence[str], rows: Iterable[Sequence[QWidget]], tallest: int) -> QScrollArea:
    """Rows of widgets under headings. The first column takes the spare room."""
    table = QGridLayout()
    table.setHorizontalSpacing(14)
    table.setVerticalSpacing(3)
    table.setColumnStretch(0, 1)
    for line, widgets in enumerate([[Text(title, muted=True) for title in titles], *rows]):
        for place, widget in enumerate(widgets):
            table.addWidget(widget, line, place)
    area, inside = QScrollArea(widgetResizable=True), holding(column(table, STRETCH, margin=8))
    area.setObjectName("table")
    area.setWidget(inside)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setMinimumHeight(min(tallest, inside.sizeHint().height() + 4))
    return area


def in_reading_order(item: QWidget | QLayout | None) -> Iterator[QWidget]:
    """The visible controls that Tab can reach, as they are laid out."""
    parts: Sequence[QWidget | QLayout | None] = ()
    if isinstance(item, QLayout):
        parts = [each.widget() or each.layout() for each in map(item.itemAt, range(item.count())) if each]
    elif item is None or not item.isVisible():
        return
    elif isinstance(item, QSplitter):
        parts = [item.widget(place) for place in range(item.count())]
    elif isinstance(item, QTabWidget):
        parts = [item.tabBar(), item.currentWidget()]
    elif item.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield item
    else:
        parts = [item.layout()]
    for part in parts:
        yield from in_reading_order(part)


def holding(layout: QLayout, name: str = "") -> QWidget:
    """A widget around a layout. A name picks its look from the theme."""
    widget = QWidget()
    widget.setObjectName(name)
    widget.setLayout(layout)
    return widget
