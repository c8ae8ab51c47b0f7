"""List the games, or show the rules and options of one."""

import argparse

import pierule
from pierule import _core, _options
from pierule._cli import common


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", nargs="?", help="the game to describe")
    common.add(parser, "--json")


def run(arguments: argparse.Namespace) -> None:
    if arguments.game is not None:
        _describe(pierule.load(arguments.game), as_json=arguments.json)
    elif arguments.json:
        common.print_json({"games": pierule.games()})
    else:
        rows = [(name, *_core.describe_game(name)[:2]) for name in pierule.games()]
        common.print_table(["name", "title", "credit"], rows)


def _describe(game: pierule.Game, *, as_json: bool) -> None:
    title, credit, rules = _core.describe_game(game.name)
    if as_json:
        about = {"name": game.name, "title": title, "credit": credit, "rules": rules}
        common.print_json({**about, "spec": game.spec, "options": game.options})
        return
    common.console().print(f"{title}: {game}\n{credit}\n\n{rules}\n")
    options = _options.described(game._native.options)
    rows = [(option.name, option.value, option.range, option.help) for option in options]
    common.print_table(["option", "value", "range", "meaning"], rows)
