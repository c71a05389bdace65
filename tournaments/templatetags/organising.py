"""Shows entrants' names, and an organiser's tournaments on the admin's first page."""

from typing import Any

from django import template
from django.db.models import Q
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from foundation.refusals import Refusal
from players.models import Player
from tournaments import reading, wording
from tournaments.models import Entrant, Pairing, Tournament
from tournaments.organisers import may_organise, open_in_admin
from tournaments.services import entries

register = template.Library()
register.filter(wording.plain_name)
register.filter(wording.versus)


@register.filter
def named(entrant: Entrant) -> SafeString:
    name = format_html("<bdi>{}</bdi>", wording.entrant_name(entrant))
    if entrant.is_guest:
        return format_html('{} <i class="guest">{}</i>', name, _("guest"))
    return name


@register.filter
def club_of(entrant: Entrant) -> str:
    """To follow their name, unless that has it already."""
    if not entrant.club or entrant.name_has_club:
        return ""
    return format_html('<bdi class="club">{}</bdi>', entrant.club)


@register.filter
def top_points(pairing: Pairing) -> int:
    return max(seat.points or 0 for seat in pairing.seating)


@register.filter
def takes_names(tournament: Tournament) -> bool:
    try:
        entries.check_takes_names(tournament)
    except Refusal:
        return False
    return True


@register.inclusion_tag("tournaments/admin/welcome.html")
def welcome(player: Player) -> dict[str, Any]:
    helped = player.helping.values("tournament")
    theirs = open_in_admin(player).filter(Q(organiser=player) | Q(pk__in=helped))
    latest = theirs.order_by("-updated_at")[:5]
    stalled = reading.switched_off_entrants().filter(tournament__in=theirs)
    return {"may_organise": may_organise(player), "tournaments": latest, "switched_off": stalled}
