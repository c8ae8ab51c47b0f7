"""List the games, or show the rules and options of one."""

import argparse

import pierule
from pierule import _core
from pierule._base import options as _options
from pierule._faces.cli import common
from pierule._play.about import about, rules_of_variant
from pierule._play.game import is_code
from pierule._play.handle import handle_of
from pierule._play.variant_file import KIT


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", metavar="GAME", nargs="?", help="a name, spec, variant file or .py file"
    )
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
    credit, rules = about(game)
    base = game.title if is_code(game) else _core.describe_game(game.name)[0]
    changes = [] if is_code(game) else _changes(game)
    if changes:
        rules = rules_of_variant(game, rules)
        lead = "Its parts are:" if game.name == KIT else f"This variant differs from {base} in:"
        rules = "\n".join([rules, "", lead, *changes])
    if as_json:
        words = {"name": game.name, "title": game.title, "description": game._description}
        words |= {"credit": credit, "rules": rules}
        common.print_json({**words, "spec": game.spec, "options": game.options})
        return

    if game.name != KIT and (changes or game.title != base):
        credit = f"Based on {base} ({credit})"
    paragraphs = [f"{game.title}: {game}\n{credit}".rstrip(), game._description, rules]
    common.print_text("\n\n".join(filter(None, paragraphs)) + "\n")
    options = game._open_options()
    rows = [(option.name, option.value, _meaning(option)) for option in options]
    common.print_table(["option", "value", "meaning [range]"], rows)


def _meaning(option: _options.Option) -> str:
    return option.help if option.range == "true, false" else f"{option.help} [{option.range}]"


def _changes(game: pierule.Game) -> list[str]:
    """A line for each option that differs from the base game, be it given or implied."""
    base = [] if game.name == KIT else handle_of(pierule.load(game.name)).options
    before = {option.name: option.value for option in base}
    return [
        f"- {option.name}={option.value}"
        + (f" (was {before[option.name]})" if option.name in before else "")
        + f": {option.help}"
        for option in handle_of(game).options
        if option.value != before.get(option.name, option.default)
    ]
