"""Puts a notification into the reader's language, and says where it leads."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from foundation.text import isolate
from games.records.names import label
from games.registry import GAMES
from games.wording import plain_player_name
from notifications.models import Kind, Notification
from stolik import Result

_TITLES = {
    Kind.YOUR_TURN: _("Your turn"),
    Kind.MATCH_STARTED: _("Your match has started"),
    Kind.MATCH_FINISHED: _("The match was aborted"),
    Kind.CHALLENGE: _("You have a challenge"),
    Kind.CHALLENGE_ANSWERED: _("Your challenge was accepted"),
    Kind.DRAW_OFFERED: _("A draw is offered"),
    Kind.REMATCH_OFFERED: _("A rematch is offered"),
    Kind.TIME_LOW: _("Your time is running low"),
    Kind.TOURNAMENT_GAME_READY: _("Your tournament game has started"),
    Kind.TOURNAMENT_GAME_FINISHED: _("Your tournament game has a result"),
    Kind.TOURNAMENT_FINISHED: _("The tournament has ended"),
    Kind.FRIEND_REQUEST: _("You have a friend request"),
    Kind.FRIEND_ACCEPTED: _("You have a new friend"),
}
_RESULTS = {
    Result.WON: _("You won"),
    Result.DRAWN: _("It is a draw"),
    Result.LOST: _("You lost"),
}
_DEEDS = {
    Kind.CHALLENGE: _("%(name)s challenges you to %(game)s."),
    Kind.DRAW_OFFERED: _("%(name)s offers a draw in %(game)s."),
    Kind.REMATCH_OFFERED: _("%(name)s wants to play %(game)s again."),
    Kind.FRIEND_REQUEST: _("%(name)s wants to be your friend."),
    Kind.FRIEND_ACCEPTED: _("You and %(name)s are now friends."),
}


def title(notification: Notification) -> str:
    kind = Kind(notification.kind)
    if kind is Kind.CHALLENGE_ANSWERED and not notification.match_id:
        return gettext("Your challenge was declined")
    if kind is Kind.TOURNAMENT_FINISHED and notification.result:
        return gettext("You won the tournament")
    return str(_RESULTS[Result(notification.result)] if notification.result else _TITLES[kind])


def text(notification: Notification) -> str:
    other, tournament = notification.other, notification.tournament
    names = {"name": plain_player_name(other) if other else "", "game": _game(notification.game)}
    if deed := _DEEDS.get(Kind(notification.kind)):
        return str(deed) % names
    parts = [gettext("%(game)s with %(name)s") % names if other else names["game"]]
    if tournament:
        parts.insert(0, isolate(tournament.name))
    if notification.is_first_turn:
        parts.append(gettext("your move"))
    return " · ".join(parts)


def link(notification: Notification) -> str:
    """A path on this server, which the web client and app links both open."""
    if notification.match_id:
        return f"/matches/{notification.match_id}/"
    if notification.tournament_id:
        return f"/tournaments/{notification.tournament_id}/"
    return "/" if notification.challenge_id else "/friends/"


def _game(name: str) -> str:
    """It may have been uninstalled since."""
    return gettext(GAMES[name].title) if name in GAMES else label(name.lower())
