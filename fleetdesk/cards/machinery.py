"""The words by which cards name plants, drives and kinds of craft."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from fleetdesk.cards import quantities, spelling
from fleetdesk.cards.reading import Draft, Found
from fleetdesk.cards.spelling import lowered
from fleetdesk.rules.card import Craft, Locomotion, Power


def _patterns(words: Mapping[Any, str]) -> dict[Any, re.Pattern[str]]:
    """For text in lower case, which is searched much faster."""
    return {kind: re.compile(pattern) for kind, pattern in words.items()}


_PLANTS = _patterns(
    {
        Power.HYDROCARBON: r"hydro-?carbon|comb[ua]st|int\W{0,2}co?m|internal(?= ?=)|wankel|\b(?:imp\W?)?ice?\b"
        r"|turbine|turbo|diesel|gasoline|petrol|\bmhd|steam|piston|radial|reciproc|\bgas\W?turb",
        Power.NUCLEAR: r"fiss?ion|nuclear(?!\W?(?:fusion|thermal|damp))|radio(?:isotope|therm)|\brtg",
        Power.FUSION: r"(?:fusion|\bfusn?\b)(?!\s{0,20}(?:rocket|rkt|drive|gun))",
        Power.CELL: r"fuel\W{0,20}cel|\bf-?cell|\bbatts?\b"
        r"|batt[ea]?r[iy]|(?<![a-z] )\bcells?\b|accumulator|storage (?:cell|bank)",
        Power.SOLAR: r"solar|photo-?(?:voltaic|electric)",
    }
)
_AIR = r"rotor|turbo(?!\W?(?:charg|diesel|elec))|(?<!water )\bjets?\b|(?:ram|scram)jet|helicopter|airframe|sonic"
_AIR += r"|\bwings?\b|\bvtol|airship|dirigible"
_GRAV = r"grav(?!\w{0,5}\W?(?:comp|plate))|\bcg\b|\bmaglev"
_DRIVES = _patterns(
    {
        Locomotion.CONTACT: r"wheel|track(?!ing)|\blegs?\b|legged|walker|\bcontact",
        Locomotion.THRUST: rf"{_GRAV}|{_AIR}|air\W?cush|hover|\bacv\b|rocket|heplar|thrust|\bducted|\bion\b",
        Locomotion.MANEUVER: r"maneuver(?!ab|\w{0,3} (?:points?|pts|fuel))"
        r"|\bm\W?drive|\bm(?:an\w{0,4}|nvr|d)?\.?(?= ?[=-] ?\d)"
        r"|\bthrusters?(?=\W{1,3}\d\W?g)",
        Locomotion.JUMP: r"\bjump(?!\W?(?:fuel|jet))|\bj\W?drive|\bj(?:mp|d)?(?= ?[=-] ?\d)",
    }
)
_ZERO = re.compile(r"\w{0,6}\W{0,4}?(?:drive)?[ =:-]{0,4}(?:0(?![.,]?\d)|none|nil\b|n/a|no\b|(?<==)-(?! ?\d))", re.I)
# Speeds and durations end most lines, name nothing, and are slow to search.
_TRAILING = re.compile(r"(?:NOE|Cruise|Top|Dur(?:ation)?|Agility) ?=(?:[\s\d/.,=]|[Kk]ph|NOE|Cruise|Top|Agility)*+\Z")
_NONE = re.compile(r"[\s\d/,()]*+(?:none|nil|n/a)\b", re.I)
_WEAPONS = re.compile(r"\b(?:all(?: \w+)?|laser|gun|weapons?|turrets?|missile|firing) batter\w+", re.I)
_OUTPUT = re.compile(r"\d ?[kmgt]?w|= ?[\d.]", re.I)
_DENIED = re.compile(r"\b(?:no|not|non|without|w/o)\b[\s-]{1,20}(?:fuel\s{1,20}|\w{1,9} n?or )?$", re.I)
_PURIFIER = re.compile(r"purif|fuel\W{0,20}(?:process|refiner|pur)|fpp\b")
_NO_PURIFIER = re.compile(r"\w{0,9}(?: ?plant)?\W{1,20}(?:none|no|n/?a|0)(?![\w.])", re.I)
_ENGINEERS = re.compile(
    r"\b(?:eng(?:[a-z]{1,10})?|ce) ?[=:x*] ?(\d{1,7})\b(?! ?x)|(?<![\d=.])(\d{1,7})\s{0,20}+[x*]?\s{0,20}+eng", re.I
)
_POST = re.compile(r"(?<![\d.])(\d{1,7}) ?(?:x ?| )(?!total|crew|men|people|persons|or\b|to\b)[a-z]{3}", re.I)
_KINDS = _patterns(
    {
        Craft.OCEAN_SHIP: r"submarine|snorkel|\bscrews?\b|\bdive|submer",
        Craft.BOAT: r"hydrofoil|water\W?jet|\bsails?\b|outboard",
        Craft.GRAV: rf"{_GRAV}|air\W?raft",
        Craft.AIRCRAFT: rf"{_AIR}|aircraft",
        Craft.GROUND: r"wheel|track|\blegs?\b|walker|air\W?cush|hover|driving",
    }
)


_SPELLINGS = ("maneuver", "fusion", "fission", "fision", "combustion", "turbine", "battery", "wheels", "thrusters")


@lru_cache(maxsize=4096)
def _respelt(word: str) -> str:
    typed = word.lower()
    right = spelling.nearest(typed, _SPELLINGS)
    if re.fullmatch("ma[a-z]{0,4}[uov]{1,3}[a-z]?(?:er|re|r)(?:s|ing)?", typed) and "v" in typed:
        right = "maneuver"
    return word if right == typed else right


@lru_cache(maxsize=4)  # one line is searched for several things
def respell(text: str) -> str:
    """The text with its misspelt drives and plants put right. Places in it shift by a letter or so."""
    return re.sub("[A-Z]?[a-z]{4,12}+|[A-Z]{5,12}+", lambda word: _respelt(word[0]), text)


def _stated(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    """The first mention that is neither `no jump drive` nor `Jump=0`."""
    for match in pattern.finditer(text):
        if not _DENIED.search(text[max(match.start() - 30, 0) : match.start()]) and not _ZERO.match(text, match.end()):
            return match
    return None


def _kinds(patterns: dict[Any, re.Pattern[str]], text: str) -> Found | None:
    length, text = len(text), lowered(respell(_TRAILING.sub("", text)))
    hits = {kind: match for kind, pattern in patterns.items() if (match := _stated(pattern, text))}
    if not hits:
        return None
    start, end = min(hit.start() for hit in hits.values()), max(hit.end() for hit in hits.values())
    return Found(tuple(hits), (min(start, length), min(end, length)))


def has_none(text: str) -> bool:
    """A plant or drive line says so at its head, after any damage points. The rest is then a remark."""
    return bool(_NONE.match(text))


def power(text: str) -> Found | None:
    text = _WEAPONS.sub(lambda match: " " * len(match[0]), text) if "atter" in text.lower() else text
    found = None if has_none(text) else _kinds(_PLANTS, text)
    if found and Power.NUCLEAR in found.value and not re.search("diesel|combust|gas", text, re.I):
        # A reactor's steam turbine burns nothing.
        found = found.read_as(tuple(kind for kind in found.value if kind != Power.HYDROCARBON))
    if found and len(found.value) > 1:
        clauses = [
            clause for clause in re.split(r"[;()]|,(?!\d)|\. |\n(?=[A-Z][a-z]* [a-z])", text) if _OUTPUT.search(clause)
        ]
        rated = _kinds(_PLANTS, " , ".join(clauses))
        if rated and (unrated := set(found.value) - set(rated.value)):
            return found.doubted(f"The line gives no figure for {min(unrated)}, which may be only a remark.")
    return found


def locomotion(text: str) -> Found | None:
    return _kinds(_DRIVES, text)


def craft(text: str) -> Found | None:
    """The kind of vehicle that has such a drive or suspension."""
    found = _kinds(_KINDS, text)
    return found and found.read_as(found.value[0])


def purifier(text: str) -> Found | None:
    match = _stated(_PURIFIER, text := lowered(text))
    return Found(True, match.span()) if match and not _NO_PURIFIER.match(text, match.end()) else None


def crew(text: str) -> Found | None:
    """The total that a crew line starts with, or the sum of a line such as `1 pilot, 3 engineers`."""
    posts = list(_POST.finditer(text.strip()))
    if len(posts) > 1 and posts[0].start() == 0 and not re.search("[(:]", text[: posts[1].start()]):
        return Found(sum(int(post[1]) for post in posts), (0, len(text)))
    return quantities.count(text)


def engineers(text: str) -> Found | None:
    match = _ENGINEERS.search(text)
    return match and Found(int(match[1] or match[2]), match.span())


def drives(draft: Draft, maneuver: Found | None) -> None:
    """A ship's locomotion and kind, from its ratings."""
    jump = draft.values.get("jump")
    kinds = [Locomotion.MANEUVER] * bool(maneuver and maneuver.value) + [Locomotion.JUMP] * bool(jump)
    spans = [span for span in (maneuver and maneuver.span, draft.spans.get("jump")) if span]
    if kinds:
        draft.put("locomotion", Found(tuple(kinds), (min(spans)[0], max(spans)[1])))
    draft.values.setdefault("craft", Craft.STARSHIP if jump else Craft.SPACECRAFT)


jump_rating = quantities.after(r"^\s{0,80}+(?:TL[ -]?\d\d? )?(?:j(?:ump)?[ =-]?)?", quantities.count)
