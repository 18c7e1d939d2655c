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
    " lighter cargoship mothership flagship battlewagon minesweeper sweeper minehunter cruiseliner runabout capsule pod"
    " highport fort fortress outpost habitat depot buoy taxi cab buggy wagon coach limo pickup lorry"
    " trailer train locomotive scooter skycycle flyer flier glider blimp zeppelin dirigible airliner gunsled hydrofoil"
    " trawler speedboat tankette halftrack mech warbot gravtank gravbike arv rpv uav"
)
SMALL = word_set("a an the of for and or in on with de class ton tons type to")
# How writers speak of their posts, and of the setting that every design shares.
_TALK = _with_plurals(
    "i we you it its my our your me this that these those here there now then next last first second third"
    " final finally again also just only very not no yes ok is are was be as at by from so but or of to on with about"
    " what how why"
    " one two three four five few some more another other new old own real world re fwd ps follow following below above"
    " attached promised requested post posting posted repost reposted part volume vol section appendix chapter issue"
    " contest competition entry submission submitted bid challenge corrected correction errata erratum update updated"
    " revision revised redone redesign redesigned fixed converted conversion attempt try draft sample example stuff"
    " thing idea question answer reply request help warning disclaimer copyright preface conclusion discussion used"
    " using house worksheet spreadsheet calculation breakdown result total actual official quick little silly"
    " design designer note stat statistic spec specification data rule tml gdw dgp tne mt ct t4 ff ffs bl br"
    " mission purpose role builder manufacturer author source upper lower deck"
    " traveller megatraveller trav coacc striker"
)
_SETTING = word_set(
    "imperium empire coalition reformation rc rces iiss virus wilds rebellion collapse spinward marches"
)
_GENERIC = _with_plurals(
    "light heavy medium fast armored armoured armed unarmed attack assault patrol system defence defense close free far"
    " fleet strike grav ground air cargo jump imperial standard navy naval marine army zhodani vargr aslan solomani"
    " vilani darrian droyne hiver regency yet week mine subsidised subsidized mercenary"
    " provincial exploration exploratory survey recon utility civilian military passenger modular small large long"
    " range orbital space star wheeled tracked battle support missile express version variant model improved"
    " basic cheap bulk main command fuel man person seat seater troop personnel infantry general purpose"
    " high low speed luxury executive economy commercial open enclosed mobile"
).union(NOUNS, SMALL, _TALK, _SETTING)
_RUBRICS = _TALK | _with_plurals(
    "fire fusion steel qsds ssds usp ucp the a an style format history background description introduction overview"
    " comment remark general version sheet ship starship craft vehicle profile universal and for in weapon value damage"
    " table combat hit location surface internal explosion system rating technical detail summary evaluation feature"
    " variant option performance all everyone folk fellow tmler none cut long card information characteristic movement"
    " short medium extreme range welcome please wear game plan s ii iii iv"
)
_TITLES = (
    "battle rider|brilliant lances|new era|high guard|hard times|jane's|fighting ships|101 vehicles"
    "|imperial encyclopedia|referee's manual|referee's companion|player's manual|trillion credit squadron"
)
_BOOKS, _IN_BOOKS = re.compile(_TITLES), frozenset(re.split(r"\W", _TITLES))
_WORD = re.compile(r"[^\W_]+")
_FIGURE = re.compile(r".|tl\d*|\d+(?:d?t|tons?)?")
_TRAPPINGS = re.compile(  # emphasis, its number in a list, and its price
    r"[_*]|\\[_/]*|^\s*(?:#\d{1,3}[.:]?|\d{1,2}(?:[.)]|\.\d)|(?:[A-D]|[IVX]{1,4})[.)]) (?![Tt]on)"
    r"|(?i:[, ] ?\(?(?:(?:price|cost):? )?[kmb]?cr ?[\d.,]+\)?\s*$)"
)
_DESIGNATION = re.compile(r"\b[a-z]-\d+")  # such as T-72
_CLASS = re.compile(r"class\b(?<=\W.....)(?<!\bthis .....)(?<!\bthe .....)(?!:)")


@lru_cache(maxsize=256)
def words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


@lru_cache(maxsize=64)
def nouns(text: str) -> frozenset[str]:
    """The kinds of craft that it names."""
    return frozenset(noun.removesuffix("s") for noun in words(text) & NOUNS)


def is_classed(text: str) -> bool:
    """It speaks of an `Osprey class`."""
    return bool(_CLASS.search(text.lower()))


def is_christened(text: str) -> bool:
    return is_classed(text) or text.count('"') > 1


def uses(word: str, said: str) -> int:
    """How often a text uses a word as a proper noun. A long word may take an ending, as in `Ospreys`."""
    forms = {word, word.capitalize(), word.upper()} - {word.lower()}
    if len(word) > 3:
        return sum(map(said.count, forms))
    return sum(not rest[:1].isalnum() for form in forms for rest in said.split(form)[1:])


def is_repeated(name: str, said: str) -> bool:
    """Whether the post, which holds the name, uses one of its own words again as a proper noun."""
    own = own_words(name)
    return any(uses(word, said) > 1 for word in _WORD.findall(name) if word.lower() in own and not word.islower())


@lru_cache(maxsize=256)
def own_words(text: str) -> frozenset[str]:
    """The words that tell this design from others of its kind."""
    own = frozenset(word for word in words(text) - _GENERIC if not _FIGURE.fullmatch(word))
    return own.union(_DESIGNATION.findall(text.lower())) if "-" in text else own


def is_rubric(text: str) -> bool:
    """Such as `Design notes` or `Brilliant Lances stats`: it heads a part of a post, and names nothing."""
    rest = words(text) - _RUBRICS
    return all(word.isdigit() for word in (words(_BOOKS.sub("", text.lower())) & rest if rest <= _IN_BOOKS else rest))


def tidy(text: str) -> str:
    text = _TRAPPINGS.sub("", text)
    text = quantities.TECH_LEVEL.sub(" ", text)
    text = re.sub(r"[(\[][ ,]*[)\]]|\[ | \]", "", " ".join(text.split()))
    text = " ".join(re.sub(r"(?: ?,)+", ",", text).replace("( ", "(").replace(" )", ")").replace(",)", ")").split())
    text = text.strip(" ,;:.#=~+-<>/").removesuffix("(").strip()
    if text.isupper():  # short words may be initials, such as SDB
        text = re.sub(r"\b[^\W\d](?:[^\W\d]|['-]){3,}\b(?!-?\d)|\b(?:THE|CAR|AIR|FAR|TON|OF)\b", _capitals, text)
    return text


def _capitals(word: re.Match[str]) -> str:
    return "-".join(part.capitalize() for part in word[0].split("-"))
