"""Where handicap stones go on a Go board."""

from itertools import starmap

from pierule._core import InputError
from pierule._play.dialects import cell_name

_Point = tuple[int, int]


def fixed(width: int, height: int, count: int) -> list[str]:
    """As in section 4.1.1 of the specification."""
    if not 2 <= count <= _most_fixed(width, height):
        raise InputError("invalid number of stones")
    return [*starmap(cell_name, _stars(width, height, count))]


def free(width: int, height: int, count: int) -> list[str]:
    """The fixed stones, and then each as far from the others and from the edge as it can be."""
    if not 2 <= count < width * height:
        raise InputError("invalid number of stones")
    placed = _stars(width, height, min(count, _most_fixed(width, height)))
    room = {
        (x, y): min(x + 1, y + 1, width - x, height - y) ** 2
        for x in range(width)
        for y in range(height)
    }
    for number in range(count):
        if number == len(placed):
            placed.append(max(room, key=room.__getitem__))
        x, y = placed[number]
        del room[x, y]
        room = {at: min(old, (at[0] - x) ** 2 + (at[1] - y) ** 2) for at, old in room.items()}
    return [*starmap(cell_name, placed)]


def _most_fixed(width: int, height: int) -> int:
    if min(width, height) < 7:
        return 0
    return 9 if width % 2 and height % 2 and min(width, height) > 7 else 4


def _stars(width: int, height: int, count: int) -> list[_Point]:
    left = top = 3 if min(width, height) >= 13 else 2
    right, bottom, x, y = width - 1 - left, height - 1 - top, width // 2, height // 2
    corners = [(left, bottom), (right, top), (left, top), (right, bottom)]
    ring = [*corners, (left, y), (right, y), (x, bottom), (x, top)]
    return [*ring[: count - 1], (x, y)] if count > 4 and count % 2 else ring[:count]
