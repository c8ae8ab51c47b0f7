"""Makes `import pierule` take the native module of the `debug` preset."""

import sys
from importlib.machinery import PathFinder
from pathlib import Path

TOP = Path(__file__).parents[2]


class _Finder:
    @staticmethod
    def find_spec(name, path, target=None):
        if name != "pierule._core":
            return None
        spec = PathFinder.find_spec(name, [str(TOP / "build/debug/bindings")])
        return spec or sys.exit("there is no sanitized module; run `make fuzzers`")


def install():
    sys.meta_path.insert(0, _Finder)
