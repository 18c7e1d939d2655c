"""All that can be wrong with a design, or with what is fitted to it."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from fleetdesk.rules.card import CARRIED, Card
from fleetdesk.rules.modules.design import (
    Fit,
    grapples_reason,
    may_plug_in,
    own_tons,
    some_of,
    support_needed,
    support_provided,
)
from fleetdesk.rules.modules.figures import Berth, Kind, figures
from fleetdesk.rules.words import number

MAX_LISTED = 9


class Problems(NamedTuple):
    impossible: list[str]
    against_the_rules: list[str]  # These the referee may waive.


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
