"""Python as people write it compiles and keeps its meaning, or is explained in their words."""

import subprocess
import sys

import pytest

import pierule

RULES = """
import collections, itertools
from pierule.board import *

WAYS = {{0: ORTHOGONAL, 1: KING}}
LEAPS = [[(1, 2)], [(1, 2), (2, 1)]]
WORTH = {{0: 1, 1: 2.5}}

class Trial(BoardGame):
    jit, symmetric = {jit}, False
    drop = Action()
    score, found = Counter(3, each=True), Counter()

    def grid(self):
        return squares(3)

    def moves(self, board):
        {moves}

    def play(self, board, move):
        cell = move.target
        board[cell] = board.mover
        board.score[board.mover] += cell
        {play}

    def beside(self, board, cell):
        for other in board.neighbours(cell):
            yield self.drop(other)

    def gathered(self, board):
        cells = []
        for way in ORTHOGONAL:
            cells += board.ray(4, way)
        return cells

    def ways(self, board):
        if board.mover:
            return DIAGONAL
        return NORTH, SOUTH
"""
USUAL = "return [self.drop(cell) for cell in board.empty]"
IDIOMS = [
    "len(WAYS[board.mover])",
    "WAYS.get(cell, HEXAGONAL)[-1]",
    "sum(across for across, down in LEAPS[board.mover])",
    "int(2 * WORTH[board.mover])",
    "len(KING if board.mover else ORTHOGONAL)",
    "sum(self.ways(board))",
    "sum(board.score) + max(board.score)",
    "max(board.stones(board.mover), key=lambda one: board.row(one))",
    "len(min(board.groups(board.mover), key=len))",
    "len({board.row(one) for one in board.stones(0)})",
    "sum(two - one for one, two in itertools.combinations(board.empty, 2))",
    "sum(one * two for one, two in itertools.product(board.empty, (1, 2)))",
    "next(reversed(board.ray(cell, EAST)), 9)",
    "int(any(self.beside(board, cell))) + int(all(board.empty))",
    "int(board.only(cell) <= board.rim) + 2 * int(board.corners >= board.stones(0))",
    "self.gathered(board)[cell % 4]",
]


def written(folder, play="pass", moves=USUAL, jit=True):
    (file := folder / "trial.py").write_text(RULES.format(jit=jit, play=play, moves=moves))
    return file


def test_idioms_compile_and_keep_their_meaning(tmp_path):
    lines = (f"board.found = (31 * board.found + {idiom}) % 1000003" for idiom in IDIOMS)
    game = pierule.load(written(tmp_path, "\n        ".join(lines)))
    assert game.compiled
    assert pierule.check(game, 20, seed=1).faults == ()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("board.found = int(move is PASS)", "use == or !="),
        ("board.found = int(move == self.drop)", "a move cannot be compared with a whole number"),
        ("board.found = len(collections.deque([1]))", "compiled rules cannot use `deque`"),
        ("board.found = len(board.ray(cell, EAST)[:2])", "a range or a ray cannot be indexed"),
        ("board.found = len([1] if cell else board.rim)", "may be a set of cells or a list"),
        ("for name in ('a1', 'b2'): board.named(name)", "one cell's name, in quotes"),
        ("WORTH[cell] = 1", "declare a Counter"),
        ("both = board.score", "say whose"),
    ],
)
def test_the_warning_names_a_cause_and_the_line(tmp_path, line, cause):
    with pytest.warns(UserWarning, match="runs as plain Python") as caught:
        pierule.load(written(tmp_path, line))
    first, _, last = str(caught[0].message).splitlines()
    assert cause in first
    assert last.strip() == line


def test_the_warning_comes_once_and_shows_none_of_our_code(tmp_path):
    file = written(tmp_path, "self.calls = 1")
    program = f"import pierule; pierule.load(pierule.load({str(file)!r}), swap=True)"
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert len(done.stderr.splitlines()) == 3


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"play": "board.nieghbours(cell)"}, "did you mean 'neighbours'"),
        ({"play": "board['a1'] = 0"}, "'a1' is no cell"),
        ({"play": "board[1, 1]"}, r"board\.at\(column, row\)"),
        ({"play": "board[cell] = None"}, "EMPTY or a piece, not None"),
        ({"play": "board.score += 1"}, "say whose"),
        ({"play": "board.score == 3"}, "say whose"),
        ({"play": "Cells([cell])"}, r"board\.only"),
        ({"moves": "yield self.drop"}, "until it is called"),
        ({"moves": "return self.drop(0)"}, "a list of moves"),
    ],
)
def test_a_common_slip_is_told_what_to_write(tmp_path, given, cause):
    with pytest.raises(pierule.InputError, match=cause):
        pierule.State(pierule.load(written(tmp_path, jit=False, **given)), ["a1"])
