"""The design rules: material volume, life support, grapples, surface and maintenance. They need only cards."""

from bisect import bisect_left
from collections.abc import Mapping
from math import ceil, inf, pi
from typing import NamedTuple

from fleetdesk.rules.card import Card, Craft
from fleetdesk.rules.modules.figures import Berth, Figures, Hull, Kind, figures
from fleetdesk.rules.modules.records import ModuleRules
from fleetdesk.rules.words import listed

M3_A_TON = 14
BOOK_VOLUMES = {
    1: 0.4,
    2: 0.5,
    3: 0.7,
    4: 0.9,
    5: 1.1,
    100: 6,
    200: 9,
    300: 12,
    400: 15,
    500: 17,
    1000: 28,
    2000: 43,
    3000: 57,
    4000: 70,
    5000: 80,
    60_000: 420,
}
PLUGS_IN_UP_TO = 0.3
EXPOSED_SHARE = 4
GRAPPLES = {Hull.UNSTREAMLINED: (0.1, 1000), Hull.STREAMLINED: (0.3, 2000), Hull.AIRFRAME: (0.5, 3000)}  # Share, Cr.

Fit = Mapping[str, tuple[str, Card]]  # By berth: the name and card of what is in it.


class Grapple(NamedTuple):
    volume: float  # In m³, and as many tonnes.
    price: int
    surface: float


def material_volume(tons: float) -> float:
    """The book's figure, or else a 1 cm shell on a sphere, held between the book's figures on either side."""
    if tons in BOOK_VOLUMES:
        return BOOK_VOLUMES[int(tons)]
    shell = round((36 * pi * (tons * M3_A_TON) ** 2) ** (1 / 3) / 100, 1)
    bounds, place = [0.1, *BOOK_VOLUMES.values(), inf], bisect_left(list(BOOK_VOLUMES), tons)
    return min(max(float(shell), bounds[place]), bounds[place + 1])


def shell_tons(card: Card, stated: Figures) -> float:
    """What its own hull encloses: its pods, but not its modules."""
    return (card.tons or 0) - sum(berth.tons for berth in stated.berths if berth.takes is Kind.MODULE)


def volume_of(card: Card, stated: Figures) -> float:
    return stated.material_volume or material_volume(max(0, shell_tons(card, stated)))


def surface(card: Card, stated: Figures, rules: ModuleRules) -> float:
    """In m²: what is exposed of a module, a pod, or a carrier with its grapples."""
    if card.craft is Craft.POD:
        return 0
    if card.craft is Craft.MODULE:
        return 100 * volume_of(card, stated) * rules.box_multiplier / EXPOSED_SHARE
    hull = 100 * volume_of(card, stated) * (stated.multiplier or rules.box_multiplier)
    return hull + sum(grapple(berth, stated.hull).surface for berth in stated.berths if berth.grapples)


def may_plug_in(tons: float, whole: float) -> bool:
    return round(tons / whole, 9) <= PLUGS_IN_UP_TO


def own_tons(card: Card, stated: Figures) -> float:
    return (card.tons or 0) - sum(berth.tons for berth in stated.berths)


def support_provided(card: Card, stated: Figures) -> float:
    return (card.tons or 0) if stated.supports is None else stated.supports


def support_needed(card: Card, fit: Fit) -> float:
    """The tons that the carrier's life support, gravity and controls must serve."""
    plugged = sum(module.tons or 0 for _, module in fit.values() if not figures(module).life_support)
    return round(own_tons(card, figures(card)) + plugged, 6)


def grapples_reason(berth: Berth, stated: Figures) -> str | None:
    """Why it needs them, if it does."""
    if berth.takes is Kind.POD:
        return None
    if berth.varies:
        return "modules may differ in size"
    several = sum(each.takes is Kind.MODULE for each in stated.berths) > 1
    return "there are several modules, and not all need be fitted" if several and not berth.integral else None


def some_of(names: list[str]) -> str:
    return listed(names) if len(names) < 4 else f"{names[0]} and {len(names) - 1} more"


def grapple(berth: Berth, hull: Hull) -> Grapple:
    (share, price), volume = GRAPPLES[hull], berth.tons * M3_A_TON
    length = berth.length or volume ** (1 / 3)
    return Grapple(round(share * volume, 6), int(round(share * volume * price, 6)), length**2)


def divisor(module: Figures, carrier: Figures, rules: ModuleRules) -> int:
    """One that has the computer itself has had its hours divided already."""
    return rules.computer_divisor if carrier.computer and not module.computer else 1


def divided(hours: float, by: int) -> float:
    """Rounded up at the fourth place, so that a plan can hold an exact multiple of it."""
    return hours if by == 1 else ceil(round(hours / by * 10_000, 3)) / 10_000 or hours
