from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QRectF

from fleetdesk.controller import vehicles
from fleetdesk.rules.report import Bay, Fact, Gauge, Glance, Report, Section, SystemLine, Tone
from fleetdesk.sheets import sheet
from fleetdesk.sheets.blocks import HOUSE_NOTE
from fleetdesk.sheets.documents import DOCUMENTS
from fleetdesk.sheets.lettering import BODY, width_of
from fleetdesk.sheets.marks import BOX, BOX_PITCH, FIVES_GAP, Boxes, Dial, Text
from fleetdesk.sheets.pages import IN_SIGHT, MARGIN, PAPERS, sheet_pages
from tests.sheets.paper import marks_of, pages_of, squeezed, text_of
from tests.support import SHIP, TRUCK, add, run


def assert_tidy(page):
    """Nothing lies outside the margins, or on anything else."""
    inked = [
        (QRectF(x, y - style.size * 0.72, width_of(text, style), style.size * 0.72), text)
        for x, y, text, style in marks_of(page, Text)
    ]
    for x, y, boxes, _ in marks_of(page, Boxes):
        inked.append((QRectF(x, y, (boxes - 1) * BOX_PITCH + (boxes - 1) // 5 * FIVES_GAP + BOX, BOX), "boxes"))
    inked += [(QRectF(x, y, size, size * 0.86), "dial") for x, y, size, _ in marks_of(page, Dial)]
    inside = QRectF(0, 0, page.size.width(), page.size.height()).adjusted(MARGIN - 1, MARGIN - 1, 1 - MARGIN, -250)
    assert [what for area, what in inked if area.width() and not inside.contains(area)] == []
    assert [(one[1], other[1]) for one, other in combinations(inked, 2) if one[0].intersects(other[0])] == []


@pytest.mark.parametrize("document", DOCUMENTS)
def test_every_document_of_the_sample_is_tidy_on_both_papers(sample, document):
    run(sample)
    for paper, referee in zip(PAPERS, (False, True), strict=True):
        pages = pages_of(sample, document, paper, referee=referee)
        assert pages
        for page in pages[:4]:
            assert_tidy(page)


@pytest.mark.parametrize("paper", PAPERS)
def test_an_ordinary_ship_takes_one_page_however_much_has_happened(desk, paper):
    ship = add(desk, SHIP, wear=7)
    vehicles.edit_vehicles(desk, [ship], {"by_component": True, "notes": "Owes the yard."})
    run(desk, 6)
    (page,) = pages_of(desk, paper=paper, referee=True)
    assert all(title in text_of(page) for title in ("Systems", "Upkeep", "Design", "Recent history", "Notes"))


def test_a_battleship_flows_on_under_repeated_headings_with_every_box(desk):
    add(desk, SHIP, name="Indomitable", systems={f"Battery {n}": "140H" for n in range(30)})
    pages = pages_of(desk)
    assert len(pages) > 2
    for number, page in enumerate(pages, 1):
        assert_tidy(page)
        assert "Indomitable" in text_of(page)
        assert text_of(page).endswith(f"Page {number}" + f" of {len(pages)}" * (number > len(pages) - IN_SIGHT))
    assert "Systems, continued SYSTEM RATING DAMAGE STATUS" in text_of(pages[1])
    assert sum(mark.boxes for page in pages for mark in marks_of(page, Boxes)) >= 30 * 140


def test_hits_past_counting_are_written_as_a_number(desk):
    add(desk, SHIP, systems={"PP": "9999999H"})
    (page,) = pages_of(desk)
    assert "0 of 9,999,999 taken" in text_of(page)


def test_a_house_value_has_its_footnote(desk):
    add(desk, TRUCK)
    assert HOUSE_NOTE in text_of(*pages_of(desk))


def test_small_vehicles_share_a_page_and_none_is_split(desk):
    add(desk, TRUCK, copies=12)
    pages = pages_of(desk, "slips")
    counts = [(text_of(page).count("Running"), text_of(page).count("Power plant")) for page in pages]
    assert all(heads == bodies for heads, bodies in counts)
    assert sum(heads for heads, _ in counts) == 12
    assert counts[0][0] >= 4


def test_a_slip_breaks_no_gauges_label(desk):
    add(desk, SHIP)
    assert "Breakdowns" in text_of(*pages_of(desk, "slips"))
    assert "Maintenance" in text_of(*pages_of(desk, "slips"))


def test_arabic_letters_are_joined():
    word = "سفينة"
    assert width_of(word, BODY) < 0.9 * sum(width_of(letter, BODY) for letter in word)


def words(most):
    return st.sampled_from(["", "Hull", "W" * most, ("a long, long name " * most)[:most], ("星の船 𝔸 " * most)[:most]])


GAUGES = st.builds(Gauge, words(120), words(8), words(12), st.floats(0, 1), st.just(Tone.FAIR))
LINES = st.builds(
    SystemLine,
    *(st.just(""), words(120), st.sampled_from(["4H", "9999999h*"]), st.sampled_from([0, 1, 7, 130, 1000, 5000])),
    *(st.integers(0, 1), words(300), st.sampled_from(Tone)),
)
SECTIONS = st.builds(Section, words(120), st.lists(st.builds(Fact, words(150), words(1500)), min_size=1, max_size=4))


@settings(max_examples=25)
@given(
    name=words(120),
    gauges=st.lists(GAUGES, max_size=26),
    lines=st.lists(LINES, max_size=6),
    sections=st.lists(SECTIONS, max_size=3),
    notes=words(3000),
    paper=st.sampled_from(list(PAPERS)),
)
def test_no_report_is_clipped_or_overprinted(name, gauges, lines, sections, notes, paper):
    report = Report(name=name, glance=Glance(None, "", "down", Tone.DOWN), gauges=gauges, systems=lines, alert=name)
    blocks = [sheet.Alert(name), sheet.Dials(gauges), sheet.Systems(lines), sheet.Form(sections), sheet.Slip(report)]
    blocks.append(sheet.Bays([Bay(name, line.name, bool(line.ticked)) for line in lines]))
    made = sheet.Sheet(
        kind="Status sheet",
        title=name,
        summary=name * 2,
        stamps={"Date": "116-1201", "Status": "in service bay"},
        campaign=name,
        referee=True,
        blocks=[*blocks, sheet.Notes(notes)],
    )
    pages = list(sheet_pages(made, paper))
    for page in pages:
        assert_tidy(page)
    said = [notes, *(line.status for line in lines), *(fact.value for each in sections for fact in each.facts)]
    assert squeezed(text_of(*pages)).count("w") >= squeezed("".join(said)).count("w")
    boxes = sum(line.boxes for line in lines if line.boxes <= 1000)
    assert sum(mark.boxes for page in pages for mark in marks_of(page, Boxes)) == 2 * boxes
