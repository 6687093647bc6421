from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from puzzles_app.models import Attempt, Like
from tests.puzzles_app.studio.setters import Setter

from ..pages import PlayPage, axe_violations, sign_in

RING = [". . .", ". 8 .", ". . ."]


@pytest.fixture
def blog():
    """Another site, which serves its `html`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(server.html.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.shutdown()


def test_the_line_that_share_offers_plays_in_a_frame_on_another_origin_without_a_cookie(page, device, blog):
    puzzle = Setter("ann").share(RING, title="Ring", byline="Ann")
    sign_in(page, "ann")
    PlayPage(page).open(puzzle)
    expect(page.locator("#embed-line")).to_be_visible()
    blog.html = page.locator("#embed-line").input_value()
    attempts, reader, asked = Attempt.objects.count(), device(), []
    reader.on("request", lambda request: asked.append(request.url))
    reader.goto(f"http://127.0.0.1:{blog.server_port}/")
    frame = reader.frame_locator("iframe")
    cells = frame.get_by_role("gridcell")
    for cell in 0, 1, 2, 3:
        cells.nth(cell).click()
    reader.reload()
    for cell in 5, 6, 7, 8:
        expect(frame.locator("#status")).to_be_empty()
        cells.nth(cell).click()
    expect(frame.locator("#status")).to_have_text("Solved!")
    assert frame.locator("html").evaluate("html => html.scrollHeight <= innerHeight")
    assert (reader.context.cookies(), Attempt.objects.count()) == ([], attempts)
    assert [url for url in asked if "/api/" in url] == []
    page.goto(f"{puzzle.get_absolute_url()}embed/")
    assert axe_violations(page) == []


def test_a_solver_is_offered_the_editor_and_a_like_only_after_the_solve(play):
    play.open(Setter("ann").share(RING, title="Ring"))
    editor, like = play.page.get_by_role("link", name="Open in the editor"), play.page.locator("#like")
    for offered in editor, like:
        expect(offered).to_be_hidden()
    play.solve()
    like.click()
    expect(like).to_have_text("Like 1")
    assert Like.objects.count() == 1
    editor.click()
    expect(play.page.locator("#verdict")).to_contain_text("One solution")
