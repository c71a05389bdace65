"""The one way that a time is written for programs."""

from datetime import UTC, datetime


def write_time(time: datetime) -> str:
    """Such as `2030-05-17T16:00:00.000000+00:00`. Every one is as long, so they sort as text."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")
