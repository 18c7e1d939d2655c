"""The text of plain files, web pages and PDFs, and the cells of spreadsheets."""

import io
import math
import re
import zipfile
from collections.abc import Sequence
from contextlib import closing
from html import unescape
from statistics import median
from threading import Lock
from typing import Any

from fleetdesk.cards.progress import counted, watched
from fleetdesk.rules.refusal import Refusal

MAX_PAGES = 1000
MAX_UNPACKED = 100_000_000
MAX_CELLS = 5_000_000

_PAGE = re.compile(r"<(?:!doctype html|html|body|pre|table|div|p|br|h[1-6])\b[^<>@]{0,400}>", re.I)
# Only the line structure is wanted, and this stays linear on broken markup, which html.parser does not.
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|head|nav)\b.*?(?:</\1\s{0,9}>|(?=<body)|\Z)|<(/?)([a-z][a-z0-9:]{0,20}+)(?![@.])[^<>]*+>"
    r"|<[!?][^<>]*+>",
    re.I | re.S,
)
_BREAKS = dict.fromkeys(("p", "pre", "table", "ul", "ol", "dl", "hr", "blockquote", *(f"h{n}" for n in range(1, 7))), 2)
_BREAKS |= dict.fromkeys(("div", "tr", "li", "dt", "section", "article", "caption", "center"), 1)
_CELL_PLACE = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]{0,200}(?<!/)>')

_LINE_END_HYPHEN = "\ufffe"  # as PDFium gives it, with the two lines joined
_pdfium = Lock()  # It serves one thread at a time, and a cancelled reading may not yet have ended.


def decoded(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # Tables of figures look like noise to the detector, hence the thresholds. A short sample tells these three apart.
    found = from_bytes(
        data,
        steps=1,
        chunk_size=64,
        threshold=math.inf,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
        language_threshold=1.0,
    ).best()
    return None if found is None else str(found)


def is_page(text: str) -> bool:
    """Markup from the start. A post with a tag or an HTML copy further down is still a post."""
    return text[:200].lstrip().startswith("<") and bool(_PAGE.search(text, 0, 100_000))


def split_page(text: str) -> tuple[str, str]:
    """The text around its `<html>` part, and that part."""
    part = re.search(r"<(?i:html[ >].*?(?:</html>|\Z))", text, re.S)
    return (text[: part.start()] + text[part.end() :], part[0]) if part else (text, "")


def page_text(page: str) -> str:
    """A table row becomes a line, with tabs between its cells."""
    parts: list[str] = []
    place, owed, verbatim, cells = 0, 0, False, 0  # `owed` counts line ends that are due before the next text
    for tag in watched([*_MARKUP.finditer(page), None]):
        text = page[place : tag.start() if tag else None]
        text = text if verbatim else re.sub(r"[ \t\r\n]+", " ", text)
        if verbatim or text.strip() or not owed:
            parts += ["\n" * owed, unescape(re.sub(r"&#\d{9,}", "", text))]
            owed = 0
        if not tag:
            break
        place, name, opens = tag.end(), (tag[3] or "").lower(), not tag[2]
        verbatim = opens if name in ("pre", "textarea", "xmp") else verbatim
        cells = 0 if name in ("tr", "table") else cells
        if opens and name in ("td", "th"):
            parts.append("\t" if cells else "\n" * owed)
            owed, cells = 0, cells + 1
        elif name == "br":
            owed += 1
        elif name == "dt" and not opens:
            parts.append("\t")
        elif not (cells and name in ("p", "div") and parts[-1].strip() == ""):
            owed = max(owed, _BREAKS.get(name, 0))
    return "".join(parts)


def _in_columns(page: Any) -> str:
    """PDFium gives any gap as one space, which would make two columns' `20` and `105` one number."""
    import pypdfium2 as pdfium

    def edges(place: int) -> tuple[float, float]:
        left, _, right, _ = page.get_charbox(pdfium.raw.FPDFText_GetCharIndexFromTextIndex(page, place), loose=True)
        return left, right

    def gap(space: re.Match[str]) -> str:
        (left, right), (start, end) = edges(space.start() - 1), edges(space.end())
        return "   " if start - right > 1.5 * max(right - left, end - start, usual) else " "

    # PDFium counts a letter beyond U+FFFF as two.
    text = re.sub("[\U00010000-\U0010ffff]", "\\g<0>\0", page.get_text_range())
    sample = [edges(letter.start()) for letter in re.finditer(r"\w", text[:500])]
    usual = median([right - left for left, right in sample] or [0])
    return re.sub(r"(?<=\S) (?=\S)", gap, text).replace("\0", "")


def pdf_text(data: bytes, limit: int) -> str:
    import pypdfium2 as pdfium

    pages: list[str] = []
    try:
        with _pdfium, pdfium.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise Refusal(f"it has more than {MAX_PAGES:,} pages; split it")
            for number in counted(range(len(document))):
                with closing(document[number]) as page:
                    pages.append(_in_columns(page.get_textpage()).replace(_LINE_END_HYPHEN, "-\n"))
                limit -= len(pages[-1])
                if limit < 0:
                    break
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise Refusal("it is a PDF locked with a password; save an unlocked copy") from error
        raise Refusal(f"it is a damaged PDF ({error})") from error
    if not any(page.strip() for page in pages):
        raise Refusal("it is a PDF with no text, such as a scan; run it through text recognition first")
    return "\n".join(pages)


def sheets(data: bytes) -> list[Sequence[Sequence[object]]]:
    """The rows of each visible sheet."""
    import python_calamine as calamine

    try:
        if data.startswith(b"PK"):
            _check_size(zipfile.ZipFile(io.BytesIO(data)))
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == calamine.SheetVisibleEnum.Visible]
        return [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in shown]
    except Refusal:
        raise
    except Exception as error:  # zipfile, zlib and calamine each have their own
        raise Refusal(f"it is not a readable xlsx, xls or ods spreadsheet ({error})") from error


def _check_size(archive: zipfile.ZipFile) -> None:
    """calamine builds the whole rectangle of a sheet, so one stray far cell could take all the memory."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        raise Refusal(f"it unpacks to more than {MAX_UNPACKED // 10**6} MB; split it")
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and (cells := _CELL_PLACE.findall(archive.read(name))):
            letters = max((column for column, _ in cells), key=lambda column: (len(column), column))
            width = sum((letter - 64) * 26**n for n, letter in enumerate(reversed(letters)))
            if width * max(int(row) for _, row in cells) > MAX_CELLS:
                raise Refusal(f"a sheet spans more than {MAX_CELLS:,} cells; delete what lies far outside the list")
