"""Read a fleet list: one vehicle a row."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any

import msgspec

from fleetdesk.cards import quantities, values
from fleetdesk.cards.headers import HEADERS, UNIT
from fleetdesk.cards.mail import plain
from fleetdesk.cards.progress import counted
from fleetdesk.cards.reading import MAX_CARDS, Draft, Piece, Reading
from fleetdesk.rules.refusal import Refusal

COLUMNS = tuple(HEADERS)  # what a column can be matched to
_COUNTS = {"wear": (0, 99), "copies": (1, MAX_CARDS)}
_BLANKS = ("-", "?", "n/a", "na", "unknown")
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
        return [shown(cell, self.mark) for cell in islice(filled, 4)]

    def readings(self) -> list[Reading]:
        if "name" not in self.columns:
            raise Refusal("No column is matched to the name.")
        for key in filter(None, self.columns):
            if len(twins := [header for header, one in zip(self.headers, self.columns, strict=True) if one == key]) > 1:
                raise Refusal(f'The columns "{twins[0]}" and "{twins[1]}" both give {key.replace("_", " ")}: keep one.')
        marks = self._decimal_marks()
        mark, sure = (marks.pop(), True) if len(marks) == 1 else (self.mark, False)
        rows = [row for row in self.rows if not self._is_furniture(row)]
        return [self._read(row, mark, sure=sure) for row in counted(rows)]

    def _decimal_marks(self) -> set[str]:
        """Those that its numbers show beyond doubt."""
        return {
            match[1] or match[2]
            for row in self.rows
            for key, cell in zip(self.columns, row, strict=False)
            if key in _NUMERIC and isinstance(cell, str) and (match := _DECIMAL_MARK.search(cell))
        }

    def _is_furniture(self, row: tuple[Cell, ...]) -> bool:
        """A repeated header, a row of units, a total or a footnote."""
        named = self.columns.index("name")
        filled = [shown(cell) for cell in row if cell != ""]
        name = shown(row[named]) if named < len(row) else ""
        if any(key == "rules" and cell for key, cell in zip(self.columns, row, strict=False)):
            return tuple(plain(str(cell)) for cell in row) == self.headers  # a vehicle, whatever its name
        total = re.fullmatch(r"(?:grand |sub-?)?totals?:?|sum", name or filled[0], re.I)
        note = len(filled) == 1 and (not name or bool(re.match(r"#|\*|(?:notes?|source)\b", name, re.I)))
        units = not name and not any(map(str.isdigit, "".join(filled)))
        return bool(total) or note or units or name == self.headers[named]

    def _read(self, row: tuple[Cell, ...], mark: str, *, sure: bool) -> Reading:
        draft, source = Draft(), ""
        for header, key, cell in zip(self.headers, self.columns, row, strict=False):
            if not (text := shown(cell, mark)):
                continue
            source += f"{header}: {text}\n"
            if key is None or (key != "name" and plain(text).lower() in _BLANKS):
                continue
            draft.spans[key] = (len(source) - len(text) - 1, len(source) - 1)
            try:
                draft.values[key] = value = _value(key, header, text, mark)
            except Refusal as refusal:
                draft.doubt(key, str(refusal))
                continue
            guessed = mark == "," and not sure and key in _NUMERIC and isinstance(cell, str)
            if guessed and (key != "price" or value >= 10**6) and (odd := _AMBIGUOUS.search(text)):
                draft.doubt(key, f"{odd[0]} was read with the comma as the decimal mark.")
        counts = {key: draft.values.pop(key, None) for key in _COUNTS}
        return msgspec.structs.replace(draft.finish(Piece(source, 0), source), table=self, **counts)


def _value(key: str, header: str, text: str, mark: str) -> Any:
    if key not in _COUNTS:
        return values.parse_value(key, text if key == "name" else _with_unit(plain(text), header, key), mark)
    count, (least, most) = values.whole_number(text, mark), _COUNTS[key]
    if count is None or not least <= count <= most:
        raise Refusal(f'{key} takes a whole number from {least} to {most:,}, not "{text[:60]}".')
    return count


def guarded(text: str) -> str:
    """Text for a cell, which no spreadsheet will run as a formula. Reading a list takes the guard off."""
    return f"'{text}" if _FORMULA.match(text) else text


def shown(cell: Cell, mark: str = ".") -> str:
    if isinstance(cell, str):
        return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
    return f"{cell:.9f}".rstrip("0").rstrip(".").replace(".", mark)


def _with_unit(text: str, header: str, key: str) -> str:
    """Give a bare number the unit in its header, as under `Price (MCr)`."""
    unit = UNIT.search(header[-40:])
    text = text.strip("$ ") if unit else text  # a spreadsheet's currency format knows no credits
    bare = quantities.number(text)
    return f"{text} {unit[1]}" if unit and key in _NUMERIC and bare and bare.span[1] == len(text) else text
