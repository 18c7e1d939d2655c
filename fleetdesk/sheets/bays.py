"""A hull in outline, with some bays inside it and others hung from its spine."""

from collections.abc import Sequence

from fleetdesk.rules.report import Bay
from fleetdesk.sheets.lettering import INK, LABEL, RULE, SMALL, STRONG, TINT
from fleetdesk.sheets.marks import Bar, Mark, Shifted, Tab
from fleetdesk.sheets.strips import PAD, Strip, block, stacked, words

MOST_BAYS = 8  # More would be too narrow to read. The sections list them all.
WIDEST, NOSE, TAIL, SPINE, HANG, WALL = 1_400, 150, 220, 36, 40, 40


def _frame(x: float, y: float, width: float, height: float, thick: float, colour: str) -> list[Mark]:
    across = [Bar(x, top, width, thick, colour) for top in (y, y + height - thick)]
    return [*across, *(Bar(left, y, thick, height, colour) for left in (x, x + width - thick))]


def bay_diagram(x: float, width: float, bays: Sequence[Bay]) -> list[Strip]:
    if not 0 < len(bays) <= MOST_BAYS:
        return []
    bays = sorted(bays, key=lambda bay: bay.outside)
    step = min(WIDEST, (width - NOSE - TAIL) / len(bays))
    x += (width - NOSE - TAIL - step * len(bays)) / 2
    lefts, inner = [x + NOSE + place * step + WALL for place in range(len(bays))], step - 2 * WALL
    texts = [
        stacked(
            block(words(left + PAD, inner - 2 * PAD, text, style))
            for text, style in ((bay.label, LABEL), (bay.holds or "empty", STRONG if bay.holds else SMALL))
        )
        for left, bay in zip(lefts, bays, strict=True)
    ]
    top, tall = SPINE + HANG, max(text.height for text in texts) + 60
    height, length = top + tall + WALL, NOSE + step * len(bays)
    hull = NOSE + step * sum(not bay.outside for bay in bays)
    marks: list[Mark] = [Bar(x, 0, hull, height, TINT), *_frame(x, 0, hull, height, 10, INK)]
    marks += [Bar(x, 0, length, SPINE, INK), Tab(x + length, 0, 40, min(height, 300), INK)]
    for left, bay, text in zip(lefts, bays, texts, strict=True):
        marks += _frame(left, top, inner, tall, *((14, INK) if bay.holds else (6, RULE)))
        marks += [Bar(left + inner * part - 8, SPINE, 16, HANG, INK) for part in (0.25, 0.75) if bay.outside]
        marks.append(Shifted(top + 30, text.marks))
    return [Strip(height, marks)]
