"""A balance study in words."""

from pierule._balance.sample import Sample
from pierule._estimate import Estimate


def first_player(sample: Sample, estimate: Estimate, margin: float) -> str:
    points = f"{100 * margin:g} points"
    opening = {
        "fair": f"The game is fair within {points}",
        "first": "The game favours the first player",
        "second": "The game favours the second player",
        "undecided": f"It is undecided whether the game is fair within {points}",
    }[sample.verdict(margin)]
    deals = f" over {len(sample.units):,} deals" if sample.dealt else ""
    sentences = [f"{opening}: the first player scores {estimate}{deals}."]
    if needed := sample.games_needed(margin):
        sentences.append(f"About {needed:,} games would decide it.")
    return " ".join([*sentences, *_cautions(sample, estimate)])


def with_swap(
    sample: Sample, estimate: Estimate, verdict: str, opening: str | None, *, sampled: bool
) -> str:
    finding = {
        "mends": "With swap it is fair at this strength",
        "fails": "Swap does not mend it",
        "undecided": "It is undecided whether swap makes it fair",
    }[verdict]
    if opening is None:
        luck = "each deal has other openings" if sample.dealt else "dice fall before any opening"
        setting = f"{luck}, so the bots decide whether to swap, and"
    elif opening:
        setting = f"after {opening}, the best {'of a sample of openings' if sampled else 'opening'}"
        setting += " to offer,"
    else:
        setting = "in this position"
    sentences = [f"{finding}: {setting} the first player scores {estimate}."]
    sentences += _cautions(sample, estimate)
    if opening is not None:
        sentences.append(
            "Weak bots flatter swap: with perfect play, the second player wins a game with swap "
            "that has no draws or dice."
        )
    return " ".join(sentences)


def _cautions(sample: Sample, estimate: Estimate) -> list[str]:
    cautions = []
    if sample.repetitive:
        cautions.append("Most games repeat an earlier one, so they support no verdict.")
    if 2 * estimate.draws > estimate.games:
        cautions.append(f"Most games are drawn ({estimate.draws / estimate.games:.0%}).")
    if forfeits := [reason for reason in sample.played.forfeit if reason]:
        cautions.append(f"The bot forfeited {len(forfeits):,} games; the first: {forfeits[0]}.")
    if estimate.capped:
        cautions.append(f"The move limit stopped {estimate.capped:,} of the games.")
    return cautions
