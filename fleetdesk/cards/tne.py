"""Traveller: The New Era ship and vehicle cards, as laid out in Brilliant Lances and Fire, Fusion & Steel."""

import re

from fleetdesk.cards import machinery, quantities
from fleetdesk.cards.layout import Block
from fleetdesk.cards.quantities import TNE_TON, after
from fleetdesk.cards.reading import Draft, Found, Piece, Reader
from fleetdesk.cards.spelling import vocabulary
from fleetdesk.rules.card import Craft, Locomotion

_SUSPENSIONS = vocabulary(
    {"wheels": "w, wh, whl", "tracks": "t, tr, trk", "legs": "l", "grav": "g, cg, lifter, lifters", "hover": "h, ac"}
)
_total_fuel = after(r"total fuel(?: tankage| capacity| volume| load)?(?: is| of)?[ :=]{0,4}", quantities.volume)
_rated = after(r"^\s{0,80}+(?:\[\w{1,20}\] {0,9})?(?:G-?)?", quantities.number)
_plant_in_prose = after(r"\d ?[MG]W (?=[\w -]{1,30} (?:plant|reactor|engine))", lambda text: machinery.power(text[:30]))
_G = re.compile(rf"({quantities.NUMBER})[ -]?G", re.I)
_AMID = re.compile(r" ?\d{1,2} ?(?:[;)]|, \d)")
_FIGURE = re.compile(rf"\s*({quantities.NUMBER}(?: ?(?:cu\S* )?[a-z][\w^/]*)?)", re.I)


def read(block: Block, body: Piece, draft: Draft) -> None:
    if block.is_card or any(block[key] for key in ("g rating", "jump", "target size", "maint", "power")):
        draft.values["rules"] = "wear"
    draft.take("tech_level", quantities.bare_tech_level, *block["tech level"])
    draft.take("tons", quantities.displacement, *block["tons"])
    draft.take("tons", quantities.volume, *block["hull"][:1] * (not block["volume"]))
    draft.take("maintenance_hours", _maintenance, *block["maint"])
    draft.take("power", machinery.power, *block.continued("power", body))
    # A turret states its own crew, amid its other figures.
    draft.take("crew", machinery.crew, *sorted(block.every("crew"), key=lambda line: bool(_AMID.match(line.text))))
    draft.take("engineers", machinery.engineers, *block.every("crew"))
    if not block["power"]:
        draft.take("power", _plant_in_prose, body)
        draft.take("power", _plant_by_fuel, *block["fuel type"][:1])
    _check_volume(block, draft)
    _check_computer(block, draft)
    on_a_world = block["move"] or block["suspension"] or block["speed"]
    if not block.is_card and (rated := body.read(_rating("G"))):  # a summary puts its figures first: `2 Jump Rating`
        draft.take("jump", _rating("Jump"), body)
        machinery.drives(draft, rated)
    elif (
        block["g turns"] or (block["jump"] and block["g rating"]) or (block.text("jump", "g rating") and not on_a_world)
    ):
        _ship(block, body, draft)
        if block["suspension"] or (block["move"] and not block["g turns"]):
            draft.doubt("locomotion", "The card has both a ship's drives and a vehicle's.")
    else:
        _vehicle(block, draft)
    draft.take("fuel", _tanks, *block["fuel"])
    for title, key in ("Armour", "armour"), ("Cargo", "cargo"), ("Speed", "speed"):
        if figure := _FIGURE.match(block.text(key)[:80]):
            draft.figure(title, figure[1])
    draft.figure("Configuration", _cell(block.text("configuration")))
    draft.figure("Power output", quantities.output(block.text("power")))


def _cell(text: str) -> str:
    """A value without the columns and lines that follow it."""
    return re.split(r"\n|\t|  ", text.strip())[0]


def _rating(kind: str) -> Reader:
    def read(text: str) -> Found | None:
        match = re.search(rf"\b(\d\d?) {{1,3}}{kind}[ -]Rating(?![^\n]{{0,20}}:)", text[:3000], re.I)
        return match and Found(int(match[1]), match.span())

    return read


def _g_rating(text: str) -> Found | None:
    match = None if quantities.says_none(text) else _G.search(text)
    return (
        _rated(text) or (match and Found(float(quantities.decimal(match[1])), match.span())) or quantities.count(text)
    )


def _plant_by_fuel(text: str) -> Found | None:
    found = machinery.power(text)
    return found and found.doubted("The card names no plant; this is from its fuel.")


def _tanks(text: str) -> Found | None:
    found = quantities.any_volume(text)
    listed = found and re.match(r"[^(]*?[;,\n+]", text[found.span[1] :])
    if found and listed and quantities.any_volume(text[found.span[1] + listed.end() :].partition("(")[0]):
        return found.doubted("The card lists several tanks; this is the first.")
    return found


def _maintenance(text: str) -> Found | None:
    found = quantities.number(text)
    if found and re.match(r"[^\n(]{0,16}(?:/|per |a )(?:day|month|year)| ?[/-] ?\d", text[found.span[1] :], re.I):
        return found.doubted("This may not be the hours for one week.")
    return found


def _check_volume(block: Block, draft: Draft) -> None:
    volume = next(
        (piece.read(lambda text: quantities.volume(text, bare=1 / TNE_TON)) for piece in block["volume"]), None
    )
    if volume and "tons" in draft.values:
        draft.doubt("tons", quantities.disagreement(draft.values["tons"], volume.value))
    elif volume:
        draft.put("tons", volume.doubted("Worked out from the volume."))


def _check_computer(block: Block, draft: Draft) -> None:
    computer, level = quantities.tech_level(block.text("computer")), draft.values.get("tech_level")
    if computer and level is not None and computer.value > level + 1:
        draft.doubt("tech_level", f"The card says TL {level}, but its computer is TL {computer.value}.")


def _ship(block: Block, body: Piece, draft: Draft) -> None:
    draft.take("jump", machinery.jump_rating, *block["jump"][:1])
    rating = next((piece.read(_g_rating) for piece in block["g rating"] or block["loco"]), None)
    machinery.drives(draft, rating)
    if rating and rating.value:
        draft.figure("G-rating", f"{rating.value:g}")
    for key, known in ("g rating", rating), ("jump", "jump" in draft.values):
        if not known and re.search(r"[1-9]", block.text(key)) and not quantities.says_none(block.text(key)):
            draft.doubt("locomotion", f"The {key} line could not be read.")
    if not (block["g rating"] or rating):
        draft.doubt("locomotion", "No G-rating was found.")
    if "jump" not in draft.values and re.search(
        r"\bJD\b|jump (?:fuel|drive)|jump[^\n:]{0,12}: *[1-9]", body.text[:3000], re.I
    ):
        draft.doubt("locomotion", None if block["jump"] else "It seems to jump, but no jump rating was found.")
    if jump := draft.values.get("jump"):
        draft.take("jump_fuel", lambda text: _jump_fuel(text, jump), *block["jump"][:1])
    draft.take("fuel", _total_fuel, body)
    draft.take("purifier", machinery.purifier, body)


def _jump_fuel(text: str, jump: int) -> Found | None:
    found = quantities.any_volume(text)
    if found and re.match(r"[^,;)\n]{0,16}(?:per|/|each) ?(?:parsec|pc|jump n|j-?1)", text[found.span[1] :], re.I):
        return found.read_as(round(found.value * jump, 3))
    if found and re.search(r"jumps|\d ?x ?j", text, re.I):
        return found.doubted("This may be the fuel for more than one jump.")
    return found


def _vehicle(block: Block, draft: Draft) -> None:
    """A vehicle's drive is scattered over its power, propulsion and suspension lines."""
    codes = re.findall("[a-z]+", _cell(block.text("suspension")).lower())
    suspension = " ".join(_SUSPENSIONS.get(code, code) for code in codes)
    drive = f"{suspension} , {block.text('loco', 'power', 'configuration')}"
    places = block["suspension"] or block["loco"] or block["configuration"] or block["power"]
    if not places:
        return
    span = (places[0].start, places[0].end)
    if kind := machinery.craft(drive):
        draft.put("craft", Found(kind.value, span))
    # On the ground, only the suspension counts: a turbocharger or a turret is no way of moving.
    grounded = draft.values.get("craft") == Craft.GROUND or bool(
        (rolls := machinery.craft(suspension)) and rolls.value == Craft.GROUND
    )
    found = machinery.locomotion(suspension if grounded and suspension else drive)
    if found and (kinds := tuple(kind for kind in found.value if kind in (Locomotion.CONTACT, Locomotion.THRUST))):
        draft.put("locomotion", Found(kinds, span))
