"""Cut a post into `Label: value` fields, however they are laid out."""

import re

from msgspec import Struct

from fleetdesk.cards import quantities
from fleetdesk.cards.labels import OTHER, SECTION, is_drive, is_known, key_of, marks_on
from fleetdesk.cards.progress import watched
from fleetdesk.cards.reading import Piece

MAX_VALUE = 700


class Field(Struct, frozen=True, gc=False):
    key: str
    start: int  # of the label
    value: Piece
    label: str
    apart: bool  # other text stands between it and the field before


def fields_in(body: Piece) -> list[Field]:
    """A value runs on over the lines below it, until a label, a section heading or a blank line."""
    found: list[Field] = []
    text = body.text
    key, start, begin, end, indent, apart = "", 0, 0, 0, 0, True
    open_, blanks, gap, place = False, 0, True, 0

    def close() -> None:
        if key:
            value = Piece(text[begin:end][:MAX_VALUE], body.start + begin)
            found.append(Field(key, body.start + start, value, text[start:begin], apart))

    for line in watched(text.split("\n")):
        at, place = place, place + len(line) + 1
        stripped = line.strip()
        if not stripped:
            blanks += 1
            continue
        marks = marks_on(line)
        depth = len(line) - len(line.lstrip()) if marks else 0
        if marks and marks[0][0] == OTHER and open_ and not blanks and text[end - 1].isalpha():
            wrapped = text[max(0, end - 12) : end].rpartition(" ")[2] + line[: marks[0][2]]  # `Jump` and `Performance:`
            marks[0] = (key_of(wrapped) or OTHER, *marks[0][1:])
        if open_ and blanks:  # some mailers double-space, so a value may go on past one blank line
            open_ = blanks == 1 and not marks and _goes_on(key, text[begin : min(end, begin + MAX_VALUE)], line)
        blanks = 0
        if open_ and marks and depth > indent + 1:
            owner = (key, text[start:begin])
            while marks and _is_part(*owner, marks[0][0], line[marks[0][1] : marks[0][2]]):
                del marks[0]
        if not marks:
            if (
                len(stripped) < 100
                and "," not in stripped
                and (SECTION.match(stripped) or not stripped.strip("-=_*~ "))
            ):
                open_ = False
            elif open_:
                end = at + len(line)
            else:
                gap = True
            continue
        for index, (next_key, label_at, value_at) in enumerate(marks):
            if open_ and (index or line[:label_at].strip(" \t*-")):
                end = at + label_at
            close()
            key, start, begin, end, apart = next_key, at + label_at, at + value_at, at + len(line), gap
            open_, gap = True, False
        indent = depth
    close()
    return found


def _goes_on(key: str, value: str, line: str) -> bool:
    if key == "craft id" and not quantities.price(value):
        return len(line) < 70 and bool(quantities.price(value + line))
    drive = key == "loco" and re.match(r"[\s\d/,()]{0,60}+(?:jump|man\w{4,6})\W{1,3}\d", line, re.I)
    return "=" in line or bool(drive) or not value.strip()


def _is_part(key: str, label: str, inner_key: str, inner_label: str) -> bool:
    """Whether an indented label belongs to the value above, as `reaction mass:` does under `Fuel Capacity:`."""
    if inner_key == OTHER and not is_known(inner_label):
        return key in ("power", "loco", "price", "fuel", "crew", "speed", "g rating", "jump", "craft id")
    return is_drive(label, inner_key) or (key == "crew" and "maintenance" in inner_label.lower())
