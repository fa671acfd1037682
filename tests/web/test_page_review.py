"""Games pasted into the page, their reviews, and the reasons for moves."""

import re

import pytest
from browsing import (
    history,
    mark,
    needs_chromium,
    open_setup,
    paste,
    press,
    situation,
    square,
    verdict,
    visible,
)
from clocks import AMPLE
from playwright.sync_api import expect

pytestmark = needs_chromium


def test_a_pasted_game_is_reviewed_once_and_a_move_shows_its_threats(page):
    reviews = []

    def in_one_round(route):
        reviews.append(route.request)
        route.continue_(url=re.sub("time=[0-9.]+", f"time={AMPLE}", route.request.url))

    page.route("**/api/review*", in_one_round)
    page.goto("/")
    open_setup(page)
    paste(page, "1. b2 b1 2. a1 c3 3. a3 a2 4. c1")
    expect(visible(page, "#turning-points")).to_contain_text("b1 allows X a chain of threats")
    asked = len(reviews)
    for _ in range(3):
        page.keyboard.press("ArrowLeft")
    mark(page, "c3", "O, last move")
    square(page, "a3").hover()
    expect(visible(page, "#why")).to_contain_text("a3 makes two threats, at c1 and a2")
    expect(page.locator("[data-threat]")).to_have_count(2)
    assert len(reviews) == asked


def test_a_file_opens_and_an_unjudged_move_looks_it(page):
    page.goto("/")
    game = b"(;GM[4]SZ[10:6];B[ac];W[af];B[bc];W[bf];B[cc];W[cf];B[dc];W[df];B[ec])"
    page.locator("#file").set_input_files({"name": "a.sgf", "mimeType": "", "buffer": game})
    history(page).to_have_count(9)
    expect(page).to_have_url(re.compile("size=6x10&k=5&moves=a3,a6"))
    expect(page.locator("#history button").last).not_to_have_class(re.compile("unjudged"))
    expect(page.locator("#history button").first).to_have_class(re.compile("unjudged"))
    expect(page.get_by_role("button", name="Think longer about the game")).to_be_visible()


def stones(page):
    return expect(visible(page, "#board .ghost"))


@pytest.mark.slow
def test_an_entry_draws_its_line_to_step_through_and_the_game_is_still_there(page):
    page.goto("/?gravity=1&moves=4262527")
    expect(visible(page, "#turning-points")).to_contain_text("O was lost from the start.")
    page.get_by_role("button", name="turned a loss on move 39 into one on move 7").click()
    stones(page).to_have_text(["O1", "X2", "O3", "X4"])
    expect(visible(page, "#board .faulty")).to_have_count(1)
    page.keyboard.press("ArrowLeft")
    stones(page).to_have_count(3)
    page.reload()
    stones(page).to_have_count(3)
    press(page, "Back to the game")
    stones(page).to_have_count(0)
    history(page).to_have_count(7)


@pytest.mark.slow
def test_a_record_is_reviewed_in_play_and_stays_as_it_is(page):
    page.goto("/?mode=play")
    verdict(page).to_have_text("X to move")
    page.locator("#file").set_input_files({"name": "a.txt", "mimeType": "", "buffer": b"b2 b1 a1"})
    entry = page.get_by_role("button", name="Move 2, O at b1, threw away the draw")
    expect(entry).to_be_visible()
    situation(page).to_contain_text("waits for Resume")
    history(page).to_have_count(3)
    page.keyboard.press("Home")
    square(page, "c3").click()
    history(page).to_have_text(["1. X c3", "2. O b2"])
    page.reload()
    entry.click()
    history(page).to_have_text([re.compile(each) for each in ("X b2", "O b1", "X a1")])


def test_a_win_that_is_thrown_away_is_named_at_once(page):
    page.goto("/?moves=a1,a2,b1,b2")
    square(page, "c2").click()
    page.mouse.move(0, 0)
    expect(visible(page, "#why")).to_contain_text("X could have won at once, at c1")
    expect(visible(page, "#key")).to_contain_text("A square that the text is about")
    expect(page.get_by_role("button", name="Trap line")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("button", name="Trap line")).to_be_hidden()


def test_a_composed_gomoku_puzzle_is_solved_for_the_side_that_is_chosen(page):
    rows = ["." * 15] * 5 + [".....XX........", ".......X.......", ".......X...O..."]
    rows += ["." * 15] * 5 + ["X.X.X..........", ".........O...O."]
    page.goto(f"/?size=15&edit={'/'.join(rows)}")
    press(page, "Done")
    press(page, "X to move")
    verdict(page).to_contain_text("X wins")
    expect(visible(page, "#why")).to_contain_text("double three")
    stones(page).to_have_count(5)
    press(page, "Redo")
    stones(page).to_have_count(1)
    press(page, "Back to the game")
    press(page, "New game")
    expect(page).to_have_url(re.compile(r"\?size=15x15$"))
