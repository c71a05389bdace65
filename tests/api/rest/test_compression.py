"""gzip."""

import pytest

from tests.api.rest.calls import call

GZIP = {"Accept-Encoding": "gzip, br"}


@pytest.mark.parametrize("path", ["/games", "/openapi.json", "/me/data"])
def test_an_answer_is_compressed_only_for_a_client_that_accepts_it(site, path):
    guest = site.guest()
    guest.create(bots=["EASY"])
    packed = call(guest, "GET", path, headers=GZIP)
    assert packed.headers["Content-Encoding"] == "gzip"
    assert "Accept-Encoding" in packed.headers["Vary"]
    for accepted in ("identity", "", "gzip;q=0", "br, gzip; q=0.0, identity"):
        plain = call(guest, "GET", path, headers={"Accept-Encoding": accepted})
        assert "Content-Encoding" not in plain.headers
        assert plain.content == packed.content


def test_a_tag_holds_whatever_the_encoding_and_the_length_varies(site):
    id, host, _guest = site.match()
    path = f"/matches/{id}"
    packed = [call(host, "GET", path, headers=GZIP) for _ in range(12)]
    lengths = [int(each.headers["Content-Length"]) for each in packed]
    assert max(lengths) - min(lengths) > 20
    assert max(lengths) < len(packed[0].content)
    known = {"If-None-Match": packed[0].headers["ETag"], "Accept-Encoding": "identity"}
    assert call(host, "GET", path, headers=known).status_code == 304


def test_credentials_and_streams_are_never_compressed(site):
    ola = site.account("Ola")
    app = {"name": "App", "redirectUris": ["https://app.example/" + "a" * 150]}
    for is_confidential, encoding in ((True, None), (False, "gzip")):
        made = call(
            ola, "POST", "/me/apps", {**app, "isConfidential": is_confidential}, headers=GZIP
        )
        assert (made.status_code, made.headers.get("Content-Encoding")) == (201, encoding)
    with site.http.stream("GET", "/api/v1/me/events", headers={**ola.headers, **GZIP}) as stream:
        assert (stream.status_code, stream.headers.get("Content-Encoding")) == (200, None)
