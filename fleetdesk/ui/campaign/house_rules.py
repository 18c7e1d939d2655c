"""Every house rule in one place: settings, tables, and which rolls the players make."""

from functools import partial
from itertools import chain, groupby, pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialogButtonBox,
    QFormLayout,
    QFrame,
    QListWidget,
    QListWidgetItem,
    QScrollArea,
    QStackedWidget,
    QWidget,
)

from fleetdesk.controller import house
from fleetdesk.rules.dice import THROWS, Throw, dice_words
from fleetdesk.rules.fields import fields_of
from fleetdesk.rules.house import TableSpec, table_for
from fleetdesk.rules.records import RealDice
from fleetdesk.rules.report import Fact
from fleetdesk.rules.system import SYSTEMS, rules_of
from fleetdesk.rules.table import Settings, record_types
from fleetdesk.rules.world import World
from fleetdesk.ui import theme
from fleetdesk.ui.campaign.table_editor import TableEditor
from fleetdesk.ui.editors import asks
from fleetdesk.ui.forms import Form, FormDialog, Values
from fleetdesk.ui.widgets import STRETCH, Text, button, column, holding, row, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

PRESETS = {  # By whether it is the quieter.
    False: "Every setting and table as it came.",
    True: "Wear Value rolls once in six periods, so a maintained ship at wear 5 breaks down about once a month.",
}


REAL_DICE = "Real dice"

Subject = type[Settings] | TableSpec | None  # Of a page. None is real dice.


def _scrolling(page: QWidget) -> QScrollArea:
    area = set_up(QScrollArea(), widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
    area.setWidget(holding(column(page, STRETCH, margin=4)))
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


class DicePage(QWidget):
    """Which rolls the players make."""

    def __init__(self, world: World) -> None:
        super().__init__()
        real = {kind.throw for kind in world.table(RealDice).values()}
        games = {
            each: system.title
            for system in SYSTEMS.values()
            for each in vars(system.throws).values()
            if isinstance(each, Throw)
        }
        offered = [each for each in THROWS.values() if each.for_players]
        offered.sort(key=lambda each: games.get(each, ""), reverse=True)
        self._boxes: dict[str, QCheckBox] = {}
        rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addRow(Text("The run stops for each that you tick, and you type what the players rolled.", wrap=True))
        for game, throws in groupby(offered, lambda each: games.get(each, "Any rules")):
            rows.addRow(Text(game, bold=True))
            for each in throws:
                box = QCheckBox(f"{each.label} ({dice_words(each.count, each.sides)})")
                self._boxes[each.key] = set_up(box, objectName=each.key, checked=each.key in real)
                rule = Text(muted=True, elide=True)
                rule.show_text(each.rule)
                rows.addRow(box, rule)

    def ticked(self) -> list[str]:
        return [key for key, box in self._boxes.items() if box.isChecked()]


def _chapters() -> list[dict[str, Subject]]:
    """By title: each game's settings with its tables, and then what belongs to no one game."""
    pages: dict[str, Subject] = {page.TITLE: page for page in record_types(Settings)}
    chapters = []
    for system in sorted(SYSTEMS.values(), key=lambda system: system.title, reverse=True):
        own = {title: pages.pop(title) for title in list(pages) if title.startswith(system.title)}
        chapters.append(own | {spec.title: spec for spec in system.tables})
    return [*chapters, *({title: page} for title, page in pages.items()), {REAL_DICE: None}]


class HouseRulesDialog(FormDialog):
    """A page is made when it is first wanted, and only those that were made are saved."""

    def __init__(self, window: "Window") -> None:
        self._subjects: dict[str, Subject] = {}
        self._made: dict[str, QWidget] = {}
        self._forms: dict[type[Settings], Form] = {}
        self._tables: list[TableEditor] = []
        self._dice: DicePage | None = None
        self._contents, self._pages = set_up(QListWidget(), accessibleName="Pages", spacing=2), QStackedWidget()
        for chapter in _chapters():
            self._subjects |= chapter
            for place, title in enumerate(chapter):
                QListWidgetItem(title, self._contents).setFont(theme.font(1, bold=not place))
        self._contents.setFixedWidth(self._contents.sizeHintForColumn(0) + 36)
        super().__init__(
            window,
            "House rules",
            submit=self._save,
            intro="A change applies from now on, and is written in the log.",
            body=row(self._contents, (self._pages, 1), spacing=12),
        )
        for text, quieter in (("As written", False), ("Quieter", True)):
            preset = button(text, partial(self._use_preset, text, quieter=quieter), PRESETS[quieter])
            self.buttons.addButton(preset, QDialogButtonBox.ButtonRole.ResetRole)
        self._contents.currentTextChanged.connect(lambda title: self._pages.setCurrentWidget(self._page(title)))
        followed = (rules_of(window.world.vehicles[key]).title for key in window.scope())
        self._turn_to(next(chain(followed, self._subjects)))
        self.resize(880, 620)

    def _page(self, title: str) -> QWidget:
        if title in self._made:
            return self._made[title]
        world, subject = self.main.world, self._subjects[title]
        page: QWidget
        if subject is None:
            self._dice = DicePage(world)
            page = _scrolling(self._dice)
        elif isinstance(subject, TableSpec):
            page = TableEditor(subject, table_for(world, subject).rows)
            self._tables.append(page)
        else:
            self._forms[subject] = Form(world, asks(world.single(subject), *list(fields_of(subject))[1:]))
            page = _scrolling(self._forms[subject])
        self._made[title] = page
        self._pages.addWidget(page)
        # It joins after the buttons, and Tab must reach it before them.
        own = (each for each in page.findChildren(QWidget) if each.window() is self and each.focusProxy() is None)
        for pair in pairwise([self._contents, *(each for each in own if each.focusPolicy() & Qt.FocusPolicy.TabFocus)]):
            self.setTabOrder(*pair)
        return page

    def _turn_to(self, title: str) -> None:
        self._contents.setCurrentRow(list(self._subjects).index(title))

    def _use_preset(self, name: str, *, quieter: bool) -> None:
        if quieter:
            for page in (page for page in record_types(Settings) if page.QUIETER):
                self._turn_to(page.TITLE)
        else:
            for title in self._subjects:
                self._page(title)
            for editor in self._tables:
                editor.show_rows(editor.spec.rows)
        for page, form in self._forms.items():
            for field, value in house.preset(page, quieter=quieter).items():
                form.editors[field].set(value)
        self.facts.show_facts([Fact(name, f"{PRESETS[quieter]} Press Save to keep this.")])

    def _save(self, _: Values) -> None:
        settings = {page: form.values() for page, form in self._forms.items()}
        tables = [(each.spec, each.rows()) for each in self._tables]
        house.set_house_rules(self.main.desk, settings, tables, self._dice.ticked() if self._dice else None)


def open_house_rules(window: "Window") -> None:
    HouseRulesDialog(window).open()
