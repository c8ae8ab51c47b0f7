"""The usual cures for a first player's lead, side by side."""

from __future__ import annotations

from typing import Any

from pierule import _core
from pierule._play.game import Game, load
from pierule._play.state import State
from pierule._studies.balance.findings import Findings
from pierule._studies.balance.options import extent, obstacle, value_of
from pierule._studies.balance.sample import Sample
from pierule._studies.balance.swap import Swap
from pierule._studies.balance.trials import Trials, columns

_ESTIMATE_SHARE, _SEARCH_SHARE, _TRAINING_SHARE = 0.15, 0.2, 0.4
_SPREAD = 8  # Models learn so many values of komi before the bisection.


def remedies(trials: Trials, swap: Swap, findings: Findings) -> list[dict[str, Any]]:
    """The first two rows are the plain study's own estimates."""
    start = trials.start

    def row(remedy: str, state: State, sample: Sample) -> dict[str, Any]:
        verdict = sample.verdict(trials.margin)
        return {"remedy": remedy, "game": str(state.game), **columns(sample), "verdict": verdict}

    def tried(remedy: str, state: State) -> dict[str, Any]:
        return row(remedy, state, trials.self_play("remedy", state, trials.bot, _ESTIMATE_SHARE))

    rows = [row("no rule", start, trials.first)]
    if (found := swap.estimate) is not None:
        ahead = "first" if found.score > 0.5 else "second"
        rows.append(
            {"remedy": "swap", "game": str(load(start.game, swap=True))}
            | {name: getattr(found, name) for name in ("score", "low", "high", "games")}
            | {"verdict": {"mends": "fair", "fails": ahead}.get(swap.verdict or "", "undecided")}
        )
    else:
        findings.not_run["the remedy swap"] = "it is too late to swap"

    if why := _unavailable(start, "turns"):
        findings.not_run["the remedy 12*"] = why
    elif start.history:
        findings.not_run["the remedy 12*"] = "the moves so far were played under other turns"
    elif (turns := _varied(start, turns="12*")) is None:
        findings.not_run["the remedy 12*"] = "the game's other options rule it out"
    elif turns == start:
        findings.not_run["the remedy 12*"] = "the game has those turns already"
    elif not trials.prepare([turns], _TRAINING_SHARE):
        findings.not_run["the remedy 12*"] = "the bot's model does not know such turns"
    else:
        rows.append(tried("12*", turns))

    if why := _unavailable(start, "komi"):
        findings.not_run["the remedy komi"] = why
    elif (komi := _fairest_komi(trials)) is None:
        findings.not_run["the remedy komi"] = "the game accepts no komi in this position"
    else:
        trials.prepare([komi], _TRAINING_SHARE / 2)
        rows.append(tried(f"komi {value_of(komi.game, 'komi')}", komi))
    return rows


def usual_changes(game: Game) -> dict[str, dict[str, str]]:
    """By name, the options of the game as it is and of each cure that it accepts."""
    start = game.start()
    wanted = {"swap": {"swap": "true"}}
    if not _unavailable(start, "turns") and value_of(game, "turns") != "12*":
        wanted["12*"] = {"swap": "false", "turns": "12*"}
    if not _unavailable(start, "komi") and isinstance(komi := value_of(game, "komi"), int | float):
        step = max(round(extent(game) / 25), 1)
        for value in (f"{komi - step:g}", f"{komi + step:g}"):
            wanted[f"komi {value}"] = {"swap": "false", "komi": value}
    accepted = {name: one for name, one in wanted.items() if _varied(start, **one) is not None}
    return {"no rule": {"swap": "false"}, **accepted}


def _unavailable(start: State, option: str) -> str | None:
    if obstacle(start.game, option):
        return f"only the game's class can vary its {option}"
    if value_of(start.game, option) is None:
        return f"the game has no option {option}"
    return None


def _varied(start: State, **options: object) -> State | None:
    try:
        state = State(load(start.game, **options), start.history)
    except _core.InputError:
        return None
    return None if state.over else state


def _fairest_komi(trials: Trials) -> State | None:
    """Bisects over half points. Its games only choose: the winner was partly lucky."""
    start = trials.start
    high = 2 * extent(start.game)
    low, steps = -high, (2 * high).bit_length()
    komi_hurts = bool(start.game.options["misere"]) == start.swapped
    spread = (round(high * (step / _SPREAD - 0.5) / 2) for step in range(_SPREAD + 1))
    learnt = [state for komi in spread if (state := _varied(start, komi=komi)) is not None]
    trials.prepare(learnt, _TRAINING_SHARE)
    tried: dict[int, tuple[float, State]] = {}
    while high - low > 1:
        halves = (low + high) // 2
        if (state := _varied(start, komi=f"{halves / 2:g}")) is None:
            low, high = (low, halves) if halves > 0 else (halves, high)
            continue
        sample = trials.self_play(f"komi {halves}", state, trials.bot, _SEARCH_SHARE / steps)
        lead = float(sample.scores.mean()) - 0.5
        tried[halves] = abs(lead), state
        low, high = (halves, high) if (lead > 0) == komi_hurts else (low, halves)
    ends = [tried[halves] for halves in (low, high) if halves in tried]
    return min(ends, key=lambda end: end[0])[1] if ends else None
