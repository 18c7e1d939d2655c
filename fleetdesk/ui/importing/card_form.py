"""A design's values under review, each with its doubt or its want beneath it."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QPlainTextEdit, QScrollArea, QWidget

from fleetdesk.controller.imports import EXTRAS, TAKES, Candidate, title_of
from fleetdesk.rules.card import Card, Craft
from fleetdesk.rules.fields import fields_of
from fleetdesk.rules.words import sentence
from fleetdesk.ui.widgets import Text, button, column, holding, is_enter, row, set_up, tip

KEYS = [key for key in TAKES if key not in ("rules", EXTRAS)]
KEYS.insert(KEYS.index("power"), EXTRAS)  # With the others that rules may need, where no scrolling hides it.
LONG = ("systems", "figures")
PADDING = 7  # Pixels, so that one line is as high as any other editor.
CHOICES = {"craft": ["", *Craft], "purifier": ["no", "yes"]}


class Note(QWidget):
    """Says in words, as well as colour, what is the matter with a value."""

    def __init__(self, key: str) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setObjectName("waiting")
        self.doubt, self.fault = Text(wrap=True), Text(wrap=True, problem=True)
        self.settle = set_up(button("It is right", lambda: None), objectName=f"settle_{key}")
        self.setLayout(row((self.doubt, 1), (self.fault, 1), self.settle, margin=6))

    def say(self, fault: str, doubt: str, *, empty: bool) -> None:
        self.settle.setText("Leave empty" if empty else "It is right")
        self.fault.show_text(f"{fault} {doubt}".strip() if fault else "")
        self.doubt.show_text(f"Check: {doubt}" if doubt and not fault else "")
        self.settle.setHidden(bool(fault) or not doubt)
        self.setHidden(not (fault or doubt))


class LongValue(QPlainTextEdit):
    """An editor that wraps and grows, so that a whole list can be checked at a glance."""

    textEdited = Signal(str)

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True, placeholderText="not stated")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(2)
        self.textChanged.connect(self._fit)
        self.textChanged.connect(lambda: self.textEdited.emit(self.toPlainText()))

    def show_text(self, text: str) -> None:
        with QSignalBlocker(self):
            self.setPlainText(text)
        self._fit()

    def _fit(self) -> None:
        layout, blocks = self.document().documentLayout(), range(self.blockCount())
        height = sum(layout.blockBoundingRect(self.document().findBlockByNumber(n)).height() for n in blocks)
        self.setFixedHeight(round(height) + PADDING)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore() if is_enter(event) else super().keyPressEvent(event)


class CardForm(QScrollArea):
    chosen = Signal(str)  # The key of the value that has the focus.
    corrected = Signal()

    def __init__(self) -> None:
        super().__init__()
        set_up(self, widgetResizable=True, frameShape=QScrollArea.Shape.NoFrame, focusPolicy=Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.editors: dict[str, QLineEdit | LongValue | QComboBox] = {}
        self.notes: dict[str, Note] = {}
        self._one: Candidate | None = None
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(3)
        self._grid.setColumnStretch(1, 1)
        body = column(self._grid, None)
        body.setContentsMargins(0, 0, 4, 0)
        self.setWidget(holding(body))

    def fill(self) -> None:
        """Once it is in its dialog: Qt styles every editor afresh each time that the form gets a new ancestor."""
        for place, key in enumerate(KEYS):
            self.editors[key] = editor = self._editor(key)
            unit = fields_of(Card)[key].unit * (key != "price")
            self._grid.addWidget(Text(title_of(key)), 2 * place, 0)
            self._grid.addLayout(row((editor, 1), *[Text(unit, muted=True) for _ in unit[:1]]), 2 * place, 1)

    def _add_note(self, key: str) -> None:
        self.notes[key] = note = Note(key)
        note.settle.clicked.connect(partial(self._settle, key))
        self._grid.addWidget(note, 2 * KEYS.index(key) + 1, 0, 1, 2)
        self.setTabOrder(self.editors[key], note.settle)

    def _editor(self, key: str) -> QLineEdit | LongValue | QComboBox:
        editor: QLineEdit | LongValue | QComboBox
        if key in CHOICES:
            editor = QComboBox()
            editor.addItems([sentence(choice or "not stated") for choice in CHOICES[key]])
            editor.activated.connect(lambda place: self._correct(key, CHOICES[key][place]))
        else:
            blank = "nothing more" if key == EXTRAS else "not stated"
            editor = LongValue() if key in LONG else QLineEdit(placeholderText=blank)
            editor.textEdited.connect(partial(self._correct, key))
        editor.installEventFilter(self)
        hint = tip(f"{sentence(TAKES[key])}.")
        return set_up(editor, objectName=key, accessibleName=title_of(key), toolTip=hint)

    def show_candidate(self, one: Candidate) -> None:
        self._one = one
        for key, editor in self.editors.items():
            if isinstance(editor, QComboBox):
                editor.setCurrentIndex(CHOICES[key].index(one.shown(key)))
            elif isinstance(editor, LongValue):
                editor.show_text(one.shown(key))
            else:
                editor.setText(one.shown(key))
                editor.setCursorPosition(0)

    def show_notes(self, *, as_vehicle: bool) -> list[str]:
        """Returns the keys that want her attention, those that stop the import first."""
        one = self._one
        assert one is not None
        faults = one.faults(as_vehicle=as_vehicle)
        wanting = [key for key in (*faults, *one.doubts) if key in self.editors]
        for key in set(wanting) - self.notes.keys():
            self._add_note(key)
        for key, note in self.notes.items():
            note.say(faults.get(key, ""), one.doubts.get(key, ""), empty=key in one.doubts and not one.shown(key))
        return wanting

    def go_to(self, key: str) -> None:
        if key in self.editors:
            self.editors[key].setFocus()
            self.ensureWidgetVisible(self.editors[key], 0, 70)

    def _correct(self, key: str, typed: str) -> None:
        assert self._one is not None
        self._one.correct(key, typed)
        self.corrected.emit()

    def _settle(self, key: str) -> None:
        assert self._one is not None
        self._one.doubts.pop(key, None)
        self.editors[key].setFocus()
        self.corrected.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.FocusIn and watched.objectName() in self.editors:
            self.chosen.emit(watched.objectName())
        elif event.type() is QEvent.Type.Wheel and isinstance(watched, QComboBox):
            event.ignore()  # Scrolling the form must not change a value.
            return True
        return super().eventFilter(watched, event)
