"""The scalars that are not written as Strawberry would write them."""

from dataclasses import replace
from datetime import datetime

from strawberry.schema.config import StrawberryConfig
from strawberry.schema.types.base_scalars import DateTimeDefinition

from foundation.times import write_time

_TIME = replace(
    DateTimeDefinition,
    description="A moment in ISO 8601, with its offset. Answers are always in UTC and in this "
    "shape: `2030-05-17T16:00:00.000000+00:00`.",
    serialize=write_time,
)

WITH_SCALARS = StrawberryConfig(scalar_map={datetime: _TIME})
