"""Choose what a design is called, from its card, the heading above it, the prose and the mail's subject."""

import re

from fleetdesk.cards import prose
from fleetdesk.cards.headings import UNSURE, heading
from fleetdesk.cards.reading import MAX_NAME, Found, Piece
from fleetdesk.cards.vocabulary import CLASS, NOUN, RUBRIC, SMALL, own_words, tidy, words

REACH = 12_000  # characters above a card in which its name is looked for

_SUBJECT_NOISE = re.compile(
    r"^(?:\W{0,3}(?:re|fwd?|tml|tne|mt|ff&?s|(?:new |another )?(?:ship |vehicle )?designs?|new ship)\s?[:\]-]\s?)+"
    r"|\s?[(\[](?:long|was|tne|mt|ff&?s|repost)[^)\]]*[)\]]?",
    re.I,
)


def _from_subject(text: str) -> Found | None:
    name = tidy(_SUBJECT_NOISE.sub("", text))
    useful = name and not RUBRIC.fullmatch(name) and "digest" not in name.lower()
    return Found(name, (0, len(text)), "The name comes from the mail's subject.") if useful else None


def choose(
    stated: Found | None, above: Piece, below: Piece, subject: Piece | None, previous: str
) -> tuple[Found | None, Piece | None]:
    """A design's name, from the card's own ID (`stated`) and the text around it; and its heading, if it has one."""
    topic = subject.read(_from_subject) if subject else None
    hint = own_words(topic.value) if topic else set()
    title, touching = heading(above, words(stated.value) - SMALL if stated else hint) or (None, False)
    if title and stated and not touching and not (words(stated.value) - SMALL) & words(title.value):
        opens = not above.text[: title.span[0] - above.start].strip() and not own_words(stated.value)
        title = title if opens or (CLASS.search(title.value) and not CLASS.search(stated.value)) else None
    line = title and Piece(above.text[title.span[0] - above.start : title.span[1] - above.start], title.span[0])
    if title and not stated and not (NOUN.search(title.value) or CLASS.search(title.value)):
        said = f"{above.text} {below.text} {topic and topic.value}".lower()
        alone = above.text.strip().count("\n") < 3 and touching and not hint
        echoed = any(said.count(word) > 1 for word in own_words(title.value))  # else it may be a greeting
        title = title._replace(doubt=None if alone or echoed else UNSURE)
    name = _join(title, stated) if title and stated else title or stated
    sure = name if name and (stated or not name.doubt) else None
    if sure and own_words(sure.value):
        if title or CLASS.search(sure.value) or not NOUN.search(sure.value):
            return sure, line
        return _with_class(sure, Piece(above.text[-1500:], max(above.start, above.end - 1500)), below), line
    if topic and not hint and (name or not NOUN.search(topic.value) or len(words(topic.value)) < 2):
        topic = None
    kind = words(sure.value) - SMALL if sure else None
    other = _from_prose(above, below, hint, own_words(previous), kind)
    fits = kind is None or not topic or kind & words(topic.value) or CLASS.search(topic.value) or len(hint) == 1
    if name and not sure and own_words(name.value):  # a line that may be the title
        if other and other.central and not own_words(other.name.value) & own_words(name.value):
            return _join(other.name, name)._replace(doubt=other.name.doubt), line
        within = other and other.central and line and line.start <= other.name.span[0] < line.end
        if not (topic and hint and not hint & words(name.value)) or within:
            return other.name if other and within else name, line
    found = other.name if other else None
    if topic and hint and fits and not (found and hint & words(found.value)):
        replying = bool(subject and re.match(r"\W*re\b", subject.text, re.I))
        if not (other and (other.central or (other.classed and not CLASS.search(topic.value)))):
            found = topic
        elif not replying:
            found = _join(other.name, topic)
    if name and found:  # a bare `Heavy Cruiser` gains the name that the text gives it
        return _join(found, name)._replace(doubt=found.doubt), line
    return name or found or topic, line


def _from_prose(
    above: Piece, below: Piece, hint: set[str], spent: set[str], kind: set[str] | None
) -> prose.Mention | None:
    """Where the `kind` of craft is known, a mention must name that kind, or be what the text is about."""
    found = [one._replace(weight=one.weight + 2) for one in prose.mentions(above, hint, spent)]
    found += prose.mentions(below, hint, spent)
    if kind is not None:
        found = [one for one in found if own_words(one.name.value) and (one.central or kind & words(one.name.value))]
    return max(found, key=lambda one: one.weight, default=None)


def _with_class(stated: Found, *around: Piece) -> Found:
    """`Solomani Courier` gains its class from `The Osprey class is a courier`, unless the text calls it by its ID."""
    own, nouns = own_words(stated.value), {noun.lower() for noun in NOUN.findall(stated.value)}
    for piece in around:
        for one in prose.mentions(piece, set(), set()) if CLASS.search(piece.text) else ():
            start, end = (place - piece.start for place in one.name.span)
            if one.classed and one.central and nouns & words(piece.text[start : end + 50]):
                return stated if own & words(one.name.value) else _join(one.name, stated)
    return stated


def _join(title: Found, stated: Found) -> Found:
    ours, theirs = words(stated.value), words(title.value)
    if theirs <= ours:
        return stated
    both = f"{title.value} ({stated.value})"
    if ours <= theirs or (own_words(stated.value) and own_words(stated.value) <= theirs):
        return title._replace(doubt=None)
    return (
        Found(both, title.span, title.doubt) if len(both) <= MAX_NAME else stated if own_words(stated.value) else title
    )
