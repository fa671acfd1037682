"""No control changes a game behind the user's back, and no caption is false."""

import re

import pytest
from browsing import (
    choose_game,
    history,
    mark,
    needs_chromium,
    open_setup,
    press,
    situation,
    square,
    verdict,
    visible,
)
from playwright.sync_api import expect

pytestmark = needs_chromium

LOST = "/?mode=play&moves=a1,b2,b1,c1,c3,a3"
LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 360, "height": 700}


@pytest.mark.slow
def test_presets_and_what_works_on_a_large_board(page):
    page.goto("/?mode=play&o=odds&show=games")
    choose_game(page, "7×7, 5 in a row")
    situation(page).to_contain_text("7×7, 5 in a row wins")
    expect(page.locator("#o option")).to_have_count(21)
    square(page, "d4").click()
    history(page).to_have_count(2)
    press(page, "Explore")
    for name in "Games", "Highest victory path":
        expect(page.get_by_role("button", name=name, exact=True)).to_be_hidden()
    choose_game(page, "Toe-Tac-Tic")
    expect(page).to_have_url(re.compile(r"\?misere=1"))


@pytest.mark.slow
def test_what_is_not_proven_is_no_draw(page):
    page.goto("/?size=6x10&k=5")
    verdict(page).to_have_text("X can't lose")
    expect(square(page, "f3")).to_have_css("background-image", re.compile("gradient"))
    expect(visible(page, "#longer")).to_be_enabled()
    with page.expect_request(re.compile("analyze.*time=3")):
        press(page, "Think longer")
    page.keyboard.press("Escape")
    expect(page.get_by_role("status").filter(has_text="Canceled")).to_be_visible()
    square(page, "f3").click()
    mark(page, "f3", "X")


def test_a_finished_game_gets_a_review_or_the_reason_why_not(page):
    page.goto("/?mode=play&board=XXX/OO./...&misere=1")
    verdict(page).to_have_text("X completed a line and loses")
    expect(visible(page, "#turning-points")).to_contain_text("no moves to judge")
    page.route("**/api/review*", lambda route: route.fulfill(json={"moves": []}))
    page.goto(LOST)
    expect(visible(page, "#turning-points")).to_contain_text("Moves 1 to 6 could not be judged")


@pytest.mark.slow
def test_rules_apply_as_a_whole_to_a_new_game(page):
    page.goto(LOST)
    open_setup(page)
    page.get_by_label("Misere").check()
    history(page).to_have_count(0)
    page.goto(LOST.replace("play", "explore"))
    open_setup(page)
    page.get_by_label("Starts").select_option("o")
    history(page).to_have_count(0)
    for label, value in ("Rows", "5"), ("In a row", "4"), ("Columns", "4"), ("Columns", "5"):
        page.get_by_label(label, exact=True).fill(value)
        page.keyboard.press("Tab")
    situation(page).to_contain_text("5×5, 4 in a row wins. O to move")
    page.get_by_label("In a row", exact=True).fill("9")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("the number in a row must be from 1 to 5")


def set_up(page, *clicks):
    press(page, "Set up by clicking")
    verdict(page).to_have_text("Set up a position")
    for name in clicks:
        square(page, name).click()


@pytest.mark.slow
def test_set_up_keeps_who_starts(page):
    page.goto("/")
    open_setup(page)
    set_up(page, "b2", "b2")
    press(page, "Done")
    situation(page).to_contain_text("X to move")
    set_up(page, "b1")
    press(page, "Done")
    verdict(page).to_have_text("O wins on move 7")
    set_up(page, "a1")
    press(page, "Done")
    expect(page.get_by_role("alert")).to_contain_text("O did not move first")
    verdict(page).to_have_text("Set up a position")


@pytest.mark.slow
def test_set_up_is_a_draft(page):
    page.goto("/?moves=a1,b2,c3,b1")
    open_setup(page)
    set_up(page, "a2")
    press(page, "Set up by clicking")
    page.get_by_label("Misere").check()
    page.get_by_label("Rows").fill("4")
    page.keyboard.press("Tab")
    situation(page).to_contain_text("4×3, 3 in a row loses")
    mark(page, "a2", "X")
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile(r"/\?moves=a1,b2,c3,b1$"))
    expect(page.get_by_label("Misere")).not_to_be_checked()


@pytest.mark.parametrize(
    ("address", "target", "result"),
    [
        ("moves=a1&edit=XO./.../...", "#done", "board=XO./.../..."),
        ("moves=a1&edit=XO./.../...", "#abandon", "moves=a1"),
        ("", "#load", "board=X../.../..."),
        ("", "[data-line=trap]", r"moves=a1,b1,[a-c1-3,]+&at=0&line=trap&sets=1"),
        ("moves=a1", "#moves button >> nth=0", "moves=a1,b2"),
    ],
)
@pytest.mark.slow
def test_a_double_click_is_one_action(page, address, target, result):
    page.goto(f"/?{address}")
    open_setup(page)
    page.get_by_label("Paste a board").fill("X../.../...")
    page.locator(target).dblclick(delay=120)
    expect(page).to_have_url(re.compile(rf"\?{result}$"))
    page.wait_for_timeout(300)
    expect(page).to_have_url(re.compile(rf"\?{result}$"))
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.slow
def test_nobody_moves_until_start_and_two_computers_can_be_paused(page):
    page.goto("/?mode=play")
    page.locator("#x").select_option("novice")
    page.wait_for_timeout(700)
    history(page).to_have_count(0)
    press(page, "Start")
    history(page).not_to_have_count(0)
    press(page, "Pause")
    expect(visible(page, "#go")).to_have_text("Resume")
    played = page.locator("#history li").count()
    page.wait_for_timeout(700)
    history(page).to_have_count(played)
    press(page, "Resume")
    history(page).not_to_have_count(played)


def test_a_failed_move_can_be_tried_again(page):
    page.goto("/?mode=play")
    page.route("**/api/choose*", lambda route: route.fulfill(json={"error": "busy"}), times=1)
    square(page, "a1").click()
    press(page, "Try again")
    mark(page, "b2", "O")


def test_a_square_typed_at_a_list_is_a_move(page):
    page.goto("/?mode=play")
    page.locator("#o").select_option("novice")
    page.locator("#o").focus()
    page.keyboard.type("c3")
    history(page).to_have_count(2)
    expect(visible(page, "#o")).to_have_value("novice")


def test_undo_after_a_loss_is_your_turn(page):
    page.goto(LOST)
    press(page, "Undo")
    square(page, "a3").click()
    history(page).to_have_count(6)
    mark(page, "a3", "X")


def test_a_line_is_tied_to_where_it_began(page):
    page.goto("/?moves=a1,b1")
    mark(page, "b1", "O, last move, a blunder")
    press(page, "Perfect line")
    situation(page).to_contain_text("the perfect line")
    line = page.url.split("moves=")[1].split("&")[0]
    page.keyboard.press("Space")
    expect(page).to_have_url(re.compile(f"moves={line}&at=3&line=perfect"))
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    mark(page, "b1", "open")
    situation(page).not_to_contain_text("line")


def test_a_trap_line_keeps_its_explanation(page):
    page.goto("/?show=traps")
    press(page, "Trap line")
    history(page).to_contain_text(["1. X a1 !", "2. O b1 ??"])
    press(page, "Redo")
    situation(page).to_contain_text("which sets the trap")
    expect(visible(page, "#trap")).to_contain_text("After a1, O's reply b1 looks fine")
    page.get_by_label("Against").select_option("random")
    history(page).to_have_count(0)
    situation(page).not_to_contain_text("line")


def test_advice_and_star_agree_and_counts_say_whose(page):
    page.goto("/?moves=a1&show=traps&style=gamble")
    expect(visible(page, "#advice")).to_contain_text("play c3")
    mark(page, "c3", ".*best")
    press(page, "Games")
    expect(square(page, "b1")).to_contain_text("O wins 756")


@pytest.mark.slow
def test_holding_back_leaves_the_history_whole(page):
    moves, held = ["a1", "b2", "c3", "b1", "b3", "a3"], []
    page.goto("/")
    for number, name in enumerate(moves, 1):
        square(page, name).click()
        history(page).to_have_count(number)
    page.route("**/api/game*", lambda route: held.append(route), times=1)
    for _ in moves:
        page.go_back()
    held[0].continue_()
    history(page).to_have_count(0)
    for number in range(1, 7):
        page.go_forward()
        expect(page).to_have_url(re.compile(f"moves={','.join(moves[:number])}$"))


def test_a_link_is_followed_up_to_its_bad_move(page):
    page.goto("/?size=4&k=3&misere=1&moves=a1,b2,z9,c3")
    expect(page.get_by_role("alert")).to_contain_text("z9 is off the board")
    history(page).to_have_count(2)
    situation(page).to_contain_text("4×4, 3 in a row loses")


@pytest.mark.parametrize("address", ["/", "/?show=games&moves=a1", "/?size=6&k=4"])
@pytest.mark.slow
def test_it_fits_a_small_laptop(page, address):
    page.set_viewport_size(LAPTOP)
    page.goto(address)
    for part in "#board", "#steps", "#lines", "#moves li >> nth=7":
        expect(visible(page, part)).to_be_in_viewport(ratio=0.99)


SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main *")]
  .filter((each) => each.checkVisibility() && [...each.childNodes].some((n) => n.data?.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1)))"""


@pytest.mark.parametrize(
    "address",
    [
        LOST,
        pytest.param("/?size=4&show=games", marks=pytest.mark.slow),
        pytest.param("/?size=4x9&k=4&moves=e2,e3,d2", marks=pytest.mark.slow),
    ],
)
def test_it_fits_a_phone(page, address):
    page.set_viewport_size(PHONE)
    page.goto(address)
    expect(visible(page, "#graph svg, #moves li").first).to_be_visible()
    assert page.evaluate(SMALLEST_TEXT) >= 11
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    expect(visible(page, "#new-game")).to_be_in_viewport()
    top = page.evaluate("board.offsetTop")
    open_setup(page)
    press(page, "Load")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    choose_game(page, "Toe-Tac-Tic")
    expect(visible(page, "#board")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("board.offsetTop") == top
