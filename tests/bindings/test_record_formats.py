import random
import sys
from pathlib import Path

import chess.pgn
import pytest
from sgfmill import sgf, sgf_moves

import pierule
from pierule._faces.cli import main
from pierule._records import parse_record, record_text

PUBLISHED = sorted((Path(__file__).parents[2] / "experiments" / "records").glob("*.game"))


def random_game(spec, seed=1, most=300):
    state, rng = pierule.load(spec).start(), random.Random(seed)
    while not state.over and len(state.history) < most:
        legal = state.legal_moves()
        state.play("swap" if "swap" in legal else rng.choice(legal))
    return state


def again(game, path):
    pierule.write_record(game, path)
    return pierule.read_record(path)


@pytest.mark.parametrize("path", PUBLISHED, ids=lambda path: path.stem)
def test_a_published_record_survives(path, tmp_path):
    record = pierule.read_record(path)
    record.save(tmp_path / "a.game")
    assert pierule.read_record(tmp_path / "a.game") == record


@pytest.mark.parametrize("name", pierule.games())
def test_a_random_game_survives_as_written_and_as_typed(name, tmp_path):
    state = random_game(f"{name}(swap=true)")
    record = again(state, tmp_path / "a.game")
    assert (record.state, record.result) == (state, state.result)
    lines = record_text(state).splitlines()[3:]
    for joint, dot in ((":", ":"), ("-" if name == "mehen" else "", ".")):
        typed = "\r\n".join(lines).replace("-", joint).replace("pass", "----").upper()
        typed = typed.replace(". ", dot).replace(" ", "!?\xa0\t")
        assert parse_record(typed, state.game).state == state


def test_turns_are_grouped_and_tags_escaped(tmp_path):
    record = parse_record("a1 swap b1 c1 d1 e1", "hex(size=5, turns=12*)")
    record.tags["Source"] = 'a "] [Game "go"] \\n\nb\\'
    copy = again(record, tmp_path / "a.game")
    assert (tmp_path / "a.game").read_text().endswith("1. a1 swap b1,c1\n2. d1,e1\n")
    assert copy.tags["Source"] == 'a "] [Game "go"] \\n b\\'
    assert copy.game == record.game


@pytest.mark.parametrize(
    ("spec", "suffix"),
    [
        ("go", "sgf"),
        ("go(size=19, komi=-3)", "sgf"),
        ("go(width=7, height=4, ko=superko, max_moves=20)", "sgf"),
        ('go(size=5, setup="0: b2 d4; 1: c3")', "sgf"),
        ("hex(swap=true)", "sgf"),
        ('hex(width=4, height=6, setup="1: b2")', "sgf"),
        ("chess", "pgn"),
        ("chess(max_moves=9)", "pgn"),
        ("chess(fen=r3k2r/1P6/8/8/8/8/6p1/R3K2R_b_KQkq_-_3_20)", "pgn"),
    ],
)
def test_sgf_and_pgn_survive_and_are_known_by_their_content(spec, suffix, tmp_path):
    for seed in range(3):
        state, path = random_game(spec, seed), tmp_path / f"a.{suffix}"
        record = again(state, path)
        assert (record.state, record.result) == (state, state.result)
        assert parse_record(path.read_text()) == record


def test_the_libraries_read_what_is_written(tmp_path):
    state = random_game("go", most=120)
    pierule.write_record(state, tmp_path / "a.sgf")
    game = sgf.Sgf_game.from_bytes((tmp_path / "a.sgf").read_bytes())
    board, moves = sgf_moves.get_setup_and_moves(game)
    for colour, point in moves:
        if point:
            board.play(*point, colour)
    stones = board.list_occupied_points()
    assert {f"{chr(97 + c)}{9 - r}": "bw".index(n) for n, (r, c) in stones} == state.board
    assert game.get_komi() == 7.5

    state = random_game("chess")
    pierule.write_record(state, tmp_path / "a.pgn")
    with (tmp_path / "a.pgn").open() as file:
        moves = chess.pgn.read_game(file).mainline_moves()
    assert [move.uci() for move in moves] == [move.replace("-", "") for move in state.history]


@pytest.mark.parametrize(
    ("nodes", "result", "first"),
    [
        (";B[c1];W[swap-sides];W[b4];B[d2];W[resign]", "1-0", "Black"),
        (";B[c1];W[swap-pieces];B[d2];W[b4];B[resign]", "1-0", "White"),
        (";B[C1];W[swap-pieces];W[b4];B[d2];B[forfeit]", "0-1", "Black"),
        ("RE[B+R];B[ca];W[swap];B[db];W[bd]", "0-1", "White"),
        (";W[a3];B[swap-sides];B[d2];W[b4]", "*", "White"),
    ],
)
def test_each_swap_of_hex_gives_the_same_game(nodes, result, first, tmp_path):
    record = parse_record(f"(;FF[4]GM[11]SZ[5]PB[Black]PW[White]{nodes})")
    assert record.moves == ["c1", "swap", "b4", "d2"]
    assert (record.result, record.tags["Colour0"]) == (result, first)
    assert again(record, tmp_path / "a.sgf") == record


def test_go_with_a_handicap_variations_and_dead_stones(tmp_path):
    text = "(;CA[Shift_JIS]PB[表]SZ[5]KM[0.5]AB[bb:cb]RE[W+9];W[dd](;B[ae];W[tt];B[];W[])(;B[aa]))"
    (tmp_path / "a.sgf").write_bytes(text.encode("shift_jis"))
    record = pierule.read_record(tmp_path / "a.sgf")
    assert record.state.board == {"b2": 0, "c2": 0, "d4": 1, "a5": 0}
    assert (record.result, record.state.result, record.tags["Colour0"]) == ("0-1", "1-0", "表")
    assert again(record, tmp_path / "b.sgf") == again(record, tmp_path / "b.game") == record


def test_pgn_with_castling_promotion_and_annotations():
    record = parse_record(
        '[White "A"]\n[WhiteElo "9"]\n[FEN "r3k3/7P/8/8/8/8/8/4K2R w Kq - 0 1"]\n\n'
        "1.O-O $1 (1. Kd1 (1. Kd2) Kd8) 1...0-0-0 ; a remark\n2. h8=N!? {[%clk 0:01:00]} 0-1"
    )
    assert record.moves == ["e1-g1", "e8-c8", "h7-h8n"]
    assert (record.result, record.tags["Colour0"], record.tags["WhiteElo"]) == ("0-1", "A", "9")
    assert parse_record("1. e4 e5 2. Nf3", "chess").moves == ["e2-e4", "e7-e5", "g1-f3"]


def test_pgn_takes_castling_rights_in_any_order(tmp_path):
    record = parse_record('[FEN "r3k2r/8/8/8/8/8/8/R3K2R w qKQk - 0 9"]\n\n9. O-O O-O-O *')
    assert record.moves == ["e1-g1", "e8-c8"]
    assert again(record, tmp_path / "a.pgn").moves == record.moves
    assert " w KQkq - " in (tmp_path / "a.pgn").read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(;GM[6];B[aa])", "neither Go"),
        ("(;SZ[9];B[aa]", "not well-formed SGF"),
        ("(;SZ[nine])", "not a size"),
        ("(;SZ[25])", "size"),
        ("(;SZ[9];B[aa];W[aa])", r"move 2, W\[aa\]: illegal move 'a1'"),
        ("(;GM[11];B[a1];W[swap-sides];B[b2])", "other colour's turn"),
        ("(;SZ[9];B[aa];AB[bb])", "after the first move"),
        ("(;GM[11]SZ[2]RE[W+];B[a1];W[b1];B[a2])", "moves give 1-0"),
        ('[White "A"]\n1. e4 e5 2. Nf9', "line 2: illegal move 'Nf9'.*Nf3"),
        ('[White "A"]\n1. Nf3 a6 2. d4 a5 3. Nd2', "ambiguous move 'Nd2'.*Nbd2, Nfd2"),
        ('[White "A"]\n1. e4 (1. d4', "line 2: a variation is not closed"),
        ('[White "A"][Variant "Atomic"] 1. e4', "not orthodox"),
        ('[Game "hex"] a1 [Game "hex"] a2', "several games"),
    ],
)
def test_a_bad_file_names_the_cause(text, cause):
    with pytest.raises(pierule.InputError, match=cause):
        parse_record(text)


@pytest.mark.parametrize(
    ("spec", "name", "cause"),
    [
        ("y", "a.sgf", "SGF holds go, hex, gomoku and standard-gomoku, not y"),
        ("hex(misere=true)", "a.sgf", "misere=true"),
        ("go", "a.pgn", "PGN holds chess"),
        ("go", "a.doc", ".game, .sgf or .pgn"),
    ],
)
def test_a_format_that_cannot_hold_a_game_leaves_the_file(spec, name, cause, tmp_path):
    (tmp_path / name).write_text("old")
    with pytest.raises(pierule.InputError, match=cause):
        pierule.write_record(pierule.load(spec).start(), tmp_path / name)
    assert (tmp_path / name).read_text() == "old"


@pytest.mark.parametrize(
    ("module", "extra", "game"), [("sgfmill", "sgf", "go"), ("chess", "pgn", "chess")]
)
def test_a_missing_extra_is_named(module, extra, game, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(pierule.InputError, match=rf"pierule\[{extra}\]"):
        pierule.write_record(pierule.load(game).start(), tmp_path / f"a.{extra}")


@pytest.mark.parametrize(
    ("spec", "suffix"),
    [("hex(size=4, swap=true)", "sgf"), ("ur", "game"), ("chess(max_moves=30)", "pgn")],
)
def test_a_tournament_exports_its_games_with_bots_and_results(spec, suffix, tmp_path):
    bots = {"a]": "random", 'b"': "mcts(sims=5)"}
    played = pierule.tournament(spec, bots, games=8, seed=1, openings="random", opening_moves=1)
    played.to_records(tmp_path / f"a.{suffix}")
    records = pierule.read_records(tmp_path / f"a.{suffix}")
    for record, row in zip(records, played.to_frame().itertuples(), strict=True):
        assert (record.moves, record.result) == (row.moves.split(), row.result)
        assert record.tags[f"Colour{row.colour}"] == row.bot
        assert record.tags[f"Colour{1 - row.colour}"] == row.opponent


class Sulky:
    def choose(self, state, *_):
        return "nonsense"


def test_a_match_exports_its_start_and_its_forfeits(tmp_path):
    start = parse_record("b2", "hex(size=3)").state
    pierule.match(start, "random", Sulky(), 2, seed=1).to_records(tmp_path / "a.sgf")
    records = pierule.read_records(tmp_path / "a.sgf")
    assert [(one.moves[0], one.result) for one in records] == [("b2", "1-0"), ("b2", "0-1")]
    assert {one.tags["Termination"] for one in records} == {"forfeit"}


class Count(pierule.Game):
    def setup(self):
        return 0, 0

    def to_move(self, position):
        return position[1]

    def moves(self, position):
        return [1, 2, (0, 1)]

    def after(self, position, move):
        return position[0] + 1, 1 - position[1]

    def result(self, position):
        return "1-0" if position[0] == 5 else None


def test_a_game_in_python_is_exported_too(tmp_path):
    played = pierule.match(Count(), "random", "random", 4, seed=1)
    played.to_records(tmp_path / "a.game")
    records = pierule.read_records(tmp_path / "a.game", Count())
    assert [" ".join(record.moves) for record in records] == list(played.to_frame()["moves"])


def test_the_commands_export_and_convert(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bots = ["random", "mcts(sims=2)", "--games", "4", "--export"]
    assert main(["match", "hex(size=3)", *bots, "a.sgf"]) == 0
    assert main(["replay", "a.sgf", "--out", "a.game"]) == 0
    assert pierule.read_records("a.game") == pierule.read_records("a.sgf")
    assert len(pierule.read_records("a.game")) == 4
    capsys.readouterr()
    Path("t.toml").write_text('game = "y"\nbots = ["random", "mcts(sims=2)"]')
    for words in (
        ["match", "y", *bots],
        ["tournament", "y", *bots],
        ["tournament", "t.toml", "--export"],
    ):
        assert main([*words, "b.pgn"]) == 2
        out, err = capsys.readouterr()
        assert (out, "PGN holds chess" in err) == ("", True)
    assert main(["balance", "y", "--export", "b.game"]) == 2
