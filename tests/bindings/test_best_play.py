import random
from collections import Counter

import pytest

import pierule
from pierule._play.handle import handle_of
from pierule._play.solve import nodes_within
from pierule._studies.balance.best_play import BestPlay, best_play
from pierule._studies.balance.openings import OpeningMap

STEALING, CROSSING = "strategy stealing", "the shorter crossing"


def argument(game):
    return handle_of(pierule.load(game)).argument


def best(game, moves="", seconds=1.0, margin=0.05):
    start = pierule.State(pierule.load(game), moves.split())
    return best_play(start, seconds, margin, OpeningMap.find(start, 2000, 0).openings)


def random_variant(draw):
    """A small stone game, often with something that breaks a proof. It may not load."""
    board = draw.choice(["rhombus"] * 4 + ["square"] * 3 + ["triangle", "near-hexagon", "hexagon"])
    options = {"board": board}
    if board in ("rhombus", "square"):
        width, height = draw.choice(
            [(2, 2), (3, 3), (3, 3), (2, 3), (3, 2), (3, 4), (4, 3), (2, 4)]
        )
        options |= {"width": width, "height": height}
        options["connect"] = draw.choice(["top-bottom", "left-right"] * 3 + ["atoll", "none"])
    else:
        options["size"] = draw.choice([2, 3, 4]) if board == "triangle" else 2
        options["connect"] = {"triangle": "three-sides", "near-hexagon": "ring"}.get(board, "none")
    if options["connect"] == "none" or draw.random() < 0.2:
        options["line"] = 3
    cells = pierule.variant(**options).start().legal_moves()
    some = " ".join(draw.sample(cells, draw.choice([1, 1, 2])))
    twists = [
        {"misere": True},
        {"turns": draw.choice(["12*", "12*", "21*", "2*", "(12)*", "progressive", "dagger"])},
        {"setup": f"{draw.choice('01')}: {some}"},
        {"blocked": some},
        {"blocked": some},
        {"max_moves": len(cells) + draw.randint(-4, 1)},
        {"deadline": draw.randint(1, 6)},
        {"swap": True},
        draw.choice([{"paths": 8}, {"link": True}, {"join": "fill"}, {"join": "link"}]),
        draw.choice([{"stones": 2}, {"neighbours": 6}, {"stuck": "loses"}, {"pass_": True}]),
        draw.choice([{"area": True}, {"tile": "triangle"}, {"crosscuts": False}]),
    ]
    for twist in draw.sample(twists, draw.choice([0, 1, 1, 1, 2])):
        options |= twist
    return pierule.variant(**options)


def check_arguments(variants, seed):
    """Counts the arguments that were checked, and the options beside which there was none."""
    draw, seen = random.Random(seed), Counter()
    for _ in range(variants):
        try:
            game = random_variant(draw)
        except pierule.SpecError:
            continue
        found = argument(game)
        if found is None:
            seen.update(name for name in ("misere", "12*", "setup", "blocked") if name in str(game))
            continue
        # Connection search rests on the same promises. A distant deadline breaks them, and so
        # brings in the plain search; it also gives every draw to colour 1.
        sign = -1 if found.colour else 1
        assert sign * pierule.solve(game).value >= found.wins, (game, found)
        if found.wins:
            assert sign * pierule.solve(pierule.load(game, deadline=99)).value == 1, (game, found)
        seen[found] += 1
        seen["with holes"] += "blocked" in str(game)
    return seen


def test_every_argument_agrees_with_the_solver():
    seen = check_arguments(3000, seed=1)
    kinds = [(STEALING, 0, True), (STEALING, 0, False), (CROSSING, 0, True), (CROSSING, 1, True)]
    for kind in [*kinds, "with holes", "misere", "12*", "setup", "blocked"]:
        assert seen[kind] >= 30, seen


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("hex(size=19)", (STEALING, 0, True)),
        ("hex(max_moves=121)", (STEALING, 0, True)),
        ("y", (STEALING, 0, True)),
        ("free-y", (STEALING, 0, True)),
        ("y-moku", (STEALING, 0, True)),
        ("gomoku", (STEALING, 0, False)),
        ("hex(size=3, blocked=[b2])", (STEALING, 0, False)),
        ("y(blocked=[b2])", (STEALING, 0, False)),
        ("hex(board=square)", (STEALING, 0, False)),
        ("hex(width=6, height=7)", (CROSSING, 1, True)),
        ("hex(width=7, height=6)", (CROSSING, 0, True)),
        ("hex(width=7, height=6, connect=left-right)", (CROSSING, 1, True)),
        ("hex(width=6, height=7, line=4)", None),
        ("hex(width=6, height=7, blocked=[c3])", None),
        ("hex(blocked=[b1])", None),
        ("hex(max_moves=120)", None),
        ("hex(size=2, turns=12*)", None),
        ("hex(swap=true)", None),
        ("hex(misere=true)", None),
        ("hex(deadline=99)", None),
        ("hex(setup=[f6])", None),
    ],
)
def test_the_arguments_of_some_variants(game, expected):
    assert argument(game) == expected


def test_few_games_of_the_catalogue_have_an_argument():
    argued = {name for name in pierule.games() if argument(name)}
    assert argued == {"hex", "y", "free-y", "y-moku", "gomoku", "havannah"}


def test_rules_in_python_have_no_argument():
    assert argument(pierule.variant("hex", legal=lambda state, move: move != "f6")) is None
    assert argument(pierule.variant("hex", result=lambda state: None)) is None


@pytest.mark.parametrize(
    ("game", "moves", "outlook"),
    [
        ("push-wood", "", "first"),
        ("hex(size=2, turns=12*)", "", "second"),
        ("hex(size=3, blocked=[b2])", "", "even"),
        ("hex(size=3)", "b2", "first"),
        ("hex(size=3)", "a1", "second"),
        ("hex(size=3, swap=true)", "b2 swap", "second"),
        ("hex(size=3, swap=true)", "a1 swap", "first"),
    ],
)
def test_a_proof_is_by_player(game, moves, outlook):
    found = best(game, moves)
    assert (found.outlook, found.basis, found.ruled_out) == (outlook, "proof", None)
    assert found.proof.value is not None
    assert found.words.endswith(
        "draw: that is proven." if outlook == "even" else "wins: that is proven."
    )
    assert found.shortage == ""


def test_an_argument_answers_where_the_solver_cannot():
    short = "the solver's budget of nodes ran out"
    words = "With best play the first player wins, by strategy stealing."
    assert best("hex", seconds=0.01) == BestPlay("first", "argument", words=words, shortage=short)
    assert best("hex(width=8, height=9)", seconds=0.01).outlook == "second"
    words = "With best play the first player cannot lose, by strategy stealing."
    assert best("gomoku", seconds=0.01) == BestPlay(ruled_out="second", words=words, shortage=short)
    assert (
        best("hex", "a1", seconds=0.01) == best("chess", seconds=0.01) == BestPlay(shortage=short)
    )


def test_half_a_proof_rules_out_a_side_and_with_stealing_gives_the_draw():
    def outlooks(game):
        found = (best_play(pierule.load(game).start(), 1e-5 * 1.2**i, 0.05) for i in range(28, 45))
        return list(dict.fromkeys((one.outlook, one.basis, one.ruled_out) for one in found))

    proven = ("even", "proof", None)
    assert outlooks("gomoku(size=5, line=4)") == [
        ("unknown", None, "second"),
        ("even", "argument", None),
        proven,
    ]
    assert outlooks("gomoku(width=4, height=3, line=4, turns=12*)") == [
        ("unknown", None, None),
        ("unknown", None, "first"),
        proven,
    ]


def test_with_dice_the_margin_says_what_is_even():
    found = best("ur(pieces=1)", margin=0.05)
    assert (found.outlook, best("ur(pieces=1)", margin=0.02).outlook) == ("even", "first")
    assert "53.0%" in found.words


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("hex(size=4)", ""),
        ("hex(size=2, turns=12*)", ""),
        ("gomoku(size=3, line=3)", "b2 b1"),
        ("hex(size=3, swap=true)", "a1 swap b2"),
        ("hex(size=3, swap=true)", "b2 swap a1"),
    ],
)
def test_openings_have_colour_zeros_score(game, moves):
    values = pierule.solve(pierule.State(pierule.load(game), moves.split()), each_move=True).moves
    found = best(game, moves).openings
    assert {found[name] for name in found} == {(1 + value) / 2 for value in values.values()}
    assert found == {name: (1 + values[name]) / 2 for name in found}


def test_openings_get_only_what_the_proof_leaves():
    start = pierule.load("push-wood").start()
    root = pierule.solve(start, memory=200).nodes / nodes_within(start, 1)
    found, all_ = best("push-wood", seconds=1.01 * root), best("push-wood")
    assert found.basis == "proof"
    assert found.openings.items() < all_.openings.items()
