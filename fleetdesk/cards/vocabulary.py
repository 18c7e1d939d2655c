"""The words that names of designs are made of."""

import re

from fleetdesk.cards import quantities

NOUNS = (
    "ship|starship|spacecraft|craft|vessel|boat|gunboat|sdb|scout|courier|trader|merchant|freighter|liner|yacht|tender"
    "|tanker|tug|transport|shuttle|launch|gig|pinnace|cutter|lander|fighter|interceptor|bomber|corvette|frigate|escort"
    "|destroyer|cruiser|battleship|dreadnought|battlecruiser|carrier|rider|battlerider|monitor|raider|corsair|clipper"
    "|sloop|runner|seeker|surveyor|explorer|miner|barge|ferry|station|module|drone|probe|orbiter|xboat|picket|gunship"
    "|vehicle|car|truck|van|bus|tank|apc|afv|ifv|mbt|atv|raft|bike|cycle|motorcycle|sled|speeder|jeep|tractor|walker"
    "|helicopter|aircraft|plane|airplane|jet|airship|submarine|sub|hovercraft|lifeboat|hauler|packet|skiff|platform"
)
NOUN = re.compile(rf"\b(?:{NOUNS})s?\b", re.I)
CLASS = re.compile(r"\w\W{1,3}class\b", re.I)
_GENERIC = re.compile(
    rf"(?:{NOUNS}|class|type|the|an?|of|and|for|light|heavy|medium|fast|armou?red|armed|attack|assault|patrol|system"
    r"|defen[cs]e|close|free|far|fleet|strike|grav|ground|air|cargo|jump|imperial|standard|navy|naval|marines?|army"
    r"|zhodani|vargr|aslan|solomani|hiver|regency|new|another|my|some|more|two|three|design|yet|week|mine|ours|subsidi[sz]ed|mercenary"
    r"|provincial|exploration|exploratory|survey|recon|utility|civilian|military|passenger|modular|small|large|long"
    r"|range|orbital|space|star|wheeled|tracked|battle|support|missile|express|version|variant|revised|improved"
    r"|basic|cheap|tons?|tl\d*|\d+t?|.)s?"
)
SMALL = {"a", "an", "the", "of", "for", "and", "or", "in", "on", "with", "de", "class", "ton", "tons", "type", "to"}
RUBRIC = re.compile(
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


def words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.lower()))


def own_words(text: str) -> set[str]:
    """The words that tell this design from others of its kind."""
    return {word for word in words(text) if not _GENERIC.fullmatch(word)}


def tidy(text: str) -> str:
    text = re.sub(
        r"[_*]|^\s*(?:(?i:type|name|class|ship|designation) ?:|\d{1,2}[.)] )|(?i:[, ] ?\(?[kmb]?cr ?[\d.,]+\)?\s*$)",
        "",
        text,
    )
    text = quantities.TECH_LEVEL.sub(" ", text)
    text = re.sub(r"[(\[][ ,]*[)\]]", "", " ".join(text.split()))
    text = " ".join(re.sub(r"(?: ?,)+", ",", text).split()).strip(" ,;:.#=~+-<>/").removesuffix("(").strip()
    if text.isupper():  # short words may be initials, such as SDB
        text = re.sub(r"\b[^\W\d](?:[^\W\d]|['-]){3,}\b(?!-?\d)|\b(?:THE|CAR|AIR|FAR|TON|OF)\b", _capitals, text)
    return text


def _capitals(word: re.Match[str]) -> str:
    return "-".join(part.capitalize() for part in word[0].split("-"))
