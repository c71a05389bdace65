"""A tournament, as one viewer may see it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Annotated, Self
from uuid import UUID

from strawberry import ID, Private

from api import budget
from api.types.arguments import OnlyClub
from api.types.batch import Batch
from api.types.brackets import BracketTie
from api.types.describe import argument, enum, field, in_rest, output, resolver
from api.types.games import Game
from api.types.house_rules import HouseRules, show_rules
from api.types.node import Node
from api.types.pairings import Entrant, Pairing, Round
from api.types.players import Player
from api.types.reports import ReportedGame
from api.types.rows import columns, loading, row_output
from api.types.standings import CrosstableRow, Playoff, Standing
from api.types.terms import Clock
from api.types.tournament_enums import TournamentFormat
from players.callers import Caller
from players.models import Player as Viewer
from tournaments import clubs, decks, models, reading, reported
from tournaments.crosstable import crosstable, rows_of_seed
from tournaments.models import TournamentStatus
from tournaments.slips import Slip
from tournaments.snapshots import Snapshot

#: The fields, at any depth, whose answer may differ from a spectator's. `matchId` is sealed.
PERSONAL_FIELDS = frozenset(
    {
        "canOrganise",
        "myEntrant",
        "myNextGame",
        "match",
        "reason",
        "helpers",
        "reportCode",
        "reportedGames",
    }
)

#: What `nextGames` weighs in an answer's budget: it takes three queries for each tournament.
_NEXT_GAMES_WEIGHT = 2_000

OnlySeed = Annotated[int | None, argument("Only the row of the entrant with this seed.")]

enum(
    TournamentStatus,
    "Where a tournament stands.",
    REGISTRATION="Taking entries.",
    RUNNING="Its regular games, or those of its knock-out, are being played.",
    PLAYOFFS="Entrants who are level on points are playing off.",
    FINISHED="It has its winner. A correction can reopen it.",
    CANCELLED="Over, with no winner.",
)


@in_rest("name sourceName sourceHasChanged")
@output
class DeckCopy:
    """A tournament's own copy of a deck, which nothing that happens to the source affects."""

    name: str = field("What the deck was called when it was copied.")
    source_name: str | None = field("What it is called now. Null if it has been deleted.")
    source_has_changed: bool = field("Its cards have changed since. Choose it again to take them.")


@in_rest(
    "format swissRounds tableSize groups finalists lateEntry",
    "id name game status version overTheBoard cycles playoffPlaces maxEntrants isPrivate",
    "createdAt startsAt startedAt endedAt organiser canOrganise inviteCode rules clock",
    "entrantCount entrants myEntrant myNextGame roundCount currentRound standings playoffs",
    "hasRoomForLatecomer winner deckCopy helpers reportedGames clubs",
)
@row_output(models.Tournament, only=columns(models.Tournament, but={"house_rules"}))
class Tournament(Node):
    """An event in one game, with playoffs between entrants who are level on points."""

    id: ID = field("Not guessable.")
    name: str = field("Text in any script.")
    game: Game = field("Which game is played.")
    status: TournamentStatus = field("Where it stands.")
    version: int = field("Grows with every change.")
    over_the_board: bool = field("It is played on real boards, and the organiser enters results.")
    format: TournamentFormat = field("How its games are chosen.")
    swiss_rounds: int | None = field(
        "Null outside a Swiss, and until the start if it was left out."
    )
    table_size: int = field("The most entrants at a table.")
    groups: int | None = field("Into how many groups the field is dealt. Null if it is not.")
    finalists: int | None = field("How many of the table, or of each group, go on to a knock-out.")
    late_entry: bool = field("Players may join after the start, where the format has room.")
    cycles: int = field("How often two meet in a round robin, a playoff or a knock-out tie.")
    playoff_places: int | None = field(
        "How many top places are played off. Null if all are. With finalists, null means only "
        "the ties that decide who goes on."
    )
    max_entrants: int = field("The cap on entrants.")
    is_private: bool = field("It is unlisted, and is seen and joined by its invite code.")
    created_at: datetime = field("When it was created.")
    starts_at: datetime | None = field("When it starts by itself, if it does.")
    started_at: datetime | None = field("When it started.")
    ended_at: datetime | None = field("When it finished or was cancelled.")
    row: Private[models.Tournament]
    snapshot: Private[Snapshot]
    viewer: Private[Viewer | None]
    #: Who is asked about running it. Matches are never read with their rights.
    actor: Private[Viewer | None]
    batch: Private[Batch[Snapshot]]

    @classmethod
    def of(cls, tournament: models.Tournament, viewer: Viewer | None) -> Self:
        """The caller has checked that the viewer may see the tournament."""
        return cls.many([tournament], viewer)[0]

    @classmethod
    def changed_by(cls, tournament: models.Tournament, caller: Caller) -> Self:
        """The answer to a change. A token that may organise but not read is told what an organiser
        needs, and sees matches as a spectator does."""
        answer = cls.of(tournament, caller.viewer)
        answer.actor = caller.player
        return answer

    @classmethod
    def many(cls, tournaments: Sequence[models.Tournament], viewer: Viewer | None) -> list[Self]:
        """Tournaments that load their contents together."""
        return cls._on(Batch(Snapshot.many(tournaments, budget.spend)), viewer)

    @classmethod
    def on(cls, snapshot: Snapshot, viewer: Viewer | None) -> Self:
        """On a snapshot that many viewers share."""
        return cls._on(Batch([snapshot]), viewer)[0]

    @classmethod
    def _on(cls, batch: Batch[Snapshot], viewer: Viewer | None) -> list[Self]:
        return [
            cls(
                id=ID(str(row.pk)),
                name=row.name,
                game=Game(row.game),
                status=TournamentStatus(row.status),
                version=row.version,
                over_the_board=row.over_the_board,
                format=TournamentFormat(row.format),
                swiss_rounds=row.planned_rounds or row.swiss_rounds,
                table_size=row.table_size,
                groups=row.groups,
                finalists=row.finalists,
                late_entry=row.late_entry,
                cycles=row.cycles,
                playoff_places=row.playoff_places,
                max_entrants=row.max_entrants,
                is_private=row.is_private,
                created_at=row.created_at,
                starts_at=row.starts_at,
                started_at=row.started_at,
                ended_at=row.ended_at,
                row=row,
                snapshot=snapshot,
                viewer=viewer,
                actor=viewer,
                batch=batch,
            )
            for row, snapshot in ((snapshot.tournament, snapshot) for snapshot in batch.rows)
        ]

    @classmethod
    def listed(
        cls, tournaments: Sequence[models.Tournament], viewer: Viewer | None
    ) -> dict[models.Tournament, Self]:
        return {tournament.row: tournament for tournament in cls.many(tournaments, viewer)}

    @loading(select_related="organiser")
    def organiser(self) -> Player:
        """Who created it."""
        return Player.of(self.row.organiser)

    @resolver
    def can_organise(self) -> bool:
        """The viewer is its organiser, one of its helpers, or staff."""
        return self.row.is_run_by(self.actor)

    @resolver
    def helpers(self) -> list[Player] | None:
        """Who helps to run it, in the order they were added. Null unless `canOrganise`."""
        if not self.row.is_run_by(self.actor):
            return None
        return [Player.of(self.batch.load(_helpers)[id]) for id in self.row.helper_ids]

    @resolver
    def invite_code(self) -> str | None:
        """Null unless it is private. Whoever can see a private tournament can pass it on."""
        return self.row.invite_code if self.is_private else None

    @loading(only="house_rules")
    def rules(self) -> HouseRules:
        """The house rules."""
        return show_rules(self.game, self.row.terms.rules)

    @loading(only="house_rules")
    def deck_copy(self) -> DeckCopy | None:
        """Null with the standard deck, and in a game that has no cards."""
        copy = self.batch.load(_deck_copies).get(self.row.pk)
        return DeckCopy(**vars(copy)) if copy else None

    @loading(only="house_rules")
    def clock(self) -> Clock | None:
        """How much time each seat has. Null over the board."""
        return None if self.over_the_board else Clock.of(self.row.terms.clock)

    @loading(annotate={"entrant_count": reading.entrant_count()})
    def entrant_count(self) -> int:
        """How many have entered, leavers included."""
        counted: int | None = getattr(self.row, "entrant_count", None)
        return self.batch.load(_entrant_counts).get(self.row.pk, 0) if counted is None else counted

    @resolver
    def entrants(self) -> list[Entrant]:
        """By seed."""
        return [Entrant.of(entrant) for entrant in self.snapshot.entrants]

    @resolver
    def my_entrant(self) -> Entrant | None:
        """The viewer's entry, if they have one."""
        entrant = self.snapshot.entrant_of(self.viewer)
        return Entrant.of(entrant) if entrant else None

    @resolver
    def my_next_game(self) -> Pairing | None:
        """The game that the viewer is playing, or else the one that they will play next."""
        games = self.batch.load(_next_games, viewer=self.viewer)
        for pairing in games.rows:
            if pairing.tournament_id == self.row.pk:
                return self._pairing(pairing, pairing.round.number, games)
        return None

    @resolver
    def next_games(self) -> list[Pairing]:
        """Each entrant's first game without a result, once, by round and table. So every game
        in play is here, whatever its round."""
        if not self.started_at or self.ended_at:
            return []
        budget.spend(_NEXT_GAMES_WEIGHT)
        games = set(self.snapshot.next_games.values())
        batch = Batch(sorted(games, key=lambda row: (row.round_id, row.table)))
        return [self._pairing(row, row.round.number, batch) for row in batch.rows]

    @resolver
    def reported_games(self) -> list[ReportedGame] | None:
        """The games whose reported results wait, the longest waiting first. Null unless
        `canOrganise`."""
        if not self.row.is_run_by(self.actor):
            return None
        if not self.over_the_board or not self.started_at or self.ended_at:
            return []
        slips, batch = self.batch.load(_reported_games)
        return [
            ReportedGame.of(slip, self._pairing(slip.pairing, slip.pairing.round.number, batch))
            for slip in slips
            if slip.pairing.tournament_id == self.row.pk
        ]

    @resolver
    def round_count(self) -> int:
        """How many rounds have been drawn, those of playoffs included."""
        return len(self.snapshot.rounds)

    @resolver
    def current_round(self) -> int | None:
        """The number of the first round that has a game without a result."""
        round = self.snapshot.current_round
        return round.number if round else None

    @resolver
    def rounds(
        self, number: Annotated[int | None, argument("Only the round with this number.")] = None
    ) -> list[Round]:
        """In order. In a large tournament, ask for one at a time."""

        def pairings(round: models.Round) -> list[Pairing]:
            by_round, batch = self.batch.load(_pairings, number=number)
            return [self._pairing(pairing, round.number, batch) for pairing in by_round[round.pk]]

        return [
            Round.of(round, self.snapshot, partial(pairings, round))
            for round in self.snapshot.rounds
            if number in (None, round.number)
        ]

    @resolver
    def standings(self, club: OnlyClub = None) -> list[Standing]:
        """Best first; leavers last."""
        return [Standing.of(standing) for standing in clubs.standings(self.snapshot, club)]

    @resolver
    def clubs(self) -> list[str]:
        """Its entrants' clubs or classes, each once, in alphabetical order."""
        return clubs.clubs_of(self.snapshot.entrants)

    @resolver
    def playoffs(self) -> list[Playoff]:
        """In the order in which they were drawn, void ones too."""
        return [Playoff.of(each, self.snapshot) for each in self.snapshot.playoffs if each.stage]

    @resolver
    def bracket(self) -> list[BracketTie]:
        """From the first round to the final, top to bottom, and then third place. Empty until a
        knock-out, or the finals, are drawn."""
        ties = self.snapshot.ranking.bracket if self.row.is_in_knockout else ()
        return [BracketTie.of(tie, self.snapshot) for tie in ties]

    @resolver
    def has_room_for_latecomer(self) -> bool:
        """It has started, and an entrant can still be added: by the organiser, or with `lateEntry`
        by joining."""
        return self.snapshot.has_room_for_latecomer

    @resolver
    def crosstable(self, seed: OnlySeed = None) -> list[CrosstableRow]:
        """The regular games as a grid, with rows and columns by seed. In a large tournament, ask
        for one row at a time."""
        if seed is None:
            rows = crosstable(self.snapshot)
        else:
            rows = self.batch.load(rows_of_seed, seed=seed).get(self.snapshot, {})
        return [CrosstableRow.of(who, row, self.row, self.viewer) for who, row in rows.items()]

    @loading(select_related="winner")
    def winner(self) -> Entrant | None:
        """Null until it has finished."""
        return Entrant.of(self.row.winner) if self.row.winner else None

    def _pairing(self, row: models.Pairing, round: int, batch: Batch[models.Pairing]) -> Pairing:
        return Pairing.of(row, round, self.row, batch, viewer=self.viewer, actor=self.actor)


def _entrant_counts(snapshots: Sequence[Snapshot]) -> dict[UUID, int]:
    return reading.entrant_counts([snapshot.tournament for snapshot in snapshots])


def _helpers(snapshots: Sequence[Snapshot]) -> dict[str, Viewer]:
    ids = {id for snapshot in snapshots for id in snapshot.tournament.helper_ids}
    return {str(player.pk): player for player in Viewer.objects.filter(pk__in=ids)}


def _reported_games(snapshots: Sequence[Snapshot]) -> tuple[list[Slip], Batch[models.Pairing]]:
    slips = reported.waiting_games(snapshots)
    budget.spend(3 * len(slips))
    return slips, Batch([slip.pairing for slip in slips])


def _deck_copies(snapshots: Sequence[Snapshot]) -> dict[UUID, decks.DeckCopy]:
    return decks.copies_in([snapshot.tournament for snapshot in snapshots])


def _pairings(
    snapshots: Sequence[Snapshot], *, number: int | None
) -> tuple[dict[int, list[models.Pairing]], Batch[models.Pairing]]:
    if number is None:
        rows = [
            row
            for snapshot in snapshots
            for each in snapshot.rounds
            for row in snapshot.pairings_in(each)
        ]
    else:
        rounds = [
            each for snapshot in snapshots for each in snapshot.rounds if each.number == number
        ]
        rows = snapshots[0].with_entrants(
            models.Pairing.objects.filter(round__in=rounds).in_order()
        )
    by_round = defaultdict(list)
    for row in rows:
        by_round[row.round_id].append(row)
    return by_round, Batch(rows)


def _next_games(snapshots: Sequence[Snapshot], *, viewer: Viewer | None) -> Batch[models.Pairing]:
    started = (snapshot for snapshot in snapshots if snapshot.tournament.started_at)
    mine = [entrant for snapshot in started if (entrant := snapshot.entrant_of(viewer))]
    if mine and snapshots[0].is_shared:
        game = snapshots[0].next_games.get(mine[0].pk)
        return Batch([game] if game else [])
    return Batch(snapshots[0].with_entrants(reading.next_games(mine)) if mine else [])
