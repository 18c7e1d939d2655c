"""Find a design's name where only the prose gives it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from fleetdesk.cards.reading import Found, Piece
from fleetdesk.cards.vocabulary import NOUNS, SMALL, is_classed, is_rubric, nouns, own_words, tidy, word_set, words

MAX_PHRASES = 150
NEAR = 1000  # characters above a card that are surely about it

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
_LABELLED = re.compile(r" ?[:=]")
# What stands before a mention, and after it.
_QUOTED = re.compile(r"""\b(?:the|my)\s+["'_*]$""")
_CHRISTENED = re.compile(
    r"\b(?:called|call(?: it| her| them| this(?: one)?)?|named|dubbed|christened|known as|version of|present\w{0,3}"
    r"|announc\w{1,3}|introduc\w{1,3}|give you|(?:stats|design) (?:for|of))[\s:.]+(?:(?:the|my|our)\s+)?[\W_]?$"
)
_INTRODUCED = re.compile(
    r"\b(?:here|this|below|following|next|first up|try|meet|attached|result is|based on|and (?:now|its))\b[^.]{0,30}$"
)
_PROMISED = re.compile(r"(?:\bwill|'ll|\bgoing to|\bworking on|\bnext (?:week|time))\b[^.]{0,40}$")
_OPENS = re.compile(r"(?:^|[.:!?,]\s|\n\s{0,80}\n)\s{0,80}+(?:the\s)?[\W_]?$")
_IN_PASSING = re.compile(
    r"\b(?:by|in|at|of|for|from|with|to|after|during|before|than|like|unlike|replaced?)\s(?:the\s|an?\s)?[\W_]?$"
)
_DEFINED = re.compile(r",? (?:which )?(?:is|was) (?:an?|the|designed|built|intended|first)\b|, (?:an?|our) ")
_VERB = re.compile(r"(?: [a-z]{3,12}s)? (?:is|are|was|were|has|have|had|can|[a-z]{3,12}(?:s|ed))\b")


class Mention(NamedTuple):
    name: Found
    weight: float
    central: bool  # the text introduces it, or says what it is
    classed: bool
    christened: bool  # the text says that this is its name
    kinds: set[str]  # the kinds of craft that it is said to be


def likeliest(
    above: Piece, below: Piece, hint: frozenset[str], spent: frozenset[str], known: str, *, firm: bool
) -> list[Mention]:
    """The phrase, such as `Osprey-class cutter`, that the text makes the most of; and the next, if it comes close.

    It is likely to share a word with `hint`, and none with `spent`, the name of the card before.
    What is `known` of the name already, such as `Ore Carrier`, asks more of a mention, the more so if it is `firm`.
    """
    if firm:
        above = above.part(max(above.start, above.end - NEAR), above.end)
    said = f"{above.text} {below.text}".lower()
    found = [  # what stands far above may be about the design before
        one._replace(weight=one.weight + 2 - min(4, (above.end - one.name.span[1]) / 600))
        for one in _mentions(above, said, hint, spent)
    ]
    found += _mentions(below, said, hint, spent)
    found = [one for one in found if not known or _adds_to(one, known, firm=firm)]
    found.sort(key=lambda one: -one.weight)
    rivals = (
        one
        for one in found[1:]
        if (one.central or one.classed)
        and one.weight > found[0].weight - 3
        and not words(one.name.value) & own_words(found[0].name.value)
        and not words(one.name.value) <= words(found[0].name.value)
    )
    return [*found[:1], *islice(rivals, 0 if known else 1)]


def _adds_to(one: Mention, known: str, *, firm: bool) -> bool:
    if not own_words(one.name.value):
        return False
    alike = bool(one.kinds & nouns(known))
    if one.christened or (alike and (one.central or one.classed)):
        return True
    return not firm and (one.central or bool(nouns(known) & nouns(one.name.value)))


def described(above: Piece) -> list[Found]:
    """For want of a name, what the writer says that it is: `a cheap ore barge`."""
    for match in _DESCRIBED.finditer(above.text, max(0, len(above.text) - NEAR)):
        ends = [word.end() for word in _TOKEN.finditer(above.text, *match.span(1)) if nouns(word[0])]
        phrase = above.text[match.start(1) : ends[-1]] if ends else ""
        if words(phrase) - _VAGUE and not words(phrase) & (_LINKS - {"ton", "class", "type"}):
            return [Found(tidy(phrase), (above.start + match.start(1), above.start + ends[-1]), _FROM_PROSE)]
    return []


def _mentions(piece: Piece, said: str, hint: frozenset[str], spent: frozenset[str]) -> Iterator[Mention]:
    text = piece.text
    if not re.search("[A-Z][a-z]", text):  # with no capitals to go by, a word's place must show that it is a name
        text = _LOWER_CASE_NAME.sub(_capitalised, text)
    for start, end in islice(_phrases(text), MAX_PHRASES):
        name, before = text[start:end], text[max(0, start - 60) : start].lower()
        own, classed, noun = own_words(name), "class" in words(name), bool(nouns(name))
        if not (own or len(words(name)) > 1) or is_rubric(name) or (own and own <= spent and not classed):
            continue
        quoted = bool(_QUOTED.search(before[-9:])) and bool(re.search("[\"'_*]", name))
        christened = quoted or bool(_CHRISTENED.search(before))
        if not (classed or noun or christened or before.split()[-1:] in (["the"], ["my"], ["s.s."])):
            continue
        defined = bool(_DEFINED.match(text, end))
        promised = bool(_PROMISED.search(before))
        introduced = not promised and (christened or bool(_INTRODUCED.search(before)))
        passing = promised or (not introduced and bool(_IN_PASSING.search(before)))
        subject = bool(_OPENS.search(before)) and (defined or bool(_VERB.match(text, end)))
        repeats = min(4, max(map(said.count, own), default=0))
        weight = 3 * (classed or defined) + 2 * noun + repeats + 4 * introduced + 2 * subject - 3 * passing
        weight += 2 * christened + 4 * bool(own & hint) - 6 * bool(own & spent)
        central = introduced or (subject and (defined or classed or noun or repeats > 1)) or bool(own & hint)
        start -= text[start - 1 : start] in ("'", '"') and text[start - 1] in name
        found = Found(tidy(text[start:end]), (piece.start + start, piece.start + end), _FROM_PROSE)
        kinds = nouns(text[start : end + 50])
        yield Mention(found, weight, central, classed and not passing, christened and not promised, kinds)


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
            if _LABELLED.match(text, place) and not re.search(
                r"\b(?:the|my|is) ", text[max(line.start(), match.start() - 60) : match.start()]
            ):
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
