import errno
import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage
from PySide6.QtPrintSupport import QPrinter

from fleetdesk.controller import campaigns, vehicles
from fleetdesk.controller.desk import Desk
from fleetdesk.rules.refusal import Refusal
from fleetdesk.sheets.output import paint_pages, save
from tests.sheets.paper import pages_of, pdf_texts, printed
from tests.support import add


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_command_prints_with_no_display(sample, folder):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and "QT_" not in key}
    words = ["print", sample.path, "-o", folder / "out.pdf", "--vehicle", "paper lantern"]
    done = subprocess.run([sys.executable, "-m", "fleetdesk", *words], env=bare, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Wrote 1 page for the players")
    assert "Paper Lantern" in pdf_texts(folder / "out.pdf")[0]


def test_what_cannot_be_printed_is_refused(desk, folder):
    with pytest.raises(Refusal, match="no vehicles to print"):
        printed(desk, folder / "out.pdf")
    truck = add(desk)
    with pytest.raises(Refusal, match="No vehicle is called Moose"):
        printed(desk, folder / "out.pdf", "Mule", "Moose")
    with pytest.raises(Refusal, match="Choose A4 or Letter"):
        printed(desk, folder / "out.pdf", paper="foolscap")
    with pytest.raises(Refusal, match="Choose status, slips"):
        printed(desk, folder / "out.pdf", document="poster")
    vehicles.edit_vehicles(desk, [truck], {"mothballed": True})
    with pytest.raises(Refusal, match="nothing to print"):
        printed(desk, folder / "out.pdf", document="work")
    assert contents(folder) == {}


def test_no_campaign_is_overwritten(folder):
    for name in ("odd.pdf", "other.fleet"):
        campaigns.create(folder / name, seed=1, sample=True)
    (folder / "link.pdf").symlink_to(folder / "odd.pdf")
    (folder / "link2.pdf").symlink_to(folder / "other.fleet")
    with Desk(folder / "odd.pdf") as desk:
        before = [(folder / name).read_bytes() for name in ("odd.pdf", "other.fleet")]
        for name in ("odd.pdf", "link.pdf", "other.fleet", "link2.pdf", "."):
            with pytest.raises(Refusal, match="Choose another name"):
                printed(desk, folder / name)
        assert [(folder / name).read_bytes() for name in ("odd.pdf", "other.fleet")] == before


def test_a_missing_folder_gets_a_message(desk, folder):
    add(desk)
    with pytest.raises(Refusal, match="cannot be written"):
        printed(desk, folder / "absent" / "out.pdf")


@pytest.mark.parametrize("name", ["out.pdf", "out.png"])
def test_a_full_disk_leaves_the_older_file_as_it_was(desk, folder, monkeypatch, name):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    add(desk)
    (folder / name).write_bytes(b"older")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="No space left"):
        printed(desk, folder / name)
    assert contents(folder) == {name: b"older"}


@pytest.mark.parametrize("name", ["out.pdf", "out.png"])
def test_stopping_half_way_leaves_the_older_file_as_it_was(desk, folder, name):
    def pages():
        yield from pages_of(desk)
        raise KeyboardInterrupt

    add(desk)
    (folder / name).write_bytes(b"older")
    with pytest.raises(KeyboardInterrupt):
        save(pages(), folder / name, "", desk.path)
    assert contents(folder) == {name: b"older"}


def test_pictures_are_one_to_a_page(desk, folder):
    add(desk, copies=2)
    printed(desk, folder / "one.png", "Mule 1", paper="Letter")
    printed(desk, folder / "all.png", paper="Letter")
    made = contents(folder)
    assert sorted(made) == ["all-page-1.png", "all-page-2.png", "one.png"]
    assert made["one.png"] == made["all-page-1.png"] != made["all-page-2.png"]
    assert QImage(str(folder / "one.png")).size().toTuple() == (1275, 1650)


def test_a_printer_gets_the_same_words_as_the_pdf(desk, folder):
    add(desk, copies=2)
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(folder / "printer.pdf"))
    printer.setFullPage(True)
    assert paint_pages(printer, pages_of(desk)) == 2
    printed(desk, folder / "out.pdf", paper="A4")
    assert [page.split() for page in pdf_texts(folder / "printer.pdf")] == [
        page.split() for page in pdf_texts(folder / "out.pdf")
    ]
