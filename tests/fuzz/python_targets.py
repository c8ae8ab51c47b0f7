"""python_targets.py TARGET [libFuzzer's arguments]: fuzzes a parser that is written in Python.

A target may raise `InputError`; any other exception is a finding.
"""

import contextlib
import functools
import struct
import sys
import warnings
from pathlib import Path

import atheris
import sanitized

sanitized.install()

with atheris.instrument_imports(include=["pierule"]):
    import protocol_targets

    import pierule
    from pierule import _core
    from pierule._base import text_file
    from pierule._faces.gtp import engine
    from pierule._play.bots import bot, network
    from pierule._play.bots.gtp import protocol
    from pierule._records import books as opening_books
    from pierule._records import files, parse_record, record_text
    from pierule._records import typed as typed_moves
    from pierule._studies.tournament import file as tournament_file
    from pierule._studies.training.model import model_of

FILES = {}
WRITTEN_AS = {".sgf": ".sgf", ".psq": ".sgf", ".trmph": ".sgf", ".pgn": ".pgn"}
BOOK_GAMES = ["chess", "go", "gomoku", "hex(size=5, swap=true)", "ur"]
NOTES = """{"version": "0.1.0", "game": "hex(size=3)", "start": ["a1"], "effort": 1, "positions": 9,
"gain": {"score": 0.5, "low": 0.2, "high": 0.8, "games": 8, "wins": 4, "losses": 4, "draws": 0,
"capped": 0, "bot": "best"}, "curve": [{"effort": 1, "score": 1, "low": 0, "high": 1, "games": 8}]}
"""
load_native_bot = _core.load_bot


def read_bytes(path, most_bytes):
    """Stands in for the disk, so that no path in an input is opened."""
    if path not in FILES:
        raise pierule.InputError("there is no such file")
    return FILES[path]


def refuse_program(*_):
    raise pierule.SpecError("the fuzzer runs no programs")


def load_bot(spec, overrides):
    """The native side would open a model's file."""
    if "model" in f"{spec} {overrides}".lower():
        raise pierule.SpecError("the fuzzer opens no models")
    return load_native_bot(spec, overrides)


def saved(suffix, data):
    path = Path("fuzzed" + suffix)
    FILES[path] = data
    return path


loaded = functools.cache(pierule.load)


def pick(data, specs):
    """The first byte picks a game, and the rest is the input."""
    return loaded(specs[sum(data[:1]) % len(specs)]), data[1:]


def lines(data):
    return data.decode(errors="surrogateescape").split("\n")


@contextlib.contextmanager
def never_refused():
    try:
        yield
    except pierule.InputError as error:
        raise AssertionError("this must not be refused") from error


def typed(data):
    game, data = pick(data, pierule.games())
    state = game.start()
    for word in lines(data):
        move = typed_moves.resolve(state, word)
        with never_refused():
            state.play(move)


def read(suffix, data, game=None, cells="plain"):
    errors = "skip" if len(data) % 2 else "raise"
    for record in pierule.read_records(saved(suffix, data), game, cells=cells, errors=errors):
        text = record_text(record)
        with never_refused():
            assert parse_record(text).state == record.state
        if suffix in WRITTEN_AS:
            text = files.check_format("a" + WRITTEN_AS[suffix], record.state.game).write(record)
            with never_refused():
                again = pierule.read_record(saved(WRITTEN_AS[suffix], text.encode()))
            assert (again.state, again.result) == (record.state, record.result)


def books(data):
    game, data = pick(data, BOOK_GAMES)
    found = opening_books.read(saved(".txt", data), game)
    assert found
    assert not any(state.over or state.game.name != game.name for state in found)


def lists(data):
    game, data = pick(data, pierule.games())
    read(".txt", data, game, "doubled" if len(data) % 4 == 0 else "plain")


def variants(data):
    game = pierule.load(saved(".toml", data))
    with never_refused():
        assert pierule.load(game.spec) == game


def tournaments(data):
    tournament_file.read(saved(".toml", data), ())


def gtp(data):
    game, data = pick(data, ["go(size=5)", "hex(size=4)", "ur", "y(size=4)"])
    with never_refused():
        protocol.parse_response("\n".join(lines(data)))
        server = engine.Engine(game, pierule.bot("random"), 1)
        for line in lines(data):
            if response := server.respond(line):
                assert response.index("\n\n") == len(response) - 2
                assert protocol.parse_response(response) is not None


@functools.cache
def model_file(kind):
    """Without its checksum."""
    start = loaded("hex(size=3)").start()
    trainer = network.Trainer(start, None, effort=1, seconds=None, seed=1, threads=1, kind=kind)
    return trainer.network(notes=NOTES).to_bytes()[:-8]


def sealed(body):
    """With the length and the checksum of docs/training.md, which no mutation would hit upon."""
    body[18:22] = struct.pack("<I", len(body) + 8)
    total = 0x243F6A8885A308D3
    for (word,) in struct.iter_unpack("<Q", body + bytes(-len(body) % 8)):
        total ^= word
        total = (total ^ total >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        total = (total ^ total >> 27) * 0x94D049BB133111EB % 2**64
        total = ((total ^ total >> 31) + 0x9E3779B97F4A7C15) % 2**64
    return bytes(body) + struct.pack("<Q", total)


def models(data):
    """A model is larger than an input, which is therefore a list of changes to one.

    The first byte picks the network. Each line has two bytes for a place, and what to write there.
    """
    with contextlib.suppress(pierule.InputError):
        network.from_bytes(data)
    body = bytearray(model_file(network.KINDS[sum(data[:1]) % 2]))
    for line in data[1:].split(b"\n"):
        place = int.from_bytes(line[:2], "little")
        body[place : place + len(line[2:])] = line[2:]
    whole = sealed(body)
    model = model_of(network.from_bytes(whole))
    with never_refused():
        assert network.from_bytes(model._network.to_bytes()).hash == model.hash
        assert model.hash in str(model)
        model.to_dict()
        model.to_frame()
    options = [("model", model._network.name), ("sims", "4"), ("memory", "1")]
    state = loaded("hex(size=3)").start()
    move = pierule.Bot(load_native_bot("mcts", options)).choose(state, 1)
    with never_refused():
        state.play(move)


TARGETS = {
    "typed": typed,
    "records": functools.partial(read, ".game"),
    "lists": lists,
    "sgf": functools.partial(read, ".sgf"),
    "pgn": functools.partial(read, ".pgn"),
    "psq": functools.partial(read, ".psq"),
    "trmph": functools.partial(read, ".trmph"),
    "books": books,
    "variants": variants,
    "tournaments": tournaments,
    "gtp": gtp,
    "models": models,
    **protocol_targets.TARGETS,
}


def main():
    if "_trace_branch" not in pierule.load.__code__.co_names:
        sys.exit("pierule is not instrumented, so the fuzzer would run blind")
    target = TARGETS[sys.argv.pop(1)]
    warnings.simplefilter("ignore")
    text_file.read_bytes = read_bytes
    bot.ProgramBot.__init__ = refuse_program
    _core.load_bot = load_bot

    def try_input(data):
        with contextlib.suppress(pierule.InputError):
            target(data)

    atheris.Setup(sys.argv, try_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
