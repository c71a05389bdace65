"""The arena's command line, and the contest that it asks for."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from typing import Any

from games.arena.files import read_deck, read_fleets
from games.arena.flotylla import COUNTING, Shootout
from games.arena.kod import Table
from games.arena.placings import Placing
from games.arena.running import all_cores
from games.bots import Level
from games.rules.flotylla import FlotyllaRules, SunkReport
from games.rules.kod import STANDARD_DECK, Kod, KodRules

DEFAULT_GAMES = 200


def add_options(parser: ArgumentParser) -> None:
    games = parser.add_subparsers(dest="game", required=True)

    add = _shared(
        games.add_parser("flotylla", help="count the shots that sink a fleet")
    ).add_argument
    add("--level", **_one_of([*Level, COUNTING], Level.HARD, "the shooter"))
    add("--informed", action="store_true", help="tell HARD or COUNTING how HARD places fleets")
    add("--fleets", metavar="FILE", help="one fleet a line, in notation; - reads standard input")
    add("--placing", **_one_of(Placing, None, "how fleets are drawn (default: RANDOM)"))
    add("--sunk-report", **_one_of(SunkReport, SunkReport.PLAIN, "what SUNK tells"))
    add("--no-touching", action="store_true", help="ships may not touch")

    add = _shared(games.add_parser("kod", help="play one level against another")).add_argument
    add("--level", **_one_of(Level, Level.HARD, "the bot under test"))
    add("--against", **_one_of(Level, Level.MEDIUM, "all the other seats"))
    add("--seats", type=int, choices=Kod.seat_counts, default=2, help="players (default: 2)")
    add("--must-claim", action="store_true", help="only a move with ! can win")
    add("--allow-mirror", action="store_true", help="a mirror image counts")
    add("--diagonals-spoil", action="store_true", help="a ball at a corner spoils a code")
    add("--swap-bans-one", action="store_true", help="a swap bans only the colour put in")
    add("--move-limit", type=int, default=KodRules.move_limit, metavar="N", help="moves to a draw")
    add("--deck", metavar="FILE", help="one card a line, such as .##/##./.#. RED")


def contest(options: Namespace) -> Shootout | Table:
    """Raises `ValueError` with a sentence for the user."""
    return _shootout(options) if options.game == "flotylla" else _table(options)


def _shootout(options: Namespace) -> Shootout:
    from_file = options.fleets is not None
    if from_file and (options.games or options.placing):
        raise ValueError("--fleets gives the fleets, so leave out --games and --placing.")
    if options.informed and options.level not in (Level.HARD, COUNTING):
        raise ValueError("--informed needs --level HARD or --level COUNTING.")
    rules = FlotyllaRules(
        ships_may_touch=not options.no_touching, sunk_report=SunkReport(options.sunk_report)
    )
    fleets = read_fleets(options.fleets, rules) if from_file else []
    return Shootout(
        rules=rules,
        shooter=options.level,
        informed=options.informed,
        fleets=fleets or Placing(options.placing or Placing.RANDOM),
        games=len(fleets) or options.games or DEFAULT_GAMES,
        seed=options.seed,
        cold=options.cold,
    )


def _table(options: Namespace) -> Table:
    return Table(
        rules=KodRules(
            must_claim=options.must_claim,
            allow_mirror=options.allow_mirror,
            diagonals_spoil=options.diagonals_spoil,
            swap_bans_both=not options.swap_bans_one,
            move_limit=options.move_limit,
            deck=STANDARD_DECK if options.deck is None else read_deck(options.deck),
        ),
        level=Level(options.level),
        against=Level(options.against),
        seats=options.seats,
        games=options.games or DEFAULT_GAMES,
        seed=options.seed,
        cold=options.cold,
    )


def _shared(parser: ArgumentParser) -> ArgumentParser:
    add = parser.add_argument
    add("--games", type=_positive, metavar="N", help=f"how many (default: {DEFAULT_GAMES})")
    add("--seed", type=int, default=0, help="the same seed gives the same games (default: 0)")
    add("--jobs", type=_positive, default=all_cores(), metavar="N", help="default: all cores")
    add("--cold", action="store_true", help="time each move with nothing remembered")
    add("--json", action="store_true", help="print a line for each game instead of a summary")
    return parser


def _one_of(choices: Iterable[str], default: str | None, meaning: str) -> dict[str, Any]:
    return {
        "type": str.upper,
        "choices": list(map(str, choices)),
        "default": default,
        "help": f"{meaning} (default: {default})" if default else meaning,
    }


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"give a whole number from 1 up, not “{text}”")
    return int(text)
