"""A player's data is written as it is read, a few matches at a time."""

import weakref

from foundation import json_file
from games import receivers
from tests.support.matches import shooting


def test_only_a_few_matches_are_in_memory_at_a_time(site, monkeypatch):
    guest, alive, most, describe = site.guest(), weakref.WeakSet(), [], receivers._describe
    ids = [guest.create()["match"]["id"] for _match in range(12)]

    def watch(match, *rest):
        alive.add(match)
        most.append(len(alive))
        return describe(match, *rest)

    monkeypatch.setattr(receivers, "_AT_A_TIME", 2)
    monkeypatch.setattr(receivers, "_describe", watch)
    assert [match["id"] for match in guest.query("{ myData }")["myData"]["matches"]] == ids[::-1]
    assert max(most) <= 4


def test_every_interface_sends_a_file_of_many_parts_whole(site, monkeypatch):
    monkeypatch.setattr(json_file, "PART_BYTES", 50)
    monkeypatch.setattr("api.django_bridge._AT_ONCE_BYTES", 50)
    _id, host, _guest = shooting(site)
    over_rest = host.request("GET", "/api/v1/me/data")
    both = host.query("{ a: myData me { id } b: myData }")
    assert over_rest.json() == both["a"] == both["b"] == next(host.socket().subscribe("{ myData }"))
    assert len(both["a"]["matches"][0]["moves"]) == 2
    known = {"If-None-Match": over_rest.headers["ETag"]}
    assert host.request("GET", "/api/v1/me/data", known).status_code == 304
