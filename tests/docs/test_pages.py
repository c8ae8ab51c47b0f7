"""The manual: its examples run, its links lead somewhere, and every game has a page."""

import re
from pathlib import Path

import pytest

import pierule

ROOT = Path(__file__).parents[2]
PAGES = [
    ROOT / "README.md",
    *ROOT.glob("experiments/*/README.md"),
    *sorted((ROOT / "docs").rglob("*.md")),
]


def text_of(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"^```.*?^```", "", text_of(page), flags=re.DOTALL | re.MULTILINE)


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    (tmp_path / "experiments").symlink_to(ROOT / "experiments")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for number, example in enumerate(examples(page)):
        (file := tmp_path / f"example{number}.py").write_text(example, encoding="utf-8")
        exec(compile(example, file, "exec"), names)
    assert "pierule" in names


def test_links_lead_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose(page))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


@pytest.mark.parametrize("name", pierule.games())
def test_a_game_has_a_page_with_its_options(name):
    page = text_of(ROOT / "docs" / "games" / f"{name}.md")
    assert f"({name}.md)" in text_of(ROOT / "docs" / "games" / "README.md")
    assert "## Rules" in page
    if "stone kit" not in page:
        own = set(pierule.load(name).options) - {"swap", "misere", "max_moves"}
        assert [option for option in own if f"`{option}`" not in page] == []
