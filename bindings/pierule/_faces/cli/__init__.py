"""The command `pierule`. Each verb is a module with `configure(parser)` and `run(arguments)`."""

import argparse
import contextlib
import importlib
import os
import sys
import warnings
from collections.abc import Iterator, Sequence

from pierule import _core
from pierule._faces.cli import common
from pierule._play import plugin, rules_file

VERBS = (
    "games",
    "balance",
    "compare",
    "tune",
    "match",
    "tournament",
    "train",
    "solve",
    "perft",
    "bench",
    "play",
    "replay",
    "gtp",
    "serve",
)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pierule", description="Bots and balance studies for abstract board games."
    )
    parser.add_argument("--version", action="version", version=f"pierule {_core.version}")
    verbs = parser.add_subparsers(title="verbs", metavar="VERB", required=True)
    for name in VERBS:
        module = importlib.import_module(f"{__name__}.{name}")
        verb = verbs.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.configure(verb)
        verb.add_argument(
            "--plugin",
            action="append",
            default=[],
            metavar="FILE",
            help="a library that adds games, bots or search parts; may be repeated",
        )
        verb.set_defaults(run=module.run)
    return parser


@contextlib.contextmanager
def _plain_warnings() -> Iterator[None]:
    """Each warning is one line, once, without the place in the source that Python would add."""
    shown: set[str] = set()

    def show(message: Warning | str, *_: object, **__: object) -> None:
        if (line := common.printable(" ".join(str(message).split()))) not in shown:
            shown.add(line)
            print(f"pierule: warning: {line}", file=sys.stderr)

    with warnings.catch_warnings():
        warnings.showwarning = show
        yield


@_plain_warnings()
def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if words and not words[0].startswith("-") and words[0] not in VERBS:
            verb = words[0].encode(errors="replace").decode()
            raise _core.InputError(f"unknown verb {verb!r}; {_core.suggest(verb, VERBS)}")
        arguments = _parser().parse_args(words or ["--help"])
        for file in arguments.plugin:
            plugin.plugin(file)
        arguments.run(arguments)
        sys.stdout.flush()
    except _core.InputError as error:
        print(f"pierule: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("pierule: stopped", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # Python flushes standard output again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        if (cause := rules_file.blame(error)) is None:
            raise
        print(f"pierule: {cause}", file=sys.stderr)
        return 2
    return 0
