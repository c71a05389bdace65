"""What a move costs with more web processes, and what it costs one that nobody follows it on."""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle

import httpx
import psutil
import uvloop

from bench.moves import Load
from bench.server import MANAGE, Server, cpu_seconds, free_port, serving


def postgresql() -> list[psutil.Process]:
    """It must run on this machine, and be otherwise idle."""
    return [each for each in psutil.process_iter(["name"]) if each.info["name"] == "postgres"]


def redis() -> list[psutil.Process]:
    return [each for each in psutil.process_iter(["name"]) if each.info["name"] == "redis-server"]


def _answers(port: int) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False).is_success
    return False


@contextmanager
def web_process(server: Server) -> Iterator[tuple[int, psutil.Process]]:
    port = free_port()
    command = [sys.executable, str(MANAGE), "web", "--port", str(port)]
    parent = psutil.Popen(command, env=server.environment, stderr=subprocess.DEVNULL)
    try:
        while not _answers(port):
            time.sleep(0.2)
        yield port, parent.children()[0]
    finally:
        parent.terminate()
        parent.wait()


def measure(
    server: Server, webs: dict[int, psutil.Process], idle: psutil.Process, seconds: int
) -> dict[str, float]:
    """Each player has a process, in turn, so that no match has both of its players on one."""
    groups = {"database": postgresql, "redis": redis, "unconcerned": lambda: [idle]}
    others = [web for web in webs.values() if web != server.web_process()]
    groups["stolik"] = lambda: [*server.family(), *others]
    load = Load(server, ports=cycle(webs))
    load.meters = {name: lambda found=found: cpu_seconds(found()) for name, found in groups.items()}
    figures = uvloop.run(load.measure(32, seconds))
    before = cpu_seconds([idle])
    time.sleep(seconds)
    at_rest = 1000 * (cpu_seconds([idle]) - before) / seconds / figures["moves_per_s"]
    figures["unconcerned_ms_per_move"] = round(figures["unconcerned_ms_per_move"] - at_rest, 3)
    return {name: value for name, value in figures.items() if "server" not in name}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processes", type=int, nargs="+", default=[1, 2, 4, 8])
    parser.add_argument("--seconds", type=int, default=30)
    options = parser.parse_args()
    with serving() as server, ExitStack() as started:
        webs = {server.port: server.web_process()}
        _port, idle = started.enter_context(web_process(server))
        for count in sorted(options.processes):
            webs |= [started.enter_context(web_process(server)) for _ in range(count - len(webs))]
            print(count, json.dumps(measure(server, webs, idle, options.seconds)), flush=True)


if __name__ == "__main__":
    main()
