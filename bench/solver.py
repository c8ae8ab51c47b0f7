"""How long the solver takes for some known results, on one core and on two."""

import pierule

PROOFS = {
    "`hex(size=7)` after `d4`": (pierule.State(pierule.load("hex(size=7)"), ["d4"]), False),
    "`hex(size=7)`, each move": (pierule.load("hex(size=7)").start(), True),
    "`y(size=8)`, each move": (pierule.load("y(size=8)").start(), True),
    **{
        f"`{spec}`": (pierule.load(spec).start(), False)
        for spec in (
            "gomoku(size=5, line=4)",
            "connect-four(width=6, height=6)",
            "orouborus(size=4, line=4)",
            "clobber(width=5, height=4)",
            "alak",
            "ur(pieces=2)",
        )
    },
}

if __name__ == "__main__":
    print("| Game | Value | Method | Nodes | Seconds | On two cores |\n|---|--:|---|--:|--:|--:|")
    for title, (state, each_move) in PROOFS.items():
        one, two = (pierule.solve(state, each_move=each_move, threads=n) for n in (1, 2))
        print(
            f"| {title} | {one.value:.4g} | {one.method} | {one.nodes:,} | {one.seconds:.2f} | "
            f"{two.seconds:.2f} |",
            flush=True,
        )
