"""Every house rule in one place: settings, tables, and which rolls the players make."""

from functools import partial
from itertools import chain, groupby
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
from fleetdesk.rules.house import table_for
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


def _scrolling(*parts: QWidget) -> QScrollArea:
    area = set_up(QScrollArea(), widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
    area.setWidget(holding(column(*parts, STRETCH, margin=4)))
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


def _chapters(
    forms: dict[type[Settings], Form], tables: dict[str, list[TableEditor]], dice: DicePage
) -> list[list[tuple[str, QWidget]]]:
    """Each game's settings with its tables, and then what belongs to no one game."""
    pages: dict[str, QWidget] = {page.TITLE: _scrolling(form) for page, form in forms.items()}
    chapters = []
    for game in sorted(tables, reverse=True):
        own = [title for title in pages if title.startswith(game)]
        chapters.append([(title, pages.pop(title)) for title in own])
        chapters[-1] += [(editor.spec.title, editor) for editor in tables[game]]
    pages["Real dice"] = _scrolling(dice)
    return chapters + [[page] for page in pages.items()]


class HouseRulesDialog(FormDialog):
    def __init__(self, window: "Window") -> None:
        world = window.world
        self._forms = {
            page: Form(world, asks(world.single(page), *list(fields_of(page))[1:])) for page in record_types(Settings)
        }
        tables = {
            system.title: [TableEditor(spec, table_for(world, spec).rows) for spec in system.tables]
            for system in SYSTEMS.values()
        }
        self._tables, self._dice = list(chain(*tables.values())), DicePage(world)
        self._contents, pages = set_up(QListWidget(), accessibleName="Pages", spacing=2), QStackedWidget()
        for chapter in _chapters(self._forms, tables, self._dice):
            for place, (title, page) in enumerate(chapter):
                QListWidgetItem(title, self._contents).setFont(theme.font(1, bold=not place))
                pages.addWidget(page)
        self._contents.setFixedWidth(self._contents.sizeHintForColumn(0) + 36)
        self._contents.currentRowChanged.connect(pages.setCurrentIndex)
        self._contents.setCurrentRow(0)
        for key in window.scope()[:1]:
            self._turn_to(rules_of(world.vehicles[key]).title)
        super().__init__(
            window,
            "House rules",
            submit=self._save,
            intro="A change applies from now on, and is written in the log.",
            body=row(self._contents, (pages, 1), spacing=12),
        )
        for text, quieter in (("As written", False), ("Quieter", True)):
            preset = button(text, partial(self._use_preset, text, quieter=quieter), PRESETS[quieter])
            self.buttons.addButton(preset, QDialogButtonBox.ButtonRole.ResetRole)
        self.resize(880, 620)

    def _turn_to(self, title: str) -> None:
        for item in self._contents.findItems(title, Qt.MatchFlag.MatchExactly):
            self._contents.setCurrentItem(item)

    def _use_preset(self, name: str, *, quieter: bool) -> None:
        for page, form in self._forms.items():
            for field, value in house.preset(page, quieter=quieter).items():
                form.editors[field].set(value)
            if quieter and page.QUIETER:
                self._turn_to(page.TITLE)
        for editor in () if quieter else self._tables:
            editor.show_rows(editor.spec.rows)
        self.facts.show_facts([Fact(name, f"{PRESETS[quieter]} Press Save to keep this.")])

    def _save(self, _: Values) -> None:
        settings = {page: form.values() for page, form in self._forms.items()}
        tables = [(each.spec, each.rows()) for each in self._tables]
        house.set_house_rules(self.main.desk, settings, tables, self._dice.ticked())


def open_house_rules(window: "Window") -> None:
    HouseRulesDialog(window).open()
