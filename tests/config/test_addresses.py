"""What the settings make of the addresses that they are given."""

import os
import resource
import runpy
import sqlite3
from contextlib import closing, suppress
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from psycopg.conninfo import conninfo_to_dict

from config import environment, processes
from tests.support.stack import ROOT


def settings_for(**given):
    with patch.dict(os.environ, {"DATABASE_URL": "", "REDIS_URL": "", **given}):
        return runpy.run_path(str(ROOT / "config" / "settings.py"))


def database(url):
    return settings_for(DATABASE_URL=url)["DATABASES"]["default"]


def channel(database, redis="redis://cache.test", **more):
    given = {"DATABASE_URL": f"postgresql://{database}", "REDIS_URL": redis, **more}
    return settings_for(**given)["NEWS_CHANNEL"]


HOSTS = st.sampled_from(["a.test", "b.test:6432", "192.0.2.1:5433", "[2001:db8::1]", "[::1]:1"])


@given(st.lists(HOSTS, min_size=2, max_size=4))
def test_several_hosts_are_read_as_libpq_reads_them_and_the_one_that_writes_is_sought(hosts):
    url = f"postgresql://ola:a%2Cb%40c@{','.join(hosts)}/stolik?sslmode=require"
    ours, libpqs = database(url), conninfo_to_dict(url)
    assert (ours["HOST"], ours["PASSWORD"]) == (libpqs["host"], "a,b@c")
    assert ours["PORT"] == ",".join(port or "5432" for port in libpqs["port"].split(","))
    assert ours["OPTIONS"]["target_session_attrs"] == "read-write"


@given(st.sampled_from(["postgresql://", "rediss://"]), st.text("a1:,@/[]?=&%#", max_size=12))
def test_any_address_is_read_or_refused_by_name(scheme, rest):
    read = environment.redis if "redis" in scheme else environment.postgresql
    with patch.dict(os.environ, {"URL": scheme + rest}), suppress(environment.WrongSetting):
        assert read("URL")


def test_prepared_statements_can_be_turned_off_in_the_address():
    options = database("postgresql://a.test/stolik?prepare_threshold=none")["OPTIONS"]
    assert options["prepare_threshold"] is None
    with pytest.raises(environment.WrongSetting, match="prepare_threshold of DATABASE_URL"):
        database("postgresql://a.test/stolik?prepare_threshold=never")


def test_copies_of_a_database_that_share_a_redis_server_hear_nothing_of_each_other():
    channels = [channel(each) for each in ("a.test/x", "b.test/x", "a.test:5433/x", "a.test/y")]
    channels += [channel("/x?host=c.test"), channel("a.test/x", "redis://cache.test/1")]
    assert len(set(channels)) == 6


def test_the_parts_of_one_installation_meet_however_they_spell_its_database():
    assert channel("ola@a.test,B.test/x") == channel("jan@b.test:5432,a.test/x?sslmode=require")
    assert channel("localhost/x") == channel("127.0.0.1/x") == channel("/x?host=/run/postgresql")
    assert channel("a.test/x") == channel("a.test/x", "redis://cache.test/0")
    named = {"STOLIK_REDIS_PREFIX": "club"}
    assert channel("a.test/x", **named) == channel("pooler.test:6432/x", **named)


def test_a_public_url_on_loopback_answers_to_all_of_its_names():
    hosts = settings_for(STOLIK_PUBLIC_URL="http://localhost:8000/")["ALLOWED_HOSTS"]
    assert set(hosts) == {"localhost", "127.0.0.1", "[::1]"}
    assert settings_for(STOLIK_PUBLIC_URL="http://a.test")["ALLOWED_HOSTS"] == ["a.test"]


def test_hsts_preloading_must_be_asked_for():
    https = {"STOLIK_PUBLIC_URL": "https://a.test", "STOLIK_TRUSTED_PROXIES": "127.0.0.1"}
    assert not settings_for(**https)["SECURE_HSTS_PRELOAD"]
    assert settings_for(**https, STOLIK_HSTS_PRELOAD="on")["SECURE_HSTS_PRELOAD"]


def test_sqlite_asks_the_drive_itself_to_keep_a_commit(tmp_path):
    with closing(sqlite3.connect(tmp_path / "database")) as opened:
        opened.executescript(database("")["OPTIONS"]["init_command"])
        assert opened.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_the_file_limit_is_raised_on_a_system_that_refuses_its_own_hard_limit(monkeypatch):
    limits = [(256, resource.RLIM_INFINITY)]

    def as_macos_does(_kind, asked):
        if not 0 <= asked[0] <= 24_576:
            raise ValueError
        limits.append(asked)

    monkeypatch.setattr(resource, "getrlimit", lambda _kind: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", as_macos_does)
    processes.raise_file_limit()
    assert limits[-1] == (24_576, resource.RLIM_INFINITY)
