"""Gomoku, and the other wide boards, on the page."""

import re

import pytest
from browsing import (
    choose_game,
    history,
    mark,
    message,
    needs_chromium,
    open_setup,
    opened_page,
    paste,
    press,
    situation,
    square,
    verdict,
    visible,
)
from playwright.sync_api import expect

pytestmark = needs_chromium

TWO_PEOPLE = "/?mode=play&o=human"
OPEN_THREE = "f1,h8,g1,l12,h1"
FOUR = "a1,h8,b1,d12,c1,l4,d1"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def signs(page, kind=""):
    return expect(page.locator(f"#board .sign{kind}"))


@pytest.mark.slow
def test_a_finger_aims_and_then_plays_and_threats_stand(browser, server):
    with opened_page(browser, server, **PHONE) as page:
        page.goto(f"{TWO_PEOPLE}&size=15&exact=1&moves=h8,a1,i8,a3")
        situation(page).to_contain_text("15×15, exactly 5 in a row wins")
        for name in "j9", "j8":
            square(page, name).tap()
            expect(visible(page, "#place")).to_have_text(f"Play {name}")
        history(page).to_have_count(4)
        square(page, "j8").tap()
        mark(page, "j8", "X, last move, in an open three")
        expect(page.locator("[data-threat]")).to_have_attribute("data-threat", "X h8 i8 j8")
        square(page, "k8").tap()
        visible(page, "#place").tap()
        mark(page, "k8", "O")
        expect(page.locator("[data-threat]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert square(page, "h8").bounding_box()["width"] >= 24


def test_rows_count_from_the_bottom(page):
    page.goto(f"{TWO_PEOPLE}&size=9x11&moves=a1")
    verdict(page).to_have_text("O to move")
    page.keyboard.type("k9c2")
    history(page).to_have_count(3)
    expect(page.locator("#board .numbers span")).to_have_text([*"987654321"])
    expect(page.locator(".point").nth(10)).to_have_accessible_name("k9, O")
    expect(page.locator(".point").nth(88)).to_have_accessible_name("a1, X")
    square(page, "c2").press("ArrowUp")
    expect(square(page, "c3")).to_be_focused()
    open_setup(page)
    press(page, "Set up by clicking")
    square(page, "b9").click()
    expect(page).to_have_url(re.compile(r"edit=\.X\.{8}O/"))


def test_many_defenses_are_counted_in_words(page):
    query = f"size=15&moves={FOUR}"
    analysis = page.request.get(f"/api/analyze?{query}&games=0&time=0.01").json()
    for move in analysis["moves"][-6:]:
        move.update(outcome=None, ends_on=None, ends_between=None, possible=["win", "draw", "loss"])
    page.route("**/api/analyze*", lambda route: route.fulfill(json=analysis))
    page.goto(f"/?{query}")
    verdict(page).to_have_text("Only seven moves may save O")


def test_the_only_defense_stands_out(page):
    page.goto(f"/?size=15&moves={FOUR}")
    verdict(page).to_have_text("Only e1 may save O")
    signs(page).to_have_count(1)
    mark(page, "e1", "open, Not proven$")
    expect(visible(page, "#key")).to_contain_text("X has a four")
    expect(visible(page, "#moves li")).to_have_count(1)
    expect(visible(page, "#rest")).to_have_text("Of the rest, 217 moves lose.")


@pytest.mark.slow
def test_a_win_has_a_star_and_a_line(page):
    page.goto(f"/?size=15&moves={FOUR}")
    square(page, "a5").click()
    signs(page, ".soonest").to_have_attribute("data-on", "e1")
    press(page, "Winning line")
    history(page).to_have_count(9)
    page.keyboard.press("End")
    verdict(page).to_have_text("X won on move 9")


@pytest.mark.slow
def test_the_review_names_a_move_that_loses_though_it_is_not_judged(page):
    page.goto(f"/?size=15&moves={FOUR},a5,e1")
    history(page).to_contain_text(["8. O a5 ?"])
    expect(visible(page, "#turning-points")).to_contain_text("a5 does not block X's line at e1")


@pytest.mark.slow
def test_the_preset_the_keys_and_exact_in_the_link(page):
    page.goto(TWO_PEOPLE)
    choose_game(page, "Gomoku")
    open_setup(page)
    page.get_by_label("Exact").check()
    situation(page).to_contain_text("15×15, exactly 5 in a row wins")
    paste(page, "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1")
    history(page).to_have_count(10)
    square(page, "c9").focus()
    for key in "ArrowRight", "ArrowDown", "Enter":
        page.keyboard.press(key)
    page.keyboard.type("o15")
    mark(page, "o15", "O, last move")
    mark(page, "d8", "X")
    expect(page).to_have_url(re.compile(r"size=15x15&exact=1&moves=a8,.*,d8,o15&"))


@pytest.mark.slow
def test_an_open_position_is_calm_and_the_requests_end(page):
    page.goto("/?size=26&moves=m13&show=games")
    verdict(page).to_have_text("No win is proven yet")
    expect(visible(page, "#left")).to_have_text("Here only forced wins can be proven.")
    signs(page).to_have_count(0)
    expect(visible(page, "#moves li")).to_have_text([re.compile("Not provena guess")])
    expect(visible(page, "#uncounted")).to_contain_text("too many games to count")
    expect(visible(page, ".banner")).to_have_count(0)
    page.wait_for_load_state("networkidle")
    press(page, "Guess")
    history(page).to_have_count(2)


@pytest.mark.slow
def test_pointing_numbers_a_line_and_asks_for_one_reason_at_a_time(page):
    held = []
    page.goto(f"/?size=15&moves={OPEN_THREE}")
    verdict(page).to_have_text("Only e1 or i1 may save O")
    page.route("**/api/why*", lambda route: held.append(route))
    for name in "b9", "c9", "d9":
        square(page, name).hover()
        page.wait_for_timeout(200)
    assert len(held) == 1
    held[0].continue_()
    page.unroute("**/api/why*")
    expect(visible(page, "#why")).to_contain_text("d9 allows a fork")
    expect(page.locator("#board .ghost")).to_have_text(["1", "2", "3", "4"])


@pytest.mark.slow
def test_the_computer_blocks_and_threats_can_be_hidden(page):
    page.goto(f"/?mode=play&size=15&moves={FOUR}")
    mark(page, "e1", "O, last move")
    page.goto(f"{TWO_PEOPLE}&size=15&moves={OPEN_THREE}")
    expect(page.locator("[data-threat]")).to_have_count(1)
    page.get_by_label("Show threats").uncheck()
    expect(page.locator("[data-threat]")).to_have_count(0)
    expect(page).to_have_url(re.compile("threats=0"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "address"),
    [
        (
            "a.sgf",
            "(;GM[4]SZ[19]RU[standard];B[jj];W[kk];B[ss])",
            "19x19&exact=1&moves=j10,k9,s1",
        ),
        (
            "a.psq",
            "Piskvorky 20x20, 11:11, 0\n10,10,0\n11,10,5\n20,1,9\n-1",
            "20x20&moves=j11,k11,t20",
        ),
    ],
)
def test_a_record_opens_with_its_own_rules(page, name, text, address):
    page.goto("/")
    verdict(page).to_have_text("Perfect play draws")
    page.locator("#file").set_input_files({"name": name, "mimeType": "", "buffer": text.encode()})
    expect(page).to_have_url(re.compile(f"size={address}&record=1$"))
    expect(visible(page, "#review")).to_be_visible()


@pytest.mark.slow
def test_setting_up_pasting_a_board_and_a_long_link_with_a_bad_move(page):
    page.goto(f"{TWO_PEOPLE}&size=26&exact=1")
    open_setup(page)
    press(page, "Set up by clicking")
    for name in "z26", "a1", "a1":
        square(page, name).click()
    mark(page, "a1", "O")
    page.reload()
    press(page, "Done")
    situation(page).to_contain_text("26×26, exactly 5 in a row wins")
    mark(page, "z26", "X")
    open_setup(page)
    paste(page, "\n".join(["X . . . . . . . ."] + [". . . . . . . . ."] * 8))
    situation(page).to_contain_text("9×9, 5 in a row wins")
    moves = [f"{col}{row}" for row in range(1, 26, 2) for col in "abcdfghi"]
    page.goto(f"{TWO_PEOPLE}&size=26&moves={','.join(moves)},a1,z1")
    message(page).to_contain_text("a1 is taken")
    history(page).to_have_count(len(moves))
