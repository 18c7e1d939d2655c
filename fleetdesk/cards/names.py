"""Find what a design is called: in a heading above its card, in the prose, or in the mail's subject."""

import re
from itertools import islice
from typing import NamedTuple

from fleetdesk.cards import quantities
from fleetdesk.cards.labels import SECTION
from fleetdesk.cards.reading import MAX_NAME, Found, Piece

REACH = 12_000  # characters above a card in which its name is looked for

_NOUNS = (
    "ship|starship|spacecraft|craft|vessel|boat|gunboat|sdb|scout|courier|trader|merchant|freighter|liner|yacht|tender"
    "|tanker|tug|transport|shuttle|launch|gig|pinnace|cutter|lander|fighter|interceptor|bomber|corvette|frigate|escort"
    "|destroyer|cruiser|battleship|dreadnought|battlecruiser|carrier|rider|battlerider|monitor|raider|corsair|clipper"
    "|sloop|runner|seeker|surveyor|explorer|miner|barge|ferry|station|module|drone|probe|orbiter|xboat|picket|gunship"
    "|vehicle|car|truck|van|bus|tank|apc|afv|ifv|mbt|atv|raft|bike|cycle|motorcycle|sled|speeder|jeep|tractor|walker"
    "|helicopter|aircraft|plane|airplane|jet|airship|submarine|sub|hovercraft|lifeboat|hauler|packet|skiff|platform"
)
_NOUN = re.compile(rf"\b(?:{_NOUNS})s?\b", re.I)
_CLASS = re.compile(r"\w\W{1,3}class\b", re.I)
_GENERIC = re.compile(
    rf"(?:{_NOUNS}|class|type|the|an?|of|and|for|light|heavy|medium|fast|armou?red|armed|attack|assault|patrol|system"
    r"|defen[cs]e|close|free|far|fleet|strike|grav|ground|air|cargo|jump|imperial|standard|navy|naval|marines?|army"
    r"|zhodani|vargr|aslan|solomani|hiver|regency|new|another|my|some|more|two|three|design|tons?|tl\d*|\d+t?|.)s?"
)
_SMALL = {"a", "an", "the", "of", "for", "and", "or", "in", "on", "with", "de", "class", "ton", "tons", "type", "to"}
_NOT_A_NAME = re.compile(
    r"@|://|www\.|\bwr[io]tes?\b|^(?:content-\S*|mime-\S*|message-\S*|reply-\S*|hi|hello|hey|greetings|dear|thanks|cheers|regards|enjoy|ok|okay|well|here\w*|this"
    r"|i|it|designed|by|copyright|posted|from|to|cc|re|date|sent|see|end|begin|page|snip|x-\S*:|message"
    r"|reply|status|sender|organization|received|original|forwarded|area|note|p\.?s)(?![\w-])"
    r"|^(?-i:in|for|and|of|to|with|on|as)\b|\b(?:is|are|was|were|has|have|had|can|would|should|be|it|you|we)(?![\w-])"
    r"|\bdigest\b|\bmailing list|^\(c\)",
    re.I,
)
_RUBRIC = re.compile(
    r"(?:\W|\d|(?:battle rider|brilliant lances|ff&?s|fire|fusion|steel|t4|tne|bl|br|mt|ct|qsds|ssds|usp|ucp"
    r"|megatraveller|traveller|the|new era|high guard|style|format|data|stats|statistics|specs|specifications?"
    r"|design(?:er's|s)?|notes?"
    r"|history|background|description|introduction|overview|comments?|remarks|general|version|sheet|ship|starship|craft"
    r"|vehicle|profile|universal|and|for|in|weapons?|values|damage|tables?|combat|hit|locations?|surface|hits|internal"
    r"|explosions?|systems?|rating|technical|details|summary|evaluation|features|variants?|options|performance|all"
    r"|everyone|folks|fellow|travellers|tmlers"
    r"|none|cut here|long|card|information|characteristics|movement|short|medium|extreme|range)\b)*+",
    re.I,
)
_WORD = re.compile(r"[^\W_][\w'!/.-]*")
_PROPER = (
    r"(?!(?:The|This|These|That|An?|Here\S{0,3}|My|It|Its|I\S{0,3}|In|As|If|For|Each|Both|Our|One|With|TL\S{0,4})\s)"
    r"""["'_*]?[A-Z][\w'!/-]{0,30}+["'_*]?"""
)
_SPACE = r"(?:[ \t]{1,3}+|[ \t]{0,3}+\n[ \t]{0,12}+)"
_PHRASE = rf"(?:{_PROPER}{_SPACE}){{0,3}}{_PROPER}"
_IN_PROSE = re.compile(
    rf"(?<![\w'\"/-])(?:{_PROPER}{_SPACE}){{0,3}}(?:{_PROPER}(?<=-[Cc]lass)|{_PROPER}{_SPACE}(?i:class)\b)"
    rf"(?P<class>(?:(?:{_SPACE}[\w/-]{{1,20}}){{0,3}}?{_SPACE}(?i:{_NOUNS})\b)?)"
    rf"|(?<![\w'\"/-]){_PHRASE}{_SPACE}(?:(?i:air|grav|light|heavy|patrol|free|far|fast)[/ -]){{0,2}}(?i:{_NOUNS})\b"
    rf"|(?:(?<=\b[Tt]he )|(?<=called )|(?<=named )){_PHRASE}"
    rf"(?P<defined>(?=,? (?:which )?(?:is|was) (?:an?|the|designed|built|intended)\b|, an? ))?"
)
_LABEL = re.compile(r"(?<![a-z] )[A-Za-z /]{1,40}+:[ \t]{0,20}\S")
_SUBJECT_NOISE = re.compile(
    r"^(?:\W{0,3}(?:re|fwd?|tml|tne|mt|ff&?s|(?:new |another )?(?:ship |vehicle )?designs?|new ship)\s?[:\]-]\s?)+"
    r"|\s?[(\[](?:long|was|tne|mt|ff&?s|repost)[^)\]]*[)\]]?",
    re.I,
)


_UNSURE = "The name was taken from a line that may not be the title."


class _Line(NamedTuple):
    text: str
    start: int
    score: float


def words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.lower()))


def own_words(text: str) -> set[str]:
    """The words that tell this design from others of its kind."""
    return {word for word in words(text) if not _GENERIC.fullmatch(word)}


def tidy(text: str) -> str:
    text = quantities.TECH_LEVEL.sub(" ", re.sub(r"[_*]|^\s*(?i:type|name|class) ?:", "", text))
    text = re.sub(r"[(\[][ ,]*[)\]]", "", " ".join(text.split()))
    text = " ".join(re.sub(r"(?: ?,)+", ",", text).split()).strip(" ,;:.#=~+-<>/").removesuffix("(").strip()
    if text.isupper():  # short words may be initials, such as SDB
        text = re.sub(r"\b[^\W\d](?:[^\W\d]|['-]){3,}\b(?!-?\d)|\b(?:THE|CAR|AIR|FAR|TON|OF)\b", _capitals, text)
    return text


def _capitals(word: re.Match[str]) -> str:
    return "-".join(part.capitalize() for part in word[0].split("-"))


def _title_score(line: str) -> float | None:
    """How much a line looks like a design's name, or None if it cannot be one."""
    line = line.strip(" \t#*=~_+-<>:")
    if not 2 <= len(line) <= 100 or line[-1] in ",;?" or "--  " in line:
        return None
    if line.count(" ") > 9 and sum(map(str.isupper, line)) < 4:  # most prose ends here, cheaply
        return None
    bare = quantities.TECH_LEVEL.sub("", line)
    if (
        "=" in bare
        or len(re.findall(r"\S(?: {3}|\t)", bare)) > 1
        or re.search(r"\d ?:|: ?\d(?![\d,]*[ -]?t)|\d[Hh]\b", bare)
    ):
        return None
    found = _WORD.findall(bare)
    main = [word for word in found if word.lower() not in _SMALL and not word[0].isdigit()]
    if not main or len(found) > 13 or sum(map(len, main)) < len(bare.replace(" ", "")) / 4:
        return None
    if SECTION.match(line) or _RUBRIC.fullmatch(bare) or _NOT_A_NAME.search(line):
        return None
    classed, noun = bool(_CLASS.search(bare)), bool(_NOUN.search(bare))
    capitals = sum(not word[0].islower() for word in main) / len(main)
    if capitals <= 0.5 and len(found) > (9 if classed or noun else 2):
        return None
    if line[0].islower() and capitals and len(found) > 8:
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
    between, nearest = 0, None
    for index in reversed(range(len(lines))):
        line = lines[index]
        place -= len(line) + 1
        if _is_rule(line):
            continue
        score = _title_score(line) if len(line) < 200 and len(line.split()) < 16 else None
        if score is None:
            between += len(line) > 60 or not (SECTION.match(line) or _RUBRIC.fullmatch(line))
            continue
        before, below = lines[index - 1] if index else "", lines[index + 1] if index + 1 < len(lines) else ""
        if len(before.split()) > 7 and before.rstrip()[-1:].isalnum():  # it may be the last line of a paragraph
            score -= 1 if line.istitle() and _NOUN.search(line) and "." not in line else 4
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
            completes = not own_words(titles[best].text) or not _NOUN.search(titles[best].text)
            if (completes or _CLASS.search(other.text) or index < best) and ":" not in other.text:
                first, last = min(index, best), max(index, best)
    name = " ".join(tidy(titles[index].text) for index in range(first, last + 1))
    span = (titles[first].start, titles[last].start + len(titles[last].text))
    doubt = _UNSURE if titles[best].score < 3.5 else None
    return Found(name, span, doubt), nearest is not None and last >= nearest


def _is_rule(line: str) -> bool:
    return not line.strip(" \t-=_*~#+")


def in_prose(piece: Piece, hint: set[str], kind: set[str] | None) -> Found | None:
    """The phrase such as `Osprey-class cutter` that the text makes most of.

    Where the `kind` of craft is known, the phrase must name that kind, or be defined, as in `the Osprey is a`.
    """
    lowered = piece.text.lower()

    def weight(match: re.Match[str]) -> float:
        own = own_words(match[0])
        introduced = re.search(r"(?:here|this|present|below)[^.]{0,40}$", lowered[: match.start()][-60:])
        marked = match["class"] is not None or match["defined"] is not None
        repeats = min(4, max((lowered.count(word) for word in own), default=0))
        return 3 * marked + 2 * bool(_NOUN.search(match[0])) + repeats + 4 * bool(own & hint) + 3 * bool(introduced)

    phrases = [
        match
        for match in islice(_IN_PROSE.finditer(piece.text), 30)
        if own_words(match[0]) or (kind is None and len(words(match[0])) > 2)
        if not _RUBRIC.fullmatch(match[0]) and not _LABEL.match(piece.text, match.start())
        if kind is None or kind & words(match[0]) or match["defined"] is not None
    ]
    best = max(phrases, key=weight, default=None)
    span = best and (piece.start + best.start(), piece.start + best.end())
    return Found(tidy(best[0]), span, "The name comes from the prose.") if best and span else None


def _from_subject(text: str) -> Found | None:
    name = tidy(_SUBJECT_NOISE.sub("", text))
    useful = name and not _RUBRIC.fullmatch(name) and "digest" not in name.lower()
    return Found(name, (0, len(text)), "The name comes from the mail's subject.") if useful else None


def choose(
    stated: Found | None, above: Piece, below: Piece, subject: Piece | None
) -> tuple[Found | None, Piece | None]:
    """A design's name, from the card's own ID (`stated`) and the text around it; and its heading, if it has one."""
    topic = subject.read(_from_subject) if subject else None
    hint = own_words(topic.value) if topic else set()
    title, touching = heading(above, words(stated.value) - _SMALL if stated else hint) or (None, False)
    if title and stated and not touching and not (words(stated.value) - _SMALL) & words(title.value):
        opens = not above.text[: title.span[0] - above.start].strip() and not own_words(stated.value)
        title = title if opens or (_CLASS.search(title.value) and not _CLASS.search(stated.value)) else None
    line = title and Piece(above.text[title.span[0] - above.start : title.span[1] - above.start], title.span[0])
    if title and not stated and not (_NOUN.search(title.value) or _CLASS.search(title.value)):
        said = f"{above.text} {below.text} {topic and topic.value}".lower()
        alone = above.text.strip().count("\n") < 3 and touching and not hint
        sure = alone or any(said.count(word) > 1 for word in own_words(title.value))  # else it may be a greeting
        title = title._replace(doubt=None if sure else _UNSURE)
    name = _join(title, stated) if title and stated else title or stated
    if name and own_words(name.value) and (stated or not name.doubt):
        return name, line
    kind = words(name.value) - _SMALL if name and (stated or not name.doubt) else None
    other = in_prose(above, hint, kind) or in_prose(below, hint, kind)
    fits = topic and (kind is None or kind & words(topic.value) or _CLASS.search(topic.value))
    if topic and hint and fits and not (other and hint & words(other.value)):
        other = _join(other, topic) if other else topic
    if name and other:  # a bare `Heavy Cruiser` gains the name that the text gives it
        return _join(other, name)._replace(doubt=other.doubt), line
    return name or other or topic, line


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
