"""The page reads a pasted board as the command does."""

from urllib.parse import urlencode

import pytest
from browsing import (
    mark,
    message,
    needs_chromium,
    open_setup,
    paste,
    situation,
    square,
    verdict,
    visible,
)
from oracles import truth
from playwright.sync_api import expect

pytestmark = needs_chromium

CAPTIONED = "X O .\n. . .\n. . .\nO's turn"
MARKS_SHOWN = """squares => squares.map((each) =>
  each.querySelector("svg")?.getAttribute("class") ?? ".").join("")"""


@pytest.mark.slow
def test_the_page_and_the_command_agree(page, inarow):
    page.goto("/?mode=play&o=human")
    open_setup(page)
    cases = sorted(truth("pasted"), key=lambda case: "options" in case)
    for case in [{"text": CAPTIONED}, *cases]:
        options = case.get("options", [])
        ran = inarow("analyze", case["text"], *options, "--json")
        if options:
            given = {name.removeprefix("--"): value for name, value in [options]}
            page.goto("/?" + urlencode({"board": case["text"]} | given))
        else:
            page.get_by_label("Paste a board").fill(case["text"])
            page.keyboard.press("Control+Enter")
        if "refuse" in case:
            message(page).to_contain_text(case["refuse"].split(":")[0])
            assert ran.status == 2
            continue
        expect(page.locator("#pasted")).to_be_empty()
        rules, turn = ran.json["rules"], ran.json["turn"]
        situation(page).to_contain_text(f"{rules['rows']}×{rules['cols']}, {rules['k']} in a row")
        marks = visible(page, ".square").evaluate_all(MARKS_SHOWN)
        assert marks == ran.json["board"].replace("/", ""), case
        if turn:
            expect(page.get_by_role("main")).to_contain_text(f"{turn} to move")
        for note in ran.json["assumed"]:
            message(page).to_contain_text(note)


def test_a_caption_says_who_moves_whatever_starts_says(page):
    page.goto("/")
    open_setup(page)
    paste(page, CAPTIONED)
    mark(page, "b1", "O")
    verdict(page).to_have_text("Perfect play draws")
    page.reload()
    square(page, "b2").click()
    mark(page, "b2", "O")
    page.goto("/?first=o")
    open_setup(page)
    paste(page, CAPTIONED.replace("O's", "X's"))
    verdict(page).to_have_text("X wins on move 7")


@pytest.mark.slow
def test_starts_applies_to_a_board_that_leaves_it_open(page):
    page.goto("/?first=o")
    open_setup(page)
    paste(page, "XX./OO./...")
    verdict(page).to_have_text("O wins on move 5")
    for starter in "X", "O":
        page.get_by_label("Starts").select_option(starter.lower())
        verdict(page).to_have_text(f"{starter} wins on move 5")
    paste(page, "X../.../...")
    verdict(page).to_have_text("Perfect play draws")
    page.get_by_label("Starts").select_option("o")
    message(page).to_contain_text("O did not move first")
    expect(page.get_by_label("Starts")).to_have_value("x")
    mark(page, "a1", "X")


def paste_a_text(page, text):
    page.get_by_label("Paste a board").fill(text)
    page.keyboard.press("Control+Enter")


@pytest.mark.slow
def test_a_paste_opens_its_own_game_whichever_is_shown(page):
    page.goto("/?mode=play&o=human&size=15x15&exact=1")
    open_setup(page)
    for text, rules in [
        ("h8 h9", "15×15, exactly 5 in a row"),
        ("(;GM[4]SZ[19];B[hh])", "19×19, exactly 5 in a row"),
        ("(;GM[4]RU[Freestyle];B[hh])", "15×15, 5 in a row"),
        ("4453", "6×7, 4 in a row wins, with gravity"),
        ("XO./.X./...", "3×3, 3 in a row wins"),
        (".......\n" * 5 + "..YRR..", "6×7, 4 in a row wins, with gravity"),
    ]:
        paste_a_text(page, text)
        situation(page).to_contain_text(rules)
        expect(page.locator("#pasted")).to_be_empty()


def test_each_reading_is_a_button(page):
    page.goto("/?mode=play&o=human")
    open_setup(page)
    paste_a_text(page, "Last move: O\n.....\n.....\n.....\nXO...")
    message(page).not_to_contain_text("--")
    page.get_by_role("button", name="Marks on any square").click()
    page.get_by_role("button", name="O to move").click()
    situation(page).to_contain_text("4×5, 4 in a row wins")
    page.reload()
    square(page, "c1").click()
    mark(page, "c1", "O")
    page.goto("/?mode=play&o=human&size=7x6&gravity=1")
    page.get_by_role("button", name="Seven rows of six").click()
    situation(page).to_contain_text("7×6, 4 in a row wins, with gravity")


@pytest.mark.parametrize("text", [CAPTIONED, "O../.../...", "O: b2"])
@pytest.mark.slow
def test_who_began_does_not_outlive_the_board_that_implied_it(page, text):
    page.goto("/")
    open_setup(page)
    starts = expect(page.get_by_label("Starts"))
    for leave in page.locator("#empty").click, lambda: paste_a_text(page, "XO./.../..."):
        paste_a_text(page, text)
        starts.to_have_value("o")
        leave()
        starts.to_have_value("x")
