"""Laying out each kind of block."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from math import ceil

from msgspec.structs import replace

from fleetdesk.rules.report import Fact, Gauge, Report, Section, SystemLine, Tone
from fleetdesk.rules.words import sentence
from fleetdesk.sheets.bays import bay_diagram
from fleetdesk.sheets.lettering import ACCENT, BODY, INK, LABEL, RULE, SMALL, STRONG, TINT, Style, fitted, width_of
from fleetdesk.sheets.marks import BOX_PITCH, FIVES_GAP, Bar, Boxes, Dial, Mark, Shifted
from fleetdesk.sheets.scope import ROW_OF_GAUGES, main_gauges
from fleetdesk.sheets.sheet import Alert, Bays, Block, Cell, Column, Dials, Form, Meter, Notes, Slip, Systems, Table
from fleetdesk.sheets.strips import HAIR, PAD, Run, Stack, Strip, block, heading, line, row, stacked, words

MAX_BOXES = 1_000  # Past this, hits are written in as a number.
HOUSE_NOTE = "* A house value: the design card gives none."
SIDE = 720  # The width of a section's title, beside its cells.
LEAST_CELL = 510
MANY_SYSTEMS = 16  # More are set closer, to keep a ship on one page.
WRITING = 190  # The height of a line for handwriting.
WHOLE_HEIGHT = 2_000  # Nothing taller is kept in one piece.


def lay_out(item: Block, x: float, width: float) -> Run:
    match item:
        case Alert(text):
            return Run(_alert(x, width, text))
        case Dials(gauges):
            return Run(_dials(x, width, gauges, *((ROW_OF_GAUGES, 740) if len(gauges) <= ROW_OF_GAUGES else (10, 460))))
        case Bays(bays):
            return Run(bay_diagram(x, width, bays))
        case Systems(lines):
            return _systems(x, width, lines)
        case Form(sections, title):
            parts = (strip for section in sections for strip in _kept_whole(_section(x, width, section)))
            return _headed(x, width, title, (), parts) if title else Run(parts, Strip(9, [Bar(x, 0, width, 9, INK)]))
        case Table():
            return _headed(x, width, item.title, item.columns, _rows(x, width, item), item.note)
        case Slip(report):
            return _slip(x, width, report)
        case Notes(text):
            written = words(x + PAD, width - 2 * PAD, text, BODY).lines if text else []
            strips = [Strip(BODY.leading + 20, [Shifted(25, marks)]) for marks in written]
            return Run([*strips, ruled(x, width)], heading(x, width, "Notes"), heading(x, width, "Notes, continued"))


def ruled(x: float, width: float) -> Strip:
    return Strip(WRITING, [Bar(x, WRITING - HAIR, width, HAIR, RULE)])


def _alert(x: float, width: float, text: str) -> list[Strip]:
    if not text:
        return []
    strips = row(x, width, [words(x + 130, width - 180, text, Style(92, bold=True))], pad=40, tint=TINT)
    return [Strip(height, [*marks, Bar(x, 0, 70, height, ACCENT)]) for height, marks in strips]


def _dials(x: float, width: float, gauges: Sequence[Gauge], most: int, size: float) -> list[Strip]:
    if not gauges:
        return []
    across = ceil(len(gauges) / ceil(len(gauges) / most))
    pitch, strips = width / across, []
    size = min(size, pitch - 50)
    # Small enough that no word of a label is broken.
    every_word = "\n".join(word for gauge in gauges for word in gauge.label.split())
    style = fitted(every_word, STRONG if size > 600 else Style(64, bold=True), pitch - 20, 50)
    for first in range(0, len(gauges), across):
        marks, tallest = list[Mark](), 0.0
        for number, gauge in enumerate(gauges[first : first + across]):
            left = x + number * pitch
            # The label is set here, where a long one can take two lines.
            label = block(words(left + 10, pitch - 20, gauge.label, style, align=0.5))
            marks += [
                Dial(left + (pitch - size) / 2, 0, size, replace(gauge, label="")),
                Shifted(size * 0.88, label.marks),
            ]
            tallest = max(tallest, label.height)
        strips.append(Strip(size * 0.88 + tallest + 25, marks))
    return strips


def _edges(x: float, width: float, columns: Sequence[Column]) -> list[tuple[float, float]]:
    """Each column's left and width, within its padding."""
    unit = width / sum(column.share for column in columns)
    lefts = accumulate((column.share * unit for column in columns), initial=x)
    return [(left + PAD, column.share * unit - 2 * PAD) for left, column in zip(lefts, columns, strict=False)]


@lru_cache(100)
def _head(x: float, width: float, title: str, columns: tuple[Column, ...]) -> Strip:
    if not any(column.title for column in columns):
        return heading(x, width, title)
    cells = [
        words(left, wide + PAD * (not column.right), column.title.upper(), LABEL, align=column.right)
        for column, (left, wide) in zip(columns, _edges(x, width, columns), strict=True)
    ]
    return stacked([heading(x, width, title), *row(x, width, cells)])


def _headed(
    x: float, width: float, title: str, columns: tuple[Column, ...], strips: Iterable[Strip], note: str = ""
) -> Run:
    if note:
        strips = chain(strips, [stacked([Strip(25, []), block(words(x + PAD, width - 2 * PAD, note, SMALL))])])
    return Run(strips, _head(x, width, title, columns), _head(x, width, f"{title}, continued", columns))


def _cell(x: float, width: float, cell: Cell, column: Column) -> Stack:
    if isinstance(cell, str):
        style = STRONG if column.strong else BODY
        # A sum or a date reads badly over two lines.
        style = fitted(cell, style, width, 56) if column.right else style
        return words(x, width, cell, style, align=column.right)
    if isinstance(cell, Meter):
        bars = [] if cell.level is None else [(1.0, RULE), (min(1, max(0, cell.level)), INK)]
        return Stack([[Bar(x, 26, width * part, 52, colour) for part, colour in bars]], BODY.leading)
    return Stack([[Boxes(x + 10, 12, 1, 0)]], BODY.leading)


def _rows(x: float, width: float, table: Table) -> Iterator[Strip]:
    edges = _edges(x, width, table.columns)
    for cells in table.rows:
        made = [_cell(*edge, cell, column) for edge, cell, column in zip(edges, cells, table.columns, strict=True)]
        yield from row(x, width, made, pad=14 if table.elastic else 28)


def _boxes(x: float, width: float, system: SystemLine) -> Stack:
    if system.boxes > MAX_BOXES:
        return words(x, width, f"{system.ticked:,} of {system.boxes:,} taken; now ________", BODY)
    across = 5 * max(1, int((width + FIVES_GAP + PAD) // (5 * BOX_PITCH + FIVES_GAP)))
    lines: list[list[Mark]] = [
        [Boxes(x, 12, min(across, system.boxes - first), max(0, system.ticked - first))]
        for first in range(0, system.boxes, across)
    ]
    return Stack(lines, BODY.leading)


@lru_cache(2_000)
def _system_row(x: float, width: float, columns: tuple[Column, ...], system: SystemLine, pad: float) -> list[Strip]:
    name, rating, boxes, status = _edges(x, width, columns)
    hurt = system.tone >= Tone.POOR
    plain = BODY._replace(colour=SMALL.colour) if system.tone is Tone.GOOD else BODY
    cells = [
        words(*name, system.name, STRONG),
        words(*rating, system.capacity, fitted(system.capacity, BODY, rating[1], 56)),
        _boxes(*boxes, system),
        words(*status, system.status, STRONG if hurt else plain),
    ]
    return row(x, width, cells, pad=pad if system.name else 44, tint=TINT * hurt)


def _house_note(lines: Sequence[SystemLine]) -> str:
    return HOUSE_NOTE * any(system.capacity.endswith("*") for system in lines)


def _systems(x: float, width: float, lines: Sequence[SystemLine]) -> Run:
    most = max((system.boxes for system in lines), default=0)
    share = 21 if most <= 10 else 40
    damage = Column("Damage" * bool(most), share)
    columns = (Column("System", 26), Column("Rating", 9), damage, Column("Status", 65 - share))
    pad = 8 if len(lines) > MANY_SYSTEMS else 19
    strips = [strip for system in lines for strip in _system_row(x, width, columns, system, pad)]
    return _headed(x, width, "Systems", columns, strips, _house_note(lines))


def _joined(facts: Sequence[Fact]) -> list[Fact]:
    """A fact with no label is more of the one before."""
    found: list[Fact] = []
    for fact in facts:
        if found and not fact.label:
            fact = replace(last := found.pop(), value=f"{last.value} · {fact.value}" if fact.value else last.value)
        found.append(fact)
    return found


def _style(fact: Fact) -> Style:
    return STRONG if fact.tone >= Tone.POOR else BODY


def _shared_out(facts: Sequence[Fact], width: float) -> list[list[tuple[Fact, float]]]:
    """Rows of cells, each with its width: what its words want, and an even share of what the row has over."""
    rows: list[list[tuple[Fact, float]]] = []
    room = 0.0
    for fact in facts:
        wanted = max(width_of(fact.label.upper(), LABEL), width_of(fact.value, _style(fact))) + 2 * PAD + 10
        wanted = min(width, max(wanted, LEAST_CELL))
        if wanted > room:
            rows.append([])
            room = width
        rows[-1].append((fact, wanted))
        room -= wanted
    spare = [(width - sum(wanted for _, wanted in cells)) / len(cells) for cells in rows]
    return [[(fact, wanted + more) for fact, wanted in cells] for cells, more in zip(rows, spare, strict=True)]


def _section(x: float, width: float, section: Section) -> list[Strip]:
    strips: list[Strip] = []
    title = words(x + PAD, SIDE - 2 * PAD, section.title, fitted(section.title, STRONG, SIDE - 2 * PAD, 66))
    for facts in _shared_out(_joined(section.facts), width - SIDE):
        lefts = list(accumulate((wide for _, wide in facts[:-1]), initial=x + SIDE))
        cells = [] if strips else [title]
        for (fact, _), left, right in zip(facts, lefts, [*lefts[1:], x + width], strict=True):
            label = words(left + PAD, right - left - 2 * PAD, fact.label.upper(), LABEL)
            value = words(left + PAD, right - left - 2 * PAD, fact.value or "\n\n", _style(fact))
            lowered: list[list[Mark]] = [[Shifted(10, marks)] for marks in label.lines]
            cells.append(Stack([*lowered, *value.lines], 98))
        for height, marks in row(x + SIDE, width - SIDE, cells, pad=21):
            walls = [Bar(left, 0, HAIR, height, RULE) for left in (*lefts, x + width - HAIR)]
            strips.append(Strip(height, [*marks, *walls, Bar(x, 0, SIDE, height + 1, TINT)]))
    if strips:
        strips[-1].marks.append(Bar(x, strips[-1].height - 6, width, 6, INK))
    return strips


def _kept_whole(strips: list[Strip]) -> list[Strip]:
    """So that a short section is not parted from its title."""
    whole = stacked(strips)
    return [whole] if strips and whole.height < WHOLE_HEIGHT else strips


def _slip(x: float, width: float, report: Report) -> Run:
    status = Style(92, bold=True)
    name = block(words(x, width * 0.74, report.name, Style(130, bold=True)))
    state = block(words(x + width * 0.75, width * 0.25, sentence(report.glance.status), status, align=1))
    head = stacked(
        [
            Strip(max(name.height, state.height + 35), [*name.marks, Shifted(35, state.marks)]),
            block(words(x, width, report.summary, SMALL)),
            Strip(45, [Bar(x, 20, width, 12, INK)]),
        ]
    )
    split = width * 0.42
    share = 36 if any(each.boxes > 5 for each in report.systems) else 19
    columns = (Column("", 28), Column("", 11), Column("", share), Column("", 61 - share))
    rows = [strip for each in report.systems for strip in _system_row(x + split, width - split, columns, each, 12)]
    if note := _house_note(report.systems):
        rows.append(Strip(SMALL.leading + 15, [Shifted(15, line(x + split + PAD, note, SMALL))]))
    dials, systems = stacked(_dials(x, split - PAD, main_gauges(report), 5, 500)), stacked(rows)
    body = [Strip(max(dials.height + 30, systems.height), [Shifted(30, dials.marks), *systems.marks])]
    if body[0].height > WHOLE_HEIGHT:
        wide = _systems(x, width, report.systems)
        body = [*_dials(x, width, main_gauges(report), 10, 460), wide.heading, *wide.strips]
    strips = [*_alert(x, width, report.alert), *body]
    return Run([stacked([head, strips[0]]), *strips[1:]], Strip(60, []))
