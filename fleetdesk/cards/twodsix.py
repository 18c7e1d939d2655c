"""Ships and vehicles exported from Foundry's twodsix system, as JSON actors."""

import json
import re
from typing import Any

from fleetdesk.cards import machinery, quantities
from fleetdesk.cards.progress import counted
from fleetdesk.cards.reading import Draft, Found, Piece, Reader, Reading
from fleetdesk.rules.refusal import Refusal, refuse

_OPENING = re.compile(r'\s*+\[?\s*+\{\s*+"')
_NEXT = re.compile(r"\S")


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_actors(text: str) -> list[Reading]:
    """One actor, a list of them, or one a line as in a compendium."""
    decoder, actors, place = json.JSONDecoder(), [], 0
    try:
        while start := _NEXT.search(text, place):
            value, place = decoder.raw_decode(text, start.start())
            actors += value if isinstance(value, list) else [value]
    except (ValueError, RecursionError) as error:
        raise Refusal(f"it starts as JSON but is not valid: {error}") from error
    craft = [actor for actor in actors if _type(actor) in ("ship", "vehicle")]
    refuse(
        None if craft else 'it holds no design card: it is JSON, but no actor in it has the type "ship" or "vehicle"'
    )
    return [_read(actor) for actor in counted(craft)]


def _at(tree: Any, path: str) -> Any:
    for key in path.split("."):
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


class _Summary:
    """An export is mostly artwork and settings, so the review shows only the entries that were read."""

    def __init__(self, system: Any) -> None:
        self.system, self.text = system, ""

    def add(self, title: str, value: Any) -> Piece:
        if isinstance(value, bool) or not isinstance(value, str | int | float) or value == "":
            return Piece("", 0)
        shown = " ".join(str(value)[:400].encode(errors="replace").decode().split())
        self.text += f"{title}: {shown}\n"
        return Piece(shown, len(self.text) - len(shown) - 1)

    def __getitem__(self, path: str) -> Piece:
        return self.add(path, _at(self.system, path))


def _positive(reader: Reader) -> Reader:
    """The sheet stores 0 for a box that was never filled in."""
    return lambda text: found if (found := reader(text)) and found.value else None


def _money(unit: str) -> Reader:
    def read(text: str) -> Found | None:
        found = quantities.price(text) or quantities.price(f"{unit} {text}")
        return found and found.at((0, len(text)))

    return _positive(read)


def _type(actor: Any) -> str:
    return str(_at(actor, "type")).strip().lower()


def _read(actor: dict[str, Any]) -> Reading:
    summary, draft = _Summary(_system(actor)), Draft()
    draft.take("name", lambda text: Found(text, (0, len(text))), summary.add("name", actor.get("name")))
    draft.take("tech_level", quantities.bare_tech_level, summary["techLevel"])
    if draft.values.get("tech_level") == 0:
        draft.doubt("tech_level", "The sheet also stores 0 when no tech level was entered.")
    if _type(actor) == "ship":
        _ship(actor, summary, draft)
    else:
        _vehicle(summary, draft)
    return draft.finish(Piece(summary.text, 0), json.dumps(actor))


def _system(document: dict[str, Any]) -> Any:
    """Older versions of Foundry call it `data`."""
    return document.get("system") or document.get("data")


def _vehicle(summary: _Summary, draft: Draft) -> None:
    draft.take("price", _money("Cr"), summary["cost"])
    draft.take("crew", quantities.count, summary["crew.operators"])
    skill = summary["skillToOperate"]
    draft.take("craft", machinery.craft, skill)
    draft.take("locomotion", machinery.locomotion, skill)
    if speed := summary["maneuver.speed"].text:
        draft.figure("Speed", f"{speed} {summary['maneuver.speedUnits'].text}")
    draft.figure("Cargo", summary["cargoCapacity"].text)


def _ship(actor: dict[str, Any], summary: _Summary, draft: Draft) -> None:
    draft.take("price", _money("MCr"), summary["shipValue"])
    draft.take("tons", _positive(quantities.number), summary["shipStats.mass.max"])
    draft.take("fuel", _positive(quantities.number), summary["shipStats.fuel.max"])
    draft.take("jump", _positive(quantities.count), summary["shipStats.drives.jDrive.rating"])
    thrust = summary["shipStats.drives.mDrive.rating"].read(_positive(quantities.number))
    items = actor.get("items")
    for item in items[:500] if isinstance(items, list) else ():
        if _at(item, "type") != "component":
            continue
        system = _system(item)
        name, kind = summary.add("component", item.get("name")), _at(system, "subtype")
        draft.take("purifier", machinery.purifier, name)
        if kind == "power":
            draft.take("power", machinery.power, name)
        elif kind == "drive" and (drive := machinery.locomotion(name.text)):
            rating = summary.add("  rating", _at(system, "rating"))
            if "jump" in drive.value:
                draft.take("jump", _positive(machinery.jump_rating), rating)
            else:
                thrust = thrust or rating.read(quantities.number)
            if not (draft.values.get("jump") if "jump" in drive.value else thrust):
                draft.doubt("locomotion", f"{name.text} has no rating, so it was left out.")
    machinery.drives(draft, thrust)
    draft.figure("G-rating", f"{thrust.value:g}" if thrust else "")
