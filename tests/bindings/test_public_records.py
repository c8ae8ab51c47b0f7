"""Records as servers and tournaments write them. Every game here is invented."""

import io
import warnings
from pathlib import Path

import chess.pgn
import pytest
from sgfmill import sgf_grammar

import pierule
from pierule._faces.cli import main
from pierule._records import parse_record

pytestmark = pytest.mark.filterwarnings("error")

INPUTS = Path(__file__).parent / "inputs"
HEAD = '[Event "E"]\n[White "A"]\n'
KNIGHTS = "d2-d4 d7-d5" + " b1-c3 b8-c6 c3-b1 c6-b8" * 2
ROWS = [
    ("pgn-threefold.pgn", "chess(draws=claimed)", f"{KNIGHTS} c2-c4 e7-e6", "1-0"),
    ("pgn-move-zero.pgn", "chess(fen=4k3/7p/8/8/8/8/P7/4K3_w_-_-_0_1)", "a2-a4 h7-h5", "*"),
    ("pgn-dots.pgn", "chess", "d2-d4 g8-f6 c2-c4", "*"),
    ("pgn-ep.pgn", "chess", "e2-e4 a7-a6 e4-e5 f7-f5 e5-f6", "*"),
    ("go-komi-375.sgf", "go(size=19, komi=7.5)", "q4 d3 p17 c16", "0-1"),
    ("go-komi-325.sgf", "go(size=19, komi=6.5)", "c3 q17", "*"),
    ("go-free-handicap.sgf", 'go(komi=0.5, setup="0: c3 g7 c7")', "pass g3 e5", "0-1"),
    ("go-re-bare.sgf", "go(komi=6.5)", "e6 e4", "0-1"),
    ("go-resumed.sgf", "go(komi=6.5, resume=5)", "e5 c3 pass pass c4 d3", "1-0"),
    ("go-cut-utf8.sgf", "go(komi=0)", "e5 c3", "*"),
    ("go-margin.sgf", 'go(komi=0.5, setup="0: c7 g3")', "pass e5 c3 pass pass", "1-0"),
    ("lg-finished.hsgf", "hex(size=5)", "c2 a4 c3 b2 c4", "1-0"),
    ("lg-swap.hsgf", "hex(size=5, swap=true)", "d1 swap b3 e2", "*"),
    ("trmph.txt", "hex(size=5)", "c2 a4 c3 b2 c4", "*"),
    ("hex-twice.sgf", 'hex(size=5, setup="0: c3 a4; 1: b2 d2")', "e1", "*"),
    ("game.psq", "gomoku", "h8 i9 h9 g7", "*"),
    ("gomoku.sgf", "gomoku", "h8 i9 h9", "*"),
]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="a.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def converted(record, path):
    record.save(path)
    return pierule.read_record(path)


@pytest.mark.parametrize(("name", "spec", "moves", "result"), ROWS, ids=[row[0] for row in ROWS])
def test_a_file_is_read_and_survives_every_conversion(name, spec, moves, result, tmp_path):
    record = pierule.read_record(INPUTS / name)
    assert (record.state, record.result) == (
        pierule.State(pierule.load(spec), moves.split()),
        result,
    )
    suffix = "pgn" if name.endswith("pgn") else "sgf"
    assert converted(record, tmp_path / f"a.{suffix}") == record
    assert converted(converted(record, tmp_path / "a.game"), tmp_path / f"b.{suffix}") == record


@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("lg-finished.hsgf", ("Ann", "Bob")),
        ("lg-swap.hsgf", ("Bob", "Ann")),
        ("game.psq", ("alpha.zip", "beta.zip")),
        ("go-cut-utf8.sgf", ("张三", "李\ufffd")),
    ],
)
def test_the_players_hold_the_right_colours(name, players):
    tags = pierule.read_record(INPUTS / name).tags
    assert (tags["Colour0"], tags["Colour1"]) == players


def test_a_null_move_is_named():
    with pytest.raises(pierule.InputError, match="line 6: '--' is a null move"):
        pierule.read_record(INPUTS / "pgn-null.pgn")
    for null in ("Z0", "1...--", "0000"):
        with pytest.raises(pierule.InputError, match="null move"):
            parse_record(f"{HEAD}1. e4 {null} 2. d4")
    assert parse_record(f"{HEAD}1. e4 (1. d4 -- 2. c4) e5").moves == ["e2-e4", "e7-e5"]


def test_one_bad_game_is_skipped_on_request(capsys, tmp_path):
    path = INPUTS / "pgn-one-bad.pgn"
    with pytest.raises(pierule.InputError, match=r'game 2: .*errors="skip" or --skip-bad'):
        pierule.read_records(path)
    with pytest.warns(UserWarning, match="game 2 is skipped: line 13: illegal move 'Ke3'"):
        assert [one.result for one in pierule.read_records(path, errors="skip")] == [
            "1-0",
            "1/2-1/2",
        ]
    with pytest.raises(pierule.InputError, match="errors is 'raise' or 'skip'"):
        pierule.read_records(path, errors="ignore")
    out = str(tmp_path / "a.pgn")
    with warnings.catch_warnings():
        warnings.simplefilter("always")
        assert main(["replay", str(path), "--skip-bad", "--out", out]) == 0
    assert "game 2" in capsys.readouterr().err
    assert len(pierule.read_records(out)) == 2
    assert main(["replay", out, "--skip-bad", "--out", out]) == 2


PGN = HEAD + "\n1. e4 {a} e5 *\n\n"
SGF = "(;GM[1]SZ[9];B[aa];W[bb])\n"
GAME = '[Game "hex"]\n1. a1 b2\n\n'
PSQ = "Piskvorky 15x15, 11:11, 0\n1,1,0\n2,2,0\n-1\n"
LINK = "https://trmph.com/hex/board#5,a1b2\n"


@pytest.mark.parametrize(
    ("good", "old", "new"),
    [
        (PGN, "{a}", "{a"),
        (PGN, "{a}", "(1. d4"),
        (PGN, "{a}", ")"),
        (PGN, '"E"]', "E]"),
        (PGN, '"A"]', "A]"),
        (PGN, '"A"]', '"A"]\n[FEN "8/8 w"]'),
        (PGN, '"A"]', '"A"]\n[Variant "Chess960"]'),
        (SGF, "bb", "aa"),
        (SGF, ")", ""),
        (SGF, ";W", " ? ;W"),
        (SGF, "GM[1]", "GM[6]"),
        (GAME, "b2", "a1"),
        (GAME, "b2", "{b2"),
        (GAME, '"]', "]"),
        (PSQ, "2,2", "1,1"),
        (PSQ, "1,1,0", "1;1"),
        (LINK, "b2", "z9"),
    ],
)
def test_the_neighbours_of_a_bad_game_are_read_in_every_format(saved, good, old, new):
    path = saved(good + good.replace(old, new) + good)
    with pytest.raises(pierule.InputError, match=r"game 2: .*--skip-bad"):
        pierule.read_records(path)
    with pytest.warns(UserWarning, match="game 2 is skipped") as caught:
        assert pierule.read_records(path, errors="skip") == [parse_record(good)] * 2
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("fen", "moves", "result"),
    [
        ("k7/8/8/8/8/8/8/K6R w - - 99 80", "80. Rh2 Kb8 81. Rh3", "1-0"),
        ("k7/8/8/8/8/8/1r6/K6N w - - 0 1", "1. Kxb2 Kb8", "1/2-1/2"),
        ("k7/8/8/8/8/8/1r6/K6N w - - 0 1", "1. Kxb2", "1-0"),
        ("k7/8/8/8/8/8/8/K7 w - -", "1. Ka2 Kb8 2. Ka1 Ka8 " * 300, "*"),
    ],
)
def test_a_draw_that_nobody_claimed(fen, moves, result, tmp_path):
    record = parse_record(f'[FEN "{fen}"]\n{moves} {result}')
    assert (record.result, record.state.over) == (result, False)
    assert len(record.moves) == sum(word[0].isalpha() for word in moves.split())
    assert converted(record, tmp_path / "a.pgn") == record


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("1.e4!e52.Nf3+- 1-0", "1-0"),
        ("1 e4 1... e5 2 Ng1-f3!?N ± 1:0", "1-0"),
        ("1. Pe4 = e5 ∞\n\n2. ♘f3 ½-½", "1/2-1/2"),
        ("1. e2e4 {a {b} e7e5 2. g1f3+0-1", "0-1"),
        ("1. e4 e5 2. Nf3 1-0\n\n--------\nRound 2, board 1", "1-0"),
        ('[Result "+/-"]\n1. e4 e5 2. Nf3 +/-', "1-0"),
        ('[Result "?"]\n1. e4 e5 2. Nf3', "*"),
        ('[Result "1/2"]\n[Event "F"]\n[Game "3"]\n1. e4 e5 2. Nf3 1/2 - 1/2', "1/2-1/2"),
        ('[Site "C:\\games\\"]\n[Round "1"\n1. e4 e5 2. Nf3 *', "*"),
    ],
)
def test_dialects_of_pgn(text, result):
    record = parse_record(HEAD + text)
    assert (record.moves, record.result) == (["e2-e4", "e7-e5", "g1-f3"], result)


@pytest.mark.parametrize("word", ["Sf3", "Df3", "Nf9", "Nf33", "hello"])
def test_a_word_that_python_chess_would_pass_over_is_refused(word):
    with pytest.raises(pierule.InputError, match=f"illegal move '.*{word}'"):
        parse_record(f"{HEAD}1. e4 e5 2. {word} Nc6")


def test_a_double_forfeit_is_no_castling():
    with pytest.warns(UserWarning, match="result '0-0'"):
        record = parse_record(f'{HEAD}[Result "0-0"]\n\n0-0')
    assert (record.moves, record.result, record.tags["StatedResult"]) == ([], "*", "0-0")


@pytest.mark.parametrize(
    "fen",
    ["k7/8/8/8/8/8/P7/K7 w - e6 0 1", "k7/8/8/8/8/8/P7/K7", "k7/8/8/4pP2/8/8/P7/K7 w - e6 3 9"],
)
def test_a_careless_fen(fen):
    assert parse_record(f'[FEN "{fen}"]\n1. a4').moves == ["a2-a4"]


def test_games_without_tags_or_without_moves_stay_apart(saved):
    for text in ("1. e4 e5 *\n1. d4 *", "1. e4 e5\n1. d4", f"{HEAD}\n{HEAD}\n1. d4"):
        records = pierule.read_records(saved(text, "a.pgn"))
        assert (len(records), records[1].moves) == (2, ["d2-d4"])


def test_pgn_to_pgn_keeps_every_tag(tmp_path):
    tags = '[Variant "Standard"]\n[Termination "Normal"]\n[Game "3"]\n[ECO "?"]\n[Rules "FIDE"]\n'
    text = f"{HEAD}{tags}\n1. e4 1-0"
    parse_record(text).save(tmp_path / "a.pgn")
    before, after = (
        dict(chess.pgn.read_headers(io.StringIO(one)))
        for one in (text, (tmp_path / "a.pgn").read_text())
    )
    assert before.items() <= after.items()


def test_sgf_to_sgf_keeps_every_property(saved, tmp_path):
    more = "BR[3d]WT[x]GN[]OT[3x30]AP[CGoban:3]MULTIGOGM[1]C[a \\] b]HA"
    for text in (
        (INPUTS / "go-margin.sgf").read_text().replace("HA", more),
        "(;SZ[9]RU[Japanese]RE[unclear];B[aa];W[];B[];W[bb])",
    ):
        pierule.read_record(saved(text)).save(tmp_path / "a.sgf")
        before, after = (
            sgf_grammar.parse_sgf_game(one).sequence[0]
            for one in (text.encode(), (tmp_path / "a.sgf").read_bytes())
        )
        assert all(sorted(after[name]) == sorted(values) for name, values in before.items())


def test_sgf_holds_the_tags_that_it_has_no_property_for(tmp_path):
    tags = '[RU "NZ"]\n[Annotator "a ] b"]\n[SZ "3"]\n[Result "1/2-1/2"]\n[Termination "rain"]\n'
    record = parse_record(f'[Game "go(ko=superko)"]\n{tags}e5')
    assert converted(record, tmp_path / "a.sgf") == record


@pytest.mark.parametrize(
    ("properties", "komi"),
    [
        ("AP[GNU Go:3.8]AP[foxwq]RU[Japanese]KM[650]", 6.5),
        ("AP[foxwq]RU[Chinese]KM[750]", 7.5),
        ("AP[foxwq]RU[Chinese]KM[50]", 1),
        ("AP[foxwq]RU[Japanese]KM[50]", 0.5),
        ("AP[foxwq]RU[Chinese]KM[3.75]", 7.5),
        ("AP[foxwq]RU[Chinese]KM[7.5]", 7.5),
        ("AP[foxwq]KM[0]", 0),
        ("KM[50]", 50),
        ("KM[6,50]", 6.5),
        ("KM[5目半]", 5.5),
        ("AP[pierule:0.1.0]KM[325]", 325),
    ],
)
def test_komi(properties, komi):
    assert parse_record(f"(;SZ[19]{properties})").state.game.options["komi"] == komi


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("(;RU[Chinese]KM[325])", r"KM\[325\] is read as a komi of 6.5"),
        ("(;KM[none])", "sets no komi"),
        ("(;HA[2];W[aa])", "no stones are set up"),
        ("(;SZ[9];B[aa]);W[bb])", "moves follow the bracket"),
    ],
)
def test_a_doubtful_reading_warns(text, doubt):
    with pytest.warns(UserWarning, match=doubt):
        parse_record(text)


@pytest.mark.parametrize(
    ("words", "result", "ending"),
    [
        ("b+Resign", "1-0", "resignation"),
        ("W+Time", "0-1", "time forfeit"),
        ("White wins by 2.5", "0-1", "adjudication"),
        ("White resigned", "1-0", "resignation"),
        ("Black lost on time", "0-1", "time forfeit"),
        ("黑中盘胜", "1-0", "resignation"),
        ("백 불계승", "0-1", "resignation"),
        ("Jigo", "1/2-1/2", "agreement"),
        ("Both lost", "*", "unfinished"),
        ("Black and White won", "*", "unfinished"),
        ("Void", "*", "unfinished"),
    ],
)
def test_a_result_in_other_words(words, result, ending, tmp_path):
    record = parse_record(f"(;SZ[9]RE[{words}];B[aa])")
    assert (record.result, record.tags["Termination"], record.tags["RE"]) == (result, ending, words)
    assert converted(record, tmp_path / "a.sgf") == record


def test_an_edited_result_overrules_the_words_of_the_file(tmp_path):
    record = parse_record("(;SZ[9]RE[B+3.5];B[aa])")
    record.tags["Result"] = "0-1"
    assert converted(record, tmp_path / "a.sgf").result == "0-1"


@pytest.mark.parametrize(
    ("nodes", "moves", "over"),
    [
        (";B[aa];B[bb]", "a1 pass b2", False),
        (";B[aa];W[];W[bb]", "a1 pass pass b2", False),
        (";W[];B[aa];W[];B[];W[]", "pass pass a1 pass pass", True),
        (
            ";B[];W[];B[];W[aa];B[];W[];B[bb];W[tt];B[tt]",
            "pass pass pass a1 pass pass b2 pass pass",
            True,
        ),
    ],
)
def test_passes_in_go(nodes, moves, over, tmp_path):
    record = parse_record(f"(;SZ[9]{nodes})")
    assert (record.moves, record.state.over) == (moves.split(), over)
    assert converted(record, tmp_path / "a.sgf") == record


@pytest.mark.parametrize(
    ("name", "encoding"), [("聂卫平", "gbk"), ("이창호", "euc-kr"), ("José", "cp1252")]
)
def test_sgf_that_does_not_name_its_character_set(saved, name, encoding):
    path = saved(f"(;SZ[9]PB[{name}];B[aa])", "a.sgf", encoding)
    assert pierule.read_record(path).tags["Colour0"] == name


def test_little_golem_s_winner_after_a_swap_and_its_other_games():
    site = "PB[Ann]PW[Bob]SZ[5]SO[http://www.littlegolem.com]"
    record = parse_record(f"(;EV[hex.ch.1]{site}RE[B];W[da];B[swap];W[cb];B[resign])")
    assert (record.result, record.tags["Colour1"]) == ("0-1", "Ann")
    assert parse_record(f"(;EV[go9.ch.1]{site}KM[5.5];B[aa])").state.game.name == "go"
    with pytest.raises(pierule.InputError, match="not havannah"):
        parse_record(f"(;EV[havannah.in.size4]{site};W[E1])")


def test_benzene_s_referee_names_the_players_as_they_began(tmp_path):
    root = "GM[11]SZ[2]US[twogtp.py]PB[Ann]PW[Bob]RE[W+]"
    record = parse_record(f"(;{root};B[a1];W[swap-pieces];W[b1];B[a2])")
    assert (record.result, record.tags["Colour0"]) == ("1-0", "Bob")
    assert converted(record, tmp_path / "a.sgf") == record


def test_white_may_begin_in_gomoku():
    record = parse_record("(;GM[4]RU[Renju]PW[Ann]WR[2d]RE[W+3];W[hg];B[aa])")
    assert (str(record.state.game), record.moves) == ("standard-gomoku", ["h7", "a1"])
    assert [record.tags[name] for name in ("Colour0", "BR", "RE")] == ["Ann", "2d", "B+3"]


def test_gomocup_s_footer_and_six_in_a_row():
    head = "Piskvorky 20x20, 11:11, 0\n"
    with pytest.warns(UserWarning, match="an opening of 1 stones"):
        record = parse_record(f"{head}1,20,0\n2,2,7\nA\nB\n-1\n1,Freestyle20\n")
    assert (record.moves, record.result, record.tags["Event"]) == (
        ["a20", "b2"],
        "0-1",
        "Freestyle20",
    )
    six = "".join(f"{x},1,5\n{2 * x},9,5\n" for x in (1, 2, 3, 5, 6, 4))
    assert str(parse_record(head + six).state.game) == "standard-gomoku(size=20)"


@pytest.mark.parametrize("suffix", [".sgf", ".game"])
def test_a_control_character_in_a_tag_does_not_make_the_file_unreadable(tmp_path, suffix):
    parse_record("(;GM[11]SZ[5]EV[a\x19\x19b];B[c3])").save(tmp_path / f"a{suffix}")
    assert pierule.read_record(tmp_path / f"a{suffix}").tags["Event"] == "a\ufffd\ufffdb"
