"""Importing, the library and exporting, through the window."""

import gc
import threading

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtTest import QTest

from fleetdesk.cards import readers
from fleetdesk.cards.reading import Draft
from fleetdesk.controller import library
from fleetdesk.rules.card import Card
from fleetdesk.rules.dependability.classes import VehicleClass
from fleetdesk.rules.system import rules_of
from fleetdesk.ui.importing import intake
from fleetdesk.ui.importing.review import ReviewDialog
from tests import support
from tests.ui.driving import LEFT, NONE, texts

CTRL = Qt.KeyboardModifier.ControlModifier
CARD = """Marrowfat-class Far Trader

GENERAL DATA
Displacement: 200 tons          Hull Armor: 12
Length: 41 meters               Volume: 2,800 m3
Price: MCr 61.25                Target Size: S
Configuration: Slab SL          Tech Level: 12

ENGINEERING DATA
Power Plant: 170 MW Fusion (57 MW/hit), 1 year duration
Jump Performance: 2 (420 m3 fuel)
G-Rating: 1 (100 MW/G)
Maint: 84

SYSTEMS
JD-3H  PP-3H  MD-(2h)  LS-4H
"""
NAME = "Marrowfat-class Far Trader"
DOUBTFUL = CARD.replace("Marrowfat", "Chickpea").replace("2,800 m3", "5,600 m3")
LACKING = CARD.replace("Marrowfat", "Lentil").replace("Maint: 84\n", "")


@pytest.fixture
def referee(open_on, desk, monkeypatch):
    monkeypatch.setattr(intake, "AT_ONCE", 20)  # However busy the machine, no progress dialog comes between.
    yield open_on(desk)
    QGuiApplication.clipboard().clear()


def paste(referee, text):
    QGuiApplication.clipboard().setText(text)
    referee.key(Qt.Key.Key_V, CTRL)
    return referee.dialog


def drop(referee, *paths, html=""):
    data = QMimeData()
    data.setHtml(html) if html else data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    referee.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, NONE))
    referee.settle()
    return referee.dialog


def write(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text, encoding="utf-8")
    return folder


def wears(referee):
    world = referee.world
    return {one.name: rules_of(one).status(world, one)["wear"] for one in world.vehicles.values()}


def test_a_pasted_card_is_stored_only_when_confirmed_and_in_one_step(referee):
    before = support.snapshot(referee.desk)
    paste(referee, CARD)
    referee.press("Cancel")
    assert support.snapshot(referee.desk) == before
    referee.window.activateWindow()
    referee.settle()
    paste(referee, CARD)
    referee.fill(copies=2, wear=4)
    assert referee.dialog.confirm.text() == "Import 2 vehicles"
    referee.confirm()
    assert wears(referee) == {f"{NAME} 1": 4, f"{NAME} 2": 4}
    assert "Maint: 84" in referee.world.card(referee.vehicle(f"{NAME} 1")).text
    referee.menu("undo")
    assert support.snapshot(referee.desk) == before


def test_pasting_in_a_text_field_stays_there(referee):
    referee.key(Qt.Key.Key_F, CTRL)
    assert paste(referee, "Mule") is None
    assert referee.window.fleet.search.text() == "Mule"


def test_choosing_a_value_highlights_its_source_and_the_reverse(referee):
    dialog = paste(referee, CARD.replace("Trader\n", "Trader\n\n🚀🚀🚀 A fine ship, and cheap to run.\n"))
    QTest.mouseClick(dialog.form.editors["maintenance_hours"], LEFT)
    assert dialog.source.highlighted == "84"
    cursor = dialog.source.document().find("61.")
    QTest.mouseClick(dialog.source.viewport(), LEFT, pos=dialog.source.cursorRect(cursor).center())
    assert dialog.focusWidget() is dialog.form.editors["price"]
    assert dialog.source.highlighted == "MCr 61.25"


def test_a_missing_value_is_asked_for_and_a_mistyped_one_refused(referee):
    dialog = paste(referee, LACKING)
    assert "Wear Value needs its maintenance" in referee.refusal
    assert dialog.focusWidget() is dialog.form.editors["maintenance_hours"]
    for wrong in ({}, {"maintenance_hours": "lots"}, {"maintenance_hours": 30, "wear": 11}):
        referee.fill(**wrong)
        referee.press("Import")
        assert referee.refusal
        assert not referee.world.vehicles
    referee.fill(wear=10, price="MCr 2")
    referee.confirm()
    card = referee.world.card(referee.vehicle("Lentil-class Far Trader"))
    assert (card.maintenance_hours, card.price) == (30, 2_000_000)


def test_a_doubt_cannot_pass_unseen(referee):
    review = paste(referee, CARD + "\n\n" + DOUBTFUL)
    assert [line[1] for line in texts(review.designs)] == ["ready", "1 to check"]
    referee.press("Import")
    assert not referee.world.vehicles
    referee.press("Look at it")
    assert review.form.notes["tons"].isVisible()
    assert review.source.highlighted.startswith("200")
    referee.press("Import")
    referee.press("Import as read")
    assert len(referee.world.vehicles) == 2


@pytest.mark.parametrize("tons", [200, 400])
def test_a_doubt_is_settled_by_agreeing_or_correcting(referee, tons):
    paste(referee, DOUBTFUL)
    referee.press("It is right") if tons == 200 else referee.fill(tons="5600 m3")
    referee.confirm()
    assert [design.card.tons for design in referee.world.designs.values()] == [tons]


def test_a_folder_names_its_bad_files_and_notices_duplicates(referee, tmp_path):
    folder = write(tmp_path / "cards", a_txt=CARD, b_txt="Dear all, no ship today.", c_txt=CARD, d_txt=LACKING)
    review = drop(referee, folder)
    assert review.failed.text() == "1 file gave no design: b.txt"
    assert [line[1] for line in texts(review.designs)] == ["ready", "duplicate", "incomplete"]
    referee.press("Leave those out")
    referee.confirm()
    assert list(wears(referee)) == [NAME]
    referee.menu("import")
    referee.choose_file(folder / "a.txt")
    assert "has this design already" in referee.dialog.remark.text()


def test_a_choice_can_be_given_to_all(referee):
    paste(referee, CARD + "\n\n" + CARD.replace("Marrowfat", "Pinto"))
    referee.fill(wear=7, copies=2)
    referee.press("all_wear")
    referee.confirm()
    assert list(wears(referee).values()) == [7, 7, 7]


def test_a_purchase_beyond_the_purse_is_refused_until_waived(referee):
    group = support.add_group(referee.desk, "Paupers", purse=10)
    paste(referee, CARD)
    referee.fill(group="Paupers", buy=True, wear=1)
    referee.press("Import")
    assert not referee.world.vehicles
    referee.fill(waive=True)
    referee.confirm()
    ship = referee.vehicle(NAME)
    assert referee.world.purse(group) == 10 - rules_of(ship).value(referee.world, ship)


@pytest.mark.parametrize(
    ("text", "why"), [("Dear all", "no design card"), (" ", "no text"), ("https://example.org/ship", "a link")]
)
def test_what_holds_no_card_is_said_to(referee, text, why):
    assert paste(referee, text) is None
    assert why in referee.refusal


def test_html_alone_is_read(referee):
    review = drop(referee, html="<meta charset='utf-8'><span>" + CARD.replace("\n", "<br>") + "</span>")
    assert review.one.card.price == 61_250_000


def test_columns_are_matched_by_hand(referee):
    paste(referee, "Mule\t7\t24000\t4\nOx\t8\t30000\t5\n")
    referee.press("Read the list")
    assert "name" in referee.refusal
    referee.fill(column_0="Name", column_1="Tech level", column_2="Price", headless=True)
    referee.confirm()
    referee.press("Match columns")
    referee.fill(column_3="Maintenance")
    referee.confirm()
    referee.fill(rules="Wear")
    referee.press("all_rules")
    referee.confirm()
    cards = [design.card for design in referee.world.designs.values()]
    assert [(card.name, card.tech_level, card.price, card.maintenance_hours) for card in cards] == [
        ("Mule", 7, 24_000, 4),
        ("Ox", 8, 30_000, 5),
    ]


@pytest.mark.parametrize("cancel", [False, True])
def test_slow_reading_shows_progress_and_can_be_cancelled(referee, tmp_path, monkeypatch, qtbot, cancel):
    gate, read_file, read = threading.Event(), readers.read_file, []
    monkeypatch.setattr(intake, "AT_ONCE", 0)
    monkeypatch.setattr(readers, "read_file", lambda path: read.append(path) or (gate.wait(20) and read_file(path)))
    progress = drop(referee, write(tmp_path / "cards", a_txt=CARD, b_txt=DOUBTFUL, c_txt=LACKING))
    assert progress.windowTitle() == "Reading cards"
    qtbot.waitUntil(lambda: bool(read))
    if cancel:
        referee.press("Cancel")
    gate.set()
    qtbot.waitUntil(gc.isenabled)
    assert len(read) == (1 if cancel else 3)
    assert isinstance(referee.dialog, ReviewDialog) != cancel


def test_the_library_is_searched_and_makes_more_copies(referee):
    support.add(referee.desk)
    paste(referee, CARD)
    referee.fill(group="None")
    referee.confirm()
    assert list(wears(referee)) == ["Mule"]
    referee.menu("library")
    referee.fill(search="slab FUSION")
    assert [line[0] for line in texts(referee.dialog.grid)] == [NAME]
    assert "Hull Armor: 12" in referee.dialog.source.toPlainText()
    referee.press("Make copies")
    referee.fill(copies=3, group="Mule group")
    referee.confirm()
    assert referee.dialog is None
    assert (len(referee.world.vehicles), len(referee.world.designs), len(referee.world.groups)) == (4, 2, 1)


def test_cancel_stops_within_one_long_text(referee, monkeypatch, qtbot):
    gate, read, finish = threading.Event(), [], Draft.finish
    monkeypatch.setattr(intake, "AT_ONCE", 0)
    monkeypatch.setattr(Draft, "finish", lambda *given: gate.wait(20) and (read.append(1) or finish(*given)))
    paste(referee, CARD * 30)
    referee.press("Cancel")
    gate.set()
    qtbot.waitUntil(gc.isenabled)
    assert len(read) <= 1
    assert referee.dialog is None


def test_a_long_list_of_systems_is_shown_whole_and_can_be_corrected(referee):
    review = paste(referee, CARD + "  ".join(f"Bay {letter}x-2H" for letter in "ABCDEFGHIJKL"))
    editors = review.form.editors
    assert editors["systems"].height() > 2 * editors["name"].height()
    referee.fill(systems="JD 9H")
    referee.confirm()
    assert [design.card.systems for design in referee.world.designs.values()] == [{"JD": "9H"}]


def test_the_library_tells_namesakes_apart(referee):
    refitted = replace(support.SHIP, price=1, extras={"house": {"berths": 2}})
    library.keep_designs(referee.desk, [support.SHIP, refitted, Card(name="Zebra")])
    referee.menu("library")
    assert [line[1] for line in texts(referee.dialog.grid)] == ["1: original", "2: price, berths", ""]
    referee.dialog.grid.selectRow(1)
    assert "berths = 2" in referee.dialog.source.toPlainText()


def test_only_an_unused_design_leaves_the_library(referee):
    support.add(referee.desk)
    paste(referee, LACKING)
    referee.fill(group="None")
    referee.confirm()
    referee.menu("library")
    referee.press("Remove")
    assert "Mule is built to" in referee.refusal
    referee.fill(search="lentil")
    referee.press("Remove")
    assert texts(referee.dialog.grid) == []
    assert [design.card.name for design in referee.world.designs.values()] == ["Mule"]


def test_exports_are_reached_from_the_menu(referee, tmp_path):
    support.add(referee.desk, support.SHIP)
    for key, name in (("export_cards", "a.toml"), ("export_fleet", "b.csv"), ("export_ledger", "c.csv")):
        referee.menu(key)
        referee.choose_file(tmp_path / name)
        assert name in referee.window.status.text()
    assert readers.read_file(tmp_path / "a.toml")[0].card == support.SHIP
    assert (tmp_path / "c.csv").read_text("utf-8-sig").startswith("Date,")


def test_a_value_that_only_the_chosen_rules_use_is_asked_for(referee):
    review = paste(referee, CARD)
    referee.fill(rules="Dependability")
    referee.press("Import")
    assert review.focusWidget() is review.form.editors["extras"]
    referee.fill(extras=f"class: {next(iter(VehicleClass))}")
    referee.confirm()
    assert referee.vehicle(NAME).rules == "dependability"
