"""Drives the page in a real browser."""

import re
from urllib.parse import quote

import pytest
from browsing import needs_chromium, press, square, verdict, visible
from playwright.sync_api import expect

pytestmark = needs_chromium


def test_exploring(page):
    page.goto("/")
    verdict(page).to_have_text("Perfect play draws")
    press(page, "Games")
    expect(square(page, "b2")).to_contain_text("X wins 15,648")
    press(page, "Traps")
    expect(square(page, "a1")).to_contain_text("92.7%")
    page.get_by_label("Against").select_option("club")
    expect(visible(page, "#advice")).to_contain_text("87.5%")
    press(page, "Value")
    square(page, "a1").click()
    square(page, "b1").click()
    verdict(page).to_have_text("X wins on move 7")
    page.keyboard.press("ArrowLeft")
    expect(square(page, "b1")).to_have_accessible_name("b1, open, X wins on move 7")
    expect(visible(page, "#moves li").first).to_contain_text("b2Draw★ best")
    page.keyboard.press("Space")
    expect(page).to_have_url(re.compile("moves=a1,b2"))
    expect(visible(page, "#history li")).to_have_text(["1. X a1", "2. O b2"])


@pytest.mark.slow
def test_reload_back_and_a_copied_link(page):
    page.goto("/")
    page.get_by_text("Size, rules and position").click()
    page.get_by_label("Columns").fill("4")
    page.get_by_label("Misere").check()
    page.get_by_label("Starts").select_option("o")
    verdict(page).to_have_text("X wins on move 11")
    square(page, "d2").click()
    square(page, "a1").click()
    press(page, "Undo")
    expect(page).to_have_url(re.compile(r"\?size=3x4&misere=1&first=o&moves=d2,a1&at=1$"))
    page.reload()
    expect(square(page, "d2")).to_have_accessible_name(re.compile("d2, O, last move"))
    expect(visible(page, "#history li")).to_have_count(2)
    page.go_back()
    expect(square(page, "a1")).to_have_accessible_name(re.compile("a1, X, last move"))


@pytest.mark.parametrize(
    ("button", "moves", "ending"),
    [
        ("Highest victory path", "b2,a1,c3,a3,a2,c2,b1,b3,c1&", "The game is drawn"),
        pytest.param("Perfect line", "a1,b2,", "The game is drawn", marks=pytest.mark.slow),
        pytest.param("Trap line", "a1,b1,", "X won on move 7", marks=pytest.mark.slow),
    ],
)
def test_stepping_through_a_line(page, button, moves, ending):
    page.goto("/")
    press(page, button)
    expect(page).to_have_url(re.compile(f"moves={moves}"))
    for _ in range(9):
        page.keyboard.press("ArrowRight")
    verdict(page).to_have_text(ending)


def test_a_whole_game_by_keyboard_and_its_review(page):
    page.goto("/")
    page.get_by_role("button", name="Play", exact=True).press("Enter")
    verdict(page).to_have_text("X to move")
    expect(square(page, "a1")).to_have_accessible_name("a1, open")
    square(page, "a1").press("Enter")
    expect(square(page, "b2")).to_have_accessible_name("b2, O, last move")
    expect(square(page, "a1")).to_be_focused()
    page.keyboard.type("b1")
    expect(square(page, "c1")).to_have_accessible_name("c1, O, last move")
    page.keyboard.type("c3")
    verdict(page).to_have_text("O won on move 6")
    expect(page.locator(".strike line")).to_have_count(1)
    expect(visible(page, "#graph circle.blunder")).to_have_count(1)
    page.get_by_role("button", name="Move 5, X at c3, threw away the draw").click()
    page.get_by_label("Show values").check()
    expect(square(page, "a3")).to_have_accessible_name("a3, open, Draw, best")


@pytest.mark.slow
def test_undo_in_a_game_goes_back_to_your_turn(page):
    page.goto("/?mode=play&moves=a1")
    expect(visible(page, "#history li")).to_have_count(2)
    press(page, "Undo")
    expect(square(page, "a1")).to_have_accessible_name("a1, open")
    square(page, "a1").press("Space")
    expect(square(page, "b2")).to_have_accessible_name("b2, O, last move")


@pytest.mark.slow
def test_a_review_survives_a_look_in_explore(page):
    page.goto("/?mode=play&moves=a1,b2,b1,c1,c3,a3&at=4")
    for mode in "Explore", "Play", "Play":
        press(page, mode)
    expect(visible(page, "#graph circle.blunder")).to_have_count(1)
    expect(visible(page, "#history li")).to_have_count(6)


@pytest.mark.slow
def test_the_boxes_show_the_rules_in_use(page):
    page.goto("/")
    page.get_by_text("Size, rules and position").click()
    page.get_by_label("Rows").fill("4")
    page.get_by_label("Columns").fill("4")
    page.keyboard.press("Tab")
    expect(page.get_by_label("In a row", exact=True)).to_have_value("3")
    page.get_by_label("Columns").fill("5")
    page.keyboard.press("Tab")
    expect(visible(page, "#situation")).to_contain_text("4×5, 3 in a row")


@pytest.mark.slow
def test_each_board_shows_its_own_starter(page):
    page.goto("/")
    page.get_by_text("Size, rules and position").click()
    for board, turn in ("O../.../...", "X"), ("X../.../...", "O"), ("OX./.../...", "X"):
        page.get_by_label("Paste a board").fill(board)
        press(page, "Load")
        expect(page).to_have_url(re.compile(re.escape(f"?board={board}") + "$"))
        expect(visible(page, "#situation")).to_contain_text(f"{turn} to move")
        expect(page.get_by_label("Paste a board")).to_be_empty()


@pytest.mark.slow
def test_two_computers_play_each_other(page):
    page.goto("/?mode=play&x=trap&o=perfect&moves=a1,b2,c3,b1,b3")
    expect(visible(page, "#turning-points")).to_have_text("No move changed the outcome.")


@pytest.mark.slow
def test_setting_up_and_a_bad_board(page):
    page.goto("/?moves=b2")
    page.get_by_text("Size, rules and position").click()
    page.get_by_label("Paste a board").fill("XXX/OOO/...")
    press(page, "Load")
    expect(page.get_by_role("alert")).to_contain_text("both players have a line")
    expect(square(page, "b2")).to_have_accessible_name("b2, X, last move")
    press(page, "Set up by clicking")
    for name in "a1", "b1", "b1":
        square(page, name).click()
    page.get_by_role("button", name="Done").press("Enter")
    verdict(page).to_be_focused()
    verdict(page).to_have_text("X wins on move 7")
    page.get_by_label("Paste a board").fill("x - - -\n- - - -\n- - - -\n- - - -")
    press(page, "Load")
    expect(visible(page, "#situation")).to_have_text("4×4, 4 in a row wins. O to move.")


@pytest.mark.parametrize(
    "name",
    [
        "board",
        "x",
        *(
            pytest.param(name, marks=pytest.mark.slow)
            for name in ("moves", "size", "k", "first", "against")
        ),
    ],
)
def test_markup_in_the_address_stays_text(page, name):
    markup = quote("<img src=x onerror=alert(1)>")
    page.goto(f"/?mode=play&values=1&show=traps&edit={markup}&draft={markup}&{name}={markup}")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(visible(page, ".square")).to_have_count(9)
    expect(page.locator("main img")).to_have_count(0)


def test_counts_above_2_to_the_53_are_exact(page, inarow):
    move = inarow("analyze", "--size", "4x5", "--json").json["moves"][0]
    page.route(
        "**/api/analyze*",
        lambda route: route.fulfill(
            body=route.fetch().text().replace(str(move["games"]["wins"]), str(2**64 + 1)),
            content_type="application/json",
        ),
    )
    page.goto("/?size=4x5&show=games")
    expect(visible(page, "#moves li").first).to_contain_text("X wins 18,446,744,073,709,551,617")


def test_a_slow_reply_never_overwrites_a_newer_position(page):
    held = []
    page.goto("/")
    slow = re.compile(r"/api/analyze\?moves=a1$")
    page.route(slow, lambda route: held.append(route))
    with page.expect_request(slow):
        square(page, "a1").click()
    square(page, "b1").click()
    verdict(page).to_have_text("X wins on move 7")
    held[0].fulfill(response=held[0].fetch())
    page.evaluate("fetch('/api/progress').then((reply) => reply.json())")  # it comes later still
    verdict(page).to_have_text("X wins on move 7")


@pytest.mark.slow
def test_a_first_solve_shows_progress_and_can_be_canceled(page, sweeping_server, cache):
    page.goto(f"{sweeping_server.address}?size=5&k=4&misere=1&moves=c3")
    expect(page.get_by_role("progressbar", name="Solving all of 5x5")).to_be_visible()
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Try again")).to_be_focused()
    expect(square(page, "c3")).to_have_accessible_name("c3, X, last move")
    while page.request.get(f"{sweeping_server.address}api/progress").json()["jobs"]:
        page.wait_for_timeout(50)
    assert not cache.exists()


@pytest.mark.slow
def test_too_large_to_solve_is_still_playable(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto("/?size=8&k=5")
    expect(page.get_by_role("progressbar")).to_be_visible()
    square(page, "h8").click()
    expect(square(page, "h8")).to_have_accessible_name(re.compile("h8, X"))
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_a_link_from_another_site_waits_for_a_click(page, server):
    elsewhere = server.address.replace("127.0.0.1", "localhost")
    link = f'<a href="{server.address}?moves=a1,b1">Look</a>'
    page.route(elsewhere, lambda route: route.fulfill(body=link, content_type="text/html"))
    page.goto(elsewhere)
    page.get_by_role("link").click()
    press(page, "Open it")
    verdict(page).to_have_text("X wins on move 7")
    page.reload()
    verdict(page).to_have_text("X wins on move 7")


@pytest.mark.slow
def test_the_computer_replies_on_a_large_board(page):
    page.goto("/?mode=play&size=7&k=5")
    square(page, "d4").click()
    expect(visible(page, "#history li")).to_have_count(2)


def test_the_tree_and_the_map(page):
    page.goto("/?board=XO./.X./...")
    press(page, "Tree")
    picture = visible(page, "#picture")
    expect(picture).to_have_accessible_name("Minimax visits 1,061 nodes.")
    page.get_by_label("Alpha-beta").check()
    expect(picture).to_have_accessible_name("Alpha-beta visits 270 nodes.")
    page.wait_for_function("() => document.getElementById('picture').naturalWidth > 700")
    page.get_by_label("Depth").fill("6")
    page.keyboard.press("Enter")
    expect(visible(page, "#picture-note")).to_contain_text("a depth of 2 fits")
    page.keyboard.press("Escape")
    press(page, "Map")
    expect(visible(page, "#picture-note")).to_contain_text("O is lost")
    page.get_by_label("The map for").select_option("X")
    expect(picture).to_have_accessible_name("X wins, whatever O plays.")
    page.keyboard.type("c3")
    press(page, "Close")
    expect(visible(page, "#history li")).to_have_count(0)
