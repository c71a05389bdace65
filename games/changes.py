"""The one way in which a match changes: lock it, change it, save it, and publish the change."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from foundation import metrics, pubsub, statements
from foundation.refusals import Id, Refusal, read_id
from games import outages, seeds, set_aside, signals
from games.bot_turns import plan_bot_turn, wake_bot
from games.models import Match, MatchStatus, Move, Seat
from games.reading import no_such_match, seats_of
from games.refusing import refusing
from games.updates import Update
from players.models import Player
from stolik import AnyGame, EndReason, Outcome
from stolik.declarations import check_state

#: What a bot whose time has run out is given to go on with.
BOT_GRACE_SECONDS = 30

_locked = statements.Lookup(Match.objects.select_for_update(no_key=True), "id")

_EVERY_CHANGE = (
    *("version", "updated_at", "state", "move_count", "to_move_bits", "draw_offers"),
    *("seconds_left", "clocks_set_at", "due_at", "bot_due_at", "bot_waiter"),
    *("untold_bits", "warned_bits"),
)


@contextmanager
def changing(
    match_id: Id, *, by: Player | None = None, unreadable_too: bool = False
) -> Iterator["Change"]:
    """Lock a match and bring its clocks up to date. On the way out, save and publish it."""
    ran_out, error = False, None
    try:
        with transaction.atomic():
            found = _locked(read_id(match_id))
            if not found:
                raise no_such_match()
            # Read after the lock, so that the seats are those that the last change left.
            found[0].seating = seats_of(found[0].pk)
            change = Change(found[0])
            if (error := set_aside.load_error(change.match)) is None:
                change.take_back()
                ran_out = change.check_clocks()
            elif not unreadable_too:
                raise set_aside.refusal()
            change.actor = None if ran_out else by
            yield change
            change.save()
    except Refusal:
        if ran_out:  # the refusal rolled back the timeout that may be its cause
            with changing(match_id):
                pass
        if error:
            set_aside.put_aside(read_id(match_id), error)
        raise


class Change:
    """What happens to one locked match at one moment."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.now = timezone.now()
        #: Who has made the change, and so needs no telling.
        self.actor: Player | None = None
        #: A challenge or a tournament starts the match, and tells its players in its own words.
        self.is_arranged = False
        self.has_started = False
        self.moves: list[Move] = []
        #: The seats that were on turn, and the offers that stood, before the change.
        self.was_to_move = match.to_move
        self.earlier_offers: list[int] = match.draw_offers or match.rematch_offers
        self._was_over = match.is_over
        self._leavers: list[Player] = []
        self._turns: set[int] = set()
        self._offer: tuple[Signal, int] | None = None
        self._columns: set[str] | None = None

    @property
    def has_ended(self) -> bool:
        return self.match.is_over and not self._was_over

    @property
    def new_turns(self) -> list[int]:
        """The seats whose turn has just come."""
        return [seat for seat in self.match.to_move if seat in self._turns]

    def set(self, **columns: object) -> None:
        """Change columns of the match. With none, it only marks a new version."""
        vars(self.match).update(columns)
        self._columns = {*(self._columns or ()), *columns}

    def seat(self, seat: Seat, player: Player | None) -> None:
        """Fill or free a seat of an open match, which starts when it is full."""
        self._leavers += filter(None, [seat.player])
        seat.player = player
        seat.save(update_fields=["player"])
        self.set()
        self.start_if_full()

    def hand_over(self, seat: Seat, player: Player) -> None:
        """Let another player go on in a seat, with its secret, its clock and its offers."""
        seat.player = player
        seat.save(update_fields=["player"])
        self.set()

    def announce_offer(self, signal: Signal, seat: int) -> None:
        self._offer = (signal, seat)

    def start_if_full(self) -> None:
        match, terms = self.match, self.match.terms
        if len(match.players) < len(match.seating):
            return
        is_rated = match.may_be_rated and not match.is_seeded and terms.are_rated_for(match.players)
        self.set(status=MatchStatus.ACTIVE, started_at=self.now, is_rated=is_rated)
        self.has_started = True
        seats, first = len(match.seating), match.first_seat
        rng = seeds.chance(match, "deal")
        with refusing():
            start = terms.game.deal(terms.rules, seats=seats, first_seat=first, rng=rng)
        self._advance(start)

    def play(self, after: AnyGame, seat: int, notation: str) -> Move:
        self._advance(after, mover=seat)
        played = Move(
            match_id=self.match.pk,
            number=self.match.move_count,
            seat=seat,
            notation=notation,
            played_at=self.now,
        )
        self.moves.append(played)
        transaction.on_commit(metrics.MOVES.labels(self.match.game).inc)
        return played

    def drop_out(self, position: AnyGame, seats: Collection[int], reason: EndReason) -> None:
        with refusing():
            after = position.drop_out(seats, reason)
        self._advance(after)

    def stop(self, reason: EndReason) -> None:
        """End the match with no winner."""
        if not set_aside.load_error(self.match) and self.match.position:
            self._advance(self.match.position.stop(reason))
        else:
            self.set(to_move_bits=0)
            self._end(Outcome(reason))

    def abort(self, *, by: int) -> None:
        self.set(aborted_by=by)
        self.stop(EndReason.ABORTED)

    def take_back(self) -> None:
        """If the match was set aside, give its seats the time that they had after the last move."""
        match = self.match
        if match.set_aside_at:
            self.set(set_aside_at=None, set_aside_for=None)
            if match.status == MatchStatus.ACTIVE:
                self._set_clocks(match.seconds_left)

    def check_clocks(self) -> bool:
        """Give back what an outage took, then put out whoever has run out. True if anyone has."""
        match, position = self.match, self.match.position
        if match.due_at is None:
            return False
        if owed := outages.time_owed(match, self.now):
            # Setting the clocks anew is what records that the outage has been paid for.
            self._set_clocks(self._seconds_left(at=self.now - owed))
        if self.now >= match.due_at:
            self._excuse_late_bots()
        if self.now < match.due_at:
            return False
        if position is None or not (position.move_count or match.in_tournament):
            self.stop(EndReason.ABORTED)
            return True
        late = [seat for seat in position.to_move if match.seat_deadline(seat) == match.due_at]
        stayed_away = match.in_tournament and not any(position.moves_made[seat] for seat in late)
        self.drop_out(position, late, EndReason.FORFEIT if stayed_away else EndReason.TIMEOUT)
        return True

    def save(self) -> None:
        if self._columns is None:
            return
        match = self.match
        match.version += 1
        match.updated_at = self.now
        plan_bot_turn(match, self.now)
        signals.match_changing.send(Match, change=self)
        columns = (*_EVERY_CHANGE, *sorted(self._columns - set(_EVERY_CHANGE)))
        statements.update(match, columns, inserting=self.moves)
        pubsub.publish(Update(match, self.moves).notice(self._leavers))
        wake_bot(match)
        if self.has_started:
            signals.match_started.send(Match, match=match)
        if self._offer:
            signal, maker = self._offer
            signal.send(Match, match=match, by=match.players[maker])
        if self.has_ended:
            signals.match_ended.send(Match, match=match)
        elif turns := [match.seating[seat] for seat in self.new_turns]:
            signals.turn_began.send(Match, match=match, seats=turns)

    def _advance(self, position: AnyGame, mover: int | None = None) -> None:
        with refusing():
            state = position.dump()
            check_state(position, state)
            position.view(mover)  # a state that cannot be shown is not stored
            secrets = {s: position.secret(s.index) for s in self.match.seating if not s.commitment}
        match = self.match
        left = self._seconds_left(at=self.now)
        if mover is not None:
            left[mover] = match.terms.clock.after_move(left[mover])
        self._turns |= {s for s in position.to_move if s == mover or s not in match.to_move}
        match.position = position
        self.set(
            state=state,
            move_count=position.move_count,
            to_move_bits=sum(1 << seat for seat in position.to_move),
        )
        self._lapse_draw_offers(mover)
        self._set_clocks(left)
        for seat, secret in secrets.items():
            if secret:
                seat.commit_to(secret)
        if position.outcome:
            self._end(position.outcome)
        if (results := position.results) and (points := position.points):
            for seat in match.seating:
                seat.result, seat.points = results[seat.index].value, points[seat.index]
                statements.update(seat, ("result", "points"))

    def _lapse_draw_offers(self, mover: int | None) -> None:
        """An offer stands through its maker's own move. Anything else declines it."""
        offers = self.match.draw_offers
        if self.match.declined_offer:
            self.set(declined_offer=None)
        if offers and mover not in offers:
            declined = None if mover is None else {"by": mover, "offers": offers}
            self.set(draw_offers=[], declined_offer=declined)

    def _excuse_late_bots(self) -> None:
        """One of the server's own bots is late only if its worker is away or behind."""
        match = self.match
        for seat in match.to_move:
            if match.players[seat].bot_level and not match.remaining_seconds(seat, self.now):
                left = self._seconds_left(at=self.now)
                left[seat] = BOT_GRACE_SECONDS
                self._set_clocks(left)

    def _seconds_left(self, *, at: datetime) -> list[float]:
        return [self.match.remaining_seconds(seat.index, at) for seat in self.match.seating]

    def _set_clocks(self, left: list[float]) -> None:
        self.set(seconds_left=[round(seconds, 6) for seconds in left], clocks_set_at=self.now)
        deadlines = map(self.match.seat_deadline, self.match.to_move)
        self.set(due_at=min(filter(None, deadlines), default=None))

    def _end(self, outcome: Outcome) -> None:
        aborted = outcome.reason is EndReason.ABORTED
        self.set(
            status=MatchStatus.ABORTED if aborted else MatchStatus.FINISHED,
            end_reason=str(outcome.reason),
            winner=outcome.winner,
            due_at=None,
            draw_offers=[],
            declined_offer=None,
            ended_at=settled_now(self.match.people),
        )


def settled_now(players: Collection[Player]) -> datetime:
    """The time, once no match of these players is in the middle of ending. Needs a transaction.

    Each player's matches thus commit in the order of their `ended_at`, so a stream can resume from
    a moment with no gap and no repeat.
    """
    rows = Player.objects.filter(pk__in=[player.pk for player in players]).order_by("pk")
    list(rows.select_for_update(no_key=True).values_list("pk"))
    return timezone.now()
