"""Touches as a screen sends them."""


class Fingers:
    def __init__(self, page):
        self.page = page
        self.session = page.context.new_cdp_session(page)

    def send(self, kind, *points, **more):
        touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self.session.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches, **more}
        )

    def tap(self, *points):
        for point in points:
            self.send("Start", point)
            self.send("End")

    def slide(self, start, end, steps=6):
        for step in range(1, steps + 1):
            self.send("Move", [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)])

    def drag(self, start, end):
        self.send("Start", start)
        self.slide(start, end)
        self.rest_and_lift()

    def pinch_open(self, x, y):
        self.send("Start", (x - 20, y))
        self.send("Start", (x - 20, y), (x + 20, y))
        for spread in range(30, 140, 12):
            self.send("Move", (x - spread, y), (x + spread, y))
        self.rest_and_lift()

    def rest_and_lift(self):
        """Fingers that lift in motion fling the page, which then glides on into the next gesture."""
        self.page.wait_for_timeout(120)
        self.send("End")


def stop_timers(page):
    """So that a swipe is not taken for a hold, however slowly a busy machine sends it."""
    page.clock.install(time=0)
    page.clock.pause_at(60)
