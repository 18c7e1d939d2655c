"""Printing, and reading back."""

from pypdf import PdfReader

from fleetdesk.sheets.command import print_sheets
from fleetdesk.sheets.documents import DOCUMENTS
from fleetdesk.sheets.marks import Text, placed
from fleetdesk.sheets.pages import paginate
from fleetdesk.sheets.scope import Scope


def printed(desk, path, *names, referee=False, **options):
    return print_sheets(desk.world, desk.file, path, referee=referee, names=list(names), **options)


def pdf_texts(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def sheets_of(desk, document, **options):
    return list(DOCUMENTS[document].sheets(Scope(desk.world, desk.file, **options)))


def pages_of(desk, document="status", paper="A4", **options):
    return list(paginate(sheets_of(desk, document, **options), paper))


def marks_of(page, kind):
    return [mark._replace(y=top + mark.y) for top, mark in placed(page.marks) if isinstance(mark, kind)]


def text_of(*pages):
    return " ".join(mark.text for page in pages for mark in marks_of(page, Text))


def squeezed(text):
    """Without the spaces, which depend on where lines break."""
    return "".join(text.split()).casefold()
