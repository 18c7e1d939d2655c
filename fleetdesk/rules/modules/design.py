"""The design rules: material volume, life support, grapples, surface and maintenance. They need only cards."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from math import ceil, inf, pi
from typing import NamedTuple

from fleetdesk.rules.card import CARRIED, Card, Craft
from fleetdesk.rules.modules.figures import Berth, Figures, Hull, Kind, figures
from fleetdesk.rules.modules.records import ModuleRules
from fleetdesk.rules.words import listed, number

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
MAX_LISTED = 9
GRAPPLES = {Hull.UNSTREAMLINED: (0.1, 1000), Hull.STREAMLINED: (0.3, 2000), Hull.AIRFRAME: (0.5, 3000)}  # Share, Cr.

Fit = Mapping[str, tuple[str, Card]]  # By berth: the name and card of what is in it.


class Grapple(NamedTuple):
    volume: float  # In m³, and as many tonnes.
    price: int
    surface: float


class Problems(NamedTuple):
    impossible: list[str]
    against_the_rules: list[str]  # These the referee may waive.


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


def _no_grapples(names: list[str], reason: str) -> str:
    return f"{some_of(names)} {'have' if names[1:] else 'has'} no grapples, which are needed: {reason}."


def briefly(problems: Iterable[str]) -> list[str]:
    """Each once, and no more than a dialog can hold."""
    found = list(dict.fromkeys(problems))
    return (
        found
        if len(found) <= MAX_LISTED
        else [*found[: MAX_LISTED - 1], f"There are {len(found) - MAX_LISTED + 1} more."]
    )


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


def card_problems(card: Card) -> list[str]:
    """What no ruling could make sense of."""
    stated, found = figures(card), []
    if not card.tons and (stated.berths or card.craft in CARRIED):
        found.append(f"{card.name} needs a displacement (tons).")
    elif stated.berths and own_tons(card, stated) <= 0:
        taken = number(sum(berth.tons for berth in stated.berths))
        found.append(f"The berths take {taken} tons, which leaves no ship. Its displacement must include them.")
    if stated.berths and card.craft in CARRIED:
        found.append(f"A {card.craft} cannot have berths of its own.")
    names = Counter(berth.name.casefold() for berth in stated.berths)
    doubled = {berth.name.casefold(): berth.name for berth in stated.berths if names[berth.name.casefold()] > 1}
    found += [f"Two berths are called {name}. Each needs its own name." for name in doubled.values()]
    for berth in stated.berths:
        if berth.takes is Kind.POD and berth.grapples:
            found.append(f"{berth.name}: pods ride inside, and never use grapples.")
        if berth.integral and berth.varies:
            found.append(f"{berth.name}: what is integral is always of the same size.")
    return found


def design_flaws(card: Card) -> list[str]:
    """Where a carrier breaks the design rules."""
    stated = figures(card)
    lacking: dict[str, list[str]] = {}
    for berth in stated.berths:
        if not berth.grapples and (reason := grapples_reason(berth, stated)):
            lacking.setdefault(reason, []).append(berth.name)
    found = [_no_grapples(names, reason) for reason, names in lacking.items()]
    if stated.berths and support_provided(card, stated) < (own := own_tons(card, stated)):
        found.append(f"Life support must serve at least the ship's own {number(own)} tons.")
    return found


def berth_problems(card: Card, berth: Berth, name: str, module: Card) -> Problems:
    found, tons, size = Problems([], []), module.tons or 0, number(berth.tons)
    if module.craft != berth.takes.value:
        found.impossible.append(f"{berth.name} takes a {berth.takes}, and {name} is not one.")
    if tons > berth.tons:
        found.impossible.append(f"{name} is {number(tons)} tons, too big for {berth.name}, which takes {size}.")
    elif tons < berth.tons and not berth.varies:
        found.against_the_rules.append(f"{name} is {number(tons)} tons, and {berth.name} takes exactly {size}.")
    if not berth.grapples and (reason := grapples_reason(berth, figures(card))):
        found.against_the_rules.append(_no_grapples([berth.name], reason))
    if card.tons and not may_plug_in(tons, card.tons) and not figures(module).life_support:
        share = number(100 * tons / card.tons)
        found.against_the_rules.append(
            f"{name} is {share}% of the ship. Over 30%, it needs its own life support and controls."
        )
    return found


def spoiled(old_card: Card, old_fit: Fit, card: Card, fit: Fit) -> list[str]:
    """What a change of design would make wrong with a fit. What was waived before is not brought up again."""
    waived = fit_problems(old_card, old_fit).against_the_rules
    impossible, against_the_rules = fit_problems(card, fit)
    found = [*impossible, *(why for why in against_the_rules if why not in waived)]
    return [*found, "Change the design, or first detach what would no longer fit."] if found else []


def fit_problems(card: Card, fit: Fit) -> Problems:
    """All that is wrong with these modules in these berths."""
    stated, found = figures(card), Problems([], [])
    berths = {berth.name: berth for berth in stated.berths}
    for place, (name, module) in fit.items():
        if place not in berths:
            found.impossible.append(f"There is no berth called {place} for {name}.")
            continue
        impossible, against_the_rules = berth_problems(card, berths[place], name, module)
        found.impossible.extend(impossible)
        found.against_the_rules.extend(against_the_rules)
    needed, provided = support_needed(card, fit), support_provided(card, stated)
    if fit and needed > provided:
        found.against_the_rules.append(
            f"Too little life support: the ship has it for {number(provided)} tons, and this needs {number(needed)}."
        )
    return found
