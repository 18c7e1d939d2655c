"""Undo what mail and word processors do to a card, and remember where each line came from."""

import quopri
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from fleetdesk.cards.documents import decoded
from fleetdesk.cards.progress import watched
from fleetdesk.cards.reading import Piece

_LONG_LINE = 200
_ODD = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\xad\xd7\u200b\u200e-\u201d\u2060\u2212\u2500-\u257f\ufeff]"
)
_PLAIN = dict.fromkeys("‐‑‒–—―−─═", "-") | dict.fromkeys("‘’", "'") | dict.fromkeys("“”", '"') | {"×": "x", "│": " "}
_QUOTE = re.compile(r"(?:[ \t]{0,8}(?:[A-Za-z]{1,4}(?=> )|[A-Z]{1,3}|[-=])?>|[:|}\]%](?= |$)){1,12} ?")
_HEADER = re.compile(
    r"\n(?i:From(?:: | (?=.{0,200}@))(?P<author>.{0,200})|Subj(?:ect)?: ?(?P<subject>.{0,200})"
    r"|Date: (?=(?:.{0,200}\n){1,3}(?:From|Subj)))"  # on its own, it is the date of a design
)
_EMPHASIS = re.compile(r"</?(?i:[biu]|br ?/?|tt|em|strong|bold|italic|fixed)>")
_UNDERLINED = re.compile(r":[_*](?=\s)")
_SIGNATURE = re.compile(r"-- (?<=^-- )$", re.M)

_ENCODED = re.compile(r"=(?:3D|A0|09|0D$|(?<=[\W\d]=)20$|(?<=[a-z]{3}=)20\n.{0,80}=20$)", re.M)
_ESCAPE = re.compile(r"=(?:3D|2[CE]|09|0[AD]|9[1-7](?![\d,.])|20(?==|$))|(?:=[A-F][0-9A-F](?:=[89][0-9A-F]){0,3})+")

_HEADING = re.compile(
    r"(?:General|Engineering) Data(?=[ -]{0,80}+[A-Z])|(?:GENERAL|ENGINEERING) DATA(?=[ -]{0,80}+[A-Z])"
)
_LABELS = (
    "Craft ID|CraftID|Displacement|Hull Armor|Hull Armour|Hull|Length|Volume|Price|Size|Target Size|Configuration"
    "|Config|Tech Level|Mass|Power Plant|Power|Loco|Jump Performance|G-Rating|G-Turns|Maint|Commo|Crew|Accom|Other"
)
_GLUED = re.compile(rf"[A-Z](?:(?<=[a-z\d).].)|(?<=[A-Z]{{5}}))(?<=(?=(?:{_LABELS}) ?:).)")


class Message(NamedTuple):
    body: Piece
    subject: Piece | None
    author: str


def plain(text: str) -> str:
    """One kind of line end, space, dash and quotation mark."""
    return _plain_letters("\n".join(_lines(text)))


def _plain_letters(text: str) -> str:
    if text.isascii() and text.replace("\n", "").replace("\t", "").isprintable():
        return text
    # NFKC joins accents, and narrows full-width letters and spaces.
    return _ODD.sub(lambda match: _PLAIN.get(match[0], ""), unicodedata.normalize("NFKC", text))


def _lines(text: str) -> list[str]:
    return f"{text}\n".replace("\r\r\n", "\n").splitlines()


class Post:
    """Text with its quoting and transfer encoding taken off."""

    def __init__(self, original: str) -> None:
        self._original = _lines(original)
        text = _EMPHASIS.sub(
            "", _plain_letters("\n".join(self._original)).replace('","', ",").replace("**", "").replace("^M\n", "\n")
        )
        lines = _UNDERLINED.sub(":", text).split("\n")
        soft_breaks = sum(len(line) == 76 and line[-1] == "=" != line[-2] for line in lines) if "=\n" in text else 0
        encoded = "quoted-printable" in original or soft_breaks > 1 or bool(_ENCODED.search(text))
        clean: list[str] = []
        self._origins: list[int] = []
        self._quoted: list[bool] = []
        run_on: list[str] = []
        for index, line in enumerate(watched(lines)):
            quote = _QUOTE.match(line) if ">" in line or line[:1] in ":|}]%" else None
            line = line[quote.end() :] if quote else line
            if not run_on:
                self._origins.append(index)
                self._quoted.append(quote is not None and not line.rstrip().endswith("|"))  # else it is in a box
            # A digest mixes encoded and plain posts, and `Disp=20` is no escape: a bare = shows a plain line.
            if encoded and "=" in line and "=" not in _ESCAPE.sub("", line).removesuffix("="):
                soft = line.endswith("=") and (len(line) > 60 or "=3D" in line or line[-2:-1] in " -")
                line = _ESCAPE.sub(lambda escapes: _unescaped(escapes[0]), line[:-1] if soft else line)
                if soft and index + 1 < len(lines):
                    run_on.append(line)
                    continue
            if run_on:
                line, run_on = "".join(run_on) + line, []
            clean.append(_parted(line) if ":" in line else line)
        self.text = "\n".join(clean).replace("|", " ")
        self._starts = [0, *accumulate([len(line) + 1 for line in clean])]
        self._origins.append(len(lines))

    def piece(self, start: int, end: int) -> Piece:
        return Piece(self.text[start:end], start)

    def lines(self, start: int, end: int) -> Piece:
        """The stretch from the head of its first line, so that its columns still line up."""
        head = self._starts[self._line(start)]
        head = head if start - head <= _LONG_LINE else start
        return Piece(self.text[head:end].rstrip(), head)

    def messages(self) -> Iterator[Message]:
        """The posts of a digest. No card reaches from one into the next."""
        start = 0
        headers: dict[str, Piece] = {}
        for header in [*_HEADER.finditer(f"\n{self.text}"), None]:  # so its places are one ahead
            end = header.start() if header else len(self.text)
            if end - start > 20:
                author = headers.get("author")
                yield Message(self.piece(start, end), headers.get("subject"), author.text if author else "")
            if end - start > 400 and self.text.find("\n\n", start, end) >= 0:  # else it is only more headers
                headers = {}
            if header and header.lastgroup:
                headers[header.lastgroup] = Piece(header[header.lastgroup], header.start(header.lastgroup) - 1)
            start = header.end() - 1 if header else end

    def unsigned(self, start: int, end: int) -> int:
        """Where the text ends, less any signature."""
        signature = _SIGNATURE.search(self.text, start, end)
        return signature.start() if signature else end

    def is_quoted(self, place: int) -> bool:
        return self._quoted[self._line(place)]

    def quoted_lines(self, start: int, end: int) -> int:
        return sum(self._quoted[self._line(start) : self._line(end)])

    def is_comment(self, place: int) -> bool:
        """In a short paragraph of the writer's own, set between two quotations."""
        line = self._line(place)
        before = self._quoted[max(0, line - 6) : line]
        if self._quoted[line] or not (any(before) and any(self._quoted[line + 1 : line + 7])):
            return False
        opening = line - before[::-1].index(True)
        return not self.text[self._starts[opening] : self._starts[opening + 1]].strip()  # else a quoted line wrapped

    def unquoted(self, piece: Piece) -> Piece:
        """With the lines that it quotes blanked."""
        if not self.quoted_lines(piece.start, piece.end):
            return piece
        lines, place = [], piece.start
        for line in piece.text.split("\n"):
            lines.append(" " * len(line) if self.is_quoted(place) else line)
            place += len(line) + 1
        return Piece("\n".join(lines), piece.start)

    def original(self, piece: Piece) -> str:
        first, last = self._line(piece.start), self._line(piece.end)
        if piece.start - self._starts[first] > _LONG_LINE or self._starts[last + 1] - piece.end > _LONG_LINE:
            return piece.text  # the line ends were lost, and these lines hold other cards too
        return "\n".join(self._original[self._origins[first] : self._origins[last + 1]])

    def _line(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1


def _parted(line: str) -> str:
    """Put back the line ends that were lost around a card's headings and before its labels."""
    if " Data" in line or " DATA" in line:
        line = _HEADING.sub(r"\n\g<0>\n", line)
    return _GLUED.sub(r"\n\g<0>", line) if _GLUED.search(line, 0, line.rfind(":") + 1) else line


@lru_cache(maxsize=1024)
def _unescaped(escapes: str) -> str:
    return plain(decoded(quopri.decodestring(escapes.encode())) or "").replace("\n", " ")
