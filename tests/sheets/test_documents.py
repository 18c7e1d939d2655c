import pytest
from pypdf import PdfReader

from fleetdesk.controller import groups, vehicles, wear
from fleetdesk.rules.calendar import WEEK
from fleetdesk.rules.describe import describe
from fleetdesk.rules.words import money
from fleetdesk.sheets import documents
from fleetdesk.sheets.marks import Boxes
from fleetdesk.sheets.pages import REFEREE_BAND
from tests.sheets.paper import marks_of, pages_of, pdf_texts, printed, sheets_of, squeezed, text_of
from tests.support import SHIP, add, add_crew, add_group, run, script


@pytest.mark.parametrize("referee", [False, True])
def test_the_pdf_says_all_that_the_screen_does(sample, tmp_path, referee):
    run(sample, 2)
    world = sample.world
    firsts = {vehicle.rules: vehicle for vehicle in reversed(list(world.vehicles.values())) if not vehicle.hidden}
    for vehicle in firsts.values():
        printed(sample, tmp_path / "out.pdf", vehicle.name, referee=referee)
        paper = squeezed("".join(pdf_texts(tmp_path / "out.pdf")))
        report = describe(world, vehicle, referee=referee)
        said = [report.name, report.summary, report.whereabouts, report.glance.status, report.alert, report.notes]
        said += [world.campaign.date(world.campaign.now), *(gauge.label for gauge in report.gauges)]
        said += [gauge.reading + gauge.caption for gauge in report.gauges]
        said += [line.name + line.capacity + line.status for line in report.systems]
        said += [fact.label + fact.value for section in report.sections for fact in section.facts]
        assert [words for words in said if squeezed(words) not in paper] == []


def test_words_can_be_searched_for_and_copied(desk, tmp_path):
    vehicles.edit_vehicles(desk, [add(desk)], {"notes": "The first officer fitted a baffle. AVATAR To Wear."})
    printed(desk, tmp_path / "out.pdf", referee=True)
    (page,) = pdf_texts(tmp_path / "out.pdf")
    assert "The first officer fitted a baffle. AVATAR To Wear." in page
    assert "\t" not in page


def test_hits_are_ticked(desk):
    ship = add(desk, SHIP)
    wear.take_hits(desk, ship, {"PP": (7, 0)})
    (page,) = pages_of(desk)
    assert [(mark.boxes, mark.ticked) for mark in marks_of(page, Boxes) if mark.ticked] == [(16, 7)]


@pytest.mark.parametrize("name", ["<b>Ace</b> & Co", "Ærø Żółw Звезда Άργος", "The (first) office \\ 100%"])
def test_names_print_as_typed(desk, tmp_path, name):
    add(desk, name=name)
    printed(desk, tmp_path / "out.pdf")
    assert pdf_texts(tmp_path / "out.pdf")[0].startswith(f"STATUS SHEET\n{name}\n")
    assert PdfReader(tmp_path / "out.pdf").metadata.title.startswith(name)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_pdf_is_the_size_of_its_paper_and_holds_its_fonts(desk, tmp_path, paper, size):
    add(desk)
    printed(desk, tmp_path / "out.pdf", paper=paper)
    (page,) = PdfReader(tmp_path / "out.pdf").pages
    assert (page.mediabox.width, page.mediabox.height) == size
    fonts = [font.get_object()["/DescendantFonts"][0].get_object() for font in page["/Resources"]["/Font"].values()]
    assert fonts
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


@pytest.mark.parametrize("document", documents.DOCUMENTS)
def test_every_page_for_the_referee_is_marked_and_none_for_the_players(desk, document):
    add(desk, SHIP, systems={f"Battery {n}": "40H" for n in range(40)})
    assert {REFEREE_BAND in text_of(page) for page in pages_of(desk, document, referee=True)} == {True}
    assert {REFEREE_BAND in text_of(page) for page in pages_of(desk, document)} == {False}


def test_the_roster_lists_each_vehicle_under_its_group(desk):
    ship = add(desk, SHIP, add_group(desk, "Traders"), wear=3)
    add(desk, group=add_group(desk, "Hauliers"))
    wear.take_hits(desk, ship, {"JD": (1, 0)})
    text = text_of(*pages_of(desk, "roster"))
    places = [text.index(words) for words in ("Traders", "Heron", "wear 3", "Jump drive", "Hauliers", "Mule")]
    assert places == sorted(places)


def test_the_work_order_has_the_weeks_upkeep_repairs_and_crew(desk):
    group = add_group(desk)
    add_crew(desk, group, engineering=3, hours=40)
    ship = add(desk, SHIP, group)
    vehicles.edit_vehicles(desk, [ship], {"on_breakdown": "leave it"})
    wear.take_hits(desk, ship, {"JD": (1, 0)})
    text = text_of(*pages_of(desk, "work"))
    for words in ("WEEK ENDS 122-1201", "×1 of 20 h", "Jump drive: major damage Not begun", "Kesh 1 40 h"):
        assert words in text
    assert "RISK" not in text
    assert "RISK" in text_of(*pages_of(desk, "work", referee=True))


def test_a_history_runs_oldest_first_over_its_period_and_says_if_it_is_cut(desk, monkeypatch):
    add(desk, SHIP, wear=7)
    run(desk, 2)
    whole = sheets_of(desk, "history")[0].blocks[-1]
    assert whole.rows[0][-1] == "Joins the campaign at wear 7."
    assert whole.rows == sorted(whole.rows, key=lambda row: row[0])
    assert sheets_of(desk, "history", since=WEEK)[0].blocks[-1].rows == [r for r in whole.rows if r[0] >= "123-1201"]
    monkeypatch.setattr(documents, "MAX_ROWS", 3)
    cut = sheets_of(desk, "history")[0].blocks[-1]
    assert (cut.rows, cut.note) == (whole.rows[-3:], documents.CUT_SHORT)


@pytest.mark.parametrize("referee", [False, True])
@pytest.mark.parametrize("since", [None, WEEK])
def test_a_ledger_with_no_secrets_ends_at_the_purse(desk, referee, since):
    group = add_group(desk, purse=5_000)
    run(desk)
    groups.book_money(desk, group, -1_200, "Berthing")
    (ledger,) = sheets_of(desk, "ledger", referee=referee, since=since)
    rows = list(ledger.blocks[0].rows)
    assert len(rows) == (1 if since else 2)
    assert rows[-1][2:] == ("Cr1,200", "", money(desk.world.purse(group)))
    assert "Cr3,800" in ledger.stamps.values()


def test_the_players_ledger_adds_up_their_own_lines_in_any_period(desk):
    group = add_group(desk, purse=5_000)
    secret, sold = add(desk, SHIP, group), add(desk, SHIP, group)
    vehicles.edit_vehicles(desk, [secret], {"hidden": True})
    vehicles.edit_vehicles(desk, [sold], {"masked": True})
    vehicles.sell_vehicles(desk, [secret])
    script(desk, potential=10, drive_failure=1)
    run(desk)
    groups.book_money(desk, group, -1_200, "Berthing")
    vehicles.sell_vehicles(desk, [sold])
    groups.book_money(desk, group, 200, "Mail")
    for since, totals in ((None, ["Cr5,000", "Cr3,800", "Cr4,000"]), (WEEK, ["Cr3,800", "Cr4,000"])):
        (ledger,) = sheets_of(desk, "ledger", since=since)
        assert [row[-1] for row in ledger.blocks[0].rows] == totals
        assert ledger.stamps["Total"] == "Cr4,000"


def test_a_carriers_sheet_draws_its_berths(sample):
    (page,) = pages_of(sample, vehicles=[each for each in sample.world.vehicles.values() if each.name == "Mayfly"])
    assert "Bay · 20 t Stores pod Spine · 50 t Reactor module" in text_of(page)
    assert "Starboard · ≤100 t empty" in text_of(page)


def test_a_blank_sheet_has_the_rules_gauges_and_no_vehicle(desk):
    assert "Systems" in text_of(*pages_of(desk, "blank"))
    add(desk, SHIP)
    text = text_of(*pages_of(desk, "blank"))
    assert "Breakdowns" in text
    assert "Heron" not in text
