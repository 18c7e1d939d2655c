"""Reliability, for MegaTraveller craft: points that use wears away, and that overhauls restore."""

from collections.abc import Collection, Mapping
from typing import Any

from fleetdesk.rules import jobs
from fleetdesk.rules.calendar import DAY
from fleetdesk.rules.card import Card
from fleetdesk.rules.records import Group, Job, Ruling, Vehicle
from fleetdesk.rules.reliability import (
    edits,
    failures,
    materials,
    outlook,
    overhaul,
    pace,
    points,
    port,
    repair,
    report,
    tasks,
    trips,
)
from fleetdesk.rules.reliability.machines import MACHINES, unstated
from fleetdesk.rules.reliability.records import Countdown, ReliabilityCondition, TripLeg, Warranty
from fleetdesk.rules.reliability.state import (
    CREW_OVERHAUL,
    PORT_OVERHAUL,
    PORT_REPAIR,
    condition_of,
    designed,
    malfunction_of,
    malfunctions,
    overdue,
    present,
)
from fleetdesk.rules.report import Fact, Glance, Question, Report
from fleetdesk.rules.skills import Worker
from fleetdesk.rules.system import Outlook, Prospect, RuleSystem, Task
from fleetdesk.rules.travel import Journey
from fleetdesk.rules.words import money
from fleetdesk.rules.world import World

ONCE_A_DAY = (pace.NOON,)


class Reliability(RuleSystem):
    key = points.KEY
    title = "Reliability"
    throws = tasks
    manual = "reliability"
    needs = ("tech_level", "price")
    condition = ReliabilityCondition
    plan_fields = ("hours_a_day", "days_a_week", "load", "contact_km", "thrust_km", "au", "parsecs")
    outlook_columns = outlook.COLUMNS
    tables = tuple(machine.table for machine in MACHINES.values())

    def start(self, world: World, vehicle: Vehicle, options: Mapping[str, Any]) -> None:
        edits.start(world, vehicle, options.get("like"))

    def card_problems(self, card: Card) -> list[str]:
        return [f"{card.name}: {problem}" for problem in points.split_problems(card)]

    def card_doubts(self, card: Card) -> dict[str, str]:
        return unstated(card)

    def options_like(self, world: World, vehicle: Vehicle) -> dict[str, Any]:
        return {"like": vehicle}

    def overrule_fields(self, card: Card) -> tuple[str, ...]:
        return "lifespan", "drivespan", "durability", "wear", "tear", "annual_due"

    def staffing(self, card: Card) -> float:
        """Once an overhaul is overdue, the tries at total failures take most of this."""
        return 1 if card.continuous else 0.5

    def edited(self, world: World, vehicle: Vehicle, old_card: Card, old: Any) -> None:
        edits.edited(world, vehicle, old_card, old)

    def value(self, world: World, vehicle: Vehicle) -> int:
        return world.derived(vehicle, points.adjusted_price)

    def moments(self, world: World, vehicle: Vehicle) -> Collection[int]:
        return ONCE_A_DAY

    def act(self, world: World, vehicle: Vehicle) -> None:
        condition = world.table(ReliabilityCondition).one(vehicle.id)
        failures.add_use(world, vehicle, condition, pace.use_today(world, vehicle, condition))
        if world.table(Countdown).of(vehicle.id) or world.table(TripLeg).of(vehicle.id):
            trips.go_on(world, vehicle, condition)

    def skip_time(self, world: World, vehicle: Vehicle, minutes: int) -> None:
        condition_of(world, vehicle).annual_due += minutes
        for warranty in world.table(Warranty).of(vehicle.id):
            warranty.ends = warranty.ends and warranty.ends + minutes

    def next_service(self, world: World, vehicle: Vehicle) -> int | None:
        """The start of the day of its first throw, or its annual overhaul if that is sooner."""
        if (annual := report.annual_due(world, vehicle)) is None:
            return None
        dates = [annual]
        if not overdue(designed(world, vehicle), condition_of(world, vehicle)):
            dates.append(next(pace.Pace(world, vehicle).all_throws(), annual) // DAY * DAY)
        return min((date for date in dates if date > world.campaign.now), default=None)

    def hindrances(self, world: World, vehicle: Vehicle, journey: Journey) -> list[str]:
        why = trips.hindrance(world, vehicle, journey)
        return [f"{vehicle.name} cannot travel: {why}. Mend it, or move it to another group."] if why else []

    def journey_facts(self, world: World, vehicle: Vehicle, journey: Journey) -> list[Fact]:
        return outlook.journey_facts(world, vehicle, journey)

    def depart(self, world: World, vehicle: Vehicle, journey: Journey) -> None:
        trips.depart(world, vehicle, journey)

    def arrive(self, world: World, vehicle: Vehicle) -> None:
        trips.arrive(world, vehicle)

    def question(self, world: World, vehicle: Vehicle, ruling: Ruling) -> Question:
        return failures.question(world, vehicle, failures.countdown_of(world, vehicle, int(ruling.subject)))

    def answer(self, world: World, vehicle: Vehicle, ruling: Ruling, choice: str) -> None:
        failures.decide(world, vehicle, failures.countdown_of(world, vehicle, int(ruling.subject)), choice)
        trips.go_on(world, vehicle, condition_of(world, vehicle))

    def repairs(self, world: World, vehicle: Vehicle) -> list[Task]:
        faults = [each for each in repair.outstanding(world, vehicle) if not repair.too_hard(world, vehicle, each)]
        return [repair.repair_task(world, vehicle, fault) for fault in faults]

    def beyond_repair(self, world: World, vehicle: Vehicle) -> list[str]:
        return [
            f"{repair.title(world, vehicle, fault)}: {why}."
            for fault in repair.outstanding(world, vehicle)
            if (why := repair.too_hard(world, vehicle, fault))
        ]

    def task(self, world: World, vehicle: Vehicle, job: Job) -> Task:
        if job.kind == PORT_OVERHAUL:
            return port.OVERHAUL_TASK
        if job.kind == CREW_OVERHAUL:
            return overhaul.shift_task(world, vehicle, job.subject)
        task_for = port.repair_task if job.kind == PORT_REPAIR else repair.repair_task
        return task_for(world, vehicle, malfunction_of(world, vehicle, job.subject))

    def prospect(self, world: World, vehicle: Vehicle, task: Task, lead: Worker) -> Prospect:
        if task.kind == CREW_OVERHAUL:
            return overhaul.prospect(world, vehicle, lead.crew)
        return repair.prospect(world, vehicle, malfunction_of(world, vehicle, task.subject), lead.crew)

    def finish(self, world: World, vehicle: Vehicle, job: Job, lead: Worker | None) -> int:
        if lead is None:
            port.finish(world, vehicle, job)
            return 0
        if job.kind == jobs.REPAIR:
            return repair.finish(world, vehicle, malfunction_of(world, vehicle, job.subject), lead.crew)
        return overhaul.finish_shift(world, vehicle, job, lead.crew)

    def glance(self, world: World, vehicle: Vehicle) -> Glance:
        return report.glance(world, vehicle)

    def report(self, world: World, vehicle: Vehicle, *, referee: bool) -> Report:
        return report.report(world, vehicle, referee=referee)

    def status(self, world: World, vehicle: Vehicle) -> dict[str, Any]:
        condition = condition_of(world, vehicle)
        return present(condition)._asdict() | {
            "wear_points": condition.wear,
            "tear_points": condition.tear,
            "malfunctions": [repair.title(world, vehicle, fault) for fault in malfunctions(world, vehicle)],
            "pending": [failures.pending_words(world, vehicle, each) for each in failures.countdowns(world, vehicle)],
        }

    def outlook(self, world: World, vehicle: Vehicle) -> Outlook:
        return outlook.next_week(world, vehicle)

    def plan_note(self, world: World, group: Group) -> Fact | None:
        return outlook.plan_note(world, group)

    def stores(self, world: World, group: Group) -> list[Fact]:
        worth = materials.in_hold(world, group.id)
        return [Fact("Parts and materials", money(worth), "For the crew's repairs and overhauls.")] * bool(worth)
