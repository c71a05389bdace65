"""How far a leaver had come. It follows from their results, so a correction can change it."""

from collections.abc import Collection
from typing import Any, NamedTuple

from games.models import Move
from tournaments.changes import Change
from tournaments.models import Action, AuditEntry, Entrant, Pairing, Withdrawal


class Attendance(NamedTuple):
    """An entrant's regular games."""

    played: int
    total: int
    #: None was still to be finished when they left.
    is_complete: bool

    @property
    def withdrawal(self) -> Withdrawal:
        if self.is_complete:
            return Withdrawal.AFTER_LAST_GAME
        return Withdrawal.AFTER_HALF if 2 * self.played >= self.total else Withdrawal.BEFORE_HALF


def record(
    change: Change, entrant: Entrant, withdrawal: Withdrawal, open_rounds: list[int], **logged: Any
) -> None:
    """Mark them as a leaver. The log keeps what a later correction needs to know."""
    entrant.withdrawal = withdrawal
    entrant.save(update_fields=["withdrawal"])
    left = {"withdrawal": withdrawal, "seed": entrant.seed, "open_rounds": open_rounds}
    change.note(Action.WITHDREW, entrant, after=left, **logged)


def open_rounds(entrant: Entrant) -> list[int]:
    """The regular rounds in which they have no result. Of a leaver: had none when they left."""
    if entrant.withdrawal:
        log = AuditEntry.objects.filter(tournament=entrant.tournament_id, action=Action.WITHDREW)
        return list(log.get(after__seed=entrant.seed).after["open_rounds"])
    games = Pairing.objects.of(entrant).filter(playoff=None).open().in_order()
    return list(games.values_list("round__number", flat=True))


def attendance(entrant: Entrant, open_rounds: Collection[int]) -> Attendance:
    games = Pairing.objects.of(entrant).filter(playoff=None).select_related("round")
    played, is_complete = 0, True
    for game in games:
        # A game that was played stays played, even if an opponent's leaving has made it void.
        was_played = game.result is not None and not game.forfeit
        if game.round.number in open_rounds:
            if game.match_id:  # they walked out of it
                was_played = not game.forfeit and _has_moved(entrant, game)
            # Otherwise it has points only if its slip came in late.
            is_complete = is_complete and was_played and not game.match_id
        played += was_played
    return Attendance(played, len(games), is_complete)


def _has_moved(entrant: Entrant, game: Pairing) -> bool:
    seat = 0 if game.first_id == entrant.pk else 1
    return Move.objects.filter(match=game.match_id, seat=seat).exists()
