import html
import quopri
import re
import textwrap

import msgspec
import pytest

from fleetdesk.cards.readers import read_text
from fleetdesk.rules.card import Card
from fleetdesk.rules.refusal import Refusal

SHIP, TRUCK, COURIER, LIGHTER = TYPED = "New Era ship", "New Era vehicle", "MegaTraveller", "Cepheus Engine"
DRIVES = ("maneuver", "jump")
POINTS = {"reliability": {"lifespan": 20, "drivespan": 5, "durability": 15}}
SYSTEMS = {"JD": "3H", "PP": "3H", "MD": "2h", "LS": "4H", "ELS": "2H", "FPP": "1H", "SSR": "2h"}
# fmt: off
CARDS = {
    SHIP: Card(
        name="Marrowfat-class Far Trader", rules="wear", craft="starship", tech_level=12, tons=200, price=61_250_000,
        maintenance_hours=84, power=("fusion",), locomotion=DRIVES, systems=SYSTEMS, jump=2, fuel=70, jump_fuel=30,
        purifier=True, crew=6, engineers=2),
    TRUCK: Card(
        name="Dunnock Survey Truck", rules="wear", craft="ground vehicle", tech_level=8, tons=3, price=48_300,
        maintenance_hours=3, power=("hydrocarbon",), locomotion=("contact",), fuel=0.05, crew=2),
    COURIER: Card(
        name="Pipistrelle Courier", rules="reliability", craft="starship", tech_level=13, tons=100, price=48_600_000,
        power=("fusion",), locomotion=DRIVES, jump=3, fuel=40, purifier=True, crew=3, engineers=2, extras=POINTS),
    LIGHTER: Card(
        name="Ore Lighter", craft="starship", tech_level=10, tons=300, price=88_200_000, locomotion=DRIVES, jump=2,
        fuel=72, crew=5, engineers=2),
    "Foundry twodsix actor": Card(
        name="Tern", craft="starship", tech_level=11, tons=200, price=52_500_000, locomotion=DRIVES, jump=2, fuel=44),
    "Fleetdesk's own card": Card(
        name="Pipistrelle Courier", craft="starship", tech_level=13, tons=100, price=48_600_000,
        power=("fusion",), locomotion=DRIVES, systems={"JD": "2H"}, extras=POINTS),
}
# fmt: on
HEADERS = (
    "From: Kesh <kesh@example.org>\nSubject: Another design\nTo: the list\n\nGreetings Sophonts\n\n"
    "Ilsa writes:\n> My old tub cost MCr 36 at TL 9, with 400 tons\n> displacement. Price: too high?\n\nI agree.\n\n"
)
SIGNATURE = "\n-- \nKesh\n| Captain, Free Trader Marigold | Tech Level: 3 | Cost: Cr5 |\n\n"


def quoted(text):
    return textwrap.indent(text, "> ", lambda line: True)


MISHAPS = {
    "mail": lambda text: HEADERS + text + SIGNATURE,
    "quoted twice": lambda text: HEADERS + quoted(quoted(text)) + "\nNice ship!\n",
    "posted, then quoted": lambda text: HEADERS + text + SIGNATURE + HEADERS + quoted(text),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n").replace(" ", "\xa0"),
    "wrapped": lambda text: "\n".join(textwrap.fill(line, 44, break_on_hyphens=False) for line in text.split("\n")),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "tabs lost": lambda text: re.sub(r"(?<=\w) {5,}(?=[A-Z]\w+( \w+)?:)", "", text),
    "line ends lost": lambda text: re.sub(r"(?<=\S)\n(?=.)", " ", text),
    "line ends lost without a space": lambda text: re.sub(r"(?<=\S)\n *(?=[A-Z][\w -]+:)", "", text),
    "quoted with brackets": lambda text: textwrap.indent(text, "] "),
    "stray markup": lambda text: re.sub(r"(?m)^( *)([\w -]+):", r"\1<b>\2:</b>", text).replace("\n", "<br>\n"),
    "carriage returns spelt out": lambda text: text.replace("\n", "^M\n"),
    "underlined": lambda text: re.sub(r"(?m)^( *)([\w -]+):", r"\1_\2:_", text),
    "answered line by line": lambda text: re.sub(
        r"(?m)^(?=> +(?:Maint|Loco):)", "\nToo cheap.  Price: I would say MCr 500.\n\n", quoted(text)
    ),
    "encoded": lambda text: (
        "Content-Transfer-Encoding: quoted-printable\n\n" + quopri.encodestring(text.encode()).decode()
    ),
    "markdown": lambda text: re.sub(r"(?m)^ *([\w -]+):", r"- **\1:**", text),
    "page": lambda text: "<html><script>a<b</script><p>" + html.escape(text).replace("\n", "<br>\n"),
    "preformatted": lambda text: f"<!DOCTYPE html><pre>{html.escape(text)}</pre>",
    "with an HTML copy": lambda text: f"{HEADERS}{text}\n<html><pre>{html.escape(text)}</pre></html>",
}


def facts(reading):
    return msgspec.structs.replace(reading.card, text="", figures={})


def one(text):
    (reading,) = read_text(text)
    return reading


@pytest.mark.parametrize("kind", CARDS)
def test_each_example_in_the_manual_is_read_without_doubt(examples, kind):
    reading = one(examples[kind])
    assert (facts(reading), reading.doubts) == (CARDS[kind], {})


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("kind", TYPED)
def test_a_card_survives_its_journey(examples, kind, mishap):
    assert facts(one(MISHAPS[mishap](examples[kind]))) == CARDS[kind]


@pytest.mark.parametrize("between", ["\n", SIGNATURE + HEADERS])
def test_several_cards_keep_their_own_values_and_text(examples, between):
    kinds = [*TYPED, *reversed(TYPED)]
    readings = read_text(between.join(examples[kind] for kind in kinds))
    assert [facts(reading) for reading in readings] == [CARDS[kind] for kind in kinds]
    assert [reading.card.text.strip() for reading in readings] == [examples[kind].strip() for kind in kinds]


def test_spans_point_at_the_values_and_the_original_keeps_its_quoting(examples):
    reading = one(HEADERS + quoted(examples[SHIP]))
    shown = {key: reading.source[start:end] for key, (start, end) in reading.spans.items()}
    assert [shown[key] for key in ("name", "tons", "price", "maintenance_hours", "power")] == [
        "Marrowfat-class Far Trader", "200 tons", "MCr 61.25", "84", "Fusion",
    ]  # fmt: skip
    assert reading.card.text.startswith("> Marrowfat")
    assert reading.card.figures["Cargo"] == "980 m3"


@pytest.mark.parametrize(
    ("kind", "old", "new", "key", "value"),
    [
        (SHIP, "Price:", "Prise :", "price", 61_250_000),
        (SHIP, "Price: MCr", "Price (MCr):", "price", 61_250_000),
        (SHIP, "MCr 61.25", "61.25/55.1 MCr", "price", 61_250_000),
        (SHIP, "Price:", "Price  ", "price", 61_250_000),
        (SHIP, "Displacement: 200 tons", "Displacment: 200/350 tons", "tons", 200),
        (SHIP, "Level: 12", "Level: C (hull TL 15)", "tech_level", 12),
        (SHIP, "Maint: 84", "Maintenance Points: 16,000 (90 if armed)", "maintenance_hours", 16_000),
        (SHIP, "Maint: 84\n", "", "maintenance_hours", None),
        (SHIP, "2 (420 m3 fuel)", "nil", "locomotion", ("maneuver",)),
        (SHIP, "2 (420 m3 fuel)", "J-2 (210 kl per parsec)", "jump_fuel", 30),
        (SHIP, "1 (100 MW/G)", "0", "locomotion", ("jump",)),
        (SHIP, "1 (100 MW/G)", "HEPlaR, 2G", "locomotion", DRIVES),
        (SHIP, "Fusion (57 MW/hit)", "fission, steam turbines; fusion rocket", "power", ("nuclear",)),
        (SHIP, "Power Plant: 170 MW Fusion", "170 MW fusion plant", "power", ("fusion",)),
        (COURIER, "Purification plant", "no fuel purification plant", "purifier", False),
        (SHIP, "6 (2xEngineering, 2xManeuver, 1xElectronics, 1xSteward)", "1 pilot, 3x engineers", "crew", 4),
        (SHIP, "JD-3H  PP-3H", "1-4: Cargo JD: 3H\nPower Plnt 3 x 3H;", "systems", SYSTEMS),
        (SHIP, "JD-3H", "Aux PP 1H, JD-3H", "systems", SYSTEMS | {"Aux PP": "1H"}),
        (SHIP, "plant fitted.", "plant 6h to refine. Endurance 12h.", "systems", SYSTEMS),
        (SHIP, "Maint: 84\n", "", "rules", "wear"),
        (SHIP, "duration\n", "duration\nAux Power Plant: 1 MW fuel cell\n", "power", ("fusion", "cell")),
        (SHIP, "ACCOMMODATIONS", "Armament: turret (Arcs: All;\n Crew: 0; 1 MW)\n\nACCOMMODATIONS", "crew", 6),
        (SHIP, "61.25 ", "61.25\nPrice (with launch): MCr 70 ", "price", 61_250_000),
        (SHIP, "LS-4H", "LS-1,200H", "systems", SYSTEMS | {"LS": "1200H"}),
        (SHIP, "duration\nJump Performance", "duration Jump\nPerformance", "jump", 2),
        (SHIP, "MD-(2h)", "AG, MD-(2h)", "systems", SYSTEMS | {"AG": "2h"}),
        (TRUCK, "Cr48,300", "$96,000 (Cr48,300)", "price", 48_300),
        (COURIER, "Maneuver=2, 4/8, Jump=3", "None (no jump or maneuver drive)", "locomotion", ()),
        (COURIER, "Pipistrelle Courier, Type XC, TL 13, MCr 48.6", "TL 13, MCr 48.6, Wren", "name", "Wren"),
        (TRUCK, "Size:", "Size", "tons", 3),
        (COURIER, ", 4/8, Jump=3", "\n   Jump: 4/8, Jump=3", "locomotion", DRIVES),
        (COURIER, "Maneuver=2, 4/8, Jump=3", "Tracks, turbocharged, Water Jets=9kph", "locomotion", ("contact",)),
        (COURIER, "Pipistrelle Courier, Type XC", "Courier, Type XC, Wren class", "name", "Wren class Courier"),
        (TRUCK, "kiloliters displacement = 3 tons", "cubes = 3 Displacement Tons", "tons", 3),
        (TRUCK, "W (3)", "G/T-(4)", "locomotion", ("contact", "thrust")),
        (TRUCK, "improved", "turbocharged", "locomotion", ("contact",)),
        (COURIER, "TL 13, MCr", "TL=D MCr", "price", 48_600_000),
        (COURIER, "TL 13,", "TL: 13,", "price", 48_600_000),
        (COURIER, ", MCr 48.6", "\nCost: Cr91,000 (Adj), Cr77,000 (Base)", "price", 77_000),
        (COURIER, ", TL 13", "", "tech_level", None),
        (COURIER, "Maneuver=2", "Manmeuvre=2 (Thrusters=900t)", "locomotion", DRIVES),
        (COURIER, "Maneuver=2, 4/8, Jump=3", "Maneuver: 2, Jump: 3", "locomotion", DRIVES),
        (COURIER, "Jump=3", "Jump=0", "locomotion", ("maneuver",)),
        (COURIER, "Maneuver=2, 4/8, Jump=3", "NOE=90kph", "locomotion", ("thrust",)),
        (COURIER, "Fusion=900Mw", "Fuison=900Mw, 1/2, FuelCells=1Mw", "power", ("fusion", "cell")),
        (COURIER, "Engineer=2", "Engineer=2, Maint=1", "maintenance_hours", None),
        (COURIER, "Disp=100", "Disp.=.75", "tons", 0.75),
        (COURIER, "Disp=100", "Config=Dispersed 7USL, Disp=100", "tons", 100),
        (COURIER, "30/90", "30/90 (2 days firing all batteries)", "power", ("fusion",)),
        (COURIER, "Jump=3", "Jump=-", "locomotion", ("maneuver",)),
        (SHIP, "170 MW Fusion", "None (it draws on its carrier's fusion plant)", "power", ()),
        (SHIP, "JD-3H  PP-3H  MD-(2h)", "Jump Drive (JD): 3H, Pow. Plant 3 major, MD 2 minor,", "systems", SYSTEMS),
        (TRUCK, "42 kiloliters displacement = 3 tons", "Mc (3 tons)", "tons", 3),
        (TRUCK, "W (3)", "Trk-6", "locomotion", ("contact",)),
        (COURIER, "Hull:", "Hul:", "tons", 100),
        (COURIER, "Loco:", "Loco;", "locomotion", DRIVES),
        (COURIER, "Power:", "Power=", "power", ("fusion",)),
        (COURIER, "Maneuver=2, 4/8, Jump=3", "Whls, Road=90kph", "locomotion", ("contact",)),
        (COURIER, "Maneuver=2, 4/8, Jump=3", "None (a tug with Maneuver=1 tows it)", "locomotion", ()),
        (SHIP, "Tech Level: 12", "Tech Level  12", "tech_level", 12),
        (SHIP, "Maint:", "Maint::", "maintenance_hours", 84),
        (TRUCK, "W (3)", "W (3)\n\nWorksheet\nJump Drive: 42 m3", "locomotion", ("contact",)),
    ],
)
def test_other_authors_habits(examples, kind, old, new, key, value):
    assert old in examples[kind]
    reading = one(examples[kind].replace(old, new))
    assert getattr(reading.card, key) == value
    assert key not in reading.doubts


@pytest.mark.parametrize(
    ("kind", "old", "new", "key", "value"),
    [
        (SHIP, "2,800 m3", "28,000 m3", "tons", 200),
        (SHIP, "MCr 61.25", "61.25", "price", 61_250_000),
        (SHIP, "MCr 61.25", "MCr 61,250", "price", 61_250_000_000),
        (SHIP, "Level: 12", "Level: 120", "tech_level", None),
        (SHIP, "Far Trader", "Far Trader, TL-14", "tech_level", 12),
        (SHIP, "Maint: 84", "Maint: 12 hours/day", "maintenance_hours", 12),
        (TRUCK, "Power: 0.3 MW improved internal combustion", "Fuel Type: diesel", "power", ("hydrocarbon",)),
        (SHIP, "Fusion", "Antimatter", "power", ()),
        (SHIP, "PP-3H", "PP-3H PP-5H", "systems", SYSTEMS),
        (SHIP, "Maint: 84", "Maint:   84     97", "maintenance_hours", 84),
        (SHIP, "plant fitted.", "plant fitted. Errata: the price should be MCr 58.", "price", 61_250_000),
        (SHIP, "G-Rating: 1 (100 MW/G)\n", "", "locomotion", ("jump",)),
        (SHIP, "Jump Performance: 2 (420 m3 fuel)\n", "", "locomotion", ("maneuver",)),
        (COURIER, "48.6", "48.6 {51.2}", "price", 48_600_000),
        (COURIER, "48.6", "48.6 bare, MCr 70 with fighters", "price", 48_600_000),
        (COURIER, "TL 13", "TL 13/14", "tech_level", 13),
        (COURIER, "Disp=100", "Disp=2x50", "tons", 2),
        (COURIER, "900Mw", "900Mw (batteries are an option)", "power", ("fusion", "cell")),
        (COURIER, "Jump=3", "jump capable with a tender", "locomotion", DRIVES),
        (COURIER, "Disp=100", "Disp=1,000", "tons", 1000),
        (COURIER, "Maneuver=2", "Warp=2", "locomotion", ("jump",)),
        (COURIER, "Reliabl: 40", "Reliabl: 45", "extras", POINTS),
    ],
)
def test_what_does_not_add_up_is_doubted(examples, kind, old, new, key, value):
    reading = one(examples[kind].replace(old, new))
    assert (getattr(reading.card, key), list(reading.doubts)) == (value, [key])


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Here is the Osprey-class cutter, which I drew up\nlast night.\n", "Osprey-class cutter"),
        ("Subject: Re: Gannet (long)\n\nAs promised, and with all the errata applied:\n", "Gannet"),
        ("THE FAR-AND-WIDE CLASS SDB\nDesigned by Kesh\n", "The Far-And-Wide Class SDB"),
        ("Ship Name: Été\n", "Été"),
        ("Tern Class Scout\n\nT4 Data\nTons: 200  Cost: 61 MCr\nTech Level: 12\n\nTNE Data\n", "Tern Class Scout"),
        ("Subject: Two ships\n\nFirst up is the Gannet, a small trader for the Wilds.\n", "Gannet"),
        ("Gannet: 200 ton trader\n", "Gannet: 200 ton trader"),
        ("I-400 Class Tender\n", "I-400 Class Tender"),
        ("G A N N E T   C L A S S\n", "Gannet Class"),
        ("+--------------+\n| Gannet Class |\n+--------------+\n", "Gannet Class"),
        ("Design #14: Gannet Trader - by Kesh (kesh@example.org)\n", "Gannet Trader"),
        ("My players wanted a trader, so I drew up this one, which I call Gannet.\n", "Gannet"),
        ("> What of the Tern class scout?\n> Ilsa\n\nToo small. Instead, I give you the Gannet:\n", "Gannet"),
        (
            "Subject: Gannet Trader\n\nMost of them are guarded by a Tern class escort when they cross the rift.\n",
            "Gannet Trader",
        ),
        ("here is the gannet class trader, which i drew up last night. enjoy.\n", "Gannet class trader"),
        ("The Guild builds them at Ebekhar. Crews call them Gannets.\n", "Gannets"),
        ("This is my entry for the March contest.\n\nWe present the _Gannet_, our new trader.\n", "Gannet"),
        ("Over the weekend I did a 200 ton mining ship. No name yet.\n", "200 ton mining ship"),
        ("Gannet Skimmer\n\nCarried by the Tern class.\n", "Gannet Skimmer"),
        ("G-12B Gannet (missile version)\n", "G-12B Gannet (missile version)"),
        ("Tern Class Modules\n\nEach of them fits the spine.\n\nTroop Module\n", "Tern Class Modules (Troop Module)"),
        ("Cheap Trader\n\nChanges:\n - Smaller Power Plant\n - No Air Raft\n\n", "Cheap Trader"),
        ("the ultimate pirate ship\n\n", "the ultimate pirate ship"),
        ("Type 42\n", "Type 42"),
        ("Design Name: Gannet\nDate: 3 May 1201\n", "Gannet"),
        ("I have dubbed her Gannet. Compare the Tern class, which is dearer.\n", "Gannet"),
        ("Contest Entry\n\nWe call it the Gannet, since it dives.\n\nFinal Version Follows\n", "Gannet"),
        ("From: Ilsa Renn <i@example.org>\nSubject: Gannet\n\nNo notes today.\n\nIlsa Renn\n", "Gannet"),
        ("Gannet -- a cheap hull for the ore trade, and my answer to all\nthe talk of costs.\n", "Gannet"),
        ("Renn Yards\nGANNET\nOre Trader (80 dT, TL12)\n", "Renn Yards Gannet Ore Trader (80 dT)"),
        ("Subject: Gannet class\n\nBow Section\n\nThe Bow is armoured.\n", "Bow Section (Gannet class)"),
        ("", "Unnamed design"),
    ],
)
def test_where_a_name_may_stand(examples, above, name):
    assert one(above + examples[SHIP].partition("\n")[2]).card.name == name


def test_a_heading_completes_a_generic_craft_id(examples):
    text = "Pipistrelle class Fast Packet TL13\n\n" + examples[COURIER].replace("Pipistrelle ", "")
    assert one(text).card.name == "Pipistrelle class Fast Packet (Courier)"


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("", "Courier, Type XC"),
        ("Example\n\n", "Courier, Type XC"),
        ("#35 Border Worlds Wren\n\n", "Border Worlds Wren (Courier)"),
        ("Ship Name: ISS Wren\n\n", "ISS Wren (Courier)"),
        ('I call this one "Wren". It is cheap.\n\n', '"Wren" (Courier)'),
        ("Wren Mail Boat TL13\n\nThe Navy has bought many of them.\n\n", "Wren Mail Boat (Courier)"),
        ("Subject: MT: Wren redone\n\nComments welcome\n\n", "Wren redone (Courier)"),
    ],
)
def test_what_a_generic_craft_id_gains(examples, above, name):
    assert one(above + examples[COURIER].replace("Pipistrelle ", "")).card.name == name


def test_a_variant_is_named_after_the_design_above(examples):
    variant = "\nArmed version\n" + examples[SHIP].partition("\n")[2].replace("61.25", "64")
    assert read_text(examples[SHIP] + variant)[1].card.name == "Marrowfat-class Far Trader (Armed version)"


def test_a_bare_kind_follows_on_from_the_design_that_its_notes_name(examples):
    second = "\nBulk Carrier\n\nThis is a Marrowfat with no cabins.\n" + examples[SHIP].partition("\n")[2]
    assert read_text(examples[SHIP] + second)[1].card.name == ("Marrowfat-class Far Trader (Bulk Carrier)")


def test_the_sentence_that_leads_into_a_card_names_that_card(examples):
    card = examples[COURIER].replace("Pipistrelle ", "")
    readings = read_text(f"The first is the Wren, a cheap one.\n\n{card}\nThe dear one is sold as the Rook:\n\n{card}")
    assert [reading.card.name for reading in readings] == ["Wren (Courier)", "Rook (Courier)"]


COLUMNS = """Tern class Scout

                  Unarmed       Armed
Displacement:     100 tons      100 tons
Price:            MCr 41        MCr 45.5
Tech Level:       13
Power Plant:      90 MW fusion
Jump Performance: 2             0
G-Rating:         1             3
Maint:            30            34
"""


def test_variants_side_by_side_are_designs_of_their_own():
    readings = read_text(COLUMNS)
    cards = [reading.card for reading in readings]
    assert [(card.name, card.price, card.tech_level, card.maintenance_hours, card.locomotion) for card in cards] == [
        ("Tern class Scout (Unarmed)", 41_000_000, 13, 30, DRIVES),
        ("Tern class Scout (Armed)", 45_500_000, 13, 34, ("maneuver",)),
    ]
    assert [reading.source[slice(*reading.spans["price"])] for reading in readings] == ["MCr 41", "MCr 45.5"]
    assert not any(reading.doubts for reading in readings)


@pytest.mark.parametrize(
    "table",
    [
        "JD   PP   MD    LS   ELS  FPP  SSR\n3H   3H   (2h)  4H   2H   1H   (2h)",
        "System\tJump Drive\tPower Plant\tMD\tLS\n----\nHits\t3H\t3H\t2h\t4H\n\nELS FPP SSR\n2H 1H 2h",
        "3H Jump Drive, 3H Power Plant, (2h) MD, 4H Life Support,\n2H ELS, 1H FPP, (2h) SSR",
        "3H JD\n3H PP\n2h MD\n4H LS\n2H ELS\n1H FPP\n2h SSR",
    ],
)
def test_capacities_may_stand_below_or_before_their_systems(examples, table):
    reading = one(examples[SHIP].partition("JD-3H")[0] + table)
    assert (reading.card.systems, reading.doubts) == (SYSTEMS, {})


def test_a_value_from_far_below_the_card_is_doubted(examples):
    card = examples[COURIER].replace(", MCr 48.6", "")
    reading = one(f"{card}\nIts turret is a relic.\n\nCost: MCr 2\n")
    assert (reading.card.price, list(reading.doubts)) == (2_000_000, ["price"])


def test_each_card_takes_the_name_in_its_own_notes(examples):
    card = examples[COURIER].replace("Pipistrelle ", "")
    readings = read_text("".join(f"{card}\nThe {name} was first built in 1102.\n\n" for name in ("Wren", "Rook")))
    assert [reading.card.name for reading in readings] == ["Wren (Courier)", "Rook (Courier)"]


@pytest.mark.parametrize(
    ("kind", "below"),
    [
        (COURIER, "CraftID: name, type, TL, price\nHull: points, displacement\nPower: points, type\n"),
        (COURIER, "I had this before:\n>CraftID: Pipistrelle Courier, TL 13, MCr 44\n>Hull: 90/225, Disp=100\n"),
        (COURIER, "Subcraft: CraftID: Gig, TL15, MCr 14\nOther: Cargo=2kl\n"),
        (COURIER, "The CraftID: line should give TL 15, and the Hull: line 90/225.\n"),
        (SHIP, "Marrowfat-class Far Trader\nSize: 200   TL: 12  Price: 61\nG-Turns: 44  Target Size: S\n"),
        (SHIP, "Missile\nDisplacement: 0.5 tons\nPrice: MCr 1.25\nG-Turns: 12/12\n"),
        (TRUCK, "Missile\nTech Level: 8\nPrice: Cr900\nSize: 0.1 m3\nMass: 9 kg\nPower: battery\nLength: 1 m\n"),
    ],
)
def test_a_blank_form_a_scrap_or_a_weapon_is_no_second_card(examples, kind, below):
    assert facts(one(f"{examples[kind]}\n{below}")) == CARDS[kind]


def test_a_worksheet_below_a_card_is_no_second_card(examples):
    sheet = "\nSuspension:\nTL: 6\nVolume: 8\nMass: 2\nPrice: 900\n\nEngine\nVolume: 1\nMass: 1\nPower: 0.3\nMaint: 3\n"
    assert facts(one(examples[TRUCK] + sheet * 2)) == CARDS[TRUCK]


@pytest.mark.parametrize("text", ["", HEADERS + SIGNATURE, "The CraftID: line comes first.", '{"type": "traveller"}'])
def test_text_without_a_card_is_said_to_hold_none(text):
    with pytest.raises(Refusal, match="holds no design card"):
        read_text(text)


def test_an_own_card_survives_a_web_page(examples):
    kind = "Fleetdesk's own card"
    assert facts(one(examples[kind].replace(" ", "\xa0").replace("\n", "\r"))) == CARDS[kind]
