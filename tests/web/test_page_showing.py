"""What is on the screen belongs to the position on the board, and says what it means."""

from pathlib import Path

import pytest
from browsing import (
    choose_game,
    history,
    mark,
    message,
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


@pytest.mark.slow
def test_each_state_shows_only_its_own_cards(page):
    cards = expect(visible(page, "h2"))
    page.goto("/?moves=a1,b1,a2,b2")
    cards.to_have_text(["Moves, best first"])
    square(page, "a3").click()
    cards.to_have_text(["Review"])
    press(page, "New game")
    press(page, "Play")
    cards.to_have_text(["Players"])
    open_setup(page)
    press(page, "Set up by clicking")
    cards.to_have_count(0)


def test_play_marks_a_blunder_only_with_values(page):
    page.goto("/?moves=a1,b1")
    history(page).to_have_text(["1. X a1", "2. O b1 ??"])
    press(page, "Play")
    verdict(page).to_have_text("X to move")
    expect(page.get_by_text("??")).to_have_count(0)
    situation(page).not_to_contain_text("blunder")


@pytest.mark.slow
def test_a_typed_move_takes_the_keys_from_a_list(page):
    page.goto("/?mode=play")
    page.locator("#o").select_option("novice")
    page.locator("#o").focus()
    page.keyboard.type("c3")
    history(page).to_have_count(2)
    page.keyboard.press("ArrowLeft")
    mark(page, "c3", "open")
    expect(visible(page, "#o")).to_have_value("novice")


@pytest.mark.slow
def test_a_row_may_have_two_digits(page):
    page.goto("/?mode=play&o=human&size=12x3")
    verdict(page).to_have_text("X to move")
    page.keyboard.type("c10c1b2a1\n")
    history(page).to_have_text(["1. X c10", "2. O c1", "3. X b2", "4. O a1"])
    page.keyboard.type("b1")
    mark(page, "b1", "X")


@pytest.mark.slow
def test_a_preset_waits_for_start_and_names_a_player_that_changed(page):
    page.goto("/?mode=play&seed=1")
    page.locator("#x").select_option("odds")
    choose_game(page, "7×7, 5 in a row")
    message(page).to_have_text("Odds can't play on a board this large, so X is now Perfect.")
    situation(page).to_contain_text("waits for Start")
    first_seed = page.url.split("seed=")[1]
    choose_game(page, "Tic-tac-toe")
    situation(page).to_have_text("3×3, 3 in a row wins. The computer waits for Start.")
    assert len({"1", first_seed, page.url.split("seed=")[1]}) == 3


@pytest.mark.slow
def test_pause_as_the_last_move_lands_keeps_the_result(page):
    def pause_meanwhile(request):
        press(page, "Pause")
        request.continue_()

    page.route("**/api/game*a3", pause_meanwhile, times=1)
    page.goto("/?mode=play&x=perfect&moves=a1,b1,a2,b2")
    verdict(page).to_have_text("X won on move 5")
    press(page, "Explore")
    expect(visible(page, "#players")).to_have_count(0)
    verdict(page).to_have_text("X won on move 5")


def test_the_computers_note_goes_with_its_move(page):
    choice = {"square": "b2", "note": "A guess."}
    page.route("**/api/choose*", lambda request: request.fulfill(json=choice))
    page.goto("/?mode=play&moves=a1,b1,c3")
    expect(visible(page, "#note")).to_have_text("A guess.")
    press(page, "Undo")
    mark(page, "b2", "open")
    expect(visible(page, "#note")).to_have_count(0)


@pytest.mark.slow
def test_trap_chances_say_whose_they_are(page):
    page.goto("/?show=traps")
    press(page, "Trap line")
    history(page).not_to_have_count(0)
    expect(visible(page, "#legend")).to_contain_text("X's chances")
    press(page, "Redo")
    expect(visible(page, "#legend")).to_contain_text("O's chances")
    expect(visible(page, "#moves li").first).to_contain_text("Safe: O wins")


@pytest.mark.slow
def test_a_tree_is_saved_as_typed_and_can_be_zoomed(page):
    page.goto("/?board=XO./.X./...")
    press(page, "Tree")
    picture = visible(page, "#picture")
    expect(picture).to_be_visible()
    page.get_by_label("Depth").fill("1")
    with page.expect_download() as saved:
        page.get_by_text("Save as SVG").click()
    assert "1 move deep" in Path(saved.value.path()).read_text(encoding="utf-8")
    width = picture.bounding_box()["width"]
    press(page, "Zoom in")
    assert picture.bounding_box()["width"] > 1.2 * width
    press(page, "Zoom out")
    assert abs(picture.bounding_box()["width"] - width) < 2


@pytest.mark.slow
def test_the_tree_of_5x5_has_a_picture(page):
    page.goto("/?size=5&k=3")
    press(page, "Tree")
    expect(visible(page, "#picture")).to_be_visible()
