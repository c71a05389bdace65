"""Entrant lists as people save them."""

from io import BytesIO, StringIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from tournaments import lists
from tournaments.models import Tournament

NAMES = ["Łucja Żółć", "Jan Kowalski", "Staś Bąk"]
POLISH = "Lp.;Imię;Nazwisko;Klub\r\n1;Łucja;Żółć;UKS\r\n2;Jan;Kowalski;\r\n3;Staś;Bąk;UKS\r\n"
TEXTS = {
    "plain lines": "Łucja Żółć\nJan Kowalski\nStaś Bąk",
    "numbered lines": "1. Łucja Żółć\n2) Jan Kowalski\n- Staś Bąk\n",
    "stray spaces": "\n  Łucja\u00a0 Żółć \r\r\u200bJan Kowalski\rStaś Bąk\r\r",
    "a code fence": "```csv\nName\nŁucja Żółć\nJan Kowalski\nStaś Bąk\n```",
    "a break in a cell": 'Name\n"Łucja\nŻółć"\n"Jan Kowalski";\nStaś Bąk;;',
    "one headed column": "Zawodnik\nŁucja Żółć\nJan Kowalski\nStaś Bąk",
    "a title and no heading": "Lista startowa\n\nŁucja Żółć\nJan Kowalski\nStaś Bąk",
    "commas": 'Club,Player name\n"Wola, Warsaw",Łucja Żółć\nA,"Jan Kowalski" \nB,Staś Bąk',
    "tabs": "Surname\tFirst name\nŻółć\tŁucja\nKowalski\tJan\nBąk\tStaś",
    "name and surname": "NAME,SURNAME\nŁucja,Żółć\nJan,Kowalski\nStaś,Bąk",
    "a title and empty rows": f"Zawodnicy;;;\r\n;;;\r\n{POLISH};;;\r\n4;;;\r\nRazem: 3;;;\r\n",
    "a declared separator": f"sep=;\r\n{POLISH}",
    "a repeated heading": "Imię;Nazwisko\nŁucja;Żółć\nImię;Nazwisko\nJan;Kowalski\nStaś;Bąk",
    "two columns and no heading": "Łucja;Żółć\nJan;Kowalski\nStaś;Bąk",
    "extra columns and no heading": "1,Łucja Żółć,UKS\n2,Jan Kowalski,\n3,Staś Bąk,UKS",
    "a first row with no club": "Łucja Żółć;\nJan Kowalski;UKS\nStaś Bąk;UKS",
    "a question": "Twoje imię i nazwisko\nŁucja Żółć\nJan Kowalski\nStaś Bąk",
    "children": "Imię dziecka;Nazwisko dziecka\nŁucja;Żółć\nJan;Kowalski\nStaś;Bąk",
    "members": "Member;Club\nŁucja Żółć;A\nJan Kowalski;B\nStaś Bąk;C",
    "a plain title, set apart": "Friday\n\nPlayer\nŁucja Żółć\nJan Kowalski\nStaś Bąk",
    "a plain title over two columns": "Piątek;\nŁucja;Żółć\nJan;Kowalski\nStaś;Bąk",
    "one line": "Łucja Żółć, Jan Kowalski, Staś Bąk",
    "a stray tab": "Łucja Żółć\nJan\tKowalski\nStaś Bąk",
    "a stray tab among commas": "Łucja,Żółć\nJan\t,Kowalski\nStaś,Bąk",
    "one row with a club": "Łucja Żółć\nJan Kowalski\tUKS\nStaś Bąk",
    "a form's answers": "Czas,Imię i nazwisko (pełne):\n1,Łucja Żółć\n2,Jan Kowalski\n3,Staś Bąk",
}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def zipped(name, content):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.fixture
def event(over_the_board):
    return over_the_board(["Ola"], start=False, maxEntrants=5)


@pytest.fixture
def read(event):
    tournament = Tournament.objects.get(pk=event.id)
    return lambda data: lists.read_file(
        data.encode() if isinstance(data, str) else data, tournament
    )


def test_every_layout_gives_the_same_names(read):
    found = {layout: read(text) for layout, text in TEXTS.items()}
    assert {layout: (each.names, each.problems) for layout, each in found.items()} == dict.fromkeys(
        TEXTS, (NAMES, [])
    )


def test_every_encoding_gives_the_same_names(read):
    encodings = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250", "iso8859-2")
    found = {encoding: read(POLISH.encode(encoding)).names for encoding in encodings}
    assert found == dict.fromkeys(encodings, NAMES)


def test_a_workbook_is_read_from_the_sheet_that_has_the_list(read):
    rows = [["Wieczór"], [], *([None, *line.split(";")] for line in POLISH.split("\r\n"))]
    found = read(workbook(Info=[["Start at six"], ["Bring a pen"]], Lista=rows))
    assert (found.names, found.problems) == (NAMES, [])
    assert [str(note) for note in found.notes] == [
        "Only the sheet “Lista” was read.",
        "Line 1: “Wieczór” was skipped, as it does not look like an entrant.",
    ]


def test_odd_names_stay_as_they_are(read):
    names = ["=1+1", "<b>", 'Jan "Szybki" Lis', "Smith, Jr."]
    assert read("\n".join(names)).names == names
    assert read("Name\nLis, Jan\nBąk, Staś").names == ["Lis, Jan", "Bąk, Staś"]


def test_a_name_that_is_also_a_heading_or_a_total_loses_nobody_unsaid(read):
    assert read("Tom\nAnna\nNick\nBob").names == ["Tom", "Anna", "Nick", "Bob"]
    assert read("Ewa;Lis\nAdam;Gracz\nJan;Wilk").names == ["Ewa Lis", "Adam Gracz", "Jan Wilk"]
    assert read("Nazwisko;Imię\nSuma;Jan\nSuma;1").names == ["Jan Suma"]
    assert read("Name\nNick\nTom").names == ["Nick", "Tom"]
    for text, note in {
        "Nick\nTom\nAnna": "Line 1: “Nick” was taken as a heading.",
        "Name;;Name\nTom;;Eve\nAnna;;Bob": "Line 1: Only the first column headed “Name”",
    }.items():
        found = read(text)
        assert found.names == ["Tom", "Anna"]
        assert note in str(found.notes[0])


def test_a_sheet_of_names_with_no_heading_is_told_from_a_sheet_of_notes(read):
    content = workbook(Info=[["Start at six"], ["Bring a pen"]], Lista=[[name] for name in NAMES])
    assert read(content).names == NAMES


@pytest.mark.parametrize(
    "lines",
    [
        "Lp;Członek;Zawodnik / 1;tak;Jan / 2;nie;Ewa",
        "Member;Nick / yes;Jan / no;Ewa",
        "Your name;Player name / Anna;Jan / Piotr;Ewa",
        "Members / Name / Jan / Ewa",
        "Jan;1;członek / Ewa;2;gość",
        "Flotylla / Gracz / Jan / Ewa",
        "Data:;12 maja / Gracz;Punkty / Jan;1 / Ewa;2",
        "Imię;Wpłata / Jan;10 / Ewa;10 / Razem;wpisowe;20",
        "Name / Jan\tpaid / Ewa",
    ],
)
def test_words_around_the_names_do_not_take_their_place(read, lines):
    assert read(lines.replace(" / ", "\n")).names == ["Jan", "Ewa"]


def test_a_single_row_of_cells_is_one_entrant(read):
    for separator in ";,\t":
        assert read(separator.join(["Jan", "Kowalski", "Kraków"])).names == ["Jan Kowalski"]


def test_all_problems_are_reported_by_their_lines(read):
    rows = ["Name;Club", "ola;A", "", ";B", "Jan;C", "JAN;D", "x" * 81, "#N/A", "A\x07", *"BCDE"]
    assert [(line, message[:22]) for line, message in read("\n".join(rows)).problems] == [
        (2, "“ola” is on the list a"),
        (4, "This row has no name. "),
        (6, "“JAN” is on the list a"),
        (7, "Use at most 80 charact"),
        (8, "A formula here has no "),
        (9, "Leave out control char"),
        (13, "The tournament has roo"),
    ]


def test_a_file_that_cannot_be_read_says_why(read):
    for content, cause in [
        (b"", "no names"),
        (b"Club,Email\nUKS,a@example.com", "Line 1: Put the heading"),
        (b"Name\n", "no names"),
        (b'Name;Club\nAla;"UKS\nJan;MKS\n', "Line 2: A quotation mark"),
        ("Paweł\n".encode() + "Michał".encode("cp1250"), "Line 1: Some letters"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + b"x" * 50, "not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "XLS file"),
        (zipped("content.xml", "<a/>"), "is not XLSX"),
        (zipped("xl/workbook.xml", " " * 5_000_000), "at most 4 MB"),
        (workbook(List=[["Name"], ["=B2&C2"]]), "Line 2: A formula"),
        (b"a\n" * 1001, "at most 1000 rows"),
        (b"a" * 3_000_000, "at most 2 MB"),
    ]:
        (problem,) = read(content).problems
        assert cause in str(problem)


def test_mangled_files_give_clean_names_or_problems_and_never_a_crash(read):
    rng = Random(1)
    samples = [text.encode() for text in TEXTS.values()]
    samples += [POLISH.encode("utf-16"), POLISH.encode("cp1250"), workbook(List=[["Name"], ["A"]])]
    junk = [
        b'"',
        b";",
        b",",
        b"\t",
        b"\r",
        b"\n",
        b"\0",
        b"\xff\xfe",
        b"\x81",
        b"sep=",
        b"Name",
        b"",
    ]
    for _ in range(300):
        content = bytearray(rng.choice(samples))
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(content) + 1)
            content[at : at + rng.randint(0, 4)] = rng.choice([*junk, rng.randbytes(2)])
        found = read(bytes(content))
        assert found.names or found.problems
        assert all(0 < len(name) <= 80 and name == " ".join(name.split()) for name in found.names)


def test_the_command_prints_the_names_and_adds_all_or_none(event, tmp_path):
    file = tmp_path / "list.csv"

    def run(*options):
        call_command("import_entrants", event.id, file, *options, stdout=(out := StringIO()))
        return out.getvalue().splitlines(), event.read("entrantCount")["entrantCount"]

    with pytest.raises(CommandError, match="No such file"):
        run()
    file.write_text("Ala\nOla\n")
    with pytest.raises(CommandError, match="Line 2"):
        run()
    file.write_bytes(POLISH.encode("cp1250"))
    assert run("--dry-run") == (NAMES, 1)
    assert run() == (NAMES, 4)
    event.do("startTournament")
    with pytest.raises(CommandError, match="has started"):
        run("--dry-run")
