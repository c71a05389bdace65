"""The examples in the pages on accounts and webhooks."""

import re

import pytest

from tests.support.stack import ROOT


@pytest.mark.parametrize("page", ["accounts.md", "webhooks.md"])
def test_every_example_is_accepted(site, page):
    examples = re.findall(r"```graphql\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    ala = site.account("Ala")
    assert {answer["error"] for query in examples for answer in ala.query(query).values()} == {None}
