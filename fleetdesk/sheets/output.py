"""Pages to a printer, a PDF or pictures. A failure, or a cancel, leaves no new file and harms no old one."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import QImage, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from fleetdesk.rules.refusal import Refusal
from fleetdesk.sheets.lettering import UNITS_AN_INCH
from fleetdesk.sheets.marks import Page, paint_page

PICTURE_DPI = 150
NOTHING = "There is nothing to print for that choice. Choose other vehicles, or another document."
NO_PRINTER = "The printer did not take the pages. Check that it is on and connected, or save a PDF."


def _at_least_one(pages: Iterable[Page]) -> tuple[Page, Iterator[Page]]:
    rest = iter(pages)
    if (first := next(rest, None)) is None:
        raise Refusal(NOTHING)
    return first, chain([first], rest)


def paint_pages(device: QPagedPaintDevice, pages: Iterable[Page]) -> int:
    """Returns how many. If it does not finish, a printer is told to drop the job."""
    _, pages = _at_least_one(pages)
    painter, number = QPainter(), 0
    if not painter.begin(device):
        raise Refusal(NO_PRINTER)
    try:
        for number, page in enumerate(pages, 1):
            if number > 1 and not device.newPage():
                raise Refusal(NO_PRINTER)
            paint_page(painter, page, QRectF(0, 0, device.width(), device.height()))
    except BaseException:
        if abort := getattr(device, "abort", None):
            abort()
        raise
    finally:
        ended = painter.end()
    if not ended:
        raise Refusal(NO_PRINTER)
    return number


def picture(page: Page, dpi: float = PICTURE_DPI) -> QImage:
    image = QImage((page.size * dpi / UNITS_AN_INCH).toSize(), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        paint_page(painter, page, QRectF(image.rect()))
    image.setDotsPerMeterX(round(dpi / 0.0254))
    image.setDotsPerMeterY(round(dpi / 0.0254))
    return image


def _buffer() -> QBuffer:
    """Qt's writers do not report a full disk, so they write to memory."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def _with_spaces(pdf: bytes) -> bytes:
    """Qt says that a font's blank glyph stands for a tab, so copied text would have tabs between its words.

    Each line of its map is a range of glyphs, and then their letters. No byte moves, so the PDF's index holds.
    """
    return re.sub(
        rb"(\n<[0-9A-F]{4}> <[0-9A-F]{4}> )([][<> 0-9A-F]+)(?=\n)",
        lambda line: line[1] + line[2].replace(b"<0009>", b"<0020>"),
        pdf,
    )


def _pdf(pages: Iterable[Page], title: str) -> tuple[bytes, int]:
    first, pages = _at_least_one(pages)
    buffer = _buffer()
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Fleetdesk")
    writer.setResolution(UNITS_AN_INCH)
    writer.setPageSize(QPageSize(first.size / 10, QPageSize.Unit.Point))
    writer.setPageMargins(QMarginsF())
    painted = paint_pages(writer, pages)
    return _with_spaces(bytes(buffer.data().data())), painted


def _png(page: Page) -> bytes:
    buffer = _buffer()
    picture(page).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _check(path: Path, campaign: Path) -> None:
    if not path.exists():
        return
    if path.samefile(campaign):
        raise Refusal(f"{path} is the campaign itself. Choose another name.")
    if not path.is_file() or path.suffix.lower() not in (".pdf", ".png"):
        raise Refusal(f"{path} is there already, and is not a PDF or a picture. Choose another name.")
    if not os.access(path, os.W_OK):
        raise Refusal(f"{path} is read-only. Choose another name.")


def _draft(folder: str, number: int, content: bytes) -> Path:
    path = Path(folder, str(number))
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    return path


def span(files: list[Path]) -> str:
    return f"{files[0]} to {files[-1].name}" if files[1:] else str(files[0])


def save(pages: Iterable[Page], path: Path, title: str, campaign: Path) -> tuple[list[Path], int]:
    """A picture of each page if the name ends in .png, else one PDF. Returns the files, and how many pages."""
    try:
        _check(path, campaign)
        real = Path(os.path.realpath(path))
        with TemporaryDirectory(prefix=".fleetdesk-", dir=real.parent) as folder:
            if path.suffix.lower() == ".png":
                drafts = [_draft(folder, number, _png(page)) for number, page in enumerate(_at_least_one(pages)[1])]
                painted = len(drafts)
            else:
                content, painted = _pdf(pages, title)
                drafts = [_draft(folder, 0, content)]
            numbers = [f"{number:0{len(str(painted))}}" for number in range(1, painted + 1)]
            targets = [real.with_stem(f"{real.stem}-page-{number}") for number in numbers] if drafts[1:] else [real]
            for target in targets:
                _check(target, campaign)
            for draft, target in zip(drafts, targets, strict=True):
                draft.replace(target)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror or error}. Choose another folder.") from error
    return targets, painted
