"""Recognise the labels on a line of a typed card, however they are spelt."""

import re
from functools import lru_cache

from fleetdesk.cards.spelling import nearest, squash, vocabulary

OTHER = "other"

_SPELLINGS = {
    "craft id": "craft id, craft identification, craft, id, ship id, vehicle id, robot id, craft name",
    "name": "name, ship name, class name, design name, vehicle name, class, ship class, ship, vessel, vehicle, design",
    "hull": "hull, chassis",
    "tons": "displacement, disp, displ, tons, tonnage, size, hull size, displacement tons, dtons, total displacement",
    "tech level": "tech level, tl, tech, level, tech lvl, technology level, techlev",
    "price": "price, cost, total price, total cost, base price, base cost, unit price, unit cost, purchase price",
    "volume": "volume, vol, hull volume",
    "armour": "hull armor, hull armour, armor, armour, armor value",
    "length": "length, diameter, dimensions",
    "target size": "target size, tgt size",
    "configuration": "configuration, config, confign, conf, hull form, airframe",
    "mass": "mass, weight, mass loaded empty, mass loaded unloaded, veh wt",
    "power": "power, power plant, power plants, pwr, power loco, engine, engines, power supply, power source, plant,"
    " main power, main power plant, reactor",
    "loco": "loco, locomotion, locom, propulsion, drive, drives, transmission, thrust, thrusters, lift",
    "suspension": "susp, suspension",
    "jump": "jump performance, jump, jump perf, jump rating, jump drive, jump number, jump capability, j drive,"
    " jump capacity, jump range, max jump",
    "g rating": "g rating, g ratings, maneuver, maneuver drive, maneuver performance, acceleration, m drive,"
    " max acceleration, g rate, gs",
    "g turns": "g turns, g hours",
    "maint": "maint, maintenance, maintenance points, maint points, maint pts, maintenance hours, maint hours, mp,"
    " mnt, main, maint pt, maintenance rating, maintenance value",
    "computer": "computer, computers",
    "crew": "crew, working crew, total crew, crew std",
    "accommodation": "accom, accomm, accommodation, accommodations, acc, acom",
    "cargo": "cargo, load, cargo capacity",
    "fuel": "fuel, fuel capacity, fuel tanks, fuel tankage, bunkerage, total fuel, total fuel tankage, fuel cap",
    "fuel type": "fuel type",
    "move": "travel move, combat move, tr mov, com mov, travel movement, combat movement",
    "speed": "speed, maximum speed, max speed, top speed",
    "reliability": "reliabl, reliability, reliab",
    "remainder": "other, others, misc",
    OTHER: "commo, comm, common, communication, communications, sensors, sensor, off, def, off def, offensive,"
    " defensive, control, controls, environ, subcraft, avionics, ecm eccm, life support, armament, notes, note,"
    " remarks, comments, air locks, passengers, fuel consumption, crew accommodations, crew accom, fire control,"
    " passenger accommodations, small craft, other facilities, small craft and launch facilities, stabilization,"
    " ammo, master fire directors, deck, belly, hf, hs, hr, systems",
}
_LABELS = vocabulary(_SPELLINGS)
# Words that are labels at the head of a line, and prose or part of a value anywhere else.
_LINE_HEAD_ONLY = {"craft", "class", "ship", "vessel", "vehicle", "design", "name", "plant", "drive", "lift", "mp"}
_LINE_HEAD_ONLY |= {"thrust", "thrusters", "load", "maneuver", "engine", "level", "main"}
# Short labels are one slip from other words, so only those that a card cannot do without may be misspelt.
_LONG = [label for label in _LABELS if len(label) > 4]
_VITAL = ("hull", "loco", "susp", "price", "power", "maint")
_TWO_COLUMNS = {"tons", "length", "price", "configuration", "target size", "mass"}
_ONLY_LABELS = {"powerplant", "grating", "gturns", "jumpperformance"}  # never the name of a value within a line
_NEVER_QUALIFIED = {"maint", "techlevel", "price", "loco", "grating", "jumpperformance", "powerplant"}

SECTION = re.compile(
    r"[\W_]{0,80}+(?:general|engineering|electronics?|arma[rm]\w{2,5}|ac{1,2}om\w{5,9}|notes?|systems?|damage|combat)"
    r"(?: (?:data|tables?|statistics|stats|info\w{0,7}|damage))?[\W_]{0,80}+$",
    re.I,
)
_TAIL = re.compile(r"[A-Za-z]+")
_BRACKETS = re.compile(r"\([^()]*\)[\s.]*$")
_COLONLESS = re.compile(
    r"[ \t*-]{0,40}+([A-Za-z][A-Za-z-]{1,14}+(?: [A-Za-z]{2,12}+)?)"
    r"( ?[=;]|\.{1,40}+| -(?=\s)| ?\t| {2}| (?=[MK]?Cr|\d))",
    re.I,
)
_SECOND_COLUMN = re.compile(r"\b(tech level|price|volume|hull armou?r|target size)[ \t=.;-]++(?=\w)", re.I | re.A)
_RUN_TOGETHER = re.compile(r"(?:hullarmou?r|volume|targetsize|techlevel|price|configuration|displacement|craftid)$")
_MENTIONED = re.compile(r"(?:\b(?:the|a|your|my)|\b(?:sub ?craft|vehicles?|small craft):) +$", re.I)
_POINTS = re.compile(r"\(?\d+/\d")  # the damage points that open a MegaTraveller line
_LAST_CAPITAL = re.compile(r"[A-Z][a-z]{3,}$")


def key_of(text: str) -> str | None:
    return _LABELS.get(squash(text))


def is_known(text: str) -> bool:
    """A label, or a misspelling of one."""
    return bool(key_of(text) or _misspelt(squash(text)))


def _misspelt(squashed: str) -> str | None:
    meant = nearest(squashed, _LONG, 1 if len(squashed) < 9 else 2) if len(squashed) > 4 else squashed
    if meant not in _LABELS and len(squashed) > 2 and squashed not in ("loc", "locs", "lock"):
        meant = nearest(squashed, _VITAL)
    return _LABELS.get(meant)


@lru_cache(maxsize=8192)
def _label(before: str, heads_line: bool) -> tuple[str, int] | None:
    """The label that ends the text before a colon: its key, and where it starts."""
    bare = _BRACKETS.sub("", before).rstrip(" \t.")
    words = list(_TAIL.finditer(bare))
    if not words or len(bare) - words[-1].end() > 1 or bare[-1].isdigit():
        return None
    whole = heads_line and not any(char.isdigit() for char in bare)
    if whole:
        squashed = "".join(word[0] for word in words).lower()
        if key := _LABELS.get(squashed) or _misspelt(squashed):
            return key, words[0].start()
    tails = [("".join(word[0] for word in words[n:]).lower(), words[n].start()) for n in range(len(words))[-5:]]
    for squashed, start in tails:
        lead = bare[:start]
        # `Cargo Volume` is not `Volume`, but `General Data Displacement` is `Displacement`.
        parted = not whole or lead.endswith(("  ", "\t", ", ", ". ")) or bool(SECTION.match(lead))
        # In text that was wrapped afresh, a label may follow the last words of a value.
        parted = parted or (squashed in _NEVER_QUALIFIED and bare[start].isupper() and not lead.istitle())
        if parted and squashed in _LABELS and squashed not in _LINE_HEAD_ONLY:
            return _LABELS[squashed], start
    if not whole:
        for squashed, start in tails[-2:]:
            if len(squashed) > 4 and (key := _misspelt(squashed)) and key not in (OTHER, "loco", "name"):
                return key, start
    squashed = tails[-2:][0][0]
    if (glued := _RUN_TOGETHER.search(squashed)) and (not whole or glued[0] == "craftid"):
        return _LABELS[glued[0]], max(bare.lower().rfind(glued[0][:4]), 0)
    if not whole and (last := _LAST_CAPITAL.search(bare)) and last[0].lower() in _LABELS.keys() - _LINE_HEAD_ONLY:
        return _LABELS[last[0].lower()], last.start()
    return (OTHER, words[0].start()) if whole and len(words) <= 5 else None


def marks_on(line: str) -> list[tuple[str, int, int]]:
    """Each label on a line: its key, its start, and the start of its value."""
    marks: list[tuple[str, int, int]] = []
    place = 0
    while (colon := line.find(":", place)) >= 0:
        begin = place if colon - place < 60 else colon - 60
        before = line[begin:colon]
        if marks and not before.strip():  # a doubled colon
            marks[-1] = (*marks[-1][:2], colon + 1)
        elif not before[-1:].isdigit() and (label := _label(before, place == 0 and not line[:begin].strip())):
            key, start = label[0], begin + label[1]
            if not (marks and _belongs(line, marks[-1], key, colon)) and not (
                key == "craft id" and _MENTIONED.search(line[max(0, start - 30) : start])
            ):
                marks.append((key, start, colon + 1))
        place = colon + 1
    headed = marks and not line[: marks[0][1]].strip()
    if not headed and (match := _COLONLESS.match(line)) and (not marks or marks[0][1] >= match.end()):
        key = key_of(match[1]) or ""
        if key and _stands_alone(key, match, line[match.end() : marks[0][1] if marks else None].strip()):
            marks.insert(0, (key, match.start(1), match.end()))
    if len(marks) == 1 and marks[0][0] in _TWO_COLUMNS:
        rest = _SECOND_COLUMN.finditer(line, marks[0][2])
        marks += [(_LABELS[squash(more[1])], more.start(1), more.end()) for more in rest if more[1][0].isupper()]
    return marks


def _belongs(line: str, mark: tuple[str, int, int], key: str, colon: int) -> bool:
    """Whether a label is part of the value before it, as in `Crew: 3 (Bridge: 2)`."""
    owner, start, value = mark
    return is_drive(line[start:value], key) or (owner == "crew" and colon - value < 200 and _is_open(line[value:colon]))


def _stands_alone(key: str, match: re.Match[str], value: str) -> bool:
    """Whether a label without a colon is one, rather than prose, a heading or a value such as `Jump=2`."""
    label, mark = match[1], match[2]
    if not value or key in ("name", "craft id"):
        return bool(value) and label.lower().endswith("id")
    if mark[-1] == "=":
        plain = key in (*_TWO_COLUMNS, "tech level", "maint") and "=" not in value.split("  ")[0] and len(label) > 4
        return plain or squash(label) in _ONLY_LABELS or bool(key in _VITAL and _POINTS.match(value))
    if mark in (".", ";"):
        return label[0].isupper() and (key != OTHER or mark == ";") and any(map(str.isdigit, value[:12]))
    if mark == " " and not _POINTS.match(value):
        words = len(value.split("  ")[0].split())
        if key in ("mass", "power", "move", "tons"):
            return label[0].isupper() and words < 8 and not value.endswith((".", ","))
        return key in ("price", "tech level", "maint") and words <= (1 if key == "tech level" else 2)
    return True


def is_drive(label: str, inner_key: str) -> bool:
    """As in `Loco: 4/8, Jump: 2`."""
    return inner_key in ("jump", "g rating", "speed", "loco", "suspension") and label[:4].lower() == "loco"


def _is_open(text: str) -> bool:
    return text.rfind("(") > text.rfind(")")
