"""The one reader of numbers, units, money and tech levels."""

import re
from decimal import Decimal

from fleetdesk.cards.reading import Found, Reader

TNE_TON = 14.0  # kilolitres in a displacement ton
MEGATRAVELLER_TON = 13.5

# Every repeat is bounded, so a search is linear in the text.
DIGITS = (
    r"(?:[1-9]\d{0,2}(?:(?:,\d{3}){1,6}(?:\.\d{1,12})?|(?:\.\d{3}){2,6}(?:,\d{1,12})?|\.\d{3},\d{1,2}"
    r"|(?:[ '’]\d{3}(?! ?-?d?t)){1,6}(?:[.,]\d{1,12})?)(?!\d)"
    r"|\d{1,24}+(?:[.,]\d{1,24}+)?|\.\d{1,24}+)(?:e[+-]\d\d?)?"
)
NUMBER = rf"(?<![\d.]){DIGITS}"
_LEADING = re.compile(rf"[\s~(\[=:]{{0,80}}+(?:(?:approx\w*|about|ca?)\.? ?)?({DIGITS})", re.I)
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_NOTHING = re.compile(r"\s{0,80}+(none|nil|no|n/?a|not|zero|-++(?!\s?\d))(?![a-z])", re.I)

_SCALES = {"": 1, "k": 10**3, "kilo": 10**3, "thousand": 10**3, "m": 10**6, "mega": 10**6, "million": 10**6}
_SCALES |= {"mil": 10**6, "b": 10**9, "g": 10**9, "giga": 10**9, "billion": 10**9, "t": 10**12}
_CURRENCY = r"(?:(mega|kilo|giga|[kmbgt]) ?)?(?:cr(?:ed(?:it)?s?|s|imp)?|(?<=m)c|\$)(?![a-z])"
_TIMES = r"( ?(?:thousand|million|billion|mil)\b|[kmb]\b| [kmb]\b(?![-=.\w]))?"
_UNIT_FIRST = re.compile(
    rf"(?<![a-z])(?<!type ){_CURRENCY}(?:\.(?=\s|\d{{1,9}}[.,]\d))?[\s=:~)]{{0,40}}+({DIGITS}){_TIMES}", re.I
)
_UNIT_LAST = re.compile(
    rf"({NUMBER})(?: ?/ ?{DIGITS}){{0,3}}(?: (thousand|million|billion))?\s{{0,40}}+\(?{_CURRENCY}", re.I
)
_ANY_UNIT = re.compile("[Cc$]")
_BASE = re.compile(r"\W{0,3}base\b", re.I)
_BASE_FIRST = re.compile(r"\bbase(?: price| cost)?[ =:]{0,3}$", re.I)
_REDUCED = re.compile(r"\W{0,3}(?:with |w/ ?|in |after )?(?:discount|quantity|qty|volume|mass|adj)", re.I)

_TECH_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
_LEVEL = r"(\d{1,3}(?!\d|\.(?!0{1,9}\b)\d)|[a-hj-l](?![\w'/]))(?:\.0{1,9}\b)?"
TECH_LEVEL = re.compile(  # it opens with a plain letter, which is searched for much faster
    r"[Tt](?i:(?<![a-z].)(?:[./]?L\.?|(?<!-.)ech(?:nology|\.)?(?:[\s-]{0,20}+Le?ve?l)?)"
    rf"[\s=:(-]{{0,20}}+{_LEVEL})"
)
_BARE_LEVEL = re.compile(rf"\s{{0,80}}+(?:TL[ -]?)?{_LEVEL}", re.I)

_MEASURE = re.compile(
    rf"({NUMBER})(?:/{DIGITS})?[\s-]{{0,20}}+(?:(?P<kl>k(?:ilo)?-?l(?:it(?:er|re)s?)?|m\^?3|m³"
    r"|cu(?:bic|\.)? ?m\w*|m)"
    r"|(?P<litres>l(?:it(?:er|re)s?)?)|(?P<kilotons>k(?:ilo)?-?t(?:ons?)?|k)"
    r"|(?P<tons>(?:s?d?|disp\w{0,9}\.? )-?t(?:on(?:ne)?s?|ns?|d)?))(?![a-z])",
    re.I,
)
_OUTPUT = re.compile(rf"{NUMBER} ?[kmg]w\b", re.I)

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_UNITS.split())} | {
    word: 20 + 10 * n for n, word in enumerate(_TENS.split())
}
_SPELT = re.compile(rf"\s?({'|'.join(_WORDS)})\b(?:[ -]({'|'.join(_UNITS.split()[1:10])})\b)?", re.I | re.A)


def decimal(digits: str, mark: str = ".") -> Decimal:
    """`mark` is the decimal mark, which settles only 1,234 and 1.234: any other spelling speaks for itself."""
    if digits.replace(".", "", mark == ".").isdigit():
        return Decimal(digits)
    digits = re.sub("[ '’]", "", digits)
    if _GROUPED.fullmatch(digits):
        point = mark
    else:
        last = max(".,", key=digits.rfind)
        point = last if digits.count(last) == 1 else ""
    for other in {".", ","} - {point}:
        digits = digits.replace(other, "")
    return Decimal(digits.replace(",", "."))


def says_none(text: str) -> bool:
    return bool(_NOTHING.match(text))


def number(text: str, mark: str = ".") -> Found | None:
    """The number that the text starts with."""
    match = _LEADING.match(text)
    return match and Found(float(decimal(match[1], mark)), match.span(1))


def count(text: str) -> Found | None:
    """The whole number that the text starts with, in figures or in words."""
    if found := number(text):
        return Found(int(found.value), found.span)
    if match := _SPELT.match(text):
        return Found(sum(_WORDS[word.lower()] for word in match.groups() if word), match.span())
    return Found(0, (0, len(text))) if says_none(text) and "-" not in text else None


def after(pattern: str, reader: Reader) -> Reader:
    """A reader of the first value that follows the pattern."""
    lead = re.compile(pattern, re.I)

    def read(text: str) -> Found | None:
        for match in lead.finditer(text):
            if found := reader(text[match.end() : match.end() + 120]):
                return found.at((match.start(), match.end() + found.span[1]))
        return None

    return read


def tech_level(text: str) -> Found | None:
    """A tech level that is marked as one, anywhere in the text."""
    return _level(TECH_LEVEL.search(text))


def bare_tech_level(text: str) -> Found | None:
    found = _level(_BARE_LEVEL.match(text))
    if found and re.match(r" ?[-/] ?\d", text[found.span[1] :]):
        return found.doubted("The card gives more than one tech level.")
    return found


def _level(match: re.Match[str] | None) -> Found | None:
    return match and Found(int(match[1]) if match[1].isdigit() else _TECH_DIGITS.find(match[1].upper()), match.span())


def volume(text: str, ton: float = TNE_TON, bare: float | None = None, mark: str = ".") -> Found | None:
    """The leading volume, in displacement tons. `bare` is the tons in one unit where none is written."""
    found = number(text, mark)
    if not found:
        return None
    if match := _MEASURE.match(text, found.span[0]):
        unit = {"kl": 1 / ton, "litres": 0.001 / ton, "kilotons": 1000, "tons": 1}[match.lastgroup or ""]
        return Found(_tidy(found.value * unit), match.span())
    return Found(_tidy(found.value * bare), found.span) if bare else None


def any_volume(text: str, ton: float = TNE_TON) -> Found | None:
    """The first volume with a unit, anywhere in the text."""
    match = _MEASURE.search(text)
    found = match and volume(match[0], ton)
    return found.at(match.span()) if match and found else None


def displacement(text: str, ton: float = TNE_TON) -> Found | None:
    """A hull's size, from its tons where it also gives a volume, as in `28 kl = 2 tons`."""
    first = volume(text, ton, bare=1)
    if not first:  # its size code may come first, as in `Mc (2 tons)`
        coded = re.match(r"\s{0,80}+(?:[A-Z]\w{0,2}|(?:Sub-?)?[Mm]icro)[ ,(]{1,3}(?=[\d.]+ ?(?:d?t|kl|m3))", text)
        found = coded and displacement(text[coded.end() :], ton)
        return found.at((0, coded.end() + found.span[1])) if coded and found else None
    if fraction := re.match(r"([13])/([248])(?![\d.,]?\d)", text[first.span[0] :]):
        span = (first.span[0], first.span[0] + 3)
        return Found(int(fraction[1]) / int(fraction[2]), span, f"{fraction[0]} was read as a fraction.")
    unit = _MEASURE.match(text, first.span[0])
    if unit and unit.lastgroup in ("tons", "kilotons"):
        return first
    later = (match for match in _MEASURE.finditer(text, first.span[1], first.span[1] + 60) if match["tons"])
    if stated := next(later, None):
        tons = float(decimal(stated[1]))
        doubt = disagreement(tons, first.value if unit else first.value / ton)
        if not doubt or (unit and "=" not in text[stated.start() - 1 : stated.start()]):
            return Found(tons, stated.span(), doubt)
    if unit:
        return first.doubted(f"Worked out from the volume, at {ton:g} kl a ton.")
    odd = re.match(r" ?(?:cu|kilo|lit|met|kg)", text[first.span[1] :], re.I)
    return first.doubted("The unit may not be displacement tons.") if odd else first


def disagreement(tons: float, by_volume: float) -> str | None:
    if abs(tons - by_volume) <= 0.08 * tons + 0.05:
        return None
    return f"The card says {tons:,g} tons, but its volume makes {round(by_volume, 2):,g}."


def _tidy(value: float) -> float:
    if value.is_integer():
        return value
    return float(f"{value:.12g}") if value == round(value, 9) else float(f"{value:.6g}")


def output(text: str) -> str:
    match = _OUTPUT.search(text)
    return match[0] if match else ""


def amounts(text: str, mark: str = ".") -> list[Found]:
    """The first few sums of money, in credits."""
    text = TECH_LEVEL.sub(lambda match: "#" * len(match[0]), text)  # or `TL 15 MCr 8` would cost 15 million
    found: list[Found] = []
    place = 0
    while len(found) < 4 and _ANY_UNIT.search(text, place):
        first, last = _UNIT_FIRST.search(text, place), _UNIT_LAST.search(text, place)
        if first and last and last.start() < first.start() < last.end():
            # A unit between two numbers goes with the second, unless it touches the first or the second has its own.
            touches = last.end(1) == first.start() and not text[last.end()].isdigit()
            if not (touches or "\n" in first[0] or ")" in first[0] or _UNIT_LAST.match(text, first.start(2))):
                last = None
        if last and (not first or last.start() < first.start()):
            match, digits, scales = last, last[1], (last[2], last[3])
        elif first:
            match, digits, scales = first, first[2], (first[1], None if first[1] else first[3])
        else:
            break
        scale = max(_SCALES.get((word or "").strip().lower(), 1) for word in scales)
        found.append(_credits(digits, scale, match.span(), mark))
        place = match.end()
    return found


def _credits(digits: str, scale: int, span: tuple[int, int], mark: str) -> Found:
    doubt = None
    if scale == 1:  # nothing is priced in fractions of a credit, so such a point is something else
        digits = digits.lstrip(".")
        if _GROUPED.fullmatch(digits):
            doubt = f"{digits} was read as thousands." if mark in digits else None
            digits = re.sub("[.,]", "", digits)
    return Found(round(decimal(digits, mark) * scale), span, doubt)


def price(text: str, mark: str = ".") -> Found | None:
    """The price of one: the base price if it is marked, else the first that is not a reduced one."""
    found = amounts(text, mark)
    found = [one for one in found if "$" not in text[slice(*one.span)]] or found  # a real machine's dollars
    if len(found) < 2:
        return found[0] if found else None
    for one in found:
        if _BASE_FIRST.search(text[: one.span[0]][-20:]):
            return one
    for one in found:
        if _BASE.match(text, one.span[1]):
            return one
    first, second = found[:2]
    between = text[first.span[1] : second.span[0]]
    if _REDUCED.match(between) and second.value > first.value and between.count("(") == between.count(")"):
        return second.doubted("The card gives several prices.")
    if len(found) > 2 and second.value < first.value and _REDUCED.match(between.strip()) and ")" in between:
        return first.doubted("The card gives several prices.")
    # A second price in brackets is the usual reduced one. A dearer one, or a bare one, may be the true price.
    unclear = second.value > first.value or not re.search(r"[(\[]|disc|quant|qty|mass|adj|\+", text, re.I)
    return first.doubted("The card gives several prices.") if unclear and second.value != first.value else first


def stated_price(text: str, unit: str = "", large: bool = False) -> Found | None:
    """A price whose unit may be in its label, or left out. A `large` craft never costs mere thousands."""
    found, bare = price(text), number(text)
    if not bare or (found and not re.search(r"[(\n]", text[bare.span[1] : found.span[0]])):
        return found
    guess = "MCr" if bare.value < 100_000 and (large or (bare.value % 1 and bare.value < 1000)) else "Cr"
    found = price((unit or guess) + text[bare.span[0] : bare.span[1]])
    return found and Found(found.value, bare.span, None if unit else f"The price has no unit; it was read as {guess}.")
