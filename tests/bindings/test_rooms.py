"""What import-linter cannot check of the rooms. Its contracts are in pyproject.toml."""

import ast
from pathlib import Path

import pierule

PACKAGE = Path(pierule.__file__).parent
NATIVE = {"native", "_native", "_position", "_positions", "_recipe", "_options", "_searcher"}


def nodes_outside(*rooms):
    for file in sorted(PACKAGE.rglob("*.py")):
        place = file.relative_to(PACKAGE)
        if place.parts[0] not in rooms:
            for node in ast.walk(ast.parse(file.read_text())):
                yield f"{place}:{getattr(node, 'lineno', 0)}", node


def imports_the_package(node):
    if isinstance(node, ast.ImportFrom) and node.module == "pierule":
        return any(
            name.name in set(pierule.__all__) - {"board", "rl", "stats"} for name in node.names
        )
    return isinstance(node, ast.Import) and any(name.name == "pierule" for name in node.names)


def test_only_the_model_touches_native_objects():
    def touches(*rooms):
        found = nodes_outside(*rooms)
        return [place for place, node in found if getattr(node, "attr", None) in NATIVE]

    assert touches()
    assert touches("_play", "rl") == []


def test_only_the_faces_import_the_whole_package():
    assert any(imports_the_package(node) for _, node in nodes_outside())
    assert [place for place, node in nodes_outside("_faces") if imports_the_package(node)] == []
