"""Cepheus Engine descriptions: one paragraph of set phrases, under a heading with the tech level."""

import re

from fleetdesk.cards import machinery, quantities
from fleetdesk.cards.quantities import NUMBER, after
from fleetdesk.cards.reading import Draft, Found, Piece
from fleetdesk.cards.spelling import lowered
from fleetdesk.cards.vocabulary import tidy

MAX_DESCRIPTION = 8000

_TON_HULL = re.compile(r"tons?\s{1,9}(?:[a-z,-]{1,20}\s{1,9}){0,2}(hull|chassis)")  # much quicker to search for
_OPENING = re.compile(
    r"(?:us(?<!\w..)(?:ing|es)|b(?<!\w.)(?:uilt|ased)\s{1,9}on)\s{1,9}an?\s{1,9}(?:[a-z,-]{1,20}\s{1,9}){0,2}"
    rf"({NUMBER})[\s-]{{0,9}}d?{_TON_HULL.pattern}"
)
_MARKS = re.compile(r"\d\s+structure|\bmounts\b|performance\s+of|\bcosts\b|crew\s+of|fuel\s+tankage", re.I)
_SUBJECT = re.compile(
    r"[^()]{0,9}(?:\([^()]{0,200}\))?,? (?:the|an?|this) (.{1,80}?) (?:is|are|was|has|[a-z]{3,}s) ", re.I
)
_price = after(r"\b(?:ship|craft|vessel|boat|vehicle|it) costs ", quantities.price)
_any_price = after(r"\b(?:costs?|priced?)\b", quantities.price)
_jump = after(r"performance of[^.]{0,40}?jump[ -]?|\bjump-(?=\d+ and)", quantities.count)
_crew = after(r"crew of ", quantities.count)
_fuel = after(r"fuel tankage of ", quantities.volume)
_THRUST = re.compile(rf"({NUMBER})[ -]?G\b", re.I)
_ENGINEERS = re.compile(r"[:,] (?:and )?([\w-]{1,20}) engineers?\b| and ([\w-]{1,20}) engineers?\b", re.I)
_PLANT = re.compile(r"(?:[\w-]{1,20} ){1,3}power plant", re.I)
_PROPULSION = re.compile(r"(?:[\w-]{1,20} ){1,3}propulsion", re.I)
_FIGURES = {
    "Cargo": re.compile(rf"cargo capacity is ({NUMBER} \w{{1,12}})", re.I),
    "Armour": re.compile(r"armou?red with ([\w ]{1,30}\(\d{1,3} points?\))", re.I),
    "Speed": re.compile(rf"top speed of ({NUMBER} ?kph)", re.I),
}


def descriptions(body: Piece) -> list[Piece]:
    lower = lowered(body.text)
    openings = [match.start() for match in _OPENING.finditer(lower)] if _TON_HULL.search(lower) else []
    found = []
    for start, limit in zip(openings, [*openings[1:], len(body.text)], strict=False):
        text = body.text[start : min(limit, start + MAX_DESCRIPTION)]
        closing = re.search(r"\bcosts\s{1,9}\S{0,4}\s?[\d.]", text, re.I)
        end = re.compile(r"\n[ \t]{0,80}\n|\.[ \t]{0,80}\n|\Z").search(text, closing.end() if closing else 0)
        text = text[: end.start() + 1] if end else text
        if len(_MARKS.findall(text)) >= 2:
            found.append(Piece(text, body.start + start))
    return found


def _unwrapped(description: Piece) -> Piece:
    """One line of the same length: each run of white space moves to the end of the next sentence."""
    parts = re.split(r"(?<=\.)(?=\s)", description.text)
    return Piece("".join(re.sub(r"\s+", " ", part).ljust(len(part)) for part in parts), description.start)


def subject(description: Piece) -> Found | None:
    """The name in `Using a 50-ton hull, the Cutter is`."""
    line = _unwrapped(description)
    opening = _OPENING.match(lowered(line.text))
    match = opening and _SUBJECT.match(line.text, opening.end())
    return match and Found(tidy(match[1]), (line.start + match.start(1), line.start + match.end(1)))


def read(description: Piece, draft: Draft) -> None:
    line = _unwrapped(description)
    opening = _OPENING.match(lowered(line.text))
    if opening:
        span = (line.start + opening.start(1), line.start + opening.end())
        draft.put("tons", Found(float(quantities.decimal(opening[1])), span))
    draft.take("price", _price, line)
    draft.take("price", _any_price, line)
    draft.take("crew", _crew, line)
    draft.take("fuel", _fuel, line)
    if match := _ENGINEERS.search(line.text):
        draft.take("engineers", quantities.count, _group(line, match, match.lastindex or 0))
    if match := _PLANT.search(line.text):
        draft.take("power", machinery.power, _group(line, match))
    if opening and opening[2] == "hull":
        draft.take("jump", _jump, line)
        draft.take("purifier", machinery.purifier, line)
        thrust = _THRUST.search(line.text)
        machinery.drives(draft, thrust and _group(line, thrust).read(quantities.number))
        draft.figure("G-rating", thrust[1] if thrust else "")
    elif match := _PROPULSION.search(line.text):
        draft.take("locomotion", machinery.locomotion, _group(line, match))
        draft.take("craft", machinery.craft, _group(line, match))
    for title, pattern in _FIGURES.items():
        if match := pattern.search(line.text):
            draft.figure(title, match[1])


def _group(line: Piece, match: re.Match[str], group: int = 0) -> Piece:
    return Piece(match[group], line.start + match.start(group))
