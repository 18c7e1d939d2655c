"""A card's values as the referee types and sees them."""

import json
import re
from decimal import Decimal
from functools import partial
from typing import Any

import msgspec

from fleetdesk.cards import damage, machinery, quantities
from fleetdesk.cards.mail import plain
from fleetdesk.cards.reading import FIELD_TYPES, Found, Piece, Reader
from fleetdesk.rules.card import Card, Craft, Locomotion, Power
from fleetdesk.rules.refusal import Refusal

MAX_TYPED = 4000
MAX_EXTRAS = 100_000

# What each key takes, in words for a refusal.
EXPECTED = {
    "name": "a name of 1 to 120 characters",
    "rules": "the name of a rule system",
    "craft": f"one of {', '.join(Craft)}",
    "tech_level": "a tech level from 0 to 33, such as 12 or C",
    "tons": "displacement tons up to a billion, such as 200 or 2800 m3",
    "price": "a price up to Cr10^15, such as 45000 or MCr 37.5",
    "maintenance_hours": "hours a week up to ten million, such as 56",
    "power": f"any of {', '.join(Power)}",
    "locomotion": f"any of {', '.join(Locomotion)}",
    "systems": "up to 200 damage capacities, such as JD 4H, PP 3H, SSR 2h",
    "jump": "a jump rating from 0 to 36",
    "fuel": "displacement tons up to a billion, such as 40 or 560 m3",
    "jump_fuel": "displacement tons up to a billion, such as 20 or 280 m3",
    "purifier": "yes or no",
    "crew": "a headcount up to ten million",
    "engineers": "a headcount up to ten million",
    "figures": "titled figures, such as Armour: 40; Cargo: 82 tons",
    "extras": "JSON, as a fleet export writes it",
}
_YES_NO = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0", "none"), False)
_BLANK = Card(name="-")


def _rules() -> dict[str, str]:
    """Each rule system's key, by its key and by its title. Reading a card should not wait for them to load."""
    from fleetdesk.rules.systems import SYSTEMS

    return {name: key for key, system in SYSTEMS.items() for name in (key, system.title.lower())}


def set_value(card: Card, key: str, typed_text: str) -> Card:
    """The card with one value replaced. Empty text clears it."""
    rules, dot, inner = key.strip().lower().partition(".")
    if dot and rules in _rules().values():
        return _with_rule_values(card, rules, card.extras.get(rules, {}) | {inner: _rule_value(typed_text)})
    key = _known(key)
    return msgspec.structs.replace(card, **{key: parse_value(key, typed_text)})


def _rule_value(typed_text: str) -> Any:
    """A word, a whole number, or a list of them. The rule system checks it."""
    words = [" ".join(word.split()) for word in _printable(typed_text[:MAX_TYPED]).split(",")]
    found = [int(word) if re.fullmatch(r"[+-]?[0-9]{1,15}", word) else word for word in words if word]
    return found if len(words) > 1 else next(iter(found), None)


def _with_rule_values(card: Card, rules: str, given: dict[str, Any]) -> Card:
    extras = card.extras | {rules: {key: value for key, value in given.items() if value is not None}}
    return msgspec.structs.replace(card, extras={key: held for key, held in extras.items() if held})


def _typable(card: Card, rules: str) -> dict[str, str]:
    """Those of a rule system's own values that read back the same from a line of text."""
    shown = {}
    for key, value in card.extras.get(rules, {}).items():
        text = ", ".join(map(str, value)) + "," * (len(value) < 2) if isinstance(value, list) else str(value)
        if _rule_value(text) == value and ";" not in text:
            shown[key] = text
    return shown


def show_rule_values(card: Card, rules: str) -> str:
    return "; ".join(f"{key}: {text}" for key, text in _typable(card, rules).items())


def set_rule_values(card: Card, rules: str, typed_text: str) -> Card:
    """From text such as `lifespan: 20; drivespan: 5`. What could not be shown is kept."""
    given = card.extras.get(rules, {}) | dict.fromkeys(_typable(card, rules))
    for part in filter(str.strip, typed_text.split(";")):
        if not (pair := re.fullmatch(r"\s*+(?:\w++\.)?(\w++)\s*+[:=](.*)", part)):
            raise Refusal(f'"{part.strip()[:60]}" is not a name, a colon and a value.')
        given[pair[1].lower()] = _rule_value(pair[2])
    return _with_rule_values(card, rules, given)


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join(c for c in text if not "\ud800" <= c <= "\udfff" and c >= " ")


def show_value(card: Card, key: str) -> str:
    """Text that `set_value` reads back as the same value."""
    key = _known(key)
    value = getattr(card, key)
    if key == "systems":
        return ", ".join(f"{name} {capacity}" for name, capacity in value.items())
    if key == "figures":
        return "; ".join(f"{title}: {figure}" for title, figure in value.items())
    if key == "extras":
        return json.dumps(value) if value else ""
    if value is None:
        return ""
    if key == "price":
        return f"Cr{value:,}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{Decimal(repr(value)).normalize():f}"
    return ", ".join(value) if isinstance(value, tuple) else str(value)


def parse_value(key: str, typed_text: str, mark: str = ".") -> Any:
    """The whole text must be the value: `12 or 13` is refused, never read as 12."""
    text = _printable(" ".join((typed_text if key == "name" else plain(typed_text)).split()))
    if not text and key != "name":
        return getattr(_BLANK, key)
    try:
        if (
            len(text) <= (MAX_EXTRAS if key == "extras" else MAX_TYPED)
            and (value := _parse(key, text, mark)) is not None
        ):
            return msgspec.convert(value, FIELD_TYPES[key])
    except (msgspec.DecodeError, RecursionError):
        pass
    expected = f"one of {', '.join(sorted(set(_rules().values())))}" if key == "rules" else EXPECTED[key]
    raise Refusal(f'{key} takes {expected}, not "{text[:60]}".')


def _known(key: str) -> str:
    known = re.sub("[ -]", "_", key.strip().lower())
    if known not in EXPECTED:
        raise Refusal(f'A card has no value called "{key[:60]}". The keys are {", ".join(EXPECTED)}.')
    return known


def _parse(key: str, text: str, mark: str) -> Any:
    lowered = text.lower()
    match key:
        case "name":
            return text
        case "rules":
            return _rules().get(lowered)
        case "craft":
            return next((kind for kind in Craft if lowered in (kind.value, kind.name.lower())), None)
        case "tech_level":
            return _whole(quantities.bare_tech_level, text)
        case "tons" | "fuel" | "jump_fuel":
            return _whole(partial(quantities.volume, bare=1, mark=mark), text)
        case "price":
            reader = partial(quantities.price, mark=mark)
            return _whole(reader, text if reader(text) else f"Cr {text}")
        case "maintenance_hours":
            hours = re.sub(r" ?h(?:ours?|rs?)?(?:(?: a | per | ?/ ?)w(?:ee)?k)?$", "", lowered)
            return _whole(partial(quantities.number, mark=mark), hours)
        case "power" | "locomotion":
            return _kinds(machinery.power if key == "power" else machinery.locomotion, lowered)
        case "systems":
            return _systems(text)
        case "figures":
            pairs = [part.partition(":") for part in text.split(";") if part.strip()]
            return {title.strip(): figure.strip() for title, _, figure in pairs} if all(p[1] for p in pairs) else None
        case "extras":
            return msgspec.json.decode(text)
        case "purifier":
            return _YES_NO.get(lowered)
    return whole_number(re.sub("^j(?:ump)?[ -]?", "", lowered) if key == "jump" else text, mark)


def whole_number(text: str, mark: str = ".") -> int | None:
    value = _whole(partial(quantities.number, mark=mark), text)
    return int(value) if value is not None and value.is_integer() else None


def _whole(reader: Reader, text: str) -> Any:
    found: Found | None = reader(text)
    return found.value if found and found.span == (0, len(text)) and "/" not in text else None


def _kinds(reader: Reader, text: str) -> list[Any] | None:
    found = [reader(part) for part in re.split(r"[,;+/&]| and ", text) if part.strip() not in ("", "none")]
    return list(dict.fromkeys(kind for one in found if one for kind in one.value)) if all(found) else None


def _systems(text: str) -> dict[str, str] | None:
    systems: dict[str, str] = {}
    for part in filter(str.strip, re.split("[,;]", text)):
        several = damage.entries(Piece(part, 0))
        if len(several) > 1:
            systems |= {entry.name: entry.capacity for entry in several}
        elif match := re.fullmatch(r"(.{1,120}?)[ :=(-]{1,4}(\d{1,7}) ?([Hh])\)?", part.strip()):
            systems[damage.system_key(match[1])] = match[2] + match[3]
        else:
            return None
    return systems
