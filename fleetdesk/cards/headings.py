"""Find a design's title among the lines above its card."""

import re
from functools import lru_cache
from typing import NamedTuple

from fleetdesk.cards import quantities
from fleetdesk.cards.labels import SECTION, key_of
from fleetdesk.cards.reading import Found, Piece
from fleetdesk.cards.vocabulary import (
    SMALL,
    is_christened,
    is_classed,
    is_repeated,
    is_rubric,
    nouns,
    own_words,
    tidy,
    word_set,
    words,
)

POSSIBLE, SURE, CERTAIN = 1.5, 3.5, 7  # scores
MAX_LINES = 40  # that could be a title

# Words that open a greeting, a mail header or a credit; and words that only a sentence has.
_OPENERS = word_set(
    "hi hello hey greetings dear thanks cheers regards enjoy ok okay well here here's heres this i i'm i've it it's"
    " designed by copyright posted from to cc re date sent see end begin page snip message reply status sender"
    " organization received forwarded area note ps p.s and but so g'day howdy"
)
_LINKS = SMALL - {"a", "the"}
_VERBS = word_set("is are was were has have had can would should be it you we wrote writes said says")
_MAIL = re.compile(r"@|://|www\.|\bdigest\b|mailing list|original message|^\(c\)|^[a-z]+-[\w-]+:")
_TABLE = re.compile(r"=|\d ?:|: ?\d(?![\d,]*[ -]?t)|\d[Hh]\b")
_BULLET = re.compile(r"\s*+[-*o+] \w")
_COLUMN = re.compile(r"\S(?: {3}|\t)")
_CAPITALISED = re.compile(" [A-Z]")
_FIELD = re.compile(r"\d+[-\d]*(?::|\t|  )|[^=]*(?<!TL)(?<!TL )=|[^:]*:(?:\s*\d++(?![\d,]*[ -]?t)|\t|   )")
_WORD = re.compile(r"[^\W_][\w'!/.-]*")
_FAREWELL = re.compile(r"\W{0,40}+(?:cheers|(?:best |kind )?regards|thanks|yours|sincerely|later|enjoy|ttfn),\s*", re.I)
_LABEL = re.compile(
    r"\W{0,40}+(?:(?:design|ship|vehicle) ?(?:#|no\.?) ?\d{1,4} ?[:.-]|general data ?[:-]"
    r"|(?:(?:ship|craft|class|design|vehicle)(?:'s)? )?(?:name|class|type|designation)(?:/\w{4,5})? ?:"
    r"|(?:ship|vessel) ?:|a\.?k\.?a\b[.:]?)",
    re.I,
)
_CREDIT = re.compile(r"(?:, | -{1,2} | ?\()(?:[Dd]esign(?:ed)? )?[Bb]y \w.*")
_ADORNED = re.compile(r"\s*+[*=#<>~-]{2,80}+ .* [*=#<>~-]{2,80}+\s*")
_SPACED_OUT = re.compile(r"[\W_]{0,80}+(?:\S {1,4}){5,60}+\S?[\W_]*")


class _Line(NamedTuple):
    text: str
    start: int
    score: float
    echoed: bool  # the post or the card uses its words again


def titles(above: Piece, hint: frozenset[str], said: str, author: frozenset[str]) -> list[Found]:
    """The likeliest title in the text above a card, and any rival that may be the true one.

    `hint` holds words that the name is likely to share, and `said` is the whole post, which is likely to repeat it.
    """
    lines = ["", *above.text.split("\n"), ""]
    place = above.end + 1
    found: dict[int, _Line] = {}
    opening = next((index for index, line in enumerate(lines) if not _is_rule(line)), 0)
    between, nearest, caseless = 0, 0, above.text.islower()
    for index in reversed(range(1, len(lines) - 1)):
        if len(found) == MAX_LINES or (index + 3 in found and found[index + 3].score >= CERTAIN):
            break
        line = lines[index]
        place -= len(line) + 1
        if _is_rule(line):
            continue
        runs_on = not caseless and line.lstrip()[0].islower() and lines[index - 1].count(" ") > 7
        score = None if runs_on else _wording(line, caseless=caseless)
        if score is None or (len(words(line)) > 1 and words(line) <= author):
            between += between > 0 or len(line) > 60 or not (SECTION.match(line) or is_rubric(line) or " by " in line)
            continue
        echo = 2 if hint & words(line) else is_repeated(line, said)
        score += echo + _setting(lines[index - 1], line, lines[index + 1]) - len(found) / 4
        score += index == opening
        found[index] = _Line(line, place, score + (-min(between, 40) / 20 if between else 2.5), bool(echo))
        nearest = nearest or (0 if between else index)
    best = max(found, key=lambda index: found[index].score, default=0)
    if not best or found[best].score < POSSIBLE:
        return []
    block = _block(found, best, lines)
    adjoins = best >= len(lines) - 3
    alone = adjoins or ((len(found) == 1 or best == opening) and not hint)
    chosen = [_title([found[index] for index in block], alone=alone)]
    rivals = [
        line
        for index, line in found.items()
        if not block[0] - 1 <= index <= block[-1] + 1 and _rivals(line, chosen[0], on_the_card=nearest == index)
    ]
    return chosen + [_title([line], alone=False) for line in sorted(rivals, key=lambda line: -line.score)[:1]]


def _rivals(line: _Line, chosen: Found, *, on_the_card: bool) -> bool:
    """Whether a line has what the title lacks, or is a good title itself and stands directly on the card."""
    title, doubted = chosen.value, bool(chosen.doubt)
    uncapitalised = [word for word in line.text.split() if word.islower() and word not in SMALL]
    if line.score < POSSIBLE or len(uncapitalised) > 1 or line.text.rstrip().endswith("."):
        return False
    if _names_a_kind(line.text) and ((on_the_card and line.score >= SURE) or not _names_a_kind(title)):
        return True
    if (
        line.score >= SURE
        and _names_a_kind(line.text)
        and own_words(line.text) - words(title)
        and not is_classed(title)
    ):
        return True
    return line.score >= SURE - 1 and bool(own_words(line.text)) and (doubted or not own_words(title))


def _title(lines: list[_Line], *, alone: bool) -> Found:
    """A line that names no kind of craft, and that nothing repeats, may be only a greeting or a signature."""
    name = re.sub(r"\n(?=An? )", ", ", "\n".join(tidy(_bare(line.text)) for line in lines)).replace("\n", " ")
    backed = alone or any(line.echoed or _is_marked(line.text) for line in lines)
    sure = max(line.score for line in lines) >= SURE and (backed or _names_a_kind(name))
    span = (lines[0].start, lines[-1].start + len(lines[-1].text))
    return Found(name, span, None if sure else "The name was taken from a line that may not be the title.")


def _is_marked(line: str) -> bool:
    return _bare(line) != line or bool(quantities.tech_level(line))


def _block(found: dict[int, _Line], best: int, lines: list[str]) -> list[int]:
    """A title may take several lines, and some mail doubles every line end."""
    step = 2 if len(lines) > 8 and not any(lines[best % 2 + 1 :: 2]) else 1
    block = [best]
    while len(block) < 3 and _adds(found.get(block[0] - step), found[best]):
        block.insert(0, block[0] - step)
    title = " ".join(found[index].text for index in block)
    below = found.get(best + step)
    whole = own_words(title) and nouns(title)
    if below and _adds(below, found[best]) and (not whole or (is_christened(below.text) and not is_classed(title))):
        block.append(best + step)
    return block


def _adds(other: _Line | None, title: _Line) -> bool:
    return bool(other and words(other.text) - words(title.text) and not re.search(r":|\bby ", _bare(other.text)))


@lru_cache(maxsize=16)
def _bare(line: str) -> str:
    """Without its label and its author, and with the letters of `T E R N` closed up."""
    label = _LABEL.match(line)
    line = _CREDIT.sub("", line[label.end() :] if label else line)
    return re.sub(r"(?<=\w) (?=\w)", "", line).replace("   ", " ") if _SPACED_OUT.fullmatch(line) else line


def _name_in(line: str, *, caseless: bool) -> str:
    """What would be the name, or nothing if the line is prose, mail or part of a table."""
    if not 2 <= len(line) <= 130 or line[-1] in ",;?" or "--  " in line:
        return ""
    if len(line.split()) > 9 and not caseless and len(_CAPITALISED.findall(line)) < 3:
        return ""
    if (_FIELD.match(line) or (":" in line and key_of(line.partition(":")[0]))) and not _LABEL.match(line):
        return ""
    name = quantities.TECH_LEVEL.sub("", _bare(line)).strip()
    found = _WORD.findall(name)
    if not 0 < len(found) <= 13 or (found[0].lower() in _OPENERS and name[0] != '"') or found[0] in _LINKS:
        return ""
    if is_rubric(name) or _VERBS.intersection(words(name) if name.isupper() else found) or _TABLE.search(name):
        return ""
    columns = len(_COLUMN.findall(name)) > 1 and not nouns(name)
    return "" if columns or _MAIL.search(name.lower()) or SECTION.match(name) else name


def _wording(line: str, *, caseless: bool) -> float | None:
    """How much a line reads like a design's name, or None if it cannot be one."""
    line = line.strip(" \t#*=~_+-<>:")
    if not (name := _name_in(line, caseless=caseless)):
        return None
    found = _WORD.findall(name)
    main = [word for word in found if (word == "Type" or word.lower() not in SMALL) and not word[0].isdigit()]
    if not main or sum(map(len, main)) < len(name.replace(" ", "")) / 4:
        return None
    classed, noun, own = is_classed(name), bool(nouns(name)), own_words(name)
    capitals = sum(not word[0].islower() for word in main) / len(main)
    uncapitalised = len(own.intersection(main))
    if (own and main[0][0].isupper() and not uncapitalised) or (caseless and (classed or noun) and "." not in name):
        capitals = max(capitals, 0.75)  # as in `Wildbat (missile version)`
    stopped = (name[-1] in ".!" and (capitals < 1 or not noun)) or bool(re.search(r"[a-z]{4}\. ", name))
    sentence = stopped or (not caseless and uncapitalised > 1 and capitals <= 0.5 and len(found) > 4)
    if capitals <= 0.5 and len(found) > (9 if classed or noun else 2):
        return None
    if (sentence or (name[0].islower() and not caseless)) and len(found) > 8:
        return None
    levelled, labelled = bool(quantities.tech_level(line)), _bare(line) != line
    score = 3 * classed + (3 if noun and levelled else 2 * (noun or levelled)) + 3 * labelled + 2 * capitals - 2
    return score - 3.5 * sentence - 2.5 * (":" in name) - 2 * (len(_COLUMN.findall(name)) > 1)


def _setting(before: str, line: str, below: str) -> float:
    """A title stands clear of the paragraphs around it."""
    score: float = sum(
        1 if _is_rule(other) else 0.5 * (other.istitle() and len(other) < 50) for other in (before, below)
    )
    score += 1.5 * bool(_ADORNED.fullmatch(line)) + 0.5 * line.isupper()
    if len(before.split()) > 7 and before.rstrip()[-1:].isalnum():  # it may be the last line of a paragraph
        score -= 1 if (line.istitle() or line.isupper()) and nouns(line) and "." not in line else 4
    if below.lstrip()[:1].islower() and len(line) > 35 and re.search(" [a-z]+ .*\\b[a-z]", line):  # or the first
        score -= 4
    if line.rstrip().endswith(":") and not _names_a_kind(line):  # it heads a part of the post
        score -= 1.5
    if _BULLET.match(line) and (_BULLET.match(before) or _BULLET.match(below)) and line[-1] not in "-*":
        score -= 4
    signed = _FAREWELL.fullmatch(before) and not _names_a_kind(line)
    return score - 10 * bool(signed)


def _names_a_kind(line: str) -> bool:
    return bool(nouns(line)) or is_classed(line)


def _is_rule(line: str) -> bool:
    return not line.strip(" \t-=_*~#+")
