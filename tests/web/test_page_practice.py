"""Practice, and the levels, on the page."""

import re

import pytest
from browsing import (
    choose_game,
    history,
    mark,
    needs_chromium,
    opened_page,
    press,
    square,
    verdict,
    visible,
)
from playwright.sync_api import expect

pytestmark = needs_chromium

FORK = "/?mode=practice&moves=a1,b2,c3,c1&from=4&puzzle=win2"


def solve_by_hints(page):
    """With the server's hints, which the page does not count as help."""
    page.wait_for_url(re.compile("puzzle="))
    theme, length = re.search(r"puzzle=(\D+)(\d+)", page.url).groups()
    for _ in range(int(length) if theme == "win" else 1):
        expect(page.locator("#hint")).to_have_attribute("aria-disabled", "false")
        address = page.url
        asked = f"/api/attempt?{address.split('?')[1]}&theme={theme}&wins_in={length}"
        square(page, page.request.get(asked).json()["hint"]).click()
        page.wait_for_url(lambda url, old=address: url != old)
        verdict(page).to_have_text(re.compile("Solved|Right"))
    verdict(page).to_have_text("Solved")
    return int(length)


def test_a_link_a_wrong_move_a_hint_and_the_keyboard(page):
    page.goto(FORK)
    verdict(page).to_have_text("X to move, and win in two moves")
    expect(square(page, "a3")).to_have_accessible_name("a3, open")
    page.keyboard.type("b1")
    verdict(page).to_have_text("That is not it")
    expect(visible(page, "#why")).to_contain_text("does not block O's line at a3")
    expect(visible(page, "#board .ghost")).to_have_text(["O1"])
    page.keyboard.press("Space")
    mark(page, "b1", "open")
    expect(page.locator("#hint")).to_have_attribute("aria-disabled", "false")
    page.keyboard.press("?")
    expect(visible(page, "#why")).to_have_text("Try a3.")
    page.keyboard.type("a3")
    expect(visible(page, "#why")).to_contain_text("O answers")
    expect(page).to_have_url(re.compile("moves=a1,b2,c3,c1,a3,(a2|b3)&"))
    page.keyboard.type("b3" if "a2" in page.url else "a2")
    verdict(page).to_have_text("Solved")


@pytest.mark.slow
def test_it_gets_harder_and_the_browser_remembers(page):
    asked = []
    page.on(
        "request", lambda request: asked.extend(re.findall(r"puzzle\?.*wins_in=(.)", request.url))
    )
    page.goto("/?gravity=1")
    press(page, "Practice")
    solve_by_hints(page)
    page.goto("/?mode=practice&gravity=1")
    solve_by_hints(page)
    press(page, "Next puzzle")
    verdict(page).to_contain_text("to move, and")
    assert asked == ["2", "2", "3"]


def test_a_link_that_claims_too_much_is_refused(page):
    page.goto("/?mode=practice&moves=b2&from=1&puzzle=win2")
    expect(page.get_by_role("alert")).to_contain_text("no such puzzle")
    press(page, "Next puzzle")
    verdict(page).to_contain_text("to move, and")


@pytest.mark.slow
def test_every_game_in_the_list_has_one(page):
    page.goto("/?mode=practice")
    solve_by_hints(page)
    for name in page.locator("#preset option").all_inner_texts()[1:]:
        address = page.url
        choose_game(page, name)
        page.wait_for_url(lambda url, old=address: url != old and "puzzle=" in url)
        assert solve_by_hints(page) <= 2


def test_gomoku_on_a_phone(browser, server):
    phone = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
    with opened_page(browser, server, **phone) as page:
        page.goto("/?mode=practice&size=15&moves=a1,o1,b1,o3,c1,o5,d1,o7&from=8&puzzle=win1")
        verdict(page).to_have_text("X to move, and win in one move")
        expect(page.locator("[data-threat]")).to_have_count(0)
        expect(page.get_by_role("button", name="Hint")).to_be_in_viewport(ratio=1)
        square(page, "e1").tap()
        page.get_by_role("button", name="Play e1").tap()
        verdict(page).to_have_text("Solved")
        assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.slow
def test_the_levels_come_first_and_two_wins_suggest_the_next(page):
    for seed in 1, 2:
        page.goto(f"/?mode=play&o=level2&moves=a1,a2,b1,b2&seed={seed}")
        square(page, "c1").click()
        verdict(page).to_have_text("X won on move 5")
    expect(page.locator("#o option").nth(1)).to_have_text("Beginner (level 1)")
    press(page, "Try Casual (level 3)")
    history(page).to_have_count(0)
    expect(page.locator("#o")).to_have_value("level3")
