"""A vehicle's statistics: making them, trading them, and keeping them on its card."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fleetdesk.rules.card import Card
from fleetdesk.rules.dependability.classes import (
    KEY,
    PATTERNS,
    STARTING_DEPENDABILITY,
    Origin,
    Pattern,
    Stat,
    VehicleClass,
    a_class,
    signed,
)
from fleetdesk.rules.dependability.records import DependabilityRules
from fleetdesk.rules.fields import about, fields_of
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.words import count, listed, sentence

MOST = 999
CLASS = "class"


class Build(Struct, frozen=True, kw_only=True, omit_defaults=True, rename={"vehicle_class": CLASS}):
    vehicle_class: VehicleClass
    origin: Origin | None = None
    dependability: Annotated[int, about("Dependability", -MOST, MOST)]
    armor_class: int
    hull: int
    hit_dice: tuple[int, ...]
    sold_dice: tuple[int, ...] = ()  # In the order in which they would be bought back.
    shields: int
    split: tuple[int, ...]  # By zone, when no encounter has moved them.
    control: int
    speed: int

    @property
    def pattern(self) -> Pattern:
        return PATTERNS[self.vehicle_class]

    @property
    def hit_points(self) -> int:
        return sum(self.hit_dice)

    @property
    def hit_die(self) -> int:
        return self.pattern.dice[Stat.HIT_DICE].sides

    def amount(self, stat: Stat) -> int:
        return len(self.hit_dice) if stat is Stat.HIT_DICE else int(getattr(self, stat))

    def shown(self, stat: Stat) -> str:
        if stat is Stat.HIT_DICE:
            return f"{len(self.hit_dice)}d{self.hit_die}, {count(self.hit_points, 'hit point')}"
        return signed(self.control) if stat is Stat.CONTROL else str(self.amount(stat))


def rate(stat: Stat, rules: DependabilityRules) -> int:
    """What one point of dependability buys."""
    return {Stat.HULL: 3, Stat.SHIELDS: 3, Stat.SPEED: rules.speed_rate}.get(stat, 1)


def past_limit(kind: VehicleClass, stat: Stat, amount: int) -> str | None:
    pattern = PATTERNS[kind]
    if stat is Stat.SHIELDS and amount and not pattern.zones:
        return f"{sentence(a_class(kind))} has no shield zones, and so no shields."
    low, high = {
        Stat.HIT_DICE: (1, pattern.most_hit_dice),
        Stat.CONTROL: (pattern.dice[Stat.CONTROL].low, pattern.dice[Stat.CONTROL].high),
        Stat.SPEED: (1, MOST),
    }.get(stat, (0, MOST))
    if low <= amount <= high:
        return None
    show = signed if stat is Stat.CONTROL else str
    limit = f"at least {show(low)}" if amount < low else f"at most {show(high)}"
    return f"The {stat.words} of {a_class(kind)} must be {limit}, not {show(amount)}."


def even_split(kind: VehicleClass, shields: int) -> tuple[int, ...]:
    zones = len(PATTERNS[kind].zones)
    return tuple(shields // zones + (place < shields % zones) for place in range(zones))


def split_problem(kind: VehicleClass, split: Sequence[int], shields: int) -> str | None:
    zones = PATTERNS[kind].zones
    if len(split) != len(zones) or any(points < 0 for points in split):
        return f"{sentence(a_class(kind))} has {listed(zones) or 'no'} shields: give 0 or more for each zone."
    if sum(split) != shields:
        return f"The zones hold {count(sum(split), 'point')}, but there must be {shields} in all."
    return None


def _die_problem(kind: VehicleClass, faces: Sequence[int]) -> str | None:
    pattern = PATTERNS[kind]
    sides = pattern.dice[Stat.HIT_DICE].sides
    if len(faces) > pattern.most_hit_dice:
        return past_limit(kind, Stat.HIT_DICE, len(faces))
    wrong = [face for face in faces if not 1 <= face <= sides]
    return f"The hit die of {a_class(kind)} shows 1 to {sides}, not {wrong[0]}." if wrong else None


def fixed_value(kind: VehicleClass, stat: Stat) -> tuple[int, ...]:
    return value_from(kind, stat, PATTERNS[kind].dice[stat].fixed_faces)


def value_from(kind: VehicleClass, stat: Stat, faces: Sequence[int]) -> tuple[int, ...]:
    """Hit dice are kept one by one. Any other statistic is one total."""
    return tuple(faces) if stat is Stat.HIT_DICE else (sum(faces) + PATTERNS[kind].dice[stat].plus,)


def untraded(kind: VehicleClass, origin: Origin | None = None, values: Mapping[Stat, Sequence[int]] = {}) -> Build:
    """From what was rolled or typed, and fixed values for the rest. Spare hit dice wait to be bought."""
    dice = PATTERNS[kind].dice
    given = {stat: values.get(stat, fixed_value(kind, stat)) for stat in Stat}
    pool, needed = tuple(given.pop(Stat.HIT_DICE)), dice[Stat.HIT_DICE].dice
    refuse(
        _die_problem(kind, pool),
        f"Give each of its {dice[Stat.HIT_DICE]} hit dice, with spaces between." if len(pool) < needed else None,
        *(
            f"The {stat.words} of {a_class(kind)} is {dice[stat]}: {dice[stat].low} to {dice[stat].high}, "
            f"not {sum(value) if value else 'blank'}."
            for stat, value in given.items()
            if not value or not dice[stat].low <= sum(value) <= dice[stat].high
        ),
    )
    totals: dict[str, Any] = {stat.value: sum(value) for stat, value in given.items()}
    return Build(
        vehicle_class=kind,
        origin=origin,
        dependability=STARTING_DEPENDABILITY,
        hit_dice=pool[:needed],
        sold_dice=pool[needed:],
        split=even_split(kind, totals[Stat.SHIELDS]),
        **totals,
    )


def _resplit(split: Sequence[int], shields: int) -> tuple[int, ...]:
    """Points come and go at the strongest zone, so the owner's split keeps its shape."""
    points = list(split)
    while points and (change := shields - sum(points)):
        strongest = points.index(max(points))
        points[strongest] = max(0, points[strongest] + change)
    return tuple(points)


def traded(
    build: Build, points: Mapping[Stat, int], rules: DependabilityRules, roll: Callable[[int], int], bought: int = 0
) -> Build:
    """Spend points of dependability on each statistic, or below 0 sell it. `roll` gives the nth hit die."""
    amounts = {stat: build.amount(stat) + points.get(stat, 0) * rate(stat, rules) for stat in Stat}
    left = build.dependability + bought - sum(points.values())
    refuse(
        *(past_limit(build.vehicle_class, stat, amount) for stat, amount in amounts.items()),
        fields_of(Build)["dependability"].problem(left),
    )
    dice, pool = amounts.pop(Stat.HIT_DICE), build.hit_dice + build.sold_dice
    pool += tuple(map(roll, range(len(pool), dice)))
    return replace(
        build,
        dependability=left,
        hit_dice=pool[:dice],
        sold_dice=pool[dice:],
        split=_resplit(build.split, amounts[Stat.SHIELDS]),
        **{stat.value: amount for stat, amount in amounts.items()},
    )


def with_split(build: Build, split: Sequence[int]) -> Build:
    refuse(split_problem(build.vehicle_class, split, build.shields))
    return replace(build, split=tuple(split))


def on_card(card: Card, build: Build) -> Card:
    # Through JSON, so that a card equals itself once stored and loaded.
    return replace(card, extras={**card.extras, KEY: msgspec.json.decode(msgspec.json.encode(build))})


def new_card(name: str, build: Build) -> Card:
    return on_card(Card(name=name, rules=KEY, craft=build.pattern.craft), build)


def _refuse_keys(card: Card, problems: Mapping[str, str | None]) -> None:
    refuse(*(f"{card.name}: {KEY}.{key}: {problem}" for key, problem in problems.items() if problem))


def build_of(card: Card) -> Build:
    """A card need give only its class. The rest then take their fixed values."""
    given = card.extras.get(KEY, {})
    if CLASS not in given:
        raise Refusal(
            f"{card.name}: Dependability needs its class ({KEY}.{CLASS}), which the card does not give: "
            f"{listed(VehicleClass, 'or')}."
        )
    fields = dict(zip(Build.__struct_encode_fields__, fields_of(Build).values(), strict=True))
    unknown = f"there is no such key. The keys are {listed(fields)}."
    _refuse_keys(card, {key[:60]: fields[key].problem(v) if key in fields else unknown for key, v in given.items()})
    kind = VehicleClass(given[CLASS])
    build = msgspec.convert(msgspec.to_builtins(untraded(kind)) | given, Build)
    _refuse_keys(card, {stat: past_limit(kind, stat, build.amount(stat)) for stat in Stat})
    if "split" not in given:
        build = replace(build, split=even_split(kind, build.shields))
    dice = _die_problem(kind, build.hit_dice)
    sold = None if dice else _die_problem(kind, build.hit_dice + build.sold_dice)
    _refuse_keys(card, {"hit_dice": dice, "sold_dice": sold, "split": split_problem(kind, build.split, build.shields)})
    return build
