"""Hold a typed card's values against the text around them, and doubt those that it unsettles."""

import re

from fleetdesk.cards import machinery, quantities, variants
from fleetdesk.cards.layout import Block
from fleetdesk.cards.reading import Draft, Piece

_LABELS = {"tons": "tons", "tech_level": "tech level", "price": "price", "maintenance_hours": "maint"}
_BRACED = re.compile(r" ?[{\[] ?(?:[kmb]?cr ?)?\.?\d", re.I)
_MISTYPED = r"[Oo][\d.,]\d|[.,]\d"
_GOES_ON = {
    "tons": re.compile(rf"{_MISTYPED}| ?[x*] ?\d| (?:thousand|million)"),
    "tech_level": re.compile(r"[-/]\d\d?\b(?![,.]?\d)"),
    "price": re.compile(rf"{_MISTYPED}| billion"),
    "maintenance_hours": re.compile(rf"{_MISTYPED}| (?:crew|men|people)"),
}
_CORRECTION = re.compile(r" (?:should (?:be|read|have been)|ought to be|is (?:actually|really|wrong)|corrected to)\b")
_CORRECTED = re.compile(
    r"\b(?:(?P<price>price|cost)|(?P<tech_level>tech level|TL)|(?P<tons>displacement|disp|tonnage)"
    r"|(?P<maintenance_hours>maint\w{0,7}))\b[^.\d]{0,60}$",
    re.I,
)


def check_card(block: Block, body: Piece, draft: Draft) -> None:
    _doubt_variants(block, body, draft)
    _doubt_errata(body, draft)
    _doubt_strays(block, draft)
    _doubt_unread(block, draft)


def _doubt_strays(block: Block, draft: Draft) -> None:
    end = block.end
    for key, label in _LABELS.items():
        for field in block.by_key.get(label, ())[:4] if key in draft.values else ():
            if field.start > end and field.start <= draft.spans[key][0] <= field.value.end:
                draft.doubt(key, "This stands apart from the card, and may be for something else.")


def _doubt_unread(block: Block, draft: Draft) -> None:
    for key, label in {"power": "power", "locomotion": "loco", **_LABELS}.items():
        for line in block[label][:1]:
            denied = machinery.has_none(line.text) or quantities.says_none(line.text)
            if key not in draft.values and line.text.strip() and not denied:
                draft.doubt(key, f"Its {label} line names nothing that Fleetdesk knows.")
                draft.spans[key] = (line.start, line.end)


def _doubt_variants(block: Block, body: Piece, draft: Draft) -> None:
    """Other versions stand in further columns, or in braces. A figure may also be only partly read."""
    for key, label in _LABELS.items():
        if key not in draft.values:
            continue
        row = [cell for line in block[label][:1] for cell in variants.cells(line)[:2]]
        alike = variants.alike(row) and row[0].text != row[1].text
        if alike or _BRACED.match(body.text, max(0, draft.spans[key][1] - body.start)):
            draft.doubt(key, "The card gives this for several variants; this is the first.")
        elif more := _GOES_ON[key].match(body.text, max(0, draft.spans[key][1] - body.start)):
            draft.doubt(key, f'The figure is followed by "{more[0].strip()}", which was not read.')


def _doubt_errata(body: Piece, draft: Draft) -> None:
    for correction in _CORRECTION.finditer(body.text):
        match = _CORRECTED.search(body.text, max(0, correction.start() - 80), correction.start())
        if match and match.lastgroup in draft.values:
            said = " ".join(body.text[match.start() : correction.end() + 24].split())
            draft.doubt(match.lastgroup, f'The text may correct it: "{said}…"')


def check_heading(draft: Draft, heading: Piece) -> None:
    titled = heading.read(quantities.tech_level)
    draft.put("tech_level", titled)
    draft.take("price", quantities.price, heading)
    if titled and titled.value != draft.values["tech_level"]:
        draft.doubt("tech_level", f"The card says TL {draft.values['tech_level']}, but its heading TL {titled.value}.")
