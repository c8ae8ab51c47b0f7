"""Writing tables for other programs."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from pierule import _core
from pierule._base import checks

if TYPE_CHECKING:
    import pandas as pd

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


@contextlib.contextmanager
def replacing(given: str | os.PathLike[str], encoding: str = "utf-8") -> Iterator[TextIO]:
    """A text file that takes the place of the old one only once it is whole."""
    path = Path(os.path.realpath(checks.path("a file to write", given)))
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.part")
    try:
        if path.is_file():
            with path.open("rb") as old:
                if old.read(15) == b"SQLite format 3":
                    raise _core.InputError(f"{given} holds stored results; name another file")
        elif path.exists():
            raise _core.InputError(f"cannot write {given}: it is not a plain file")
        with draft.open("w", encoding=encoding, errors="replace", newline="") as file:
            yield file
        draft.replace(path)
    except OSError as error:
        raise _core.InputError(f"cannot write {given}: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def check_writable(path: str | os.PathLike[str]) -> None:
    """Raises what `replacing` would, and changes nothing."""
    with contextlib.suppress(_AbandonedError), replacing(path):
        raise _AbandonedError


class _AbandonedError(Exception):
    pass


def write_bytes(data: bytes, path: str | os.PathLike[str]) -> None:
    with replacing(path) as file:
        file.buffer.write(data)


def write_csv(frame: pd.DataFrame, path: str | os.PathLike[str]) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    texts = frame.select_dtypes(exclude=["number", "bool"]).columns
    safe = frame.assign(**{name: frame[name].map(_defused) for name in texts})
    # By the byte order mark, Excel knows that it is UTF-8.
    with replacing(path, "utf-8-sig") as file:
        safe.to_csv(file, index=frame.index.name is not None, lineterminator="\r\n")


def write_json(
    summary: dict[str, Any], frame: pd.DataFrame, path: str | os.PathLike[str], **more: object
) -> None:
    rows = frame.reset_index(drop=frame.index.name is None)
    with replacing(path) as file:
        parts = {"summary": summary, **more}.items()
        heads = (f'"{name}": {json.dumps(data, allow_nan=False)},\n' for name, data in parts)
        file.write(f'{{{"".join(heads)}"rows": ')
        rows.to_json(file, orient="records")
        file.write("}\n")


def _defused(value: object) -> object:
    risky = isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{value}" if risky else value
