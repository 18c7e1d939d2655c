"""Find a design's name where only the prose gives it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from fleetdesk.cards.labels import key_of
from fleetdesk.cards.reading import Found, Piece
from fleetdesk.cards.vocabulary import (
    NOUNS,
    SMALL,
    is_classed,
    is_rubric,
    nouns,
    own_words,
    tidy,
    uses,
    word_set,
    words,
)

MAX_PHRASES = 150
NEAR = 1000  # characters above a card that are surely about it

# What a mention must weigh to join a name that is so far unknown, only a kind of craft, or more than that.
ANY, FAIR, STRONG = 0, 3, 6

_FROM_PROSE = "The name comes from the prose."
_VAGUE = word_set("ship ships starship vessel craft vehicle new first little small tne mt")
_LINKS = SMALL | {"is", "was", "are", "as"}
_COMMON = word_set(
    "the this these that a an here here's my it its it's i i'm i've i'd i'll in as if for each both our one with unlike"
    " like most some all try next although while when since however also and but now well ok okay yes no note"
)
_GAP = r"(?:[ \t]{1,3}+|[ \t]{0,3}+\n[ \t]{0,12}+)"
_PROPER = r"""[A-Z][\w'!/-]{0,30}+["'_*]?"""
_CAPITALISED = re.compile(rf"""{_PROPER}(?:{_GAP}["'_*]?(?!I\b){_PROPER}){{0,5}}""")
_TOKEN = re.compile(r"\S+")
_KIND = re.compile(rf"(?:-class|{_GAP}class\b)?(?:{_GAP}[\w/-]{{1,20}}+){{0,4}}")
_LOWER_CASE_NAME = re.compile(r"(?:(?<=\bthe )|(?<=\bmy ))[a-z][\w'-]{2,30}+(?= (is an? |\w+))|\b\w{2,30}+-class")
_PROSE_LINE = re.compile(r"^(?![^\n=]*+=|[^\n:]*+:[ \t]*+\d)(?=.*[a-z] [a-z]|.*[Cc]lass).*", re.M)
_DESCRIBED = re.compile(rf"\b(?:an?|my|this)(?={_GAP}([\w/-]{{1,20}}+(?:{_GAP}[\w/-]{{1,20}}+){{0,3}}))")
_AMID_PROSE = re.compile(r"\b(?:the|my|is) ")
_LABELLED = re.compile(r" ?[:=]")
# What stands before a mention, and after it.
_QUOTED = re.compile(r"""\b(?:the|my)\s+["'_*]$""")
_CHRISTENED = re.compile(
    r"\b(?:(?:call(?:s|ed)?|(?:nick)?named|dub(?:bed)?|christened|designated)(?: it| her| them| this(?: one)?)?"
    r"|(?:known|sold|sells|marketed) as|version of|present\w{0,3}"
    r"|announc\w{1,3}|introduc\w{1,3}|give you|(?:stats|design) (?:for|of))[\s:.]+(?:(?:the|my|our|an?)\s+)?[\W_]?$"
)
_INTRODUCED = re.compile(
    r"\b(?:here|this|below|following|next|first up|try|meet|attached|result(?: is)?|based on|design for"
    r"|came up with|and (?:now|its))\b[^.]{0,30}$"
)
_PROMISED = re.compile(r"(?:\bwill|'ll|\bgoing to|\bworking on|\bnext (?:week|time))\b[^.]{0,40}$")
_OPENS = re.compile(r"(?:^|[.:!?,]\s|\n\s{0,80}\n)\s{0,80}+(?:the\s)?[\W_]?$")
_IN_PASSING = re.compile(
    r"\b(?:by|in|at|of|for|from|with|to|after|during|before|than|like|unlike|replaced?|compare|or)\s(?:the\s|an?\s)?[\W_]?$"
)
_ASIDE = r"(?: ?\([^()]{1,80}\))?"
_DEFINED = re.compile(
    rf"{_ASIDE}(?:,? (?:which )?(?:is|was) (?:an?|the|our|designed|built|intended|first)\b"
    r"|(?:,| -{1,2}) (?:an?|our) )"
)
_VERB = re.compile(rf"{_ASIDE}(?: [a-z]{{3,12}}s)?\s+(?:is|are|was|were|has|have|had|can|[a-z]{{3,12}}(?:s|ed))\b")
_GLOSSED = re.compile(r"(?::| -{1,2}) {1,2}[A-Za-z]\w*(?: [a-z]+,?){2}")  # as in `Osprey: a cutter for the Wilds`
_PARAGRAPH = re.compile(r"(?:\A|\n\s*\n|\n *+\d[.)])\s*+\Z")
_LEADS_IN = re.compile(r"[\s\W]{0,200}+\Z")


class Clues(NamedTuple):
    said: str  # all the text around the card
    known: str  # what is sure of the name already, such as `Ore Carrier`
    hint: frozenset[str]  # words that the name is likely to share
    spent: frozenset[str]  # words that named the card before


def likeliest(above: Piece, below: Piece, clues: Clues, least: int) -> list[Found]:
    """The phrase, such as `Osprey-class cutter`, that the text makes the most of; and the next, if it comes close."""
    ranked = [  # what stands far above may be about the design before
        (weight + 2 - min(4, (above.end - name.span[1]) / 600), name)
        for weight, name in _mentions(above, clues, ahead=True)
        if weight >= least + 3 * (bool(clues.known) and above.end - name.span[1] > NEAR)
    ]
    ranked += [(weight, name) for weight, name in _mentions(below, clues, ahead=False) if weight >= least]
    if not ranked:
        return []
    (most, best), *rest = sorted(ranked, key=lambda pair: -pair[0])
    fuller = (name for _, name in rest if is_classed(name.value) and words(best.value) < words(name.value))
    best = best if is_classed(best.value) else next(fuller, best)
    close = [name for weight, name in rest if weight > max(most - 2.5, FAIR + 1) and not clues.known]
    # A long post may dwell on other designs, and then introduce this one in a line.
    last = [
        name for weight, name in rest if weight > STRONG and best.span[1] < above.end - NEAR < name.span[1] < above.end
    ]
    rivals = (
        name
        for name in last + close
        if not (words(name.value) & own_words(best.value) or words(name.value) <= words(best.value))
    )
    return [best, *islice(rivals, 1)]


def described(above: Piece) -> list[Found]:
    """For want of a name, what the writer says that it is: `a cheap ore barge`."""
    for match in _DESCRIBED.finditer(above.text, max(0, len(above.text) - NEAR)):
        ends = [word.end() for word in _TOKEN.finditer(above.text, *match.span(1)) if nouns(word[0])]
        phrase = above.text[match.start(1) : ends[-1]] if ends else ""
        if words(phrase) - _VAGUE and not words(phrase) & (_LINKS - {"ton", "class", "type"}):
            return [Found(tidy(phrase), (above.start + match.start(1), above.start + ends[-1]), _FROM_PROSE)]
    return []


def _mentions(piece: Piece, clues: Clues, *, ahead: bool) -> Iterator[tuple[int, Found]]:
    """Each with its weight. Only text that stands `ahead` of a card can introduce it."""
    text = piece.text
    if not re.search("[A-Z][a-z]", text):  # with no capitals to go by, a word's place must show that it is a name
        text = _LOWER_CASE_NAME.sub(_capitalised, text)
    for start, end in islice(_phrases(text), MAX_PHRASES):
        name = text[start:end]
        own = own_words(name)
        if (own <= clues.spent and "class" not in words(name)) if own else (clues.known or len(words(name)) < 2):
            continue
        if not is_rubric(name) and (weight := _weight(text, start, end, clues, ahead=ahead)) is not None:
            start -= text[start - 1 : start] in ("'", '"') and text[start - 1] in name
            yield weight, Found(tidy(text[start:end]), (piece.start + start, piece.start + end), _FROM_PROSE)


def _weight(text: str, start: int, end: int, clues: Clues, *, ahead: bool) -> int | None:
    """How much the text treats a phrase as this design's name, or None if it does not treat it as a name at all."""
    name, before = text[start:end], text[max(0, start - 60) : start].lower()
    own, classed, kinds = own_words(name), "class" in words(name), nouns(name)
    quoted = bool(_QUOTED.search(before[-9:]) and re.search("[\"'_*]", name))
    christened = quoted or bool(_CHRISTENED.search(before))
    lead = "".join(before.split()[-1:])
    article = lead in ("the", "my", "s.s.")
    glossed = ahead and bool(_GLOSSED.match(text, end) and _PARAGRAPH.search(before)) and not key_of(name)
    defined = bool(_DEFINED.match(text, end))
    if not (classed or kinds or christened or glossed or defined or article or lead in ("a", "an")):
        return None
    if _PROMISED.search(before):
        return ANY
    introduced = christened or glossed or (ahead and bool(_INTRODUCED.search(before) or _LEADS_IN.match(text, end)))
    passing = not introduced and bool(_IN_PASSING.search(before))
    subject = bool((defined or _VERB.match(text, end)) and (text.endswith("The ", 0, start) or _OPENS.search(before)))
    alike = bool(nouns(text[start : end + 50]) & nouns(clues.known))
    repeats = min(3, max((uses(word, clues.said) - 1 for word in own), default=0))
    weight = 3 * (classed or defined) + 2 * bool(kinds) + 2 * alike + max(repeats, 0)
    weight += 3 * (subject and (article or classed or defined or repeats > 0))  # else its capital may mean nothing
    weight += 4 * introduced + 3 * christened + 4 * bool(own & clues.hint)
    weight = min(weight - 3, STRONG - 1) if passing else weight
    return max(ANY, weight - 6 * bool(own & clues.spent) - 2 * (not (article or classed or introduced)))


def _capitalised(word: re.Match[str]) -> str:
    named = word[1] is None or word[1] in NOUNS or word[1] in ("class", "air", "is a ", "is an ")
    return word[0][0].upper()[0] + word[0][1:] if named else word[0]


def _phrases(text: str) -> Iterator[tuple[int, int]]:
    """Each run of capitalised words in the prose, with the class and the kind of craft that follow it."""
    place = 0
    for line in _PROSE_LINE.finditer(text):
        while match := _CAPITALISED.search(text, max(place, line.start()), line.end()):
            match = _CAPITALISED.match(text, match.start()) or match  # it may wrap
            place = match.end()
            tokens = _TOKEN.finditer(text, match.start(), place)
            first = next((token for token in tokens if token[0].lower() not in _COMMON and token[0][:2] != "TL"), None)
            if not first or text[match.start() - 1 : match.start()].isalnum():
                continue
            before = text[max(line.start(), match.start() - 60) : match.start()]
            if _LABELLED.match(text, place) and not (_GLOSSED.match(text, place) or _AMID_PROSE.search(before)):
                continue
            start = first.start() + (first[0][0] in "\"'_*")
            place = _with_kind(text, start, place)
            yield start, place


def _with_kind(text: str, start: int, end: int) -> int:
    """Where `Osprey` ends, if it goes on as `Osprey class patrol cutter`."""
    tail, reach = _KIND.match(text, end), end
    for token in _TOKEN.finditer(text, end, tail.end() if tail else end):
        word, so_far = token[0].lower(), text[start:reach]
        if word.strip("-") == "class" or nouns(word):
            reach = token.end()
        elif word in _LINKS or nouns(so_far) or (own_words(word) and not is_classed(so_far)):
            break
    return reach
