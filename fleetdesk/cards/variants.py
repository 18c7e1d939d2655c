"""Variants of a design that one card sets side by side, a column each."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from fleetdesk.cards.fields import Field
from fleetdesk.cards.layout import Block
from fleetdesk.cards.reading import Found, Piece

MAX_VARIANTS = 8

_CELL = re.compile(r"\S++(?: \S++)*+")
_FIGURES = ("price", "tons", "maint", "tech level")


class Variant(NamedTuple):
    card: Block
    title: Found


def cells(piece: Piece) -> list[Piece]:
    """The columns of its first line."""
    line = piece.text.partition("\n")[0]
    return [Piece(cell[0], piece.start + cell.start()) for cell in _CELL.finditer(line)]


def alike(row: list[Piece]) -> bool:
    """Several cells that differ only in their figures."""
    return len(row) > 1 and len({re.sub(r"[\d., ]+", "0", cell.text.lower()) for cell in row}) == 1


def split(card: Block, above: Piece) -> tuple[list[Variant], Piece]:
    """A card for each column, if there are several; and the text above, less the columns' headings."""
    widths = [len(row) for key in _FIGURES for value in card[key][:1] if alike(row := cells(value))]
    if len(widths) < 2 or len(set(widths)) > 1 or widths[0] > MAX_VARIANTS:
        return [], above
    width = widths[0]
    titles = [Found(f"variant {n + 1}", (card.start, card.start), "Its column has no heading.") for n in range(width)]
    for line in reversed(above.lines()[-3:]):
        if len(row := cells(line)) in (width, width + 1):
            titles = [Found(cell.text, (cell.start, cell.end)) for cell in row[-width:]]
            above = above.part(above.start, line.start)
            break
    columns = zip(*(_columns(field, width) for field in card.fields), strict=True)
    return [Variant(Block(list(fields)), title) for fields, title in zip(columns, titles, strict=True)], above


def _columns(field: Field, width: int) -> list[Field]:
    """A line that is not in columns holds for every variant."""
    row = cells(field.value)
    return [replace(field, value=cell) for cell in row] if len(row) == width else [field] * width
