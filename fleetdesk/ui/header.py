"""The bar across the top: the date, the selected group's place and purse, and the main commands."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QToolBar, QToolButton

from fleetdesk.rules.calendar import DAY, time_of_day
from fleetdesk.rules.system import currencies
from fleetdesk.rules.travel import whereabouts
from fleetdesk.rules.words import holdings
from fleetdesk.rules.world import World
from fleetdesk.ui.widgets import Text, column, holding, row, set_up, tip

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

RUNS = {"run_week": "Run week", "run_day": "Day", "run_until": "Until…"}
OTHERS = {"undo": "", "redo": "", "import": "Import", "print": "Print", "player_view": "Players"}


def purse_words(world: World, group: int) -> str:
    if world.groups[group].without_costs:
        return "no costs"
    return " · ".join(holdings({currency: world.purse(group, currency) for currency in currencies()}))


class Header(QToolBar):
    def __init__(self, window: "Window") -> None:
        super().__init__("Commands")
        set_up(self, objectName="bar", movable=False, iconSize=QSize(16, 16))
        self.main = window
        self.toggleViewAction().setVisible(False)
        self.date, self.day = Text(scale=1.35, bold=True), Text(muted=True)
        self.purse, self.place = Text(scale=1.1, bold=True, elide=True), Text(muted=True, elide=True)
        facts = holding(
            row(column(self.date, self.day, spacing=0), (column(self.purse, self.place, spacing=0), 1), spacing=26)
        )
        facts.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        facts.setMinimumWidth(260)
        stretchy = holding(row((facts, 1)))
        stretchy.setContentsMargins(6, 0, 6, 0)
        stretchy.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(stretchy)
        self.progress = set_up(
            QProgressBar(), textVisible=False, accessibleName="Progress of the run", maximumWidth=180
        )
        self.cancel = set_up(
            QToolButton(), text="Cancel", objectName="cancel_run", toolTip="Stop here, and keep what has been run"
        )
        self._while_running = [self.addWidget(self.progress), self.addWidget(self.cancel)]
        self.buttons: dict[str, QToolButton] = {}
        for key, text in (RUNS | OTHERS).items():
            if key in window.commands.qt:
                self._add(key, text)

    def _add(self, key: str, text: str) -> None:
        if key in ("undo", "import"):
            self.addWidget(Text("  "))
        action = self.main.commands.qt[key]
        action.setIconText(text or key.capitalize())
        made = self.buttons[key] = set_up(QToolButton(), objectName=key, focusPolicy=Qt.FocusPolicy.TabFocus)
        made.setDefaultAction(action)
        style = Qt.ToolButtonStyle
        made.setToolButtonStyle(style.ToolButtonTextBesideIcon if text else style.ToolButtonIconOnly)
        made.setAccessibleName(text or key.capitalize())
        self.addWidget(made)

    def refresh(self) -> None:
        world, group = self.main.world, self.main.group_id
        campaign, now = world.campaign, world.campaign.now
        self.date.setText(campaign.date(now))
        day = "a new week" if campaign.between_weeks else f"day {world.day_of_week() + 1} of 7"
        self.day.setText(f"{campaign.weekday(now)}{f' {time_of_day(now)}' if now % DAY else ''} · {day}")
        self.purse.show_text("" if group is None else f"{world.groups[group].name} · {purse_words(world, group)}")
        self.place.show_text("" if group is None else whereabouts(world, world.groups[group]))
        for action in self._while_running:
            action.setVisible(self.main.is_running and campaign.run_until > now)
        self.progress.setRange(0, 1000)
        self.progress.setValue(1000 * (now - campaign.run_began) // max(1, campaign.run_until - campaign.run_began))

    def name_steps(self) -> None:
        for verb, name in zip(("Undo", "Redo"), self.main.desk.step_names(), strict=True):
            action = self.main.commands.qt[verb.lower()]
            action.setText(f"&{verb} {name.replace('&', '&&')}" if name else f"&{verb}")
            action.setToolTip(tip(f"{verb}: {name}" if name else f"Nothing to {verb.lower()}"))
