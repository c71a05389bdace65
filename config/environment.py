"""Reads the operator's environment, and says in one line what is wrong with it."""

import os
import re
import secrets
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, TypeVar
from urllib.parse import SplitResult, parse_qsl, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

T = TypeVar("T")


class WrongSetting(ImproperlyConfigured):
    """It names the setting and never quotes it, as it may hold a password."""

    def __init__(self, name: str, expected: str) -> None:
        super().__init__(f"{name} must be {expected}.")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def parsed(name: str, parse: Callable[[str], T], expected: str, default: str = "") -> T:
    try:
        return parse(text(name, default))
    except (ValueError, KeyError, OSError, RuntimeError):
        raise WrongSetting(name, expected) from None


def choice(name: str, *options: str) -> str:
    """One of the options, in any case. The first is the default."""
    known = {option.lower(): option for option in options}
    return parsed(name, lambda value: known[value.lower()], " or ".join(options), options[0])


def switch(name: str, *, default: bool) -> bool:
    words = dict.fromkeys(("on", "true", "yes", "1"), True)
    words |= dict.fromkeys(("off", "false", "no", "0"), False)
    return parsed(name, lambda value: words[value.lower()], "on or off", str(default))


def items(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def networks(name: str) -> list[str]:
    def parse(_value: str) -> list[str]:
        return [str(ip_network(item, strict=False)) for item in items(name)]

    return parsed(name, parse, "addresses or networks, such as 10.0.0.5,10.1.0.0/16")


def url(name: str, *schemes: str) -> SplitResult | None:
    def parse(value: str) -> SplitResult | None:
        parts = urlsplit(value)
        if value and (parts.scheme not in schemes or not (parts.hostname or parts.path)):
            raise ValueError
        _ = parts.port  # raises if it is no number
        return parts if value else None

    starts = " or ".join(f"{scheme}://" for scheme in schemes)
    return parsed(name, parse, f"a well-formed address that starts with {starts}")


def origin(name: str) -> SplitResult | None:
    parts = url(name, "https", "http")
    if parts and (parts.path.strip("/") or parts.query or parts.fragment or not parts.hostname):
        raise WrongSetting(name, "like https://HOST:PORT, with no path: Stolik needs a whole host")
    return parts


def word(name: str) -> str:
    if not re.fullmatch(r"[\w.:-]{0,64}", text(name), re.ASCII):
        raise WrongSetting(name, "at most 64 letters, digits and marks from . : _ -")
    return text(name)


def postgresql(name: str) -> dict[str, Any] | None:
    expected = "like postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with commas between hosts"
    database = parsed(name, _postgresql, expected) if text(name) else None
    threshold = database["OPTIONS"].get("prepare_threshold", 0) if database else 0
    if database and not isinstance(threshold, int):
        if str(threshold).lower() != "none":
            raise WrongSetting(f"The prepare_threshold of {name}", "a number or none")
        database["OPTIONS"]["prepare_threshold"] = None
    return database


def _postgresql(address: str) -> dict[str, Any]:
    """libpq takes several hosts, which `urlsplit` does not, so each is read on its own."""
    shape = re.fullmatch(r"(postgres(?:ql)?://(?:[^/?#]*@)?)([^/?#]*)(.*)", address, re.I)
    if shape is None:
        raise ValueError
    start, hosts, rest = shape.groups()
    each = [dj_database_url.parse(start + host + rest) for host in hosts.split(",")]
    database: dict[str, Any] = {"OPTIONS": {}, **each[0]}
    if len(each) > 1:
        database["HOST"] = ",".join(one["HOST"] for one in each)
        database["PORT"] = ",".join(str(one["PORT"] or 5432) for one in each)
    if not database["NAME"]:
        raise ValueError
    return database


def redis(name: str) -> tuple[str, bool]:
    """Its address with no options, and whether to check its certificate.

    It takes no other option, as the libraries that use it do not read them alike.
    """
    parts = url(name, "redis", "rediss")
    if parts is None:
        return "", True
    options = dict(parse_qsl(parts.query, keep_blank_values=True))
    wanted = options.pop("ssl_cert_reqs", "required") if parts.scheme == "rediss" else "required"
    wanted = wanted.lower().removeprefix("cert_")
    if options or wanted not in ("required", "none") or not re.fullmatch(r"/?\d*", parts.path):
        raise WrongSetting(
            name,
            "like redis://USER:PASSWORD@HOST:PORT/NUMBER. "
            "Its only option is ssl_cert_reqs=none or required, after rediss://",
        )
    return text(name).partition("?")[0], wanted == "required"


def data_folder(name: str) -> Path:
    def make(value: str) -> Path:
        folder = Path(value).expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise PermissionError
        return folder

    default = platformdirs.user_data_dir("stolik")
    return parsed(name, make, "a folder that this user can write to", default)


def secret(name: str, *, kept_in: Path) -> str:
    expected = f"set, as {kept_in} is empty or cannot be read"
    if value := parsed(name, lambda given: given or _kept_secret(kept_in), expected):
        return value
    raise WrongSetting(name, expected)


def _kept_secret(file: Path) -> str:
    """Made once. Of processes that start together, the first to link its file wins."""
    if not file.exists():
        with NamedTemporaryFile("w", dir=file.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, file)
    return file.read_text().strip()


def traces_exporter() -> str | None:
    """Where OpenTelemetry's standard variables send traces: "otlp", "console" or nowhere.

    They may be set for a whole machine and its other programs, so they never stop the server.
    """
    has_endpoint = text("OTEL_EXPORTER_OTLP_ENDPOINT") or text("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
    name = text("OTEL_TRACES_EXPORTER", "otlp" if has_endpoint else "none").lower()
    protocol = text("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", text("OTEL_EXPORTER_OTLP_PROTOCOL"))
    if name == "none" or text("OTEL_SDK_DISABLED").lower() == "true":
        return None
    if name not in ("otlp", "console"):
        lack = "OTEL_TRACES_EXPORTER must be otlp, console or none"
    elif name == "otlp" and protocol not in ("", "http/protobuf"):
        lack = "OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf"
    elif not _is_installed("opentelemetry.exporter.otlp.proto.http"):
        lack = 'it needs the extra: pip install ".[tracing]"'
    else:
        return name
    warnings.warn(f"Tracing is off, as {lack}.", stacklevel=2)
    return None


def _is_installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ModuleNotFoundError:
        return False
