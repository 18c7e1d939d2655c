"""Dice. A roll is a hash of what it is for, so undo and a second run give the same luck."""

from typing import Protocol

from msgspec import Struct
from xxhash import xxh3_64_intdigest

THROWS: dict[str, "Throw"] = {}


class Throw(Struct, frozen=True):
    """A kind of roll. Its key is stored in campaigns, so it never changes."""

    key: str
    label: str
    sides: int
    count: int = 1
    rule: str = ""
    for_players: bool = False  # Offered among the rolls that players can make with real dice.

    def __post_init__(self) -> None:
        THROWS[self.key] = self


def dice_words(count: int, sides: int) -> str:
    return f"{count if count > 1 else ''}d{sides}"


class Roll(Struct, array_like=True, frozen=True, omit_defaults=True, gc=False):
    throw: str
    count: int
    sides: int
    faces: tuple[int, ...]  # Only the total, if it was typed.
    target: int | None = None
    modifier: int = 0
    typed: bool = False

    @property
    def total(self) -> int:
        return sum(self.faces) + self.modifier

    @property
    def dice(self) -> str:
        return dice_words(self.count, self.sides)

    @property
    def kind(self) -> Throw:
        return THROWS.get(self.throw) or Throw(self.throw, self.throw, self.sides)

    def text(self) -> str:
        shown = "+".join(map(str, self.faces)) + (f" {self.modifier:+}" if self.modifier else "")
        total = f" = {self.total}" if self.modifier or len(self.faces) > 1 else ""
        target = "" if self.target is None else f" vs {self.target}"
        return f"{self.kind.label} {self.dice}: {shown}{total}{target}{' (typed)' if self.typed else ''}"


class Dice(Protocol):
    def __call__(self, throw: Throw, occasion: str, count: int, sides: int, /) -> tuple[int, ...]: ...


def hashed_dice(throw: Throw, occasion: str, count: int, sides: int, /) -> tuple[int, ...]:
    if count == 1:
        return (xxh3_64_intdigest(occasion.encode()) % sides + 1,)
    return tuple([xxh3_64_intdigest(f"{occasion}/{die}".encode()) % sides + 1 for die in range(count)])
