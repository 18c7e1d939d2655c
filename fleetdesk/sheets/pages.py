"""Flowing a sheet over pages, under its masthead."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice

from PySide6.QtCore import QLocale, QSizeF
from PySide6.QtGui import QPageSize

from fleetdesk.sheets.blocks import WRITING, lay_out, ruled
from fleetdesk.sheets.lettering import ACCENT, BODY, INK, LABEL, MUTED, PAPER, RULE, SMALL, STRONG, Style, fitted
from fleetdesk.sheets.marks import Bar, Mark, Page, Shifted
from fleetdesk.sheets.sheet import Notes, Sheet, Slip, Table
from fleetdesk.sheets.strips import GAP, HAIR, PAD, Run, Strip, block, line, stacked, words

PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
MARGIN = 360
IN_SIGHT = 4  # Pages.
STAMP = 1_180  # The width of the boxes beside the title.
REFEREE_BAND = "REFEREE’S COPY · NOT FOR THE PLAYERS"
_Country = QLocale.Country
LETTER_COUNTRIES = (_Country.UnitedStates, _Country.Canada, _Country.Mexico, _Country.Philippines)


def usual_paper() -> str:
    return "Letter" if QLocale.system().territory() in LETTER_COUNTRIES else "A4"


def _band(sheet: Sheet, width: float) -> list[Strip]:
    if not sheet.referee:
        return []
    text = line(MARGIN + width / 2, REFEREE_BAND, Style(80, bold=True, colour=PAPER), align=0.5)
    return [Strip(190, [Bar(MARGIN, 0, width, 135, ACCENT), Shifted(17, text)])]


def _stamps(sheet: Sheet, x: float) -> Strip:
    strips, inner = [], STAMP - 2 * PAD - 20
    for label, value in sheet.stamps.items():
        style = fitted(value, Style(115, bold=True), inner, 70)
        text = block(words(x + PAD + 10, inner, value, style))
        height = max(text.height, 143) + 135
        marks = [Shifted(28, line(x + PAD + 10, label.upper(), LABEL)), Shifted(108, text.marks)]
        sides = [Bar(left, 0, 8, height, INK) for left in (x, x + STAMP - 8)]
        strips.append(Strip(height, [*marks, *sides, Bar(x, 0, STAMP, 8, INK), Bar(x, height, STAMP, 8, INK)]))
    return stacked(strips)


def _masthead(sheet: Sheet, width: float) -> Strip:
    inner = width - STAMP - 120
    title = block(words(MARGIN, inner, sheet.title, fitted(sheet.title, Style(240, bold=True), inner, 140)))
    if not sheet.title:
        title = Strip(title.height + 50, [Bar(MARGIN, title.height + 20, inner, HAIR, RULE)])
    lines = [Strip(85, line(MARGIN, sheet.kind.upper(), Style(76, bold=True, colour=ACCENT))), title]
    for text, style in ((sheet.summary, Style(86)), (sheet.whereabouts, BODY._replace(colour=MUTED))):
        lines += [block(words(MARGIN, inner, text, style))] if text else []
    left, right = stacked(lines), _stamps(sheet, MARGIN + width - STAMP)
    top = Strip(max(left.height, right.height) + 60, [*left.marks, *right.marks])
    rules = Strip(48, [Bar(MARGIN, 0, width, 26, INK), Bar(MARGIN, 38, width, 10, ACCENT)])
    return stacked([*_band(sheet, width), top, rules])


def _running_head(sheet: Sheet, width: float) -> Strip:
    name = block(words(MARGIN, width * 0.7, sheet.title, Style(115, bold=True)))
    kind = line(MARGIN + width, f"{sheet.kind} · {sheet.stamps['Date']}", STRONG, align=1)
    top = Strip(name.height + 25, [*name.marks, Shifted(32, kind)])
    return stacked([*_band(sheet, width), top, Strip(20, [Bar(MARGIN, 0, width, 20, INK)])])


def _foot(sheet: Sheet, width: float, place: str) -> list[Mark]:
    left = f"{sheet.campaign} · Fleetdesk"
    campaign = block(words(MARGIN, width * 0.8, left, fitted(left, SMALL, width * 0.8, 50)))
    return [*campaign.marks, *line(MARGIN + width, place, SMALL, align=1)]


def _height(run: Run) -> float:
    return run.heading.height + sum(strip.height for strip in run.strips)


def _trimmed(run: Run, room: float) -> Run:
    """Without its last rows, if at least one row then fits."""
    strips = list(run.strips)
    rows = sum(run.heading.height + height <= room for height in accumulate(strip.height for strip in strips))
    return run._replace(strips=strips[:rows] or strips)


class _Flow:
    """The pages of one sheet, each given up as it fills."""

    def __init__(self, sheet: Sheet, size: QSizeF) -> None:
        self.sheet, self.width = sheet, size.width() - 2 * MARGIN
        self.bottom = size.height() - MARGIN - 130
        self._begin(_masthead(sheet, self.width))

    @property
    def room(self) -> float:
        return self.bottom - self.top

    def _begin(self, head: Strip) -> None:
        self.marks: list[Mark] = []
        self.top: float = MARGIN
        self._put(head)

    def _put(self, strip: Strip) -> None:
        self.marks.append(Shifted(self.top, strip.marks))
        self.top += strip.height

    def _pour(self, run: Run) -> Iterator[list[Mark]]:
        """A heading is never left without a strip beneath it."""
        for place, strip in enumerate(run.strips):
            if full := strip.height + (0 if place else GAP + run.heading.height) > self.room:
                yield self.marks
                self._begin(_running_head(self.sheet, self.width))
            if full or not place:
                self.top += GAP
                self._put((run.continued if place else None) or run.heading)
            self._put(strip)

    def pages(self) -> Iterator[list[Mark]]:
        blocks = self.sheet.blocks
        for index, item in enumerate(blocks):
            run = lay_out(item, MARGIN, self.width)
            if isinstance(item, Table) and item.elastic:
                after = sum(GAP + _height(lay_out(later, MARGIN, self.width)) for later in blocks[index + 1 :])
                run = _trimmed(run, self.room - GAP - after - WRITING)
            elif isinstance(item, Slip) and _height(run) < self.bottom / 2:
                run = run._replace(strips=[stacked(run.strips)])
            elif item == Notes() and GAP + _height(run) > self.room:
                continue  # Empty lines do not earn a page of their own.
            yield from self._pour(run)
            while isinstance(item, Notes) and self.room >= WRITING:
                self._put(ruled(MARGIN, self.width))
        yield self.marks


def sheet_pages(sheet: Sheet, paper: str) -> Iterator[Page]:
    """A page says how many there are once the end is in sight, so that the first never waits for the last."""
    size = QPageSize.size(PAPERS[paper], QPageSize.Unit.Point) * 10
    flow = _Flow(sheet, size)
    pages, number = flow.pages(), 0
    ahead = deque(islice(pages, IN_SIGHT))
    while ahead:
        ahead.extend(islice(pages, 1))
        total = f" of {number + len(ahead):,}" if len(ahead) <= IN_SIGHT else ""
        number += 1
        foot = _foot(sheet, flow.width, f"Page {number:,}{total}")
        yield Page(size, [*ahead.popleft(), Shifted(flow.bottom + 60, foot)])


def paginate(sheets: Iterable[Sheet], paper: str) -> Iterator[Page]:
    for sheet in sheets:
        yield from sheet_pages(sheet, paper)
