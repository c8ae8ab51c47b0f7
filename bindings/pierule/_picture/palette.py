"""Colours from Okabe and Ito's set. The two sides differ in lightness as well as in hue."""

INK = "#222"
FAINT = "#666"
PAPER = "#fff"
CELL = "#f4f1ea"
SPECIAL = "#cfc9bb"
GRID = "#8d887c"
LAST = "#c2187a"
SIDES = {0: "#0072b2", 1: "#e69f00", None: PAPER}
ON_SIDES = {0: PAPER, 1: INK, None: INK}
_HOMES = {0: ("#cfe4f1", "#9cc7e1"), 1: ("#fae9c4", "#f3d088")}


def cell(owner: int | None, special: bool) -> str:
    return ((CELL, SPECIAL) if owner is None else _HOMES[owner])[special]


def heat(value: float) -> str:
    """From colour 1's at 0, through white, to colour 0's at 1."""
    share = abs(2 * value - 1) ** 0.75  # Most scores lie near 1/2, so the scale is steepest there.
    full = bytes.fromhex(SIDES[0 if value > 0.5 else 1][1:])
    return "#" + bytes(round(255 + share * (part - 255)) for part in full).hex()


def on_heat(value: float) -> str:
    return PAPER if value > 0.88 else INK
