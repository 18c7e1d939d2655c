"""Reliability Points: how many a design has, what they cost, and how to split them."""

from itertools import cycle, islice
from typing import NamedTuple

from msgspec.structs import replace

from fleetdesk.rules.card import Card

KEY = "reliability"
MOST_SOLD, MOST_DM, SHIP_DRIVESPAN = 20, 3, 5


class Split(NamedTuple):
    lifespan: int
    drivespan: int
    durability: int

    @property
    def total(self) -> int:
        return self.lifespan + self.drivespan + self.durability


# What each tech level from 6 adds to the one before.
STOCK_PATTERN = (Split(1, 0, 1), Split(1, 1, 0), Split(1, 0, 1), Split(0, 1, 1), Split(1, 0, 1))


def default_points(tech_level: int) -> int:
    return 2 * max(0, tech_level - 5)


def ceiling(tech_level: int) -> int:
    return 5 * default_points(tech_level)


def fewest(tech_level: int) -> int:
    return max(0, default_points(tech_level) - MOST_SOLD)


def stock_split(tech_level: int) -> Split:
    steps = islice(cycle(STOCK_PATTERN), max(0, tech_level - 5))
    return Split(*map(sum, zip(Split(0, 0, 0), *steps, strict=True)))


def split_of(card: Card) -> Split:
    """The card's own, else the stock points for its tech level."""
    stated = card.extras.get(KEY)
    return Split(**stated) if stated else stock_split(card.tech_level or 0)


def with_split(card: Card, split: Split) -> Card:
    return replace(card, extras=card.extras | {KEY: split._asdict()})


def bought(card: Card) -> int:
    """Below 0, points were sold."""
    return split_of(card).total - default_points(card.tech_level or 0)


def adjusted_price(card: Card) -> int:
    return (card.price or 0) * (100 + bought(card)) // 100


def failure_dm(durability: int) -> int:
    return min(MOST_DM, durability // 5)


def total_problems(total: int, tech_level: int) -> list[str]:
    if total > (most := ceiling(tech_level)):
        return [f"TL {tech_level} allows at most {most} Reliability Points, 10 × (TL − 5), not {total:,}."]
    if total < (least := fewest(tech_level)):
        return [f"At most {MOST_SOLD} points may be sold, so TL {tech_level} keeps at least {least}, not {total}."]
    return []


def split_problems(card: Card) -> list[str]:
    stated, level = card.extras.get(KEY), card.tech_level or 0
    if not stated:
        return []
    if stated.keys() != set(Split._fields) or any(type(value) is not int or value < 0 for value in stated.values()):
        return ["Its reliability must give lifespan, drivespan and durability, each a whole number from 0."]
    split = split_of(card)
    problems = total_problems(split.total, level)
    if split.durability > (most := max(split.lifespan, split.drivespan)):
        problems.append(
            f"Durability may not exceed the larger of Lifespan and Drivespan: {most:,}, not {split.durability:,}."
        )
    return problems


def ship_advice(total: int) -> Split:
    """Five to Drivespan, or a third where there are few, and the rest halved."""
    drivespan = min(SHIP_DRIVESPAN, total // 3)
    durability = (total - drivespan) // 2
    return Split(total - drivespan - durability, drivespan, durability)


def ground_advice(total: int) -> Split:
    """Drivespan 1½ to 2 times Lifespan, and Durability between them, as high as can be. Else the nearest to that."""

    def fault(split: Split) -> tuple[int, int]:
        life, drive, durability = split
        off = max(0, 3 * life - 2 * drive, 2 * (drive - 2 * life)) + 2 * max(0, life - durability)
        return off, -durability

    options = (
        Split(life, drive, total - life - drive)
        for life in range(total // 3 + 2)
        for drive in range(life, min(2 * life + 1, total - life) + 1)
    )
    return min((split for split in options if split.durability <= split.drivespan), key=fault)
