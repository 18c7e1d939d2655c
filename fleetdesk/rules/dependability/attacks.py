"""Shots: reading what the referee types, and working out defence, criticals, shields and hull."""

import re

from msgspec import Struct

from fleetdesk.rules.dependability import events, throws
from fleetdesk.rules.dependability.checks import hit_points_after, hurt
from fleetdesk.rules.dependability.classes import Formula, Zone
from fleetdesk.rules.dependability.state import Standing, total
from fleetdesk.rules.describe import players_see
from fleetdesk.rules.refusal import Refusal, refuse
from fleetdesk.rules.words import count, listed

MOST_SHOTS = 100
GRAMMAR = "7 is a hit for 7 · 8! a critical · 7a strikes aft · 17:7 an attack of 17 · +3:2d6 is rolled · x6 repeats"
_SHOT = re.compile(
    r"(?:(?P<attack>[+-]?\d{1,3}):)?"
    r"(?:(?P<count>[1-9]\d?)?d(?P<sides>[1-9]\d?)(?P<plus>[+-]\d{1,3})?|(?P<damage>\d{1,4}))"
    r"(?P<early>!)?(?P<zone>[fpsadv])?(?P<late>!)?(?:x(?P<times>[1-9]\d{0,2}))?",
    re.ASCII,
)
_INITIALS = {zone[0]: zone for zone in Zone}


class Shot(Struct, frozen=True):
    damage: Formula  # With no dice, it was rolled at the table.
    bonus: int | None = None  # To a d20 that is still to be rolled.
    attack: int | None = None  # A total from the table. With neither, it is known to hit.
    critical: bool = False
    zone: Zone | None = None


def read_shots(text: str) -> list[Shot]:
    shots = []
    for word in re.sub(r"\s+(?=x\d)", "", text.lower().replace("−", "-").replace("×", "x")).replace(",", " ").split():
        found = _SHOT.fullmatch(word)
        if found is None:
            raise Refusal(f"“{word[:30]}” is not a shot. {GRAMMAR}.")
        attack, plus = found["attack"], int(found["plus"] or found["damage"] or 0)
        rolled = bool(attack) and attack[0] in "+-"
        shot = Shot(
            Formula(int(found["count"] or 1), int(found["sides"]), plus) if found["sides"] else Formula(0, 0, plus),
            bonus=int(attack) if rolled else None,
            attack=int(attack) if attack and not rolled else None,
            critical=bool(found["early"] or found["late"]),
            zone=_INITIALS.get(found["zone"]),
        )
        shots += [shot] * int(found["times"] or 1)
        refuse(f"One entry holds at most {MOST_SHOTS} shots." if len(shots) > MOST_SHOTS else None)
    refuse(None if shots else f"Type the damage first. {GRAMMAR}.")
    return shots


def aim(target: Standing, zone: Zone | None) -> None:
    """Later shots land there too. A vehicle without shields has no zones to tell apart."""
    zones = target.build.pattern.zones
    if zone and zones:
        refuse(None if zone in zones else f"{target.vehicle.name} has no {zone} zone, only {listed(zones)}.")
        target.combatant.struck = zone


def shoot(target: Standing, shot: Shot, attacker: str = "") -> None:
    world, vehicle, defence = target.world, target.vehicle, target.defence
    refuse(f"{vehicle.name} has got away. Make a ruling to bring it back." if target.combatant.away else None)
    aim(target, shot.zone)
    world.shake(vehicle)
    attack, face = shot.attack, 0
    if shot.bonus is not None:
        attack = world.roll(vehicle, throws.ATTACK, defence, modifier=shot.bonus)
        face = attack - shot.bonus
    critical = shot.critical or face == throws.ATTACK.sides
    if attack is not None and not critical and (face == 1 or attack < defence):
        why = "a natural 1" if face == 1 else f"{attack} against defence {defence}"
        world.log(vehicle, events.InEncounter(f"A shot{f' from {attacker}' * bool(attacker)} misses: {why}."))
        return
    dice, sides, damage = shot.damage
    if dice:
        damage = max(0, world.roll(vehicle, throws.DAMAGE, count=dice, sides=sides, modifier=damage))
    _land(target, damage * (1 + critical), critical, attacker)


def _land(target: Standing, damage: int, critical: bool, attacker: str) -> None:
    zone, held = target.combatant.struck, target.shields
    shields = min(damage, held.get(zone, 0)) if target.shields_up else 0
    if shields:
        setattr(target.combatant, zone, held[zone] - shields)
    hull = min(damage - shields, target.hull)
    through = damage - shields - hull
    left = hit_points_after(target, through)
    event = events.ShotLanded(damage, critical, zone.value if held else "", shields, hull, left, attacker)
    target.world.log(target.vehicle, event)
    hurt(target, through)


def fire(attacker: Standing, target: Standing, cannons: int) -> None:
    name, ready = attacker.vehicle.name, attacker.cannons
    why = attacker.cannot_fire or "it has got away" * attacker.combatant.away
    refuse(f"{name} cannot fire: {why}." if why else None)
    refuse(
        f"{name} cannot fire on itself. Choose another target." if attacker.vehicle is target.vehicle else None,
        None if 1 <= cannons <= ready else f"{name} has {count(ready, 'cannon')} ready, not {cannons}.",
    )
    shot = Shot(attacker.build.pattern.cannon, bonus=total(attacker.attack_terms))
    # The target's log may be shown to the players.
    known = players_see(attacker.world, attacker.vehicle) or not players_see(target.world, target.vehicle)
    if not known:
        words = f"Fires {count(cannons, 'cannon', 'cannon')} at {target.vehicle.name}."
        attacker.world.log(attacker.vehicle, events.InEncounter(words))
    for _ in range(cannons):
        shoot(target, shot, name if known else "")
        if not target.hit_points:
            break
