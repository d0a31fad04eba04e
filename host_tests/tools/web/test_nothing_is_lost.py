"""What a player did outlasts other tabs, links, a change of display and a bad upload."""

import pytest
from playwright.sync_api import expect

from blocfall.core import DOWN
from blocfall_tools.play.web import site
from support.browser import SEVEN, hosting


def drop_and_pause(tab, pieces):
    tab.keys(*["Space"] * pieces, "p")
    tab.until("pause")


def games_begun(tab):
    return [line for line in tab.serial if line.startswith("NEW GAME")]


def test_a_game_follows_the_player_from_tab_to_tab_and_is_scored_once(visit):
    first = visit()
    second = visit(beside=first)
    first.start()
    drop_and_pause(first, 1)
    second.resume()  # It was left at the title, and Enter must not start another game.
    drop_and_pause(second, 2)
    assert (games_begun(second), first.suspended().placed) == ([], 3)

    for tab in (first, second):
        tab.resume()
    first.lose()
    second.until("title")
    second.hide()
    assert len(first.saved("scores-modern")["tables"]["modern/marathon"]) == 1
    assert first.saved("totals")["games"] == 1


def test_two_tabs_with_a_game_each_keep_both(visit):
    first = visit()
    second = visit(beside=first)
    second.start()
    second.lose()
    first.start()
    drop_and_pause(first, 1)
    second.keys("n")
    second.until("play")
    drop_and_pause(second, 2)
    for tab in (first, second):
        tab.hide()
    later = visit(beside=first)
    later.keys("ArrowUp", "Enter")  # quit
    later.until("pause")
    later.frames(60)
    later.until("pause")
    resumed = [line.split()[-1] for line in later.serial if line.startswith("RESUME")]
    assert resumed == ["pieces=1", "pieces=2"]


def test_settings_reach_a_tab_that_is_open(visit):
    first = visit()
    second = visit(beside=first)
    first.keys("ArrowLeft")
    first.hide()
    second.until("title", first.words)
    assert "modern" not in second.words


def test_a_link_is_offered_once_and_never_costs_a_paused_game(visit):
    tab = visit(SEVEN)
    link = tab.page.url
    tab.start()
    tab.lose()
    tab.keys("Escape")
    tab.start()
    drop_and_pause(tab, 2)
    tab.reload()
    expect(tab.page.get_by_role("dialog")).to_be_hidden()

    tab.page.goto(link)
    tab.start()
    expect(tab.page.get_by_role("status")).to_have_text("To beat: 50")
    tab.lose()
    tab.keys("Escape")
    tab.until("pause")
    assert tab.serial[-1].endswith("pieces=2")


def test_a_challenge_outlasts_a_visit_with_no_link_and_the_score_table(visit):
    tab = visit(SEVEN)
    tab.start()
    drop_and_pause(tab, 1)
    later = visit(beside=tab)
    expect(later.page.get_by_role("status")).to_have_text("To beat: 50")
    later.resume()
    later.lose()
    later.keys("Enter", "Enter", "Enter", "Enter")
    later.until("menu", "1 AAA")
    later.keys("n")
    later.until("play")
    assert games_begun(later) == games_begun(tab)


def test_rules_that_deal_by_the_clock_promise_no_pieces_and_name_no_winner(visit):
    tab = visit(SEVEN.replace("modern", "pic").replace("marathon", "survival"))
    expect(tab.page.get_by_text("with the same pieces")).to_be_hidden()
    expect(tab.page.get_by_text("your pieces will differ")).to_be_visible()
    tab.start()
    while tab.screen == "play":
        tab.replay([(120, DOWN)])
    tab.until("results", "pieces")
    assert "against" not in tab.words
    expect(tab.page.get_by_role("button", name="Challenge a friend")).to_be_hidden()


def test_an_anchor_is_no_link_and_a_cut_link_is_refused(visit):
    tab = visit("#top")
    expect(tab.page.locator("#notice")).to_be_hidden()
    link = tab.page.url.replace("#top", "#challenge=2&rules=standard&mode=dig&level=3&rows=4")
    link += "&seed=20261225&beat=4200&check=2ffc"
    tab.page.goto(link[:-1])
    expect(tab.page.locator("#notice")).to_contain_text("part of it has been lost")
    tab.page.goto(link + ".")
    expect(tab.page.get_by_role("dialog")).to_contain_text("Can you beat 4200")
    expect(tab.page.locator("#notice")).to_be_hidden()


def test_a_change_of_display_shows_the_same_screen(visit):
    def change():
        before = tab.screen, tab.words, tab.picture()[0]
        tab.keys("F2")
        width, dots = tab.picture()
        assert (tab.screen, tab.words) == before[:2]
        assert width != before[2] and len(set(dots)) > 1

    tab = visit()
    tab.start()
    tab.lose()
    change()
    tab.keys("Enter", "z")
    tab.until("initials", "Z. A. A")
    change()
    tab.keys("Escape", "m")
    tab.pick("drills", "stacking", "steps")
    change()
    tab.start()
    tab.keys("Space")
    tab.frames(30)
    picture = tab.picture()
    change()
    change()
    assert tab.picture() == picture


@pytest.mark.parametrize("name", ["firmware.json", "micropython.wasm", "inputs.js"])
def test_a_failed_first_download_says_so_plainly(visit, built, name):
    with hosting(built | {name: built[name][:900]}) as address:
        tab = visit(at=address)
        expect(tab.page.locator("#crash")).to_contain_text("Check your connection")
        assert "Error" not in tab.page.inner_text("#crash")


def test_a_visit_during_an_upload_keeps_nothing_of_it(visit, built):
    update = """async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing ?? registration.waiting;
      while (worker && !["activated", "redundant"].includes(worker.state))
        await new Promise((go) => setTimeout(go, 20));
    }"""
    files = dict(built)
    index = built[site.INDEX].replace(b"<title>Blocfall", b"<title>Newer")
    newer = site.stamped(built | {site.INDEX: index})
    with hosting(files) as address:
        tab = visit(at=address, service_workers="allow")
        tab.page.evaluate(update)
        files.update(newer | {"firmware.json": newer["firmware.json"][:900]})
        tab.page.evaluate(update)
        tab.reload()
        assert (tab.screen, tab.page.title()) == ("title", "Blocfall")
        tab.page.evaluate(update)
        files.update(newer)
        tab.page.evaluate(update)
        tab.reload()
        assert (tab.screen, tab.page.title()) == ("title", "Newer")
