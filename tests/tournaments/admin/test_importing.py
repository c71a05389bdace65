"""Correcting an entrant list in its preview."""

from html.parser import HTMLParser
from io import BytesIO

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tournaments.models import Entrant


class Preview(HTMLParser):
    """The page's first form, filled in and sent as a browser with no scripts would."""

    def __init__(self, desk, response):
        super().__init__()
        self.desk, self.response, self.text = desk, response, response.content.decode()
        self.fields, self.ticked = {}, []
        self.feed(self.text.partition('class="correcting">')[2].partition("</form>")[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self._select = given["name"]
        elif tag == "option" and "selected" in given:
            self.fields[self._select] = given["value"]
        elif given.get("type") == "checkbox":
            self.ticked += [given["value"]] * ("checked" in given)
        elif tag == "input":
            self.fields[given["name"]] = given.get("value", "")

    @property
    def names(self):
        return [self.fields[f"name-{key}"] for key in self.ticked]

    def send(self, names=None, **fields):
        typed = {f"name-{key}": name for key, name in (names or {}).items()}
        data = {**self.fields, "take": self.ticked, **typed, **fields}
        return Preview(self.desk, self.desk.post("import/", data))


@pytest.fixture
def event(over_the_board):
    return over_the_board(["Ola"], start=False)


@pytest.fixture
def upload(event, desk):
    organiser = desk(event)

    def upload(content):
        file = SimpleUploadedFile("list", content.encode() if isinstance(content, str) else content)
        return Preview(organiser, organiser.post("import/", file=file))

    return upload


def entered():
    return list(Entrant.objects.order_by("seed").values_list("written_name", flat=True))[1:]


def test_edits_outlast_every_change_of_choices(upload):
    page = upload("Nick;Club\nLis;Jan\nŻak;Ewa\nKos;Iga\nSęk;Adam".encode("cp1250"))
    assert page.names == ["Lis", "Żak", "Kos", "Sęk"]
    assert "The encoding was guessed as windows-1250" in page.text
    page = page.send({2: "<b>Janek"}, take=["2", "3", "5"], encoding="windows-1252")
    assert page.names == ["<b>Janek", "¯ak", "Sêk"]
    assert "was guessed" not in page.text
    assert "<b>" not in page.text
    page = page.send(separator="none")
    assert page.names == ["<b>Janek", "¯ak;Ewa", "Sêk;Adam"]
    page = page.send(separator="", encoding="").send(name_column="1", surname_column="0")
    assert page.names == ["<b>Janek", "Ewa Żak", "Adam Sęk"]
    assert page.send(first_row="3", last_row="4").names == ["Ewa Żak"]
    assert page.send(name_column="").names == ["<b>Janek", "Żak", "Sęk"]
    assert entered() == []
    page.send({5: "Adaś Sęk"}, add="")
    assert entered() == ["<b>Janek", "Ewa Żak", "Adaś Sęk"]


def test_each_sheet_keeps_its_own_edits(upload):
    book = openpyxl.Workbook()
    for title, rows in {"A": [["Name", "Club"], ["Jan", "X"]], "B": [["Ewa"], ["Iga"]]}.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    page = upload(file.getvalue()).send({2: "Janek"}, name_column="1", first_row="2")
    page = page.send(sheet="B")
    assert page.names == ["Ewa", "Iga"]
    assert page.send(sheet="A").names == page.send(sheet="").names == ["Janek"]


def test_a_problem_holds_the_list_back_until_it_is_put_right_in_place(upload):
    page = upload("Jan,Lis,1\nIga,Kos,1\n,Ewa,Sęk,2\nIGA,KOS,2").send({1: "Jan L."}, add="")
    assert "Line 3: The cells of this row seem shifted" in page.text
    assert "Line 4: “IGA KOS” is on the list already" in page.text
    assert entered() == []
    page.send({3: "Ewa Sęk"}, take=["1", "2", "3"], add="")
    assert entered() == ["Jan L.", "Iga Kos", "Ewa Sęk"]


def test_names_that_were_not_shown_are_not_added(upload):
    page = upload("Jan;Lis\nEwa;Sęk").send(name_column="each", add="")
    assert (page.names, entered()) == (["Jan", "Lis", "Ewa", "Sęk"], [])


def test_a_file_read_wrongly_from_the_start_can_be_corrected_too(upload):
    page = upload("王伟\n李娜\n张敏\n刘洋".encode("utf-16-le"))
    assert "This is not text" in page.text
    assert page.send(encoding="utf-16-le").names == ["王伟", "李娜", "张敏", "刘洋"]
    page = upload("Club,Email\nJan,a@example.com")
    assert "or choose their column" in page.text
    assert page.send(name_column="0").names == ["Jan"]


def test_adding_twice_adds_once_and_a_second_tab_is_told(upload):
    page, other_tab = upload("Jan\nEwa"), upload("Iga\nEwa")
    for _tap in range(2):
        form = {**page.fields, "take": page.ticked, "add": ""}
        answer = page.desk.browser.post(f"{page.desk.url}import/", form)
        assert (answer.status_code, answer["Location"]) == (302, f"{page.desk.url}change/")
    assert "Line 2: “Ewa” is on the list already" in other_tab.send(add="").text
    assert entered() == ["Jan", "Ewa"]


def test_the_longest_list_can_be_sent_back(upload):
    page = upload("\n".join(f"Player {number};5a" for number in range(1500)))
    assert len(page.ticked) == 1500
    assert "has room for 128" in page.send(add="").text
    page.send(take=["1500"], add="")
    assert entered() == ["Player 1499"]


def test_the_column_of_clubs_can_be_dropped_or_chosen_and_a_club_typed_over(event, upload):
    page = upload("Uczeń;Klasa;Miasto\nJan Lis;5a;Ełk\nJan Lis;5b;Łódź")
    assert (page.fields["club-2"], page.fields["club-3"]) == ("5a", "5b")
    page = page.send(club_column="none").send(add="")
    assert "give each a club or class" in page.text
    page.send(club_column="2").send(**{"club-3": "Koło"}, add="")
    shown = [entrant["name"] for entrant in event.read("entrants { name }")["entrants"]]
    assert shown == ["Ola", "Jan Lis (Ełk)", "Jan Lis (Koło)"]


def test_what_no_choice_can_mend_is_refused_with_its_cause(upload):
    assert "This is an XLS file" in upload(b"\xd0\xcf\x11\xe0").text
    page = upload("Jan")
    assert "out of date" in page.send(draft="x", add="").text
    assert page.send(encoding="klingon", add="").response.status_code == 400
    assert entered() == []


def test_a_list_is_corrected_on_a_phone_in_polish(site, event, desk, open_page):
    organiser = desk(event)
    page = open_page(**PHONE, locale="pl")
    cookies = organiser.browser.cookies.items()
    cookies = [{"name": name, "value": each.value, "url": site.url} for name, each in cookies]
    page.context.add_cookies(cookies)
    page.goto(f"{site.url}{organiser.url}import/")
    page.get_by_role("textbox").fill("Lista:\nLis;Jan\nSęk;Ewa\nKos;Iga")
    page.context.clear_cookies(name="sessionid")
    with page.expect_navigation():
        page.get_by_role("button", name="Podgląd").click()
    page.context.add_cookies(cookies)
    page.goto(f"{site.url}{organiser.url}import/")
    expect(page.locator(".draft")).to_be_visible()  # the names have outlasted the session
    with page.expect_navigation():
        page.get_by_role("button", name="Podgląd").click()
    page.get_by_label("Nazwa w wierszu 1").fill("Adam Żak")
    expect(page.get_by_label("Uwzględnij wiersz 1")).to_be_checked()
    page.get_by_label("Uwzględnij wiersz 4").uncheck()
    column = page.get_by_label("Kolumna z imieniem")
    with page.expect_navigation():
        column.select_option("2: Jan")
    expect(column).to_be_focused()
    with page.expect_navigation():
        page.get_by_label("Dołącz do niej").select_option("1: Lis")
    with page.expect_navigation():
        page.get_by_label("Nazwa w wierszu 2").press("Enter")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert entered() == []
    with page.expect_navigation():
        page.get_by_role("button", name="Dodaj 3").dblclick()
    assert entered() == ["Adam Żak", "Jan Lis", "Ewa Sęk"]
