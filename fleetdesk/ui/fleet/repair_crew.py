"""The repair-crew dialog, and Mend all."""

from typing import TYPE_CHECKING, Annotated

from PySide6.QtWidgets import QDialogButtonBox, QScrollArea, QSpinBox

from fleetdesk.controller import workshop
from fleetdesk.rules import jobs, party, rulings
from fleetdesk.rules.fields import about
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.report import Fact
from fleetdesk.rules.skills import Worker, either, ranked
from fleetdesk.rules.system import Task, rules_of
from fleetdesk.rules.words import count, duration, number, percent
from fleetdesk.rules.world import World
from fleetdesk.ui.editors import ask
from fleetdesk.ui.fleet.side_buttons import side_button
from fleetdesk.ui.forms import Dialog, FormDialog, Values
from fleetdesk.ui.grid import Cell, Column, Grid
from fleetdesk.ui.widgets import STRETCH, Text, button, row, scrolling_table, set_up

if TYPE_CHECKING:
    from fleetdesk.ui.window import Window

MAX_SPIN, TALLEST = 10**9, 240


class RepairCrewDialog(FormDialog):
    """For a repair that is no job yet, or to put other people on any of the crew's jobs."""

    def __init__(self, window: "Window", vehicle_id: int, task: Task, job_id: int | None) -> None:
        world, vehicle = window.world, window.world.vehicles[vehicle_id]
        self._vehicle, self._task, self._job = vehicle_id, task, job_id
        self.spins: dict[int, tuple[QSpinBox, QSpinBox]] = {}
        job = None if job_id is None else world.jobs[job_id]
        present = jobs.party_of(world, job) if job else []
        rested = not world.campaign.between_weeks
        best = present or party.best_party(world, vehicle, task, task.work, rested=rested)
        best = best or party.best_party(world, vehicle, task, task.work, rested=False)
        people = self._people(window, ranked(world, vehicle.group, task.skills), best, present)
        borrows = about("If spare hours run out, take them from next week's maintenance")
        super().__init__(
            window,
            f"{vehicle.name} – {task.title}",
            [ask("borrows", Annotated[bool, borrows], bool(job and job.borrows))],
            submit=lambda values: self._start(self._picks(), values),
            preview=self._prospects,
            verb="Start the job",
            intro=f"It needs {either(task.skills)}. Each lead can direct one helper for each level of skill.",
            body=people,
        )
        queue = button("Leave it to the best crew", self._queue, "Whoever is best starts as soon as they can")
        self.buttons.addButton(queue, QDialogButtonBox.ButtonRole.ResetRole)
        supplies = (
            each for each in window.commands.all.values() if (each.within, each.rules) == ("repair", vehicle.rules)
        )
        self._supplies = [side_button(self, each, self._supplied, vehicle_id) for each in supplies if task.blocked]
        for spin in (spin for pair in self.spins.values() for spin in pair):
            spin.valueChanged.connect(self.review)
        self.setMinimumWidth(max(620, self.buttons.sizeHint().width() + 40))

    def _people(self, window: "Window", workers: list[Worker], best: party.Party, present: party.Party) -> QScrollArea:
        picks, ours = ({crew.id: (leads, helpers) for crew, leads, helpers in each} for each in (best, present))
        hours = party.as_work_begins(window.world, window.world.vehicles[self._vehicle].group)
        rows = []
        for crew, level, asset in workers:
            free = crew.headcount - crew.busy + sum(ours.get(crew.id, ()))
            spare = f"{number(round(hours[crew.id].spare_minutes / 60, 1))} h"
            cells = ("none" if level is None else str(level), str(asset), f"{free:,} of {crew.headcount:,}", spare)
            leads, helpers = (QSpinBox(maximum=min(free, MAX_SPIN)) for _ in range(2))
            for spin, role, people in zip(
                (leads, helpers), ("leads", "helpers"), picks.get(crew.id, (0, 0)), strict=True
            ):
                set_up(spin, value=people, accessibleName=f"{crew.name}, {role}", enabled=bool(free), minimumWidth=56)
                spin.setToolTip("" if free else "All on other jobs")
            self.spins[crew.id] = leads, helpers
            rows.append(
                [Text(crew.name, elide=True), *(Text(words, muted=not free) for words in cells), leads, helpers]
            )
        table = scrolling_table(("Crew", "Skill", "Asset", "Free", "Spare", "Leads", "Helpers"), rows, TALLEST)
        table.setMaximumHeight(TALLEST)  # Else a long crew list pushes the buttons off a laptop's screen.
        return table

    def _supplied(self) -> None:
        world = self.main.world
        self._task = _task_for(world, world.vehicles[self._vehicle], self._task.subject, self._job)
        if not self._task.blocked:
            self.confirm.setFocus()
            for made in self._supplies:
                made.hide()
        self.review()

    def _picks(self) -> workshop.Picks:
        return {crew: (leads.value(), helpers.value()) for crew, (leads, helpers) in self.spins.items()}

    def _prospects(self, values: Values) -> list[Fact]:
        desk, task = self.main.desk, self._task
        with desk.rehearsal():
            if self._job is not None:
                workshop.cancel_jobs(desk, [self._job])
            world, chosen = desk.world, workshop.party_from(desk.world, self._picks())
            if not any(member.leads for member in chosen):
                return [Fact("Work", duration(task.work))]
            vehicle = world.vehicles[self._vehicle]
            prospect = rules_of(vehicle).prospect(world, vehicle, task, party.lead_of(world, chosen, task))
            ends = party.finish_time(world, chosen, task.work, borrows=values["borrows"])
        when = "not this week: their spare hours run out first"
        if ends is not None:
            when = f"{world.campaign.moment(ends)}, in {duration(ends - world.campaign.now)}"
        if task.blocked:
            when = "not yet: it cannot start"
        people = party.size(chosen)
        return [
            Fact("Difficulty", prospect.difficulty),
            Fact("Chance", f"{percent(prospect.chance)}. {prospect.why}"),
            Fact("Parts", prospect.parts),
            Fact(
                "Work",
                f"{duration(task.work)}, " + (f"shared by {people:,} people" if people > 1 else "for one person"),
            ),
            Fact("Finishes", when, "If the first try succeeds. A failed try is made again."),
        ]

    def _start(self, picks: workshop.Picks | None, values: Values) -> None:
        if self._job is None:
            workshop.repair(self.main.desk, self._vehicle, self._task.subject, picks, borrows=values["borrows"])
        else:
            workshop.restaff(self.main.desk, self._job, picks, borrows=values["borrows"])

    def _queue(self) -> None:
        self.main.attempt(lambda: self._start(None, self.values()), done=self.accept, refused=self._refused)


def _task_for(world: World, vehicle: Vehicle, subject: str, job_id: int | None) -> Task:
    return rulings.repair_task(world, vehicle, subject) if job_id is None else jobs.task_left(world, world.jobs[job_id])


def open_repair_crew(window: "Window", vehicle_id: int, subject: str, job_id: int | None = None) -> None:
    world, vehicle = window.world, window.world.vehicles[vehicle_id]
    job = jobs.job_for(world, vehicle, jobs.REPAIR, subject) if job_id is None else world.jobs[job_id]
    refuse(
        None if job is None or job.by_crew else "That work is not the crew's.",
        None if world.crew.of(vehicle.group) else "The group has no crew. Add some under Crew & stores.",
    )
    job_id = job.id if job else None
    RepairCrewDialog(window, vehicle_id, _task_for(world, vehicle, subject, job_id), job_id).open()


def broken_subject(window: "Window") -> str:
    """The chosen system if it is broken, else the first that nobody is on."""
    world, vehicle = window.world, window.vehicle()
    tasks = rules_of(vehicle).repairs(world, vehicle)
    if not tasks:
        raise Refusal(
            " ".join(rules_of(vehicle).beyond_repair(world, vehicle)) or "Nothing on it needs a field repair."
        )

    def turn(task: Task) -> tuple[bool, bool, bool]:
        taken = jobs.job_for(world, vehicle, jobs.REPAIR, task.subject) is not None
        return task.subject != window.system_key, taken, not task.urgent

    return min(tasks, key=turn).subject


def repair(window: "Window") -> None:
    open_repair_crew(window, window.vehicle().id, broken_subject(window))


def mend_all(window: "Window") -> None:
    groups = {window.world.vehicles[key].group for key in window.scope()}
    members = [vehicle.id for group in sorted(groups) for vehicle in window.world.vehicles.of(group) if vehicle.active]
    queued = len(workshop.unattended_repairs(window.world, members))
    workshop.mend_all(window.desk, members)
    stuck = [(vehicle.name, why) for vehicle, why in workshop.cannot_mend(window.world, members)]
    if not stuck:
        refuse(None if queued else "Nothing in this group is waiting for a repair crew.")
        return
    dialog = Dialog(window, "Mend all")
    grid = Grid(
        "Cannot be mended", (Column("Vehicle", 20), Column("Why")), lambda pair: [Cell(words) for words in pair]
    )
    grid.show_rows(stuck)
    done = Text(f"{count(queued, 'repair')} queued. " * bool(queued) + "These cannot go ahead as things stand:")
    close = button("Close", dialog.accept, primary=True)
    dialog.lay_out(done, (grid, 1), row(STRETCH, close))
    close.setDefault(True)
    dialog.resize(820, 320)
    dialog.open()
