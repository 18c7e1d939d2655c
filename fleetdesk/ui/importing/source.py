"""A card's text, with the places marked that its values came from."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontDatabase, QFontMetricsF, QMouseEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from fleetdesk.ui import theme
from fleetdesk.ui.widgets import set_up

MAIL_WIDTH = 130


class SourceView(QPlainTextEdit):
    pointed = Signal(str)  # The key of the value that she clicked.

    def __init__(self) -> None:
        super().__init__()
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(theme.font(0.95).pointSizeF())
        set_up(
            self, accessibleName="The card's text", objectName="source", readOnly=True, tabChangesFocus=True, font=font
        )
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        self.setTabStopDistance(8 * QFontMetricsF(font).horizontalAdvance(" ") - 0.01)  # So 8 letters pass a stop.
        self._spans: dict[str, tuple[int, int]] = {}
        self.highlighted = ""

    def show_text(self, text: str, spans: Mapping[str, tuple[int, int]]) -> None:
        def place(offset: int) -> int:
            """Qt counts in UTF-16, and takes CR LF for one character."""
            return len(text[:offset].replace("\r\n", "\n").encode("utf-16-le", "replace")) // 2

        self.setExtraSelections([])
        # Mail is wrapped already, and wrapping it again would spoil its columns.
        prose = any(len(line) > MAIL_WIDTH for line in text.split("\n"))
        self.setLineWrapMode(self.LineWrapMode.WidgetWidth if prose else self.LineWrapMode.NoWrap)
        self.setPlainText(text)
        self._spans = {key: (place(start), place(end)) for key, (start, end) in spans.items()}

    def mark(self, chosen: str, doubted: Collection[str]) -> None:
        marks, c, self.highlighted = [], theme.current, ""
        for key in sorted(self._spans, key=lambda key: key == chosen):
            (start, end), cursor, look = self._spans[key], QTextCursor(self.document()), QTextCharFormat()
            cursor.setPosition(start)
            if key == chosen:
                self.setTextCursor(cursor)
                self.ensureCursorVisible()
                look.setForeground(theme.colour("white"))
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            self.highlighted = cursor.selectedText() if key == chosen else ""
            look.setBackground(theme.colour(c.accent if key == chosen else c.notice if key in doubted else c.selected))
            if key in doubted:
                look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
                look.setUnderlineColor(theme.colour(c.fair))
            marks.append(QTextEdit.ExtraSelection())
            marks[-1].cursor, marks[-1].format = cursor, look
        self.setExtraSelections(marks)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        at = self.textCursor().position()
        around = [(end - start, key) for key, (start, end) in self._spans.items() if start <= at <= end]
        if around and not self.textCursor().hasSelection():
            self.pointed.emit(min(around)[1])
