"""Fills a database for `bench.growth`, and times the sweeps in it. It runs in `stolik shell`."""

import statistics
import time
from datetime import timedelta
from random import Random
from uuid import uuid4

from celery import current_app
from django.db import connection, transaction
from django.utils import timezone

from foundation.background import SCHEDULE
from games import services
from games.models import Match, Move, Seat
from games.ratings.models import Rating
from games.terms import TermsRequest
from players.models import Player

MATCHES_FOR_A_PLAYER = 10
BATCH = 2000


def seed(count: int) -> None:
    """Of the matches 1% are open, 5% in play and the rest finished. Players grow with them."""
    rng, now = Random(0), timezone.now()
    players = Player.objects.bulk_create(
        (Player(name=f"p{n}", username=f"p{n}") for n in range(count // MATCHES_FOR_A_PLAYER)),
        BATCH,
    )
    values = [round(rng.gauss(1500, 200)) for _player in players]
    Rating.objects.bulk_create(
        Rating(player=player, game="FLOTYLLA", mean=value, deviation=60, value=value)
        for player, value in zip(players, values, strict=True)
    )
    templates = _templates()
    for start in range(0, count, BATCH):
        matches, seats, moves = [], [], []
        for number in range(start, min(start + BATCH, count)):
            ((template, played),) = rng.choices(templates, weights=(1, 5, 94))
            then = now - timedelta(minutes=1 + number)
            changed = {"id": uuid4(), "invite_code": None, "created_at": then, "updated_at": then}
            matches.append(Match(**_columns(template) | changed))
            copy = {"match_id": matches[-1].pk}
            for seat, player in zip(template.seating, rng.sample(players, 2), strict=True):
                occupant = {"id": None, "player_id": seat.player_id and player.pk}
                seats.append(Seat(**_columns(seat) | copy | occupant))
            moves += [Move(**_columns(move) | copy) for move in played]
        with transaction.atomic():
            Match.objects.bulk_create(matches, 200)
            Seat.objects.bulk_create(seats, BATCH)
            Move.objects.bulk_create(moves, BATCH)
    if connection.vendor == "postgresql":  # as autovacuum would have done by now
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def _columns(row: Match | Seat | Move) -> dict[str, object]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def _templates() -> list[tuple[Match, list[Move]]]:
    host, guest = (Player.objects.create(name=name, is_guest=True) for name in "ab")
    terms = TermsRequest(game="FLOTYLLA")
    ids = [services.create_match(player=host, terms=terms, first_seat=0).pk for _kind in range(3)]
    for id in ids[1:]:
        services.join_match(player=guest, match_id=id)
        for move in ("fleet random", "A1"):
            for player in (host, guest):
                services.play(player=player, match_id=id, move=move)
    services.resign(player=guest, match_id=ids[2])
    return [(match, list(match.moves.all())) for match in (Match.objects.get(pk=id) for id in ids)]


def time_sweeps(times: int = 100) -> None:
    """Prints the median seconds for one run of every sweep that runs at least once a minute."""
    current_app.loader.import_default_modules()
    sweeps = [current_app.tasks[name] for name, entry in SCHEDULE.items() if entry.seconds < 60]
    seconds = []
    for _run in range(times):
        started = time.perf_counter()
        for sweep in sweeps:
            sweep()
        seconds.append(time.perf_counter() - started)
    print(statistics.median(seconds))


def copy_match(match_id: str, copies: int) -> None:
    """With the same players and moves."""
    template = Match.objects.get(pk=match_id)
    moves = list(template.moves.all())
    for start in range(0, copies, 200):
        ids = [uuid4() for _copy in range(min(200, copies - start))]
        with transaction.atomic():
            Match.objects.bulk_create(
                Match(**_columns(template) | {"id": id, "invite_code": None}) for id in ids
            )
            Seat.objects.bulk_create(
                Seat(**_columns(seat) | {"id": None, "match_id": id})
                for id in ids
                for seat in template.seating
            )
            Move.objects.bulk_create(
                Move(**_columns(move) | {"match_id": id}) for id in ids for move in moves
            )
