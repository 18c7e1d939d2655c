"""Fleetdesk's own card: TOML, one `[[card]]` table for each design."""

import json
import math
import re
import tomllib
from typing import Any

import msgspec

from fleetdesk.cards import values
from fleetdesk.cards.progress import counted
from fleetdesk.cards.reading import FIELD_TYPES, Reading
from fleetdesk.rules.card import Card
from fleetdesk.rules.refusal import Refusal

_OPENING = re.compile(r"^[ \t]{0,40}\[\[card\]\]", re.M | re.I)
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_ENTRY = re.compile(r"^(?:\[+card\.(\w+)|(\w+) = ).*", re.M)


def write_card(card: Card) -> str:
    """Several cards may be joined into one file."""
    table = msgspec.to_builtins(card, str_keys=True)
    text = table.pop("text", None)
    lines = _table("card", table, "[[card]]")
    if text:  # last, as it is long, and in a table of its own, as TOML cannot go back to the first
        lines += ["", "[card.original]", f"text = {_long_string(text)}"]
    return "\n".join(lines) + "\n\n"


def _table(path: str, table: dict[str, Any], header: str) -> list[str]:
    lines, nested = [header], []
    for key, value in table.items():
        inner = f"{path}.{_key(key)}"
        if isinstance(value, dict) and value:
            nested += ["", *_table(inner, value, f"[{inner}]")]
        elif isinstance(value, list | tuple) and value and all(isinstance(item, dict) for item in value):
            nested += [line for item in value for line in ["", *_table(inner, item, f"[[{inner}]]")]]
        else:
            lines.append(f"{_key(key)} = {_value(value)}")
    return nested[1:] if len(lines) == 1 and nested and not header.startswith("[[") else lines + nested


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_key(key)} = {_value(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    if value is None:
        return "nan"  # TOML has no null
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f").replace("\xa0", "\\u00a0")


def _long_string(text: str) -> str:
    kept = {"\\n": "\n", "\\t": "\t"}
    return '"""\n' + re.sub(r"\\.", lambda escape: kept.get(escape[0], escape[0]), _value(text)[1:-1]) + '"""'


def is_own(text: str) -> bool:
    return "[[" in text and bool(_OPENING.search(text))


def read_cards(text: str) -> list[Reading]:
    text = re.sub("\r+\n?", "\n", text).replace("\xa0", " ")  # as a web page gives it; an export escapes both
    opening = _OPENING.search(text)
    start = opening.start() if opening else 0
    if re.search(r"^[^=\n.\"]{0,200}+(?:\.[\w \"-]{1,200}+){60}", text, re.M):  # such keys take tomllib minutes
        raise Refusal("a key in its Fleetdesk card is nested more than 60 deep")
    try:
        # Blank lines stand in for any preamble, so that an error names the right line.
        document = tomllib.loads("\n" * text.count("\n", 0, start) + text[start:])
        return [_read(_with_nulls(table), number) for number, table in enumerate(counted(document.get("card", ())), 1)]
    except (ValueError, RecursionError) as error:
        raise Refusal(f"its Fleetdesk card is not valid TOML: {error}") from error


def _with_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_nulls(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_nulls(item) for item in value]
    return None if isinstance(value, float) and math.isnan(value) else value


def _read(table: dict[str, Any], number: int) -> Reading:
    if isinstance(original := table.pop("original", None), dict):
        table |= original
    try:
        if not table.get("name"):
            raise Refusal("it has no name")
        for key, value in table.items():
            if key not in FIELD_TYPES:
                raise Refusal(f'there is no key "{key[:60]}". The keys are {", ".join(FIELD_TYPES)}.')
            if isinstance(value, str) and key in values.EXPECTED and key != "name":
                table[key] = values.parse_value(key, value)  # so that she may write price = "MCr 37.5"
        card = msgspec.convert(table, Card)
    except (Refusal, msgspec.ValidationError) as error:
        raise Refusal(f"card {number}: {error}") from error
    return reading_of(card)


def reading_of(card: Card) -> Reading:
    source = write_card(card).rstrip()
    spans: dict[str, tuple[int, int]] = {}
    for entry in _ENTRY.finditer(source.partition("\n[card.original]")[0]):
        if (key := entry[1] or entry[2]) in FIELD_TYPES:
            spans.setdefault(key, entry.span())
    return Reading(card=card, source=source, spans=spans)
