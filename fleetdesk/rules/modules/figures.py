"""What a card says of berths, modules and pods. It is kept in the card's extras."""

from enum import StrEnum
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from fleetdesk.rules.card import Card, Name
from fleetdesk.rules.fields import about
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.wear.records import Wear

KEY = "modules"
MAX_BERTHS = 100

Megawatts = Annotated[float, Meta(ge=0, le=1e9, extra={"unit": "MW"})]


class Kind(StrEnum):
    """The same words as those kinds of `Craft`."""

    MODULE = "module"
    POD = "pod"


class Hull(StrEnum):
    UNSTREAMLINED = "unstreamlined"
    STREAMLINED = "streamlined"
    AIRFRAME = "airframe"


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Berth(Part, frozen=True, kw_only=True):
    name: Annotated[Name, about("Berth")]
    tons: Annotated[float, about("Tons", 0.01, 1e9, "The displacement of what it takes.")]
    takes: Kind = Kind.MODULE
    varies: Annotated[bool, about("Or less", hint="It also takes smaller ones.")] = False
    integral: Annotated[bool, about("Integral", hint="Part of the hull: the ship cannot fly with it empty.")] = False
    grapples: bool = False
    length: Annotated[float, about("Length, m", 0.1, 1e5, "For the grapples' surface.", blank="a cube")] | None = None


class Aboard(Part, frozen=True, kw_only=True):
    """A module in an exported card. It becomes a vehicle of its own when the card is added to a campaign."""

    berth: Name
    name: Name
    wear: Wear | None = None
    hidden: bool = False
    masked: bool = False
    card: Card


class Figures(Part, frozen=True, kw_only=True):
    # A carrier's
    berths: Annotated[tuple[Berth, ...], Meta(max_length=MAX_BERTHS)] = ()
    aboard: Annotated[tuple[Aboard, ...], Meta(max_length=MAX_BERTHS)] = ()
    hull: Annotated[Hull, about("Hull", hint="It sets the size and price of grapples.")] = Hull.UNSTREAMLINED
    multiplier: (
        Annotated[float, about("Surface multiplier", 0.1, 100, "That of its hull's configuration.", blank="as a box")]
        | None
    ) = None
    supports: (
        Annotated[
            float,
            about("Life support for", 0, 1e9, "With gravity and controls.", unit="tons", blank="the whole ship"),
        ]
        | None
    ) = None
    # A module's or pod's
    life_support: Annotated[bool, about("Has its own life support and controls")] = False
    # Either's
    computer: Annotated[bool, about("Has the extra computer", hint="It divides maintenance.")] = False
    makes: Annotated[Megawatts, about("Power made")] | None = None
    draws: Annotated[Megawatts, about("Power drawn")] | None = None
    material_volume: (
        Annotated[float, about("Material volume", 0.01, 1e9, "The book's figure.", unit="m³", blank="from its size")]
        | None
    ) = None


def figures(card: Card) -> Figures:
    try:
        return msgspec.convert(card.extras.get(KEY, {}), Figures)
    except msgspec.ValidationError as error:
        raise Refusal(f"{card.name}: its extras.{KEY} cannot be read. {error}.") from error


def with_figures(card: Card, stated: Figures) -> Card:
    # By way of JSON, so that the card equals itself once it has been stored.
    extras = card.extras | {KEY: msgspec.json.decode(msgspec.json.encode(stated))}
    return replace(card, extras={key: table for key, table in extras.items() if table or key != KEY})
