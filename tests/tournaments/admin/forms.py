"""Reads a page's form as a browser would send it."""

from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._select = {}, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self._select = given.get("name")
        elif tag == "option" and ("selected" in given or self._select not in self.values):
            self.values[self._select] = given["value"]
        elif tag == "input" and "name" in given:
            if given.get("type") not in ("radio", "checkbox"):
                self.values[given["name"]] = given.get("value", "")
            elif "checked" in given:
                self.values.setdefault(given["name"], []).append(given.get("value", "on"))


def fields_of(page):
    parser = _Fields()
    parser.feed(page.text.partition('<div class="st ')[2])
    return parser.values
