"""Choose what a design is called, from its card, the heading above it, the prose and the mail's subject.

Where they differ, the name keeps each that adds something, as in `Osprey class (Patrol Cutter)`.
"""

import re
from typing import NamedTuple

from fleetdesk.cards import headings, prose
from fleetdesk.cards.reading import MAX_NAME, Found, Piece
from fleetdesk.cards.vocabulary import (
    SMALL,
    is_christened,
    is_classed,
    is_repeated,
    is_rubric,
    nouns,
    own_words,
    tidy,
    words,
)

REACH = 12_000  # characters above a card in which its name is looked for

_VARIANT = re.compile(r"\b(?:version|variant|model|config|option|refit|(?:mark|mk|block|batch)\b)", re.I)
_SUBJECT_NOISE = re.compile(
    r"^(?:\W{0,3}(?:re|fwd?|tml|tne|mt|ff&?s|(?:new |another )?(?:ship |vehicle )?designs?|new ship)\s?[:\]-]\s?)+"
    r"|\s?[(\[](?:long|was|tne|mt|ff&?s|repost)[^)\]]*[)\]]?",
    re.I,
)


class Surroundings(NamedTuple):
    """All that may name a card."""

    stated: Found | None  # by the card's own ID
    topic: Found | None  # of the mail
    titles: list[Found]
    above: Piece
    below: Piece  # the notes that follow the card

    @property
    def start(self) -> int:
        return self.titles[0].span[0] if self.titles else self.above.end

    @property
    def heading(self) -> Piece | None:
        return self.above.part(*self.titles[0].span) if self.titles and not self.titles[0].doubt else None

    @property
    def said(self) -> str:
        return " ".join((self.above.text, self.below.text, *(part.value for part in (self.stated, self.topic) if part)))

    @property
    def hint(self) -> frozenset[str]:
        return own_words(self.topic.value) if self.topic else frozenset()


def survey(stated: Found | None, above: Piece, below: Piece, subject: Piece | None, author: str) -> Surroundings:
    around = Surroundings(stated, subject.read(_from_subject) if subject else None, [], above, below)
    titles = headings.titles(above, words(stated.value) - SMALL if stated else around.hint, around.said, words(author))
    return around._replace(titles=[title for title in titles if not stated or _suits(title, stated.value, above)])


def choose(around: Surroundings, previous: str) -> Found | None:
    """`previous` is the name of the card before."""
    stated, topic, said = around.stated, around.topic, around.said
    parts = [*around.titles, stated] if stated else list(around.titles)
    confirmed = stated and any(words(title.value) == words(stated.value) for title in around.titles)
    settled = confirmed or any(_is_proper(part, said, titled=part is not stated) for part in parts)
    if not settled:
        parts = _with_prose(parts, around, previous)
    if topic and (not settled or _alone_classed(topic, parts)) and _is_about(topic.value, parts, stated):
        leads = not settled and (is_classed(topic.value) or not any(own_words(part.value) for part in parts))
        parts.insert(0 if leads else len(parts), topic)
    if previous and not stated and _follows_on(parts, around.above, previous):
        place = around.titles[0].span if around.titles else (around.above.end, around.above.end)
        parts.insert(0, Found(previous.partition(" (")[0], place, "It is named after the design above it."))
    return _joined(parts, stated)


def of_variant(design: Found | None, title: Found) -> Found:
    if design and not own_words(design.value) & words(title.value):
        return title.read_as(_spelt([design.value[: MAX_NAME // 3 * 2], title.value]))
    return title


def _from_subject(text: str) -> Found | None:
    name = tidy(_SUBJECT_NOISE.sub("", text))
    useful = not is_rubric(name) and "digest" not in name.lower()
    return Found(name, (0, len(text)), "The name comes from the mail's subject.") if useful else None


def _suits(title: Found, stated: str, above: Piece) -> bool:
    near = above.end - title.span[1] < prose.NEAR and not (title.doubt and title.value[:1].islower())
    opens = not above.part(above.start, title.span[0]).text.strip() and not own_words(stated)
    shares = own_words(title.value) & words(stated)
    return near or opens or is_classed(title.value) or bool(shares or nouns(title.value))


def _is_proper(part: Found, said: str, *, titled: bool) -> bool:
    """Whether it is surely a name, as against a description such as `Ore Carrier`."""
    if part.doubt or is_christened(part.value):
        return not part.doubt
    if not titled:
        return is_repeated(part.value, said) and not nouns(part.value)
    return is_repeated(part.value, said) or bool(own_words(part.value) and nouns(part.value) and not is_classed(said))


def _with_prose(parts: list[Found], around: Surroundings, previous: str) -> list[Found]:
    above, below, sure = around.above, around.below, [part.value for part in parts if not part.doubt]
    known = " ".join(sure)
    if previous and around.titles and not around.titles[0].doubt:  # what stands above it is about the card before
        above = above.part(around.titles[0].span[0], above.end)
    clues = prose.Clues(around.said, known, around.hint, own_words(previous))
    stated_outright = bool(around.stated) and own_words(known) == words(known)
    firm = len(sure) > 1 or stated_outright or bool(own_words(known) and nouns(known))
    names = prose.likeliest(above, below, clues, prose.STRONG if firm else prose.FAIR)
    if not (names or known or (around.topic and around.hint and nouns(around.topic.value))):  # little to go by
        return [*parts, *(prose.likeliest(above, below, clues, prose.ANY) or prose.described(above))]
    if not names or own_words(names[0].value) & own_words(known):
        return parts
    # A doubtful title that holds the mention was only a sentence about the design.
    others = [part for part in parts if not (part.doubt and part.span[0] <= names[0].span[0] < part.span[1])]
    leads = not (firm or own_words(known))
    return [*names, *others] if leads else [*others, *names]


def _alone_classed(topic: Found, parts: list[Found]) -> bool:
    return is_classed(topic.value) and not any(is_classed(part.value) for part in parts)


def _is_about(topic: str, parts: list[Found], stated: Found | None) -> bool:
    """Whether the mail's subject names this design, and the other parts do not already."""
    own = own_words(topic)
    if not own:
        return not parts and bool(nouns(topic)) and len(words(topic)) > 1
    if any(own & words(part.value) for part in parts):
        return False
    known = " ".join(part.value for part in parts if not part.doubt)
    capitalised = {word.lower() for word in re.findall(r"\b[A-Z]\w*", topic)} & own
    named = len(capitalised) == 1 or (capitalised and nouns(topic) & nouns(known))
    if not known:
        return bool(capitalised) or not any(own_words(part.value) for part in parts)
    vouched = own_words(known) and (stated or nouns(known))
    return (not vouched and bool(named)) or is_classed(topic)


def _follows_on(parts: list[Found], above: Piece, previous: str) -> bool:
    if all(_is_variant(part.value, previous) for part in parts):
        return True
    if not any(own_words(part.value) for part in parts):  # a bare kind, whose notes may speak of the design above
        since = above.part(max(above.start, min(part.span[0] for part in parts)), above.end)
        if own_words(previous) & words(since.text):
            return True
    unsure = all(part.doubt and not is_classed(part.value) for part in parts)
    return unsure and bool(_VARIANT.search(above.text[-300:]))


def _is_variant(part: str, previous: str) -> bool:
    """Such as `Armed version`, which leaves the rest of the name to the design above."""
    return bool(_VARIANT.search(part)) and not nouns(part) and not own_words(part) & words(previous)


def _joined(parts: list[Found], stated: Found | None) -> Found | None:
    kept: list[Found] = []
    for part in parts:
        fuller = [other for other in kept if not words(other.value) <= words(part.value)]
        if fuller != kept or not any(_covers(other.value, part.value) for other in kept):
            kept = [*fuller, part]
    while len(name := _spelt([part.value for part in kept])) > MAX_NAME and len(kept) > 1:
        kept.remove(min(reversed(kept), key=lambda part: (part is stated, bool(own_words(part.value)), not part.doubt)))
    return kept[0].read_as(name) if kept else None


def _covers(name: str, part: str) -> bool:
    """Whether the name says all that the part does, allowing for `SDB` and `Sub`."""
    if not own_words(part):
        return part.lower() in name.lower()
    stems = {word[:3] for word in words(name)}
    rest = words(part) - words(name) - SMALL
    return own_words(part) <= own_words(name) and all(len(word) < 4 or word[:3] in stems for word in rest)


def _spelt(names: list[str]) -> str:
    return f"{names[0]} ({'; '.join(names[1:])})" if len(names) > 1 else "".join(names)
