"""What each format would take for an organiser's field, game sets and time."""

from typing import Annotated, Self

from api import budget
from api.types.describe import argument, enum, field, in_rest, output
from api.types.games import Game
from api.types.tournament_enums import TournamentFormat
from games.registry import GAMES
from tournaments import choosing
from tournaments.pure.chooser import FormatKind, Option
from tournaments.pure.estimates import CHANGEOVER_MINUTES

#: What one comparison weighs in an answer's budget: it tries up to a hundred settings.
_WEIGHT = 2_000

PlayedGame = Annotated[Game, argument("Which game is to be played.")]
Entrants = Annotated[int, argument("How many will play, up to 1,024.")]
Sets = Annotated[
    int | None, argument("How many games can be played at once. Left out, any number.")
]
Minutes = Annotated[int | None, argument("The time at hand. Left out, it has no limit.")]
GameMinutes = Annotated[
    int | None, argument("How long one game takes. Left out, the game's `typicalMinutes`.")
]

enum(
    FormatKind,
    "A format, as an organiser chooses between them.",
    ROUND_ROBIN="Everyone plays everyone.",
    GROUPS_AND_FINALS="Round robins in groups, and then a knock-out.",
    SWISS="A Swiss at tables of two.",
    SWISS_AND_FINALS="A Swiss at tables of two, and then a knock-out.",
    KNOCKOUT="A knock-out of the whole field.",
    TABLES_OF_THREE="A Swiss at tables of three.",
    TABLES_OF_FOUR="A Swiss at tables of four.",
)


@in_rest(
    "kind title summary format swissRounds tableSize groups finalists cycles",
    "rounds games tables fewestGamesEach mostGamesEach minutes fits isRecommended whyRecommended",
)
@output
class FormatOption:
    """One format, with settings for `createTournament` that are fitted to the time. Its figures
    leave playoffs out, and its texts follow `Accept-Language`."""

    kind: FormatKind = field("Which.")
    title: str = field("Its name.")
    summary: str = field("How it is played with these settings.")
    format: TournamentFormat = field("The setting of this name.")
    swiss_rounds: int | None = field("Null outside a Swiss.")
    table_size: int = field("The most entrants at a table.")
    groups: int | None = field("Null without groups.")
    finalists: int | None = field("Of the table, or of each group. Null without finals.")
    cycles: int = field("How often two meet in a round robin, a playoff or a knock-out tie.")
    rounds: int = field("Those of the finals included.")
    games: int = field("In all.")
    tables: int = field("The games of its largest round.")
    fewest_games_each: int = field("Every entrant plays at least this many.")
    most_games_each: int = field("No entrant plays more.")
    minutes: int = field(
        f"About how long it takes, with {CHANGEOVER_MINUTES} minutes to change over after a game. "
        "With too few game sets, a round has several sittings."
    )
    fits: bool = field("It ends within the time. If not, these are its shortest sensible settings.")
    is_recommended: bool = field("True of exactly one.")
    why_recommended: str | None = field("Null for the others.")

    @classmethod
    def of(cls, option: Option) -> Self:
        plan, estimate = option.plan, option.estimate
        return cls(
            kind=option.kind,
            title=choosing.title(option),
            summary=choosing.summary(option),
            format=TournamentFormat(plan.format),
            swiss_rounds=plan.swiss_rounds,
            table_size=plan.table_size,
            groups=plan.groups,
            finalists=plan.finalists,
            cycles=plan.cycles,
            rounds=estimate.rounds,
            games=estimate.games,
            tables=estimate.tables,
            fewest_games_each=estimate.fewest_games,
            most_games_each=estimate.most_games,
            minutes=option.minutes,
            fits=option.fits,
            is_recommended=option.is_recommended,
            why_recommended=choosing.why_recommended(option),
        )


def compare_formats(
    game: Game, entrants: int, sets: int | None, minutes: int | None, game_minutes: int | None
) -> list[FormatOption]:
    budget.spend(_WEIGHT)
    options = choosing.format_options(
        GAMES[game], entrants=entrants, sets=sets, minutes=minutes, game_minutes=game_minutes
    )
    return [FormatOption.of(option) for option in options]
