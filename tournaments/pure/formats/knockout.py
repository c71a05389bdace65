"""The whole field in one bracket, with no regular games."""

from tournaments.pure.bracket import Bracket, own_games
from tournaments.pure.schedule import ScheduledRound
from tournaments.pure.standings import Place, Ranking
from tournaments.pure.state import Attendance, State
from tournaments.pure.tally import Tally


def next_rounds(state: State) -> list[ScheduledRound[int]]:
    return []


def rank(state: State) -> Ranking:
    places = [Place(entry.seed, rank=1) for entry in state.entries]
    if not state.regular_games_are_over:
        return Ranking(Tally([]), places)
    bracket = Bracket([entry.seed for entry in state.entries], state)
    return Ranking(
        own_games(bracket.ties),
        bracket.rank(places),
        bracket.valid,
        bracket.due,
        is_final=bracket.is_over,
        bracket=bracket.ties,
    )


def withdrawal(attendance: Attendance) -> str:
    return "DURING_KNOCKOUT"
