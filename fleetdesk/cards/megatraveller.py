"""MegaTraveller's craft profile: CraftID, Hull, Power, Loco and the rest."""

import re
from functools import partial

from fleetdesk.cards import machinery, quantities
from fleetdesk.cards.layout import Block
from fleetdesk.cards.quantities import MEGATRAVELLER_TON, NUMBER, after
from fleetdesk.cards.reading import Draft, Found, Piece
from fleetdesk.cards.vocabulary import own_words, tidy
from fleetdesk.rules.card import Craft, Locomotion

_IS = r"[\s=:.-]{0,20}?(?=\.?\d|$)"
_kilolitres = partial(quantities.volume, ton=MEGATRAVELLER_TON, bare=1 / MEGATRAVELLER_TON)
_tons = after(
    r"\b(?:di?s(?!pers|c|h|t)[a-z]{0,11}(?:\.(?=[\s=:]))?|(?:size|tons|tonnage)(?= ?=))[\s=:-]{0,20}+",
    partial(quantities.displacement, ton=MEGATRAVELLER_TON),
)
_jump = after(rf"(?:\bjump(?:\W?drive)?|\bj\W?drive|\bj(?:mp|d)?(?= ?[=-])){_IS}", quantities.count)
_maneuver = after(rf"(?:\bman(?:euver)?(?:\W?drive)?|\bm\W?drive|accel){_IS}", quantities.number)
_fuel = after(rf"(?<![a-z])(?<!jump )(?<!cell )f(?:ue|eu)l{_IS}", _kilolitres)
_jump_fuel = after(rf"\bjump ?fuel{_IS}", _kilolitres)
_bare_price = after(r"\bTL\W{0,2}\w{1,2}, {0,9}(?:(?:cost|price) ?=? ?)?(?=[\d.,]{3,20}\s*$)", quantities.stated_price)
_by_volume = after(
    r"\bvol(?:ume)?[ =:]{1,3}(?=[\d.,]{1,12} ?(?:kl|m3))", partial(quantities.displacement, ton=MEGATRAVELLER_TON)
)
_flies = after(rf"\bNOE{_IS}", quantities.number)
_rolls = after(rf"\b(?:on\W?)?road(?: ?speed)?{_IS}", quantities.number)
_price_among = after(r"(?:^|[,;\n])\s*+(?:total )?(?:cost|price) ?=", quantities.price)
_POINTS = {
    key: after(rf"\b{stem}[a-z]{{0,8}}{_IS}", quantities.count)
    for key, stem in (("lifespan", "life"), ("drivespan", "driv"), ("durability", "dura"))
}
_CREW = re.compile(r"\bcrew[\s=:]{0,20}+(\d{1,7}(?:,\d{3}\b)?)(?: ?[x*] ?(\d{1,4}))?", re.I)
_ID_END = re.compile(r"(?:,\s*|\s{2,})type\b|\b(?:cost|price)\b", re.I)
_LATE_NAME = re.compile(
    r'[,(\n] {0,40}+([^,()=:\n]{2,40}[ -][Cc]lass\b|"[^"\n]{2,40}")|Type \w{1,4} \(([A-Z][^()\n]{2,40})\)'
)
_TYPE_CODE = re.compile(r"\b[Tt]ype[ =]{1,3}([A-Z(][A-Z\d()-]{0,5}+)(?![a-z])")
_FIGURES = {
    "Armour": ("hull", re.compile(r"armou?r[ =:]{0,3}(\d{1,3} ?[A-H]?)\b", re.I)),
    "Configuration": ("hull", re.compile(r"conf[a-z.]{0,10}[ =:]{1,3}(\w ?[A-Z]{0,3})\b", re.I)),
    "Cargo": ("remainder", re.compile(rf"cargo[ =:]{{1,3}}({NUMBER} ?[a-z]{{0,10}})", re.I)),
    "Speed": ("loco", re.compile(rf"\b(?:top|max|(?:on)?road)(?: ?speed)?[ =:]{{1,3}}({NUMBER}(?: ?k[mp]/?h)?)", re.I)),
}


def identity(text: str) -> Found | None:
    """The name in a CraftID: what is left without its type code, tech level and price."""
    first = text.strip().partition("\n")[0]
    line = first if quantities.tech_level(first) else text
    figures = [found.span for found in (*quantities.amounts(line)[:1], quantities.tech_level(line)) if found]
    figures += [(match.start(), match.start()) for match in _ID_END.finditer(line)]
    begin, offset = 0, text.find(line)
    for end, resume in [*sorted(figures), (len(line), 0)]:
        words = line[begin:end].rstrip(" ,")
        name = tidy(words)
        if re.search(r"[^\W\d]", re.sub(r"(?i)[\d,.]+[ -]?(?:tons?|t)\b", "", name)):
            if late := _LATE_NAME.search(text, offset + end):
                name = f"{tidy(late[late.lastindex or 0])} {name}"
            start = offset + begin
            return Found(name, (start + len(words) - len(words.lstrip()), start + len(words)))
        if name:
            break
        begin = resume
    return None


def with_type(name: Found, block: Block) -> Found:
    """Its type code is all that tells one plain `Free Trader` from another."""
    code = None if own_words(name.value) or "type" in name.value.lower() else _TYPE_CODE.search(block.text("craft id"))
    return name.read_as(f"{name.value}, Type {code[1]}") if code else name


def read(block: Block, body: Piece, draft: Draft) -> None:
    draft.values["rules"] = "reliability"
    draft.take("tech_level", quantities.tech_level, *block["craft id"])
    draft.take("tech_level", quantities.bare_tech_level, *block["tech level"])
    draft.take("price", quantities.price, *block["craft id"], *block["tech level"])
    if not block["price"]:
        draft.take("price", _bare_price, *block["craft id"])
        draft.take("price", _price_among, *block["hull"][:1], *block["remainder"][:1])
    draft.take("tons", _tons, *block["hull"][:1], *block["craft id"])
    draft.take("tons", partial(quantities.displacement, ton=MEGATRAVELLER_TON), *block["tons"])
    draft.take("tons", _by_volume, *block["hull"][:1])
    draft.take("tons", _unlabelled_tons, *block["hull"][:1])
    _check_hull_points(block, draft)
    draft.take("power", machinery.power, *block.continued("power", body))
    if "engine" in block.text("power").lower():  # an aircraft draws its power from the engines on its Loco line
        draft.take("power", machinery.power, *block["loco"][:1])
    _locomotion(block, body, draft)
    crew = block["accommodation"] + block["remainder"]
    draft.take("crew", _crew, *crew)
    draft.take("crew", machinery.crew, *block["crew"])
    draft.take("engineers", machinery.engineers, *block["accommodation"], *block["crew"])
    draft.take("fuel", _fuel, *block["remainder"], *block["power"])
    draft.take("fuel", _kilolitres, *block["fuel"])
    draft.take("jump_fuel", _jump_fuel, *block["remainder"])
    draft.take("purifier", machinery.purifier, *block["remainder"])
    draft.take("extras", _reliability, *block["reliability"])
    for title, (key, pattern) in _FIGURES.items():
        if match := pattern.search(block.text(key)):
            draft.figure(title, match[1])
    draft.figure("Power output", quantities.output(block.text("power")))


def _unlabelled_tons(text: str) -> Found | None:
    match = re.search(rf"(?:^|[,)] ?)\s{{0,20}}+({NUMBER}) ?d?t(?:ons?)?\b", text, re.I)
    return match and Found(
        float(quantities.decimal(match[1])), match.span(1), "These tons are not marked as displacement."
    )


def _check_hull_points(block: Block, draft: Draft) -> None:
    """A hull has 0.9 damage points a ton, or ten times that by the errata. A tenth of it shows a slipped zero."""
    points, tons = quantities.number(block.text("hull")), draft.values.get("tons")
    if points and tons and tons >= 100 and abs(points.value / (0.9 * tons) - 0.1) < 0.005:
        draft.doubt("tons", f"The card says {tons:,g} tons, but its hull points suit {tons / 10:,g}.")


def _locomotion(block: Block, body: Piece, draft: Draft) -> None:
    for line in block.continued("loco", body):
        draft.take("jump", _jump, line)
        draft.take("locomotion", _drives, line)
        kinds = draft.values.get("locomotion", ())
        if Locomotion.JUMP in kinds or Locomotion.MANEUVER in kinds:
            draft.values["craft"] = Craft.STARSHIP if Locomotion.JUMP in kinds else Craft.SPACECRAFT
        draft.take("craft", machinery.craft, line, *block["hull"][:1], *block["craft id"])
        if (rating := _maneuver(machinery.respell(line.text))) and rating.value:
            draft.figure("G-rating", f"{rating.value:g}")
        if draft.values.get("craft") == Craft.AIRCRAFT:
            draft.put("locomotion", Found((Locomotion.THRUST,), (line.start, line.end)))


def _drives(text: str) -> Found | None:
    if machinery.has_none(text):
        return None
    found = machinery.locomotion(text)
    if not found:  # only what flies has a nap-of-the-earth speed
        speeds = ((Locomotion.THRUST, _flies(text)), (Locomotion.CONTACT, _rolls(text)))
        return next((Found((kind,), speed.span) for kind, speed in speeds if speed and speed.value), None)
    kinds = found.value
    if Locomotion.JUMP in kinds and not _jump(text):
        return found.doubted("A jump drive is named, but not its rating.")
    if Locomotion.CONTACT in kinds and len(kinds) > 1 and not re.search("grav|cush|hover|rotor", text, re.I):
        return found.doubted("It has wheels, tracks or legs, and the other drive may be only a remark.")
    if kinds == (Locomotion.JUMP,) and re.search(r"[1-9][ -]?G\b", text):
        kinds = (Locomotion.MANEUVER, *kinds)
    if Locomotion.MANEUVER in kinds:  # then thrusters and grav modules are that drive's parts
        outside = machinery.craft(re.sub(r"\([^()]*\)", "", text))
        doubt = None
        if outside and outside.value == Craft.GRAV and Locomotion.JUMP not in kinds:
            if "grav" in text.lower().partition("man")[0]:
                return Found((Locomotion.THRUST,), found.span, "Its grav modules may be a maneuver drive.")
            doubt = "Its grav modules were taken for a maneuver drive."
        return Found(tuple(kind for kind in kinds if kind != Locomotion.THRUST), found.span, doubt)
    if Locomotion.JUMP in kinds and (len(kinds) > 1 or re.search(r"(?:noe|top|agility)\W{1,3}[1-9]", text, re.I)):
        return found.doubted("It moves, but no maneuver drive is named.")
    if Locomotion.THRUST in kinds and re.search(r"thrusters?\b", text, re.I):
        return found.doubted("Its thrusters may be a maneuver drive.")
    return found


def _crew(text: str) -> Found | None:
    match = _CREW.search(text)
    if not match:
        return None
    size, segments = int(quantities.decimal(match[1])), int(match[2] or 1)
    return Found(size * segments, match.span(), f"Read as {segments} segments of {size}." if segments > 1 else None)


def _reliability(text: str) -> Found | None:
    points = {key: found.value for key, reader in _POINTS.items() if (found := reader(text))}
    if len(points) < len(_POINTS):
        return Found({}, (0, len(text)), "The Reliabl line must give Lifespan, Drivespan and Durability.")
    total = quantities.count(text)
    odd = total and total.value != sum(points.values())
    return Found({"reliability": points}, (0, len(text)), "The points do not add up to the total." if odd else None)
