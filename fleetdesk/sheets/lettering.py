"""Type for paper. Every length is in tenths of a point, so that fonts have whole sizes on every device."""

from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

UNITS_AN_INCH = 720
FAMILIES = ["Noto Sans", "Segoe UI", "Helvetica Neue", "Liberation Sans", "DejaVu Sans"]
INK, MUTED, RULE, TINT, PAPER, ACCENT = "#14161a", "#4d525a", "#a9adb3", "#eceef0", "#ffffff", "#a3201c"


class Style(NamedTuple):
    size: int
    bold: bool = False
    colour: str = INK

    @property
    def leading(self) -> int:
        return self.size * 5 // 4


BODY, STRONG = Style(82), Style(82, bold=True)
SMALL = Style(68, colour=MUTED)
LABEL = Style(62, bold=True, colour=MUTED)


@cache
def font(size: int, bold: bool) -> QFont:
    made = QFont(FAMILIES)
    made.setPixelSize(size)
    made.setBold(bold)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setFeature(QFont.Tag("liga"), 0)  # So that a search of the PDF finds "fitted".
    return made


@cache
def _metrics(size: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


@lru_cache(20_000)
def width_of(text: str, style: Style) -> float:
    return _metrics(style.size, style.bold).horizontalAdvance(text)


@lru_cache(5_000)
def wrap(text: str, style: Style, width: float) -> tuple[str, ...]:
    """Lines that fit the width, with nothing left out. Empty text is one empty line."""
    return tuple(line for each in text.splitlines() or [""] for line in _lines(" ".join(each.split()), style, width))


def _lines(text: str, style: Style, width: float) -> list[str]:
    if width_of(text, style) <= width:
        return [text]
    option, layout = QTextOption(), QTextLayout(text, font(style.size, style.bold))
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    lines, units = [], text.encode("utf-16-le")  # Qt counts in these.
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        lines.append(units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())].decode("utf-16-le"))
    layout.endLayout()
    return [line.rstrip() for line in lines]


def fitted(text: str, style: Style, width: float, least: int) -> Style:
    """Smaller, but not below a size, if that keeps the text on one line."""
    wide = max(width_of(line, style) for line in text.splitlines() or [""])
    return style if wide <= width else style._replace(size=max(least, int(style.size * width / wide * 0.98)))
