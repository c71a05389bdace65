"""What a move costs PostgreSQL, and a second web process that only hears of it."""

import json
import subprocess
import sys
import time

import psutil
import uvloop

from bench.moves import Load
from bench.server import MANAGE, serving

SECONDS = 10


def cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in processes)


def postgresql() -> list[psutil.Process]:
    """It must run on this machine, and be otherwise idle."""
    return [each for each in psutil.process_iter(["name"]) if each.info["name"] == "postgres"]


def main() -> None:
    with serving() as server:
        command = [sys.executable, str(MANAGE), "web", "--port", "0"]
        bystander = psutil.Popen(command, env=server.environment, stderr=subprocess.DEVNULL)
        try:
            while not bystander.children():
                time.sleep(0.5)
            time.sleep(2)
            load = Load(server)
            before = cpu_seconds(postgresql()), cpu_seconds(bystander.children())
            figures = uvloop.run(load.measure(32, SECONDS))
            after = cpu_seconds(postgresql()), cpu_seconds(bystander.children())
        finally:
            bystander.terminate()
    database, other = (
        round(1000 * (b - a) / load.moves, 2) for a, b in zip(before, after, strict=True)
    )
    print(json.dumps({**figures, "database_ms_per_move": database, "bystander_ms_per_move": other}))


if __name__ == "__main__":
    main()
