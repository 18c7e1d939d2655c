"""Strips: the slices of a sheet between which a page may end."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fleetdesk.sheets.lettering import INK, PAPER, RULE, Style, width_of, wrap
from fleetdesk.sheets.marks import Bar, Mark, Shifted, Tab, Text

GAP = 95  # Between blocks.
PAD = 45  # Within a cell, at each side.
HAIR = 4
MAX_LINES = 12  # In one strip. A taller row is cut into several, so that any text fits some page.
TAB = Style(72, bold=True, colour=PAPER)


class Strip(NamedTuple):
    height: float
    marks: list[Mark]


class Run(NamedTuple):
    """A block, laid out. Its heading is repeated on each page that it reaches."""

    strips: Iterable[Strip]
    heading: Strip = Strip(0, [])
    continued: Strip | None = None


class Stack(NamedTuple):
    """One cell of a row: lines of equal height, one under another."""

    lines: Sequence[list[Mark]]
    leading: float


def line(x: float, text: str, style: Style, *, align: float = 0) -> list[Mark]:
    """With its top at 0. It is aligned on `x` by its left (0), middle (0.5) or right (1)."""
    return [Text(x - (align and align * width_of(text, style)), style.size * 0.98, text, style)] if text else []


def words(x: float, width: float, text: str, style: Style, *, align: float = 0) -> Stack:
    lines = [line(x + align * width, each, style, align=align) for each in wrap(text, style, width)]
    return Stack(lines, style.leading)


def block(cell: Stack) -> Strip:
    return stacked(Strip(cell.leading, marks) for marks in cell.lines)


def stacked(strips: Iterable[Strip]) -> Strip:
    top, marks = 0.0, list[Mark]()
    for strip in strips:
        marks.append(Shifted(top, strip.marks))
        top += strip.height
    return Strip(top, marks)


def row(x: float, width: float, cells: Sequence[Stack], *, pad: float = 19, tint: str = "") -> list[Strip]:
    """Cells side by side, with a rule beneath."""
    strips, most = [], max([len(cell.lines) for cell in cells])
    for first in range(0, most, MAX_LINES):
        marks, height = list[Mark](), 0.0
        for lines, leading in cells:
            for number, each in enumerate(lines[first : first + MAX_LINES]):
                marks.append(Shifted(pad + number * leading, each))
                height = max(height, (number + 1) * leading + 2 * pad)
        if tint:
            marks.append(Bar(x, 0, width, height, tint))
        if first + MAX_LINES >= most:
            marks.append(Bar(x, height - HAIR, width, HAIR, RULE))
        strips.append(Strip(height, marks))
    return strips


def heading(x: float, width: float, title: str) -> Strip:
    """A black tab on a rule."""
    lines = wrap(title, TAB, width - 300)
    height = len(lines) * TAB.leading + 36
    tab = Tab(x, 0, max(width_of(each, TAB) for each in lines) + 2 * PAD + 20, height, INK)
    text = block(words(x + PAD, width - 300, title, TAB))
    return Strip(height, [tab, Bar(x, height - 9, width, 9, INK), Shifted(14, text.marks)])
