"""House tables: results by die roll, which each campaign holds its own copy of and the referee may change."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct

from fleetdesk.rules.table import Record
from fleetdesk.rules.words import listed
from fleetdesk.rules.world import World


class Row(Struct, frozen=True, array_like=True):
    low: int
    high: int
    effect: str  # One of the table's effects.
    words: Annotated[str, Meta(max_length=200)] = ""  # What the log calls it.


class TableSpec(Struct, frozen=True):
    key: str
    title: str
    dice: str
    effects: tuple[str, ...]
    rows: tuple[Row, ...]  # As shipped. They span the rolls that the dice can show.
    house: bool = True

    def problems(self, rows: tuple[Row, ...]) -> list[str]:
        span = range(self.rows[0].low, self.rows[-1].high + 1)
        if any(row.low not in span or row.high not in span or row.low > row.high for row in rows):
            return [f"{self.title}: each row must run upward, within {span[0]} to {span[-1]}."]
        covered = Counter(roll for row in rows for roll in range(row.low, row.high + 1))
        gaps = [str(roll) for roll in span if not covered[roll]]
        doubles = [str(roll) for roll in span if covered[roll] > 1]
        return [
            *([f"{self.title} has no result for {listed(gaps)}."] if gaps else []),
            *([f"{self.title} has two results for {listed(doubles)}."] if doubles else []),
            *(f"{self.title} cannot have the effect “{row.effect}”." for row in rows if row.effect not in self.effects),
        ]


class HouseTable(Record, kw_only=True):
    key: str
    rows: tuple[Row, ...]


def table_for(world: World, spec: TableSpec) -> HouseTable:
    return next(table for table in world.table(HouseTable).values() if table.key == spec.key)


def look_up(world: World, spec: TableSpec, roll: int) -> Row:
    return next(row for row in table_for(world, spec).rows if row.low <= roll <= row.high)
