"""A reply often quotes a card that the file holds already."""

from fleetdesk.cards.reading import Reading
from fleetdesk.cards.vocabulary import words


def without_echoes(found: list[tuple[Reading, bool]]) -> list[Reading]:
    """Drop a quoted card, or a scrap of one, that only repeats another in whole or in part."""
    fullest: dict[object, list[Reading]] = {}
    echoes = set()
    for reading, quoted in sorted(found, key=lambda pair: (pair[1], -len(pair[0].spans))):
        card = reading.card
        rivals = [fullest.setdefault(key, []) for key in ((card.tech_level, card.tons, card.price), card.name)]
        if any(_echoes(reading, twin, quoted=quoted) for twins in rivals for twin in twins[-4:]):
            echoes.add(id(reading))
        else:
            for twins in rivals:
                twins.append(reading)
    return [reading for reading, _ in found if id(reading) not in echoes]


def _echoes(reading: Reading, twin: Reading, *, quoted: bool) -> bool:
    card, other = reading.card, twin.card
    same = [getattr(card, key) in (None, getattr(other, key)) for key in ("tech_level", "tons", "price")]
    if quoted and card.price and all(same):
        return "name" in reading.doubts or bool(words(card.name) & words(other.name))
    scrap = not (card.power or card.maintenance_hours) and bool(other.power or other.maintenance_hours)
    partial_quote = quoted and len(reading.spans) < len(twin.spans)
    return card.name == other.name and all(same[:2]) and (partial_quote or (scrap and not card.systems))
