"""The figures that processes count as they work. `api.metrics` serves them."""

import os
from contextlib import suppress
from pathlib import Path

from prometheus_client import Counter, Gauge, Histogram

MOVES = Counter("stolik_moves", "Moves played.", ["game"])
REQUEST_SECONDS = Histogram(
    "stolik_request_seconds",
    "From a request to the start of its answer.",
    ["door", "status"],  # `door` is the interface; dashboards rely on the released label
)
OPEN_STREAMS = Gauge(
    "stolik_open_streams",
    "Streams by what they follow, and connections as `token` or `anonymous`.",
    ["kind"],
    multiprocess_mode="livesum",
)
COMPILED_ANSWERS = Counter("stolik_compiled_answers", "GraphQL answers from the compiled path.")
COMPILED_FALLBACKS = Counter(
    "stolik_compiled_fallbacks", "Compiled parts that had to be run again in full.", ["reason"]
)
LANE_SECONDS = Counter("stolik_lane_seconds", "The work done in each lane.", ["lane"])
CUT_OFF = Counter("stolik_cut_off", "Connections closed for not reading.", ["reason"])


def reserve_room() -> None:
    """The figures are mapped files with holes, and filling a hole on a full disk is fatal."""
    if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        # Each kind of figure has one file, which its first use makes.
        COMPILED_ANSWERS.inc(0)
        OPEN_STREAMS.labels("token")
        REQUEST_SECONDS.labels("graphql", "2xx")
        for path in Path(folder).glob(f"*_{os.getpid()}.db"):
            with suppress(OSError), path.open("r+b") as file:
                content = file.read()
                file.seek(0)
                file.write(content)
