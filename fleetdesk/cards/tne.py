"""Traveller: The New Era ship and vehicle cards, as laid out in Brilliant Lances and Fire, Fusion & Steel."""

import re

from fleetdesk.cards import machinery, quantities
from fleetdesk.cards.layout import Block
from fleetdesk.cards.quantities import TNE_TON, after
from fleetdesk.cards.reading import Draft, Found, Piece
from fleetdesk.rules.card import Craft, Locomotion

_SUSPENSIONS = {"w": "wheels", "t": "tracks", "l": "legs", "g": "grav", "cg": "grav", "h": "hover", "ac": "hover"}
_total_fuel = after(r"total fuel(?: tankage| capacity| volume| load)?(?: is| of)?[ :=]{0,4}", quantities.volume)
_rated = after(r"^\s{0,80}+(?:\[\w{1,20}\] {0,9})?(?:G-?)?", quantities.number)
_FIGURE = re.compile(r"\s*([^\n(;]*?\d(?:[^\n(;,]|,(?=\d))*)")


def read(block: Block, body: Piece, draft: Draft) -> None:
    if block.is_card:
        draft.values["rules"] = "wear"
    draft.take("tech_level", quantities.bare_tech_level, *block["tech level"])
    draft.take("tons", quantities.displacement, *block["tons"])
    draft.take("maintenance_hours", _maintenance, *block["maint"])
    draft.take("power", machinery.power, *block["power"][:1])
    draft.take("crew", quantities.count, *block["crew"])
    draft.take("engineers", machinery.engineers, *block["crew"])
    draft.take("fuel", quantities.any_volume, *block["fuel"])
    _check_volume(block, draft)
    _check_computer(block, draft)
    in_space = block["jump"] or block["g turns"] or (block["g rating"] and not block["move"])
    if in_space:
        _ship(block, body, draft)
    else:
        _vehicle(block, draft)
    for title, key in ("Armour", "armour"), ("Cargo", "cargo"), ("Speed", "speed"):
        if figure := _FIGURE.match(block.text(key)[:80]):
            draft.figure(title, figure[1])
    draft.figure("Configuration", block.text("configuration").strip().partition("\n")[0].partition("  ")[0])
    draft.figure("Power output", quantities.output(block.text("power")))


def _maintenance(text: str) -> Found | None:
    found = quantities.number(text)
    if found and re.match(r"[^\n(]{0,16}(?:/|per |a )(?:day|month|year)| ?[/-] ?\d", text[found.span[1] :], re.I):
        return found._replace(doubt="This may not be the hours for one week.")
    return found


def _check_volume(block: Block, draft: Draft) -> None:
    volume = next(
        (piece.read(lambda text: quantities.volume(text, bare=1 / TNE_TON)) for piece in block["volume"]), None
    )
    if volume and "tons" in draft.values:
        draft.doubt("tons", quantities.disagreement(draft.values["tons"], volume.value))
    elif volume:
        draft.put("tons", volume._replace(doubt="Worked out from the volume."))


def _check_computer(block: Block, draft: Draft) -> None:
    computer, level = quantities.tech_level(block.text("computer")), draft.values.get("tech_level")
    if computer and level is not None and computer.value > level + 1:
        draft.doubt("tech_level", f"The card says TL {level}, but its computer is TL {computer.value}.")


def _ship(block: Block, body: Piece, draft: Draft) -> None:
    draft.take("jump", machinery.jump_rating, *block["jump"][:1])
    rating = next((piece.read(_rated) for piece in block["g rating"]), None)
    machinery.drives(draft, rating)
    if rating and rating.value:
        draft.figure("G-rating", f"{rating.value:g}")
    for key, known in ("g rating", rating), ("jump", "jump" in draft.values):
        if not known and re.search(r"[1-9]", block.text(key)) and not quantities.says_none(block.text(key)):
            draft.doubt("locomotion", f"The {key} line could not be read.")
    if jump := draft.values.get("jump"):
        draft.take("jump_fuel", lambda text: _jump_fuel(text, jump), *block["jump"][:1])
    draft.take("fuel", _total_fuel, body)
    draft.take("purifier", machinery.purifier, body)


def _jump_fuel(text: str, jump: int) -> Found | None:
    found = quantities.any_volume(text)
    if found and re.match(r"[^,;)\n]{0,16}(?:per|/|each) ?(?:parsec|pc|jump n|j-?1)", text[found.span[1] :], re.I):
        return found._replace(value=round(found.value * jump, 3))
    return found


def _vehicle(block: Block, draft: Draft) -> None:
    """A vehicle's drive is scattered over its power, propulsion and suspension lines."""
    codes = re.findall("[a-z]+", block.text("suspension").strip().partition("\n")[0].partition("  ")[0].lower())
    suspension = " ".join(_SUSPENSIONS.get(code, code) for code in codes)
    drive = f"{suspension} , {block.text('loco', 'power', 'configuration')}"
    places = block["suspension"] or block["loco"] or block["configuration"] or block["power"]
    if not places:
        return
    span = (places[0].start, places[0].end)
    if kind := machinery.craft(drive):
        draft.put("craft", Found(kind.value, span))
    # On the ground, only the suspension counts: a turbocharger or a turret is no way of moving.
    grounded = draft.values.get("craft") == Craft.GROUND or (machinery.craft(suspension) or [None])[0] == Craft.GROUND
    found = machinery.locomotion(suspension if grounded and suspension else drive)
    if found and (kinds := tuple(kind for kind in found.value if kind in (Locomotion.CONTACT, Locomotion.THRUST))):
        draft.put("locomotion", Found(kinds, span))
