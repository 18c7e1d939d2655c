"""The documents that can be printed, each made as plain sheets."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.report import Fact, Gauge, Report, Section, SystemLine, Tone
from fleetdesk.rules.system import rules_of
from fleetdesk.rules.travel import whereabouts
from fleetdesk.rules.words import sentence
from fleetdesk.sheets.ledger import ledgers
from fleetdesk.sheets.news import news
from fleetdesk.sheets.scope import CUT_SHORT, MAX_ROWS, Scope, main_gauges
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
    Rows,
    Sheet,
    Slip,
    Systems,
    Table,
)
from fleetdesk.sheets.work_order import work_orders
from fleetdesk.store import log

RECENT = 10  # Entries on a status sheet, if there is room.
BATCH = 60  # Vehicles on one sheet, so that a great group is made a few pages at a time.


def _about(scope: Scope, kind: str, report: Report, blocks: list[Block]) -> Sheet:
    stamps = {"Status": sentence(report.glance.status)}
    return scope.sheet(kind, report.name, blocks, stamps, summary=report.summary, whereabouts=report.whereabouts)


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
            yield scope.group_sheet("Vehicle slips", group, blocks, {"Vehicles": f"{len(vehicles):,}"})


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
            [Dials(main_gauges(report)), Table(scope.period("History"), columns, rows, note)],
        )


def _blank(scope: Scope, rules: str, gauges: list[Gauge], sections: list[Section]) -> Sheet:
    said = {fact.label for each in sections for fact in each.facts}
    labels = [label for label in ("Class", "Tons", "Tech level", "Price new", "Crew") if label not in said]
    design = Section("Design", [Fact(label, "") for label in labels])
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
