"""Gomoku as SGF and Gomocup's records have it."""

import re
from collections.abc import Mapping
from typing import ClassVar

from pierule._play.dialects.dialect import BoardDialect
from pierule._play.dialects.go import Go


class Gomoku(BoardDialect):
    name = "gomoku"
    sgf_number = "4"
    sgf_options = ()
    sgf_defaults: ClassVar[Mapping[str, object]] = {"size": 15}
    sgf_moves: ClassVar[Mapping[str, str]] = {"": "pass"}

    sgf_spelled = staticmethod(Go.sgf_spelled)

    @classmethod
    def named_by(cls, rules: str) -> str:
        """Renju's fouls are not known, but its games replay as those in which only five wins."""
        exact = re.search("standard|renju|rif|exact", rules, re.IGNORECASE)
        return StandardGomoku.name if exact else Gomoku.name


class StandardGomoku(Gomoku):
    name = "standard-gomoku"
