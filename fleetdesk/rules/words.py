"""How amounts are written."""

from collections.abc import Iterable

CREDITS = "Cr"


def money(amount: int, currency: str = CREDITS) -> str:
    sign = "−" if amount < 0 else ""
    if currency == CREDITS:
        return f"{sign}Cr{abs(amount):,}"
    return f"{sign}{abs(amount):,} {currency.removesuffix('s') if abs(amount) == 1 else currency}"


def number(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def count(amount: float, one: str, many: str = "") -> str:
    return f"{number(amount)} {one if amount == 1 else many or one + 's'}"


def duration(minutes: int) -> str:
    hours, minutes = divmod(minutes, 60)
    if not hours:
        return f"{minutes} min"
    return f"{hours:,} h {minutes} min" if minutes else f"{hours:,} h"


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def holdings(amounts: dict[str, int]) -> list[str]:
    """The credits, and each other currency of which there is any."""
    return [money(amount, currency) for currency, amount in amounts.items() if amount or currency == CREDITS]
