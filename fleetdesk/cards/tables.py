"""Find the fleet list in a sheet's cells, or in separated text."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

from fleetdesk.cards.headers import UNIT, columns_of, keys_among
from fleetdesk.cards.lists import Cell, FleetList, shown
from fleetdesk.cards.mail import plain
from fleetdesk.cards.progress import watched
from fleetdesk.cards.reading import MAX_CARDS
from fleetdesk.rules.refusal import Refusal

MAX_COLUMNS = 200
HEADER_REACH = 30  # rows, not counting empty ones, in which the header is looked for

_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")


def from_rows(rows: Sequence[Sequence[object]], mark: str = ".") -> FleetList | None:
    """The header is the row that names most columns; failing that, the first of the widest rows."""
    filled = [row for row in watched(rows) if any(str(cell).strip("-:= ") for cell in row)]
    if len(filled) > MAX_CARDS + HEADER_REACH:
        raise Refusal(f"it has more than {MAX_CARDS:,} rows; split it")
    if any(cell != "" for row in filled for cell in row[MAX_COLUMNS:]):
        raise Refusal(f"it has more than {MAX_COLUMNS} columns")
    tidied = (tuple(map(_tidy, row[:MAX_COLUMNS])) for row in watched(filled, every=200))
    table = [row for row in tidied if _width(row)]
    if not table:
        return None
    top = max(range(min(len(table), HEADER_REACH)), key=lambda index: _as_header(table[index]))
    headers, body = [plain(shown(cell)) for cell in table[top]], table[top + 1 :]
    columns = columns_of(headers)
    units = [str(cell) for row in body[:1] for cell in row]
    if any(units) and all(not unit or unit == "$" or UNIT.fullmatch(unit) for unit in units):
        headers = [f"{header} {unit}".strip(" $") for header, unit in zip_longest(headers, units, fillvalue="")]
        columns += [None] * (len(headers) - len(columns))
        del body[0]
    return FleetList(tuple(headers), tuple(columns), tuple(body), mark)


def _tidy(cell: object) -> Cell:
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return cell
    return " ".join(unicodedata.normalize("NFC", _COLOUR.sub("", str(cell))).split())


def _width(row: Sequence[Cell]) -> int:
    return len(row) - row.count("")


def _as_header(row: Sequence[Cell]) -> tuple[int, int]:
    named = len(keys_among(map(str, row)))
    return named if named > 1 else 0, _width(row)


def from_text(text: str, *, unmatched: bool = False) -> FleetList | None:
    """Unless `unmatched`, its header must name enough columns to show that the text is a list."""
    head = [line[:4000] for line in text[:100_000].splitlines() if line.strip(" \t,;")][:HEADER_REACH]
    head = [line for line in head if ":" not in line and "=" not in line]  # those are a typed card's
    fitness = {separator: _fitness(head, separator) for separator in ",;\t|"}
    separator = max(fitness, key=fitness.__getitem__)
    if not unmatched and fitness[separator][0] < 2:
        return None
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        return from_rows(list(rows), "," if separator == ";" else ".")
    except csv.Error as error:
        raise Refusal(f"line {rows.line_num} is not valid CSV: {error}") from error


def _fitness(lines: list[str], separator: str) -> tuple[int, int]:
    """The most columns that a line names, the name among them, and the cells that it has."""
    best = (0, 0)
    for line in lines:
        if len(cells := line.split(separator)[:MAX_COLUMNS]) > 1:
            keys = keys_among(cell.strip(' "\xa0') for cell in cells)
            best = max(best, (len(keys) if "name" in keys else 0, len(cells)))
    return best
