"""Makes `import pierule` take the native module of the `debug` preset.

The rest comes from plain source files: the loader of an editable install evades Atheris.
"""

import sys
from importlib.machinery import PathFinder
from pathlib import Path

TOP = Path(__file__).parents[2]


class _Finder:
    @staticmethod
    def find_spec(name, path, target=None):
        if name.partition(".")[0] != "pierule":
            return None
        if name != "pierule._core":
            return PathFinder.find_spec(name, path or [str(TOP / "bindings")])
        spec = PathFinder.find_spec(name, [str(TOP / "build/debug/bindings")])
        return spec or sys.exit("there is no sanitized module; run `make fuzzers`")


def install():
    sys.meta_path.insert(0, _Finder)
