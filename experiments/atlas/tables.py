"""The atlas's figures as Markdown."""

from collections.abc import Iterable

from study import Row

_MEASURES = ("real decisions", "lead changes", "drama", "decisiveness", "board use")
_BEST = {"first": "first wins", "second": "second wins", "even": "even"}


def strongest(row: Row) -> Row:
    level: Row = row["levels"][-1]
    return level


def page(rows: list[Row]) -> str:
    balance = ["Game", "Outlook", "Casual", "Strong", "Best", "Settled", "Effort", "Doubts"]
    swap = ["Game", "Casual offer", "Second scores", "Strong offer", "Second scores"]
    good = ["Game", "Draws", *(name.capitalize() for name in _MEASURES)]
    mended = [row for row in rows if "remedies" in row]
    sections = [
        ("Who is ahead", balance, [*map(_balance, rows)]),
        ("Remedies", ["Game", "No rule", "Swap", "`12*`"], [*map(_remedies, mended)]),
        ("With swap", swap, [*map(_swap, rows)]),
        ("Is it a good game?", good, [*map(_quality, rows)]),
    ]
    return "\n".join(_section(title, head, lines) for title, head, lines in sections if lines)


def _section(title: str, head: list[str], rows: Iterable[list[str]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return f"## {title}\n\n" + "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def _figure(row: Row | None, key: str = "score", *, share: bool = True) -> str:
    if row is None:
        return ""
    value, low, high = (
        None if one is None else f"{100 * one:.0f}" if share else f"{one:.1f}"
        for one in (row[key], row["low"], row["high"])
    )
    return f"{value}" if low is None else f"{value} ({low}\u2013{high})"


def _balance(row: Row) -> list[str]:
    name, known = row["game"], row["basis"] != "play"
    return [
        f"[{name}](../../docs/games/{name}.md)",
        row["outlook"],
        _figure(row["levels"][0]),
        _figure(strongest(row)),
        f"{_BEST[row['outlook']]}, by {row['basis']}" if known else "",
        "yes" if row["settled"] else "no",
        f"{row['effort']:g}",
        "; ".join(_doubts(row)),
    ]


def _doubts(row: Row) -> Iterable[str]:
    """Signs that the strong figure is the bots' and not the game's."""
    below, top = row["levels"][-2:]
    sides = {"first", "second"}
    if "strong players, who miss best play" in row["summary"]:
        yield "misses best play"
    if {below["verdict"], top["verdict"]} == sides:
        yield "changed sides"
    if not top["models"]:
        yield "one untrained bot"
    elif top["high"] - top["low"] > 0.4:
        yield "models disagree"
    if top["capped"] > 0.1 * top["games"]:
        yield f"{top['capped'] / top['games']:.0%} capped"


def _remedies(row: Row) -> list[str]:
    found = {one["remedy"]: one for one in row["remedies"]}
    return [row["game"], *(_figure(found.get(name)) for name in ("no rule", "swap", "12*"))]


def _swap(row: Row) -> list[str]:
    offers, cells = {one["level"]: one for one in row["offers"]}, [row["game"]]
    for level in ("casual", "strong"):
        offer = offers[level]
        refused = "bots decide" if offer["opening"] is None else "none is fair"
        cells += [f"`{offer['opening']}`" if offer["offered"] else refused, _figure(offer)]
    return cells


def _quality(row: Row) -> list[str]:
    found, top = {one["measure"]: one for one in row["quality"]}, strongest(row)
    measures = (
        _figure(found.get(name), "value", share=name != "lead changes") for name in _MEASURES
    )
    return [row["game"], f"{100 * top['draws'] / top['games']:.0f}", *measures]
