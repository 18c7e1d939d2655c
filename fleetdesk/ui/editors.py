"""An editor for any field, chosen by its annotation."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from fleetdesk.rules.fields import Field, field, fields_of
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.words import number, sentence
from fleetdesk.rules.world import World
from fleetdesk.ui.widgets import literal, tip

Options = Sequence[tuple[str, Any]]  # Words and values.
SPIN_UP_TO, ONE_LINE = 1000, 1000
DIFFERS = "they differ"


class Ask(Struct):
    """A field to fill in, and where it starts."""

    field: Field
    value: Any = None
    options: Options | None = None
    parse: Callable[[str], Any] | None = None  # For text with a grammar of its own. `value` is then that text.


def ask(name: str, annotation: Any, value: Any = None, options: Options | None = None) -> Ask:
    return Ask(field(name, annotation), value, options)


def asks(record: Struct, *names: str, **options: Options) -> list[Ask]:
    """Some of a record's own fields, with their present values."""
    return [Ask(fields_of(type(record))[name], getattr(record, name), options.get(name)) for name in names]


def asks_of_all(records: Sequence[Struct], *names: str) -> list[Ask]:
    """A field in which they differ starts at no value, since the first one's would pass for that of them all."""
    found = asks(records[0], *names)
    for one in found:
        spec = one.field
        if all(getattr(record, spec.name) == one.value for record in records):
            continue
        choices = [("Yes", True), ("No", False)] if spec.kind is bool else [(sentence(c), c) for c in spec.choices]
        if choices:
            one.value, one.options = DIFFERS, [(sentence(DIFFERS), DIFFERS), *choices]
        else:
            one.value = None
            one.field = replace(spec, annotation=spec.annotation | None, optional=True, blank=DIFFERS)
    return found


def options_for(world: World, asked: Field, group: int | None = None) -> Options | None:
    """What a field may be, if it is one of a list."""
    rows: Sequence[Any]
    if asked.refers == "crew":
        rows = world.crew.of(group or 0)
    elif asked.refers == "group":
        rows = [each for each in world.groups.values() if not each.disbanded]
    elif asked.refers == "place":
        rows = list(world.places.values())
    else:
        return [(sentence(choice), choice) for choice in asked.choices] or None
    return [(row.name, row.id) for row in rows]


def shown(world: World, asked: Field, value: Any) -> str:
    if value is None:
        return asked.blank
    if asked.refers:
        return str({"crew": world.crew, "group": world.groups, "place": world.places}[asked.refers][value].name)  # type: ignore[index]
    if asked.unit == "date":
        return world.campaign.date(value)
    return number(value) if asked.kind in (int, float) else str(value)


class Editor:
    """A widget, a signal for when it changes, and the way to read and set its value."""

    widget: QWidget
    changed: SignalInstance

    def __init__(self, world: World, asked: Ask, group: int | None = None) -> None:
        self.world, self.asked, spec = world, asked, asked.field
        options = asked.options if asked.options is not None else options_for(world, spec, group)
        self._values: list[Any] = []
        if options is not None:
            self.widget = combo = QComboBox()
            combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            combo.setMinimumContentsLength(14)
            self.changed = combo.currentIndexChanged
            self.set_options(options)
        elif spec.kind is bool:
            self.widget = box = QCheckBox(literal(spec.title))
            self.changed = box.toggled
        elif spec.kind is int and not (spec.optional or asked.parse) and (spec.high or SPIN_UP_TO + 1) <= SPIN_UP_TO:
            self.widget = spin = QSpinBox(minimum=int(spec.low or 0), maximum=int(spec.high or 0))
            self.changed = spin.valueChanged
        elif spec.kind is str and (spec.high or 0) > ONE_LINE:
            self.widget = notes = QPlainTextEdit(tabChangesFocus=True)
            notes.setFixedHeight(notes.fontMetrics().lineSpacing() * 4)
            self.changed = notes.textChanged
        else:
            self.widget = line = QLineEdit(placeholderText=spec.blank if spec.optional else "")
            self.changed = line.textChanged
        self.widget.setObjectName(spec.name)
        self.widget.setAccessibleName(spec.title)
        self.widget.setToolTip(tip(spec.hint))
        self.set(asked.value)

    def set_options(self, options: Options) -> None:
        """Keeps the choice if it is still among them."""
        assert isinstance(self.widget, QComboBox)
        spec, kept = self.asked.field, self._values[self.widget.currentIndex()] if self._values else None
        options = [(sentence(spec.blank), None)] * spec.optional + list(options)
        blocked = self.widget.blockSignals(True)
        self._values = [value for _, value in options]
        self.widget.clear()
        self.widget.addItems([words for words, _ in options])
        self.set(kept)
        self.widget.blockSignals(blocked)

    def set(self, value: Any) -> None:
        match self.widget:
            case QComboBox() as combo:
                combo.setCurrentIndex(self._values.index(value) if value in self._values else 0)
            case QCheckBox() as box:
                box.setChecked(bool(value))
            case QSpinBox() as spin:
                spin.setValue(value or 0)
            case QPlainTextEdit() as notes:
                notes.setPlainText(value or "")
            case QLineEdit() as line:
                plain = value is None or self.asked.parse
                line.setText((value or "") if plain else shown(self.world, self.asked.field, value))
                line.setCursorPosition(0)
                self._set = line.text(), value

    def get(self) -> Any:
        """Refuses what the field cannot be."""
        spec = self.asked.field
        match self.widget:
            case QComboBox() as combo:
                refuse(None if self._values else f"There is no {spec.title.lower()} to choose.")
                return self._values[combo.currentIndex()]
            case QCheckBox() as box:
                return box.isChecked()
            case QSpinBox() as spin:
                return spin.value()
            case QPlainTextEdit() as notes:
                value = notes.toPlainText()
            case QLineEdit() as line if self.asked.parse:
                return self.asked.parse(line.text())
            case QLineEdit() as line:
                # What is shown may be rounded, so text that she has not touched keeps its exact value.
                untouched = line.text() == self._set[0] and self._set[1] is not None
                value = self._set[1] if untouched else self._read(line.text().strip())
        refuse(spec.problem(value))
        return value

    def _read(self, text: str) -> Any:
        spec = self.asked.field
        if spec.kind is str or (spec.optional and not text):
            return text if text or not spec.optional else None
        if spec.unit == "date":
            return self.world.campaign.start_of(text)
        from fleetdesk.cards import quantities

        digits = text.removeprefix(spec.unit).removesuffix(spec.unit).strip().replace("−", "-")
        sign, digits = (-1, digits[1:]) if digits[:1] == "-" else (1, digits.removeprefix("+"))
        found = quantities.number(digits)
        if found is None or found.span != (0, len(digits)) or (spec.kind is int and found.value % 1):
            raise Refusal(f"{spec.title} takes {'a whole' if spec.kind is int else 'a'} number, not “{text[:40]}”.")
        return spec.kind(sign * quantities.decimal(digits))
