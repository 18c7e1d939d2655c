"""What a reader hands back, and the draft in which it gathers values."""

import re
from collections.abc import Callable
from typing import Any

import msgspec

from fleetdesk.rules.card import Card

Span = tuple[int, int]

UNNAMED = "Unnamed design"
MAX_NAME = 120
MAX_CARDS = 10_000
_WORDED = re.compile(r"^(?=.*[^\W_]).*", re.M)
FIELD_TYPES = {field.name: field.type for field in msgspec.structs.fields(Card)}


class Reading(msgspec.Struct, frozen=True, kw_only=True):
    card: Card
    doubts: dict[str, str] = {}  # Card field -> why the referee should check it
    source: str = ""  # the cleaned text that the review shows
    spans: dict[str, Span] = {}  # Card field -> where in `source` it was read
    wear: int | None = None
    copies: int | None = None
    table: Any = None  # the FleetList that it is a row of


class Found(msgspec.Struct, frozen=True, gc=False):
    """A value, and where it stands in the text that was searched."""

    value: Any
    span: Span
    doubt: str | None = None

    def doubted(self, why: str) -> "Found":
        return Found(self.value, self.span, why)

    def at(self, span: Span) -> "Found":
        return Found(self.value, span, self.doubt)

    def read_as(self, value: Any) -> "Found":
        return Found(value, self.span, self.doubt)


class Piece(msgspec.Struct, frozen=True, gc=False):
    """A stretch of the source, which knows its place."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def part(self, start: int, end: int) -> "Piece":
        """From one place in the source to another."""
        return Piece(self.text[start - self.start : end - self.start], start)

    def lines(self) -> list["Piece"]:
        """Those that hold a letter or a figure."""
        return [Piece(line[0], self.start + line.start()) for line in _WORDED.finditer(self.text)]

    def read(self, reader: "Reader") -> Found | None:
        found = reader(self.text)
        return found and Found(found.value, (self.start + found.span[0], self.start + found.span[1]), found.doubt)


Reader = Callable[[str], Found | None]


def _whole_words(text: str, start: int, end: int) -> Span:
    """A highlight has no blanks at its edges, and does not stop in the middle of `Wheels`."""
    marked = text[start:end]
    start += len(marked) - len(marked.lstrip())
    end = start + len(marked.strip())
    while end > start and text[end - 1].isalpha() and text[end : end + 1].islower():
        end += 1
    return start, end


class Draft:
    """The first value offered for a field stands, so a reader offers its best evidence first."""

    def __init__(self, **values: Any) -> None:
        self.values = values
        self.doubts: dict[str, str] = {}
        self.spans: dict[str, Span] = {}

    def put(self, key: str, found: Found | None) -> None:
        if found and key not in self.values:
            self.values[key] = found.value
            self.spans[key] = found.span
            self.doubt(key, found.doubt)

    def take(self, key: str, reader: Reader, *pieces: Piece) -> None:
        for piece in pieces:
            if key not in self.values and (found := piece.read(reader)):
                self.put(key, found)

    def doubt(self, key: str, why: str | None) -> None:
        if why:
            self.doubts.setdefault(key, why)

    def figure(self, title: str, text: str) -> None:
        if shown := " ".join(text.split()).strip(" ,;-").rstrip("."):
            self.values.setdefault("figures", {}).setdefault(title, shown[:40])

    def finish(self, source: Piece, original: str) -> Reading:
        values = {"text": original} | self.values
        values["name"] = values.get("name", "")[:MAX_NAME].strip()
        if not values["name"]:
            values["name"] = UNNAMED
            self.doubts["name"] = "No name was found."
        try:
            card = msgspec.convert(values, Card)
        except msgspec.ValidationError:
            card = msgspec.convert({key: value for key, value in values.items() if self._fits(key, value)}, Card)
        if card.price and card.tons and card.tons >= 10 and not 100 <= card.price / card.tons <= 60_000_000:
            self.doubt("price", f"Cr{card.price:,} is far from usual for {card.tons:,g} tons: check its unit.")
        spans = {
            key: _whole_words(source.text, start - source.start, end - source.start)
            for key, (start, end) in self.spans.items()
            if source.start <= start <= end <= source.end
        }
        return Reading(card=card, doubts=self.doubts, source=source.text, spans=spans)

    def _fits(self, key: str, value: Any) -> bool:
        try:
            msgspec.convert(value, FIELD_TYPES[key])
        except msgspec.ValidationError:
            self.doubts[key] = f"The card gives {str(value)[:40]}, which is out of range."
            return False
        return True
