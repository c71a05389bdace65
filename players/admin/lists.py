"""The base of an admin page for a table that grows without end and has columns to keep hidden."""

from typing import Any

from django.contrib.admin import ShowFacets
from django.contrib.admin.models import LogEntry
from django.core.paginator import Paginator
from django.http import HttpRequest
from unfold.paginator import InfinitePaginator

from players.admin.fresh import FreshAdmin


class LongListAdmin(FreshAdmin):
    # Nothing is counted, and lists have one order, which an index gives.
    paginator = InfinitePaginator
    show_full_result_count = False
    show_facets = ShowFacets.NEVER
    list_disable_select_all = True
    list_per_page = 50
    sortable_by = ()
    #: Beside those of `list_filter`.
    more_lookups: tuple[str, ...] = ()

    def get_paginator(self, request: HttpRequest, queryset: Any, *args: Any, **kwargs: Any) -> Any:
        if queryset.model is LogEntry:  # one row's history, whose page shows the count
            return Paginator(queryset, *args, **kwargs)
        return super().get_paginator(request, queryset, *args, **kwargs)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any column, and so let a secret be guessed letter by letter."""
        filters: Any = self.list_filter
        offered = (f"{f}__exact" if isinstance(f, str) else f.parameter_name for f in filters)
        return lookup in (*offered, *self.more_lookups) and "\0" not in value
