"""How lists can be narrowed and ordered. Each filter is on a column that the list already shows."""

from collections.abc import Callable
from datetime import UTC, datetime
from enum import Enum
from typing import Any, TypeVar, cast

import strawberry_django
from django.db.models import Q
from django.utils.translation import gettext as _
from strawberry import UNSET, Private

from api.types.describe import enum, field
from api.webhooks.models import Delivery, DeliveryStatus
from foundation.refusals import invalid
from games.models import Match
from tournaments.models import Tournament

F = TypeVar("F", bound=Callable[..., Any])


class TimeOrder(Enum):
    NEWEST_FIRST = "-"
    OLDEST_FIRST = ""

    def by_creation(self) -> list[str]:
        """Both columns go the same way, so that one index serves either order."""
        return [f"{self.value}created_at", f"{self.value}id"]


enum(
    TimeOrder,
    "Which way a list runs in time.",
    NEWEST_FIRST="From the latest to the earliest.",
    OLDEST_FIRST="From the earliest to the latest.",
)


def _condition(description: str) -> Callable[[F], F]:
    return cast(Callable[[F], F], strawberry_django.filter_field(description=description))


def _order(description: str) -> Callable[[F], F]:
    return cast(Callable[[F], F], strawberry_django.order_field(description=description))


def _in_utc(time: datetime, field: str) -> datetime:
    try:
        if time.tzinfo:
            return time.astimezone(UTC)
    except OverflowError:
        pass
    raise invalid(field, _("Give a time with its offset, such as 2026-05-01T12:00:00Z."))


@strawberry_django.filter_type(Match)
class _Filter:
    # The library would offer these, with which a query could cost the database any amount of work.
    AND: Private[None] = None
    OR: Private[None] = None
    NOT: Private[None] = None
    DISTINCT: Private[None] = None

    @_condition("Only those created at this time or later.")
    def created_since(self, value: datetime, prefix: str) -> Q:
        return Q((f"{prefix}created_at__gte", _in_utc(value, "createdSince")))

    @_condition("Only those created before this time.")
    def created_before(self, value: datetime, prefix: str) -> Q:
        return Q((f"{prefix}created_at__lt", _in_utc(value, "createdBefore")))


@strawberry_django.filter_type(Match, description="Conditions that a match must all meet.")
class MatchFilter(_Filter):
    is_rated: bool | None = field("Only rated matches, or if false unrated ones.", default=UNSET)


@strawberry_django.filter_type(
    Tournament, description="Conditions that a tournament must all meet."
)
class TournamentFilter(_Filter):
    over_the_board: bool | None = field(
        "Only those played on real boards, or if false online.", default=UNSET
    )


@strawberry_django.filter_type(Delivery, description="Conditions that a delivery must all meet.")
class WebhookDeliveryFilter(_Filter):
    status: DeliveryStatus | None = field("Only deliveries in this status.", default=UNSET)


@strawberry_django.order_type(Match)
class _Ordering:
    @_order("By the time of creation.")
    def created_at(self, value: TimeOrder, prefix: str) -> list[str]:
        return value.by_creation()


@strawberry_django.order_type(Match, description="An order of matches.")
class MatchOrdering(_Ordering):
    pass


@strawberry_django.order_type(Tournament, description="An order of tournaments.")
class TournamentOrdering(_Ordering):
    pass


@strawberry_django.order_type(Delivery, description="An order of deliveries.")
class WebhookDeliveryOrdering(_Ordering):
    pass
