"""seeds.py TARGET FOLDER: writes the first inputs of a target, and words to put into them."""

import random
import re
import sys
import tempfile
from pathlib import Path

import sanitized

sanitized.install()

import pierule  # noqa: E402

EXPERIMENTS = sanitized.TOP / "experiments"
INPUTS = sanitized.TOP / "tests" / "bindings" / "inputs"
EXTREMES = ["0", "-1", "1e308", "nan", "inf", "2147483648", "9" * 20, "none", "\u00b2", "\u201c"]


def played(spec, count):
    state, draw = pierule.load(spec).start(), random.Random(1)
    while not state.over and len(state.history) < count:
        state.play(draw.choice(state.legal_moves()))
    return state


def specs(things):
    """Each spec in full, and with each option alone; the words are options with their values."""
    inputs, words = [], set()
    for thing in things:
        name, _, rest = thing.spec.partition("(")
        inputs += [thing.spec, f"{name}({rest.split(',')[0].rstrip(')')})"]
        native = thing._native if isinstance(thing, pierule.Game) else thing._recipe
        for key, _, _, accepted, _ in native.options.all:
            values = re.findall(r"[\w.*+-]+", accepted)[:12]
            words |= {f"{key}={value}," for value in values} | {*values}
    return inputs, sorted(words)


def games():
    variants = sorted(EXPERIMENTS.glob("variants/*.toml"))
    return specs(map(pierule.load, [*pierule.games(), *variants]))


def bots():
    return specs(map(pierule.bot, ["random", "uct", "mcts", "alphabeta", "best"]))


def fen():
    return [
        pierule.load("chess").options["fen"],
        "r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6 0 9",
        "7k/8/8/8/8/8/QQQQQQQQ/KQRRBBNN b - - 99 70",
    ], ["KQkq", "/8", " e3 ", " - "]


def moves():
    histories = (played(name, 6).history for name in pierule.games())
    inputs = [chr(number) + "\n".join(history) for number, history in enumerate(histories)]
    return inputs, ["swap", "pass", "resign", "O-O", "=Q", "\u2013", "\u00d7"]


def written(suffix, names):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "seed" + suffix)
        for name in names:
            pierule.write_record(played(name, 8), path)
            yield path.read_text()


def public(pattern):
    return [path.read_text(errors="replace") for path in sorted(INPUTS.glob(pattern))]


def records():
    words = ['[Game "', '[Result "', '[Final "', '"]\n', "1-0", "1/2-1/2", "1. ", "{", "swap"]
    return [*written(".game", pierule.games())], [*words, "resign", "\ufeff"]


def lists():
    inputs, words = moves()
    numbered = [text[0] + "1. " + text[1:].replace("\n", ", ") for text in inputs]
    return numbered, [*words, "2. ", "1-0", "...", "(", ")", "{", "}", ";"]


def sgf():
    inputs = [*written(".sgf", ["go(size=5)", "hex(size=4, swap=true)"])]
    inputs.append("(;GM[1]CA[latin1]SZ[5:4]KM[0.5]HA[2]AB[aa:ab]AW[cc]PL[W]RE[B+R];W[dd](;B[]))")
    servers = ["AP[foxwq]", "KM[375]", "HA[2]", "GM[4]", "EV[hex.", "XT[Game ", "RU[go(", "CA[gbk]"]
    return inputs + public("*sgf"), [
        *servers,
        "AE[",
        "RE[W+",
        "SZ[",
        "GM[11]",
        ";B[tt]",
        ";W[swap-pieces]",
        "[resign]",
    ]


def pgn():
    inputs = [*written(".pgn", ["chess", f"chess(fen='{fen()[0][1]}')"])]
    inputs.append('[White "a"]\n\n1. e4 {best} e5 $1 (1... c5) 2. Nf3!? Nc6 3. Bb5 a6 4. O-O 1-0')
    inputs += public("*.pgn")
    return inputs, ['[FEN "', '[Variant "', '[Result "', "O-O-O", "=Q", "e.p.", "--", "1/2-1/2"]


def psq():
    inputs = public("*.psq")
    return [*inputs, inputs[0] + "1,Renju\n" + inputs[0]], ["Piskvorky 5x5", "-1\n", "2,Standard\n"]


def trmph():
    return [*public("trmph.txt"), "#3,a1swapb1 b\n#2,a1b1a2"], [
        "trmph.com/hex/board#",
        "swap",
        "%2C",
    ]


def books():
    """The first byte picks chess, Go, Gomoku or Hex. See the target."""
    kinds = [
        ("book.*", "book-uci.txt"),
        ("book-go.sgf", "go-m*"),
        ("book-gomo*", "*.psq"),
        ("lg*",),
    ]
    inputs = [chr(n) + text for n, own in enumerate(kinds) for one in own for text in public(one)]
    return inputs, [
        "position fen ",
        "startpos",
        " moves ",
        " hmvc ",
        "1. ",
        "2. ",
        "#",
        "pass",
        '"',
    ]


def variants():
    inputs = [path.read_text() for path in sorted(EXPERIMENTS.glob("variants/*.toml"))]
    inputs = [re.sub(r"#.*\n", "", text) for text in inputs]
    return inputs, ["[options]\n", "[setup]\n", "format = ", " = [", " = {", "True", "1979-05-27"]


def tournaments():
    keys = ["format", "games", "gauntlet", "openings", "opening_moves", "move_time", "seed", "out"]
    return [
        'game = "hex(size=3)"\nbots = ["random", "uct"]\ngames = 2\nthreads = 1\n',
        'game = ["y", "ur"]\nmove_time = 0.5\nseed = "7"\n[bots]\na = "random"\nb = "mcts"\n',
    ], [*(f"\n{key} = " for key in keys), "[]", "{}", "true", "1979-05-27"]


def gtp():
    session = "boardsize 3\nkomi 0.5\n1 play b a1\ngenmove w\nundo\nshowboard\nfinal_score\n"
    words = ["param_game allow_swap 1\n", "reg_genmove b\n", "clear_board\n", "known_command "]
    inputs = [chr(number) + text for number in range(4) for text in (session, "=1 a1\n\n? no\n\n")]
    return inputs, [*words, "list_commands\n", "pass", "resign", "swap-pieces", "genmove b\n"]


def commands():
    sessions = [
        "play w b2\ngenmove w\nplay b swap\nplay b pass\nplay w pass\nplay b a1\nundo\nkomi 2\n",
        "fixed_handicap 2\ngenmove w\nfinal_status_list dead\nkgs-genmove_cleanup b\nfinal_score\n",
        "set_free_handicap a1 b2\nclear_board\nplace_free_handicap 5\nboardsize 2\ngenmove w\n",
        "time_settings 60 5 1\ntime_left b 5 1\ngenmove b\nkgs-time_settings byoyomi 0 5 3\n",
        "gogui-setup b a1 w b1\nreg_genmove w\nparam_game allow_swap 1\ngenmove b\n",
        "loadsgf a.sgf 2\nloadsgf a.sgf\nundo\n\f(;GM[1]SZ[5]KM[1]AB[aa];W[bb];B[];W[cc])",
        "loadsgf a.sgf 2\nloadsgf a.sgf\nundo\n\f(;GM[11]SZ[3];B[a2];W[swap-pieces];B[c3])",
    ]
    inputs = [chr(number) + text for number in range(4) for text in sessions]
    lines = {f"{line}\n" for text in sessions for line in text.split("\n")}
    return inputs, [*sorted(lines), "fischer", "absolute", "canadian", "seki", "resign"]


def answers():
    def replies(text):
        return "".join(f"= {word}\n\n" for word in text.split(","))

    said = [
        replies(",,,,,pass,true,true,,pass,true,A3,,,B3"),
        replies(",,,b2,,swap,,,,,,c3") + "? no\n\n",
        "id name x\noption name Hash type spin default 1 min 1 max 9\nuciok\nreadyok\nreadyok\n"
        "info nodes 5\nbestmove e2e4 ponder e7e5\nbestmove g1f3\n",
        "OK\r\nMESSAGE hi\r\n2,2\r\nSUGGEST 3,3\r\n3,3\r\nERROR no\r\n",
    ]
    words = ["= true\n\n", "= pass\n\n", "= \n\n", "type combo var ", "type check", "UNKNOWN"]
    options = [f"option name {name} " for name in ("Ponder", "MultiPV", "UCI_Variant")]
    return [chr(number) + said[number % 4] for number in range(8)], [*words, *options, "0000"]


def models():
    """Each changes one byte of the notes or of the shape. See the target."""
    inputs = [chr(kind) + chr(place) + "\1\1" for kind in (0, 1) for place in range(0, 128, 4)]
    return inputs, ["null", "NaN", "[]", "{}", "\0\0\0\0"]


TARGETS = [
    games,
    bots,
    fen,
    moves,
    records,
    lists,
    sgf,
    pgn,
    psq,
    trmph,
    books,
    variants,
    tournaments,
    gtp,
    models,
]
TARGETS += [commands, answers]


def main(target, folder):
    makers = {maker.__name__: maker for maker in TARGETS} | {"typed": moves}
    if target not in makers:
        sys.exit(f"the targets are {', '.join(makers)}")
    inputs, words = makers[target]()
    for part in ("corpus", "findings"):
        Path(folder, part).mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(inputs):
        Path(folder, "corpus", f"seed-{number}").write_bytes(text.encode())
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words + EXTREMES)
    Path(folder, "words").write_text("".join(f'"{word}"\n' for word in escaped))


if __name__ == "__main__":
    main(*sys.argv[1:])
