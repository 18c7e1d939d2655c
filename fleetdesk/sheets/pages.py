"""Flowing a sheet over pages, under its masthead."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QLocale, QSizeF
from PySide6.QtGui import QPageSize

from fleetdesk.sheets.blocks import WRITING, lay_out, ruled
from fleetdesk.sheets.lettering import ACCENT, BODY, INK, LABEL, MUTED, PAPER, RULE, SMALL, STRONG, Style, fitted
from fleetdesk.sheets.marks import Bar, Mark, Page, Shifted
from fleetdesk.sheets.sheet import Notes, Sheet, Slip, Table
from fleetdesk.sheets.strips import GAP, HAIR, PAD, Run, Strip, block, line, stacked, words

PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
MARGIN = 360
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


def _foot(sheet: Sheet, width: float, number: int, of: int) -> list[Mark]:
    left = f"{sheet.campaign} · Fleetdesk"
    campaign = block(words(MARGIN, width * 0.85, left, fitted(left, SMALL, width * 0.85, 50)))
    return [*campaign.marks, *line(MARGIN + width, f"Page {number} of {of}", SMALL, align=1)]


class _Flow:
    """The pages of one sheet, as they fill."""

    def __init__(self, sheet: Sheet, size: QSizeF) -> None:
        self.sheet, self.width = sheet, size.width() - 2 * MARGIN
        self.bottom = size.height() - MARGIN - 130
        self.pages: list[list[Mark]] = []
        self.turn()

    @property
    def room(self) -> float:
        return self.bottom - self.top

    def turn(self) -> None:
        head = (_running_head if self.pages else _masthead)(self.sheet, self.width)
        self.pages.append([])
        self.top: float = MARGIN
        self.put(head)

    def put(self, strip: Strip) -> None:
        self.pages[-1].append(Shifted(self.top, strip.marks))
        self.top += strip.height

    def pour(self, run: Run, *, whole: bool = False) -> None:
        first = run.heading.height + sum(strip.height for strip in run.strips[:1])
        if GAP + (run.height if whole and run.height < self.bottom / 2 else first) > self.room:
            self.turn()
        self.top += GAP
        self.put(run.heading)
        for strip in run.strips:
            if strip.height > self.room:
                self.turn()
                self.top += GAP
                self.put(run.continued or run.heading)
            self.put(strip)


def _trimmed(run: Run, room: float) -> Run:
    """Without its last rows, if at least one row then fits."""
    for rows in range(len(run.strips), 0, -1):
        if (shorter := run._replace(strips=run.strips[:rows])).height <= room:
            return shorter
    return run


def sheet_pages(sheet: Sheet, paper: str) -> list[Page]:
    size = QPageSize.size(PAPERS[paper], QPageSize.Unit.Point) * 10
    flow = _Flow(sheet, size)
    runs = [lay_out(item, MARGIN, flow.width) for item in sheet.blocks]
    for index, (item, run) in enumerate(zip(sheet.blocks, runs, strict=True)):
        if isinstance(item, Table) and item.elastic:
            run = _trimmed(run, flow.room - GAP - sum(GAP + later.height for later in runs[index + 1 :]) - WRITING)
        # Empty lines do not earn a page of their own.
        if not run.strips or (item == Notes() and GAP + run.height > flow.room):
            continue
        flow.pour(run, whole=isinstance(item, Slip))
        while isinstance(item, Notes) and flow.room >= WRITING:
            flow.put(ruled(MARGIN, flow.width))
    return [
        Page(size, [*marks, Shifted(flow.bottom + 60, _foot(sheet, flow.width, number, len(flow.pages)))])
        for number, marks in enumerate(flow.pages, 1)
    ]


def paginate(sheets: Iterable[Sheet], paper: str) -> Iterator[Page]:
    for sheet in sheets:
        yield from sheet_pages(sheet, paper)
