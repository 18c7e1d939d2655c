"""The words that names of designs are made of."""

import re
from functools import lru_cache

from fleetdesk.cards import quantities


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _with_plurals(text: str) -> frozenset[str]:
    return frozenset(word + ending for word in text.split() for ending in ("", "s"))


NOUNS = _with_plurals(
    "ship starship spacecraft craft vessel boat gunboat sdb scout courier trader merchant freighter liner yacht tender"
    " tanker tug transport shuttle launch gig pinnace cutter lander fighter interceptor bomber corvette frigate escort"
    " destroyer cruiser battleship dreadnought dreadnaught battlecruiser carrier rider battlerider monitor raider"
    " corsair clipper sloop runner seeker surveyor explorer miner barge ferry station module drone probe orbiter xboat"
    " picket gunship vehicle car truck van bus tank apc afv ifv mbt atv raft bike cycle motorcycle sled speeder jeep"
    " tractor walker helicopter aircraft plane airplane jet airship submarine sub hovercraft lifeboat hauler packet"
    " skiff platform spaceplane skimmer intruder warship prospector minelayer dropship troopship gcarrier aircar"
    " airraft ambulance limousine sedan trainer crawler artillery howitzer satellite robot"
)
SMALL = word_set("a an the of for and or in on with de class ton tons type to")
_GENERIC = _with_plurals(
    "light heavy medium fast armored armoured armed unarmed attack assault patrol system defence defense close free far"
    " fleet strike grav ground air cargo jump imperial standard navy naval marine army zhodani vargr aslan solomani"
    " vilani darrian droyne hiver regency new another my some more two three design yet week mine our"
    " subsidised subsidized mercenary"
    " provincial exploration exploratory survey recon utility civilian military passenger modular small large long"
    " range orbital space star wheeled tracked battle support missile express version variant model revised improved"
    " basic cheap bulk main command fuel"
).union(NOUNS, SMALL)
_RUBRICS = _with_plurals(
    "br bl ff ffs fire fusion steel t4 tne mt ct qsds ssds usp ucp megatraveller traveller the style format data stat"
    " statistic spec specification design designer note history background description introduction overview comment"
    " remark general version sheet ship starship craft vehicle profile universal and for in weapon value damage table"
    " combat hit location surface internal explosion system rating technical detail summary evaluation feature variant"
    " option performance all everyone folk fellow tmler none cut here long card information characteristic movement"
    " short medium extreme range example welcome please wear game rule deck plan s"
)
_GAMES = re.compile("battle rider|brilliant lances|new era|high guard")
_WORD = re.compile(r"[^\W_]+")
_FIGURE = re.compile(r".|tl\d*|\d+(?:d?t|tons?)?")
_TRAPPINGS = re.compile(  # emphasis, its number in a list, and its price
    r"[_*]|^\s*(?:#\d{1,3}[.:]?|\d{1,2}(?:[.)]|\.\d)|[A-D][.)]) (?![Tt]on)"
    r"|(?i:[, ] ?\(?(?:(?:price|cost):? )?[kmb]?cr ?[\d.,]+\)?\s*$)"
)
_DESIGNATION = re.compile(r"\b[a-z]-\d+")  # such as T-72
_CLASS = re.compile(r"class\b(?<=\W.....)(?<!\bthis .....)(?<!\bthe .....)(?!:)")


@lru_cache(maxsize=256)
def words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


def nouns(text: str) -> set[str]:
    """The kinds of craft that it names."""
    return {noun.removesuffix("s") for noun in words(text) & NOUNS}


def is_classed(text: str) -> bool:
    """It speaks of an `Osprey class`."""
    return bool(_CLASS.search(text.lower()))


def is_repeated(name: str, said: str) -> bool:
    """Whether the post, which holds the name, uses one of its own words again as a proper noun."""
    own = own_words(name)
    proper = (word for word in _WORD.findall(name) if word.lower() in own and not word.islower())
    return any(sum(map(said.count, {word, word.capitalize(), word.upper()})) > 1 for word in proper)


@lru_cache(maxsize=256)
def own_words(text: str) -> frozenset[str]:
    """The words that tell this design from others of its kind."""
    own = frozenset(word for word in words(text) - _GENERIC if not _FIGURE.fullmatch(word))
    return own.union(_DESIGNATION.findall(text.lower())) if "-" in text else own


def is_rubric(text: str) -> bool:
    """Such as `Design notes` or `Brilliant Lances stats`: it heads a part of a post, and names nothing."""
    return all(word.isdigit() for word in words(_GAMES.sub("", text.lower())) - _RUBRICS)


def tidy(text: str) -> str:
    text = _TRAPPINGS.sub("", text)
    text = quantities.TECH_LEVEL.sub(" ", text)
    text = re.sub(r"[(\[][ ,]*[)\]]|\[ | \]", "", " ".join(text.split()))
    text = " ".join(re.sub(r"(?: ?,)+", ",", text).split()).strip(" ,;:.#=~+-<>/").removesuffix("(").strip()
    if text.isupper():  # short words may be initials, such as SDB
        text = re.sub(r"\b[^\W\d](?:[^\W\d]|['-]){3,}\b(?!-?\d)|\b(?:THE|CAR|AIR|FAR|TON|OF)\b", _capitals, text)
    return text


def _capitals(word: re.Match[str]) -> str:
    return "-".join(part.capitalize() for part in word[0].split("-"))
