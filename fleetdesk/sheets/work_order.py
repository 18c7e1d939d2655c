"""The work order: a group's week of upkeep, repairs and crew."""

from collections.abc import Iterator

from fleetdesk.rules.calendar import WEEK
from fleetdesk.rules.describe import job_progress, job_title
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.report import Fact, Section
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.words import count, duration, number, sentence
from fleetdesk.sheets.scope import Scope, main_gauges
from fleetdesk.sheets.sheet import (
    Block,
    Column,
    Form,
    Notes,
    Rows,
    Sheet,
    Table,
    Tick,
)


def _upkeep(scope: Scope, vehicle: Vehicle) -> Section:
    world, system, report = scope.world, rules_of(vehicle), scope.report(vehicle)
    use = f"{number(vehicle.hours_a_day)} h × {count(vehicle.days_a_week, 'day')}"
    facts = [Fact("Status", report.glance.status), Fact("Use", use)]
    for gauge in main_gauges(report):
        joint = " " if gauge.caption.startswith("of ") or gauge.caption.isalpha() else ", " * bool(gauge.caption)
        facts.append(Fact(gauge.label, gauge.reading + joint + gauge.caption))
    # The date may follow from a hidden wear.
    if (scope.referee or not vehicle.masked) and (due := system.next_service(world, vehicle)) is not None:
        facts.append(Fact("Overhaul due", world.campaign.date(due)))
    if scope.referee:
        said = {fact.label for fact in facts}
        facts += [fact for fact in system.outlook(world, vehicle).facts if fact.label not in said]
    return Section(vehicle.name, [*facts, Fact("Done by, and on what day", "")])


def _job_rows(scope: Scope, vehicle: Vehicle) -> Rows:
    world, system = scope.world, rules_of(vehicle)
    jobs = world.jobs.of(vehicle.id)
    rows: Rows = [
        (Tick(), vehicle.name, job_title(world, job), sentence(job_progress(world, job, referee=scope.referee)))
        for job in jobs
    ]
    begun = {(job.kind, job.subject) for job in jobs}
    for task in system.repairs(world, vehicle):
        if (task.kind, task.subject) not in begun:
            state = f"Not begun: {duration(task.work)} of work" + (f"; {task.blocked}" if task.blocked else "")
            rows.append((Tick(), vehicle.name, task.title, state))
    return rows


def work_orders(scope: Scope) -> Iterator[Sheet]:
    world, campaign = scope.world, scope.world.campaign
    ends = campaign.now + WEEK if campaign.between_weeks else campaign.week_ends
    jobs = (Column("Done", 6), Column("Vehicle", 20, strong=True), Column("Job", 32), Column("Who and when", 42))
    for group, vehicles in scope.groups():
        if not (active := [vehicle for vehicle in vehicles if vehicle.active]):
            continue
        # A plan's totals and a group's stores speak of hidden vehicles too.
        systems = dict.fromkeys(rules_of(vehicle) for vehicle in active if scope.referee)
        plans = [system.plan_note(world, group) for system in systems]
        stores = [fact for system in systems for fact in system.stores(world, group)]
        crew: Rows = [
            (each.name, f"{each.headcount:,}", f"{each.headcount * each.hours:,} h", "", "")
            for each in world.crew.of(group.id)
        ]
        hands = (Column("Name", 26, strong=True), Column("Hands", 8, right=True), Column("A week", 14, right=True))
        blocks: list[Block] = [
            Form([Section("Plan", [fact for fact in plans if fact])]),
            Form((_upkeep(scope, vehicle) for vehicle in active), "Upkeep"),
            Table("Repairs and other jobs", jobs, [row for vehicle in active for row in _job_rows(scope, vehicle)]),
            Table("Crew", (*hands, Column("", 4), Column("Hours worked, and on what", 48)), crew),
            Form([Section("Stores", stores)]),
            Notes(),
        ]
        yield scope.group_sheet("Work order", group, blocks, {"Week ends": campaign.date(ends - 1)})
