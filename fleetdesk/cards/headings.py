"""Find a design's title among the lines above its card."""

import re
from typing import NamedTuple

from fleetdesk.cards import quantities
from fleetdesk.cards.labels import SECTION
from fleetdesk.cards.reading import Found, Piece
from fleetdesk.cards.vocabulary import CLASS, NOUN, RUBRIC, SMALL, own_words, tidy, words

_NOT_A_NAME = re.compile(
    r"@|://|www\.|\bwr[io]tes?\b|^(?:content-\S*|mime-\S*|message-\S*|reply-\S*|hi|hello|hey|greetings|dear|thanks|cheers|regards|enjoy|ok|okay|well|here\w*|this"
    r"|i|it|designed|by|copyright|posted|from|to|cc|re|date|sent|see|end|begin|page|snip|x-\S*:|message"
    r"|reply|status|sender|organization|received|original|forwarded|area|note|p\.?s)(?![\w-])"
    r"|^(?-i:in|for|and|of|to|with|on|as)\b|\b(?:is|are|was|were|has|have|had|can|would|should|be|it|you|we)(?![\w-])"
    r"|\bdigest\b|\bmailing list|^\(c\)",
    re.I,
)
_WORD = re.compile(r"[^\W_][\w'!/.-]*")
_FAREWELL = re.compile(r"\W{0,40}+(?:cheers|(?:best |kind )?regards|thanks|yours|sincerely|later|enjoy|ttfn),\s*", re.I)
_TRIMMINGS = re.compile(
    r"^\W{0,40}+(?:(?:design|ship|vehicle) ?(?:#|no\.?) ?\d{1,4} ?[:.-]|general data ?[:-])"
    r"|(?:, | -{1,2} | ?\()(?:designed )?by [A-Z].*",
    re.I,
)
_SPACED_OUT = re.compile(r"[\W_]{0,80}+(?:\S {1,4}){5,60}+\S?[\W_]*")
UNSURE = "The name was taken from a line that may not be the title."


class _Line(NamedTuple):
    text: str
    start: int
    score: float


def _bare(line: str) -> str:
    """Without its number and its author, and with the letters of `T E R N` closed up."""
    line = _TRIMMINGS.sub("", line)
    return re.sub(r"(?<=\w) (?=\w)", "", line).replace("   ", " ") if _SPACED_OUT.fullmatch(line) else line


def _title_score(line: str, *, caseless: bool) -> float | None:
    """How much a line looks like a design's name, or None if it cannot be one."""
    line = line.strip(" \t#*=~_+-<>:")
    if not 2 <= len(line) <= 100 or line[-1] in ",;?" or "--  " in line:
        return None
    if (
        line.count("=") > 1
        or len(line.split()) > 15
        or (line.count(" ") > 9 and not caseless and sum(map(str.isupper, line)) < 4)
    ):  # most prose ends here, cheaply
        return None
    bare = quantities.TECH_LEVEL.sub("", line)
    if (
        "=" in bare
        or len(re.findall(r"\S(?: {3}|\t)", bare)) > 1
        or re.search(r"\d ?:|: ?\d(?![\d,]*[ -]?t)|\d[Hh]\b", bare)
    ):
        return None
    found = _WORD.findall(bare)
    main = [word for word in found if word.lower() not in SMALL and not word[0].isdigit()]
    if not main or len(found) > 13 or sum(map(len, main)) < len(bare.replace(" ", "")) / 4:
        return None
    if SECTION.match(line) or RUBRIC.fullmatch(bare) or _NOT_A_NAME.search(line):
        return None
    classed, noun = bool(CLASS.search(bare)), bool(NOUN.search(bare))
    capitals = sum(not word[0].islower() for word in main) / len(main)
    if caseless and (classed or noun) and "." not in line:
        capitals = 0.75
    if capitals <= 0.5 and len(found) > (9 if classed or noun else 2):
        return None
    if line[0].islower() and not caseless and capitals and len(found) > 8:
        return None
    score = 3 * classed + 2 * noun + 2 * (bare != line) + 2 * capitals - 2
    return score - 2 * (line[-1] == "." or bool(re.search(r"[a-z]{4}\. ", line, re.I))) - 2.5 * (":" in bare)


def heading(above: Piece, hint: set[str]) -> tuple[Found, bool] | None:
    """The likeliest title in the text above a card, and whether it stands directly on the card.

    `hint` holds words that the name is likely to share, from the card's own ID or the mail's subject.
    """
    lines = above.text.split("\n")
    place = above.end + 1
    titles: dict[int, _Line] = {}
    between, nearest, caseless = 0, None, above.text.islower()
    for index in reversed(range(len(lines))):
        line = lines[index]
        place -= len(line) + 1
        if _is_rule(line):
            continue
        score = _title_score(_bare(line), caseless=caseless) if len(line) < 200 else None
        if score is None:
            between += len(line) > 60 or not (SECTION.match(line) or RUBRIC.fullmatch(line))
            continue
        before, below = lines[index - 1] if index else "", lines[index + 1] if index + 1 < len(lines) else ""
        if len(before.split()) > 7 and before.rstrip()[-1:].isalnum():  # it may be the last line of a paragraph
            score -= 1 if line.istitle() and NOUN.search(line) and "." not in line else 4
        if _FAREWELL.fullmatch(before) and not (NOUN.search(line) or CLASS.search(line)):
            continue  # the writer's name
        if below.lstrip()[:1].islower() and len(line) > 35 and not line.istitle():
            score -= 4  # the first
        score += _is_rule(before) + _is_rule(below) + 2 * bool(hint & words(line))
        titles[index] = _Line(line, place, score + (2.5 if not between else -min(between, 40) / 20) - len(titles) / 4)
        nearest = index if not between else nearest
    if not titles:
        return None
    best = max(titles, key=lambda index: titles[index].score)
    if titles[best].score < 1.5:
        return None
    first = last = best  # a title may take two lines
    for index in (best - 1, best + 1):
        other = titles.get(index)
        if other and first == last and not words(other.text) <= words(titles[best].text):
            completes = not own_words(titles[best].text) or not NOUN.search(titles[best].text)
            if (completes or CLASS.search(other.text) or index < best) and ":" not in other.text:
                first, last = min(index, best), max(index, best)
    name = " ".join(tidy(_bare(titles[index].text)) for index in range(first, last + 1))
    span = (titles[first].start, titles[last].start + len(titles[last].text))
    doubt = UNSURE if titles[best].score < 3.5 else None
    return Found(name, span, doubt), nearest is not None and last >= nearest


def _is_rule(line: str) -> bool:
    return not line.strip(" \t-=_*~#+")
