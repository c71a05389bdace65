"""The docs and the translations keep up with the code."""

import gc
import os
import re
import shutil
import subprocess
from collections import defaultdict
from importlib import import_module

import polib
import pytest

from foundation.rates import Quota, Rate
from tests.support.stack import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OPERATIONS = (ROOT / "docs" / "operations.md").read_text()
PACKAGES = (
    "api",
    "config",
    "foundation",
    "games",
    "moderation",
    "notifications",
    "players",
    "plugins",
    "stolik",
    "tournaments",
    "web",
)
CATALOGUES = sorted(path for name in PACKAGES for path in (ROOT / name).rglob("*.po"))


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_readmes_first_move_works(site):
    script = re.findall(r"```sh\n(API=.*?)```", PAGES[0].read_text(), re.S)[0]
    played = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script.replace("http://127.0.0.1:8000", site.url)],
        env={**os.environ, "NO_PROXY": "127.0.0.1"},
        capture_output=True,
        text=True,
    )
    assert "'notation': 'R@D5'" in played.stdout, played.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_setting_is_listed():
    files = ("config/settings.py", "plugins/stolik_openspiel/__init__.py")
    settings = "".join((ROOT / file).read_text() for file in files)
    names = set(re.findall(r'"([A-Z]+_URL|STOLIK_\w+)"', settings))
    assert names == set(re.findall(r"^\| `([A-Z]+_URL|STOLIK_\w+)`", OPERATIONS, re.M))


def test_every_rate_and_quota_is_listed_with_its_limit():
    for module in ("config.asgi", "config.urls"):
        import_module(module)
    gc.unfreeze()  # or those that were imported with the tests are not listed
    gc.collect()
    limits = {(it.name, f"{it.limit:,}") for it in gc.get_objects() if type(it) in (Rate, Quota)}
    gc.freeze()
    listed = set(re.findall(r"^\| `(\w+)`\*? \| ([\d,]+) ", OPERATIONS, re.M))
    assert len(limits) > 10
    assert {name for name, _limit in limits} == {name for name, _limit in limits & listed}


@pytest.mark.parametrize("catalogue", CATALOGUES, ids=lambda path: str(path.relative_to(ROOT)))
def test_every_message_is_translated_and_compiled(catalogue):
    def messages(entries):
        return {(e.msgctxt, e.msgid): e.msgstr or dict(e.msgstr_plural) for e in entries}

    source = polib.pofile(catalogue)
    assert [entry.msgid for entry in source if not entry.translated()] == []
    assert messages(polib.mofile(catalogue.with_suffix(".mo"))) == messages(source)


def test_no_two_catalogues_translate_one_message_differently():
    """Django merges them, so one would show where the other is meant."""
    translations = defaultdict(set)
    for catalogue in CATALOGUES:
        for entry in polib.pofile(catalogue):
            translations[catalogue.name, entry.msgctxt, entry.msgid].add(entry.msgstr)
    assert {message: texts for message, texts in translations.items() if len(texts) > 1} == {}
