"""Damage capacities, such as `JD-3H` and `Life Support (2h)`, wherever a card lists them."""

import re
from functools import lru_cache
from typing import NamedTuple

from fleetdesk.cards.reading import Found, Piece

MAX_SYSTEMS = 200
_SPELT_OUT = {
    "JD": "jump drive, jump drives, jump, j drive",
    "PP": "power plant, power plants, power, fusion plant, fusion power plant, p plant",
    "MD": "maneuver drive, maneuver drives, maneuver, manoeuvre, manoeuvre drive, m drive, man drive",
    "LS": "life support",
    "ELS": "emergency life support, emerg life support, emer life support, emergency ls, em life support",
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
_KEYS = {name.replace(" ", ""): key for key, names in _SPELT_OUT.items() for name in [key.lower(), *names.split(", ")]}
_LONG_NAMES = [name for name in _KEYS if len(name) > 7]

_CAPACITY = re.compile(r"([1-9]\d{0,6}) ?([Hh])(?![\w/])\)?")
_PROSE_AFTER = re.compile(r" (?:to|of|at|for|in|per|with|on|and a|duration)\b")
_LEAD = re.compile(r"[\s:=(\[.-]*(?:x ?\d{1,3}[ :=(-]*(?=\s|\())?")  # matched backwards from the capacity
_NAME = re.compile(r"(?:[^\s,;:]|(?<! ) (?! ))*")  # likewise
_TABLE_WORDS = re.compile(
    r"^(?:[\d,-]+\b\W*|(?:hold|qtrs|qrts|quarters|elec|elect|eng|ant|and|each|ea|systems?)\b\W+)+", re.I
)
_REST = re.compile(r"\b(?:others?|else|rest|remaining|all)\b", re.I)


class Entry(NamedTuple):
    name: str
    capacity: str
    start: int
    end: int


@lru_cache(maxsize=4096)
def system_key(name: str) -> str:
    """The standard abbreviation of a system, or its name as written."""
    squashed = re.sub(r"[\W_]", "", name.lower())
    if squashed not in _KEYS and len(squashed) > 7:
        from rapidfuzz import distance, process

        if best := process.extractOne(squashed, _LONG_NAMES, scorer=distance.OSA.distance, score_cutoff=1):
            squashed = best[0]
    return _KEYS.get(squashed, name)


@lru_cache(maxsize=4096)
def _name(before: str) -> tuple[str, int] | None:
    """The system named at the end of the text, and how far back its name starts."""
    backwards = before[::-1]
    lead = _LEAD.match(backwards)
    written = lead and _NAME.match(backwards, lead.end())
    if not lead or not written:
        return None
    name = _TABLE_WORDS.sub("", written[0][::-1].strip()).lstrip(".-*) ")
    if not re.search("[A-Za-z]{2}", name) or name[-1] in "/+" or (not lead[0] and len(name) > 4):
        return None
    back = lead.end() + len(name)
    key = system_key(re.sub(r"^\d+ ?x ?| ?(?:\(?(?:each|ea)\.?\)?|x ?\d+)$", "", name))
    words = name.split()
    if key not in _SPELT_OUT and len(words) > 1 and words[-1] in _SPELT_OUT:
        key, back = words[-1], lead.end() + len(words[-1])
    if key not in _SPELT_OUT and (len(words) > 4 or "\n" in lead[0] or _REST.search(name)):
        return None
    return (key, back) if key else None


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
            found.append(Entry(named[0], match[1] + match[2], at, piece.start + match.end()))
    return found


def table(piece: Piece) -> Found | None:
    """The entries that stand together with standard ones: on its own, `Endurance 12h` is a time."""
    runs: list[list[Entry]] = []
    for entry in entries(piece):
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
    doubt = None
    for entry in kept:
        if len(systems) == MAX_SYSTEMS:
            doubt = f"Only the first {MAX_SYSTEMS} systems were kept."
        elif systems.setdefault(entry.name, entry.capacity) != entry.capacity and entry.name in (
            "JD",
            "PP",
            "MD",
            "LS",
        ):
            doubt = f"{entry.name} is given as both {systems[entry.name]} and {entry.capacity}."
    return Found(systems, (kept[0].start, kept[-1].end), doubt)
