"""The Crew & stores tab."""

from functools import partial
from typing import TYPE_CHECKING

from fleetdesk.controller import groups
from fleetdesk.rules.party import as_work_begins
from fleetdesk.rules.records import Crew, ToolKind
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.report import Fact, Tone
from fleetdesk.rules.skills import skills_of
from fleetdesk.rules.system import SYSTEMS
from fleetdesk.rules.words import number, sentence
from fleetdesk.ui.fleet import crew as dialogs
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.panels.tabs import Panel
from fleetdesk.ui.widgets import STRETCH, button, column, row

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


class CrewPanel(Panel):
    MANUAL = "repairs"

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._entries: dict[int, Crew] = {}
        columns = (
            Column("Name", 18),
            Column("Skills"),
            Column("Heads", 6, numbers=True),
            Column("Hours", 6, numbers=True, hint="What the entry can give in a week."),
            Column("Spare", 6, numbers=True, hint="Hours left for repairs this week, after maintenance."),
            Column("On jobs", 7, numbers=True),
        )
        self.grid = Grid("Crew", columns, self._cells, "This group has no crew, so nothing is maintained. Press Add.")
        self.stores = Grid(
            "Tools and stores", (Column("Tools and stores"), Column("", 9, numbers=True)), self._store_cells
        )
        self.grid.chosen.connect(lambda key: window.attempt(lambda: dialogs.edit_crew(window, [key])))
        acts = {
            "Edit…": lambda: dialogs.edit_crew(window, self._selected()),
            "Copy": lambda: groups.copy_crew(window.desk, self._selected()),
            "Move…": lambda: dialogs.move_crew(window, self._selected()),
            "Retire": lambda: groups.retire_crew(window.desk, self._selected()),
        }
        buttons = [button(text, partial(window.attempt, act)) for text, act in acts.items()]
        left = column((self.grid, 1), row(window.commands.button("add_crew", "Add…"), *buttons, STRETCH, spacing=4))
        right = column((self.stores, 1), row(window.commands.button("tools"), STRETCH))
        self.setLayout(row((left, 7), (right, 3), spacing=8))

    def refresh(self) -> None:
        world, group = self.main.world, self.main.group_id
        self._entries = as_work_begins(world, group) if group else {}
        self.grid.show_rows(list(self._entries))
        levels = {tool.kind: f"TL {tool.tech_level}" for tool in world.tools.of(group or 0)}
        facts = [Fact(sentence(kind), levels.get(kind, "none")) for kind in ToolKind if group]
        facts += [fact for system in SYSTEMS.values() if group for fact in system.stores(world, world.groups[group])]
        self.stores.show_rows(facts)

    def _cells(self, key: int) -> list[Cell]:
        crew = self._entries[key]
        attributes = ", ".join(f"{name} {getattr(crew, name)}" for name in dialogs.ATTRIBUTES)
        used = f"{number(crew.minutes_a_week / 60)} − {number(crew.worked_this_week / 60)} on maintenance and jobs"
        return [
            Cell(crew.name, f"{crew.name}\n{attributes}"),
            Cell(skills_of(crew) or "unskilled", tone=Tone.PLAIN if skills_of(crew) else Tone.IDLE),
            Cell(f"{crew.headcount:,}"),
            Cell(number(crew.minutes_a_week / 60), f"{crew.headcount:,} × {crew.hours} hours"),
            Cell(number(round(crew.spare_minutes / 60, 1)), used, Tone.PLAIN if crew.spare_minutes else Tone.POOR),
            Cell(f"{crew.busy:,}" if crew.busy else ""),
        ]

    def _store_cells(self, fact: Fact) -> list[Cell]:
        tone = Tone.IDLE if fact.value == "none" else Tone.PLAIN
        return [Cell(fact.label, tone=tone), Cell(fact.value, tone=tone)]

    def _selected(self) -> list[int]:
        if keys := self.grid.selected() or (self.grid.rows.keys if len(self.grid.rows.keys) == 1 else []):
            return keys
        raise Refusal("Select one or more of the crew first.")
