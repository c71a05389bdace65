"""What follows from the addresses in the settings."""

import hashlib
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


def names_of(host: str) -> list[str]:
    """A host as `ALLOWED_HOSTS` spells it. Loopback answers to all of its names."""
    name = f"[{host}]" if ":" in host else host
    return sorted({name, *_LOOPBACK_NAMES}) if _is_loopback(host) else [name]


def database_servers(database: dict[str, Any]) -> list[tuple[str, str]]:
    """Each host and port that is tried, in libpq's way: one port may stand for all."""
    hosts, ports = (
        str(database.get(part) or database["OPTIONS"].get(part.lower(), "")).split(",")
        for part in ("HOST", "PORT")
    )
    return list(zip(hosts, ports * len(hosts), strict=False))


def redis_prefix(database: dict[str, Any]) -> str:
    """The same for all who reach one database by the same hosts, in any order or spelling."""
    identity = str(database["NAME"])
    if "sqlite" not in database["ENGINE"]:
        servers = {
            f"{'localhost' if _is_this_machine(host) else host.lower()}:{port or 5432}"
            for host, port in database_servers(database)
        }
        identity = f"{','.join(sorted(servers))}/{identity}"
    return "stolik:" + hashlib.sha256(identity.encode()).hexdigest()[:8]


def redis_number(url: str) -> int:
    return int(urlsplit(url).path.strip("/") or 0)


def _is_this_machine(host: str) -> bool:
    return not host or host.startswith("/") or _is_loopback(host)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
