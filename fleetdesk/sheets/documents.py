"""The documents that can be printed, each made as plain sheets."""

from collections import Counter
from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.calendar import WEEK
from fleetdesk.rules.describe import entry_subject, for_the_table, job_progress, job_title
from fleetdesk.rules.events import Line
from fleetdesk.rules.records import Group, Vehicle
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.report import Fact, Gauge, Report, Section, SystemLine, Tone
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.travel import whereabouts
from fleetdesk.rules.words import count, duration, money, number, sentence
from fleetdesk.sheets.news import news
from fleetdesk.sheets.scope import Scope, main_gauges
from fleetdesk.sheets.sheet import (
    Alert,
    Bays,
    Block,
    Cell,
    Column,
    Dials,
    Form,
    Meter,
    Notes,
    Sheet,
    Slip,
    Systems,
    Table,
    Tick,
)
from fleetdesk.store import log

RECENT = 10  # Entries on a status sheet, if there is room.
MAX_ROWS = 5_000  # Of one history or ledger: about a hundred pages.
BATCH = 60  # Vehicles on one sheet, so that a great group is made a few pages at a time.
CUT_SHORT = f"Only the latest {MAX_ROWS:,} are printed."
Rows = list[tuple[Cell, ...]]


def _period(scope: Scope, title: str) -> str:
    return f"{title} since {scope.world.campaign.date(scope.since)}" if scope.since else title


def _about(scope: Scope, kind: str, report: Report, blocks: list[Block]) -> Sheet:
    stamps = {"Status": sentence(report.glance.status)}
    return scope.sheet(kind, report.name, blocks, stamps, summary=report.summary, whereabouts=report.whereabouts)


def _for_group(scope: Scope, kind: str, group: Group, blocks: list[Block], stamps: dict[str, str]) -> Sheet:
    return scope.sheet(kind, group.name, blocks, stamps, summary=whereabouts(scope.world, group))


def status_sheets(scope: Scope) -> Iterator[Sheet]:
    world = scope.world
    for vehicle in scope.vehicles:
        report = scope.report(vehicle)
        recent = news(world, scope.file, log.Filter(vehicles=[vehicle.id]), RECENT, referee=scope.referee)
        rows: Rows = [(world.campaign.date(entry.at), entry.event.text()) for entry in recent]
        history = Table("Recent history", (Column("", 12, strong=True), Column("", 88)), rows, elastic=True)
        blocks: list[Block] = [Alert(report.alert), Dials(report.gauges), Bays(report.bays), Systems(report.systems)]
        yield _about(scope, "Status sheet", report, [*blocks, Form(report.sections), history, Notes(report.notes)])


def slips(scope: Scope) -> Iterator[Sheet]:
    for group, vehicles in scope.groups():
        for first in range(0, len(vehicles), BATCH):
            blocks: list[Block] = [Slip(scope.report(vehicle)) for vehicle in vehicles[first : first + BATCH]]
            yield _for_group(scope, "Vehicle slips", group, blocks, {"Vehicles": f"{len(vehicles):,}"})


def _roster_row(report: Report) -> tuple[Cell, ...]:
    seen, hurt = report.glance, ", ".join(line.name for line in report.systems if line.tone >= Tone.POOR)
    status = sentence(seen.status) + f": {hurt}" * bool(hurt)
    return report.name, report.summary, Meter(seen.level), seen.reading, status


def roster(scope: Scope) -> Iterator[Sheet]:
    columns = (Column("Vehicle", 21, strong=True), Column("Design", 33), Column("Condition", 10))
    blocks: list[Block] = [
        Table(
            f"{group.name} · {whereabouts(scope.world, group)}",
            (*columns, Column("", 12), Column("Status", 24)),
            (_roster_row(scope.report(vehicle)) for vehicle in vehicles),
        )
        for group, vehicles in scope.groups()
    ]
    stamps = {"Vehicles": f"{len(scope.vehicles):,}"}
    yield scope.sheet("Fleet roster", scope.world.campaign.name, [*blocks, Notes()], stamps)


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
        yield _for_group(scope, "Work order", group, blocks, {"Week ends": campaign.date(ends - 1)})


def histories(scope: Scope) -> Iterator[Sheet]:
    world = scope.world
    columns = (Column("When", 17, strong=True), Column("Kind", 13), Column("What happened", 70))
    for vehicle in scope.vehicles:
        only = log.Filter(vehicles=[vehicle.id], since=scope.since)
        entries = news(world, scope.file, only, MAX_ROWS + 1, referee=scope.referee)
        rows: Rows = [
            (world.campaign.moment(entry.at), sentence(entry.event.KIND), entry.event.text())
            for entry in reversed(entries[:MAX_ROWS])
        ]
        note = CUT_SHORT if entries[MAX_ROWS:] else "" if rows else "Nothing to record."
        report = scope.report(vehicle)
        yield _about(
            scope,
            "Service history",
            report,
            [Dials(main_gauges(report)), Table(_period(scope, "History"), columns, rows, note)],
        )


def _ledger_lines(scope: Scope, group: Group) -> list[Line]:
    """Oldest first. The players' balances add up their lines alone: a jump would tell a secret price."""
    lines = log.lines(scope.file, log.Filter(group=group.id))[::-1]
    if scope.referee:
        return lines
    totals, found = Counter[str](), []
    for line in lines:
        if for_the_table(scope.world, line.cause):
            totals[line.currency] += line.amount
            found.append(replace(line, balance=totals[line.currency]))
    return found


def _ledger_row(scope: Scope, line: Line) -> tuple[Cell, ...]:
    return (
        scope.world.campaign.date(line.cause.at),
        f"{entry_subject(scope.world, line.cause)} · " * bool(line.cause.vehicle) + line.cause.event.text(),
        money(-line.amount, line.currency) if line.amount < 0 else "",
        money(line.amount, line.currency) if line.amount > 0 else "",
        money(line.balance, line.currency),
    )


def ledgers(scope: Scope) -> Iterator[Sheet]:
    total = "Balance" if scope.referee else "Total"
    sums = (Column(title, 14, right=True, strong=title == total) for title in ("Out", "In", total))
    columns = (Column("Date", 11.5), Column("For", 46.5), *sums)
    for group, _ in scope.groups():
        lines = _ledger_lines(scope, group)
        balances = {line.currency: line.balance for line in lines}
        lines = [line for line in lines if scope.since is None or line.cause.at >= scope.since]
        rows = (_ledger_row(scope, line) for line in lines[-MAX_ROWS:])
        notes = [CUT_SHORT * (len(lines) > MAX_ROWS), "" if lines else "Nothing to record."]
        notes.append("" if scope.referee else "The total is of the dealings that the crew know of.")
        held = "\n".join(money(amount, currency) for currency, amount in balances.items()) or money(0)
        table = Table(_period(scope, "Accounts"), columns, rows, " ".join(filter(None, notes)))
        yield _for_group(scope, "Ledger", group, [table], {total: held})


def _blank(scope: Scope, rules: str, gauges: list[Gauge], sections: list[Section]) -> Sheet:
    design = Section("Design", [Fact(label, "") for label in ("Class", "Tons", "Tech level", "Price new", "Crew")])
    blocks: list[Block] = [
        Dials([Gauge(gauge.label, "", "", 0, Tone.PLAIN, "", gauge.segments) for gauge in gauges]),
        Systems([SystemLine("", "", "", 20, 0, "", Tone.PLAIN)] * 13),
        Form([*(Section(each.title, [Fact(fact.label, "") for fact in each.facts]) for each in sections), design]),
        Notes(),
    ]
    return scope.sheet("Status sheet", "", blocks, {"Date": "", "Status": ""}, summary=rules)


def blanks(scope: Scope) -> Iterator[Sheet]:
    """One for each rule system in use, with the gauges and headings of its first vehicle."""
    firsts = {vehicle.rules: vehicle for vehicle in reversed(scope.vehicles)}
    for _, vehicle in sorted(firsts.items()):
        report = rules_of(vehicle).report(scope.world, vehicle, referee=False)
        yield _blank(scope, rules_of(vehicle).title, main_gauges(report), report.sections)
    if not firsts:
        yield _blank(scope, "", [Gauge("", "", "", 0, Tone.PLAIN, "", 10)] * 5, [])


class Document(Struct, frozen=True):
    title: str
    hint: str
    make: Callable[[Scope], Iterator[Sheet]]
    dated: bool = False  # It covers a period.
    needs_vehicles: bool = True

    def heading(self, scope: Scope) -> str:
        """For a file's name and title."""
        campaign = scope.world.campaign
        alone = self.needs_vehicles and len(scope.vehicles) == 1
        words = [scope.vehicles[0].name if alone else campaign.name, self.title, campaign.date(campaign.now)]
        return " - ".join(words + ["Referee only"] * scope.referee)

    def sheets(self, scope: Scope) -> Iterator[Sheet]:
        """Each is made when it is asked for."""
        if self.needs_vehicles and not scope.vehicles:
            if scope.withheld:
                raise Refusal("Every vehicle chosen is hidden from the players. Print the referee's version.")
            raise Refusal("There are no vehicles to print. Import or add one first.")
        return self.make(scope)


DOCUMENTS = {
    "status": Document("Status sheets", "A page for each vehicle, with boxes to tick.", status_sheets),
    "slips": Document("Vehicle slips", "Several small vehicles to a page.", slips),
    "roster": Document("Fleet roster", "A line for each vehicle.", roster),
    "work": Document("Work order", "This week's upkeep and repairs, for each group in service.", work_orders),
    "history": Document("Service history", "What has happened to each vehicle.", histories, dated=True),
    "ledger": Document("Ledger", "Each group's accounts.", ledgers, dated=True, needs_vehicles=False),
    "blank": Document("Blank sheet", "A status sheet to fill in by hand.", blanks, needs_vehicles=False),
}
