"""Flotylla in the arena, which counts the shots that sink a fleet."""

from argparse import ArgumentParser, Namespace

from stolik import Level
from stolik.arena import DEFAULT_GAMES, one_of
from stolik_flotylla.arena.files import read_fleets
from stolik_flotylla.arena.placings import Placing
from stolik_flotylla.arena.shootout import COUNTING, Shootout
from stolik_flotylla.rules import FlotyllaRules, SunkReport


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--level", **one_of([*Level, COUNTING], Level.HARD, "the shooter"))
    add("--informed", action="store_true", help="tell HARD or COUNTING how HARD places fleets")
    add("--fleets", metavar="FILE", help="one fleet a line, in notation; - reads standard input")
    add("--placing", **one_of(Placing, None, "how fleets are drawn (default: RANDOM)"))
    add("--sunk-report", **one_of(SunkReport, SunkReport.PLAIN, "what SUNK tells"))
    add("--no-touching", action="store_true", help="ships may not touch")


def contest(options: Namespace) -> Shootout:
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
