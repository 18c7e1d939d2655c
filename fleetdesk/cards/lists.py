"""Fleet lists: one vehicle a row, from CSV or a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice, zip_longest

import msgspec

from fleetdesk.cards import quantities, values
from fleetdesk.cards.mail import plain
from fleetdesk.cards.progress import counted
from fleetdesk.cards.reading import MAX_CARDS, Draft, Found, Piece, Reading
from fleetdesk.cards.spelling import nearest, squash, vocabulary
from fleetdesk.rules.refusal import Refusal

MAX_COLUMNS = 200
HEADER_REACH = 30  # rows, not counting empty ones, in which the header is looked for

_HEADERS = {
    "name": "name, ship, vehicle, vessel, design, ship name, vehicle name, vessel name, design name, craft id",
    "rules": "rules, rule system",
    "craft": "craft, kind, craft kind, category",
    "tech_level": "tech level, tl, tech, technology level",
    "tons": "tons, displacement, disp, tonnage, dtons, dt, size, displacement tons, hull size",
    "price": "price, cost, base price, purchase price, price new, credits, cr, mcr, kcr",
    "maintenance_hours": "maintenance hours, maintenance, maint, maint hours, maintenance points, weekly maintenance",
    "power": "power, power plant, plant, engine",
    "locomotion": "locomotion, loco, drive, drives, propulsion",
    "systems": "systems, damage, damage capacities",
    "jump": "jump, jump rating, jump performance",
    "fuel": "fuel, fuel tanks, fuel tankage, fuel capacity",
    "jump_fuel": "jump fuel, fuel for a full jump",
    "purifier": "purifier, fuel purifier",
    "crew": "crew, crew size",
    "engineers": "engineers",
    "extras": "extras",
    "wear": "wear, wear value",
    "copies": "copies, quantity, qty, count, number of copies, how many",
}
COLUMNS = tuple(_HEADERS)  # what a column can be matched to
_KEYS = vocabulary(_HEADERS)
_UNIT = re.compile(
    r"(?:^|[ _(\[])(?:in )?([kmb]?cr|credits|m3|m³|kl|d?tons|h(?:ours|rs)?(?:\W\w{0,4} ?w\w{1,3})?)[)\]]?$", re.I
)
_COUNTS = {"wear": (0, 99), "copies": (1, MAX_CARDS)}
_NUMERIC = ("tons", "price", "maintenance_hours", "fuel", "jump_fuel")
_AMBIGUOUS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?![\d.,])")
_DECIMAL_MARK = re.compile(r"\d([.,])(?:\d{1,2}|\d{4,20})(?![\d.,])|(?<!\d)0([.,])\d")
_FORMULA = re.compile(r"['\s]*+[=+@-]")

Cell = str | float


class FleetList(msgspec.Struct, frozen=True):
    """`columns` gives, for each header, the entry of `COLUMNS` that it was matched to, or None."""

    headers: tuple[str, ...]
    columns: tuple[str | None, ...]
    rows: tuple[tuple[Cell, ...], ...]
    mark: str = "."  # the decimal mark that its separator suggests

    @property
    def is_matched(self) -> bool:
        return "name" in self.columns and len(set(self.columns) - {None}) > 1

    def matched(self, by_hand: Mapping[int, str | None]) -> "FleetList":
        """The list with the columns at these places matched afresh. A key leaves the column that had it."""
        if unknown := set(by_hand.values()) - {None, *COLUMNS}:
            raise Refusal(f"A column cannot hold {unknown.pop()}. It can hold {', '.join(COLUMNS)}.")
        freed = [None if key in by_hand.values() else key for key in self.columns]
        return msgspec.structs.replace(self, columns=tuple(by_hand.get(n, key) for n, key in enumerate(freed)))

    def headless(self) -> "FleetList":
        """The list with what was taken for its header as its first row."""
        headers = tuple(f"Column {n}" for n in range(1, len(self.headers) + 1))
        return msgspec.structs.replace(self, headers=headers, rows=(self.headers, *self.rows))

    def first_cells(self, place: int) -> list[str]:
        filled = (row[place] for row in self.rows if place < len(row) and row[place] != "")
        return [_shown(cell, self.mark) for cell in islice(filled, 4)]

    def readings(self) -> list[Reading]:
        if "name" not in self.columns:
            raise Refusal("No column is matched to the name.")
        for key in filter(None, self.columns):
            if len(twins := [header for header, one in zip(self.headers, self.columns, strict=True) if one == key]) > 1:
                raise Refusal(f'The columns "{twins[0]}" and "{twins[1]}" both give {key.replace("_", " ")}: keep one.')
        marks = {
            match[1] or match[2]
            for row in self.rows
            for key, cell in zip(self.columns, row, strict=False)
            if key in _NUMERIC and isinstance(cell, str) and (match := _DECIMAL_MARK.search(cell))
        }
        sure = len(marks) == 1
        mark = marks.pop() if sure else self.mark
        named = self.columns.index("name")
        rows = [row for row in self.rows if not self._is_furniture(row, named)]
        return [self._read(row, mark, sure) for row in counted(rows)]

    def _is_furniture(self, row: tuple[Cell, ...], named: int) -> bool:
        """A repeated header, a row of units, a total or a footnote."""
        filled = [_shown(cell, ".") for cell in row if cell != ""]
        name = _shown(row[named], ".") if named < len(row) else ""
        if any(key == "rules" and cell for key, cell in zip(self.columns, row, strict=False)):
            return tuple(plain(str(cell)) for cell in row) == self.headers  # a vehicle, whatever its name
        total = re.fullmatch(r"(?:grand |sub-?)?totals?:?|sum", name or filled[0], re.I)
        note = len(filled) == 1 and (not name or bool(re.match(r"#|\*|(?:notes?|source)\b", name, re.I)))
        units = not name and not any(map(str.isdigit, "".join(filled)))
        return bool(total) or note or units or name == self.headers[named]

    def _read(self, row: tuple[Cell, ...], mark: str, sure: bool) -> Reading:
        draft, source, counts = Draft(), "", {}
        for header, key, cell in zip(self.headers, self.columns, row, strict=False):
            text = _shown(cell, mark)
            if not text:
                continue
            source += f"{header}: {text}\n"
            span = (len(source) - len(text) - 1, len(source) - 1)
            if key is None or (key != "name" and plain(text).lower() in ("-", "?", "n/a", "na", "unknown")):
                continue
            draft.spans[key] = span
            if key in _COUNTS:
                count, (least, most) = values.whole_number(text, mark), _COUNTS[key]
                if count is not None and least <= count <= most:
                    counts[key] = count
                else:
                    draft.doubt(key, f'{key} takes a whole number from {least} to {most:,}, not "{text[:60]}".')
                continue
            try:
                value = values.parse_value(key, text if key == "name" else _with_unit(plain(text), header, key), mark)
            except Refusal as refusal:
                draft.doubt(key, str(refusal))
                continue
            draft.put(key, Found(value, span))
            odd = _AMBIGUOUS.search(text) if key in _NUMERIC and isinstance(cell, str) and not sure else None
            if odd and mark == "," and (key != "price" or value >= 10**6):
                draft.doubt(
                    key,
                    f"{odd[0]} was read with the comma as the decimal mark.",
                )
        return msgspec.structs.replace(draft.finish(Piece(source, 0), source), table=self, **counts)


def guarded(text: str) -> str:
    """Text for a cell, which no spreadsheet will run as a formula. Reading a list takes the guard off."""
    return f"'{text}" if _FORMULA.match(text) else text


def _shown(cell: Cell, mark: str) -> str:
    if isinstance(cell, str):
        return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
    return f"{cell:.9f}".rstrip("0").rstrip(".").replace(".", mark)


def _with_unit(text: str, header: str, key: str) -> str:
    """Give a bare number the unit in its header, as under `Price (MCr)`."""
    unit = _UNIT.search(header[-40:])
    text = text.strip("$ ") if unit else text  # a spreadsheet's currency format knows no credits
    bare = quantities.number(text)
    return f"{text} {unit[1]}" if unit and key in _NUMERIC and bare and bare.span[1] == len(text) else text


@lru_cache(maxsize=1024)
def _column(header: str) -> str | None:
    if len(header) > 50:
        return None
    forms = [squash(form) for form in (header, _UNIT.sub("", header), re.sub(r"\(.*\)", "", header))]
    forms += [nearest(form, _KEYS) for form in forms if len(form) > 6]
    return next((_KEYS[form] for form in forms if form in _KEYS), None)


def _spaced(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _tidy(row: Sequence[object]) -> tuple[Cell, ...]:
    return tuple(
        cell if isinstance(cell, int | float) and not isinstance(cell, bool) else _spaced(str(cell)) for cell in row
    )


def from_rows(rows: Sequence[Sequence[object]], mark: str = ".") -> FleetList | None:
    """The header is the row that names most columns; failing that, the first of the widest rows."""
    filled = [row for row in rows if any(str(cell).strip("-:= ") for cell in row)]
    if len(filled) > MAX_CARDS + HEADER_REACH:
        raise Refusal(f"it has more than {MAX_CARDS:,} rows; split it")
    if any(cell != "" for row in filled for cell in row[MAX_COLUMNS:]):
        raise Refusal(f"it has more than {MAX_COLUMNS} columns")
    table = [row for row in (_tidy(row[:MAX_COLUMNS]) for row in filled) if any(cell != "" for cell in row)]

    def fitness(index: int) -> tuple[int, int]:
        named = len({_column(str(cell)) for cell in table[index]} - {None})
        return named if named > 1 else 0, sum(cell != "" for cell in table[index])

    if not table:
        return None
    top = max(range(min(len(table), HEADER_REACH)), key=fitness)
    headers = tuple(plain(_shown(cell, ".")) for cell in table[top])
    columns = [_column(header) for header in headers]
    units = [str(cell) for row in table[top + 1 : top + 2] for cell in row]
    if any(units) and all(not unit or unit == "$" or _UNIT.fullmatch(unit) for unit in units):
        headers = tuple(f"{header} {unit}".strip(" $") for header, unit in zip_longest(headers, units, fillvalue=""))
        columns += [None] * (len(headers) - len(columns))
        top += 1
    for n, key in enumerate(columns):  # beside `Name`, a `Design` column is a remark
        if (
            key == "name"
            and "name" not in headers[n].lower()
            and any("name" in h.lower() and _column(h) for h in headers)
        ):
            columns[n] = None
    return FleetList(headers, tuple(columns), tuple(table[top + 1 :]), mark)


def from_text(text: str, *, unmatched: bool = False) -> FleetList | None:
    """The list in separated text. Unless `unmatched`, its header must name enough columns to show that it is one."""
    head = "\n".join([line[:4000] for line in text[:100_000].splitlines() if line.strip(" \t,;")][:HEADER_REACH])

    def parse(part: str, separator: str) -> FleetList | None:
        rows = csv.reader(io.StringIO(part, newline=None), delimiter=separator, skipinitialspace=True)
        try:
            return from_rows(list(rows), "," if separator == ";" else ".")
        except csv.Error as error:
            raise Refusal(f"line {rows.line_num} is not valid CSV: {error}") from error

    def fitness(separator: str) -> tuple[int, int]:
        best = (0, 0)
        for line in head.split("\n"):
            cells = line.split(separator)[:MAX_COLUMNS]
            if len(cells) > 1 and ":" not in line and "=" not in line:
                keys = {_column(cell.strip(' "\xa0')) for cell in cells} if unmatched or _NAMED.search(line) else set()
                best = max(best, (len(keys - {None}) if "name" in keys else 0, len(cells)))
        return best

    separator = max(",;\t|", key=fitness)
    return parse(text, separator) if unmatched or fitness(separator)[0] > 1 else None


_NAMED = re.compile("name|ship|vehicle|vessel|design|craft", re.I)
