"""Text or a file in, readings out. The format is recognised from the content."""

import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from fleetdesk.cards import documents, own, posts, tables, twodsix
from fleetdesk.cards.lists import FleetList
from fleetdesk.cards.progress import tell
from fleetdesk.cards.reading import MAX_CARDS, Reading
from fleetdesk.rules.refusal import Refusal, refuse

MAX_TEXT = 10_000_000
MAX_FILE = 50_000_000
MAX_FILES = 10_000
LIST_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
SUFFIXES = (".txt", ".text", ".md", ".eml", ".toml", ".json", ".html", ".htm", ".pdf", *LIST_SUFFIXES)

_SPREADSHEET = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PASTED = "the text"
_CELLS = re.compile(r"[^\t\n]++\t[^\n]*+(?:\n[^\t\n]*+\t[^\n]*+)++")  # as copied from a spreadsheet


class Unmatched(Refusal):
    """A list whose columns must be matched by hand: see `FleetList.matched`."""

    def __init__(self, message: str, fleet_list: FleetList) -> None:
        super().__init__(message)
        self.fleet_list = fleet_list


def read_text(text: str, html: str = "") -> list[Reading]:
    """A clipboard may hold both. The plain text comes first, as it is what she saw."""
    with _naming(_PASTED):
        found = _from_text(text) or _from_text(f"<html>{html}")
        if not found and _CELLS.fullmatch(text.strip("\r\n")) and (table := tables.from_text(text, unmatched=True)):
            found = _from_lists([table])
        return _some(found)


def read_file(path: Path) -> list[Reading]:
    with _naming(path.name):
        content = _content(path)
        if not isinstance(content, str):
            return _some(_from_lists(content))
        refuse(None if content.strip() else "it is empty, and so holds no design card")
        found = _from_text(content)
        if not found and path.suffix.lower() in LIST_SUFFIXES and (table := tables.from_text(content, unmatched=True)):
            found = _from_lists([table])
        return _some(found)


def card_files(paths: Iterable[Path]) -> list[Path]:
    """Each file once. A folder gives the files below it that could hold cards, in order, less hidden ones."""
    found: dict[Path, None] = {}
    for path in paths:
        with _naming(path.name):
            inside = []
            for file in path.rglob("*") if path.is_dir() else ():
                tell()
                hidden = any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
                if file.suffix.lower() in SUFFIXES and not hidden and file.is_file():
                    inside.append(file)
                if len(found) + len(inside) > MAX_FILES:
                    raise Refusal(f"one import takes at most {MAX_FILES:,} files")
            if path.is_dir() and not inside:
                raise Refusal(f"the folder has no file of a kind that holds cards ({' '.join(SUFFIXES)})")
            found |= dict.fromkeys(sorted(inside) or [path])
    return list(found)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot import {name}: {error.strerror or error}.") from error
    except Refusal as refusal:
        refusal.args = (f"Cannot import {name}: {str(refusal).rstrip('.')}.",)
        raise


def _content(path: Path) -> str | list[FleetList]:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise Refusal("it is not an ordinary file")
    if status.st_size > MAX_FILE:
        raise Refusal(f"it is larger than {MAX_FILE // 10**6} MB; split it")
    data = path.read_bytes()
    if data.startswith(_SPREADSHEET):
        return [table for rows in documents.sheets(data) if (table := tables.from_rows(rows))]
    if data.startswith(b"%PDF-"):
        return documents.pdf_text(data, MAX_TEXT)
    _check_length(len(data))
    text = documents.decoded(data)
    if text is None or "\0" * 3 in text[:2000]:
        raise Refusal("it is not text, a web page, a PDF or a spreadsheet")
    return text


def _check_length(length: int) -> None:
    if length > MAX_TEXT:
        raise Refusal(f"it holds more than {MAX_TEXT // 10**6} MB of text; split it")


def _from_text(text: str) -> list[Reading]:
    _check_length(len(text))
    text = text.encode(errors="replace").decode().removeprefix("\ufeff")  # a clipboard can hold half a character
    if fenced := re.fullmatch(r"\s*+```\w*+\r?\n(.*)```\s*", text, re.S):  # as copied from a chat or a wiki
        text = fenced[1]
    if len(text) > 10 * MAX_CARDS:  # counted roughly first, so that she need not wait for the refusal
        _check_count(max(map(text.lower().count, ("craftid:", "maint:", "-ton hull (", "\n[[card]]\n"))))
    if twodsix.is_json(text):
        return twodsix.read_actors(text)
    if documents.is_page(text):
        text = documents.page_text(text)
    if own.is_own(text):
        return own.read_cards(text)
    before, markup = documents.split_page(text)
    if markup:  # mail with its body in HTML, which often repeats a plain body above it
        return posts.read_post(before) or posts.read_post(before + documents.page_text(markup))
    if found := posts.read_post(text):
        return found
    table = tables.from_text(text)
    return _from_lists([table]) if table else []


def _from_lists(lists: list[FleetList]) -> list[Reading]:
    matched = [table for table in lists if table.is_matched]
    if lists and not matched and lists[0].rows:
        headers = ", ".join(filter(None, lists[0].headers))[:200]
        wanted = "a list needs a Name column and another such as Tech level, Tons or Price"
        raise Unmatched(f"{wanted}, and its columns are {headers}", lists[0])
    found = []
    for table in matched:
        try:
            found += table.readings()
        except Refusal as refusal:
            raise Unmatched(str(refusal), table) from refusal
    refuse("it holds no design card: its list has a header, but no rows" if matched and not found else None)
    return found


def _some(found: list[Reading]) -> list[Reading]:
    if not found:
        raise Refusal(
            "it holds no design card. Fleetdesk reads MegaTraveller, New Era and Cepheus Engine cards,"
            " twodsix actors, fleet lists and its own cards"
        )
    _check_count(len(found))
    return found


def _check_count(cards: int) -> None:
    if cards > MAX_CARDS:
        raise Refusal(f"it holds more than {MAX_CARDS:,} cards; split it")
