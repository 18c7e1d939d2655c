"""Group a post's labelled fields into cards."""

import re
from collections import defaultdict
from itertools import pairwise

from msgspec.structs import replace

from fleetdesk.cards import quantities
from fleetdesk.cards.fields import Field
from fleetdesk.cards.labels import OTHER
from fleetdesk.cards.progress import watched
from fleetdesk.cards.reading import Piece

_CORE = {"tons", "tech level", "price"}
_HEAD = _CORE | {"name", "volume", "armour", "length", "target size", "configuration", "mass"}
_TNE_ONLY = {"maint", "target size", "g turns", "move", "suspension"}
_CRAFT_ONLY = {"g rating", "jump", "loco", "armour", "configuration", "cargo"}
_CLOSING = {"remainder", "maint"}
_FURTHER = {
    "power": re.compile(
        r"power(?! ?(?:req|use|con|dem))|aux|back-?up|second|emergency p|batter|solar|fuel cell|fusion", re.I
    ),
    "loco": re.compile(r"loco|jump(?! ?fuel)|man[eou]", re.I),
}
_PROFILE = re.compile(r"\bdisp|\bconf|\d ?/ ?\d", re.I)


class Block:
    """The fields of what may be one card."""

    def __init__(self, fields: list[Field]) -> None:
        self.fields: list[Field] = []
        self.by_key: dict[str, list[Field]] = defaultdict(list)
        self.last_line = 0  # the end of the last line that is surely the card's
        self.extend(fields)

    def extend(self, fields: list[Field], *, sure: bool = True) -> None:
        self.fields += fields
        for field in fields:
            if sure and field.key not in self.by_key and field.key not in (OTHER, "name"):
                self.last_line = field.value.start + len(field.value.text.partition("\n")[0])
            self.by_key[field.key].append(field)

    def __getitem__(self, key: str) -> list[Piece]:
        return [field.value for field in fields[:4]] if (fields := self.by_key.get(key)) else []

    def every(self, key: str) -> list[Piece]:
        return [field.value for field in self.by_key.get(key, ())[:40]]

    def continued(self, key: str, body: Piece) -> list[Piece]:
        """The first `power` or `loco` line, with the lines directly below it that name further plants or drives."""
        if not self.by_key.get(key):
            return []
        first = self.by_key[key][0]
        end = first.value.end
        for field in self.fields[self.fields.index(first) + 1 :][:4]:
            if field.apart or field.value.end > body.end or not _FURTHER[key].match(field.label):
                break
            end = field.value.end
        return [body.part(first.value.start, end)]

    def text(self, *keys: str) -> str:
        return " , ".join([fields[0].value.text for key in keys if (fields := self.by_key.get(key))])

    @property
    def start(self) -> int:
        return self.fields[0].start

    @property
    def end(self) -> int:
        """Of the card proper: the first gap after the lines that close such a card."""
        closed = False
        for before, field in pairwise(self.fields):
            closed = closed or before.key in _CLOSING
            if closed and field.apart:
                return before.value.end
        return self.fields[-1].value.end

    @property
    def is_profile(self) -> bool:
        """Laid out as MegaTraveller's craft profile."""
        if "craft id" in self.by_key or (self["maint"] and (self["g rating"] or self["move"])):
            return "craft id" in self.by_key
        return self.fields[0].key == "hull" or bool(self["hull"] and not self["tons"])

    @property
    def is_card(self) -> bool:
        keys = self.by_key.keys()
        if self.is_profile:
            parts = len(keys & {"hull", "power", "loco", "accommodation", "remainder"})
            filled = any(map(str.isdigit, self.text("craft id", "hull", "power")))  # else it is a blank form
            return (
                parts >= 1 and filled if "craft id" in keys else parts >= 3 and bool(_PROFILE.search(self.text("hull")))
            )
        core, marks = len(keys & _CORE), len(keys & _TNE_ONLY)
        if "tons" not in keys:  # a designer's worksheet has a card's labels too, once for each component
            full = (core >= 1 and core + marks >= 4) or keys >= {"hull", "maint", "g rating"}
            return full and "power" in keys and len(self["mass"] + self["volume"]) <= 3
        ship = len(keys & _HEAD) >= 5 and "mass" in keys and bool(keys & {"power", "g rating"})
        ship = ship and bool(keys & _CRAFT_ONLY)  # a missile or a gun has the rest
        works = bool(keys & {"power", "maint", "move", "g rating", "crew"})  # else it is a scrap, quoted or a missile's
        return (core >= 2 and marks >= 1 and works) or (marks >= 2 and "power" in keys) or ship

    @property
    def is_summary(self) -> bool:
        """The head of a card, or a size, a price and a tech level in no game's layout."""
        keys = self.by_key.keys()
        return len(keys & _CORE) + bool(keys & _TNE_ONLY) >= 3 or bool(quantities.tech_level(self.text("craft id")))


def _checked(field: Field) -> Field:
    """Set aside a label whose value shows that it means something else, such as `Size: Small`."""
    text = field.value.text
    chatter = field.key == "maint" and len(text.split()) > 1 and not re.search(r"\d", text)
    if chatter or (field.key == "tons" and not quantities.displacement(text)):
        return replace(field, key=OTHER)
    if field.key == "craft id" and field.label.lower()[:2] == "id" and not quantities.tech_level(text):
        return replace(field, key=OTHER)
    if field.key == "craft id" and "id" not in field.label.lower() and not quantities.tech_level(text):
        return replace(field, key="name")
    return field


def blocks(fields: list[Field]) -> list[Block]:
    """A card ends where one of its main labels comes again. Scraps stay with the card above."""
    runs: list[list[Field]] = [[]]
    seen: set[str] = set()
    far = False  # a paragraph has passed since the run began
    for field in map(_checked, watched(fields)):
        run, key = runs[-1], field.key
        far = far or (bool(run) and field.apart and field.start - run[-1].value.end > 200)
        in_profile = bool(seen & {"craft id", "hull"})
        profile_hull = key == "hull" and bool(_PROFILE.search(field.value.text)) and "=" in field.value.text
        if key == "craft id" or (profile_hull and ("hull" in seen or (far and "craft id" not in seen))):
            runs.append([])
        elif key == "price" and key in seen and not field.apart and "(" in field.label:
            pass  # the same craft's price on other terms
        elif key in _CORE and (key in seen or far or (in_profile and "remainder" in seen)):
            runs.append(_head_of(run, field))
        if runs[-1] is not run:
            seen, far = {earlier.key for earlier in runs[-1]}, False
        runs[-1].append(field)
        seen.add(key)
    found: list[Block] = []
    for run in filter(None, runs):
        block = Block(_trimmed(run))
        if found and not block.is_card and not block.is_summary and not block.is_profile:
            if _continues(found[-1], block):
                aside = run[0].apart and found[-1].is_card
                found[-1].extend([_aside(field) for field in run] if aside else run, sure=not aside)
        else:
            found.append(block)
    return found


def _head_of(run: list[Field], field: Field) -> list[Field]:
    """Move the labels that open the next card out of the run before it."""
    head = [field]
    while run and run[-1].key in _HEAD - {one.key for one in head} and not head[0].apart:
        head.insert(0, run.pop())
    names = [n for n in range(len(run))[-4:] if run[n].key == "name" and head[0].start - run[n].start < 300]
    while names and len(run) > names[0]:
        head.insert(0, run.pop())
    return head[:-1]


def _trimmed(run: list[Field]) -> list[Field]:
    """Drop what stands before the card proper, such as `History:`."""
    first = next((n for n, field in enumerate(run) if field.key in _CORE | {"craft id", "hull"}), 0)
    if run[0].key != OTHER and not any(field.apart for field in run[1 : first + 1]):
        return run
    return _head_of(run[:first], run[first]) + run[first:]


def _aside(field: Field) -> Field:
    """Below the card, a tech level or a size is a component's or a signature's. A price may still be the craft's."""
    return replace(field, apart=True, key=OTHER if field.key in ("tons", "tech level", "volume") else field.key)


def _continues(card: Block, scrap: Block) -> bool:
    if scrap.fields[0].apart and not card.is_card and len(card.by_key.keys() & scrap.by_key.keys() & _CORE) > 1:
        return False  # two components do not make a craft
    return not scrap.fields[0].apart or "crew" not in card.by_key or scrap.start - card.fields[-1].value.end < 200
