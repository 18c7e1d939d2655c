"""What the header of a column in a fleet list says that it holds."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from fleetdesk.cards.spelling import nearest, squash, vocabulary

HEADERS = {
    "name": "name, ship, vehicle, vessel, design, ship name, vehicle name, vessel name, design name, craft id",
    "rules": "rules, rule system",
    "craft": "craft, kind, craft kind, category",
    "tech_level": "tech level, tl, tech, technology level",
    "tons": "tons, displacement, disp, tonnage, dtons, dt, size, displacement tons, hull size",
    "price": "price, cost, base price, purchase price, price new, credits, cr, mcr, kcr",
    "maintenance_hours": "maintenance hours, maintenance, maint, maint hours, maintenance points, weekly maintenance",
    "power": "power, power plant, plant, engine",
    "locomotion": "locomotion, loco, drive, drives, propulsion",
    "systems": "systems, damage, damage capacities",
    "jump": "jump, jump rating, jump performance",
    "fuel": "fuel, fuel tanks, fuel tankage, fuel capacity",
    "jump_fuel": "jump fuel, fuel for a full jump",
    "purifier": "purifier, fuel purifier",
    "crew": "crew, crew size",
    "engineers": "engineers",
    "extras": "extras",
    "wear": "wear, wear value",
    "copies": "copies, quantity, qty, count, number of copies, how many",
}
_KEYS = vocabulary(HEADERS)
UNIT = re.compile(
    r"(?:^|[ _(\[])(?:in )?([kmb]?cr|credits|m3|m³|kl|d?tons|h(?:ours|rs)?(?:\W\w{0,4} ?w\w{1,3})?)[)\]]?$", re.I
)


@lru_cache(maxsize=1024)
def _column(header: str) -> str | None:
    if len(header) > 50:
        return None
    forms = [squash(form) for form in (header, UNIT.sub("", header), re.sub(r"\(.*\)", "", header))]
    forms += [nearest(form, _KEYS) for form in forms if len(form) > 6]
    return next((_KEYS[form] for form in forms if form in _KEYS), None)


def keys_among(cells: Iterable[str]) -> set[str]:
    return set(filter(None, map(_column, cells)))


def columns_of(headers: Sequence[str]) -> list[str | None]:
    """Beside `Name`, a column such as `Design` is a remark."""
    keys = [_column(header) for header in headers]
    explicit = ["name" in header.lower() and key == "name" for header, key in zip(headers, keys, strict=True)]
    return [None if key == "name" and any(explicit) and not explicit[n] else key for n, key in enumerate(keys)]
