"""A group's accounts. The players' balances add up their lines alone, since a jump would tell a secret price."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from fleetdesk.rules.describe import entry_subject, for_the_table
from fleetdesk.rules.events import Line
from fleetdesk.rules.system import currencies
from fleetdesk.rules.words import holdings, money
from fleetdesk.sheets.scope import CUT_SHORT, MAX_ROWS, Scope
from fleetdesk.sheets.sheet import Cell, Column, Sheet, Table
from fleetdesk.store import log


def _totals(scope: Scope, group: int) -> dict[str, int]:
    withheld = {} if scope.referee else log.withheld(scope.file, scope.world, group)
    return {currency: scope.world.purse(group, currency) - withheld.get(currency, 0) for currency in currencies()}


def _lines(scope: Scope, group: int, totals: dict[str, int]) -> Iterator[Line]:
    """Newest first, with the balances worked back from the totals."""
    balances = Counter(totals)
    for line in log.paged(log.lines, scope.file, log.Filter(group=group, since=scope.since)):
        if scope.referee or for_the_table(scope.world, line.cause):
            yield replace(line, balance=balances[line.currency])
            balances[line.currency] -= line.amount


def _row(scope: Scope, line: Line) -> tuple[Cell, ...]:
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
        totals = _totals(scope, group.id)
        lines = list(islice(_lines(scope, group.id, totals), MAX_ROWS + 1))
        rows = (_row(scope, line) for line in reversed(lines[:MAX_ROWS]))
        notes = [CUT_SHORT * (len(lines) > MAX_ROWS), "" if lines else "Nothing to record."]
        notes.append("" if scope.referee else "The total is of the dealings that the crew know of.")
        table = Table(scope.period("Accounts"), columns, rows, " ".join(filter(None, notes)))
        yield scope.group_sheet("Ledger", group, [table], {total: "\n".join(holdings(totals))})
