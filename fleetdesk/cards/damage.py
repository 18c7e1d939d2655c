"""Damage capacities, such as `JD-3H` and `Life Support (2h)`, wherever a card lists them."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from fleetdesk.cards.reading import Found, Piece
from fleetdesk.cards.spelling import nearest, squash, vocabulary

MAX_SYSTEMS = 200
_SPELT_OUT = {
    "JD": "jump drive, jump drives, jump, j drive",
    "PP": "power plant, power plants, power, fusion plant, fusion power plant, p plant",
    "MD": "maneuver drive, maneuver drives, maneuver, manoeuvre, manoeuvre drive, m drive, man drive",
    "LS": "life support",
    "ELS": "emergency life support, emerg life support, emer life support, emergency ls, em life support,"
    " e life support, emer ls, emerg ls, em ls, emergency life, life support emergency",
    "AG": "artificial gravity, artificial grav, art grav",
    "CG": "contra grav, contra gravity, contra grav lifters, cg lifters",
    "FPP": "fuel purification plant, fuel purification, fuel processing plant, purification plant, fuel purifier,"
    " fuel processor, purifier",
    "SSR": "small stateroom, small staterooms, sm stateroom",
    "LSR": "large stateroom, large staterooms, lg stateroom",
    "MFD": "master fire director, master fire directors, mfds",
    "LT": "laser turret, laser turrets, lts",
    "AEMS": "active ems",
    "PEMS": "passive ems",
}
_VITAL = ("JD", "PP", "MD", "LS")
_KEYS = vocabulary({key: f"{key}, {names}" for key, names in _SPELT_OUT.items()})
_PHRASES = [(name.split(), key) for key, names in _SPELT_OUT.items() for name in names.split(",")]
_ENDING = re.compile(rf"(?<![A-Z/])(?:{'|'.join(_SPELT_OUT)})$")

_CAPACITY = re.compile(r"([1-9](?:\d{0,2},\d{3}(?!\d)|\d{0,6}+)) ?([Hh])(?![a-z]|/\d|[A-Z](?![A-Z]{1,3}[-:]))\)?")
_IN_WORDS = re.compile(r" (?<=\d )[Mm]([aA]|[iI])(?:jor|nor)(?! [a-z])")
_HITS = r"\(?[1-9]\d{0,6}+ ?[Hh]\b\)?"
_HITS_ROW = re.compile(rf"[ \t]*+(?:[A-Za-z]++:?[ \t]++)?((?:{_HITS}[ \t]*+){{2,}}+)")
_HITS_FIRST = re.compile(
    rf"(?:^|[,;:\t]|  ) ?({_HITS})[ -]++([A-Za-z](?:[A-Za-z/-]| (?=[A-Za-z])){{1,40}}+)(?![-:(\d])", re.M
)
_UNPAIRED = re.compile(r"^[ \t(]*+\d++[Hh]\)?[ \t-]++(?:\(?\d++[Hh]\b|[A-Z][A-Za-z ]{1,30}$)", re.M)
_SHARING = re.compile(rf"(?:\b(?:{'|'.join(_SPELT_OUT)}), ?)+$")  # as in `MD, CG, AG-(1h)`
_PROSE_AFTER = re.compile(r" (?:to|of|at|for|in|per|with|on|and a|duration)\b")
_LEAD = re.compile(r"[\s:=(\[.-]*(?:x ?\d{1,3}[ :=(-]*(?=\s|\())?")  # matched backwards from the capacity
_NAME = re.compile(r"(?:[^\s,;:]|(?<! ) (?! ))*")  # likewise
_TABLE_WORDS = re.compile(
    r"^(?:[\d,-]+\b\W*|(?:hold|qtrs|qrts|quarters|elec|elect|eng|ant|and|each|ea|systems?)\b\W+)+", re.I
)
_REST = re.compile(r"\b(?:others?|else|rest|remaining|all|endurance|duration|time|takes|about|in|for)\b", re.I)


class Entry(NamedTuple):
    name: str
    capacity: str
    start: int
    end: int
    likely: str = ""  # the standard system that the name ends with, as `Cargo PP` in a hit table does


@lru_cache(maxsize=4096)
def system_key(name: str) -> str:
    """The standard abbreviation of a system, or its name as written."""
    squashed = squash(name)
    if key := _KEYS.get(nearest(squashed, _KEYS) if len(squashed) > 7 else squashed):
        return key
    if (glossed := re.search(r"\((\w+)\)?$", name)) and glossed[1] in _SPELT_OUT:  # `Jump Drive (JD)`
        return glossed[1]
    stems = re.findall("[a-z]+", name.lower())
    shortened = (key for full, key in _PHRASES if len(full) == len(stems) > 1 and all(map(str.startswith, full, stems)))
    return next(shortened, name) if all(len(stem) > 2 for stem in stems) else name


@lru_cache(maxsize=4096)
def _name(before: str) -> tuple[str, int, str] | None:
    """The system named at the end of the text, how far back its name starts, and what it may stand for."""
    backwards = before[::-1]
    lead = _LEAD.match(backwards)
    written = lead and _NAME.match(backwards, lead.end())
    if not lead or not written:
        return None
    name = _TABLE_WORDS.sub("", written[0][::-1].strip()).lstrip(".-*) ")
    if not re.search(r"[A-Za-z]\.?[A-Za-z]", name) or name[-1] in "/+" or (not lead[0] and len(name) > 4):
        return None
    back = lead.end() + len(name)
    key = system_key(re.sub(r"^\d+ ?x ?| ?(?:\(?(?:each|ea)\.?\)?|x ?\d+)$", "", name))
    if key in _SPELT_OUT:
        return key, back, ""
    if ending := _ENDING.search(key):
        return key, back, ending[0]
    stray = len(name.split()) > 4 or ("\n" in lead[0] and "-" not in lead[0]) or _REST.search(name)
    return (key, back, "") if key and not stray else None


def entries(piece: Piece) -> list[Entry]:
    found = []
    text, floor = piece.text, 0
    for match in _CAPACITY.finditer(text):
        start = match.start()
        before, floor = text[max(floor, start - 60) : start], match.end()
        if re.search(r"\d[.,]?$|[a-wyz]\.$", before[-2:]) or _PROSE_AFTER.match(text, match.end()):
            continue
        several = re.search(r"\d{1,3} ?x ?$", before[-5:]) if "x" in before[-2:] else None
        cut = len(several[0]) if several else 0
        if named := _name(before[: len(before) - cut]):
            at = piece.start + start - cut - named[1]
            found.append(Entry(named[0], match[1].replace(",", "") + match[2], at, piece.start + match.end(), named[2]))
    return found


def _capacity(written: str) -> str:
    return re.sub("[ ()]", "", written)


def _in_rows(piece: Piece) -> list[Entry]:
    """Systems along one line, and their capacities along the next."""
    found = []
    for names, hits in pairwise(piece.lines()):
        if row := _HITS_ROW.fullmatch(hits.text):
            capacities = re.findall(_HITS, row[1])
            for heads in re.split(r"\t\s*+|  ++", names.text.strip()), names.text.split():
                if len(heads) - len(capacities) in (0, 1):  # the row may have a title
                    span = (names.start, hits.end)
                    pairs = zip(heads[-len(capacities) :], capacities, strict=True)
                    found += [Entry(system_key(name), _capacity(capacity), *span) for name, capacity in pairs]
                    break
    return found


def _hits_first(piece: Piece) -> list[Entry]:
    """As in `3H Jump Drive, (2h) Maneuver Drive`."""
    return [
        Entry(system_key(match[2]), _capacity(match[1]), piece.start + match.start(1), piece.start + match.end())
        for match in _HITS_FIRST.finditer(piece.text)
    ]


def _standard(found: list[Entry]) -> int:
    return len({entry.name for entry in found} & _SPELT_OUT.keys())


def table(piece: Piece) -> Found | None:
    """The entries that stand together with standard ones: on its own, `Endurance 12h` is a time."""
    piece = Piece(_IN_WORDS.sub(lambda match: ("H" if match[1] in "aA" else "h").ljust(6), piece.text), piece.start)
    if not (first := _CAPACITY.search(piece.text)):
        return None
    piece = piece.part(piece.start + piece.text.rfind("\n", 0, max(0, first.start() - 300)) + 1, piece.end)
    runs: list[list[Entry]] = []
    found = usual = entries(piece)
    unpaired = _UNPAIRED.search(piece.text)
    if unpaired or _standard(usual) < 4:
        found = max(usual, _in_rows(piece), _hits_first(piece), key=_standard)
    named = {entry.name for entry in found}
    for entry in found:
        if entry.likely and entry.likely not in named:
            entry = entry._replace(name=entry.likely, start=entry.start + len(entry.name) - len(entry.likely))
        if not runs or entry.start - runs[-1][-1].end > 400:
            runs.append([])
        runs[-1].append(entry)
    kept = [
        entry
        for run in runs
        if any(entry.name in _SPELT_OUT and (len(run) > 1 or entry.capacity[-1] == "H") for entry in run)
        for entry in run
    ]
    if not kept:
        return None
    systems: dict[str, str] = {}
    doubt = "Some capacities may be paired with the wrong systems." if unpaired and found is usual else None
    for entry in kept:
        if len(systems) == MAX_SYSTEMS:
            doubt = f"Only the first {MAX_SYSTEMS} systems were kept."
        elif systems.setdefault(entry.name, entry.capacity) != entry.capacity and entry.name in _VITAL:
            doubt = f"{entry.name} is given as both {systems[entry.name]} and {entry.capacity}."
    for entry in kept[:MAX_SYSTEMS]:
        before = piece.part(max(piece.start, entry.start - 40), entry.start).text
        if len(systems) < MAX_SYSTEMS - 10 and "," in before[-2:] and (sharing := _SHARING.search(before)):
            systems |= {name: entry.capacity for name in re.findall(r"\w+", sharing[0]) if name not in systems}
    return Found(systems, (kept[0].start, kept[-1].end), doubt)
