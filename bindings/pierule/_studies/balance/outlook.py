"""Who is ahead, by the highest level that is known."""

from pierule._studies.balance.best_play import BestPlay

BY_VERDICT = {"first": "first", "second": "second", "fair": "even", "undecided": "unknown"}


def outlook(best: BestPlay, verdict: str) -> dict[str, str]:
    """The fields `outlook` and `basis`. Play cannot give the game to a side that cannot win it."""
    if best.basis is not None:
        return {"outlook": best.outlook, "basis": best.basis}
    return {
        "outlook": "unknown" if verdict == best.ruled_out else BY_VERDICT[verdict],
        "basis": "play",
    }


def contradicts(best: BestPlay, verdict: str) -> bool:
    """Whether the bots' games show something that is not so with best play."""
    if best.basis is None:
        return verdict == best.ruled_out
    return BY_VERDICT[verdict] not in ("unknown", best.outlook, best.edge)
