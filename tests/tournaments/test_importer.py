"""Entrant lists as people save them."""

import csv
import shlex
from io import BytesIO, StringIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from tournaments import importer
from tournaments.importer.choices import EACH_CELL, Choices, Edits
from tournaments.importer.encodings import ENCODINGS
from tournaments.importer.entrant_list import read as read_source
from tournaments.importer.source import Source
from tournaments.importer.text import SEPARATORS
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
    "bare numbers": "1 Łucja Żółć\n2 Jan Kowalski\n3 Staś Bąk",
    "numbers and dashes": "01 - Łucja Żółć\n#2 Jan Kowalski\n3: Staś Bąk\n4.",
    "letters and bullets": "a) Łucja Żółć\n(2) Jan Kowalski\n•Staś Bąk",
    "Roman numbers": "I. Łucja Żółć\nII. Jan Kowalski\nIII. Staś Bąk",
    "numbers in the first name's cell": "1 Łucja,Żółć\n2 Jan,Kowalski\n3 Staś,Bąk",
    "a remark with no mark": "Łucja,Żółć,7\nthese came late\nJan,Kowalski,8\n-,-,-\nStaś,Bąk,9",
    "a footer below the names": "Name,Elo\nŁucja Żółć,1\nJan Kowalski,2\nStaś Bąk,3\n,\n"
    "Made by a program,\nSwiss Pairer,",
    "a half-known heading": "Name on the badge\nŁucja Żółć\nJan Kowalski\nStaś Bąk",
    "direction marks": "\u202a1. Łucja Żółć\u202c\n\u2068Jan Kowalski\u2069\n\u200eStaś Bąk",
    "a comment": "Łucja,Żółć,7\n# the rest, unpaid\nJan,Kowalski,8\n// late\nStaś,Bąk,9",
    "any title, set apart": "Gry po lekcjach\nsala 12\n\nŁucja Żółć\nJan Kowalski\nStaś Bąk",
    "a one-word title": "Sobota\n\nŁucja Żółć\nJan Kowalski\nStaś Bąk",
    "a blank line among the names": "Łucja Żółć\n\nJan Kowalski\n\nStaś Bąk",
    "subtitles": "Klasa 4a\nŁucja Żółć\nJan Kowalski\n\nKlasa 4b\nStaś Bąk",
    "subtitles in a table": "Nr;Name\nGroup 1;\n1;Łucja Żółć\n2;Jan Kowalski\nGroup 2;\n3;Staś Bąk",
    "a footer, set apart": "Łucja Żółć\nJan Kowalski\nStaś Bąk\n\nSee you all on Friday\nbye",
    "a footer under a table": f"{POLISH};;;\r\nSędzia:;Adam;Grab;\r\nWydruk z programu;;;\r\n",
    "a footer with no gap": f"{POLISH}Made with a pairing program;;;\r\nSwiss Pairer;;;\r\n",
    "a long preamble": "".join(f"Fact {n} : so;;;\n" for n in range(30)) + POLISH,
    "a heading of two rows": "Nr;Uczeń;;Wiek\n;Nazwisko;Imię;\n1;Żółć;Łucja;9\n2;Kowalski;Jan;9\n"
    "3;Bąk;Staś;8",
    "a second row for other columns": "Name,Games,\n,won,lost\nŁucja Żółć,1,0\nJan Kowalski,0,1\n"
    "Staś Bąk,0,0",
    "a merged heading": "Zawodnik;;Klub\nŁucja;Żółć;A\nJan;Kowalski;B\nStaś;Bąk;C",
    "either sex": "Zawodnik/-ka;Klub\nŁucja Żółć;A\nJan Kowalski;B\nStaś Bąk;C",
    "German": "Name;Vorname\nŻółć;Łucja\nKowalski;Jan\nBąk;Staś",
    "French": "Nom;Prénom\nŻółć;Łucja\nKowalski;Jan\nBąk;Staś",
    "Spanish": "Ciudad,Nombre y apellidos\nVigo,Łucja Żółć\nLugo,Jan Kowalski\nVigo,Staś Bąk",
    "Ukrainian": "Прізвище;Ім’я\nŻółć;Łucja\nKowalski;Jan\nBąk;Staś",
    "an unknown language": "Sija;Pelaaja\n1;Łucja Żółć\n2;Jan Kowalski\n3;Staś Bąk",
    "an unknown heading": "Kto zagra;Klasa\nŁucja Żółć;4a\nJan Kowalski;4b\nStaś Bąk;4a",
    "a role in each row": "Łucja Żółć;uczeń\nJan Kowalski;uczeń\nStaś Bąk;gość",
    "a code before the name": "K;POL;Łucja Żółć\nM;POL;Jan Kowalski\nM;GER;Staś Bąk",
    "one line with no spaces": "Łucja Żółć;Jan Kowalski;Staś Bąk;",
    "one line under a title": "Zapisy na piątek:\nŁucja Żółć, Jan Kowalski, Staś Bąk",
    "a table from a chat": "| Nr | Name |\n|---|:--|\n| 1 | Łucja Żółć |\n| 2 | Jan Kowalski |\n"
    "| 3 | Staś Bąk |",
    "padded columns": "1  Łucja Żółć     1500\n2  Jan Kowalski   1400\n3  Staś Bąk       0",
    "a FIDE report": "012 Spring\n062 3\n"
    + "".join(f"001 {n:4} w fm {name:33} 1500 POL\n" for n, name in enumerate(NAMES, 1)),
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
    return lambda data: importer.read_file(
        data.encode() if isinstance(data, str) else data, tournament
    )


def test_every_layout_gives_the_same_names(read):
    found = {layout: read(text) for layout, text in TEXTS.items()}
    assert {layout: (each.names, each.problems) for layout, each in found.items()} == dict.fromkeys(
        TEXTS, (NAMES, [])
    )


def test_every_encoding_gives_the_same_names(read):
    encodings = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    encodings += ("cp1250", "iso8859-2", "cp852", "mac-latin2")
    found = {encoding: read(POLISH.encode(encoding)).names for encoding in encodings}
    assert found == dict.fromkeys(encodings, NAMES)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("windows-1252", "Iñigo Muñoz / Hélène Lefèvre / Søren Bjørk"),
        ("windows-1252", "Begoña Peña / Luis Soto"),
        ("windows-1252", "Agnès Côté / Benoît Noël"),
        ("windows-1252", "Åse Kjær / Jürgen Weiß / João Simões"),
        ("windows-1250", "Ewa Kamińska"),
        ("windows-1250", "Adam Sęk / Jan Lis"),
        ("windows-1250", "Paweł Wójcik / Jürgen Müller"),
        ("windows-1250", "Jiří Dvořák / Věra Němcová"),
        ("windows-1251", "Олена Коваль / Юрій Шевченко"),
        ("windows-1253", "Νίκος Παππάς / Ελένη Δήμου"),
        ("windows-1254", "Ayşe Yılmaz / Çağla Şahin"),
        ("windows-1257", "Rūta Petrauskienė / Jānis Bērziņš"),
        ("mac-roman", "Hélène Lefèvre / Jürgen Müller"),
    ],
)
def test_an_old_encoding_is_guessed_aloud(read, encoding, names):
    found = read(names.replace(" / ", "\r\n").encode(encoding))
    assert found.names == names.split(" / ")
    assert f"The encoding was guessed as {encoding}" in str(found.notes[0])


def test_polish_names_stay_right_however_few_they_are(read):
    rng = Random(4)
    words = "Łucja Staś Żaneta Józef Śliwa Źróbek Kamińska Sęk Bąk Kość Woźniak Ćwik Michał Jan"
    for _ in range(60):
        name = " ".join(rng.sample(words.split(), 2))
        name = rng.choice([name, name.upper()])
        assert read(name.encode(rng.choice(["cp1250", "iso8859-2"]))).names == [name]


def test_a_plain_list_raises_no_doubt(read):
    for text in (POLISH, "\n".join(NAMES), TEXTS["bare numbers"], "ala\nkuba 2\n50 Cent"):
        assert read(text).notes == []
    assert read("ala\nkuba 2\n50 Cent").names[-1] == "50 Cent"


@pytest.mark.parametrize(
    ("lines", "names", "note"),
    [
        ("Ala Lis, Jan Bąk", "Ala Lis / Jan Bąk", "Line 1: Each cell was read as a name."),
        ("Ala,Jan,Ewa", "Ala / Jan / Ewa", "Line 1: Each cell was read as a name."),
        ("Ala,Lis", "Ala Lis", "Columns read: 1, 2."),
        ("Ala\tLis\tKraków", "Ala Lis", "Columns read: 1, 2."),
        (
            "Ala Lis /  / Jan Bąk / Ewa Sęk",
            "Ala Lis / Jan Bąk / Ewa Sęk",
            "Line 1: “Ala Lis” was read",
        ),
        (
            "Pelaajat / Jan Bąk / Ewa Sęk",
            "Pelaajat / Jan Bąk / Ewa Sęk",
            "If it is a title, drop it",
        ),
        ("Ala Lis / nie przyjdzie / Jan Bąk", "Ala Lis / nie przyjdzie / Jan Bąk", "Line 2: “nie"),
        ("Ala Lis / Jan Bąk 2012 / Ewa Sęk", "Ala Lis / Jan Bąk 2012 / Ewa Sęk", "Line 2: “Jan"),
        ("Imię;Nazwisko / Ala;Lis / Jan;", "Ala Lis / Jan", "Line 3: “Jan” may be only a part"),
        ("Name,Elo / Ala Lis,1 / Bąk, Jan,2", "Ala Lis / Bąk", "Line 3: This row has more cells"),
        ("Ala Lis / Jan Bąk /  / ewa", "Ala Lis / Jan Bąk", "Line 4: “ewa” was skipped"),
        ("a: / b: / c: / d: / Name / Ala", "Ala", "Line 1: “a:” and all down to line 4"),
    ],
)
def test_a_doubtful_guess_is_said_aloud(read, lines, names, note):
    found = read(lines.replace(" / ", "\n"))
    assert (found.names, found.problems) == (names.split(" / "), [])
    assert note in " ".join(map(str, found.notes))


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ("Ala,Lis,1 / Jan,Bąk,1 / ,Ewa,Sęk,2 / Iga,Kos,2", "Line 3: The cells of this row seem"),
        ("Ala,Lis,1 / Sęk,2 / Jan,Bąk,1", "Line 2: The cells of this row seem"),
        ("Nr;Name / 1;Ala Lis / 2;Jan Bąk / ;3;Ewa Sęk", "Line 4: The cells of this row seem"),
        ("Nr;Name / 1;Ala Lis / 2;Jan Bąk / Ewa Sęk;", "Line 4: This row has no name"),
        ("Ala Lis / Jan\0Bąk / Ewa Sęk", "Line 2: Leave out control characters"),
        ("Ida D'Arcy / Ida D’Arcy / Jan Bąk", "Line 2: “Ida D’Arcy” is on the list already"),
    ],
)
def test_a_row_that_cannot_be_right_is_a_problem(read, lines, problem):
    (found,) = read(lines.replace(" / ", "\n")).problems
    assert str(found).startswith(problem)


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


def test_initials_and_line_breaks_lose_nobody(read):
    assert read("I. Lis\nV. Bąk").names == ["I. Lis", "V. Bąk"]
    assert read('"Ala\nvel Ada",Lis\nJan,Bąk\nEwa,Sęk').names[0] == "Ala vel Ada Lis"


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


def test_all_problems_are_reported_by_their_lines(read):
    rows = ["Name;Club", "ola;A", "", ";B", "Jan;C", "JAN;c", "x" * 81, "#N/A", "A\x07", *"BCDE"]
    assert [(line, message[:22]) for line, message in read("\n".join(rows)).problems] == [
        (2, "“ola” is on the list a"),
        (4, "This row has no name. "),
        (6, "“JAN (c)” is on the li"),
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
        (b"%PDF-1.7\n1 0 obj", "kind of file cannot"),
        (b"<html><table><tr><td>Ala", "kind of file cannot"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "XLS file"),
        (zipped("content.xml", "<a/>"), "is not XLSX"),
        (zipped("xl/workbook.xml", " " * 5_000_000), "at most 4 MB"),
        (workbook(List=[["Name"], ["=B2&C2"]]), "Line 2: A formula"),
        (b"a\n" * 1501, "at most 1500 rows"),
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


def test_any_table_of_names_is_read_back(read):
    rng = Random(2)
    people = [
        (first, surname)
        for first in ("Łucja", "Jan", "Zoë", "Анна", "Seán", "דוד")
        for surname in ("Żółć", "O'Neil", "Lis-Bąk", "Müller")
    ]
    for _ in range(300):
        field = rng.sample(people, rng.randint(2, 4))
        is_parted = rng.random() < 0.5
        heading = ["First name", "Nazwisko"] if is_parted else [rng.choice(["Name", "Uczeń"])]
        rows = [heading, *(list(p) if is_parted else [" ".join(p)] for p in field)]
        for title, cell in rng.sample([("Elo", "1500"), ("Klub", 'UKS "Wola"; B, 2')], 2):
            at = rng.choice([0, len(rows[0])])
            rows = [[*r[:at], cell if n else title, *r[at:]] for n, r in enumerate(rows)]
        rows = [[f"Round {n} at noon"] for n in range(rng.choice([0, 1, 15]))] + rows
        rows += rng.choice([[], [[], ["printed by the club"]], [["Total: 3"]]])
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        ending = rng.choice(["\n", "\r\n", "\r"])
        file = StringIO()
        writer = csv.writer(
            file, delimiter=rng.choice(",;\t|"), quoting=quoting, lineterminator=ending
        )
        writer.writerows(rows)
        found = read(file.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
        assert (found.names, found.problems) == ([" ".join(p) for p in field], []), file.getvalue()


def test_whatever_the_choices_each_row_is_shown_and_each_taken_one_is_answered_for(event):
    rng, tournament = Random(3), Tournament.objects.get(pk=event.id)
    for _ in range(400):
        lines = rng.choice(list(TEXTS.values())).split("\n")
        lines = rng.choices([*lines, "", "Name", ";", '"', "7"], k=rng.randint(0, 7))
        choices = Choices(
            encoding=rng.choice([None, None, None, *rng.sample(list(ENCODINGS), 1)]),
            separator=rng.choice([None, *SEPARATORS]),
            first_row=rng.choice([None, rng.randint(1, 8)]),
            last_row=rng.choice([None, rng.randint(1, 8)]),
            name_columns=rng.choice([None, None, EACH_CELL, (1,), (2, 0)]),
        )
        found = read_source(Source("\n".join(lines).encode()), tournament, choices, Edits())
        assert found.names or found.problems
        assert {entry.row.line for entry in found.entries} == {row.line for row in found.rows}
        assert len({entry.row.key for entry in found.entries}) == len(found.entries)
        taken = [entry for entry in found.entries if entry.is_taken]
        assert sum(not entry.problem for entry in taken) <= len(found.names) <= len(taken)
        for entry in taken:
            assert (choices.first_row or 1) <= entry.row.line <= (choices.last_row or 99)


@pytest.fixture
def run(event, tmp_path):
    """Runs the command on a file, and gives its output and its warnings."""

    def run(content, *flags):
        file, out, err = tmp_path / "list", StringIO(), StringIO()
        if content is not None:
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("import_entrants", event.id, file, *flags, stdout=out, stderr=err)
        return out.getvalue().splitlines(), err.getvalue()

    return run


def test_the_command_prints_the_names_and_adds_all_or_none(event, run):
    with pytest.raises(CommandError, match="No such file"):
        run(None)
    with pytest.raises(CommandError, match="Line 2"):
        run("Ala\nOla\n")
    assert run(POLISH, "--dry-run") == (NAMES, "")
    assert event.read("entrantCount") == {"entrantCount": 1}
    assert run(POLISH) == (NAMES, "")
    assert event.read("entrantCount") == {"entrantCount": 4}
    event.do("startTournament")
    with pytest.raises(CommandError, match="has started"):
        run(POLISH, "--dry-run")


def test_the_command_takes_every_choice_as_a_flag(run):
    book = workbook(A=[["Name"], ["Ala"]], B=[["Jan"], ["Ewa"]])
    for content, flags, names in [
        ("Kuèera".encode("cp1252"), "--encoding windows-1252", ["Kuèera"]),
        ("Kuèera".encode("cp1252"), "--encoding cp1250", ["Kučera"]),
        ("Lis, Jan\nBąk, Ewa", "--separator none", ["Lis, Jan", "Bąk, Ewa"]),
        ("Lis, Jan;A\nBąk, Ewa;B", "--separator ';' --name-columns 1", ["Lis, Jan", "Bąk, Ewa"]),
        ("Jan - 4a\nEwa - 4b", "--separator dash", ["Jan", "Ewa"]),
        (book, "--sheet B", ["Jan", "Ewa"]),
        ("Nick\nTom\nEwa", "--first-row 1 --last-row 2", ["Nick", "Tom"]),
        (POLISH, "--first-row 3", NAMES[1:]),
        ("Lis;Jan\nBąk;Ewa", "--name-columns 2,1", ["Jan Lis", "Ewa Bąk"]),
        ("Jan,Ewa\nIga,Ola", "--name-columns each --drop 2.2", ["Jan", "Ewa", "Iga"]),
        ("Jan\nola\n#kuba", "--rename '2=Ola K.' --drop 1 --keep 3", ["Ola K.", "#kuba"]),
        ('A;B\nJan;"Lis\nEwa;Bąk', "--first-row 2 --rename '2=Jan Lis'", ["Jan Lis", "Ewa Bąk"]),
    ]:
        assert run(content, "--dry-run", *shlex.split(flags))[0] == names, flags


def test_the_command_tells_its_guesses_as_flags_that_settle_them(run):
    content = "Piątek;\nŁucja;Żółć\nJan;Kowalski\nStaś;Bąk".encode("cp1250")
    names, warnings = run(content, "--dry-run")
    assert names == NAMES
    assert "which gives “Piątek, Łucja, Żółć”" in warnings
    assert run(content, *shlex.split(warnings.split("Read with:")[1])) == (NAMES, "")


def test_the_command_refuses_a_choice_that_does_not_fit_the_file(event, run):
    book = workbook(A=[["Ala"]], B=[["Jan"]])
    for content, flags, cause in [
        (POLISH, "--encoding klingon", "no encoding “klingon”"),
        (POLISH, "--encoding hex", "no encoding “hex”"),
        (POLISH, "--encoding ascii", "Line 2: Some letters here are garbled"),
        (POLISH, "--separator x", "invalid choice"),
        (POLISH, "--sheet A", "this is a text file"),
        (book, "--sheet C", "These have rows: A, B."),
        (book, "--encoding utf-8", "this is a workbook"),
        (POLISH, "--first-row 0", "not a number from 1 up"),
        (POLISH, "--first-row 9", "no names"),
        (POLISH, "--name-columns 2,9", "no column 9"),
        (POLISH, "--drop 9", "There is no row 9"),
        (POLISH, "--drop 2 --keep 2", "Line 2 is dropped"),
        (POLISH, "--rename Ala", "give a line and a name"),
        (POLISH, "--rename 2=OLA", "Line 2: “OLA” is on the list already"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run(content, *shlex.split(flags))
    assert event.read("entrantCount") == {"entrantCount": 1}


@pytest.mark.parametrize(
    ("lines", "clubs", "note"),
    [
        ("Imię;Nazwisko;Klasa / Jan;Lis;5a / Ewa;Sęk;5b", ["5a", "5b"], ""),
        ("Team name,Entrant / Owls,Jan Lis / -,Ewa Sęk", ["Owls", ""], ""),
        ("Uczeń;Szkoła/klub / Jan Lis;SP 1 / Ewa Sęk;brak", ["SP 1", ""], ""),
        ("Name,Club fee / Jan Lis,paid / Ewa Sęk,due", ["", ""], ""),
        ("Uczeń;Szkoła;Klasa / Jan Lis;SP 1;5a / Ewa Sęk;SP 1;5b", ["5a", "5b"], "from “Klasa”"),
        ("Uczeń;Klasa;Szkoła / Jan Lis;5;SP 1 / Ewa Sęk;6;SP 2", ["SP 1", "SP 2"], "“Szkoła”"),
        ("Kto zagra;Klub / Jan Lis;UKS 1 / Ewa Sęk;UKS 2", ["UKS 1", "UKS 2"], "Columns read"),
        ("Jan Lis, 5a / Ewa Sęk, VI B", ["5a", "VI B"], "Column 2 was read as the class."),
        ("Jan Lis;Radom / Ewa Sęk;Łódź", ["", ""], "Columns read"),
        ("Name;Club / Jan Lis;#N/A / Ewa Sęk;A", ["", "A"], "Line 2: The formula"),
    ],
)
def test_a_club_is_read_from_its_column(read, lines, clubs, note):
    found = read(lines.replace(" / ", "\n"))
    assert (found.names, found.problems) == (["Jan Lis", "Ewa Sęk"], [])
    assert [each.club for each in found.newcomers] == clubs
    notes = " ".join(map(str, found.notes))
    assert note in notes if note else notes == ""


def test_a_rating_is_read_as_spreadsheets_write_it_and_a_place_is_not_one(read):
    def ratings(lines):
        return [each.rating for each in read(lines.replace(" / ", "\n")).newcomers]

    assert ratings("Name;Elo / A;1 850 / B;1500,5 / C;2,100 / D;0") == [1850, 1500, 2100, None]
    assert ratings("Name;Ranking / A;１４００ / B;-") == [1400, None]
    assert ratings("Name;Elo / A;1,45E+03") == [1450]
    assert "“high” is not a rating" in str(read("Name;Elo\nA;high").notes[0])
    assert ratings("Name;Ranking / A;1 / B;2") == [None, None]
    found = read("Name;Rtg FIDE\nA;1400\nB;12000")
    assert [str(note) for note in found.notes] == [
        "Line 3: “12000” is not a rating, so it was left out."
    ]


def test_the_command_takes_clubs_and_ratings_and_their_flags(event, run):
    content = "Name;Club;Elo;Town\nJan;5a;1500;Ełk\nJan;5b;;Łódź"
    assert run(content, "--dry-run") == (["Jan (5a)", "Jan (5b)"], "")
    for flags, cause in [
        ("--club-column none", "Line 3: “Jan” is on the list already"),
        ("--club 3=5A", "Line 3: “Jan .5A.” is on the list already"),
        (f"--club 3={'x' * 81}", "Line 3: A club or class has at most 80"),
        ("--club 9=5c", "There is no row 9"),
        ("--rating-column 5", "no column 5"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run(content, *flags.split())
    flags = ["--with-details", "--club-column", "4", "--club", "3=Koło"]
    assert run(content, *flags)[0] == ["Jan\tEłk\t1500", "Jan\tKoło\t"]
    assert event.read("entrants { name listedRating }")["entrants"][1:] == [
        {"name": "Jan (Ełk)", "listedRating": 1500},
        {"name": "Jan (Koło)", "listedRating": None},
    ]
