"""The options in a program's spec."""

from collections.abc import Sequence

from pierule import _core
from pierule._base.options import described


class Reader:
    """Reading an option declares it. All programs have `cmd` and `timeout`."""

    def __init__(self, spec: str, overrides: Sequence[tuple[str, str]]) -> None:
        self._options = _core.OptionReader(spec, overrides)
        self._spare = _core.OptionReader(spec, overrides)  # Checks what `_options` took as text.
        self._given = [name for name, _ in (*_core.parse_spec(spec)[1], *overrides)]
        self._options.text("cmd", "", "a command line", "the program and its arguments")
        self._options.number("timeout", 60, 0.001, 1e6, "seconds to wait for any one answer")

    def text(self, name: str, form: str, about: str) -> str | None:
        text = self._options.text(name, "none", f"{form}, or none", about)
        return None if text == "none" else text

    def count(self, name: str, most: int, about: str) -> None:
        if self.text(name, f"1 to {most}", about) is not None:
            self._options.respell(name, str(self._spare.integer(name, 1, 1, most, about)))

    def time(self) -> None:
        if self.text("time", "0.001 to 1e+06", "seconds for each move") is not None:
            self._spare.number("time", 1, 0.001, 1e6, "")
            self._options.respell("time", described(self._spare)[-1].value)

    def finished(self) -> _core.Options:
        known = [option.name for option in described(self._options)]
        for name in self._given:
            if name not in known:
                self._options.refuse(f"unknown option {name[:100]!r}; {_core.suggest(name, known)}")
        return self._options


def stated(options: _core.Options) -> dict[str, str]:
    """The values as text, but for those that are left at none."""
    return {
        one.name: one.value for one in described(options) if {one.value, one.default} != {"none"}
    }
