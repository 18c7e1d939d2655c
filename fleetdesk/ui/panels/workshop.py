"""The Workshop tab: a group's jobs, and what is broken with nobody on it."""

from typing import TYPE_CHECKING, NamedTuple

from fleetdesk.controller import workshop
from fleetdesk.rules import jobs
from fleetdesk.rules.describe import job_progress, job_title
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.report import Tone
from fleetdesk.rules.skills import either
from fleetdesk.rules.system import Task, rules_of
from fleetdesk.rules.words import duration, sentence
from fleetdesk.rules.world import World
from fleetdesk.ui.fleet.repair_crew import open_repair_crew
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.panels.tabs import Panel
from fleetdesk.ui.widgets import STRETCH, button, column, row

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window


class Item(NamedTuple):
    vehicle: int
    job: int | None = None
    subject: str | None = None  # Of a repair that is no job yet.
    title: str = ""
    state: str = ""


def _why_no_job(world: World, vehicle: Vehicle, task: Task) -> str:
    unskilled = "" if jobs.has_skill(world, vehicle, task) else f", and nobody has {either(task.skills)}"
    return task.blocked or f"nobody is on it{unskilled}; {duration(task.work)} of work"


class WorkshopPanel(Panel):
    MANUAL = "repairs"

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        columns = (Column("Vehicle", 22, names=True), Column("Job", 34), Column("State"))
        self.grid = Grid(
            "Jobs", columns, self._cells, "No job is under way in this group, and none waits for its crew."
        )
        self.grid.chosen.connect(lambda item: window.attempt(lambda: self._staff(item)))
        borrow = "Let the selected jobs take hours from next week's maintenance"
        buttons = (
            button("Crew…", lambda: window.attempt(lambda: self._staff(self._items()[0])), "Choose who does it"),
            button(
                "Use next week's hours",
                lambda: window.attempt(lambda: workshop.borrow_hours(window.desk, self._jobs())),
                borrow,
            ),
            button(
                "Finish now",
                lambda: window.attempt(lambda: workshop.finish_now(window.desk, self._jobs()[0])),
                "Waive a port's time",
            ),
            button(
                "Call off",
                lambda: window.attempt(lambda: workshop.cancel_jobs(window.desk, self._jobs())),
                "A port returns what it has not yet worked for",
            ),
        )
        self.setLayout(column((self.grid, 1), row(window.commands.button("mend_all"), STRETCH, *buttons, spacing=4)))

    def refresh(self) -> None:
        world = self.main.world
        members = [vehicle for vehicle in world.vehicles.of(self.main.group_id or 0) if vehicle.present]
        items = [
            Item(
                vehicle.id,
                None,
                task.subject,
                task.title,
                _why_no_job(world, vehicle, task),
            )
            for vehicle, task in workshop.unattended_repairs(world, [vehicle.id for vehicle in members])
        ]
        started = sorted((job for each in members for job in world.jobs.of(each.id)), key=lambda job: job.due or 0)
        items += [Item(job.vehicle, job.id) for job in started]
        for vehicle in members:
            if vehicle.active:
                beyond = rules_of(vehicle).beyond_repair(world, vehicle)
                items += [Item(vehicle.id, title="Beyond the crew", state=why) for why in beyond]
        self.grid.show_rows(items)

    def _cells(self, item: Item) -> list[Cell]:
        world = self.main.world
        title, state, tone = item.title, item.state, Tone.POOR
        if item.job is not None:
            job = world.jobs[item.job]
            title, state = job_title(world, job), job_progress(world, job)
            tone = Tone.PLAIN if job.due is not None else Tone.POOR if jobs.is_held_up(world, job) else Tone.IDLE
        return [Cell(world.vehicles[item.vehicle].name), Cell(title), Cell(sentence(state), tone=tone)]

    def _items(self) -> list[Item]:
        if items := self.grid.selected() or (self.grid.rows.keys if len(self.grid.rows.keys) == 1 else []):
            return items
        raise Refusal("Select a line of the workshop first.")

    def _jobs(self) -> list[int]:
        if found := [item.job for item in self._items() if item.job is not None]:
            return found
        raise Refusal("That is not a job yet. Press Crew… or Mend all to make it one.")

    def _staff(self, item: Item) -> None:
        if item.job is None and item.subject is None:
            raise Refusal(item.state)
        open_repair_crew(self.main, item.vehicle, item.subject or "", item.job)
