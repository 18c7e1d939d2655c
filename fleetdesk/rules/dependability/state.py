"""A vehicle as it stands now: its build, with arrears, damage and whatever the encounter has done."""

from fleetdesk.rules.dependability.build import Build, build_of
from fleetdesk.rules.dependability.classes import KEY, Zone, signed
from fleetdesk.rules.dependability.records import (
    Arrears,
    Combatant,
    DependabilityCondition,
    DependabilityRules,
    Mishap,
    SystemFailure,
)
from fleetdesk.rules.dependability.throws import CHECK, PASS_AT
from fleetdesk.rules.extension import held_up
from fleetdesk.rules.records import Vehicle
from fleetdesk.rules.refusal import Refusal
from fleetdesk.rules.words import count
from fleetdesk.rules.world import World

Terms = list[tuple[int, str]]  # The parts of a sum, each with its reason.
OUT_OF_ENCOUNTER = Combatant(vehicle=0)


def total(terms: Terms) -> int:
    return sum([value for value, _ in terms])


def explain(terms: Terms) -> str:
    (first, reason), *others = terms
    more = "".join(f" {'−' if value < 0 else '+'} {abs(value):,} {why}" for value, why in others if value)
    return (f"{total(terms):,} = " * bool(more) + f"{first:,} {reason}{more}").replace("-", "−")


def passes(face: int, dependability: int) -> bool:
    return face == CHECK.sides or (face > 1 and face + dependability >= PASS_AT)


def pass_chance(dependability: int) -> float:
    return sum(passes(face, dependability) for face in range(1, CHECK.sides + 1)) / CHECK.sides


class Standing:
    """It reads the records each time, so it stays true as they change."""

    def __init__(self, world: World, vehicle: Vehicle) -> None:
        if vehicle.rules != KEY:
            raise Refusal(f"{vehicle.name} does not follow the Dependability rules.")
        self.world, self.vehicle = world, vehicle
        self.condition = world.table(DependabilityCondition).one(vehicle.id)

    @property
    def build(self) -> Build:
        return self.world.derived(self.vehicle, build_of)

    @property
    def rules(self) -> DependabilityRules:
        return self.world.single(DependabilityRules)

    @property
    def engaged(self) -> bool:
        return bool(self.world.table(Combatant).of(self.vehicle.id))

    @property
    def combatant(self) -> Combatant:
        """Out of an encounter, one that changes nothing. Do not write to that."""
        return next(iter(self.world.table(Combatant).of(self.vehicle.id)), OUT_OF_ENCOUNTER)

    @property
    def failures(self) -> list[SystemFailure]:
        return list(self.world.table(SystemFailure).of(self.vehicle.id))

    def suffers(self, mishap: Mishap) -> int:
        return sum(failure.mishap is mishap for failure in self.failures)

    def mishap_words(self, mishap: Mishap) -> str:
        return {
            Mishap.CONTROL: f"control {signed(-self.rules.control_loss)}",
            Mishap.ATTACKS: f"attacks {signed(-self.rules.attack_loss)}",
        }.get(mishap, mishap.value)

    # Dependability

    @property
    def skipped_days(self) -> int:
        return sum([arrears.days for arrears in self.world.table(Arrears).of(self.vehicle.id)])

    @property
    def lasting_dependability(self) -> int:
        return self.build.dependability - self.skipped_days

    @property
    def dependability_terms(self) -> Terms:
        return [
            (self.build.dependability, "as built"),
            (-self.skipped_days, "for skipped upkeep"),
            (int(self.condition.doubled), "for double upkeep"),
            (self.combatant.on_checks, "by ruling"),
        ]

    @property
    def dependability(self) -> int:
        return total(self.dependability_terms)

    # Damage

    @property
    def hit_points(self) -> int:
        return self.build.hit_points - self.condition.damage

    @property
    def check_at(self) -> int:
        """The least damage that is over half its hit points."""
        return self.build.hit_points // 2 + 1

    @property
    def past_half(self) -> bool:
        return self.condition.damage >= self.check_at

    @property
    def repair_bill(self) -> int:
        return self.condition.damage * self.rules.repair_price

    @property
    def dead(self) -> str:
        """Why nothing but the basics works, if so."""
        if self.hit_points <= 0:
            return "disabled"
        rounds = self.combatant.shut_down
        return f"shut down for {count(rounds, 'round')}" if rounds else ""

    # Fighting

    @property
    def shields(self) -> dict[Zone, int]:
        zones = self.build.pattern.zones
        if self.engaged:
            return {zone: getattr(self.combatant, zone) for zone in zones}
        return dict(zip(zones, self.build.split, strict=True))

    @property
    def shields_up(self) -> bool:
        return not self.dead and not self.suffers(Mishap.SHIELDS)

    @property
    def hull(self) -> int:
        return max(0, self.build.hull + self.combatant.hull)

    @property
    def control_terms(self) -> Terms:
        lost = self.suffers(Mishap.CONTROL) * self.rules.control_loss
        return [(self.build.control, "as built"), (self.combatant.control, "for now"), (-lost, "for failure")]

    @property
    def handling(self) -> int:
        return min(self.condition.dexterity, total(self.control_terms))

    @property
    def defence_terms(self) -> Terms:
        return [
            (self.build.armor_class, "armor class"),
            (self.combatant.armor_class, "for now"),
            (min(0, self.handling) if self.dead else self.handling, "for the lower of DEX and control"),
        ]

    @property
    def defence(self) -> int:
        return total(self.defence_terms)

    @property
    def speed(self) -> int:
        if self.dead or held_up(self.world, self.vehicle):
            return 0
        return max(0, self.build.speed + self.combatant.speed) >> self.suffers(Mishap.SPEED)

    @property
    def cannons(self) -> int:
        """Those that are not jammed."""
        return self.build.pattern.cannons - self.suffers(Mishap.CANNON)

    @property
    def attack_terms(self) -> Terms:
        return [
            (self.condition.gunner, "gunner"),
            (self.condition.targeting, "targeting"),
            (self.combatant.on_attacks, "by ruling"),
            (-self.suffers(Mishap.ATTACKS) * self.rules.attack_loss, "for failure"),
        ]

    @property
    def cannot_fire(self) -> str:
        if not self.build.pattern.cannons:
            return "unarmed"
        offline = "guns offline" * self.combatant.guns_offline
        return self.dead or offline or ("" if self.cannons else "every cannon jammed")
