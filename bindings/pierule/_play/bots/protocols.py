"""The protocols that programs speak, by the name of their bot."""

from collections.abc import Mapping

from pierule import _core
from pierule._base.options import overrides, spelled
from pierule._play.bots.gomocup import Gomocup
from pierule._play.bots.gtp.controller import Gtp
from pierule._play.bots.program.controller import Controller
from pierule._play.bots.program.options import Reader
from pierule._play.bots.uci import Uci

PROTOCOLS: dict[str, type[Controller]] = {"gtp": Gtp, "uci": Uci, "gomocup": Gomocup}


def program_options(spec: str, keywords: Mapping[str, object]) -> _core.Options | None:
    """The options of a bot's spec, if it names a program. It does not look for the program."""
    name = spec.partition("(")[0].strip().lower()
    if name not in PROTOCOLS or _is_a_plugins(name):
        return None
    if isinstance(own := keywords.get("options"), Mapping):
        text = ", ".join(f"{spelled(key)}={spelled(value)}" for key, value in own.items())
        keywords = {**keywords, "options": text or None}
    reader = Reader(spec, overrides(keywords))
    PROTOCOLS[name].declare(reader)
    return reader.finished()


def _is_a_plugins(name: str) -> bool:
    """A plugin may give its bot any name but `gtp`."""
    try:
        _core.load_bot(name, [])
    except _core.SpecError:
        return False
    return True
