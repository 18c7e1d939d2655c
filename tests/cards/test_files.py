import zipfile

import pytest
from pypdf import PdfWriter

from fleetdesk.cards import readers
from fleetdesk.cards.readers import Unmatched, card_files, read_file, read_text
from fleetdesk.rules.refusal import Refusal

ROWS = [["Our fleet"], [], ["Name", "TL", "Price (MCr)", "Qty"], ["Étoile", 12, 1.125, 2], ["Total", "", 1.125, 2]]


def saved(folder, name, data):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder / name


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def xlsx(path, rows, first_row=1):
    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    data = "".join(
        f'<row r="{n}">{"".join(cell("ABCDZ"[at] + str(n), value) for at, value in enumerate(row))}</row>'
        for n, row in enumerate(rows, first_row)
    )
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="a" Type="{}/{}" Target="{}"/></Relationships>'
    members = {
        "_rels/.rels": link.format(kind, "officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets><sheet name="A" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": link.format(kind, "worksheet", "worksheets/sheet1.xml"),
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{data}</sheetData></worksheet>",
    }
    return zipped(path, members)


def ods(path, rows):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    data = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<office:spreadsheet><table:table table:name="A">{data}</table:table></office:spreadsheet>',
    }
    return zipped(path, members)


def pdf(path, text):
    from PySide6.QtGui import QPdfWriter, QTextDocument

    document = QTextDocument()
    document.setHtml(f"<pre>{text}</pre>")
    document.setPageSize(document.size())
    document.print_(QPdfWriter(str(path)))
    return path


def test_the_list_in_the_manual(examples):
    ship, mule = read_text(examples["Fleet list"])
    assert (ship.card.price, ship.card.locomotion, ship.wear) == (37_500_000, ("maneuver", "jump"), 5)
    assert (mule.card.price, mule.card.power, mule.card.craft, mule.copies) == (
        24_000, ("hydrocarbon",), "ground vehicle", 6,
    )  # fmt: skip
    assert mule.source[slice(*mule.spans["price"])] == "0.024"


@pytest.mark.parametrize(
    "make",
    [
        lambda folder: xlsx(folder / "a.xlsx", ROWS),
        lambda folder: ods(folder / "a.ods", ROWS),
        lambda folder: saved(
            folder, "a.csv", "Flotte;;\r\n\r\nNAME;tl;Price MCr;Copies\r\nÉtoile;12;1,125;2\r\n;;;\r\n"
        ),
        lambda folder: saved(folder, "a.csv", 'Ship,TL,Cost,Qty\nÉtoile,C,"1,125,000",2\n'.encode("cp1252")),
        lambda folder: saved(folder, "a.txt", "Name\tTL\tPrice\tQty\nÉtoile\t12\tMCr 1.125\t2\n".encode("utf-16")),
        lambda folder: saved(folder, "a.txt", "```csv\nName,TL,Price,Qty\n,,MCr,\nE\u0301toile,12.0,$1.125,2\n```\n"),
        lambda folder: saved(folder, "a.md", "|Name|TL|MCr|Qty|\n|---|---|---|---|\n|Étoile|12|1.125|2|\n"),
        lambda folder: saved(
            folder, "a.html", "<table><tr><th>Name<th>TL<th>MCr<th>Qty<tr><td>&Eacute;toile<td>12<td>1.125<td>2</table>"
        ),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, make):
    (row,) = read_file(make(tmp_path))
    assert (row.card.name, row.card.tech_level, row.card.price, row.copies) == ("Étoile", 12, 1_125_000, 2)


def test_a_bad_cell_is_left_empty_with_a_doubt():
    (row,) = read_text("Name,Tons,Wear\nMule,heavy,-1\n")
    assert (row.card.tons, row.wear, set(row.doubts)) == (None, None, {"tons", "wear"})


def test_a_decimal_mark_that_the_list_does_not_settle_is_doubted():
    assert "tons" in read_text("Name;Tons\nMule;1.250\n")[0].doubts
    settled = read_text("Name;Tons\nMule;1.250\nCart;0,5\n")[0]
    assert (settled.card.tons, settled.doubts) == (1250, {})


def test_unknown_columns_are_matched_by_hand(tmp_path):
    path = saved(tmp_path, "flotte.csv", "Schiff,Stufe\nMule,7\n")
    with pytest.raises(Unmatched, match=r"flotte\.csv.*Schiff, Stufe") as refusal:
        read_file(path)
    table = refusal.value.fleet_list
    assert (table.headers, table.columns) == (("Schiff", "Stufe"), (None, None))
    (row,) = table.matched({0: "name", 1: "tech_level"}).readings()
    assert (row.card.name, row.card.tech_level) == ("Mule", 7)


def test_a_pdf_reads_like_its_text(qapp, tmp_path, examples):
    for text in (text for title, text in examples.items() if title.startswith(("New Era", "MegaTraveller"))):
        (printed,), (typed,) = read_file(pdf(tmp_path / "a.pdf", text)), read_text(text)
        for key in ("name", "tons", "price", "tech_level", "maintenance_hours", "systems", "power", "locomotion"):
            assert getattr(printed.card, key) == getattr(typed.card, key)


def test_a_pdf_keeps_its_numbers_whole_and_its_lines_apart(qapp, tmp_path):
    text = "CraftID: Wren, TL=10, MCr=30.05\nHull: 90/225, Disp=100, Config=Needle-\nPower: 3/6, Fusion=700MW"
    (read,) = read_file(pdf(tmp_path / "a.pdf", text))
    assert (read.card.tech_level, read.card.price, read.card.tons) == (10, 30_050_000, 100)
    assert read.source.splitlines() == text.splitlines()


def test_a_pdf_keeps_variants_in_their_columns(qapp, tmp_path):
    rows = [
        ("", "Mark I", "Mark II"),
        ("Displacement:", "50 tons", "60 tons"),
        ("Hull Armor:", "10", "20"),
        ("Price:", "MCr 20", "MCr 31"),
        ("Tech Level:", "12", "13"),
        ("Maint:", "20", "105"),
    ]
    text = "𝔸 𝔸 𝔸\n\nWren class Cutter\n\n" + "\n".join(f"{label:16}{first:9}{second}" for label, first, second in rows)
    cards = [read.card for read in read_file(pdf(tmp_path / "a.pdf", text))]
    assert [(card.tons, card.maintenance_hours) for card in cards] == [(50, 20), (60, 105)]


def test_a_locked_pdf_says_so(qapp, tmp_path):
    writer = PdfWriter(clone_from=pdf(tmp_path / "a.pdf", "A card"))
    writer.encrypt("secret")
    writer.write(tmp_path / "locked.pdf")
    with pytest.raises(Refusal, match="locked with a password"):
        read_file(tmp_path / "locked.pdf")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no design card"),
        (bytes(range(256)) + b"\0" * 9, "not text"),
        (b"%PDF-1.4 rubbish", "damaged PDF"),
        (b"PK\x03\x04rubbish", "not a readable"),
        (b'{"name": ', "JSON"),
        (b"Name,Price,Cost\nMule,1,2\n", "both give price"),
        (b"[[card]]\nname = \n", "line 2"),
        (b'[[card]]\nname = "A"\ncolour = 1\n', "colour"),
        (b'[[card]]\nname = "A"\ntech_level = 99\n', "tech_level"),
        pytest.param(b" " * (readers.MAX_TEXT + 1), "10 MB", id="large"),
        pytest.param(b"Name,TL\n" + b"A,1\n" * 11_000, "10,000", id="long"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, data, cause):
    with pytest.raises(Refusal, match=rf"odd\.txt.*{cause}"):
        read_file(saved(tmp_path, "odd.txt", data))


def test_a_missing_file_and_a_vast_sheet_are_refused(tmp_path):
    with pytest.raises(Refusal, match=r"gone\.txt"):
        read_file(tmp_path / "gone.txt")
    with pytest.raises(Refusal, match="cells"):
        read_file(xlsx(tmp_path / "a.xlsx", [[1, 2, 3, 4, 5]], first_row=1_000_000))


def test_a_folder_gives_each_likely_file_once(tmp_path):
    (tmp_path / "more").mkdir()
    wanted = [saved(tmp_path, name, "") for name in ("a.TXT", "more/b.json")]
    for name in ("deck.png", ".hidden.txt", "~$lock.xlsx"):
        saved(tmp_path, name, "")
    assert card_files([tmp_path, wanted[0]]) == wanted
