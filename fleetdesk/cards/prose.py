"""Find a design's name where only the prose gives it."""

import re
from itertools import islice
from typing import NamedTuple

from fleetdesk.cards.reading import Found, Piece
from fleetdesk.cards.vocabulary import NOUN, NOUNS, RUBRIC, own_words, tidy, words

_PROPER = (
    r"(?!(?:The|This|These|That|An?|Here\S{0,3}|My|It|Its|I\S{0,3}|In|As|If|For|Each|Both|Our|One|With|Unlike|Like|Most|Some|All|Try|Next|TL\S{0,4})\s)"
    r"""["'_*]?[A-Z][\w'!/-]{0,30}+["'_*]?"""
)
_SPACE = r"(?:[ \t]{1,3}+|[ \t]{0,3}+\n[ \t]{0,12}+)"
_PHRASE = rf"(?:{_PROPER}{_SPACE}){{0,3}}{_PROPER}"
_MENTION = re.compile(
    rf"(?<![\w'\"/-])(?:{_PROPER}{_SPACE}){{0,3}}(?:{_PROPER}(?<=-[Cc]lass)|{_PROPER}{_SPACE}(?i:class)\b)"
    rf"(?P<class>(?:(?:{_SPACE}(?!(?:is|was|are|of)\b)[\w/-]{{1,20}}){{0,3}}?{_SPACE}(?i:{NOUNS})\b)?)"
    rf"|(?<![\w'\"/-]){_PHRASE}{_SPACE}(?:(?i:air|grav|light|heavy|patrol|free|far|fast)[/ -]){{0,2}}(?i:{NOUNS})\b"
    rf"|(?:(?<=\b[Tt]he\s)|(?<=\b[Mm]y )|(?<=called )|(?<=call )|(?<=call it )|(?<=call her )|(?<=named )|(?<=S\.S\. ))"
    rf"{_PHRASE}"
)
_BEFORE_KIND = re.compile(
    rf"(?:(?<=\bthe )|(?<=\bmy ))[a-z][\w'-]{{2,30}}+(?= (?:(?:class|air|{NOUNS})\b|is an? ))|\b\w{{2,30}}+-class"
)
_LABEL = re.compile(r"(?<![a-z] )[A-Za-z /]{1,40}+:[ \t]{0,20}\S")
# What stands before a mention, and after it.
_INTRODUCED = re.compile(
    r"(?:\b(?:here|this|present\w{0,3}|below|following|next|first up|give you|introducing|try|meet)\b[^.]{0,30}"
    r"|\b(?:called|call|call it|call her|named|s\.s\.|version of|stats for|design (?:for|of)|based on)\s)"
    r"(?:(?:the|my)\s)?$"
)
_PROMISED = re.compile(r"(?:\bwill|'ll|\bgoing to|\bworking on|\bnext (?:week|time))\b[^.]{0,40}$")
_OPENS = re.compile(r"(?:^|[.:!?]\s|\n\s{0,80}\n)\s{0,80}+(?:the\s)?$")
_IN_PASSING = re.compile(
    r"\b(?:by|in|at|of|from|with|to|after|during|before|than|like|unlike|replaced?)\s(?:the\s|an?\s)?$"
)
_DEFINED = re.compile(r",? (?:which )?(?:is|was) (?:an?|the|designed|built|intended|first)\b|, an? |: ")
_VERB = re.compile(r"(?: [a-z]{3,12}s)? (?:is|are|was|were|has|have|had|can|[a-z]{3,12}(?:s|ed))\b")


class Mention(NamedTuple):
    name: Found
    weight: float
    central: bool  # the text introduces it, or says what it is
    classed: bool


def mentions(piece: Piece, hint: set[str], spent: set[str]) -> list[Mention]:
    """Phrases such as `Osprey-class cutter`, weighed by how much the text makes of each.

    The name is likely to share a word with `hint`, and none with `spent`, the name of the card before.
    """
    text, lowered, found = piece.text, piece.text.lower(), []
    if not re.search("[A-Z][a-z]", text):  # with no capitals to go by, a word's place must show that it is a name
        text = _BEFORE_KIND.sub(lambda word: word[0][0].upper()[0] + word[0][1:], text)
    for match in islice(_MENTION.finditer(text), 30):
        own, classed, noun = own_words(match[0]), match["class"] is not None, bool(NOUN.search(match[0]))
        labelled = _LABEL.match(text, match.start()) and not (classed or (noun and own))
        if not (own or len(words(match[0])) > 2) or RUBRIC.fullmatch(match[0]) or labelled:
            continue
        before = text[max(0, match.start() - 60) : match.start()].lower()
        promised, defined = bool(_PROMISED.search(before)), bool(_DEFINED.match(text, match.end()))
        introduced = not promised and bool(_INTRODUCED.search(before))
        passing = promised or (not introduced and bool(_IN_PASSING.search(before)))
        subject = bool(_OPENS.search(before)) and (defined or bool(_VERB.match(text, match.end())))
        repeats = min(4, max((lowered.count(word) for word in own), default=0))
        weight = 3 * (classed or defined) + 2 * noun + repeats + 4 * introduced + 2 * subject - 3 * passing
        weight += 4 * bool(own & hint) - 6 * bool(own & spent)
        span = (piece.start + match.start(), piece.start + match.end())
        central = introduced or (subject and (defined or classed or noun or repeats > 1)) or bool(own & hint)
        found.append(
            Mention(
                Found(tidy(match[0]), span, "The name comes from the prose."), weight, central, classed and not passing
            )
        )
    return found
