"""The tabs beside the list. Each is built when it is first shown, and only the one in front is kept up to date."""

from typing import TYPE_CHECKING, ClassVar

from PySide6.QtWidgets import QTabWidget, QWidget

from fleetdesk.ui.widgets import column, holding, literal

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

CONDITION, PLAN, WORKSHOP, CREW, LEDGER, HISTORY = TITLES = (
    *("Condition", "Week plan", "Workshop"),
    *("Crew & stores", "Ledger", "History"),
)


class Panel(QWidget):
    MANUAL: ClassVar[str] = "index"  # Its page.

    def __init__(self, window: "Window") -> None:
        super().__init__()
        self.main = window

    def refresh(self) -> None:
        """The campaign or the selection has changed."""
        raise NotImplementedError


def _build(window: "Window", title: str) -> Panel:
    from fleetdesk.ui.panels import crew, history, ledger, plan, workshop

    panels = {
        PLAN: plan.PlanPanel,
        WORKSHOP: workshop.WorkshopPanel,
        CREW: crew.CrewPanel,
        LEDGER: ledger.LedgerPanel,
        HISTORY: history.HistoryPanel,
    }
    return panels[title](window)


class Tabs(QTabWidget):
    def __init__(self, window: "Window") -> None:
        from fleetdesk.ui.panels.condition import ConditionPanel

        super().__init__(documentMode=True)
        self.main = window
        self.tabBar().setDrawBase(False)
        self.tabBar().setAccessibleName("Views")
        self.condition = ConditionPanel(window)
        self._panels: dict[str, Panel] = {}
        self._pages = {title: column() for title in TITLES}
        for title, page in self._pages.items():
            page.setContentsMargins(0, 6, 0, 0)
            self.addTab(holding(page), literal(title))
        self.currentChanged.connect(self.refresh)

    @property
    def front(self) -> Panel:
        title = TITLES[self.currentIndex()]
        if title not in self._panels:
            self._panels[title] = self.condition if title == CONDITION else _build(self.main, title)
            self._pages[title].addWidget(self._panels[title])
        return self._panels[title]

    def turn_to(self, title: str) -> Panel:
        self.setCurrentIndex(TITLES.index(title))
        return self.front

    def refresh(self) -> None:
        self.front.refresh()
