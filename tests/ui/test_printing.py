import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QProgressDialog, QPushButton

from fleetdesk.controller import vehicles
from fleetdesk.sheets.documents import DOCUMENTS
from fleetdesk.sheets.pages import REFEREE_BAND
from fleetdesk.ui import waiting
from tests.sheets.paper import pdf_texts, text_of
from tests.support import add


def shown(referee):
    return text_of(referee.dialog.preview.paper.page)


def laid_out(referee):
    while not referee.dialog.preview.complete:
        referee.settle()
    return referee.dialog.preview.place.text()


def test_ctrl_p_previews_the_selection_for_the_players_and_saves_it(referee, tmp_path):
    referee.select("Paper Lantern")
    referee.key(Qt.Key.Key_P, Qt.KeyboardModifier.ControlModifier)
    assert "Paper Lantern" in shown(referee)
    assert "insurers" not in shown(referee)
    referee.press("Save as PDF")
    assert referee.dialog.findChild(QLineEdit, "fileNameEdit").text().startswith("Paper Lantern - Status sheets")
    referee.choose_file(tmp_path / "out.pdf")
    (page,) = pdf_texts(tmp_path / "out.pdf")
    assert "Paper Lantern" in page
    assert referee.dialog is None
    assert referee.window.status.text().startswith("Saved 1 page")


def test_the_paper_is_remembered_and_the_referees_version_is_not(referee):
    referee.select("Paper Lantern")
    referee.press("print")
    referee.fill(audience="The referee", paper="Letter")
    assert REFEREE_BAND in shown(referee)
    assert "insurers" in shown(referee)
    referee.press("Close")
    referee.press("print")
    assert "insurers" not in shown(referee)
    assert referee.dialog.preview.paper.page.size.toTuple() == (6120, 7920)


def test_she_prints_the_selection_the_group_or_the_fleet(referee):
    referee.select("Dray 1", "Dray 3")
    referee.press("print")
    assert laid_out(referee) == "Page 1 of 2"
    referee.press("Next")
    assert "Dray 3" in shown(referee)
    assert not referee.button("Next").isEnabled()
    referee.fill(vehicles="Group: Relief convoy")
    assert laid_out(referee) == "Page 1 of 5"
    referee.fill(vehicles="The whole fleet", document="Fleet roster")
    assert all(name in shown(referee) for name in ("Paper Lantern", "Dray 4"))


def test_every_document_can_be_previewed_and_saved_as_a_picture(referee, tmp_path):
    referee.select("Paper Lantern")
    referee.press("print")
    pictures = set()
    for document in DOCUMENTS.values():
        referee.fill(document=document.title)
        assert referee.dialog.period.isVisible() == document.dated
        pictures.add(bytes(referee.dialog.preview.paper.grab().toImage().constBits()))
    assert len(pictures) == len(DOCUMENTS)
    referee.press("Save as pictures")
    referee.choose_file(tmp_path / "blank.png")
    assert (tmp_path / "blank.png").read_bytes().startswith(b"\x89PNG")


def test_with_nothing_to_print_the_dialog_says_why(open_on, desk):
    referee = open_on(desk)
    referee.press("print")
    assert "no vehicles to print" in referee.refusal
    assert not referee.button("Print…").isEnabled()
    referee.press("Close")
    vehicles.edit_vehicles(desk, [add(desk)], {"hidden": True})
    referee.press("print")
    assert "hidden from the players" in referee.refusal
    referee.fill(audience="The referee")
    assert (referee.refusal, referee.button("Print…").isEnabled()) == ("", True)


def test_the_printer_dialog_prints_the_pages_asked_for(referee, tmp_path):
    referee.select("Relief convoy")
    referee.press("print")
    referee.press("Print…")
    assert isinstance(referee.dialog, QPrintDialog)
    printer, dialog = referee.dialog.printer(), referee.dialog.parent()
    referee.dialog.reject()
    assert referee.dialog is dialog
    printer.setOutputFileName(str(tmp_path / "out.pdf"))
    printer.setFromTo(2, 3)
    dialog.print_on(printer)
    assert [page.split("Dray ")[1][0] for page in pdf_texts(tmp_path / "out.pdf")] == ["2", "3"]


@pytest.mark.qt_log_ignore(".*")
def test_a_printer_that_fails_gets_a_message(referee):
    referee.press("print")
    printer = QPrinter()
    printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)  # With no file, it cannot begin.
    referee.dialog.print_on(printer)
    assert "The printer did not take the pages" in referee.refusal


def test_a_long_job_shows_progress_and_can_be_cancelled(open_on, desk, tmp_path, monkeypatch):
    def cancel():
        progress = referee.window.findChild(QProgressDialog)
        if progress is not None and progress.isVisible() and progress.value() > 2:
            QTest.mouseClick(progress.findChild(QPushButton), Qt.MouseButton.LeftButton)

    monkeypatch.setattr(waiting, "PATIENCE", 0)
    add(desk, copies=400)
    referee = open_on(desk)
    referee.press("print")
    referee.fill(vehicles="The whole fleet")
    assert referee.dialog.preview.place.text().endswith("+")
    referee.press("Save as PDF")
    watch = QTimer()
    watch.timeout.connect(cancel)
    watch.start()
    referee.choose_file(tmp_path / "out.pdf")
    watch.stop()
    assert referee.refusal.startswith("Cancelled")
    assert not [path for path in tmp_path.iterdir() if path.name == "out.pdf" or path.name.startswith(".")]
