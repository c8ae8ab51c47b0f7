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
    click(page, "[data-group=Board] summary")
    page.fill("[name=blocked]", "<b>")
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


def choose(page, group, name, value):
    if not page.locator(f"[name={name}]").is_visible():
        page.click(f'[data-group="{group}"] summary')
    if isinstance(value, bool):
        page.click(f"[name={name}]")
    else:
        page.select_option(f"[name={name}]", value)
    settle(page)


def test_a_designer_invents_a_variant_studies_it_and_comes_back(page, tmp_path):
    page.select_option("#games", "gomoku")
    settle(page)
    for change in (
        ("Board", "size", "5"),
        ("Goals", "line", "4"),
        ("Captures and effects", "gravity", True),
    ):
        choose(page, *change)
    expect(page.locator("#current")).to_have_text("gomoku(size=5, gravity=true, line=4)")
    expect(page.locator("#rules")).to_contain_text("must rest on a stone")
    expect(page.locator("[data-cell]")).to_have_count(25)

    page.select_option("#effort", "0.02")
    page.click("#ask-fairness")
    expect(page.locator("#fairness h3")).to_have_text("It is even.", timeout=240_000)
    expect(page.locator("#fairness")).to_contain_text("the game is a draw: that is proven")
    choose(page, "Any game", "swap", True)
    page.fill("#seconds", "0.01")
    click(page, "#challenge", cell("c5"))
    played = history(page)
    assert len(played) == 2

    page.reload()
    settle(page)
    expect(page.locator("#current")).to_have_text("gomoku(size=5, gravity=true, line=4, swap=true)")
    expect(page.locator("#bot")).to_have_value("trained")
    expect(page.locator("#fairness h3")).to_have_text("It is even.")
    assert history(page) == played

    def saved(text):
        with page.expect_download() as download:
            page.click(f"text={text}")
        download.value.save_as(file := tmp_path / download.value.suggested_filename)
        return file

    game = pierule.load(saved("Download the variant"))
    assert game == pierule.load("gomoku", size=5, line=4, gravity=True, swap=True)
    assert pierule.bot("best(sims=5)", model=saved("Download the model")).choose(game.start())
    assert "that is proven" in saved("Download the report").read_text()


def test_a_refusal_stands_beside_its_control_until_another_change_mends_it(page):
    choose(page, "Board", "board", "triangle")
    reason = page.locator(".control:has([name=board]) .reason")
    expect(reason).to_contain_text("opposite edges need a square or a rhombus")
    expect(page.locator("#current")).to_have_text("hex")
    choose(page, "Goals", "connect", "three-sides")
    expect(page.locator("#current")).to_have_text("hex(board=triangle, connect=three-sides)")
    expect(reason).to_be_empty()
    expect(page.locator('[data-group="Does not fit"] [name=link]')).to_have_count(1)


def test_clicks_on_the_board_block_cells_and_set_up_stones(page):
    start(page, "hex(size=4)")
    click(
        page,
        "[name=tool][value=block]",
        cell("b2"),
        "[name=tool][value='1']",
        cell("c3"),
        cell("d1"),
    )
    click(page, "[name=tool][value='0']", cell("a1"), cell("c3"), cell("a1"))
    expect(page.locator("#current")).to_have_text('hex(size=4, blocked=b2, setup="0: c3; 1: d1")')
    click(page, "[data-group=Board] summary", "[aria-label='Open b2 again']")
    expect(page.locator("[data-cell]")).to_have_count(16)


def test_a_bad_address_gets_a_cause_and_a_game(page, address):
    page.goto("about:blank")
    page.goto(f"{address}/#game=hex&moves=a1+a1")
    expect(page.locator("#error")).to_contain_text("a1")
    expect(page.locator("#current")).to_have_text("hex")
