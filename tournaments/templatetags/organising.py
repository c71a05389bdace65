"""Puts an organiser's tournaments on the admin's first page."""

from typing import Any

from django import template

from players.models import Player
from tournaments.organisers import may_organise

register = template.Library()


@register.inclusion_tag("tournaments/admin/welcome.html")
def welcome(player: Player) -> dict[str, Any]:
    latest = player.tournaments.order_by("-updated_at")[:5]
    return {"may_organise": may_organise(player), "tournaments": latest}
