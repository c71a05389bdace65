"""Keeps docs/rules.md in step with the rules."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from stolik import EndReason, Rule
from stolik_flotylla import rules as flotylla
from stolik_kod import rules as kod

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")


def table(first_heading, text=PAGE):
    """The rows of the first table that has this heading, without backticks."""
    lines = text[text.index(f"\n| {first_heading} |") :].split("\n\n")[0].strip().splitlines()
    return [line.replace("`", "").strip("| ").split(" | ") for line in lines[2:]]


@pytest.mark.parametrize(
    ("heading", "words"),
    [
        ("Word", [*Rule, *flotylla.Rule, *kod.Rule]),
        ("Reason", [*flotylla.Ending, *kod.Ending, *EndReason]),
    ],
)
def test_every_word_is_explained(heading, words):
    assert [row[0] for row in table(heading)] == [word.name for word in words]


@pytest.mark.parametrize("kind", [flotylla.Flotylla, kod.Kod])
def test_every_house_rule_is_listed_with_its_default(kind):
    rows = table("House rule", PAGE[PAGE.index(f"\n## {kind.title}\n") :])
    assert {re.sub("([A-Z])", r"_\1", name).lower(): default for name, default, _ in rows} == {
        name: value["name"] if name == "deck" else json.dumps(value).strip('"')
        for name, value in kind.house_rules().dump().items()
    }


def test_the_deck_is_the_standard_one():
    cards = [f"{pattern} {color}" for color, row in table("Forbidden") for pattern in row.split()]
    assert cards == [str(card) for card in kod.STANDARD_DECK.cards]


def test_the_library_example_prints_what_it_says_and_needs_no_django():
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    program = f"import sys; sys.modules['django'] = None\n{example}"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed.splitlines() == re.findall(r"print\(.*  # (.*)", example)
