"""The page in headless Chromium."""

import random
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import pierule
from pierule._play.state import State


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "these tests need Chromium; run tools/install-packages test"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, address):
    page = browser.new_page(reduced_motion="reduce")
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.goto(address)
    settle(page)
    page.select_option("#bot", "random")
    yield page
    page.close()
    assert not faults


def settle(page):
    page.wait_for_selector("main[aria-busy=false]")


def click(page, *selectors):
    for selector in selectors:
        page.click(selector)
        settle(page)


def start(page, spec, seat="0"):
    page.select_option("#seat", seat)
    page.fill("#spec", spec)
    click(page, "#new")
    expect(page.locator("#current")).to_have_text(str(pierule.load(spec)))


def history(page):
    return page.locator("#history button").all_text_contents()


def cell(name):
    return f'[data-cell="{name}"]'


def choice(move):
    return f'#choices button:text-is("{move}")'


def make(page, move):
    if re.fullmatch(r"[a-z]\d[es]", move):
        click(page, f'[data-handle="{move}"]')
    elif move == "pass":
        click(page, choice(move))
    else:
        click(page, *map(cell, re.findall(r"[a-z]\d", move)))


@pytest.mark.parametrize(
    "spec",
    [
        "hex(size=3)",
        "lines-of-action(size=4, max_moves=30)",
        "walls(size=3, max_moves=60)",
        "ur(pieces=1)",
    ],
)
def test_a_whole_game_is_played_by_clicking(page, spec):
    start(page, spec)
    game, dice = pierule.load(spec), random.Random(1)
    while not (state := State(game, history(page))).over:
        assert state.player == 0
        if game.name == "ur":
            expect(page.locator("#dice")).to_have_text(f"Throw: {state.history[-1][-1]}")
        move = dice.choice(state.legal_moves())
        make(page, move)
        assert history(page)[len(state.history)] == move
    expect(page.locator("#status")).to_contain_text(state.result)


@pytest.mark.parametrize(
    ("spec", "before", "clicks", "move"),
    [
        ("hex(size=3, swap=true)", "a1", [choice("swap")], "swap"),
        ("quax(size=4)", "a1 d1 b2 d2", [cell("b2"), cell("a1")], "a1-b2"),
        ("tri-hex", "", [cell("a2"), cell("b1"), cell("a1")], "b1+a2/a1"),
        ("prime-pickings", "", [cell("7"), cell("c1.3")], "7-c1"),
        ("progressive-fences", "f1-e1", ['[data-handle="corner c3"]', choice("c3ne")], "c3ne"),
        (
            "chess",
            "a2-a4 b7-b5 a4-b5 h7-h6 b5-b6 h6-h5 b6-a7 h5-h4",
            [cell("a7"), cell("b8"), choice("a7-b8n")],
            "a7-b8n",
        ),
    ],
)
def test_each_kind_of_move(page, spec, before, clicks, move):
    page.select_option("#seat", "01")
    click(page, "text=Load a record")
    page.fill("#record", f'[Game "{spec}"]\n{before}')
    click(page, "#load", *clicks)
    assert history(page) == [*before.split(), move]


def test_analysis_undo_and_records(page, tmp_path):
    start(page, "hex(size=4)", seat="1")
    opening = history(page)
    page.select_option("#bot", "mcts")
    page.fill("#seconds", "0.02")
    click(page, "#analyse")
    expect(page.locator("#rows tr")).to_have_count(15)
    click(page, "#rows button >> nth=0")
    played = history(page)
    assert len(played) == 3
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(saved := tmp_path / "saved.game")
    assert pierule.read_record(saved).moves == played
    click(page, "#undo")
    assert history(page) == opening

    saved.write_text(saved.read_text(), encoding="utf-16")
    page.set_input_files("#record-file", saved)
    expect(page.locator("#history button")).to_have_text(played)
    click(page, "#first", "#forward", "#forward")
    expect(page.locator("#history [aria-current]")).to_have_text(played[1])


def test_a_variant_s_text_stays_text_and_an_error_loses_nothing(page):
    click(page, "text=Variant file")
    page.fill("#variant", 'name = "<i>Mine</i>"\nbase = "hex"\nsize = 4')
    click(page, "#new", cell("a1"))
    expect(page.locator("h1")).to_have_text("<i>Mine</i>")
    played = history(page)
    click(page, "summary:text-is('Options')")
    page.fill("[name=size]", "<b>")
    click(page, "#new")
    expect(page.locator("#error")).to_contain_text("<b>")
    assert history(page) == played


def test_the_trained_bot_is_offered_where_its_model_fits(page, address_with_model):
    untrained = ["best", "mcts", "alphabeta", "uct", "random"]
    expect(page.locator("#bot option")).to_have_text(untrained)
    page.goto(address_with_model)
    expect(page.locator("#current")).to_have_text("hex(size=4)")
    expect(page.locator("#bot")).to_have_value("trained")
    page.fill("#seconds", "0.01")
    click(page, "#go")
    expect(page.locator("#history button")).to_have_count(2)
    page.select_option("#games", "gomoku")
    expect(page.locator("#bot option")).to_have_text(untrained)
    expect(page.locator("#bot")).to_have_value("best")
    page.select_option("#games", "hex")
    expect(page.locator("#bot")).to_have_value("trained")


def test_the_page_opens_on_a_file_of_rules(browser, address_with_rules):
    with browser.new_page(reduced_motion="reduce") as page:
        page.goto(address_with_rules)
        expect(page.locator("#current")).to_have_text("variant(size=3)")
        expect(page.locator("#games option:checked")).to_have_text("Barred Hex")
        settle(page)
        page.select_option("#bot", "random")
        click(page, cell("b2"))
        assert (history(page)[0], len(history(page))) == ("b2", 2)
